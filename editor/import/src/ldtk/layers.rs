//! A level's layers as nodes.

use glam::{DVec2, IVec2, dvec2, ivec2};
use pyssel_scene::{Cell, Cells, Color, RecordId, Result, TileId, Turn, refuse};
use pyssel_scene_2d::{Node2D, ParallaxLayer, TileMapLayer};

use super::Kit;
use super::fields::Holder;
use super::json::{Layer, LayerDefinition, Level};
use super::stacks::Stack;
use super::tile_sets::atlas_of_value;
use crate::budget::Cost;
use crate::job::Import;
use crate::scene::{Kind, NodeMut, Scene, of};

/// Where and how a layer's nodes go.
struct Setting<'a> {
    layer: &'a Layer,
    parent: RecordId,
    scale: f64,
}

/// Returns the layer's entities, whose fields are set later.
pub fn add<'a>(
    import: &mut Import,
    kit: &Kit<'a>,
    scene: &mut Scene,
    level: &Level,
    layer: &'a Layer,
) -> Result<Vec<Holder<'a>>> {
    let Some(&definition) = kit.layers.get(&layer.layer_def_uid) else {
        refuse!("the project has no layer with the uid {}", layer.layer_def_uid);
    };
    let setting = Setting::new(scene, layer, definition)?;
    if layer.kind == "Entities" {
        let parent = setting.node(scene, of::<Node2D>(), &layer.identifier, DVec2::ZERO)?.id;
        let mut holders = Vec::new();
        for entity in &layer.entity_instances {
            let node = kit.entities.add(scene, parent, entity, &kit.tile_sets)?;
            holders.push(Holder::entity(node, entity, layer.grid_size.get().into()));
        }
        return Ok(holders);
    }
    let tileset = layer.tileset.and_then(|uid| kit.tile_sets.get(uid));
    if let Some(tileset) = tileset {
        let (grid, size) = (layer.grid_size.get(), tileset.tile_grid_size);
        let path = kit.tile_sets.of_tiles(import, tileset, grid)?;
        let tile_set = scene.file(&path);
        // A tile of another size than the cell shares the pivot with it, and is mirrored with it.
        let spare = f64::from(grid) - f64::from(size);
        let pivot = dvec2(definition.tile_pivot_x, definition.tile_pivot_y);
        let mut stack = Stack::new(grid.into(), size.into());
        for tile in layer.tiles() {
            let turn = Turn::new(false, tile.flips & 1 != 0, tile.flips & 2 != 0);
            let flips = dvec2(turn.flips_h().into(), turn.flips_v().into());
            let corner = IVec2::from(tile.px).as_dvec2() + flips * (1.0 - 2.0 * pivot) * spare;
            let cell = Cell { tile: TileId { source: 0, atlas: tileset.atlas_at(tile.src) }, turn };
            stack.lay(&import.budget, corner, tile.alpha.unwrap_or(1.0), cell)?;
        }
        let lowest =
            setting.node(scene, of::<TileMapLayer>(), &layer.identifier, pivot * spare)?.id;
        for (index, ply) in stack.plies.into_iter().enumerate() {
            let node = match index {
                0 => scene.node(lowest),
                _ => scene
                    .add(
                        lowest,
                        of::<TileMapLayer>(),
                        &format!("{} {}", layer.identifier, index + 1),
                    )?
                    .set("position", ply.shift)
                    .set("modulate", faded(ply.alpha)),
            };
            node.set("tile-set", tile_set.clone()).set("cells", ply.cells);
        }
    } else if layer.tiles().next().is_some() {
        let node = format!("{}/{}", level.identifier, layer.identifier);
        import.warn(&kit.source.file, &node, "its tiles are left out, as it has no tile set");
    }
    if layer.kind == "IntGrid" {
        let tile_set = scene.file(&kit.tile_sets.of_values(import, definition)?);
        // Its rules' tiles stand for the values, in LDtk too.
        let is_covered = tileset.is_some() && layer.tiles().next().is_some();
        let name =
            format!("{}{}", layer.identifier, if tileset.is_some() { " values" } else { "" });
        let node = setting.node(scene, of::<TileMapLayer>(), &name, DVec2::ZERO)?;
        node.set("visible", layer.visible != Some(false) && !is_covered)
            .set("tile-set", tile_set)
            .set("cells", values(import, layer)?);
    }
    Ok(Vec::new())
}

fn values(import: &Import, layer: &Layer) -> Result<Cells> {
    import.budget.spend(Cost::Cells, layer.int_grid_csv.len() as u64)?;
    let mut cells = Cells::default();
    for (y, row) in (0..).zip(layer.int_grid_csv.chunks(layer.columns.max(1) as usize)) {
        for (x, &value) in (0..).zip(row).filter(|(_, value)| **value > 0) {
            let tile = TileId { source: 0, atlas: atlas_of_value(value) };
            import.budget.paint(&mut cells, ivec2(x, y), tile.into())?;
        }
    }
    Ok(cells)
}

fn faded(alpha: f32) -> Color {
    Color { a: alpha.clamp(0.0, 1.0), ..Color::WHITE }
}

impl<'a> Setting<'a> {
    fn new(scene: &mut Scene, layer: &'a Layer, definition: &'a LayerDefinition) -> Result<Self> {
        let factor = dvec2(definition.parallax_factor_x, definition.parallax_factor_y);
        let mut parent = scene.root();
        if factor != DVec2::ZERO {
            let name = format!("{} parallax", layer.identifier);
            parent = scene
                .add(parent, of::<ParallaxLayer>(), &name)?
                .set("scroll-scale", 1.0 - factor)
                .id;
        }
        let scale = if definition.parallax_scaling { (1.0 - factor.x).max(0.01) } else { 1.0 };
        Ok(Self { layer, parent, scale })
    }

    fn node<'s>(
        &self,
        scene: &'s mut Scene,
        kind: Kind,
        name: &str,
        shift: DVec2,
    ) -> Result<NodeMut<'s>> {
        let Layer { offset_x, offset_y, opacity, visible, .. } = *self.layer;
        let node = scene.add(self.parent, kind, name)?;
        Ok(node
            .set("position", dvec2(offset_x, offset_y) + shift * self.scale)
            .set("scale", DVec2::splat(self.scale))
            .set("modulate", faded(opacity.unwrap_or(1.0)))
            .set("visible", visible != Some(false)))
    }
}
