use std::fs;

use egui::Key;
use pyssel::{Value, dvec2};
use pyssel_editor::Template;

use crate::command_line::{nodes, run};
use crate::driver::*;

const COUNTER: &str = r#"local Counter = class("game::counter", Node2D)
Counter.step = property("integer", 1)
Counter.count = field("integer", 0)
function Counter.process(self, delta)
	self.count += self.step
	if self.count == 5 then print("at five") end
end
"#;

fn with_script(script: &str) -> Driver {
    let folder = project(Template::Empty);
    fs::write(folder.path().join("counter.luau"), script).unwrap();
    let scene = r#"(:scene :format 1 :root ((pyssel/scene-2d:node-2d :name "level")
        :children ((game::counter :name "c") (game::counter :name "set" :step 7))))"#;
    fs::write(folder.path().join("level.scene"), scene).unwrap();
    Driver::open(folder)
}

/// As an outside editor saves it.
fn save_outside(editor: &Driver, script: &str) {
    pyssel::file::replace_file(&editor.file("counter.luau"), script).unwrap();
}

fn evaluate(editor: &mut Driver, line: &str) {
    editor.click("Console");
    editor.type_and_enter(line);
}

fn script_text(editor: &Driver) -> &str {
    &editor.harness.state().workspace().scripts()[0].text
}

#[test]
fn a_saved_script_changes_a_running_games_method_and_adds_a_property_with_the_state_kept() {
    let mut editor = with_script(COUNTER);
    editor.key(PLAIN, Key::F5);
    editor.wait_for_text("at five");
    let changed = COUNTER.replace(
        r#"if self.count == 5 then print("at five")"#,
        r#"if self.name == "c" then print(`{self.word}, {self.count > 5}`)"#,
    );
    editor.key(PLAIN, Key::F7);
    save_outside(&editor, &(changed + "Counter.word = property(\"string\", \"kept\")\n"));
    editor.select("c");
    editor.wait_until("the inspector has the new property", |editor| editor.has("Word"));
    editor.key(PLAIN, Key::F10);
    editor.wait_for_text("kept, true");
}

#[test]
fn a_changed_default_reaches_the_nodes_that_never_set_it() {
    let mut editor = with_script(COUNTER);
    editor.select("c");
    save_outside(&editor, &COUNTER.replace("\"integer\", 1", "\"integer\", 3"));
    editor.wait_until("the default changes", |editor| editor.value_of("Step") == "3");
    assert_eq!(editor.tree().property(editor.node("set"), "step").unwrap(), Value::Integer(7));
    assert!(!editor.document().is_unsaved());
}

#[test]
fn a_script_that_does_not_compile_keeps_its_class_and_a_click_goes_to_the_line() {
    let mut editor = with_script(COUNTER);
    editor.select("set");
    save_outside(&editor, &COUNTER.replace("self.count += self.step", "self.count += = 1"));
    editor.wait_for_text("counter.luau:5");
    assert_eq!(editor.value_of("Step"), "7");

    editor.click_text("counter.luau:5");
    assert!(editor.shows("Line 5: "));
    editor.type_text("self.count += 2");
    editor.key(CTRL, Key::S);
    assert_eq!(editor.read("counter.luau"), COUNTER.replace("+= self.step", "+= 2"));
    assert!(!editor.shows("Line 5: ") && !editor.shows("counter.luau:5"));
}

#[test]
fn an_error_in_play_marks_its_node_and_mending_the_script_resumes_it() {
    let mut editor = with_script(
        &COUNTER.replace("self.count += self.step", "if self.step == 1 then error(\"jammed\") end"),
    );
    editor.key(PLAIN, Key::F5);
    editor.wait_until("it is marked", |editor| editor.has("c stopped: counter.luau:5:1: jammed."));
    assert!(!editor.shows("set stopped"));
    save_outside(&editor, COUNTER);
    editor.wait_for_text("at five");
    assert!(!editor.has("c stopped: counter.luau:5:1: jammed."));
}

#[test]
fn a_tool_script_that_loops_is_stopped_and_so_is_a_games() {
    let looping = COUNTER.replace("self.count += self.step", "while self.step == 1 do end");
    let mut editor = with_script(&looping.replace("Node2D)", "Node2D, { tool = true })"));
    assert!(editor.shows("c stopped: counter.luau:5"));

    editor.key(PLAIN, Key::F5);
    editor.wait_for_text("not responding");
    save_outside(&editor, COUNTER);
    editor.wait_for_text("at five");
}

