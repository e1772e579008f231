//! Records to nodes.

mod references;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::{Linked, PackedScene, RecordId, RecordKind, Records, Stored};
use crate::file::Subject;
use crate::nodes::Placeholder;
use crate::{
    Class, ClassKind, Error, Fields, Handle, Name, NodeId, Nodes, Origin, Property, Registry,
    Result, Symbol, Value, Warning, WarningKind,
};

/// What a value of the wrong type, or an instance of an unreadable scene, leads to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Strictness {
    /// An error, and no nodes.
    Game,
    /// A warning, and the rest of the nodes: a scene has to open to be mended.
    Editor,
}

/// Makes nodes from records. Nodes come out whole, outside any tree, or not at all.
pub struct Builder<'a> {
    nodes: &'a mut Nodes,
    registry: &'a Registry,
    strictness: Strictness,
    warnings: Vec<Warning>,
    warned: FxHashSet<Warning>,
    /// `init` runs when all nodes have their properties, an outer scene's changes included.
    to_init: Vec<NodeId>,
    /// Set after `init`, inner scenes' first, so that an outer scene's change wins.
    node_properties: Vec<(NodeId, &'static Property, Value)>,
}

/// The making of one scene's own records.
struct Expansion<'a> {
    records: &'a Records,
    linked: &'a Linked,
    /// The node of each record, by its index.
    made: &'a mut [Option<NodeId>],
    /// Whether the first node made owns the rest, as an instance's root does.
    root_owns: bool,
    owner: Option<NodeId>,
    /// Values that wait for every node to be there.
    waiting: Vec<(RecordId, NodeId, Slot, &'a Stored)>,
}

#[derive(Clone, Copy)]
enum Slot {
    Property(&'static Property),
    Meta(Symbol),
    /// A property of a node whose class is unknown.
    Kept(Symbol),
}

impl<'a> Builder<'a> {
    pub(crate) fn new(
        nodes: &'a mut Nodes,
        registry: &'a Registry,
        strictness: Strictness,
    ) -> Self {
        let (warnings, warned, to_init, node_properties) = Default::default();
        Self { nodes, registry, strictness, warnings, warned, to_init, node_properties }
    }

    pub fn into_warnings(self) -> Vec<Warning> {
        self.warnings
    }

    pub(crate) fn instance(&mut self, scene: &PackedScene) -> Result<NodeId> {
        self.nodes.reserve(scene.node_count());
        let root = self.expand_scene(scene)?;
        self.finish(root)
    }

    /// Makes the nodes from `top` down of a scene that is being edited, and notes each in `made`.
    /// Those already in `made` can be referred to. The scene's own nodes get no owner.
    pub fn branch(
        &mut self,
        records: &Records,
        linked: &Linked,
        top: RecordId,
        made: &mut Vec<Option<NodeId>>,
    ) -> Result<NodeId> {
        made.resize(records.id_count(), None);
        let expansion =
            Expansion { records, linked, made, root_owns: false, owner: None, waiting: Vec::new() };
        let root = self.expand(expansion, top)?;
        self.finish(root)
    }

    fn expand_scene(&mut self, scene: &PackedScene) -> Result<NodeId> {
        let (records, linked) = (scene.records(), scene.linked());
        let made = &mut SmallVec::<[_; 16]>::from_elem(None, records.id_count());
        let expansion =
            Expansion { records, linked, made, root_owns: true, owner: None, waiting: Vec::new() };
        let root = self.expand(expansion, records.root())?;
        self.nodes.slot_mut(root).rare_mut().scene = Some(scene.clone());
        Ok(root)
    }

    fn expand(&mut self, mut scene: Expansion, top: RecordId) -> Result<NodeId> {
        let is_whole = top == scene.records.root();
        for problem in scene.linked.problems.iter().filter(|_| is_whole) {
            self.report(problem.kind, problem.error.clone())?;
        }
        let result = self.node(&mut scene, top, None).and_then(|root| {
            for (record, node, slot, stored) in std::mem::take(&mut scene.waiting) {
                self.set_waiting(&scene, record, node, slot, stored)?;
            }
            for index in (0..scene.records.connections.len()).filter(|_| is_whole) {
                self.connect(&scene, index)?;
            }
            Ok(root)
        });
        if let (Err(_), Some(partial)) = (&result, scene.made[top.index()]) {
            self.nodes.destroy(partial, &[]);
        }
        result
    }

