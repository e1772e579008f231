use std::time::Duration;

use pyssel::*;
use strum::IntoEnumIterator;

use crate::support::*;

#[derive(Node, Default)]
#[class(name = "test::lamp")]
struct Lamp {
    #[property]
    glow: f64,
    #[property]
    level: u8,
    #[property]
    place: DVec2,
    #[property]
    tint: Color,
    #[property]
    label: String,
}

fn with_lamp() -> (World, NodeId) {
    let mut world = World::new();
    let lamp = world.top("lamp", Lamp::default());
    (world, lamp)
}

fn after(world: &mut World, lamp: NodeId, seconds: f64) -> &Lamp {
    world.advance_tree(seconds).unwrap();
    world.get(lamp).unwrap()
}

#[test]
fn steps_follow_each_other_and_time_left_over_goes_to_the_next() -> Result<()> {
    let (mut world, lamp) = with_lamp();
    let tween = world.create_tween(lamp)?.property(lamp, "glow", 8, 1.0)?.interval(1.0)?;
    let tween = tween.callback(says("half")).property(lamp, "glow", 0, 1.0)?;
    let tween = tween.on_finished(says("end")).id();
    assert_eq!([0.5, 1.0, 0.75].map(|time| after(&mut world, lamp, time).glow), [4.0, 8.0, 6.0]);
    assert_eq!(world.log(), "half");
    assert_eq!(after(&mut world, lamp, 9.0).glow, 0.0);
    assert_eq!((&*world.log(), world.is_tween_alive(tween)), ("end", false));
    Ok(())
}

#[test]
fn parallel_steps_start_together_and_the_next_waits_for_the_longest() -> Result<()> {
    let (mut world, lamp) = with_lamp();
    let tween = world.create_tween(lamp)?.property(lamp, "place", dvec2(8.0, -4.0), 2.0)?;
    let tween = tween.parallel().property(lamp, "tint", Color::BLACK, 1.0)?.delay(0.5)?;
    let tween = tween.parallel().property(lamp, "level", 10, 2.0)?.from(20)?;
    tween.parallel().property(lamp, "label", "on".to_owned(), 1.5)?.callback(says("next"));
    let now = after(&mut world, lamp, 1.0);
    assert_eq!((now.place, now.tint.r, now.level, &*now.label), (dvec2(4.0, -2.0), 0.5, 15, ""));
    assert_eq!(after(&mut world, lamp, 0.5).label, "on");
    assert_eq!(world.log(), "");
    after(&mut world, lamp, 0.5);
    assert_eq!(world.log(), "next");
    Ok(())
}

#[test]
fn a_relative_step_adds_up_over_loops() -> Result<()> {
    let (mut world, lamp) = with_lamp();
    world.create_tween(lamp)?.loops(3).property(lamp, "glow", 2, 1.0)?.relative()?;
    assert_eq!([1.5, 9.0].map(|time| after(&mut world, lamp, time).glow), [3.0, 6.0]);
    Ok(())
}

#[test]
fn every_curve_goes_from_start_to_end_without_a_jump() {
    for (curve, ease) in Transition::iter().flat_map(|t| Ease::iter().map(move |e| (t, e))) {
        let way: Vec<_> = (0..=1000).map(|n| curve.sample(ease, f64::from(n) / 1000.0)).collect();
        assert_eq!((way[0], way[1000]), (0.0, 1.0), "{curve:?} {ease:?}");
        assert!(way.windows(2).all(|w| (w[1] - w[0]).abs() < 0.05), "{curve:?} {ease:?}");
    }
}

#[test]
fn a_curve_shapes_a_step_but_keeps_an_integer_within_its_type() -> Result<()> {
    let (mut world, lamp) = with_lamp();
    let tween = world.create_tween(lamp)?.ease(Transition::Quad, Ease::In);
    let tween = tween.property(lamp, "glow", 8, 1.0)?.parallel();
    tween.property(lamp, "level", 255, 1.0)?.ease(Transition::Back, Ease::Out);
    let now = after(&mut world, lamp, 0.5);
    assert_eq!((now.glow, now.level), (2.0, 255));
    Ok(())
}

#[test]
fn tweens_step_after_each_physics_step_and_after_process_and_before_the_ui() -> Result<()> {
    let mut world = World::with(TreeOptions { root_class: Probe::class(), ..Default::default() });
    world.create_tween(None)?.callback(says("idle"));
    let tween = world.create_tween(None)?.process_callback(ProcessCallback::Physics);
    tween.loops(0).interval(FRAME)?.callback(says("step"));
    world.advance_tree(2.0 * FRAME)?;
    assert_eq!(world.log(), "root.physics step root.physics step root.process idle root.ui");
    Ok(())
}

