//! Renaming, moving and deleting in the Files dock, and the renames that other files follow.

use std::process::Command;

use egui::{Event, Key, PointerButton};
use pyssel_editor::Template;
use tempfile::TempDir;

use crate::driver::*;

const BAT: &str = r#"local Bat = class("game::bat", Node2D)
Bat.speed = property("number", 10)

function Bat.process(self: Bat, delta: number)
	self.x += self.speed * delta
end
"#;

fn with_bats(template: Template) -> TempDir {
    let folder = project(template);
    let base = r#"(:scene :format 1 :root ((game::bat :name "bat")
        :children ((pyssel/scene-2d:node-2d :name "wing"))))"#;
    let cave = r#"(:scene :format 1 :resources ((1 :file "bat.scene")) :root ((pyssel/scene-2d:node-2d :name "cave")
        :children (((:instance 1 :name "bat" :speed 60.0d0) :changes (("wing" :rotation 2.0d0))))))"#;
    for (name, text) in [("bat.luau", BAT), ("bat.scene", base), ("cave.scene", cave)] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

impl Driver {
    fn open_by_name(&mut self, name: &str) {
        self.key(CTRL, Key::P);
        self.type_and_enter(name);
    }

    fn menu_of(&mut self, row: &str, item: &str) {
        let (pos, button) = (self.row(row).center(), PointerButton::Secondary);
        self.harness.hover_at(pos);
        for pressed in [true, false] {
            self.harness.event(Event::PointerButton { pos, button, pressed, modifiers: PLAIN });
        }
        self.settle();
        self.click(item);
    }

    fn pyssel(&self, arguments: &[&str]) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pyssel"));
        let ran = command.args(arguments).current_dir(self.file("")).output().unwrap();
        assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
        String::from_utf8(ran.stdout).unwrap()
    }
}

#[test]
fn with_the_levels_closed_all_survives_two_renames_a_moved_folder_and_a_wider_sheet() {
    let mut editor = Driver::open(with_bats(Template::Platformer));
    let picture = |editor: &Driver| {
        editor.pyssel(&[
            "render",
            "levels/1-hills.scene",
            "-o",
            ".level.png",
            "--rect=0,0,800,400",
        ]);
        std::fs::read(editor.file(".level.png")).unwrap()
    };
    let before = picture(&editor);
    (0..2).for_each(|_| editor.key(CTRL, Key::W));
    editor.open_by_name("bat.scene");
    assert_eq!(editor.harness.state().workspace().documents().len(), 1);

    editor.select("wing");
    editor.key(PLAIN, Key::F2);
    editor.type_and_enter("arm");
    assert!(editor.has("cave.scene") && editor.has("Overrides: wing → arm"));
    editor.key(PLAIN, Key::Enter);

    editor.command("rename class or property");
    editor.type_and_enter("speed");
    editor.type_and_enter("pace");
    assert!(editor.has("line 5: self.x += self.pace * delta") && editor.has("speed → pace"));
    editor.click("Apply");

    std::fs::rename(editor.file("art"), editor.file("things/pictures")).unwrap();
    editor.wait_for_text("art has moved to things/pictures,");
    editor.click("Relink…");
    editor.click("Apply");
    assert!(!editor.has("Relink…"));

    let sheet = editor.file("things/pictures/tiles/grass.png");
    let narrow = image::open(&sheet).unwrap().into_rgba8();
    let mut wide = image::RgbaImage::new(narrow.width() + 64, narrow.height());
    image::imageops::replace(&mut wide, &narrow, 0, 0);
    wide.save(&sheet).unwrap();

    editor.open_by_name("cave.scene");
    assert_eq!(editor.pose("bat/arm").rotation, 2.0);
    editor.assert_saves(":pace 60.0d0");
    assert!(picture(&editor) == before);
    editor.pyssel(&["check"]);
}

