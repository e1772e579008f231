//! The points of paths and shapes, which go with a region one by one.

use glam::{DAffine2, DVec2};
use pyssel_scene::{Hint, RecordId, Symbol, Typed, Value};
use pyssel_scene_2d::{Rect, Tree2D};

use crate::{Document, tidy};

/// One property's.
pub(super) struct Points {
    pub id: RecordId,
    pub name: Symbol,
    pub hint: Hint,
    is_list: bool,
    to_world: DAffine2,
    /// In the node's space, each with whether it is in the area.
    all: Vec<(DVec2, bool)>,
    pub node_moves: bool,
}

impl Points {
    /// Those that the scene itself gives a node. What a class or a source scene gives it is part
    /// of the thing, and goes wherever that does.
    pub fn of(document: &Document, id: RecordId, area: Rect) -> Vec<Self> {
        let (mirror, fields) = (document.mirror(), document.records()[id].fields.iter());
        let of_field = |(name, stored): &(Symbol, _)| {
            let hint = mirror.known_class(id)?.property(*name)?.hint?;
            let places = match (hint, stored) {
                (Hint::Point | Hint::Corner, Value::Vector(point)) => vec![*point],
                (Hint::Point | Hint::Polygon | Hint::Polyline | Hint::Curve, Value::List(_)) => {
                    Vec::from_value(mirror.revive(stored))?
                }
                _ => return None,
            };
            let to_world = mirror.tree().global_transform(mirror.node(id)?);
            // A curve's controls go with their points.
            let anchor = |index: usize| match hint {
                Hint::Curve => places.get((index + 1) / 3 * 3).unwrap_or(&places[index]),
                _ => &places[index],
            };
            let anchors = (0..places.len()).map(|index| to_world.transform_point2(*anchor(index)));
            let anchors: Vec<_> = anchors.map(|at| at.map(tidy)).collect();
            // A shape that only ends at an edge is not drawn out by what lies beyond it.
            let bounds = anchors.iter().map(|&at| Rect::at(at)).reduce(Rect::union)?;
            let is_beside = |axis: usize| {
                bounds.min[axis] >= area.max[axis]
                    || bounds.max[axis] <= area.min[axis] && bounds.min[axis] < area.min[axis]
            };
            let enters = !is_beside(0) && !is_beside(1);
            let are_inside = anchors.iter().map(|&at| enters && area.touches(Rect::at(at)));
            let (all, is_list) = (
                places.iter().copied().zip(are_inside).collect(),
                matches!(stored, Value::List(_)),
            );
            let points = Self { id, name: *name, hint, is_list, to_world, all, node_moves: false };
            to_world.inverse().is_finite().then_some(points)
        };
        fields.filter_map(of_field).collect()
    }

    /// Whether all are in the area, or with `false` all outside it.
    pub fn are_all(&self, inside: bool) -> bool {
        self.all.iter().all(|point| point.1 == inside)
    }

    /// The property's value once the area has moved.
    pub fn carried(&self, by: DVec2, floor: DVec2) -> Value {
        let to_own = self.to_world.matrix2.inverse();
        let mut points = self.all.iter().map(|&(point, is_inside)| {
            let own = by.max(floor - self.to_world.transform_point2(point));
            let shift = own * f64::from(is_inside) - by * f64::from(self.node_moves);
            if shift == DVec2::ZERO { point } else { (point + to_own * shift).map(tidy) }
        });
        match self.is_list {
            true => points.collect::<Vec<_>>().to_value(),
            false => points.next().to_value(),
        }
    }
}