    fn finish(&mut self, root: NodeId) -> Result<NodeId> {
        for id in std::mem::take(&mut self.to_init) {
            let entry = self.nodes.slot_mut(id);
            let Some(init) = entry.class.callbacks.init else { continue };
            if let Err(error) = Error::catch(|| init(&mut *entry.object)) {
                let error = error.context(self.nodes.node_path(id));
                self.report(WarningKind::Refused, error)
                    .inspect_err(|_| self.nodes.destroy(root, &[]))?;
            }
        }
        for (id, property, value) in self.node_properties.drain(..) {
            (property.write)(&mut *self.nodes.slot_mut(id).object, value);
        }
        Ok(root)
    }

    fn node<'s>(
        &mut self,
        scene: &mut Expansion<'s>,
        id: RecordId,
        parent: Option<NodeId>,
    ) -> Result<NodeId> {
        let record = &scene.records[id];
        let node = match record.kind {
            RecordKind::Class(name) => self.node_of_class(scene, id, name)?,
            RecordKind::Instance(number) => self.node_of_scene(scene, id, number)?,
            RecordKind::Change => return Err(Error::new("a change is not a node")),
        };
        scene.made[id.index()] = Some(node);
        let entry = self.nodes.slot_mut(node);
        (entry.owner, entry.origin) =
            (scene.owner, Some(Origin { scene: scene.linked.id, record: id }));
        if scene.root_owns {
            scene.owner.get_or_insert(node);
        }
        if let Some(parent) = parent {
            // A scene's own names differ, but one of them may be taken inside an instance.
            if record.parent.is_some_and(|p| !matches!(scene.records[p].kind, RecordKind::Class(_)))
            {
                self.nodes.make_name_free(parent, node);
            }
            self.nodes.link_last(parent, node, None);
        }
        self.apply(scene, id, node).map(|()| node)
    }

    fn node_of_class(&mut self, scene: &Expansion, id: RecordId, class: Symbol) -> Result<NodeId> {
        let name = scene.records[id].name.clone();
        let Some(known) = self.registry.class(class).filter(|known| known.kind == ClassKind::Node)
        else {
            let error =
                Error::new(format!("there is no node class {class}; \"{name}\" is a placeholder"));
            self.report_on(scene, WarningKind::UnknownClass, error, id, None)?;
            return Ok(self.placeholder(class, name));
        };
        let node = self.nodes.insert(known, (known.construct)(), name);
        if known.callbacks.init.is_some() {
            self.to_init.push(node);
        }
        Ok(node)
    }

    fn node_of_scene(&mut self, scene: &Expansion, id: RecordId, number: u32) -> Result<NodeId> {
        let name = &scene.records[id].name;
        let cause = match scene.linked.scenes.get(&number) {
            Some(Ok(inner)) => {
                let node = self.expand_scene(inner)?;
                return self.nodes.rename(node, name).map(|()| node);
            }
            Some(Err(error)) => error.to_string(),
            None => format!("resource {number} is not a scene file"),
        };
        let error = Error::new(format!("the instance \"{name}\" has no scene: {cause}"));
        self.report_on(scene, WarningKind::Refused, error, id, None)?;
        Ok(self.placeholder(Symbol::keyword("instance"), name.clone()))
    }

    fn placeholder(&mut self, class: Symbol, name: Name) -> NodeId {
        let stand_in = self.registry.placeholder();
        let node = self.nodes.insert(stand_in, (stand_in.construct)(), name);
        let placeholder = Placeholder { class, fields: Fields::default() };
        self.nodes.slot_mut(node).rare_mut().placeholder = Some(Box::new(placeholder));
        node
    }

