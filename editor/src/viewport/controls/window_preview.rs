//! The game's frame as it would be in a window of another size.

use egui::{Color32, Painter, Stroke, StrokeKind, Ui, vec2};
use pyssel::{DVec2, Rect, Tree2D, UVec2, scale_viewport, uvec2};

use crate::shell::Shell;
use crate::theme;
use crate::viewport::camera::Camera;
use crate::viewport::overlays;

const WINDOWS: [(&str, UVec2); 7] = [
    ("HD", uvec2(1280, 720)),
    ("Full HD", uvec2(1920, 1080)),
    ("Handheld", uvec2(1280, 800)),
    ("Ultra-wide", uvec2(2560, 1080)),
    ("Tablet", uvec2(1024, 768)),
    ("Phone, on its side", uvec2(2340, 1080)),
    ("Phone, upright", uvec2(1080, 2340)),
];

pub(super) fn menu(ui: &mut Ui, shell: &mut Shell) {
    let chosen = &mut shell.view.window;
    ui.selectable_value(chosen, None, "The project's size");
    for (name, size) in WINDOWS {
        ui.selectable_value(chosen, Some(size), format!("{name}  {} × {}", size.x, size.y));
    }
    ui.separator();
    ui.weak(format!("The project's scaling is {}.", shell.workspace.project().scaling));
}

/// The viewport's size in the previewed window, and the part of that window which shows it.
fn scaled(shell: &Shell) -> Option<(UVec2, Rect)> {
    let project = shell.workspace.project();
    Some(scale_viewport(project.scaling, project.window_size, shell.view.window?.as_dvec2()))
}

/// Gives the scene the viewport that it would have.
pub fn preview_window(shell: &mut Shell) {
    let size = scaled(shell).map_or(shell.workspace.project().window_size, |(size, _)| size);
    shell.document().tree_mut().set_viewport_size(size);
}

/// The window about the game's frame, with its bars.
pub fn paint_window(painter: &Painter, shell: &Shell, camera: &Camera) {
    let tree = shell.workspace.active().mirror().tree();
    let (Some((_, area)), Some(window), Some(stage)) =
        (scaled(shell), shell.view.window, tree.stage())
    else {
        return;
    };
    let frame = stage.game_view(tree).world_rect();
    let in_world = |pixel: DVec2| frame.min + (pixel - area.min) / area.size() * frame.size();
    let whole = Rect::from_corners(in_world(DVec2::ZERO), in_world(window.as_dvec2()));
    let [whole, frame] = [whole, frame].map(|rect| camera.rect_on_screen(rect));
    let beside = whole.with_min_y(frame.min.y).with_max_y(frame.max.y);
    let bars = [
        whole.with_max_y(frame.min.y),
        whole.with_min_y(frame.max.y),
        beside.with_max_x(frame.min.x),
        beside.with_min_x(frame.max.x),
    ];
    for bar in bars.into_iter().filter(egui::Rect::is_positive) {
        painter.rect_filled(bar, 0, Color32::from_black_alpha(200));
    }
    let color = theme::colors().text;
    painter.rect_stroke(whole, 0, Stroke::new(1.0, color), StrokeKind::Outside);
    let words = format!("{} × {} window", window.x, window.y);
    overlays::label(painter, whole.center_top() - vec2(0.0, 14.0), &words, color);
}
