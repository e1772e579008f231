use std::sync::Arc;

use pyssel_scene::{ConnectionRecord, RecordId, Result};

use super::naming::Namer;
use super::transfer::{Copies, add_copies, follow, relink_nodes};
use crate::Document;
use crate::edit::Edit;

impl Document {
    /// Puts a copy after each selected node, and selects the copies. References and connections
    /// among the nodes copied lead to the copies; those to other nodes stay as they are.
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
            let with_copy = |id: &RecordId| [Some(*id), copies.get(id).copied()];
            *children = children.iter().flat_map(with_copy).flatten().collect();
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
