use crate::Document;

impl Document {
    /// The label of each undo step, oldest first, and how many of them are done.
    pub fn steps(&self) -> (Vec<&str>, usize) {
        let steps = self.history.done.iter().chain(self.history.undone.iter().rev());
        (steps.map(|step| step.label.as_str()).collect(), self.history.done.len())
    }

    /// Undoes or redoes up to the state that was saved, if the history still has that.
    pub(crate) fn go_to_saved(&mut self) {
        self.finish_gesture();
        while self.history.is_before_saved() {
            self.redo();
        }
        while !self.history.is_at_saved() && !self.history.done.is_empty() {
            self.undo();
        }
    }
}
