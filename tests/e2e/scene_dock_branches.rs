//! The Scene dock's filter, marks and clipboard, and its commands on instances and branches.

use egui::{Event, Key, Modifiers, OutputCommand};
use pyssel::{Tree2D, dvec2};
use pyssel_editor::Template;

use crate::driver::*;

const CRATE: &str = r#"((pyssel/scene-2d:node-2d :name "crate" :position (:vector double-float 200 100))
    :children (((test::block :name "lid") :groups (:wooden))))
    (test::gadget :name "alarm" :friend (:node "../crate/lid"))"#;

fn from_menu(editor: &mut Driver, item: &str) {
    editor.click("Node");
    editor.click(item);
}

/// Sends Cut or Copy, and returns what reaches the system's clipboard.
pub fn clipboard_after(editor: &mut Driver, event: Event) -> String {
    editor.harness.event(event);
    let copied = |_| {
        editor.harness.step();
        editor.harness.output().platform_output.commands.iter().find_map(|command| match command {
            OutputCommand::CopyText(text) => Some(text.clone()),
            _ => None,
        })
    };
    (0..4).filter_map(copied).last().expect("nothing was copied")
}

/// With the crate saved as a scene, and its instance selected.
fn with_instance() -> Driver {
    let mut editor = Driver::with_nodes(CRATE);
    editor.select("crate");
    from_menu(&mut editor, "Save Branch as Scene…");
    editor.key(PLAIN, Key::Enter);
    editor
}

#[test]
fn the_whole_arena_duplicates_without_its_classes() {
    let folder = project(Template::Empty);
    let arena = include_str!("../../assets/projects/arena/arena.scene");
    std::fs::write(folder.path().join("arena.scene"), arena).unwrap();
    let mut editor = Driver::open(folder);
    editor.key(CTRL, Key::P);
    editor.type_and_enter("arena.scene");
    from_menu(&mut editor, "Select All");
    editor.key(CTRL, Key::D);
    editor.key(CTRL, Key::S);
    let saved = editor.read("arena.scene");
    let enemies: Vec<_> = saved.split("(arena::enemy").skip(1).collect();
    assert_eq!(enemies.len(), 4);
    for (name, target) in [
        ("enemy", "player"),
        ("enemy-2", "player"),
        ("enemy-3", "player-2"),
        ("enemy-4", "player-2"),
    ] {
        let enemy =
            enemies.iter().find(|text| text.contains(&format!(":name \"{name}\""))).unwrap();
        assert!(enemy.contains(&format!("(:node \"../{target}\")")), "{saved}");
        assert!(saved.contains(&format!("(\"{name}\" arena::died \".\" arena::cheer)")));
    }
}

#[test]
fn the_filter_finds_names_classes_and_groups_and_enter_selects_them() {
    let mut editor = Driver::with_nodes(CRATE);
    editor.click("Collapse crate");
    for (text, found) in
        [("LI", "crate/lid"), ("class:gadget", "alarm"), ("group:wood", "crate/lid")]
    {
        editor.fill("Filter nodes", text);
        assert_eq!(editor.selected(), [found]);
        assert_eq!(editor.has("Hide crate"), found != "alarm");
    }
    editor.click("Filter nodes");
    editor.type_text(" zebra");
    assert!(editor.shows("No node matches"));
    editor.key(PLAIN, Key::Escape);
    editor.row("alarm");
}

#[test]
fn rows_lock_and_group_and_tell_of_their_groups() {
    let mut editor = Driver::with_nodes(CRATE);
    assert!(editor.shows("Groups of lid\nwooden"));
    editor.click("Lock crate, so that clicks in the viewport pass through it");
    editor.select("crate");
    editor.key(CTRL, Key::G);
    editor.assert_saves(":meta (:edit-lock t :edit-group t)");
    assert!(editor.shows("Ungroup crate"));
    editor.key(CTRL_SHIFT, Key::G);
    editor.click("Unlock crate, so that the viewport can select it");
    assert!(!editor.document().text().contains(":meta"));
}

