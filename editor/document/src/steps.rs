use pyssel_scene::RecordId;

use crate::Document;
use crate::edit::Edit;
use crate::history::Step;

impl Document {
    /// The label of each undo step, oldest first, and how many of them are done.
    pub fn steps(&self) -> (Vec<&str>, usize) {
        (self.all_steps().map(|step| step.label.as_str()).collect(), self.history.done.len())
    }

    /// The node that one of [`Self::steps`] is about, or how many. Empty if that is not plain.
    pub fn step_subject(&self, index: usize) -> &str {
        self.all_steps().nth(index).map_or("", |step| &step.subject)
    }

    fn all_steps(&self) -> impl Iterator<Item = &Step> {
        self.history.done.iter().chain(self.history.undone.iter().rev())
    }

    /// Of a step that has just been made: what it added, removed or changed.
    pub(crate) fn subject_of(&self, step: &Step) -> String {
        if step.edits.iter().any(Edit::changes_outline) {
            let selection =
                if self.selection.is_empty() { &step.selection } else { &self.selection };
            let is_own = self.selection.ids() != step.selection.ids();
            return self.nodes_in_words(if is_own { selection.ids() } else { &[] });
        }
        let mut changed: Vec<_> = step.edits.iter().filter_map(Edit::node).collect();
        changed.sort_unstable();
        changed.dedup();
        self.nodes_in_words(&changed)
    }

    /// One node's name, or how many there are.
    pub fn nodes_in_words(&self, ids: &[RecordId]) -> String {
        match *ids {
            [] => String::new(),
            [id] => self.name_of(id).into(),
            _ => format!("{} nodes", ids.len()),
        }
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
