use pyssel_scene::{Fields, Link, RecordId, Result, Stored, Symbol, Value};
use rustc_hash::FxHashSet;

use super::transfer::relinked;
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
        let is_doomed = |id| doomed.contains(&id);
        let ends_live = |ends: [RecordId; 2]| !ends.iter().any(|end| doomed.contains(end));
        let connections =
            records.connections.iter().filter(|c| ends_live([c.source.record, c.target.record]));
        let mut edits = vec![Edit::Connections(connections.cloned().collect())];
        let holders = records.descendants(records.root()).filter(|id| !doomed.contains(id));
        for id in holders.filter(|&id| records[id].values().any(Value::holds_node)) {
            edits.push(Edit::Fields(id, without_links(&records[id].fields, is_doomed)));
            edits.push(Edit::Meta(id, without_links(records[id].meta(), is_doomed)));
        }
        let bereft = edits[1..]
            .chunks(2)
            .filter(|own| own.iter().any(|edit| !edit.changes_nothing(records)))
            .count();
        edits.into_iter().for_each(|edit| self.edit(edit));
        self.rearrange(tops, |children| children.retain(|id| !doomed.contains(id)));
        bereft
    }
}

/// `fields` less those that hold a doomed node, and with lists less those items.
pub(super) fn without_links(
    fields: &[(Symbol, Stored)],
    is_doomed: impl Fn(RecordId) -> bool,
) -> Fields<Stored> {
    relinked(fields, &mut |link| match link {
        Link::Node(link) if is_doomed(link.record) => None,
        _ => Some(link.clone()),
    })
}
