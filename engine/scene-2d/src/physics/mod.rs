//! Bodies, areas and ray casts.
//!
//! ```text
//! nodes ── watched ──▶ Space ──▶ obstacles near a place ──▶ sweeps: characters, rays, areas
//!                        └─────▶ rapier's world, once there is a rigid body
//! ```

mod geometry;
pub mod layers;
mod nodes;
mod sliding;
mod space;

pub(crate) use geometry::{Convex, Hit, Mover, Obstacle, Part};
pub use nodes::*;
use pyssel_scene::Registry;
pub(crate) use space::{Filter, Space, follow};

pub(crate) fn register(registry: Registry) -> Registry {
    registry
        .with_class::<CharacterBody2D>()
        .with_class::<AnimatableBody2D>()
        .with_class::<RigidBody2D>()
        .with_class::<Area2D>()
        .with_class::<RayCast2D>()
        .with_class::<CollisionRectangle2D>()
        .with_class::<CollisionCircle2D>()
        .with_class::<CollisionCapsule2D>()
        .with_class::<CollisionPolygon2D>()
}
