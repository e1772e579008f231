//! The built-in 2D node classes.

mod camera_2d;
mod canvas_item;
mod node_2d;
mod sprite_2d;

pub use camera_2d::{AnchorMode, Camera2D};
pub use canvas_item::{CanvasItem, TextureFilter};
pub use node_2d::Node2D;
use pyssel_scene::Registry;
pub use sprite_2d::Sprite2D;

pub(crate) fn register(registry: Registry) -> Registry {
    registry.with_class::<Sprite2D>().with_class::<Camera2D>()
}
