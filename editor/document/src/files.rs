use std::collections::{BTreeMap, BTreeSet};
use std::fs::Metadata;
use std::time::SystemTime;

use pyssel_scene::{Library, ProjectPath};
use walkdir::WalkDir;

/// A project's files as they were when it was listed, by path. Hidden files, and folders of build
/// output or caches, are left out.
#[derive(Debug, Default)]
pub struct ProjectFiles {
    files: BTreeMap<ProjectPath, Stamp>,
    folders: BTreeSet<ProjectPath>,
}

type Stamp = Option<(SystemTime, u64)>;

fn stamp(metadata: Option<Metadata>) -> Stamp {
    metadata.and_then(|metadata| Some((metadata.modified().ok()?, metadata.len())))
}

impl ProjectFiles {
    /// A scene without a project makes one of its folder, which may be someone's whole home.
    const MOST_ENTRIES: usize = 50_000;

    pub fn list(library: &Library) -> Self {
        let is_shown = |entry: &walkdir::DirEntry| {
            let is_cache =
                || entry.file_type().is_dir() && entry.path().join("CACHEDIR.TAG").exists();
            entry.depth() == 0
                || !(entry.file_name().as_encoded_bytes().starts_with(b".") || is_cache())
        };
        let entries =
            WalkDir::new(library.directory()).follow_links(true).into_iter().filter_entry(is_shown);
        let mut listed = Self::default();
        for entry in entries.take(Self::MOST_ENTRIES).flatten() {
            let within =
                entry.path().strip_prefix(library.directory()).ok().and_then(|path| path.to_str());
            let Some(path) = within.and_then(|path| ProjectPath::new(path).ok()) else { continue };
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
