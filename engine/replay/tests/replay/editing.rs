//! What edits do to the rest of a session.

use pyssel_replay::{Change, Edit, Recording, Start, Step, Tuning};
use pyssel_scene::{Value, dvec2};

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

#[test]
fn a_kept_value_takes_nothing_that_the_game_did_to_the_rest_of_it() {
    let library = pyssel_scene::Library::new("nowhere", pyssel_scene::Registry::default());
    let kept = |part: Option<Step>, [authored, before, value]: [Value; 3]| {
        let way = [Step::Property("own".into())].into_iter().chain(part).collect();
        let tuning = Tuning { node: address("hopper"), home: None, way, before, value };
        tuning.kept_in(authored, &library).unwrap()
    };
    let color = |r, a| Value::Color(pyssel_scene::Color::rgba(r, 0.0, 0.0, a));
    // The game had faded it, and the designer then made it red.
    let [hue, alpha] = Step::parts_of(&color(1.0, 0.25)).try_into().unwrap();
    assert_eq!(kept(Some(hue.0), [color(0.0, 0.75), Value::Nil, hue.1]), color(1.0, 0.75));
    assert_eq!(kept(Some(alpha.0), [color(0.0, 0.75), Value::Nil, alpha.1]), color(0.0, 0.25));

    let list = |items: &[i64]| Value::List(items.iter().map(|&n| Value::Integer(n)).collect());
    // The game changed the second and added a fourth. The designer removed the first, and added 9.
    let lists = [list(&[1, 2, 3]), list(&[1, 20, 3, 40]), list(&[20, 3, 40, 9])];
    assert_eq!(kept(None, lists), list(&[2, 3, 9]));
}
