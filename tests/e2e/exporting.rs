//! Export, from the command line and from the editor.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use egui::Key;
use pyssel_editor::Template;
use tempfile::TempDir;

use crate::command_line::{Ran, finish, run};
use crate::driver::{CTRL, Driver, PLAIN};

/// A folder with a project, `game`, in it.
fn beside(template: Template) -> TempDir {
    let folder = TempDir::new().unwrap();
    template.create(&folder.path().join("game")).unwrap();
    folder
}

fn write(folder: &TempDir, path: &str, text: &str) {
    let file = folder.path().join(path);
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(file, text).unwrap();
}

fn exclude(folder: &TempDir, patterns: &[&str]) {
    let mut project = pyssel::Project::containing(&folder.path().join("game")).unwrap();
    project.export_excludes = patterns.iter().map(|own| own.to_string()).collect();
    write(folder, "game/project.pyssel", &pyssel::file::write_project(&project));
}

/// Every file and empty folder, hidden or not.
fn listing(folder: &Path) -> Vec<String> {
    let mut all = Vec::new();
    for entry in folder.read_dir().unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        let inner = entry.file_type().unwrap().is_dir().then(|| listing(&entry.path()));
        match inner.filter(|inner| !inner.is_empty()) {
            Some(inner) => all.extend(inner.iter().map(|own| format!("{name}/{own}"))),
            None => all.push(name),
        }
    }
    all.sort();
    all
}

fn export(folder: &TempDir, to: &str) -> PathBuf {
    let ran = run(folder, &format!("export game -o {to}"));
    assert_eq!(ran.status, 0, "{}", ran.err);
    folder.path().join(ran.out.trim_end())
}

/// Fails unless the export is refused with each of `words`, and everything is as it was.
#[track_caller]
fn assert_refused(folder: &TempDir, to: &str, words: &[&str]) {
    let before = listing(folder.path());
    let ran = run(folder, &format!("export game -o {to}"));
    assert!(ran.status == 1 && words.iter().all(|own| ran.err.contains(own)), "{}", ran.err);
    assert_eq!(listing(folder.path()), before);
}

fn play(program: &Path, home: &TempDir, arguments: &[&str]) -> Ran {
    let mut command = Command::new(program);
    finish(command.args(arguments).env_clear().env("HOME", home.path()).current_dir(home.path()))
}

#[test]
fn an_export_plays_with_its_project_gone_and_is_never_an_editor() {
    let (folder, home) = (beside(Template::Platformer), TempDir::new().unwrap());
    let name = export(&folder, "builds/first").file_name().unwrap().to_owned();
    let test = folder.path().join("run.replay");
    fs::copy(folder.path().join("game/tests/1-hills.replay"), &test).unwrap();
    fs::remove_dir_all(folder.path().join("game")).unwrap();
    let moved = folder.path().join("with a space");
    fs::rename(folder.path().join("builds/first"), &moved).unwrap();
    let (program, before) = (moved.join(&name), listing(&moved));

    for options in [["--frames", "30"], ["--replay", test.to_str().unwrap()]] {
        let ran = play(&program, &home, &["--headless", options[0], options[1]]);
        assert_eq!((ran.status, ran.err.as_str()), (0, ""));
    }
    assert_eq!(play(&program, &home, &["new", "other"]).status, 2);
    assert_eq!((listing(&moved), listing(home.path())), (before, Vec::new()));
    let notices = fs::read_to_string(moved.join("NOTICES.txt")).unwrap();
    for credited in ["Pyssel", "Inter", "Lucide", "Roblox", "symphonia", "Mozilla Public License"] {
        assert!(notices.contains(credited), "{credited}");
    }

    fs::rename(&program, folder.path().join(&name)).unwrap();
    let alone = play(&folder.path().join(&name), &home, &[]);
    assert!(alone.status == 1 && alone.err.contains("keep its folder whole"), "{}", alone.err);
}

#[test]
fn nothing_private_is_exported() {
    let folder = beside(Template::Walk);
    let left_out = [".env", ".git/config", "art/.secret", "run.replay", "art/deep/Hero.PSD"];
    let also = ["drafts/broken.scene", "notes.txt", "target/CACHEDIR.TAG", "target/big"];
    for path in left_out.iter().chain(&also).chain(&["art/notes.txt"]) {
        write(&folder, &format!("game/{path}"), "(");
    }
    exclude(&folder, &["*.psd", "drafts/", "/notes.txt"]);
    write(&folder, "private/key", "");
    #[cfg(unix)]
    for (target, link) in
        [("../private", "out"), (".env", "env"), ("drafts", "d"), (".", "loop"), ("gone", "dead")]
    {
        std::os::unix::fs::symlink(target, folder.path().join("game").join(link)).unwrap();
    }
    // The first is inside the project, and is no part of it.
    for to in ["game/build", "out"] {
        assert_eq!(
            listing(&export(&folder, to).with_file_name("data")),
            ["art/notes.txt", "level.luau", "level.scene", "player.luau", "project.pyssel"]
        );
    }
    assert!(
        !fs::read_to_string(folder.path().join("out/data/project.pyssel")).unwrap().contains("psd")
    );
    fs::remove_dir_all(folder.path().join("game/drafts")).unwrap();
    assert!(!run(&folder, "check game").err.contains("build"));
}

