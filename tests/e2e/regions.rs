//! The region tool.

use egui::{Event, Key, Modifiers};
use pyssel::{TileMapLayer, dvec2};

use crate::driver::*;
use crate::scene_dock_branches::clipboard_after;

/// A floor of 16 cells, with cells 4 to 7 and the switch and the door above them marked.
fn marked_room() -> Driver {
    let mut editor = Driver::with_nodes(
        r#"(pyssel/scene-2d:tile-map-layer :name "ground" :cells (:cells (0 2 "0:0,0*16")))
        (pyssel/scene-2d:marker-2d :name "start" :position (:vector double-float 8 24))
        ((pyssel/scene-2d:marker-2d :name "switch" :position (:vector double-float 72 24))
         :meta (:opens (:node "../door")))
        (pyssel/scene-2d:marker-2d :name "door" :position (:vector double-float 120 24))"#,
    );
    editor.key(CTRL, Key::Num0);
    editor.key(PLAIN, Key::A);
    editor.drag(editor.on_screen(70.0, 5.0), editor.on_screen(121.0, 40.0));
    assert_eq!(editor.selected(), ["switch", "door"]);
    editor
}

fn row(editor: &Driver, y: i32) -> String {
    let cells = &editor.tree().get::<TileMapLayer>(editor.node("ground")).unwrap().cells;
    let marks = (0..30).map(|x| if cells.get((x, y).into()).is_some() { '#' } else { '.' });
    marks.collect::<String>().trim_end_matches('.').into()
}

#[test]
fn a_region_moves_as_it_is_dragged_and_escape_puts_it_back() {
    let mut editor = marked_room();
    let (from, to) = (editor.on_screen(90.0, 10.0), editor.on_screen(125.0, 76.0));
    editor.hold_and_move(from, to, PLAIN);
    assert_eq!([2, 6].map(|y| row(&editor, y)), ["####....########", "......####"]);
    editor.key(PLAIN, Key::Escape);
    editor.button(to, false, PLAIN);
    assert!(!editor.document().is_unsaved());

    editor.drag(from, to);
    editor.key(PLAIN, Key::ArrowRight);
    assert_eq!(editor.pose("door").position, dvec2(168.0, 88.0));
    (0..2).for_each(|_| editor.key(CTRL, Key::Z));
    assert!(!editor.document().is_unsaved());
    editor.drag_with(from, to, CTRL);
    editor.assert_saves(r#":opens (:node "../door-2")"#);
    assert_eq!([2, 6].map(|y| row(&editor, y)), ["################", "......####"]);
    editor.key(PLAIN, Key::Delete);
    assert_eq!((row(&editor, 6), editor.outline().len()), (String::new(), 4));
}

#[test]
fn columns_come_and_go_by_the_toolbar_and_by_a_drag_with_shift() {
    let mut editor = marked_room();
    editor.click("Insert Columns");
    assert_eq!(row(&editor, 2), "####....############");
    assert_eq!(["start", "door"].map(|node| editor.pose(node).position.x), [8.0, 184.0]);
    editor.drag_with(editor.on_screen(126.0, 90.0), editor.on_screen(50.0, 95.0), Modifiers::SHIFT);
    assert_eq!((row(&editor, 2).len(), editor.pose("door").position.x), (15, 104.0));
    assert_eq!(editor.document().steps().0, ["Insert Columns", "Remove Columns"]);
}

#[test]
fn a_region_pasted_in_another_level_follows_the_pointer_until_a_click() {
    let mut editor = marked_room();
    let text = clipboard_after(&mut editor, Event::Copy);
    editor.key(CTRL, Key::N);
    for is_cancelled in [true, false] {
        editor.harness.event(Event::Paste(text.clone()));
        editor.settle();
        editor.harness.hover_at(editor.on_screen(192.0, 120.0));
        editor.settle();
        assert_eq!(editor.pose("door").position, dvec2(216.0, 120.0));
        if is_cancelled {
            editor.key(PLAIN, Key::Escape);
            assert!(editor.outline().is_empty());
        }
    }
    editor.click_at(editor.on_screen(192.0, 120.0), PLAIN);
    assert!(editor.shows("none here matches: ground"));
    assert_eq!(editor.outline(), ["ground", "switch", "door"]);
    assert_eq!(editor.document().steps().0, ["Paste Region"]);
}

#[test]
fn delete_is_for_the_selection_once_another_is_made() {
    let mut editor = marked_room();
    editor.select("start");
    editor.key(PLAIN, Key::Delete);
    assert_eq!(editor.outline(), ["ground", "switch", "door"]);
    assert_eq!(row(&editor, 2), "################");
}
