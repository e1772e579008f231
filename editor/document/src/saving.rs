use pyssel_scene::file::FileKind;
use pyssel_scene::{ProjectPath, RecordKind, Result, file, refuse};
use rustc_hash::FxHashSet;

use crate::edit::Edit;
use crate::open_file::{Draft, OnDisk, OpenFile, OpenKind, parse};
use crate::{Document, DocumentId};

impl Document {
    /// The scene as a save would write it.
    pub fn text(&self) -> String {
        file::write_records(&self.records)
    }

    /// Whether another program has changed the file since it was read or saved here.
    pub fn changed_on_disk(&self) -> bool {
        self.file().is_some_and(|file| self.on_disk.is_outdated(&file))
    }

    /// Whether the file is there and says just what the document does.
    pub(crate) fn is_as_on_disk(&self) -> bool {
        !self.is_unsaved() && self.file().is_some_and(|file| OnDisk::read(&file) == self.on_disk)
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
        let file = self.mirror.tree().library().file(path);
        let mut on_disk = if is_own { self.on_disk.clone() } else { OnDisk::read(&file) };
        let text = self.records.text_to_save().map_err(|error| error.in_file(&file))?;
        on_disk.replace(&file, &text)?;
        self.path = Some(path.clone());
        self.set_seen(on_disk, true);
        self.file_is_gone = false;
        Ok(())
    }

    fn file(&self) -> Option<std::path::PathBuf> {
        Some(self.mirror.tree().library().file(self.path()?))
    }
}

impl OpenFile for Document {
    fn kind(&self) -> OpenKind {
        OpenKind::Scene
    }

    fn file_id(&self) -> DocumentId {
        self.id()
    }

    fn file_path(&self) -> Option<&ProjectPath> {
        self.path()
    }

    fn set_path(&mut self, path: ProjectPath) {
        self.path = Some(path);
    }

    fn has_edits(&self) -> bool {
        self.is_unsaved()
    }

    fn edition(&self) -> u64 {
        self.revision()
    }

    fn draft(&self) -> Draft {
        Draft::Records(self.records.clone())
    }

    fn seen(&self) -> OnDisk {
        self.on_disk.clone()
    }

    fn take_text(&mut self, text: &str, label: &str) -> Result<()> {
        let records = parse(self.mirror.tree().library(), self.path(), text, FileKind::Scene)?;
        let selected: FxHashSet<_> =
            self.selection.ids().iter().map(|&id| self.records.path_of(id)).collect();
        self.transact(label, |document| {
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
        })
    }

    fn set_seen(&mut self, now: OnDisk, is_saved: bool) {
        self.on_disk = now;
        if is_saved { self.history.mark_saved() } else { self.history.forget_saved() }
    }

    fn set_gone(&mut self, is_gone: bool) {
        self.file_is_gone = is_gone;
    }
}
