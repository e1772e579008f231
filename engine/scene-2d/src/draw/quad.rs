use std::sync::Arc;

use glam::{DAffine2, DMat2, DVec2, dvec2};
use pyssel_scene::{Color, Turn};

use crate::{Image, Rect, TextureFilter};

/// A part of an image, laid over a rectangle.
#[derive(Clone)]
pub(crate) struct Quad {
    pub image: Arc<Image>,
    pub filter: TextureFilter,
    /// In the image's pixels. With `min` past `max` it is mirrored.
    pub source: Rect,
    pub target: Rect,
    /// How the source lies within the target.
    pub turn: Turn,
    pub tint: Color,
}

impl Quad {
    /// A whole image, smoothed.
    pub fn of_image(image: Arc<Image>, target: Rect, tint: Color) -> Self {
        let source = Rect::from_corners(DVec2::ZERO, image.size().as_dvec2());
        Self { image, filter: TextureFilter::Linear, source, target, turn: Turn::NONE, tint }
    }

    /// Where the source's corners go, clockwise from its `min`. They are the target's own numbers,
    /// so quads that share an edge agree on it to the last bit, and leave no crack.
    #[inline]
    pub fn corners(&self) -> [DVec2; 4] {
        if self.turn == Turn::NONE {
            return self.target.corners();
        }
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y)| {
            let is_least = self.turn.square().apply(dvec2(x, y)).cmplt(DVec2::ZERO);
            DVec2::select(is_least, self.target.min, self.target.max)
        });
        if self.turn.sixths() == 0 {
            return corners;
        }
        let (centre, turn) = (self.target.centre(), Turn::NONE.with_sixths(self.turn.sixths()));
        corners.map(|corner| centre + turn.apply(corner - centre))
    }

    /// Its target, unless sixths of a turn take it out of that.
    #[inline]
    pub fn bounds(&self) -> Rect {
        match self.turn.sixths() {
            0 => self.target,
            _ => self.corners().map(Rect::at).into_iter().reduce(Rect::union).unwrap_or_default(),
        }
    }

    /// The pixel at a point of the image, for a point that is within [`Self::bounds`].
    #[inline]
    pub fn pixel_at(&self, point: DVec2) -> [u8; 4] {
        let is_outside = self.turn.sixths() > 0 && !self.source.contains(Rect::at(point));
        if is_outside { [0; 4] } else { self.image.pixel_at(point) }
    }

    /// From the target's space to the image's pixels.
    #[inline]
    pub fn to_source(&self) -> DAffine2 {
        let ([first, right, _, below], size) = (self.corners(), self.source.size());
        let axes = DMat2::from_cols((right - first) / size.x, (below - first) / size.y).inverse();
        DAffine2::from_mat2_translation(axes, self.source.min - axes * first)
    }

    /// Whether something is drawn at `point`: a clear pixel is not.
    pub fn covers(&self, point: DVec2) -> bool {
        self.bounds().contains(Rect::at(point))
            && self.pixel_at(self.to_source().transform_point2(point))[3] > 0
    }
}
