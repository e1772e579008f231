use std::sync::{Arc, OnceLock};

use pyssel::*;

use crate::support::*;

fn listen(world: &mut World, source: NodeId, target: NodeId) -> ConnectionId {
    world.connect(source, Probe::PING, target, "hear", Persist::No).unwrap()
}

fn ping(world: &mut World, source: NodeId) -> String {
    world.emit_signal(source, Probe::PING, &[]).unwrap();
    world.log()
}

/// Emits in `process`, and prints its count straight after. Hearing adds to the count.
fn emitter() -> Probe {
    let reaction = |this: &mut This<Probe>, event: &str| {
        this.count += i64::from(event == "hear");
        if event == "process" {
            this.emit(Probe::PING, ())?;
            this.print(this.count.to_string());
        }
        Ok(())
    };
    Probe { count: 0, reaction: Some(Arc::new(reaction)) }
}

#[test]
fn a_signal_to_self_runs_before_emit_returns() {
    let mut world = World::new();
    let a = world.top("a", emitter());
    listen(&mut world, a, a);
    world.advance_tree(0.0).unwrap();
    assert_eq!(world.log(), "a.process a.hear 1");
}

#[test]
fn a_child_signals_its_parent_which_calls_back_into_the_child() {
    let mut world = World::new();
    let calls_back = Probe::on("hear", |this| {
        let child = this.find_node("child")?;
        this.node_mut::<Probe>(child)?.count += 10;
        this.tree_mut().call(child, "hear", &[]).map(drop)
    });
    let parent = world.top("parent", calls_back);
    let child = world.add(parent, "child", emitter());
    listen(&mut world, child, parent);
    world.log();
    world.advance_tree(0.0).unwrap();
    assert_eq!(world.log(), "parent.process child.process parent.hear child.hear 11");
}

#[test]
fn a_target_freed_during_an_emit_is_skipped() {
    let mut world = World::new();
    let source = world.top("source", Probe::default());
    let b = world.top("b", Probe::default());
    let a = world.top("a", Probe::on("hear", move |this| this.tree_mut().free(b)));
    let c = world.top("c", Probe::default());
    for target in [a, b, c] {
        listen(&mut world, source, target);
    }
    assert_eq!(ping(&mut world, source), "a.hear b.exit c.hear");
    assert_eq!(world.signal_connections(source).count(), 2);
}

#[test]
fn every_handler_hears_a_source_that_the_first_one_frees() {
    let mut world = World::new();
    let source = world.top("source", Probe::default());
    let a = world.top("a", Probe::on("hear", move |this| this.tree_mut().free(source)));
    let b = world.top("b", Probe::default());
    listen(&mut world, source, a);
    listen(&mut world, source, b);
    assert_eq!(ping(&mut world, source), "a.hear source.exit b.hear");
    assert_eq!(cause(world.emit_signal(source, Probe::PING, &[])), "the node was freed");
}

#[test]
fn a_handler_disconnected_during_an_emit_is_skipped_and_a_new_one_waits() {
    let mut world = World::new();
    let [source, b, c, d] = ["source", "b", "c", "d"].map(|n| world.top(n, Probe::default()));
    let doomed = Arc::new(OnceLock::<[ConnectionId; 2]>::new());
    let shared = doomed.clone();
    let rewires = Probe::on("hear", move |this| {
        assert!(shared.get().unwrap().iter().all(|id| this.tree_mut().disconnect(*id)));
        this.tree_mut().connect(source, Probe::PING, d, "hear", Persist::No).map(drop)
    });
    let a = world.top("a", rewires);
    doomed.set([a, b].map(|target| listen(&mut world, source, target))).unwrap();
    listen(&mut world, source, c);
    assert_eq!(ping(&mut world, source), "a.hear c.hear");
    assert_eq!(ping(&mut world, source), "c.hear d.hear");
}

#[test]
fn signals_in_a_loop_stop_at_the_nesting_limit() {
    let mut world = World::new();
    let echoes = Probe::on("hear", |this| {
        this.count += 1;
        this.emit(Probe::PING, ())
    });
    let a = world.top("a", echoes);
    let b = world.top("b", Probe::default());
    listen(&mut world, a, a);
    ping(&mut world, a);
    assert_eq!(world.get::<Probe>(a).unwrap().count, Tree::MAX_NESTING as i64 - 1);
    assert!(world.warnings()[0].contains("nested more than 128 deep"));
    assert!(!world.behaves(a) && world.behaves(b));
}

#[test]
fn a_failing_handler_stops_its_target_and_not_the_source() {
    let mut world = World::new();
    let source = world.top("source", emitter());
    let a = world.top("a", Probe::on("hear", |_| refuse!("deaf")));
    listen(&mut world, source, a);
    world.connect_closure(source, "ping", |_, _| refuse!("dumb")).unwrap();
    world.frame();
    assert_eq!(
        world.warnings(),
        [
            "/root/a stopped: hear: deaf [node-stopped]",
            "a handler of /root/source: dumb [handler-failed]"
        ]
    );
    assert!(world.behaves(source));
}

#[test]
fn connecting_twice_gives_one_connection_and_wrong_names_are_refused() {
    let mut world = World::new();
    let a = world.top("a", Probe::default());
    assert_eq!(listen(&mut world, a, a), listen(&mut world, a, a));
    world.connect(a, "ping", a, "test::cheer", Persist::No).unwrap();
    assert_eq!(ping(&mut world, a), "a.hear a cheers");
    assert_eq!(
        cause(world.connect(a, "pong", a, "hear", Persist::No)),
        "test::probe has no signal pong"
    );
    assert_eq!(
        cause(world.connect(a, "ping", a, "see", Persist::No)),
        "test::probe has no method see, and no function has that name"
    );
}

#[derive(Resource, Default)]
#[class(name = "test::purse")]
#[signal(spent(coins: i64))]
struct Purse;

#[test]
fn a_resources_signal_reaches_its_own_living_listeners() -> Result<()> {
    let mut world = World::new();
    let (purse, other) = (Res::new(Purse), Res::new(Purse));
    let (gone, failing) = (world.top("gone", Node), world.top("failing", Node));
    let hear = |tree: &mut Tree, arguments: &[Value]| {
        tree.print(arguments[0].to_string());
        Ok(())
    };
    world.connect_resource(&purse, Purse::SPENT, gone, hear)?;
    world.connect_resource(&other, Purse::SPENT, None, hear)?;
    world.connect_resource(&purse, Purse::SPENT, failing, |_, _| refuse!("no"))?;
    let last = world.connect_resource(&purse, "spent", None, hear)?;
    world.free(gone)?;
    world.emit_resource_signal(&purse, Purse::SPENT, &[Value::Integer(5)])?;
    assert!(world.disconnect_resource(last));
    world.emit_resource_signal(&purse, Purse::SPENT, &[Value::Integer(6)])?;
    assert_eq!(world.log(), "5");
    assert_eq!(world.warnings(), ["/root/failing stopped: spent: no [node-stopped]"]);
    assert!(world.emit_resource_signal(&purse, Purse::SPENT, &[Value::True]).is_err());
    assert_eq!(cause(world.emit_resource_signal(&purse, "x", &[])), "test::purse has no signal x");
    Ok(())
}
