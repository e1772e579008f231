use std::sync::{Arc, LazyLock};

use glam::{DVec2, IVec2};
use pyssel_scene::{
    Cell, Cells, Node, NodeId, Res, Result, This, TileId, Tree, Value, methods, refuse,
};

use super::{Catalog, TileGrid, TileOrder, TileSet};
use crate::{Node2D, layers, physics};

/// A grid of tiles without bounds. Select it to paint.
#[derive(Node)]
#[class(name = "pyssel/scene-2d:tile-map-layer", icon = "grid-3x3")]
pub struct TileMapLayer {
    #[base]
    pub node: Node2D,
    /// The tiles that it is painted with. Several layers and levels can share one.
    #[property]
    pub tile_set: Option<Res<TileSet>>,
    /// What is painted. A cell stays although its tile or the tile set goes missing.
    #[property]
    pub cells: Cells,
    /// The order in which overlapping tiles are drawn: along each row and then from row to row, or
    /// with Down Right by columns. From Stacked on, it is Godot's order for that layout of a grid.
    #[property]
    pub draw_order: TileOrder,
    /// Godot's orders draw block by block. This is a block's side, in cells.
    #[property(range(1, 128))]
    pub draw_block: u8,
    /// Moves the point by which each tile is sorted down by this many pixels.
    #[property]
    pub y_sort_origin: f64,
    /// Whether its tiles block bodies and hurt them. Switch it off for a backdrop.
    #[property]
    pub collision_enabled: bool,
    /// Whether every painted cell blocks, as suits a layer of walls. A tile that has a shape keeps it.
    #[property]
    pub all_solid: bool,
    /// The physics layers that its tiles are on.
    #[property(layers)]
    pub collision_layer: u32,
}

impl Default for TileMapLayer {
    fn default() -> Self {
        let (node, tile_set, cells, draw_order) = Default::default();
        Self {
            node,
            tile_set,
            cells,
            draw_order,
            draw_block: 16,
            y_sort_origin: 0.0,
            collision_enabled: true,
            all_solid: false,
            collision_layer: layers::WORLD,
        }
    }
}

#[methods]
impl TileMapLayer {
    /// Its tile set as it is now: the same `Arc` until that changes.
    pub fn catalog(&self) -> Arc<Catalog> {
        static EMPTY: LazyLock<Arc<Catalog>> = LazyLock::new(Arc::default);
        self.tile_set.as_ref().map_or_else(|| EMPTY.clone(), |set| set.read().catalog())
    }

    pub fn grid(&self) -> TileGrid {
        self.tile_set.as_ref().map(|set| set.read().grid()).unwrap_or_default()
    }

    fn join_system(this: &mut This<Self>) -> Result<()> {
        let id = this.id();
        physics::follow(this.tree_mut(), id);
        Ok(())
    }

    /// Paints a cell with the tile at that column and row of a source.
    fn set_cell(this: &mut This<Self>, cell: DVec2, source: u16, atlas: DVec2) -> Result<()> {
        if atlas.min_element() < 0.0 || atlas.max_element() > u16::MAX.into() {
            refuse!("no sheet has a tile at {atlas}");
        }
        let tile = TileId { source, atlas: atlas.as_u16vec2() };
        this.cells_with_room()?.set(place(cell)?, Some(tile.into()));
        Ok(())
    }

    /// Empties a cell.
    fn erase_cell(this: &mut This<Self>, cell: DVec2) -> Result<()> {
        let at = place(cell)?;
        this.cells.set(at, None);
        Ok(())
    }

    /// Makes a cell part of the named terrain, or with nil erases it, and fits its neighbours.
    fn set_terrain(this: &mut This<Self>, cell: DVec2, terrain: Option<String>) -> Result<()> {
        let (catalog, at) = (this.catalog(), place(cell)?);
        let found = terrain.as_ref().and_then(|name| catalog.terrain(name));
        if let (Some(name), None) = (&terrain, found) {
            refuse!("the tile set has no terrain \"{name}\"");
        }
        catalog.paint_terrain(
            if found.is_some() { this.cells_with_room()? } else { &mut this.cells },
            &[at],
            found,
        );
        Ok(())
    }

    /// Empties every cell.
    fn clear(this: &mut This<Self>) -> Result<()> {
        this.cells = Cells::default();
        Ok(())
    }

    /// The id of the source of a cell's tile, or nil if it is empty.
    fn cell_source(this: &mut This<Self>, cell: DVec2) -> Result<Option<u16>> {
        Ok(this.cell(cell)?.map(|cell| cell.tile.source))
    }

    /// The column and row of a cell's tile, or nil if it is empty.
    fn cell_atlas(this: &mut This<Self>, cell: DVec2) -> Result<Option<DVec2>> {
        Ok(this.cell(cell)?.map(|cell| cell.tile.atlas.as_dvec2()))
    }

    /// The custom data of that name on a cell's tile, or nil.
    fn cell_data(this: &mut This<Self>, cell: DVec2, name: String) -> Result<Value> {
        let (catalog, cell) = (this.catalog(), this.cell(cell)?);
        Ok(cell.and_then(|cell| catalog.tile(cell.tile).datum(&name).cloned()).unwrap_or_default())
    }

    /// The cell at a point in the layer's own space.
    fn local_to_map(this: &mut This<Self>, point: DVec2) -> Result<DVec2> {
        Ok(this.grid().cell_at(point).as_dvec2())
    }

    /// The centre of a cell, in the layer's own space.
    fn map_to_local(this: &mut This<Self>, cell: DVec2) -> Result<DVec2> {
        Ok(this.grid().centre(place(cell)?))
    }

    fn cells_with_room(&mut self) -> Result<&mut Cells> {
        if self.cells.chunks().len() >= Cells::MAX_CHUNKS {
            refuse!("the layer has reached the limit of {} chunks", Cells::MAX_CHUNKS);
        }
        Ok(&mut self.cells)
    }

    fn cell(&self, cell: DVec2) -> Result<Option<Cell>> {
        Ok(self.cells.get(place(cell)?))
    }

    fn setup_warnings(&self, _: &Tree, _: NodeId) -> Vec<String> {
        let catalog = self.catalog();
        if catalog.sheets.is_empty() {
            return vec!["It has no tiles. Select it, and add a sheet in the Tiles dock.".into()];
        }
        let unread = catalog.sheets.iter().filter_map(|sheet| {
            let texture = sheet.source.read().texture.clone()?;
            let path = texture.path().filter(|_| texture.read().image.is_missing())?;
            Some(format!("Its tile set's image {path} cannot be read."))
        });
        unread.chain(catalog.problems.iter().cloned()).take(5).collect()
    }
}

fn place(cell: DVec2) -> Result<IVec2> {
    let at = cell.floor().as_ivec2();
    if !Cells::reaches(at) {
        refuse!("cell {cell} is past the limit of {} from the origin", Cells::REACH);
    }
    Ok(at)
}
