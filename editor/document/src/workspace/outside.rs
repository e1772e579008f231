//! An open file that another program has changed: reloaded, merged, or left to the designer.

use std::path::Path;

use pyssel_scene::{Error, ProjectPath, Registry, Result};

use super::{Refreshed, Workspace};
use crate::DocumentId;
use crate::merging::{Merged, Text, merge, merge_lines};
use crate::open_file::{OnDisk, OpenFile, OpenKind};

/// An outside change that the edits here cannot take in without a choice. Nothing has been changed.
#[derive(Clone)]
pub struct Clash {
    pub id: DocumentId,
    pub kind: OpenKind,
    pub path: ProjectPath,
    /// What the two changed differently, or why the file cannot be read.
    pub conflicts: Result<Vec<String>>,
    theirs: OnDisk,
}

pub(super) fn merge_as(
    kind: OpenKind,
    texts: [&str; 3],
    name: &Path,
    registry: &Registry,
) -> Result<Merged> {
    match kind {
        OpenKind::Script => Ok(merge_lines(texts)),
        _ => merge(texts.map(|text| Text { text, name }), registry),
    }
}

impl Workspace {
    pub(crate) fn all_open(&self) -> impl Iterator<Item = &dyn OpenFile> {
        let scenes = self.documents.iter().map(|own| own as &dyn OpenFile);
        let resources = self.resource_files.iter().map(|own| own as &dyn OpenFile);
        scenes.chain(resources).chain(self.scripts.iter().map(|own| own as &dyn OpenFile))
    }

    pub(super) fn open_mut(&mut self, id: DocumentId) -> Result<&mut dyn OpenFile> {
        let scenes = self.documents.iter_mut().map(|own| own as &mut dyn OpenFile);
        let resources = self.resource_files.iter_mut().map(|own| own as &mut dyn OpenFile);
        let scripts = self.scripts.iter_mut().map(|own| own as &mut dyn OpenFile);
        let found = scenes.chain(resources).chain(scripts).find(|own| own.file_id() == id);
        found.ok_or_else(|| Error::new("that file is no longer open"))
    }

    /// The file of a scene, a script or a resource that is open.
    pub fn path_of(&self, id: DocumentId) -> Option<&ProjectPath> {
        self.all_open().find(|own| own.file_id() == id)?.file_path()
    }

    /// The path by which a file is open, if a link or another letter case leads to one that is.
    pub(super) fn as_opened(&self, path: &ProjectPath) -> ProjectPath {
        let real = |path: &ProjectPath| self.library.file(path).canonicalize().ok();
        let (wanted, mut open) = (real(path), self.all_open().filter_map(OpenFile::file_path));
        open.find(|own| wanted.is_some() && real(own) == wanted).unwrap_or(path).clone()
    }

    /// Takes in outside changes to the files that saving `id` would write.
    pub fn refresh_before_saving(&mut self, id: DocumentId) -> Refreshed {
        let is_scene = self.document(id).is_some();
        let written = self.all_open().filter(|own| {
            own.file_id() == id || is_scene && own.kind() == OpenKind::Resource && own.has_edits()
        });
        let outdated = written.filter_map(|own| {
            own.file_path().filter(|path| own.seen().is_outdated(&self.library.file(path))).cloned()
        });
        let outdated: Vec<_> = outdated.collect();
        if outdated.is_empty() { Refreshed::default() } else { self.refresh_with(outdated) }
    }

    /// Takes in the change, with a record of both sides wherever they conflict.
    pub fn merge_clash(&mut self, clash: &Clash) -> Result<()> {
        let merged = self.merged_with(clash.id, &clash.path, &clash.theirs)?;
        self.take_merged(clash.id, &merged, clash.theirs.clone()).map(|()| self.rebuild_all())
    }

    /// Lets the next save replace that change, though no later one.
    pub fn overrule(&mut self, clash: &Clash) -> Result<()> {
        self.open_mut(clash.id).map(|file| file.set_seen(clash.theirs.clone(), false))
    }

    pub(super) fn follow_file(&mut self, id: DocumentId, path: ProjectPath, news: &mut Refreshed) {
        let theirs = OnDisk::read(&self.library.file(&path));
        let Ok(file) = self.open_mut(id) else { return };
        file.set_gone(theirs.0.is_none());
        let Some(read) = theirs.0.clone().filter(|_| theirs != file.seen()) else { return };
        let (kind, has_edits) = (file.kind(), file.has_edits());
        let conflicts = if has_edits {
            self.merged_with(id, &path, &theirs).and_then(|merged| {
                if merged.conflicts.is_empty() {
                    self.take_merged(id, &merged, theirs.clone())?;
                }
                Ok(merged.conflicts)
            })
        } else {
            read.and_then(|text| file.take_text(&text, "Reload")).map(|()| {
                file.set_seen(theirs.clone(), true);
                Vec::new()
            })
        };
        match conflicts {
            Ok(none) if none.is_empty() && has_edits => news.merged.push(path),
            Ok(none) if none.is_empty() => news.reloaded.push(path),
            conflicts => news.clashes.push(Clash { id, kind, path, conflicts, theirs }),
        }
    }

    fn merged_with(
        &mut self,
        id: DocumentId,
        path: &ProjectPath,
        theirs: &OnDisk,
    ) -> Result<Merged> {
        let (name, registry) = (self.library.file(path), self.library.registry().clone());
        let (file, theirs) = (self.open_mut(id)?, theirs.0.clone().unwrap_or(Ok("".into()))?);
        let (base, ours) = (file.seen(), file.draft().into_text());
        merge_as(file.kind(), [base.text().map_or("", |own| own), &ours, &theirs], &name, &registry)
    }

    fn take_merged(&mut self, id: DocumentId, merged: &Merged, theirs: OnDisk) -> Result<()> {
        let file = self.open_mut(id)?;
        if merged.text != file.draft().into_text() {
            file.take_text(&merged.text, "Merge Outside Changes")?;
        }
        let is_saved = theirs.text().is_some_and(|text| **text == merged.text);
        file.set_seen(theirs, is_saved);
        Ok(())
    }
}
