use std::f64::consts::FRAC_PI_2;

use egui::{Event, Key, Modifiers, vec2};
use pyssel::dvec2;

use crate::driver::*;

/// Squares of 100 at (0, 0) and (200, 0), at 100% zoom.
fn blocks() -> Driver {
    let mut editor = Driver::with_nodes(
        r#"(test::block :name "a") (test::block :name "b" :position (:vector double-float 200 0))"#,
    );
    editor.key(CTRL, Key::Num0);
    editor
}

#[test]
fn the_scene_is_drawn_and_follows_an_edit() {
    const RED: [u8; 3] = [255, 0, 0];
    let mut editor = blocks();
    let (before, after) = (editor.on_screen(20.0, 20.0), editor.on_screen(20.0, 170.0));
    assert_eq!((editor.pixel(before) == RED, editor.pixel(after) == RED), (true, false));
    editor.drag(editor.on_screen(0.0, 0.0), editor.on_screen(0.0, 150.0));
    assert_eq!((editor.pixel(before) == RED, editor.pixel(after) == RED), (false, true));
}

#[test]
fn clicks_and_boxes_select() {
    let mut editor = blocks();
    editor.click_at(editor.on_screen(10.0, 10.0), PLAIN);
    assert_eq!(editor.selected(), ["a"]);
    editor.click_at(editor.on_screen(210.0, 10.0), Modifiers::SHIFT);
    assert_eq!(editor.selected(), ["a", "b"]);
    editor.click_at(editor.on_screen(100.0, 200.0), PLAIN);
    assert!(editor.selected().is_empty());
    editor.drag(editor.on_screen(270.0, 90.0), editor.on_screen(0.0, -90.0));
    assert_eq!(editor.selected(), ["b"]);
    assert!(!editor.document().is_unsaved());
}

#[test]
fn a_click_on_a_part_selects_its_instance_or_its_tool_and_passes_through_a_locked_node() {
    let mut editor = Driver::meadow();
    for (x, y, selected) in
        [(262.0, 161.0, &["gems/gem"][..]), (178.0, 96.0, &["fence"]), (240.0, 120.0, &[])]
    {
        editor.click_at(editor.on_screen(x, y), PLAIN);
        assert_eq!(editor.selected(), selected);
    }
}

#[test]
fn a_tool_class_works_as_its_properties_change_and_what_it_makes_is_not_saved() {
    let mut editor = Driver::meadow();
    let (outline, posts) =
        (editor.outline(), |e: &Driver| e.tree().children_with_internal(e.node("fence")).count());
    assert_eq!(posts(&editor), 6);
    editor.select("fence");
    editor.fill("Posts", "9");
    assert_eq!(posts(&editor), 9);
    assert_eq!(editor.outline(), outline);
}

#[test]
fn the_select_tools_handles_scale_from_the_far_side_and_rotate() {
    let mut editor = blocks();
    editor.select("a");
    editor.drag(editor.on_screen(50.0, 0.0), editor.on_screen(100.0, 30.0));
    assert_eq!(
        (editor.pose("a").scale, editor.pose("a").position),
        (dvec2(1.5, 1.0), dvec2(25.0, 0.0))
    );
    editor.drag(editor.on_screen(25.0, -72.0), editor.on_screen(125.0, 0.0));
    assert_eq!(editor.pose("a").rotation, FRAC_PI_2);
    (0..2).for_each(|_| editor.key(CTRL, Key::Z));
    assert!(!editor.document().is_unsaved());
}

#[test]
fn the_move_rotate_and_scale_tools_have_handles_of_their_own() {
    let mut editor = blocks();
    editor.select("a");
    editor.key(PLAIN, Key::W);
    editor.drag(editor.on_screen(0.0, 60.0), editor.on_screen(35.0, 100.0));
    assert_eq!(editor.pose("a").position, dvec2(0.0, 40.0));
    editor.key(PLAIN, Key::R);
    editor.drag(editor.on_screen(70.0, 40.0), editor.on_screen(140.0, 90.0));
    assert_eq!(editor.pose("a").scale, dvec2(2.0, 1.0));
    editor.key(PLAIN, Key::E);
    editor.drag(editor.on_screen(56.0, 40.0), editor.on_screen(0.0, 96.0));
    assert_eq!(editor.pose("a").rotation, FRAC_PI_2);
}

#[test]
fn several_nodes_turn_about_their_centre() {
    let mut editor = blocks();
    editor.drag(editor.on_screen(-90.0, -90.0), editor.on_screen(290.0, 90.0));
    editor.drag_with(editor.on_screen(200.0, 0.0), editor.on_screen(100.0, 100.0), CTRL);
    assert_eq!(
        [editor.pose("a").position, editor.pose("b").position],
        [dvec2(100.0, -100.0), dvec2(100.0, 100.0)]
    );
    assert_eq!(editor.pose("b").rotation, FRAC_PI_2);
}

