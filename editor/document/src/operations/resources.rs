//! A scene's table of resources gains an entry with its first user, and loses it with its last.

use pyssel_scene::{Link, Record, RecordId, RecordKind, Resource, ResourceRecord, Stored};
use rustc_hash::FxHashSet;

use crate::Document;
use crate::edit::Edit;

impl Document {
    pub(super) fn add_resources(&mut self, added: Vec<(u32, ResourceRecord, Option<Resource>)>) {
        for (number, record, _) in added {
            self.edit(Edit::Resource(number, Some(record)));
        }
    }

    /// How many of the scene's properties hold the resource of that number.
    pub fn users_of_resource(&self, number: u32) -> usize {
        self.resources_in_use().into_iter().filter(|used| *used == number).count()
    }

    /// Each as often as it is used.
    fn resources_in_use(&self) -> Vec<u32> {
        let mut used = Vec::new();
        self.records
            .descendants(self.records.root())
            .for_each(|id| in_record(&self.records[id], &mut used));
        self.records.resources.values().for_each(|resource| in_resource(resource, &mut used));
        used
    }

    /// The resources that may have lost a user to the edits whose inverses these are.
    pub(crate) fn resources_released_by(&self, inverses: &[Edit]) -> Vec<u32> {
        let mut released = Vec::new();
        for inverse in inverses {
            match inverse {
                Edit::Fields(id, old) | Edit::Meta(id, old) => {
                    let is_gone =
                        |value: &&Stored| !self.records[*id].values().any(|kept| kept == *value);
                    old.iter()
                        .map(|(_, value)| value)
                        .filter(is_gone)
                        .for_each(|v| in_value(v, &mut released));
                }
                Edit::Place(id, _) => self.released_if_deleted(*id, &mut released),
                Edit::Children(old) => {
                    let children = old.iter().flat_map(|(_, children)| children);
                    children.for_each(|&id| self.released_if_deleted(id, &mut released));
                }
                Edit::Records(old, _) => {
                    for (id, was) in old {
                        let now = &self.records[*id];
                        let is_instance = matches!(was.kind, RecordKind::Instance(_));
                        if is_instance || now.parent.is_none() || !now.values().eq(was.values()) {
                            in_record(was, &mut released);
                        }
                    }
                }
                Edit::Resource(number, None) => released.push(*number),
                Edit::Resource(_, Some(old)) => in_resource(old, &mut released),
                Edit::Groups(..) | Edit::Name(..) | Edit::Connections(_) | Edit::All(_) => {}
            }
        }
        released
    }

    fn released_if_deleted(&self, top: RecordId, released: &mut Vec<u32>) {
        if self.records[top].parent.is_none() {
            self.records.descendants(top).for_each(|id| in_record(&self.records[id], released));
        }
    }

    /// Drops those of `candidates` that nothing uses. An entry that was unused when the file was
    /// opened is no candidate, and stays.
    pub(crate) fn drop_unused_resources(&mut self, mut candidates: Vec<u32>) {
        while !candidates.is_empty() {
            let used: FxHashSet<_> = self.resources_in_use().into_iter().collect();
            for number in std::mem::take(&mut candidates) {
                if let Some(resource) =
                    self.records.resources.get(&number).filter(|_| !used.contains(&number))
                {
                    in_resource(resource, &mut candidates);
                    self.edit(Edit::Resource(number, None));
                }
            }
        }
    }
}

fn in_value(value: &Stored, numbers: &mut Vec<u32>) {
    value.any_ref(&mut |link| {
        if let Link::Resource(number) = link {
            numbers.push(*number);
        }
        false
    });
}

fn in_record(record: &Record, numbers: &mut Vec<u32>) {
    if let RecordKind::Instance(number) = record.kind {
        numbers.push(number);
    }
    record.values().for_each(|value| in_value(value, numbers));
}

fn in_resource(resource: &ResourceRecord, numbers: &mut Vec<u32>) {
    if let ResourceRecord::Embedded { fields, .. } = resource {
        fields.iter().for_each(|(_, value)| in_value(value, numbers));
    }
}