#[test]
fn a_tween_waits_while_paused_or_out_of_the_tree_and_ends_with_its_node() -> Result<()> {
    let (mut world, lamp) = with_lamp();
    let (root, owner) = (world.root(), world.top("owner", Node));
    let tween = world.create_tween(owner)?.property(lamp, "glow", 8, 8.0)?.paused(true).id();
    assert_eq!(after(&mut world, lamp, 1.0).glow, 0.0);
    world.edit_tween(tween)?.paused(false);
    world.remove_child(root, owner)?;
    assert_eq!(after(&mut world, lamp, 1.0).glow, 0.0);
    world.add_child(root, owner)?;
    assert_eq!(after(&mut world, lamp, 1.0).glow, 1.0);
    world.free(owner)?;
    assert_eq!(after(&mut world, lamp, 1.0).glow, 1.0);
    assert_eq!(cause(world.edit_tween(tween)), "the tween has ended");
    Ok(())
}

#[test]
fn a_callback_may_free_a_target_kill_its_tween_and_start_another() -> Result<()> {
    let (mut world, lamp) = with_lamp();
    let tween = world.create_tween(None)?.callback(move |tree| tree.free(lamp));
    let tween = tween.property(lamp, "glow", 1, 0.0)?.on_finished(says("never")).id();
    let replace = move |tree: &mut Tree| {
        tree.kill_tween(tween);
        tree.create_tween(None)?.callback(says("other"));
        Ok(())
    };
    world.edit_tween(tween)?.callback(replace).callback(says("never"));
    world.frame();
    assert_eq!(world.log(), "");
    world.frame();
    assert_eq!((&*world.log(), world.warnings().len()), ("other", 0));
    Ok(())
}

#[test]
fn wrong_steps_are_refused_and_a_tween_that_fails_stops_its_node() -> Result<()> {
    let (mut world, lamp) = with_lamp();
    let mut refusal = |name: &str, to: Value, seconds| {
        cause(world.create_tween(None).unwrap().property(lamp, name, to, seconds))
    };
    assert_eq!(refusal("size", Value::Nil, 1.0), "test::lamp has no property :size");
    assert_eq!(refusal("glow", Value::True, 1.0), "test::lamp's :glow is a number; not t.");
    assert!(refusal("glow", Value::Integer(1), f64::NAN).starts_with("a tween's duration is"));
    world.create_tween(lamp)?.loops(0).callback(says("once"));
    world.frame();
    assert_eq!(world.log(), "once");
    assert!(world.warnings()[0].starts_with("/root/lamp stopped: a tween: a tween that loops"));
    Ok(())
}

#[test]
fn a_tween_in_a_sleeping_tree_asks_for_the_frames_that_it_needs() -> Result<()> {
    for mut world in sleeping_worlds() {
        let lamp = world.top("lamp", Lamp::default());
        world.create_tween(None)?.interval(2.0)?.property(lamp, "glow", 8, 1.0)?;
        assert_eq!(world.next_frame_delay(), Some(Duration::ZERO));
        // The sleep before it started is not its time.
        world.advance_tree(60.0)?;
        assert_eq!(world.next_frame_delay(), Some(Duration::from_secs(2)));
        assert_eq!(after(&mut world, lamp, 2.5).glow, 4.0);
        assert_eq!(world.next_frame_delay(), Some(Duration::ZERO));
        world.advance_tree(0.5)?;
        assert_eq!(world.next_frame_delay(), None);
    }
    Ok(())
}

#[test]
fn a_thousand_warm_frames_of_tweens_and_timers_allocate_nothing() -> Result<()> {
    let (mut world, lamp) = with_lamp();
    let timer = world.top("timer", Timer { wait_time: 0.1, autostart: true, ..Timer::default() });
    world.connect_closure(timer, Timer::TIMEOUT, |_, _| Ok(()))?;
    let tween = world.create_tween(lamp)?.loops(0).callback(|_| Ok(())).interval(0.1)?;
    tween.property(lamp, "place", dvec2(1.0, 1.0), 0.3)?.relative()?;
    (0..30).for_each(|_| world.frame());
    let frames = || (0..1000).for_each(|_| world.frame());
    assert_eq!(allocation_counter::measure(frames).count_total, 0);
    Ok(())
}
