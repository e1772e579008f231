//! Convex shapes, and what one meets as it moves among others.
//!
//! These tests are by separating axes, in doubles. That is exact for polygons, so a character rests
//! on whole pixels, fits a gap of its own width, and can tell a seam between tiles from a corner.

mod convex;
mod mover;

use std::rc::Rc;

pub use convex::Convex;
use glam::{DAffine2, DVec2};
pub use mover::{Hit, Mover};
use pyssel_scene::NodeId;

use crate::Rect;

/// Shapes that overlap by less than this many pixels only touch.
pub const TOUCH: f64 = 1e-6;

/// One convex piece of a body or a tile.
#[derive(Clone)]
pub struct Part {
    pub convex: Convex,
    /// The side that it holds things up from, if it lets the others through.
    pub one_way: Option<DVec2>,
    /// The true form of a circle or a capsule, which a rigid body rolls on.
    pub round: Option<Round>,
}

/// All that lies within `radius` of the line between `ends`.
#[derive(Clone, Copy)]
pub struct Round {
    pub ends: [DVec2; 2],
    pub radius: f64,
}

/// A part at its place in the world.
#[derive(Clone)]
pub struct Obstacle {
    pub part: Rc<Part>,
    pub offset: DVec2,
    pub node: NodeId,
    /// How far it moved in the last step.
    pub travel: DVec2,
}

impl From<Convex> for Part {
    fn from(convex: Convex) -> Self {
        Self { convex, one_way: None, round: None }
    }
}

impl Part {
    /// `None` if that leaves it no area.
    pub fn transformed(&self, transform: &DAffine2) -> Option<Self> {
        let place = |point| transform.transform_point2(point);
        let (x, y) = (transform.matrix2.x_axis, transform.matrix2.y_axis);
        let keeps_circles = (y - x.perp()).length().min((y + x.perp()).length()) < 1e-6;
        Some(Self {
            convex: Convex::new(self.convex.corners().map(place))?,
            one_way: self.one_way.and_then(|up| transform.transform_vector2(up).try_normalize()),
            round: self.round.filter(|_| keeps_circles).map(|round| Round {
                ends: round.ends.map(place),
                radius: round.radius * x.length(),
            }),
        })
    }
}

impl Obstacle {
    pub fn bounds(&self) -> Rect {
        shifted(self.part.convex.bounds(), self.offset)
    }
}

pub fn shifted(rect: Rect, by: DVec2) -> Rect {
    Rect { min: rect.min + by, max: rect.max + by }
}
