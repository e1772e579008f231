//! Tile sets, and the layers that are painted with them.
//!
//! ```text
//! TileSet, TileSource ──▶ Catalog ──▶ a cell's picture, collision and terrain
//! what files keep          read once for each change
//! ```

mod blend;
mod catalog;
mod drawing;
mod grid;
mod layer;
mod layouts;
mod order;
mod terrain;
mod tile;
mod tile_set;

pub use catalog::{Catalog, Sheet, TileOutline, TilePicture};
pub(crate) use drawing::{PlacedTile, Sight, TileDepth, TileDrawing};
pub use grid::{StaggerAxis, StaggerIndex, TileGrid, TileShape};
pub use layer::TileMapLayer;
pub use layouts::TerrainLayout;
pub use order::TileOrder;
use pyssel_scene::Registry;
pub use terrain::{Mask, Terrain, TerrainKind, TerrainPart, chance_at, choose_by_weight};
pub use tile::{AnimationFrame, Collision, Tile};
pub use tile_set::{TileAnchor, TileSet, TileSource};

pub(crate) fn register(registry: Registry) -> Registry {
    registry.with_class::<TileMapLayer>().with_class::<TileSet>().with_class::<TileSource>()
}
