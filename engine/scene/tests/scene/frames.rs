//! The clock, input, and what a frame costs.

use std::time::Duration;

use pyssel::*;

use crate::support::*;

fn with_arrows() -> World {
    let input_map = InputMap::default()
        .with_keys("left", &[Key::Left, Key::A])
        .with_keys("right", &[Key::Right]);
    World::with(TreeOptions { input_map, ..Default::default() })
}

#[test]
fn physics_steps_at_a_fixed_rate_and_never_falls_far_behind() {
    let mut world = World::new();
    world.top("a", Probe::default());
    let mut steps = |delta, frames| {
        (0..frames).for_each(|_| world.advance_tree(delta).unwrap());
        world.got("physics").matches('a').count()
    };
    assert_eq!([steps(1.0 / 144.0, 144), steps(1.0 / 30.0, 30), steps(5.0, 1)], [60, 60, 8]);
    assert_eq!(steps(FRAME, 1), 1);
    assert!(world.advance_tree(f64::NAN).is_err() && world.advance_tree(-1.0).is_err());
}

#[test]
fn input_goes_from_the_last_node_to_the_first_until_it_is_handled() {
    let mut world = World::new();
    world.top("a", Probe::default());
    let handles = Probe::on("unhandled", |this| {
        this.tree_mut().set_input_as_handled();
        Ok(())
    });
    world.top("b", handles);
    world.top("c", Probe::default());
    assert!(world.push_input(&InputEvent::key(Key::A, true)));
    assert_eq!(world.log(), "c.input b.input a.input c.unhandled b.unhandled");
}

#[test]
fn an_action_is_pressed_while_any_of_its_keys_is_down() {
    let mut world = with_arrows();
    for (key, pressed, axis) in [
        (Key::A, true, -1.0),
        (Key::Left, true, -1.0),
        (Key::A, false, -1.0),
        (Key::Right, true, 0.0),
        (Key::Left, false, 1.0),
    ] {
        world.push_input(&InputEvent::key(key, pressed));
        assert_eq!(world.input().axis("left", "right"), axis);
    }
    world.release_input();
    assert!(!world.input().action_pressed("right"));
}

#[test]
fn a_tap_between_frames_is_seen_by_one_physics_step_and_one_frame() {
    let mut world = with_arrows();
    let reaction = |this: &mut This<Probe>, event: &str| {
        if matches!(event, "physics" | "process") && this.tree().input().action_just_pressed("left")
        {
            this.print(format!("{event}.tap"));
        }
        Ok(())
    };
    world.top("a", Probe { count: 0, reaction: Some(std::sync::Arc::new(reaction)) });
    world.push_input(&InputEvent::key(Key::A, true));
    world.push_input(&InputEvent::key(Key::A, false));
    (0..2).for_each(|_| world.advance_tree(2.0 * FRAME).unwrap());
    assert_eq!(world.got("tap"), "physics process");
}

#[test]
fn an_idle_tree_wants_a_frame_only_when_it_is_woken() {
    assert_eq!(World::new().next_frame_delay(), Some(Duration::ZERO));
    for options in [
        TreeOptions { mode: Mode::Edit, ..Default::default() },
        TreeOptions { low_processor_mode: true, ..Default::default() },
    ] {
        let mut world = World::with(options);
        assert_eq!(world.next_frame_delay(), None);
        world.wake_tree(Duration::from_secs(2));
        world.advance_tree(0.5).unwrap();
        assert_eq!(world.next_frame_delay(), Some(Duration::from_millis(1500)));
        world.advance_tree(1.5).unwrap();
        assert_eq!(world.next_frame_delay(), None);
        world.wake_tree(Duration::MAX);
        assert!(world.next_frame_delay().unwrap() > Duration::from_secs(1 << 30));
    }
}

#[test]
fn a_tree_without_a_window_has_the_size_it_is_given() {
    let mut world = World::new();
    world.set_viewport_size(uvec2(320, 200));
    assert_eq!((world.tree_window(), world.viewport_size()), (None, uvec2(320, 200)));
}

#[derive(Node, Default)]
#[class(name = "test::busy")]
#[signal(stepped(distance: f64))]
struct Busy {
    walked: f64,
    events: u32,
}

#[methods]
impl Busy {
    fn physics_process(this: &mut This<Self>, _: f64) -> Result<()> {
        this.emit(Self::STEPPED, (1.0,))
    }

    fn process(this: &mut This<Self>, _: f64) -> Result<()> {
        assert!(this.action_pressed("left"));
        this.find_node("../busy-40").map(drop)
    }

    fn unhandled_input(this: &mut This<Self>, _: &InputEvent) -> Result<()> {
        this.events += 1;
        Ok(())
    }

    fn walk(this: &mut This<Self>, distance: f64) -> Result<()> {
        this.walked += distance;
        Ok(())
    }
}

#[test]
fn a_thousand_warm_frames_with_input_and_signals_allocate_nothing() {
    let mut world = with_arrows();
    let nodes: Vec<_> = (0..50).map(|_| world.top("busy", Busy::default())).collect();
    for &id in &nodes {
        world.connect(id, Busy::STEPPED, nodes[0], "walk", Persist::No).unwrap();
    }
    let mut frame = || {
        world.push_input(&InputEvent::key(Key::A, true));
        world.push_input(&InputEvent::MouseMoved(dvec2(1.0, 2.0)));
        world.frame();
        world.push_input(&InputEvent::key(Key::A, false));
    };
    frame();
    assert_eq!(allocation_counter::measure(|| (0..1000).for_each(|_| frame())).count_total, 0);
    let first = world.get::<Busy>(nodes[0]).unwrap();
    assert_eq!((first.walked, first.events), (50.0 * 1001.0, 3 * 1001));
}
