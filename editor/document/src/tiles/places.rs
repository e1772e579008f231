//! Which cells a line, a rectangle and a fill cover.

use glam::{IVec2, ivec2};
use pyssel_scene::{Cell, Cells, Result, TileId, refuse};
use pyssel_scene_2d::{Catalog, TileGrid, TileShape};

/// That one step may paint: a slip while zoomed far out must not fill the memory.
pub const MOST_CELLS: usize = 4096 * 4096;

/// A rectangle of cells, with both corners in it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct CellBox {
    pub min: IVec2,
    pub max: IVec2,
}

impl CellBox {
    pub fn between(a: IVec2, b: IVec2) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    pub fn contains(self, at: IVec2) -> bool {
        at.cmpge(self.min).all() && at.cmple(self.max).all()
    }

    pub fn size(self) -> IVec2 {
        self.max - self.min + 1
    }

    pub fn count(self) -> u64 {
        self.size().as_u64vec2().element_product()
    }

    pub fn places(self) -> Result<Vec<IVec2>> {
        if self.count() > MOST_CELLS as u64 {
            refuse!("{} cells are more than the {MOST_CELLS} that one step paints", self.count());
        }
        let row = |y| (self.min.x..=self.max.x).map(move |x| ivec2(x, y));
        Ok((self.min.y..=self.max.y).flat_map(row).collect())
    }
}

/// The cells from one to another. If `is_joined`, each shares a side with the one before.
pub fn line(grid: &TileGrid, from: IVec2, to: IVec2, is_joined: bool) -> Vec<IVec2> {
    let apart = grid.to_lattice(to) - grid.to_lattice(from);
    let is_hexagonal = grid.shape == TileShape::Hexagonal;
    let across = if is_hexagonal { (apart.x + apart.y).abs() } else { 0 };
    let steps = apart.abs().max_element().max(across);
    let (start, end, mut places) = (grid.centre(from), grid.centre(to), vec![from]);
    for step in 1..=steps {
        // A hair off the centres, so that a line along a border keeps to one side of it.
        let next = grid.cell_at(start.lerp(end, f64::from(step) / f64::from(steps)) + 1e-3);
        let last = places[places.len() - 1];
        let way = grid.to_lattice(next) - grid.to_lattice(last);
        if is_joined && !is_hexagonal && way.x != 0 && way.y != 0 {
            places.push(grid.step(last, way.with_y(0)));
        }
        places.push(next);
    }
    places
}

pub struct Flood {
    pub places: Vec<IVec2>,
    /// It would have gone on past its bounds.
    pub is_cut_short: bool,
}

/// The cells within `bounds` that are joined to `start` and like it: empty, of its terrain, or else
/// of its tile. `None` once `goes_on` says no to how many it has found.
pub fn flood(
    catalog: &Catalog,
    cells: &Cells,
    start: IVec2,
    bounds: CellBox,
    goes_on: &dyn Fn(usize) -> bool,
) -> Option<Flood> {
    let terrain = |at| catalog.part_at(cells, at).filter(|part| part.mask.is_some());
    let (tile, own) = (cells.get(start).map(|cell| cell.tile), terrain(start));
    let is_alike = |at| match own {
        Some(own) => terrain(at).is_some_and(|other| other.name == own.name),
        None => cells.get(at).map(|cell| cell.tile) == tile,
    };
    let mark = Cell::from(TileId::new(0, 0, 0));
    let (mut seen, mut next) = (Cells::from_iter([(start, mark)]), 0);
    let mut flood = Flood { places: vec![start], is_cut_short: false };
    while let Some(&at) = flood.places.get(next) {
        for other in catalog.grid.neighbours(at) {
            if seen.get(other).is_some() || !is_alike(other) {
            } else if bounds.contains(other) && Cells::reaches(other) {
                seen.set(other, Some(mark));
                flood.places.push(other);
            } else {
                flood.is_cut_short = true;
            }
        }
        next += 1;
        if !goes_on(flood.places.len()) {
            return None;
        }
    }
    Some(flood)
}
