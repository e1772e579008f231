//! Wang sets as terrain: each colour is a terrain.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{IVec2, ivec2};
use pyssel_scene_2d::{Mask, StaggerAxis, TerrainKind, TerrainPart, TileShape};

use super::model::{Grid, Tileset};
use crate::names::Unique;

/// As a Wang tile lists its colours.
const PLACES: [IVec2; 8] = [
    ivec2(0, -1),
    ivec2(1, -1),
    ivec2(1, 0),
    ivec2(1, 1),
    ivec2(0, 1),
    ivec2(-1, 1),
    ivec2(-1, 0),
    ivec2(-1, -1),
];

/// The terrains of each tile, its main one first. A tile of several Wang sets keeps the first.
pub fn parts(set: &Tileset, grid: Grid, names: &mut Unique) -> BTreeMap<u32, Vec<TerrainPart>> {
    // Shifted columns are shifted rows, mirrored.
    let is_staggered = matches!(grid.shape, TileShape::Staggered | TileShape::Hexagonal);
    let mirror = ivec2(1, if is_staggered && grid.axis == StaggerAxis::Columns { -1 } else { 1 });
    let mut all = BTreeMap::new();
    for wang in &set.wang_sets {
        let fallback = if wang.name.is_empty() { "terrain" } else { &wang.name };
        let name_of = |own: &String| {
            Arc::from(names.take(if own.is_empty() { fallback } else { own }).as_str())
        };
        let names: Vec<Arc<str>> = wang.colors.iter().map(name_of).collect();
        let heeded = Mask::ALL.reduced(wang.kind);
        for (id, colors) in &wang.tiles {
            let places = || PLACES.iter().zip(colors).filter(|(place, _)| heeded.has(**place));
            let mut present: Vec<_> =
                places().map(|(_, color)| *color).filter(|&own| own > 0).collect();
            present.sort_unstable_by(|a, b| b.cmp(a));
            present.dedup();
            if wang.kind == TerrainKind::Edges {
                // Roads and fences run over the colours before them, which need no fitting.
                present.truncate(1);
            } else {
                present.sort_by_key(|color| places().filter(|(_, own)| *own != color).count());
            }
            let parts = present.into_iter().filter_map(|color| {
                let has = |step: IVec2| {
                    places().any(|(place, own)| *place == step * mirror && *own == color)
                };
                let mask = Mask::of(|step| has(step) || step == IVec2::ZERO && heeded.has(step));
                let name = names.get(usize::from(color) - 1)?.clone();
                Some(TerrainPart { name, kind: wang.kind, mask: Some(mask) })
            });
            let parts: Vec<_> = parts.collect();
            if !parts.is_empty() {
                all.entry(*id).or_insert(parts);
            }
        }
    }
    all
}
