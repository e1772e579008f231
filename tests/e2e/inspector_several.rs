//! The Inspector with several nodes, its filter, its clipboard and its resources.

use egui::{Event, Key, vec2};
use egui_kittest::kittest::NodeT;

use crate::driver::*;

fn pair() -> Driver {
    let mut editor = Driver::with_nodes(
        r#"(test::gadget :name "a" :count 1 :elements 1 :reach (:vector double-float 1 2))
           (test::gadget :name "b" :count 5 :armed t :reach (:vector double-float 3 4) :title "b")"#,
    );
    editor.select("a");
    editor.click_at(editor.row("b").center(), CTRL);
    editor
}

fn arena() -> Driver {
    let folder = tempfile::TempDir::new().unwrap();
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/projects/arena");
    for entry in std::fs::read_dir(source).unwrap().flatten().filter(|e| e.path().is_file()) {
        std::fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
    }
    Driver::open(folder)
}

fn is_mixed(editor: &Driver, name: &str) -> bool {
    editor.widget(name).accesskit_node().value().is_some_and(|text| text.contains("Mixed"))
}

#[test]
fn mixed_values_show_so_and_one_axis_or_flag_is_set_alone() {
    let mut editor = pair();
    assert!(is_mixed(&editor, "Count") && is_mixed(&editor, "Reach x"));
    assert!(!is_mixed(&editor, "Power"));
    editor.fill("Reach x", "3");
    assert!(!is_mixed(&editor, "Reach x") && is_mixed(&editor, "Reach y"));
    editor.click("Elements Wind");
    editor.click("Armed");
    editor.assert_saves(":armed t :elements 5 :reach (:vector double-float 3.0d0 2.0d0)");
    editor.assert_saves(":armed t :elements 4 :reach (:vector double-float 3.0d0 4.0d0)");
    editor.click("Revert Count");
    assert!(!editor.document().text().contains(":count"));
    (0..4).for_each(|_| editor.key(CTRL, Key::Z));
    assert!(!editor.document().is_unsaved());
}

