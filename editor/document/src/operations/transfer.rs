//! Copying branches from one scene's records to another's, with what they refer to.

use pyssel_scene::{
    ConnectionRecord, Fields, Link, NodeLink, ProjectPath, Record, RecordId, RecordKind, Records,
    ResourceRecord, Result, Stored, Symbol, Value, refuse,
};
use rustc_hash::FxHashMap;

/// Each record's copy.
pub(super) type Copies = FxHashMap<RecordId, RecordId>;

/// Copies that have ids in the other scene, and are not yet under any of its nodes.
pub(super) struct Transfer {
    pub copies: Copies,
    /// The entries that the other scene must gain.
    pub resources: Vec<(u32, ResourceRecord)>,
    /// Those from the nodes that were copied.
    pub connections: Vec<ConnectionRecord>,
    /// How many references and connections were left out, having nowhere to lead.
    pub lost: usize,
}

impl Transfer {
    /// `outside` says where a link to a node that is not copied leads in `into`, if anywhere.
    pub fn new(
        from: &Records,
        tops: &[RecordId],
        into: &mut Records,
        outside: impl Fn(&NodeLink) -> Option<NodeLink>,
    ) -> Result<Self> {
        let originals: Vec<_> = tops.iter().flat_map(|&top| from.descendants(top)).collect();
        let copies = add_copies(into, &originals, |_, id| from[id].clone());
        let (mut numbers, mut lost) = (Numbers::new(from, into)?, 0);
        let mut follow = |link: &NodeLink| {
            let inside = |&record| NodeLink { record, rest: link.rest.clone() };
            let found = copies.get(&link.record).map(inside).or_else(|| outside(link));
            lost += usize::from(found.is_none());
            found
        };
        for id in &originals {
            let record = &mut into[copies[id]];
            if let RecordKind::Instance(number) = &mut record.kind {
                *number = numbers.of(*number);
            }
            relink(record, &mut |link| match link {
                Link::Node(link) => Some(Link::Node(Box::new(follow(link)?))),
                Link::Resource(number) => Some(Link::Resource(numbers.of(*number))),
            });
        }
        let own = from.connections.iter().filter(|c| copies.contains_key(&c.source.record));
        let connections = own
            .filter_map(|c| {
                Some(ConnectionRecord {
                    source: follow(&c.source)?,
                    target: follow(&c.target)?,
                    ..*c
                })
            })
            .collect();
        Ok(Self { copies, resources: numbers.into_entries(), connections, lost })
    }

    /// Adds the resources and connections to records that have no history to keep.
    pub fn finish(self, into: &mut Records) -> Copies {
        into.resources.extend(self.resources);
        into.connections.extend(self.connections);
        self.copies
    }
}

/// Gives one scene's resources numbers in another. A file that both use keeps its entry.
struct Numbers<'a> {
    from: &'a Records,
    files: FxHashMap<ProjectPath, u32>,
    given: FxHashMap<u32, u32>,
    /// Old numbers and new, of the entries that the other scene lacks.
    new: Vec<(u32, u32)>,
    last: u32,
}

impl<'a> Numbers<'a> {
    fn new(from: &'a Records, into: &Records) -> Result<Self> {
        let last = into.resources.keys().next_back().copied().unwrap_or(0);
        if ((u32::MAX - last) as usize) < from.resources.len() {
            refuse!("the scene has too few resource numbers left, after {last}");
        }
        let files =
            into.resources.keys().filter_map(|&n| Some((into.resource_path(n)?.clone(), n)));
        Ok(Self { from, files: files.collect(), given: Default::default(), new: Vec::new(), last })
    }

    fn of(&mut self, old: u32) -> u32 {
        let file = self.from.resource_path(old).and_then(|path| self.files.get(path));
        file.copied().unwrap_or_else(|| {
            *self.given.entry(old).or_insert_with(|| {
                self.last += 1;
                self.new.push((old, self.last));
                self.last
            })
        })
    }

