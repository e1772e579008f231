use pyssel_scene::{Fields, Link, RecordId, Result, Stored, Symbol, Value};
use rustc_hash::FxHashSet;

use crate::Document;
use crate::edit::Edit;

impl Document {
    /// Deletes the selected nodes, with their connections and the references to them. Returns
    /// how many other nodes lost a reference.
    pub fn delete_selection(&mut self) -> Result<usize> {
        let tops = self.movable_selection("deleted")?;
        self.transact("Delete", |document| {
            document.selection = Default::default();
            Ok(document.delete(&tops))
        })
    }

    /// `tops` are in tree order, and none is under another.
    pub(super) fn delete(&mut self, tops: &[RecordId]) -> usize {
        let records = &self.records;
        let doomed: FxHashSet<_> = tops.iter().flat_map(|&top| records.descendants(top)).collect();
        let ends_live = |ends: [RecordId; 2]| !ends.iter().any(|end| doomed.contains(end));
        let connections =
            records.connections.iter().filter(|c| ends_live([c.source.record, c.target.record]));
        let mut edits = vec![Edit::Connections(connections.cloned().collect())];
        let holders = records.descendants(records.root()).filter(|id| !doomed.contains(id));
        for id in holders.filter(|&id| records[id].values().any(Value::holds_node)) {
            edits.push(Edit::Fields(id, without_links(&records[id].fields, &doomed)));
            edits.push(Edit::Meta(id, without_links(records[id].meta(), &doomed)));
        }
        let bereft = edits[1..]
            .chunks(2)
            .filter(|own| own.iter().any(|edit| !edit.changes_nothing(records)))
            .count();
        // Last first, so that no sibling has to close a gap that the next deletion widens.
        edits.extend(tops.iter().rev().map(|&top| Edit::Place(top, None)));
        edits.into_iter().for_each(|edit| self.edit(edit));
        bereft
    }
}

/// `fields` less those that hold one of `doomed`, and with lists less those items.
fn without_links(fields: &[(Symbol, Stored)], doomed: &FxHashSet<RecordId>) -> Fields<Stored> {
    fn without(value: &Stored, doomed: &FxHashSet<RecordId>) -> Option<Stored> {
        match value {
            Value::Ref(Link::Node(link)) if doomed.contains(&link.record) => None,
            Value::List(items) => {
                Some(Value::List(items.iter().filter_map(|item| without(item, doomed)).collect()))
            }
            _ => Some(value.clone()),
        }
    }
    fields.iter().filter_map(|(name, value)| Some((*name, without(value, doomed)?))).collect()
}
