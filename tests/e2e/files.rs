mod importing;

use std::fs;

use egui::{Event, Key, ViewportCommand, ViewportEvent, ViewportId};
use pyssel_editor::Template;

use crate::driver::*;

fn edited() -> Driver {
    let mut editor = Driver::with_nodes(r#"(test::block :name "a")"#);
    editor.select("a");
    editor.key(CTRL, Key::D);
    editor
}

fn window_commands(editor: &Driver) -> &[ViewportCommand] {
    &editor.harness.output().viewport_output[&ViewportId::ROOT].commands
}

#[test]
fn a_new_scene_asks_for_its_file_when_first_saved() {
    let mut editor = Driver::with_nodes("");
    editor.key(CTRL, Key::N);
    editor.key(CTRL, Key::S);
    editor.type_and_enter("rooms/cave");
    assert_eq!(editor.read("rooms/cave.scene"), editor.document().text());
    assert_eq!(editor.document().title(), "cave.scene");
    assert!(editor.has("rooms"));
}

#[test]
fn save_as_asks_before_replacing_and_stays_in_the_project() {
    let mut editor = edited();
    fs::write(editor.file("other.scene"), "precious").unwrap();
    editor.key(CTRL_SHIFT, Key::S);
    editor.type_and_enter("../outside");
    assert!(editor.shows("leads out of the project"));
    editor.click("Cancel");
    editor.key(CTRL_SHIFT, Key::S);
    editor.type_and_enter("other");
    assert_eq!(editor.read("other.scene"), "precious");
    editor.click("Replace");
    assert!(editor.read("other.scene").contains("a-2"));
    assert!(!editor.read("level.scene").contains("a-2"));
}

#[test]
fn closing_unsaved_work_asks_first() {
    for (answer, is_open, is_saved) in
        [("Cancel", true, false), ("Don't Save", false, false), ("Save", false, true)]
    {
        let mut editor = edited();
        editor.key(CTRL, Key::W);
        editor.click(answer);
        assert_eq!(editor.document().path().is_some(), is_open, "{answer}");
        assert_eq!(editor.read("level.scene").contains("a-2"), is_saved, "{answer}");
    }
}

#[test]
fn the_window_stays_open_until_each_unsaved_scene_is_answered_for() {
    let mut editor = edited();
    editor.key(CTRL, Key::N);
    editor.key(CTRL, Key::A);
    editor.type_and_enter("block");
    editor
        .harness
        .input_mut()
        .viewports
        .entry(ViewportId::ROOT)
        .or_default()
        .events
        .push(ViewportEvent::Close);
    editor.harness.step();
    assert!(window_commands(&editor).contains(&ViewportCommand::CancelClose));
    editor.settle();
    editor.click("Don't Save");
    assert!(editor.shows("Untitled has changes"));
    editor.click("Cancel");
    assert!(
        editor.harness.state().workspace().documents().iter().all(|document| document.is_unsaved())
    );
}

#[test]
fn a_failed_save_says_why_and_leaves_the_file_and_the_edits() {
    let mut editor = edited();
    let (file, old) = (editor.file("level.scene"), editor.read("level.scene"));
    let mut permissions = fs::metadata(&file).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&file, permissions).unwrap();
    editor.key(CTRL, Key::W);
    editor.click("Save");
    assert!(editor.shows("level.scene: cannot write it: the file is read-only"));
    assert_eq!(editor.read("level.scene"), old);
    assert!(editor.document().is_unsaved());
}

