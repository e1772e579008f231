use super::*;

const ROOT: &str = "[gd_scene format=3]\n[node name=\"A\" type=\"TileMapLayer\"]\n";

#[test]
fn a_corrupt_file_is_refused_at_its_line_and_column_and_nothing_is_made() {
    let after_root = [
        ("position = Vector2(1, ", "3:23: the file ends where a value should come"),
        ("position = Vector2(1)", "3:12: this Vector2 should hold 2 numbers"),
        ("position = Vector2(1; 2)\nx = 1", "4:1: expected ',' or ')'"),
        ("text = \"é\nopen", "3:8: this string never ends"),
        ("text = \"é\\ud800\"", "3:10: this escape is of no character"),
        ("visible = yes", "3:11: expected a value, not \"yes\""),
        ("visible\nx = 1", "3:1: expected a [heading]"),
        ("<<<<<<< HEAD\nx = 1", "3:1: this is one of git's conflict markers"),
        (&format!("x = {}", "[".repeat(100_000)), "3:34: values nest past the limit"),
        ("x = PackedByteArray(\"?\")", "3:5: this PackedByteArray is not valid base64"),
        ("x = SubResource(\"7\")", "2:1: SubResource(\"7\") is not declared"),
        ("tile_map_data = PackedByteArray(0, 0, 1)", "2:1: its tile data ends in the middle"),
        ("[node name=\"B\" type=\"Node\"]", "3:1: this node has no parent"),
        ("[node type=\"Node\" parent=\".\"]", "3:1: this node has no name"),
        ("[connection signal=\"a\"]", "3:1: a connection needs"),
        ("[nod name=\"B\"]", "3:1: [nod] does not belong here"),
    ];
    let whole = [
        ("", "1:1: it should start with [gd_scene]"),
        ("[gd_scene format=3]\n", "1:1: it has no [node]"),
        ("[gd_scene load_steps=2 format=2]\n", " it is from Godot 3"),
        ("[gd_scene format=9]\n", " its format, 9, is newer"),
        ("RSRC\0\0", " it is one of Godot's binary files"),
        (
            "[gd_scene format=3]\n[ext_resource type=\"PackedScene\" path=\"a.tscn\" id=\"1\"]\n\
             [node name=\"A\" instance=ExtResource(\"1\")]",
            "3:1: res://a.tscn would be an instance within itself",
        ),
    ];
    let after_root = after_root.map(|(text, cause)| (format!("{ROOT}{text}"), cause));
    for (text, cause) in
        after_root.into_iter().chain(whole.map(|(text, cause)| (text.into(), cause)))
    {
        let desk = desk();
        let error = desk.import(&desk.write("a.tscn", text)).unwrap_err().to_string();
        assert!(error.contains(&format!("a.tscn:{cause}")), "{error}");
        assert!(!desk.project().exists());
    }
}

#[test]
fn instances_that_multiply_past_the_limit_are_refused_unexpanded() {
    let desk = desk();
    desk.write("0.tscn", ROOT);
    for level in 1..30 {
        let inner =
            format!("[ext_resource type=\"PackedScene\" path=\"{}.tscn\" id=\"1\"]\n", level - 1);
        let copies = ["B", "C"].map(|name| {
            format!("[node name=\"{name}\" parent=\".\" instance=ExtResource(\"1\")]\n")
        });
        write_scene(
            &desk,
            &format!("{level}.tscn"),
            &format!("{inner}[node name=\"A\" type=\"Node\"]\n{}", copies.concat()),
        );
    }
    let error = desk.import(&desk.source("29.tscn")).unwrap_err();
    assert!(error.cause().contains("over the limit of 5000000 nodes"), "{error}");
}

#[test]
fn odd_values_in_any_property_are_imported_or_refused_without_a_panic() {
    let classes = "Sprite2D AnimatedSprite2D TileMapLayer TileMap CollisionShape2D CollisionPolygon2D \
        Path2D Polygon2D Label Button NinePatchRect Window Camera2D RigidBody2D ParallaxLayer TileSet \
        TileSetAtlasSource AtlasTexture GradientTexture2D Gradient SpriteFrames CapsuleShape2D Theme";
    let names = "texture atlas region margin region_enabled region_rect tile_set tile_size tile_shape \
        tile_layout sources/0 0:0/0 0:0/size_in_atlas 0:0/1/texture_origin layer_3/tile_data shape \
        polygon build_mode transform z_index width gradient offsets animations sprite_frames radius \
        size theme self_modulate modulate texture_repeat margins pattern_0 tile_data icon position";
    let values = "null;true;-1;3;1e308;nan;9223372036854775807;\"x\";[];{};Vector2(1e308,-1e308);\
        Vector2i(0,0);Rect2(-9,-9,30,30);Rect2(1e30,0,-4,4);Color(1e30,inf,0,0);Transform2D(0,0,0,0,0,0);\
        PackedVector2Array(0,0,0,0,1);PackedInt32Array(-1,0,0);ExtResource(\"sheet\")";
    let [classes, names] = [classes, names].map(|all| all.split_whitespace().collect::<Vec<_>>());
    let (values, desk) = (values.split(';').collect::<Vec<_>>(), desk());
    for seed in 0..40 {
        let (mut random, mut text) = (fastrand::Rng::with_seed(seed), String::new());
        for index in 0..40 {
            let class = random.choice(&classes).unwrap();
            text += &match index {
                ..25 => format!("[sub_resource type=\"{class}\" id=\"{index}\"]\n"),
                25 => format!("[node name=\"A\" type=\"{class}\"]\n"),
                _ => format!("[node name=\"{index}\" type=\"{class}\" parent=\".\"]\n"),
            };
            for name in random.choose_multiple(&names, 12) {
                text += &match random.bool() && index > 0 {
                    true => {
                        format!("{name} = SubResource(\"{}\")\n", random.usize(..index.min(25)))
                    }
                    false => format!("{name} = {}\n", random.choice(&values).unwrap()),
                };
            }
        }
        write_scene(&desk, "a.tscn", &text);
        if let Err(error) = desk.plan(&desk.source("a.tscn")) {
            let is_own_fault =
                ["panicked", "cannot be made"].iter().any(|own| error.cause().contains(own));
            assert!(!is_own_fault, "seed {seed}: {error}");
        }
    }
}
