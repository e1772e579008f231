//! Tile layers. Nothing is built for a layer: its cells are read where a body is.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use glam::{DAffine2, DVec2, IVec2};
use pyssel_scene::{Cell, Cells, Chunk, NodeId, Resource, TileId, Tree, Turn};
use rustc_hash::FxHashMap;

use super::{EVERYWHERE, Space};
use crate::physics::{Convex, Obstacle, Part};
use crate::{Catalog, Collision, Rect, Sheet, TileMapLayer, TileShape, Tree2D};

/// A hazard without collision hurts within this part of its cell, so a near miss is a miss.
const HAZARD_SHARE: f64 = 0.75;

pub struct Layer {
    pub id: NodeId,
    pub layer: u32,
    pub transform: DAffine2,
    inverse: DAffine2,
    cells: Cells,
    catalog: Arc<Catalog>,
    /// The newest of all resources when the catalog was read.
    resources_seen: u64,
    /// How far a tile's shape may stand out from its cell.
    overhang: f64,
    all_solid: bool,
    has_collision: bool,
    pub has_hazards: bool,
    shapes: RefCell<FxHashMap<Cell, Rc<CellShape>>>,
    bounds: OnceCell<Option<Rect>>,
}

/// About a cell's centre, turned and scaled as in the world.
pub struct CellShape {
    pub parts: Vec<Rc<Part>>,
    pub is_solid: bool,
    pub damage: f64,
}

impl Layer {
    fn new(id: NodeId, layer: u32, transform: DAffine2, node: &TileMapLayer) -> Self {
        let (resources_seen, catalog) = (Resource::newest_version(), node.catalog());
        let sheets = catalog.sheets.iter().filter(|_| transform.inverse().is_finite());
        let tiles: Vec<_> = sheets.flat_map(Sheet::described_tiles).map(|own| own.1).collect();
        Self {
            id,
            layer,
            transform,
            inverse: transform.inverse(),
            cells: node.cells.clone(),
            resources_seen,
            overhang: overhang_of_shapes(&catalog),
            all_solid: node.all_solid,
            has_collision: node.all_solid
                || tiles.iter().any(|tile| tile.collision != Collision::None),
            has_hazards: tiles.iter().any(|tile| tile.damage > 0.0),
            catalog,
            shapes: RefCell::default(),
            bounds: OnceCell::new(),
        }
    }

    /// The size in the world of upright squares that follow its walls: its cells, if they are such
    /// squares, or else half of one.
    pub fn lattice_size(&self) -> DVec2 {
        let (grid, turn) = (&self.catalog.grid, self.transform.matrix2);
        let is_upright =
            turn.x_axis.abs().min_element().max(turn.y_axis.abs().min_element()) < 1e-6;
        if grid.shape == TileShape::Square && is_upright {
            return (turn * grid.size).abs();
        }
        let sides = grid.size * DVec2::new(turn.x_axis.length(), turn.y_axis.length());
        DVec2::splat(sides.min_element() / 2.0)
    }

    pub fn may_have_new_tile_set(&self) -> bool {
        self.resources_seen != Resource::newest_version()
    }

    pub fn blocks(&self, mask: u32) -> bool {
        self.has_collision && self.layer & mask != 0
    }

    /// Around all that is painted, in the world.
    pub fn bounds(&self) -> Option<Rect> {
        *self.bounds.get_or_init(|| {
            let (min, max) = self.cells.bounds()?;
            Some(self.catalog.grid.area_of(min, max).transformed(&self.transform))
        })
    }

    /// Visits the painted cells whose shapes may touch an area, with their centres in the world.
    pub fn visit(&self, area: Rect, mut visit: impl FnMut(IVec2, DVec2, &CellShape)) {
        let grid = &self.catalog.grid;
        let (min, max) = grid.cells_touching(area.transformed(&self.inverse).grown(self.overhang));
        let mut last: Option<(Cell, Rc<CellShape>)> = None;
        for (at, cell) in cells_within(&self.cells, min, max) {
            let (_, shape) = match &mut last {
                Some(same) if same.0 == cell => same,
                other => other.insert((cell, self.shape_of(cell))),
            };
            if !shape.parts.is_empty() {
                visit(at, self.transform.transform_point2(grid.centre(at)), shape);
            }
        }
    }

    pub fn obstacle(&self, part: &Rc<Part>, centre: DVec2) -> Obstacle {
        Obstacle { part: part.clone(), offset: centre, node: self.id, travel: DVec2::ZERO }
    }

