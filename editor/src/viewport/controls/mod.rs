//! A game's controls in the viewport: the handles that resize one, and the pins that anchor it.

mod drags;
mod menus;
mod window_preview;

pub use drags::begin;
use egui::{CursorIcon, Painter, Pos2, Shape, Stroke, StrokeKind, Vec2, vec2};
pub use menus::toolbar;
use pyssel::{DVec2, Rect, dvec2};
use pyssel_document::Anchored;
pub use window_preview::{paint_window, preview_window};

use super::Tool;
use super::camera::Camera;
use crate::shell::Shell;
use crate::theme;

const REACH: f32 = 7.0;
/// From an anchor to the middle of its pin, which stands clear of a handle at the same place.
const PIN: f32 = 17.0;
/// A side shorter than this on the screen has handles only at its ends.
const SHORT_SIDE: f32 = 28.0;
/// From an edge to the middle of its handle, which would otherwise cover a small control.
const STAND_OFF: f64 = 5.0;
/// A control thinner than this on the screen has no room to share with handles and pins.
const THIN: f64 = 48.0;

/// Each holds -1, 0 or 1 along x and y, for the side of the rectangle that it is on.
#[derive(Clone, Copy, PartialEq)]
pub enum ControlGrip {
    Side(DVec2),
    Anchor(DVec2),
}

impl ControlGrip {
    pub fn cursor(self) -> CursorIcon {
        match self {
            Self::Side(side) if side.x == 0.0 => CursorIcon::ResizeVertical,
            Self::Side(side) if side.y == 0.0 => CursorIcon::ResizeHorizontal,
            Self::Side(side) if side.x == side.y => CursorIcon::ResizeNwSe,
            Self::Side(_) => CursorIcon::ResizeNeSw,
            Self::Anchor(_) => CursorIcon::Grab,
        }
    }

    pub fn hint(self) -> &'static str {
        match self {
            Self::Side(_) => "Drag to resize the control. Alt resizes it from its middle.",
            Self::Anchor(_) => {
                "Drag to move this anchor, and with Shift all four. The control stays."
            }
        }
    }
}

/// Whether the one selected node is a control, which has these handles in place of the usual ones.
pub fn takes_handles(shell: &Shell) -> bool {
    let document = shell.workspace.active();
    let is_control = matches!(*document.selection.ids(), [id] if document.control(id).is_some());
    shell.tool == Tool::Select && is_control
}

fn selected(shell: &Shell) -> Option<Anchored> {
    let document = shell.workspace.active();
    let id =
        document.selection.last().filter(|&id| takes_handles(shell) && !document.is_locked(id));
    document.anchored(id?)
}

fn at_side(rect: Rect, side: DVec2) -> DVec2 {
    rect.centre() + side * rect.size() / 2.0
}

fn anchor_on_screen(own: &Anchored, camera: &Camera, side: DVec2) -> Pos2 {
    camera.to_screen(own.space.transform_point2(at_side(own.anchoring.anchors, side) * own.room))
}

fn outward(side: DVec2) -> Vec2 {
    vec2(side.x as f32, side.y as f32).normalized()
}

fn grips(own: &Anchored, camera: &Camera) -> Vec<(ControlGrip, Pos2)> {
    let (area, to_world) =
        (Rect::from_corners(DVec2::ZERO, own.rect.size()), own.space * own.transform);
    let at = |side| camera.to_screen(to_world.transform_point2(at_side(area, side)));
    let is_long = |along: DVec2| at(along).distance(at(-along)) > SHORT_SIDE;
    let corners = Rect::from_centre(DVec2::ZERO, dvec2(2.0, 2.0)).corners();
    let edges = [DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y];
    // The ends of a thin bar are what one wants to drag, so they come before its corners.
    let edges = edges.into_iter().filter(|side| side.x != 0.0 || is_long(DVec2::X));
    let corners_shown = corners.into_iter().filter(|_| is_long(DVec2::Y));
    let [right, down] = [DVec2::X, DVec2::Y]
        .map(|axis| to_world.transform_vector2(axis).normalize_or_zero() * STAND_OFF);
    let sides = edges.chain(corners_shown).map(|side| {
        let off = (right * side.x + down * side.y).as_vec2();
        (ControlGrip::Side(side), at(side) + vec2(off.x, off.y))
    });
    let pin = |side| {
        (ControlGrip::Anchor(side), anchor_on_screen(own, camera, side) + outward(side) * PIN)
    };
    let pins = corners.map(pin).into_iter().filter(|_| own.room.min_element() > 0.0);
    sides.chain(pins).collect()
}

/// Whether a point of the world is in the selected control, which may draw nothing there. A root
/// is left out, as it often fills the screen and a box must be able to start on it.
pub fn is_in_selected(shell: &Shell, point: DVec2) -> bool {
    let root = shell.workspace.active().records().root();
    selected(shell).is_some_and(|own| own.id != root && covers(&own, point))
}

fn covers(own: &Anchored, point: DVec2) -> bool {
    let within = (own.space * own.transform).inverse().transform_point2(point);
    within.cmpgt(DVec2::ZERO).all() && within.cmplt(own.rect.size()).all()
}

/// Whether a press there must move the control, whatever lies over it.
fn is_on_thin_body(own: &Anchored, camera: &Camera, pointer: Pos2) -> bool {
    let (size, to_world) = (own.rect.size(), own.space * own.transform);
    let is_thin = |side| to_world.transform_vector2(side).length() * camera.zoom < THIN;
    (is_thin(size.with_y(0.0)) || is_thin(size.with_x(0.0)))
        && covers(own, camera.to_world(pointer))
}

pub fn under(shell: &Shell, camera: &Camera, pointer: Pos2) -> Option<ControlGrip> {
    let own = selected(shell).filter(|own| !is_on_thin_body(own, camera, pointer))?;
    let near = grips(&own, camera).into_iter().map(|(grip, at)| (grip, at.distance(pointer)));
    let nearest =
        near.filter(|(_, distance)| *distance <= REACH).min_by(|a, b| a.1.total_cmp(&b.1));
    nearest.map(|(grip, _)| grip)
}

pub fn paint(painter: &Painter, shell: &Shell, camera: &Camera, hot: Option<ControlGrip>) {
    let Some(own) = selected(shell) else { return };
    let (colors, shade) = (theme::colors(), Stroke::new(1.0, theme::HANDLE_SHADE));
    let parent = Rect::from_corners(DVec2::ZERO, own.room).corners();
    let parent = parent.map(|corner| camera.to_screen(own.space.transform_point2(corner)));
    painter
        .add(Shape::closed_line(parent.into(), Stroke::new(1.0, colors.good.gamma_multiply(0.5))));
    // Pins first, under the handles.
    for (grip, at) in grips(&own, camera).into_iter().rev() {
        let fill = |usual| if hot == Some(grip) { colors.text_strong } else { usual };
        match grip {
            ControlGrip::Side(_) => {
                let square = egui::Rect::from_center_size(at, Vec2::splat(8.0));
                painter.rect(square, 1, fill(colors.outline), shade, StrokeKind::Outside);
            }
            ControlGrip::Anchor(side) => {
                let (tip, out) = (anchor_on_screen(&own, camera, side), outward(side));
                let points =
                    vec![tip, at + out.rot90() * 5.0, at + out * 5.0, at - out.rot90() * 5.0];
                painter.add(Shape::convex_polygon(points, fill(colors.good), shade));
            }
        }
    }
}
