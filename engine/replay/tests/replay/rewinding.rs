use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use pyssel_replay::{Change, MarkKind, Recording, Session, Start, State};
use pyssel_scene::{Key, dvec2};

use crate::support::*;

/// Tweens, timers, random numbers, a module's local, spawning, freeing and changes of scene.
const BUSY: &str = r#"
local Busy = class("t::busy", Node2D)
Busy.pace = property("number", 1)
Busy.sum = field("number", 0)
local made = 0
function Busy:ready()
	self:tween({ { property = "rotation", by = 1, seconds = 0.3 } }, { loops = 50 })
	self:after(0.7 + math.random(), function()
		if math.random() < 0.5 then tree.reload_current_scene() else tree.change_scene("other.scene") end
	end)
end
function Busy:process(delta)
	self.sum += self.pace * math.random() * 1
	self.x += input.axis("left", "right") * self.pace
	if input.just_pressed("jump") or math.random() < 0.05 then
		local spark = tree.instantiate("spark.scene")
		made += 1
		spark.position = vec(made, math.random(40))
		self:parent():add_child(spark)
		spark:after(0.5, function() spark:queue_free() end)
	end
end
function Busy:draw(canvas) canvas:circle(vec(50, 50), 3 + self.sum % 9, rgb(0, 1, 0)) end
"#;

const SPARK: &str =
    r#"(:scene :format 1 :root (pyssel/scene-2d:node-2d :name "spark" :rotation 1))"#;

/// A steered character that pushes a pile of crates along a floor, through an area.
const BODIES: &str = r#"
((pyssel/scene-2d:static-body-2d :name "floor" :position (:vector double-float 0 30))
 :children ((pyssel/scene-2d:collision-rectangle-2d :size (:vector double-float 900 20))))
((pyssel/behaviours:platformer-controller :name "hero") :children ((pyssel/scene-2d:collision-capsule-2d)))
((pyssel/scene-2d:area-2d :name "zone" :position (:vector double-float 30 0))
 :children ((pyssel/scene-2d:collision-circle-2d)))
((pyssel/scene-2d:rigid-body-2d :name "crate" :position (:vector double-float 30 -20) :rotation 0.4)
 :children ((pyssel/scene-2d:collision-rectangle-2d)))
((pyssel/scene-2d:rigid-body-2d :name "ball" :position (:vector double-float 34 -60))
 :children ((pyssel/scene-2d:collision-circle-2d)))"#;

fn busy_level(pace: u32, extras: u32) -> String {
    let extra = |n| {
        format!(r#"((:instance 1 :name "extra-{n}" :position (:vector double-float {n} {pace})))"#)
    };
    format!(
        r#"(:scene :format 1 :resources ((1 :file "spark.scene")) :root ((pyssel/scene-2d:node-2d :name "level")
 :children ((t::busy :name "busy" :pace {pace}) {BODIES} {})))"#,
        (0..extras).map(extra).collect::<String>()
    )
    .replace("float 0 30", &format!("float 0 {}", 30 + pace))
}

/// Every node's path and state, as the Remote inspector would show them.
fn state(player: &mut Player) -> Vec<String> {
    player.session.look.wants_outline = true;
    player.settle();
    let (rows, mut names) = (player.session.sight.outline.clone(), Vec::new());
    let lines = rows.iter().map(|row| {
        names.truncate(row.depth);
        names.push(format!("/{}", row.name));
        player.session.look.selected = Some(names.concat());
        player.settle();
        let node = player.session.sight.selected.as_ref().unwrap();
        format!("{} {:?} {:?}", node.path, row.id, node.values)
    });
    lines.collect()
}

#[test]
fn rewinding_to_any_frame_gives_the_state_first_seen_there() {
    for seed in 0..4 {
        let (mut random, mut scene) = (Rng::with_seed(seed), busy_level(1, 0));
        let other = busy_level(3, 1);
        let files = [
            ("busy.luau", BUSY),
            ("spark.scene", SPARK),
            ("level.scene", &scene),
            ("other.scene", &other),
        ];
        let mut game = Game::new(&files);
        let (mut player, mut seen) =
            (game.play_with(Recording { seed, ..Recording::default() }), BTreeMap::new());
        for round in 0..40 {
            player.key([Key::Left, Key::Right, Key::Space][random.usize(..3)], random.bool());
            player.step(random.u32(1..14));
            match random.u8(..10) {
                0 | 1 => {
                    let old = std::mem::replace(
                        &mut scene,
                        busy_level(random.u32(1..5), random.u32(..3)),
                    );
                    edit("level.scene", &old, &scene)
                        .into_iter()
                        .for_each(|edit| player.session.change(edit));
                    // A save must not reach the frames before it.
                    game.write("level.scene", &scene);
                }
                2 => player.session.change(tuning("busy", "pace", random.f64() * 9.0)),
                3 => _ = player.ask("scene.y += math.random(9)"),
                4 => {
                    game.write("busy.luau", &BUSY.replace("() * 1", &format!("() * {round}")));
                    game.scripts.reload();
                    player.session.change(Change::Reload(game.scripts.registry()));
                }
                5 if round > 10 => {
                    // Another future, from an earlier frame.
                    player.seek(player.session.playhead() - random.u32(1..20));
                    player.session.resume();
                    player.step(1);
                    seen.retain(|frame, _| frame + 1 < player.session.playhead());
                }
                _ => {}
            }
            let now = state(&mut player);
            seen.insert(player.session.playhead(), now);
        }
        assert_eq!(player.printed, [""; 0], "seed {seed}");
        let mut frames: Vec<_> = seen.keys().copied().collect();
        assert!(frames.len() > 15 && seen.values().any(|state| state.len() > 14));
        let of_ball =
            |state: &Vec<String>| state.iter().find(|line| line.contains("/ball ")).cloned();
        assert!(
            seen.values().filter_map(of_ball).collect::<BTreeSet<_>>().len() > 10,
            "the ball is still"
        );
        random.shuffle(&mut frames);
        for frame in frames {
            player.seek(frame);
            assert_eq!(state(&mut player), seen[&frame], "seed {seed}, frame {frame}");
        }
    }
}

