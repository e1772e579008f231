use crate::Selection;
use crate::edit::Edit;
use crate::resource_file::FileEdit;

/// One undo step.
pub(crate) struct Step {
    /// Differs from that of every other step in the document, and stays through undo and redo.
    pub id: u64,
    pub label: String,
    /// The node that it is about, or how many. Empty if that is not plain.
    pub subject: String,
    /// Applied last to first, they cross the step.
    pub edits: Vec<Edit>,
    /// What it does to resource files.
    pub file_edits: Vec<FileEdit>,
    /// The selection on the other side of it.
    pub selection: Selection,
}

impl Step {
    pub fn is_empty(&self) -> bool {
        self.edits.is_empty() && self.file_edits.is_empty()
    }
}

#[derive(Default)]
pub(crate) struct History {
    pub done: Vec<Step>,
    pub undone: Vec<Step>,
    /// The position that the file on disk has.
    saved_at: u64,
}

impl History {
    /// Names the scene's state: 0 as opened, and otherwise the last step done.
    pub fn position(&self) -> u64 {
        self.done.last().map_or(0, |step| step.id)
    }

    pub fn is_at_saved(&self) -> bool {
        self.position() == self.saved_at
    }

    /// Whether the saved state is one that Redo leads to.
    pub fn is_before_saved(&self) -> bool {
        self.undone.iter().any(|step| step.id == self.saved_at)
    }

    pub fn mark_saved(&mut self) {
        self.saved_at = self.position();
    }

    /// The file has changed to what no state here is.
    pub fn forget_saved(&mut self) {
        self.saved_at = u64::MAX;
    }

    pub fn push(&mut self, step: Step) {
        self.done.push(step);
        if !self.undone.is_empty() {
            drop_aside(Vec::from_iter(self.undone.drain(..).map(|step| step.edits)));
        }
    }
}

/// Freeing a large scene's records takes a good part of a frame, so another thread does it.
pub(crate) fn drop_aside(value: impl Send + 'static) {
    // Without a thread, it is dropped here.
    _ = std::thread::Builder::new().spawn(move || drop(value));
}
