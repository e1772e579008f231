//! Paths between nodes: `"hud/score"`, `"../player"`, `"/root/level"`.

use super::{NodeId, Nodes};

impl Nodes {
    /// Follows `path` from a node. A path that starts with `/` names the topmost ancestor first.
    pub fn find_node(&self, from: NodeId, path: &str) -> Option<NodeId> {
        let mut steps = path.split('/').filter(|step| !matches!(*step, "" | "."));
        let mut start = self.try_entry(from).and(Some(from))?;
        if path.starts_with('/') {
            start = self.ancestry(from).last()?;
            if steps.next()? != self[start].name() {
                return None;
            }
        }
        steps.try_fold(start, |node, step| match step {
            ".." => self[node].parent,
            name => self.child_named(node, name),
        })
    }

    /// As [`Self::find_node`], for a path from a file, where `\` may stand for `/`.
    pub fn find_written(&self, from: NodeId, path: &str) -> Option<NodeId> {
        self.find_node(from, path).or_else(|| self.find_node(from, &path.replace('\\', "/")))
    }

    /// The path from the topmost ancestor, as `/root/level/player`.
    pub fn node_path(&self, id: NodeId) -> String {
        let names: Vec<_> = self.ancestry(id).map(|node| self[node].name()).collect();
        names.iter().rev().flat_map(|name| ["/", name]).collect()
    }

    /// The path that leads from one node to another, if they have an ancestor in common.
    pub fn path_between(&self, from: NodeId, to: NodeId) -> Option<String> {
        let (mut up, mut down): (Vec<_>, Vec<_>) =
            (self.ancestry(from).collect(), self.ancestry(to).collect());
        if up.last()? != down.last()? {
            return None;
        }
        while up.last().is_some() && up.last() == down.last() {
            up.pop();
            down.pop();
        }
        let down = down.iter().rev().map(|&node| self[node].name());
        let steps: Vec<_> = up.iter().map(|_| "..").chain(down).collect();
        Some(if steps.is_empty() { ".".into() } else { steps.join("/") })
    }

    /// The instance below `root` that made `id`, or `None` if it is that scene's own node.
    pub fn node_instance_root(&self, id: NodeId, root: NodeId) -> Option<NodeId> {
        let mut made_by = None;
        let mut owner = self.try_entry(id)?.owner;
        for ancestor in self.ancestry(id).take_while(|&node| node != root) {
            if Some(ancestor) == owner {
                (made_by, owner) = (owner, self[ancestor].owner);
            }
        }
        made_by
    }
}
