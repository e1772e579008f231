//! The order of callbacks, and callbacks that change the tree or fail.

use pyssel::*;

use crate::support::*;

/// `a` with the children `b` and `d`, and `c` under `b`, outside the tree.
fn family(world: &mut World) -> NodeId {
    let a = world.create_named("a", Probe::default()).unwrap();
    let b = world.add(a, "b", Probe::default());
    world.add(b, "c", Probe::default());
    world.add(a, "d", Probe::default());
    a
}

#[test]
fn parents_enter_first_and_children_are_ready_and_exit_first() {
    let mut world = World::new();
    let (root, a) = (world.root(), family(&mut world));
    assert_eq!(world.log(), "");
    world.add_child(root, a).unwrap();
    assert_eq!(world.log(), "a.enter b.enter c.enter d.enter c.ready b.ready d.ready a.ready");
    world.remove_child(root, a).unwrap();
    assert_eq!(world.log(), "d.exit c.exit b.exit a.exit");
    world.add_child(root, a).unwrap();
    assert_eq!(world.log(), "a.enter b.enter c.enter d.enter");
}

#[test]
fn a_frame_runs_physics_then_process_then_the_roots_ui() {
    let mut world = World::with(TreeOptions { root_class: Probe::class(), ..Default::default() });
    world.top("a", Probe::default());
    world.top("b", Probe::default());
    world.frame();
    assert_eq!(
        world.log(),
        "root.physics a.physics b.physics root.process a.process b.process root.ui"
    );
}

#[test]
fn every_node_emits_its_entry_readiness_and_exit() {
    let mut world = World::new();
    let (root, id) = (world.root(), world.create(Node).unwrap());
    for name in ["tree-exiting", "ready", "tree-entered"] {
        let print = move |tree: &mut Tree, _: &[Value]| {
            tree.print(name);
            Ok(())
        };
        world.connect_closure(id, name, print).unwrap();
    }
    world.add_child(root, id).unwrap();
    world.free(id).unwrap();
    assert_eq!(world.log(), "tree-entered ready tree-exiting");
}

#[test]
fn a_sibling_added_in_ready_enters_at_once_and_is_ready_once() {
    let mut world = World::new();
    let (root, parent) = (world.root(), world.create_named("p", Probe::default()).unwrap());
    let adds_sibling = Probe::on("ready", move |this| {
        let sibling = this.tree_mut().create_named("new", Probe::default())?;
        this.tree_mut().add_child(parent, sibling)
    });
    world.add(parent, "a", adds_sibling);
    world.add(parent, "b", Probe::default());
    world.add_child(root, parent).unwrap();
    assert_eq!(world.log(), "p.enter a.enter b.enter a.ready new.enter new.ready b.ready p.ready");
}

#[test]
fn nodes_added_in_a_pass_wait_for_the_next_and_freed_ones_are_skipped() {
    let mut world = World::new();
    let replaces_b = Probe::on("process", |this| {
        let Ok(b) = this.find_node("../b") else { return Ok(()) };
        this.tree_mut().free(b)?;
        let child = this.tree_mut().create_named("child", Probe::default())?;
        this.add_child(child)
    });
    world.top("a", replaces_b);
    world.top("b", Probe::default());
    world.top("c", Probe::default());
    world.frame();
    assert_eq!(world.got("process"), "a c");
    world.frame();
    assert_eq!(world.got("process"), "a child c");
}

#[test]
fn a_child_that_is_moved_in_every_frame_is_processed_in_every_frame() {
    let mut world = World::new();
    let rotates_children = Probe::on("process", |this| {
        let (id, first) = (this.id(), this.tree().children(this.id()).next().unwrap());
        this.tree_mut().move_child(id, first, usize::MAX)
    });
    let parent = world.top("p", rotates_children);
    world.add(parent, "a", Probe::default());
    world.add(parent, "b", Probe::default());
    for order in ["p a b", "p b a", "p a b"] {
        world.frame();
        assert_eq!(world.got("process"), order);
    }
}

