//! Wang sets, and the two kinds of terrain that came before them.

use pyssel_scene::Result;
use pyssel_scene_2d::TerrainKind;

use super::element::Element;
use crate::tiled::model::WangSet;

pub fn wang_sets(set: Element, name: &str, tiles: &[(u32, Element)]) -> Result<Vec<WangSet>> {
    let sets = set.list("wangsets", "wangset", "wangsets").into_iter().map(wang_set);
    sets.chain(terrains(set, name, tiles).transpose()).collect()
}

fn wang_set(set: Element) -> Result<WangSet> {
    // Before version 1.5, corners and edges each had colours of their own.
    let corners = colors(set.children("wangcornercolor", "cornercolors"));
    let edges = colors(set.children("wangedgecolor", "edgecolors"));
    let before_edges = u8::try_from(corners.len()).unwrap_or(u8::MAX);
    let mut tiles = Vec::new();
    for tile in set.children("wangtile", "wangtiles") {
        let mut own = tile.parsed("wangid", "eight colours", wang_id)?.unwrap_or_default();
        for side in own.iter_mut().step_by(2).filter(|color| **color > 0) {
            *side = side.saturating_add(before_edges);
        }
        if !["hflip", "vflip", "dflip"].iter().any(|name| tile.flag(name) == Ok(Some(true))) {
            tiles.push((tile.count("tileid")?.unwrap_or(0), own));
        }
    }
    let uses = |first: usize| {
        tiles.iter().any(|(_, own)| own[first..].iter().step_by(2).any(|color| *color > 0))
    };
    let kind = match (&*set.string("type"), uses(0), uses(1)) {
        ("corner", ..) | (_, false, _) => TerrainKind::Corners,
        ("edge", ..) | (_, _, false) => TerrainKind::Edges,
        _ => TerrainKind::Blob,
    };
    let colors = [corners, edges, colors(set.children("wangcolor", "colors"))].concat();
    Ok(WangSet { name: set.string("name"), kind, colors, tiles })
}

fn colors(entries: Vec<Element>) -> Vec<String> {
    entries.iter().map(|own| own.string("name")).collect()
}

/// A list, or in early XML a hexadecimal number whose last digit is the top side.
fn wang_id(text: &str) -> Option<[u8; 8]> {
    if let Some(digits) = text.strip_prefix("0x") {
        let number = u32::from_str_radix(digits, 16).ok()?;
        return Some(std::array::from_fn(|index| (number >> (4 * index) & 15) as u8));
    }
    items(text).map(|item| item.parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// Terrain types, which each tile names for its four corners, row by row.
fn terrains(set: Element, name: &str, tiles: &[(u32, Element)]) -> Result<Option<WangSet>> {
    let colors = colors(set.list("terraintypes", "terrain", "terrains"));
    if colors.is_empty() {
        return Ok(None);
    }
    let corners = |text: &str| {
        let color = |item: &str| {
            if item.is_empty() {
                Some(0)
            } else {
                u8::try_from(item.parse::<i16>().ok()?.checked_add(1)?).ok()
            }
        };
        let [top_left, top_right, bottom_left, bottom_right] =
            items(text).map(color).collect::<Option<Vec<_>>>()?[..]
        else {
            return None;
        };
        Some([0, top_right, 0, bottom_right, 0, bottom_left, 0, top_left])
    };
    let mut marked = Vec::new();
    for (id, tile) in tiles {
        marked.extend(tile.parsed("terrain", "four terrains", corners)?.map(|own| (*id, own)));
    }
    Ok(Some(WangSet { name: name.into(), kind: TerrainKind::Corners, colors, tiles: marked }))
}

fn items(list: &str) -> impl Iterator<Item = &str> {
    list.trim_matches(['[', ']']).split(',').map(str::trim)
}
