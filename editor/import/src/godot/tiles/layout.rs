//! Godot's shapes and layouts of grid, as ours. Where it numbers cells in a way that we do not, the
//! cells get our numbers and keep their places.

use glam::{DVec2, IVec2, ivec2};
use pyssel_scene_2d::{StaggerAxis, StaggerIndex, TileGrid, TileOrder, TileSet, TileShape};

use crate::godot::text::Properties;

pub struct Layout {
    /// Without sources.
    pub set: TileSet,
    pub grid: TileGrid,
    pub numbering: TileOrder,
}

impl Layout {
    pub fn of(tile_set: &Properties) -> Self {
        use TileOrder::*;
        const STACKED_OFFSET: usize = 1;
        let choice = |name| tile_set.get(name).number().unwrap_or(0.0) as usize;
        let all = [Stacked, Stacked, StairsRight, StairsDown, DiamondRight, DiamondDown];
        let numbering = all.get(choice("tile_layout")).copied().unwrap_or(Stacked);
        let size = tile_set.get("tile_size").vector().unwrap_or(DVec2::splat(16.0));
        let mut set = TileSet::new(size.clamp(DVec2::ONE, DVec2::splat(65_536.0)), []);
        (set.tile_shape, set.hex_side) = match (choice("tile_shape"), numbering) {
            (1, DiamondRight | DiamondDown) => (TileShape::Isometric, 0.5),
            (1, _) => (TileShape::Staggered, 0.5),
            // Squares in shifted rows are hexagons whose upright sides are their whole height.
            (2, _) => (TileShape::Hexagonal, 1.0),
            (3, _) => (TileShape::Hexagonal, 0.5),
            _ => (TileShape::Square, 0.5),
        };
        if set.tile_shape != TileShape::Square && choice("tile_offset_axis") == 1 {
            set.stagger_axis = StaggerAxis::Columns;
        }
        if set.tile_shape != TileShape::Square && choice("tile_layout") == STACKED_OFFSET {
            set.stagger_index = StaggerIndex::Even;
        }
        Self { grid: set.grid(), set, numbering }
    }

    pub fn keeps_numbers(&self) -> bool {
        [ivec2(3, 7), ivec2(4, 2)].into_iter().all(|at| self.cell(at) == at)
    }

    /// Ours for one of Godot's.
    pub fn cell(&self, at: IVec2) -> IVec2 {
        self.grid.cell_at(self.centre(at))
    }

    /// Of one of Godot's cells.
    pub fn centre(&self, at: IVec2) -> DVec2 {
        self.numbering.centre(&self.grid, at)
    }

    /// What Godot calls the neighbour that is a step away in our lattice. Hexagons have no terrain.
    pub fn neighbour(&self, step: IVec2) -> Option<&'static str> {
        #[rustfmt::skip]
        let names = match self.grid.shape {
            TileShape::Hexagonal => return None,
            TileShape::Square => [
                "top_left_corner", "top_side", "top_right_corner",
                "left_side", "", "right_side",
                "bottom_left_corner", "bottom_side", "bottom_right_corner",
            ],
            TileShape::Isometric | TileShape::Staggered => [
                "top_corner", "top_right_side", "right_corner",
                "top_left_side", "", "bottom_right_side",
                "left_corner", "bottom_left_side", "bottom_corner",
            ],
        };
        let is_mirrored = self.grid.is_staggered() && self.grid.axis == StaggerAxis::Columns;
        let y = if is_mirrored { -step.y } else { step.y };
        Some(names[(y * 3 + step.x + 4) as usize])
    }
}
