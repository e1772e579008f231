//! Recorded tests on the command line.

use std::fs;

use pyssel_editor::Template;
use tempfile::TempDir;

use crate::command_line::{finish, program, run};
use crate::driver::*;

const WALK: &str = r#"(format . 1)
(scene . "level.scene")
(emits "level.scene" "player" "reached-edge")
(press 0 "right")
(console 30 "math.round(scene:get_node('player').x)")
(end . 150)
"#;

fn walk() -> TempDir {
    let folder = project(Template::Walk);
    fs::write(folder.path().join("edge.replay"), WALK).unwrap();
    folder
}

fn replace(folder: &TempDir, file: &str, old: &str, new: &str) {
    let text = fs::read_to_string(folder.path().join(file)).unwrap();
    assert!(text.contains(old), "{file} has no {old}");
    fs::write(folder.path().join(file), text.replace(old, new)).unwrap();
}

#[test]
fn check_names_each_run_with_its_frames_and_what_a_failed_one_missed() {
    let folder = walk();
    let ran = run(&folder, "check");
    assert_eq!((ran.status, &*ran.err), (0, ""));
    assert_eq!(
        ran.out,
        "edge.replay: 150 frames, passed\nRuns: 1 passed, 0 failed. Problems: 0.\n"
    );

    replace(&folder, "level.scene", ":name \"player\"", ":name \"player\" :velocity 5");
    let ran = run(&folder, "check level.scene");
    assert_eq!(ran.status, 1);
    assert!(ran.out.starts_with("edge.replay: 150 frames, FAILED\n"));
    assert_eq!(ran.err, "edge.replay: missed \"player emits reached-edge\": it never happened\n");

    replace(&folder, "level.scene", "\"player\"", "\"hero\"");
    assert!(run(&folder, "check edge.replay").err.contains("level.scene has no node \"player\""));
}

#[test]
fn check_lists_a_projects_problems_and_a_damaged_recording() {
    let folder = walk();
    replace(&folder, "edge.replay", "(end . 150)", "(end . 1");
    replace(&folder, "level.scene", ":name \"player\"", ":name \"player\" :mood 5");
    fs::write(folder.path().join("bad.luau"), "local = 1").unwrap();
    let ran = run(&folder, "check .");
    assert_eq!(ran.status, 1);
    for start in ["bad.luau:1:", "level.scene:7:", "edge.replay:6:1: this is no line"] {
        assert!(ran.err.lines().any(|line| line.starts_with(start)), "no {start} in {}", ran.err);
    }
    assert!(ran.out.ends_with("Runs: 0 passed, 1 failed. Problems: 2.\n"), "{}", ran.out);
}

#[test]
fn play_replays_a_recording() {
    let folder = walk();
    for line in ["play . --headless --replay edge.replay", "play --replay edge.replay --headless"] {
        let ran = run(&folder, line);
        assert_eq!((ran.status, &*ran.out, &*ran.err), (0, "80\n", ""));
    }
    assert_eq!(run(&folder, "play --replay edge.replay --headless --frames 9").out, "");
    assert_eq!(run(&folder, "play . --headless --replay gone.replay").status, 1);
}

#[test]
fn the_samples_ship_a_winning_run_of_each_level() {
    for template in [Template::Platformer, Template::TopDown] {
        let folder = project(template);
        let ran = run(&folder, "check");
        assert_eq!((ran.status, &*ran.err), (0, ""));
        for level in fs::read_dir(folder.path().join("levels")).unwrap() {
            let level = level.unwrap().file_name().into_string().unwrap();
            let test = format!("tests/{}", level.replace(".scene", ".replay"));
            assert!(ran.out.contains(&format!("{test}: ")), "{template} has no {test}");
            let text = fs::read_to_string(folder.path().join(test)).unwrap();
            assert!(
                text.contains(&format!("(emits \"levels/{level}\""))
                    && text.contains("\"reached\")")
            );
        }
    }
}

#[test]
fn check_fails_when_a_platform_that_a_run_needs_is_removed() {
    let mut editor = Driver::open(project(Template::Platformer));
    editor.select("lift");
    editor.key(PLAIN, egui::Key::Delete);
    editor.key(CTRL, egui::Key::S);
    let ran = finish(program(&editor.file("")).arg("check"));
    assert_eq!(ran.status, 1);
    assert!(ran.out.ends_with("Runs: 2 passed, 1 failed. Problems: 0.\n"), "{}", ran.out);
    assert_eq!(ran.err, "tests/1-hills.replay: missed \"exit emits reached\": it never happened\n");
}
