//! Where cells lie, for each shape of grid.

use glam::{DVec2, IVec2, Vec2Swizzles, dvec2, ivec2};
use pyssel_scene::{Cells, Choice};
use smallvec::SmallVec;

use crate::Rect;

#[derive(Choice, Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum TileShape {
    #[default]
    Square,
    /// Diamonds, with x running down to the right and y down to the left.
    Isometric,
    /// Diamonds, in rows or columns of which every other is shifted.
    Staggered,
    Hexagonal,
}

#[derive(Choice, Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum StaggerAxis {
    #[default]
    Rows,
    Columns,
}

#[derive(Choice, Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum StaggerIndex {
    #[default]
    Odd,
    Even,
}

/// In a layer's own space. The box around cell (0, 0) starts at the origin, unless it is shifted.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TileGrid {
    pub shape: TileShape,
    /// Of the box around a cell.
    pub size: DVec2,
    pub axis: StaggerAxis,
    pub index: StaggerIndex,
    /// The length of a hexagon's two upright or level sides; 0 for other shapes.
    pub side: f64,
}

impl Default for TileGrid {
    fn default() -> Self {
        let (shape, axis, index) = Default::default();
        Self { shape, size: DVec2::splat(16.0), axis, index, side: 0.0 }
    }
}

impl TileGrid {
    #[inline]
    pub fn centre(&self, cell: IVec2) -> DVec2 {
        let at = cell.as_dvec2();
        self.size / 2.0
            + match self.shape {
                TileShape::Square => at * self.size,
                TileShape::Isometric => dvec2(at.x - at.y, at.x + at.y) * self.size / 2.0,
                TileShape::Staggered | TileShape::Hexagonal => {
                    let (cell, size) = (self.as_rows(cell), self.as_rows(self.size));
                    let column = f64::from(cell.x) + f64::from(self.shift(cell.y)) / 2.0;
                    self.as_rows(dvec2(column * size.x, f64::from(cell.y) * self.row_height()))
                }
            }
    }

    /// The cell that a point is in.
    pub fn cell_at(&self, point: DVec2) -> IVec2 {
        let reach = DVec2::splat(Cells::REACH.into());
        let whole = |at: DVec2| at.floor().clamp(-reach, reach).as_ivec2();
        match self.shape {
            TileShape::Square => whole(point / self.size),
            TileShape::Isometric => {
                let at = point / self.size - dvec2(0.5, 0.0);
                whole(dvec2(at.y + at.x, at.y - at.x))
            }
            TileShape::Staggered | TileShape::Hexagonal => {
                let (at, size) = (self.as_rows(point), self.as_rows(self.size));
                let lower = whole(at / self.row_height()).y;
                let [above, below] = [lower - 1, lower].map(|row| {
                    let column = at.x / size.x - f64::from(self.shift(row)) / 2.0;
                    self.as_rows(ivec2(whole(DVec2::splat(column)).x, row))
                });
                let from_centre = self.as_rows(point - self.centre(below)).abs();
                let depth = from_centre.y + from_centre.x * (size.y - self.side) / size.x;
                if depth <= size.y / 2.0 { below } else { above }
            }
        }
    }

    /// The least and greatest coordinates of the cells that may touch an area.
    pub fn cells_touching(&self, area: Rect) -> (IVec2, IVec2) {
        let corners = area.corners().map(|corner| self.cell_at(corner));
        let margin = i32::from(self.is_staggered());
        let min = corners.into_iter().fold(IVec2::MAX, IVec2::min);
        (min - margin, corners.into_iter().fold(IVec2::MIN, IVec2::max) + margin)
    }

    /// Around the cells from `min` to `max`.
    pub fn area_of(&self, min: IVec2, max: IVec2) -> Rect {
        // The second row or column may be the shifted one.
        let (columns, rows) = ([min.x, min.x + 1, max.x], [min.y, min.y + 1, max.y]);
        let cells = columns.into_iter().flat_map(|x| rows.map(|y| ivec2(x, y).min(max)));
        let boxes = cells.map(|cell| Rect::from_centre(self.centre(cell), self.size));
        boxes.reduce(Rect::union).unwrap_or_default()
    }

    /// A cell's corners about its centre, in order round it.
    pub fn outline(&self) -> SmallVec<[DVec2; 6]> {
        let (half, side) = (self.as_rows(self.size) / 2.0, self.side / 2.0);
        let mut corners: SmallVec<_> = match self.shape {
            TileShape::Square => Rect::from_centre(DVec2::ZERO, self.size).corners()[..].into(),
            _ => [(0.0, -half.y), (half.x, -side), (half.x, side)]
                .into_iter()
                .chain([(0.0, half.y), (-half.x, side), (-half.x, -side)])
                .map(|corner| self.as_rows(DVec2::from(corner)))
                .collect(),
        };
        corners.dedup();
        corners
    }

    /// Coordinates in which a step is the same way from every cell, which in a staggered grid a
    /// cell's own are not. Stamps and neighbours are worked out in these.
    pub fn to_lattice(&self, cell: IVec2) -> IVec2 {
        if !self.is_staggered() {
            return cell;
        }
        let cell = self.as_rows(cell);
        let halves = 2 * cell.x + self.shift(cell.y) - self.shift(0);
        ivec2(cell.y + halves, cell.y - halves) / 2
    }

    pub fn from_lattice(&self, at: IVec2) -> IVec2 {
        if !self.is_staggered() {
            return at;
        }
        let row = at.x + at.y;
        self.as_rows(ivec2((at.x - at.y + self.shift(0) - self.shift(row)) / 2, row))
    }

    /// The cell that is `step` away in the lattice.
    #[inline]
    pub fn step(&self, cell: IVec2, step: IVec2) -> IVec2 {
        self.from_lattice(self.to_lattice(cell) + step)
    }

    /// What a cell would be if the grid were moved to put `origin` at (0, 0).
    pub fn relative(&self, cell: IVec2, origin: IVec2) -> IVec2 {
        self.step(cell, -self.to_lattice(origin))
    }

    /// The inverse of [`Self::relative`].
    pub fn absolute(&self, relative: IVec2, origin: IVec2) -> IVec2 {
        self.step(relative, self.to_lattice(origin))
    }

    /// The cells that share a side with one.
    pub fn neighbours(&self, cell: IVec2) -> impl Iterator<Item = IVec2> + use<> {
        const STEPS: [(i32, i32); 6] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, -1), (-1, 1)];
        let (grid, sides) = (*self, if self.shape == TileShape::Hexagonal { 6 } else { 4 });
        STEPS.into_iter().take(sides).map(move |step| grid.step(cell, step.into()))
    }

    pub fn is_staggered(&self) -> bool {
        matches!(self.shape, TileShape::Staggered | TileShape::Hexagonal)
    }

    /// Swaps the axes of a grid of shifted columns, so that only rows need working out.
    fn as_rows<V: Vec2Swizzles>(&self, vector: V) -> V {
        if self.is_staggered() && self.axis == StaggerAxis::Columns { vector.yx() } else { vector }
    }

    /// 1 if the row is shifted by half a cell.
    fn shift(&self, row: i32) -> i32 {
        (row & 1) ^ i32::from(self.index == StaggerIndex::Even)
    }

    fn row_height(&self) -> f64 {
        (self.as_rows(self.size).y + self.side) / 2.0
    }
}
