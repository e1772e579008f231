use pyssel_scene::{Library, ProjectPath, Result, file};

use crate::DocumentId;
use crate::saving::Fingerprint;

/// A script that is open for editing. Its class changes when it is saved.
pub struct ScriptFile {
    id: DocumentId,
    path: ProjectPath,
    /// With plain line feeds, whatever the file has.
    pub text: String,
    saved_text: String,
    has_crlf: bool,
    on_disk: Option<Fingerprint>,
    /// Its file has been deleted or moved, so this may be the only copy.
    file_is_gone: bool,
}

impl ScriptFile {
    pub(crate) fn open(library: &Library, path: &ProjectPath) -> Result<Self> {
        let on_disk = Fingerprint::of_file(&library.file(path));
        let read = file::read_text(&library.file(path))?;
        let (text, has_crlf) = (read.replace("\r\n", "\n"), read.contains("\r\n"));
        Ok(Self {
            id: DocumentId::new(),
            path: path.clone(),
            saved_text: text.clone(),
            text,
            has_crlf,
            on_disk,
            file_is_gone: false,
        })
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
        Fingerprint::of_file(&library.file(&self.path)).is_some_and(|now| Some(now) != self.on_disk)
    }

    pub(crate) fn save(&mut self, library: &Library) -> Result<()> {
        let written =
            if self.has_crlf { self.text.replace('\n', "\r\n") } else { self.text.clone() };
        file::replace_file(&library.file(&self.path), &written)?;
        self.file_is_gone = false;
        (self.saved_text, self.on_disk) =
            (self.text.clone(), Some(Fingerprint::of(written.as_bytes())));
        Ok(())
    }

    /// Takes in an outside change, unless there are edits here that it would replace.
    pub(crate) fn follow_disk(&mut self, library: &Library) -> Result<()> {
        self.file_is_gone = !library.file(&self.path).exists();
        if !self.is_unsaved() && self.changed_on_disk(library) {
            *self = Self { id: self.id, ..Self::open(library, &self.path)? };
        }
        Ok(())
    }
}
