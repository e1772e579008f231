//! Moving many cells at once, a chunk at a time.

use std::sync::Arc;

use glam::{IVec2, ivec2};

use super::{Cells, Chunk};

impl Cells {
    /// Removes and returns the cells in a convex area.
    pub fn split_off(&mut self, is_inside: impl Fn(IVec2) -> bool) -> Self {
        const LAST: i32 = Chunk::SIDE - 1;
        // The second row or column too, as every other may be shifted.
        const RIM: [i32; 4] = [0, 1, LAST - 1, LAST];
        let mut taken = std::collections::BTreeMap::new();
        Arc::make_mut(&mut self.0).retain(|&[y, x], chunk| {
            let first = ivec2(x, y) * Chunk::SIDE;
            if RIM.iter().all(|&x| RIM.iter().all(|&y| is_inside(first + ivec2(x, y)))) {
                taken.insert([y, x], chunk.clone());
                return false;
            }
            let mut part = None;
            for (at, cell) in chunk.cells(ivec2(x, y)).filter(|(at, _)| is_inside(*at)) {
                let (inside, outside) =
                    part.get_or_insert_with(|| (Chunk::empty(), (**chunk).clone()));
                let [column, row] = (at - first).as_usizevec2().to_array();
                (inside.rows[row][column], outside.rows[row][column]) = (Some(cell), None);
                (inside.count, outside.count) = (inside.count + 1, outside.count - 1);
            }
            if let Some((inside, outside)) = part {
                taken.insert([y, x], Arc::new(inside));
                *chunk = Arc::new(outside);
            }
            chunk.count > 0
        });
        Self(Arc::new(taken))
    }

    /// Paints the cells of `other`, each shifted. All must land within [`Self::REACH`].
    pub fn overlay(&mut self, other: &Self, by: IVec2) {
        const SIDE: usize = Chunk::SIDE as usize;
        let (chunks, within) =
            (Arc::make_mut(&mut self.0), (by & (Chunk::SIDE - 1)).as_usizevec2());
        // Along one axis: where the part for the first chunk or the next is, and where it goes.
        let part = |shift: usize, next: i32| match next {
            0 => (0..SIDE - shift, shift),
            _ => (SIDE - shift..SIDE, 0),
        };
        for (key, source) in other.chunks() {
            for next in [ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)] {
                let ((columns, left), (rows, top)) =
                    (part(within.x, next.x), part(within.y, next.y));
                let rows = source.rows[rows].iter().map(|row| &row[columns.clone()]);
                if rows.clone().flatten().all(Option::is_none) {
                    continue;
                }
                let key = key + Chunk::key_of(by) + next;
                let target =
                    chunks.entry([key.y, key.x]).or_insert_with(|| Arc::new(Chunk::empty()));
                let Chunk { count, rows: target } = Arc::make_mut(target);
                for (row, target) in rows.zip(&mut target[top..]) {
                    for (cell, old) in row.iter().zip(&mut target[left..]) {
                        *count += usize::from(cell.is_some() && old.is_none());
                        *old = cell.or(*old);
                    }
                }
            }
        }
    }
}

impl Chunk {
    pub(super) fn empty() -> Self {
        Self { count: 0, rows: Default::default() }
    }
}
