//! Importing, in the editor and from the command line.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::Key;
use pyssel_editor::Template;
use tempfile::TempDir;

use crate::command_line::{nodes, run};
use crate::driver::*;
use crate::viewport_aids::DesktopFile;

const CASTLE: &str = include_str!("../../../editor/import/tests/import/ldtk/castle.ldtk");
const YARD: &str = "levels/castle/Yard.scene";

/// Each pixel's red and green are four times its x and y.
fn write_castle(folder: &Path, text: &str) -> PathBuf {
    fs::create_dir_all(folder.join("art")).unwrap();
    let sheet =
        image::RgbImage::from_fn(54, 37, |x, y| image::Rgb([4 * x as u8, 4 * y as u8, 255]));
    sheet.save(folder.join("art/stones.png")).unwrap();
    fs::write(folder.join("castle.ldtk"), text).unwrap();
    folder.join("castle.ldtk")
}

impl Driver {
    fn drop_files(&mut self, files: &[&Path]) {
        for file in files {
            self.harness.input_mut().dropped_files.push(Arc::new(DesktopFile(file.into())));
        }
        self.settle();
    }

    fn close_report(&mut self, text: &str) {
        self.wait_until("the report shows", |editor| editor.has("Copy") && editor.has("OK"));
        assert!(self.shows(text), "the report lacks {text}");
        self.click("OK");
    }
}

#[test]
fn an_imported_level_is_played_once_it_has_a_character_and_a_solid_value() {
    let (mut editor, desktop) = (Driver::open(project(Template::Empty)), TempDir::new().unwrap());
    editor.click("File");
    editor.click("Import…");
    editor.type_and_enter("nowhere.ldtk");
    assert!(editor.shows("There is no such file"));
    editor.key(CTRL, Key::A);
    editor.type_and_enter(write_castle(desktop.path(), CASTLE).to_str().unwrap());
    editor.close_report("its scene is levels/castle.scene");
    assert_eq!(editor.outline()[0], "Yard");

    editor.key(CTRL, Key::P);
    editor.type_and_enter("yard");
    editor.select("Ground values");
    let palette = editor.widget("Tile palette").rect();
    editor.click_at(palette.min + egui::Vec2::splat(palette.height() / 2.0), PLAIN);
    editor.click("Solid");
    editor.select("Yard");
    editor.key(CTRL, Key::A);
    editor.type_and_enter("platformer controller");
    editor.drag(editor.on_screen(0.0, 0.0), editor.on_screen(20.0, 10.0));
    editor.key(CTRL, Key::S);

    let mut tree = crate::command_line::program(&editor.file(""));
    let ran = crate::command_line::finish(tree.args(["tree", YARD, "--frames", "60"]));
    let nodes = nodes(&ran);
    let player = nodes.iter().find(|node| node["path"] == "platformer-controller").unwrap();
    let height = player["global_position"][1].as_f64().unwrap();
    assert!((39.0..=41.0).contains(&height), "it stands at {height}, and not on the stone");
}

#[test]
fn dropping_a_file_again_asks_before_an_edit_is_lost() {
    let (mut editor, desktop) = (Driver::open(project(Template::Empty)), TempDir::new().unwrap());
    let broken = desktop.path().join("broken.ldtk");
    fs::write(&broken, "{ \"defs\"").unwrap();
    editor.drop_files(&[&broken, &write_castle(desktop.path(), CASTLE)]);
    editor.close_report("broken.ldtk:1:8: EOF");
    let edited = editor.read(YARD).replace("The yard", "My yard");
    fs::write(editor.file(YARD), &edited).unwrap();

    editor.drop_files(&[&write_castle(desktop.path(), &CASTLE.replace("\"The ", "\"A "))]);
    editor.wait_for_text("Replace edited files?");
    editor.key(PLAIN, Key::Enter);
    editor.close_report("Yard.scene is kept as you edited it");
    assert_eq!(editor.read(YARD), edited);
    let title = |editor: &Driver, level| {
        editor.tree().property(editor.node(level), "title").unwrap().to_string()
    };
    assert_eq!(title(&editor, "Cellar"), "\"A cellar\"");

    editor.click("File");
    editor.click("Import…");
    editor.select("castle.ldtk");
    editor.wait_for_text("Replace edited files?");
    editor.click(YARD);
    editor.click("Replace and Import");
    editor.close_report("1 file written");
    assert_eq!(title(&editor, "Yard"), "\"A yard\"");
}

