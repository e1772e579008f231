//! Guides: hairlines over the picture, for the designer and not for the player.

use std::f64::consts::TAU;
use std::ops::Range;

use glam::{DAffine2, DVec2};
use lyon::math::Point;
use lyon::path::Polygon;
use lyon::tessellation::{BuffersBuilder, FillOptions, FillTessellator, FillVertex, VertexBuffers};
use pyssel_scene::{Color, Error, Result, refuse};

use super::canvas::{Canvas, to_point};
use crate::Rect;

const CIRCLE_CORNERS: u32 = 64;

#[derive(Clone, PartialEq)]
pub(crate) struct Guide {
    pub points: Range<usize>,
    pub is_closed: bool,
    pub color: Color,
    pub needs_selection: bool,
}

/// What a `draw` recorded of them.
#[derive(Default, PartialEq)]
pub(crate) struct Guides {
    pub all: Vec<Guide>,
    pub points: Vec<DVec2>,
    needs_selection: bool,
}

/// The triangles inside the closed guides.
#[derive(Default)]
pub(crate) struct GuideFills {
    pub mesh: VertexBuffers<Point, u32>,
    /// For each guide, its vertices and its indices.
    pub ranges: Vec<(Range<usize>, Range<usize>)>,
}

/// Where on a guide a point is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum GuideHit {
    Line,
    Inside,
}

/// Guides are in the node's own space, and thin at any zoom. The editor shows them over the
/// picture, and a game does only after [`crate::Tree2D::show_guides`].
impl Canvas {
    /// A guide through `points`.
    pub fn guide_line(&mut self, points: &[DVec2], color: Color) {
        self.guides.add(points.iter().copied(), false, color);
    }

    /// A closed guide, faintly filled.
    pub fn guide_shape(&mut self, corners: &[DVec2], color: Color) {
        self.guides.add(corners.iter().copied(), true, color);
    }

    pub fn guide_circle(&mut self, centre: DVec2, radius: f64, color: Color) {
        let angles = (0..CIRCLE_CORNERS).map(|i| TAU * f64::from(i) / f64::from(CIRCLE_CORNERS));
        self.guides.add(
            angles.map(|angle| centre + DVec2::from_angle(angle) * radius),
            true,
            color,
        );
    }

    /// The guides that `record` makes show only while the node, or one above it, is selected. They
    /// take no clicks, and are no part of the node's box.
    pub fn while_selected<T>(&mut self, record: impl FnOnce(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.guides.needs_selection, true);
        let result = record(self);
        self.guides.needs_selection = before;
        result
    }
}

impl Guides {
    fn add(&mut self, points: impl ExactSizeIterator<Item = DVec2>, is_closed: bool, color: Color) {
        if points.len() > 1 {
            let start = self.points.len();
            self.points.extend(points);
            let (points, needs_selection) = (start..self.points.len(), self.needs_selection);
            self.all.push(Guide { points, is_closed, color, needs_selection });
        }
    }

    pub fn clear(&mut self) {
        self.all.clear();
        self.points.clear();
        self.needs_selection = false;
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.all.clone_from(&other.all);
        self.points.clone_from(&other.points);
    }

    /// Around those that `include` accepts.
    pub fn bounds(&self, include: impl Fn(&Guide) -> bool) -> Option<Rect> {
        let included = self.all.iter().filter(|guide| include(guide));
        let points = included.flat_map(|guide| &self.points[guide.points.clone()]);
        points.map(|&point| Rect::at(point)).reduce(Rect::union)
    }

    pub fn segments(&self, guide: &Guide) -> impl Iterator<Item = [DVec2; 2]> {
        let points = &self.points[guide.points.clone()];
        let closing = guide.is_closed.then(|| [points[points.len() - 1], points[0]]);
        points.windows(2).map(|pair| [pair[0], pair[1]]).chain(closing)
    }

    /// `point` and `reach` are in the space that `transform` leads to.
    pub fn hit(&self, transform: &DAffine2, point: DVec2, reach: f64) -> Option<GuideHit> {
        let hit_of = |guide: &Guide| {
            let mut is_inside = false;
            for ends in self.segments(guide) {
                let [a, b] = ends.map(|end| transform.transform_point2(end) - point);
                let along = (-a.dot(b - a) / a.distance_squared(b).max(1e-18)).clamp(0.0, 1.0);
                if a.lerp(b, along).length() <= reach {
                    return Some(GuideHit::Line);
                }
                is_inside ^= (a.y > 0.0) != (b.y > 0.0) && (a.perp_dot(b) > 0.0) == (b.y > 0.0);
            }
            (is_inside && guide.is_closed).then_some(GuideHit::Inside)
        };
        self.all.iter().filter(|guide| !guide.needs_selection).filter_map(hit_of).min()
    }
}

impl GuideFills {
    pub fn rebuild(&mut self, guides: &Guides, tessellator: &mut FillTessellator) -> Result<()> {
        self.mesh.clear();
        self.ranges.clear();
        if !guides.points.iter().all(|point| point.as_vec2().is_finite()) {
            refuse!("a guide has a number that is not finite");
        }
        for guide in &guides.all {
            let (vertex, index) = (self.mesh.vertices.len(), self.mesh.indices.len());
            if guide.is_closed {
                let points: smallvec::SmallVec<[Point; 64]> =
                    guides.points[guide.points.clone()].iter().copied().map(to_point).collect();
                let mut output =
                    BuffersBuilder::new(&mut self.mesh, |vertex: FillVertex| vertex.position());
                let outline = Polygon { points: &points, closed: true };
                tessellator
                    .tessellate_polygon(outline, &FillOptions::DEFAULT, &mut output)
                    .map_err(|error| Error::new(format!("cannot draw a guide: {error}")))?;
            }
            self.ranges.push((vertex..self.mesh.vertices.len(), index..self.mesh.indices.len()));
        }
        Ok(())
    }
}
