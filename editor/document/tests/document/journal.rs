//! A journal that is dropped leaves what a killed editor does.

use std::fs;

use pyssel_document::{Journal, Recovered, Workspace};
use tempfile::TempDir;

use crate::fixture::*;
use crate::outside_changes::{STATS, set_health};

fn start(folder: &TempDir, home: &TempDir) -> (Workspace, Journal, Recovered) {
    let mut workspace = reopen(folder);
    let (journal, recovered) = Journal::open(home.path(), &mut workspace).unwrap();
    (workspace, journal, recovered)
}

fn keep(journal: &mut Journal, workspace: &Workspace) {
    while let Some(wait) = journal.follow(workspace) {
        std::thread::sleep(wait);
    }
    journal.flush().unwrap();
}

#[test]
fn every_kind_of_unsaved_work_comes_back_until_it_is_given_up() {
    let ((folder, _), home) = (level(), TempDir::new().unwrap());
    fs::write(folder.path().join("stats.resource"), STATS).unwrap();
    fs::write(folder.path().join("a.luau"), "").unwrap();
    let (mut workspace, mut journal, _) = start(&folder, &home);
    set_health(&mut workspace, 8);
    let script = workspace.open_script(&path("a.luau")).unwrap();
    workspace.script_mut(script).unwrap().text.push_str("-- \"é\n");
    turn(workspace.active_mut(), "player", 5.0);
    workspace.new_scene().unwrap();
    journal.follow(&workspace);
    workspace.active_mut().begin("A drag that never ends");
    turn(workspace.active_mut(), ".", 6.0);
    keep(&mut journal, &workspace);
    let texts = |own: &Workspace| Vec::from_iter(own.documents().iter().map(|scene| scene.text()));
    drop(journal);

    for _ in 0..2 {
        let (again, _, recovered) = start(&folder, &home);
        assert_eq!(recovered.titles, ["level.scene", "stats.resource", "a.luau", "Untitled"]);
        assert_eq!((texts(&again), again.unsaved().count()), (texts(&workspace), 4));
        assert_eq!(again.scripts()[0].text, "-- \"é\n");
        let stats = again.library().load_resource("stats.resource").unwrap();
        assert_eq!(stats.saved_fields()[0].1.as_real(), Some(8.0));
    }
    assert_eq!(fs::read_to_string(folder.path().join("level.scene")).unwrap(), LEVEL);
    start(&folder, &home).1.discard();
    assert!(start(&folder, &home).2.titles.is_empty());
}

#[test]
fn a_kill_straight_after_a_save_brings_back_no_older_draft() {
    let ((folder, _), home) = (level(), TempDir::new().unwrap());
    let (mut workspace, mut journal, _) = start(&folder, &home);
    for angle in [5.0, 6.0] {
        turn(workspace.active_mut(), "player", angle);
        journal.follow(&workspace);
    }
    journal.catch_up(&workspace).unwrap();
    workspace.save(workspace.active().id(), &path("level.scene")).unwrap();
    drop(journal);
    let (again, _, recovered) = start(&folder, &home);
    assert!(recovered.titles.is_empty());
    assert_eq!(again.active().text(), workspace.active().text());
}

#[test]
fn a_living_editors_work_is_left_alone_and_two_dead_ones_is_joined() {
    let ((folder, _), home) = (level(), TempDir::new().unwrap());
    let editors = ["player", "ogre"].map(|node| {
        let (mut workspace, mut journal, recovered) = start(&folder, &home);
        assert!(recovered.titles.is_empty());
        turn(workspace.active_mut(), node, 5.0);
        keep(&mut journal, &workspace);
        journal
    });
    drop(editors);
    let (other_project, _) = level();
    assert!(start(&other_project, &home).2.titles.is_empty());
    replace_in(&folder, "level.scene", "1/3", "2/3");
    let (workspace, ..) = start(&folder, &home);
    for part in ["\"player\" :rotation 5.0d0", "\"ogre\" :rotation 5.0d0", "2/3"] {
        assert_saves(workspace.active(), part);
    }
}

#[test]
fn saved_work_is_not_recovered_and_work_on_a_lost_file_is() {
    let ((folder, _), home) = (level(), TempDir::new().unwrap());
    let (mut workspace, mut journal, _) = start(&folder, &home);
    for (scene, rotation) in [("level.scene", 5.0), ("spare.scene", 6.0)] {
        workspace.open_scene(&path(scene)).unwrap();
        turn(workspace.active_mut(), ".", rotation);
    }
    keep(&mut journal, &workspace);
    workspace.save(workspace.documents()[0].id(), &path("level.scene")).unwrap();
    drop(journal);
    fs::remove_file(folder.path().join("spare.scene")).unwrap();
    let (workspace, _, recovered) = start(&folder, &home);
    assert_eq!(recovered.titles, ["spare.scene"]);
    assert_saves(workspace.active(), "6.0d0");
}

#[test]
fn a_damaged_entry_is_set_aside_and_a_failed_write_is_told() {
    let ((folder, _), home) = (level(), TempDir::new().unwrap());
    let folders = || {
        fs::read_dir(home.path()).unwrap().map(|own| own.unwrap().path()).filter(|own| own.is_dir())
    };
    drop(start(&folder, &home));
    fs::write(folders().next().unwrap().join("1.json"), "{\"kind\":").unwrap();
    let (mut workspace, mut journal, recovered) = start(&folder, &home);
    assert!(recovered.errors[0].cause().contains("damaged"));

    if cfg!(unix) {
        folders().for_each(|own| fs::remove_dir_all(own).unwrap());
        turn(workspace.active_mut(), "player", 5.0);
        journal.follow(&workspace);
        assert!(journal.flush().is_err() && journal.take_error().is_some());
    }
}

#[test]
fn work_that_cannot_be_set_aside_under_its_own_name_is_still_kept() {
    let ((folder, _), home) = (level(), TempDir::new().unwrap());
    drop(start(&folder, &home));
    let listing = || fs::read_dir(home.path()).unwrap().map(|own| own.unwrap().path());
    let name = "a".repeat(240);
    let entry = format!(r#"{{"kind": "resource", "path": "{name}.resource", "text": "my work"}}"#);
    fs::write(listing().find(|own| own.is_dir()).unwrap().join("1.json"), entry).unwrap();
    assert_eq!(start(&folder, &home).2.errors.len(), 1);
    assert!(listing().flat_map(fs::read_to_string).any(|text| text.contains("my work")));
}
