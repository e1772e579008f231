//! A change to many files that fails, or is killed, half way.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::fixture::path;
use crate::refactoring::{apply, moving, on_disk, open, project};

#[test]
fn a_write_or_a_move_that_fails_changes_nothing() {
    let (folder, mut workspace) = project();
    workspace.open_scene(&path("red-bat.scene")).unwrap();
    let (before, draft) = (on_disk(folder.path()), workspace.active().text());
    for file in ["actors/bat.luau", "project.pyssel", "red-bat.scene"] {
        let file = folder.path().join(file);
        let writable = file.metadata().unwrap().permissions();
        let mut read_only = writable.clone();
        read_only.set_readonly(true);
        std::fs::set_permissions(&file, read_only).unwrap();
        let said =
            workspace.apply(moving(&workspace, "actors", "cast/all").unwrap()).err().unwrap();
        assert!(said.to_string().contains("read-only"), "{said}");
        assert_eq!(on_disk(folder.path()), before);
        std::fs::set_permissions(&file, writable).unwrap();
    }
    let plan = moving(&workspace, "actors", "cast").unwrap();
    std::fs::create_dir(folder.path().join("cast")).unwrap();
    assert!(workspace.apply(plan).is_err());
    std::fs::remove_dir(folder.path().join("cast")).unwrap();
    assert_eq!((on_disk(folder.path()), workspace.active().text()), (before, draft));
    assert_eq!(workspace.undo_label(), None);
}

/// It runs itself as the editor that is killed.
#[test]
fn an_editor_that_is_killed_leaves_the_project_as_it_was_or_as_it_was_to_be() {
    const NAME: &str = "refactoring_faults::an_editor_that_is_killed";
    if let Some(folder) = std::env::var_os("PYSSEL_VICTIM") {
        let mut workspace = open(folder.as_ref());
        apply(&mut workspace, |own| moving(own, "actors", "cast/all"));
        println!("\nbegun");
        // More than it has time for, yet not for ever if nothing kills it.
        return (0..5000).for_each(|_| workspace.undo().and_then(|_| workspace.redo()).unwrap());
    }
    let (folder, mut workspace) = project();
    let before = on_disk(folder.path());
    apply(&mut workspace, |own| moving(own, "actors", "cast/all"));
    let (after, mut random) = (on_disk(folder.path()), fastrand::Rng::with_seed(1));
    let mut rolled_back = 0;
    for round in 1.. {
        let (folder, _) = project();
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args([NAME, "--nocapture"]).env("PYSSEL_VICTIM", folder.path());
        let mut victim = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(victim.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap() == "begun"));
        std::thread::sleep(Duration::from_micros(random.u64(..30_000)));
        victim.kill().and_then(|()| victim.wait()).unwrap();
        rolled_back +=
            open(folder.path()).rolled_back().cloned().map(Result::unwrap).iter().count();
        let mut now = on_disk(folder.path());
        // An undo removes the folders that it has emptied last of all.
        now.retain(|path, _| path != "cast" || folder.path().join("cast/all").exists());
        assert!(now == before || now == after, "{now:#?}");
        if round >= 20 && rolled_back >= 3 {
            break;
        }
        assert!(round < 500, "no kill came in the middle of a change");
    }
}

#[test]
fn a_record_that_came_with_a_project_cannot_reach_hidden_files() {
    let (folder, _) = project();
    let record = r#"{"writes": [], "new_folders": [], "moves": [[".hook", "giant.luau"]]}"#;
    std::fs::write(folder.path().join(".pyssel-unfinished"), record).unwrap();
    assert!(open(folder.path()).rolled_back().unwrap().is_err());
    assert!(!folder.path().join(".hook").exists());
}
