//! What is in front of what: by canvas layer, then z index, then y where that sorts, then the tree.

use std::ops::Range;

use pyssel_scene::{NodeId, Tree};
use smallvec::SmallVec;

use super::Stage;

/// Things to draw, each with its depth.
pub(super) struct DrawOrder<T> {
    entries: Vec<(Depth, T)>,
    /// The `within` of every depth.
    steps: Vec<u64>,
}

/// What a part of an item, such as a row of its tiles, adds to the item's depth.
#[derive(Default, Clone, Copy)]
pub(super) struct PartDepth {
    /// If the item sorts by y.
    pub y: Option<f64>,
    pub z: i32,
}

struct Depth {
    layer: i32,
    z: i32,
    /// The place in the tree of the item, or of the outermost item that sorts it by y.
    order: u64,
    /// For each item that sorts it, outermost first: that item's place in the tree, then the y and
    /// the place of the branch that moves as one. For each that is behind its parent, the place
    /// just before that parent's. Last, the item's own place.
    within: Range<u32>,
}

impl<T> Default for DrawOrder<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), steps: Vec::new() }
    }
}

impl<T> DrawOrder<T> {
    pub fn clear(&mut self) {
        self.entries.clear();
        self.steps.clear();
    }

    pub fn push(&mut self, stage: &Stage, tree: &Tree, id: NodeId, part: PartDepth, thing: T) {
        let placement = |id: NodeId| stage.item(id).map(|item| &item.placement);
        let Some(own) = placement(id) else { return };
        let (start, mut order) = (self.steps.len(), tree.order_key(id));
        if own.is_reordered {
            let sorted = |id| Some((id, placement(id).filter(|above| above.is_reordered)?));
            let line: SmallVec<[_; 8]> = tree.ancestry(id).map_while(sorted).collect();
            let mut parent_sorts = false;
            for &(node, placement) in line.iter().rev() {
                if placement.is_behind_parent && !parent_sorts {
                    let parent = tree[node].parent().unwrap_or(node);
                    self.steps.push(tree.order_key(parent).saturating_sub(1));
                }
                if parent_sorts {
                    self.steps.truncate(self.steps.len() - 2);
                } else if placement.sorts_by_y {
                    self.steps.push(tree.order_key(node));
                } else {
                    continue;
                }
                let y = part.y.filter(|_| node == id).unwrap_or(placement.transform.translation.y);
                self.steps.extend([ordered_bits(y), tree.order_key(node)]);
                parent_sorts = placement.sorts_by_y;
            }
            self.steps.push(order);
            order = self.steps[start];
        }
        let within = start as u32..self.steps.len() as u32;
        let z = own.z.saturating_add(part.z);
        self.entries.push((Depth { layer: own.layer, z, order, within }, thing));
    }

    /// Things of one depth are ordered by themselves.
    pub fn sort(&mut self)
    where
        T: Ord,
    {
        let within =
            |depth: &Depth| &self.steps[depth.within.start as usize..depth.within.end as usize];
        self.entries.sort_unstable_by(|(a, first), (b, second)| {
            let outer = (a.layer, a.z, a.order).cmp(&(b.layer, b.z, b.order));
            outer.then_with(|| (within(a), first).cmp(&(within(b), second)))
        });
    }

    /// Back to front, once sorted.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> {
        self.entries.iter().map(|(_, thing)| thing)
    }
}

/// Grows as the number does.
fn ordered_bits(number: f64) -> u64 {
    // Adding zero makes a negative zero positive.
    let bits = (number + 0.0).to_bits();
    if bits >> 63 == 0 { bits | 1 << 63 } else { !bits }
}
