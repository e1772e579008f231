//! Following an edit that swaps whole records.

use pyssel_scene::{ProjectPath, Record, RecordId, RecordKind, Records, Result, Value};
use rustc_hash::FxHashSet;

use super::Mirror;

/// Past this many branches, a whole new tree is made sooner.
const MOST_BRANCHES: usize = 500;

impl Mirror {
    /// `old` has the records as they were.
    pub(super) fn patch_records(
        &mut self,
        records: &Records,
        old: &[(RecordId, Record)],
        own: Option<&ProjectPath>,
    ) -> Result<()> {
        let is_node = |&id: &RecordId| records[id].kind != RecordKind::Change;
        let recast = old.iter().filter(|(id, was)| !is_alike(was, &records[*id]));
        let live = recast
            .map(|(id, _)| *id)
            .filter(|&id| self.node(id).is_some() && records.is_in_scene(id));
        let tops: Vec<_> = live.filter_map(|id| records.ancestry(id).find(is_node)).collect();
        if tops.len() > MOST_BRANCHES || tops.contains(&records.root()) {
            self.remake(records, own);
            return Ok(());
        }
        self.patch_connections(&records.connections, &[]);
        for &top in &tops {
            self.node(top).map_or(Ok(()), |node| self.tree.free(node))?;
        }
        let kept: Vec<_> = old.iter().filter(|(id, _)| self.node(*id).is_some()).collect();
        let mut seen = FxHashSet::default();
        let parents = tops.iter().filter_map(|&top| records[top].parent);
        let parents = parents.filter(|&id| self.node(id).is_some() && seen.insert(id));
        let placed =
            self.patch_children(records, &Vec::from_iter(parents.map(|id| (id, Vec::new()))), own);
        self.patch_connections(&[], &records.connections);
        let refers = |id: &RecordId| records[*id].values().any(Value::holds_node);
        self.unsettled.extend(records.descendants(records.root()).filter(refers));
        for (id, was) in kept {
            self.patch_fields(*id, &was.fields, &records[*id].fields)?;
            self.patch_meta(*id, was.meta(), records[*id].meta())?;
        }
        placed
    }

    pub(super) fn remake(&mut self, records: &Records, own: Option<&ProjectPath>) {
        let (library, project) = (self.tree.library().clone(), self.project.clone());
        self.rebuild(&library, &project, records, own);
    }
}

/// Whether they differ in their values at most.
fn is_alike(a: &Record, b: &Record) -> bool {
    (a.kind, &a.name, a.parent, &a.children, a.changes(), a.groups())
        == (b.kind, &b.name, b.parent, &b.children, b.changes(), b.groups())
}
