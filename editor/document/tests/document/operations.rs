use pyssel_document::{Destination, Holder};
use pyssel_scene::{Declared, Value};
use pyssel_scene_2d::Node2D;

use crate::fixture::*;

#[test]
fn a_scene_opens_and_writes_back_whole() {
    assert_eq!(level().1.active().text(), LEVEL);
}

#[test]
fn references_and_connections_follow_renames_and_moves_even_in_unknown_classes() {
    let (_folder, mut workspace) = level();
    let document = workspace.active_mut();
    document.rename(record(document, "bat"), "owl").unwrap();
    select(document, &["ogre"]);
    document.move_selection(Destination::LastUnder(record(document, "player"))).unwrap();
    assert_saves(
        document,
        r#":target (:node "..") :friends (:list (:node "../../owl/wing") (:node "../../ghost"))"#,
    );
    assert_saves(document, r#":haunts (:node "../player/ogre")"#);
    assert_saves(document, r#"("player/ogre" game::died "player" game::cheer)"#);
    assert_saves(document, r#";; The boss. (game::enemy :name "ogre" :rotation -1.0d0"#);
}

#[test]
fn a_copy_keeps_its_target_unless_that_is_copied_with_it() {
    let (_folder, mut workspace) = level();
    let document = workspace.active_mut();
    select(document, &["ogre"]);
    document.duplicate_selection().unwrap();
    assert_saves(document, r#":name "ogre-2" :stats (:resource 1) :target (:node "../player")"#);
    assert_saves(document, r#"("ogre-2" game::died "player" game::cheer)"#);

    select(document, &["ogre", "player"]);
    document.duplicate_selection().unwrap();
    assert_saves(document, r#":name "ogre-3" :stats (:resource 1) :target (:node "../player-2")"#);
    assert_saves(document, r#"("ogre-3" game::died "player-2" game::cheer)"#);
}

#[test]
fn deleting_takes_what_only_the_node_needed_and_nothing_else() {
    let (_folder, mut workspace) = level();
    let document = workspace.active_mut();
    select(document, &["player", "bat"]);
    assert_eq!(document.delete_selection().unwrap(), 1);
    assert_saves(
        document,
        r#":resources ((1 :embedded (game::stats :health 6)) (7 :file "spare.scene"))"#,
    );
    assert_saves(
        document,
        r#"(game::enemy :name "ogre" :stats (:resource 1) :friends (:list (:node "../ghost")))"#,
    );
    assert!(!document.text().contains(":connections"));
    document.undo();
    assert_eq!(document.text(), LEVEL);
}

#[test]
fn a_name_that_an_instance_uses_is_taken() {
    let (_folder, mut workspace) = level();
    let document = workspace.active_mut();
    let added = document.add_node(record(document, "bat"), Node2D::class()).unwrap();
    document.rename(added, "wing").unwrap();
    assert_eq!(document.records().path_of(added), "bat/wing-2");
}

#[test]
fn what_is_refused_changes_nothing() {
    let (_folder, mut workspace) = level();
    let document = workspace.active_mut();
    let player = record(document, "player");
    select(document, &["."]);
    assert!(document.delete_selection().is_err());
    assert!(document.add_instance(player, &path("level.scene")).is_err());
    assert!(document.add_file(player, &path("notes.txt"), None).is_err());
    let error = document
        .set_property(Holder::Node(player), "rotation", Value::Double(f64::NAN))
        .unwrap_err();
    assert!(error.cause().contains(":rotation is a number"));
    assert_eq!((document.text().as_str(), document.undo_label()), (LEVEL, None));
}

#[test]
fn a_scene_never_gets_too_deep_to_open_again() {
    let (_folder, mut workspace) = level();
    let document = workspace.active_mut();
    let added = (0..600)
        .take_while(|_| document.add_node(document.parent_for_new_node(), Node2D::class()).is_ok());
    assert_eq!(added.count(), 511);
}

#[test]
fn a_gesture_is_one_step_and_none_if_it_comes_back_or_is_aborted() {
    let (_folder, mut workspace) = level();
    let document = workspace.active_mut();
    let player = Holder::Node(record(document, "player"));
    for (turns, commits, label) in
        [([2.0, 1.0], true, None), ([2.0, 3.0], false, None), ([0.0, 3.0], true, Some("Turn"))]
    {
        let gesture = document.begin("Turn");
        turns.into_iter().for_each(|turn| {
            document.set_property(player, "rotation", Value::Double(turn)).unwrap()
        });
        if commits {
            document.commit(gesture)
        } else {
            document.abort(gesture)
        }
        assert_eq!(document.undo_label(), label);
    }
    document.undo();
    assert_eq!((document.text().as_str(), document.is_unsaved()), (LEVEL, false));
}
