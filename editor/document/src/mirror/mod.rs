//! A document's records as a live tree in edit mode, patched by each edit.

mod inner;
mod placing;
mod relations;
mod remaking;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use pyssel_scene::{
    Class, ConnectionRecord, Error, Fields, Library, Linked, Message, Mode, NodeId, NodeLink,
    Persist, Project, ProjectPath, RecordId, RecordKind, Records, Resource, ResourceRecord, Result,
    SceneId, Stored, Strictness, Symbol, Tree, TreeOptions, Value, Warning, WarningKind,
};
use pyssel_scene_2d::Tree2D;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::edit::Edit;

/// Shows the records, and is never read back into them: what a tool class computes is not saved.
pub struct Mirror {
    tree: Tree,
    project: Project,

    pub(crate) linked: Linked,
    /// By the record's index. An entry may name a node that has been freed.
    nodes: Vec<Option<NodeId>>,
    /// `node_defaults` makes a whole instance, too much to do for each frame of a drag.
    defaults: FxHashMap<RecordId, Rc<[Value]>>,
    /// Those that hold no node are the same for every node of a class and a scene.
    shared_defaults: FxHashMap<(Symbol, Option<SceneId>), Rc<[Value]>>,
    /// The change that stands for each editable child.
    inner: FxHashMap<NodeId, RecordId>,
    /// Instances whose editable children may have come or gone in this step.
    pub(crate) unlisted: Vec<RecordId>,
    /// Nodes whose names were taken, by siblings that the same step may rename or move.
    misnamed: Vec<RecordId>,
    /// New resources may hold each other, so a run of them is linked after the last.
    unlinked: Vec<u32>,
    /// Newly made nodes that refer to others, which the same step may have yet to make.
    unsettled: Vec<RecordId>,
    /// Every record that holds a node or a list, and perhaps some that did. Most have neither, so wires
    /// and conflicts are found without reading the whole scene.
    intricate: BTreeSet<RecordId>,
    /// What was wrong with the scene when this was built.
    problems: Vec<Warning>,
    messages: Rc<RefCell<Vec<Message>>>,
}

impl Mirror {
    /// `as_read` says that the records are just as the file at `path` has them.
    pub(crate) fn build(
        library: &Library,
        project: &Project,
        records: &Records,
        path: Option<&ProjectPath>,
        as_read: bool,
    ) -> Result<Self> {
        let mut tree =
            Tree::new(library.clone(), TreeOptions { mode: Mode::Edit, ..project.into() });
        let messages = Rc::<RefCell<Vec<_>>>::default();
        let sink = messages.clone();
        tree.set_output(move |message| sink.borrow_mut().push(message));
        let linked = Linked::new(path.map(|path| library.file(path)), as_read);
        let mut mirror = Self {
            tree,
            project: project.clone(),
            problems: Vec::new(),
            linked,
            nodes: Vec::new(),
            defaults: FxHashMap::default(),
            shared_defaults: FxHashMap::default(),
            inner: FxHashMap::default(),
            unlisted: Vec::new(),
            misnamed: Vec::new(),
            unlinked: Vec::new(),
            unsettled: Vec::new(),
            intricate: BTreeSet::new(),
            messages,
        };
        mirror.link(records, records.root(), path)?;
        let (root, warnings) = mirror.make_branch(records, records.root())?;
        mirror.pass_on(warnings.iter().cloned().map(Message::Warning).collect());
        mirror.problems = warnings;
        mirror.tree.start_scene(root)?;
        Ok(mirror)
    }

    /// Becomes a new mirror of `records`, and tells only of the problems that are new.
    pub(crate) fn rebuild(
        &mut self,
        library: &Library,
        project: &Project,
        records: &Records,
        path: Option<&ProjectPath>,
    ) {
        let new = match Self::build(library, project, records, path, false) {
            Ok(new) => new,
            Err(error) => {
                // An empty picture, rather than one of other records.
                self.nodes.clear();
                self.intricate = records.descendants(records.root()).collect();
                _ = self.tree.unload_current_scene();
                return self.after_patch(Err(error));
            }
        };
        let known: FxHashSet<_> =
            self.problems.iter().map(|problem| problem.error.cause()).collect();
        let is_news = |message: &Message| !matches!(message, Message::Warning(w) if known.contains(w.error.cause()));
        let messages =
            self.take_messages().into_iter().chain(new.take_messages().into_iter().filter(is_news));
        new.pass_on(messages.collect());
        *self = new;
    }

    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    pub(crate) fn tree_mut(&mut self) -> &mut Tree {
        &mut self.tree
    }

