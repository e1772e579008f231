use std::ops::{Deref, DerefMut};

use super::{Flags, Handler, Internal, NodeId, Nodes};
use crate::{Result, Warning};

/// Nodes in an arena of their own. Any thread can make one and send it to a tree's, where
/// [`crate::Tree::adopt`] takes it in.
pub struct Branch {
    pub(crate) nodes: Nodes,
    pub root: NodeId,
    /// What was dropped in making it.
    pub warnings: Vec<Warning>,
}

impl Deref for Branch {
    type Target = Nodes;

    fn deref(&self) -> &Nodes {
        &self.nodes
    }
}

impl DerefMut for Branch {
    fn deref_mut(&mut self) -> &mut Nodes {
        &mut self.nodes
    }
}

impl Nodes {
    /// Moves `root` and its descendants here from `other`. They get new ids, which their
    /// properties, metadata and connections follow.
    pub(crate) fn absorb(&mut self, mut other: Nodes, root: NodeId) -> Result<NodeId> {
        let order: Vec<_> = other.descendants(root).collect();
        let mut new_ids = vec![None; other.entries.len()];
        self.reserve(order.len());
        for &old in &order {
            let entry = other.slot_mut(old);
            let object = std::mem::replace(&mut entry.object, Box::new(crate::Node));
            let id = self.insert(entry.class, object, std::mem::take(&mut entry.name));
            new_ids[old.slot()] = Some(id);
            if let Some(parent) = entry.parent.and_then(|parent| new_ids[parent.slot()]) {
                let front = entry.has(Flags::INTERNAL_FRONT);
                let side = if front { Internal::Front } else { Internal::Back };
                self.link_last(parent, id, entry.is_internal().then_some(side));
            }
            self.slot_mut(id).origin = entry.origin;
            self.slot_mut(id).owner = entry.owner.and_then(|owner| new_ids[owner.slot()]);
        }

        let moved = |old: NodeId| new_ids.get(old.slot()).copied().flatten();
        for (old, id) in order.iter().filter_map(|&old| Some((old, moved(old)?))) {
            let entry = self.slot_mut(id);
            for property in entry.class.properties.iter().filter(|p| p.value_type.may_hold_node()) {
                let value = property.get(&*entry.object).map_nodes(moved);
                property.set(entry.class.name, &mut *entry.object, value)?;
            }
            let Some(mut rare) = other.slot_mut(old).rare.take() else { continue };
            let kept = rare.placeholder.iter_mut().flat_map(|p| p.fields.values_mut());
            rare.meta.values_mut().chain(kept).for_each(|value| *value = value.map_nodes(moved));
            let groups = std::mem::take(&mut rare.groups);
            let connections = std::mem::take(&mut rare.connections);
            // Serials are the arena's own, and an earlier node may have connected to this one.
            rare.first_listened = entry.rare.as_ref().and_then(|own| own.first_listened);
            entry.rare = Some(rare);
            groups.into_iter().try_for_each(|group| self.add_to_group(id, group))?;
            for mut connection in connections {
                if let Handler::Named { target, .. } = &mut connection.handler {
                    let Some(new_target) = moved(*target) else { continue };
                    *target = new_target;
                }
                self.push_connection(id, connection.signal, connection.persist, connection.handler);
            }
        }
        moved(root).ok_or_else(super::freed)
    }
}
