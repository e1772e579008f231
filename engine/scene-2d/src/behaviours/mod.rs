//! Ready-made parts of a game, which are tuned in the inspector and wired with signals.

mod characters;
mod counter;
mod depths;
mod door;
mod health;
mod inventory;
mod looks;
mod moving_platform;
mod route;
mod spawner;
mod triggers;

pub use characters::*;
pub use counter::{Counter, CounterStyle};
pub use door::Door;
pub use health::{Death, Health};
pub use moving_platform::MovingPlatform;
use pyssel_scene::Registry;
pub use route::{Journey, RouteMode};
pub use spawner::Spawner;
pub use triggers::*;

pub(crate) fn register(registry: Registry) -> Registry {
    registry
        .with_class::<PlatformerController>()
        .with_class::<TopDownController>()
        .with_class::<Chase>()
        .with_class::<MovingPlatform>()
        .with_class::<Health>()
        .with_class::<HitBox>()
        .with_class::<Pickup>()
        .with_class::<Counter>()
        .with_class::<Switch>()
        .with_class::<Door>()
        .with_class::<Spawner>()
        .with_class::<Checkpoint>()
        .with_class::<LevelExit>()
}
