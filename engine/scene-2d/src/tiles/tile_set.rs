//! The resources that a tile set is kept as.

use std::sync::{Arc, Mutex, PoisonError};

use glam::{DVec2, U16Vec2, dvec2};
use pyssel_scene::{Cells, Choice, Res, Resource, Value};

use super::{Catalog, StaggerAxis, StaggerIndex, Tile, TileGrid, TileShape};
use crate::Texture;

/// The tiles that layers are painted with, and the grid that they lie on. Edit it in the Tiles dock.
#[derive(Resource)]
#[class(name = "pyssel/scene-2d:tile-set", icon = "layout-grid")]
pub struct TileSet {
    /// The shape of a cell.
    #[property]
    pub tile_shape: TileShape,
    /// The width and height of a cell, in pixels. A tile's picture may be larger.
    #[property]
    pub tile_size: DVec2,
    /// In a staggered or hexagonal grid, whether rows or columns are shifted.
    #[property]
    pub stagger_axis: StaggerAxis,
    /// Which of those are shifted.
    #[property]
    pub stagger_index: StaggerIndex,
    /// The length of a hexagon's two upright or level sides, as a part of the cell's size.
    #[property(range(0, 1, 0.01))]
    pub hex_side: f64,
    /// The sheets and single images that its tiles come from.
    #[property]
    pub sources: Vec<Res<TileSource>>,
    /// Groups of tiles that were kept, to paint with again.
    #[property]
    pub stamps: Vec<Cells>,
    catalog: Mutex<Option<Arc<Catalog>>>,
}

impl Default for TileSet {
    fn default() -> Self {
        let TileGrid { shape, size, axis, index, .. } = TileGrid::default();
        Self {
            tile_shape: shape,
            tile_size: size,
            stagger_axis: axis,
            stagger_index: index,
            hex_side: 0.5,
            sources: Vec::new(),
            stamps: Vec::new(),
            catalog: Mutex::default(),
        }
    }
}

impl TileSet {
    pub fn new(tile_size: DVec2, sources: impl IntoIterator<Item = TileSource>) -> Self {
        Self { tile_size, sources: sources.into_iter().map(Res::new).collect(), ..Self::default() }
    }

    pub fn grid(&self) -> TileGrid {
        let size = self.tile_size.max(DVec2::ONE);
        let along = if self.stagger_axis == StaggerAxis::Rows { size.y } else { size.x };
        let is_hexagonal = self.tile_shape == TileShape::Hexagonal;
        let side = if is_hexagonal { along * self.hex_side.clamp(0.0, 1.0) } else { 0.0 };
        let (shape, axis, index) = (self.tile_shape, self.stagger_axis, self.stagger_index);
        TileGrid { shape, size, axis, index, side }
    }

    /// The same `Arc` until the set, a source or an image changes.
    pub fn catalog(&self) -> Arc<Catalog> {
        let mut kept = self.catalog.lock().unwrap_or_else(PoisonError::into_inner);
        kept.take_if(|catalog| !catalog.is_of(self));
        kept.get_or_insert_with(|| Arc::new(Catalog::of(self))).clone()
    }
}

/// A sheet that is sliced into tiles, or one image that is a tile.
#[derive(Resource, Default)]
#[class(name = "pyssel/scene-2d:tile-source", icon = "grid-2x2")]
pub struct TileSource {
    /// What painted cells know it by. Each source of a set has its own.
    #[property]
    pub id: u16,
    /// The sheet or the image.
    #[property]
    pub texture: Option<Res<Texture>>,
    /// The size of the slices, in pixels. With none, the whole image is one tile.
    #[property]
    pub tile_size: Option<DVec2>,
    /// The pixels before the first column and row.
    #[property]
    pub margin: DVec2,
    /// The pixels between columns and between rows.
    #[property]
    pub spacing: DVec2,
    /// Where a picture stands in its cell, if their sizes differ.
    #[property]
    pub anchor: TileAnchor,
    /// Moves each picture from there.
    #[property]
    pub offset: DVec2,
    /// The size at which a slice is drawn, in pixels. With none, its own.
    #[property]
    pub drawn_size: Option<DVec2>,
    /// The tiles that have collision, terrain, animation or data: a column, a row and options each.
    #[property]
    pub tiles: Vec<Vec<Value>>,
}

/// The point that a picture and the box around its cell share.
#[derive(Choice, Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum TileAnchor {
    #[default]
    Bottom,
    BottomLeft,
    Centre,
    TopLeft,
}

impl TileAnchor {
    /// From a box's centre, in parts of its size.
    pub(super) fn place(self) -> DVec2 {
        match self {
            Self::Bottom => dvec2(0.0, 0.5),
            Self::BottomLeft => dvec2(-0.5, 0.5),
            Self::Centre => DVec2::ZERO,
            Self::TopLeft => dvec2(-0.5, -0.5),
        }
    }
}

impl TileSource {
    /// Its `tiles` after `change` has been made to those at `places`.
    pub fn tiles_with(
        &self,
        places: impl IntoIterator<Item = U16Vec2>,
        mut change: impl FnMut(U16Vec2, &mut Tile),
    ) -> Vec<Vec<Value>> {
        let in_order = |entry: &Vec<Value>| Tile::place_of(entry).map(|at| (at.y, at.x));
        let mut entries = self.tiles.clone();
        entries.sort_by_key(in_order);
        for at in places {
            // Of entries for one tile, the last counts.
            let end = entries.partition_point(|entry| in_order(entry) <= Some((at.y, at.x)));
            let start = entries.partition_point(|entry| in_order(entry) < Some((at.y, at.x)));
            let mut tile = entries[start..end].last().map_or(Tile::PLAIN, |own| Tile::read(own));
            change(at, &mut tile);
            entries.splice(start..end, (tile != Tile::PLAIN).then(|| tile.write(at)));
        }
        entries
    }
}
