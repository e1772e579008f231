//! Moving the selection with the arrow keys. A key that is held down is one undo step.

use pyssel::{DVec2, Result};
use pyssel_document::{Document, Gesture};

use super::arranging;

#[derive(Default)]
pub struct Nudging(Option<Gesture>);

impl Nudging {
    pub fn go_on(&mut self, document: &mut Document, by: DVec2) -> Result<()> {
        let nodes = arranging::movable(document)?;
        if !self.0.is_some_and(|gesture| document.is_open(gesture)) {
            self.0 = Some(document.begin("Nudge"));
        }
        document.set_poses(&nodes, |node| node.shifted(by))
    }

    /// Ends the step when the keys are up or the mouse is used, or takes it back on Escape.
    pub fn end_if_over(&mut self, input: &egui::InputState, document: &mut Document) {
        let is_cancelled = input.key_pressed(egui::Key::Escape);
        let is_over = is_cancelled || input.keys_down.is_empty() || input.pointer.any_down();
        match self.0.take_if(|_| is_over) {
            Some(gesture) if is_cancelled => document.abort(gesture),
            Some(gesture) => document.commit(gesture),
            None => {}
        }
    }
}
