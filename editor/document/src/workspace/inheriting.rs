use pyssel_scene::{ProjectPath, Record, RecordKind, Records, ResourceRecord, Result};

use super::Workspace;
use crate::Document;

impl Workspace {
    /// As [`crate::Document::save_branch`], in the active scene. The new file is listed at once.
    pub fn save_branch(&mut self, top: pyssel_scene::RecordId, path: &ProjectPath) -> Result<()> {
        self.active_mut().save_branch(top, path)?;
        self.files.note_saved(&self.library, path);
        Ok(())
    }

    /// Opens an untitled scene whose root is an instance of `base`.
    pub fn new_inherited_scene(&mut self, base: &ProjectPath) -> Result<()> {
        const BASE: u32 = 1;
        self.publish();
        let scene = self.library.scene(base)?;
        let name = scene.records()[scene.records().root()].name.clone();
        let mut records = Records::new(Record::new(RecordKind::Instance(BASE), name));
        records.resources.insert(BASE, ResourceRecord::File(base.clone()));
        self.add(Document::new(&self.library, &self.project, None, records)?)
    }
}
