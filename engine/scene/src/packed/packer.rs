//! Nodes to records: what differs from new nodes, and from new instances.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::scene::Size;
use super::{
    ConnectionRecord, Linked, NodeLink, PackedScene, Pairing, Record, RecordId, RecordKind,
    Records, ResourceStore, SceneId, Stored, Strictness,
};
use crate::file::{MAX_NODE_DEPTH, MAX_NODES};
use crate::{
    Branch, Connection, Entry, Error, Fields, NodeId, Nodes, Persist, Registry, Result, Symbol,
    Type, Value, refuse,
};

pub(crate) struct Packer<'a> {
    nodes: &'a Nodes,
    registry: &'a Registry,
    records: Records,
    linked: Linked,
    resources: ResourceStore<'static>,
    /// Each class's defaults, in the order of its properties.
    class_defaults: FxHashMap<Symbol, Rc<[Value]>>,
    fresh_instances: FxHashMap<SceneId, Rc<Branch>>,
    /// Where each node stands in the records. Complete only when all are packed.
    saved_at: FxHashMap<NodeId, NodeLink>,
    /// Values that hold nodes, which wait for `saved_at`: holder, record, name, and if metadata.
    waiting: Vec<(NodeId, RecordId, Symbol, bool, Value)>,
    connections: Vec<(NodeId, &'a Connection)>,
}

/// The instance whose nodes are being packed.
struct Instance {
    record: RecordId,
    fresh: Rc<Branch>,
    pairing: Pairing,
}

impl<'a> Packer<'a> {
    /// Packs `root` as an instance of `base`, if one is given.
    pub fn pack(
        nodes: &'a Nodes,
        registry: &'a Registry,
        root: NodeId,
        base: Option<&PackedScene>,
    ) -> Result<PackedScene> {
        let mut packer = Self {
            nodes,
            registry,
            records: Records::empty(),
            linked: Linked::new(None, false),
            resources: ResourceStore::default(),
            class_defaults: FxHashMap::default(),
            fresh_instances: FxHashMap::default(),
            saved_at: FxHashMap::default(),
            waiting: Vec::new(),
            connections: Vec::new(),
        };
        packer.own_node(root, base, 1)?;
        packer.link_nodes()?;

        let Self { mut records, mut linked, resources, .. } = packer;
        for (number, record, resource) in resources.added {
            records.resources.insert(number, record);
            resource.into_iter().for_each(|resource| linked.insert(number, resource));
        }
        let size = Size::of(&records, &linked, records.root());
        if size.nodes > MAX_NODES || size.depth > MAX_NODE_DEPTH {
            refuse!(
                "the scene is past the limit of {MAX_NODES} nodes, or of {MAX_NODE_DEPTH} deep"
            );
        }
        Ok(PackedScene::new(None, Arc::new(records), linked, size))
    }

    fn own_node(
        &mut self,
        id: NodeId,
        scene: Option<&PackedScene>,
        depth: usize,
    ) -> Result<RecordId> {
        if depth > MAX_NODE_DEPTH {
            refuse!("nodes are nested past the limit of {MAX_NODE_DEPTH} deep");
        }
        let entry = &self.nodes[id];
        let record = self
            .records
            .add(Record::new(RecordKind::Class(entry.class_name()), entry.name().into()));
        self.saved_at.insert(id, record.into());
        // A scene in no file cannot be referred to, so its nodes are saved as this one's own.
        let instance = match scene.and_then(|scene| Some((scene, scene.path()?))) {
            None => None,
            Some((scene, path)) => {
                let number = self.resources.file(path, None)?;
                self.linked.scenes.entry(number).or_insert_with(|| Ok(scene.clone()));
                self.records[record].kind = RecordKind::Instance(number);
                let fresh = self.fresh_instance(scene)?;
                Some(Instance { record, pairing: Pairing::new(&fresh, self.nodes, id), fresh })
            }
        };
        self.contents(id, record, instance.as_ref(), depth).map(|()| record)
    }

    /// A node that `instance` made. It gets a record only if something in it has changed.
    fn inner_node(
        &mut self,
        id: NodeId,
        twin: NodeId,
        instance: &Instance,
        depth: usize,
    ) -> Result<()> {
        let path = instance.fresh.path_between(instance.fresh.root, twin).unwrap_or_default();
        self.saved_at.insert(id, NodeLink { record: instance.record, rest: path.as_str().into() });
        let change = self.records.add(Record::new(RecordKind::Change, path.into()));
        let place = self.records[instance.record].changes().len();
        self.contents(id, change, Some(instance), depth)?;
        let record = &mut self.records[change];
        if record.values().next().is_some()
            || !record.groups().is_empty()
            || !record.children.is_empty()
        {
            record.parent = Some(instance.record);
            self.records[instance.record].changes_mut().insert(place, change);
        }
        Ok(())
    }

    fn contents(
        &mut self,
        id: NodeId,
        record: RecordId,
        instance: Option<&Instance>,
        depth: usize,
    ) -> Result<()> {
        let nodes = self.nodes;
        let twin = instance.and_then(|i| Some((&i.fresh[i.pairing.twin_of(id)?], &i.pairing)));
        self.state(id, record, twin).map_err(|error| error.context(nodes.node_path(id)))?;
        for child in nodes.children(id) {
            if let Some(instance) = instance
                && let Some(twin) = instance.pairing.twin_of(child)
            {
                self.inner_node(child, twin, instance, depth + 1)?;
            } else {
                let child = self.own_node(child, nodes[child].scene(), depth + 1)?;
                self.records[child].parent = Some(record);
                self.records[record].children.push(child);
            }
        }
        Ok(())
    }

