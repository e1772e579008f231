//! A game's controls, in the editor and in the sample games.

use egui::{Key, Modifiers};
use pyssel::ui::{Control, Label, Range};
use pyssel::{Rect, Tree2D, dvec2, uvec2};
use pyssel_editor::Template;

use crate::command_line::{finish, program};
use crate::driver::*;

const PANEL: &str = r#"((pyssel/ui:control :name "panel" :offset-left 400 :offset-top 300 :offset-right 700 :offset-bottom 500)
    :children ((pyssel/ui:color-rect :name "box" :offset-left 50 :offset-top 50 :offset-right 150 :offset-bottom 110)))"#;

const LIST: &str = r#"((pyssel/ui:scroll-container :name "list") :children
    (((pyssel/ui:v-box-container :name "column") :children
      ((pyssel/ui:button :name "first") (pyssel/ui:button :name "second")))))"#;

fn with(nodes: &str, selected: &str) -> Driver {
    let mut editor = Driver::with_nodes(nodes);
    editor.key(CTRL, Key::Num0);
    editor.select(selected);
    editor
}

fn control<'a>(editor: &'a Driver, path: &str) -> &'a Control {
    editor.tree().get(editor.node(path)).unwrap()
}

#[test]
fn a_control_is_moved_and_resized_by_its_offsets() {
    let mut editor = with(PANEL, "box");
    editor.drag(editor.on_screen(500.0, 380.0), editor.on_screen(520.0, 390.0));
    editor.drag(editor.on_screen(470.0, 390.0), editor.on_screen(440.0, 300.0));
    assert_eq!(control(&editor, "panel/box").rect(), Rect::new(40.0, 60.0, 130.0, 60.0));
    editor.key(PLAIN, Key::ArrowDown);
    editor.assert_saves(":offset-top 61.0d0");
    assert!(!editor.document().text().contains(":scale"));
    (0..3).for_each(|_| editor.key(CTRL, Key::Z));
    assert_eq!(control(&editor, "panel/box").rect(), Rect::new(50.0, 50.0, 100.0, 60.0));
}

#[test]
fn a_small_control_is_moved_from_anywhere_on_it_and_resized_from_beside_it() {
    let nodes = r#"((pyssel/ui:control :name "panel" :offset-left 400 :offset-top 300 :offset-right 700 :offset-bottom 500)
        :children ((pyssel/ui:label :name "score" :offset-right 60)))"#;
    let mut editor = with(nodes, "score");
    // Under an anchor's pin, next to a handle, and past the end of its text.
    for (x, y) in [(412.0, 312.0), (430.0, 304.0), (456.0, 310.0)] {
        editor.drag(editor.on_screen(x, y), editor.on_screen(x + 100.0, y + 50.0));
        assert_eq!(control(&editor, "panel/score").rect(), Rect::new(100.0, 50.0, 60.0, 20.0));
        editor.key(CTRL, Key::Z);
    }
    editor.drag(editor.on_screen(465.0, 310.0), editor.on_screen(505.0, 310.0));
    assert_eq!(control(&editor, "panel/score").rect(), Rect::new(0.0, 0.0, 100.0, 20.0));
}

#[test]
fn the_inspector_offers_anchors_only_where_they_do_something() {
    let mut editor = with(LIST, "first");
    assert!(editor.shows("anchors and offsets do nothing") && !editor.has("Anchor Left menu"));
    editor.select("list");
    assert!(!editor.shows("anchors and offsets do nothing") && editor.has("Anchor Left menu"));
}

#[test]
fn a_new_menu_scene_fills_the_screen() {
    let mut editor = Driver::open(project(Template::Empty));
    editor.click("File");
    editor.click("New Menu Scene");
    assert_eq!(control(&editor, ".").rect(), Rect::new(0.0, 0.0, 1280.0, 720.0));
}

#[test]
fn a_preset_places_a_control_and_a_pin_anchors_it_where_it_is() {
    let mut editor = with(PANEL, "box");
    editor.click("Anchor Presets");
    editor.click("Bottom Right");
    let placed = Rect::new(200.0, 140.0, 100.0, 60.0);
    assert_eq!(control(&editor, "panel/box").rect(), placed);

    let pin = editor.on_screen(700.0, 500.0) - egui::vec2(12.0, 12.0);
    editor.drag(pin, pin - egui::vec2(147.0, 0.0));
    let own = control(&editor, "panel/box");
    assert_eq!((own.anchor_left, own.anchor_right, own.rect()), (0.5, 1.0, placed));
    editor.select("panel");
    editor.fill("Offset Right", "800");
    assert_eq!(control(&editor, "panel/box").rect(), Rect::new(250.0, 140.0, 150.0, 60.0));
}

#[test]
fn a_preset_does_not_write_down_the_size_of_a_labels_text() {
    let mut editor = with(
        r#"((pyssel/scene-2d:canvas-layer :name "hud") :children ((pyssel/ui:label :name "score")))"#,
        "score",
    );
    editor.click("Anchor Presets");
    editor.click("Top Right");
    assert_eq!(control(&editor, "hud/score").rect().max, dvec2(1280.0, 20.0));
    assert!(!editor.document().text().contains("offset"));
}

