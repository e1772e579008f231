//! Operations that change what a node is: its class, or its being the root.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DAffine2;
use pyssel_scene::{
    Class, ClassKind, ConnectionRecord, NodeLink, Record, RecordId, RecordKind, Records, Result,
    Value, refuse,
};

use super::naming::Namer;
use super::transfer::relink_nodes;
use crate::Document;
use crate::edit::{Edit, vacant_record};
use crate::inner_nodes::EDITABLE_CHILDREN;

impl Document {
    /// Refuses a selection in which some node's class is another scene's to choose.
    pub fn check_class_can_change(&self) -> Result<()> {
        for &id in self.selection.ids() {
            self.check_own(id, "given another class")?;
            if let Some(scene) = self.source_scene(id) {
                refuse!("\"{}\" has its class from {scene}; make it local first", self.name_of(id));
            }
        }
        Ok(())
    }

    /// Gives the selected nodes another class. Values that it has no property for stay in the file.
    pub fn change_class(&mut self, class: &Class) -> Result<()> {
        if class.kind != ClassKind::Node {
            refuse!("{} is not a node class", class.name);
        }
        self.check_class_can_change()?;
        let kind = RecordKind::Class(class.name);
        let others = self.selection.ids().iter().filter(|&&id| self.records[id].kind != kind);
        let mut changed: Vec<_> = others.map(|&id| (id, self.records[id].clone())).collect();
        changed.iter_mut().for_each(|(_, record)| record.kind = kind);
        self.transact("Change Class", |document| {
            document.swap_records(changed, document.records.root());
            Ok(())
        })
    }

    /// Makes a node the root, with the old root as its last child. Nothing moves in the world.
    pub fn make_root(&mut self, id: RecordId) -> Result<()> {
        self.check_own(id, "made the root")?;
        let Some(parent) = self.records[id].parent else {
            refuse!("\"{}\" is the root already", self.name_of(id));
        };
        let (old_root, old_space) = (self.records.root(), self.parent_transform(id));
        let mut changed = BTreeMap::new();
        // A path out of the scene starts at whichever node is its root.
        let follow = |link: &NodeLink| match link.rest.split('/').next() {
            Some("..") => NodeLink { record: id, rest: link.rest.clone() },
            _ => link.clone(),
        };
        for other in self.records.descendants(old_root) {
            if [old_root, parent, id].contains(&other)
                || self.records[other].values().any(Value::holds_node)
            {
                relink_nodes(changed.entry(other).or_insert(self.records[other].clone()), follow);
            }
        }
        let mut change =
            |id, change: &dyn Fn(&mut Record)| changed.get_mut(&id).into_iter().for_each(change);
        change(parent, &|parent| parent.children.retain(|&child| child != id));
        change(old_root, &|root| {
            (root.name, root.parent) = (Namer::default().claim(self, id, &root.name), Some(id));
            if self.has_editable_children(old_root) {
                root.meta_mut().set(EDITABLE_CHILDREN.into(), Some(Value::True));
            }
        });
        change(id, &|root| {
            root.parent = None;
            root.children.push(old_root);
        });
        let connections = self.records.connections.iter();
        let connections = connections
            .map(|c| ConnectionRecord {
                source: follow(&c.source),
                target: follow(&c.target),
                ..*c
            })
            .collect();
        // A root and its only child may be alike in all things, and then swap without a trace.
        let if_alike = (self.records[id].name == self.records[old_root].name).then(|| self.text());
        self.transact("Make Root", |document| {
            document.selection = [id].into_iter().collect();
            document.edit(Edit::Connections(connections));
            document.swap_records(changed.into_iter().collect(), id);
            document.check_limits()?;
            document.stay_in_world(&[(id, old_space)])?;
            document.stay_in_world(&[(old_root, DAffine2::IDENTITY)])?;
            if if_alike.is_some_and(|before| before == document.text()) {
                refuse!("it is just like the root, so that would change nothing");
            }
            Ok(())
        })
    }

    /// Takes what differs in a changed clone of the records, in which ids mean what they did.
    pub(crate) fn replace_records(&mut self, mut new: Records) -> Result<()> {
        while self.records.id_count() < new.id_count() {
            Arc::make_mut(&mut self.records).add(vacant_record());
        }
        let differing = new.all_mut().filter(|(id, record)| self.records[*id] != **record);
        let changed = differing
            .map(|(id, record)| (id, std::mem::replace(record, vacant_record())))
            .collect();
        for (number, resource) in std::mem::take(&mut new.resources) {
            self.edit(Edit::Resource(number, Some(resource)));
        }
        self.swap_records(changed, new.root());
        self.edit(Edit::Connections(std::mem::take(&mut new.connections)));
        crate::history::drop_aside(new);
        self.check_limits()
    }

    fn swap_records(&mut self, changed: Vec<(RecordId, Record)>, root: RecordId) {
        let ids: Vec<_> = changed.iter().map(|(id, _)| *id).collect();
        self.edit(Edit::Records(changed, root));
        // Only the new nodes can tell their classes.
        let records = Arc::make_mut(&mut self.records);
        for id in ids {
            self.mirror
                .known_class(id)
                .into_iter()
                .for_each(|class| records[id].fields.standardize(class));
        }
    }
}
