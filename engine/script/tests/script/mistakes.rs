//! Slips, and habits from other engines.

use crate::errors::stopped_by;
use crate::support::Game;

fn assert_stops(body: &str, expected: &str) {
    let error = stopped_by(body);
    assert!(error.starts_with(&format!("main.luau:4: {expected}")), "{body}: {error}");
}

#[test]
fn a_wrong_tween_is_refused() {
    for (arguments, expected) in [
        ("{{ property = 'rotation', to = 1, duration = 1 }}", "there is no step key duration"),
        ("{{ property = 'rotation', to = 1 }}", "a property's step needs seconds"),
        ("{{ property = 'rotation', seconds = 1 }}", "a property's step has either to or by"),
        ("{{ property = 'rotation', target = 'a' }}", "a tween's target is a node"),
        ("{{ property = 'x', to = 1, seconds = 1 }}", "a tween cannot change x alone; write"),
        ("{{ wait = 1, to = 1 }}", "there is no step key to"),
        ("{{ wait = 1, parallel = 1 }}", "a tween's parallel is true or false"),
        ("{ wait = 1 }", "a tween takes a list of steps"),
        ("{}", "a tween needs at least one step"),
        ("{{ wait = 1 }}, { loop = 2 }", "there is no option loop"),
        ("{{ wait = 1 }}, { loops = 1.5 }", "a tween's loops is a whole number"),
        ("{{ call = print }}, { loops = 0 }", "a tween that loops for ever needs"),
    ] {
        assert_stops(&format!("self:tween({arguments})"), expected);
    }
    assert_eq!(
        stopped_by(
            "self:tween({{ property = 'visible', to = false, seconds = 0.5 }}, { loops = 0 })"
        ),
        ""
    );
}

#[test]
fn habits_are_told_what_to_write() {
    for (body, expected) in [
        ("if Speed then end", "there is no class Speed; declare a variable with local"),
        ("local v = Vector2(1, 2)", "there is no class Vector2; a vector is vec(x, y)"),
        ("local c = Color.RED", "there is no class Color; a colour is rgb("),
        ("Node2D()", "Node2D cannot be called; a class makes objects with new()"),
        ("print(Node2D.position)", "position belongs to each"),
        ("print(Thing.nothing)", "test::thing has no method or callback nothing"),
        ("self.position.x = 3", "a vector's parts cannot be set"),
        ("self.modulate.a = 0", "this table is readonly; to change a node's colour"),
        ("self.again:emit()", "again is a signal; write self:emit(\"again\")"),
        ("rgb(1, 0)", "rgb takes three or four numbers"),
        ("self.get_node('a')", "self is a node; not this string. Call a method with a colon."),
        ("Node2D.new(1)", "argument 1 is a table"),
        ("input.pressed(1)", "argument 1 is a short name"),
        ("self:set_meta('a', { 1, 2, k = 3 })", "the engine holds lists, but not tables with"),
        ("self:connect('again', self, 'a', { save = true })", "there is no option save"),
    ] {
        assert_stops(body, expected);
    }
}

#[test]
fn a_method_that_calls_itself_without_end_is_told_so() {
    let mut game = Game::new("local T = class('test::thing', Node)\nfunction T:go() self:go() end");
    let id = game.add("test::thing");
    let error = game.ask(id, "scene:go()");
    assert!(error.starts_with("main.luau:2: calls nest too deep"), "{error}");
}

#[test]
fn an_action_that_the_map_lacks_is_warned_of_once() {
    let mut game = Game::new("");
    assert_eq!(game.eval("input.pressed('jmp'), input.just_pressed('jmp')"), "false false");
    assert_eq!(game.output(), ["the project's input map has no action \"jmp\" [unknown-setting]"]);
}