    /// With the resources that those hold, however deep.
    fn into_entries(mut self) -> Vec<(u32, ResourceRecord)> {
        let mut entries = Vec::new();
        while let Some((old, new)) = self.new.pop() {
            let Some(mut entry) = self.from.resources.get(&old).cloned() else { continue };
            if let ResourceRecord::Embedded { fields, .. } = &mut entry {
                *fields = relinked(fields, &mut |link| match link {
                    Link::Resource(number) => Some(Link::Resource(self.of(*number))),
                    Link::Node(_) => None,
                });
            }
            entries.push((new, entry));
        }
        entries
    }
}

/// Adds clones of whole branches, joined to each other as their originals are. `clone` is given
/// the records that they are added to.
pub(super) fn add_copies(
    records: &mut Records,
    originals: &[RecordId],
    clone: impl Fn(&Records, RecordId) -> Record,
) -> Copies {
    // In order, as a walk of the map would leap about in memory.
    let made: Vec<_> = originals.iter().map(|&id| (id, records.add(clone(records, id)))).collect();
    let copies: Copies = made.iter().copied().collect();
    for (_, copy) in made {
        let record = &mut records[copy];
        record.parent = record.parent.and_then(|parent| copies.get(&parent).copied());
        record.children.iter_mut().for_each(|child| *child = copies[child]);
        if !record.changes().is_empty() {
            record.changes_mut().iter_mut().for_each(|change| *change = copies[change]);
        }
    }
    copies
}

/// A link to the copy of its node, if that has one.
pub(super) fn follow(link: &NodeLink, copies: &Copies) -> NodeLink {
    NodeLink { record: *copies.get(&link.record).unwrap_or(&link.record), rest: link.rest.clone() }
}

/// `fields` with their links changed. A field or a list's item whose link becomes `None` goes.
pub(crate) fn relinked(
    fields: &[(Symbol, Stored)],
    change: &mut dyn FnMut(&Link) -> Option<Link>,
) -> Fields<Stored> {
    fn value(old: &Stored, change: &mut dyn FnMut(&Link) -> Option<Link>) -> Option<Stored> {
        match old {
            Value::Ref(link) => change(link).map(Value::Ref),
            Value::List(items) => {
                Some(Value::List(items.iter().filter_map(|item| value(item, change)).collect()))
            }
            _ => Some(old.clone()),
        }
    }
    fields.iter().filter_map(|(name, old)| Some((*name, value(old, change)?))).collect()
}

fn relink(record: &mut Record, change: &mut dyn FnMut(&Link) -> Option<Link>) {
    // Most hold no node, and then nothing can go.
    if !record.values().any(Value::holds_node) {
        for value in record.values_mut().filter(|value| value.any_ref(&mut |_| true)) {
            *value = value.map_refs(|link| change(link).map_or(Value::Nil, Value::Ref));
        }
        return;
    }
    record.fields = relinked(&record.fields, change);
    if !record.meta().is_empty() {
        *record.meta_mut() = relinked(record.meta(), change);
    }
}

pub(crate) fn relink_nodes(record: &mut Record, change: impl Fn(&NodeLink) -> NodeLink) {
    for value in record.values_mut().filter(|value| value.holds_node()) {
        *value = value.map_refs(|link| match link {
            Link::Node(link) => Value::Ref(Link::Node(Box::new(change(link)))),
            Link::Resource(_) => Value::Ref(link.clone()),
        });
    }
}

/// Changes every reference and connection in a scene.
pub(super) fn relink_scene(records: &mut Records, change: impl Fn(&NodeLink) -> NodeLink) {
    for id in records.descendants(records.root()).collect::<Vec<_>>() {
        relink_nodes(&mut records[id], &change);
    }
    for connection in &mut records.connections {
        (connection.source, connection.target) =
            (change(&connection.source), change(&connection.target));
    }
}

/// Makes records the last children of `parent`.
pub(super) fn adopt(records: &mut Records, parent: RecordId, children: Vec<RecordId>) {
    children.iter().for_each(|&child| records[child].parent = Some(parent));
    records[parent].children.extend(children);
}
