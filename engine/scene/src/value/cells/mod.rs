//! The cells of a tile layer, as one value.

mod blocks;
mod cell;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

pub use cell::{Cell, TileId, Turn};
use glam::{IVec2, ivec2};

/// An unbounded grid of tiles. Copies share the chunks that neither has changed, so an undo step,
/// a live edit and a running game each cost only what was painted.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Cells(Arc<BTreeMap<[i32; 2], Arc<Chunk>>>);

/// A square of cells, of which at least one is painted. One that is held does not change: whoever
/// keeps its `Arc` can tell by [`Arc::ptr_eq`] that a layer still has the same cells there.
#[derive(Clone, PartialEq, Eq)]
pub struct Chunk {
    count: usize,
    rows: [[Option<Cell>; Self::SIDE as usize]; Self::SIDE as usize],
}

impl Chunk {
    pub const SIDE: i32 = 32;

    /// The key of the chunk that a cell is in. Its first cell is `key * SIDE`.
    #[inline]
    pub fn key_of(at: IVec2) -> IVec2 {
        at >> Self::SIDE.ilog2()
    }

    pub fn rows(&self) -> &[[Option<Cell>; Self::SIDE as usize]] {
        &self.rows
    }

    /// The painted cells, row by row, if the chunk has that key.
    pub fn cells(&self, key: IVec2) -> impl Iterator<Item = (IVec2, Cell)> {
        let cells = (0..).zip(self.rows.as_flattened());
        cells.filter_map(move |(index, cell)| {
            Some((key * Self::SIDE + ivec2(index % Self::SIDE, index / Self::SIDE), (*cell)?))
        })
    }

    #[inline]
    fn get(&self, at: IVec2) -> Option<Cell> {
        let within = at & (Self::SIDE - 1);
        self.rows[within.y as usize][within.x as usize]
    }
}

impl Cells {
    /// No cell is further from the origin, so that sums of coordinates never overflow.
    pub const REACH: i32 = 100_000_000;
    /// A gigabyte, and room for 11,000 cells a side.
    pub const MAX_CHUNKS: usize = 1 << 17;

    #[inline]
    pub fn get(&self, at: IVec2) -> Option<Cell> {
        self.chunk(Chunk::key_of(at))?.get(at)
    }

    /// Paints a cell, or with `None` erases it. Nothing is painted past [`Self::REACH`].
    pub fn set(&mut self, at: IVec2, cell: Option<Cell>) {
        let old = self.get(at);
        if old == cell || !Self::reaches(at) {
            return;
        }
        let (chunks, key) = (Arc::make_mut(&mut self.0), Chunk::key_of(at));
        let empty = || Arc::new(Chunk::empty());
        let chunk = Arc::make_mut(chunks.entry([key.y, key.x]).or_insert_with(empty));
        let within = at & (Chunk::SIDE - 1);
        chunk.rows[within.y as usize][within.x as usize] = cell;
        chunk.count = chunk.count + usize::from(cell.is_some()) - usize::from(old.is_some());
        if chunk.count == 0 {
            chunks.remove(&[key.y, key.x]);
        }
    }

    /// Paints `count` cells from `start` rightwards, a chunk's part at a time. Stops at the first
    /// place that has another tile, and returns that. All must be within reach.
    pub(crate) fn fill_run(&mut self, start: IVec2, count: i32, cell: Cell) -> Result<(), IVec2> {
        let (chunks, mut at) = (Arc::make_mut(&mut self.0), start);
        while at.x < start.x + count {
            let (key, within) = (Chunk::key_of(at), at & (Chunk::SIDE - 1));
            let empty = || Arc::new(Chunk::empty());
            let chunk = Arc::make_mut(chunks.entry([key.y, key.x]).or_insert_with(empty));
            let row = &mut chunk.rows[within.y as usize][within.x as usize..];
            for place in row.iter_mut().take((start.x + count - at.x) as usize) {
                chunk.count += usize::from(place.is_none());
                if *place.get_or_insert(cell) != cell {
                    return Err(at);
                }
                at.x += 1;
            }
        }
        Ok(())
    }

