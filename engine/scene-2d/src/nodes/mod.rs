//! The built-in 2D node classes.

mod animated_sprite_2d;
mod camera_2d;
mod canvas_item;
mod canvas_layer;
mod framed_item;
mod line_2d;
mod marker_2d;
mod node_2d;
mod parallax_layer;
mod path_2d;
mod path_follow_2d;
mod polygon_2d;
mod sprite_2d;
mod sprite_frames;

pub use animated_sprite_2d::AnimatedSprite2D;
pub use camera_2d::{AnchorMode, Camera2D};
pub use canvas_item::{CanvasItem, TextureFilter};
pub use canvas_layer::CanvasLayer;
pub use framed_item::{FramedItem, screen_layer};
pub use line_2d::Line2D;
pub use marker_2d::Marker2D;
pub use node_2d::Node2D;
pub use parallax_layer::ParallaxLayer;
pub use path_2d::{Path2D, Track};
pub use path_follow_2d::PathFollow2D;
pub use polygon_2d::Polygon2D;
use pyssel_scene::Registry;
pub use sprite_2d::Sprite2D;
pub use sprite_frames::{SpriteAnimation, SpriteFrame, SpriteFrames};

pub(crate) fn register(registry: Registry) -> Registry {
    registry
        .with_class::<Sprite2D>()
        .with_class::<Camera2D>()
        .with_class::<CanvasLayer>()
        .with_class::<ParallaxLayer>()
        .with_class::<AnimatedSprite2D>()
        .with_class::<SpriteFrames>()
        .with_class::<SpriteAnimation>()
        .with_class::<SpriteFrame>()
        .with_class::<Marker2D>()
        .with_class::<Polygon2D>()
        .with_class::<Line2D>()
        .with_class::<Path2D>()
        .with_class::<PathFollow2D>()
}
