//! Scenes within scenes.

use pyssel::*;

use crate::support::*;

const LEVEL: &str = r#"
:resources ((1 :file "tank.scene"))
:root
((pyssel/scene:node :name "level")
 :children
 (((:instance 1 :name "boss" :speed 9.0d0)
   :groups (:bosses)
   :changes (("gun" :target (:node "../.."))
             (("gun/barrel" :label "long") :children ((test::unit :name "flag"))))
   :children ((test::unit :name "rider" :target (:node "../gun/barrel/flag"))))
  (:instance 1 :name "plain")))
:connections (("boss/gun" test::died "." test::cheer))"#;

/// A level of tanks, each of which holds an instance of a gun.
fn world() -> World {
    let world = World::new();
    world.write_scene(
        "gun.scene",
        r#":root ((test::unit :name "gun" :speed 1 :target (:node "barrel"))
                  :children ((test::unit :name "barrel" :label "short")))"#,
    );
    world.write_scene(
        "tank.scene",
        r#":resources ((1 :file "gun.scene"))
           :root ((test::unit :name "tank" :speed 2) :groups (:tanks)
                  :children (((:instance 1 :speed 3) :changes (("barrel" :speed 4)))))
           :connections (("gun" test::died "." test::mourn))"#,
    );
    world.write_scene("level.scene", LEVEL);
    world
}

#[test]
fn an_outer_scenes_changes_win_over_an_inner_ones() {
    let mut world = world();
    let level = world.open("level.scene");
    let speeds = ["boss", "plain", "boss/gun", "boss/gun/barrel"];
    assert_eq!(speeds.map(|path| world.unit(level, path).speed), [9.0, 2.0, 3.0, 4.0]);
    assert_eq!(world.unit(level, "boss").seen_by_init, Some((9.0, false)));
    assert_eq!(world.unit(level, "boss/gun").target, Some(level));
    let barrel = world.at(level, "plain/gun/barrel");
    assert_eq!(world.unit(level, "plain/gun").target, Some(barrel));
    let gun = world.at(level, "boss/gun");
    world.emit_signal(gun, Unit::DIED, &[]).unwrap();
    assert_eq!(world.log(), "boss mourns level cheers");
    assert!(world.warnings().is_empty());
}

#[test]
fn an_instance_is_saved_as_only_what_was_changed_and_added() {
    let mut world = world();
    let level = world.open("level.scene");
    assert_eq!(world.saved(level), one_line(LEVEL));
    world.unit(level, "plain/gun").target = None;
    world.unit(level, "plain/gun/barrel").speed = 0.0;
    let changes = r#":changes (("gun" :target nil) ("gun/barrel" :speed 0.0d0))"#;
    assert!(world.saved(level).contains(changes));
    world.save_scene(level, "level.scene").unwrap();
    let again = world.open("level.scene");
    assert_eq!(world.unit(again, "plain/gun").target, None);
}

#[test]
fn a_change_to_a_scene_reaches_the_levels_that_hold_it() {
    let mut world = world();
    let tank = world.open("tank.scene");
    world.open("level.scene");
    world.unit(tank, ".").speed = 5.0;
    world.save_scene(tank, "tank.scene").unwrap();
    let level = world.open("level.scene");
    assert_eq!(["boss", "plain"].map(|path| world.unit(level, path).speed), [9.0, 5.0]);
}

#[test]
fn node_instance_root_tells_a_scenes_own_nodes_from_those_of_its_instances() {
    let mut world = world();
    let level = world.open("level.scene");
    let boss = world.at(level, "boss");
    let made_by =
        [".", "boss", "boss/rider", "boss/gun/barrel/flag", "boss/gun", "boss/gun/barrel"]
            .map(|path| world.node_instance_root(world.at(level, path), level));
    assert_eq!(made_by, [None, None, None, None, Some(boss), Some(boss)]);
    assert_eq!(world[boss].owner(), Some(level));
    assert_eq!(world[boss].scene().unwrap().path().unwrap().as_str(), "tank.scene");
}

