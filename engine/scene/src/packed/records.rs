//! A scene as its file says it. Records name classes but need none.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use super::{Fields, NodeLink};
use crate::file::FileKind;
use crate::{Name, ProjectPath, Reference, Symbol, Value};

/// A value in a record.
pub type Stored = Value<Link>;

/// How a record refers to a node or a resource.
#[derive(Debug, Clone, PartialEq)]
pub enum Link {
    Node(Box<NodeLink>),
    /// By its number in [`Records::resources`].
    Resource(u32),
}

impl Reference for Link {
    fn is_node(&self) -> bool {
        matches!(self, Self::Node(_))
    }

    fn is_resource_of(&self, _: Symbol) -> bool {
        !self.is_node()
    }

    fn describe(&self) -> String {
        match self {
            Self::Node(_) => "a node".into(),
            Self::Resource(number) => format!("(:resource {number})"),
        }
    }
}

/// Names a record for as long as its scene is in memory, whatever is moved, deleted or restored.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct RecordId(u32);

impl RecordId {
    pub(crate) const FIRST: Self = Self(0);

    /// Below [`Records::id_count`], for tables kept beside the records.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RecordKind {
    Class(Symbol),
    /// Of the scene with this resource number.
    Instance(u32),
    /// What is changed in, and added to, a node inside the parent instance. Its name is that path.
    Change,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Record {
    pub kind: RecordKind,
    pub name: Name,
    /// `None` for the root, and for a record that has been taken out of the scene.
    pub parent: Option<RecordId>,
    pub fields: Fields<Stored>,
    pub children: Vec<RecordId>,
    rare: Option<Box<Rare>>,
}

/// What most records lack.
#[derive(Debug, Clone, Default, PartialEq)]
struct Rare {
    groups: Vec<Symbol>,
    meta: Fields<Stored>,
    changes: Vec<RecordId>,
    comments: Vec<String>,
}

macro_rules! rare_parts {
    ($($part:ident, $part_mut:ident: [$item:ty] in $container:ty;)*) => {$(
        #[inline]
        pub fn $part(&self) -> &[$item] {
            self.rare.as_ref().map_or(&[], |rare| &rare.$part)
        }

        pub fn $part_mut(&mut self) -> &mut $container {
            &mut self.rare.get_or_insert_default().$part
        }
    )*};
}

impl Record {
    pub fn new(kind: RecordKind, name: Name) -> Self {
        Self {
            kind,
            name,
            parent: None,
            fields: Fields::default(),
            children: Vec::new(),
            rare: None,
        }
    }

    rare_parts! {
        groups, groups_mut: [Symbol] in Vec<Symbol>;
        meta, meta_mut: [(Symbol, Stored)] in Fields<Stored>;
        changes, changes_mut: [RecordId] in Vec<RecordId>;
        comments, comments_mut: [String] in Vec<String>;
    }

    /// Whether it is a change that changes nothing. An editor keeps one for each node that can be
    /// selected inside an instance, and no file has them.
    pub fn says_nothing(&self) -> bool {
        self.kind == RecordKind::Change
            && self.values().next().is_none()
            && self.children.is_empty()
            && self.groups().is_empty()
            && self.comments().is_empty()
    }

