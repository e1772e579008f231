//! Following edits that add, move, rename and remove nodes.

use pyssel_scene::{NodeId, ProjectPath, RecordId, Records, Result, Value};

use super::Mirror;

impl Mirror {
    pub(super) fn patch_name(&mut self, records: &Records, record: RecordId) -> Result<()> {
        let Some(node) = self.node(record) else { return Ok(()) };
        self.tree.rename(node, &records[record].name)?;
        self.note_if_misnamed(records, record, node);
        Ok(())
    }

    pub(super) fn settle_names(&mut self, records: &Records) -> Result<()> {
        let misnamed = std::mem::take(&mut self.misnamed);
        let nodes = misnamed.into_iter().filter_map(|id| Some((id, self.node(id)?)));
        let nodes: Vec<_> =
            nodes.filter(|&(id, node)| self.tree[node].name() != records[id].name).collect();
        // They may hold each other's names, so all let go first.
        for &(id, node) in &nodes {
            self.tree.rename(node, &format!("\0{}", id.index()))?;
        }
        nodes.into_iter().try_for_each(|(id, node)| self.tree.rename(node, &records[id].name))
    }

    pub(super) fn patch_place(
        &mut self,
        records: &Records,
        record: RecordId,
        own: Option<&ProjectPath>,
    ) -> Result<()> {
        self.defaults.clear();
        self.take_out(records, record)?;
        let Some((parent, parent_node)) =
            records[record].parent.and_then(|parent| Some((parent, self.node(parent)?)))
        else {
            return Ok(());
        };
        self.link(records, record, own)?;
        let node = self.put_under(records, record, parent_node)?;
        // By its next sibling, as instances and tools have children that no record counts.
        let later = records[parent].children.iter().rev().take_while(|&&other| other != record);
        self.put_before(parent_node, node, later.last().and_then(|&next| self.node(next)))
    }

    /// `old` has the children that some parents had.
    pub(super) fn patch_children(
        &mut self,
        records: &Records,
        old: &[(RecordId, Vec<RecordId>)],
        own: Option<&ProjectPath>,
    ) -> Result<()> {
        self.defaults.clear();
        for &child in old.iter().flat_map(|(_, children)| children) {
            self.take_out(records, child)?;
        }
        // A scene that is past its limits gets no more nodes, but keeps those that moved.
        let mut children = old.iter().flat_map(|(parent, _)| &records[*parent].children);
        let has_new = children.any(|&child| self.node(child).is_none());
        let linked = if has_new { self.link(records, records.root(), own) } else { Ok(()) };
        for (parent, _) in old {
            let Some(parent_node) = self.node(*parent) else { continue };
            let mut nodes = Vec::new();
            for &child in &records[*parent].children {
                if linked.is_ok() || self.node(child).is_some() {
                    nodes.push(self.put_under(records, child, parent_node)?);
                }
            }
            for pair in nodes.windows(2).rev() {
                self.put_before(parent_node, pair[0], Some(pair[1]))?;
            }
        }
        linked
    }

    /// Takes a node from a parent that is no longer its record's, and frees it if it has no other.
    fn take_out(&mut self, records: &Records, record: RecordId) -> Result<()> {
        let Some(node) = self.node(record) else { return Ok(()) };
        match (self.tree[node].parent(), records[record].parent.and_then(|id| self.node(id))) {
            (_, None) => self.tree.free(node),
            (Some(old), Some(new)) if old != new => self.tree.remove_child(old, node),
            _ => Ok(()),
        }
    }

    /// Returns the record's node, which is made and added if need be.
    fn put_under(&mut self, records: &Records, record: RecordId, parent: NodeId) -> Result<NodeId> {
        let node = match self.node(record) {
            Some(node) => node,
            None => {
                let refers = |id: &RecordId| records[*id].values().any(Value::holds_node);
                self.unsettled.extend(records.descendants(record).filter(refers));
                self.make_branch(records, record)?.0
            }
        };
        if self.tree.entry(node)?.parent().is_none() {
            self.tree.rename(node, &records[record].name)?;
            self.tree.add_child(parent, node)?;
            self.note_if_misnamed(records, record, node);
        }
        Ok(node)
    }

    fn put_before(&mut self, parent: NodeId, node: NodeId, next: Option<NodeId>) -> Result<()> {
        if self.tree.next_sibling(node) == next {
            return Ok(());
        }
        self.tree.move_child_before(parent, node, next)
    }

    fn note_if_misnamed(&mut self, records: &Records, record: RecordId, node: NodeId) {
        if self.tree.entry(node).is_ok_and(|entry| entry.name() != records[record].name) {
            self.misnamed.push(record);
        }
    }
}
