use glam::IVec2;
use pyssel_scene::{Cell, Cells, Turn};
use pyssel_scene_2d::TileGrid;

use super::CellBox;

/// Tiles that are painted together. Its top left corner is cell (0, 0).
#[derive(Debug, Clone, Default, PartialEq)]
pub struct TileStamp {
    cells: Cells,
    size: IVec2,
}

impl TileStamp {
    /// Of tiles that lie anywhere.
    pub fn new(grid: &TileGrid, cells: &Cells) -> Self {
        let Some((corner, _)) = cells.bounds() else { return Self::default() };
        let cells: Cells =
            cells.iter().map(|(at, cell)| (grid.relative(at, corner), cell)).collect();
        Self { size: cells.bounds().map_or(IVec2::ZERO, |(_, max)| max + 1), cells }
    }

    /// Of a part of a layer.
    pub fn picked(grid: &TileGrid, cells: &Cells, part: CellBox) -> Self {
        Self::new(grid, &cells.within(part.min, part.max).collect())
    }

    pub fn cells(&self) -> &Cells {
        &self.cells
    }

    pub fn size(&self) -> IVec2 {
        self.size
    }

    pub fn turned(&self, grid: &TileGrid, turn: Turn) -> Self {
        let turned = self.cells.iter().map(|(at, cell)| {
            (turn.apply(at.as_dvec2()).as_ivec2(), Cell { turn: cell.turn.then(turn), ..cell })
        });
        Self::new(grid, &turned.collect())
    }

    /// Where its corner is while the pointer, which holds it by the middle, is at a cell.
    pub fn corner_for(&self, grid: &TileGrid, pointer: IVec2) -> IVec2 {
        grid.absolute(-(self.size - 1).max(IVec2::ZERO) / 2, pointer)
    }

    /// Its cells in a layer, with its corner there.
    pub fn placed(&self, grid: &TileGrid, corner: IVec2) -> impl Iterator<Item = (IVec2, Cell)> {
        let grid = *grid;
        self.cells.iter().map(move |(at, cell)| (grid.absolute(at, corner), cell))
    }
}
