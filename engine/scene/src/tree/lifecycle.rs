//! Making, adding, moving, removing and freeing nodes.
//!
//! Any callback may change the tree again, so each step checks that its node still needs it.

use super::Tree;
use crate::class::Notify;
use crate::nodes::Flags;
use crate::{
    Class, ClassKind, Internal, Node, NodeClass, NodeId, Object, Result, Signal, Symbol, Value,
    WarningKind, refuse,
};

impl Tree {
    /// Makes a node outside the tree, named after its class, and runs its `init`.
    pub fn create<T: NodeClass>(&mut self, fields: T) -> Result<NodeId> {
        self.create_from(T::class(), Box::new(fields))
    }

    pub fn create_named<T: NodeClass>(&mut self, name: &str, fields: T) -> Result<NodeId> {
        crate::check_name(name)?;
        let id = self.create(fields)?;
        self.rename(id, name)?;
        Ok(id)
    }

    /// As [`Self::create`], with the class's defaults.
    pub fn create_of_class(&mut self, class: &'static Class) -> Result<NodeId> {
        self.create_with(class, [])
    }

    /// As [`Self::create_of_class`], with some properties set before `init` runs.
    pub fn create_with(
        &mut self,
        class: &'static Class,
        properties: impl IntoIterator<Item = (Symbol, Value)>,
    ) -> Result<NodeId> {
        if class.kind != ClassKind::Node {
            refuse!("{} is a {} class, not a node class", class.name, class.kind);
        }
        let mut object = (class.construct)();
        for (name, value) in properties {
            class.require_property(name)?.set(class.name, &mut *object, value)?;
        }
        self.create_from(class, object)
    }

    fn create_from(
        &mut self,
        class: &'static Class,
        mut object: Box<dyn Object>,
    ) -> Result<NodeId> {
        if let Some(init) = class.callbacks.init {
            init(&mut *object)?;
        }
        Ok(self.nodes.insert(class, object, class.name.name().into()))
    }

    /// Runs a node's `init` again, for an editor that has changed a property which it reads.
    pub fn reinitialize(&mut self, id: NodeId) -> Result<()> {
        let Some(init) = self.entry(id)?.class.callbacks.init else { return Ok(()) };
        crate::Error::catch(|| init(self.object_mut(id)))
    }

    /// Adds a last child, numbering its name if that is taken. If `parent` is in the tree, the
    /// `enter_tree` and `ready` callbacks run now.
    pub fn add_child(&mut self, parent: NodeId, child: NodeId) -> Result<()> {
        self.attach(parent, child, None)
    }

    /// Adds a part of `parent`: processed and drawn, but not counted as a child, and not saved.
    pub fn add_internal_child(
        &mut self,
        parent: NodeId,
        child: NodeId,
        side: Internal,
    ) -> Result<()> {
        self.attach(parent, child, Some(side))
    }

    fn attach(&mut self, parent: NodeId, child: NodeId, internal: Option<Internal>) -> Result<()> {
        self.entry(parent)?;
        let entry = self.entry(child)?;
        if entry.parent().is_some() || child == self.root {
            refuse!("{} is under a node already; remove it first", self.node_path(child));
        }
        // Only a branch can hold `parent`, and only if that is outside the tree too. Not asking
        // otherwise keeps the building of a deep chain linear.
        let may_hold_parent =
            !self[parent].is_inside_tree() && self.children_with_internal(child).next().is_some();
        if parent == child || may_hold_parent && self.ancestry(parent).any(|node| node == child) {
            refuse!("{} cannot be added under itself", self.node_path(child));
        }
        self.make_name_free(parent, child);
        self.link_last(parent, child, internal);
        if self.is_staying(parent) {
            if self.slot(child).has(Flags::READIED) {
                self.count_move();
            }
            self.enter(child);
            self.make_ready(child);
        }
        Ok(())
    }

    /// Takes a child out, running its `exit_tree` callbacks. It lives on until it is freed.
    pub fn remove_child(&mut self, parent: NodeId, child: NodeId) -> Result<()> {
        self.check_child(parent, child)?;
        self.exit(child);
        if self.try_entry(child).is_some_and(|e| e.parent() == Some(parent) && !e.is_inside_tree())
        {
            self.unlink(child);
        }
        Ok(())
    }

    /// Moves a child to `index` among the ordinary children, or last if it is past them.
    pub fn move_child(&mut self, parent: NodeId, child: NodeId, index: usize) -> Result<()> {
        let next = self.children(parent).filter(|&other| other != child).nth(index);
        self.move_child_before(parent, child, next)
    }

    /// Moves a child before a sibling, or with `None` last, without a search of the siblings.
    pub fn move_child_before(
        &mut self,
        parent: NodeId,
        child: NodeId,
        next: Option<NodeId>,
    ) -> Result<()> {
        for id in std::iter::once(child).chain(next) {
            self.check_child(parent, id)?;
            if self[id].is_internal() {
                refuse!("{} is an internal child, which has no index", self.node_path(id));
            }
        }
        if next == Some(child) {
            return Ok(());
        }
        self.relink_before(parent, child, next);
        self.count_move();
        let mut next = Some(child);
        while let Some(id) = next {
            if self.slot(id).is_inside_tree() {
                self.forget_order(id);
                self.move_on_call_lists(id);
            }
            next = self.next_in_order(id, child);
        }
        Ok(())
    }

