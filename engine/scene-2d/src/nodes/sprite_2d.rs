use glam::DVec2;
use pyssel_scene::{Color, Node, Res, Result, This, methods};

use super::Node2D;
use crate::{Canvas, Rect, Texture};

/// Shows an image.
#[derive(Node)]
#[class(name = "pyssel/scene-2d:sprite-2d", icon = "image")]
pub struct Sprite2D {
    #[base]
    pub node: Node2D,
    /// The image to show.
    #[property]
    pub texture: Option<Res<Texture>>,
    /// Whether the node's position is the image's centre, or else its top left corner.
    #[property]
    pub centered: bool,
    /// Moves the image away from the node's position, about which it still turns.
    #[property(offset)]
    pub offset: DVec2,
    /// Mirrors the image from left to right.
    #[property]
    pub flip_h: bool,
    /// Mirrors the image from top to bottom.
    #[property]
    pub flip_v: bool,
}

impl Default for Sprite2D {
    fn default() -> Self {
        Self {
            node: Node2D::default(),
            texture: None,
            centered: true,
            offset: DVec2::ZERO,
            flip_h: false,
            flip_v: false,
        }
    }
}

#[methods]
impl Sprite2D {
    fn draw(this: &This<Self>, canvas: &mut Canvas) -> Result<()> {
        this.draw_texture(canvas);
        Ok(())
    }

    /// What `draw` does, for a subclass whose own `draw` adds to it.
    pub fn draw_texture(&self, canvas: &mut Canvas) {
        let Some(texture) = &self.texture else { return };
        let image = &texture.read().image;
        let size = image.size().as_dvec2();
        let corner = if self.centered { self.offset - size / 2.0 } else { self.offset };
        let mut source = Rect::from_corners(DVec2::ZERO, size);
        if self.flip_h {
            std::mem::swap(&mut source.min.x, &mut source.max.x);
        }
        if self.flip_v {
            std::mem::swap(&mut source.min.y, &mut source.max.y);
        }
        canvas.draw_image_region(
            image,
            source,
            Rect::from_corners(corner, corner + size),
            Color::WHITE,
        );
    }
}
