//! A cell of ours holds one tile, on the grid and opaque. LDtk's may hold several, each shifted
//! and faded, so a layer's tiles are dealt out to as many plies as keep their order.

use glam::{DVec2, IVec2, ivec2};
use pyssel_scene::{Cell, Cells, Result};
use rustc_hash::FxHashMap;

use crate::budget::{Budget, Cost};

/// How many cells of a large tile count as covered, each way.
const FURTHEST: f64 = 8.0;
const MOST_TRIED: usize = 32;

/// Tiles that share a shift and an opacity, no two in a cell.
pub struct Ply {
    pub shift: DVec2,
    pub alpha: f32,
    pub cells: Cells,
    last: IVec2,
}

pub struct Stack {
    /// The lowest first. That one is neither shifted nor faded.
    pub plies: Vec<Ply>,
    grid: f64,
    /// How far a tile reaches from its cell's corner.
    side: f64,
    alike: FxHashMap<[u64; 3], Vec<usize>>,
    /// The highest ply that has something over each cell, where that is not the lowest.
    tops: FxHashMap<IVec2, usize>,
}

impl Ply {
    fn new(shift: DVec2, alpha: f32) -> Self {
        Self { shift, alpha, cells: Cells::default(), last: IVec2::MIN }
    }
}

impl Stack {
    pub fn new(grid: f64, tile_size: f64) -> Self {
        let (plies, side) =
            (vec![Ply::new(DVec2::ZERO, 1.0)], tile_size.clamp(grid, FURTHEST * grid));
        let alike = [(key(DVec2::ZERO, 1.0), vec![0])].into_iter().collect();
        Self { plies, grid, side, alike, tops: FxHashMap::default() }
    }

    /// Lays a tile, whose cell has its corner at `corner`, over all that came before.
    pub fn lay(&mut self, budget: &Budget, corner: DVec2, alpha: f32, cell: Cell) -> Result<()> {
        budget.spend(Cost::Cells, 1)?;
        let at = (corner / self.grid).floor();
        let (at, shift) = (at.as_ivec2(), corner - at * self.grid);
        let span =
            ((shift + self.side) / self.grid).ceil().min(DVec2::splat(FURTHEST + 1.0)).as_ivec2();
        let covered =
            (0..span.y).flat_map(|y| (0..span.x).map(move |x| at.saturating_add(ivec2(x, y))));
        let floor = covered.clone().filter_map(|at| self.tops.get(&at)).copied().max().unwrap_or(0);

        // Large tiles overlap within a ply too, which is drawn row by row.
        let has_room = |ply: &Ply| match self.side > self.grid {
            true => (ply.last.y, ply.last.x) < (at.y, at.x),
            false => ply.cells.get(at).is_none(),
        };
        let alike = self.alike.entry(key(shift, alpha)).or_default();
        let above = alike[alike.partition_point(|&ply| ply < floor)..].iter().copied();
        let found = above.take(MOST_TRIED).find(|&ply| has_room(&self.plies[ply]));
        let ply = found.unwrap_or_else(|| {
            alike.push(self.plies.len());
            self.plies.push(Ply::new(shift, alpha));
            self.plies.len() - 1
        });
        if ply > 0 {
            self.tops.extend(covered.map(|at| (at, ply)));
        }
        self.plies[ply].last = at;
        budget.paint(&mut self.plies[ply].cells, at, cell)
    }
}

fn key(shift: DVec2, alpha: f32) -> [u64; 3] {
    [shift.x.to_bits(), shift.y.to_bits(), alpha.to_bits().into()]
}
