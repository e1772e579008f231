//! Editable children: the nodes inside an instance, when the scene asks to work on them.
//!
//! Each has a change among the records, so it is selected and edited by a record id as any node is.
//! A change that says nothing is never written, so making one is no edit and needs no undo.

use std::sync::Arc;

use pyssel_scene::{Record, RecordId, RecordKind, Records, Result, Value, refuse};
use rustc_hash::FxHashMap;

use crate::Document;

pub(crate) const EDITABLE_CHILDREN: &str = "edit-children";

pub(crate) fn has_editable_children(records: &Records, id: RecordId) -> bool {
    let mut meta = records[id].meta().iter();
    matches!(records[id].kind, RecordKind::Instance(_))
        && (id == records.root()
            || meta.any(|(name, value)| name.name() == EDITABLE_CHILDREN && !value.is_nil()))
}

impl Document {
    /// True of the root of an inherited scene too.
    pub fn has_editable_children(&self, id: RecordId) -> bool {
        has_editable_children(&self.records, id)
    }

    /// Shows or hides the nodes inside instances. What the scene changes in them stays either way.
    pub fn set_editable_children(&mut self, ids: &[RecordId], editable: bool) -> Result<()> {
        for &id in ids {
            self.check_own(id, "opened for editing")?;
            if !matches!(self.records[id].kind, RecordKind::Instance(_)) {
                refuse!("\"{}\" is not an instance", self.name_of(id));
            }
            if id == self.records.root() {
                refuse!("the nodes that a scene inherits are always editable");
            }
        }
        self.transact("Editable Children", |document| {
            let value = editable.then_some(Value::True);
            ids.iter()
                .try_for_each(|&id| document.set_meta(id, EDITABLE_CHILDREN.into(), value.clone()))
        })
    }

    /// Whether the record stands for a node that an instance made.
    pub fn is_inner(&self, id: RecordId) -> bool {
        self.records[id].kind == RecordKind::Change
    }

    /// A node's name. The record of an inner node has its whole path in the instance.
    pub fn name_of(&self, id: RecordId) -> &str {
        self.records[id].name.rsplit('/').next().unwrap_or_default()
    }

    /// The scene that an instance is of, or that an inner node comes from.
    pub fn source_scene(&self, id: RecordId) -> Option<&pyssel_scene::ProjectPath> {
        match self.records[id].kind {
            RecordKind::Instance(number) => self.records.resource_path(number),
            RecordKind::Change => self.source_scene(self.records[id].parent?),
            RecordKind::Class(_) => None,
        }
    }

    /// The nodes that a designer sees under one: its editable children, then the scene's own. Those
    /// that are added inside a closed instance count as its children.
    pub fn shown_children(&self, id: RecordId) -> Vec<RecordId> {
        let (record, mirror) = (&self.records[id], &self.mirror);
        let node = mirror.node(id).filter(|_| !matches!(record.kind, RecordKind::Class(_)));
        let nodes = node.into_iter().flat_map(|node| mirror.tree().children(node));
        let hidden = record.changes().iter().filter(|&&change| !self.is_shown(change));
        let own = hidden.flat_map(|&change| &self.records[change].children).chain(&record.children);
        nodes.filter_map(|node| mirror.inner_record(node)).chain(own.copied()).collect()
    }

    /// The node that has this one among its [`Self::shown_children`].
    pub fn shown_parent(&self, id: RecordId) -> Option<RecordId> {
        let live = || self.mirror.record_of(self.mirror.tree()[self.mirror.node(id)?].parent()?);
        live().or_else(|| self.records.ancestry(id).skip(1).find(|&id| self.is_shown(id)))
    }

    /// The node and those above it, through the inner nodes of instances too.
    pub fn shown_ancestry(&self, id: RecordId) -> impl Iterator<Item = RecordId> {
        std::iter::successors(Some(id), |&id| self.shown_parent(id))
    }

    /// Refuses what only the node's own scene can do to it.
    pub fn check_own(&self, id: RecordId, verb: &str) -> Result<()> {
        match self.source_scene(id).filter(|_| self.is_inner(id)) {
            Some(scene) => {
                refuse!("\"{}\" belongs to {scene}, and can be {verb} only there", self.name_of(id))
            }
            None => Ok(()),
        }
    }

    /// Ends a step, or the making of the live tree.
    pub(crate) fn settle(&mut self) {
        self.mirror.settle(&self.records, self.path.as_ref());
        let mut has_changed = false;
        for instance in std::mem::take(&mut self.mirror.unlisted) {
            if self.has_editable_children(instance) {
                self.show_inner_nodes(instance);
                has_changed = true;
            } else {
                for &change in self.records[instance].changes() {
                    has_changed |= self.mirror.hide_inner(change);
                }
            }
        }
        if has_changed {
            self.mirror.forget_freed_inner();
            self.outline_revision += 1;
        }
        let selected = self.selection.ids().iter().copied();
        if !selected.clone().all(|id| self.is_shown(id)) {
            self.selection = selected.filter(|&id| self.is_shown(id)).collect();
        }
    }

    fn is_shown(&self, id: RecordId) -> bool {
        !self.is_inner(id)
            || self.mirror.node(id).and_then(|node| self.mirror.inner_record(node)) == Some(id)
    }

    fn show_inner_nodes(&mut self, instance: RecordId) {
        let changes = self.records[instance].changes().iter();
        let known: FxHashMap<_, _> =
            changes.filter_map(|&id| Some((self.mirror.node(id)?, id))).collect();
        for (node, path) in self.mirror.inner_nodes(instance) {
            let change = known.get(&node).copied();
            let change = change
                .unwrap_or_else(|| add_change(Arc::make_mut(&mut self.records), instance, &path));
            self.mirror.show_inner(node, change);
        }
    }
}

/// Gives an instance a last change, which says nothing yet.
pub(crate) fn add_change(records: &mut Records, instance: RecordId, path: &str) -> RecordId {
    let change = records.add(Record::new(RecordKind::Change, path.into()));
    records[change].parent = Some(instance);
    records[instance].changes_mut().push(change);
    change
}
