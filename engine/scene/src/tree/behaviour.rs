//! Who behaves, and what becomes of a callback that fails.

use super::{Mode, Tree};
use crate::nodes::Flags;
use crate::{Entry, Error, NodeId, Result, Symbol, Value, WarningKind, refuse};

impl Tree {
    /// How deep callbacks nest before the innermost is refused, well short of the stack's end.
    pub const MAX_NESTING: usize = 128;

    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub fn set_mode(&mut self, mode: Mode) {
        if std::mem::replace(&mut self.mode, mode) == mode {
            return;
        }
        for id in self.descendants(self.root).collect::<Vec<_>>() {
            let Some(entry) = self.try_entry(id) else { continue };
            let callback = entry.class.callbacks.mode_changed;
            self.tell_of_change(id, callback);
        }
    }

    /// Whether the node's callbacks run: it lives, is not stopped, and the mode allows it.
    #[inline]
    pub fn behaves(&self, id: NodeId) -> bool {
        self.try_entry(id).is_some_and(|entry| self.entry_behaves(entry))
    }

    #[inline]
    pub(super) fn entry_behaves(&self, entry: &Entry) -> bool {
        !entry.has(Flags::STOPPED) && (self.mode == Mode::Play || entry.class.tool)
    }

    /// Runs `callback` as one of the node's own: only if the node behaves, and stopping the node
    /// if it fails or panics. For systems that have callbacks of their own.
    #[inline]
    pub fn behave(&mut self, id: NodeId, callback: impl FnOnce(&mut Self) -> Result<()>) {
        if self.behaves(id) {
            self.run_or_stop(id, callback);
        }
    }

    #[inline]
    pub(super) fn run_or_stop(
        &mut self,
        id: NodeId,
        callback: impl FnOnce(&mut Self) -> Result<()>,
    ) {
        let class = self.slot(id).class.name;
        if let Err(error) = self.guarded(id, callback) {
            self.stop(id, class, error);
        }
    }

    /// Runs code on a node's behalf, with a panic as an error. If it frees the node, the node's
    /// fields last until it returns.
    #[inline]
    pub fn guarded<R>(
        &mut self,
        id: NodeId,
        work: impl FnOnce(&mut Self) -> Result<R>,
    ) -> Result<R> {
        if self.running.len() == Self::MAX_NESTING {
            return too_deep();
        }
        self.running.push(id);
        let result = Error::catch(|| work(self));
        self.running.pop();
        if self.is_freed(id) {
            self.release_freed(id);
        }
        result
    }

    #[cold]
    fn release_freed(&mut self, id: NodeId) {
        if self.slot(id).has(Flags::HELD) && !self.running.contains(&id) {
            self.nodes.vacate(id);
        }
    }

    /// Calls a method of the node, or a named function with it. An error is the caller's.
    pub fn call(
        &mut self,
        id: NodeId,
        name: impl Into<Symbol>,
        arguments: &[Value],
    ) -> Result<Value> {
        let (class, name) = (self.entry(id)?.class, name.into());
        let Some(function) = self.library.registry().handler(class, name) else {
            refuse!("{} has no method {}, and no function has that name", class.name, name.name());
        };
        self.guarded(id, |tree| function(tree, id, arguments)).map_err(|e| e.context(name.name()))
    }

    /// Lets a stopped node behave again.
    pub fn resume_node(&mut self, id: NodeId) -> Result<()> {
        let entry = self.entry_mut(id)?;
        if entry.has(Flags::STOPPED) {
            entry.flags.remove(Flags::STOPPED);
            entry.rare_mut().stopped_by = None;
            self.behaviour_changed(id);
        }
        Ok(())
    }

    /// Moves on when a node stops or resumes, and when a system calls [`Self::errors_changed`].
    pub fn tree_error_version(&self) -> u64 {
        self.error_version
    }

    /// For a system whose nodes report errors of their own. Also asks for a frame.
    pub fn errors_changed(&mut self) {
        self.error_version += 1;
        self.wake_tree(std::time::Duration::ZERO);
    }

    #[cold]
    fn stop(&mut self, id: NodeId, class: Symbol, error: Error) {
        if self.is_freed(id) {
            return self
                .warn(WarningKind::HandlerFailed, error.context(format_args!("a freed {class}")));
        }
        let path = self.node_path(id);
        self.warn(WarningKind::NodeStopped, error.clone().context(format_args!("{path} stopped")));
        let entry = self.slot_mut(id);
        if !entry.has(Flags::STOPPED) {
            entry.flags.insert(Flags::STOPPED);
            entry.rare_mut().stopped_by = Some(error);
            self.behaviour_changed(id);
        }
    }

    fn behaviour_changed(&mut self, id: NodeId) {
        self.errors_changed();
        self.tell_of_change(id, self.slot(id).class.callbacks.behaviour_changed);
    }

    fn tell_of_change(&mut self, id: NodeId, callback: Option<crate::class::Notify>) {
        // A node may draw less while it does not behave.
        self.mark_changed(id);
        if let Some(callback) = callback {
            self.run_or_stop(id, |tree| callback(tree, id));
        }
    }
}

#[cold]
pub(super) fn too_deep<R>() -> Result<R> {
    refuse!(
        "callbacks are nested more than {} deep; do signals go round in a loop?",
        Tree::MAX_NESTING
    )
}