#[test]
fn an_outside_change_is_taken_in_and_never_overwritten_unasked() {
    let mut editor = Driver::with_nodes(r#"(test::block :name "a")"#);
    let rename_outside = |editor: &Driver, from, to| {
        fs::write(editor.file("level.scene"), editor.read("level.scene").replace(from, to))
            .unwrap();
    };
    rename_outside(&editor, "\"a\"", "\"outer\"");
    editor.harness.event(Event::WindowFocused(true));
    editor.settle();
    assert_eq!(editor.outline(), ["outer"]);

    editor.select("outer");
    editor.key(CTRL, Key::D);
    rename_outside(&editor, "outer", "theirs");
    editor.key(CTRL, Key::S);
    assert_eq!(editor.outline(), ["theirs", "outer-2"]);
    assert_eq!(editor.read("level.scene"), editor.document().text());

    editor.select("theirs");
    editor.key(PLAIN, Key::F2);
    editor.type_and_enter("mine");
    rename_outside(&editor, "theirs", "yours");
    editor.wait_for_text("Another program has changed level.scene");
    editor.click("Cancel");
    editor.key(CTRL, Key::S);
    editor.click("Merge and Choose");
    assert!(editor.read("level.scene").contains("yours") && editor.has("Ours: \"mine\""));
    editor.click("Theirs: \"yours\"");
    assert_eq!(editor.outline(), ["yours", "outer-2"]);
    assert!(!editor.shows("A merge has left"));
}

#[test]
fn a_file_that_cannot_be_merged_is_replaced_only_when_asked() {
    let mut editor = edited();
    fs::write(editor.file("level.scene"), "<<<<<<< theirs").unwrap();
    editor.key(CTRL, Key::S);
    assert!(editor.shows("it cannot be merged") && editor.read("level.scene").starts_with('<'));
    editor.click("Keep Mine");
    assert_eq!(editor.read("level.scene"), editor.document().text());
}

#[test]
fn a_malformed_scene_is_reported_with_its_place() {
    let folder = project(Template::Empty);
    fs::write(folder.path().join("level.scene"), "(:scene :format 1\n :root (a::b :x #.(boom)))")
        .unwrap();
    let editor = Driver::open(folder);
    assert!(editor.shows("level.scene:2:17: \"#.\" is a reader macro"));
}

#[test]
fn nodes_of_unknown_classes_can_be_edited_and_are_written_back_whole() {
    let folder = project(Template::Empty);
    fs::write(folder.path().join("level.scene"), crate::command_line::ARENA).unwrap();
    let mut editor = Driver::open(folder);
    editor.key(CTRL, Key::Num0);
    editor.drag(editor.on_screen(160.0, 100.0), editor.on_screen(170.0, 100.0));
    editor.key(CTRL, Key::S);
    assert_eq!(
        editor.read("level.scene"),
        crate::command_line::ARENA.replace("160.0d0", "170.0d0")
    );
}

#[test]
fn a_reload_is_an_undo_step_and_a_scene_whose_file_has_gone_is_unsaved() {
    let mut editor = edited();
    editor.key(CTRL, Key::S);
    let ours = editor.read("level.scene");
    pyssel::file::replace_file(&editor.file("level.scene"), &ours.replace("a-2", "theirs"))
        .unwrap();
    editor.wait_for_text("Reloaded level.scene");
    assert!(!editor.document().is_unsaved());
    editor.key(CTRL, Key::Z);
    assert_eq!((editor.document().text(), editor.document().is_unsaved()), (ours, true));
    editor.key(CTRL_SHIFT, Key::Z);

    fs::remove_file(editor.file("level.scene")).unwrap();
    editor.wait_until("it is unsaved", |editor| editor.document().is_unsaved());
    editor.key(CTRL, Key::S);
    assert!(editor.read("level.scene").contains("theirs"));
}

#[test]
fn a_name_that_is_being_typed_is_saved() {
    let mut editor = edited();
    editor.key(PLAIN, Key::F2);
    editor.type_text("half");
    editor.key(CTRL, Key::S);
    assert!(editor.read("level.scene").contains("\"half\""));
}

#[test]
fn scenes_that_instance_each_other_open_to_be_mended() {
    let folder = project(Template::Empty);
    for (own, other) in [("level", "room"), ("room", "level")] {
        let text = format!(
            r#"(:scene :format 1 :resources ((1 :file "{other}.scene")) :root ((test::block) :children ((:instance 1))))"#
        );
        fs::write(folder.path().join(format!("{own}.scene")), text).unwrap();
    }
    let mut editor = Driver::open(folder);
    assert!(editor.shows("level.scene → room.scene → level.scene"));
    editor.select("room");
    editor.key(PLAIN, Key::Delete);
    editor.key(CTRL, Key::P);
    editor.type_and_enter("room");
    assert!(!editor.tree()[editor.node("level")].is_placeholder());
}
