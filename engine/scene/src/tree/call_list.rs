//! The nodes that have each per-frame callback, in tree order, so a frame visits no others.

use super::Tree;
use crate::nodes::Flags;
use crate::{Callbacks, NodeId, Nodes};

#[derive(Clone, Copy)]
pub(super) enum Call {
    Physics,
    Process,
    Animate,
    Input,
    UnhandledInput,
}

impl Call {
    const ALL: [Self; 5] =
        [Self::Physics, Self::Process, Self::Animate, Self::Input, Self::UnhandledInput];

    /// Set on a node while it is on the list.
    pub fn flag(self) -> Flags {
        match self {
            Self::Physics => Flags::ON_PHYSICS_LIST,
            Self::Process => Flags::ON_PROCESS_LIST,
            Self::Animate => Flags::ON_ANIMATE_LIST,
            Self::Input => Flags::ON_INPUT_LIST,
            Self::UnhandledInput => Flags::ON_UNHANDLED_LIST,
        }
    }

    fn is_among(self, callbacks: &Callbacks) -> bool {
        match self {
            Self::Physics => callbacks.physics_process.is_some(),
            Self::Process => callbacks.process.is_some(),
            Self::Animate => callbacks.animate.is_some(),
            Self::Input => callbacks.input.is_some(),
            Self::UnhandledInput => callbacks.unhandled_input.is_some(),
        }
    }
}

pub(super) type CallLists = [CallList; Call::ALL.len()];

/// Changes wait for the next pass, so callbacks may add and remove nodes during this one.
#[derive(Default)]
pub(super) struct CallList {
    pub listed: Vec<NodeId>,
    joining: Vec<NodeId>,
    /// Listed, but no longer in their place. The pass under way still calls them.
    moved: Vec<NodeId>,
    has_leavers: bool,
}

impl CallList {
    fn update(&mut self, nodes: &mut Nodes, flag: Flags) {
        for id in self.moved.drain(..) {
            if nodes.has(id, flag) {
                nodes.slot_mut(id).flags.remove(flag);
                self.joining.push(id);
                self.has_leavers = true;
            }
        }
        if std::mem::take(&mut self.has_leavers) {
            self.listed.retain(|&id| nodes.has(id, flag));
        }
        self.joining.retain(|&id| {
            let joins = nodes.has(id, Flags::INSIDE) && !nodes.has(id, flag);
            if joins {
                nodes.slot_mut(id).flags.insert(flag);
            }
            joins
        });
        let order = |id: NodeId| nodes.slot(id).order;
        self.joining.sort_unstable_by_key(|&id| order(id));

        // Merges from the back, in place.
        let mut unmerged = self.listed.len();
        self.listed.extend_from_slice(&self.joining);
        while let Some(id) = self.joining.pop() {
            let place = self.listed[..unmerged].partition_point(|&other| order(other) < order(id));
            let shift = self.joining.len();
            self.listed.copy_within(place..unmerged, place + shift + 1);
            self.listed[place + shift] = id;
            unmerged = place;
        }
    }
}

impl Tree {
    #[inline]
    pub(super) fn join_call_lists(&mut self, id: NodeId) {
        let callbacks = &self.slot(id).class.callbacks;
        for call in Call::ALL.into_iter().filter(|call| call.is_among(callbacks)) {
            self.call_lists[call as usize].joining.push(id);
        }
    }

    #[inline]
    pub(super) fn leave_call_lists(&mut self, id: NodeId) {
        let flags = &mut self.nodes.slot_mut(id).flags;
        for call in Call::ALL {
            self.call_lists[call as usize].has_leavers |= flags.contains(call.flag());
            flags.remove(call.flag());
        }
    }

    pub(super) fn move_on_call_lists(&mut self, id: NodeId) {
        let flags = self.slot(id).flags;
        for call in Call::ALL.into_iter().filter(|call| flags.contains(call.flag())) {
            self.call_lists[call as usize].moved.push(id);
        }
    }

    /// Brings a list up to date before a pass over it, and returns its length.
    pub(super) fn prepare_call_list(&mut self, call: Call) -> usize {
        self.update_order();
        let list = &mut self.call_lists[call as usize];
        list.update(&mut self.nodes, call.flag());
        list.listed.len()
    }

    /// The node at `index` on a list with its callbacks, if it is still to be called.
    #[inline]
    pub(super) fn listed(&self, call: Call, index: usize) -> Option<(NodeId, &'static Callbacks)> {
        let id = *self.call_lists[call as usize].listed.get(index)?;
        let entry = self.try_entry(id)?;
        (entry.has(call.flag()) && self.entry_behaves(entry) && !self.is_held_by_pause(id))
            .then_some((id, &entry.class.callbacks))
    }

    pub(super) fn prepare_call_lists(&mut self) {
        for call in Call::ALL {
            self.prepare_call_list(call);
        }
    }
}
