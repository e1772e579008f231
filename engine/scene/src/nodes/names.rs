//! Names, which are unique among siblings. Finding one and making one take constant time.

use std::hash::BuildHasher;

use compact_str::{CompactString, format_compact};
use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{NodeId, Nodes};
use crate::{Result, refuse};

pub type Name = CompactString;

/// Up to this many children are searched one by one.
const FEW_CHILDREN: usize = 8;

/// Refuses a name that a path could not tell from its own punctuation.
pub fn check_name(name: &str) -> Result<()> {
    match name {
        "" => refuse!("a node's name cannot be empty"),
        "." | ".." => refuse!("a node cannot be named \"{name}\", which has a meaning in paths"),
        _ if name.contains('/') => refuse!("a node's name cannot hold a \"/\": \"{name}\""),
        _ => Ok(()),
    }
}

/// Numbers names among one parent's children: `enemy`, `enemy-2`, `enemy-3`.
#[derive(Default)]
pub struct NameCounter {
    /// The last number given for each stem, so that the thousandth enemy tries one name.
    last: FxHashMap<Name, u64>,
}

impl NameCounter {
    /// A name like `taken` for which `is_taken` is false.
    pub fn next(&mut self, taken: &str, is_taken: impl Fn(&str) -> bool) -> Name {
        let numbered = taken.rsplit_once('-').and_then(|(stem, n)| Some((stem, n.parse().ok()?)));
        let (stem, number): (_, u32) = numbered.unwrap_or((taken, 1));
        let last = self.last.entry(stem.into()).or_default();
        *last = (*last).max(number.into());
        loop {
            *last += 1;
            let name = format_compact!("{stem}-{last}");
            if !is_taken(&name) {
                return name;
            }
        }
    }
}

#[derive(Default)]
pub(super) struct NameIndex {
    /// Each child with its name's hash, so that the table grows without reading the arena.
    children: HashTable<(u64, NodeId)>,
    counter: NameCounter,
}

impl NameIndex {
    fn insert(&mut self, hash: u64, child: NodeId) {
        self.children.insert_unique(hash, (hash, child), |(hash, _)| *hash);
    }
}

fn hash(name: &str) -> u64 {
    FxBuildHasher.hash_one(name)
}

impl Nodes {
    /// The child of that name, internal or not.
    pub fn child_named(&self, parent: NodeId, name: &str) -> Option<NodeId> {
        let entry = self.try_entry(parent)?;
        let is_named = |child: NodeId| self.slot(child).name == name;
        if entry.children_by_name.get().is_none() {
            let mut children = self.children_with_internal(parent);
            let found = children.by_ref().take(FEW_CHILDREN).find(|&child| is_named(child));
            if found.is_some() || children.next().is_none() {
                return found;
            }
        }
        let index = entry.children_by_name.get_or_init(|| {
            let mut index = Box::<NameIndex>::default();
            for child in self.children_with_internal(parent) {
                index.insert(hash(&self.slot(child).name), child);
            }
            index
        });
        index.children.find(hash(name), |&(_, child)| is_named(child)).map(|&(_, child)| child)
    }

    /// Renames a node. If a sibling has that name, it is numbered.
    pub fn rename(&mut self, id: NodeId, name: &str) -> Result<()> {
        check_name(name)?;
        let entry = self.entry(id)?;
        match entry.parent {
            _ if entry.name == name => {}
            None => self.slot_mut(id).name = name.into(),
            Some(parent) => {
                let name = self.free_name(parent, name.into());
                self.unindex_name(parent, id);
                self.slot_mut(id).name = name;
                self.index_name(parent, id);
            }
        }
        Ok(())
    }

    /// Numbers the name of a node that is about to join `parent`, if it is taken there.
    pub(crate) fn make_name_free(&mut self, parent: NodeId, child: NodeId) {
        let name = std::mem::take(&mut self.slot_mut(child).name);
        self.slot_mut(child).name = self.free_name(parent, name);
    }

    fn free_name(&mut self, parent: NodeId, wanted: Name) -> Name {
        if self.child_named(parent, &wanted).is_none() {
            return wanted;
        }
        let kept = self.name_index(parent).map(|index| std::mem::take(&mut index.counter));
        let mut counter = kept.unwrap_or_default();
        let name = counter.next(&wanted, |name| self.child_named(parent, name).is_some());
        if let Some(index) = self.name_index(parent) {
            index.counter = counter;
        }
        name
    }

    fn name_index(&mut self, parent: NodeId) -> Option<&mut NameIndex> {
        self.slot_mut(parent).children_by_name.get_mut().map(|index| &mut **index)
    }

    #[inline]
    pub(super) fn index_name(&mut self, parent: NodeId, child: NodeId) {
        self.update_index(parent, child, |index, hash| index.insert(hash, child));
    }

    #[inline]
    pub(super) fn unindex_name(&mut self, parent: NodeId, child: NodeId) {
        self.update_index(parent, child, |index, hash| {
            if let Ok(found) = index.children.find_entry(hash, |&(_, id)| id == child) {
                found.remove();
            }
        });
    }

    #[inline]
    fn update_index(
        &mut self,
        parent: NodeId,
        child: NodeId,
        update: impl Fn(&mut NameIndex, u64),
    ) {
        if self.name_index(parent).is_some() {
            let hash = hash(&self.slot(child).name);
            self.name_index(parent).into_iter().for_each(|index| update(index, hash));
        }
    }
}
