//! A tile set: its grid, its layers of physics, terrain and data, and its sources.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use pyssel_scene::{Cell, Cells, Result, TileId, Value};
use pyssel_scene_2d::TileSet;
use rustc_hash::FxHashMap;

use super::layout::Layout;
use super::{GodotCell, atlas, bytes_of};
use crate::budget::Cost;
use crate::godot::files::ResourceId;
use crate::godot::own::{Own, embedded, list, own};
use crate::godot::text::{Properties, Variant};
use crate::godot::{Converter, listed};

pub struct Set {
    pub made: Own,
    pub layout: Layout,
    pub collision_layer: u32,
    /// Whether any picture stands out of its cell.
    pub overlaps: bool,
    /// Ours for each of Godot's tiles and alternatives.
    pub(super) tiles: FxHashMap<(TileId, u16), Cell>,
    /// By source and id.
    pub scenes: FxHashMap<(u16, u16), ResourceId>,
}

impl Set {
    pub(super) fn cell(&self, own: &GodotCell) -> Option<Cell> {
        let cell = self.tiles.get(&(own.tile, own.alternative))?;
        Some(Cell { tile: cell.tile, turn: cell.turn.then(own.turn) })
    }
}

/// A set while its sources are read.
pub struct Making<'a> {
    pub set: &'a mut Set,
    pub properties: &'a Properties,
    /// By id, so that those made for alternatives come last.
    pub sources: BTreeMap<u16, Own>,
    /// For a source that Godot's set lacks.
    pub next_id: u32,
    /// The kinds of data that its tiles lose.
    pub lost: BTreeSet<String>,
}

impl Making<'_> {
    /// Our layer is on one set of physics layers: that of the set's first.
    pub fn collides_on(&self, physics_layer: &str) -> bool {
        let bits = self.properties.get(&format!("physics_layer_{physics_layer}/collision_layer"));
        bits.integer().unwrap_or(1) as u32 & self.set.collision_layer != 0
    }
}

impl Converter<'_> {
    pub fn tile_set(&mut self, value: &Variant) -> Result<Option<Rc<Set>>> {
        let Some((id, resource)) = self.usable(value, "TileSet") else { return Ok(None) };
        if !self.tiles.sets.contains_key(&id) {
            let properties = &resource.properties;
            let layers = properties
                .below("physics_layer_")
                .filter(|(name, _)| name.ends_with("/collision_layer"));
            let bits = layers.filter_map(|(_, bits)| bits.integer()).find(|bits| *bits != 0);
            let (made, overlaps, tiles, scenes) = Default::default();
            let (layout, collision_layer) = (Layout::of(properties), bits.unwrap_or(1) as u32);
            let mut set = Set { made, layout, collision_layer, overlaps, tiles, scenes };
            set.made = self.in_its_place(&resource, "", |this| this.fill(&mut set, properties))?;
            self.tiles.sets.insert(id, Rc::new(set));
        }
        Ok(self.tiles.sets.get(&id).cloned())
    }

    fn fill(&mut self, set: &mut Set, properties: &Properties) -> Result<Own> {
        let numbered = properties
            .below("sources/")
            .filter_map(|(id, source)| Some((id.parse::<u16>().ok()?, source)));
        let mut numbered: Vec<_> = numbered.collect();
        numbered.sort_by_key(|(id, _)| *id);
        let next_id = numbered.last().map_or(0, |(id, _)| u32::from(*id) + 1);
        let (sources, lost) = Default::default();
        let mut making = Making { set, properties, sources, next_id, lost };
        for (id, source) in numbered {
            let weight = self.files.of(source).map_or(0, |own| own.properties.weight());
            self.import.budget.spend(Cost::Bytes, weight)?;
            if let Some((_, scenes)) = self.usable(source, "TileSetScenesCollectionSource") {
                let scenes = scenes.properties.below("scenes/").filter_map(|(name, scene)| {
                    Some(((id, name.strip_suffix("/scene")?.parse().ok()?), scene.resource()?))
                });
                making.set.scenes.extend(scenes);
            } else if let Some((_, source)) = self.usable(source, "TileSetAtlasSource") {
                atlas::read(self, &mut making, id, &source.properties)?;
            } else {
                making.lost.insert(format!("source {id}"));
            }
        }
        let Making { set, sources, lost, .. } = making;
        if !lost.is_empty() {
            self.note(format!("the tile set loses: {}", listed(lost)));
        }
        if !set.layout.keeps_numbers() {
            self.note(
                "the tile set's layout numbers its cells otherwise here; they keep their places",
            );
        }
        let stamps = properties.below("pattern_").filter_map(|(_, pattern)| self.files.of(pattern));
        let stamps: Vec<_> =
            stamps.map(|own| self.stamp(set, &own.properties)).collect::<Result<_>>()?;
        let grid = &set.layout.set;
        Ok(embedded::<TileSet>([
            ("tile-shape", own(grid.tile_shape)),
            ("tile-size", own(grid.tile_size)),
            ("stagger-axis", own(grid.stagger_axis)),
            ("stagger-index", own(grid.stagger_index)),
            ("hex-side", own(grid.hex_side)),
            ("sources", list(sources.into_values())),
            ("stamps", list(stamps)),
        ]))
    }

    fn stamp(&self, set: &Set, pattern: &Properties) -> Result<Own> {
        self.import.budget.spend(Cost::Bytes, pattern.weight())?;
        let (bytes, mut cells) =
            (Vec::from_iter(bytes_of(pattern.get("tile_data"))), Cells::default());
        for own in GodotCell::all_in(&bytes) {
            if let Some(cell) = set.cell(&own) {
                self.import.budget.paint(&mut cells, set.layout.cell(own.at), cell)?;
            }
        }
        Ok(Value::Cells(cells))
    }
}
