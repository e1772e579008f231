//! Versions of one file, under record ids and resource numbers that mean the same in all.

use pyssel_scene::{
    Link, NodeLink, Record, RecordId, RecordKind, Records, ResourceRecord, Stored, Value,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::digest::Digests;
use super::node_pairs::pair_nodes;
use super::resource_pairs::pair_resources;
use crate::edit::vacant_record;

pub(super) struct Version {
    /// With a vacant record for each node that only other versions have.
    pub records: Records,
    pub digests: Digests,
    has: Vec<bool>,
}

/// What a file's own ids and numbers become.
#[derive(Default)]
struct Translation {
    ids: FxHashMap<RecordId, RecordId>,
    numbers: FxHashMap<u32, u32>,
}

/// Every id that any version has, and the versions: of the base, which comes first, and then of
/// the later files. The first of those keeps its resource numbers.
pub(super) fn align<const N: usize>(files: [&Records; N]) -> (Vec<RecordId>, [Version; N]) {
    let digests = files.map(Digests::of);
    let file = |index: usize| (files[index], &digests[index]);
    let mut translations = files.map(|_| Translation::default());
    let (mut vacant, mut all) = (Records::empty(), Vec::new());
    let mut new_id = || *all.push_mut(vacant.add(vacant_record()));
    let base = files[0];
    translations[0].ids = base.descendants(base.root()).map(|id| (id, new_id())).collect();

    // A node that two sides add alike is one, and so is a change that they both make.
    let (mut added, mut twins) = (FxHashMap::default(), FxHashSet::default());
    let mut resources_in_base = vec![FxHashMap::default()];
    for index in 1..N {
        let (records, in_base) = (files[index], pair_nodes([file(0), file(index)]));
        resources_in_base.push(pair_resources([file(0), file(index)], &in_base));
        let mut ids = FxHashMap::<RecordId, RecordId>::default();
        for id in records.descendants(records.root()) {
            if let Some(old) = in_base[id.index()] {
                ids.insert(id, translations[0].ids[&old]);
                continue;
            }
            let (parent, is_change) = (
                records[id].parent.map(|parent| ids[&parent]),
                records[id].kind == RecordKind::Change,
            );
            let place = (parent, is_change, &records[id].name);
            let branch = |index: usize, id| digests[index].branch(files[index], id);
            let twin = added.get(&place).copied().filter(|&(other, own, _)| {
                let is_in_twin = parent.is_some_and(|parent| twins.contains(&parent));
                other != index
                    && (is_change || is_in_twin || branch(other, own) == branch(index, id))
            });
            let shared = twin.map_or_else(&mut new_id, |(.., shared)| shared);
            if twin.is_none() {
                added.insert(place, (index, id, shared));
            } else if !is_change || parent.is_some_and(|parent| twins.contains(&parent)) {
                twins.insert(shared);
            }
            ids.insert(id, shared);
        }
        translations[index].ids = ids;
    }
    number_resources(&files, &resources_in_base, &mut translations);

    let mut versions: [_; N] =
        std::array::from_fn(|index| translations[index].version(file(index), vacant.clone()));
    for &id in &all {
        fill_in_change(&mut versions, id);
    }
    (all, versions)
}

fn number_resources(
    files: &[&Records],
    in_base: &[FxHashMap<u32, u32>],
    translations: &mut [Translation],
) {
    let highest = files.iter().filter_map(|file| file.resources.keys().next_back()).max();
    let mut unused = (highest.copied().unwrap_or(0)..u32::MAX).map(|last| last + 1).chain(0..);
    let (mut taken, mut by_path) = (FxHashSet::default(), FxHashMap::default());
    let mut by_base = FxHashMap::default();
    // The base comes last, so that a number which only it has is free for an addition.
    for index in (1..files.len()).chain([0]) {
        for (&own, resource) in &files[index].resources {
            let old = if index == 0 { Some(own) } else { in_base[index].get(&own).copied() };
            let path = files[index].resource_path(own).filter(|_| index > 1 || index == 0);
            let known = path.and_then(|path| by_path.get(path)).or_else(|| by_base.get(&old?));
            let number = known.copied().unwrap_or_else(|| {
                let mut wanted = [own].into_iter().chain(&mut unused);
                wanted.find(|&number| taken.insert(number)).expect("no file uses every number")
            });
            by_base.extend(old.map(|old| (old, number)));
            if let ResourceRecord::File(path) = resource {
                by_path.entry(path).or_insert(number);
            }
            translations[index].numbers.insert(own, number);
        }
    }
}

/// A file leaves out a change that says nothing. To have one is no addition, and to lack one no
/// deletion, so each version that has the instance gets it.
fn fill_in_change(versions: &mut [Version], id: RecordId) {
    let change = versions.iter().find_map(|version| version.get(id));
    let Some(change) = change.filter(|record| record.kind == RecordKind::Change) else { return };
    let mut empty = Record::new(RecordKind::Change, change.name.clone());
    empty.parent = change.parent;
    for version in versions.iter_mut().filter(|version| version.get(id).is_none()) {
        let instance = empty.parent.and_then(|parent| version.get(parent));
        if instance.is_some_and(|instance| matches!(instance.kind, RecordKind::Instance(_))) {
            version.put(id, empty.clone());
        }
    }
}

impl Version {
    pub fn get(&self, id: RecordId) -> Option<&Record> {
        self.has[id.index()].then(|| &self.records[id])
    }

    pub fn put(&mut self, id: RecordId, record: Record) {
        (self.records[id], self.has[id.index()]) = (record, true);
    }
}

impl Translation {
    fn version(&self, (file, digests): (&Records, &Digests), mut records: Records) -> Version {
        (records.kind, records.comments) = (file.kind, file.comments.clone());
        for (number, resource) in &file.resources {
            let mut resource = resource.clone();
            if let ResourceRecord::Embedded { fields, .. } = &mut resource {
                fields.values_mut().for_each(|value| self.translate(value));
            }
            records.resources.insert(self.numbers[number], resource);
        }
        records.connections = file.connections.clone();
        for connection in &mut records.connections {
            for end in [&mut connection.source, &mut connection.target] {
                end.record = self.ids[&end.record];
            }
        }
        let digests = digests.0.iter().map(|(number, digest)| (self.numbers[number], *digest));
        let has = vec![false; records.id_count()];
        let mut version = Version { records, digests: Digests(digests.collect()), has };
        for id in file.descendants(file.root()) {
            version.put(self.ids[&id], self.record(&file[id]));
        }
        version
    }

    fn record(&self, record: &Record) -> Record {
        let mut record = record.clone();
        if let RecordKind::Instance(number) = &mut record.kind {
            *number = self.numbers[number];
            record.changes_mut().iter_mut().for_each(|id| *id = self.ids[id]);
        }
        record.parent.iter_mut().chain(&mut record.children).for_each(|id| *id = self.ids[id]);
        record.values_mut().for_each(|value| self.translate(value));
        record
    }

    fn translate(&self, value: &mut Stored) {
        if value.any_ref(&mut |_| true) {
            *value = value.map_refs(|link| {
                Value::Ref(match link {
                    Link::Resource(number) => Link::Resource(self.numbers[number]),
                    Link::Node(link) => {
                        let (record, rest) = (self.ids[&link.record], link.rest.clone());
                        Link::Node(Box::new(NodeLink { record, rest }))
                    }
                })
            });
        }
    }
}
