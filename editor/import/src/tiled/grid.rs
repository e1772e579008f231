//! Where Tiled puts cells and objects, which it works out in whole pixels.

use glam::{DAffine2, DMat2, DVec2, UVec2, dvec2};
use pyssel_scene::Turn;
use pyssel_scene_2d::{StaggerAxis, TileShape};

use super::model::{GlobalId, Grid};

impl Grid {
    /// Of the box around a cell. A staggered one is even.
    pub fn cell_size(&self) -> DVec2 {
        match self.shape {
            TileShape::Square | TileShape::Isometric => self.cell,
            TileShape::Staggered | TileShape::Hexagonal => (self.cell & !1).max(UVec2::ONE),
        }
        .as_dvec2()
    }

    /// The side, as a part of the cell, that gives rows or columns Tiled's distance.
    pub fn hex_share(&self) -> f64 {
        let (size, side) = (self.cell_size(), f64::from(self.hex_side));
        let along = if self.axis == StaggerAxis::Rows { size.y } else { size.x };
        let step = ((along - side) / 2.0).trunc() + side;
        (2.0 * step / along - 1.0).clamp(0.0, 1.0)
    }

    /// Where the box around cell (0, 0) starts.
    pub fn corner(&self) -> DVec2 {
        if self.shape != TileShape::Isometric {
            return DVec2::ZERO;
        }
        // An odd size puts every other row on half a pixel, which Tiled rounds up.
        let rounding = (self.cell & 1).as_dvec2() / 4.0;
        self.projection().translation - dvec2(f64::from(self.cell.x / 2), 0.0) + rounding
    }

    /// From an object's coordinates to the picture's. On an isometric grid they run along the
    /// cells' sides, each of which is as long as a cell is high.
    pub fn projection(&self) -> DAffine2 {
        if self.shape != TileShape::Isometric {
            return DAffine2::IDENTITY;
        }
        let size = self.cell_size();
        let across = size.x / size.y / 2.0;
        let top = dvec2((f64::from(self.rows) * size.x / 2.0).floor(), 0.0);
        DAffine2::from_mat2_translation(
            DMat2::from_cols(dvec2(across, 0.5), dvec2(-across, 0.5)),
            top,
        )
    }

    pub fn turn_of(&self, tile: GlobalId) -> Turn {
        let [horizontal, vertical, third, fourth] = tile.flips();
        if self.shape != TileShape::Hexagonal {
            return Turn::new(third, horizontal, vertical);
        }
        Turn::new(false, horizontal, vertical).with_sixths(u8::from(third) + 2 * u8::from(fourth))
    }
}
