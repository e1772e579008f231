//! Packing, saving, loading and instantiating.

use pyssel::*;

use crate::support::*;

const DUEL: &str = r#"
:resources ((1 :embedded (test::stats :health 6)))
:root
((pyssel/scene:node :name "duel")
 :groups (:levels)
 :meta (:edit-lock t :hero (:node "a"))
 :children
 ((test::unit :name "a" :speed 1.5d0 :stats (:resource 1) :target (:node "../b"))
  (test::unit :name "b" :stats (:resource 1) :friends (:list (:node ".") (:node "../a")))))
:connections (("a" test::died "." test::cheer) ("a" test::died "b" test::mourn))"#;

fn check_duel(world: &mut World, duel: NodeId) {
    let (a, b) = (world.at(duel, "a"), world.at(duel, "b"));
    assert_eq!(world.unit(a, ".").target, Some(b));
    assert_eq!(world.unit(b, ".").friends, [b, a]);
    assert_eq!(world[duel].meta("hero"), Some(&a.to_value()));
    // Both are there already, so neither is made again.
    world.connect(a, Unit::DIED, b, "mourn", Persist::Yes).unwrap();
    world.connect(a, Unit::DIED, duel, "test::cheer", Persist::Yes).unwrap();
    world.emit_signal(a, Unit::DIED, &[]).unwrap();
    assert_eq!(world.log(), "duel cheers b mourns");
    assert_eq!(world.saved(duel), one_line(DUEL));
    assert!(world.warnings().is_empty());
}

#[test]
fn a_scene_made_in_code_is_saved_and_loaded_with_all_that_it_keeps() {
    let mut world = World::new();
    let duel = world.create_named("duel", Node).unwrap();
    let stats = Res::new(Stats { health: 6, next: None });
    let a = world.add(duel, "a", Unit { speed: 1.5, stats: stats.clone(), ..Unit::default() });
    let b = world.add(duel, "b", Unit { stats, ..Unit::default() });
    world.unit(a, ".").target = Some(b);
    world.unit(b, ".").friends = vec![b, a];
    world.add_to_group(duel, "levels").unwrap();
    world.set_meta(duel, "edit-lock", Value::True).unwrap();
    world.set_meta(duel, "hero", a.to_value()).unwrap();
    world.connect(a, Unit::DIED, duel, "test::cheer", Persist::Yes).unwrap();
    world.connect(a, Unit::DIED, b, "mourn", Persist::Yes).unwrap();
    world.connect(b, Unit::DIED, a, "mourn", Persist::No).unwrap();
    world.save_scene(duel, "duel.scene").unwrap();
    let loaded = world.open("duel.scene");
    check_duel(&mut world, loaded);
}

#[test]
fn a_scene_instantiated_on_another_thread_is_adopted_whole() {
    let mut world = World::new();
    world.write_scene("duel.scene", DUEL);
    world.top("takes a slot", Node);
    let library = world.library().clone();
    let make = move || library.load_scene("duel.scene")?.instantiate(library.registry());
    let duel = world.adopt(std::thread::spawn(make).join().unwrap().unwrap()).unwrap();
    world.start_scene(duel).unwrap();
    check_duel(&mut world, duel);
    assert_eq!(world.nodes_in_group("levels"), [duel]);
}

#[test]
fn instances_share_resources_but_not_values() {
    let mut world = World::new();
    world.write_scene("duel.scene", DUEL);
    let [first, second] = [(); 2].map(|()| world.open("duel.scene"));
    world.unit(first, "a").speed = 9.0;
    world.unit(first, "a").stats.write().health = 1;
    assert_eq!(world.unit(second, "a").speed, 1.5);
    assert_eq!(world.unit(second, "b").stats.read().health, 1);
}

#[test]
fn init_sees_every_saved_property_but_those_that_hold_nodes() {
    let mut world = World::new();
    world.write_scene("duel.scene", DUEL);
    let duel = world.open("duel.scene");
    assert_eq!(world.unit(duel, "a").seen_by_init, Some((1.5, false)));
    world.write_scene("bad.scene", r#":root (test::unit :label "cursed")"#);
    assert_eq!(world.try_open("bad.scene").unwrap_err(), "/unit: it is cursed");
}

#[test]
fn a_file_resource_is_loaded_once_and_saved_as_its_path() {
    let mut world = World::new();
    world.write("brute.resource", "(:resource :format 1 :root (test::stats :health 8))");
    let text = r#":resources ((1 :file "brute.resource") (2 :file "a.scene"))
                  :root (test::unit :name "a" :stats (:resource 1) :bullet (:resource 2))"#;
    world.write_scene("a.scene", text);
    let a = world.open("a.scene");
    assert_eq!(world.unit(a, ".").stats.read().health, 8);
    let loaded = world.library().load_resource("brute.resource").unwrap();
    assert_eq!(*world.unit(a, ".").stats, loaded);
    assert_eq!(world.saved(a), one_line(text));
    let bullet = world.unit(a, ".").bullet.clone().unwrap();
    assert!(world.instantiate(&bullet).is_ok(), "a scene may hold its own file in a property");
}

#[test]
fn resources_that_hold_each_other_are_loaded_and_saved() {
    let mut world = World::new();
    let text = r#":resources ((1 :embedded (test::stats :next (:resource 2)))
                              (2 :embedded (test::stats :next (:resource 1))))
                  :root (test::unit :name "a" :stats (:resource 1))"#;
    world.write_scene("a.scene", text);
    let a = world.open("a.scene");
    assert_eq!(world.saved(a), one_line(text));
}

