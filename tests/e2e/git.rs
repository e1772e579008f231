//! Two designers and real git.

use std::fs;
use std::process::Command;

use egui::Key;
use pyssel_editor::Template;
use tempfile::TempDir;

use crate::command_line::{Ran, finish, program, run};
use crate::driver::*;

const LEVEL: &str = "levels/1-glade.scene";

fn git(editor: &Driver, arguments: &str) -> Ran {
    let mut command = Command::new("git");
    command
        .current_dir(editor.file(""))
        .env("GIT_CONFIG_NOSYSTEM", "1")
        .env("HOME", editor.file(".home"));
    command.env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE").env_remove("GIT_WORK_TREE");
    finish(
        command
            .args(["-c", "user.name=A", "-c", "user.email=a@example.org"])
            .args(arguments.split(' ')),
    )
}

/// Runs git, and waits for the editor to show what that did to the level.
fn switch(editor: &mut Driver, arguments: &str) -> Ran {
    let ran = git(editor, arguments);
    editor.wait_until(arguments, |editor| editor.document().text() == editor.read(LEVEL));
    ran
}

/// The top-down template in a repository, with each edit committed on a branch of its own.
fn with_branches(edits: [fn(&mut Driver); 2]) -> Driver {
    let mut editor = Driver::open(project(Template::TopDown));
    fs::write(editor.file(".gitignore"), ".home\n").unwrap();
    git(&editor, "init -b base");
    for _ in 0..2 {
        assert_eq!(finish(program(&editor.file("levels")).arg("git-setup")).status, 0);
    }
    assert_eq!(editor.read(".gitattributes").lines().count(), 3);
    git(&editor, "add .");
    git(&editor, "commit -m base");
    for (branch, edit) in ["theirs", "ours"].into_iter().zip(edits) {
        switch(&mut editor, &format!("checkout -b {branch} base"));
        edit(&mut editor);
        editor.key(CTRL, Key::S);
        assert_eq!(git(&editor, "commit -am edit").status, 0);
    }
    editor
}

fn place_copy(editor: &mut Driver, x: &str) {
    editor.select("slime");
    editor.key(CTRL, Key::D);
    editor.fill("Position x", x);
}

#[test]
fn edits_on_two_branches_merge_cleanly_and_a_save_then_makes_no_diff() {
    let mut editor = with_branches([
        |editor| {
            place_copy(editor, "600");
            editor.select("world");
            editor.key(PLAIN, Key::F2);
            editor.type_and_enter("forest");
        },
        |editor| place_copy(editor, "40"),
    ]);
    let ran = switch(&mut editor, "merge theirs -m merge");
    assert_eq!(ran.status, 0, "{}{}", ran.out, ran.err);
    let places = ["forest/slime-3", "forest/slime-4"].map(|path| editor.pose(path).position.x);
    assert_eq!(places, [40.0, 600.0]);
    editor.key(CTRL, Key::S);
    assert_eq!(git(&editor, "status --porcelain").out, "");
    let shown = git(&editor, "difftool -y -t pyssel base").out;
    assert!(shown.contains("~ forest: renamed from world"), "{shown}");
}

#[test]
fn a_true_conflict_stops_git_and_is_chosen_from_in_the_editor() {
    fn move_key(editor: &mut Driver, x: &str) {
        editor.select("key");
        editor.fill("Position x", x);
    }
    let mut editor = with_branches([|own| move_key(own, "10"), |own| move_key(own, "20")]);
    let ran = switch(&mut editor, "merge theirs");
    let said =
        format!("{LEVEL}: conflict: world/key: position: ours is (20, 320), theirs is (10, 320)");
    assert!(ran.status == 1 && ran.err.contains(&said), "{}", ran.err);
    editor.click("Choose…");
    editor.click("Theirs: (10, 320)");
    editor.key(CTRL, Key::S);
    assert_eq!(git(&editor, "diff theirs").out, "");
}

#[test]
fn diff_and_merge_need_no_project_and_change_nothing_when_they_refuse() {
    let folder = TempDir::new().unwrap();
    let scene = |fields| format!("(:scene :format 1 :root (a::b {fields}))");
    let files = [("base", scene(":x 1")), ("ours", scene(":x 2")), ("theirs", scene(":x 1 :y 3"))];
    for (name, text) in files.into_iter().chain([("cut", "(:scene".into()), ("empty", "".into())]) {
        fs::write(folder.path().join(name), text).unwrap();
    }
    assert_eq!(run(&folder, "merge base ours empty").err, "empty: the file is empty\n");
    let ran = run(&folder, "merge base ours cut");
    assert!(ran.status == 1 && ran.err.starts_with("cut:1:"), "{}", ran.err);
    assert_eq!(fs::read_to_string(folder.path().join("ours")).unwrap(), scene(":x 2"));
    assert_eq!(run(&folder, "merge base ours theirs").status, 0);
    assert_eq!(run(&folder, "diff base ours").out, "~ .: x: 1 → 2\n~ .: y: not set → 3\n");
}

#[cfg(unix)]
#[test]
fn diff_reads_a_version_from_a_pipe() {
    use std::io::Write;
    let folder = project(pyssel_editor::Template::Walk);
    let old = std::fs::read_to_string(folder.path().join("level.scene")).unwrap();
    let (reader, mut writer) = std::io::pipe().unwrap();
    writer.write_all(old.replace("\"player\"", "\"hero\"").as_bytes()).unwrap();
    drop(writer);
    let mut diff = crate::command_line::program(folder.path());
    let ran = finish(diff.args(["diff", "/dev/stdin", "level.scene"]).stdin(reader));
    assert_eq!(ran.out, "~ player: renamed from hero\n", "{}", ran.err);
}
