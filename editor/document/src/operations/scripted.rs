//! Code as an edit: it runs on a copy of the live tree, and what it changed there becomes one undo step.

use std::sync::Arc;

use pyssel_scene::{
    Fields, Handle, NodeId, Record, RecordId, RecordKind, ResourceStore, Result, Symbol, Tree,
    Typed, Value,
};
use rustc_hash::FxHashMap;

use crate::edit::Edit;
use crate::{Document, Holder, Mirror};

/// A copy of the scene, and how it stood before the code ran.
struct Scratch {
    mirror: Mirror,
    before: FxHashMap<NodeId, State>,
    resources_before: Vec<(u32, Fields<Value>)>,
    /// The record of each of the scene's own nodes, and of each that the code added.
    records: FxHashMap<NodeId, RecordId>,
}

struct State {
    name: String,
    properties: Vec<(Symbol, Value)>,
    meta: Vec<(Symbol, Value)>,
    groups: Vec<Symbol>,
}

impl State {
    fn of(tree: &Tree, id: NodeId) -> Result<Self> {
        let entry = tree.entry(id)?;
        let (meta, groups) = (entry.all_meta().to_vec(), entry.groups().to_vec());
        Ok(Self { name: entry.name().into(), properties: tree.properties(id)?, meta, groups })
    }
}

impl Document {
    /// Runs `code` on `mirror`, a new mirror of this scene. Keeps the properties, names, groups and
    /// metadata that it changes in the scene's own nodes and resources, and the nodes that it adds,
    /// moves and frees. If it fails, nothing is kept.
    pub(crate) fn run_code<T>(
        &mut self,
        label: &str,
        mut mirror: Mirror,
        code: impl FnOnce(&mut Tree) -> Result<T>,
    ) -> Result<T> {
        let tree = mirror.tree();
        let before = tree
            .descendants(tree.root())
            .map(|id| Ok((id, State::of(tree, id)?)))
            .collect::<Result<_>>()?;
        let own = self
            .records
            .descendants(self.records.root())
            .filter(|&id| self.records[id].kind != RecordKind::Change);
        let own: Vec<_> = own.filter_map(|id| Some((mirror.node(id)?, id))).collect();
        let embedded = self
            .records
            .resources
            .keys()
            .filter(|&&number| self.records.resource_path(number).is_none());
        let resources_before = embedded
            .filter_map(|n| Some((*n, mirror.linked.resources.get(n)?.saved_fields())))
            .collect();

        // The scene's problems have been told already.
        mirror.take_messages();
        let result = code(mirror.tree_mut());
        self.mirror.pass_on(mirror.take_messages());
        let result = result?;
        let mut scratch =
            Scratch { mirror, before, resources_before, records: own.iter().copied().collect() };
        self.transact(label, |document| {
            let kept = document.take_structure(&mut scratch, &own)?;
            kept.into_iter()
                .try_for_each(|(node, record)| document.take_state(&scratch, node, record))?;
            document.take_resources(&scratch)?;
            document.check_limits().map(|()| result)
        })
    }

    /// Returns the nodes that are in the scene now, with their records.
    fn take_structure(
        &mut self,
        scratch: &mut Scratch,
        own: &[(NodeId, RecordId)],
    ) -> Result<Vec<(NodeId, RecordId)>> {
        let tree = scratch.mirror.tree();
        let stays = |node| {
            tree.ancestry(node)
                .all(|id| tree[id].is_inside_tree() && !tree[id].is_queued_for_free())
        };
        let is_kept = |node| !tree.is_freed(node) && stays(node);
        let mut kept: Vec<_> = own.iter().copied().filter(|&(node, _)| is_kept(node)).collect();
        if kept.first().map(|&(_, record)| record) != Some(self.records.root()) {
            pyssel_scene::refuse!("the scene's root cannot be deleted");
        }
        // Parents first, so that no move puts a record under itself on the way.
        kept.sort_by_cached_key(|&(node, _)| tree.ancestry(node).count());
        let mut next = 0;
        while let Some(&(parent_node, parent)) = kept.get(next) {
            let mut index = 0;
            for node in tree.children(parent_node).filter(|&node| is_kept(node)) {
                let record = match scratch.records.get(&node) {
                    Some(&record) => record,
                    None if scratch.before.contains_key(&node) || tree[node].owner().is_some() => {
                        continue;
                    }
                    None => {
                        let record = self.record_like(tree, node)?;
                        scratch.records.insert(node, record);
                        kept.push((node, record));
                        record
                    }
                };
                self.edit(Edit::Place(record, Some((parent, index))));
                index += 1;
            }
            next += 1;
        }
        let gone = own.iter().filter(|&&(node, _)| !is_kept(node)).map(|&(_, record)| record);
        let gone: crate::Selection = gone.collect();
        self.delete(&gone.tops(&self.records));
        let selected = self.selection.ids().iter().copied().filter(|&id| !gone.contains(id));
        self.selection = selected.collect();
        Ok(kept)
    }