    /// Its properties' values and its metadata's.
    pub fn values(&self) -> impl Iterator<Item = &Stored> {
        self.fields.iter().chain(self.meta()).map(|(_, value)| value)
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Stored> {
        self.fields.values_mut().chain(self.rare.iter_mut().flat_map(|rare| rare.meta.values_mut()))
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum ResourceRecord {
    Embedded { class: Symbol, fields: Fields<Stored> },
    File(ProjectPath),
}

#[derive(Debug, Clone, PartialEq)]
pub struct ConnectionRecord {
    pub source: NodeLink,
    pub signal: Symbol,
    pub target: NodeLink,
    pub handler: Symbol,
}

#[derive(Debug, Clone)]
pub struct Records {
    pub kind: FileKind,
    /// Those at the top of the file, each with its `;` or its `#| |#`.
    pub comments: Vec<String>,
    pub resources: BTreeMap<u32, ResourceRecord>,
    pub connections: Vec<ConnectionRecord>,
    /// Copies share the pages that neither has changed, so an edit costs little while the journal or
    /// a game holds the scene as it was.
    pages: Vec<Arc<Vec<Record>>>,
    root: RecordId,
}

const PAGE: usize = 512;

impl Records {
    /// A scene of one node.
    pub fn new(root: Record) -> Self {
        Self { pages: vec![Arc::new(vec![root])], ..Self::empty() }
    }

    /// The first record added is the root.
    pub fn empty() -> Self {
        let (kind, comments, resources, connections, pages) = Default::default();
        Self { kind, comments, resources, connections, pages, root: RecordId::FIRST }
    }

    pub fn root(&self) -> RecordId {
        self.root
    }

    /// The caller gives `id` no parent, and the old root its new place.
    pub fn set_root(&mut self, id: RecordId) {
        self.root = id;
    }

    /// Gives a record an id. It is in the scene once a record that is has it as a child.
    pub fn add(&mut self, record: Record) -> RecordId {
        let index = self.id_count();
        if index.is_multiple_of(PAGE) {
            // Most scenes are far smaller than a page.
            self.pages.push(Arc::new(Vec::with_capacity(index.min(PAGE))));
        }
        Arc::make_mut(&mut self.pages[index / PAGE]).push(record);
        RecordId(index as u32)
    }

    pub fn id_count(&self) -> usize {
        self.pages.last().map_or(0, |last| (self.pages.len() - 1) * PAGE + last.len())
    }

    /// The record, then its parent, and so on.
    pub fn ancestry(&self, id: RecordId) -> impl Iterator<Item = RecordId> {
        std::iter::successors(Some(id), |&id| self[id].parent)
    }

    pub fn is_in_scene(&self, id: RecordId) -> bool {
        self.ancestry(id).last() == Some(self.root())
    }

    /// The record and all below it, changes too, in the file's order.
    pub fn descendants(&self, top: RecordId) -> impl Iterator<Item = RecordId> {
        self.descendants_with_depth(top).map(|(id, _)| id)
    }

    /// Depths count from 1, for `top`.
    pub fn descendants_with_depth(&self, top: RecordId) -> impl Iterator<Item = (RecordId, usize)> {
        // Most branches are shallow, and are walked without the heap.
        let mut stack = smallvec::SmallVec::<[_; 8]>::new();
        let mut next = Some(top);
        std::iter::from_fn(move || {
            let id = next?;
            let (record, depth) = (&self[id], stack.len() + 1);
            stack.push(record.changes().iter().chain(&record.children));
            next = None;
            while next.is_none()
                && let Some(below) = stack.last_mut()
            {
                next = below.next().copied();
                if next.is_none() {
                    stack.pop();
                }
            }
            Some((id, depth))
        })
    }

    /// The file of a resource number, unless it is embedded.
    pub fn resource_path(&self, number: u32) -> Option<&ProjectPath> {
        match self.resources.get(&number)? {
            ResourceRecord::File(path) => Some(path),
            ResourceRecord::Embedded { .. } => None,
        }
    }

    /// The name of a node that was given none.
    pub fn default_name(&self, kind: RecordKind) -> Name {
        let name = match kind {
            RecordKind::Class(class) => Some(class.name()),
            RecordKind::Instance(number) => self.resource_path(number).map(ProjectPath::stem),
            RecordKind::Change => None,
        };
        name.filter(|name| crate::check_name(name).is_ok()).unwrap_or("node").into()
    }

    /// Every record that has an id, in the scene or not.
    pub fn all_mut(&mut self) -> impl Iterator<Item = (RecordId, &mut Record)> {
        (0..).map(RecordId).zip(self.pages.iter_mut().flat_map(Arc::make_mut))
    }
}

impl Index<RecordId> for Records {
    type Output = Record;

    #[inline]
    fn index(&self, id: RecordId) -> &Record {
        &self.pages[id.index() / PAGE][id.index() % PAGE]
    }
}

impl IndexMut<RecordId> for Records {
    #[inline]
    fn index_mut(&mut self, id: RecordId) -> &mut Record {
        &mut Arc::make_mut(&mut self.pages[id.index() / PAGE])[id.index() % PAGE]
    }
}