#[test]
fn a_container_lays_out_live_and_neither_that_nor_its_parts_are_saved_or_listed() {
    let mut editor = with(LIST, "first");
    let second = |editor: &Driver| control(editor, "list/column/second").rect();
    let before = second(&editor);
    editor.fill("Text", "A much longer text than the list is wide");
    assert!(second(&editor).size().x > before.size().x + 100.0);
    assert!(control(&editor, "list/h-scroll").visible && !editor.shows("h-scroll"));
    editor.drag(editor.on_screen(20.0, 15.0), editor.on_screen(20.0, 90.0));
    assert!(editor.shows("container places it"));

    editor.key(CTRL, Key::S);
    assert!(editor.read("level.scene").contains("much longer"));
    let printed =
        finish(program(&editor.file("")).args(["tree", "level.scene", "--frames", "2"])).out;
    assert_eq!(printed.lines().count(), 5, "{printed}");
    assert!(!editor.read("level.scene").contains("offset"));
}

#[test]
fn the_frame_is_previewed_in_another_window_and_nothing_is_changed() {
    let folder = project(Template::Empty);
    let settings =
        r#"(:project :format 1 :main-scene "level.scene" :window-size (640 360) :scaling :expand)"#;
    let scene = r#"(:scene :format 1 :root (pyssel/ui:control :name "menu" :anchor-right 1 :anchor-bottom 1))"#;
    std::fs::write(folder.path().join("project.pyssel"), settings).unwrap();
    std::fs::write(folder.path().join("level.scene"), scene).unwrap();
    let mut editor = Driver::open(folder);
    editor.click("Preview Window Size");
    editor.click_text("Tablet");
    assert_eq!(control(&editor, ".").size, dvec2(640.0, 480.0));
    editor.click("Preview Window Size");
    editor.click_text("The project's size");
    assert_eq!(editor.tree().viewport_size(), uvec2(640, 360));
    assert!(!editor.document().is_unsaved());
}

#[test]
fn clicks_and_typing_in_the_game_tab_reach_a_line_edit() {
    let mut editor = Driver::with_nodes(
        r#"(pyssel/ui:line-edit :name "edit" :offset-right 9000 :offset-bottom 9000)"#,
    );
    editor.key(PLAIN, Key::F5);
    editor.wait_until("it runs", |editor| editor.has("Game picture"));
    editor.click_at(editor.widget("Game picture").rect().center(), Modifiers::NONE);
    editor.type_text("Åsa");
    editor.wait_until("it hears", |editor| {
        let run = editor.harness.state().session().unwrap();
        run.playhead() > 40
    });
    editor.fill("Console", "print(`is {tree.current_scene():get_node('edit').text}.`)");
    editor.wait_for_text("is Åsa.");
}

#[test]
fn each_sample_game_is_started_paused_and_left_by_the_keyboard_and_by_the_mouse() {
    use pyssel::Key::{Down, Enter, Escape, Space};
    use pyssel::{Button, InputEvent, Library, MouseButton, Project, Tree};
    fn tap(tree: &mut Tree, button: Button) {
        for pressed in [true, false] {
            tree.push_input(&InputEvent::Button { button, pressed });
            tree.advance_tree(1.0 / 60.0).unwrap();
        }
    }
    let steps = [
        ("menu/buttons/play", &[Enter][..], false),
        ("hud/pause-button", &[Escape], true),
        ("hud/pause/buttons/resume", &[Space], false),
        ("hud/pause-button", &[Escape], true),
        ("hud/pause/buttons/leave", &[Down, Down, Enter], false),
        ("menu/buttons/quit", &[Down, Down, Enter], false),
    ];
    for template in [Template::Platformer, Template::TopDown] {
        for by_mouse in [false, true] {
            let folder = project(template);
            let project = Project::containing(folder.path()).unwrap();
            let library = Library::new(folder.path(), pyssel::registry());
            let tree = &mut Tree::new(library, (&project).into());
            tree.set_output(|message| panic!("{message:?}"));
            tree.change_scene_to_file(project.main_scene.unwrap().as_str()).unwrap();
            tree.advance_tree(0.0).unwrap();
            let find = |tree: &Tree, path| {
                tree.find_node(tree.current_scene().unwrap(), path).expect(path)
            };
            for (path, keys, is_paused) in steps {
                let id = find(tree, path);
                if path == "hud/pause-button" {
                    assert_eq!(
                        tree.get::<Range>(find(tree, "hud/panel/row/life")).unwrap().ratio(),
                        1.0
                    );
                    tree.call(find(tree, "hud/keys"), "add-one", &[]).unwrap();
                    assert_ne!(
                        tree.get::<Label>(find(tree, "hud/panel/row/key-count")).unwrap().text,
                        "0"
                    );
                }
                if by_mouse {
                    let middle = tree.get::<Control>(id).unwrap().area().centre();
                    tree.push_input(&InputEvent::MouseMoved(
                        tree.global_transform(id).transform_point2(middle),
                    ));
                    tap(tree, Button::Mouse(MouseButton::Left));
                } else {
                    keys.iter().for_each(|&key| tap(tree, Button::Key(key)));
                }
                assert_eq!(tree.is_paused(), is_paused, "{template}, after {path}");
            }
            assert!(tree.is_quitting());
        }
    }
}