    fn record_like(&mut self, tree: &Tree, node: NodeId) -> Result<RecordId> {
        let mut kind = RecordKind::Class(tree[node].class_name());
        if let Some(path) = tree[node].scene().and_then(|scene| scene.path()) {
            let mut store = ResourceStore::of(&self.records, &self.mirror.linked);
            kind = RecordKind::Instance(store.file(path, None)?);
            self.add_resources(store.added);
        }
        Ok(Arc::make_mut(&mut self.records).add(Record::new(kind, tree[node].name().into())))
    }

    fn take_state(&mut self, scratch: &Scratch, node: NodeId, record: RecordId) -> Result<()> {
        let (now, holder) = (State::of(scratch.mirror.tree(), node)?, Holder::Node(record));
        let as_added;
        let was = match scratch.before.get(&node) {
            Some(before) => before,
            None => {
                as_added = State::of(
                    self.mirror.tree(),
                    self.mirror.node(record).ok_or_else(super::no_node)?,
                )?;
                &as_added
            }
        };
        let is_new = !scratch.before.contains_key(&node);
        if now.name != was.name {
            self.edit(Edit::Name(record, now.name.into()));
        }
        for ((name, value), (_, old)) in now.properties.iter().zip(&was.properties) {
            let own = self.own_value(scratch, value);
            if if is_new { !own.matches_default(old) } else { value != old } {
                self.set_property(holder, *name, own)?;
            }
        }
        for group in now.groups.iter().chain(&was.groups) {
            if now.groups.contains(group) != was.groups.contains(group) {
                self.set_in_group(record, *group, now.groups.contains(group))?;
            }
        }
        for (name, _) in was.meta.iter().filter(|entry| !now.meta.contains(entry)) {
            self.set_meta(record, *name, None)?;
        }
        for (name, value) in now.meta.iter().filter(|entry| !was.meta.contains(entry)) {
            self.set_meta(record, *name, Some(self.own_value(scratch, value)))?;
        }
        Ok(())
    }

    fn take_resources(&mut self, scratch: &Scratch) -> Result<()> {
        for (number, before) in &scratch.resources_before {
            let resource = &scratch.mirror.linked.resources[number];
            let now = resource.saved_fields();
            for property in
                resource.class().properties.iter().filter(|p| now.get(p.name) != before.get(p.name))
            {
                let value = self.own_value(scratch, &resource.property(property.name)?);
                self.set_property(Holder::Resource(*number), property.name, value)?;
            }
        }
        Ok(())
    }

    /// A value of the copy, with its nodes and embedded resources changed for this document's.
    fn own_value(&self, scratch: &Scratch, value: &Value) -> Value {
        let tree = scratch.mirror.tree();
        value.map_refs(|handle| match handle {
            Handle::Node(node) => {
                let nearest =
                    tree.ancestry(*node).find_map(|id| Some((id, *scratch.records.get(&id)?)));
                let own = nearest.and_then(|(id, record)| {
                    self.mirror
                        .tree()
                        .find_node(self.mirror.node(record)?, &tree.path_between(id, *node)?)
                });
                own.to_value()
            }
            Handle::Resource(resource) => {
                let number = scratch.mirror.linked.number_of(resource);
                let own = number.and_then(|number| self.mirror.linked.resources.get(&number));
                Value::Ref(Handle::Resource(own.unwrap_or(resource).clone()))
            }
        })
    }
}
