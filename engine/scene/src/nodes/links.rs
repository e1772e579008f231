//! Parents, children and walks. Walks follow links, so no depth can overflow the stack.

use std::iter::successors;

use super::{Flags, NodeId, Nodes};

/// Where a node's own parts stand among its children.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Internal {
    Front,
    Back,
}

impl Nodes {
    /// The ordinary children, in order.
    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        self.children_with_internal(id).filter(|&child| !self.slot(child).is_internal())
    }

    pub fn children_with_internal(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let first = self.try_entry(id).and_then(|entry| entry.first_child);
        successors(first, |&child| self.slot(child).next)
    }

    /// The node's place among its parent's ordinary children.
    pub fn child_index(&self, id: NodeId) -> Option<usize> {
        self.children(self.try_entry(id)?.parent?).position(|child| child == id)
    }

    /// The node, then its parent, and so on.
    pub fn ancestry(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.try_entry(id).and(Some(id)), |&node| self.slot(node).parent)
    }

    /// The node and all below it, internal children too, in tree order.
    pub fn descendants(&self, root: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.try_entry(root).and(Some(root)), move |&id| self.next_in_order(id, root))
    }

    pub(crate) fn children_reversed(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.slot(id).last_child, |&child| self.slot(child).previous)
    }

    /// The same nodes as [`Self::descendants`], each after its children.
    pub(crate) fn descendants_children_first(&self, root: NodeId) -> impl Iterator<Item = NodeId> {
        let first = self.try_entry(root).map(|_| self.first_leaf(root));
        successors(first, move |&id| self.next_children_first(id, root))
    }

    #[inline]
    pub(crate) fn next_in_order(&self, mut id: NodeId, root: NodeId) -> Option<NodeId> {
        if let Some(child) = self.slot(id).first_child {
            return Some(child);
        }
        while id != root {
            match self.slot(id).next {
                Some(sibling) => return Some(sibling),
                None => id = self.slot(id).parent?,
            }
        }
        None
    }

    pub(crate) fn previous_in_order(&self, id: NodeId) -> Option<NodeId> {
        let entry = self.slot(id);
        successors(entry.previous, |&node| self.slot(node).last_child).last().or(entry.parent)
    }

    #[inline]
    pub(super) fn first_leaf(&self, mut id: NodeId) -> NodeId {
        while let Some(child) = self.slot(id).first_child {
            id = child;
        }
        id
    }

    #[inline]
    pub(super) fn next_children_first(&self, id: NodeId, root: NodeId) -> Option<NodeId> {
        let entry = self.slot(id);
        if id == root {
            None
        } else {
            entry.next.map(|next| self.first_leaf(next)).or(entry.parent)
        }
    }

    /// Makes `child`, whose name is free there, the last of its kind under `parent`.
    pub(crate) fn link_last(&mut self, parent: NodeId, child: NodeId, internal: Option<Internal>) {
        let (flag, before) = match internal {
            Some(Internal::Front) => {
                let mut others = self.children_with_internal(parent);
                (Flags::INTERNAL_FRONT, others.find(|&c| !self.slot(c).has(Flags::INTERNAL_FRONT)))
            }
            None => (Flags::empty(), self.first_back_child(parent)),
            Some(Internal::Back) => (Flags::INTERNAL_BACK, None),
        };
        self.slot_mut(child).flags.insert(flag);
        self.link_before(parent, child, before);
    }

    /// Moves an ordinary child before another, or with `None` after them all.
    pub(crate) fn relink_before(&mut self, parent: NodeId, child: NodeId, next: Option<NodeId>) {
        self.unlink(child);
        let before = next.or_else(|| self.first_back_child(parent));
        self.link_before(parent, child, before);
    }

    /// The next child of the same parent, internal or not.
    pub fn next_sibling(&self, id: NodeId) -> Option<NodeId> {
        self.try_entry(id)?.next
    }

    fn first_back_child(&self, parent: NodeId) -> Option<NodeId> {
        self.children_reversed(parent)
            .take_while(|&c| self.slot(c).has(Flags::INTERNAL_BACK))
            .last()
    }

    fn link_before(&mut self, parent: NodeId, child: NodeId, next: Option<NodeId>) {
        let previous = self.back_link(parent, next).replace(child);
        *self.forward_link(parent, previous) = Some(child);
        let entry = self.slot_mut(child);
        (entry.parent, entry.previous, entry.next) = (Some(parent), previous, next);
        self.index_name(parent, child);
        self.mark_changed(parent);
    }

    pub(crate) fn unlink(&mut self, child: NodeId) {
        let entry = self.slot_mut(child);
        let Some(parent) = entry.parent.take() else { return };
        let (previous, next) = (entry.previous.take(), entry.next.take());
        entry.flags.remove(Flags::INTERNAL_FRONT | Flags::INTERNAL_BACK);
        *self.forward_link(parent, previous) = next;
        *self.back_link(parent, next) = previous;
        self.unindex_name(parent, child);
        self.mark_changed(parent);
    }

    /// The link that leads on from a child, or from the start of the list.
    fn forward_link(&mut self, parent: NodeId, from: Option<NodeId>) -> &mut Option<NodeId> {
        match from {
            Some(child) => &mut self.slot_mut(child).next,
            None => &mut self.slot_mut(parent).first_child,
        }
    }

    fn back_link(&mut self, parent: NodeId, from: Option<NodeId>) -> &mut Option<NodeId> {
        match from {
            Some(child) => &mut self.slot_mut(child).previous,
            None => &mut self.slot_mut(parent).last_child,
        }
    }
}
