//! What the editor draws over the scene: axes, frames, markers and outlines.

use egui::{Color32, Painter, Pos2, Shape, Stroke, StrokeKind, vec2};
use pyssel::{DVec2, Rect, Tree2D};
use pyssel_document::Document;

use super::bounds::{Bounds, SelectionBounds};
use super::camera::Camera;
use crate::theme;

/// More than this many are a blur on the screen, and a burden to draw.
const MOST_SHAPES: usize = 1500;
const CROWD: usize = 200;

/// The world's axes, and what the game shows: its frame, and its cameras' limits.
pub fn world(painter: &Painter, document: &Document, markers: &[DVec2], camera: &Camera) {
    let tree = document.mirror().tree();
    for (axis, color) in [(1, theme::colors().axis_x), (0, theme::colors().axis_y)] {
        camera.paint_line(painter, axis, 0.0, Stroke::new(1.0, color.gamma_multiply(0.45)));
    }
    let Some(stage) = tree.stage() else { return };
    let frame = |rect: Rect, color| {
        let on_screen = camera.rect_on_screen(rect);
        painter.rect_stroke(on_screen, 0, Stroke::new(1.0, color), StrokeKind::Middle);
    };
    let (colors, current) = (theme::colors(), stage.current_camera(tree));
    for &id in thinned(stage.cameras()) {
        let is_selected =
            document.mirror().record_of(id).is_some_and(|id| document.selection.contains(id));
        match stage.camera_limits(tree, id) {
            Some((limits, true)) if is_selected || current == Some(id) => {
                frame(limits, colors.warning)
            }
            Some((limits, false)) if is_selected => {
                frame(limits, colors.warning.gamma_multiply(0.3))
            }
            _ => {}
        }
        let own = stage.camera_frame(tree, id).filter(|_| current != Some(id));
        own.into_iter().for_each(|own| frame(own, colors.guide.gamma_multiply(0.4)));
    }
    let color = if current.is_some() { colors.guide } else { colors.accent.gamma_multiply(0.5) };
    frame(stage.game_view(tree).world_rect(), color);
    for &position in thinned(markers) {
        cross(painter, camera.to_screen(position), 6.0, theme::colors().text);
    }
}

pub fn selection(painter: &Painter, selection: &SelectionBounds, camera: &Camera) {
    let in_view = camera.view().world_rect();
    let shown: Vec<_> =
        selection.each.iter().filter(|bounds| bounds.in_world().touches(in_view)).collect();
    for bounds in thinned(&shown) {
        // In a crowd, shades and crosses would hide the nodes and triple the work.
        if shown.len() > CROWD && bounds.rect.is_some() {
            outline(painter, bounds, camera, Stroke::new(1.0, theme::colors().outline));
            continue;
        }
        outline(painter, bounds, camera, Stroke::new(3.5, theme::HANDLE_SHADE.gamma_multiply(0.6)));
        outline(painter, bounds, camera, Stroke::new(1.5, theme::colors().outline));
        cross(
            painter,
            camera.to_screen(bounds.origin()),
            if bounds.rect.is_some() { 5.0 } else { 9.0 },
            theme::colors().outline,
        );
    }
    if let Some(whole) = selection.whole.filter(|_| selection.each.len() > 1) {
        outline(
            painter,
            &whole,
            camera,
            Stroke::new(1.0, theme::colors().outline.gamma_multiply(0.7)),
        );
    }
}

pub fn hovered(painter: &Painter, bounds: &Bounds, camera: &Camera) {
    outline(
        painter,
        bounds,
        camera,
        Stroke::new(1.0, theme::colors().text_strong.gamma_multiply(0.7)),
    );
}

/// The point that the selection turns about, when that is not its origin.
pub fn pivot(painter: &Painter, at: Pos2) {
    painter.circle_stroke(at, 6.0, Stroke::new(3.5, theme::HANDLE_SHADE));
    cross(painter, at, 11.0, theme::colors().snap);
    painter.circle_stroke(at, 6.0, Stroke::new(1.5, theme::colors().snap));
}

/// A line that shows on any ground.
pub fn line(painter: &Painter, mut points: Vec<Pos2>, color: Color32) {
    points.dedup();
    painter.line(points.clone(), Stroke::new(4.0, theme::HANDLE_SHADE.gamma_multiply(0.6)));
    painter.line(points, Stroke::new(2.0, color));
}

/// Words on a plate with its middle at `at`.
pub fn label(painter: &Painter, at: Pos2, words: &str, color: Color32) {
    if painter.clip_rect().contains(at) {
        plate(painter, egui::Align2::CENTER_CENTER, at, words, color);
    }
}

/// Words on a plate beside the pointer.
pub fn readout(painter: &Painter, pointer: Pos2, words: &str) {
    let at = pointer + vec2(16.0, 18.0);
    plate(painter, egui::Align2::LEFT_TOP, at, words, theme::colors().text_strong);
}

/// It is kept within the canvas.
fn plate(painter: &Painter, anchor: egui::Align2, at: Pos2, words: &str, color: Color32) {
    let (margin, room) = (vec2(6.0, 3.0), painter.clip_rect().shrink(2.0));
    let text = painter.layout(words.into(), theme::SMALL, color, room.width() - 2.0 * margin.x);
    let size = text.size() + 2.0 * margin;
    let corner = anchor.anchor_size(at, size).min.min(room.max - size).max(room.min).round();
    painter.rect_filled(
        egui::Rect::from_min_size(corner, size),
        theme::RADIUS,
        theme::colors().chrome,
    );
    painter.galley(corner + margin, text, color);
}

/// All of them, or an even sample if they are too many.
fn thinned<T>(all: &[T]) -> impl Iterator<Item = &T> {
    all.iter().step_by(all.len().div_ceil(MOST_SHAPES).max(1))
}

fn outline(painter: &Painter, bounds: &Bounds, camera: &Camera, stroke: Stroke) {
    if let Some(rect) = bounds.rect {
        let corners = rect
            .corners()
            .map(|corner| camera.to_screen(bounds.transform.transform_point2(corner)));
        painter.add(Shape::closed_line(corners.to_vec(), stroke));
    }
}

fn cross(painter: &Painter, centre: Pos2, reach: f32, color: Color32) {
    for stroke in [Stroke::new(3.5, theme::HANDLE_SHADE), Stroke::new(1.5, color)] {
        painter.hline(centre.x - reach..=centre.x + reach, centre.y, stroke);
        painter.vline(centre.x, centre.y - reach..=centre.y + reach, stroke);
    }
}
