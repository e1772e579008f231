//! Tile sets, the layers that are painted with them, and the older `TileMap` node.

mod atlas;
mod layout;
mod set;

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::ivec2;
use pyssel_scene::{Cells, Result, TileId, Turn, refuse};
use pyssel_scene_2d::TileShape;
use rustc_hash::FxHashMap;

use self::set::Set;
use super::Converter;
use super::files::ResourceId;
use super::nodes::{self, Extra, Reading};
use super::text::{Properties, Variant};
use crate::budget::Cost;
use crate::names;

#[derive(Default)]
pub struct Made {
    sets: FxHashMap<ResourceId, Rc<Set>>,
    /// By the address of the bytes, and the tile set. Instances share a painting.
    paintings: FxHashMap<(usize, Option<ResourceId>), Rc<Painting>>,
}

#[derive(Default)]
struct Painting {
    /// Held, so that no others get their address.
    _bytes: Rc<[u8]>,
    cells: Cells,
    scenes: Vec<Extra>,
    /// How many cells have a tile that the set lacks.
    unknown: usize,
}

/// A cell as Godot keeps it, in six numbers of 16 bits.
struct GodotCell {
    at: glam::IVec2,
    tile: TileId,
    alternative: u16,
    turn: Turn,
}

impl GodotCell {
    fn all_in(bytes: &[u8]) -> impl Iterator<Item = Self> {
        let cells = bytes.chunks_exact(12).map(|own| {
            let [x, y, source, column, row, last] =
                [0, 2, 4, 6, 8, 10].map(|at| u16::from_le_bytes([own[at], own[at + 1]]));
            let turn = Turn::new(last & 1 << 14 != 0, last & 1 << 12 != 0, last & 1 << 13 != 0);
            let at = ivec2(x.cast_signed().into(), y.cast_signed().into());
            Self { at, tile: TileId::new(source, column, row), alternative: last & 0xFFF, turn }
        });
        cells.filter(|cell| cell.tile.source != u16::MAX)
    }
}

/// The older form of cells is the same bytes, as numbers of 32 bits.
fn bytes_of(numbers: &Variant) -> impl Iterator<Item = u8> {
    numbers.numbers().unwrap_or_default().iter().flat_map(|own| (*own as i64 as i32).to_le_bytes())
}

pub fn layer(converter: &mut Converter, node: &mut Reading) -> Result<()> {
    if !node.flag("enabled") {
        for (theirs, ours) in [("visible", "visible"), ("collision_enabled", "collision-enabled")] {
            node.take(theirs);
            node.set(ours, false);
        }
    }
    let (set_id, set) =
        (node.peek("tile_set").resource(), converter.tile_set(node.peek("tile_set"))?);
    if let Some(set) = &set {
        node.take("tile_set");
        node.set_own("tile-set", set.made.clone());
        node.set("collision-layer", set.collision_layer);
    }
    if node.peek("y_sort_enabled").flag() != Some(true) {
        node.take("y_sort_origin");
        // The order shows only where pictures overlap, as the boxes around diamonds and hexagons do.
        let shows = |set: &&Rc<Set>| set.overlaps || set.layout.grid.shape != TileShape::Square;
        if let Some(set) = set.as_ref().filter(shows) {
            node.set("draw-order", set.layout.numbering);
            if let Some(side) = node.take_with("rendering_quadrant_size", Variant::integer) {
                node.set("draw-block", side.clamp(1, 128));
            }
        }
    }
    let Variant::Bytes(bytes) = node.peek("tile_map_data").clone() else { return Ok(()) };
    node.take("tile_map_data");
    let key = (bytes.as_ptr().addr(), set_id);
    if !converter.tiles.paintings.contains_key(&key) {
        let painting = paint(converter, &bytes, set.as_deref())?;
        converter.tiles.paintings.insert(key, Rc::new(Painting { _bytes: bytes, ..painting }));
    }
    let painting = converter.tiles.paintings[&key].clone();
    if painting.unknown > 0 {
        converter.note(format!(
            "{} cells are left out, as their tiles are not in the tile set",
            painting.unknown
        ));
    }
    node.set("cells", painting.cells.clone());
    node.extras.extend(painting.scenes.iter().cloned());
    Ok(())
}

