use base64::Engine;
use pyssel_scene::{IVec2, TileId, Turn, U16Vec2, Value, dvec2, ivec2};
use pyssel_scene_2d::*;

use super::*;

/// Each is x, y, source, column, row and alternative.
fn bytes(cells: &[[i16; 6]]) -> Vec<u8> {
    cells.as_flattened().iter().flat_map(|part| part.to_le_bytes()).collect()
}

fn in_base64(cells: &[[i16; 6]]) -> String {
    let text = base64::prelude::BASE64_STANDARD.encode([vec![0, 0], bytes(cells)].concat());
    format!("PackedByteArray(\"{text}\")")
}

fn in_words(cells: &[[i16; 6]]) -> String {
    let words = bytes(cells)
        .as_chunks()
        .0
        .iter()
        .map(|own| i32::from_le_bytes(*own).to_string())
        .collect::<Vec<_>>();
    format!("PackedInt32Array({})", words.join(", "))
}

fn layer(tiles: &str, set: &str, data: &str) -> String {
    format!(
        r#"
[sub_resource type="TileSetAtlasSource" id="atlas"]
texture = ExtResource("sheet")
0:0/0 = 0
{tiles}
[sub_resource type="TileSet" id="set"]
sources/2 = SubResource("atlas")
{set}
[node name="Ground" type="TileMapLayer"]
tile_set = SubResource("set")
tile_map_data = {data}
"#
    )
}

#[test]
fn cells_keep_their_places_in_every_shape_and_layout() {
    // From the centre of cell (0, 0) to that of (3, -1), in cells and lines: by rows, then columns.
    let layouts = [
        [(3.5, -1.0), (3.0, -0.5)],
        [(2.5, -1.0), (3.0, -1.5)],
        [(2.5, -1.0), (5.0, -0.5)],
        [(1.5, 1.0), (3.0, 0.5)],
        [(1.0, -4.0), (2.0, -2.0)],
        [(2.0, 2.0), (4.0, 1.0)],
    ];
    for (shape, line) in [(1, 0.5), (2, 1.0), (3, 0.75)] {
        for (number, (axis, step)) in layouts
            .iter()
            .enumerate()
            .flat_map(|(number, both)| both.iter().enumerate().map(move |own| (number, own)))
        {
            let set = format!(
                "tile_shape = {shape}\ntile_layout = {number}\ntile_offset_axis = {axis}\ntile_size = Vector2i(32, 16)"
            );
            let level = Level::of(&desk(), &layer("", &set, &in_base64(&[[3, -1, 2, 0, 0, 0]])));
            let ground = level.get::<TileMapLayer>(".");
            let (mut expected, mut first) = (DVec2::from(*step), DVec2::splat(0.5));
            expected[1 - axis] *= line;
            first[axis] += if number == 1 { 0.5 } else { 0.0 };
            let (at, _) = ground.cells.iter().next().unwrap();
            assert_eq!(ground.grid().centre(at), (first + expected) * dvec2(32.0, 16.0), "{set}");
        }
    }
}

#[test]
fn tiles_keep_their_collision_animation_terrain_and_data() {
    let tiles = r#"
0:0/0/terrain_set = 0
0:0/0/terrain = 0
0:0/0/terrains_peering_bit/right_side = 0
0:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(8, 8, 8, -8, -8, -8, -8, 8)
0:0/0/custom_data_0 = 2.5
1:0/0 = 0
1:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, 8, 8, 8, 8, 0)
1:0/0/physics_layer_0/polygon_0/one_way = true
1:0/0/physics_layer_1/polygon_0/points = PackedVector2Array(0, 0, 1, 0, 0, 1)
1:0/1 = 1
1:0/1/flip_h = true
1:0/1/physics_layer_0/polygon_0/points = PackedVector2Array(8, 8, -8, 8, -8, 0)
1:0/1/physics_layer_0/polygon_0/one_way = true
1:0/2 = 2
1:0/2/flip_h = true
1:0/2/texture_origin = Vector2i(2, 4)
1:0/2/z_index = 3
0:1/size_in_atlas = Vector2i(1, 2)
0:1/animation_speed = 4.0
0:1/animation_frame_0/duration = 1.0
0:1/animation_frame_1/duration = 2.0
0:1/0 = 0"#;
    let set = r#"
