use egui::{Key, Modifiers, vec2};
use pyssel::{Tree2D, dvec2};

use crate::driver::*;

const THREE: &str = r#"(test::block :name "a" :position (:vector double-float 100 50))
    (test::block :name "b" :position (:vector double-float 300 50)) (test::block :name "c")"#;

#[test]
fn what_an_instance_or_a_tool_made_has_no_row() {
    let editor = Driver::meadow();
    editor.node("gems/gem/picture");
    editor.node("fence/sprite-2d");
    assert!(editor.has("gem") && editor.has("fence"));
    assert!(!editor.has("picture") && !editor.has("sprite-2d"));
}

#[test]
fn the_class_list_leaves_out_internal_classes_and_resources() {
    let mut editor = Driver::with_nodes("");
    editor.key(CTRL, Key::A);
    assert!(editor.has("camera-2d"));
    for query in ["canvas-item", "stats"] {
        editor.key(CTRL, Key::A);
        editor.type_text(query);
        assert!(editor.shows("Nothing found"), "{query}");
    }
    editor.key(PLAIN, Key::Escape);
    assert!(editor.outline().is_empty());
}

#[test]
fn a_new_node_goes_under_the_selected_one_or_else_the_root_and_an_exact_name_comes_first() {
    let mut editor = Driver::with_nodes(THREE);
    for _ in 0..2 {
        editor.key(CTRL, Key::A);
        editor.type_and_enter("node");
    }
    assert_eq!(editor.outline(), ["a", "b", "c", "node", "node/node"]);
}

#[test]
fn renaming_keeps_names_apart_and_references_right() {
    let mut editor =
        Driver::with_nodes(&format!(r#"{THREE} (test::gadget :name "g" :friend (:node "../a"))"#));
    editor.select("a");
    editor.key(PLAIN, Key::F2);
    editor.type_and_enter("b");
    editor.assert_saves(r#":friend (:node "../b-2")"#);

    editor.key(PLAIN, Key::F2);
    editor.type_and_enter("x/y");
    assert!(editor.shows("cannot hold a \"/\""));
    editor.key(PLAIN, Key::F2);
    editor.type_text("never");
    editor.key(PLAIN, Key::Escape);
    assert_eq!(editor.outline(), ["b-2", "b", "c", "g"]);
}

#[test]
fn dragging_a_row_reorders_it_or_reparents_it_in_place() {
    let mut editor = Driver::with_nodes(THREE);
    editor.drag(editor.row("c").center(), editor.row("a").center_top() + vec2(0.0, 2.0));
    assert_eq!(editor.outline(), ["c", "a", "b"]);

    editor.drag(editor.row("b").center(), editor.row("a").center());
    assert_eq!(editor.outline(), ["c", "a", "a/b"]);
    assert_eq!(editor.tree().global_transform(editor.node("a/b")).translation, dvec2(300.0, 50.0));

    editor.drag(editor.row("a").center(), editor.row("b").center());
    assert!(editor.shows("cannot be moved under itself"));
    editor.key(CTRL, Key::Z);
    assert_eq!(editor.outline(), ["c", "a", "b"]);
    assert_eq!(editor.pose("b").position, dvec2(300.0, 50.0));
}

#[test]
fn several_rows_are_duplicated_and_deleted_as_one_step_each() {
    let mut editor = Driver::with_nodes(THREE);
    editor.select("a");
    editor.click_at(editor.row("b").center(), Modifiers::SHIFT);
    editor.key(CTRL, Key::D);
    assert_eq!(editor.outline(), ["a", "b", "a-2", "b-2", "c"]);
    editor.click_at(editor.row("c").center(), CTRL);
    editor.key(PLAIN, Key::Delete);
    assert_eq!(editor.outline(), ["a", "b"]);
    editor.key(CTRL, Key::Z);
    assert_eq!(editor.selected(), ["a-2", "b-2", "c"]);
    editor.key(CTRL, Key::Z);
    editor.key(CTRL_SHIFT, Key::Z);
    assert_eq!(editor.outline(), ["a", "b", "a-2", "b-2", "c"]);
}

#[test]
fn a_scene_is_instanced_from_the_picker_and_never_in_itself() {
    let mut editor = Driver::meadow();
    editor.key(CTRL_SHIFT, Key::A);
    editor.type_and_enter("gem");
    editor.assert_saves(r#"(:instance 9 :name "gem"))"#);

    editor.key(CTRL, Key::P);
    editor.type_and_enter("gem.scene");
    editor.key(CTRL_SHIFT, Key::A);
    editor.type_and_enter("level");
    assert!(editor.shows("actors/gem.scene → level.scene → actors/gem.scene"));
    assert_eq!(editor.outline(), ["picture"]);
}

#[test]
fn an_undo_ends_the_drag_of_a_row() {
    let mut editor = Driver::with_nodes(r#"(test::block :name "a") (test::block :name "b")"#);
    editor.select("a");
    editor.key(CTRL, Key::D);
    let (from, to) = (editor.row("a-2").center(), editor.row("level").center());
    editor.hold_and_move(from, to, PLAIN);
    editor.key(CTRL, Key::Z);
    editor.button(to, false, PLAIN);
    assert_eq!(editor.outline(), ["a", "b"]);
    assert!(!editor.document().is_unsaved());
}

const NEST: &str = r#"((test::block :name "a") :children
    (((test::block :name "b") :children ((test::block :name "c"))))) (test::block :name "d")"#;

#[test]
fn arrows_climb_the_tree_and_with_shift_take_more_rows() {
    let mut editor = Driver::with_nodes(NEST);
    editor.select("c");
    editor.key(PLAIN, Key::ArrowLeft);
    assert_eq!(editor.selected(), ["a/b"]);
    for key in [Key::ArrowDown, Key::ArrowDown, Key::ArrowUp] {
        editor.key(egui::Modifiers::SHIFT, key);
    }
    assert_eq!(editor.selected(), ["a/b", "a/b/c"]);
}

#[test]
fn shift_folds_a_whole_branch() {
    let mut editor = Driver::with_nodes(NEST);
    editor.click_at(editor.widget("Collapse a").rect().center(), egui::Modifiers::SHIFT);
    editor.click("Expand a");
    assert!(editor.has("Expand b") && !editor.has("c"));
}

#[test]
fn a_drop_under_the_last_row_goes_to_the_end_of_the_root() {
    let mut editor = Driver::with_nodes(NEST);
    editor.drag(editor.row("c").center(), editor.row("d").center() + egui::vec2(0.0, 80.0));
    assert_eq!(editor.outline(), ["a", "a/b", "d", "c"]);
}
