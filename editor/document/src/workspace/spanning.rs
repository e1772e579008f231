//! Undo steps that span scenes. One is crossed in all of them or in none.

use pyssel_scene::{ProjectPath, Result, refuse};

use super::Workspace;
use crate::history::Step;
use crate::{Document, DocumentId};

/// The steps, each in its scene, that make one transaction.
pub(super) type Joint = [(DocumentId, u64); 2];

impl Workspace {
    /// Runs an operation as one undo step of the active scene, which is whole or not at all.
    pub fn transact<T>(
        &mut self,
        label: &str,
        operation: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let gesture = self.active_mut().begin(label);
        let result = operation(self);
        match result {
            Ok(_) => self.active_mut().commit(gesture),
            Err(_) => self.active_mut().abort(gesture),
        }
        result
    }

    /// Undoes the active scene's last step, and what that did to any other scene, which is opened
    /// again if need be. Returns the name of one that keeps its part, as its file has changed since.
    pub fn undo(&mut self) -> Result<Option<String>> {
        self.active_mut().finish_gesture();
        if self.undo_project_step()? {
            return Ok(None);
        }
        let partner = self.partner(self.active().history.done.last());
        // One that was closed without saving has nothing to restore.
        let partner =
            partner.filter(|(other, step)| other.history.done.iter().any(|s| s.id == *step));
        let Some((other, step)) = partner else {
            self.cross(None, Document::undo);
            return Ok(None);
        };
        let (id, title, position) =
            (other.id(), other.title().to_owned(), other.history.position());
        let other = self.open_again(id);
        if other.is_some() && position != step {
            refuse!("that step changed {title} too, which has later edits; undo those first");
        }
        self.cross(other, Document::undo);
        Ok(other.is_none().then_some(title))
    }

    pub fn redo(&mut self) -> Result<()> {
        self.active_mut().finish_gesture();
        if self.redo_project_step()? {
            return Ok(());
        }
        let mut index = None;
        if let Some((other, step)) = self.partner(self.active().history.undone.last()) {
            let (id, title) = (other.id(), other.title().to_owned());
            let is_next = other.history.undone.last().is_some_and(|next| next.id == step);
            index = is_next.then(|| self.open_again(id)).flatten();
            if index.is_none() {
                refuse!("that step changed {title} too, which has changed since");
            }
        }
        self.cross(index, Document::redo);
        Ok(())
    }

    /// Keeps the history of a scene that is being closed, if another scene's step needs it.
    pub(super) fn keep_if_joined(&mut self, mut closed: Document) {
        if self.joints.iter().flatten().any(|(id, _)| *id == closed.id()) {
            closed.go_to_saved();
            self.closed.push(closed);
        }
    }

    /// The scene of a file, with the history that it had if that was kept and still leads to the file.
    pub(super) fn read_scene(&mut self, path: &ProjectPath) -> Result<Document> {
        let kept = self.closed.iter().position(|d| d.path() == Some(path) && d.is_as_on_disk());
        let Some(index) = kept else { return Document::open(&self.library, &self.project, path) };
        let mut document = self.closed.remove(index);
        document.rebuild(&self.library, &self.project);
        Ok(document)
    }

    /// The index of a scene that is open, or can be opened as it was.
    fn open_again(&mut self, id: DocumentId) -> Option<usize> {
        let kept = self.closed.iter().find(|d| d.id() == id && d.is_as_on_disk());
        let path = kept.and_then(Document::path).filter(|path| self.document_at(path).is_none());
        if let Some(path) = path.cloned() {
            let document = self.read_scene(&path).ok()?;
            self.documents.push(document);
        }
        self.index_of(id).ok()
    }

    /// Were a scene saved without them, an applied value would be in neither file.
    pub(super) fn save_applied_sources(&mut self, scene: DocumentId) -> Result<()> {
        for [_, source] in self.unsaved_applies.clone().into_iter().filter(|pair| pair[0] == scene)
        {
            let Some(document) = self.document(source).filter(|d| d.is_unsaved()) else { continue };
            let Some(path) = document.path().cloned() else { continue };
            if document.changed_on_disk() {
                refuse!(
                    "another program has changed {path}, which took an override from here; save or close it first"
                );
            }
            self.save(source, &path)?;
        }
        self.unsaved_applies.retain(|pair| pair[0] != scene);
        Ok(())
    }

    fn cross(&mut self, other: Option<usize>, cross: fn(&mut Document)) {
        cross(self.active_mut());
        if let Some(other) = other {
            cross(&mut self.documents[other]);
            self.publish();
        }
    }

    /// The other scene of a step, open or not, and its own step.
    fn partner(&self, step: Option<&Step>) -> Option<(&Document, u64)> {
        let own = (self.active().id(), step?.id);
        let joint = self.joints.iter().find(|joint| joint.contains(&own))?;
        let (id, step) = joint.iter().copied().find(|other| *other != own)?;
        Some((self.documents.iter().chain(&self.closed).find(|d| d.id() == id)?, step))
    }
}
