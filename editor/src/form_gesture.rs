//! Makes one undo step of a drag or a spell of typing in a dock's own fields.

use egui::{Id, Ui};
use pyssel::Result;
use pyssel_document::{Document, Gesture, Workspace};

use crate::shell::Shell;

/// The open step, with its label and the field that has the keyboard.
#[derive(Default)]
pub struct FormGesture(Option<(Gesture, &'static str, Option<Id>)>);

impl FormGesture {
    /// Adds a change to the open step, or starts one. An error is reported, and takes the step back.
    pub fn change(
        &mut self,
        shell: &mut Shell,
        label: &'static str,
        change: impl FnOnce(&mut Workspace) -> Result<()>,
    ) {
        let (field, document) = (shell.context.memory(|memory| memory.focused()), shell.document());
        self.0.take_if(|(gesture, own, _)| *own != label || !document.is_open(*gesture));
        let (gesture, ..) = *self.0.get_or_insert_with(|| (document.begin(label), label, field));
        let changed = change(&mut shell.workspace);
        if shell.report(changed).is_none() {
            shell.document().abort(gesture);
        }
    }

    /// Ends the step when the hand has let go, or takes it back on Escape.
    pub fn end_if_over(&mut self, ui: &Ui, document: &mut Document) {
        let Some((gesture, _, field)) = self.0 else { return };
        let is_typing =
            field == ui.memory(|memory| memory.focused()) && ui.ctx().text_edit_focused();
        if ui.input(|input| input.key_pressed(egui::Key::Escape)) {
            document.abort(gesture);
            ui.ctx().stop_dragging();
        } else if is_typing || ui.input(|input| input.pointer.any_down()) {
            return;
        }
        document.commit(gesture);
        self.0 = None;
    }
}
