//! Tile sets, and the layers that are painted with them.

use pyssel_scene::Registry;

pub(crate) fn register(registry: Registry) -> Registry {
    registry
}
