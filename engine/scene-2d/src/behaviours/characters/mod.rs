//! The characters that move by themselves, or by the player's hand.
//!
//! ```text
//! CharacterBody2D ─ Actor ┬ Controller ┬ PlatformerController
//!                         │            └ TopDownController
//!                         └ Patrol ─ Chase
//! ```

mod actor;
mod chase;
mod controller;
mod footpath;
mod navigation;
mod patrol;
mod platformer;
mod top_down;

pub use actor::Actor;
pub use chase::Chase;
pub use controller::Controller;
pub(super) use controller::Role;
pub use footpath::Footpath;
pub use navigation::Navigator;
pub use patrol::{Movement, Patrol};
pub use platformer::PlatformerController;
pub use top_down::TopDownController;
