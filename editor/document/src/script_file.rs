use std::hash::BuildHasher;

use pyssel_scene::{Library, ProjectPath, Result, file};

use crate::DocumentId;
use crate::open_file::{Draft, OnDisk, OpenFile, OpenKind};

/// A script that is open for editing. Its class changes when it is saved.
pub struct ScriptFile {
    id: DocumentId,
    path: ProjectPath,
    /// With plain line feeds, whatever the file has.
    pub text: String,
    saved_text: String,
    on_disk: OnDisk,
    file_is_gone: bool,
}

impl ScriptFile {
    pub(crate) fn open(library: &Library, path: &ProjectPath) -> Result<Self> {
        let read = file::read_text(&library.file(path))?;
        Ok(Self::new(path, read.as_str().into()))
    }

    pub(crate) fn new(path: &ProjectPath, on_disk: OnDisk) -> Self {
        let text = with_line_feeds(&on_disk);
        let (id, path, saved_text) = (DocumentId::new(), path.clone(), text.clone());
        Self { id, path, text, saved_text, on_disk, file_is_gone: false }
    }

    pub fn id(&self) -> DocumentId {
        self.id
    }

    pub fn path(&self) -> &ProjectPath {
        &self.path
    }

    pub fn is_unsaved(&self) -> bool {
        self.file_is_gone || self.text != self.saved_text
    }

    /// Whether another program has changed the file since it was read or saved here.
    pub fn changed_on_disk(&self, library: &Library) -> bool {
        self.on_disk.is_outdated(&library.file(&self.path))
    }

    pub(crate) fn save(&mut self, library: &Library) -> Result<()> {
        let has_crlf = self.on_disk.text().is_some_and(|text| text.contains("\r\n"));
        let written = if has_crlf { self.text.replace('\n', "\r\n") } else { self.text.clone() };
        self.on_disk.replace(&library.file(&self.path), &written)?;
        (self.saved_text, self.file_is_gone) = (self.text.clone(), false);
        Ok(())
    }
}

fn with_line_feeds(on_disk: &OnDisk) -> String {
    on_disk.text().map(|text| text.replace("\r\n", "\n")).unwrap_or_default()
}

impl OpenFile for ScriptFile {
    fn kind(&self) -> OpenKind {
        OpenKind::Script
    }

    fn file_id(&self) -> DocumentId {
        self.id
    }

    fn file_path(&self) -> Option<&ProjectPath> {
        Some(&self.path)
    }

    fn set_path(&mut self, path: ProjectPath) {
        self.path = path;
    }

    fn has_edits(&self) -> bool {
        self.is_unsaved()
    }

    fn edition(&self) -> u64 {
        rustc_hash::FxBuildHasher.hash_one(&self.text)
    }

    fn draft(&self) -> Draft {
        Draft::Text(self.text.clone())
    }

    fn seen(&self) -> OnDisk {
        self.on_disk.clone()
    }

    fn take_text(&mut self, text: &str, _: &str) -> Result<()> {
        self.text = text.replace("\r\n", "\n");
        Ok(())
    }

    fn set_seen(&mut self, now: OnDisk, _: bool) {
        (self.saved_text, self.on_disk) = (with_line_feeds(&now), now);
    }

    fn set_gone(&mut self, is_gone: bool) {
        self.file_is_gone = is_gone;
    }
}