#[test]
fn a_game_that_would_not_work_is_refused_with_its_problems() {
    let folder = beside(Template::Meadow);
    for (pattern, words) in [
        ("gem.png", "needs art/gem.png, which is left out: it matches the pattern \"gem.png\""),
        ("slime.luau", "needs actors/slime.luau"),
        ("/level.scene", "needs level.scene"),
        ("art/[", "the pattern \"art/[\" is wrong"),
    ] {
        exclude(&folder, &[pattern]);
        assert_refused(&folder, "new/out", &[words]);
    }

    exclude(&folder, &["bonus.scene"]);
    fs::copy(folder.path().join("game/level.scene"), folder.path().join("game/bonus.scene"))
        .unwrap();
    let script = fs::read_to_string(folder.path().join("game/actors/gem.luau")).unwrap();
    write(&folder, "game/actors/gem.luau", &format!("local bonus = \"bonus.scene\"\n{script}"));
    write(&folder, "game/bad.luau", "local = 1");
    fs::remove_file(folder.path().join("game/art/rock.png")).unwrap();
    let all =
        ["gem.luau:1:16: the game needs bonus.scene", "bad.luau:1", "art/rock.png is missing"];
    assert_refused(&folder, "out", &all);

    fs::remove_file(folder.path().join("game/project.pyssel")).unwrap();
    assert_refused(&folder, "out", &["in no project"]);
}

#[test]
fn only_what_an_export_wrote_is_replaced() {
    let folder = beside(Template::Walk);
    write(&folder, "mine/data/thesis.txt", "");
    assert_refused(&folder, "mine", &["other files than an earlier export"]);
    assert_refused(&folder, "mine/data/thesis.txt", &["cannot export to it"]);
    for holder in [".", "game", "new/.."] {
        assert_refused(&folder, holder, &["holds the project"]);
    }

    write(&folder, "game/old.txt", "");
    fs::create_dir(folder.path().join("out")).unwrap();
    let first = export(&folder, "out");
    write(&folder, "out/README", "mine");
    fs::remove_file(folder.path().join("game/old.txt")).unwrap();
    let settings = fs::read_to_string(folder.path().join("game/project.pyssel")).unwrap();
    write(&folder, "game/project.pyssel", &settings.replace("\"game\"", "\"../My Walk!\""));

    // The last step fails, and the earlier export is whole again.
    let program = format!("out/my-walk{}", std::env::consts::EXE_SUFFIX);
    write(&folder, &program, "mine too");
    assert_refused(&folder, "out", &["is in the way"]);
    fs::remove_file(folder.path().join(&program)).unwrap();

    assert_eq!(export(&folder, "out"), folder.path().join(program));
    assert!(!first.exists() && !folder.path().join("out/data/old.txt").exists());
    assert!(folder.path().join("out/README").exists());
    write(&folder, "out/data/level.luau", "-- work done in the wrong copy");
    assert_refused(&folder, "out", &["data/level.luau", "would be lost"]);
}

#[test]
fn two_branches_patterns_merge() {
    let folder = TempDir::new().unwrap();
    for (name, patterns) in
        [("base", r#""a" "b""#), ("ours", r#""b" "c d""#), ("theirs", r#""a" "b" "e""#)]
    {
        write(&folder, name, &format!("(:project :format 1 :export-excludes ({patterns}))"));
    }
    assert_eq!(run(&folder, "merge base ours theirs").status, 0);
    fs::rename(folder.path().join("ours"), folder.path().join("project.pyssel")).unwrap();
    let mut merged = pyssel::Project::containing(folder.path()).unwrap().export_excludes;
    merged.sort();
    assert_eq!(merged, ["b", "c d", "e"]);
}

#[test]
fn the_editor_saves_first_and_exports_less_the_patterns() {
    let (mut editor, out) = (Driver::meadow(), TempDir::new().unwrap());
    let set_patterns = |editor: &mut Driver, patterns: &str| {
        editor.click("Files to Leave Out…");
        editor.click("Patterns to leave out");
        editor.key(CTRL, Key::A);
        editor.type_text(patterns);
        editor.click("Save");
        editor.fill("Folder to export to", out.path().to_str().unwrap());
    };
    fs::write(editor.file("plan.txt"), "").unwrap();
    editor.key(CTRL, Key::A);
    editor.type_and_enter("camera");
    editor.command("export");
    assert!(editor.shows("Save before exporting?") && editor.shows("level.scene"));
    editor.click("Save All");
    set_patterns(&mut editor, "*.png");
    editor.wait_for_text("Nothing was exported");
    assert!(editor.shows("which is left out") && listing(out.path()).is_empty());
    editor.key(PLAIN, Key::Enter);

    editor.command("export");
    set_patterns(&mut editor, " *.txt ");
    editor.wait_for_text("plays the game. Give");
    assert!(editor.read("project.pyssel").contains(":export-excludes (\"*.txt\")"));
    let level = fs::read_to_string(out.path().join("data/level.scene")).unwrap();
    assert!(level == editor.document().text() && !out.path().join("data/plan.txt").exists());
    editor.key(PLAIN, Key::Enter);
    editor.command("export");
    assert_eq!(editor.value_of("Folder to export to"), out.path().to_str().unwrap());
}
