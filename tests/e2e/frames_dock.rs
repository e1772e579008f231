//! The Frames dock, and sounds in Files.

use egui::{Key, Modifiers, vec2};
use pyssel::AnimatedSprite2D;
use pyssel_editor::Template;

use crate::driver::*;

/// `coin.png` is four frames by two, 16 pixels each: red, green, blue and yellow, over two of white.
fn editor_with(sprite: &str) -> Driver {
    let folder = project(Template::Empty);
    let sheet = image::RgbaImage::from_fn(64, 32, |x, y| {
        let colours = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255, 255, 0, 255]];
        match (x % 16, y % 16, y / 16) {
            (2..14, 2..14, 0) => colours[x as usize / 16].into(),
            (2..14, 2..14, _) if x < 32 => [255; 4].into(),
            _ => [0; 4].into(),
        }
    });
    sheet.save(folder.path().join("coin.png")).unwrap();
    image::RgbaImage::from_pixel(24, 24, [9; 4].into())
        .save(folder.path().join("one.png"))
        .unwrap();
    let files = [
        ("beep.ogg", &include_bytes!("../../engine/scene-2d/tests/scene_2d/sine.ogg")[..]),
        ("broken.wav", b"RIFF"),
        ("spin.resource", b"(:resource :format 1 :root (pyssel/scene-2d:sprite-frames))"),
    ];
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    let resources =
        if sprite.is_empty() { "" } else { r#":resources ((1 :file "spin.resource"))"# };
    let scene = format!(
        r#"(:scene :format 1 {resources} :root ((pyssel/scene-2d:node-2d :name "level")
            :children ((pyssel/scene-2d:animated-sprite-2d :name "coin" {sprite}))))"#
    );
    std::fs::write(folder.path().join("level.scene"), scene).unwrap();
    let mut editor = Driver::open(folder);
    editor.select("coin");
    editor
}

/// Each animation's name, and the cell of the sheet that each of its frames shows.
fn animations(editor: &Driver) -> String {
    let sprite: &AnimatedSprite2D = editor.tree().get(editor.node("coin")).unwrap();
    let all = sprite.sprite_frames.iter().flat_map(|frames| frames.read().animations.clone());
    let describe = all.map(|animation| {
        let animation = animation.read();
        let cells = animation.frames.iter().map(|frame| match frame.read().region() {
            Some(region) => (region.min.x / 16.0 + region.min.y / 4.0).to_string(),
            None => "w".into(),
        });
        format!("{}:{}", animation.title, cells.collect::<String>())
    });
    describe.collect::<Vec<_>>().join(" ")
}

fn drop_on_dock(editor: &mut Driver, file: &str) {
    let dock = editor.widget("Delete Frames").rect().center() + vec2(0.0, 60.0);
    editor.drag(editor.row(file).center(), dock);
}

fn cell(editor: &Driver, column: f32, row: f32) -> egui::Pos2 {
    editor.widget("Sheet").rect().lerp_inside([(column + 0.5) / 4.0, (row + 0.5) / 2.0])
}

#[test]
fn frames_are_sliced_arranged_and_undone_step_by_step_embedded_or_in_a_file() {
    type Work = fn(&mut Driver);
    let steps: [(Work, &str); 9] = [
        (|e| (drop_on_dock(e, "coin.png"), e.click("Add All")).1, "default:012345"),
        (|e| drop_on_dock(e, "one.png"), "default:012345w"),
        (
            |e| {
                e.click("Frame 4");
                e.click_at(e.widget("Frame 6").rect().center(), Modifiers::SHIFT);
                e.key(PLAIN, Key::Delete);
            },
            "default:0123",
        ),
        (
            |e| {
                let behind = e.widget("Frame 2").rect().right_center() - vec2(5.0, 0.0);
                e.drag(e.widget("Frame 0").rect().center(), behind);
            },
            "default:1203",
        ),
        (|e| e.click("Move Frames Earlier"), "default:1023"),
        (|e| e.key(CTRL, Key::D), "default:10023"),
        (|e| (e.click("Rename Animation"), e.type_and_enter("spin")).1, "spin:10023"),
        (|e| e.click("Duplicate Animation"), "spin:10023 spin-2:10023"),
        (|e| (e.select("spin"), e.click("Delete Animation")).1, "spin-2:10023"),
    ];
    for sprite in ["", ":sprite-frames (:resource 1)"] {
        let mut editor = editor_with(sprite);
        let original = editor.document().text();
        for (work, result) in steps {
            work(&mut editor);
            assert_eq!(animations(&editor), result);
        }
        editor.key(CTRL, Key::S);
        let file = editor.read(if sprite.is_empty() { "level.scene" } else { "spin.resource" });
        assert_eq!(
            file.matches("sprite-frame\n").count() + file.matches("sprite-frame ").count(),
            5
        );
        for before in steps.iter().rev().skip(1).map(|step| step.1).chain([""]) {
            editor.key(CTRL, Key::Z);
            assert_eq!(animations(&editor), before);
        }
        assert_eq!(editor.document().text(), original);
    }
}