#[test]
fn a_new_class_opens_from_a_template_and_can_be_added_at_once() {
    let mut editor = Driver::with_nodes("");
    editor.click("New Class…");
    editor.type_and_enter("node-2d");
    editor.type_and_enter("Trap Door");
    assert!(
        script_text(&editor).starts_with(r#"local TrapDoor = class("game::trap-door", Node2D)"#)
    );
    editor.click("Add Node…");
    editor.type_and_enter("trap");
    assert_eq!(editor.value_of("Speed"), "100");
}

#[test]
fn search_selects_each_match_in_turn_and_unsaved_text_is_asked_about() {
    let mut editor = with_script(&COUNTER.replace('\n', "\r\n"));
    editor.key(CTRL, Key::P);
    editor.type_and_enter("counter");
    editor.key(CTRL, Key::F);
    editor.type_and_enter("STEP");
    assert!(editor.shows("2 of 2"));
    editor.key(PLAIN, Key::Escape);
    editor.type_and_enter("x");
    let edited = COUNTER.replace("self.step", "self.x\n\t");
    assert_eq!(script_text(&editor), edited);

    editor.key(CTRL, Key::W);
    assert!(editor.shows("counter.luau has changes"));
    editor.click("Save");
    assert_eq!(editor.read("counter.luau"), edited.replace('\n', "\r\n"));
}

#[test]
fn a_console_line_edits_the_scene_as_one_undo_step() {
    let mut editor = Driver::meadow();
    let original = editor.document().text();
    evaluate(&mut editor, r#"scene:get_node("hero").x + 1"#);
    assert!(editor.has("201") && !editor.document().is_unsaved());

    let line = r#"for _, tree in scene:get_node("trees"):children() do tree.y += 10 end
        scene:get_node("rock"):free() scene:get_node("sign").name = "board" scene:get_node("shy-slime").temper.speed = 5
        local guard = scene:add_child(Slime.new({ name = "guard", target = scene:get_node("hero") }))
        guard:add_to_group("foes") guard:set_meta("rank", 2) guard:add_child(tree.instantiate("actors/gem.scene"))"#;
    evaluate(&mut editor, &line.replace('\n', " "));
    assert_eq!(editor.pose("trees/tree").position, dvec2(30.0, 52.0));
    editor.assert_saves(r#"((meadow::slime :name "guard" :target (:node "../hero")) :groups (:foes) :meta (:rank 2) :children ((:instance 9 :name "gem")))"#);
    editor.assert_saves(":mood :shy :speed 5.0d0");
    editor.assert_saves(r#":name "board""#);
    assert!(!editor.document().text().contains("rock"));
    editor.select("pond");
    editor.key(CTRL, Key::Z);
    assert_eq!(editor.document().text(), original);

    evaluate(&mut editor, r#"scene:get_node("hero").x = 1 error("second thoughts")"#);
    assert!(editor.shows("econd thoughts"));
    assert_eq!(editor.document().text(), original);
}

#[test]
fn while_a_game_runs_the_console_is_the_games_even_in_a_pause() {
    let mut editor = Driver::meadow();
    editor.key(PLAIN, Key::F5);
    editor.key(PLAIN, Key::F7);
    evaluate(&mut editor, r#"scene:get_node("hero"):take_gem(40)"#);
    editor.wait_for_text("Score: 40");
    assert!(!editor.document().is_unsaved());
}

#[test]
fn the_command_line_runs_a_projects_scripts_and_names_their_errors() {
    let folder = project(Template::Arena);
    let printed = run(&folder, "tree arena.scene");
    assert_eq!(
        (
            nodes(&printed)[2]["properties"]["stats"]["properties"]["health"].as_i64(),
            printed.err.as_str()
        ),
        (Some(6), "")
    );
    fs::write(folder.path().join("broken.luau"), "\nlocal = 1").unwrap();
    let ran = run(&folder, "play . --headless --frames 1");
    assert!(ran.status == 1 && ran.err.starts_with("broken.luau:2:"), "{}", ran.err);
}

#[test]
fn tab_indents_the_selected_lines_and_a_clashing_save_can_keep_both_texts() {
    let mut editor = with_script("local a = 1\nlocal b = 2\n");
    editor.key(CTRL, Key::P);
    editor.type_and_enter("counter");
    editor.click("Script text");
    editor.key(CTRL, Key::A);
    (0..2).for_each(|_| editor.key(PLAIN, Key::Tab));
    editor.key(egui::Modifiers::SHIFT, Key::Tab);
    let ours = "\tlocal a = 1\n\tlocal b = 2\n";
    assert_eq!(script_text(&editor), ours);

    save_outside(&editor, COUNTER);
    editor.key(CTRL, Key::S);
    editor.click("Merge and Choose");
    assert_eq!(
        script_text(&editor),
        format!("<<<<<<< ours\n{ours}=======\n{COUNTER}>>>>>>> theirs\n")
    );
    assert_eq!(editor.read("counter.luau"), COUNTER);
}
