//! Looking into a run, tuning it, rewinding it and saving it, through the window.

use egui::{Event, Key, Modifiers, Pos2};
use pyssel::DVec2;
use pyssel_editor::Template;
use pyssel_replay::{Session, State};

use crate::driver::*;

fn session(editor: &Driver) -> &Session {
    editor.harness.state().session().unwrap()
}

fn rest(editor: &mut Driver) {
    editor.settle();
    editor.wait_until("the run rests", |editor| session(editor).is_idle());
    editor.settle();
}

fn hold(editor: &mut Driver, key: Key, pressed: bool) {
    let modifiers = Modifiers::NONE;
    editor.harness.event(Event::Key { key, physical_key: None, pressed, repeat: false, modifiers });
}

/// Where the trail has the player at the playhead.
fn place(editor: &Driver) -> DVec2 {
    session(editor).trail().at(session(editor).playhead()).unwrap().1
}

fn end_of_trail(editor: &Driver) -> DVec2 {
    *session(editor).trail().legs.last().unwrap().places.last().unwrap()
}

/// Walks right for a second or so, and pauses.
fn walk(editor: &mut Driver) {
    editor.key(PLAIN, Key::F5);
    hold(editor, Key::ArrowRight, true);
    editor.wait_until("it walks", |editor| session(editor).playhead() > 70);
    hold(editor, Key::ArrowRight, false);
    editor.key(PLAIN, Key::F7);
    rest(editor);
}

fn ask(editor: &mut Driver, line: &str, answer: &str) {
    editor.fill("Console", &format!("print(`is {{{line}}}.`)"));
    editor.wait_for_text(&format!("is {answer}."));
}

fn in_game(editor: &Driver, point: DVec2) -> Pos2 {
    let (area, shot) =
        (editor.widget("Game picture").rect(), session(editor).sight.shot.clone().unwrap());
    let fitted = pyssel::fit_viewport(
        shot.viewport_size,
        DVec2::new(area.width().into(), area.height().into()),
    );
    let across =
        shot.view.unwrap().transform.transform_point2(point) / shot.viewport_size.as_dvec2();
    let point = (fitted.min + across * fitted.size()).as_vec2();
    area.min + egui::vec2(point.x, point.y)
}

#[test]
fn play_from_the_pointer_places_the_player_for_that_run_only() {
    let mut editor = Driver::open(project(Template::Walk));
    editor.harness.hover_at(editor.on_screen(30.0, 110.0));
    editor.settle();
    editor.key(Modifiers::SHIFT, Key::F6);
    editor.key(Modifiers::CTRL, Key::F7);
    rest(&mut editor);
    assert_eq!(place(&editor), DVec2::new(30.0, 110.0));
    editor.key(Modifiers::SHIFT, Key::F8);
    editor.click("Play From Pointer");
    editor.click_at(editor.on_screen(10.0, 90.0), PLAIN);
    editor.wait_until("it starts there", |editor| session(editor).playhead() > 0);
    assert_eq!(place(&editor), DVec2::new(10.0, 90.0));
    assert!(!editor.document().is_unsaved());
}

