//! Every refusal and limit, through each command that reads files and through the editor.

use std::fs;
use std::path::Path;
use std::process::Command;

use pyssel_editor::Template;
use tempfile::TempDir;

use crate::command_line::{Ran, finish, program};
use crate::driver::*;

/// Each reads `bad.scene`. Those at the start make its nodes, and those at the end need no project.
const COMMANDS: [&str; 9] = [
    "tree bad.scene",
    "render bad.scene -o out.png --rect=0,0,8,8",
    "play bad.scene --headless --frames 1",
    "check",
    "fmt bad.scene",
    "diff level.scene bad.scene",
    "merge level.scene bad.scene level.scene",
    "merge level.scene level.scene bad.scene",
    "merge bad.scene level.scene level.scene",
];
const OF_NODES: &[&str] = COMMANDS.split_at(4).0;
const OF_PROJECTS: &[&str] = COMMANDS.split_at(5).0;

const NODE: &str = "pyssel/scene-2d:node-2d";

fn scene(sections: &str) -> String {
    format!("(:scene :format 1 {sections})")
}

fn with_files(files: impl IntoIterator<Item = (impl AsRef<Path>, String)>) -> TempDir {
    let folder = project(Template::Empty);
    files.into_iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

/// With at most 2 GiB of data, where the system can hold a program to that.
fn run_capped(folder: &TempDir, arguments: &str) -> Ran {
    let mut command = program(folder.path());
    if cfg!(target_os = "linux") {
        command = Command::new("prlimit");
        command.current_dir(folder).args(["--data=2147483648", env!("CARGO_BIN_EXE_pyssel")]);
    }
    finish(command.args(arguments.split(' ')))
}

#[track_caller]
fn assert_refused(folder: &TempDir, commands: &[&str], words: &[&str]) {
    let state = || {
        ["bad.scene", "level.scene"].map(|name| {
            fs::metadata(folder.path().join(name)).and_then(|file| file.modified()).ok()
        })
    };
    let before = state();
    for command in commands {
        let Ran { status, out, err } = run_capped(folder, command);
        let is_said = |word: &&str| err.contains(word) || *command == "check" && out.contains(word);
        assert!(status == 1 && words.iter().all(is_said), "{command}: {status}, {words:?}: {err}");
        assert_eq!(state(), before, "{command}");
    }
}

/// What is wrong with a text by itself, and a word of what is said about it.
fn bad_texts() -> Vec<(String, &'static str)> {
    let value = |value: &str| scene(&format!(":root ({NODE} :x {value})"));
    let nested =
        format!("{}({NODE}){}", format!("(({NODE}) :children (").repeat(512), "))".repeat(512));
    vec![
        (format!("(:scene :format 1 :root ({NODE}"), "cut off"),
        (scene("\n<<<<<<< HEAD\n"), "conflict marker"),
        ("(:scene :format 2)".into(), "newer Pyssel"),
        (value("#.(quit)"), "reader macro"),
        (value("(:resource 4)"), "resource 4 is not in"),
        (scene(":resources ((1 :file \"../a.png\"))"), "leads out of the project"),
        (scene(&format!(":root {nested}")), "limit of 512 deep"),
        ("(".repeat(1_000_000), "expected :scene"),
        (scene(&format!(":root {}", "(".repeat(1_000_000))), "expected a class"),
        (value(&"(:list ".repeat(1_000_000)), "limit of 64 deep"),
        (value(&"#|".repeat(1_000_000)), "never ends"),
    ]
}

#[test]
fn a_malformed_scene_is_refused_by_every_command_with_its_place() {
    for (text, cause) in bad_texts() {
        let line = if cause == "conflict marker" { "bad.scene:2:" } else { "bad.scene:1:" };
        assert_refused(&with_files([("bad.scene", text)]), &COMMANDS, &[line, cause]);
    }
}

#[test]
fn the_editor_says_why_a_scene_does_not_open() {
    let mut editor = Driver::open(multiplying(|_| {}));
    let open = |editor: &mut Driver, cause: &str| {
        editor.key(CTRL, egui::Key::P);
        editor.type_and_enter("bad.scene");
        assert!(editor.shows("The scene cannot be opened") && editor.shows(cause), "{cause}");
        assert_eq!(editor.document().title(), "level.scene");
        editor.key(PLAIN, egui::Key::Escape);
    };
    open(&mut editor, "past the limit of 5000000");
    for (text, cause) in bad_texts() {
        fs::write(editor.file("bad.scene"), text).unwrap();
        open(&mut editor, cause);
    }
}

#[test]
fn a_file_past_the_size_limit_is_not_read() {
    let folder = project(Template::Empty);
    let sparse = fs::File::create(folder.path().join("bad.scene")).unwrap();
    sparse.set_len(pyssel::file::MAX_FILE_BYTES + 1).unwrap();
    assert_refused(&folder, &COMMANDS, &["bad.scene", "limit of 256 MiB"]);
}

#[test]
fn tiny_values_are_refused_before_they_fill_the_memory() {
    for (items, limit) in [
        ("1 ".repeat(120_000_000), "limit of 10000000 values"),
        (symbols("a", 600_000), "limit of 500000 different symbols"),
    ] {
        let text = scene(&format!(":root ({NODE} :x (:list {items}))"));
        assert_refused(
            &with_files([("bad.scene", text)]),
            &COMMANDS[..1],
            &["bad.scene:1:", limit],
        );
    }
}

fn symbols(prefix: &str, count: usize) -> String {
    (0..count).map(|index| format!("{prefix}{index} ")).collect()
}

#[test]
fn a_merge_that_would_be_past_a_limit_changes_nothing() {
    let side = |name| scene(&format!(":root ({NODE} :{name} (:list {}))", symbols(name, 260_000)));
    let base = scene(&format!(":root ({NODE})"));
    let folder = with_files([("base", base), ("bad.scene", side("a")), ("theirs", side("b"))]);
    assert_refused(&folder, &["merge base bad.scene theirs"], &["bad.scene", "different symbols"]);
}

#[test]
fn short_runs_cannot_stand_for_more_cells_than_the_limit() {
    let run = |y| format!("(0 {} \"0:0,0*16384\")", y * 32);
    let layer = format!("({NODE} :cells (:cells {}))", String::from_iter((0..100).map(run)));
    let text = scene(&format!(":root (({NODE}) :children ({}))", layer.repeat(100)));
    let words = ["bad.scene:1:", "limit of 131072 chunks"];
    assert_refused(&with_files([("bad.scene", text)]), &COMMANDS[..1], &words);
}

/// Ten scenes, each with ten instances of the next.
fn multiplying(change_last: impl Fn(&mut String)) -> TempDir {
    let holding = |next: usize| {
        let children = "(:instance 1)".repeat(10);
        scene(&format!(
            ":resources ((1 :file \"{next}.scene\")) :root (({NODE}) :children ({children}))"
        ))
    };
    let mut last =
        scene(&format!(":root (({NODE}) :children ({}))", format!("({NODE})").repeat(10)));
    change_last(&mut last);
    let between = (1..9).map(|index| (format!("{index}.scene"), holding(index + 1)));
    with_files(between.chain([("bad.scene".into(), holding(1)), ("9.scene".into(), last)]))
}

#[test]
fn scenes_that_multiply_to_billions_of_nodes_or_loop_are_refused() {
    // `check` would go on to make the million nodes of those that are within the limit.
    let commands =
        OF_PROJECTS.iter().map(|&own| if own == "check" { "check bad.scene" } else { own });
    let commands = Vec::from_iter(commands);
    assert_refused(&multiplying(|_| {}), &commands, &["bad.scene", "past the limit of 5000000"]);
    let back = scene(":resources ((1 :file \"bad.scene\")) :root (:instance 1)");
    let looping = multiplying(|last| last.clone_from(&back));
    assert_refused(&looping, &commands, &["bad.scene → 1.scene", "9.scene → bad.scene"]);
}

#[test]
fn resource_files_that_multiply_a_problem_tell_it_once() {
    let naming = |next: usize| {
        let entries = (1..=10).map(|number| format!("({number} :file \"{next}.resource\")"));
        format!(":resources ({}) :root (a::b)", String::from_iter(entries))
    };
    let resources = (0..10).map(|index| {
        (format!("{index}.resource"), format!("(:resource :format 1 {})", naming(index + 1)))
    });
    let folder = with_files(resources.chain([("bad.scene".into(), scene(&naming(0)))]));
    let ran = run_capped(&folder, "tree bad.scene");
    assert!(ran.err.contains("10.resource") && ran.err.lines().count() < 1000);
}

#[test]
fn a_wrong_value_stops_only_what_makes_the_nodes() {
    let text = scene(&format!(":root ({NODE} :rotation \"left\")"));
    let folder = with_files([("bad.scene", text)]);
    assert_refused(&folder, OF_NODES, &["bad.scene:1:", "is a number; not \"left\""]);
    for command in &COMMANDS[OF_NODES.len()..7] {
        assert_eq!(run_capped(&folder, command).status, 0, "{command}");
        assert!(fs::read_to_string(folder.path().join("bad.scene")).unwrap().contains("\"left\""));
    }
}

#[test]
fn an_image_past_the_limit_or_a_malformed_resource_fails_what_makes_the_nodes() {
    for (file, cause) in [("wide.png", "16384 pixels a side"), ("cut.resource", "cut off")] {
        let text = scene(&format!(":resources ((1 :file \"{file}\")) :root ({NODE})"));
        let folder = with_files([("bad.scene", text), ("cut.resource", "(:resource".into())]);
        image::RgbaImage::new(16_385, 1).save(folder.path().join("wide.png")).unwrap();
        assert_refused(&folder, OF_NODES, &[file, cause]);
    }
}

#[test]
fn malformed_settings_are_refused_by_all_that_need_the_project() {
    let many = String::from_iter((0..100_000).map(|index| format!(":x{index} 1 ")));
    for (settings, cause) in [
        (":name \"a\" :name \"b\"".into(), ":name is given twice"),
        (format!(":odd {}", "(".repeat(1_000_000)), "cut off"),
        (many, "limit of 1000 settings"),
    ] {
        let settings = format!("(:project :format 1 {settings})");
        let folder = with_files([("bad.scene", String::new()), ("project.pyssel", settings)]);
        assert_refused(&folder, OF_PROJECTS, &["project.pyssel:1:", cause]);
    }
}
