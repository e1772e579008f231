//! Where a user interface takes its turns, and the pause that its menus call for.

use super::Tree;
use crate::nodes::Flags;
use crate::{InputEvent, NodeId, Symbol};

/// What a crate of controls has the tree call.
#[derive(Clone, Copy)]
pub struct InterfaceHooks {
    /// With the root's `ui_process`.
    pub process: fn(&mut Tree, f64),
    /// Lays out what has changed. Also as a frame ends, for a scene that has only just joined.
    pub settle: fn(&mut Tree),
    /// Between `input` and `unhandled_input`. Returns whether it handled the event.
    pub input: fn(&mut Tree, &InputEvent) -> bool,
}

impl Tree {
    /// A node in this group goes on while the tree is paused, with all that is under it.
    pub const UNPAUSED_GROUP: &str = "unpaused";

    pub fn set_interface(&mut self, hooks: InterfaceHooks) {
        self.interface = Some(hooks);
    }

    /// Lays out the controls that have changed, without waiting for a frame.
    pub fn settle_interface(&mut self) {
        self.run_interface(|hooks, tree| (hooks.settle)(tree));
    }

    pub(super) fn run_interface(&mut self, work: impl FnOnce(InterfaceHooks, &mut Self)) {
        if let Some(hooks) = self.interface {
            self.run_for(None, "the user interface", |tree| {
                work(hooks, tree);
                Ok(())
            });
        }
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// While paused, physics stands still, and nodes get no frames and no input. Their timers and
    /// tweens wait. Signals still reach them.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
    }

    /// Has this one node go on while the tree is paused, as a control does.
    pub fn exempt_from_pause(&mut self, id: NodeId) {
        if let Ok(entry) = self.entry_mut(id) {
            entry.flags.insert(Flags::UNPAUSED);
        }
    }

    #[inline]
    pub(super) fn is_held_by_pause(&self, id: NodeId) -> bool {
        self.is_paused && !self.has(id, Flags::UNPAUSED) && !self.is_in_unpaused_branch(id)
    }

    /// Whether it, or a node above it, is in the group that goes on through a pause.
    #[cold]
    pub fn is_in_unpaused_branch(&self, id: NodeId) -> bool {
        let is_named = |group: &Symbol| group.name() == Self::UNPAUSED_GROUP;
        self.ancestry(id).any(|node| self[node].groups().iter().any(is_named))
    }
}