physics_layer_0/collision_layer = 5
physics_layer_1/collision_layer = 2
terrain_set_0/mode = 2
terrain_set_0/terrain_0/name = "Grass"
custom_data_layer_0/name = "slipFactor""#;
    let cells =
        [[0, 0, 2, 1, 0, 1], [1, 0, 2, 1, 0, 1 | 1 << 13], [2, 0, 2, 1, 0, 2], [3, 0, 2, 3, 3, 0]];
    let listed: Vec<_> = bytes(&cells).iter().map(u8::to_string).collect();
    let level = Level::of(
        &desk(),
        &layer(tiles, set, &format!("PackedByteArray(0, 0, {})", listed.join(", "))),
    );
    let ground = level.get::<TileMapLayer>(".");
    let (catalog, cell) = (ground.catalog(), |x| ground.cells.get(ivec2(x, 0)).unwrap());
    assert_eq!((ground.collision_layer, ground.cells.len(), catalog.problems.len()), (5, 3, 0));
    level.assert_notes(".", "1 cells are left out");
    level.assert_notes(".", "loses: physics layer 1");

    let grass = catalog.tile(TileId::new(2, 0, 0));
    assert_eq!(
        (&grass.collision, grass.datum("slip-factor")),
        (&Collision::Solid, Some(&Value::Double(2.5)))
    );
    let part = grass.terrain.as_ref().unwrap();
    assert_eq!(
        (&*part.name, part.kind, part.mask),
        ("Grass", TerrainKind::Edges, Mask::parse("... .## ..."))
    );

    assert_eq!((cell(0).tile, cell(0).turn), (TileId::new(2, 1, 0), Turn::FLIP_H));
    assert_eq!(cell(1).turn, Turn::new(false, true, true));
    assert!(catalog.tile(cell(0).tile).one_way);
    let slope = [dvec2(16.0, 16.0), dvec2(0.0, 16.0), dvec2(0.0, 8.0)];
    assert_eq!(catalog.collision(IVec2::ZERO, cell(0))[0][..], slope);
    let moved = catalog.picture(IVec2::ZERO, cell(2)).unwrap();
    assert_eq!(
        (moved.target.min, moved.tile.z_index, cell(2).tile.source),
        (dvec2(-2.0, -4.0), 3, 3)
    );

    let tall = catalog.picture(IVec2::ZERO, TileId::new(2, 0, 1).into()).unwrap();
    assert_eq!(tall.target, Rect::new(0.0, -8.0, 16.0, 32.0));
    let frames: Vec<_> =
        tall.tile.frames.iter().map(|frame| (frame.atlas, frame.seconds)).collect();
    assert_eq!(frames, [(U16Vec2::new(0, 1), 0.25), (U16Vec2::new(1, 1), 0.5)]);
}

#[test]
fn an_older_tile_map_becomes_layers_which_an_inherited_scene_can_paint() {
    let desk = desk();
    write_scene(&desk, "coin.tscn", "[node name=\"Coin\" type=\"Area2D\"]");
    let set = r#"[gd_resource type="TileSet" format=3]
[ext_resource type="Texture2D" path="res://art/sheet.png" id="1"]
[ext_resource type="PackedScene" path="res://coin.tscn" id="2"]
[sub_resource type="TileSetAtlasSource" id="atlas"]
texture = ExtResource("1")
0:0/0 = 0
[sub_resource type="TileSetScenesCollectionSource" id="scenes"]
scenes/4/scene = ExtResource("2")
[resource]
sources/0 = SubResource("atlas")
sources/1 = SubResource("scenes")
"#;
    desk.write("tiles/cave.tres", set);
    let base = format!(
        r#"
[ext_resource type="TileSet" path="res://tiles/cave.tres" id="1"]
[node name="Base" type="Node2D"]
[node name="Map" type="TileMap" parent="."]
tile_set = ExtResource("1")
format = 2
layer_0/tile_data = {}
layer_1/name = "Front"
layer_1/y_sort_enabled = true
layer_1/y_sort_origin = 6
layer_2/enabled = false
[node name="Front" type="Marker2D" parent="Map"]
"#,
        in_words(&[[-2, -300, 0, 0, 0, 0]])
    );
    write_scene(&desk, "base.tscn", &base);
    let level = format!(
        r#"
[ext_resource type="PackedScene" path="res://base.tscn" id="1"]
[node name="Level" instance=ExtResource("1")]
[node name="Map" parent="." index="0"]
layer_1/tile_data = {}
"#,
        in_words(&[[1, 1, 0, 0, 0, 0], [2, -1, 1, 0, 0, 4]])
    );
    let level = Level::of(&desk, &level);
    let [back, front, off] =
        ["Map/Layer0", "Map/Front-2", "Map/Layer2"].map(|path| level.get::<TileMapLayer>(path));
    assert!(back.cells.get(ivec2(-2, -300)).is_some() && front.cells.len() == 1);
    assert!(
        front.y_sort_enabled
            && front.y_sort_origin == 6.0
            && !off.visible
            && !off.collision_enabled
    );
    assert_eq!(back.tile_set.as_ref().unwrap().path().unwrap().as_str(), "tiles/cave.resource");
    assert_eq!(level.place("Map/Front-2/coin 2,-1"), dvec2(40.0, -8.0));
    level.get::<Marker2D>("Map/Front");
}

#[test]
fn tiles_that_overlap_keep_godots_order() {
    use TileOrder::*;
    let orders = [Stacked, Stacked, StairsRight, StairsDown, DiamondRight, DiamondDown];
    for (layout, order) in orders.into_iter().enumerate() {
        let set = format!("tile_shape = 3\ntile_layout = {layout}");
        let scene = layer("", &set, &in_base64(&[[0, 0, 2, 0, 0, 0]]));
        let level = Level::of(&desk(), &(scene + "rendering_quadrant_size = 4"));
        let ground = level.get::<TileMapLayer>(".");
        assert_eq!((ground.draw_order, ground.draw_block), (order, 4));
    }
}
