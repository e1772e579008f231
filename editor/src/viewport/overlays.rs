//! What the editor draws over the scene: axes, frames, markers and outlines.

use egui::{Painter, Pos2, Shape, Stroke, StrokeKind, vec2};
use pyssel::{DVec2, Rect, Tree2D};
use pyssel_document::Document;

use super::bounds::{Bounds, SelectionBounds};
use super::camera::Camera;
use super::tools::Drag;
use crate::theme;

/// More than this many are a blur on the screen, and a burden to draw.
const MOST_SHAPES: usize = 1500;

/// The world's axes, and what the game shows: its cameras' frames or, without one, its window.
pub fn world(painter: &Painter, document: &Document, markers: &[DVec2], camera: &Camera) {
    let (origin, area, tree) =
        (camera.to_screen(DVec2::ZERO), camera.area, document.mirror().tree());
    painter.hline(
        area.x_range(),
        origin.y,
        Stroke::new(1.0, theme::colors().axis_x.gamma_multiply(0.45)),
    );
    painter.vline(
        origin.x,
        area.y_range(),
        Stroke::new(1.0, theme::colors().axis_y.gamma_multiply(0.45)),
    );
    let Some(stage) = tree.stage() else { return };
    let frame = |rect: Rect, color| {
        let on_screen =
            egui::Rect::from_two_pos(camera.to_screen(rect.min), camera.to_screen(rect.max));
        painter.rect_stroke(on_screen, 0, Stroke::new(1.0, color), StrokeKind::Middle);
    };
    if stage.cameras().is_empty() {
        frame(
            Rect::from_corners(DVec2::ZERO, tree.viewport_size().as_dvec2()),
            theme::colors().accent.gamma_multiply(0.5),
        );
    }
    let selected = document.selection.ids().iter().filter_map(|&id| document.mirror().node(id));
    for guide in stage
        .cameras()
        .iter()
        .copied()
        .chain(selected)
        .filter_map(|id| stage.guide(id))
        .take(MOST_SHAPES)
    {
        frame(guide, theme::colors().guide);
    }
    for &position in thinned(markers) {
        cross(painter, camera.to_screen(position), 6.0, theme::colors().text);
    }
}

pub fn selection(painter: &Painter, selection: &SelectionBounds, camera: &Camera) {
    let in_view = camera.view().world_rect();
    let shown: Vec<_> =
        selection.each.iter().filter(|bounds| bounds.in_world().touches(in_view)).collect();
    for bounds in thinned(&shown) {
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

pub fn drag(painter: &Painter, drag: &Drag, camera: &Camera, pointer: Option<Pos2>) {
    match (drag, pointer) {
        (Drag::Boxing { from, to, .. }, _) => {
            let rect = egui::Rect::from_two_pos(camera.to_screen(*from), camera.to_screen(*to));
            painter.rect(
                rect,
                0,
                theme::colors().accent.gamma_multiply(0.15),
                Stroke::new(1.0, theme::colors().accent),
                StrokeKind::Middle,
            );
        }
        (Drag::Transforming { progress, .. }, Some(pointer)) => {
            let text =
                painter.layout_no_wrap(progress.clone(), theme::SMALL, theme::colors().text_strong);
            let rect = egui::Rect::from_min_size(pointer + vec2(20.0, 20.0), text.size());
            painter.rect_filled(
                rect.expand2(vec2(6.0, 3.0)),
                theme::RADIUS,
                theme::colors().chrome,
            );
            painter.galley(rect.min, text, theme::colors().text_strong);
        }
        _ => {}
    }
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

fn cross(painter: &Painter, centre: Pos2, reach: f32, color: egui::Color32) {
    for stroke in [Stroke::new(3.5, theme::HANDLE_SHADE), Stroke::new(1.5, color)] {
        painter.hline(centre.x - reach..=centre.x + reach, centre.y, stroke);
        painter.vline(centre.x, centre.y - reach..=centre.y + reach, stroke);
    }
}
