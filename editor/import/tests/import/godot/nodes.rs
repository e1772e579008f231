use pyssel_scene::{Color, Timer, dvec2};
use pyssel_scene_2d::*;
use pyssel_ui::{Button, ColorRect, HBoxContainer, Label, SizeFlags, TextureRect};

use super::*;

#[test]
fn properties_arrive_with_godots_defaults_and_the_rest_is_kept() {
    let level = Level::of(
        &desk(),
        r#"
[ext_resource type="Script" path="res://hero.gd" id="1"]
[ext_resource type="Shader" path="res://glow.gdshader" id="2"]
[sub_resource type="ShaderMaterial" id="glow"]
shader = ExtResource("2")
[node name="Level" type="Node2D"]
[node name="Hero" type="CharacterBody2D" parent="." groups=["players", "Night Watch"]]
material = SubResource("glow")
position = Vector2(3, -4.5)
skew = 0.25
motion_mode = 1
script = ExtResource("1")
size = Vector2(9, 9)
lamp = NodePath("%Lamp")
limits = {"top": inf, &"names": PackedStringArray("a\"b\u00e9\ud83d\ude00")}
metadata/_edit_lock_ = true
metadata/maxHealth = 7
[node name="Lamp" type="PointLight2D" parent="Hero"]
unique_name_in_owner = true
material = SubResource("glow")
transform = Transform2D(0, 2, -2, 0, 10, 0)
energy = 1.5
[node name="Eye" type="Camera2D" parent="."]
limit_left = -8
position_smoothing_enabled = true
[node name="Clock" type="Timer" parent="."]
one_shot = true
[node name="Rope" type="Line2D" parent="."]
"#,
    );
    let hero = level.get::<CharacterBody2D>("Hero");
    assert_eq!((hero.position, hero.skew, hero.size), (dvec2(3.0, -4.5), 0.25, None));
    assert_eq!((hero.motion_mode, hero.collision_layer), (MotionMode::Floating, 1));
    let entry = &level.tree[level.id("Hero")];
    assert_eq!(entry.groups(), ["players", "night-watch"].map(Symbol::keyword));
    let lamp = pyssel_scene::Typed::to_value(&level.id("Hero/Lamp"));
    assert_eq!(entry.meta("godot-lamp"), Some(&lamp));
    assert_eq!([level.meta("Hero", "max-health"), level.meta("Hero", "edit-lock")], ["7", "t"]);
    let limits = r#"(:list (:list "top" "inf") (:list "names" (:list "a\"bé😀")))"#;
    assert_eq!(level.meta("Hero", "godot-limits"), limits);
    level.assert_notes("Hero", "the script res://hero.gd");
    level.assert_notes("Hero", "kept as metadata only: material, size, lamp, limits");

    let lamp = level.get::<Node2D>("Hero/Lamp");
    assert_eq!((lamp.rotation.to_degrees(), lamp.scale, lamp.skew), (90.0, dvec2(2.0, 2.0), 0.0));
    assert_eq!(level.place("Hero/Lamp"), dvec2(13.0, -4.5));
    assert_eq!(level.meta("Hero/Lamp", "godot-class"), "\"PointLight2D\"");
    assert_eq!(level.meta("Hero/Lamp", "godot-energy"), "1.5d0");
    level.assert_notes("Hero/Lamp", "the shader res://glow.gdshader");

    let eye = level.get::<Camera2D>("Eye");
    assert!(eye.limit_enabled && eye.smoothing_enabled && eye.limit_top_left == dvec2(-8.0, -1e7));
    assert!(level.get::<Timer>("Clock").one_shot);
    let rope = level.get::<Line2D>("Rope");
    assert_eq!((rope.width, rope.points.len()), (10.0, 0));
}

