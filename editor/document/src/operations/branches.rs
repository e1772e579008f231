//! A branch becomes a scene of its own, and an instance becomes a branch again.

use pyssel_scene::{
    Fields, Link, NodeLink, ProjectPath, Record, RecordId, RecordKind, Records, ResourceStore,
    Result, Stored, Symbol, file, refuse,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::transfer::{Transfer, adopt, relink_scene};
use crate::Document;
use crate::inner_nodes::{EDITABLE_CHILDREN, add_change};
use crate::placement::is_placement;

impl Document {
    pub fn check_branch_can_be_saved(&self, top: RecordId) -> Result<()> {
        if top == self.records.root() {
            refuse!("the root's branch is the whole scene; use Save As");
        }
        self.check_own(top, "saved as a scene")
    }

    /// Writes a branch to a new file, and puts an instance of that in its place. The instance keeps
    /// the position, and all that refers to the rest of this scene. Undo leaves the file.
    pub fn save_branch(&mut self, top: RecordId, path: &ProjectPath) -> Result<()> {
        self.check_branch_can_be_saved(top)?;
        let library = self.mirror.tree().library().clone();
        let file = library.file(path);
        library.forget_scenes();
        if !path.is_scene() {
            refuse!("a scene's name ends in .scene, and {path} does not");
        }
        if file.exists() || self.path() == Some(path) || library.scene(path).is_ok() {
            refuse!("{path} is there already; choose another name");
        }
        let (branch, records) = (self.branch_as_scene(top)?, self.with_instance_at(top, path)?);
        let folder = file.parent().unwrap_or(&file);
        std::fs::create_dir_all(folder).map_err(|error| file::io_error("make", folder, &error))?;
        file::replace_file(&file, &file::write_records(&branch))?;
        let replaced = self.transact("Save Branch as Scene", |document| {
            // The branch may hold an instance of a missing file of this very name.
            library.scene(path)?;
            document.selection = [top].into_iter().collect();
            document.replace_records(records)
        });
        replaced.inspect_err(|_| _ = std::fs::remove_file(&file))
    }

    /// Turns the selected instances into the nodes of their scenes, with this scene's changes made.
    pub fn make_local(&mut self) -> Result<()> {
        if self.selection.is_empty() {
            return Ok(());
        }
        let mut records = self.records().clone();
        let depth = |id: &RecordId| self.records.ancestry(*id).count();
        let mut ids = self.selection.ids().to_vec();
        // Outer ones first, as an instance may lie under another's change.
        ids.sort_by_cached_key(depth);
        for level in ids.chunk_by(|a, b| depth(a) == depth(b)) {
            let mut changes = Vec::new();
            for &id in level {
                changes.extend(self.expand_instance(&mut records, id)?);
            }
            merge_changes(&mut records, changes)?;
        }
        self.transact("Make Local", |document| document.replace_records(records))
    }

    fn branch_as_scene(&self, top: RecordId) -> Result<Records> {
        let mut branch = Records::empty();
        let absolute = |link: &NodeLink| {
            let record = Records::empty().root();
            link.rest.starts_with('/').then(|| NodeLink { record, rest: link.rest.clone() })
        };
        Transfer::new(&self.records, &[top], &mut branch, absolute)?.finish(&mut branch);
        let root = branch.root();
        let root = &mut branch[root];
        root.fields = filtered(&root.fields, |name, _| !is_placement(name));
        *root.meta_mut() = filtered(root.meta(), |name, _| !is_placement(name));
        Ok(branch)
    }

    /// The records, with an instance of `path` where the branch is.
    fn with_instance_at(&self, top: RecordId, path: &ProjectPath) -> Result<Records> {
        let (old, mut records) = (self.records(), self.records().clone());
        let inside: FxHashSet<_> = old.descendants(top).collect();
        let leaves =
            |link: &NodeLink| !inside.contains(&link.record) && !link.rest.starts_with('/');
        let mut store = ResourceStore::of(old, &self.mirror.linked);
        records[top] =
            Record::new(RecordKind::Instance(store.file(path, None)?), old[top].name.clone());
        records[top].parent = old[top].parent;
        records.resources.extend(store.added.into_iter().map(|(number, entry, _)| (number, entry)));
        for id in old.descendants(top) {
            let stays = |name, value: &Stored| {
                id == top && is_placement(name)
                    || value.any_ref(&mut |link| matches!(link, Link::Node(link) if leaves(link)))
            };
            let (fields, meta) =
                (filtered(&old[id].fields, stays), filtered(old[id].meta(), stays));
            if id != top {
                records[id].parent = None;
            }
            if !fields.is_empty() || !meta.is_empty() {
                let holder = if id == top {
                    top
                } else {
                    add_change(&mut records, top, &old.link_path(top, &id.into()))
                };
                (records[holder].fields, *records[holder].meta_mut()) = (fields, meta);
            }
        }
        records.connections.retain(|c| !inside.contains(&c.source.record) || leaves(&c.target));
        relink_scene(&mut records, |link| match link.record {
            id if id != top && inside.contains(&id) => {
                NodeLink { record: top, rest: old.link_path(top, link).into() }
            }
            _ => link.clone(),
        });
        Ok(records)
    }

    /// Puts the records of an instance's scene in its place. Returns the changes that it had,
    /// and the spent copy of that scene's root.
    fn expand_instance(&self, records: &mut Records, id: RecordId) -> Result<Vec<RecordId>> {
        self.check_own(id, "made local")?;
        let name = self.name_of(id);
        let RecordKind::Instance(number) = records[id].kind else {
            refuse!("\"{name}\" is not an instance");
        };
        let Some(source) = self.mirror.linked.scene(number).map(|scene| scene.records()) else {
            refuse!("the scene of \"{name}\" cannot be loaded");
        };
        let changes = std::mem::take(records[id].changes_mut());
        // A child whose name the instance uses too has a number in the live tree, and now needs it.
        for child in changes.iter().chain([&id]).flat_map(|&own| &self.records[own].children) {
            if let Some(node) = self.mirror.node(*child) {
                records[*child].name = self.mirror.tree()[node].name().into();
            }
        }
        let transfer = Transfer::new(source, &[source.root()], records, |_| None)?;
        let root = transfer.finish(records)[&source.root()];
        if !matches!(records[root].kind, RecordKind::Instance(_)) {
            records[id].meta_mut().set(EDITABLE_CHILDREN.into(), None);
        }
        merge(records, id, root);
        // The instance's id stays the node's. The copy of the root only lends its path to links.
        let mut record = records[root].clone();
        (record.name, record.parent) = (records[id].name.clone(), records[id].parent);
        (records[root].name, records[root].parent) = (".".into(), Some(id));
        let below: Vec<_> = record.changes().iter().chain(&record.children).copied().collect();
        below.into_iter().for_each(|child| records[child].parent = Some(id));
        records[id] = record;
        Ok(changes.into_iter().chain([root]).collect())
    }
}

/// Moves what each change says to the record that its node now has, and the links to it too.
fn merge_changes(records: &mut Records, changes: Vec<RecordId>) -> Result<()> {
    let anchor = records.anchorer();
    let said = changes
        .iter()
        .filter(|&&id| records[id].kind == RecordKind::Change && !records[id].says_nothing());
    let places: Vec<_> = said.map(|&change| (change, anchor(&change.into()))).collect();
    drop(anchor);
    for (change, NodeLink { record, rest }) in places {
        let target = match records[record].kind {
            _ if rest.is_empty() => record,
            RecordKind::Instance(_) => {
                let known = records[record].changes().iter().find(|&&id| records[id].name == rest);
                known.copied().unwrap_or_else(|| add_change(records, record, &rest))
            }
            _ => refuse!(
                "the instance changes \"{}\", which its scene no longer has; revert that first",
                records[change].name
            ),
        };
        merge(records, change, target);
    }
    let steps: FxHashMap<_, _> = changes
        .iter()
        .filter_map(|&id| Some((id, (records[id].parent?, records[id].name.clone()))))
        .collect();
    relink_scene(records, |link| match steps.get(&link.record) {
        Some((record, _)) if link.rest.starts_with('/') => {
            NodeLink { record: *record, rest: link.rest.clone() }
        }
        Some((record, path)) => {
            NodeLink { record: *record, rest: format!("{path}/{}", link.rest).into() }
        }
        None => link.clone(),
    });
    records.anchor_links(true);
    changes.into_iter().for_each(|change| records[change].parent = None);
    Ok(())
}

/// Lays what `over` says over `under`, which takes its children too.
fn merge(records: &mut Records, over: RecordId, under: RecordId) {
    let children = std::mem::take(&mut records[over].children);
    adopt(records, under, children);
    let (over, under) = (records[over].clone(), &mut records[under]);
    over.fields.iter().for_each(|(name, value)| _ = under.fields.set(*name, Some(value.clone())));
    over.meta()
        .iter()
        .for_each(|(name, value)| _ = under.meta_mut().set(*name, Some(value.clone())));
    for group in over.groups() {
        if !under.groups().contains(group) {
            under.groups_mut().push(*group);
        }
    }
    under.comments_mut().extend_from_slice(over.comments());
}

fn filtered(fields: &[(Symbol, Stored)], keep: impl Fn(Symbol, &Stored) -> bool) -> Fields<Stored> {
    fields.iter().filter(|(name, value)| keep(*name, value)).cloned().collect()
}
