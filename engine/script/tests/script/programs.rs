//! The sample projects `walk` and `arena`.

use std::fs;
use std::path::{Path, PathBuf};

use pyssel_scene::{InputEvent, Key, Library, Project, Tree};
use pyssel_scene_2d::{Node2D, Tree2D};
use pyssel_script::Scripts;

use crate::support::Game;

fn sample(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/projects").join(path)
}

#[test]
fn the_player_walks_to_the_edge_and_starts_again() {
    let project = Project::containing(&sample("walk")).unwrap();
    let scripts = Scripts::load(&project.directory, pyssel_scene_2d::registry());
    let mut tree =
        Tree::new(Library::new(&project.directory, scripts.registry()), (&project).into());
    let level = tree.instantiate(&tree.library().load_scene("level.scene").unwrap()).unwrap();
    tree.start_scene(level).unwrap();
    tree.push_input(&InputEvent::key(Key::D, true));
    let player = tree.find_node(level, "player").unwrap();
    let places = [(); 3].map(|()| {
        tree.advance_tree(1.0).unwrap();
        tree.get::<Node2D>(player).unwrap().position.x
    });
    assert_eq!(places, [140.0, 260.0, 20.0]);
    tree.prepare_viewport();
    assert_eq!(tree.stage().unwrap().local_bounds(player).unwrap().size().round().x, 20.0);
}

#[test]
fn the_arena_built_in_luau_packs_to_the_file_that_is_shipped() {
    let [arena, enemy, scene] = ["arena.luau", "enemy.luau", "arena.scene"]
        .map(|name| fs::read_to_string(sample("arena").join(name)).unwrap());
    let mut game = Game::with(
        &[("arena.luau", &arena), ("enemy.luau", &enemy), ("arena.scene", &scene)],
        pyssel_scene_2d::registry(),
    );
    assert_eq!(game.eval("scene:call('arena::build')"), scene);

    game.eval("scene:add_child(tree.instantiate('arena.scene')):get_node('enemy-2'):emit('died')");
    assert_eq!(game.output(), ["arena lost an enemy."]);
    game.tree.prepare_viewport();
    let enemy = game.tree.find_node(game.tree.root(), "arena/enemy").unwrap();
    assert_eq!(game.tree.stage().unwrap().local_bounds(enemy).unwrap().size().round().x, 48.0);
}