#[test]
fn the_command_prints_its_scenes_and_refuses_to_lose_an_edit() {
    let folder = TempDir::new().unwrap();
    write_castle(folder.path(), CASTLE);
    let import = |flag| run(&folder, &format!("import castle.ldtk --into game{flag}"));
    let first = import("");
    assert_eq!((first.status, &*first.err), (0, ""));
    assert!(
        first.out.replace('\\', "/").starts_with("game/levels/castle.scene\n"),
        "{}",
        first.out
    );
    assert_eq!(
        run(&folder, &format!("fmt --check game/{YARD} game/entities/castle/Guard.scene")).status,
        0
    );
    assert_eq!(run(&folder, "check game").status, 0);

    let yard = folder.path().join("game").join(YARD);
    fs::write(&yard, "mine").unwrap();
    write_castle(folder.path(), &CASTLE.replace("\"The ", "\"A "));
    let refused = import("");
    assert!(
        refused.status == 1 && refused.err.contains("Yard.scene: it was edited"),
        "{}",
        refused.err
    );
    assert_eq!(
        (import(" --keep-edited").status, fs::read_to_string(&yard).unwrap()),
        (0, "mine".into())
    );
    assert_eq!(import(" --overwrite").status, 0);
    assert!(fs::read_to_string(&yard).unwrap().contains("A yard"));
}

#[test]
fn an_entity_shows_its_tile_in_each_of_the_ways_that_ldtk_has() {
    // The guard is 40 by 20 with its corner at 20, 28. Its tile is 16 a side, at 19, 19 in the sheet.
    let ways = [
        ("FitInside", [(31, 29, Some([1, 1])), (21, 29, None)]),
        ("Cover", [(21, 29, Some([0, 8])), (59, 47, Some([15, 15]))]),
        ("Stretch", [(21, 28, Some([0, 0])), (59, 47, Some([15, 15]))]),
        ("Repeat", [(37, 45, Some([1, 1])), (59, 29, Some([7, 1]))]),
        ("NineSlice", [(22, 30, Some([2, 2])), (57, 45, Some([13, 13]))]),
        ("FullSizeCropped", [(32, 32, Some([0, 0])), (32, 31, None)]),
        ("FullSizeUncropped", [(47, 47, Some([15, 15])), (48, 33, None)]),
    ];
    for (way, pixels) in ways {
        let mut project: serde_json::Value = serde_json::from_str(CASTLE).unwrap();
        project["defs"]["entities"][0]["tileRenderMode"] = way.into();
        project["defs"]["entities"][0]["nineSliceBorders"] = [4; 4].into();
        let level = &mut project["levels"][0];
        level["bgRelPath"].take();
        let guard = &mut level["layerInstances"][0]["entityInstances"][0];
        (guard["width"], guard["height"]) = (40.into(), 20.into());
        let folder = TempDir::new().unwrap();
        write_castle(folder.path(), &project.to_string());
        assert_eq!(run(&folder, "import castle.ldtk --into game").status, 0);
        assert_eq!(
            run(&folder, &format!("render game/{YARD} -o out.png --rect=0,0,128,64")).status,
            0
        );
        let picture = image::open(folder.path().join("out.png")).unwrap().into_rgb8();
        for (x, y, within) in pixels {
            let wanted =
                within.map_or([0x20, 0x30, 0x40], |[x, y]| [4 * (19 + x), 4 * (19 + y), 255]);
            assert_eq!(picture.get_pixel(x, y).0, wanted, "{way} at {x}, {y}");
        }
    }
}