#[test]
fn after_a_click_in_files_the_keys_mean_the_file_until_the_scene_is_clicked() {
    let mut editor = Driver::open(with_bats(Template::Empty));
    editor.open_by_name("cave.scene");
    editor.select("bat");
    editor.select("bat.scene");
    editor.key(PLAIN, Key::Delete);
    assert!(editor.shows("will be missed in 1 file"));
    editor.key(PLAIN, Key::Escape);
    editor.key(PLAIN, Key::F2);
    editor.type_and_enter("cave");
    assert!(editor.shows("is there already"));
    editor.key(CTRL, Key::A);
    editor.type_and_enter("flying/owl.scene");
    assert!(editor.has("bat.scene → flying/owl.scene") && editor.file("bat.scene").exists());
    editor.key(PLAIN, Key::Enter);
    assert!(editor.read("cave.scene").contains("flying/owl.scene") && editor.has("owl.scene"));
    assert!(editor.outline() == ["bat", "bat/wing"] && !editor.document().is_unsaved());
    editor.key(CTRL, Key::D);
    editor.key(PLAIN, Key::Enter);
    assert_eq!(editor.read("flying/owl-2.scene"), editor.read("flying/owl.scene"));

    editor.select("bat");
    editor.key(PLAIN, Key::Delete);
    assert!(editor.outline().is_empty());
    (0..2).for_each(|_| editor.key(CTRL, Key::Z));
    assert!(editor.file("bat.scene").exists() && !editor.read("cave.scene").contains("owl"));
}

#[test]
fn files_are_dragged_into_a_new_folder() {
    let mut editor = Driver::open(with_bats(Template::Empty));
    editor.menu_of("cave.scene", "New Folder…");
    editor.type_and_enter("cast");
    editor.select("bat.luau");
    editor.click_at(editor.row("bat.scene").center(), CTRL);
    editor.drag(editor.row("bat.scene").center(), editor.row("cast").center());
    assert!(editor.has("Move 2 files"));
    editor.click("Apply");
    assert!(
        editor.file("cast/bat.luau").exists()
            && editor.read("cave.scene").contains("cast/bat.scene")
    );
    editor.menu_of("cast", "Show What Uses It…");
    assert!(editor.shows("used in 1 file") && editor.has("cast/bat.scene"));
}

#[test]
fn cancelling_the_preview_of_a_nodes_rename_undoes_it() {
    let mut editor = Driver::open(with_bats(Template::Empty));
    let before = editor.read("cave.scene");
    editor.open_by_name("bat.scene");
    for (answer, name) in [("Cancel", "wing"), ("Only Here", "arm")] {
        editor.select("wing");
        editor.key(PLAIN, Key::F2);
        editor.type_and_enter("arm");
        editor.click(answer);
        if answer == "Cancel" {
            editor.key(CTRL_SHIFT, Key::Z);
            assert!(editor.has("Only Here"));
            editor.key(PLAIN, Key::Escape);
        }
        assert_eq!(
            (editor.outline(), editor.read("cave.scene")),
            (vec![name.to_owned()], before.clone())
        );
    }
}

#[test]
fn a_rename_in_a_script_and_one_made_while_the_editor_was_closed_are_offered() {
    let mut editor = Driver::open(with_bats(Template::Empty));
    std::fs::write(editor.file("bat.luau"), BAT.replace("speed", "pace")).unwrap();
    editor.wait_for_text("now has pace in place of speed");
    editor.click("Update…");
    editor.click("Apply");
    assert!(editor.read("cave.scene").contains(":pace 60.0d0"));

    editor.wait_until("the files are noted", |own| {
        own.file(".home/files").read_dir().is_ok_and(|all| {
            all.flatten().any(|file| file.path().extension().is_some_and(|own| own == "json"))
        })
    });
    std::fs::rename(editor.file("bat.scene"), editor.file("owl.scene")).unwrap();
    let mut editor = editor.restart();
    editor.wait_for_text("bat.scene has moved to owl.scene");
    editor.click("Not Now");
    editor.click_text("Problems");
    editor.wait_for_text("Relink Moved Files…");
    editor.click("Relink Moved Files…");
    editor.key(PLAIN, Key::Enter);
    assert!(editor.read("cave.scene").contains("owl.scene"));
}

/// It runs itself again, with a trash of its own.
#[cfg(target_os = "linux")]
#[test]
fn a_deleted_file_goes_to_the_trash_and_its_tab_closes() {
    if std::env::var_os("PYSSEL_OWN_TRASH").is_none() {
        let data = TempDir::new().unwrap();
        let mut again = Command::new(std::env::current_exe().unwrap());
        again.arg("a_deleted_file_goes_to_the_trash").env("PYSSEL_OWN_TRASH", "1");
        let ran = again.env("XDG_DATA_HOME", data.path()).output().unwrap();
        let said = String::from_utf8_lossy(&ran.stdout);
        assert!(said.contains("ok. 1 passed"), "{said}");
        return assert!(data.path().join("Trash/files/cave.scene").exists());
    }
    let mut editor = Driver::open(with_bats(Template::Empty));
    editor.open_by_name("cave.scene");
    editor.menu_of("cave.scene", "Delete…");
    editor.click("Move to Trash");
    assert!(!editor.file("cave.scene").exists() && editor.document().title() == "level.scene");
}
