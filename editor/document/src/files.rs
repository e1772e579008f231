use std::collections::{BTreeMap, BTreeSet};
use std::fs::Metadata;
use std::time::SystemTime;

use pyssel_scene::{Library, ProjectPath, file};

/// A project's files as they were when it was listed, by path.
#[derive(Debug, Default)]
pub struct ProjectFiles {
    files: BTreeMap<ProjectPath, Stamp>,
    folders: BTreeSet<ProjectPath>,
}

/// When a file was last written, and its length.
pub type Stamp = Option<(SystemTime, u64)>;

fn stamp(metadata: Option<Metadata>) -> Stamp {
    metadata.and_then(|metadata| Some((metadata.modified().ok()?, metadata.len())))
}

impl ProjectFiles {
    pub fn list(library: &Library) -> Self {
        let mut listed = Self::default();
        for (path, entry) in file::project_entries(library.directory()) {
            if entry.file_type().is_dir() {
                listed.folders.insert(path);
            } else if entry.file_type().is_file() {
                listed.files.insert(path, stamp(entry.metadata().ok()));
            }
        }
        listed
    }

    pub fn paths(&self) -> impl Iterator<Item = &ProjectPath> {
        self.files.keys()
    }

    pub fn stamp(&self, path: &ProjectPath) -> Stamp {
        *self.files.get(path)?
    }

    pub fn folders(&self) -> &BTreeSet<ProjectPath> {
        &self.folders
    }

    /// The files that were changed, made or removed between `earlier` and this listing.
    pub(crate) fn changed_since<'a>(
        &'a self,
        earlier: &'a Self,
    ) -> impl Iterator<Item = &'a ProjectPath> {
        self.paths()
            .chain(earlier.paths())
            .filter(|path| self.files.get(path) != earlier.files.get(path))
    }

    /// So that the editor's own save is not taken for another program's.
    pub(crate) fn note_saved(&mut self, library: &Library, path: &ProjectPath) {
        self.files.insert(path.clone(), stamp(library.file(path).metadata().ok()));
    }
}
