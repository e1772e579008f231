//! Carrying out what the fields ask for, on every selected node.

use egui::Ui;
use pyssel::{RecordId, Result, Value};
use pyssel_document::{Document, DocumentId, Workspace};

use super::remote;
use super::slot::{Slot, Step};
use crate::form_gesture::FormGesture;
use crate::shell::Shell;

/// Makes a node's new value from the one that it had when the gesture began.
pub type Change = Box<dyn Fn(&Value) -> Result<Value>>;

pub fn to(value: Value) -> Change {
    Box::new(move |_| Ok(value.clone()))
}

/// The step that a field has open, with the value that each node had before it.
#[derive(Default)]
pub struct Editing(FormGesture<(DocumentId, Slot), Vec<(RecordId, Value)>>);

impl Editing {
    pub fn go_on(&mut self, shell: &mut Shell, slot: &Slot, change: &Change) {
        let subject = (shell.document().id(), slot.clone());
        self.0.change(
            shell,
            (&slot.undo_label(), subject),
            |document| starts(document, slot),
            |workspace, starts| apply(workspace, slot, starts, change),
        );
    }

    pub fn end_if_over(&mut self, ui: &Ui, document: &mut Document) {
        // Typed text may be a lot to lose.
        self.0.end_if_over(ui, document, |starts| {
            matches!(starts.last(), Some((_, Value::String(_))))
        });
    }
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
    // A resource sees for itself that nothing changes, and reading each twice is costly.
    let is_in_resource = matches!(slot.steps[..], [_, .., Step::Property(_)]);
    starts.iter().try_for_each(|(id, start)| {
        let new = Some(change(start)?);
        if !is_in_resource && new == slot.read(workspace.active_mut(), *id) {
            return Ok(());
        }
        slot.set(workspace, *id, new)
    })
}
