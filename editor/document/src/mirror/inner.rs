//! The nodes that an instance made, and the changes that stand for those that are editable.

use pyssel_scene::{NodeId, RecordId};

use super::Mirror;

impl Mirror {
    /// The change that stands for this very node, if it is an editable child.
    pub(crate) fn inner_record(&self, node: NodeId) -> Option<RecordId> {
        self.inner.get(&node).copied()
    }

    /// The nodes that an instance's scene made under it, in tree order, with their paths from it.
    pub(crate) fn inner_nodes(&self, instance: RecordId) -> Vec<(NodeId, String)> {
        let mut found = Vec::new();
        let mut stack: Vec<_> =
            self.node(instance).map(|top| (top, String::new())).into_iter().collect();
        while let Some((node, path)) = stack.pop() {
            let is_inner = |&id: &NodeId| self.own_record(id).is_none() && self.is_authored(id);
            let (start, slash) = (stack.len(), if path.is_empty() { "" } else { "/" });
            let children = self.tree.children(node).filter(is_inner);
            stack.extend(children.map(|id| (id, format!("{path}{slash}{}", self.tree[id].name()))));
            stack[start..].reverse();
            if !path.is_empty() {
                found.push((node, path));
            }
        }
        found
    }

    pub(crate) fn show_inner(&mut self, node: NodeId, change: RecordId) {
        self.nodes.resize(self.nodes.len().max(change.index() + 1), None);
        self.nodes[change.index()] = Some(node);
        self.inner.insert(node, change);
    }

    /// Returns whether it was shown.
    pub(crate) fn hide_inner(&mut self, change: RecordId) -> bool {
        self.node(change).and_then(|node| self.inner.remove(&node)).is_some()
    }

    pub(crate) fn forget_freed_inner(&mut self) {
        self.inner.retain(|node, _| !self.tree.is_freed(*node));
    }
}
