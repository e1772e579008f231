//! Takes up work from the journal.

use pyssel_scene::file::FileKind;
use pyssel_scene::{ProjectPath, Result};

use super::Workspace;
use super::outside::merge_as;
use crate::journal::Entry;
use crate::open_file::{OnDisk, OpenFile, OpenKind, parse};
use crate::{Document, DocumentId, ScriptFile};

impl Workspace {
    /// Makes an entry's edits unsaved work again. Returns the document's title, unless its file
    /// has them already.
    pub(crate) fn recover(&mut self, entry: &Entry) -> Result<Option<String>> {
        let path = entry.path.as_deref().map(ProjectPath::new).transpose()?;
        let base = entry.base.as_deref().map(OnDisk::from).unwrap_or_default();
        let Some(path) = path.map(|path| self.as_opened(&path)) else {
            return self.add_recovered(None, entry, base).map(|()| Some("Untitled".into()));
        };
        let on_disk = OnDisk::read(&self.library.file(&path));
        if on_disk.text().is_some_and(|text| **text == entry.text) {
            return Ok(None);
        }
        let opened = match entry.kind {
            OpenKind::Scene => self.open_scene(&path).map(|()| self.active().id()),
            OpenKind::Resource => Ok(self.open_resource(&path)?.id()),
            _ => self.open_script(&path),
        };
        match opened {
            Ok(id) => self.recover_into(id, &path, entry)?,
            // The file is gone or unreadable, and a save will ask before it replaces that.
            Err(_) if entry.kind == OpenKind::Scene => {
                self.add_recovered(Some(&path), entry, base)?
            }
            Err(_) => {
                let script = self.scripts.push_mut(ScriptFile::new(&path, base));
                script.set_gone(true);
                script.take_text(&entry.text, "")?;
            }
        }
        match entry.kind {
            OpenKind::Resource => self.rebuild_all(),
            _ => self.publish(),
        }
        Ok(Some(path.file_name().into()))
    }

    /// The file may have changed since, or have had another dead editor's edits.
    fn recover_into(&mut self, id: DocumentId, path: &ProjectPath, entry: &Entry) -> Result<()> {
        const LABEL: &str = "Recover Unsaved Work";
        let (name, registry) = (self.library.file(path), self.library.registry().clone());
        let (file, base) = (self.open_mut(id)?, entry.base.as_deref().unwrap_or_default());
        if !file.has_edits() && file.seen() == base.into() {
            return file.take_text(&entry.text, LABEL);
        }
        let now = file.draft().into_text();
        let merged = merge_as(entry.kind, [base, &entry.text, &now], &name, &registry)?;
        file.take_text(&merged.text, LABEL)
    }

    fn add_recovered(
        &mut self,
        path: Option<&ProjectPath>,
        entry: &Entry,
        base: OnDisk,
    ) -> Result<()> {
        let records = parse(&self.library, path, &entry.text, FileKind::Scene)?;
        let mut document = Document::new(&self.library, &self.project, path.cloned(), records)?;
        document.set_seen(base, false);
        self.add(document)
    }
}