#[test]
fn a_click_in_the_game_selects_and_only_the_tuned_values_that_are_kept_reach_the_scene() {
    let mut editor = Driver::open(project(Template::Walk));
    walk(&mut editor);
    editor.click_at(in_game(&editor, place(&editor)), PLAIN);
    editor.wait_for_text("In the running game: walk::player");
    editor.wait_until("it is listed", |editor| editor.has("root"));
    for (name, text) in [("Velocity", "+=30"), ("Position y", "60"), ("Z Index", "4")] {
        editor.fill(name, text);
        rest(&mut editor);
    }
    ask(&mut editor, "scene:get_node('player').velocity + scene:get_node('player').y", "210");
    assert!(!editor.document().is_unsaved());

    editor.key(PLAIN, Key::F8);
    editor.click("Discard player: Z Index");
    editor.click("Apply");
    editor.assert_saves(r#"(walk::player :name "player" :position (:vector double-float 20.0d0 60.0d0) :velocity 150.0)"#);
    assert_eq!(editor.document().steps().0, ["Keep Tuned Values"]);
    assert!(!editor.shows("3 Tuned"));
}

#[test]
fn a_value_tuned_inside_an_instance_is_kept_as_an_override_and_waits_until_it_is_decided() {
    let mut editor = Driver::meadow();
    editor.key(PLAIN, Key::F5);
    editor.key(PLAIN, Key::F7);
    editor.click_text("Remote");
    editor.wait_until("it is listed", |editor| editor.has("root"));
    editor.fill("Filter the game's nodes", "camera");
    editor.select("camera");
    editor.wait_for_text("In the running game");
    editor.fill("Zoom x", "2");
    editor.key(PLAIN, Key::F8);
    editor.key(PLAIN, Key::Escape);
    editor.click("1 Tuned");
    editor.click("Apply");
    editor.assert_saves(r#":changes (("camera" :zoom (:vector double-float 2.0d0 4.0d0)))"#);
}

#[test]
fn edits_reach_the_game_and_leave_what_it_has_changed() {
    let mut editor = Driver::open(project(Template::Walk));
    walk(&mut editor);
    let x = place(&editor).x;
    editor.select("player");
    editor.fill("Velocity", "10");
    editor.key(CTRL, Key::D);
    ask(
        &mut editor,
        "#scene:children()} {scene:get_node('player').velocity} {math.round(scene:get_node('player').x)",
        &format!("2 10 {}", x.round()),
    );
    assert!(x > 100.0 && editor.pose("player").position.x == 20.0);
}

#[test]
fn the_timeline_rewinds_an_edit_redraws_the_trail_and_play_goes_on_from_there() {
    let mut editor = Driver::open(project(Template::Walk));
    walk(&mut editor);
    let (frames, end) = (session(&editor).recording().frames, end_of_trail(&editor));
    editor.click("Timeline");
    rest(&mut editor);
    let (middle, there) = (session(&editor).playhead(), place(&editor));
    assert!(middle.abs_diff(frames / 2) <= 1 && there.x < end.x);
    assert_eq!(editor.pixel(in_game(&editor, there)), [255, 153, 51]);

    editor.select("player");
    editor.fill("Velocity", "0");
    rest(&mut editor);
    assert_eq!(end_of_trail(&editor), there);
    editor.click_text("Viewport");
    editor.key(Modifiers::NONE, Key::Escape);
    assert_eq!(editor.pixel(editor.on_screen(45.0, 100.0)), [0xff, 0xd8, 0x4a]);

    editor.click("Play On");
    assert_eq!(session(&editor).state(), State::Playing);
    assert!(editor.has("Game picture") && session(&editor).recording().frames < frames);
}

#[test]
fn a_run_is_saved_with_its_goal_and_opens_again_from_its_file() {
    let mut editor = Driver::open(project(Template::Walk));
    editor.key(PLAIN, Key::F5);
    editor.click("Faster");
    editor.click("Game picture");
    hold(&mut editor, Key::ArrowRight, true);
    editor.wait_until("it is sent back", |editor| session(editor).trail().legs.len() > 1);
    editor.key(PLAIN, Key::F8);
    let played = session(&editor).trail().clone();
    editor.click("Save as Test");
    editor.wait_for_text("player emits reached-edge");
    editor.click("Save Test");
    editor.wait_for_text("Saved tests/level-run-1.replay");
    let text = editor.read("tests/level-run-1.replay");
    assert!(text.contains("(emits \"level.scene\" \"player\" \"reached-edge\")\n"), "{text}");

    editor.click("Close Timeline");
    assert!(!editor.has("Timeline"));
    editor.key(CTRL, Key::P);
    editor.type_and_enter("level-run-1");
    editor.wait_until("it is played back", |editor| session(editor).state() == State::Paused);
    rest(&mut editor);
    assert_eq!(session(&editor).trail(), &played);
}

#[test]
fn the_game_has_a_free_camera_plots_and_a_place_beside_the_viewport() {
    let mut editor = Driver::open(project(Template::Walk));
    walk(&mut editor);
    let before = in_game(&editor, place(&editor));
    editor.click("Free Camera");
    editor.drag(before, before + egui::vec2(40.0, 30.0));
    rest(&mut editor);
    assert_eq!(editor.pixel(before + egui::vec2(40.0, 30.0)), [255, 153, 51]);
    assert_ne!(editor.pixel(before), [255, 153, 51]);
    editor.click_text("Profiler");
    assert!(editor.shows("Nodes: 3") && editor.shows("player: 0."));

    editor.click("Game Beside Viewport");
    assert!(editor.has("Viewport canvas") && editor.has("Game picture"));
    editor.click("Maximise Game");
    assert!(
        !editor.has("Viewport canvas") && editor.widget("Game picture").rect().width() > 1300.0
    );
    editor.key(PLAIN, Key::F8);
    assert!(editor.has("Viewport canvas"));
}

#[test]
fn a_painted_ledge_carries_the_player_and_can_be_discarded_with_the_tuned_values() {
    let mut editor = Driver::open(project(Template::Platformer));
    let before = editor.document().text();
    editor.click("Play From Pointer");
    editor.click_at(editor.on_screen(180.0, 100.0), PLAIN);
    editor.key(PLAIN, Key::F7);
    rest(&mut editor);
    editor.click_at(in_game(&editor, place(&editor) - DVec2::new(0.0, 8.0)), PLAIN);
    editor.wait_for_text("In the running game");
    editor.fill("Jump Speed", "400");

    editor.click_text("Viewport");
    editor.click_text("  Scene");
    editor.select("ground");
    editor.click("Terrain grass");
    editor.drag(editor.on_screen(152.0, 168.0), editor.on_screen(210.0, 168.0));
    editor.key(PLAIN, Key::F7);
    editor.wait_until("it lands", |editor| session(editor).playhead() > 90);
    assert!((place(&editor).y - 160.0).abs() < 1.0, "{}", place(&editor));

    editor.key(CTRL, Key::Q);
    editor.click("Discard Edits to 1-hills.scene while playing");
    editor.click("Discard Values");
    assert_eq!(editor.document().text(), before);
}

#[test]
fn scrubbing_keeps_the_player_in_the_viewport() {
    let mut editor = Driver::open(project(Template::Platformer));
    editor.key(CTRL, Key::P);
    editor.type_and_enter("1-hills.replay");
    editor.key(PLAIN, Key::F8);
    rest(&mut editor);
    editor.click("Timeline");
    let (place, canvas) = (place(&editor), editor.widget("Viewport canvas").rect());
    assert!(place.x > 600.0 && editor.on_screen(place.x, place.y).distance(canvas.center()) < 2.0);
}

/// Tunes the player's velocity to 150, and selects it in the scene.
fn walk_and_tune() -> Driver {
    let mut editor = Driver::open(project(Template::Walk));
    walk(&mut editor);
    editor.click_at(in_game(&editor, place(&editor)), PLAIN);
    editor.wait_for_text("In the running game");
    editor.fill("Velocity", "150");
    editor.click_text("  Scene");
    editor.select("player");
    editor
}

#[test]
fn tuned_values_that_await_a_decision_come_back_after_a_crash_as_one_undo_step() {
    let mut editor = Driver::open(project(Template::Walk));
    walk(&mut editor);
    editor.click_at(in_game(&editor, place(&editor)), PLAIN);
    editor.wait_for_text("In the running game");
    for (name, text) in [("Velocity", "150"), ("Position y", "60")] {
        editor.fill(name, text);
        rest(&mut editor);
    }
    let mut editor = editor.restart();
    assert!(editor.shows("from the last session: 2 tuned values"));
    editor.assert_saves("(:vector double-float 20.0d0 60.0d0) :velocity 150.0");
    assert_eq!(editor.document().steps().0, ["Recover Tuned Values"]);
    editor.key(CTRL, Key::Z);
    assert!(!editor.restart().document().is_unsaved());
}

fn rename(editor: &mut Driver, name: &str) {
    editor.key(PLAIN, Key::F2);
    editor.key(CTRL, Key::A);
    editor.type_and_enter(name);
}

#[test]
fn a_tuned_value_is_kept_whether_its_nodes_new_name_is_or_not() {
    for (choice, name) in [("Keep", "hero"), ("Discard", "player")] {
        let mut editor = walk_and_tune();
        rename(&mut editor, "hero");
        editor.key(PLAIN, Key::F8);
        editor.click(&format!("{choice} Edits to level.scene while playing"));
        editor.click("Apply");
        editor.assert_saves(&format!(
            ":name \"{name}\" :position (:vector double-float 20.0d0 100.0d0) :velocity 150.0"
        ));
    }
}

#[test]
fn work_that_is_done_after_stop_is_not_offered_for_discarding() {
    let mut editor = walk_and_tune();
    editor.key(PLAIN, Key::F8);
    editor.click("Decide Later");
    editor.select("player");
    rename(&mut editor, "hero");
    editor.click("1 Tuned");
    assert!(editor.has("Keep hero: Velocity") && !editor.shows("while playing"));
}

#[test]
fn a_test_that_would_fail_says_so_before_it_is_saved() {
    let mut editor = Driver::open(project(Template::Walk));
    editor.select("player");
    editor.fill("Velocity", "400");
    walk(&mut editor);
    editor.click("Save as Test");
    editor.wait_for_text("player emits reached-edge");
    editor.click("Save all files too, as tests run against what is on disk");
    editor.click("Save Test");
    editor.wait_for_text("The test fails: missed \"player emits reached-edge\"");
    assert!(!editor.file("tests/level-run-1.replay").exists());
    editor.click("Save Failing Test");
    assert!(editor.read("tests/level-run-1.replay").contains("reached-edge"));
}

#[test]
fn an_area_that_the_player_enters_is_a_goal_that_passes() {
    let mut editor = Driver::open(project(Template::TopDown));
    editor.key(CTRL, Key::P);
    editor.type_and_enter("ending.replay");
    editor.click("Save as Test");
    editor.wait_for_text("the player enters door");
    editor.click("the player enters door");
    editor.click("Save Test");
    editor.wait_for_text("Saved tests/ending-run-1.replay");
    assert!(
        editor
            .read("tests/ending-run-1.replay")
            .contains("(enters \"levels/ending.scene\" \"door\")")
    );
}

#[test]
fn what_others_do_is_no_goal_unless_it_is_ticked() {
    let mut editor = Driver::open(project(Template::Platformer));
    let idle =
        "(format . 1)\n(scene . \"levels/1-hills.scene\")\n(press 30 \"space\")\n(end . 600)\n";
    std::fs::write(editor.file("tests/1-hills.replay"), idle).unwrap();
    editor.key(CTRL, Key::P);
    editor.type_and_enter("1-hills.replay");
    editor.click("Save as Test");
    editor.wait_for_text("hero emits jumped");
    editor.settle();
    editor.click("Save Test");
    editor.wait_for_text("Saved tests/1-hills-run-1.replay");
    let text = editor.read("tests/1-hills-run-1.replay");
    assert!(text.contains("\"hero") && !text.contains("arrived"), "{text}");
}

#[test]
fn the_game_takes_the_keyboard_back_after_a_value_is_tuned() {
    let mut editor = Driver::open(project(Template::Walk));
    walk(&mut editor);
    editor.click_at(in_game(&editor, place(&editor)), PLAIN);
    editor.wait_for_text("In the running game");
    editor.key(PLAIN, Key::F7);
    editor.fill("Velocity", "60");
    editor.settle();
    hold(&mut editor, Key::ArrowLeft, true);
    editor.wait_until("it walks back", |editor| place(editor).x < 100.0);
}

#[test]
fn show_shapes_draws_a_collision_shape_that_the_game_does_not() {
    let mut editor = Driver::open(project(Template::Platformer));
    editor.key(PLAIN, Key::F6);
    editor.key(PLAIN, Key::F7);
    rest(&mut editor);
    let middle = in_game(&editor, place(&editor) - DVec2::new(0.0, 8.0));
    let plain = editor.pixel(middle);
    for is_shown in [true, false] {
        editor.click("Show Shapes");
        rest(&mut editor);
        assert_eq!(editor.pixel(middle) != plain, is_shown);
    }
}
