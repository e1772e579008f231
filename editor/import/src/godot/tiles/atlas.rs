//! An atlas source's tiles. An alternative that only lies another way is the same tile, turned. One
//! that differs in more is a tile of a further source, which has the same sheet.

use std::collections::BTreeMap;

use glam::{DVec2, U16Vec2, uvec2};
use pyssel_scene::{Cell, Color, Result, TileId, Turn, Typed, Value, refuse};
use pyssel_scene_2d::{
    AnimationFrame, Collision, Mask, TerrainKind, TerrainPart, Tile, TileAnchor, TileSource,
};

use super::set::Making;
use crate::budget::Cost;
use crate::godot::Converter;
use crate::godot::own::{embedded, file, own};
use crate::godot::text::{Properties, Variant};
use crate::names;

/// Past this many, a tile's alternatives are not searched for one that is alike.
const MOST_COMPARED: usize = 64;

/// What a source says under one `column:row`.
#[derive(Default)]
struct Place {
    shared: Properties,
    alternatives: BTreeMap<u16, Properties>,
}

pub fn read(
    converter: &mut Converter,
    making: &mut Making,
    id: u16,
    source: &Properties,
) -> Result<()> {
    let size = source.get("texture_region_size").vector().unwrap_or(DVec2::splat(16.0));
    let spacing = source.get("separation").vector().unwrap_or_default();
    let mut sheets: Vec<(u16, Vec<Vec<Value>>)> = vec![(id, Vec::new())];
    for ((row, column), place) in places(source) {
        let atlas = U16Vec2::new(column, row);
        let span = place
            .shared
            .get("size_in_atlas")
            .vector()
            .unwrap_or_default()
            .as_u16vec2()
            .max(U16Vec2::ONE);
        let plain = Tile { span, frames: frames(&place.shared, atlas, span), ..Tile::PLAIN };
        let middle = (span.as_dvec2() * (size + spacing) - spacing) / 2.0;
        let mut variants: Vec<Tile> = Vec::new();
        for (number, alternative) in &place.alternatives {
            let (tile, turn) = unturned(making, alternative, plain.clone(), middle);
            making.set.overlaps |=
                tile.origin.is_some() || middle * 2.0 != making.set.layout.grid.size;
            let is_alike = |other: &Tile| is_alike(&tile, other, turn);
            let index =
                variants.iter().take(MOST_COMPARED).position(is_alike).unwrap_or(variants.len());
            if index == sheets.len() {
                let Ok(id) = u16::try_from(making.next_id) else {
                    refuse!("a tile set has more sources and alternative tiles than 65,536");
                };
                sheets.push((id, Vec::new()));
                making.next_id += 1;
            }
            if index == variants.len() {
                converter.import.budget.spend(Cost::Bytes, 32 * tile.frames.len() as u64)?;
                sheets[index].1.extend((tile != Tile::PLAIN).then(|| tile.write(atlas)));
                variants.push(tile);
            }
            let cell = Cell { tile: TileId { source: sheets[index].0, atlas }, turn };
            making.set.tiles.insert((TileId { source: id, atlas }, *number), cell);
        }
    }
    let texture = converter.texture(source.get("texture"))?;
    let corner = texture.as_ref().and_then(|own| own.region).unwrap_or_default().min;
    making.sources.extend(sheets.into_iter().map(|(id, tiles)| {
        let source = embedded::<TileSource>([
            ("id", own(id)),
            ("texture", texture.clone().map_or(Value::Nil, |own| file(own.path))),
            ("tile-size", own(size)),
            ("margin", own(corner + source.get("margins").vector().unwrap_or_default())),
            ("spacing", own(spacing)),
            ("anchor", own(TileAnchor::Centre)),
            ("tiles", own(tiles)),
        ]);
        (id, source)
    }));
    Ok(())
}

