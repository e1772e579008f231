//! A region's part in one tile layer. A cell is in an area if its centre is.

use std::sync::Arc;

use glam::{DAffine2, DVec2, IVec2, ivec2};
use pyssel_scene::{Cells, RecordId, Result, refuse};
use pyssel_scene_2d::{Catalog, Rect, StaggerAxis, TileShape};

use super::holds;
use crate::tidy;

#[derive(Clone)]
pub(super) struct Layer {
    pub id: RecordId,
    pub to_world: DAffine2,
    pub catalog: Arc<Catalog>,
    pub cells: Cells,
}

/// Cells in the hand, over the layer that they are to be put down in.
pub(super) struct Lifted {
    pub layer: Layer,
    /// What the layer has when they are put down nowhere.
    pub ground: Cells,
    pub cells: Cells,
    /// From the space that they came from to the world.
    pub from: DAffine2,
}

impl Layer {
    pub fn lift(self, area: Rect, leaves_hole: bool) -> Lifted {
        let mut ground = self.cells.clone();
        let cells = self.split_off(&mut ground, area);
        if !leaves_hole {
            ground = self.cells.clone();
        } else if !cells.is_empty() {
            self.heal(&mut ground, area);
        }
        Lifted { from: self.to_world, layer: self, ground, cells }
    }

    pub fn without(&self, area: Rect) -> Cells {
        self.clone().lift(area, true).ground
    }

    pub fn split_off(&self, cells: &mut Cells, area: Rect) -> Cells {
        cells.split_off(|at| holds(area, self.centre(at)))
    }

    /// How many cells away each cell of a layer at `from` lands, if all land on cells.
    pub fn steps(&self, from: DAffine2, by: DVec2) -> Option<IVec2> {
        let (grid, to_own) = (&self.catalog.grid, self.to_world.inverse());
        let landing = |at| to_own.transform_point2(from.transform_point2(grid.centre(at)) + by);
        let steps = grid.cell_at(landing(IVec2::ZERO));
        let is_whole = |at| grid.centre(at + steps).abs_diff_eq(landing(at), 1e-3);
        [ivec2(0, 0), ivec2(1, 0), ivec2(0, 1)].into_iter().all(is_whole).then_some(steps)
    }

    fn centre(&self, at: IVec2) -> DVec2 {
        self.to_world.transform_point2(self.catalog.grid.centre(at))
    }

    /// Fits the terrain on both sides of an area's edges.
    pub fn heal(&self, cells: &mut Cells, area: Rect) {
        if self.catalog.terrains.is_empty() {
            return;
        }
        let (grid, mut seam) = (&self.catalog.grid, Vec::new());
        let reach = Rect::from_centre(DVec2::ZERO, grid.size).transformed(&self.to_world).size();
        let corners = area.corners();
        for (start, end) in corners.into_iter().zip(corners.into_iter().cycle().skip(1)) {
            let strip = Rect { min: start.min(end) - reach, max: start.max(end) + reach };
            let (min, max) = grid.cells_touching(strip.transformed(&self.to_world.inverse()));
            let places = cells.within(min, max).map(|(at, _)| at);
            seam.extend(places.filter(|&at| holds(strip, self.centre(at))));
        }
        self.catalog.fit_each(cells, &seam);
    }

    /// The least shift in the world, along each axis, that takes cells to cells.
    fn period(&self) -> Option<DVec2> {
        let grid = &self.catalog.grid;
        let mut period = grid.size;
        if !matches!(grid.shape, TileShape::Square | TileShape::Isometric) {
            let axis = usize::from(grid.axis == StaggerAxis::Rows);
            period[axis] += grid.side;
        }
        let matrix = self.to_world.matrix2;
        (matrix.x_axis.abs().min_element() < 1e-9).then(|| (matrix * period).abs().map(tidy))
    }
}

impl Lifted {
    /// The layer's cells, with these `by` from where they were, in place of all in `area`.
    pub fn put_down(&self, area: Rect, by: DVec2) -> Result<Cells> {
        let (layer, mut cells) = (&self.layer, self.ground.clone());
        if by == DVec2::ZERO && layer.split_off(&mut layer.cells.clone(), area) == self.cells {
            return Ok(layer.cells.clone());
        }
        let replaced = layer.split_off(&mut cells, area);
        if let Some((min, max)) = self.cells.bounds() {
            let Some(steps) = layer.steps(self.from, by) else {
                refuse!("that is not a whole number of its cells; lock it to leave it in place");
            };
            if !Cells::reaches(min + steps) || !Cells::reaches(max + steps) {
                refuse!("cells would pass the limit of {} from the origin", Cells::REACH);
            }
            cells.overlay(&self.cells, steps);
            if cells.chunks().len() > Cells::MAX_CHUNKS {
                refuse!("it would pass the limit of {} chunks", Cells::MAX_CHUNKS);
            }
        } else if replaced.is_empty() {
            return Ok(cells);
        }
        layer.heal(&mut cells, area);
        Ok(cells)
    }
}

/// The least common multiple of the layers' periods. One that would make it huge is left out.
pub(super) fn common_grid(layers: &[Layer]) -> Option<(DVec2, DVec2)> {
    const MOST_CELLS: u32 = 16;
    let has_painted = layers.iter().any(|layer| !layer.cells.is_empty());
    let counted = layers.iter().filter(|layer| !has_painted || !layer.cells.is_empty());
    let mut grids = counted.filter_map(|layer| Some((layer.period()?, layer.to_world.translation)));
    let (mut step, corner) = grids.next()?;
    for (period, _) in grids {
        for axis in 0..2 {
            let mut multiples = (1..=MOST_CELLS).map(|count| step[axis] * f64::from(count));
            let common = multiples.find(|length| tidy(length / period[axis]).fract() == 0.0);
            step[axis] = common.unwrap_or(step[axis]);
        }
    }
    Some((step, corner)).filter(|_| step.min_element() > 0.0)
}