fn paint(converter: &Converter, bytes: &[u8], set: Option<&Set>) -> Result<Painting> {
    let (budget, mut painting) = (&converter.import.budget, Painting::default());
    let cells = match bytes {
        [] => bytes,
        [0, 0, cells @ ..] if cells.len() % 12 == 0 => cells,
        [0, 0, ..] => refuse!("its tile data ends in the middle of a cell"),
        _ => refuse!("its tile data is not in Godot 4's format"),
    };
    budget.spend(Cost::Cells, cells.len() as u64 / 12)?;
    for own in GodotCell::all_in(cells) {
        let Some(set) = set else {
            budget.paint(
                &mut painting.cells,
                own.at,
                pyssel_scene::Cell { tile: own.tile, turn: own.turn },
            )?;
            continue;
        };
        if let Some(cell) = set.cell(&own) {
            budget.paint(&mut painting.cells, set.layout.cell(own.at), cell)?;
        } else if let Some(&scene) = set.scenes.get(&(own.tile.source, own.alternative)) {
            let mut properties = Properties::default();
            let root = converter.files.get(scene);
            let start =
                root.sections.first().and_then(|root| root.properties.get("position").vector());
            properties.set(
                "position",
                nodes::vector(set.layout.centre(own.at) + start.unwrap_or_default()),
            );
            let name = format!("{} {},{}", names::stem(&root.file), own.at.x, own.at.y);
            let (key, instance) = (name.clone(), Some(scene));
            painting.scenes.push(Extra {
                key,
                name,
                is_sibling: false,
                class: "",
                instance,
                properties,
            });
        } else {
            painting.unknown += 1;
        }
    }
    Ok(painting)
}

/// Each of its layers becomes a child, as when Godot converts one.
pub fn map(converter: &mut Converter, node: &mut Reading) -> Result<()> {
    if node.take("format").integer().is_some_and(|format| format < 2) {
        converter.note("its cells are still in Godot 3's format; save the scene in Godot 4");
        return Ok(());
    }
    let mut layers = BTreeMap::from([(0, Properties::default())]);
    for (rest, value) in node.properties.below("layer_") {
        let Some((index, name)) =
            rest.split_once('/').and_then(|(index, name)| Some((index.parse::<u16>().ok()?, name)))
        else {
            continue;
        };
        node.take(&format!("layer_{rest}"));
        let layer = layers.entry(index).or_default();
        match name {
            "tile_data" => layer.set(
                "tile_map_data",
                Variant::Bytes([0, 0].into_iter().chain(bytes_of(value)).collect()),
            ),
            _ => layer.set(name, value.clone()),
        }
    }
    let sides = ["rendering_quadrant_size", "cell_quadrant_size"].map(|name| node.take(name));
    let quadrant = sides.into_iter().find(|side| side.integer().is_some());
    let tile_set = node.take("tile_set");
    for (index, layer) in layers {
        let name = Some(layer.text("name")).filter(|name| !name.is_empty());
        let name = name.map_or_else(|| format!("Layer{index}"), String::from);
        let mut properties = Properties::default();
        properties.set("tile_set", tile_set.clone());
        if let Some(side) = &quadrant {
            properties.set("rendering_quadrant_size", side.clone());
        }
        for (name, value) in layer.iter().filter(|(name, _)| &***name != "name") {
            properties.set(name.clone(), value.clone());
        }
        let (key, class) = (index.to_string(), "TileMapLayer");
        node.extras.push(Extra { key, name, is_sibling: false, class, instance: None, properties });
    }
    Ok(())
}
