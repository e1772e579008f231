//! Makes one undo step of a drag or a spell of typing in a dock's fields.

use egui::{Id, Ui};
use pyssel::Result;
use pyssel_document::{Document, Gesture, Workspace};

use crate::shell::Shell;

/// `Subject` tells one field's changes from another's. `Start` is what they all go from.
pub struct FormGesture<Subject, Start = ()>(Option<Step<Subject, Start>>);

struct Step<Subject, Start> {
    gesture: Gesture,
    subject: Subject,
    start: Start,
    /// The text field that has the keyboard.
    field: Option<Id>,
}

impl<Subject, Start> Default for FormGesture<Subject, Start> {
    fn default() -> Self {
        Self(None)
    }
}

impl<Subject: PartialEq, Start> FormGesture<Subject, Start> {
    /// Adds a change to the open step, or starts one. An error is reported, and takes the step back.
    pub fn change(
        &mut self,
        shell: &mut Shell,
        (label, subject): (&str, Subject),
        start: impl FnOnce(&mut Document) -> Start,
        change: impl FnOnce(&mut Workspace, &Start) -> Result<()>,
    ) {
        let focused = shell.context.memory(|memory| memory.focused());
        let field = focused.filter(|_| shell.context.text_edit_focused());
        let document = shell.document();
        self.0.take_if(|step| step.subject != subject);
        let step = self.0.get_or_insert_with(|| Step {
            gesture: document.begin(label),
            start: start(document),
            subject,
            field,
        });
        // A save ends the step, and the typing goes on in another.
        if !document.is_open(step.gesture) {
            step.gesture = document.begin(label);
        }
        let changed = change(&mut shell.workspace, &step.start);
        if shell.report(changed).is_none() {
            shell.document().abort(step.gesture);
        }
    }

    /// Ends the step when the hand has let go. Escape takes it back, and leaves it to be redone
    /// if it `is_precious`.
    pub fn end_if_over(
        &mut self,
        ui: &Ui,
        document: &mut Document,
        is_precious: impl FnOnce(&Start) -> bool,
    ) {
        let Some(Step { gesture, field, ref start, .. }) = self.0 else { return };
        let goes_on = match field {
            Some(_) => field == ui.memory(|memory| memory.focused()),
            None => ui.input(|input| input.pointer.any_down()),
        };
        if ui.input(|input| input.key_pressed(egui::Key::Escape)) {
            if is_precious(start) {
                document.set_aside(gesture);
            }
            document.abort(gesture);
            ui.ctx().stop_dragging();
        } else if goes_on {
            return;
        }
        document.commit(gesture);
        self.0 = None;
    }
}