/// By row and column. Keys are `column:row/name` and `column:row/alternative/name`.
fn places(source: &Properties) -> BTreeMap<(u16, u16), Place> {
    let mut places = BTreeMap::<_, Place>::new();
    for (key, value) in source.iter() {
        let parts = key.split_once('/').and_then(|(at, rest)| {
            let (column, row) = at.split_once(':')?;
            Some(((row.parse().ok()?, column.parse().ok()?), rest))
        });
        let Some((at, rest)) = parts else { continue };
        let place = places.entry(at).or_default();
        place.alternatives.entry(0).or_default();
        let (first, name) = rest.split_once('/').unwrap_or((rest, ""));
        match first.parse() {
            Ok(number) => place.alternatives.entry(number).or_default().set(name, value.clone()),
            Err(_) => place.shared.set(rest, value.clone()),
        }
    }
    places
}

fn frames(place: &Properties, atlas: U16Vec2, span: U16Vec2) -> Vec<AnimationFrame> {
    let durations =
        Vec::from_iter(place.below("animation_frame_").filter_map(|(_, own)| own.number()));
    let speed = place.get("animation_speed").number().filter(|own| *own > 0.0).unwrap_or(1.0);
    let columns = place
        .get("animation_columns")
        .number()
        .filter(|own| *own >= 1.0)
        .map_or(u32::MAX, |own| own as u32);
    let step = span.as_dvec2() + place.get("animation_separation").vector().unwrap_or_default();
    let frames = (0..).zip(&durations).map(|(index, duration)| AnimationFrame {
        source: None,
        atlas: (atlas.as_dvec2() + step * uvec2(index % columns, index / columns).as_dvec2())
            .as_u16vec2(),
        seconds: (duration / speed).clamp(0.001, 1e6),
    });
    if durations.len() > 1 { frames.collect() } else { Vec::new() }
}

/// The tile that is the alternative when it lies in the way that is also returned. In Godot only the
/// picture is flipped, and ours turns whole. `middle` is the picture's.
fn unturned(making: &mut Making, own: &Properties, mut tile: Tile, middle: DVec2) -> (Tile, Turn) {
    let is = |name| own.get(name).flag() == Some(true);
    let turn = Turn::new(is("transpose"), is("flip_h"), is("flip_v"));
    let back =
        if turn.transposes() { Turn::new(true, turn.flips_v(), turn.flips_h()) } else { turn };
    let origin = middle + back.apply(own.get("texture_origin").vector().unwrap_or_default());
    tile.origin = (origin != middle).then_some(origin);
    tile.tint = own.get("modulate").color().unwrap_or(Color::WHITE);
    tile.z_index = own.get("z_index").number().unwrap_or(0.0) as i32;
    tile.y_sort_origin = own.get("y_sort_origin").number().unwrap_or(0.0);
    tile.weight = own.get("probability").number().unwrap_or(1.0).max(0.0);
    tile.terrain = terrain(making, own, turn);
    let mut polygons = Vec::new();
    for (name, value) in own.iter() {
        if let Some((layer, rest)) =
            name.strip_prefix("physics_layer_").and_then(|own| own.split_once('/'))
        {
            let Some(corners) =
                value.points().filter(|all| all.len() > 2 && rest.ends_with("/points"))
            else {
                continue;
            };
            if making.collides_on(layer) {
                polygons.push((
                    corners,
                    own.get(&name.replace("/points", "/one_way")).flag() == Some(true),
                ));
            } else {
                making.lost.insert(format!("physics layer {layer}"));
            }
        } else if let Some(layer) = name.strip_prefix("custom_data_") {
            let title = making.properties.text(&format!("custom_data_layer_{layer}/name"));
            match datum(value) {
                Some(value) => tile
                    .data
                    .push((names::keyword(if title.is_empty() { name } else { title }), value)),
                None => _ = making.lost.insert(format!("the data {title}")),
            }
        } else if let Some(kind) =
            ["occlusion", "navigation", "material"].into_iter().find(|kind| name.starts_with(kind))
        {
            making.lost.insert(kind.into());
        }
    }
    tile.one_way = !polygons.is_empty() && polygons.iter().all(|(_, is_one_way)| *is_one_way);
    if !tile.one_way && polygons.iter().any(|(_, is_one_way)| *is_one_way) {
        making.lost.insert("one-way polygons in tiles that also have solid ones".into());
    }
    tile.collision = match &polygons[..] {
        [] => Collision::None,
        [(only, _)] if is_same_ring(only, &making.set.layout.grid.outline()) => Collision::Solid,
        all => {
            let moved =
                |corners: &[DVec2]| corners.iter().map(|at| back.apply(*at) + origin).collect();
            Collision::Polygons(all.iter().map(|(corners, _)| moved(corners)).collect())
        }
    };
    (tile, turn)
}

