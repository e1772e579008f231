//! Dragging rows to reorder and reparent them, and dropping files on them.

use egui::{Response, Stroke, StrokeKind, Ui};
use pyssel_document::Destination;

use super::outline::OutlineRow;
use crate::docks::DraggedFile;
use crate::shell::Shell;
use crate::theme;

/// The selected nodes are being dragged.
pub struct DraggedNodes;

/// `indent` is where the row's icon starts.
pub fn offer(ui: &Ui, shell: &mut Shell, row: OutlineRow, response: &Response, indent: f32) {
    let (rect, stroke) =
        (response.rect.shrink2(egui::vec2(3.0, 0.0)), Stroke::new(2.0, theme::colors().accent));
    if response.dnd_hover_payload::<DraggedFile>().is_some() {
        ui.painter().rect_stroke(rect, theme::RADIUS, stroke, StrokeKind::Inside);
        add_dropped_file(shell, response, row.id);
    }
    let Some(pointer) =
        response.dnd_hover_payload::<DraggedNodes>().and(ui.ctx().pointer_latest_pos())
    else {
        return;
    };
    let document = shell.document();
    let first_child = (row.is_open == Some(true))
        .then(|| document.shown_children(row.id).first().copied())
        .flatten();
    let (destination, line) = match (pointer.y - rect.top()) / rect.height() {
        ..0.25 if row.depth > 0 => (Destination::Before(row.id), Some((indent, rect.top()))),
        // The gap under an open row is the one above its first child.
        0.75.. if let Some(child) = first_child => {
            (Destination::Before(child), Some((indent + theme::INDENT, rect.bottom())))
        }
        0.75.. if row.depth > 0 => (Destination::After(row.id), Some((indent, rect.bottom()))),
        _ => (Destination::LastUnder(row.id), None),
    };
    match line {
        _ if document.check_destination(destination).is_err() => {
            ui.set_cursor_icon(egui::CursorIcon::NoDrop)
        }
        Some((left, y)) => _ = ui.painter().hline(left..=rect.right(), y, stroke),
        None => _ = ui.painter().rect_stroke(rect, theme::RADIUS, stroke, StrokeKind::Inside),
    }
    // Letting go where the drag began is a change of mind, not a mistake.
    if response.dnd_release_payload::<DraggedNodes>().is_some()
        && !(line.is_none() && document.selection.contains(row.id))
    {
        let moved = document.move_selection(destination);
        shell.report(moved);
    }
}

/// The room under the last row stands for the end of the root's children.
pub fn offer_ground(ui: &Ui, shell: &mut Shell, rect: egui::Rect) {
    if !rect.is_positive() {
        return;
    }
    let response = ui.interact(rect, ui.scope_id().with("under the rows"), egui::Sense::hover());
    let (root, stroke) =
        (shell.document().records().root(), Stroke::new(2.0, theme::colors().accent));
    let has_file = response.dnd_hover_payload::<DraggedFile>().is_some();
    if !has_file && response.dnd_hover_payload::<DraggedNodes>().is_none() {
        return;
    }
    ui.painter().hline(rect.left() + 2.0 * theme::INDENT..=rect.right(), rect.top() + 2.0, stroke);
    if has_file {
        add_dropped_file(shell, &response, root);
    } else if response.dnd_release_payload::<DraggedNodes>().is_some() {
        let moved = shell.document().move_selection(Destination::LastUnder(root));
        shell.report(moved);
    }
}

fn add_dropped_file(shell: &mut Shell, response: &Response, parent: pyssel::RecordId) {
    if let Some(file) = response.dnd_release_payload::<DraggedFile>() {
        let added = shell.document().add_file(parent, &file.0, None);
        shell.report(added);
    }
}

/// Scrolls the list while something is held near its top or bottom.
pub fn scroll_at_edges(ui: &Ui) {
    const SPEED: f32 = 500.0;
    let area = ui.clip_rect();
    let held = ui
        .ctx()
        .pointer_latest_pos()
        .filter(|p| area.contains(*p) && egui::DragAndDrop::has_any_payload(ui.ctx()));
    let edge = theme::ROW_HEIGHT * 0.75;
    let direction = held.map_or(0.0, |p| {
        f32::from(p.y < area.top() + edge) - f32::from(p.y > area.bottom() - edge)
    });
    if direction != 0.0 {
        ui.scroll_with_delta(egui::vec2(
            0.0,
            direction * SPEED * ui.input(|input| input.stable_dt.min(0.05)),
        ));
        ui.ctx().request_repaint();
    }
}
