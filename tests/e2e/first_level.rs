//! The steps of `docs/first-level.md`.

use std::fs;

use egui::{Event, Key, Modifiers, PointerButton};
use pyssel_editor::Template;
use tempfile::TempDir;

use crate::command_line::finish;
use crate::driver::*;

fn add_here(editor: &mut Driver, class: &str, x: f64, y: f64) {
    let (pos, button) = (editor.on_screen(x, y), PointerButton::Secondary);
    for pressed in [true, false] {
        editor.harness.hover_at(pos);
        editor.harness.event(Event::PointerButton { pos, button, pressed, modifiers: PLAIN });
        editor.settle();
    }
    editor.click("Add Node Here…");
    editor.type_and_enter(class);
}

fn drop_image(editor: &mut Driver, name: &str) {
    editor.drag(editor.row(name).center(), editor.on_screen(240.0, 100.0));
}

#[test]
fn an_empty_project_becomes_a_game() {
    let (folder, out) = (project(Template::Empty), TempDir::new().unwrap());
    let (platformer, meadow) = (project(Template::Platformer), project(Template::Meadow));
    fs::copy(platformer.path().join("art/tiles/grass.png"), folder.path().join("grass.png"))
        .unwrap();
    for name in ["hero.png", "gem.png", "slime.png"] {
        fs::copy(meadow.path().join("art").join(name), folder.path().join(name)).unwrap();
    }
    let mut editor = Driver::open(folder);
    editor.command("project settings");
    editor.fill("Window width", "480");
    editor.fill("Window height", "270");
    editor.click("Save");

    editor.key(CTRL, Key::A);
    editor.type_and_enter("tile");
    editor.key(Modifiers::SHIFT, Key::F);
    let canvas = editor.widget("Viewport canvas").rect();
    let window =
        egui::Rect::from_two_pos(editor.on_screen(0.0, 0.0), editor.on_screen(480.0, 270.0));
    assert!(canvas.contains_rect(window) && window.width() > canvas.width() / 2.0);
    editor.click("Add Sheet…");
    editor.type_and_enter("grass");
    editor.click("Make Terrain");
    editor.click("Blob, 12 × 4");
    editor.click("Solid");
    editor.key(PLAIN, Key::R);
    editor.drag(editor.on_screen(8.0, 216.0), editor.on_screen(200.0, 260.0));
    editor.key(PLAIN, Key::Q);
    editor.select("tile-map-layer");
    editor.drag(editor.on_screen(264.0, 216.0), editor.on_screen(470.0, 260.0));
    let layer = editor.tree().get::<pyssel::TileMapLayer>(editor.node("tile-map-layer")).unwrap();
    assert_eq!(layer.cells.len(), (13 + 14) * 4);
    editor.key(PLAIN, Key::Q);

    for (class, image, x) in [
        ("platformer", "hero.png", 40.0),
        ("pickup", "gem.png", 120.0),
        ("patrol", "slime.png", 340.0),
    ] {
        add_here(&mut editor, class, x, 196.0);
        drop_image(&mut editor, image);
    }
    drop_image(&mut editor, "gem.png");
    assert_eq!(editor.selected(), ["gem"], "far from the patrol, it is no part of it");
    editor.key(CTRL, Key::Z);
    editor.select("patrol");
    editor.key(CTRL, Key::A);
    editor.type_and_enter("hit box");
    add_here(&mut editor, "counter", 12.0, 12.0);
    assert_eq!(
        editor.outline().join(" "),
        "tile-map-layer platformer-controller platformer-controller/hero pickup pickup/gem \
         patrol patrol/slime patrol/hit-box counter"
    );

    editor.command("export");
    editor.click("Save All");
    editor.fill("Folder to export to", out.path().to_str().unwrap());
    editor.wait_for_text("plays the game. Give");
    let walk = r#"(format . 1) (scene . "level.scene") (seed . 0)
        (exactly "level.scene" "counter" "count" "1") (press 0 "right") (end . 60)"#;
    fs::write(out.path().join("data/walk.replay"), walk.replace(") (", ")\n(")).unwrap();
    let ran = finish(crate::command_line::program(out.path()).args(["check", "data", "--strict"]));
    assert!(ran.status == 0 && ran.out.contains("1 passed"), "{}", ran.err);
}
