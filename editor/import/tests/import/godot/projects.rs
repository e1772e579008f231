use pyssel_scene::{Button, GamepadButton, Key, Project, Scaling, StickDirection, uvec2};
use pyssel_scene_2d::*;

use super::*;

const PROJECT: &str = r#"; A comment
config_version=5
[application]
config/name="Caves"
run/main_scene="uid://main"
[autoload]
Music="*res://music.tscn"
Score="*res://score.gd"
[display]
window/size/viewport_width=320
window/size/viewport_height=180
window/stretch/mode="viewport"
[input]
moveLeft={
"deadzone": 0.5,
"events": [Object(InputEventKey,"keycode":0,"physical_keycode":65,"script":null)
, Object(InputEventKey,"keycode":4194319)
, Object(InputEventKey,"ctrl_pressed":true,"keycode":90)
, Object(InputEventJoypadButton,"button_index":13)
, Object(InputEventJoypadMotion,"axis":3,"axis_value":-1.0)
]
}
[layer_names]
2d_physics/layer_2="Ghosts"
[rendering]
textures/canvas_textures/default_texture_filter=0
"#;

#[test]
fn a_project_brings_its_scenes_and_settings_and_finds_files_by_uid() {
    let desk = desk();
    desk.write("art/sheet.png.import", "[remap]\nimporter=\"texture\"\nuid=\"uid://sheet\"\n");
    write_scene(&desk, "music.tscn", "[node name=\"Music\" type=\"Node\"]");
    write_scene(&desk, "ignored/draft.tscn", "broken");
    desk.write("ignored/.gdignore", "");
    desk.write("old.tscn", "[gd_scene format=2]\n[node name=\"Old\" type=\"Sprite\"]");
    let start = r#"[gd_scene format=4 uid="uid://main"]
[ext_resource type="Texture2D" uid="uid://sheet" id="1"]
[ext_resource type="Texture2D" uid="uid://sheet" path="res://moved.png" id="2"]
[node name="Start" type="Sprite2D"]
texture = ExtResource("1")
[node name="Moved" type="Sprite2D" parent="."]
texture = ExtResource("2")
"#;
    desk.write("levels/start.tscn", start);
    let level = Level::from(&desk, desk.import(&desk.write("project.godot", PROJECT)).unwrap());
    assert!(
        level
            .report
            .scenes
            .iter()
            .map(|own| own.as_str())
            .eq(["levels/start.scene", "music.scene"])
    );
    for sprite in [".", "Moved"].map(|path| level.get::<Sprite2D>(path)) {
        assert_eq!(sprite.texture.as_ref().unwrap().path().unwrap().as_str(), "art/sheet.png");
        assert_eq!(sprite.texture_filter, TextureFilter::Nearest);
    }
    for lost in ["res://score.gd", "Godot 3", "moveLeft loses a key with a modifier"] {
        level.assert_notes("", lost);
    }

    assert!(pyssel_import::sources(&desk.project())[0].ends_with("project.godot"));
    assert_eq!(desk.import(&desk.source("project.godot")).unwrap().written, []);

    let project = Project::containing(&desk.project()).unwrap();
    assert_eq!(project.main_scene.as_ref(), level.report.scenes.first());
    assert_eq!(
        (&*project.name, project.window_size, project.scaling),
        ("Caves", uvec2(320, 180), Scaling::Fit)
    );
    assert_eq!((project.layer_name(1), &*project.autoloads[0].name), (Some("Ghosts"), "Music"));
    let keys = [Key::A, Key::Left].map(Button::Key);
    let pad = [Button::Gamepad(GamepadButton::Left), Button::Stick(StickDirection::RightUp)];
    assert_eq!(project.input_map.actions()[0], ("move-left".into(), [keys, pad].concat()));
}

#[test]
fn a_scene_without_a_project_finds_its_files_and_imports_again_unchanged() {
    let desk = Desk::default();
    desk.image("art/sheet.png", 4, 4);
    write_scene(
        &desk,
        "a/b/c.tscn",
        "[node name=\"C\" type=\"Sprite2D\"]\ntexture = ExtResource(\"sheet\")",
    );
    let report = desk.import(&desk.source("a/b/c.tscn")).unwrap();
    assert_eq!((report.scenes[0].as_str(), report.notes.len()), ("a/b/c.scene", 0));
    assert_eq!(desk.import(&desk.source("a/b/c.tscn")).unwrap().written, []);
}

#[test]
fn a_resource_that_no_class_stands_for_is_kept_even_in_a_ring() {
    let desk = desk();
    for (name, other) in [("sword", "shield"), ("shield", "sword")] {
        let text = format!(
            "[gd_resource type=\"Resource\" format=3]\n\
             [ext_resource type=\"Resource\" path=\"res://{other}.tres\" id=\"1\"]\n\
             [resource]\nprice = 12\nmatches = Array[Resource]([ExtResource(\"1\")])\n"
        );
        desk.write(&format!("{name}.tres"), text);
    }
    desk.import(&desk.source("sword.tres")).unwrap();
    let sword = desk.read("sword.resource");
    assert!(sword.contains("(:list \"price\" 12)") && sword.contains("shield.resource"), "{sword}");
}
