//! Carrying out what the fields ask for, on every selected node.

use egui::{Id, Ui};
use pyssel::{RecordId, Result, Value};
use pyssel_document::{Document, DocumentId, Gesture, Workspace};

use super::remote;
use super::slot::Slot;
use crate::shell::Shell;

/// Makes a node's new value from the one that it had when the gesture began.
pub type Change = Box<dyn Fn(&Value) -> Result<Value>>;

pub fn to(value: Value) -> Change {
    Box::new(move |_| Ok(value.clone()))
}

/// A drag or a spell of typing, which is one undo step.
pub struct Editing {
    gesture: Gesture,
    /// What has the keyboard.
    field: Option<Id>,
    target: (DocumentId, Slot),
    starts: Vec<(RecordId, Value)>,
    /// What was typed may be a lot to lose, so Escape leaves it to be redone.
    is_text: bool,
}

pub fn go_on(
    editing: &mut Option<Editing>,
    ui: &Ui,
    shell: &mut Shell,
    slot: Slot,
    change: &Change,
) {
    let document = shell.document();
    let target = (document.id(), slot);
    let own = editing.take().filter(|editing| editing.target == target);
    let own = editing.insert(own.unwrap_or_else(|| Editing {
        gesture: document.begin(target.1.undo_label()),
        field: ui.memory(|memory| memory.focused()),
        starts: starts(document, &target.1),
        target,
        is_text: false,
    }));
    // A save ends the step, and the typing goes on in another.
    if !document.is_open(own.gesture) {
        own.gesture = document.begin(own.target.1.undo_label());
    }
    own.is_text = matches!(own.starts.last(), Some((_, Value::String(_))));
    let applied = apply(&mut shell.workspace, &own.target.1, &own.starts, change);
    if shell.report(applied).is_none() {
        shell.document().abort(own.gesture);
    }
}

pub fn end_if_over(editing: &mut Option<Editing>, ui: &Ui, document: &mut Document) {
    let Some(Editing { gesture, field, is_text, .. }) = *editing else { return };
    let is_typing = field.is_some()
        && field == ui.memory(|memory| memory.focused())
        && ui.ctx().text_edit_focused();
    if ui.input(|input| input.key_pressed(egui::Key::Escape)) {
        if is_text {
            document.set_aside(gesture);
        }
        document.abort(gesture);
        ui.ctx().stop_dragging();
    } else if is_typing || field.is_none() && ui.input(|input| input.pointer.any_down()) {
        return;
    }
    document.commit(gesture);
    *editing = None;
}

/// As a step of its own, for an answer that comes after the inspector has been drawn.
pub fn change_now(shell: &mut Shell, slot: &Slot, change: &Change) {
    if slot.is_remote {
        let tuned = remote::tune(shell, slot, change, &mut None);
        shell.report(tuned);
        return;
    }
    let changed = shell
        .workspace
        .transact(&slot.undo_label(), |workspace| change_all(workspace, slot, change));
    shell.report(changed);
}

pub fn change_all(workspace: &mut Workspace, slot: &Slot, change: &Change) -> Result<()> {
    let starts = starts(workspace.active_mut(), slot);
    apply(workspace, slot, &starts, change)
}

pub fn revert(shell: &mut Shell, slot: &Slot) {
    if slot.is_remote {
        return remote::revert(shell, slot);
    }
    let ids = shell.workspace.active().selection.ids().to_vec();
    let reverted = shell.workspace.transact(&format!("Revert {}", slot.name()), |workspace| {
        ids.into_iter().try_for_each(|id| slot.set(workspace, id, None))
    });
    shell.report(reverted);
}

/// All are read before any is set, so that `+=20` adds once to a resource that several share.
fn starts(document: &mut Document, slot: &Slot) -> Vec<(RecordId, Value)> {
    let ids = document.selection.ids().to_vec();
    ids.into_iter().filter_map(|id| Some((id, slot.read(document, id)?))).collect()
}

fn apply(
    workspace: &mut Workspace,
    slot: &Slot,
    starts: &[(RecordId, Value)],
    change: &Change,
) -> Result<()> {
    starts.iter().try_for_each(|(id, start)| {
        let new = Some(change(start)?);
        if new == slot.read(workspace.active_mut(), *id) {
            return Ok(());
        }
        slot.set(workspace, *id, new)
    })
}