#[test]
fn a_change_typed_key_by_key_reaches_each_node_once() {
    for (typed, a, b) in [("+=20", 21, 25), ("-=2*2", -3, 1), ("*=3", 3, 15), ("/=0.5", 2, 10)] {
        let mut editor = pair();
        editor.click("Count");
        typed.chars().for_each(|key| editor.type_text(&key.to_string()));
        editor.key(PLAIN, Key::Enter);
        editor.assert_saves(&format!(r#""a" :count {a} "#));
        editor.assert_saves(&format!(r#""b" :count {b} "#));
        editor.key(CTRL, Key::Z);
        assert!(!editor.document().is_unsaved());
    }
}

#[test]
fn a_refused_or_cancelled_number_changes_nothing_and_a_drag_keeps_the_difference() {
    let mut editor = pair();
    editor.fill("Count", "/=0");
    assert!(editor.shows("not /=0"));
    editor.click("Count");
    editor.type_text("+=7");
    editor.key(PLAIN, Key::Escape);
    editor.click("Count");
    editor.key(PLAIN, Key::Enter);
    assert!(!editor.document().is_unsaved());

    let field = editor.widget("Count").rect().center();
    editor.drag(field, field + vec2(50.0, 0.0));
    let b: i64 = editor.value_of("Count").parse().unwrap();
    assert!(b > 5);
    editor.assert_saves(&format!(r#""a" :count {} "#, b - 4));
}

#[test]
fn a_resource_that_the_selection_shares_changes_once() {
    let mut editor = arena();
    editor.select("enemy");
    assert!(editor.has("Stats is shared"));
    editor.click_at(editor.row("enemy-2").center(), CTRL);
    editor.click("Stats");
    editor.fill("Stats Health", "+=20");
    editor.assert_saves(":resources ((1 :embedded (arena::stats :health 26)))");
    editor.click("Make Unique");
    assert!(!editor.has("Stats is shared"));
}

#[test]
fn the_filter_finds_by_name_and_by_change() {
    let mut editor = pair();
    editor.select("a");
    editor.click("Changed only");
    assert!(editor.has("Count") && !editor.has("Power"));
    editor.click("Changed only");
    editor.click("Search properties");
    editor.type_text("HEAL");
    assert!(editor.has("Stats Health") && !editor.has("Count"));
    editor.key(PLAIN, Key::Escape);
    assert!(editor.has("Count"));
}

#[test]
fn a_value_is_pasted_as_scene_text_unless_it_does_not_fit() {
    let mut editor = pair();
    editor.select("a");
    let paste = |editor: &mut Driver, name: &str, text: &str| {
        editor.click(&format!("{name} menu"));
        editor.click("Paste Value");
        editor.harness.event(Event::Paste(text.into()));
        editor.settle();
    };
    paste(&mut editor, "Count", "\"many\"");
    paste(&mut editor, "Friend", "(:node \"../nobody\")");
    assert!(editor.shows("no node \"../nobody\"") && !editor.document().is_unsaved());
    let stats = "(:resource 1) :resources ((1 :embedded (test::stats :health 9)))";
    for (name, text) in [("Friend", "(:node \"../b\")"), ("Stats", stats)] {
        paste(&mut editor, name, text);
        editor.click(&format!("{name} menu"));
        editor.click("Edit as Text");
        assert_eq!(editor.value_of("Value as scene text"), text);
        editor.key(PLAIN, Key::Escape);
    }
}

#[test]
fn a_node_is_picked_by_a_click_and_the_selection_comes_back() {
    let mut editor = Driver::with_nodes(r#"(test::gadget :name "g") (test::block :name "pal")"#);
    editor.select("g");
    editor.click("Pick Friend");
    editor.key(PLAIN, Key::Escape);
    assert_eq!(editor.selected(), ["g"]);
    editor.click("Pick Friend");
    editor.click_at(editor.on_screen(20.0, 20.0), PLAIN);
    editor.assert_saves(r#":friend (:node "../pal")"#);
    editor.click("Pick Friend");
    editor.select("g");
    editor.assert_saves(r#":friend (:node ".")"#);
    assert_eq!(editor.selected(), ["g"]);
}

#[test]
fn a_resource_is_saved_to_a_file_and_edited_there() {
    let mut editor = arena();
    editor.select("enemy");
    editor.click("Replace Stats");
    editor.click("Save to File…");
    editor.type_and_enter("brute");
    editor.assert_saves(r#":resources ((1 :file "brute.resource"))"#);
    editor.key(CTRL, Key::S);
    editor.click("Stats");
    editor.fill("Stats Health", "9");
    assert!(editor.read("brute.resource").contains(":health 6"));
    editor.key(CTRL, Key::Z);
    assert_eq!(editor.value_of("Stats Health"), "6");
    assert_eq!(editor.harness.state().workspace().unsaved().count(), 0);
    editor.key(CTRL_SHIFT, Key::Z);
    editor.key(CTRL, Key::S);
    assert!(editor.read("brute.resource").contains(":health 9"));
    assert_eq!(editor.harness.state().workspace().unsaved().count(), 0);
}

#[test]
fn groups_and_metadata_are_added_edited_and_removed() {
    let mut editor = pair();
    editor.click("Groups");
    editor.fill("New group", "bad guys");
    assert_eq!(editor.document().text().matches(":groups (:bad-guys)").count(), 2);
    editor.click("In bad-guys");
    assert!(!editor.document().text().contains(":groups"));

    editor.select("level");
    editor.click("Properties");
    editor.fill("New metadata", "par");
    editor.type_and_enter("integer");
    editor.fill("Par", "40+2");
    editor.assert_saves(":meta (:par 42)");
    editor.fill("New metadata", "par");
    assert!(editor.shows("already"));
    editor.click("Remove Par");
    assert!(!editor.document().text().contains(":meta"));
}

#[test]
fn a_signal_is_connected_to_a_new_method_and_then_to_that_one() {
    let mut editor = arena();
    editor.select("enemy");
    editor.click("Signals");
    editor.click("Disconnect arena cheer");
    editor.click("Connect Died");
    editor.select("enemy-2");
    editor.type_and_enter("new method");
    editor.key(PLAIN, Key::Enter);
    editor.assert_saves(r#"("enemy" arena::died "enemy-2" arena::on-died)"#);
    assert!(editor.read("enemy.luau").contains("function Enemy.on_died(self: Enemy)"));
    editor.click("Connect Died");
    editor.select("enemy");
    editor.type_and_enter("on_died");
    editor.assert_saves(r#"("enemy" arena::died "enemy" arena::on-died)"#);
}

#[test]
fn an_override_is_applied_to_its_source_and_one_undo_restores_both_scenes() {
    let mut editor = Driver::meadow();
    let original = editor.document().text();
    editor.select("gem-4");
    editor.click("Overrides");
    assert!(editor.shows("Worth: 1 in gem.scene, 5 here"));
    editor.click("Apply Worth");
    assert!(!editor.has("Apply Worth") && !editor.has("Apply Position"));
    assert_eq!(editor.harness.state().workspace().unsaved().count(), 2);
    editor.key(CTRL, Key::Z);
    assert_eq!(editor.harness.state().workspace().unsaved().count(), 0);

    editor.click("Save as Variant…");
    editor.type_and_enter("ruby");
    assert!(editor.read("actors/ruby.scene").contains(":worth 5"));
    assert!(editor.shows("An instance of actors/ruby.scene") && !editor.has("Apply Worth"));
    let position = editor.pose("gems/gem-4").position;
    editor.click("Revert All");
    assert_eq!(editor.pose("gems/gem-4").position, position);
    editor.click("Revert Position");
    assert!(editor.shows("just as ruby.scene has it"));
    (0..2).for_each(|_| editor.key(CTRL, Key::Z));
    assert_eq!(editor.document().text(), original);
}

#[test]
fn the_tab_key_reaches_buttons_and_menus() {
    let mut editor = pair();
    editor.click("Count");
    editor.key(PLAIN, Key::Tab);
    (0..2).for_each(|_| editor.key(egui::Modifiers::SHIFT, Key::Tab));
    editor.key(PLAIN, Key::Enter);
    assert!(!editor.document().text().contains(":count"));

    editor.click("Count");
    editor.key(egui::Modifiers::SHIFT, Key::Tab);
    editor.key(PLAIN, Key::Enter);
    assert!(editor.has("Paste Value"));
}

#[test]
fn a_part_of_an_instances_resource_reverts_to_what_its_source_has() {
    let mut editor = Driver::meadow();
    editor.select("shy-slime");
    editor.command("save branch");
    editor.key(PLAIN, Key::Enter);
    editor.click("Temper");
    assert!(!editor.has("Revert Temper Speed"));
    editor.fill("Temper Speed", "70");
    editor.click("Revert Temper Speed");
    assert_eq!(editor.value_of("Temper Speed"), "55");
}

#[test]
fn a_pick_that_slips_moves_nothing() {
    let mut editor = Driver::with_nodes(r#"(test::gadget :name "g") (test::block :name "pal")"#);
    editor.select("g");
    editor.click("Pick Friend");
    editor.drag(editor.on_screen(20.0, 20.0), editor.on_screen(40.0, 30.0));
    editor.assert_saves(r#":friend (:node "../pal")"#);
    editor.assert_saves(r#"(test::block :name "pal")"#);
}
