//! The Problems dock, and `check`'s list.

use std::fs;

use egui::Key;
use pyssel_editor::Template;
use tempfile::TempDir;

use crate::command_line::run;
use crate::driver::*;

const GUARD: &str = r#"local Guard = class("game::guard", Node2D)
Guard.speed = property("number", 1.5)
Guard.reach = property("number", 2.5)"#;
const BAT: &str = r#"(:scene :format 1 :root ((pyssel/scene-2d:node-2d :name "bat")
 :children ((game::guard :name "wing") (game::guard :name "tail"))))"#;
const CAVE: &str = r#"(:scene :format 1 :resources ((1 :file "bat.scene"))
 :root ((pyssel/scene-2d:node-2d :name "cave")
  :children ((game::guard :name "ogre" :speed 4.0d0)
   ((:instance 1 :name "bat") :changes (("wing" :speed 3.0d0))))))"#;

fn caves() -> TempDir {
    let folder = project(Template::Empty);
    for (name, text) in
        [("guard.luau", GUARD), ("bat.scene", BAT), ("a.scene", CAVE), ("b.scene", CAVE)]
    {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn problems_in(folder: TempDir) -> Driver {
    let mut editor = Driver::open(folder);
    editor.click_text("Problems");
    editor
}

fn replace(file: std::path::PathBuf, old: &str, new: &str) {
    let text = fs::read_to_string(&file).unwrap();
    assert!(text.contains(old), "no {old} in {text}");
    fs::write(file, text.replace(old, new)).unwrap();
}

#[test]
fn what_a_rename_from_outside_orphans_in_closed_scenes_is_repaired_with_one_click_each() {
    let mut editor = problems_in(caves());
    editor.wait_for_text("No problems");
    replace(editor.file("bat.scene"), "wing", "flap");
    replace(editor.file("guard.luau"), "speed", "pace");
    editor.wait_for_text("game::guard has no property :speed.");
    editor.wait_for_text("Problems (4)");
    editor.click("Remap All to flap");
    editor.wait_until("the orphans go", |editor| !editor.shows("has no node"));
    editor.wait_for_text("Remap All to pace");
    editor.click("Remap All to pace");
    editor.wait_for_text("No problems");
    for file in ["a.scene", "b.scene"] {
        let text = editor.read(file);
        assert!(
            text.contains("\"ogre\" :pace 4.0d0") && text.contains("(\"flap\" :pace 3.0d0)"),
            "{text}"
        );
    }
    editor.key(CTRL, Key::Z);
    editor.wait_for_text("Problems (4)");
    assert!(editor.read("b.scene").contains("(\"flap\" :speed 3.0d0)"));
}

#[test]
fn a_click_goes_to_the_node_and_one_of_a_group_is_repaired_alone() {
    let folder = caves();
    replace(folder.path().join("bat.scene"), "wing", "flap");
    let mut editor = problems_in(folder);
    editor.wait_for_text("bat.scene has no node \"wing\".");
    editor.click_at(
        editor.row("bat.scene has no node \"wing\".").center() - egui::vec2(200.0, 0.0),
        PLAIN,
    );
    editor.click_at(editor.row("b.scene  ›  bat/wing").center() - egui::vec2(200.0, 0.0), PLAIN);
    assert_eq!((editor.document().title(), editor.selected()), ("b.scene", vec!["bat".into()]));
    assert!(editor.has("bat.scene has no node \"wing\". The file keeps what it says."));

    // Two nodes could be the one, so none is suggested.
    editor.click("Repair…");
    editor.click("Remap to tail");
    editor.wait_for_text("Problems (1)");
    editor.assert_saves("(\"tail\" :speed 3.0d0)");
    assert_eq!(editor.read("a.scene"), CAVE);
}

#[test]
fn cells_that_fall_off_a_narrowed_sheet_are_listed_and_come_back_with_it() {
    let folder = project(Template::Empty);
    let level = r#"(:scene :format 1
 :resources ((1 :embedded (pyssel/scene-2d:tile-set :sources (:list (:resource 2))))
             (2 :embedded (pyssel/scene-2d:tile-source :texture (:resource 3)
                           :tile-size (:vector double-float 16 16)))
             (3 :file "sheet.png"))
 :root (pyssel/scene-2d:tile-map-layer :name "ground" :tile-set (:resource 1)
        :cells (:cells (0 0 "0:0,0 0:1,0 0:1,0"))))"#;
    let sheet = folder.path().join("sheet.png");
    let draw = |width| image::RgbaImage::new(width, 16).save(&sheet).unwrap();
    fs::write(folder.path().join("level.scene"), level).unwrap();
    draw(16);
    let mut editor = problems_in(folder);
    let text = "Source 0 has only 1 by 1 tiles: no tile for 2 cells, from 1, 0.";
    editor.wait_for_text(&format!("{text} The file keeps what it says."));
    draw(48);
    editor.wait_for_text("No problems");
    draw(16);
    editor.wait_for_text("Repair…");
    editor.click("Repair…");
    editor.click("Erase Those Cells");
    editor.wait_for_text("No problems");
    editor.assert_saves("(0 0 \"0:0,0\")");
}

#[test]
fn a_refusal_is_said_and_counts_as_no_error() {
    let mut editor = Driver::with_nodes("(pyssel/scene-2d:node-2d :name \"a\")");
    editor.select("a");
    editor.key(PLAIN, Key::F2);
    editor.type_and_enter("a/b");
    assert!(editor.shows("cannot"), "the refusal is not said");
    assert!(!editor.has(&format!("{} 1", lucide_icons::Icon::CircleAlert.unicode())));
}

#[test]
fn check_places_each_problem_and_fails_on_warnings_only_if_strict() {
    let folder = caves();
    let layer = "(:scene :format 1 :root\n (pyssel/scene-2d:canvas-layer :name \"hud\"))";
    fs::write(folder.path().join("hud.scene"), layer).unwrap();
    let ran = run(&folder, "check");
    assert_eq!(
        (ran.status, &*ran.out),
        (0, "Runs: 0 passed, 0 failed. Problems: 0. Warnings: 1.\n")
    );
    assert!(ran.err.starts_with("hud.scene:2:2: warning: Add children"), "{}", ran.err);
    assert_eq!(run(&folder, "check --strict").status, 1);

    replace(folder.path().join("guard.luau"), "speed", "pace");
    replace(
        folder.path().join("bat.scene"),
        "game::guard :name \"wing\"",
        "game::gard :name \"flap\"",
    );
    let ran = run(&folder, "check a.scene");
    assert_eq!(ran.status, 1);
    assert_eq!(
        ran.err,
        "a.scene:3:47: game::guard has no property :speed (ogre)\n\
         a.scene:4:41: bat.scene has no node \"wing\" (bat/wing)\n\
         bat.scene:2:13: there is no node class game::gard (flap)\n"
    );
}
