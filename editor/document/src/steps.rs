use crate::Document;

impl Document {
    /// The label of each undo step, oldest first, and how many of them are done.
    pub fn steps(&self) -> (Vec<&str>, usize) {
        let steps = self.history.done.iter().chain(self.history.undone.iter().rev());
        (steps.map(|step| step.label.as_str()).collect(), self.history.done.len())
    }

    /// Names the scene's state, for [`Self::steps_since`].
    pub fn history_position(&self) -> u64 {
        self.history.position()
    }

    /// The labels of the steps that are done and came after a position, if that is still behind them.
    pub fn steps_since(&self, position: u64) -> Vec<&str> {
        let done = &self.history.done;
        let first = done.iter().position(|step| step.id == position).map(|index| index + 1);
        let later = first.or((position == 0).then_some(0)).map_or(&[][..], |first| &done[first..]);
        later.iter().map(|step| step.label.as_str()).collect()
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
