//! What all importers share: where files go, importing again, and writing all or nothing.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::fs;

use pyssel_document::Workspace;
use pyssel_import::Edited;
use pyssel_scene::{Project, ProjectPath, refuse};
use serde_json::json;

use crate::ldtk::castle;
use crate::support::Desk;

const YARD: &str = "levels/castle/Yard.scene";

fn path(text: &str) -> ProjectPath {
    ProjectPath::new(text).unwrap()
}

/// Hidden files and empty folders too.
fn contents(folder: &std::path::Path) -> BTreeMap<std::path::PathBuf, Vec<u8>> {
    let entries = folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
    entries
        .flat_map(|own| {
            contents(&own).into_iter().chain([(own.clone(), fs::read(own).unwrap_or_default())])
        })
        .collect()
}

fn with_title(desk: &Desk, title: &str) -> std::path::PathBuf {
    castle(desk, |all| {
        all["levels"][0]["fieldInstances"][0]["__value"] = json!(title);
        all["levels"][1]["fieldInstances"][0]["__value"] = json!(title);
    })
}

#[test]
fn a_new_project_starts_with_the_file_and_an_old_one_keeps_its_settings() {
    let desk = Desk::default();
    let report = desk.import(&castle(&desk, |_| {})).unwrap();
    assert_eq!(report.scenes[..2], [path("levels/castle.scene"), path(YARD)]);
    assert_eq!(
        Project::containing(&desk.project()).unwrap().main_scene.as_ref(),
        Some(&report.scenes[0])
    );

    let own = "(:project :format 1 :main-scene \"mine.scene\")";
    fs::write(desk.project().join(Project::FILE_NAME), own).unwrap();
    let again = desk.import(&desk.source("castle.ldtk")).unwrap();
    assert_eq!((again.scenes, again.written), (report.scenes, vec![]));
    assert_eq!(desk.read(Project::FILE_NAME), own);
}

#[test]
fn importing_again_updates_all_but_what_was_edited() {
    let desk = Desk::default();
    desk.import(&with_title(&desk, "First")).unwrap();
    let cellar = desk.project().join("levels/castle/Cellar.scene");
    fs::write(&cellar, fs::read_to_string(&cellar).unwrap().replace('\n', "\r\n")).unwrap();
    let edited = desk.read(YARD).replace("First", "Mine");
    fs::write(desk.project().join(YARD), &edited).unwrap();
    let plan = |title| desk.plan(&with_title(&desk, title)).unwrap();
    assert_eq!(plan("First").edited(), [Edited { path: path(YARD), is_outdated: false }]);

    let report = plan("Second").write(&[]).unwrap();
    assert_eq!((report.kept, desk.read(YARD)), (vec![path(YARD)], edited));
    assert!(fs::read_to_string(cellar).unwrap().contains("Second"));
    assert_eq!(plan("Second").edited(), [Edited { path: path(YARD), is_outdated: true }]);
    plan("Second").write(&[path(YARD)]).unwrap();
    assert!(desk.read(YARD).contains("Second"));
    assert_eq!(plan("Third").edited(), []);
}

#[test]
fn an_edit_made_after_planning_is_kept() {
    let desk = Desk::default();
    desk.import(&with_title(&desk, "First")).unwrap();
    let plan = desk.plan(&with_title(&desk, "Second")).unwrap();
    fs::write(desk.project().join(YARD), "mine").unwrap();
    assert_eq!(plan.write(&[]).unwrap().kept, [path(YARD)]);
    assert_eq!(desk.read(YARD), "mine");
}

#[test]
fn sources_of_one_name_and_the_projects_own_files_keep_apart() {
    let (desk, other) = (Desk::default(), Desk::default());
    fs::create_dir_all(desk.project().join("art")).unwrap();
    fs::write(desk.project().join("art/stones.png"), "mine").unwrap();
    let first = desk.import(&with_title(&desk, "First")).unwrap();
    let second = desk.import(&with_title(&other, "Second")).unwrap();
    assert!(second.written.iter().all(|own| !first.written.contains(own)));
    assert_eq!(desk.read("art/stones.png"), "mine");
    for (report, title) in [(&first, "First"), (&second, "Second")] {
        let (tree, root) = desk.load(&report.scenes[1]);
        assert_eq!(
            tree.property(root, "title").unwrap(),
            pyssel_scene::Value::String(title.into())
        );
    }
    assert_eq!(desk.import(&other.source("castle.ldtk")).unwrap().scenes, second.scenes);
    assert_eq!(pyssel_import::sources(&desk.project()).len(), 2);
}

#[test]
fn what_the_source_has_lost_stays_and_is_listed() {
    let desk = Desk::default();
    desk.import(&castle(&desk, |_| {})).unwrap();
    let file = castle(&desk, |all| _ = all["levels"].as_array_mut().unwrap().remove(0));
    let notes = desk.import(&file).unwrap().notes;
    assert!(matches!(&notes[..], [only] if only.text.contains(YARD)), "{notes:?}");
    assert!(desk.project().join(YARD).exists());
}

