use std::cell::OnceCell;
use std::num::NonZeroU32;

use smallvec::SmallVec;

use super::names::NameIndex;
use super::{Connection, Name, NodeId};
use crate::{Class, Error, Fields, Node, Object, PackedScene, RecordId, SceneId, Symbol, Value};

/// All that the arena knows of one node.
pub struct Entry {
    pub(super) generation: NonZeroU32,
    pub(crate) flags: Flags,
    pub(crate) class: &'static Class,
    pub(crate) object: Box<dyn Object>,
    pub(super) name: Name,
    // Children form a linked list: adding and removing one takes constant time and no memory.
    pub(super) parent: Option<NodeId>,
    pub(super) first_child: Option<NodeId>,
    pub(super) last_child: Option<NodeId>,
    pub(super) previous: Option<NodeId>,
    pub(super) next: Option<NodeId>,
    /// Made by the first look-up among many children.
    pub(super) children_by_name: OnceCell<Box<NameIndex>>,
    pub(crate) owner: Option<NodeId>,
    pub(crate) origin: Option<Origin>,
    /// Grows in tree order, or is 0 until it is needed: see `tree::order`.
    pub(crate) order: u64,
    pub(super) rare: Option<Box<Rare>>,
}

/// What most nodes lack.
#[derive(Default)]
pub(crate) struct Rare {
    pub groups: SmallVec<[Symbol; 2]>,
    pub meta: Fields<Value>,
    pub connections: Vec<Connection>,
    /// The serial of the first connection that had this node as its target.
    pub first_listened: Option<u64>,
    pub scene: Option<PackedScene>,
    pub placeholder: Option<Box<Placeholder>>,
    pub stopped_by: Option<Error>,
}

/// What a node of an unknown class was saved with, so that it is saved again whole.
pub(crate) struct Placeholder {
    pub class: Symbol,
    pub fields: Fields<Value>,
}

/// The record that a node was made from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Origin {
    pub scene: SceneId,
    pub record: RecordId,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub(crate) struct Flags: u32 {
        const FREED = 1 << 0;
        const CHANGED = 1 << 1;
        const INSIDE = 1 << 2;
        const READIED = 1 << 3;
        /// In a branch that is on its way out of the tree.
        const LEAVING = 1 << 4;
        const TOLD_OF_EXIT = 1 << 5;
        const STOPPED = 1 << 6;
        const QUEUED_FREE = 1 << 7;
        const INTERNAL_FRONT = 1 << 8;
        const INTERNAL_BACK = 1 << 9;
        const ON_PHYSICS_LIST = 1 << 10;
        const ON_PROCESS_LIST = 1 << 11;
        const ON_INPUT_LIST = 1 << 12;
        const ON_UNHANDLED_LIST = 1 << 13;
        /// Freed in mid-callback: the slot is not yet vacant.
        const HELD = 1 << 14;
        const ON_ANIMATE_LIST = 1 << 15;
        /// Its next change is to be noticed: see `Nodes::watch`.
        const WATCHED_BY_PHYSICS = 1 << 16;
        const WATCHED_BY_LAYOUT = 1 << 17;
        const UNPAUSED = 1 << 18;
    }
}

impl Entry {
    pub(super) fn new(
        generation: NonZeroU32,
        class: &'static Class,
        object: Box<dyn Object>,
        name: Name,
    ) -> Self {
        Self {
            generation,
            flags: Flags::empty(),
            class,
            object,
            name,
            parent: None,
            first_child: None,
            last_child: None,
            previous: None,
            next: None,
            children_by_name: OnceCell::new(),
            owner: None,
            origin: None,
            order: 0,
            rare: None,
        }
    }

    /// Lets go of all that a freed node holds.
    pub(super) fn clear(&mut self) {
        self.flags.remove(Flags::HELD);
        self.object = Box::new(Node);
        self.name = Name::default();
        self.children_by_name.take();
        self.rare = None;
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn class(&self) -> &'static Class {
        self.class
    }

    /// The class that a file names it by, which for a placeholder is not its own.
    pub fn class_name(&self) -> Symbol {
        self.placeholder().map_or(self.class.name, |placeholder| placeholder.class)
    }

    /// Whether it stands in for a node of an unknown class.
    pub fn is_placeholder(&self) -> bool {
        self.placeholder().is_some()
    }

    pub fn object(&self) -> &dyn Object {
        &*self.object
    }

    pub fn parent(&self) -> Option<NodeId> {
        self.parent
    }

    /// The root of the instance that made this node. A root's own is that of the scene around it.
    pub fn owner(&self) -> Option<NodeId> {
        self.owner
    }

    pub fn origin(&self) -> Option<Origin> {
        self.origin
    }

    /// The scene of which this node is an instance's root.
    pub fn scene(&self) -> Option<&PackedScene> {
        self.rare.as_ref()?.scene.as_ref()
    }

    #[inline]
    pub fn is_inside_tree(&self) -> bool {
        self.has(Flags::INSIDE)
    }

    pub fn is_internal(&self) -> bool {
        self.flags.intersects(Flags::INTERNAL_FRONT | Flags::INTERNAL_BACK)
    }

    pub fn is_queued_for_free(&self) -> bool {
        self.has(Flags::QUEUED_FREE)
    }

    /// The error that stopped the node, until it is resumed.
    pub fn stopped_by(&self) -> Option<&Error> {
        self.rare.as_ref()?.stopped_by.as_ref()
    }

    pub fn groups(&self) -> &[Symbol] {
        self.rare.as_ref().map_or(&[], |rare| &rare.groups)
    }

    /// `None` if the node has no such metadata, which is not the same as nil.
    pub fn meta(&self, name: impl Into<Symbol>) -> Option<&Value> {
        self.rare.as_ref()?.meta.get(name.into())
    }

    /// All metadata, in the order it was first set.
    pub fn all_meta(&self) -> &[(Symbol, Value)] {
        self.rare.as_ref().map_or(&[], |rare| &rare.meta)
    }

    #[inline]
    pub(crate) fn has(&self, flags: Flags) -> bool {
        self.flags.contains(flags)
    }

    #[inline]
    pub(crate) fn connections(&self) -> &[Connection] {
        self.rare.as_ref().map_or(&[], |rare| &rare.connections)
    }

    pub(crate) fn placeholder(&self) -> Option<&Placeholder> {
        self.rare.as_ref()?.placeholder.as_deref()
    }

    pub(crate) fn rare_mut(&mut self) -> &mut Rare {
        self.rare.get_or_insert_default()
    }
}
