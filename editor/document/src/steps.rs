use crate::Document;

impl Document {
    /// The label of each undo step, oldest first, and how many of them are done.
    pub fn steps(&self) -> (Vec<&str>, usize) {
        let steps = self.history.done.iter().chain(self.history.undone.iter().rev());
        (steps.map(|step| step.label.as_str()).collect(), self.history.done.len())
    }
}
