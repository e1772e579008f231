//! What edits do to the rest of a session.

use pyssel_replay::{Change, Edit, Recording, Start};
use pyssel_scene::dvec2;

use crate::support::*;

#[test]
fn edits_that_wait_for_the_game_become_one() {
    let game = Game::hopper(100.0);
    let mut player = game.play();
    player.step(2);
    for x in (100..150).map(f64::from) {
        let (old, new) = (records(&level(x)), records(&level(x + 1.0)));
        let edit = Edit::between(Some(path("level.scene")), &old, &new, x > 100.0).unwrap();
        player.session.edit(vec![Change::Edit(edit.into())], Clone::clone);
    }
    player.settle();
    assert_eq!(player.session.recording().changes.len(), 1);
    assert_eq!(player.ask("scene:get_node('ledge').x"), "150");
}

#[test]
fn a_renamed_player_keeps_its_start_and_its_tuned_values_in_a_redrawn_trail() {
    let game = Game::hopper(100.0);
    let start = Some(Start { node: "hopper".into(), position: dvec2(5.0, 0.0) });
    let changes = vec![(0, tuning("hopper", "speed", 30.0))];
    let mut player = game.play_with(Recording { start, changes, ..Recording::default() });
    player.jump_the_gap();
    player.session.stop();
    let played = player.session.trail().clone();

    let renamed = level(100.0).replace("\"hopper\"", "\"frog\"");
    let edits = Vec::from_iter(edit("level.scene", &level(100.0), &renamed));
    game.write("level.scene", &renamed);
    player.session.edit(edits, |_| game.sources());
    player.settle();
    assert!(player.session.trail_as_played().is_some());
    assert_eq!(player.session.trail().legs[0].places, played.legs[0].places);
    assert_eq!(player.session.tunings()[0].home, Some(address("frog")));
}

#[test]
fn a_selected_nodes_outline_leaves_out_its_hidden_children() {
    let hidden = level(100.0).replace(":name \"ledge\"", ":name \"ledge\" :visible nil");
    let game = Game::new(&[("hopper.luau", HOPPER), ("level.scene", &hidden)]);
    let mut player = game.play();
    player.session.look.selected = Some("/root/level".into());
    player.step(2);
    let bounds = player.session.sight.selected.as_ref().unwrap().bounds.unwrap();
    assert!(bounds.size().x < 20.0, "{bounds:?}");
}
