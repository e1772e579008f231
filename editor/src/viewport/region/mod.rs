//! The region tool: a rectangle on the tile grid that moves, copies and deletes all that is in it.

mod commands;
mod drags;

use egui::{Color32, Painter, Stroke, StrokeKind};
use pyssel::{DVec2, RecordId, Rect};
use pyssel_document::{Cut, Document, DocumentId};

pub use self::commands::{nudge, push, run_on_nodes, takes, toolbar};
pub use self::drags::{Pasting, begin};
use super::camera::Camera;
use super::grid::Grid;
use super::{Tool, overlays};
use crate::shell::Shell;
use crate::theme;

#[derive(Default)]
pub struct RegionTool {
    /// Oldest first, so that an undo finds the mark where it was before.
    marks: Vec<Mark>,
    /// Text from the clipboard, for the viewport to take up.
    pub to_paste: Option<String>,
    last_cut: Option<Cut>,
    /// The axis and the sign of the push whose button is under the pointer.
    previewed: Option<(usize, f64)>,
}

struct Mark {
    document: DocumentId,
    steps_done: usize,
    area: Rect,
    grid: Grid,
    /// It lasts only while these are selected, so that Delete never means two things.
    selected: Vec<RecordId>,
}

/// The marked area, while the tool is in hand.
pub fn marked(shell: &Shell) -> Option<Rect> {
    current(shell).map(|mark| mark.area)
}

fn current(shell: &Shell) -> Option<&Mark> {
    let document = shell.workspace.active();
    let mut marks = shell.region.marks.iter().filter(|_| shell.tool == Tool::Region);
    let mark = marks
        .rfind(|mark| mark.document == document.id() && mark.steps_done <= document.steps().1)?;
    (mark.selected == document.selection.ids() && mark.area.size().min_element() > 0.0)
        .then_some(mark)
}

/// An empty area is no mark.
pub fn mark(shell: &mut Shell, area: Rect) {
    let document = shell.workspace.active_mut();
    document.finish_gesture();
    document.selection = document.nodes_in_region(area).into_iter().collect();
    let (id, steps_done) = (document.id(), document.steps().1);
    let (selected, grid) = (document.selection.ids().to_vec(), grid_of(document));
    shell.region.marks.retain(|mark| mark.document != id || mark.steps_done < steps_done);
    shell.region.marks.push(Mark { document: id, steps_done, area, grid, selected });
}

/// The tile layers', or without any the scene's own.
fn grid_of(document: &Document) -> Grid {
    document
        .region_grid()
        .map_or_else(|| Grid::of(document), |(step, offset)| Grid { step, offset })
}

pub fn paint(painter: &Painter, shell: &Shell, camera: &Camera) {
    let Some(&Mark { area, grid, .. }) = current(shell) else { return };
    match shell.region.previewed {
        Some((axis, sign)) => {
            let length = area.size()[axis] * sign;
            paint_push(painter, camera, grid, axis, area.min[axis], length);
        }
        None => paint_area(painter, camera, grid, area),
    }
}

fn paint_area(painter: &Painter, camera: &Camera, grid: Grid, area: Rect) {
    let (rect, cells) = (camera.rect_on_screen(area), (area.size() / grid.step).round());
    tint(painter, rect, theme::colors().accent);
    let words = format!("{} × {}", cells.x, cells.y);
    overlays::label(
        painter,
        rect.center_top() - egui::vec2(0.0, 13.0),
        &words,
        theme::colors().text_strong,
    );
}

/// The band that is inserted, or with a negative `length` removed.
fn paint_push(painter: &Painter, camera: &Camera, grid: Grid, axis: usize, at: f64, length: f64) {
    let mut band = camera.view().world_rect().grown(8.0 / camera.zoom);
    (band.min[axis], band.max[axis]) = (at, at + length.abs());
    let color = if length < 0.0 { theme::colors().error } else { theme::colors().good };
    let rect = camera.rect_on_screen(band);
    tint(painter, rect, color);
    overlays::label(painter, rect.center(), &push_in_words(grid, axis, length), color);
}

fn push_in_words(grid: Grid, axis: usize, length: f64) -> String {
    let count = (length.abs() / grid.step[axis]).round();
    let (verb, plural) =
        (if length < 0.0 { "Remove" } else { "Insert" }, if count == 1.0 { "" } else { "s" });
    format!("{verb} {count} {}{plural}", ["column", "row"][axis])
}

fn tint(painter: &Painter, rect: egui::Rect, color: Color32) {
    painter.rect_stroke(rect, 0, Stroke::new(4.0, theme::HANDLE_SHADE), StrokeKind::Middle);
    painter.rect(rect, 0, color.gamma_multiply(0.14), Stroke::new(2.0, color), StrokeKind::Middle);
}

fn shifted(area: Rect, by: DVec2) -> Rect {
    Rect { min: area.min + by, max: area.max + by }
}