    /// Frees a node and its descendants now. Freeing one twice does nothing.
    pub fn free(&mut self, id: NodeId) -> Result<()> {
        if id == self.root {
            refuse!("the root is freed only with its tree");
        }
        // Again if an `exit_tree` put it back.
        while self.has(id, Flags::INSIDE) {
            self.exit(id);
        }
        if !self.is_freed(id) {
            self.nodes.destroy(id, &self.running);
        }
        Ok(())
    }

    /// Frees a node and its descendants at the end of the frame.
    pub fn queue_free(&mut self, id: NodeId) {
        if id != self.root
            && let Ok(entry) = self.nodes.entry_mut(id)
            && !entry.has(Flags::QUEUED_FREE)
        {
            entry.flags.insert(Flags::QUEUED_FREE);
            self.queued_to_free.push(id);
        }
    }

    pub(super) fn free_queued(&mut self) {
        let mut index = 0;
        while let Some(&id) = self.queued_to_free.get(index) {
            self.free(id).expect("the root is never queued");
            index += 1;
        }
        self.queued_to_free.clear();
    }

    fn check_child(&self, parent: NodeId, child: NodeId) -> Result<()> {
        if self.entry(child)?.parent() != Some(parent) {
            refuse!("{} is not a child of {}", self.node_path(child), self.node_path(parent));
        }
        Ok(())
    }

    #[inline]
    fn is_staying(&self, id: NodeId) -> bool {
        self.try_entry(id).is_some_and(|entry| entry.is_inside_tree() && !entry.has(Flags::LEAVING))
    }

    /// Parents first.
    fn enter(&mut self, top: NodeId) {
        let base = self.walk_stack.len();
        self.walk_stack.push(top);
        while let Some(id) = self.pop_walk(base) {
            let Some(entry) = self.try_entry(id) else { continue };
            if entry.is_inside_tree() || !entry.parent().is_some_and(|p| self.is_staying(p)) {
                continue;
            }
            let callbacks = &entry.class().callbacks;
            self.slot_mut(id).flags.insert(Flags::INSIDE);
            self.mark_changed(id);
            self.forget_order(id);
            self.join_call_lists(id);
            if let Some(join_system) = callbacks.join_system {
                self.run_or_stop(id, |tree| join_system(tree, id));
            }
            self.announce(id, callbacks.enter_tree, Node::TREE_ENTERED);
            if !self.is_freed(id) {
                self.walk_stack.extend(self.nodes.children_reversed(id));
            }
        }
    }

    /// Children first.
    fn make_ready(&mut self, top: NodeId) {
        let base = self.walk_stack.len();
        self.walk_stack.extend(self.nodes.descendants_children_first(top));
        self.walk_stack[base..].reverse();
        while let Some(id) = self.pop_walk(base) {
            if self.is_staying(id) && !self.slot(id).has(Flags::READIED) {
                self.slot_mut(id).flags.insert(Flags::READIED);
                self.announce(id, self.slot(id).class.callbacks.ready, Node::READY);
            }
        }
    }

    /// Children first, and the last of them first.
    fn exit(&mut self, top: NodeId) {
        let base = self.walk_stack.len();
        let mut next = Some(top);
        while let Some(id) = next {
            if self.slot(id).is_inside_tree() {
                self.slot_mut(id).flags.insert(Flags::LEAVING);
                self.walk_stack.push(id);
            }
            next = self.next_in_order(id, top);
        }
        while let Some(id) = self.pop_walk(base) {
            if self.has(id, Flags::LEAVING) && !self.slot(id).has(Flags::TOLD_OF_EXIT) {
                self.slot_mut(id).flags.insert(Flags::TOLD_OF_EXIT);
                self.announce(id, self.slot(id).class.callbacks.exit_tree, Node::TREE_EXITING);
            }
            if self.has(id, Flags::LEAVING) {
                self.slot_mut(id)
                    .flags
                    .remove(Flags::INSIDE | Flags::LEAVING | Flags::TOLD_OF_EXIT);
                self.mark_changed(id);
                self.leave_call_lists(id);
            }
        }
    }

    #[inline]
    fn pop_walk(&mut self, base: usize) -> Option<NodeId> {
        if self.walk_stack.len() > base { self.walk_stack.pop() } else { None }
    }

    #[inline]
    fn announce(&mut self, id: NodeId, callback: Option<Notify>, signal: Signal) {
        if let Some(callback) = callback {
            self.behave(id, |tree| callback(tree, id));
        }
        if self.try_entry(id).is_some_and(|entry| !entry.connections().is_empty())
            && let Err(error) = self.emit_from_outside(id, signal.into(), &[])
        {
            self.warn(WarningKind::HandlerFailed, error);
        }
    }
}

/// A tree's nodes leave it as it ends, so that each `enter_tree` has its `exit_tree`.
impl Drop for Tree {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.exit(self.root);
        }
    }
}
