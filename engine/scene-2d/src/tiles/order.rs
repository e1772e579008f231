//! The orders in which a layer's overlapping tiles are drawn.

use glam::{DMat2, DVec2, IVec2, Vec2Swizzles, dvec2};
use pyssel_scene::Choice;

use super::{StaggerAxis, TileGrid, TileShape};

/// The first five go by places on the screen. The others are Godot's layouts of a grid, each of which
/// gives the cells numbers, and go by those.
#[derive(Choice, Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum TileOrder {
    #[default]
    RightDown,
    RightUp,
    LeftDown,
    LeftUp,
    DownRight,
    Stacked,
    StairsRight,
    StairsDown,
    DiamondRight,
    DiamondDown,
}

impl TileOrder {
    /// A point, as it would lie if the order were right and then down.
    pub(super) fn straightened(self, at: DVec2) -> DVec2 {
        match self {
            Self::RightUp => dvec2(at.x, -at.y),
            Self::LeftDown => dvec2(-at.x, at.y),
            Self::LeftUp => -at,
            Self::DownRight => at.yx(),
            _ => at,
        }
    }

    pub(super) fn is_layout(self) -> bool {
        use TileOrder::*;
        matches!(self, Stacked | StairsRight | StairsDown | DiamondRight | DiamondDown)
    }

    /// The centre of the cell that has these numbers in this layout.
    pub fn centre(self, grid: &TileGrid, numbers: IVec2) -> DVec2 {
        match self.steps(grid) {
            Some(steps) => grid.centre(IVec2::ZERO) + steps * numbers.as_dvec2(),
            None => grid.centre(numbers),
        }
    }

    /// What a layout sorts cells by. Square blocks of numbers come from the top down and from right to
    /// left, and the cells in each by their first number and then their second.
    pub(super) fn ranking(self, grid: TileGrid, block: u8) -> impl Fn(IVec2) -> [i64; 4] {
        /// Finer than any two centres are apart, and coarser than their rounding.
        const PARTS_OF_A_PIXEL: f64 = 256.0;
        let to_numbers = self.steps(&grid).map(|steps| steps.inverse());
        move |at| {
            let numbers = to_numbers.map_or(at, |to_numbers| {
                (to_numbers * (grid.centre(at) - grid.centre(IVec2::ZERO))).round().as_ivec2()
            });
            let block = numbers.div_euclid(IVec2::splat(block.max(1).into()));
            let place = (self.centre(&grid, block) * PARTS_OF_A_PIXEL).round().as_i64vec2();
            [place.y, place.x.saturating_neg(), numbers.x.into(), numbers.y.into()]
        }
    }

    /// The pixels to the next cell by each number, unless the numbers are the grid's own.
    fn steps(self, grid: &TileGrid) -> Option<DMat2> {
        let is_rows = grid.axis == StaggerAxis::Rows;
        // In cells along the shifted lines, and in lines across them.
        let steps = match (self, is_rows) {
            _ if grid.shape == TileShape::Square => return None,
            (Self::StairsRight, true) => [(1.0, 0.0), (0.5, 1.0)],
            (Self::StairsDown, true) => [(0.5, 1.0), (0.0, 2.0)],
            (Self::DiamondRight, true) => [(0.5, -1.0), (0.5, 1.0)],
            (Self::DiamondDown, true) => [(0.5, 1.0), (-0.5, 1.0)],
            (Self::StairsRight, false) => [(0.0, 2.0), (0.5, 1.0)],
            (Self::StairsDown, false) => [(0.5, 1.0), (1.0, 0.0)],
            (Self::DiamondRight, false) => [(-0.5, 1.0), (0.5, 1.0)],
            (Self::DiamondDown, false) => [(0.5, 1.0), (0.5, -1.0)],
            _ => return None,
        };
        let as_rows = |vector: DVec2| if is_rows { vector } else { vector.yx() };
        let size = as_rows(grid.size);
        let unit = dvec2(size.x, (size.y + grid.side) / 2.0);
        let [x, y] = steps.map(|step| as_rows(DVec2::from(step) * unit));
        Some(DMat2::from_cols(x, y))
    }
}
