use std::fs;

use egui::{Key, Modifiers};
use pyssel_editor::Template;

use crate::driver::*;

#[test]
fn the_palette_runs_any_command_by_name() {
    let mut editor = Driver::with_nodes(r#"(test::block :name "a") (test::block :name "b")"#);
    editor.command("select all");
    editor.command("duplicate");
    assert_eq!(editor.outline(), ["a", "b", "a-2", "b-2"]);
}

#[test]
fn a_click_in_the_history_goes_back_or_forward_to_that_step() {
    let mut editor = Driver::with_nodes(r#"(test::block :name "a")"#);
    editor.select("a");
    editor.key(CTRL, Key::D);
    editor.key(CTRL, Key::L);
    editor.key(PLAIN, Key::Delete);
    editor.click_text("History");
    editor.select("As it was opened");
    assert!(!editor.document().is_unsaved());
    editor.select("Lock");
    editor.assert_saves(r#"((test::block :name "a-2") :meta (:edit-lock t))"#);
}

#[test]
fn a_rebound_key_is_taken_from_its_old_command_and_is_remembered() {
    let mut editor = Driver::with_nodes(r#"(test::block :name "a")"#);
    editor.key(CTRL, Key::Comma);
    editor.click("Search commands");
    editor.type_text("duplicate");
    editor.select("Duplicate");
    editor.key(PLAIN, Key::Delete);
    assert!(editor.shows("That was the key of Delete"));
    editor.click("Close");

    let mut editor = editor.restart();
    editor.select("a");
    editor.key(CTRL, Key::D);
    editor.key(PLAIN, Key::Delete);
    assert_eq!(editor.outline(), ["a", "a-2"]);
}

#[test]
fn the_theme_the_scale_the_layout_and_the_tabs_are_remembered() {
    let mut editor = Driver::meadow();
    let corner = egui::pos2(4.0, 990.0);
    assert!(editor.pixel(corner)[0] < 64);
    editor.command("light theme");
    for file in ["hero.scene", "pond.luau", "level.scene"] {
        editor.key(CTRL, Key::P);
        editor.type_and_enter(file);
    }
    let edge = editor.widget("Left ruler").rect().left_center() - egui::vec2(1.5, 0.0);
    editor.drag(edge, edge + egui::vec2(100.0, 0.0));
    let left = editor.widget("Left ruler").rect().left();
    assert!(left > edge.x + 50.0);

    let mut editor = editor.restart();
    assert!(editor.pixel(corner)[0] > 192);
    assert!((editor.widget("Left ruler").rect().left() - left).abs() < 2.0);
    let workspace = editor.harness.state().workspace();
    assert_eq!(
        (workspace.documents().len(), workspace.scripts().len(), editor.document().title()),
        (2, 1, "level.scene")
    );
    editor.key(CTRL, Key::Comma);
    editor.click("125%");
    assert_eq!(editor.restart().harness.ctx.zoom_factor(), 1.25);
}

#[test]
fn a_closed_scene_is_reopened_and_save_all_saves_each() {
    let mut editor = Driver::meadow();
    editor.key(CTRL, Key::W);
    editor.key(CTRL_SHIFT, Key::T);
    for (node, next) in [("rock", "gem.scene"), ("picture", "level.scene")] {
        editor.select(node);
        editor.key(CTRL, Key::D);
        editor.key(CTRL, Key::P);
        editor.type_and_enter(next);
    }
    editor.key(CTRL_SHIFT.plus(Modifiers::ALT), Key::S);
    assert!(
        editor.read("level.scene").contains("rock-2")
            && editor.read("actors/gem.scene").contains("picture-2")
    );
}

#[test]
fn project_settings_are_written_with_what_else_the_file_held() {
    let folder = project(Template::Meadow);
    let file = folder.path().join("project.pyssel");
    let original = fs::read_to_string(&file).unwrap().replace(
        "(:project\n :format 1",
        ";; Ours.\n(:project\n :format 1\n :later (1 \"x\") ; kept",
    );
    fs::write(&file, &original).unwrap();
    let mut editor = Driver::open(folder);
    editor.command("project settings");
    editor.fill("Window width", "640");
    editor.click("Input Map");
    editor.click("Remove A from left");
    editor.click("Add Action");
    editor.fill("Action 5", "jump");
    editor.click("Save");
    assert!(editor.shows("has no key"));
    editor.click("Add a key to jump");
    editor.key(PLAIN, Key::Enter);
    editor.click("Autoloads");
    editor.click("Add Autoload");
    editor.click("meadow::pond");
    editor.click("Save");

    let expected = original.replace("1280", "640").replace(" (:key :a)", "");
    let expected = expected.replace(
        "(:key :s))))",
        "(:key :s))\n             (:jump (:key :enter)))\n :autoloads ((\"pond\" meadow::pond)))",
    );
    assert_eq!(editor.read("project.pyssel"), expected);
    editor.key(PLAIN, Key::F5);
    editor.click("Console");
    editor.type_and_enter("tree.root():children()[1].name .. tree.viewport_size().x");
    editor.wait_for_text("pond640");
}

#[test]
fn the_class_reference_turns_to_the_selected_nodes_class() {
    let mut editor = Driver::meadow();
    editor.select("gem");
    editor.key(PLAIN, Key::F1);
    assert!(editor.shows("How near a hero must come") && editor.shows("(worth: an integer)"));
    editor.click("Search classes");
    editor.type_text("camera");
    editor.select("camera-2d");
    assert!(editor.shows("How much the world is magnified"));
}

#[test]
fn files_are_searched_with_an_exact_name_first_and_images_show_themselves() {
    let mut editor = Driver::meadow();
    fs::write(editor.file("a-rock.txt"), "").unwrap();
    editor.click("Search files");
    editor.type_text("rock");
    editor.wait_until("the new file is listed", |editor| editor.has("a-rock.txt"));
    assert!(editor.row("rock.png").top() < editor.row("a-rock.txt").top());

    editor.key(CTRL, Key::A);
    editor.type_text("ground");
    let icon = editor.row("ground.png").left_center() + egui::vec2(29.0, -4.0);
    editor.wait_until("its grass shows", |editor| {
        matches!(editor.pixel(icon), [0..160, 170..=255, 0..120])
    });
}

#[test]
fn a_new_project_starts_from_a_template_and_the_old_one_is_among_the_recent() {
    let (mut editor, elsewhere) =
        (Driver::with_nodes(r#"(test::block :name "mine")"#), tempfile::tempdir().unwrap());
    editor.command("new project");
    editor.type_and_enter("arena");
    editor.key(CTRL, Key::A);
    editor.type_and_enter(elsewhere.path().to_str().unwrap());
    assert_eq!(editor.outline(), ["player", "enemy", "enemy-2"]);
    editor.command("recent");
    editor.key(PLAIN, Key::Enter);
    assert_eq!(editor.outline(), ["mine"]);
}

#[test]
fn settings_that_cannot_be_read_are_set_aside() {
    let folder = project(Template::Empty);
    fs::create_dir(folder.path().join(".home")).unwrap();
    fs::write(folder.path().join(".home/settings.sexp"), "((light-theme . #t)").unwrap();
    let editor = Driver::open(folder);
    assert!(editor.shows("settings cannot be read"));
    assert_eq!(editor.read(".home/settings.damaged.sexp"), "((light-theme . #t)");
}

#[test]
fn save_all_goes_on_after_a_question() {
    let mut editor = Driver::meadow();
    editor.key(CTRL, Key::N);
    editor.key(CTRL, Key::A);
    editor.type_and_enter("timer");
    editor.key(CTRL, Key::P);
    editor.type_and_enter("gem.scene");
    editor.select("picture");
    editor.key(CTRL, Key::D);
    editor.command("save all");
    editor.key(PLAIN, Key::Enter);
    assert!(editor.read("level-2.scene").contains("timer"));
    assert!(editor.read("actors/gem.scene").contains("picture-2"));
}

#[test]
fn a_letter_bound_to_a_command_is_still_typed_in_a_field() {
    let mut editor = Driver::with_nodes(r#"(test::block :name "a")"#);
    editor.key(CTRL, Key::Comma);
    editor.select("Save");
    editor.key(PLAIN, Key::S);
    editor.click("Close");
    editor.select("a");
    editor.key(CTRL, Key::D);
    editor.click("Search files");
    editor.key(PLAIN, Key::S);
    assert!(editor.document().is_unsaved());
    editor.select("a");
    editor.key(PLAIN, Key::S);
    assert!(!editor.document().is_unsaved());
}

#[test]
fn project_settings_outlast_escape_in_a_field_and_refuse_two_actions_of_one_name() {
    let mut editor = Driver::meadow();
    editor.command("project settings");
    editor.click("Input Map");
    editor.fill("Action 1", "up");
    editor.click("Action 1");
    editor.key(PLAIN, Key::Escape);
    editor.click("Save");
    assert!(editor.shows("actions are named \"up\""));
}

#[test]
fn a_new_project_in_a_folder_with_files_gets_a_folder_of_its_own() {
    let (mut editor, full) = (Driver::meadow(), tempfile::TempDir::new().unwrap());
    fs::write(full.path().join("notes.txt"), "mine").unwrap();
    editor.command("new project");
    editor.type_and_enter("arena");
    editor.key(CTRL, Key::A);
    editor.type_and_enter(full.path().to_str().unwrap());
    editor.key(PLAIN, Key::Enter);
    assert!(full.path().join("Arena/project.pyssel").exists());
    assert!(!full.path().join("project.pyssel").exists());
    assert_eq!(editor.outline(), ["player", "enemy", "enemy-2"]);
}

#[test]
fn the_view_switches_and_the_front_tabs_are_remembered() {
    let mut editor = Driver::with_nodes(r#"(test::block :name "a")"#);
    editor.command("show rulers");
    editor.click_text("History");
    let editor = editor.restart();
    assert!(!editor.has("Left ruler") && editor.shows("No edits yet"));
    assert!(editor.has("Splitter between Scene and Files"));
    editor.harness.check_accessibility();
}

#[test]
fn the_clipboards_keys_can_be_given_to_other_commands() {
    let mut editor = Driver::with_nodes(r#"(test::block :name "a")"#);
    editor.key(CTRL, Key::Comma);
    editor.click("Search commands");
    editor.type_text("duplicate");
    editor.select("Duplicate");
    editor.harness.event(egui::Event::Copy);
    editor.settle();
    assert!(editor.shows("That was the key of Copy"));
    editor.click("Close");
    editor.select("a");
    editor.harness.event(egui::Event::Copy);
    editor.settle();
    assert_eq!(editor.outline(), ["a", "a-2"]);
}

#[test]
fn escape_cancels_the_wait_for_an_actions_key_and_is_itself_chosen_by_a_button() {
    let mut editor = Driver::meadow();
    editor.command("project settings");
    editor.click("Input Map");
    editor.click("Add a key to up");
    editor.key(PLAIN, Key::Escape);
    assert!(!editor.shows("Press a key") && !editor.has("Remove Escape from up"));
    editor.click("Add a key to up");
    editor.click("Escape");
    assert!(editor.has("Remove Escape from up"));
}

#[test]
fn searches_are_forgotten_with_their_project() {
    let (mut editor, other) = (Driver::meadow(), tempfile::TempDir::new().unwrap());
    editor.click("Search files");
    editor.type_text("slime");
    editor.command("new project");
    editor.type_and_enter("arena");
    editor.key(CTRL, Key::A);
    editor.type_and_enter(other.path().to_str().unwrap());
    assert_eq!(editor.outline(), ["player", "enemy", "enemy-2"]);
    assert_eq!(editor.value_of("Search files"), "");
}

#[test]
fn a_command_that_cannot_run_says_why_by_its_key_and_in_the_palette() {
    let mut editor = Driver::with_nodes(r#"(test::block :name "a")"#);
    editor.key(CTRL, Key::D);
    assert!(editor.shows("Select a node first"));
    editor.select("a");
    editor.command("make local");
    assert!(editor.shows("Select an instance of a scene first"));
    assert!(!editor.document().is_unsaved());
}

#[test]
fn quick_open_puts_the_scene_of_that_very_name_first_and_tabs_go_round_both_ways() {
    let folder = project(Template::Meadow);
    for name in ["gem-2.scene", "a-gem.scene"] {
        fs::copy(folder.path().join("actors/gem.scene"), folder.path().join(name)).unwrap();
    }
    let mut editor = Driver::open(folder);
    for name in ["gem", "hero"] {
        editor.key(CTRL, Key::P);
        editor.type_and_enter(name);
        assert_eq!(editor.document().title(), format!("{name}.scene"));
    }
    editor.key(Modifiers::CTRL | Modifiers::SHIFT, Key::Tab);
    assert_eq!(editor.document().title(), "gem.scene");
}

#[test]
fn each_step_of_the_history_names_its_nodes() {
    let mut editor = Driver::with_nodes(r#"(test::block :name "a")"#);
    editor.select("a");
    editor.key(CTRL, Key::D);
    editor.key(PLAIN, Key::Delete);
    editor.key(CTRL, Key::Z);
    editor.command("select all");
    editor.key(CTRL, Key::L);
    editor.select("a");
    editor.key(PLAIN, Key::Delete);
    assert_eq!([0, 1, 2].map(|step| editor.document().step_subject(step)), ["a-2", "2 nodes", "a"]);
}

#[test]
fn a_menu_is_whole_in_a_tall_window_and_scrolls_in_a_short_one() {
    let mut editor = Driver::with_nodes(r#"(test::block :name "a")"#);
    editor.click("Node");
    editor.click("Select All");
    editor.click("Node");
    editor.click("Group");
    editor.assert_saves(":edit-group t");

    editor.harness.set_size(egui::vec2(800.0, 450.0));
    editor.settle();
    editor.click("Node");
    editor.widget("Ungroup").scroll_to_me();
    editor.harness.run_steps(30);
    editor.click("Ungroup");
    assert_eq!(editor.document().steps().0, ["Group", "Ungroup"]);
}