#[test]
fn cells_play_in_the_order_that_they_are_picked() {
    let mut editor = editor_with("");
    editor.click("Add Animation");
    editor.type_and_enter("run");
    editor.click("Add Frames from a Sheet…");
    editor.type_and_enter("coin");
    assert_eq!(["Frames across", "Size down"].map(|name| editor.value_of(name)), ["4", "16"]);
    editor.click_at(cell(&editor, 3.0, 0.0), PLAIN);
    editor.drag(cell(&editor, 0.0, 0.0), cell(&editor, 1.0, 0.0));
    editor.click("Add 3 Frames");
    assert_eq!(animations(&editor), "run:301");
    assert_eq!(editor.pixel(editor.on_screen(-4.0, -4.0)), [255, 255, 0]);

    editor.fill("Animation speed", "4");
    editor.click("Loop");
    editor.click("Frame 1");
    editor.fill("Frame duration", "3");
    editor.assert_saves(r#":title "run" :speed 4.0d0 :loop nil"#);
    editor.assert_saves(":duration 3.0d0");
    editor.wait_for_text("Preview of frame 2");
    editor.wait_for_text("Preview of frame 1");
    assert_eq!(editor.pixel(editor.widget("Preview of frame 1").rect().center()), [255, 0, 0]);
}

#[test]
fn the_sprite_keeps_to_its_animation_through_a_rename() {
    let mut editor = editor_with("");
    for name in ["idle", "run"] {
        editor.click("Add Animation");
        editor.type_and_enter(name);
    }
    editor.harness.hover_at(editor.row("run").center());
    editor.settle();
    editor.click("Start with run");
    editor.key(PLAIN, Key::F2);
    editor.type_and_enter("idle");
    assert!(editor.shows("There is an animation \"idle\" already"));
    editor.key(CTRL, Key::A);
    editor.type_and_enter("dash \"now\"");
    editor.assert_saves(r#":animation "dash \"now\"""#);
    editor.click("Delete Animation");
    assert!(!editor.document().text().contains("dash"));

    editor.select("coin");
    editor.key(PLAIN, Key::Delete);
    assert!(editor.outline().is_empty(), "after a click elsewhere, Delete is the node's again");
}

#[test]
fn a_sound_is_dropped_as_a_player_and_a_broken_one_says_why_it_is_not_heard() {
    let mut editor = editor_with("");
    editor.drag(editor.row("beep.ogg").center(), editor.widget("Viewport canvas").rect().center());
    editor.assert_saves(r#"(pyssel/scene-2d:audio-player :name "beep""#);
    editor.assert_saves(r#"(1 :file "beep.ogg")"#);
    editor.click("Listen to broken.wav");
    editor.wait_for_text("cannot read the sound");
}

#[test]
fn gamepad_buttons_sticks_and_the_dead_zone_are_set_in_the_project_settings() {
    let mut editor = editor_with("");
    editor.command("Project Settings");
    editor.click("Input Map");
    editor.click("Add a key to left");
    editor.click("Gamepad");
    editor.click("Pad West");
    editor.fill("Dead zone", "0.4");
    editor.click("Save");
    let project = editor.read("project.pyssel");
    assert!(
        project.contains(":dead-zone 0.4d0") && project.contains("(:gamepad :west))"),
        "{project}"
    );
}
