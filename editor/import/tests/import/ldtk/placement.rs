//! Holds the nodes that a game would make to LDtk's JSON, sharing no code with the importer.

use std::collections::BTreeMap;
use std::path::Path;

use pyssel_scene::{DVec2, NodeId, Tree, dvec2};
use pyssel_scene_2d::{CanvasItem, TileMapLayer, Tree2D};
use serde_json::Value as Json;

use crate::support::{Desk, corpus};

/// Its corner in the level, its corner in the sheet, its flips, and its opacity in thousandths.
type Drawn = ([i64; 2], [i64; 2], u64, i64);

fn list(json: &Json) -> &[Json] {
    json.as_array().map_or(&[], |all| all)
}

fn vector(x: &Json, y: &Json) -> DVec2 {
    dvec2(x.as_f64().unwrap(), y.as_f64().unwrap())
}

fn whole(point: DVec2) -> [i64; 2] {
    assert_eq!(point, point.round());
    point.as_i64vec2().into()
}

fn read(file: &Path) -> Json {
    serde_json::from_str(&std::fs::read_to_string(file).unwrap()).unwrap()
}

/// Imports the project, and returns how many tiles, values and entities it found in their places.
pub fn check(desk: &Desk, file: &Path) -> [usize; 3] {
    let (tree, root) = desk.load(&desk.import(file).unwrap().scenes[0]);
    let (project, mut counts) = (read(file), [0; 3]);
    let worlds = Some(list(&project["worlds"])).filter(|all| !all.is_empty());
    for world in worlds.unwrap_or(std::slice::from_ref(&project)) {
        let mut row = DVec2::ZERO;
        for level in list(&world["levels"]) {
            let name = level["identifier"].as_str().unwrap();
            let node =
                tree.descendants(root).skip(1).find(|id| tree.entry(*id).unwrap().name() == name);
            let (node, size) = (node.unwrap(), vector(&level["pxWid"], &level["pxHei"]));
            let place = match world["worldLayout"].as_str().filter(|_| level["worldX"] == -1) {
                Some("LinearHorizontal") => dvec2(row.x, 0.0),
                Some("LinearVertical") => dvec2(0.0, row.y),
                _ => vector(&level["worldX"], &level["worldY"]),
            };
            row += size;
            assert_eq!(tree.global_transform(node).translation, place, "{name}");
            let own = level["externalRelPath"]
                .as_str()
                .map(|own| read(&file.with_file_name("").join(own)));
            let mut order = Vec::new();
            for layer in list(&own.as_ref().unwrap_or(level)["layerInstances"]) {
                let found = check_layer(&tree, node, layer);
                (0..3).for_each(|kind| counts[kind] += found[kind]);
                order.push(tree.child_index(
                    tree.find_node(node, layer["__identifier"].as_str().unwrap()).unwrap(),
                ));
            }
            assert!(order.is_sorted_by(|above, below| above > below), "{name}");
        }
    }
    counts
}

