//! Tree order as numbers, so that sorting nodes never walks the tree.
//!
//! Numbers are given with gaps between them, and only when asked for. Nodes that join are numbered
//! into the gap where they stand; the whole tree is numbered again only when a gap runs out.

use std::iter::successors;

use super::Tree;
use crate::NodeId;

const WIDE_GAP: u64 = 1 << 32;
/// Leaves room for 65,536 more nodes in a wide gap, as bullets added under one parent need.
const NARROW_GAP: u64 = 1 << 16;

#[derive(Default)]
pub(super) struct Order {
    unnumbered: Vec<NodeId>,
    moves: u64,
}

impl Tree {
    /// Grows in tree order, once [`Self::update_order`] has run. Only comparisons mean anything.
    #[inline]
    pub fn order_key(&self, id: NodeId) -> u64 {
        self.slot(id).order
    }

    /// Moves on when a child changes places among its siblings, or comes back to the tree.
    pub fn order_version(&self) -> u64 {
        self.order.moves
    }

    pub fn update_order(&mut self) {
        while let Some(id) = self.order.unnumbered.pop() {
            if self.try_entry(id).is_some_and(|entry| entry.is_inside_tree() && entry.order == 0) {
                self.number_run_around(id);
            }
        }
    }

    #[inline]
    pub(super) fn forget_order(&mut self, id: NodeId) {
        self.slot_mut(id).order = 0;
        self.order.unnumbered.push(id);
    }

    pub(super) fn count_move(&mut self) {
        self.order.moves += 1;
    }

    fn number_run_around(&mut self, id: NodeId) {
        // In mid-callback, nodes that have yet to enter may hang among those that have.
        let is_numbered =
            |id: &NodeId| self.slot(*id).is_inside_tree() && self.slot(*id).order != 0;
        let mut earlier = successors(Some(id), |&id| self.previous_in_order(id));
        let before = earlier.find(is_numbered).unwrap_or(self.root);
        let later = successors(Some(before), |&id| self.next_in_order(id, self.root)).skip(1);
        let (mut count, mut room, mut gap) = (0, u64::MAX - self.slot(before).order, WIDE_GAP);
        for next in later {
            if is_numbered(&next) {
                (room, gap) = (self.slot(next).order - self.slot(before).order, NARROW_GAP);
                break;
            }
            count += 1;
        }
        match gap.min(room / (count + 1)) {
            0 => self.number_after(self.root, u64::MAX, WIDE_GAP),
            gap => self.number_after(before, count, gap),
        }
    }

    fn number_after(&mut self, mut id: NodeId, count: u64, gap: u64) {
        let mut order = self.slot(id).order;
        for _ in 0..count {
            let Some(next) = self.next_in_order(id, self.root) else { return };
            (id, order) = (next, order + gap);
            self.slot_mut(id).order = order;
        }
    }
}
