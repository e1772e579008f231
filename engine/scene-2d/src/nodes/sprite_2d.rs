use glam::{DVec2, uvec2};
use pyssel_scene::{Color, Node, NodeId, Res, Result, This, Tree, methods};

use super::Node2D;
use crate::{Canvas, Image, Rect, Texture};

/// Shows an image, or a part of one.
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
    /// How many columns of frames the image, or its region, has.
    #[property]
    pub hframes: u16,
    /// How many rows of frames it has.
    #[property]
    pub vframes: u16,
    /// The frame to show, counted from 0 along the rows.
    #[property]
    pub frame: u32,
    /// The top left corner of the part of the image to use, in its pixels.
    #[property]
    pub region_position: DVec2,
    /// The size of that part. Along an axis with 0, it goes on to the image's edge.
    #[property]
    pub region_size: DVec2,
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
            hframes: 1,
            vframes: 1,
            frame: 0,
            region_position: DVec2::ZERO,
            region_size: DVec2::ZERO,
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
        let (mut source, target) = self.regions(image);
        if self.flip_h {
            std::mem::swap(&mut source.min.x, &mut source.max.x);
        }
        if self.flip_v {
            std::mem::swap(&mut source.min.y, &mut source.max.y);
        }
        canvas.draw_image_region(image, source, target, Color::WHITE);
        if image.is_missing() {
            canvas.name_if_missing(texture, target);
        }
    }

    /// The pixels that it shows of its image, and where they go in its own space.
    #[inline]
    pub(crate) fn regions(&self, image: &Image) -> (Rect, Rect) {
        let whole = Rect::from_corners(DVec2::ZERO, image.size().as_dvec2());
        let source = if image.is_missing() { whole } else { self.source_in(whole) };
        let corner = if self.centered { self.offset - source.size() / 2.0 } else { self.offset };
        (source, Rect::from_corners(corner, corner + source.size()))
    }

    /// The pixels that it shows of an image.
    #[inline]
    fn source_in(&self, whole: Rect) -> Rect {
        let min = self.region_position.max(DVec2::ZERO).min(whole.max);
        let rest = whole.max - min;
        let region =
            DVec2::select(self.region_size.cmpgt(DVec2::ZERO), self.region_size.min(rest), rest);
        let (columns, rows) = (u32::from(self.hframes.max(1)), u32::from(self.vframes.max(1)));
        let (frame, size) =
            (self.frame.min(columns * rows - 1), region / uvec2(columns, rows).as_dvec2());
        let min = min + size * uvec2(frame % columns, frame / columns).as_dvec2();
        Rect { min, max: min + size }
    }

    fn setup_warnings(&self, _: &Tree, _: NodeId) -> Vec<String> {
        let Some(texture) = &self.texture else { return Vec::new() };
        let image = &texture.read().image;
        let frames = u32::from(self.hframes.max(1)) * u32::from(self.vframes.max(1));
        let warning = if image.is_missing() {
            texture.path().map(|path| format!("{path} is missing, or cannot be read."))
        } else if self.region_position.cmpge(image.size().as_dvec2()).any() {
            Some("The region lies outside the image.".into())
        } else {
            (self.frame >= frames)
                .then(|| format!("The last frame is {}. Check Hframes and Vframes.", frames - 1))
        };
        Vec::from_iter(warning)
    }
}
