//! A drag that moves, turns or scales the selection.

use std::f64::consts::{PI, TAU};

use egui::{CursorIcon, Painter, Pos2, Stroke};
use pyssel::{DAffine2, DVec2, Result};
use pyssel_document::{Gesture, Pose, Posed, tidy};

use super::arranging;
use super::bounds::{Bounds, SelectionBounds};
use super::camera::Camera;
use super::drag::{Drag, Hand};
use super::overlays;
use super::rulers::number;
use super::snapping::{Snapper, nearer_axis};
use crate::theme;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Motion {
    /// Freely, or along a direction in the world.
    Move(Option<DVec2>),
    /// About the selection's pivot.
    Rotate,
    /// About a point in the world, along those of the bounds' axes that are 1 in `axes`.
    Scale { anchor: DVec2, axes: DVec2, uniform: bool },
}

/// Each step works from the poses at the start, so nothing drifts.
pub struct TransformDrag {
    gesture: Gesture,
    motion: Motion,
    bounds: Bounds,
    pivot: DVec2,
    axes: [DVec2; 2],
    start: DVec2,
    nodes: Vec<Posed>,
    snapper: Snapper,
    /// Kept from step to step, so that a drag can go round more than half a turn.
    turned: f64,
    /// The direction that a move keeps to.
    locked_to: Option<DVec2>,
    /// How far it has gone, in words.
    progress: String,
}

impl TransformDrag {
    /// `motion` is given the pivot.
    pub fn begin(hand: &mut Hand, motion: impl FnOnce(DVec2) -> Motion) -> Result<Self> {
        let (is_local, document) = (hand.shell.view.is_local, hand.shell.document());
        let nodes = arranging::movable(document)?;
        // The press may have selected another node than was measured.
        let (fresh, is_measured) = (SelectionBounds::of, hand.measures.is_of_selection(document));
        let selection = if is_measured { &hand.measures.selection } else { &fresh(document) };
        let bounds =
            selection.whole.unwrap_or(Bounds { transform: DAffine2::IDENTITY, rect: None });
        let pivot = hand.measures.pivot().filter(|_| is_measured).unwrap_or(bounds.origin());
        let motion = motion(pivot);
        let gesture = document.begin(match motion {
            Motion::Move(_) => "Move",
            Motion::Rotate => "Rotate",
            Motion::Scale { .. } => "Scale",
        });
        let moving: Vec<_> = nodes.iter().map(|node| node.id).collect();
        Ok(Self {
            gesture,
            motion,
            bounds,
            pivot,
            axes: selection.axes(is_local),
            start: hand.in_world(),
            nodes,
            snapper: Snapper::new(hand.shell, hand.camera, &moving),
            turned: 0.0,
            locked_to: None,
            progress: String::new(),
        })
    }

    fn shift(&mut self, hand: &mut Hand, along: Option<DVec2>) -> Result<()> {
        let wanted = hand.in_world() - self.start;
        self.locked_to = along.or(hand.modifiers.shift.then(|| nearer_axis(wanted, self.axes)));
        // A node's own origin, as the centre of several is seldom on the grid that they are on.
        let origin = self.nodes[0].space.transform_point2(self.nodes[0].pose.position);
        let shift = self.snapper.shift(origin, self.bounds.in_world(), wanted, self.locked_to);
        self.progress = format!("{:+}, {:+}", number(shift.x), number(shift.y));
        hand.shell.document().set_poses(&self.nodes, |node| node.shifted(shift))
    }

    fn turn(&mut self, hand: &mut Hand) -> Result<()> {
        let now = (hand.in_world() - self.pivot).to_angle() - (self.start - self.pivot).to_angle();
        self.turned += (now - self.turned + PI).rem_euclid(TAU) - PI;
        let options = &hand.shell.view;
        let step = if options.snaps_angles != hand.modifiers.shift {
            options.angle_step_in_degrees()
        } else {
            1.0
        };
        let degrees = tidy((self.turned.to_degrees() / step).round() * step);
        let angle = degrees.to_radians();
        let change = about(self.pivot, DAffine2::from_angle(angle));
        self.progress = format!("{degrees:+}°");
        hand.shell.document().set_poses(&self.nodes, |node| Pose {
            // A mirrored parent turns its children the other way.
            rotation: node.pose.rotation + angle * node.space.matrix2.determinant().signum(),
            ..carried(node, &change)
        })
    }

