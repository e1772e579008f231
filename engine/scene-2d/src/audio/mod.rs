//! Sound.

use pyssel_scene::Registry;

pub(crate) fn register(registry: Registry) -> Registry {
    registry
}