    #[inline]
    pub fn reaches(at: IVec2) -> bool {
        at.x.unsigned_abs().max(at.y.unsigned_abs()) <= Self::REACH as u32
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// How many are painted.
    pub fn len(&self) -> usize {
        self.0.values().map(|chunk| chunk.count).sum()
    }

    /// Whether one is an unchanged copy of the other. Cells that were painted alike are only equal.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    #[inline]
    pub fn chunk(&self, key: IVec2) -> Option<&Arc<Chunk>> {
        self.0.get(&[key.y, key.x])
    }

    /// With their keys, row by row.
    pub fn chunks(&self) -> impl ExactSizeIterator<Item = (IVec2, &Arc<Chunk>)> {
        self.0.iter().map(|(&[y, x], chunk)| (ivec2(x, y), chunk))
    }

    /// The chunks that have cells from `min` to `max`, row by row.
    pub fn chunks_within(
        &self,
        min: IVec2,
        max: IVec2,
    ) -> impl Iterator<Item = (IVec2, &Arc<Chunk>)> {
        let (min, max) = (Chunk::key_of(min), Chunk::key_of(max.max(min)));
        let rows = self.0.range([min.y, min.x]..=[max.y, max.x]);
        rows.map(|(&[y, x], chunk)| (ivec2(x, y), chunk))
            .filter(move |(key, _)| (min.x..=max.x).contains(&key.x))
    }

    /// The painted cells, chunk by chunk.
    pub fn iter(&self) -> impl Iterator<Item = (IVec2, Cell)> {
        self.chunks().flat_map(|(key, chunk)| chunk.cells(key))
    }

    /// The painted cells from `min` to `max`, both included.
    pub fn within(&self, min: IVec2, max: IVec2) -> impl Iterator<Item = (IVec2, Cell)> {
        let near = self.chunks_within(min, max).flat_map(|(key, chunk)| chunk.cells(key));
        near.filter(move |(at, _)| at.cmpge(min).all() && at.cmple(max).all())
    }

    /// The least and the greatest coordinates that are painted.
    pub fn bounds(&self) -> Option<(IVec2, IVec2)> {
        let around = |(min, max): (IVec2, IVec2), at: IVec2| (min.min(at), max.max(at));
        let nothing = (IVec2::MAX, IVec2::MIN);
        let (min, max) = self.chunks().map(|(key, _)| key).fold(nothing, around);
        let outer = self.chunks().filter(|(key, _)| (key.cmpeq(min) | key.cmpeq(max)).any());
        let places = outer.flat_map(|(key, chunk)| chunk.cells(key)).map(|(at, _)| at);
        Some(places.fold(nothing, around)).filter(|_| !self.is_empty())
    }

    /// The keys of the chunks that the two do not share.
    pub fn changed_chunks<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = IVec2> {
        let replaced = self.chunks().filter(|(key, chunk)| {
            other.chunk(*key).is_none_or(|theirs| !Arc::ptr_eq(chunk, theirs))
        });
        let added = other.chunks().filter(|(key, _)| self.chunk(*key).is_none());
        replaced.chain(added).map(|(key, _)| key)
    }

    /// What to [`Self::set`] in order to equal `newer`.
    pub fn changes_to<'a>(
        &'a self,
        newer: &'a Self,
    ) -> impl Iterator<Item = (IVec2, Option<Cell>)> {
        self.changed_chunks(newer).flat_map(move |key| {
            let (old, new) = (self.chunk(key), newer.chunk(key));
            (0..Chunk::SIDE.pow(2)).filter_map(move |index| {
                let at = key * Chunk::SIDE + ivec2(index % Chunk::SIDE, index / Chunk::SIDE);
                let [old, new] = [old, new].map(|chunk| chunk?.get(at));
                (old != new).then_some((at, new))
            })
        })
    }
}

impl<C: Into<Option<Cell>>> Extend<(IVec2, C)> for Cells {
    fn extend<I: IntoIterator<Item = (IVec2, C)>>(&mut self, cells: I) {
        cells.into_iter().for_each(|(at, cell)| self.set(at, cell.into()));
    }
}

impl FromIterator<(IVec2, Cell)> for Cells {
    fn from_iter<I: IntoIterator<Item = (IVec2, Cell)>>(cells: I) -> Self {
        let mut all = Self::default();
        all.extend(cells);
        all
    }
}

impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
