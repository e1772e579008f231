//! The merged tree: which nodes it has, under which parents, in what order and by what names.

use pyssel_scene::{Link, Name, NameCounter, RecordId, RecordKind, Records, Stored, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::conflict::{Conflict, Topic};
use super::lists::{merge_order, pick};
use super::versions::Version;

pub(super) struct Structure<'a> {
    pub versions: &'a [Version; 3],
    /// Has every id. Those that are deleted keep a name and a parent, so a reference keeps its path.
    pub merged: &'a mut Records,
    pub conflicts: &'a mut Vec<(RecordId, Conflict)>,
}

fn reference(id: RecordId) -> Stored {
    Value::Ref(Link::Node(Box::new(id.into())))
}

impl Structure<'_> {
    pub fn build(mut self, ids: &[RecordId]) {
        self.take_their_moves();
        let mut is_kept = vec![false; ids.len()];
        for &id in ids {
            let has = self.versions.each_ref().map(|version| version.get(id).is_some());
            if pick(has, PartialEq::eq) == Some(true) {
                for above in self.merged.ancestry(id) {
                    if std::mem::replace(&mut is_kept[above.index()], true) {
                        break;
                    }
                }
            }
        }
        let kept = || ids.iter().copied().filter(|id| is_kept[id.index()]);
        // Changes first: one that only adds nodes says nothing until it has them.
        kept().for_each(|id| self.list_children(id, &is_kept));
        for id in kept() {
            self.list_changes(id, &is_kept);
            self.part_names(id);
        }
    }

    /// The merged records start with our parents. Going from their root down, none of their moves
    /// makes a loop unless one of ours has a part in it.
    fn take_their_moves(&mut self) {
        let theirs = &self.versions[2].records;
        for id in theirs.descendants(theirs.root()) {
            let parents = self.versions.each_ref().map(|version| version.get(id)?.parent);
            let [_, Some(own), Some(other)] = parents else { continue };
            match pick(parents, PartialEq::eq) {
                Some(parent) if parent == Some(own) => {}
                Some(parent) if !self.merged.ancestry(other).any(|above| above == id) => {
                    self.merged[id].parent = parent;
                }
                _ => {
                    let values = [own, other].map(|parent| Some(reference(parent)));
                    self.conflicts.push((id, Conflict::new(Topic::Parent, None, values)));
                }
            }
        }
    }

    /// What each version has under a parent, of what the merged scene has there.
    fn lists(&self, parent: RecordId, is_kept: &[bool], changes: bool) -> [Vec<RecordId>; 3] {
        self.versions.each_ref().map(|version| {
            let record = &version.records[parent];
            let all = if changes { record.changes() } else { &record.children }.iter().copied();
            all.filter(|&id| is_kept[id.index()] && self.merged[id].parent == Some(parent))
                .collect()
        })
    }

    fn list_children(&mut self, parent: RecordId, is_kept: &[bool]) {
        let lists = self.lists(parent, is_kept, false);
        let order = merge_order(lists.each_ref().map(Vec::as_slice));
        if lists[1] != lists[2] && !lists[1..].iter().all(|own| keeps_moves(&lists[0], own, &order))
        {
            let listed =
                |ids: &[_]| Some(Value::List(ids.iter().copied().map(reference).collect()));
            let values = [listed(&lists[1]), listed(&lists[2])];
            self.conflicts.push((parent, Conflict::new(Topic::Order, None, values)));
        }
        self.merged[parent].children = order;
    }

    fn list_changes(&mut self, parent: RecordId, is_kept: &[bool]) {
        let lists = self.lists(parent, is_kept, true);
        let mut changes = merge_order(lists.each_ref().map(Vec::as_slice));
        changes.retain(|&id| !self.merged[id].says_nothing());
        if changes.is_empty() {
            return;
        }
        *self.merged[parent].changes_mut() = changes;
        // One side made the instance local, and the other changed something in it.
        if let RecordKind::Class(_) = self.merged[parent].kind {
            let kinds = [1, 2].map(|side| self.versions[side].records[parent].kind);
            let instance = kinds.into_iter().find(|kind| matches!(kind, RecordKind::Instance(_)));
            self.merged[parent].kind = instance.unwrap_or(kinds[0]);
            self.conflicts.retain(|(id, own)| (*id, own.topic) != (parent, Topic::Class));
            self.conflicts.push((parent, Conflict::of_kinds(kinds)));
        }
    }

    /// Of two children with one name, ours keeps it. References hold on to records, and so follow.
    fn part_names(&mut self, parent: RecordId) {
        let mut children = self.merged[parent].children.clone();
        let mut taken: FxHashSet<Name> =
            children.iter().map(|&id| self.merged[id].name.clone()).collect();
        if taken.len() == children.len() {
            return;
        }
        children.sort_by_key(|&id| {
            let own = self.versions[1].get(id);
            own.is_none_or(|own| own.parent != Some(parent) || own.name != self.merged[id].name)
        });
        let (mut seen, mut counter) = (FxHashSet::default(), NameCounter::default());
        for id in children {
            let name = &mut self.merged[id].name;
            if !seen.insert(name.clone()) {
                *name = counter.next(name, |name| taken.contains(name));
                taken.insert(name.clone());
            }
        }
    }
}

/// Whether the neighbours that a side put the other way round are so in the merged order too.
fn keeps_moves(base: &[RecordId], side: &[RecordId], merged: &[RecordId]) -> bool {
    let [was, now] = [base, merged].map(|order| FxHashMap::from_iter(order.iter().zip(0..)));
    let old: Vec<_> = side.iter().filter(|id| was.contains_key(id)).collect();
    old.windows(2).all(|pair| was[pair[0]] < was[pair[1]] || now[pair[0]] < now[pair[1]])
}