    /// Gives `node` what a record says, and makes the record's children under it.
    fn apply<'s>(&mut self, scene: &mut Expansion<'s>, id: RecordId, node: NodeId) -> Result<()> {
        let record = &scene.records[id];
        for (name, stored) in record.fields.iter() {
            self.set_field(scene, id, node, *name, stored)?;
        }
        for group in record.groups() {
            self.nodes.add_to_group(node, *group)?;
        }
        scene
            .waiting
            .extend(record.meta().iter().map(|(name, v)| (id, node, Slot::Meta(*name), v)));
        for &change in record.changes() {
            let path = &scene.records[change].name;
            if let Some(inner) = self.nodes.find_written(node, path) {
                scene.made[change.index()] = Some(inner);
                self.apply(scene, change, inner)?;
            } else if !scene.records[change].says_nothing() {
                let error = Error::new(format!(
                    "the instance \"{}\" has no node \"{path}\" to change",
                    record.name
                ));
                self.report_on(scene, WarningKind::SceneDataDropped, error, change, None)?;
            }
        }
        record.children.iter().try_for_each(|&child| self.node(scene, child, Some(node)).map(drop))
    }

    #[inline]
    fn set_field<'s>(
        &mut self,
        scene: &mut Expansion<'s>,
        id: RecordId,
        node: NodeId,
        name: Symbol,
        stored: &'s Stored,
    ) -> Result<()> {
        let entry = self.nodes.slot_mut(node);
        let class = entry.class;
        if entry.is_placeholder() {
            // It stands where the real node would, as far as its own properties go.
            if let Some(property) = class.property(name) {
                _ = property.set(
                    class.name,
                    &mut *entry.object,
                    scene.linked.revive(stored, &mut |_| None),
                );
            }
            scene.waiting.push((id, node, Slot::Kept(name), stored));
            return Ok(());
        }
        let set = class.require_property(name).and_then(|property| {
            if property.value_type.may_hold_node() {
                property.conform(class.name, &mut stored.clone())?;
                scene.waiting.push((id, node, Slot::Property(property), stored));
                if stored.holds_node() {
                    return Ok(());
                }
            } else if stored.holds_node() {
                return property.conform(class.name, &mut stored.clone());
            }
            property.set(class.name, &mut *entry.object, scene.linked.revive(stored, &mut |_| None))
        });
        set.or_else(|error| {
            let kind = kind_of_refusal(class, name, &scene.linked.revive(stored, &mut |_| None));
            self.report_on(scene, kind, error, id, Some(name))
        })
    }

    #[cold]
    fn report_on(
        &mut self,
        scene: &Expansion,
        kind: WarningKind,
        error: Error,
        id: RecordId,
        property: Option<Symbol>,
    ) -> Result<()> {
        let mut error = scene.linked.locate(error, Subject::Record(id), property);
        let has_line = error.place().is_some_and(|place| place.position.is_some());
        // An unsaved scene has no lines to find a refused value by.
        if kind == WarningKind::Refused && property.is_some() && !has_line {
            let is_root = id == scene.records.root();
            let path = if is_root {
                scene.records[id].name.to_string()
            } else {
                scene.records.path_of(id)
            };
            error = error.context(format_args!("the node \"{path}\""));
        }
        self.report(kind, error)
    }

    fn report(&mut self, kind: WarningKind, error: Error) -> Result<()> {
        if kind == WarningKind::Refused && self.strictness == Strictness::Game {
            return Err(error);
        }
        let warning = Warning { kind, error };
        if self.warned.insert(warning.clone()) {
            self.warnings.push(warning);
        }
        Ok(())
    }
}

/// What it means that `class` did not take `value` for the property `name`.
pub(super) fn kind_of_refusal(class: &Class, name: Symbol, value: &Value) -> WarningKind {
    let mut is_placeholder = |r: &Handle| matches!(r, Handle::Resource(r) if r.is_placeholder());
    // A resource that could not be loaded is of no type, but that is not the value's fault.
    if class.property(name).is_none() || value.any_ref(&mut is_placeholder) {
        WarningKind::PropertyDropped
    } else {
        WarningKind::Refused
    }
}