#[test]
fn saving_refuses_what_loading_would_refuse() {
    let mut world = World::new();
    let outsider = world.top("outsider", Node);
    let a = world.top("a", Unit { speed: f64::INFINITY, ..Unit::default() });
    assert_eq!(cause(world.pack_scene(a)), "/root/a: test::unit's :speed is a number; not inf.");
    *world.unit(a, ".") = Unit { target: Some(outsider), ..Unit::default() };
    let refusal = "/root/a: :target holds /root/outsider, which is not among the nodes kept";
    assert_eq!(cause(world.pack_scene(a)), refusal);
    assert_eq!(cause(world.duplicate_node(a)), refusal);
    world.free(outsider).unwrap();
    assert_eq!(world.saved(a), r#":root (test::unit :name "a")"#);
}

#[test]
fn a_duplicate_has_references_and_connections_among_its_own_nodes() {
    let mut world = World::new();
    world.write_scene("duel.scene", DUEL);
    let duel = world.open("duel.scene");
    let copy = world.duplicate_node(duel).unwrap();
    world.free(duel).unwrap();
    check_duel(&mut world, copy);
}

#[test]
fn nodes_and_resources_of_unknown_classes_are_written_back_whole() {
    let mut world = World::new();
    world.write("a.scene", ARENA);
    let arena = world.open("a.scene");
    let enemy = world.at(arena, "enemy");
    assert!(world[enemy].is_placeholder());
    assert_eq!(world[enemy].class_name().as_str(), "arena::enemy");
    assert!(world.warnings().iter().all(|warning| warning.ends_with("[unknown-class]")));
    assert_eq!(file::write_records(world.pack_scene(arena).unwrap().records()), ARENA);
}

#[test]
fn what_is_dropped_is_warned_of_once_with_its_place() {
    let mut world = World::new();
    world.write_scene(
        "a.scene",
        r#":resources ((1 :file "gone.resource"))
:root (test::unit :mana 5
  :target (:node "nobody"))
:connections (("." test::died "." test::boo)
  ("ghost" test::died "." test::cheer))"#,
    );
    world.open("a.scene");
    let warnings = world.warnings();
    assert!(warnings[0].starts_with("a.scene:2:13: gone.resource: cannot read it"));
    assert_eq!(
        warnings[1..],
        [
            "a.scene:3:25: test::unit has no property :mana [property-dropped]",
            "a.scene:4:11: :target holds the node \"nobody\", which is not there [scene-data-dropped]",
            "a.scene:5:15: test::boo is no function, and no method of test::unit [broken-connection]",
            "a.scene:6:3: a connection has the node \"ghost\", which is not there [scene-data-dropped]",
        ]
    );
    world.open("a.scene");
    assert!(world.warnings().is_empty());
}

#[test]
fn a_value_of_the_wrong_type_stops_a_game_but_not_an_editor() {
    let mut world = World::new();
    world.write_scene("a.scene", r#":root ((test::unit) :children ((test::unit :speed "x")))"#);
    let refusal = "a.scene:2:51: test::unit's :speed is a number; not \"x\".";
    assert_eq!(world.try_open("a.scene").unwrap_err(), refusal);
    assert_eq!((1..4).find_map(|slot| world.in_slot(slot)), None, "half a scene is left");

    let scene = world.library().load_scene("a.scene").unwrap();
    let mut builder = world.builder(Strictness::Editor);
    builder.branch(scene.records(), scene.linked(), scene.records().root(), &mut vec![]).unwrap();
    let warnings = builder.into_warnings();
    assert_eq!(world.relative(&warnings[0].error), refusal);
}

#[test]
fn a_save_that_fails_leaves_the_old_file_whole_and_says_why() {
    let mut world = World::new();
    let a = world.top("a", Node);
    world.write("a.scene", ARENA);
    let path = world.folder.path().join("a.scene");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&path, permissions).unwrap();
    assert_eq!(cause(world.save_scene(a, "a.scene")), "cannot write it: the file is read-only");
    assert_eq!(std::fs::read_to_string(path).unwrap(), ARENA);

    std::fs::create_dir(world.folder.path().join("folder.scene")).unwrap();
    for path in ["folder.scene", "missing/a.scene"] {
        let error = world.relative(world.save_scene(a, path).unwrap_err());
        assert!(error.starts_with(&format!("{path}: cannot write it: ")), "{error}");
    }
    assert_eq!(world.folder.path().read_dir().unwrap().count(), 2, "a temporary file is left");
}

#[cfg(unix)]
#[test]
fn a_save_replaces_the_file_in_one_step_and_keeps_a_link_to_it() {
    let world = World::new();
    let [real, link] = ["real", "link"].map(|name| world.folder.path().join(name));
    world.write("real", "old");
    std::os::unix::fs::symlink(&real, &link).unwrap();
    let reader = std::fs::File::open(&real).unwrap();
    file::replace_file(&link, "new").unwrap();
    assert_eq!(std::io::read_to_string(reader).unwrap(), "old");
    assert!(link.is_symlink() && std::fs::read(real).unwrap() == b"new");
}
