//! Changes to a layer and to its tile set, wherever that is kept.

use std::sync::Arc;

use glam::{DAffine2, U16Vec2};
use pyssel_scene::{
    Cells, Declared, Error, Link, ProjectPath, RecordId, Res, Result, Stored, TileId, Typed, Value,
    refuse,
};
use pyssel_scene_2d::{
    Catalog, TerrainLayout, TerrainPart, Texture, Tile, TileMapLayer, TileSet, TileSource, Tree2D,
};

use crate::{Document, Holder, Workspace};

/// A tile layer of a scene, as it is now.
#[derive(Clone)]
pub struct TileLayer {
    pub id: RecordId,
    pub set: Option<Res<TileSet>>,
    pub catalog: Arc<Catalog>,
    pub cells: Cells,
    /// From the layer to the world.
    pub transform: DAffine2,
}

impl Document {
    pub fn tile_layer(&self, id: RecordId) -> Option<TileLayer> {
        let (tree, node) = (self.mirror.tree(), self.mirror.node(id)?);
        let layer = tree.get::<TileMapLayer>(node)?;
        let (set, catalog, cells) = (layer.tile_set.clone(), layer.catalog(), layer.cells.clone());
        Some(TileLayer { id, set, catalog, cells, transform: tree.global_transform(node) })
    }

    /// The file that a layer names as its tile set, if that cannot be loaded.
    pub fn missing_tile_set(&self, layer: RecordId) -> Option<ProjectPath> {
        let stored = self.records[layer].fields.get("tile-set".into())?;
        let Stored::Ref(Link::Resource(number)) = stored else { return None };
        let path = self.records.resource_path(*number)?;
        self.tile_layer(layer)?.set.is_none().then(|| path.clone())
    }

    /// The layer, if it alone is selected.
    pub fn selected_tile_layer(&self) -> Option<TileLayer> {
        let [id] = *self.selection.ids() else { return None };
        self.tile_layer(id)
    }

    /// Changes a layer's cells as they are authored, within the open gesture if there is one.
    pub fn paint_cells(&mut self, id: RecordId, change: impl FnOnce(&mut Cells)) -> Result<()> {
        let Some(Value::Cells(mut cells)) = self.property(Holder::Node(id), "cells") else {
            refuse!("that is not a tile layer");
        };
        change(&mut cells);
        self.set_property(Holder::Node(id), "cells", Value::Cells(cells))
    }

    /// Adds an empty layer in front of one, with the same tiles.
    pub fn add_tile_layer(&mut self, beside: &TileLayer) -> Result<()> {
        let parent = self.shown_parent(beside.id).unwrap_or(beside.id);
        self.transact("Add Tile Layer", |document| {
            let id = document.add_node(parent, TileMapLayer::class())?;
            document.rearrange(&[id], |children| {
                if let Some(place) = children.iter().position(|&other| other == beside.id) {
                    children.retain(|&other| other != id);
                    children.insert(place + 1, id);
                }
            });
            document.set_property(Holder::Node(id), "tile-set", beside.set.to_value())
        })
    }
}

impl Workspace {
    /// The selected layer, with its tile set's file open so that the set's sources can be changed.
    pub fn tile_layer_to_set_up(&mut self) -> Option<TileLayer> {
        // One that cannot be read has no sources, and says so when it is changed.
        _ = self.active().selected_tile_layer()?.set.map(|set| self.edits_in_file(&set));
        self.active().selected_tile_layer()
    }

    /// Adds images to a layer's tile set, which is made if there is none. Each is sliced to the
    /// grid if `slices`, and is otherwise one tile. Returns the id of the first.
    pub fn add_tile_sources(
        &mut self,
        layer: &TileLayer,
        images: &[ProjectPath],
        slices: bool,
    ) -> Result<u16> {
        if let Some(path) = self.active().missing_tile_set(layer.id) {
            refuse!("the layer's tile set, {path}, cannot be loaded");
        }
        let mut sources =
            layer.set.iter().flat_map(|set| set.read().sources.clone()).collect::<Vec<_>>();
        let first = layer.catalog.sheets.iter().map(|sheet| u32::from(sheet.id) + 1).max();
        let first = first.unwrap_or(0);
        for (id, path) in (first..).zip(images) {
            let Some(texture) = self.library().load_resource(path.as_str())?.cast::<Texture>()
            else {
                refuse!("{path} is not an image, so it has no tiles");
            };
            sources.push(Res::new(TileSource {
                id: id
                    .try_into()
                    .map_err(|_| Error::new("a tile set has at most 65,536 sources"))?,
                texture: Some(texture),
                tile_size: slices.then_some(layer.catalog.grid.size),
                ..TileSource::default()
            }));
        }
        self.transact("Add Tiles", |workspace| match &layer.set {
            Some(set) => workspace.set_resource_property(set, "sources", sources.to_value()),
            None => {
                let set = Res::new(TileSet::default());
                set.write().sources = sources;
                let holder = Holder::Node(layer.id);
                workspace.active_mut().set_property(holder, "tile-set", set.to_value())
            }
        })?;
        Ok(first as u16)
    }

    /// Changes what a set says of tiles, within the open gesture.
    pub fn change_tiles(
        &mut self,
        catalog: &Catalog,
        tiles: &[TileId],
        mut change: impl FnMut(TileId, &mut Tile),
    ) -> Result<()> {
        for sheet in &catalog.sheets {
            let own = tiles.iter().filter(|id| id.source == sheet.id).map(|id| id.atlas);
            if own.clone().next().is_some() {
                let in_sheet =
                    |atlas, tile: &mut Tile| change(TileId { source: sheet.id, atlas }, tile);
                let entries = sheet.source.read().tiles_with(own, in_sheet);
                self.set_resource_property(&sheet.source, "tiles", entries.to_value())?;
            }
        }
        Ok(())
    }

    /// Makes a terrain of the tiles that lie in `layout` from `corner`, and returns its name.
    pub fn set_up_terrain(
        &mut self,
        catalog: &Catalog,
        corner: TileId,
        layout: &TerrainLayout,
    ) -> Result<Arc<str>> {
        let last = corner.atlas.saturating_add(layout.size() - U16Vec2::ONE);
        let Some(sheet) = catalog.sheet(corner.source).filter(|sheet| sheet.has(last)) else {
            refuse!("the sheet has no room for {} tiles from that one", layout.name);
        };
        let texture = sheet.source.read().texture.clone();
        let stem = texture.as_ref().and_then(|own| own.path()).map_or("terrain", ProjectPath::stem);
        let numbered = (2..).map(|number| format!("{stem} {number}"));
        let mut names = [stem.to_owned()].into_iter().chain(numbered);
        let name: Arc<str> =
            names.find(|name| catalog.terrain(name).is_none()).unwrap_or_default().into();
        let masks = layout.tiles();
        let tiles = masks.iter().map(|(at, _)| TileId { atlas: corner.atlas + at, ..corner });
        // An artist may have left some shapes out.
        let tiles: Vec<_> = tiles.filter(|id| !sheet.is_blank(id.atlas)).collect();
        if tiles.is_empty() {
            refuse!("that part of the sheet is blank");
        }
        self.transact("Make Terrain", |workspace| {
            workspace.change_tiles(catalog, &tiles, |id, tile| {
                let mask = masks.iter().find(|(at, _)| corner.atlas + at == id.atlas);
                let mask = mask.map(|(_, mask)| *mask);
                tile.terrain = Some(TerrainPart { name: name.clone(), kind: layout.kind, mask });
            })
        })?;
        Ok(name)
    }
}
