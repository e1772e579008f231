//! Finds the items near a rectangle.
//!
//! A loose grid in several sizes: an item is kept in the one cell that holds its centre, of the
//! smallest size that is at least its own. An R-tree would find as fast, but a sprite that moves
//! every frame costs it a removal and an insertion, and costs this a comparison.

use glam::IVec2;
use rustc_hash::FxHashMap;

use crate::Rect;

const SMALLEST_CELL: f64 = 256.0;
/// Each size is four times the last. Items too large for all are kept in the last, in one cell.
const SIZES: usize = 12;
/// Looking up a cell costs about as much as reading this many members in a row.
const MEMBERS_TO_A_CELL: f64 = 64.0;

#[derive(Default)]
pub(super) struct Grid {
    /// For each size, the first item of each cell that has any.
    cells: [FxHashMap<IVec2, u32>; SIZES],
    members: Vec<Member>,
}

/// A cell's items form a linked list, so that moving between cells allocates nothing.
#[derive(Clone, Copy, Default)]
struct Member {
    cell: Option<(u8, IVec2)>,
    previous: Option<u32>,
    next: Option<u32>,
}

fn cell_side(size: usize) -> f64 {
    if size == SIZES - 1 { f64::MAX } else { SMALLEST_CELL * f64::from(1 << (2 * size)) }
}

fn cell_at(point: glam::DVec2, size: usize) -> IVec2 {
    // Truncating makes the cells along the axes twice as wide, which harms nothing.
    (point / cell_side(size)).as_ivec2()
}

impl Grid {
    /// For the items below `count`.
    pub fn make_room(&mut self, count: usize) {
        self.members.resize(count.max(self.members.len()), Member::default());
    }

    /// Puts an item where `bounds` are, or with `None` takes it out.
    pub fn place(&mut self, item: u32, bounds: Option<Rect>) {
        let cell = bounds.map(|bounds| {
            let extent = bounds.size().max_element();
            let size = (0..SIZES).find(|&size| extent <= cell_side(size)).unwrap_or(SIZES - 1);
            (size as u8, cell_at(bounds.centre(), size))
        });
        let old = self.members[item as usize];
        if old.cell == cell {
            return;
        }
        if let Some((size, place)) = old.cell {
            let cells = &mut self.cells[usize::from(size)];
            match (old.previous, old.next) {
                (Some(previous), next) => self.members[previous as usize].next = next,
                (None, Some(next)) => _ = cells.insert(place, next),
                (None, None) => _ = cells.remove(&place),
            }
            if let Some(next) = old.next {
                self.members[next as usize].previous = old.previous;
            }
        }
        let next = cell.and_then(|(size, place)| self.cells[usize::from(size)].insert(place, item));
        if let Some(next) = next {
            self.members[next as usize].previous = Some(item);
        }
        self.members[item as usize] = Member { cell, previous: None, next };
    }

    /// Visits, in no order, every item that touches `area` and some that only lie near it.
    pub fn visit_near(&self, area: Rect, mut visit: impl FnMut(u32)) {
        let reach = |size| {
            let near = area.grown(cell_side(size) / 2.0);
            (cell_at(near.min, size), cell_at(near.max, size))
        };
        let count =
            |(min, max): (IVec2, IVec2)| (max.as_dvec2() - min.as_dvec2() + 1.0).element_product();
        // With much in view, going in order also spares the cache of whoever reads the items.
        if count(reach(0)) * MEMBERS_TO_A_CELL > self.members.len() as f64 {
            let reaches: [_; SIZES] = std::array::from_fn(reach);
            let is_near = |(size, place): (u8, IVec2)| {
                let (min, max) = reaches[usize::from(size)];
                place.cmpge(min).all() && place.cmple(max).all()
            };
            let near = (0..).zip(&self.members).filter(|(_, own)| own.cell.is_some_and(is_near));
            return near.for_each(|(item, _)| visit(item));
        }
        let mut visit_cell = |first: &u32| {
            std::iter::successors(Some(*first), |&item| self.members[item as usize].next)
                .for_each(&mut visit);
        };
        for (size, cells) in self.cells.iter().enumerate().filter(|(_, cells)| !cells.is_empty()) {
            let (min, max) = reach(size);
            let places =
                (min.y..=max.y).flat_map(|y| (min.x..=max.x).map(move |x| IVec2::new(x, y)));
            places.filter_map(|place| cells.get(&place)).for_each(&mut visit_cell);
        }
    }
}
