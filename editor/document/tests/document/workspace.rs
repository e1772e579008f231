use pyssel_document::{Holder, Workspace};
use pyssel_scene::Value;

use crate::fixture::*;

fn rotation(workspace: &mut Workspace, node: &str) -> Option<f64> {
    let document = workspace.active_mut();
    document.property(Holder::Node(record(document, node)), "rotation")?.as_real()
}

fn turn(workspace: &mut Workspace, node: &str, rotation: f64) {
    let document = workspace.active_mut();
    document
        .set_property(Holder::Node(record(document, node)), "rotation", Value::Double(rotation))
        .unwrap();
}

#[test]
fn instances_follow_their_scenes_unsaved_edits_until_those_are_given_up() {
    let (_folder, mut workspace) = level();
    workspace.open_scene(&path("bat.scene")).unwrap();
    let bat = workspace.active().id();
    turn(&mut workspace, ".", 0.75);
    workspace.open_scene(&path("level.scene")).unwrap();
    assert_eq!(rotation(&mut workspace, "bat"), Some(0.75));
    workspace.close(bat).unwrap();
    assert_eq!(rotation(&mut workspace, "bat"), Some(0.5));
}

#[test]
fn an_override_stays_when_its_source_comes_to_equal_it() {
    let (_folder, mut workspace) = level();
    turn(&mut workspace, "bat", 0.75);
    workspace.open_scene(&path("bat.scene")).unwrap();
    turn(&mut workspace, ".", 0.75);
    workspace.open_scene(&path("level.scene")).unwrap();
    assert_saves(workspace.active(), r#"(:instance 2 :name "bat" :rotation 0.75d0)"#);
}

#[test]
fn a_run_has_the_unsaved_edits_of_its_start_and_no_later_ones() {
    let (_folder, mut workspace) = level();
    turn(&mut workspace, "player", 5.0);
    let setup = workspace.play_active();
    turn(&mut workspace, "player", 6.0);
    let game = setup.load_scene().unwrap().instantiate(setup.library.registry()).unwrap();
    assert_eq!(
        game.property(game.find_node(game.root, "player").unwrap(), "rotation").unwrap(),
        Value::Double(5.0)
    );
}

#[test]
fn a_scene_cannot_be_saved_over_one_that_it_instances() {
    let (folder, mut workspace) = level();
    let before = std::fs::read(folder.path().join("bat.scene")).unwrap();
    assert!(workspace.save(workspace.active().id(), &path("bat.scene")).is_err());
    assert_eq!(std::fs::read(folder.path().join("bat.scene")).unwrap(), before);
}

#[test]
fn a_save_without_edits_leaves_the_files_own_layout() {
    let (folder, mut workspace) = level();
    let before = std::fs::read(folder.path().join("bat.scene")).unwrap();
    workspace.open_scene(&path("bat.scene")).unwrap();
    turn(&mut workspace, ".", 2.0);
    workspace.active_mut().undo();
    workspace.save(workspace.active().id(), &path("bat.scene")).unwrap();
    assert_eq!(std::fs::read(folder.path().join("bat.scene")).unwrap(), before);
}
