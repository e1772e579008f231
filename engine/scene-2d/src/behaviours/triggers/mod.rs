//! The areas that do something when they are touched.

mod checkpoint;
mod hit_box;
mod level_exit;
mod pickup;
mod switch;

pub use checkpoint::Checkpoint;
pub use hit_box::HitBox;
pub use level_exit::LevelExit;
pub(super) use level_exit::go_to_entrance;
pub use pickup::Pickup;
pub use switch::{Switch, SwitchKind};