#[test]
fn a_queued_node_lasts_to_the_end_of_the_frame() {
    let mut world = World::new();
    let a = family(&mut world);
    world.start_scene(a).unwrap();
    let b = world.at(a, "b");
    world.queue_free(b);
    world.queue_free(b);
    assert!(world[b].is_queued_for_free());
    world.log();
    world.advance_tree(0.0).unwrap();
    assert_eq!(world.log(), "a.process b.process c.process d.process c.exit b.exit");
    assert!(world.is_freed(b));
}

#[test]
fn a_node_that_frees_itself_keeps_its_fields_until_it_returns() {
    let mut world = World::new();
    let frees_itself = Probe::on("process", |this| {
        let id = this.id();
        this.count = 7;
        this.tree_mut().free(id)?;
        this.tree_mut().create(Node)?;
        this.print(this.count.to_string());
        Ok(())
    });
    let id = world.top("a", frees_itself);
    world.advance_tree(0.0).unwrap();
    assert_eq!(world.log(), "a.process a.exit 7");
    assert!(world.is_freed(id) && world.warnings().is_empty());
}

#[test]
fn an_error_or_a_panic_stops_that_node_alone_until_it_is_resumed() {
    let mut world = World::new();
    let failing = world.top("a", Probe::on("process", |_| refuse!("no luck")));
    world.top("b", Probe::on("process", |_| panic!("out of cheese")));
    world.top("c", Probe::default());
    let version = world.tree_error_version();
    world.advance_tree(0.0).unwrap();
    assert_eq!(world.log(), "a.process a.behaviour b.process b.behaviour c.process");
    assert_eq!(
        world.warnings(),
        [
            "/root/a stopped: no luck [node-stopped]",
            "/root/b stopped: panicked: out of cheese [node-stopped]"
        ]
    );
    assert_eq!(world[failing].stopped_by().unwrap().cause(), "no luck");
    assert_eq!(world.tree_error_version(), version + 2);
    world.frame();
    assert_eq!(world.log(), "c.physics c.process");

    world.get_mut::<Probe>(failing).unwrap().reaction = None;
    world.resume_node(failing).unwrap();
    world.advance_tree(0.0).unwrap();
    assert_eq!(world.log(), "a.behaviour a.process c.process");
    assert_eq!((world[failing].stopped_by(), world.tree_error_version()), (None, version + 3));
}

#[derive(Node, Default)]
#[class(name = "test::gadget", tool)]
struct Gadget {
    #[base]
    probe: Probe,
}

#[test]
fn in_edit_mode_only_tool_classes_behave_and_nothing_quits() {
    let mut world = World::with(TreeOptions { mode: Mode::Edit, ..Default::default() });
    let root = world.root();
    world.add(root, "game", Probe::default());
    world.add(root, "tool", Gadget::default());
    world.frame();
    world.quit();
    assert_eq!(world.log(), "tool.enter tool.ready tool.physics tool.process");
    assert!(!world.is_quitting());

    world.set_mode(Mode::Play);
    world.advance_tree(0.0).unwrap();
    world.quit();
    assert_eq!(world.log(), "game.mode tool.mode game.process tool.process");
    assert!(world.is_quitting());
}

#[test]
fn a_callback_cannot_advance_its_own_tree() {
    let mut world = World::new();
    world.top("a", Probe::on("process", |this| this.tree_mut().advance_tree(FRAME)));
    world.frame();
    assert!(world.warnings()[0].contains("a callback cannot advance its own tree"));
}

#[test]
fn nodes_exit_when_their_tree_ends() {
    let mut world = World::new();
    world.top("a", Probe::default());
    let other = Tree::new(world.library().clone(), TreeOptions::default());
    world.tree = other;
    assert_eq!(world.log(), "a.exit");
}
