use std::sync::Arc;

use glam::IVec2;
use pyssel_scene::{Cell, Cells};
use pyssel_scene_2d::{Catalog, chance_at, choose_by_weight};

use super::TileStamp;

/// What the brush leaves behind.
#[derive(Debug, Clone, PartialEq)]
pub enum Paint {
    Nothing,
    Stamp(TileStamp),
    /// One of the stamp's tiles, by weight, in a part of the cells.
    Scatter {
        tiles: TileStamp,
        density: f64,
        seed: u64,
    },
    Terrain(Arc<str>),
}

impl Paint {
    /// Paints where the pointer has been since it was at `start`. A stamp is put down whole, each
    /// beside the last.
    pub fn along(&self, catalog: &Catalog, cells: &mut Cells, way: &[IVec2], start: IVec2) {
        let (Self::Stamp(stamp), grid) = (self, &catalog.grid) else {
            return self.over(catalog, cells, way, start);
        };
        let (first, size) = (stamp.corner_for(grid, start), stamp.size().max(IVec2::ONE));
        let corner =
            |at: &IVec2| grid.absolute(grid.relative(*at, first).div_euclid(size) * size, first);
        let mut corners: Vec<_> = way.iter().map(corner).collect();
        corners.dedup();
        let tiles: Vec<_> = corners.iter().flat_map(|at| stamp.placed(grid, *at)).collect();
        put(catalog, cells, &tiles);
    }

    /// Paints `places` and no others. A stamp repeats from `corner`.
    pub fn over(&self, catalog: &Catalog, cells: &mut Cells, places: &[IVec2], corner: IVec2) {
        let chosen = |choose: &dyn Fn(IVec2) -> Option<Cell>| -> Vec<_> {
            places.iter().filter_map(|&at| Some((at, choose(at)?))).collect()
        };
        match self {
            Self::Nothing => {
                let painted = chosen(&|at| cells.get(at));
                catalog.paint_terrain(
                    cells,
                    &Vec::from_iter(painted.iter().map(|own| own.0)),
                    None,
                );
            }
            Self::Terrain(name) => {
                if let Some(terrain) = catalog.terrain(name) {
                    catalog.paint_terrain(cells, places, Some(terrain));
                }
            }
            Self::Stamp(stamp) => {
                let size = stamp.size().max(IVec2::ONE);
                let within = |at| catalog.grid.relative(at, corner).rem_euclid(size);
                put(catalog, cells, &chosen(&|at| stamp.cells().get(within(at))));
            }
            Self::Scatter { tiles, density, seed } => {
                let weighed = |(_, cell): (_, Cell)| (cell, catalog.tile(cell.tile).weight);
                let choices: Vec<_> = tiles.cells().iter().map(weighed).collect();
                let choose = |at| {
                    choose_by_weight(choices.iter().copied(), at, *seed)
                        .filter(|_| chance_at(at, !*seed) < *density)
                };
                put(catalog, cells, &chosen(&choose));
            }
        }
    }
}

/// Terrain makes way for other tiles, and joins up with its slopes. Its own tiles, when they are
/// placed by hand, are left as they are placed.
fn put(catalog: &Catalog, cells: &mut Cells, tiles: &[(IVec2, Cell)]) {
    let concerns_terrain = |(at, cell): &&(IVec2, Cell)| match &catalog.tile(cell.tile).terrain {
        Some(part) => part.mask.is_none(),
        None => catalog.part_at(cells, *at).is_some(),
    };
    let seams: Vec<_> = tiles.iter().filter(concerns_terrain).map(|(at, _)| *at).collect();
    cells.extend(tiles.iter().copied());
    if !seams.is_empty() {
        catalog.fit_terrain(cells, &seams);
        cells.extend(tiles.iter().copied());
    }
}