    /// What the scene's tool classes have printed, and its problems, since the last call.
    pub fn take_messages(&self) -> Vec<Message> {
        self.messages.take()
    }

    pub(crate) fn pass_on(&self, messages: Vec<Message>) {
        self.messages.borrow_mut().extend(messages);
    }

    #[inline]
    pub fn node(&self, record: RecordId) -> Option<NodeId> {
        self.nodes.get(record.index())?.filter(|&id| !self.tree.is_freed(id))
    }

    /// The record that answers for a node: its own, its change if it is an editable child, or else
    /// that of the instance or tool that made it.
    pub fn record_of(&self, node: NodeId) -> Option<RecordId> {
        self.tree
            .ancestry(node)
            .find_map(|id| self.own_record(id).or_else(|| self.inner_record(id)))
    }

    /// The record that made this very node, if the scene's own did.
    pub(crate) fn own_record(&self, node: NodeId) -> Option<RecordId> {
        let origin = self.tree[node].origin()?;
        (origin.scene == self.linked.id).then_some(origin.record)
    }

    /// Whether a node comes from a file, this scene's or an instance's, and not from a tool class.
    pub fn is_authored(&self, node: NodeId) -> bool {
        let made_by =
            std::iter::successors(Some(node), |&id| self.tree.entry(id).ok()?.owner()).last();
        made_by
            .and_then(|id| self.tree.entry(id).ok()?.origin())
            .is_some_and(|origin| origin.scene == self.linked.id)
    }

    /// What stopped a node, or keeps it from drawing.
    pub fn error_of(&self, node: NodeId) -> Option<&Error> {
        self.tree.entry(node).ok()?.stopped_by().or_else(|| self.tree.stage()?.draw_error(node))
    }

    pub fn errors(&self) -> impl Iterator<Item = &Error> {
        let any_ever = self.tree.tree_error_version() > 0;
        self.tree
            .descendants(self.tree.root())
            .take_while(move |_| any_ever)
            .filter_map(|node| self.error_of(node))
    }