/// Terrain is never painted turned, so a turned tile's does not count.
fn is_alike(tile: &Tile, other: &Tile, turn: Turn) -> bool {
    let is_same_shape = match (&tile.collision, &other.collision) {
        (Collision::Polygons(a), Collision::Polygons(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same_ring(a, b))
        }
        (a, b) => a == b,
    };
    let terrain = if turn == Turn::NONE { &tile.terrain } else { &other.terrain };
    is_same_shape
        && Tile { collision: other.collision.clone(), terrain: terrain.clone(), ..tile.clone() }
            == *other
}

/// From any corner, and either way round.
fn is_same_ring(a: &[DVec2], b: &[DVec2]) -> bool {
    let start =
        b.iter().position(|corner| Some(corner) == a.first()).filter(|_| a.len() == b.len());
    start.is_some_and(|start| {
        let onward = b.iter().cycle().skip(start).take(b.len());
        a.iter().eq(onward.clone()) || a[1..].iter().rev().eq(onward.skip(1))
    })
}

fn terrain(making: &mut Making, own: &Properties, turn: Turn) -> Option<TerrainPart> {
    let set = own.get("terrain_set").integer().filter(|set| *set >= 0)?;
    let bits = || own.below("terrains_peering_bit/").filter_map(|(_, bit)| bit.integer());
    let index = own.get("terrain").integer().into_iter().chain(bits()).find(|own| *own >= 0)?;
    if bits().any(|other| other >= 0 && other != index) {
        making.lost.insert("the joins between one terrain and another".into());
    }
    let layout = &making.set.layout;
    if turn != Turn::NONE || layout.neighbour(glam::IVec2::X).is_none() {
        making.lost.insert("terrain on flipped or hexagonal tiles".into());
        return None;
    }
    let kind = match making.properties.get(&format!("terrain_set_{set}/mode")).integer() {
        Some(1) => TerrainKind::Corners,
        Some(2) => TerrainKind::Edges,
        _ => TerrainKind::Blob,
    };
    let mask = Mask::of(|step| match layout.neighbour(step).unwrap_or_default() {
        "" => true,
        side => own.get(&format!("terrains_peering_bit/{side}")).integer() == Some(index),
    });
    let name = match making.properties.text(&format!("terrain_set_{set}/terrain_{index}/name")) {
        name if set == 0 && !name.is_empty() => name.to_owned(),
        "" => format!("Terrain {set}.{index}"),
        // Each set counts its default names from 0.
        name if name.starts_with("Terrain ") => format!("{name} of Set {set}"),
        name => name.to_owned(),
    };
    Some(TerrainPart { name: name.into(), kind, mask: Some(mask.reduced(kind)) })
}

fn datum(value: &Variant) -> Option<Value> {
    Some(match value {
        Variant::Bool(flag) => flag.to_value(),
        Variant::Integer(whole) => whole.to_value(),
        Variant::Float(_) => value.number()?.to_value(),
        Variant::Text(text) => Value::String((**text).into()),
        Variant::Array(items) => Value::List(items.iter().map(datum).collect::<Option<_>>()?),
        _ => value.vector().map(Value::Vector).or(value.color().map(Value::Color))?,
    })
}