#[test]
fn nodes_are_cut_from_one_scene_and_pasted_in_another() {
    let mut editor = Driver::with_nodes(CRATE);
    from_menu(&mut editor, "Select All");
    let text = clipboard_after(&mut editor, Event::Cut);
    assert!(editor.outline().is_empty());
    editor.key(CTRL, Key::N);
    for text in ["a shopping list".into(), text.clone(), text] {
        editor.harness.event(Event::Paste(text));
        editor.settle();
    }
    assert!(editor.shows("The clipboard holds no nodes"));
    assert_eq!(editor.selected(), ["crate-2", "alarm-2"]);
    editor.assert_saves(r#":name "alarm-2" :friend (:node "../crate-2/lid")"#);
    editor.key(CTRL, Key::Z);
    assert_eq!(editor.outline(), ["crate", "crate/lid", "alarm"]);
}

#[test]
fn bulk_rename_shows_the_names_before_it_gives_them() {
    let mut editor = Driver::with_nodes(CRATE);
    from_menu(&mut editor, "Select All");
    for (key, alarm) in [(Key::Escape, "alarm"), (Key::Enter, "3-alarm")] {
        editor.key(Modifiers::SHIFT, Key::F2);
        editor.type_text("{n}-{name}");
        assert!(editor.has("lid becomes 2-lid"));
        editor.key(PLAIN, key);
        assert_eq!(editor.outline()[2], alarm);
    }
    editor.assert_saves(r#":friend (:node "../1-crate/2-lid")"#);
}

#[test]
fn a_node_changes_class_and_becomes_the_root() {
    let mut editor = Driver::with_nodes(CRATE);
    editor.select("lid");
    from_menu(&mut editor, "Change Class…");
    editor.type_and_enter("sprite-2d");
    from_menu(&mut editor, "Make Root");
    editor.assert_saves(r#":root ((pyssel/scene-2d:sprite-2d :name "lid" :position (:vector double-float 200.0d0 100.0d0))"#);
    editor.assert_saves(r#":friend (:node "../..")"#);
}

#[test]
fn an_editable_child_is_clicked_moved_and_given_children_and_then_made_local() {
    let mut editor = with_instance();
    assert!(editor.read("crate.scene").contains("lid") && !editor.has("lid"));
    from_menu(&mut editor, "Editable Children");
    editor.key(CTRL, Key::S);
    editor.select("alarm");
    editor.click_at(editor.on_screen(220.0, 120.0), PLAIN);
    assert_eq!(editor.selected(), ["crate/lid"]);
    assert!(!editor.document().is_unsaved());

    editor.drag(editor.on_screen(220.0, 120.0), editor.on_screen(260.0, 120.0));
    editor.key(CTRL, Key::A);
    editor.type_and_enter("node");
    editor.assert_saves(
        r#":changes ((("lid" :position (:vector double-float 40.0d0 0.0d0)) :children"#,
    );
    editor.select("lid");
    editor.key(PLAIN, Key::Delete);
    assert!(editor.shows("belongs to crate.scene"));

    editor.select("crate");
    from_menu(&mut editor, "Make Local");
    assert_eq!(editor.outline(), ["crate", "crate/lid", "crate/lid/node", "alarm"]);
    assert_eq!(
        editor.tree().global_transform(editor.node("crate/lid")).translation,
        dvec2(240.0, 100.0)
    );
}

#[test]
fn an_inherited_scene_has_rows_for_its_bases_nodes() {
    let mut editor = with_instance();
    editor.key(CTRL_SHIFT, Key::N);
    editor.type_and_enter("crate");
    editor.click("Hide lid");
    editor.assert_saves(r#":root ((:instance 1 :name "crate") :changes (("lid" :visible nil)))"#);
}

#[test]
fn a_node_drops_after_the_editable_children_but_not_before_them() {
    let mut editor = with_instance();
    from_menu(&mut editor, "Editable Children");
    let (lid, margin) = (editor.row("lid"), egui::vec2(0.0, 2.0));
    editor.drag(editor.row("alarm").center(), lid.center_top() + margin);
    assert!(editor.shows("own nodes come first") && editor.outline().contains(&"alarm".into()));
    editor.drag(editor.row("alarm").center(), lid.center_bottom() - margin);
    assert_eq!(editor.selected(), ["crate/alarm"]);
    editor.drag(editor.row("alarm").center(), lid.center());
    assert_eq!(editor.selected(), ["crate/lid/alarm"]);
}

#[test]
fn an_open_instances_pivot_moves_and_its_editable_children_stay() {
    let mut editor = with_instance();
    from_menu(&mut editor, "Editable Children");
    editor.key(CTRL, Key::Num0);
    editor.harness.hover_at(editor.on_screen(170.0, 120.0));
    editor.settle();
    editor.key(PLAIN, Key::V);
    assert_eq!(editor.pose("crate").position, dvec2(170.0, 120.0));
    editor.assert_saves(r#"("lid" :position (:vector double-float 30.0d0 -20.0d0))"#);
    editor.select("lid");
    assert!(editor.shows("Inside an instance of crate.scene"));
    editor.select("crate");
    assert!(!editor.has("Edit Children menu"));
}
