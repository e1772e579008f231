//! The arena that nodes live in. Nothing here runs a callback: that is the tree's part.

mod branch;
mod connections;
mod entry;
mod links;
mod names;
mod paths;
mod state;

use std::fmt;
use std::num::NonZeroU32;
use std::ops::Index;

use rustc_hash::{FxHashMap, FxHashSet};

pub use branch::Branch;
pub(crate) use connections::{Closure, Handler};
pub use connections::{Connection, ConnectionId, Persist};
pub use entry::{Entry, Origin};
pub(crate) use entry::{Flags, Placeholder};
pub use links::Internal;
pub use names::{Name, NameCounter, check_name};

use crate::{Class, Error, Object, Result, Symbol};

/// Names a node within one arena. After the node is freed it names nothing, ever.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct NodeId {
    slot: u32,
    generation: NonZeroU32,
}

impl NodeId {
    /// A small number that no two living nodes share, for tables kept beside the arena.
    pub fn slot(self) -> usize {
        self.slot as usize
    }

    /// The id as a number, for a script to hold.
    #[inline]
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation.get()) << 32 | u64::from(self.slot)
    }

    #[inline]
    pub fn from_bits(bits: u64) -> Option<Self> {
        Some(Self { slot: bits as u32, generation: NonZeroU32::new((bits >> 32) as u32)? })
    }
}

impl fmt::Debug for NodeId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "node#{}v{}", self.slot, self.generation)
    }
}

/// A system that follows the changes of some nodes, whether or not anything is drawn.
#[derive(Clone, Copy)]
pub enum Watcher {
    Physics,
    Layout,
}

impl Watcher {
    const FLAGS: [Flags; 2] = [Flags::WATCHED_BY_PHYSICS, Flags::WATCHED_BY_LAYOUT];
}

/// Nodes, in a tree or not. Indexing gives a node's [`Entry`], and panics if it was freed.
#[derive(Default)]
pub struct Nodes {
    entries: Vec<Entry>,
    vacant: Vec<u32>,
    /// The slots flagged `CHANGED`, so it never outgrows the arena if no one reads it.
    changed: Vec<u32>,
    /// Watched nodes that have changed since, for each [`Watcher`].
    noticed: [Vec<NodeId>; 2],
    groups: FxHashMap<Symbol, FxHashSet<NodeId>>,
    connections_made: u64,
}

impl Nodes {
    #[inline]
    pub fn entry(&self, id: NodeId) -> Result<&Entry> {
        self.try_entry(id).ok_or_else(freed)
    }

    #[inline]
    pub fn is_freed(&self, id: NodeId) -> bool {
        self.try_entry(id).is_none()
    }

    /// The node's fields, if it lives and its class is `T` or below it.
    #[inline]
    pub fn get<T: Object>(&self, id: NodeId) -> Option<&T> {
        self.try_entry(id)?.object.cast()
    }

    #[inline]
    pub fn get_mut<T: Object>(&mut self, id: NodeId) -> Option<&mut T> {
        self.try_entry(id)?;
        self.object_mut(id).cast_mut()
    }

    /// As [`Self::get_mut`], for state that nothing draws or follows: the node does not count as
    /// changed.
    pub fn get_mut_quietly<T: Object>(&mut self, id: NodeId) -> Option<&mut T> {
        self.try_entry(id)?;
        self.slot_mut(id).object.cast_mut()
    }

    /// Moves into `slots` those whose node was changed, added, removed or freed since the last
    /// call, so that a system's work can follow what changed and not the size of the tree.
    pub fn take_changed_slots(&mut self, slots: &mut Vec<u32>) {
        for &slot in &self.changed {
            self.entries[slot as usize].flags.remove(Flags::CHANGED);
        }
        slots.append(&mut self.changed);
    }

    /// The node that lives in a slot now.
    pub fn in_slot(&self, slot: u32) -> Option<NodeId> {
        let entry = self.entries.get(slot as usize).filter(|entry| !entry.has(Flags::FREED))?;
        Some(NodeId { slot, generation: entry.generation })
    }

    /// Every node, in a tree or not.
    pub(crate) fn living(&self) -> impl Iterator<Item = NodeId> {
        (0..self.entries.len() as u32).filter_map(|slot| self.in_slot(slot))
    }

    /// Counts the node as changed, so that it is drawn again.
    #[inline]
    pub fn mark_changed(&mut self, id: NodeId) {
        let entry = &mut self.entries[id.slot()];
        if !entry.has(Flags::CHANGED) {
            entry.flags.insert(Flags::CHANGED);
            self.changed.push(id.slot);
        }
        if entry.flags.intersects(Flags::WATCHED_BY_PHYSICS | Flags::WATCHED_BY_LAYOUT) {
            self.notice(id);
        }
    }

