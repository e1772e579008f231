//! Builds the records of one scene or resource file.

use std::rc::Rc;

use pyssel_scene::file::{FileKind, MAX_NODE_DEPTH};
use pyssel_scene::{
    Declared, Fields, Link, ProjectPath, Record, RecordId, RecordKind, Records, ResourceRecord,
    Result, Stored, Symbol, Value, refuse,
};
use rustc_hash::FxHashMap;

use crate::budget::{Budget, Cost};
use crate::names::{self, Unique};
use crate::value::IntoStored;

/// The metadata that keeps a name which had to be changed.
pub const ORIGINAL_NAME: &str = "original-name";
/// The metadata that has a click go past a node.
pub const LOCK: &str = "edit-lock";

/// What a node is.
#[derive(Debug, Clone)]
pub enum Kind {
    Class(Symbol),
    Instance(ProjectPath),
}

/// A class of the engine's, as `of::<Sprite2D>()`.
pub fn of<T: Declared>() -> Kind {
    Kind::Class(T::class().name)
}

/// Made by [`crate::job::Import::scene`] or [`crate::job::Import::resource`].
pub struct Scene {
    pub records: Records,
    budget: Rc<Budget>,
    names: FxHashMap<RecordId, Unique>,
    files: FxHashMap<ProjectPath, u32>,
    changes: FxHashMap<(RecordId, String), RecordId>,
}

/// A node whose properties are being set.
pub struct NodeMut<'a> {
    pub id: RecordId,
    record: &'a mut Record,
}

impl Scene {
    pub(crate) fn new(file: FileKind, kind: Kind, name: &str, budget: Rc<Budget>) -> Self {
        let (names, files, changes) = Default::default();
        let mut scene = Self { records: Records::empty(), budget, names, files, changes };
        scene.records.kind = file;
        scene.record(kind, name, names::node_name(name));
        scene
    }

    pub fn root(&self) -> RecordId {
        self.records.root()
    }

    /// Adds a last child. Its name is made legal and unique; an empty one is its class's or scene's.
    pub fn add(&mut self, parent: RecordId, kind: Kind, name: &str) -> Result<NodeMut<'_>> {
        self.budget.spend(Cost::Nodes, 1)?;
        if self.records.ancestry(parent).count() >= MAX_NODE_DEPTH {
            refuse!("its nodes nest deeper than the limit of {MAX_NODE_DEPTH}");
        }
        let wanted = match (name, &kind) {
            ("", Kind::Class(class)) => class.name(),
            ("", Kind::Instance(path)) => path.stem(),
            _ => name,
        };
        let unique = self.names.entry(parent).or_default().take(&names::node_name(wanted));
        let id = self.record(kind, name, unique);
        self.records[id].parent = Some(parent);
        self.records[parent].children.push(id);
        Ok(self.node(id))
    }

    pub fn node(&mut self, id: RecordId) -> NodeMut<'_> {
        NodeMut { id, record: &mut self.records[id] }
    }

    /// What is changed in the node at `path` inside an instance. Children can be added to it.
    pub fn change(&mut self, instance: RecordId, path: &str) -> NodeMut<'_> {
        let records = &mut self.records;
        let id = *self.changes.entry((instance, path.into())).or_insert_with(|| {
            let id = records.add(Record::new(RecordKind::Change, path.into()));
            records[id].parent = Some(instance);
            records[instance].changes_mut().push(id);
            id
        });
        self.node(id)
    }

    /// A reference to an image, a sound, a resource file or a scene.
    pub fn file(&mut self, path: &ProjectPath) -> Stored {
        Value::Ref(Link::Resource(self.file_number(path)))
    }

    /// A reference to a new resource that the file holds.
    pub fn embed<K: Into<Symbol>>(
        &mut self,
        class: Symbol,
        properties: impl IntoIterator<Item = (K, Stored)>,
    ) -> Stored {
        let mut fields = Fields::default();
        for (name, value) in properties {
            fields.set(name.into(), Some(value));
        }
        Value::Ref(Link::Resource(self.number(ResourceRecord::Embedded { class, fields })))
    }

    fn record(&mut self, kind: Kind, original: &str, name: pyssel_scene::Name) -> RecordId {
        let kind = match kind {
            Kind::Class(class) => RecordKind::Class(class),
            Kind::Instance(path) => RecordKind::Instance(self.file_number(&path)),
        };
        let is_renamed = !original.is_empty() && name != original;
        let id = self.records.add(Record::new(kind, name));
        if is_renamed {
            self.node(id).meta(ORIGINAL_NAME, original);
        }
        id
    }

    fn file_number(&mut self, path: &ProjectPath) -> u32 {
        self.files.get(path).copied().unwrap_or_else(|| {
            let number = self.number(ResourceRecord::File(path.clone()));
            self.files.insert(path.clone(), number);
            number
        })
    }

    fn number(&mut self, resource: ResourceRecord) -> u32 {
        let number = self.records.resources.last_key_value().map_or(1, |(last, _)| last + 1);
        self.records.resources.insert(number, resource);
        number
    }
}

/// A `&str` is a name of ours. One from a source goes through [`names::keyword`].
impl NodeMut<'_> {
    /// A value that equals an engine class's default is left out of the file.
    pub fn set(self, property: impl Into<Symbol>, value: impl IntoStored) -> Self {
        self.record.fields.set(property.into(), Some(value.stored()));
        self
    }

    /// For an instance, whose scene gives it the `usual` value.
    pub fn set_unless<T: IntoStored + PartialEq>(self, property: &str, value: T, usual: T) -> Self {
        if value == usual { self } else { self.set(property, value) }
    }

    /// Without the note of its original name.
    pub fn unmarked(self) -> Self {
        self.record.meta_mut().set(ORIGINAL_NAME.into(), None);
        self
    }

    pub fn meta(self, name: impl Into<Symbol>, value: impl IntoStored) -> Self {
        self.record.meta_mut().set(name.into(), Some(value.stored()));
        self
    }

    pub fn group(self, group: Symbol) -> Self {
        if !self.record.groups().contains(&group) {
            self.record.groups_mut().push(group);
        }
        self
    }
}
