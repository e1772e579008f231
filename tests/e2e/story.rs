use egui::Key;
use pyssel::dvec2;

use crate::driver::*;

#[test]
fn a_designer_adds_moves_changes_reverts_saves_and_plays() {
    let mut editor = Driver::meadow();

    editor.key(CTRL, Key::A);
    editor.type_and_enter("Sprite2D");
    assert_eq!(editor.selected(), ["sprite-2d"]);
    editor.click("Texture");
    editor.type_and_enter("rock");
    editor.fill("Position x", "40");
    editor.fill("Position y", "130");
    editor.drag(editor.on_screen(40.0, 130.0), editor.on_screen(50.0, 160.0));
    assert_eq!(editor.pose("sprite-2d").position, dvec2(50.0, 160.0));

    editor.fill("Rotation", "90");
    assert_eq!(editor.pose("sprite-2d").rotation, std::f64::consts::FRAC_PI_2);
    editor.click("Revert Rotation");
    assert_eq!(editor.pose("sprite-2d").rotation, 0.0);
    assert!(!editor.has("Revert Rotation"));

    editor.key(CTRL, Key::S);
    let saved = editor.read("level.scene");
    let added = "(pyssel/scene-2d:sprite-2d\n    :name \"sprite-2d\"\n    :position (:vector double-float 50.0d0 160.0d0)\n    :texture (:resource 6))";
    assert!(saved.contains(added), "{saved}");
    assert!(!editor.document().is_unsaved());

    editor.key(PLAIN, Key::F5);
    let picture = editor.widget("Game picture").rect();
    let hat = picture.center() - egui::vec2(0.0, picture.width() / 320.0 * 7.5);
    editor.wait_until("the hero's red hat shows", |editor| editor.pixel(hat) == [0xe8, 0x57, 0x4a]);
    assert!(!editor.shows("Found a gem"));
    editor.harness.key_down(Key::ArrowRight);
    editor.wait_for_text("Found a gem worth 1");
    editor.harness.key_up(Key::ArrowRight);

    editor.key(PLAIN, Key::F8);
    assert_eq!(editor.pose("hero").position, dvec2(200.0, 158.0));
    assert_eq!(editor.document().text(), saved);
}

#[test]
fn adding_a_node_undoing_and_saving_gives_the_original_bytes() {
    let mut editor = Driver::meadow();
    let original = editor.read("level.scene");
    editor.key(CTRL, Key::A);
    editor.type_and_enter("camera");
    editor.key(CTRL, Key::S);
    assert_ne!(editor.read("level.scene"), original);
    editor.key(CTRL, Key::Z);
    assert!(editor.document().is_unsaved());
    editor.key(CTRL, Key::S);
    assert_eq!(editor.read("level.scene"), original);
}

#[test]
fn an_editor_that_is_left_alone_asks_for_no_frames() {
    let mut editor = Driver::meadow();
    editor.select("fence");
    editor.fill("Posts", "9");
    editor.harness.remove_cursor();
    // The journal and the search for problems follow an edit by the clock, and then are done.
    let mut at_rest = 0;
    editor.wait_until("it asks for no frames", |editor| {
        let delay = editor.harness.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay;
        at_rest = if delay == std::time::Duration::MAX { at_rest + 1 } else { 0 };
        at_rest == 60
    });
}
