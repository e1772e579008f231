//! Following edits of metadata and groups, of which an instance's scene may give a node some too.

use pyssel_scene::{
    Branch, Handle, NodeId, RecordId, Result, Stored, Strictness, Symbol, Typed, Value,
};

use super::Mirror;

impl Mirror {
    pub(super) fn patch_meta(
        &mut self,
        record: RecordId,
        old: &[(Symbol, Stored)],
        new: &[(Symbol, Stored)],
    ) -> Result<()> {
        let Some(node) = self.node(record) else { return Ok(()) };
        let only_adds = old.len() <= new.len() && old.iter().zip(new).all(|(a, b)| a.0 == b.0);
        if !only_adds {
            let given = self.meta_in_source(node).unwrap_or_default();
            for name in old.iter().map(|(name, _)| name).chain(given.iter().map(|(name, _)| name)) {
                self.tree.remove_meta(node, *name);
            }
            given
                .into_iter()
                .try_for_each(|(name, value)| self.tree.set_meta(node, name, value))?;
        }
        new.iter().try_for_each(|(name, value)| {
            let value = self.revive(value);
            self.tree.set_meta(node, *name, value)
        })
    }

    pub(super) fn patch_groups(
        &mut self,
        record: RecordId,
        old: &[Symbol],
        new: &[Symbol],
    ) -> Result<()> {
        let Some(node) = self.node(record) else { return Ok(()) };
        let source = (!old.is_empty()).then(|| self.in_source(node)).flatten();
        let given = source.as_ref().map_or(&[][..], |(fresh, twin)| fresh[*twin].groups());
        old.iter().try_for_each(|group| self.tree.remove_from_group(node, *group))?;
        given.iter().chain(new).try_for_each(|group| self.tree.add_to_group(node, *group))
    }

    fn meta_in_source(&self, node: NodeId) -> Option<Vec<(Symbol, Value)>> {
        let (fresh, twin) = self.in_source(node)?;
        let here = |handle: &Handle| match handle {
            Handle::Node(id) => fresh
                .path_between(twin, *id)
                .and_then(|path| self.tree.find_node(node, &path))
                .to_value(),
            Handle::Resource(_) => Value::Ref(handle.clone()),
        };
        Some(
            fresh[twin]
                .all_meta()
                .iter()
                .map(|(name, value)| (*name, value.map_refs(here)))
                .collect(),
        )
    }

    /// A new instance of the scene that made a node, and the node's twin in it.
    fn in_source(&self, node: NodeId) -> Option<(Branch, NodeId)> {
        let top = self.tree.ancestry(node).find(|&id| self.own_record(id).is_some())?;
        let registry = self.tree.library().registry();
        let fresh = self.tree[top].scene()?.instantiate_with(registry, Strictness::Editor).ok()?;
        let twin = fresh.find_node(fresh.root, &self.tree.path_between(top, node)?)?;
        Some((fresh, twin))
    }
}