fn marks(session: &Session) -> Vec<MarkKind> {
    session.trail().marks.iter().map(|mark| mark.kind).collect()
}

#[test]
fn an_edit_after_rewinding_reruns_what_follows_and_the_missed_jump_lands() {
    let game = Game::hopper(200.0);
    let mut player = game.play();
    player.jump_the_gap();
    assert_eq!(marks(&player.session), [MarkKind::Jump, MarkKind::Death]);
    assert_eq!(player.session.trail().legs.len(), 2, "the respawn is no line");
    let played = player.session.trail().clone();

    player.seek(30);
    for (old, new) in [(200.0, 160.0), (160.0, 100.0)] {
        player
            .session
            .edit(Vec::from_iter(edit("level.scene", &level(old), &level(new))), Clone::clone);
        player.settle();
    }
    assert_eq!(marks(&player.session), [MarkKind::Jump]);
    assert_eq!(player.session.trail_as_played(), Some(&played));
    let frames = player.session.recording().frames;
    player.session.watch();
    player.until(|player| player.session.state() == State::Paused);
    assert_eq!(player.session.playhead(), frames);
    assert_eq!(player.ask("scene:get_node('hopper').x > 80"), "true");
}

#[test]
fn a_paused_game_keeps_its_state_through_an_edit_and_a_stopped_run_starts_over_with_it() {
    let game = Game::hopper(200.0);
    let mut player = game.play();
    player.jump_the_gap();
    game.write("level.scene", &level(100.0));
    player.session.edit(Vec::from_iter(edit("level.scene", &level(200.0), &level(100.0))), |_| {
        game.sources()
    });
    assert_eq!(player.ask("scene:get_node('hopper').x, scene:get_node('ledge').x"), "0, 100");
    assert_eq!(marks(&player.session), [MarkKind::Jump]);

    player.session.stop();
    game.write("level.scene", &level(300.0));
    assert!(player.session.edit(Vec::new(), |_| game.sources()));
    player.settle();
    assert_eq!(marks(&player.session), [MarkKind::Jump, MarkKind::Death]);
}

#[test]
fn playing_on_from_an_earlier_frame_keeps_edits_and_tunings_and_lets_go_of_the_keys() {
    let game = Game::hopper(200.0);
    let mut player = game.play();
    player.key(Key::Right, true);
    player.step(40);
    player.session.change(tuning("hopper", "speed", 7.0));
    player.session.change(edit("level.scene", &level(200.0), &level(120.0)).unwrap());
    player.ask("scene.y = 5");
    player.seek(10);
    player.session.resume();
    player.step(5);
    assert_eq!(player.session.recording().frames, 15);
    let line = "math.round(scene:get_node('hopper').x), scene:get_node('hopper').speed, scene:get_node('ledge').x, scene.y";
    assert_eq!(player.ask(line), "10, 7, 120, 0");
}

#[test]
fn scrubbing_shows_the_picture_that_was_seen_before_any_replay() {
    let game = Game::hopper(200.0);
    let (mut player, mut seen) = (game.play(), Vec::new());
    let picture = |player: &Player| {
        format!("{:?}", player.session.sight.shot.as_ref().unwrap().picture.vertices)
    };
    player.key(Key::Right, true);
    for _ in 0..20 {
        player.step(1);
        seen.push((player.session.playhead(), picture(&player)));
    }
    assert_ne!(seen[3].1, seen[4].1);
    for (frame, first_seen) in seen {
        player.session.seek(frame);
        assert_eq!(picture(&player), first_seen);
    }
}

#[test]
fn a_level_that_starts_over_keeps_the_starting_place_and_the_tunings() {
    let game = Game::hopper(200.0);
    let start = Some(Start { node: "hopper".into(), position: dvec2(20.0, 0.0) });
    let mut player = game.play_with(Recording { start, ..Recording::default() });
    player.session.change(tuning("hopper", "speed", 7.0));
    player.step(3);
    player.ask("scene:get_node('hopper').x = 0 tree.reload_current_scene()");
    player.step(3);
    assert_eq!(player.ask("scene:get_node('hopper').x, scene:get_node('hopper').speed"), "20, 7");
}

#[test]
fn any_node_can_be_tracked_after_the_run() {
    let game = Game::hopper(200.0);
    let mut player = game.play();
    player.step(10);
    player.session.stop();
    player.session.track(Some(address("ledge")));
    player.settle();
    assert_eq!(player.session.trail().legs[0].places, [dvec2(200.0, 0.0); 11]);
}

#[test]
fn a_node_that_the_game_has_moved_is_moved_by_as_much_as_the_edit() {
    let game = Game::hopper(200.0);
    let mut player = game.play();
    player.step(1);
    player.ask("scene:get_node('ledge').position += vec(7, 3)");
    player.session.change(edit("level.scene", &level(200.0), &level(120.0)).unwrap());
    assert_eq!(player.ask("scene:get_node('ledge').x, scene:get_node('ledge').y"), "127, 3");
}
