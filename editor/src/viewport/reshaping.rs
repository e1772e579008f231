//! Changing a property by the knobs on its shape.

use egui::{CursorIcon, Painter, Pos2};
use pyssel::{DAffine2, DVec2, Result, Typed, Value};
use pyssel_document::{Gesture, tidy};

use super::camera::Camera;
use super::drag::{Drag, Hand};
use super::overlays;
use super::rulers::number;
use super::shapes::{self, Form, Joining, Knob, Role, Shape};
use super::snapping::Snapper;
use crate::widgets::title_case;

pub struct Reshaping {
    gesture: Gesture,
    /// As it was at the press, with the new point if that made one.
    shape: Shape,
    knob: Knob,
    space: DAffine2,
    start: DVec2,
    snapper: Snapper,
    progress: String,
}

impl Reshaping {
    pub fn begin(hand: &mut Hand, mut knob: Knob) -> Option<Self> {
        let mut shape = hand.measures.shapes.get(knob.shape)?.clone();
        let space = shape.form.space(shapes::space(hand.shell, hand.measures)?);
        if let (Role::Insert(index), Form::Points(joining, points)) = (knob.role, &mut shape.form) {
            knob.role = Role::Point(insert(points, *joining, index.min(points.len()), knob.at));
        }
        let snapper =
            Snapper::new(hand.shell, hand.camera, hand.shell.workspace.active().selection.ids());
        let gesture = hand.shell.document().begin(format!("Set {}", shape.property.name()));
        Some(Self {
            gesture,
            shape,
            knob,
            space,
            start: hand.in_world(),
            snapper,
            progress: String::new(),
        })
    }

    /// The property's value with the knob at `to`, and the part of it to show.
    fn value(&self, to: DVec2) -> (Value, String) {
        let words = |vector: DVec2| format!("{}, {}", number(vector.x), number(vector.y));
        let parts = |new: DVec2, old: DVec2| {
            let Role::Whole(parts) = self.knob.role else {
                return (Value::Vector(old), words(old));
            };
            let vector = DVec2::select(parts.cmpeq(DVec2::ZERO), old, new);
            (Value::Vector(vector), words(vector))
        };
        match self.shape.form {
            Form::Point(old) | Form::WorldPoint(old) | Form::Corner(old) => parts(to, old),
            Form::Size(old) => parts(to.abs() * 2.0, old),
            Form::Radius { is_whole, .. } => {
                let radius = if is_whole || self.snapper.is_whole() {
                    to.length().round()
                } else {
                    number(to.length())
                };
                (
                    if is_whole { Value::Integer(radius as i64) } else { Value::Double(radius) },
                    radius.to_string(),
                )
            }
            Form::Points(joining, ref points) => {
                let held = match self.knob.role {
                    Role::Point(index) | Role::Control(index) => {
                        with_controls(joining, index, points.len())
                    }
                    _ => 0..0,
                };
                let mut points = points.clone();
                points[held]
                    .iter_mut()
                    .for_each(|point| *point = (*point + to - self.knob.at).map(tidy));
                (points.to_value(), words(to))
            }
        }
    }
}

impl Drag for Reshaping {
    fn update(&mut self, hand: &mut Hand) -> Result<()> {
        let was = self.space.transform_point2(self.knob.at);
        let wanted = was + hand.in_world() - self.start;
        let to = self.snapper.point_from(was, wanted, hand.modifiers.shift);
        let (value, words) = self.value(self.space.inverse().transform_point2(to).map(number));
        self.progress = format!("{}  {words}", title_case(self.shape.property.name()));
        hand.shell.document().set_property(self.shape.holder, self.shape.property, value)
    }

    fn gesture(&self) -> Option<Gesture> {
        Some(self.gesture)
    }

    fn hint(&self) -> &'static str {
        "Shift locks an axis. Escape cancels."
    }

    fn cursor(&self) -> CursorIcon {
        CursorIcon::Grabbing
    }

    fn paint(&self, painter: &Painter, camera: &Camera, pointer: Pos2) {
        self.snapper.paint(painter, camera);
        overlays::readout(painter, pointer, &self.progress);
    }
}

pub fn remove_point(hand: &mut Hand, knob: Knob) -> Result<()> {
    let (Role::Point(index), Some(Shape { holder, property, form: Form::Points(joining, points) })) =
        (knob.role, hand.measures.shapes.get(knob.shape))
    else {
        return Ok(());
    };
    let (mut points, count) = (points.clone(), points.len());
    // The end of a curve takes its whole piece with it.
    points.drain(match joining {
        Joining::Curved if index == 0 => 0..count.min(3),
        Joining::Curved if index + 1 == count => index - 2..count,
        _ => with_controls(*joining, index, count),
    });
    let value = points.to_value();
    hand.shell
        .document()
        .transact("Remove Point", |document| document.set_property(*holder, *property, value))
}

/// The indices that go wherever the point at `index` does.
fn with_controls(joining: Joining, index: usize, count: usize) -> std::ops::Range<usize> {
    let reach = usize::from(joining == Joining::Curved && index.is_multiple_of(3));
    index.saturating_sub(reach).min(count)..(index + reach + 1).min(count)
}

/// Adds a point at `at`, and returns its index. A curve keeps its course.
fn insert(points: &mut Vec<DVec2>, joining: Joining, index: usize, at: DVec2) -> usize {
    match points.last() {
        Some(&last) if joining == Joining::Curved && index == points.len() => {
            // A list that was typed may end part of the way through a piece.
            points.resize((index - 1).next_multiple_of(3) + 1, last);
            points.extend([1.0, 2.0].map(|thirds| last.lerp(at, thirds / 3.0).map(number)));
            points.push(at);
            points.len() - 1
        }
        Some(_) if joining == Joining::Curved => {
            let [a, b, c] =
                [3, 2, 1].map(|back| points[index - back].midpoint(points[index - back + 1]));
            points.splice(index - 2..index, [a, a.midpoint(b), at, b.midpoint(c), c]);
            index
        }
        _ => {
            points.insert(index, at);
            index
        }
    }
}
