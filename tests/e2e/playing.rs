use std::sync::atomic::Ordering;

use egui::Key;
use egui_kittest::kittest::{NodeT, Queryable};

use crate::driver::*;
use crate::test_classes::STOP_HANGING;

/// The last frame that the Output dock tells of.
fn last_frame(editor: &Driver) -> u64 {
    let lines = editor
        .harness
        .query_all_by_label_contains("frame ")
        .filter_map(|line| line.accesskit_node().value());
    lines
        .filter_map(|line| line.strip_prefix("frame ")?.strip_suffix('.')?.parse().ok())
        .max()
        .unwrap_or(0)
}

#[test]
fn play_runs_unsaved_edits_and_writes_nothing() {
    let mut editor = Driver::with_nodes("");
    let on_disk = editor.read("level.scene");
    editor.key(CTRL, Key::A);
    editor.type_and_enter("trouble");
    editor.click("Play Project");
    editor.wait_until("it prints", |editor| last_frame(editor) > 0);
    assert_eq!(editor.read("level.scene"), on_disk);
}

#[test]
fn keys_meant_for_the_game_fire_no_shortcut() {
    let mut editor = Driver::meadow();
    editor.select("pond");
    editor.key(PLAIN, Key::F5);
    editor.key(PLAIN, Key::Delete);
    editor.key(CTRL, Key::D);
    assert!(!editor.document().is_unsaved());
    editor.key(PLAIN, Key::F8);
    editor.key(PLAIN, Key::Delete);
    assert!(editor.document().is_unsaved());
}

#[test]
fn a_paused_game_moves_only_by_single_frames() {
    let mut editor = Driver::with_nodes("(test::trouble)");
    editor.harness.key_press(Key::F5);
    editor.key(PLAIN, Key::F7);
    editor.wait_for_text("Paused");
    editor.wait_until("it is idle", |editor| !editor.harness.ctx.has_requested_repaint());
    let paused_at = last_frame(&editor);
    editor.harness.run_steps(30);
    assert_eq!(last_frame(&editor), paused_at);

    editor.key(PLAIN, Key::F10);
    editor.wait_until("it steps", |editor| last_frame(editor) > paused_at);
    editor.harness.run_steps(30);
    assert_eq!(last_frame(&editor), paused_at + 1);
    editor.key(PLAIN, Key::F7);
    editor.wait_until("it goes on", |editor| last_frame(editor) > paused_at + 5);
}

#[test]
fn a_panic_stops_its_node_and_is_reported_while_the_rest_plays_on() {
    let mut editor = Driver::with_nodes(
        r#"(test::trouble :name "bad" :does :panic) (test::trouble :name "good")"#,
    );
    editor.harness.key_press(Key::F5);
    editor.key(PLAIN, Key::F7);
    editor.wait_for_text("/root/level/bad stopped: panicked: the bridge is out");
    editor.key(PLAIN, Key::F7);
    editor.wait_until("the other node goes on", |editor| last_frame(editor) > 10);
}

#[test]
fn a_game_that_hangs_leaves_the_editor_editing_saving_and_playing() {
    let mut editor = Driver::with_nodes(r#"(test::trouble :name "t" :does :hang)"#);
    editor.key(PLAIN, Key::F5);
    editor.wait_for_text("about to hang");
    editor.wait_for_text("not responding");
    editor.select("t");
    editor.click("Revert Does");
    editor.key(CTRL, Key::S);
    assert!(!editor.read("level.scene").contains(":hang"));
    editor.key(PLAIN, Key::F8);
    editor.key(PLAIN, Key::F5);
    editor.wait_until("it plays again", |editor| last_frame(editor) > 0);
    STOP_HANGING.store(true, Ordering::Relaxed);
}

#[test]
fn a_game_that_quits_or_cannot_start_gives_the_viewport_back() {
    let mut editor = Driver::with_nodes("(test::trouble :does :quit)");
    editor.key(PLAIN, Key::F5);
    editor.wait_until("it quits", |editor| editor.has("Viewport canvas"));

    let mut editor = Driver::with_nodes("(test::trouble :does :dance)");
    editor.key(PLAIN, Key::F5);
    editor.wait_until("it is refused", |editor| editor.has("Viewport canvas"));
    editor.settle();
    assert!(editor.shows("level.scene:1:98: test::trouble's :does is a deed: :count, :panic, :hang or :quit; not :dance."));
}