#[test]
fn every_kind_of_texture_shows_its_own_pixels() {
    let desk = desk();
    desk.image("art/old.bmp", 5, 3);
    desk.write("art/dot.svg", r#"<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"/>"#);
    desk.write("art/dot.svg.import", "[params]\nsvg/scale=2.5\n");
    let level = Level::of(
        &desk,
        r#"
[ext_resource type="Texture2D" path="art/old.bmp" id="old"]
[ext_resource type="Texture2D" path="res://art/dot.svg" id="dot"]
[ext_resource type="Texture2D" path="res://art/gone.png" id="gone"]
[sub_resource type="AtlasTexture" id="part"]
atlas = ExtResource("sheet")
region = Rect2(16, 32, 8, 4)
[sub_resource type="AtlasTexture" id="padded"]
atlas = SubResource("part")
margin = Rect2(1, 2, 3, 4)
[sub_resource type="Gradient" id="grey"]
[sub_resource type="GradientTexture1D" id="ramp"]
gradient = SubResource("grey")
[sub_resource type="SpriteFrames" id="frames"]
animations = [{"frames": [{"duration": 2.0, "texture": SubResource("part")}], "loop": false, "name": &"run", "speed": 12.0}]
[node name="Level" type="Node2D"]
[node name="Part" type="Sprite2D" parent="."]
texture = SubResource("part")
region_enabled = true
region_rect = Rect2(2, 1, 3, 3)
[node name="Padded" type="Sprite2D" parent="."]
texture = SubResource("padded")
[node name="Wall" type="Sprite2D" parent="."]
texture_repeat = 2
texture = ExtResource("old")
region_enabled = true
region_rect = Rect2(0, 0, 20, 9)
[node name="Dot" type="Sprite2D" parent="."]
texture = ExtResource("dot")
[node name="Ramp" type="Sprite2D" parent="."]
texture = SubResource("ramp")
[node name="Gone" type="Sprite2D" parent="."]
texture = ExtResource("gone")
[node name="Icon" type="TextureRect" parent="."]
texture = SubResource("part")
[node name="Runner" type="AnimatedSprite2D" parent="."]
sprite_frames = SubResource("frames")
autoplay = "run"
"#,
    );
    let part = level.get::<Sprite2D>("Part");
    assert_eq!((part.region_position, part.region_size), (dvec2(18.0, 33.0), dvec2(3.0, 3.0)));
    assert_eq!(part.texture_filter, TextureFilter::Linear);
    for (name, size, (x, y), pixel) in [
        ("Padded", (11, 8), (1, 2), [16, 32, 255, 255]),
        ("Padded", (11, 8), (0, 2), [0; 4]),
        ("Wall", (20, 9), (12, 7), [2, 1, 255, 255]),
        ("Dot", (10, 10), (0, 0), [0; 4]),
        ("Ramp", (256, 1), (51, 0), [51, 51, 51, 255]),
        ("Icon", (8, 4), (7, 3), [23, 35, 255, 255]),
    ] {
        let of_sprite = level.tree.get::<Sprite2D>(level.id(name)).map(|own| &own.texture);
        let texture = of_sprite.unwrap_or_else(|| &level.get::<TextureRect>(name).texture);
        let image = texture.as_ref().unwrap().read().image.clone();
        assert_eq!(
            (image.size(), image.pixels()[(y * size.0 + x) as usize]),
            (size.into(), pixel),
            "{name}"
        );
    }
    level.assert_notes("Gone", "res://art/gone.png is not carried over: it is missing");

    let runner = level.get::<AnimatedSprite2D>("Runner");
    let run = runner.sprite_frames.as_ref().unwrap().read().animations[0].clone();
    assert!(runner.autoplay && runner.animation == "run" && !run.read().r#loop);
    let frame = run.read().frames[0].clone();
    assert_eq!(
        (frame.read().region(), frame.read().duration),
        (Some(Rect::new(16.0, 32.0, 8.0, 4.0)), 2.0)
    );
}

#[test]
fn shapes_become_nodes_of_their_kind_and_a_hollow_one_stays_hollow() {
    let level = Level::of(
        &desk(),
        r#"
[sub_resource type="CapsuleShape2D" id="pill"]
radius = 4.0
[sub_resource type="WorldBoundaryShape2D" id="ground"]
distance = -50.0
[sub_resource type="PhysicsMaterial" id="rubber"]
bounce = 0.75
[sub_resource type="Curve2D" id="arc"]
_data = {"points": PackedVector2Array(0, 0, 5, 0, 0, 0, 0, -5, 0, 0, 20, 20)}
[node name="Ball" type="RigidBody2D"]
physics_material_override = SubResource("rubber")
[node name="Pill" type="CollisionShape2D" parent="."]
shape = SubResource("pill")
one_way_collision = true
[node name="Ground" type="CollisionShape2D" parent="."]
shape = SubResource("ground")
[node name="Blank" type="CollisionShape2D" parent="."]
[node name="Room" type="CollisionPolygon2D" parent="."]
position = Vector2(7, 0)
build_mode = 1
polygon = PackedVector2Array(0, 0, 90, 0, 0, 90)
[node name="Arc" type="Path2D" parent="."]
curve = SubResource("arc")
"#,
    );
    let ball = level.get::<RigidBody2D>(".");
    assert_eq!((ball.bounce, ball.friction, ball.collision_mask), (0.75, 1.0, 1));
    let pill = level.get::<CollisionCapsule2D>("Pill");
    assert_eq!((pill.size, pill.one_way), (dvec2(8.0, 30.0), true));
    let ground = &level.get::<CollisionPolygon2D>("Ground").polygon;
    assert_eq!(ground.iter().map(|corner| corner.y).reduce(f64::min), Some(50.0));
    assert!(level.get::<CollisionShape2D>("Blank").disabled);
    for wall in ["Room", "Wall2", "Wall3"].map(|name| level.get::<CollisionPolygon2D>(name)) {
        assert_eq!((wall.position.x, wall.polygon[0].distance(wall.polygon[3]) < 1.0), (7.0, true));
    }
    let curve = [(0.0, 0.0), (5.0, 0.0), (20.0, 15.0), (20.0, 20.0)].map(DVec2::from);
    assert_eq!(level.get::<Path2D>("Arc").curve, curve);
}

#[test]
fn controls_and_parallax_keep_their_layout() {
    let level = Level::of(
        &desk(),
        r#"
[sub_resource type="InputEventKey" id="key"]
ctrl_pressed = true
keycode = 83
[sub_resource type="Shortcut" id="save"]
events = [SubResource("key")]
[node name="Level" type="Node"]
[node name="Row" type="HBoxContainer" parent="."]
layout_mode = 1
anchor_right = 1.0
theme_override_constants/separation = 9
alignment = 2
[node name="Story" type="RichTextLabel" parent="Row"]
size_flags_horizontal = 6
bbcode_enabled = true
text = "[b]One[/b] [lb]
two"
[node name="Save" type="Button" parent="Row"]
theme_override_font_sizes/font_size = 30
shortcut = SubResource("save")
[node name="Shade" type="ColorRect" parent="."]
self_modulate = Color(1, 0, 0, 0.5)
[node name="Back" type="ParallaxBackground" parent="."]
scroll_base_scale = Vector2(0.5, 0)
[node name="Hills" type="ParallaxLayer" parent="Back"]
motion_scale = Vector2(0.5, 1)
motion_offset = Vector2(0, 12)
motion_mirroring = Vector2(400, 0)
[node name="Clouds" type="Parallax2D" parent="."]
autoscroll = Vector2(-5, 0)
"#,
    );
    let row = level.get::<HBoxContainer>("Row");
    assert_eq!(
        (row.anchor_right, row.separation, row.alignment),
        (1.0, 9, pyssel_ui::Alignment::End)
    );
    let story = level.get::<Label>("Row/Story");
    assert_eq!((&*story.text, story.autowrap), ("One [\ntwo", true));
    assert_eq!(
        (story.size_flags_horizontal, story.expand_horizontal),
        (SizeFlags::ShrinkCenter, true)
    );
    let save = level.get::<Button>("Row/Save");
    assert_eq!((&*save.text, &*save.shortcut), ("", "control+s"));
    assert_eq!(save.theme.as_ref().unwrap().read().font_size, 30.0);
    let shade = level.get::<ColorRect>("Shade");
    assert_eq!((shade.modulate, shade.offset_right), (Color::rgba(1.0, 0.0, 0.0, 0.5), 0.0));

    assert_eq!(level.get::<CanvasLayer>("Back").layer, -100);
    let hills = level.get::<ParallaxLayer>("Back/Hills");
    assert_eq!(
        (hills.scroll_scale, hills.scroll_offset.y, hills.repeat_size.x),
        (dvec2(0.25, 0.0), 12.0, 400.0)
    );
    let clouds = level.get::<ParallaxLayer>("Clouds");
    assert_eq!((clouds.scroll_scale, clouds.autoscroll.x), (DVec2::ONE, -5.0));
}
