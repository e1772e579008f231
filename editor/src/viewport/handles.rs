//! The handles that each tool puts on the selection: where they are, and how they look.

use egui::{Color32, CursorIcon, Painter, Pos2, Shape, Stroke, Vec2, vec2};
use pyssel::{DVec2, dvec2};

use super::Tool;
use super::camera::Camera;
use super::measures::Measures;
use super::transform::Motion;
use crate::shell::Shell;
use crate::theme;

const REACH: f32 = 7.0;
const ARM: f32 = 70.0;
const RING: f32 = 56.0;
const STALK: f32 = 22.0;
/// A box smaller than this on the screen has no handles, which would leave nowhere to take hold of it.
const LEAST_BOX: f32 = 22.0;

#[derive(Clone, Copy, PartialEq)]
pub struct Handle {
    pub motion: Motion,
    look: Look,
}

#[derive(Clone, Copy, PartialEq)]
enum Look {
    /// A small square on the box, with the way that leads out from its centre.
    Knob {
        at: Pos2,
        outward: Vec2,
    },
    /// A dot on a stalk above the box.
    Stalk {
        from: Pos2,
        to: Pos2,
    },
    Arm {
        from: Pos2,
        to: Pos2,
        color: Color32,
    },
    Ring {
        centre: Pos2,
    },
}

pub fn of(shell: &Shell, measures: &Measures, camera: &Camera) -> Vec<Handle> {
    let selection = &measures.selection;
    let Some(bounds) = selection.whole.filter(|_| measures.is_movable) else { return Vec::new() };
    let pivot = measures.pivot().unwrap_or(bounds.origin());
    let origin = camera.to_screen(pivot);
    let arm = |motion, along: DVec2, color| {
        let along = along.normalize_or_zero().as_vec2();
        Handle {
            motion,
            look: Look::Arm { from: origin, to: origin + vec2(along.x, along.y) * ARM, color },
        }
    };
    let ([x, y], axes) = (selection.axes(shell.view.is_local), bounds.transform.matrix2);
    match shell.tool {
        Tool::Move => vec![
            arm(Motion::Move(Some(x)), x, theme::colors().axis_x),
            arm(Motion::Move(Some(y)), y, theme::colors().axis_y),
        ],
        Tool::Rotate => {
            vec![Handle { motion: Motion::Rotate, look: Look::Ring { centre: origin } }]
        }
        Tool::Scale if selection.can_stretch() => vec![
            arm(
                Motion::Scale { anchor: pivot, axes: DVec2::X, uniform: false },
                axes.x_axis,
                theme::colors().axis_x,
            ),
            arm(
                Motion::Scale { anchor: pivot, axes: DVec2::Y, uniform: false },
                axes.y_axis,
                theme::colors().axis_y,
            ),
        ],
        Tool::Scale => vec![arm(
            Motion::Scale { anchor: pivot, axes: DVec2::ONE, uniform: true },
            dvec2(1.0, -1.0),
            theme::colors().outline,
        )],
        Tool::Select if bounds.rect.is_some() && !super::controls::takes_handles(shell) => {
            let at = |x, y| camera.to_screen(bounds.point(dvec2(x, y)));
            let (centre, top) = (at(0.0, 0.0), at(0.0, -1.0));
            let (width, height) =
                (at(-1.0, 0.0).distance(at(1.0, 0.0)), top.distance(at(0.0, 1.0)));
            if width.min(height) < LEAST_BOX {
                return Vec::new();
            }
            let sides =
                [-1.0, 0.0, 1.0].into_iter().flat_map(|y| [-1.0, 0.0, 1.0].map(|x| dvec2(x, y)));
            let can_stretch = selection.can_stretch();
            let has_edges = can_stretch && width.min(height) > 2.0 * LEAST_BOX;
            // A node with a rectangle of its own is resized by that, and scaled by the Scale tool.
            let is_resized = measures.shapes.iter().any(|shape| shape.form.is_rectangle());
            let knobs = sides
                .filter(|_| !is_resized)
                .filter(|side| side.abs() == DVec2::ONE || has_edges && *side != DVec2::ZERO)
                .map(|side| {
                    let motion = Motion::Scale {
                        anchor: bounds.point(-side),
                        axes: side.abs(),
                        uniform: selection.each.len() > 1 && side.abs() == DVec2::ONE,
                    };
                    Handle {
                        motion,
                        look: Look::Knob {
                            at: at(side.x, side.y),
                            outward: at(side.x, side.y) - centre,
                        },
                    }
                });
            let stalk = Look::Stalk { from: top, to: top + (top - centre).normalized() * STALK };
            knobs.chain([Handle { motion: Motion::Rotate, look: stalk }]).collect()
        }
        _ => Vec::new(),
    }
}

