use std::sync::Arc;

use pyssel_scene::{ConnectionRecord, RecordId, Result};

use super::naming::Namer;
use super::transfer::{Copies, add_copies, follow, relink_nodes};
use crate::Document;
use crate::edit::Edit;

impl Document {
    /// Copies the selected nodes, and selects the copies. Those of siblings go together after the
    /// last original, so that they are drawn as a whole. References and connections among the nodes
    /// copied lead to the copies; those to other nodes stay as they are.
    pub fn duplicate_selection(&mut self) -> Result<()> {
        let tops = self.movable_selection("duplicated")?;
        self.transact("Duplicate", |document| document.duplicate(&tops).map(drop))
    }

    /// Returns the copies.
    pub(super) fn duplicate(&mut self, tops: &[RecordId]) -> Result<Vec<RecordId>> {
        let (copies, mut namer) = (self.copy_records(tops), Namer::default());
        for &top in tops {
            let parent = self.records[top].parent.ok_or_else(super::no_node)?;
            let name = namer.claim(self, parent, &self.records[top].name);
            Arc::make_mut(&mut self.records)[copies[&top]].name = name;
        }
        self.rearrange(tops, |children| {
            let last = children.iter().rposition(|id| copies.contains_key(id));
            let after = last.map_or(0, |last| last + 1);
            let own: Vec<_> = children.iter().filter_map(|id| copies.get(id).copied()).collect();
            children.splice(after..after, own);
        });
        let connections = &self.records.connections;
        let copied =
            connections.iter().filter(|c| copies.contains_key(&c.source.record)).map(|c| {
                ConnectionRecord {
                    source: follow(&c.source, &copies),
                    target: follow(&c.target, &copies),
                    ..*c
                }
            });
        self.edit(Edit::Connections(connections.iter().cloned().chain(copied).collect()));
        let made: Vec<_> = tops.iter().map(|top| copies[top]).collect();
        self.selection = made.iter().copied().collect();
        self.check_limits().map(|()| made)
    }

    /// Copies branches to records that are not yet in the scene. Returns each record's copy.
    fn copy_records(&mut self, tops: &[RecordId]) -> Copies {
        let originals: Vec<_> =
            tops.iter().flat_map(|&top| self.records.descendants(top)).collect();
        let records = Arc::make_mut(&mut self.records);
        let copies = add_copies(records, &originals, |records, id| records[id].clone());
        for original in &originals {
            relink_nodes(&mut records[copies[original]], |link| follow(link, &copies));
        }
        copies
    }
}