#[test]
fn escape_cancels_a_drag() {
    let mut editor = blocks();
    let end = editor.on_screen(0.0, 90.0);
    editor.hold_and_move(editor.on_screen(0.0, 0.0), end, PLAIN);
    assert_eq!(editor.pose("a").position, dvec2(0.0, 90.0));
    editor.key(PLAIN, Key::Escape);
    editor.button(end, false, PLAIN);
    assert_eq!(editor.pose("a").position, dvec2(0.0, 0.0));
    assert_eq!(editor.document().undo_label(), None);
}

#[test]
fn the_wheel_zooms_at_the_pointer_and_space_drag_pans() {
    let mut editor = blocks();
    let held = editor.on_screen(200.0, 30.0);
    editor.harness.hover_at(held);
    let (unit, phase, source) =
        (egui::MouseWheelUnit::Line, egui::TouchPhase::Move, egui::MouseWheelSource::Wheel);
    editor.harness.event(Event::MouseWheel {
        unit,
        delta: vec2(0.0, 4.0),
        phase,
        source,
        modifiers: PLAIN,
    });
    editor.settle();
    assert!(editor.has("200%"));
    assert_eq!(editor.on_screen(200.0, 30.0), held);

    editor.harness.key_down(Key::Space);
    editor.drag(held, held + vec2(-40.0, 24.0));
    assert_eq!(editor.on_screen(200.0, 30.0), held + vec2(-40.0, 24.0));
    assert!(!editor.document().is_unsaved());
}

#[test]
fn an_image_dropped_from_the_files_dock_becomes_a_sprite_there() {
    let mut editor = Driver::meadow();
    editor.select("art");
    editor.drag(editor.row("gem.png").center(), editor.on_screen(30.0, 140.0));
    assert_eq!(editor.pose("gem").position, dvec2(30.0, 140.0));
    editor.assert_saves(r#"(11 :file "art/gem.png")"#);
}

#[test]
fn a_small_selected_shape_is_moved_by_its_middle_and_a_large_one_resized_by_its_edge() {
    let mut editor = Driver::with_nodes(
        r#"(test::zone :name "small" :room (:vector double-float 12 12))
        (test::zone :name "large" :room (:vector double-float 90 90)
                    :position (:vector double-float 200 0))"#,
    );
    editor.key(CTRL, Key::Num0);
    editor.select("small");
    editor.drag(editor.on_screen(6.0, 5.0), editor.on_screen(46.0, 5.0));
    assert_eq!(editor.pose("small").position, dvec2(40.0, 0.0));
    editor.select("large");
    editor.drag(editor.on_screen(290.0, 45.0), editor.on_screen(300.0, 45.0));
    editor.assert_saves(":room (:vector double-float 100.0d0 90.0d0)");
}

#[test]
fn a_click_on_a_character_passes_its_camera_which_is_still_dragged_once_selected() {
    let mut editor = Driver::with_nodes(
        r#"((test::block :name "hero") :children ((pyssel/scene-2d:camera-2d :name "camera")))"#,
    );
    editor.key(CTRL, Key::Num0);
    editor.click_at(editor.on_screen(2.0, 2.0), PLAIN);
    assert_eq!(editor.selected(), ["hero"]);
    editor.select("camera");
    editor.drag(editor.on_screen(0.0, 0.0), editor.on_screen(30.0, 0.0));
    assert_eq!(["hero", "hero/camera"].map(|path| editor.pose(path).position.x), [0.0, 30.0]);
}

#[test]
fn a_held_arrow_key_is_one_step_and_escape_cancels_it() {
    let mut editor = blocks();
    editor.click_at(editor.on_screen(10.0, 10.0), PLAIN);
    let send = |editor: &mut Driver, presses: &[bool]| {
        for &pressed in presses {
            let (key, modifiers) = (Key::ArrowRight, PLAIN);
            editor.harness.event(Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers,
            });
            editor.settle();
        }
    };
    send(&mut editor, &[true, true, true, false, true, true]);
    assert_eq!(editor.pose("a").position.x, 5.0);
    editor.key(PLAIN, Key::Escape);
    send(&mut editor, &[false]);
    assert_eq!((editor.pose("a").position.x, editor.document().steps().0), (3.0, vec!["Nudge"]));
}

#[test]
fn the_context_menu_adds_a_node_or_an_instance_at_the_pointer_in_one_step() {
    let mut editor = Driver::meadow();
    for (item, choice, name, x) in [
        ("Add Node Here…", "marker-2d", "marker-2d", 240.0),
        ("Instance Scene Here…", "gem", "gem", 270.0),
    ] {
        for pressed in [true, false] {
            let (pos, button) = (editor.on_screen(x, 120.0), egui::PointerButton::Secondary);
            editor.harness.hover_at(pos);
            editor.harness.event(Event::PointerButton { pos, button, pressed, modifiers: PLAIN });
            editor.settle();
        }
        editor.click(item);
        editor.type_and_enter(choice);
        assert_eq!(editor.pose(name).position, dvec2(x, 120.0));
    }
    assert_eq!(editor.document().steps().1, 2);
}