pub fn under(handles: &[Handle], pointer: Pos2) -> Option<Handle> {
    let near = handles.iter().map(|handle| (handle, handle.distance(pointer)));
    let near = near.filter(|(_, distance)| *distance <= REACH);
    near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(handle, _)| *handle)
}

impl Handle {
    fn distance(&self, pointer: Pos2) -> f32 {
        match self.look {
            Look::Knob { at, .. } | Look::Stalk { to: at, .. } => pointer.distance(at),
            Look::Ring { centre } => (pointer.distance(centre) - RING).abs(),
            // Not near its root, where a drag means both axes.
            Look::Arm { from, to, .. } => pointer.distance(
                from.lerp(to, ((pointer - from).dot(to - from) / (ARM * ARM)).clamp(0.3, 1.1)),
            ),
        }
    }

    pub fn cursor(&self) -> CursorIcon {
        use CursorIcon::*;
        let direction = match self.look {
            Look::Knob { outward, .. } => outward,
            Look::Arm { from, to, .. } => to - from,
            Look::Stalk { .. } | Look::Ring { .. } => return Grab,
        };
        let eighth = (direction.angle() / std::f32::consts::FRAC_PI_4).round().rem_euclid(4.0);
        [ResizeHorizontal, ResizeNwSe, ResizeVertical, ResizeNeSw][eighth as usize % 4]
    }

    pub fn paint(&self, painter: &Painter, is_hot: bool) {
        let lit = |color| if is_hot { theme::HANDLE_FILL } else { color };
        let (outline, shade) =
            (Stroke::new(1.5, theme::colors().outline), Stroke::new(4.0, theme::HANDLE_SHADE));
        let fill = if is_hot { theme::colors().outline } else { theme::HANDLE_FILL };
        let square = |at, side| egui::Rect::from_center_size(at, Vec2::splat(side));
        match self.look {
            Look::Knob { at, .. } => {
                _ = painter.rect(square(at, 7.0), 1, fill, outline, egui::StrokeKind::Middle)
            }
            Look::Stalk { from, to } => {
                painter.line_segment([from, to], outline);
                painter.circle(to, 4.5, fill, outline);
            }
            Look::Ring { centre } => {
                painter.circle_stroke(centre, RING, shade);
                painter.circle_stroke(centre, RING, Stroke::new(2.0, lit(theme::colors().accent)));
            }
            Look::Arm { from, to, color } => {
                painter.line_segment([from, to], shade);
                painter.line_segment([from, to], Stroke::new(2.0, lit(color)));
                let (along, edge) =
                    ((to - from).normalized(), Stroke::new(1.0, theme::HANDLE_SHADE));
                if matches!(self.motion, Motion::Move(_)) {
                    let tip =
                        vec![to + along * 12.0, to - along.rot90() * 6.0, to + along.rot90() * 6.0];
                    painter.add(Shape::convex_polygon(tip, lit(color), edge));
                } else {
                    painter.rect(square(to, 10.0), 1, lit(color), edge, egui::StrokeKind::Outside);
                }
            }
        }
    }
}
