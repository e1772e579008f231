use pyssel_document::{Holder, Overridden, Override, Workspace};
use pyssel_replay::Recording;
use pyssel_scene::{Handle, Resource, Value};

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
    let (mut run, mut game) = new_run(&workspace);
    turn(&mut workspace, "player", 6.0);
    run.settle(&mut game, &Recording::default()).unwrap();
    assert_eq!(
        game.property(game.find_node(game.root(), "level/player").unwrap(), "rotation").unwrap(),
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

fn overridden(workspace: &Workspace, node: &str, property: &str) -> Override {
    let record = record(workspace.active(), node);
    Override { record, part: Overridden::Property(property.into()) }
}

#[test]
fn an_applied_override_is_undone_only_while_it_is_the_newest_in_both_scenes() {
    let (_folder, mut workspace) = level();
    let (level, original) = (workspace.active().id(), workspace.active().text());
    workspace.apply_override(overridden(&workspace, "bat/wing", "rotation")).unwrap();
    assert_eq!(rotation(&mut workspace, "bat/wing"), Some(2.0));
    workspace.open_scene(&path("bat.scene")).unwrap();
    let bat = workspace.active().id();
    assert_saves(workspace.active(), r#":name "wing" :rotation 2.0d0"#);
    turn(&mut workspace, ".", 3.0);
    workspace.activate(level).unwrap();
    assert!(workspace.undo().is_err());

    workspace.activate(bat).unwrap();
    (0..2).for_each(|_| assert_eq!(workspace.undo().unwrap(), None));
    assert_eq!(workspace.document(level).unwrap().text(), original);
    assert_eq!(workspace.unsaved().count(), 0);
    workspace.redo().unwrap();
    assert_eq!(workspace.unsaved().count(), 2);
}

#[test]
fn an_override_that_its_source_cannot_take_changes_nothing() {
    let (_folder, mut workspace) = level();
    let document = workspace.active_mut();
    let player = document.mirror().node(record(document, "player")).unwrap();
    let bat = Holder::Node(record(document, "bat"));
    document.set_property(bat, "target", Value::Ref(Handle::Node(player))).unwrap();
    let before = document.text();
    for (node, property) in [("bat", "target"), ("bat/tail", "rotation")] {
        assert!(workspace.apply_override(overridden(&workspace, node, property)).is_err());
    }
    assert_eq!((workspace.active().text(), workspace.documents().len()), (before, 1));
}

#[test]
fn reverting_all_takes_orphaned_changes_and_leaves_added_nodes() {
    let (_folder, mut workspace) = level();
    let document = workspace.active_mut();
    let (bat, original) = (record(document, "bat"), document.text());
    assert_eq!(document.overrides(bat).len(), 4);
    document.revert_overrides(bat).unwrap();
    assert!(!document.text().contains("tail") && document.text().contains("claw"));
    assert_eq!(document.overrides(bat).len(), 1);
    document.undo();
    assert_eq!(document.text(), original);
}

#[test]
fn a_variant_takes_changes_and_added_nodes_and_references_to_them_hold() {
    let (folder, mut workspace) = level();
    let document = workspace.active_mut();
    let claw = document.mirror().node(record(document, "bat/wing/claw")).unwrap();
    let (ogre, bat) = (Holder::Node(record(document, "ogre")), record(document, "bat"));
    document.set_property(ogre, "target", Value::Ref(Handle::Node(claw))).unwrap();
    let before = document.text();
    assert!(workspace.save_as_variant(bat, "spare").is_err());
    workspace.save_as_variant(bat, "clawed").unwrap();
    let variant = std::fs::read_to_string(folder.path().join("clawed.scene")).unwrap();
    assert!(["claw\"", "tail", ":flying", "bat.scene"].iter().all(|part| variant.contains(part)));
    let document = workspace.active_mut();
    assert!(document.overrides(bat).is_empty() && !document.text().contains("bat.scene"));
    assert!(!document.property(ogre, "target").unwrap().is_nil());
    document.undo();
    assert_eq!(document.text(), before);
}

#[test]
fn a_resource_files_edits_are_unsaved_work_that_is_played_and_outlives_a_refresh() {
    let (folder, mut workspace) = level();
    let stats = |workspace: &mut Workspace| -> Resource {
        let document = workspace.active_mut();
        match document.property(Holder::Node(record(document, "ogre")), "stats") {
            Some(Value::Ref(Handle::Resource(stats))) => stats,
            other => panic!("{other:?}"),
        }
    };
    let embedded = stats(&mut workspace);
    let file = workspace.save_resource(&embedded, "ogre").unwrap();
    workspace.set_in_file(&file, "health".into(), Some(Value::Integer(9))).unwrap();
    assert!(workspace.unsaved().any(|(_, title)| title == "ogre.resource"));
    let (mut follower, (mut run, mut game)) = (workspace.follower(&None), new_run(&workspace));
    let played = game.library().load_resource("ogre.resource").unwrap();
    assert_eq!(played.property("health").unwrap(), Value::Integer(9));
    let mut recording = Recording::default();
    for health in [4, 9] {
        match health {
            4 => workspace.set_in_file(&file, "health".into(), Some(Value::Integer(4))).unwrap(),
            _ => workspace.active_mut().undo(),
        }
        recording.changes.extend(follower.changes(&workspace).into_iter().map(|edit| (0, edit)));
        run.settle(&mut game, &recording).unwrap();
        assert_eq!(played.property("health").unwrap(), Value::Integer(health));
    }

    let outside = "(:resource :format 1 :root (game::stats :health 1))";
    std::fs::write(folder.path().join("ogre.resource"), outside).unwrap();
    workspace.refresh();
    assert_eq!(stats(&mut workspace).property("health").unwrap(), Value::Integer(9));
    assert!(workspace.save(workspace.active().id(), &path("level.scene")).is_err());
    assert_eq!(std::fs::read_to_string(folder.path().join("ogre.resource")).unwrap(), outside);
    workspace.undo().unwrap();
    assert_eq!(stats(&mut workspace).property("health").unwrap(), Value::Integer(6));
}

#[test]
fn a_new_handler_joins_a_scripts_unsaved_text_and_saves_none_of_it() {
    let (folder, mut workspace) = level();
    let text = "local Door = class(\"game::door\", Node2D)\nDoor.rung = signal(\"by: Node\")\n";
    std::fs::write(folder.path().join("door.luau"), text).unwrap();
    workspace.refresh();
    let class = workspace.library().registry().class("game::door".into()).unwrap();
    let id = workspace.open_script(&path("door.luau")).unwrap();
    workspace.script_mut(id).unwrap().text += "-- To do.\n";
    let rung = class.signals.last().unwrap();
    assert!(!workspace.write_handler(class, "open", rung).unwrap().is_saved);
    for taken in ["open", "ready", "position", "two words"] {
        assert!(workspace.write_handler(class, taken, rung).is_err());
    }
    assert!(
        workspace.scripts()[0].text.contains("do.\n\nfunction Door.open(self: Door, by: Node)")
    );
    assert_eq!(std::fs::read_to_string(folder.path().join("door.luau")).unwrap(), text);
}

#[test]
fn an_open_instances_inner_nodes_keep_their_references_through_apply_and_variant() {
    let (_folder, mut workspace) = level();
    let document = workspace.active_mut();
    let (bat, wing) = (record(document, "bat"), record(document, "bat/wing"));
    document.set_editable_children(&[bat], true).unwrap();
    let (ogre, node) = (Holder::Node(record(document, "ogre")), document.mirror().node(wing));
    document.set_property(ogre, "target", Value::Ref(Handle::Node(node.unwrap()))).unwrap();
    assert_eq!(document.inspect_several(&[bat, wing]).unwrap().values("rotation".into()).len(), 2);
    workspace.apply_override(overridden(&workspace, "bat/wing", "rotation")).unwrap();
    workspace.save_as_variant(wing, "clawed").unwrap();
    let document = workspace.active_mut();
    assert!(document.has_editable_children(bat) && document.overrides(bat).is_empty());
    assert_saves(document, r#":target (:node "../bat/wing")"#);
    assert!(!document.property(ogre, "target").unwrap().is_nil());
    assert_eq!(rotation(&mut workspace, "bat/wing"), Some(2.0));
}

#[test]
fn saving_a_scene_saves_the_source_that_took_its_override() {
    let (folder, mut workspace) = level();
    workspace.apply_override(overridden(&workspace, "bat/wing", "rotation")).unwrap();
    workspace.save(workspace.active().id(), &path("level.scene")).unwrap();
    let source = std::fs::read_to_string(folder.path().join("bat.scene")).unwrap();
    assert!(source.contains(":rotation 2.0d0"), "{source}");
}

#[test]
fn undoing_an_apply_opens_its_closed_source_again_or_says_that_it_cannot() {
    for (is_saved, is_changed_outside) in [(true, false), (true, true), (false, false)] {
        let (folder, mut workspace) = level();
        let original = workspace.active().text();
        workspace.apply_override(overridden(&workspace, "bat/wing", "rotation")).unwrap();
        let bat = workspace.documents()[1].id();
        if is_saved {
            workspace.save(bat, &path("bat.scene")).unwrap();
        }
        workspace.close(bat).unwrap();
        if is_changed_outside {
            std::fs::copy(folder.path().join("spare.scene"), folder.path().join("bat.scene"))
                .unwrap();
        }
        assert_eq!(workspace.undo().unwrap().as_deref(), is_changed_outside.then_some("bat.scene"));
        assert_eq!(workspace.active().text(), original);
        let restored =
            workspace.document(bat).map(|bat| bat.is_unsaved() && !bat.text().contains("2.0d0"));
        assert_eq!(restored, (is_saved && !is_changed_outside).then_some(true));
        assert_eq!(workspace.redo().is_ok(), !is_changed_outside);
    }
}