#[test]
fn a_failure_or_a_cancel_at_any_step_leaves_nothing() {
    let desk = Desk::default();
    let file = with_title(&desk, "First");
    for last in 0.. {
        let steps = std::rc::Rc::new(Cell::new(0));
        let progress = move |_: f32, _: &str| {
            if steps.replace(steps.get() + 1) == last {
                refuse!("it was cancelled");
            }
            Ok(())
        };
        let plan = pyssel_import::plan(&file, &desk.project(), progress.clone());
        match plan.and_then(|plan| plan.write_with(&[], &progress)) {
            Ok(_) if last > 10 => break,
            Ok(_) => panic!("it told of only {last} steps"),
            Err(error) => assert!(error.cause().contains("cancelled") && !desk.project().exists()),
        }
    }

    let cellar = desk.project().join("levels/castle/Cellar.scene");
    let mut permissions = cellar.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(cellar, permissions).unwrap();
    fs::remove_dir_all(desk.project().join("tiles")).unwrap();
    let before = contents(&desk.project());
    let error = desk.import(&with_title(&desk, "Second")).unwrap_err();
    assert!(error.to_string().contains("Cellar.scene: cannot write it"), "{error}");
    assert!(contents(&desk.project()) == before);
}

#[test]
fn a_broken_file_is_refused_at_its_place() {
    let desk = Desk::default();
    let error = desk.import(&desk.write("cut.ldtk", "{\n \"jsonVersion\": \"1.5")).unwrap_err();
    assert_eq!(error.place().unwrap().position, Some((2, 20)));
    let error = desk.import(&desk.write("notes.txt", "")).unwrap_err();
    assert!(error.cause().contains("not a file of Tiled, LDtk or Godot"));
    assert!(!desk.project().exists());
}

#[test]
fn only_real_images_are_copied_and_other_formats_become_png() {
    let desk = Desk::default();
    desk.write("private.png", "a password");
    desk.image("sheet.bmp", 54, 37);
    let square = r#"<svg xmlns="http://www.w3.org/2000/svg" width="54" height="37"><rect width="9" height="9" fill="red"/></svg>"#;
    desk.write("drawn.svg", square);
    let import = |name: &str| {
        desk.import(&castle(&desk, |all| all["defs"]["tilesets"][0]["relPath"] = json!(name)))
            .unwrap()
    };
    assert!(import("private.png").notes[0].text.contains("it is not a PNG"));
    assert!(contents(&desk.project()).values().all(|bytes| bytes != b"a password"));
    for (name, copy, pixel) in [
        ("sheet.bmp", "art/sheet.png", [3, 4, 255, 255]),
        ("drawn.svg", "art/drawn.png", [255, 0, 0, 255]),
    ] {
        import(name);
        assert_eq!(
            image::open(desk.project().join(copy)).unwrap().into_rgba8().get_pixel(3, 4).0,
            pixel
        );
    }
}

#[test]
fn a_missing_image_that_is_put_in_its_place_is_used_from_then_on() {
    let desk = Desk::default();
    let file = castle(&desk, |all| all["defs"]["tilesets"][0]["relPath"] = json!("lost.png"));
    assert!(desk.import(&file).unwrap().notes[0].text.contains("put its image at art/lost.png"));
    fs::copy(desk.source("art/stones.png"), desk.project().join("art/lost.png")).unwrap();
    assert_eq!(desk.import(&file).unwrap().written, []);
}

#[test]
fn an_image_in_the_project_is_used_where_it_is() {
    let desk = Desk::default();
    let file = castle(&desk, |_| {});
    let report =
        pyssel_import::plan(&file, &desk.source(""), |_, _| Ok(())).unwrap().write(&[]).unwrap();
    assert!(report.written.iter().all(|own| !own.as_str().contains("stones")), "{report:?}");
}

#[cfg(unix)]
#[test]
fn a_linked_folder_does_not_lead_out() {
    let desk = Desk::default();
    let file = castle(&desk, |_| {});
    fs::create_dir_all(desk.project()).unwrap();
    std::os::unix::fs::symlink(desk.source("art"), desk.project().join("levels")).unwrap();
    assert!(desk.import(&file).unwrap_err().cause().contains("leads out of the project"));
    assert_eq!(desk.source("art").read_dir().unwrap().count(), 1);
}

#[test]
fn a_file_that_was_moved_in_the_editor_is_updated_where_it_is() {
    let desk = Desk::default();
    let first = desk.import(&with_title(&desk, "First")).unwrap();
    let ledger = desk.read(".pyssel-imports");
    let mut workspace = Workspace::open(&desk.project(), pyssel_ui::registry().into()).unwrap();
    let moves = [(YARD, "start.scene"), ("art", "pictures"), ("classes/ldtk-castle", "code")];
    let moves = moves.map(|(from, to)| (path(from), path(to)));
    workspace.apply(workspace.plan_move(&moves).unwrap()).unwrap();
    workspace.undo().unwrap();
    assert_eq!(desk.read(".pyssel-imports"), ledger);
    workspace.redo().unwrap();
    assert_eq!(desk.import(&desk.source("castle.ldtk")).unwrap().written, []);

    let plan = desk.plan(&with_title(&desk, "Second")).unwrap();
    assert_eq!(plan.edited(), []);
    let second = plan.write(&[]).unwrap();
    assert_eq!((second.scenes.len(), second.notes), (first.scenes.len(), vec![]));
    assert!(desk.read("start.scene").contains("Second"));
    assert!(moves.iter().all(|(from, _)| !desk.project().join(from.as_str()).exists()));
    let (tree, root) = desk.load(&second.scenes[0]);
    assert!(tree.find_node(root, "Yard").is_some());
}
