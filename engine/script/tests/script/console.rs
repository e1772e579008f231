use pyssel_scene::{Handle, Typed, dvec2};
use pyssel_script::{Change, evaluate};

use crate::support::Game;

#[test]
fn a_line_is_an_expression_or_statements() {
    let mut game = Game::new("");
    assert_eq!(
        game.eval("1 + 1, 'a', scene, { 1, 'b', c = vec(1, 2) }"),
        "2 a /root {1, \"b\", c = vec(1, 2)}"
    );
    assert_eq!(game.eval("kept = 3; print('hello', kept)"), "");
    assert_eq!((game.eval("kept"), game.output()), ("3".into(), vec!["hello 3".into()]));
    assert_eq!(game.eval("error('no')"), "no");
    assert!(game.eval("if").starts_with("Expected"));
    assert!(game.eval("while true do end").contains("interrupted"));
}

#[test]
fn a_line_says_which_properties_it_set() {
    let mut game = Game::editing("");
    let id = game.add("pyssel/scene-2d:node-2d");
    let line = "scene.x = 1; scene.x = 2; scene.y = 0.1; scene.visible = true; error('late')";
    let evaluation = evaluate(&mut game.tree, Some(id), line);
    let (old, new) = (dvec2(0.0, 0.0).to_value(), dvec2(2.0, 0.1).to_value());
    assert_eq!(
        evaluation.changes,
        [Change { target: Handle::Node(id), property: "position".into(), old, new }]
    );
    assert!(evaluation.results.is_err() && !evaluation.did_more);
    assert!(evaluate(&mut game.tree, Some(id), "scene:add_child(Node.new())").did_more);
}
