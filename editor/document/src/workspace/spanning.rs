//! Undo steps that span scenes. One is crossed in all of them or in none.

use pyssel_scene::{Result, refuse};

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

    /// Undoes the active scene's last step, and what that did to any other scene.
    pub fn undo(&mut self) -> Result<()> {
        self.active_mut().finish_gesture();
        // The other scene may have been closed since, and then has nothing to restore.
        let other = self.partner(self.active().history.done.last());
        let other = other.and_then(|(id, step)| Some((self.index_of(id).ok()?, step)));
        if let Some((index, step)) = other
            && self.documents[index].history.position() != step
        {
            let title = self.documents[index].title();
            refuse!("that step changed {title} too, which has later edits; undo those first");
        }
        self.cross(other.map(|(index, _)| index), Document::undo);
        Ok(())
    }

    pub fn redo(&mut self) -> Result<()> {
        self.active_mut().finish_gesture();
        let mut other = None;
        if let Some((id, step)) = self.partner(self.active().history.undone.last()) {
            let is_next = |d: &&Document| d.history.undone.last().is_some_and(|s| s.id == step);
            if self.document(id).filter(is_next).is_none() {
                refuse!("that step changed another scene too, which has changed or closed since");
            }
            other = Some(self.index_of(id)?);
        }
        self.cross(other, Document::redo);
        Ok(())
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

    fn partner(&self, step: Option<&Step>) -> Option<(DocumentId, u64)> {
        let own = (self.active().id(), step?.id);
        let joint = self.joints.iter().find(|joint| joint.contains(&own))?;
        joint.iter().copied().find(|other| *other != own)
    }
}
