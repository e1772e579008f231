//! The clipboard, bulk renaming, editable children, and moving branches between scenes.

use pyssel_document::{Destination, Document, Holder, RenamePattern};
use pyssel_scene::{Declared, Value};
use pyssel_scene_2d::{Node2D, Tree2D};

use crate::fixture::*;

fn shown_under(document: &Document, path: &str) -> Vec<String> {
    let children = document.shown_children(record(document, path));
    children.into_iter().map(|id| document.name_of(id).to_owned()).collect()
}

#[track_caller]
fn assert_undoes_in_one_step(document: &mut Document) {
    document.undo();
    assert_eq!((document.text().as_str(), document.undo_label()), (LEVEL, None));
}

#[test]
fn a_paste_in_the_same_scene_keeps_the_targets_that_were_left_behind() {
    let (_folder, mut workspace) = level();
    let document = workspace.active_mut();
    select(document, &["ogre"]);
    let text = document.copy_selection().unwrap();
    assert_eq!(document.paste(record(document, "ghost"), &text).unwrap(), 0);
    assert_saves(
        document,
        r#":stats (:resource 8) :target (:node "../../player") :friends (:list (:node "../../bat/wing") (:node ".."))"#,
    );
    assert_saves(document, r#"("ghost/ogre" game::died "player" game::cheer)"#);
    assert_undoes_in_one_step(document);
}

#[test]
fn a_paste_in_another_scene_brings_all_that_the_nodes_need() {
    let (_folder, mut workspace) = level();
    select(workspace.active_mut(), &["ogre", "bat", "ghost"]);
    let text = workspace.active().copy_selection().unwrap();
    workspace.new_scene().unwrap();
    let document = workspace.active_mut();
    // The ogre's target and its connection both led to the player.
    assert_eq!(document.paste(document.records().root(), &text).unwrap(), 2);
    assert_saves(document, r#"((1 :embedded (game::stats :health 6)) (2 :file "bat.scene"))"#);
    assert_saves(
        document,
        r#";; The boss. (game::enemy :name "ogre" :stats (:resource 1) :friends (:list (:node "../bat/wing")"#,
    );
    assert_saves(document, r#"(mystery::ghost :name "ghost" :haunts (:node "../ogre") :mood 1/3)"#);
    assert_saves(document, r#"("tail" :rotation 3.0d0)"#);

    workspace.open_scene(&path("bat.scene")).unwrap();
    let document = workspace.active_mut();
    for (text, why) in [(&*text, "instance of itself"), ("hello", "no nodes"), ("(:scene", "")] {
        let error = document.paste(document.records().root(), text).unwrap_err();
        assert!(error.cause().contains(why) && !document.is_unsaved(), "{error}");
    }
}

#[test]
fn what_led_to_a_cut_node_follows_it_when_it_is_pasted() {
    let (_folder, mut workspace) = level();
    let document = workspace.active_mut();
    select(document, &["player", "bat"]);
    let cut = document.cut_selection().unwrap();
    let parent = document.add_node(document.records().root(), Node2D::class()).unwrap();
    document.paste_cut(record(document, "ogre"), &cut).unwrap();
    document.undo();
    document.paste_cut(parent, &cut).unwrap();
    // A copy, which takes nothing over.
    document.paste_cut(record(document, "ghost"), &cut).unwrap();
    assert_saves(
        document,
        r#":target (:node "../node-2d/player") :friends (:list (:node "../node-2d/bat/wing") (:node "../ghost"))"#,
    );
    assert_saves(document, r#"("ogre" game::died "node-2d/player" game::cheer)"#);
}

#[test]
fn nodes_can_take_each_others_names() {
    let (_folder, mut workspace) = level();
    let document = workspace.active_mut();
    select(document, &["ogre", "player"]);
    for first_number in [1, 2] {
        let pattern = RenamePattern { template: "n{n}".into(), first_number, ..Default::default() };
        document.rename_selection(&pattern).unwrap();
    }
    assert_saves(document, r#"("n3" game::died "n2" game::cheer)"#);
    let node = document.mirror().node(record(document, "n2")).unwrap();
    assert_eq!(document.mirror().tree()[node].name(), "n2");
}

#[test]
fn another_class_keeps_the_values_that_it_cannot_use() {
    let (_folder, mut workspace) = level();
    let document = workspace.active_mut();
    select(document, &["ogre"]);
    document.change_class(Node2D::class()).unwrap();
    assert_saves(
        document,
        r#"node-2d :name "ogre" :stats (:resource 1) :target (:node "../player")"#,
    );
    assert!(document.problem_of(record(document, "ogre")).is_some());
    assert_undoes_in_one_step(document);
}

#[test]
fn a_new_root_moves_nothing_and_references_follow() {
    let (_folder, mut workspace) = level();
    let document = workspace.active_mut();
    document.make_root(record(document, "player")).unwrap();
    assert_saves(document, r#":root ((pyssel/scene-2d:node-2d :name "player" :rotation 1.0d0)"#);
    assert_saves(document, r#"("level/ogre" game::died "." game::cheer)"#);
    let ogre = document.mirror().node(record(document, "level/ogre")).unwrap();
    assert!(document.mirror().tree().global_transform(ogre).abs_diff_eq(Default::default(), 1e-9));
    assert_undoes_in_one_step(document);
}

#[test]
fn a_branch_saved_and_made_local_again_refers_to_what_it_did() {
    let (folder, mut workspace) = level();
    let document = workspace.active_mut();
    select(document, &["ogre"]);
    document.move_selection(Destination::LastUnder(record(document, "ghost"))).unwrap();
    let ghost = record(document, "ghost");
    assert!(document.save_branch(ghost, &path("bat.scene")).is_err());
    document.save_branch(ghost, &path("parts/ghost.scene")).unwrap();
    let saved = std::fs::read_to_string(folder.path().join("parts/ghost.scene")).unwrap();
    assert!(saved.contains(r#":haunts (:node "ogre")"#) && saved.contains(":health 6"), "{saved}");
    assert_saves(
        document,
        r#"(:instance 8 :name "ghost") :changes (("ogre" :target (:node "../../player")"#,
    );
    assert_saves(document, r#"("ghost/ogre" game::died "player" game::cheer)"#);
    assert!(!document.text().contains(":health"));

    document.make_local().unwrap();
    document.rename(record(document, "ghost/ogre"), "troll").unwrap();
    assert_saves(document, r#"(mystery::ghost :name "ghost" :haunts (:node "troll") :mood 1/3)"#);
    assert_saves(
        document,
        r#":target (:node "../../player") :friends (:list (:node "../../bat/wing") (:node ".."))"#,
    );
    assert_saves(document, r#"("ghost/troll" game::died "player" game::cheer)"#);
    assert!(!document.text().contains("ghost.scene"));
}

#[test]
fn an_instance_is_not_made_local_while_that_would_lose_a_change() {
    let (_folder, mut workspace) = level();
    let document = workspace.active_mut();
    select(document, &["bat"]);
    assert!(document.make_local().unwrap_err().cause().contains("\"tail\""));
    assert_eq!(document.text(), LEVEL);
}

#[test]
fn editable_children_are_written_only_once_they_are_changed() {
    let (_folder, mut workspace) = level();
    let document = workspace.active_mut();
    assert_eq!(shown_under(document, "bat"), ["claw"]);
    document.set_editable_children(&[record(document, "bat")], true).unwrap();
    assert_eq!(
        [shown_under(document, "bat"), shown_under(document, "bat/wing")],
        [["wing"], ["claw"]]
    );

    let spare = document.add_instance(document.records().root(), &path("spare.scene")).unwrap();
    document.set_editable_children(&[spare], true).unwrap();
    let (wing, unchanged) = (record(document, "spare/wing"), document.text());
    assert_saves(document, r#"((:instance 7 :name "spare") :meta (:edit-children t)))"#);
    assert_eq!(document.mirror().record_of(document.mirror().node(wing).unwrap()), Some(wing));
    for (rotation, is_written) in [(1.0, true), (0.0, false)] {
        document.set_property(Holder::Node(wing), "rotation", Value::Double(rotation)).unwrap();
        assert_eq!(document.text() != unchanged, is_written);
    }
    select(document, &["spare/wing"]);
    assert!(document.delete_selection().unwrap_err().cause().contains("belongs to spare.scene"));
    document.set_editable_children(&[spare], false).unwrap();
    assert!(document.selection.is_empty());
}

#[test]
fn an_inherited_scene_shows_its_bases_nodes_as_they_change() {
    let (_folder, mut workspace) = level();
    workspace.new_inherited_scene(&path("bat.scene")).unwrap();
    let heir = workspace.active().id();
    workspace.save(heir, &path("heir.scene")).unwrap();
    assert_eq!(shown_under(workspace.active(), "."), ["wing"]);
    workspace.open_scene(&path("bat.scene")).unwrap();
    let base = workspace.active_mut();
    base.rename(record(base, "wing"), "fin").unwrap();
    base.set_locked(&[record(base, "fin")], true).unwrap();
    workspace.activate(heir).unwrap();
    let document = workspace.active_mut();
    assert_eq!(shown_under(document, "."), ["fin"]);
    assert!(!document.is_unsaved() && document.problem_of(document.records().root()).is_none());

    let fin = record(document, "fin");
    for locked in [false, true] {
        assert_eq!(document.is_locked(fin), !locked);
        document.set_locked(&[fin], locked).unwrap();
        assert_eq!(document.text().contains(":edit-lock"), !locked);
    }
}

#[test]
fn an_id_from_an_undone_rewrite_is_only_out_of_the_scene() {
    let (_folder, mut workspace) = level();
    let document = workspace.active_mut();
    select(document, &["bat"]);
    let tail = document.overrides(record(document, "bat")).pop().unwrap();
    document.revert_override(tail).unwrap();
    document.make_local().unwrap();
    let wing = record(document, "bat/wing");
    document.undo();
    assert!(!document.records().is_in_scene(wing));
}
