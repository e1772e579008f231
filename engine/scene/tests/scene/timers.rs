//! Timers, and the tree's random numbers.

use std::time::Duration;

use pyssel::*;

use crate::support::*;

fn add_timer(world: &mut World, parent: NodeId, timer: Timer) -> NodeId {
    let timer = world.add(parent, "timer", timer);
    world.connect_closure(timer, Timer::TIMEOUT, |tree, _| says("ring")(tree)).unwrap();
    timer
}

fn rings(world: &mut World, frames: u32) -> usize {
    (0..frames).for_each(|_| world.frame());
    world.log().matches("ring").count()
}

#[test]
fn a_timer_repeats_without_drifting_by_frames_or_by_physics_steps() {
    for process_callback in [ProcessCallback::Idle, ProcessCallback::Physics] {
        let mut world = World::new();
        let timer =
            Timer { wait_time: 0.04, autostart: true, process_callback, ..Timer::default() };
        let root = world.root();
        add_timer(&mut world, root, timer);
        assert_eq!(rings(&mut world, 600), 250);
    }
}

#[test]
fn a_one_shot_timer_starts_restarts_pauses_and_stops() -> Result<()> {
    let mut world = World::new();
    let root = world.root();
    let timer = add_timer(&mut world, root, Timer { one_shot: true, ..Timer::default() });
    assert_eq!(rings(&mut world, 90), 0);
    world.call(timer, "start", &[])?;
    world.advance_tree(0.25)?;
    world.set_property(timer, "paused", Value::True)?;
    world.advance_tree(5.0)?;
    assert_eq!(world.call(timer, "time-left", &[])?, Value::Double(0.75));
    world.set_property(timer, "paused", Value::Nil)?;
    world.call(timer, "start", &[])?;
    assert_eq!([59, 1, 90].map(|frames| rings(&mut world, frames)), [0, 1, 0]);
    assert_eq!(world.call(timer, "is-stopped", &[])?, Value::True);
    world.call(timer, "start", &[])?;
    world.call(timer, "stop", &[])?;
    assert_eq!(rings(&mut world, 90), 0);
    world.set_property(timer, "wait-time", Value::Integer(0))?;
    assert!(cause(world.call(timer, "start", &[])).contains("seconds above 0; not 0."));
    Ok(())
}

#[test]
fn a_saved_timer_starts_in_play_mode_but_not_in_edit_mode() -> Result<()> {
    let text = r#":root (pyssel/scene:timer :name "timer" :wait-time 0.5d0 :autostart t)"#;
    for (mode, is_stopped) in [(Mode::Play, Value::Nil), (Mode::Edit, Value::True)] {
        let mut world = World::with(TreeOptions { mode, ..Default::default() });
        world.write_scene("a.scene", text);
        let timer = world.open("a.scene");
        world.start_scene(timer)?;
        assert_eq!(world.call(timer, "is-stopped", &[])?, is_stopped);
        assert_eq!(world.saved(timer), text);
    }
    Ok(())
}

#[test]
fn a_tree_timer_rings_once_unless_it_is_cancelled_or_its_node_is_freed() -> Result<()> {
    let mut world = World::new();
    let waits = || Probe::on("ready", |this| this.after(1.0, |_| refuse!("late")).map(drop));
    let (_, gone) = (world.top("kept", waits()), world.top("gone", waits()));
    world.create_timer(None, 1.0, ProcessCallback::Physics, says("ring"))?;
    let cancelled = world.create_timer(None, 1.0, ProcessCallback::Idle, says("ring"))?;
    assert!(world.cancel_timer(cancelled) && !world.cancel_timer(cancelled));
    world.free(gone)?;
    assert_eq!([59, 1, 90].map(|frames| rings(&mut world, frames)), [0, 1, 0]);
    assert_eq!(world.warnings(), ["/root/kept stopped: a timer: late [node-stopped]"]);
    assert!(world.create_timer(None, -1.0, ProcessCallback::Idle, says("ring")).is_err());
    Ok(())
}

#[derive(Node, Default)]
#[class(name = "test::gadget", tool)]
struct Gadget;

#[test]
fn timers_in_a_sleeping_tree_ask_for_a_frame_when_they_are_due() -> Result<()> {
    for mut world in sleeping_worlds() {
        let gadget = world.top("gadget", Gadget);
        let timer = add_timer(&mut world, gadget, Timer { one_shot: true, ..Timer::default() });
        world.call(timer, "start", &[])?;
        world.create_timer(gadget, 3.0, ProcessCallback::Idle, says("later"))?;
        assert_eq!(world.next_frame_delay(), Some(Duration::ZERO));
        world.advance_tree(60.0)?;
        for (seconds, log) in [(1, "ring"), (2, "later")] {
            assert_eq!(world.next_frame_delay(), Some(Duration::from_secs(seconds)));
            world.advance_tree(seconds as f64)?;
            assert_eq!(world.log(), log);
        }
        assert_eq!(world.next_frame_delay(), None);
    }
    Ok(())
}

#[test]
fn random_numbers_follow_from_the_seed_and_stay_within_their_ends() {
    let mut world = World::new();
    assert_eq!(world.random().bits(), 0xe220_a839_7b1d_cdaf);
    world.set_seed(7);
    assert_eq!(world.random().float(), Random::new(7).float());
    let random = world.random();
    let seen: std::collections::BTreeSet<_> =
        (0..100).map(|_| random.integer_between(1, -1)).collect();
    assert_eq!(Vec::from_iter(seen), [-1, 0, 1]);
    assert!((0..100).all(|_| (2.0..3.0).contains(&random.float_between(2.0, 3.0))));
    random.integer_between(i64::MIN, i64::MAX);
}
