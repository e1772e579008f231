//! Giving a living tree new definitions of its classes.

use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashSet;

use super::Tree;
use crate::class::Redefinition;
use crate::nodes::Handler;
use crate::{NodeId, Registry, WarningKind};

impl Tree {
    /// Has the tree use `registry` from now on. Nodes and resources whose class it defines anew
    /// keep their state, and get the defaults that are new or that changed while they held the old
    /// one. Stopped nodes resume if their class or one of their handlers is new.
    pub fn redefine(&mut self, registry: Arc<Registry>) {
        let mut pass = Redefinition::new(&registry);
        let nodes: Vec<_> = self.nodes.living().collect();
        let mut renewed: FxHashSet<_> =
            nodes.iter().copied().filter(|&id| self.redefine_node(id, &mut pass)).collect();
        // After the nodes, whose resources are compared with the old classes' defaults.
        let mut scenes_seen = FxHashSet::default();
        for &id in &nodes {
            let entry = self.slot(id);
            entry.class.state().for_each(|field| pass.resources_in(&field.get(entry.object())));
            entry.all_meta().iter().for_each(|(_, value)| pass.resources_in(value));
            if let Some(scene) = entry.scene() {
                scene.linked().redefine(&mut pass, &mut scenes_seen);
            }
            self.resolve_handlers(id, &registry, &mut renewed);
        }
        self.library = self.library.with_registry(registry.clone());

        let mut warned = FxHashSet::default();
        for error in pass.dropped.into_iter().filter(|error| warned.insert(error.clone())) {
            self.warn(WarningKind::PropertyDropped, error);
        }
        for id in nodes.into_iter().filter(|id| renewed.contains(id)) {
            // It fails only for a node that an earlier one freed as it resumed.
            _ = self.resume_node(id);
        }
        self.wake_tree(Duration::ZERO);
    }

    fn redefine_node(&mut self, id: NodeId, pass: &mut Redefinition) -> bool {
        let entry = self.nodes.slot_mut(id);
        let Some(new) = pass.successor(entry.class) else { return false };
        let old = std::mem::replace(&mut entry.class, new);
        pass.convert(&mut entry.object, old, new);
        self.mark_changed(id);
        if self.slot(id).is_inside_tree() {
            self.leave_call_lists(id);
            self.join_call_lists(id);
        }
        true
    }

    /// Notes in `renewed` the targets whose handler is now another.
    fn resolve_handlers(
        &mut self,
        source: NodeId,
        registry: &Registry,
        renewed: &mut FxHashSet<NodeId>,
    ) {
        for index in 0..self.slot(source).connections().len() {
            let Some((target, name)) = self.slot(source).connections()[index].named_handler()
            else {
                continue;
            };
            let Some(entry) = self.try_entry(target) else { continue };
            let new = registry.handler(entry.class, name);
            let connection = &mut self.nodes.slot_mut(source).rare_mut().connections[index];
            if let Handler::Named { function, .. } = &mut connection.handler
                && let (Some(old), Some(new)) = (std::mem::replace(function, new), new)
                && !std::ptr::addr_eq(old, new)
            {
                renewed.insert(target);
            }
        }
    }
}
