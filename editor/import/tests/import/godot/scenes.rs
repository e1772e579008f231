use pyssel_scene::{Timer, dvec2};
use pyssel_scene_2d::*;

use super::*;

const GUARD: &str = r#"
[sub_resource type="RectangleShape2D" id="box"]
[node name="Guard" type="Area2D"]
position = Vector2(5, 5)
collision_layer = 4
[node name="Arm" type="Node2D" parent="."]
position = Vector2(10, 0)
[node name="Torch" type="Sprite2D" parent="Arm"]
texture = ExtResource("sheet")
flip_h = true
region_rect = Rect2(8, 8, 4, 4)
[node name="Shape" type="CollisionShape2D" parent="."]
shape = SubResource("box")
[node name="Rest" type="Timer" parent="."]
"#;

fn with_guard() -> Desk {
    let desk = desk();
    write_scene(&desk, "actors/guard.tscn", GUARD);
    desk
}

#[test]
fn instances_and_inherited_scenes_write_only_what_they_override() {
    let desk = with_guard();
    let captain = r#"
[ext_resource type="PackedScene" path="guard.tscn" id="1"]
[node name="Captain" instance=ExtResource("1")]
[node name="Arm" parent="." index="0"]
position = Vector2(20, 0)
[node name="Flag" type="Marker2D" parent="Arm" index="0"]
"#;
    write_scene(&desk, "actors/captain.tscn", captain);
    let level = Level::of(
        &desk,
        r#"
[ext_resource type="PackedScene" path="res://actors/captain.tscn" id="1"]
[sub_resource type="CircleShape2D" id="round"]
radius = 3.0
[node name="Level" type="Node2D"]
[node name="Plain" parent="." instance=ExtResource("1")]
[node name="Boss" parent="." groups=["bosses"] instance=ExtResource("1")]
position = Vector2(0, 0)
[node name="Torch" parent="Boss/Arm" index="1"]
flip_h = false
region_enabled = true
[node name="Spark" type="Node2D" parent="Boss/Arm/Flag"]
position = Vector2(0, 1)
[node name="Shape" parent="Boss" index="1"]
shape = SubResource("round")
[editable path="Boss"]
"#,
    );
    let scenes = level.report.scenes.iter().map(|path| path.as_str());
    assert!(scenes.eq(["level.scene", "actors/guard.scene", "actors/captain.scene"]));
    assert_eq!(level.place("Plain/Arm/Torch"), dvec2(25.0, 5.0));
    assert_eq!(level.place("Boss/Arm/Flag/Spark"), dvec2(20.0, 1.0));
    let torch = level.get::<Sprite2D>("Boss/Arm/Torch");
    assert_eq!((torch.flip_h, torch.region_size), (false, dvec2(4.0, 4.0)));
    assert_eq!(level.tree[level.id("Boss")].groups(), [Symbol::keyword("bosses")]);
    assert!(level.get::<CollisionRectangle2D>("Boss/Shape").disabled);
    assert_eq!(level.get::<CollisionCircle2D>("Boss/Shape-2").radius, 3.0);
    level.assert_notes("Arm/Flag", "comes after the children that its parent inherits");

    let text = desk.read("level.scene");
    assert!(text.contains("(:instance 1 :name \"Plain\")") && text.contains(":edit-children t"));
    assert!(!text.contains("collision-layer") && !text.contains("texture"), "{text}");
}

#[test]
fn a_texture_filter_reaches_into_instances() {
    let level = Level::of(
        &with_guard(),
        r#"
[ext_resource type="PackedScene" path="res://actors/guard.tscn" id="1"]
[node name="Level" type="Node2D"]
[node name="Smooth" parent="." instance=ExtResource("1")]
[node name="Pixels" type="Node2D" parent="."]
texture_filter = 1
[node name="Crisp" parent="Pixels" instance=ExtResource("1")]
"#,
    );
    let filter = |guard| level.get::<Sprite2D>(&format!("{guard}/Arm/Torch")).texture_filter;
    assert_eq!(
        ["Smooth", "Pixels/Crisp"].map(filter),
        [TextureFilter::Linear, TextureFilter::Nearest]
    );
}

