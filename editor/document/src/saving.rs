use std::hash::{DefaultHasher, Hasher};
use std::path::Path;

use pyssel_scene::{ProjectPath, RecordKind, Result, file, refuse};
use rustc_hash::FxHashSet;

use crate::Document;
use crate::edit::Edit;

/// Tells one content of a file from another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Fingerprint(u64);

impl Fingerprint {
    pub fn of(bytes: &[u8]) -> Self {
        let mut hasher = DefaultHasher::new();
        hasher.write(bytes);
        Self(hasher.finish())
    }

    pub fn of_file(file: &Path) -> Option<Self> {
        file::read_bytes(file).ok().map(|bytes| Self::of(&bytes))
    }
}

impl std::fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl Document {
    /// The scene as a save would write it.
    pub fn text(&self) -> String {
        file::write_records(&self.records)
    }

    /// Whether another program has changed the file since it was read or saved here.
    pub fn changed_on_disk(&self) -> bool {
        self.fingerprint_now().is_some_and(|now| Some(now) != self.on_disk)
    }

    /// Whether the file is there and says just what the document does.
    pub(crate) fn is_as_on_disk(&self) -> bool {
        !self.is_unsaved() && self.on_disk.is_some() && self.fingerprint_now() == self.on_disk
    }

    /// Writes the scene to `path`, which is its file from then on. If that fails, the file and the
    /// document are as they were.
    pub(crate) fn save_to(&mut self, path: &ProjectPath) -> Result<()> {
        self.finish_gesture();
        let is_own = self.path() == Some(path);
        // A save without edits makes no diff, however the file is laid out.
        if is_own && self.is_as_on_disk() {
            return Ok(());
        }
        if !is_own && let Some(chain) = self.mirror.chain_to(&self.records, path) {
            refuse!("a scene cannot hold an instance of itself: {path} → {chain}");
        }
        let text = self.text();
        file::replace_file(&self.mirror.tree().library().file(path), &text)?;
        (self.path, self.on_disk) = (Some(path.clone()), Some(Fingerprint::of(text.as_bytes())));
        self.history.mark_saved();
        self.file_is_gone = false;
        Ok(())
    }

    /// Reads the file again, as an undo step, if it has changed and there are no edits to lose.
    /// Returns whether it did.
    pub(crate) fn follow_disk(&mut self) -> Result<bool> {
        let (now, Some(path)) = (self.fingerprint_now(), self.path.clone()) else {
            return Ok(false);
        };
        self.file_is_gone = now.is_none();
        if self.is_unsaved() || now == self.on_disk {
            return Ok(false);
        }
        let records = self.mirror.tree().library().read(&path, file::FileKind::Scene)?;
        let selected: FxHashSet<_> =
            self.selection.ids().iter().map(|&id| self.records.path_of(id)).collect();
        self.transact("Reload", |document| {
            document.edit(Edit::All(Box::new(records)));
            document.standardize();
            let records = &document.records;
            let all = records
                .descendants(records.root())
                .filter(|&id| records[id].kind != RecordKind::Change);
            document.selection = all
                .filter(|&id| !selected.is_empty() && selected.contains(&records.path_of(id)))
                .collect();
            Ok(())
        })?;
        self.on_disk = now;
        self.history.mark_saved();
        Ok(true)
    }

    fn fingerprint_now(&self) -> Option<Fingerprint> {
        Fingerprint::of_file(&self.mirror.tree().library().file(self.path()?))
    }
}
