//! Which rows the dock has: the tree as far as it is unfolded, or what a search finds.

use pyssel::ProjectPath;
use pyssel_document::ProjectFiles;
use rustc_hash::FxHashMap;

use super::FilesDock;

pub(super) struct Entry {
    pub path: ProjectPath,
    pub depth: usize,
    pub is_folder: bool,
}

/// Empty for the project's own.
pub(super) fn folder_of(path: &ProjectPath) -> &str {
    path.as_str().rsplit_once('/').map_or("", |(folder, _)| folder)
}

impl FilesDock {
    pub(super) fn entries(&self, files: &ProjectFiles) -> Vec<Entry> {
        let query = self.query.trim().to_lowercase();
        if !query.is_empty() {
            let mut found: Vec<_> = files
                .paths()
                .filter(|path| path.as_str().to_lowercase().contains(&query))
                .collect();
            found.sort_by_cached_key(|path| {
                ![path.stem(), path.file_name()].iter().any(|name| name.to_lowercase() == query)
            });
            return found
                .into_iter()
                .map(|path| Entry { path: path.clone(), depth: 0, is_folder: false })
                .collect();
        }
        let open = self.open_folders.iter().map(ProjectPath::as_str).chain([""]);
        let mut contents = FxHashMap::from_iter(open.map(|folder| (folder, Vec::new())));
        let folders = files.folders().iter().map(|path| (path, true));
        for (path, is_folder) in folders.chain(files.paths().map(|path| (path, false))) {
            contents
                .get_mut(folder_of(path))
                .into_iter()
                .for_each(|own| own.push((path, is_folder)));
        }
        let (mut entries, mut levels) = (Vec::new(), vec![contents[""].iter()]);
        while let Some(level) = levels.last_mut() {
            let Some(&(path, is_folder)) = level.next() else {
                levels.pop();
                continue;
            };
            entries.push(Entry { path: path.clone(), depth: levels.len() - 1, is_folder });
            levels.extend(contents.get(path.as_str()).map(|inner| inner.iter()));
        }
        entries
    }
}