fn check_layer(tree: &Tree, level: NodeId, layer: &Json) -> [usize; 3] {
    let name = layer["__identifier"].as_str().unwrap();
    let node = tree.find_node(level, name).unwrap();
    let offset = vector(&layer["__pxTotalOffsetX"], &layer["__pxTotalOffsetY"]);
    let origin = tree.global_transform(level).translation;
    let grid = layer["__gridSize"].as_i64().unwrap();

    let entities = list(&layer["entityInstances"]);
    if layer["__type"] == "Entities" {
        let found = tree.children(node).map(|id| tree.global_transform(id).translation - origin);
        let wanted = entities.iter().map(|own| vector(&own["px"][0], &own["px"][1]) + offset);
        assert_eq!(found.collect::<Vec<_>>(), wanted.collect::<Vec<_>>(), "{name}");
    }

    let tiles = list(&layer["autoLayerTiles"]).iter().chain(list(&layer["gridTiles"]));
    let drawn = |tile: &Json| {
        let alpha = tile["a"].as_f64().unwrap_or(1.0) * layer["__opacity"].as_f64().unwrap();
        let [at, from] = ["px", "src"].map(|key| vector(&tile[key][0], &tile[key][1]));
        (
            whole(at + offset),
            whole(from),
            tile["f"].as_u64().unwrap(),
            (alpha * 1000.0).round() as i64,
        )
    };
    let wanted: Vec<Drawn> = tiles.map(drawn).collect();
    if !layer["__tilesetDefUid"].is_null() {
        assert!(by_pixel(&drawn_by(tree, node, origin), grid) == by_pixel(&wanted, grid), "{name}");
    }

    let columns = layer["__cWid"].as_i64().unwrap();
    let values = (0..).zip(list(&layer["intGridCsv"])).filter(|(_, value)| **value != 0);
    let values = values.map(|(index, value)| {
        let corner = dvec2((index % columns * grid) as f64, (index / columns * grid) as f64);
        (whole(corner + offset), value.as_i64().unwrap())
    });
    let values: BTreeMap<_, _> = values.collect();
    if layer["__type"] == "IntGrid" {
        let node = tree.find_node(level, &format!("{name} values")).unwrap_or(node);
        let own = tree.get::<TileMapLayer>(node).unwrap();
        let catalog = own.catalog();
        let found = own.cells.iter().map(|(at, cell)| {
            let corner = catalog.picture(at, cell).unwrap().target.min;
            let value = catalog.tile(cell.tile).datum("value").unwrap().as_real().unwrap();
            (whole(tree.global_transform(node).transform_point2(corner) - origin), value as i64)
        });
        assert!(found.collect::<BTreeMap<_, _>>() == values, "{name}");
    }
    [wanted.len(), values.len(), entities.len()]
}

/// In the order that they are drawn.
pub fn drawn_by(tree: &Tree, top: NodeId, origin: DVec2) -> Vec<Drawn> {
    let mut drawn = Vec::new();
    for id in tree.descendants(top) {
        let items = tree.ancestry(id).map(|id| tree.get::<CanvasItem>(id).unwrap());
        let alpha: f32 = items.map(|item| item.modulate.a).product();
        let layer = tree.get::<TileMapLayer>(id).unwrap();
        let catalog = layer.catalog();
        drawn.extend(layer.cells.iter().map(|(at, cell)| {
            let picture = catalog.picture(at, cell).unwrap();
            let corner = tree.global_transform(id).transform_point2(picture.target.min) - origin;
            let flips = u64::from(cell.turn.flips_h()) + 2 * u64::from(cell.turn.flips_v());
            (whole(corner), whole(picture.source.min), flips, (alpha * 1000.0).round() as i64)
        }));
    }
    drawn
}

/// What lies over each pixel that is a corner of a tile, the lowest first. Two tiles of one size
/// that overlap share such a pixel.
fn by_pixel(tiles: &[Drawn], side: i64) -> BTreeMap<[i64; 2], Vec<Drawn>> {
    let corners = |&([x, y], ..): &Drawn| {
        [[x, y], [x + side - 1, y], [x, y + side - 1], [x + side - 1, y + side - 1]]
    };
    let mut stacks: BTreeMap<_, Vec<_>> =
        tiles.iter().flat_map(corners).map(|at| (at, Vec::new())).collect();
    for tile @ &([x, y], ..) in tiles {
        for column in x..x + side {
            stacks
                .range_mut([column, y]..[column, y + side])
                .for_each(|(_, stack)| stack.push(*tile));
        }
    }
    stacks
}

#[test]
fn every_tile_and_entity_of_the_corpus_is_where_its_file_puts_it() {
    for file in corpus("ldtk", &["ldtk"]) {
        let counts = check(&Desk::default(), &file);
        println!("{}: {counts:?}", file.display());
        assert_ne!(counts, [0; 3]);
    }
}
