//! Selecting rows with the mouse and the arrow keys.

use egui::{Key, Modifiers, Response, Ui};

use super::outline::{Outline, OutlineRow};
use crate::shell::Shell;

/// A click selects, Ctrl toggles, and Shift takes the rows between.
pub fn click(ui: &Ui, shell: &mut Shell, outline: &Outline, row: OutlineRow, response: &Response) {
    let (selection, modifiers) =
        (&mut shell.document().selection, ui.input(|input| input.modifiers));
    let acts_on_selection = response.secondary_clicked() || response.drag_started();
    if response.clicked() && modifiers.command {
        selection.toggle(row.id);
    } else if response.clicked()
        && modifiers.shift
        && let Some((from, to)) =
            selection.last().and_then(|last| outline.index_of(last)).zip(outline.index_of(row.id))
    {
        selection.extend(outline.rows()[from.min(to)..=from.max(to)].iter().map(|row| row.id));
    } else if response.clicked() || acts_on_selection && !selection.contains(row.id) {
        *selection = [row.id].into_iter().collect();
        if response.clicked() {
            shell.resume_painting();
        }
    }
}

/// Up and Down go to the next row, and with Shift take it too. Left folds a row, or else goes to
/// its parent; Right unfolds it, or else goes to its first child.
pub fn walk_with_arrows(ui: &Ui, shell: &mut Shell, outline: &mut Outline) {
    let extends = ui.input(|input| input.modifiers.shift);
    let pressed = |key: &Key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, *key));
    let key =
        [Key::ArrowUp, Key::ArrowDown, Key::ArrowLeft, Key::ArrowRight].into_iter().find(pressed);
    let (Some(key), document) = (key, shell.document()) else { return };
    let Some(index) = document.selection.last().and_then(|id| outline.index_of(id)) else { return };
    let (row, id_at) = (outline.rows()[index], |index: usize| Some(outline.rows().get(index)?.id));
    let next = match (key, row.is_open) {
        (Key::ArrowLeft, Some(true)) | (Key::ArrowRight, Some(false)) => {
            return outline.toggle(row.id);
        }
        (Key::ArrowLeft, _) => document.shown_parent(row.id),
        (Key::ArrowRight, None) => None,
        (Key::ArrowUp, _) => index.checked_sub(1).and_then(id_at),
        _ => id_at(index + 1),
    };
    let (Some(next), selection) = (next, &mut document.selection) else { return };
    if !extends {
        *selection = [next].into_iter().collect();
    } else if selection.contains(next) {
        // Going back gives up the row that was taken last, and goes on from this one.
        [row.id, next, next].into_iter().for_each(|id| selection.toggle(id));
    } else {
        selection.toggle(next);
    }
}
