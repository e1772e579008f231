use pyssel_scene::{Typed, dvec2};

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
fn a_vector_that_a_line_sets_keeps_the_digits_that_were_typed() {
    let mut game = Game::editing("");
    let id = game.add("pyssel/scene-2d:node-2d");
    game.ask(id, "scene.position = vec(2, 0.1)");
    assert_eq!(game.tree.property(id, "position").unwrap(), dvec2(2.0, 0.1).to_value());
}

#[test]
fn a_nodes_metadata_is_listed_by_name() {
    let mut game = Game::new("");
    game.eval("scene:set_meta('a', 1) scene:set_meta('b', 2) scene:set_meta('c', 3)");
    assert_eq!(game.eval("scene:remove_meta('b'), scene:meta_names()"), "2 {\"a\", \"c\"}");
}