    /// Saves the properties, groups, metadata and connections in which a node differs from its
    /// twin, or else from a new node.
    fn state(
        &mut self,
        id: NodeId,
        record: RecordId,
        twin: Option<(&Entry, &Pairing)>,
    ) -> Result<()> {
        let entry = &self.nodes[id];
        let differs = |value: &Value, theirs: &dyn Fn(&Entry) -> Option<&Value>| {
            twin.is_none_or(|(twin, pairing)| {
                theirs(twin).is_none_or(|theirs| !value.matches_default(&pairing.to_actual(theirs)))
            })
        };
        let mut fields = Fields::default();
        for (name, value) in entry.placeholder().into_iter().flat_map(|p| p.fields.iter()) {
            if differs(value, &|twin| twin.placeholder()?.fields.get(*name)) {
                fields.set(*name, Some(self.store(id, record, *name, false, value.clone())?));
            }
        }
        let defaults = self.defaults(entry, twin);
        for (property, default) in entry.class.properties.iter().zip(defaults.iter()) {
            let mut value = property.get(entry.object());
            if property.value_type.may_hold_node() {
                value = self.nodes.without_freed(value);
            }
            let was_kept = || {
                fields
                    .get(property.name)
                    .is_some_and(|v| property.value_type.conform(&mut v.clone()))
            };
            if !value.matches_default(default) || was_kept() {
                property.conform(entry.class.name, &mut value)?;
                fields
                    .set(property.name, Some(self.store(id, record, property.name, false, value)?));
            }
        }
        self.records[record].fields = fields;

        for group in entry.groups() {
            if twin.is_none_or(|(twin, _)| !twin.groups().contains(group)) {
                self.records[record].groups_mut().push(*group);
            }
        }
        for (name, value) in
            entry.all_meta().iter().filter(|(name, v)| differs(v, &|twin| twin.meta(*name)))
        {
            let mut value = self.nodes.without_freed(value.clone());
            if !Type::Any.conform(&mut value) {
                return Err(Type::Any.refusal(format_args!("the metadata {name}"), &value));
            }
            let stored = self.store(id, record, *name, true, value)?;
            self.records[record].meta_mut().set(*name, Some(stored));
        }
        let is_inherited = |ours: &Connection| {
            twin.is_some_and(|(twin, pairing)| {
                twin.connections().iter().filter(|theirs| theirs.signal == ours.signal).any(
                    |theirs| {
                        let handler = theirs.named_handler();
                        handler.and_then(|(to, name)| Some((pairing.actual_of(to)?, name)))
                            == ours.named_handler()
                    },
                )
            })
        };
        let saved =
            entry.connections().iter().filter(|c| c.persist == Persist::Yes && !is_inherited(c));
        self.connections.extend(saved.map(|connection| (id, connection)));
        Ok(())
    }

    fn defaults(&mut self, entry: &Entry, twin: Option<(&Entry, &Pairing)>) -> Rc<[Value]> {
        let properties = entry.class.properties.iter();
        if let Some((twin, pairing)) = twin {
            return properties.map(|p| pairing.to_actual(&p.get(twin.object()))).collect();
        }
        let made = self.class_defaults.entry(entry.class.name).or_insert_with(|| {
            let fresh = (entry.class.construct)();
            properties.map(|property| property.get(&*fresh)).collect()
        });
        made.clone()
    }

    fn fresh_instance(&mut self, scene: &PackedScene) -> Result<Rc<Branch>> {
        if let Some(fresh) = self.fresh_instances.get(&scene.linked().id) {
            return Ok(fresh.clone());
        }
        let fresh = Rc::new(scene.instantiate_with(self.registry, Strictness::Editor)?);
        Ok(self.fresh_instances.entry(scene.linked().id).or_insert(fresh).clone())
    }

    /// A value's stored form, with the nodes that it holds to be filled in by `link_nodes`.
    fn store(
        &mut self,
        holder: NodeId,
        record: RecordId,
        name: Symbol,
        is_meta: bool,
        value: Value,
    ) -> Result<Stored> {
        let stored = self.resources.store(&value, &|_| Ok(record.into()))?;
        if value.holds_node() {
            self.waiting.push((holder, record, name, is_meta, self.nodes.without_freed(value)));
        }
        Ok(stored)
    }

    fn link_nodes(&mut self) -> Result<()> {
        for (holder, record, name, is_meta, value) in self.waiting.drain(..) {
            let stored = self.resources.store(&value, &|target| {
                self.saved_at.get(&target).cloned().ok_or_else(|| {
                    let (holder, target) =
                        (self.nodes.node_path(holder), self.nodes.node_path(target));
                    Error::new(format!(
                        "{holder}: {name} holds {target}, which is not among the nodes kept"
                    ))
                })
            })?;
            let record = &mut self.records[record];
            let fields = if is_meta { record.meta_mut() } else { &mut record.fields };
            fields.set(name, Some(stored));
        }
        // A connection to a node that is not kept is not one among the nodes kept.
        self.records.connections.extend(self.connections.iter().filter_map(
            |(source, connection)| {
                let (target, handler) = connection.named_handler()?;
                let (source, target) =
                    (self.saved_at.get(source)?.clone(), self.saved_at.get(&target)?.clone());
                Some(ConnectionRecord { source, signal: connection.signal, target, handler })
            },
        ));
        Ok(())
    }
}
