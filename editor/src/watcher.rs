//! Notices when other programs change a project's files.

use std::collections::BTreeSet;
use std::path::PathBuf;

use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use pyssel::Library;
use pyssel_document::ProjectFiles;

pub struct ProjectWatcher {
    watcher: RecommendedWatcher,
    folders: BTreeSet<PathBuf>,
}

impl ProjectWatcher {
    /// `on_change` runs on a thread of the watcher's.
    pub fn new(mut on_change: impl FnMut() + Send + 'static) -> notify::Result<Self> {
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            // Our own reading of a file is an event too.
            if !event.is_ok_and(|event| event.kind.is_access()) {
                on_change();
            }
        })?;
        Ok(Self { watcher, folders: BTreeSet::new() })
    }

    /// Watches the listed folders one by one, which leaves out `.git` and build output.
    pub fn follow(&mut self, library: &Library, files: &ProjectFiles) {
        let folders: BTreeSet<_> = files
            .folders()
            .iter()
            .map(|folder| library.file(folder))
            .chain([library.directory().to_owned()])
            .collect();
        // A folder that cannot be watched is still looked at when the window gets the focus.
        for gone in self.folders.difference(&folders) {
            _ = self.watcher.unwatch(gone);
        }
        for new in folders.difference(&self.folders) {
            _ = self.watcher.watch(new, RecursiveMode::NonRecursive);
        }
        self.folders = folders;
    }
}
