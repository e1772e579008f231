//! Keeps open scenes up with each other, and with what other programs do to the project.

use std::collections::BTreeSet;

use pyssel_scene::{Error, Project, ProjectPath};
use rustc_hash::FxHashMap;

use super::{Clash, Workspace};
use crate::{Document, ProjectFiles};

/// What came of looking at the project's folder again.
#[derive(Default)]
pub struct Refreshed {
    pub reloaded: Vec<ProjectPath>,
    /// Those that had unsaved edits, and now have the outside changes too.
    pub merged: Vec<ProjectPath>,
    pub clashes: Vec<Clash>,
    pub has_new_classes: bool,
    pub errors: Vec<Error>,
}

impl Workspace {
    /// Takes in what has changed on disk. Files with unsaved edits keep them.
    pub fn refresh(&mut self) -> Refreshed {
        self.refresh_with(Vec::new())
    }

    /// `changed` has the files that are known to have changed, whatever their dates say.
    pub(super) fn refresh_with(&mut self, changed: Vec<ProjectPath>) -> Refreshed {
        let earlier = std::mem::replace(&mut self.files, ProjectFiles::list(&self.library));
        self.notice_moved_files(&earlier);
        let changed: BTreeSet<_> =
            self.files.changed_since(&earlier).cloned().chain(changed).collect();
        let mut refreshed =
            Refreshed { has_new_classes: self.classes.reload(), ..Refreshed::default() };
        let open =
            self.all_open().filter_map(|own| Some((own.file_id(), own.file_path()?.clone())));
        for (id, path) in Vec::from_iter(open.filter(|(_, path)| changed.contains(path))) {
            self.follow_file(id, path, &mut refreshed);
        }
        if refreshed.has_new_classes {
            refreshed.errors.extend(self.update_type_definitions().err());
        } else if !changed.iter().any(|path| self.can_show_in_a_scene(path)) {
            return refreshed;
        }
        match Project::containing(&self.project.directory) {
            Ok(project) => self.project = project,
            Err(error) => refreshed.errors.push(error),
        }
        self.rebuild_all();
        self.open_conflicted(&changed);
        refreshed
    }

    /// Makes every live tree and resource anew, from the files and the unsaved edits.
    pub(super) fn rebuild_all(&mut self) {
        self.library = self.fresh_library(|_| true);
        self.resource_files().for_each(|file| file.move_to(&self.library));
        self.published = self.states();
        self.documents
            .iter_mut()
            .for_each(|document| document.rebuild(&self.library, &self.project));
    }

    /// Has instances follow their scenes' open documents, unsaved edits and all.
    pub(super) fn publish(&mut self) {
        let now = self.states();
        let old = std::mem::replace(&mut self.published, now);
        let differs = |path: &&ProjectPath| old.get(*path) != self.published.get(*path);
        let changed: Vec<_> =
            old.keys().chain(self.published.keys()).filter(differs).cloned().collect();
        for path in &changed {
            self.library
                .set_unsaved(path, self.document_at(path).map(|document| document.records.clone()));
        }
        for document in &mut self.documents {
            if changed.iter().any(|path| document.mirror.may_use_scene(&document.records, path)) {
                document.rebuild(&self.library, &self.project);
            }
        }
    }

    fn states(&self) -> FxHashMap<ProjectPath, (crate::DocumentId, u64)> {
        let state = |document: &Document| {
            Some((document.path()?.clone(), (document.id(), document.revision())))
        };
        self.documents.iter().filter_map(state).collect()
    }

    fn can_show_in_a_scene(&self, path: &ProjectPath) -> bool {
        let mut file_types = self.library.registry().file_types().iter();
        path.as_str() == Project::FILE_NAME
            || path.has_extension("resource")
            || file_types.any(|kind| kind.covers(path))
    }
}
