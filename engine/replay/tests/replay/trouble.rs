//! Games that misbehave, and what is left after many.

use std::sync::Arc;
use std::time::{Duration, Instant};

use pyssel_replay::{Session, State};
use pyssel_scene::Registry;

use crate::support::*;

fn game(process: &str) -> Game {
    let script = format!("local T = class(\"t::t\", Node2D)\nfunction T:process()\n{process}\nend");
    Game::new(&[("t.luau", &script), ("level.scene", "(:scene :format 1 :root (t::t))")])
}

/// Each game's tree holds the registry, and goes last on its thread.
fn wait_for_threads(registry: &Arc<Registry>, holders: usize) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while Arc::strong_count(registry) > holders {
        assert!(Instant::now() < deadline, "a game's thread is left");
        std::thread::sleep(Duration::from_millis(1));
    }
}

#[test]
fn an_endless_loop_is_noticed_and_stopped_and_the_frames_before_it_can_be_rewound() {
    let game = game("while tree.frame_count() == 9 do end");
    let registry = game.scripts.registry();
    let (holders, mut player) = (Arc::strong_count(&registry), game.play());
    player.step(8);
    player.session.resume();
    player.until(|player| player.session.is_hung());
    player.session.stop();
    assert_eq!((player.session.state(), player.session.recording().frames), (State::Stopped, 8));
    player.seek(4);
    player.step(1);
    assert_eq!(player.ask("tree.frame_count()"), "5");
    drop(player);
    wait_for_threads(&registry, holders);
}

#[test]
fn a_flood_is_counted_and_a_replay_prints_nothing() {
    let game = game("for n = 1, 20000 do print(n) end");
    let mut player = game.play();
    player.session.step();
    player.session.send(0.0).unwrap();
    while player.session.playhead() == 0 {
        player.session.receive().unwrap();
    }
    player.settle();
    assert_eq!(player.printed[1000], "… and 19000 more lines, too many to show");
    player.step(1);
    player.printed.clear();
    player.seek(1);
    assert_eq!(player.printed, [""; 0]);
}

#[test]
fn two_hundred_rounds_of_play_and_stop_leave_no_game_behind() {
    let game = Game::hopper(100.0);
    let registry = game.scripts.registry();
    let holders = Arc::strong_count(&registry);
    for round in 0..200 {
        let mut player = game.play();
        // Some are stopped before their thread has so much as begun.
        player.until(|player| player.session.playhead() >= round % 4);
        Session::stop(&mut player.session);
    }
    wait_for_threads(&registry, holders);
}
