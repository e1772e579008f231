//! The physics node classes.

mod area;
mod character_body;
mod collision_object;
mod fitting;
mod ray_cast;
mod rigid_body;
mod shapes;
mod static_body;

pub use area::Area2D;
pub use character_body::{CharacterBody2D, MotionMode};
pub(crate) use character_body::{Pose, shift};
pub use collision_object::CollisionObject2D;
pub(crate) use collision_object::warnings;
pub(crate) use fitting::sprite_of;
pub use ray_cast::RayCast2D;
pub use rigid_body::RigidBody2D;
pub use shapes::{
    CollisionCapsule2D, CollisionCircle2D, CollisionPolygon2D, CollisionRectangle2D,
    CollisionShape2D,
};
pub use static_body::{AnimatableBody2D, StaticBody2D};