    /// The class of a record's node, unless that is a placeholder.
    pub fn known_class(&self, record: RecordId) -> Option<&'static Class> {
        let entry = &self.tree[self.node(record)?];
        (!entry.is_placeholder()).then(|| entry.class())
    }

    pub fn link_to(&self, node: NodeId) -> Option<NodeLink> {
        let record = self.tree.ancestry(node).find_map(|id| self.own_record(id))?;
        let path = self.tree.path_between(self.node(record)?, node)?;
        Some(NodeLink { record, rest: if path == "." { Default::default() } else { path.into() } })
    }

    pub fn find(&self, link: &NodeLink) -> Option<NodeId> {
        self.tree.find_written(self.node(link.record)?, &link.rest)
    }

    pub fn revive(&self, value: &Stored) -> Value {
        self.linked.revive(value, &mut |link| self.find(link))
    }

    /// What a record's properties are when it does not set them, in class order.
    pub(crate) fn defaults(&mut self, record: RecordId) -> Result<Rc<[Value]>> {
        if let Some(known) = self.defaults.get(&record) {
            return Ok(known.clone());
        }
        let node = self.node(record).ok_or_else(crate::operations::no_node)?;
        let entry = &self.tree[node];
        let kind = (entry.owner().is_none())
            .then(|| (entry.class().name, entry.scene().map(|scene| scene.linked().id)));
        if let Some(known) = kind.and_then(|kind| self.shared_defaults.get(&kind)) {
            return Ok(known.clone());
        }
        let fresh = self.tree.node_defaults(node, self.tree.root())?;
        let values: Rc<[_]> =
            self.tree.properties(fresh)?.into_iter().map(|(_, value)| value).collect();
        self.tree.free(fresh)?;
        match kind.filter(|_| !values.iter().any(Value::holds_node)) {
            Some(kind) => self.shared_defaults.insert(kind, values.clone()),
            None => self.defaults.insert(record, values.clone()),
        };
        Ok(values)
    }

    /// Follows an edit that has been applied to `records`, given its inverse.
    pub(crate) fn patch(&mut self, records: &Records, inverse: &Edit, own: Option<&ProjectPath>) {
        if !matches!(inverse, Edit::Resource(..) | Edit::All(_)) {
            self.link_new_resources(records, own);
        }
        match inverse {
            Edit::Fields(id, _) | Edit::Meta(id, _) => self.note_if_intricate(records, *id),
            Edit::Records(old, _) => {
                old.iter().for_each(|(id, _)| self.note_if_intricate(records, *id))
            }
            _ => {}
        }
        let patched = match inverse {
            Edit::Fields(id, old) => self.patch_fields(*id, old, &records[*id].fields),
            Edit::Meta(id, old) => {
                self.unlisted
                    .extend(matches!(records[*id].kind, RecordKind::Instance(_)).then_some(*id));
                self.patch_meta(*id, old, records[*id].meta())
            }
            Edit::Name(id, _) => self.patch_name(records, *id),
            Edit::Groups(id, old) => self.patch_groups(*id, old, records[*id].groups()),
            Edit::Place(id, _) => self.patch_place(records, *id, own),
            Edit::Children(old) => self.patch_children(records, old, own),
            Edit::Resource(number, old) => {
                // A resource that is changed in place may take one that has just been added.
                if old.is_some() && records.resources.contains_key(number) {
                    self.link_new_resources(records, own);
                }
                self.patch_resource(records, *number, old.as_ref())
            }
            Edit::Records(old, _) => self.patch_records(records, old, own),
            Edit::All(_) => {
                self.remake(records, own);
                Ok(())
            }
            Edit::Connections(old) => {
                self.patch_connections(old, &records.connections);
                Ok(())
            }
        };
        self.after_patch(patched);
    }

    /// Ends a step, whose nodes are now all there.
    pub(crate) fn settle(&mut self, records: &Records, own: Option<&ProjectPath>) {
        self.link_new_resources(records, own);
        if !self.misnamed.is_empty() {
            let renamed = self.settle_names(records);
            self.after_patch(renamed);
        }
        for id in std::mem::take(&mut self.unsettled) {
            let patched = self.patch_fields(id, &Fields::default(), &records[id].fields);
            let patched = patched.and(self.patch_meta(id, &[], records[id].meta()));
            self.after_patch(patched);
        }
    }

    /// Among them are all the records in the scene that hold a node or a list.
    pub fn intricate_records(&self, records: &Records) -> impl Iterator<Item = RecordId> {
        self.intricate.iter().copied().filter(|&id| records.is_in_scene(id))
    }

    fn note_if_intricate(&mut self, records: &Records, id: RecordId) {
        if records[id].values().any(|value| matches!(value, Value::List(_)) || value.holds_node()) {
            self.intricate.insert(id);
        }
    }

    fn after_patch(&mut self, patched: Result<()>) {
        // The records are right whatever became of the picture of them.
        if let Err(error) = patched {
            self.tree.warn(WarningKind::Refused, error);
        }
        self.tree.wake_tree(std::time::Duration::ZERO);
    }

    fn link(&mut self, records: &Records, top: RecordId, own: Option<&ProjectPath>) -> Result<()> {
        self.tree.library().link_for_mending(records, &mut self.linked, top, own)
    }

    fn link_new_resources(&mut self, records: &Records, own: Option<&ProjectPath>) {
        if !self.unlinked.is_empty() {
            let numbers = std::mem::take(&mut self.unlinked);
            let linked = self.tree.library().link_only(records, &mut self.linked, &numbers, own);
            self.after_patch(linked);
        }
    }

    fn make_branch(&mut self, records: &Records, top: RecordId) -> Result<(NodeId, Vec<Warning>)> {
        for id in records.descendants(top) {
            self.unlisted
                .extend(crate::inner_nodes::has_editable_children(records, id).then_some(id));
            self.note_if_intricate(records, id);
        }
        let mut builder = self.tree.builder(Strictness::Editor);
        let node = builder.branch(records, &self.linked, top, &mut self.nodes)?;
        Ok((node, builder.into_warnings()))
    }

    fn patch_fields(
        &mut self,
        record: RecordId,
        old: &Fields<Stored>,
        new: &Fields<Stored>,
    ) -> Result<()> {
        let Some(node) = self.node(record) else { return Ok(()) };
        let changed = new.iter().filter(|(name, value)| old.get(*name) != Some(value));
        let removed = old.iter().filter(|(name, _)| new.get(*name).is_none());
        let properties = &self.tree[node].class().properties;
        for &(name, _) in changed.chain(removed) {
            let Some(index) = properties.iter().position(|own| own.name == name) else { continue };
            let (property, stored) = (&properties[index], new.get(name));
            let value = stored.map(|stored| self.revive(stored));
            if value.is_none_or(|value| self.tree.set_property(node, property.name, value).is_err())
            {
                let default = self.defaults(record)?[index].clone();
                self.tree.set_property(node, property.name, default)?;
            }
        }
        // The new value may be the mending of what stopped it.
        self.tree.resume_node(node)?;
        self.tree.reinitialize(node)
    }

    fn patch_resource(
        &mut self,
        records: &Records,
        number: u32,
        old: Option<&ResourceRecord>,
    ) -> Result<()> {
        let live = self.linked.resources.get(&number);
        let (
            Some(live),
            Some(ResourceRecord::Embedded { .. }),
            Some(ResourceRecord::Embedded { fields, .. }),
        ) = (live, old, records.resources.get(&number))
        else {
            self.linked.forget(number);
            self.unlinked.push(number);
            return Ok(());
        };
        // In place, so that every node that shares it sees the change.
        let defaults = Resource::of_class(live.class());
        for property in &live.class().properties {
            let value = fields.get(property.name).map(|stored| self.revive(stored));
            if value.is_none_or(|value| live.set_property(property.name, value).is_err()) {
                live.set_property(property.name, defaults.property(property.name)?)?;
            }
        }
        Ok(())
    }

    fn patch_connections(&mut self, old: &[ConnectionRecord], new: &[ConnectionRecord]) {
        let resolved = |connections: &[ConnectionRecord]| -> Vec<_> {
            let ends = |c: &ConnectionRecord| {
                Some((self.find(&c.source)?, c.signal, self.find(&c.target)?, c.handler))
            };
            connections.iter().filter_map(ends).collect()
        };
        let (old, new) = (resolved(old), resolved(new));
        let (was, is): (FxHashSet<_>, FxHashSet<_>) = (old.iter().collect(), new.iter().collect());
        for &(source, signal, target, handler) in old.iter().filter(|ends| !is.contains(ends)) {
            let mut made = self.tree.signal_connections(source);
            let found = made
                .find(|c| c.signal == signal && c.named_handler() == Some((target, handler)))
                .map(|c| c.id);
            drop(made);
            found.into_iter().for_each(|id| _ = self.tree.disconnect(id));
        }
        for &(source, signal, target, handler) in new.iter().filter(|ends| !was.contains(ends)) {
            // A broken connection was reported when the scene was opened.
            _ = self.tree.connect(source, signal, target, handler, Persist::Yes);
        }
    }

    /// Whether the scene has an instance of `path` at any depth, or one that could not be loaded,
    /// which a change to any scene may mend.
    pub(crate) fn may_use_scene(&self, records: &Records, path: &ProjectPath) -> bool {
        let is_broken = |id| matches!(records[id].kind, RecordKind::Instance(n) if self.linked.scene(n).is_none());
        self.chain_to(records, path).is_some() || records.descendants(records.root()).any(is_broken)
    }

    /// The instances that lead from this scene to the one at `path`, if any do.
    pub(crate) fn chain_to(&self, records: &Records, path: &ProjectPath) -> Option<String> {
        records.resources.keys().find_map(|&number| self.linked.scene(number)?.chain_to(path))
    }
}
