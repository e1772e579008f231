//! Where Tiled puts cells and objects, which it works out in whole pixels.

use glam::{DAffine2, DMat2, DVec2, UVec2, dvec2};
use pyssel_scene::Turn;
use pyssel_scene_2d::{StaggerAxis, StaggerIndex, TileShape};

use super::model::{GlobalId, Grid};

impl Grid {
    /// With the sizes that Tiled draws by, in which a shifted row is a whole number of pixels away.
    /// Before 1.10.1 it rounded in another way, which put columns of hexagons on half pixels.
    pub fn as_drawn(self, version: [u32; 3]) -> Self {
        let along = usize::from(self.axis == StaggerAxis::Rows);
        let (mut cell, mut side) = (self.cell & !1, self.hex_side.min(self.cell[along]));
        match self.shape {
            TileShape::Square | TileShape::Isometric => return self,
            TileShape::Staggered => side = 0,
            _ if version >= [1, 10, 1] => cell[along] = side + ((self.cell[along] - side) & !1),
            _ if self.axis == StaggerAxis::Rows => side &= !1,
            _ => {}
        }
        Self { cell: cell.max(UVec2::ONE), hex_side: side.min(cell[along]), ..self }
    }

    /// Of the box around a cell.
    pub fn cell_size(&self) -> DVec2 {
        self.cell.as_dvec2()
    }

    /// The side, as a part of the cell.
    pub fn hex_share(&self) -> f64 {
        let along = if self.axis == StaggerAxis::Rows { self.cell.y } else { self.cell.x };
        f64::from(self.hex_side) / f64::from(along)
    }

    /// Where the box around cell (0, 0) starts.
    pub fn corner(&self) -> DVec2 {
        let is_flat_topped =
            self.shape == TileShape::Hexagonal && self.axis == StaggerAxis::Columns;
        if is_flat_topped && (self.cell.x ^ self.hex_side) & 1 == 1 {
            // Measured in the pictures of Tiled 1.8, which rounds every other column.
            return dvec2(if self.index == StaggerIndex::Odd { 0.75 } else { 0.25 }, 0.0);
        }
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
