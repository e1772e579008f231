//! The classes of the sample project, `assets/projects/meadow`. They use only the engine's public API.

mod actors;
mod scenery;

use pyssel::Registry;

pub fn register(registry: Registry) -> Registry {
    registry
        .with_class::<actors::Hero>()
        .with_class::<actors::Gem>()
        .with_class::<actors::Slime>()
        .with_class::<actors::Temper>()
        .with_class::<scenery::Fence>()
        .with_class::<scenery::Pond>()
        .with_class::<scenery::Sign>()
}