    fn stretch(
        &mut self,
        hand: &mut Hand,
        anchor: DVec2,
        axes: DVec2,
        uniform: bool,
    ) -> Result<()> {
        let frame = DAffine2::from_mat2(self.bounds.transform.matrix2);
        let to_box = frame.inverse();
        // A handle on the box snaps, from where it is and not from where it was pressed.
        let side =
            -to_box.transform_vector2(anchor - self.bounds.point(DVec2::ZERO)).signum() * axes;
        let handle = self.bounds.point(side);
        let (from, to) = match hand.shell.tool {
            super::Tool::Select => {
                (handle, self.snapper.point(handle + hand.in_world() - self.start))
            }
            _ => (self.start, hand.in_world()),
        };
        let [from, to] = [from, to].map(|point| to_box.transform_vector2(point - anchor));
        let precision = if self.snapper.is_exact() { 1e6 } else { 100.0 };
        let factors = scale_factors(from, to, axes, uniform || hand.modifiers.shift, precision);
        let change = about(anchor, frame * DAffine2::from_scale(factors) * to_box);
        self.progress = format!("× {}, {}", number(factors.x), number(factors.y));
        if !change.is_finite() {
            return Ok(());
        }
        hand.shell.document().set_poses(&self.nodes, |node| {
            // As the node's own axes see the stretch: a quarter turn swaps its parts.
            let own = node.space.matrix2 * DAffine2::from_angle(node.pose.rotation).matrix2;
            let seen = own.inverse() * change.matrix2 * own;
            let (factors, was) = (DVec2::new(seen.x_axis.x, seen.y_axis.y), node.pose.scale);
            let is_same = factors.map(tidy).cmpeq(DVec2::ONE);
            Pose {
                scale: DVec2::select(is_same, was, (was * factors).map(tidy)),
                ..carried(node, &change)
            }
        })
    }
}

impl Drag for TransformDrag {
    fn update(&mut self, hand: &mut Hand) -> Result<()> {
        match self.motion {
            Motion::Move(along) => self.shift(hand, along),
            Motion::Rotate => self.turn(hand),
            Motion::Scale { anchor, axes, uniform } => self.stretch(hand, anchor, axes, uniform),
        }
    }

    fn gesture(&self) -> Option<Gesture> {
        Some(self.gesture)
    }

    fn only_poses(&self) -> bool {
        true
    }

    fn hint(&self) -> &'static str {
        match self.motion {
            Motion::Move(_) => "Shift locks an axis. Escape cancels.",
            Motion::Rotate => {
                "Shift switches between whole degrees and the angle step. Escape cancels."
            }
            Motion::Scale { .. } => "Shift keeps the proportions. Escape cancels.",
        }
    }

    fn cursor(&self) -> CursorIcon {
        if matches!(self.motion, Motion::Move(_)) { CursorIcon::Move } else { CursorIcon::Grabbing }
    }

    fn paint(&self, painter: &Painter, camera: &Camera, pointer: Pos2) {
        let (colors, pivot) = (theme::colors(), camera.to_screen(self.pivot));
        if let Some(along) = self.locked_to {
            let is_x = nearer_axis(along, self.axes) == self.axes[0];
            let reach = egui::vec2(along.x as f32, along.y as f32) * 1e4;
            let stroke = Stroke::new(1.0, if is_x { colors.axis_x } else { colors.axis_y });
            painter.line_segment([pivot - reach, pivot + reach], stroke);
        }
        if self.motion == Motion::Rotate {
            painter.line_segment([pivot, pointer], Stroke::new(1.0, colors.accent));
        }
        self.snapper.paint(painter, camera);
        overlays::readout(painter, pointer, &self.progress);
    }
}

/// A node's pose with its position changed as the world is by `change`.
fn carried(node: &Posed, change: &DAffine2) -> Pose {
    let was = node.space.transform_point2(node.pose.position);
    node.shifted(change.transform_point2(was) - was)
}

fn scale_factors(from: DVec2, to: DVec2, axes: DVec2, uniform: bool, precision: f64) -> DVec2 {
    let factors = if uniform {
        DVec2::splat((to * axes).dot(from) / (from * axes).dot(from))
    } else {
        DVec2::select(axes.cmpeq(DVec2::ZERO), DVec2::ONE, to / from)
    };
    // Never to nothing, from which no drag could bring it back.
    factors.map(|factor| match factor.is_finite() {
        true => ((factor.abs() * precision).round() / precision).max(0.01).copysign(factor),
        false => 1.0,
    })
}

fn about(pivot: DVec2, change: DAffine2) -> DAffine2 {
    DAffine2::from_translation(pivot) * change * DAffine2::from_translation(-pivot)
}
