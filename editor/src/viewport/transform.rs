//! A drag that moves, turns or scales the selection.

use std::f64::consts::{PI, TAU};

use pyssel::{DAffine2, DVec2, Node2D, RecordId, Result, Value};
use pyssel_document::{Document, Gesture, Holder, tidy};

use super::bounds::Bounds;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Axis {
    X,
    Y,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Motion {
    Move(Option<Axis>),
    /// About the origin of the selection's bounds.
    Rotate,
    /// About a point in the world, along those of the bounds' axes that are 1 in `axes`.
    Scale {
        anchor: DVec2,
        axes: DVec2,
        uniform: bool,
    },
}

/// Each step works from the poses at the start, so nothing drifts.
pub struct TransformDrag {
    pub gesture: Gesture,
    pub motion: Motion,
    bounds: Bounds,
    start: DVec2,
    /// Each node with its parent's space and its pose at the start.
    nodes: Vec<(RecordId, DAffine2, Node2D)>,
    /// Kept from step to step, so that a drag can go round more than half a turn.
    turned: f64,
}

impl TransformDrag {
    /// `None` if no selected node has a position.
    pub fn begin(
        document: &mut Document,
        motion: Motion,
        bounds: Bounds,
        start: DVec2,
    ) -> Option<Self> {
        let unlocked: Vec<_> = document
            .selection
            .tops(document.records())
            .into_iter()
            .filter(|&id| !document.is_locked(id))
            .collect();
        let posed = unlocked
            .into_iter()
            .filter_map(|id| Some((id, document.parent_transform(id), document.pose(id)?)));
        let nodes: Vec<_> =
            posed.filter(|(_, space, _)| space.matrix2.determinant() != 0.0).collect();
        let label = match motion {
            Motion::Move(_) => "Move",
            Motion::Rotate => "Rotate",
            Motion::Scale { .. } => "Scale",
        };
        (!nodes.is_empty()).then(|| Self {
            gesture: document.begin(label),
            motion,
            bounds,
            start,
            nodes,
            turned: 0.0,
        })
    }

    /// Follows the pointer. `constrained` locks a move to an axis, a turn to 15° steps and a scale
    /// to its proportions. Returns how far the drag has gone, in words.
    pub fn update(
        &mut self,
        document: &mut Document,
        pointer: DVec2,
        constrained: bool,
    ) -> Result<String> {
        let (mut angle, mut factors) = (0.0, DVec2::ONE);
        let (change, words) = match self.motion {
            Motion::Move(axis) => {
                let free = (pointer - self.start).round() + 0.0;
                let longer = if free.x.abs() >= free.y.abs() { Axis::X } else { Axis::Y };
                let shift = match axis.or(constrained.then_some(longer)) {
                    Some(Axis::X) => free.with_y(0.0),
                    Some(Axis::Y) => free.with_x(0.0),
                    None => free,
                };
                (DAffine2::from_translation(shift), format!("{:+}, {:+}", shift.x, shift.y))
            }
            Motion::Rotate => {
                let pivot = self.bounds.origin();
                let now = (pointer - pivot).to_angle() - (self.start - pivot).to_angle();
                self.turned += (now - self.turned + PI).rem_euclid(TAU) - PI;
                let step = if constrained { 15.0 } else { 1.0 };
                let degrees = (self.turned.to_degrees() / step).round() * step + 0.0;
                angle = degrees.to_radians();
                (about(pivot, DAffine2::from_angle(angle)), format!("{degrees:+}°"))
            }
            Motion::Scale { anchor, axes, uniform } => {
                factors = self.scale_factors(anchor, axes, uniform || constrained, pointer);
                let frame = DAffine2::from_mat2(self.bounds.transform.matrix2);
                (
                    about(anchor, frame * DAffine2::from_scale(factors) * frame.inverse()),
                    format!("× {}, {}", factors.x, factors.y),
                )
            }
        };
        if !change.is_finite() {
            return Ok(words);
        }
        for (id, space, pose) in &self.nodes {
            let (holder, was) = (Holder::Node(*id), space.transform_point2(pose.position));
            let shift = space.inverse().transform_vector2(change.transform_point2(was) - was);
            let position = DVec2::select(
                shift.map(tidy).cmpeq(DVec2::ZERO),
                pose.position,
                (pose.position + shift).map(tidy),
            );
            document.set_property(holder, "position", Value::Vector(position))?;
            match self.motion {
                Motion::Move(_) => {}
                // A mirrored parent turns its children the other way.
                Motion::Rotate => {
                    let rotation = pose.rotation + angle * space.matrix2.determinant().signum();
                    document.set_property(holder, "rotation", Value::Double(rotation))?;
                }
                Motion::Scale { .. } => {
                    let scale = DVec2::select(
                        factors.cmpeq(DVec2::ONE),
                        pose.scale,
                        (pose.scale * factors).map(tidy),
                    );
                    document.set_property(holder, "scale", Value::Vector(scale))?;
                }
            }
        }
        Ok(words)
    }

    fn scale_factors(&self, anchor: DVec2, axes: DVec2, uniform: bool, pointer: DVec2) -> DVec2 {
        let to_box = self.bounds.transform.matrix2.inverse();
        let (from, to) = (to_box * (self.start - anchor), to_box * (pointer - anchor));
        let factors = if uniform {
            DVec2::splat((to * axes).dot(from) / (from * axes).dot(from))
        } else {
            DVec2::select(axes.cmpeq(DVec2::ZERO), DVec2::ONE, to / from)
        };
        // Never to nothing, from which no drag could bring it back.
        factors.map(|factor| {
            if factor.is_finite() {
                ((factor.abs() * 100.0).round().max(1.0) / 100.0).copysign(factor)
            } else {
                1.0
            }
        })
    }
}

fn about(pivot: DVec2, change: DAffine2) -> DAffine2 {
    DAffine2::from_translation(pivot) * change * DAffine2::from_translation(-pivot)
}
