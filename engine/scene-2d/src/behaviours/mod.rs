//! Ready-made game rules, tuned in the inspector and wired with signals.

use pyssel_scene::Registry;

pub(crate) fn register(registry: Registry) -> Registry {
    registry
}
