//! A document's records as a live tree in edit mode, patched by each edit.

use std::cell::RefCell;
use std::rc::Rc;

use pyssel_scene::{
    Class, ConnectionRecord, Error, Fields, Library, Linked, Message, Mode, NodeId, NodeLink,
    Persist, Project, ProjectPath, RecordId, RecordKind, Records, Resource, ResourceRecord, Result,
    Stored, Strictness, Symbol, Tree, TreeOptions, Value, Warning, WarningKind,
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
    /// Newly made nodes that refer to others, which the same step may have yet to make.
    unsettled: Vec<RecordId>,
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
            unsettled: Vec::new(),
            messages,
        };
        let (root, warnings) = mirror.make_branch(records, records.root(), path)?;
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

    pub fn node(&self, record: RecordId) -> Option<NodeId> {
        self.nodes.get(record.index())?.filter(|&id| !self.tree.is_freed(id))
    }

    /// The record that answers for a node: its own, or that of the instance or tool that made it.
    pub fn record_of(&self, node: NodeId) -> Option<RecordId> {
        let origins = self.tree.ancestry(node).filter_map(|id| self.tree[id].origin());
        origins.filter(|origin| origin.scene == self.linked.id).map(|origin| origin.record).next()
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
        let record = self.record_of(node)?;
        let path = self.tree.path_between(self.node(record)?, node)?;
        Some(NodeLink { record, rest: if path == "." { Default::default() } else { path.into() } })
    }

    pub fn find(&self, link: &NodeLink) -> Option<NodeId> {
        self.tree.find_node(self.node(link.record)?, &link.rest)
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
        let fresh = self.tree.node_defaults(node, self.tree.root())?;
        let values: Rc<[_]> =
            self.tree.properties(fresh)?.into_iter().map(|(_, value)| value).collect();
        self.tree.free(fresh)?;
        Ok(self.defaults.entry(record).or_insert(values).clone())
    }

    /// Follows an edit that has been applied to `records`, given its inverse.
    pub(crate) fn patch(&mut self, records: &Records, inverse: &Edit, own: Option<&ProjectPath>) {
        let patched = match inverse {
            Edit::Fields(id, old) => self.patch_fields(*id, old, &records[*id].fields),
            Edit::Meta(id, old) => self.patch_meta(*id, old, records[*id].meta()),
            Edit::Name(id, _) => {
                self.node(*id).map_or(Ok(()), |node| self.tree.rename(node, &records[*id].name))
            }
            Edit::Groups(id, old) => self.node(*id).map_or(Ok(()), |node| {
                old.iter().try_for_each(|group| self.tree.remove_from_group(node, *group))?;
                records[*id]
                    .groups()
                    .iter()
                    .try_for_each(|group| self.tree.add_to_group(node, *group))
            }),
            Edit::Place(id, _) => self.patch_place(records, *id, own),
            Edit::Resource(number, old) => self.patch_resource(records, *number, old.as_ref(), own),
            Edit::All(_) => {
                let (library, project) = (self.tree.library().clone(), self.project.clone());
                self.rebuild(&library, &project, records, own);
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
    pub(crate) fn settle(&mut self, records: &Records) {
        for id in std::mem::take(&mut self.unsettled) {
            let patched = self.patch_fields(id, &Fields::default(), &records[id].fields);
            let patched = patched.and(self.patch_meta(id, &[], records[id].meta()));
            self.after_patch(patched);
        }
    }

    fn after_patch(&mut self, patched: Result<()>) {
        // The records are right whatever became of the picture of them.
        if let Err(error) = patched {
            self.tree.warn(WarningKind::Refused, error);
        }
        self.tree.wake_tree(std::time::Duration::ZERO);
    }

    fn make_branch(
        &mut self,
        records: &Records,
        top: RecordId,
        own: Option<&ProjectPath>,
    ) -> Result<(NodeId, Vec<Warning>)> {
        self.tree.library().link_for_mending(records, &mut self.linked, top, own)?;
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
        for (index, property) in self.tree[node].class().properties.iter().enumerate() {
            let stored = new.get(property.name);
            if stored == old.get(property.name) {
                continue;
            }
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

    fn patch_meta(
        &mut self,
        record: RecordId,
        old: &[(Symbol, Stored)],
        new: &[(Symbol, Stored)],
    ) -> Result<()> {
        let Some(node) = self.node(record) else { return Ok(()) };
        for (name, _) in old {
            self.tree.remove_meta(node, *name);
        }
        new.iter().try_for_each(|(name, value)| {
            let value = self.revive(value);
            self.tree.set_meta(node, *name, value)
        })
    }

    fn patch_place(
        &mut self,
        records: &Records,
        record: RecordId,
        own: Option<&ProjectPath>,
    ) -> Result<()> {
        self.defaults.clear();
        let (node, parent) = (self.node(record), records[record].parent);
        let Some((parent, parent_node)) =
            parent.and_then(|parent| Some((parent, self.node(parent)?)))
        else {
            return node.map_or(Ok(()), |node| self.tree.free(node));
        };
        let node = match node {
            Some(node) => node,
            None => {
                let refers = |id: &RecordId| records[*id].values().any(Value::holds_node);
                self.unsettled.extend(records.descendants(record).filter(refers));
                self.make_branch(records, record, own)?.0
            }
        };
        let old_parent = self.tree[node].parent();
        if old_parent != Some(parent_node) {
            old_parent.map_or(Ok(()), |old_parent| self.tree.remove_child(old_parent, node))?;
            self.tree.rename(node, &records[record].name)?;
            self.tree.add_child(parent_node, node)?;
        }
        // By its next sibling, as instances and tools have children that no record counts.
        let next =
            records[parent].children.iter().rev().take_while(|&&sibling| sibling != record).last();
        let index = match next.and_then(|&next| self.node(next)) {
            Some(next) => {
                self.tree.children(parent_node).filter(|&c| c != node).position(|c| c == next)
            }
            None if old_parent == Some(parent_node) => Some(usize::MAX),
            None => None,
        };
        index.map_or(Ok(()), |index| self.tree.move_child(parent_node, node, index))
    }

    fn patch_resource(
        &mut self,
        records: &Records,
        number: u32,
        old: Option<&ResourceRecord>,
        own: Option<&ProjectPath>,
    ) -> Result<()> {
        let live = self.linked.resources.get(&number);
        let (
            Some(live),
            Some(ResourceRecord::Embedded { .. }),
            Some(ResourceRecord::Embedded { fields, .. }),
        ) = (live, old, records.resources.get(&number))
        else {
            self.linked.forget(number);
            return self.tree.library().link_for_mending(
                records,
                &mut self.linked,
                records.root(),
                own,
            );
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
