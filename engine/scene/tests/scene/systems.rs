//! What a host, or a system built on the tree, relies on.

use std::sync::mpsc;
use std::thread;

use pyssel::*;

use crate::support::*;

#[test]
fn behave_runs_a_systems_callback_as_one_of_the_nodes_own() {
    let mut world = World::new();
    let a = world.top("a", Probe::default());
    world.behave(a, says("ran"));
    world.behave(a, |_| refuse!("no"));
    world.behave(a, says("stopped"));
    assert_eq!(world.log(), "ran a.behaviour");
    assert_eq!(world.warnings(), ["/root/a stopped: no [node-stopped]"]);
    world.resume_node(a).unwrap();
    world.set_mode(Mode::Edit);
    world.behave(a, says("editing"));
    assert_eq!(world.log(), "a.behaviour a.mode");
}

#[test]
fn errors_changed_moves_the_error_version_on_and_asks_for_a_frame() {
    for mut world in sleeping_worlds() {
        let before = world.tree_error_version();
        world.errors_changed();
        assert!(world.tree_error_version() > before && world.next_frame_delay().is_some());
    }
}

#[test]
fn a_frame_that_quits_runs_to_its_end() {
    let mut world = World::with(TreeOptions { low_processor_mode: true, ..Default::default() });
    let quits = Probe::on("process", |this| {
        this.tree_mut().quit();
        Ok(())
    });
    world.top("a", quits);
    world.top("b", Probe::default());
    world.frame();
    assert_eq!((&*world.got("process"), world.is_quitting()), ("a b", true));
}

#[test]
fn the_physics_rate_sets_the_number_of_steps() {
    let mut world = World::with(TreeOptions { physics_rate: 120, ..Default::default() });
    world.top("a", Probe::default());
    world.frame();
    assert_eq!(world.got("physics"), "a a");
}

#[test]
fn an_event_handled_in_input_reaches_no_unhandled_input() {
    let mut world = World::new();
    let handles = Probe::on("input", |this| {
        this.tree_mut().set_input_as_handled();
        Ok(())
    });
    world.top("a", handles);
    assert!(world.push_input(&InputEvent::key(Key::A, true)));
    assert_eq!(world.log(), "a.input");
}

#[test]
fn a_reply_from_outside_every_tree_runs_straight_after_the_work() {
    let mut world = World::new();
    let (sender, replies) = mpsc::channel();
    let reply = move |result| sender.send(result).unwrap();
    world.handle().send_to_tree_with_reply(|_| Ok(7), reply).unwrap();
    assert!(replies.try_recv().is_err());
    world.serve_one();
    assert_eq!(replies.try_recv(), Ok(Ok(7)));
}

#[test]
fn a_loader_hands_its_nodes_to_a_tree_or_learns_that_it_has_gone() {
    let mut world = World::new();
    world.write_scene("a.scene", r#":root (test::unit :name "a")"#);
    let (library, handle) = (world.library().clone(), world.handle());
    let load = move || {
        let branch = library.load_scene("a.scene").unwrap().instantiate(library.registry());
        handle.send_to_tree(|tree| tree.adopt(branch?).and_then(|a| tree.start_scene(a)))
    };
    assert_eq!(thread::spawn(load.clone()).join().unwrap(), Ok(()));
    world.frame();
    assert_eq!(world.names(world.current_scene()), "a");
    drop(world.tree);
    assert_eq!(thread::spawn(load).join().unwrap(), Err(TreeDestroyed));
}

#[test]
fn a_nodes_connections_are_listed_and_only_those_that_persist_are_saved() -> Result<()> {
    let mut world = World::new();
    let unit = world.top("unit", Unit::default());
    world.connect(unit, Unit::DIED, unit, "test::cheer", Persist::Yes)?;
    world.connect(unit, Unit::DIED, unit, "mourn", Persist::No)?;
    world.connect_closure(unit, Unit::DIED, |_, _| Ok(()))?;
    let handlers = world.signal_connections(unit).map(|c| Some(c.named_handler()?.1.name()));
    assert_eq!(Vec::from_iter(handlers), [Some("cheer"), Some("mourn"), None]);
    assert!(world.saved(unit).ends_with(r#":connections (("." test::died "." test::cheer))"#));
    Ok(())
}

#[test]
fn an_instances_root_has_the_scene_and_owns_the_other_nodes() {
    let mut world = World::new();
    let text = r#":root ((test::unit :name "a")
                  :children (((test::unit :name "b") :children ((test::unit :name "c")))))"#;
    world.write_scene("a.scene", text);
    let a = world.open("a.scene");
    assert_eq!(world[a].scene().and_then(PackedScene::path).unwrap().as_str(), "a.scene");
    let owners = [".", "b", "b/c"].map(|path| world[world.at(a, path)].owner());
    assert_eq!(owners, [None, Some(a), Some(a)]);
}

#[test]
fn a_duplicate_keeps_groups_and_metadata() -> Result<()> {
    let mut world = World::new();
    let unit = world.top("unit", Unit::default());
    world.add_to_group(unit, "enemies")?;
    world.set_meta(unit, "edit-lock", Value::True)?;
    let copy = world.duplicate_node(unit)?;
    assert_eq!(world[copy].groups(), ["enemies".into()]);
    assert_eq!(world[copy].all_meta(), [("edit-lock".into(), Value::True)]);
    Ok(())
}

#[derive(Node)]
#[class(name = "test::unit")]
struct FasterUnit {
    #[property]
    speed: f64,
}

impl Default for FasterUnit {
    fn default() -> Self {
        Self { speed: 9.0 }
    }
}

#[test]
fn a_changed_default_reaches_a_scene_that_never_set_the_property() -> Result<()> {
    let mut world = World::new();
    let unit = world.top("unit", Unit::default());
    world.save_scene(unit, "a.scene")?;
    let library = Library::new(world.folder.path(), Registry::default().with_class::<FasterUnit>());
    let mut later = Tree::new(library.clone(), TreeOptions::default());
    let unit = later.instantiate(&library.load_scene("a.scene")?)?;
    assert_eq!(later.property(unit, "speed")?, Value::Double(9.0));
    Ok(())
}
