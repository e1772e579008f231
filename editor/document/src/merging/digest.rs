//! Hashes of what values and resources say, which are equal from one file to another.

use std::hash::{DefaultHasher, Hash, Hasher};

use pyssel_scene::{Link, Record, RecordId, RecordKind, Records, ResourceRecord, Stored, Value};
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Of each resource, with all that it holds. Which node a reference names does not count.
#[derive(Default)]
pub(super) struct Digests(pub FxHashMap<u32, u64>);

impl Digests {
    pub fn of(records: &Records) -> Self {
        let mut digests = Self::default();
        records.resources.keys().for_each(|&number| digests.add(records, number));
        digests
    }

    fn add(&mut self, records: &Records, number: u32) {
        if self.0.contains_key(&number) {
            return;
        }
        // What a resource that holds itself finds there.
        self.0.insert(number, 0);
        let own = match &records.resources[&number] {
            ResourceRecord::File(path) => digest(path),
            ResourceRecord::Embedded { class, fields } => {
                for held in fields.iter().flat_map(|(_, value)| resources_in(value)) {
                    self.add(records, held);
                }
                let parts = fields.iter().map(|(name, value)| digest((name, self.value(value))));
                parts.fold(digest(class), u64::wrapping_add)
            }
        };
        self.0.insert(number, own);
    }

    pub fn value(&self, value: &Stored) -> u64 {
        match value {
            Value::Ref(Link::Resource(number)) => self.0[number],
            Value::List(items) if items.is_empty() => self.value(&Value::Nil),
            Value::List(items) => digest(Vec::from_iter(items.iter().map(|item| self.value(item)))),
            Value::Cells(cells) => cells.iter().fold(0, |so_far, cell| digest((so_far, cell))),
            _ => value.as_real().map_or_else(|| digest(value.to_string()), |x| digest(x.to_bits())),
        }
    }

    pub fn kind(&self, kind: RecordKind) -> u64 {
        match kind {
            RecordKind::Class(class) => digest(class),
            RecordKind::Instance(number) => self.0[&number],
            RecordKind::Change => 0,
        }
    }

    /// Each thing that a record says, as which thing and what of it.
    pub fn traits(&self, record: &Record) -> Vec<(u64, u64)> {
        let fields = record.fields.iter().map(|(name, value)| (digest(name), self.value(value)));
        let meta = record.meta().iter().map(|(name, value)| (digest((1, name)), self.value(value)));
        let groups = record.groups().iter().map(|group| (digest((2, group)), 0));
        let mut traits: Vec<_> = fields.chain(meta).chain(groups).collect();
        traits.sort_unstable();
        traits
    }

    /// The name of each record just below one, and what that says.
    pub fn below(&self, records: &Records, id: RecordId) -> FxHashSet<u64> {
        let all = records[id].changes().iter().chain(&records[id].children).map(|&id| &records[id]);
        all.flat_map(|own| [digest(&own.name), digest((self.kind(own.kind), self.traits(own)))])
            .collect()
    }

    pub fn branch(&self, records: &Records, top: RecordId) -> u64 {
        records.descendants_with_depth(top).fold(0, |so_far, (id, depth)| {
            let own = &records[id];
            digest((so_far, depth, self.kind(own.kind), &own.name, self.traits(own)))
        })
    }
}

pub(super) fn resources_in(value: &Stored) -> Vec<u32> {
    let mut numbers = Vec::new();
    value.any_ref(&mut |link| {
        numbers.extend(if let Link::Resource(number) = link { Some(*number) } else { None });
        false
    });
    numbers
}
