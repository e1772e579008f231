use std::time::SystemTime;

use pyssel_scene::{Library, ProjectPath};
use walkdir::WalkDir;

/// A project's files as they were when it was listed, by path. Hidden files, and folders of build
/// output or caches, are left out.
#[derive(Debug, Default, PartialEq)]
pub struct ProjectFiles(Vec<(ProjectPath, Option<SystemTime>)>);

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
        let files =
            entries.take(Self::MOST_ENTRIES).flatten().filter(|entry| entry.file_type().is_file());
        let described = files.filter_map(|entry| {
            let path =
                ProjectPath::new(entry.path().strip_prefix(library.directory()).ok()?.to_str()?)
                    .ok()?;
            Some((path, entry.metadata().ok().and_then(|metadata| metadata.modified().ok())))
        });
        let mut files: Vec<_> = described.collect();
        files.sort();
        Self(files)
    }

    pub fn paths(&self) -> impl Iterator<Item = &ProjectPath> {
        self.0.iter().map(|(path, _)| path)
    }
}
