//! Resource files: making them, and editing them in place.

use std::rc::Rc;

use pyssel_scene::file::{self, FileKind};
use pyssel_scene::{
    Error, Record, RecordKind, Records, Resource, ResourceRecord, ResourceStore, Result, Symbol,
    Value, refuse,
};

use super::Workspace;
use crate::overrides::resources_reached;
use crate::{Holder, ResourceFile};

impl Workspace {
    /// Those that have been edited.
    pub fn resource_files(&self) -> impl Iterator<Item = &ResourceFile> {
        self.resource_files.iter().map(Rc::as_ref)
    }

    /// Whether a resource is a resource file's, or embedded in one. Opens its file if so.
    pub fn edits_in_file(&mut self, resource: &Resource) -> Result<bool> {
        if self.resource_files().any(|file| file.holds(resource)) {
            return Ok(true);
        }
        let Some(path) = resource.path().filter(|path| path.has_extension("resource")) else {
            return Ok(false);
        };
        let opened = self.as_opened(path);
        if opened != *path {
            refuse!("{path} is the same file as {opened}, which is being edited; use that path");
        }
        if self.resource_files().any(|file| file.path() == path) {
            refuse!("{path} can no longer be read; save it to go on editing it");
        }
        self.resource_files.push(Rc::new(ResourceFile::open(&self.library, path, resource)?));
        Ok(true)
    }

    /// Sets a property in a resource file, or with `None` reverts it, within the active scene's
    /// open gesture if there is one.
    pub fn set_in_file(
        &mut self,
        resource: &Resource,
        name: Symbol,
        value: Option<Value>,
    ) -> Result<()> {
        self.edits_in_file(resource)?;
        let file = self.resource_files.iter().find(|file| file.holds(resource));
        let file = file.ok_or_else(|| Error::new("that resource is in no resource file"))?;
        let edit = file.edit(resource, name, value)?;
        self.active_mut().within_gesture(format_args!("Set {}", name.name()), |document| {
            document.edit_file(edit);
            Ok(())
        })
    }

    /// Sets a property of a resource that the active scene embeds, or of one in a resource file,
    /// within the open gesture if there is one.
    pub fn set_resource_property(
        &mut self,
        resource: &Resource,
        name: &str,
        value: Value,
    ) -> Result<()> {
        if let Some(holder) = self.active().holder_of(resource) {
            return self.active_mut().set_property(holder, name, value);
        }
        if !self.edits_in_file(resource)? {
            refuse!(
                "that is kept in the scene that this instance comes from; open it to make changes"
            );
        }
        self.set_in_file(resource, name.into(), Some(value))
    }

    /// Writes a resource to a new file, and returns the file's. If the active scene embeds it, all
    /// that share it there use the file from then on.
    pub fn save_resource(&mut self, resource: &Resource, path: &str) -> Result<Resource> {
        let (path, document) = (self.unused_path(path, "resource")?, self.active());
        let class = RecordKind::Class(resource.class_name());
        let mut records = Records::new(Record::new(class, Default::default()));
        let (root, holder) = (records.root(), document.holder_of(resource));
        records.kind = FileKind::Resource;
        // From the records where there are any, as they have what no class knows.
        if let Some(fields) = holder.and_then(|holder| holder.fields(&document.records)) {
            records[root].fields = fields.clone();
            records.resources = resources_reached(&document.records, fields.iter().map(|f| &f.1));
        } else {
            let mut store = ResourceStore::default();
            for (name, value) in resource.saved_fields().iter() {
                let stored = store.store(value, &|_| refuse!("a resource cannot hold a node"))?;
                records[root].fields.set(*name, Some(stored));
            }
            records.resources.extend(store.added.into_iter().map(|(n, record, _)| (n, record)));
        }
        self.write_new(&path, &file::write_records(&records))?;
        self.files.note_saved(&self.library, &path);
        let saved = self.library.load_resource(path.as_str())?;
        if let Some(Holder::Resource(number)) = holder {
            self.active_mut().within_gesture("Save to File", |document| {
                document
                    .rewrite(|scene| scene.resources.insert(number, ResourceRecord::File(path)));
                document.drop_unused_resources(records.resources.into_keys().collect());
                Ok(())
            })?;
        }
        Ok(saved)
    }

    /// Saves every resource file that has edits, but none over another program's changes.
    pub(super) fn save_resource_files(&mut self) -> Result<()> {
        let mut outcome = Ok(());
        for file in self.resource_files.iter().filter(|file| file.is_unsaved()) {
            let saved = file.save().map(|()| self.files.note_saved(&self.library, file.path()));
            outcome = outcome.and(saved);
        }
        outcome
    }
}