    fn notice(&mut self, id: NodeId) {
        let entry = &mut self.entries[id.slot()];
        for (flag, noticed) in Watcher::FLAGS.into_iter().zip(&mut self.noticed) {
            if entry.has(flag) {
                entry.flags.remove(flag);
                noticed.push(id);
            }
        }
    }

    /// Has [`Self::take_noticed`] give the node once, after it next changes, leaves the tree, or
    /// gains or loses a child.
    #[inline]
    pub fn watch(&mut self, watcher: Watcher, id: NodeId) {
        if let Ok(entry) = self.entry_mut(id) {
            entry.flags.insert(Watcher::FLAGS[watcher as usize]);
        }
    }

    /// Moves into `nodes` the watched ones that have changed, in the order that they did.
    #[inline]
    pub fn take_noticed(&mut self, watcher: Watcher, nodes: &mut Vec<NodeId>) {
        nodes.append(&mut self.noticed[watcher as usize]);
    }

    #[inline]
    pub(crate) fn try_entry(&self, id: NodeId) -> Option<&Entry> {
        self.entries.get(id.slot()).filter(|entry| entry.generation == id.generation)
    }

    pub(crate) fn entry_mut(&mut self, id: NodeId) -> Result<&mut Entry> {
        self.entry(id)?;
        Ok(self.slot_mut(id))
    }

    /// The entry in the id's slot, for ids known to be living, or freed in mid-callback.
    #[inline]
    pub(crate) fn slot(&self, id: NodeId) -> &Entry {
        &self.entries[id.slot()]
    }

    #[inline]
    pub(crate) fn slot_mut(&mut self, id: NodeId) -> &mut Entry {
        &mut self.entries[id.slot()]
    }

    /// The node's fields, which count as changed. It must be living.
    #[inline]
    pub fn object_mut(&mut self, id: NodeId) -> &mut dyn Object {
        self.mark_changed(id);
        &mut *self.slot_mut(id).object
    }

    /// Whether the node lives and has all of `flags`.
    #[inline]
    pub(crate) fn has(&self, id: NodeId, flags: Flags) -> bool {
        self.try_entry(id).is_some_and(|entry| entry.has(flags))
    }

    pub(crate) fn reserve(&mut self, additional: usize) {
        self.entries.reserve(additional.saturating_sub(self.vacant.len()));
    }

    pub(crate) fn insert(
        &mut self,
        class: &'static Class,
        object: Box<dyn Object>,
        name: Name,
    ) -> NodeId {
        let Some(slot) = self.vacant.pop() else {
            let id = NodeId { slot: self.entries.len() as u32, generation: NonZeroU32::MIN };
            self.entries.push(Entry::new(id.generation, class, object, name));
            return id;
        };
        let entry = &mut self.entries[slot as usize];
        let logged = entry.flags & Flags::CHANGED;
        *entry = Entry::new(entry.generation, class, object, name);
        entry.flags = logged;
        NodeId { slot, generation: entry.generation }
    }

    /// Frees a node that is in no tree, with its descendants. The fields of those in `running`
    /// stay readable, for their callbacks to finish with; each needs [`Self::vacate`] afterwards.
    pub(crate) fn destroy(&mut self, root: NodeId, running: &[NodeId]) {
        self.unlink(root);
        let mut next = Some(self.first_leaf(root));
        while let Some(id) = next {
            next = self.next_children_first(id, root);
            for group in self.entries[id.slot()].groups() {
                self.groups.entry(*group).or_default().remove(&id);
            }
            let entry = self.slot_mut(id);
            entry.generation = entry.generation.saturating_add(1);
            entry.flags.insert(Flags::FREED);
            if running.contains(&id) {
                entry.flags.insert(Flags::HELD);
            } else {
                self.vacate(id);
            }
        }
    }

    pub(crate) fn vacate(&mut self, id: NodeId) {
        let entry = self.slot_mut(id);
        entry.clear();
        // A slot that has run out of generations is retired, so that no id is given twice.
        if entry.generation != NonZeroU32::MAX {
            self.vacant.push(id.slot);
        }
    }
}

impl Index<NodeId> for Nodes {
    type Output = Entry;

    #[inline]
    fn index(&self, id: NodeId) -> &Entry {
        self.try_entry(id).expect("the node was freed")
    }
}

#[cold]
fn freed() -> Error {
    Error::new("the node was freed")
}
