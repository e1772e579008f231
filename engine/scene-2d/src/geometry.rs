use glam::{DAffine2, DVec2, dvec2};

/// An upright rectangle, with y downward.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Rect {
    pub min: DVec2,
    pub max: DVec2,
}

impl Rect {
    pub fn new(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self::from_corners(dvec2(x, y), dvec2(x + width, y + height))
    }

    pub fn from_corners(a: DVec2, b: DVec2) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    pub fn from_centre(centre: DVec2, size: DVec2) -> Self {
        Self::from_corners(centre - size / 2.0, centre + size / 2.0)
    }

    pub fn at(point: DVec2) -> Self {
        Self { min: point, max: point }
    }

    pub fn size(self) -> DVec2 {
        self.max - self.min
    }

    pub fn centre(self) -> DVec2 {
        self.min.midpoint(self.max)
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> [DVec2; 4] {
        [self.min, dvec2(self.max.x, self.min.y), self.max, dvec2(self.min.x, self.max.y)]
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn moved(self, by: DVec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The part of it that is in `other`. If there is none, its `min` is past its `max`.
    pub fn within(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// Edges count.
    pub fn touches(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    pub fn contains(self, other: Self) -> bool {
        self.min.cmple(other.min).all() && other.max.cmple(self.max).all()
    }

    /// The upright bounds of this rectangle after `transform`.
    pub fn transformed(self, transform: &DAffine2) -> Self {
        let (half, axes) = (self.size() / 2.0, transform.matrix2);
        let reach = axes.x_axis.abs() * half.x + axes.y_axis.abs() * half.y;
        let centre = transform.transform_point2(self.centre());
        Self { min: centre - reach, max: centre + reach }
    }
}

/// The part of the world that a viewport shows.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct View {
    /// From the world to the viewport, whose top left corner is (0, 0).
    pub transform: DAffine2,
    pub size: DVec2,
}

impl View {
    /// Shows the world from `corner`, magnified by `zoom`.
    pub fn new(corner: DVec2, zoom: DVec2, size: DVec2) -> Self {
        Self { transform: DAffine2::from_scale(zoom) * DAffine2::from_translation(-corner), size }
    }

    pub fn world_rect(&self) -> Rect {
        Rect::from_corners(DVec2::ZERO, self.size).transformed(&self.transform.inverse())
    }

    /// From the world to the GPU's clip space: -1 to 1, with y upward.
    ///
    /// It is off by a hair. Otherwise art at half a pixel, which is common, would have the screen's
    /// pixels on the very edges between its own, and rounding would pick either side at random.
    pub(crate) fn to_clip(self) -> DAffine2 {
        let to_clip = DAffine2::from_scale_angle_translation(
            dvec2(2.0, -2.0) / self.size,
            0.0,
            dvec2(-1.0, 1.0),
        );
        to_clip * DAffine2::from_translation(DVec2::splat(-0.004)) * self.transform
    }
}
