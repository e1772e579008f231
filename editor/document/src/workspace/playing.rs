//! What a run takes from the workspace, at its start and as it goes on.

use std::collections::BTreeMap;
use std::sync::Arc;

use pyssel_replay::{Change, Edit, SceneName, Sources, Test};
use pyssel_scene::{NodeId, PinnedFiles, ProjectPath, RecordId, Records, Registry, Result};

use super::Workspace;
use crate::inner_nodes::add_change;
use crate::{Document, DocumentId};

/// Turns what is done in the workspace into a run's changes.
pub struct Follower {
    /// The scene without a file that is being played, if one is.
    untitled: Option<DocumentId>,
    files: BTreeMap<SceneName, Followed>,
    registry: Arc<Registry>,
}

struct Followed {
    records: Arc<Records>,
    /// The run has had an edit of it.
    is_edited: bool,
}

impl Workspace {
    /// The project as it is in memory. A scene without edits is left to be read from its file, so
    /// that its problems have their places.
    pub fn sources(
        &self,
        first_scene: SceneName,
        follower: &Follower,
        pinned: PinnedFiles,
    ) -> Sources {
        let open = self.open_files(follower.untitled, true);
        Sources {
            project: self.project.clone(),
            registry: self.classes.registry(),
            first_scene,
            unsaved: open.collect(),
            pinned,
        }
    }

    /// Follows edits from now on, for a run that starts in `first_scene`.
    pub fn follower(&self, first_scene: &SceneName) -> Follower {
        let (untitled, registry) =
            (first_scene.is_none().then(|| self.active().id()), self.classes.registry());
        let mut follower = Follower { untitled, files: BTreeMap::new(), registry };
        follower.changes(self);
        follower
    }

    /// Writes a recorded test, over any that has its name.
    pub fn save_test(&self, path: &ProjectPath, test: &Test) -> Result<()> {
        self.write_new(path, &test.text()?)
    }

    fn open_files(
        &self,
        untitled: Option<DocumentId>,
        only_unsaved: bool,
    ) -> impl Iterator<Item = (SceneName, Arc<Records>)> {
        let scenes = self.documents.iter().flat_map(move |document| {
            // Asking whether it is as on the disk reads the file, too much for each frame.
            let own = document.path().filter(|_| !only_unsaved || !document.is_as_on_disk());
            let played = (Some(document.id()) == untitled).then_some(None);
            let names = own.cloned().map(Some).into_iter().chain(played);
            names.map(|name| (name, document.records.clone()))
        });
        let resources =
            self.resource_files().filter(move |file| !only_unsaved || file.is_unsaved());
        scenes.chain(resources.map(|file| (Some(file.path().clone()), file.records())))
    }
}

impl Follower {
    pub fn untitled(&self) -> Option<DocumentId> {
        self.untitled
    }

    /// Since the last call. It costs nothing while nothing is edited.
    pub fn changes(&mut self, workspace: &Workspace) -> Vec<Change> {
        let (mut changes, registry) = (Vec::new(), workspace.classes.registry());
        if !Arc::ptr_eq(&std::mem::replace(&mut self.registry, registry.clone()), &registry) {
            changes.push(Change::Reload(registry));
        }
        let mut earlier = std::mem::take(&mut self.files);
        for (name, records) in workspace.open_files(self.untitled, false) {
            let first_sight = || Followed { records: records.clone(), is_edited: false };
            let mut file = earlier.remove(&name).unwrap_or_else(first_sight);
            changes.extend(file.move_on(&name, records));
            self.files.insert(name, file);
        }
        // One that was closed without saving is as its file has it again.
        for (name, mut file) in earlier.into_iter().filter(|(_, file)| file.is_edited) {
            let Some(path) = &name else { continue };
            if let Ok(records) = workspace.library.read(path, file.records.kind) {
                changes.extend(file.move_on(&name, Arc::new(records)));
            }
        }
        changes
    }

    /// For when the run has been made anew from the workspace.
    pub fn start_over(&mut self) {
        self.files.values_mut().for_each(|file| file.is_edited = false);
    }
}

impl Followed {
    fn move_on(&mut self, name: &SceneName, records: Arc<Records>) -> Option<Change> {
        if Arc::ptr_eq(&self.records, &records) {
            return None;
        }
        let edit = Edit::between(name.clone(), &self.records, &records, self.is_edited);
        (self.records, self.is_edited) = (records, self.is_edited || edit.is_some());
        Some(Change::Edit(Arc::new(edit?)))
    }
}

impl Document {
    /// The node at a path from the scene's root.
    pub fn node_at(&self, path: &str) -> Option<NodeId> {
        self.mirror.tree().find_node(self.mirror.node(self.records.root())?, path)
    }

    /// The record that sets the properties of the node at a path, even within a closed instance.
    pub fn record_to_set(&mut self, path: &str) -> Option<RecordId> {
        let node = self.node_at(path).filter(|&node| self.mirror.is_authored(node))?;
        let link = self.mirror.link_to(node)?;
        let mut own =
            [link.record].into_iter().chain(self.records[link.record].changes().iter().copied());
        own.find(|&id| self.mirror.node(id) == Some(node)).or_else(|| {
            let change = add_change(Arc::make_mut(&mut self.records), link.record, &link.rest);
            self.mirror.show_inner(node, change);
            self.mirror.hide_inner(change);
            Some(change)
        })
    }
}