#[test]
fn node_defaults_come_from_the_instances_scene_or_else_the_class() {
    let mut world = world();
    let level = world.open("level.scene");
    let barrel = world.at(level, "boss/gun/barrel");
    for (path, speed, label, target) in [
        ("boss", 2.0, "", None),
        ("boss/gun", 3.0, "", Some(barrel)),
        ("boss/gun/barrel", 4.0, "short", None),
        ("boss/rider", 0.0, "", None),
    ] {
        let id = world.at(level, path);
        let defaults = world.node_defaults(id, level).unwrap();
        let unit = world.unit(defaults, ".");
        assert_eq!((unit.speed, &*unit.label, unit.target), (speed, label, target), "{path}");
    }
}

#[test]
fn an_inherited_scene_keeps_only_what_it_adds_to_its_base() {
    let mut world = world();
    let text = r#":resources ((1 :file "tank.scene"))
                  :root ((:instance 1 :name "heavy" :speed 7.0d0)
                         :changes (("gun" :speed 8.0d0))
                         :children ((test::unit :name "armour")))"#;
    world.write_scene("heavy.scene", text);
    let heavy = world.open("heavy.scene");
    assert_eq!(world.saved(heavy), one_line(text));
    for (path, speed) in [(".", 2.0), ("gun", 3.0), ("armour", 0.0)] {
        let id = world.at(heavy, path);
        let defaults = world.node_defaults(id, heavy).unwrap();
        assert_eq!(world.unit(defaults, ".").speed, speed, "{path}");
    }
    let holder = world.top("holder", Node);
    world.add_child(holder, heavy).unwrap();
    assert!(world.saved(holder).ends_with(r#":children ((:instance 1 :name "heavy")))"#));
}

#[test]
fn a_duplicate_of_an_instance_stays_an_instance_with_its_changes() {
    let mut world = world();
    let (holder, tank) = (world.top("holder", Node), world.open("tank.scene"));
    world.unit(tank, "gun").speed = 6.0;
    let rider = world.add(tank, "rider", Node);
    let copy = world.duplicate_node(tank).unwrap();
    world.add_child(holder, copy).unwrap();
    let expected = r#"((:instance 1 :name "tank") :changes (("gun" :speed 6.0d0))
                       :children ((pyssel/scene:node :name "rider")))"#;
    assert!(world.saved(holder).contains(&one_line(expected)), "{}", world.saved(holder));
    assert_eq!(world.node_instance_root(rider, holder), None);
    assert_eq!(world.node_instance_root(world.at(copy, "rider"), holder), None);
    assert_eq!(world.node_instance_root(world.at(copy, "gun"), holder), Some(copy));
}

#[test]
fn a_change_to_a_node_that_has_gone_is_dropped_with_a_warning() {
    let mut world = world();
    world.write_scene("gun.scene", ":root (test::unit)");
    world.open("tank.scene");
    let warning = "the instance \"gun\" has no node \"barrel\" to change [scene-data-dropped]";
    assert_eq!(world.warnings(), [format!("tank.scene:4:64: {warning}")]);
}

#[test]
fn a_scene_that_instances_itself_is_refused_with_the_chain() {
    let mut world = world();
    let level = world.open("level.scene");
    assert_eq!(
        cause(world.save_scene(level, "gun.scene")),
        "a scene cannot hold an instance of itself: gun.scene → tank.scene → gun.scene"
    );
    world.write_scene("gun.scene", ":resources ((1 :file \"tank.scene\"))\n:root (:instance 1)");
    assert_eq!(
        world.try_open("tank.scene").unwrap_err(),
        "gun.scene:3:7: a file cannot hold an instance of itself: tank.scene → gun.scene → tank.scene"
    );
}

#[test]
fn an_instance_of_a_missing_scene_stops_a_game() {
    let mut world = world();
    std::fs::remove_file(world.folder.path().join("gun.scene")).unwrap();
    let error = world.try_open("level.scene").unwrap_err();
    assert!(error.starts_with("tank.scene:4:31: the instance \"gun\" has no scene"), "{error}");
}