#[test]
fn a_scene_that_cannot_be_read_leaves_stand_ins_at_its_paths() {
    let desk = desk();
    desk.write("door.scn", "RSRC");
    let level = Level::of(
        &desk,
        r#"
[ext_resource type="PackedScene" path="res://gone.tscn" id="1"]
[ext_resource type="PackedScene" path="res://door.scn" id="2"]
[node name="Level" type="Node2D"]
[node name="Ghost" parent="." instance=ExtResource("1")]
position = Vector2(4, 0)
[node name="Hat" type="Sprite2D" parent="Ghost/Body/Head"]
position = Vector2(0, 3)
[node name="Door" parent="." instance=ExtResource("2")]
[node name="Door" type="Node" parent="."]
"#,
    );
    assert_eq!(level.place("Ghost/Body/Head/Hat"), dvec2(4.0, 3.0));
    level.assert_notes("Ghost", "res://gone.tscn is not carried over: it is missing");
    level.assert_notes("Door", "binary");
    level.assert_notes("Door-2", "renamed");
}

#[test]
fn connections_call_the_engines_methods_or_functions_to_fill_in() {
    let desk = with_guard();
    let mut level = Level::of(
        &desk,
        r#"
[ext_resource type="PackedScene" path="res://actors/guard.tscn" id="1"]
[node name="Level" type="Node2D"]
[node name="Guard" parent="." instance=ExtResource("1")]
[node name="Bell" type="Timer" parent="."]
[connection signal="timeout" from="Bell" to="Guard/Rest" method="start"]
[connection signal="timeout" from="Bell" to="Guard/Arm" method="hide"]
[connection signal="timeout" from="Bell" to="." method="end"]
[connection signal="timeout" from="Bell" to="." method="x() end error(\"in\") --" binds= [1]]
[connection signal="alerted" from="Guard" to="." method="_on_alerted"]
[connection signal="timeout" from="Nobody" to="." method="f"]
"#,
    );
    let script = desk.read("handlers/level.luau");
    assert!(script.contains("Handlers.on_end(") && script.contains("Handlers.x_end_error_in("));
    assert!(level.meta("Guard", "godot-connections").contains("\"_on_alerted\""));
    level.assert_notes("Bell", "loses its bound arguments");
    level.assert_notes("Nobody", "one of its nodes is missing");

    let (top, bell) = (level.tree.root(), level.id("Bell"));
    level.tree.add_child(top, level.root).unwrap();
    level.tree.emit_signal(bell, Timer::TIMEOUT, &[]).unwrap();
    assert!(level.get::<Timer>("Guard/Rest").countdown.is_some());
    assert!(!level.get::<Node2D>("Guard/Arm").visible);
}

#[test]
fn a_top_level_node_keeps_its_pose_in_the_world() {
    let desk = desk();
    let gun = r#"
[node name="Gun" type="Node2D"]
position = Vector2(5, 6)
[node name="Barrel" type="Node2D" parent="."]
scale = Vector2(2, -3)
[node name="Shot" type="Node2D" parent="Barrel"]
top_level = true
position = Vector2(30, 40)
rotation = 0.5
[node name="Spark" type="Node2D" parent="Barrel/Shot"]
top_level = true
position = Vector2(1, 2)
"#;
    write_scene(&desk, "gun.tscn", gun);
    let hero = r#"
[ext_resource type="PackedScene" path="res://gun.tscn" id="gun"]
[node name="Hero" type="Node2D"]
[node name="Gun" parent="." instance=ExtResource("gun")]
"#;
    write_scene(&desk, "hero.tscn", hero);
    let mut level = Level::of(
        &desk,
        r#"
[ext_resource type="PackedScene" path="res://hero.tscn" id="hero"]
[node name="Level" type="Node2D"]
position = Vector2(100, -50)
rotation = 1.0
[node name="Hero" parent="." instance=ExtResource("hero")]
skew = 0.25
[node name="Sign" type="Control" parent="."]
top_level = true
offset_left = 7
offset_right = 27
pivot_offset = Vector2(3, 4)
[node name="Pin" type="Node2D" parent="Sign"]
top_level = true
[node name="Flat" type="Node2D" parent="."]
scale = Vector2(0, 0)
[node name="Lost" type="Node2D" parent="Flat"]
top_level = true
"#,
    );
    level.tree.add_child(level.tree.root(), level.root).unwrap();
    level.tree.settle_interface();
    for (path, angle, place) in [
        ("Hero/Gun/Barrel/Shot", 0.5, (30.0, 40.0)),
        ("Hero/Gun/Barrel/Shot/Spark", 0.0, (1.0, 2.0)),
        ("Sign", 0.0, (7.0, 0.0)),
        ("Sign/Pin", 0.0, (0.0, 0.0)),
    ] {
        let own = level.tree.global_transform(level.id(path));
        let wanted = glam::DAffine2::from_angle_translation(angle, place.into());
        assert!(own.abs_diff_eq(wanted, 1e-4), "{path}: {own}");
    }
    level.assert_notes("Barrel/Shot", "keeps its place, but now follows its parent");
    level.assert_notes("Flat/Lost", "may stand elsewhere");
}
