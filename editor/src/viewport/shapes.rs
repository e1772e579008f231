//! The rectangles, circles, points, polygons and curves that a node's hinted properties describe.

use std::f64::consts::TAU;

use egui::{Painter, Pos2, Stroke, StrokeKind, Vec2};
use pyssel::{DAffine2, DVec2, Hint, Rect, Symbol, Type, Typed, Value, dvec2};
use pyssel_document::{Document, Holder};

use super::camera::Camera;
use super::measures::Measures;
use super::{Tool, overlays};
use crate::shell::Shell;
use crate::theme;

const REACH: f32 = 7.0;
/// How far past the last point, in points on the screen, the knob that adds another stands.
const NEXT_POINT: f64 = 26.0;
/// No knob on a side stands nearer than this to its shape's centre, in points on the screen. It
/// would leave nowhere to take hold of the node.
const LEAST_ARM: f64 = 16.0;

#[derive(Clone)]
pub struct Shape {
    pub holder: Holder,
    pub property: Symbol,
    pub form: Form,
}

/// In the node's own space.
#[derive(Clone)]
pub enum Form {
    Point(DVec2),
    /// The one form that is in the world instead.
    WorldPoint(DVec2),
    Size(DVec2),
    Corner(DVec2),
    Radius {
        radius: f64,
        is_whole: bool,
    },
    Points(Joining, Vec<DVec2>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Joining {
    Loose,
    Open,
    Closed,
    Curved,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Knob {
    /// Its shape's index among the node's.
    pub shape: usize,
    pub at: DVec2,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// Sets those parts of a single value that are 1 here.
    Whole(DVec2),
    Point(usize),
    Control(usize),
    /// Makes a new point, before the one that has this index.
    Insert(usize),
}

impl Role {
    pub fn hint(self) -> &'static str {
        match self {
            Self::Whole(_) | Self::Control(_) => "Drag to change the shape.",
            Self::Point(_) => "Drag to move the point. Ctrl+click removes it.",
            Self::Insert(_) => "Click or drag to add a point.",
        }
    }
}

/// Those of the one selected node, and of the resources that the scene embeds in it.
pub fn of_selection(document: &mut Document) -> Vec<Shape> {
    let mut holders = match *document.selection.ids() {
        [id] if !document.is_locked(id) => vec![Holder::Node(id)],
        _ => Vec::new(),
    };
    let mut shapes = Vec::new();
    while let Some(holder) = holders.pop() {
        for state in document.inspect(holder).map(|found| found.properties).unwrap_or_default() {
            if let (Holder::Node(_), Value::Ref(pyssel::Handle::Resource(resource))) =
                (holder, &state.value)
            {
                holders.extend(document.holder_of(resource));
            }
            let property = state.property;
            let form =
                property.hint.and_then(|hint| Form::of(hint, &property.value_type, state.value));
            shapes.extend(form.map(|form| Shape { holder, property: property.name, form }));
        }
    }
    shapes
}

impl Form {
    /// `None` if the hint draws nothing, or does not suit the type.
    fn of(hint: Hint, value_type: &Type, value: Value) -> Option<Self> {
        let points = |joining| Some(Self::Points(joining, Vec::from_value(value.clone())?));
        match (hint, &value) {
            (Hint::Point, Value::Vector(point)) => Some(Self::Point(*point)),
            (Hint::WorldPoint, Value::Vector(point)) => Some(Self::WorldPoint(*point)),
            (Hint::Size, Value::Vector(size)) => Some(Self::Size(*size)),
            (Hint::Corner, Value::Vector(corner)) => Some(Self::Corner(*corner)),
            (Hint::Radius, _) => Some(Self::Radius {
                radius: value.as_real()?,
                is_whole: matches!(value, Value::Integer(_)),
            }),
            _ if !matches!(value_type, Type::List(item) if **item == Type::Vector) => None,
            (Hint::Point, _) => points(Joining::Loose),
            (Hint::Polyline, _) => points(Joining::Open),
            (Hint::Polygon, _) => points(Joining::Closed),
            (Hint::Curve, _) => points(Joining::Curved),
            _ => None,
        }
    }

    /// From its points to the world, if `own` is from its node's space.
    pub fn space(&self, own: DAffine2) -> DAffine2 {
        if matches!(self, Self::WorldPoint(_)) { DAffine2::IDENTITY } else { own }
    }

    pub fn is_rectangle(&self) -> bool {
        matches!(self, Self::Size(_) | Self::Corner(_))
    }

    /// `unit` is the length of a point on the screen.
    fn knobs(&self, unit: f64) -> Vec<(DVec2, Role)> {
        let on_sides = |sides: &[(f64, f64)], half: DVec2, centre: DVec2| {
            let knob = |&(x, y)| (centre + dvec2(x, y) * half, Role::Whole(dvec2(x, y).abs()));
            let leaves_room = |(at, _): &(DVec2, Role)| at.distance(centre) >= LEAST_ARM * unit;
            sides.iter().map(knob).filter(leaves_room).collect()
        };
        #[rustfmt::skip]
        const SIDES: [(f64, f64); 8] =
            [(1., 1.), (1., 0.), (0., 1.), (-1., 0.), (0., -1.), (-1., -1.), (1., -1.), (-1., 1.)];
        match *self {
            Self::Point(point) | Self::WorldPoint(point) => vec![(point, Role::Whole(DVec2::ONE))],
            Self::Size(size) => on_sides(&SIDES, size / 2.0, DVec2::ZERO),
            Self::Corner(corner) => on_sides(&SIDES[..3], corner / 2.0, corner / 2.0),
            Self::Radius { radius, .. } => {
                on_sides(&SIDES[1..2], DVec2::splat(radius), DVec2::ZERO)
            }
            Self::Points(joining, ref points) => {
                let (count, is_curved) = (points.len(), joining == Joining::Curved);
                let role = |index| {
                    if is_curved && index % 3 != 0 {
                        Role::Control(index)
                    } else {
                        Role::Point(index)
                    }
                };
                let mut knobs: Vec<_> =
                    points.iter().enumerate().map(|(index, at)| (*at, role(index))).collect();
                let is_closed = joining == Joining::Closed && count > 2;
                if is_curved {
                    let pieces = points.windows(4).enumerate().step_by(3);
                    knobs.extend(
                        pieces.map(|(index, piece)| (bezier(piece, 0.5), Role::Insert(index + 3))),
                    );
                } else if joining != Joining::Loose {
                    let edges = 1..count + usize::from(is_closed);
                    knobs.extend(edges.map(|end| {
                        (points[end - 1].midpoint(points[end % count]), Role::Insert(end))
                    }));
                }
                if !is_closed {
                    let last = points.last().copied().unwrap_or_default();
                    let before = count.checked_sub(2).filter(|_| joining != Joining::Loose);
                    let onward = before.map_or(dvec2(0.6, -0.8), |index| {
                        (last - points[index]).normalize_or(DVec2::X)
                    });
                    knobs.push((last + onward * NEXT_POINT * unit, Role::Insert(count)));
                }
                knobs
            }
        }
    }

    fn outline(&self) -> Vec<DVec2> {
        const PIECES: u32 = 48;
        let shares = || (0..=PIECES).map(|step| f64::from(step) / f64::from(PIECES));
        let closed = |points: &[DVec2]| points.iter().chain(points.first()).copied().collect();
        match self {
            Self::Point(point) => vec![DVec2::ZERO, *point],
            Self::Size(size) => closed(&Rect::from_centre(DVec2::ZERO, *size).corners()),
            Self::Corner(corner) => closed(&Rect::from_corners(DVec2::ZERO, *corner).corners()),
            Self::Radius { radius, .. } => {
                shares().map(|share| DVec2::from_angle(share * TAU) * radius).collect()
            }
            Self::WorldPoint(_) | Self::Points(Joining::Loose, _) => Vec::new(),
            Self::Points(Joining::Open, points) => points.clone(),
            Self::Points(Joining::Closed, points) => closed(points),
            Self::Points(Joining::Curved, points) => {
                let pieces = points.windows(4).step_by(3);
                pieces.flat_map(|piece| shares().map(|share| bezier(piece, share))).collect()
            }
        }
    }
}

fn bezier(piece: &[DVec2], share: f64) -> DVec2 {
    let between = |index: usize| piece[index].lerp(piece[index + 1], share);
    between(0).lerp(between(1), share).lerp(between(1).lerp(between(2), share), share)
}

/// The point of a curve that a control belongs to.
pub fn anchor_of(control: usize) -> usize {
    (control + 1) / 3 * 3
}

/// From the shapes' space to the world, if they are shown.
pub fn space(shell: &Shell, measures: &Measures) -> Option<DAffine2> {
    let transform = measures.selection.whole?.transform;
    (shell.tool == Tool::Select && transform.inverse().is_finite()).then_some(transform)
}

fn knobs(measures: &Measures, space: DAffine2, camera: &Camera) -> Vec<(Knob, Pos2)> {
    let unit = 1.0 / (camera.zoom * space.matrix2.x_axis.length());
    let (origin, reach) = (space.translation, f64::from(REACH) / camera.zoom);
    let of_shape = |(shape, Shape { form, .. }): (usize, &Shape)| {
        let space = form.space(space);
        let place = move |(at, role)| {
            (Knob { shape, at, role }, camera.to_screen(space.transform_point2(at)))
        };
        // A new node is at the world's origin, as such a point often is, and must be free to move.
        let hides_node = matches!(form, Form::WorldPoint(at) if at.distance(origin) < reach);
        form.knobs(unit).into_iter().filter(move |_| !hides_node).map(place)
    };
    measures.shapes.iter().enumerate().flat_map(of_shape).collect()
}

pub fn under(shell: &Shell, measures: &Measures, camera: &Camera, pointer: Pos2) -> Option<Knob> {
    let knobs = knobs(measures, space(shell, measures)?, camera).into_iter();
    let near =
        knobs.map(|(knob, at)| (knob, at.distance(pointer))).filter(|(_, far)| *far <= REACH);
    near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(knob, _)| knob)
}

pub fn paint(
    painter: &Painter,
    shell: &Shell,
    measures: &Measures,
    camera: &Camera,
    hot: Option<Knob>,
) {
    let Some(space) = space(shell, measures) else { return };
    let (colors, on_screen) = (theme::colors(), |at| camera.to_screen(space.transform_point2(at)));
    for shape in &measures.shapes {
        overlays::line(
            painter,
            shape.form.outline().into_iter().map(on_screen).collect(),
            colors.shape,
        );
    }
    let rim = Stroke::new(1.5, theme::HANDLE_SHADE);
    for (knob, at) in knobs(measures, space, camera).into_iter().rev() {
        let shape = &measures.shapes[knob.shape];
        let fill = if hot == Some(knob) { theme::HANDLE_FILL } else { colors.shape };
        match (knob.role, &shape.form) {
            (Role::Insert(_), _) => {
                painter.circle(at, 5.5, colors.chrome, Stroke::new(1.0, fill));
                for arm in [Vec2::X * 3.0, Vec2::Y * 3.0] {
                    painter.line_segment([at - arm, at + arm], Stroke::new(1.2, fill));
                }
            }
            (Role::Control(index), Form::Points(_, points)) => {
                if let Some(&anchor) = points.get(anchor_of(index)) {
                    painter.line_segment([at, on_screen(anchor)], Stroke::new(1.0, colors.shape));
                }
                let square = egui::Rect::from_center_size(at, Vec2::splat(6.0));
                painter.rect(square, 1, fill, rim, StrokeKind::Outside);
            }
            _ => _ = painter.circle(at, 4.5, fill, rim),
        }
        if hot == Some(knob) {
            overlays::readout(painter, at, &crate::widgets::title_case(shape.property.name()));
        }
    }
}
