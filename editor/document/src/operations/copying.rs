use std::sync::Arc;

use pyssel_scene::{ConnectionRecord, Link, NodeLink, RecordId, Result, Value};
use rustc_hash::FxHashMap;

use super::naming::Namer;
use crate::Document;
use crate::edit::Edit;

impl Document {
    /// Puts a copy after each selected node, and selects the copies. References and connections
    /// among the nodes copied lead to the copies; those to other nodes stay as they are.
    pub fn duplicate_selection(&mut self) -> Result<()> {
        let tops = self.movable_selection("duplicated")?;
        self.transact("Duplicate", |document| {
            let copies = document.copy_records(&tops);
            let mut namer = Namer::default();
            for &top in &tops {
                let (parent, index) = document.place_of(top)?;
                let name = namer.claim(document, parent, &document.records[top].name);
                Arc::make_mut(&mut document.records)[copies[&top]].name = name;
                document.edit(Edit::Place(copies[&top], Some((parent, index + 1))));
            }
            let connections = &document.records.connections;
            let copied =
                connections.iter().filter(|c| copies.contains_key(&c.source.record)).map(|c| {
                    ConnectionRecord {
                        source: follow(&c.source, &copies),
                        target: follow(&c.target, &copies),
                        ..*c
                    }
                });
            document.edit(Edit::Connections(connections.iter().cloned().chain(copied).collect()));
            document.selection = tops.iter().map(|top| copies[top]).collect();
            document.check_limits()
        })
    }

    /// Copies branches to records that are not yet in the scene. Returns each record's copy.
    fn copy_records(&mut self, tops: &[RecordId]) -> FxHashMap<RecordId, RecordId> {
        let originals: Vec<_> =
            tops.iter().flat_map(|&top| self.records.descendants(top)).collect();
        let records = Arc::make_mut(&mut self.records);
        let copies: FxHashMap<_, _> =
            originals.into_iter().map(|id| (id, records.add(records[id].clone()))).collect();
        for &copy in copies.values() {
            let record = &mut records[copy];
            record.parent = record.parent.and_then(|parent| copies.get(&parent).copied());
            record.children.iter_mut().for_each(|child| *child = copies[child]);
            if !record.changes().is_empty() {
                record.changes_mut().iter_mut().for_each(|change| *change = copies[change]);
            }
            for value in record.values_mut().filter(|value| value.holds_node()) {
                *value = value.map_refs(|link| match link {
                    Link::Node(link) => Value::Ref(Link::Node(Box::new(follow(link, &copies)))),
                    Link::Resource(_) => Value::Ref(link.clone()),
                });
            }
        }
        copies
    }
}

fn follow(link: &NodeLink, copies: &FxHashMap<RecordId, RecordId>) -> NodeLink {
    NodeLink { record: *copies.get(&link.record).unwrap_or(&link.record), rest: link.rest.clone() }
}