    fn shape_of(&self, cell: Cell) -> Rc<CellShape> {
        let make = || {
            let (grid, tile) = (&self.catalog.grid, self.catalog.tile(cell.tile));
            let mut outlines = self.catalog.collision_in(self.all_solid, IVec2::ZERO, cell);
            outlines.iter_mut().flatten().for_each(|corner| *corner -= grid.centre(IVec2::ZERO));
            let is_solid = !outlines.is_empty();
            if !is_solid && tile.damage > 0.0 {
                outlines.push(grid.outline().iter().map(|corner| corner * HAZARD_SHARE).collect());
            }
            let turn = DAffine2::from_mat2(self.transform.matrix2);
            let one_way = tile.one_way.then_some(DVec2::NEG_Y);
            let pieces = outlines.iter().filter_map(|outline| Convex::pieces(outline)).flatten();
            let parts =
                pieces.filter_map(|convex| Part { one_way, ..convex.into() }.transformed(&turn));
            Rc::new(CellShape {
                parts: parts.map(Rc::new).collect(),
                is_solid,
                damage: tile.damage,
            })
        };
        self.shapes.borrow_mut().entry(cell).or_insert_with(make).clone()
    }
}

impl Space {
    pub(super) fn update_layer(&mut self, tree: &mut Tree, id: NodeId) {
        self.watch_ancestors(tree, id);
        let Some(node) = tree.get::<TileMapLayer>(id) else { return };
        let resources_seen = Resource::newest_version();
        let (catalog, transform) = (node.catalog(), tree.global_transform(id));
        let place = self.layers.iter().position(|layer| layer.id == id);
        let old = place.map(|index| &mut self.layers[index]);
        let layer = if node.collision_enabled { node.collision_layer } else { 0 };
        let changed = match old {
            Some(old)
                if Arc::ptr_eq(&old.catalog, &catalog)
                    && old.all_solid == node.all_solid
                    && old.transform.matrix2 == transform.matrix2 =>
            {
                old.resources_seen = resources_seen;
                if (old.transform, old.layer) == (transform, layer)
                    && old.cells.is_same(&node.cells)
                {
                    return;
                }
                let before = std::mem::replace(&mut old.layer, layer);
                (old.transform, old.inverse) = (transform, transform.inverse());
                (old.cells, old.bounds) = (node.cells.clone(), OnceCell::new());
                old.has_collision.then_some(before | layer)
            }
            old => {
                let before = old.map_or(0, |old| old.layer);
                let new = Layer::new(id, layer, transform, node);
                match place {
                    Some(index) => self.layers[index] = new,
                    None => self.layers.push(new),
                }
                Some(before | layer)
            }
        };
        if let Some(layers) = changed {
            self.has_moved_floor = true;
            self.see_new_tiles(id, layers);
        }
    }

    pub(super) fn forget_layer(&mut self, id: NodeId) {
        if let Some(index) = self.layers.iter().position(|layer| layer.id == id) {
            let layers = self.layers.remove(index).layer;
            self.see_new_tiles(id, layers);
        }
    }

    fn see_new_tiles(&mut self, id: NodeId, layers: u32) {
        if self.stirred.last() != Some(&(EVERYWHERE, layers)) {
            self.stirred.push((EVERYWHERE, layers));
        }
        self.dynamics.iter_mut().for_each(|dynamics| dynamics.remove_tiles(id));
    }
}

/// Of the polygons alone. A tall tree's picture must not widen the search around every body.
fn overhang_of_shapes(catalog: &Catalog) -> f64 {
    let (centre, half, mut most) =
        (catalog.grid.centre(IVec2::ZERO), catalog.grid.size / 2.0, 0.0_f64);
    for sheet in &catalog.sheets {
        let described = sheet.described_tiles().into_iter();
        for (atlas, _) in
            described.filter(|(_, tile)| matches!(tile.collision, Collision::Polygons(_)))
        {
            let is_hexagonal = catalog.grid.shape == TileShape::Hexagonal;
            let turns = Turn::all().filter(|turn| is_hexagonal || turn.sixths() == 0);
            let cells = turns.map(|turn| Cell { tile: TileId { source: sheet.id, atlas }, turn });
            let corners = cells.flat_map(|cell| catalog.collision(IVec2::ZERO, cell)).flatten();
            most = corners
                .map(|corner| ((corner - centre).abs() - half).max_element())
                .fold(most, f64::max);
        }
    }
    most
}

/// Reads only the rows and columns that are asked for, which for a body are a few of a chunk's.
fn cells_within(cells: &Cells, min: IVec2, max: IVec2) -> impl Iterator<Item = (IVec2, Cell)> {
    cells.chunks_within(min, max).flat_map(move |(key, chunk)| {
        let corner = key * Chunk::SIDE;
        let (first, last) =
            ((min - corner).max(IVec2::ZERO), (max - corner).min(IVec2::splat(Chunk::SIDE - 1)));
        let places =
            (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y)));
        places
            .filter_map(move |at| Some((corner + at, chunk.rows()[at.y as usize][at.x as usize]?)))
    })
}
