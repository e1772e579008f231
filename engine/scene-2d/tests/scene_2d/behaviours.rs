//! Health, pickups, doors and the other parts of a game.

use crate::controllers::{animate, hero, hold};
use crate::ground::*;
use crate::support::*;

fn floor() -> Tree {
    level(&["#".repeat(40)]).0
}

fn health(tree: &mut Tree, id: NodeId) -> f64 {
    ask(tree, id, "get-health").as_real().unwrap()
}

fn counted(tree: &Tree, id: NodeId) -> i64 {
    tree.get::<Counter>(id).unwrap().count
}

#[test]
fn a_hit_box_hurts_knocks_back_and_hurts_again_only_after_a_while() {
    let mut tree = floor();
    let player = hero(&mut tree, (100.0, -8.0));
    let life = add(&mut tree, player, Health::default());
    let hearts = put(&mut tree, (0.0, 0.0), |own: &mut Counter| own.item = "health".into());
    let [damaged, died] = ["damaged", "died"].map(|signal| count(&mut tree, player, signal));
    put(&mut tree, (110.0, -50.0), |own: &mut HitBox| own.size = Some(dvec2(200.0, 100.0)));
    run(&mut tree, 40);
    assert_eq!((health(&mut tree, life), counted(&tree, hearts), damaged()), (2.0, 2, 1));
    assert!(at(&tree, player).x < 80.0);
    run(&mut tree, 30);
    assert_eq!((damaged(), died()), (2, 0));
    let heart = put(&mut tree, (60.0, -8.0), |own: &mut Pickup| {
        (own.item, own.size) = ("health".into(), Some(DVec2::splat(300.0)));
    });
    run(&mut tree, 2);
    assert!(tree.is_freed(heart));
    assert_eq!(counted(&tree, hearts), 2);
}

#[test]
fn hazards_and_falls_send_a_player_back_to_the_last_checkpoint() {
    for end in ["##~###", "##^###", "##"] {
        let (upper, lower) = if end.contains('~') {
            ("          ~", "#".repeat(14))
        } else {
            ("", format!("########{end}"))
        };
        let (mut tree, _) = level(&[upper, &lower]);
        let player = hero(&mut tree, (8.0, 8.0));
        let flag =
            put(&mut tree, (80.0, 0.0), |own: &mut Checkpoint| own.size = Some(dvec2(16.0, 32.0)));
        let (died, activated) =
            (count(&mut tree, player, "died"), count(&mut tree, flag, "activated"));
        hold(&mut tree, Key::Right, true);
        (0..200).take_while(|_| died() == 0).for_each(|_| run(&mut tree, 1));
        hold(&mut tree, Key::Right, false);
        run(&mut tree, 120);
        assert_eq!((died(), activated()), (1, 1), "{end}");
        assert_near(at(&tree, player), (80.0, 8.0), 1e-6);
        assert_eq!(node(&mut tree, player).modulate, Color::WHITE);
    }
}

#[test]
fn landing_on_enemies_kills_them_and_walking_into_one_does_not() {
    let mut tree = floor();
    let player = hero(&mut tree, (108.0, -100.0));
    let died = count(&mut tree, player, "died");
    let enemies = [100.0, 116.0, 200.0].map(|x| {
        let enemy = put(&mut tree, (x, -8.0), |own: &mut Patrol| own.running = false);
        add(&mut tree, enemy, HitBox::default());
        enemy
    });
    run(&mut tree, 90);
    assert_eq!((enemies.map(|id| tree.is_freed(id)), died()), ([true, true, false], 0));
    hold(&mut tree, Key::Right, true);
    run(&mut tree, 60);
    assert_eq!((tree.is_freed(enemies[2]), died()), (false, 1));
}

#[test]
fn coins_are_counted_and_a_key_opens_one_door() {
    let mut tree = floor();
    let player = hero(&mut tree, (8.0, -8.0));
    let coins = put(&mut tree, (0.0, 0.0), |own: &mut Counter| own.goal = 3);
    let filled = count(&mut tree, coins, "filled");
    for (x, item) in [(30.0, "coin"), (31.0, "coin"), (50.0, "key"), (70.0, "coin"), (90.0, "coin")]
    {
        put(&mut tree, (x, -8.0), |own: &mut Pickup| own.item = item.into());
    }
    let doors =
        [120.0, 180.0].map(|x| put(&mut tree, (x, -8.0), |own: &mut Door| own.key = "key".into()));
    let shown = animate(&mut tree, doors[0], &["closed", "open"]);
    let refused = count(&mut tree, doors[1], "refused");
    hold(&mut tree, Key::Right, true);
    run(&mut tree, 150);
    assert_eq!((counted(&tree, coins), filled(), refused()), (4, 1, 1));
    assert_eq!(shown(&tree).0, "open");
    assert_near(at(&tree, player), (164.0, -8.0), 1e-9);
}

#[test]
fn a_plate_holds_a_door_open_and_sends_up_a_lift_with_its_rider() {
    let mut tree = floor();
    let player = hero(&mut tree, (100.0, -24.0));
    let plate = put(&mut tree, (100.0, -24.0), |own: &mut Switch| own.kind = SwitchKind::Plate);
    let door = put(&mut tree, (200.0, -8.0), |_: &mut Door| {});
    let lift = put(&mut tree, (100.0, -8.0), |own: &mut MovingPlatform| {
        (own.running, own.route_mode) = (false, RouteMode::Once);
        own.route = vec![dvec2(0.0, -40.0), dvec2(20.0, -40.0)];
    });
    tree.connect(plate, "toggled", door, "set-open", Persist::Yes).unwrap();
    tree.connect(plate, "turned-on", lift, "start", Persist::Yes).unwrap();
    run(&mut tree, 10);
    assert!(!node(&mut tree, door).visible && !tree.get::<Door>(door).unwrap().collision_enabled);
    run(&mut tree, 200);
    assert_near(at(&tree, player), (120.0, -64.0), 1e-6);
    assert!(node(&mut tree, door).visible);
    ask(&mut tree, lift, "start");
    run(&mut tree, 89);
    assert_near(at(&tree, player), (100.0, -24.0), 1.0);
}

/// Saves `name.scene`, whose nodes `fill` puts in.
fn save(tree: &mut Tree, name: &str, fill: impl FnOnce(&mut Tree)) {
    let root = tree.create_named(name, Node2D::default()).unwrap();
    tree.set_mode(Mode::Edit);
    tree.start_scene(root).unwrap();
    fill(tree);
    tree.save_scene(root, format!("{name}.scene")).unwrap();
    tree.unload_current_scene().unwrap();
    tree.set_mode(Mode::Play);
}

fn scene(tree: &Tree, path: &str) -> Option<Res<SceneFile>> {
    tree.library().load_resource(path).unwrap().cast()
}

#[test]
fn an_exit_wants_its_coins_and_leads_to_an_entrance_with_what_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let tree = &mut strict(tree_in(folder.path()));
    let furnish = |tree: &mut Tree| {
        put(tree, (0.0, 0.0), |_: &mut TopDownController| {});
        put(tree, (0.0, 0.0), |_: &mut Counter| {});
        put(tree, (0.0, 0.0), |own: &mut Counter| {
            (own.item, own.keeps_count) = ("gem".into(), true)
        });
    };
    save(tree, "cave", |tree| {
        furnish(tree);
        let gate = put(tree, (500.0, 9.0), |_: &mut Node2D| {});
        tree.rename(gate, "gate").unwrap();
    });
    let (field, next_scene) = (tree.create(Node2D::default()).unwrap(), scene(tree, "cave.scene"));
    tree.start_scene(field).unwrap();
    furnish(tree);
    let exit = put(tree, (30.0, 0.0), |own: &mut LevelExit| {
        (own.next_scene, own.required_count, own.entrance) = (next_scene, 1, "gate".into());
    });
    for item in ["coin", "gem"] {
        put(tree, (70.0, 0.0), |own: &mut Pickup| own.item = item.into());
    }
    let [refused, reached] = ["refused", "reached"].map(|signal| count(tree, exit, signal));
    for (key, frames) in [(Key::Right, 48), (Key::Left, 30)] {
        hold(tree, key, true);
        run(tree, frames);
        hold(tree, key, false);
    }
    assert_eq!((refused(), reached(), tree.current_scene()), (1, 1, Some(field)));
    run(tree, 30);
    let nodes: Vec<_> = tree.children(tree.current_scene().unwrap()).collect();
    assert_near(at(tree, nodes[0]), (500.0, 9.0), 1e-9);
    assert_eq!((counted(tree, nodes[1]), counted(tree, nodes[2])), (0, 1));
}

#[test]
fn a_spawner_keeps_to_its_limits_and_says_when_all_are_gone() {
    let folder = tempfile::tempdir().unwrap();
    let tree = &mut strict(tree_in(folder.path()));
    save(tree, "bat", |_| {});
    let scene = scene(tree, "bat.scene");
    let id = put(tree, (40.0, 9.0), |own: &mut Spawner| {
        (own.scene, own.interval, own.max_alive, own.total) = (scene, 0.5, 2, 3);
    });
    let [spawned, cleared] = ["spawned", "cleared"].map(|signal| count(tree, id, signal));
    for (frames, expected) in [(30, 1), (1, 2), (100, 2)] {
        run(tree, frames);
        assert_eq!(spawned(), expected);
    }
    for expected in [(3, 0), (3, 1)] {
        for bat in tree.get::<Spawner>(id).unwrap().alive.clone() {
            assert_near(at(tree, bat), (40.0, 9.0), 0.0);
            tree.free(bat).unwrap();
        }
        run(tree, 100);
        assert_eq!((spawned(), cleared()), expected);
    }
}

#[test]
fn a_player_who_arrives_in_an_exit_is_not_sent_back_and_a_kept_nothing_stays_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let tree = &mut strict(tree_in(folder.path()));
    save(tree, "room", |_| {});
    let next_scene = scene(tree, "room.scene");
    save(tree, "room", |tree| {
        put(tree, (0.0, 0.0), |_: &mut TopDownController| {});
        put(tree, (0.0, 0.0), |own: &mut Counter| (own.count, own.keeps_count) = (3, true));
        let exit = put(tree, (50.0, 0.0), |own: &mut LevelExit| {
            (own.next_scene, own.entrance, own.delay) = (next_scene, "door".into(), 0.0);
        });
        tree.rename(exit, "door").unwrap();
    });
    let signals = tree.tree_signals();
    let changes = count(tree, signals, "scene-changed");
    let nodes = |tree: &Tree| Vec::from_iter(tree.children(tree.current_scene().unwrap()));
    tree.change_scene_to_file("room.scene").unwrap();
    run(tree, 2);
    ask(tree, nodes(tree)[1], "reset");
    for expected in [2, 3] {
        for x in [0.0, 50.0] {
            node(tree, nodes(tree)[0]).position.x = x;
            run(tree, 30);
        }
        assert_eq!((changes(), counted(tree, nodes(tree)[1])), (expected, 0));
    }
}

#[test]
fn a_spawner_refuses_to_make_the_level_that_it_is_in() {
    let folder = tempfile::tempdir().unwrap();
    let tree = &mut tree_in(folder.path());
    tree.set_output(drop);
    save(tree, "level", |_| {});
    let scene = scene(tree, "level.scene");
    save(tree, "level", |tree| _ = put(tree, (0.0, 0.0), |own: &mut Spawner| own.scene = scene));
    tree.change_scene_to_file("level.scene").unwrap();
    run(tree, 10);
    let nodes: Vec<_> = tree.descendants(tree.current_scene().unwrap()).collect();
    assert_eq!(nodes.len(), 2);
    assert!(tree[nodes[1]].stopped_by().unwrap().cause().contains("no end"));
}

#[test]
fn a_mirrored_spawner_throws_backwards_and_loses_what_falls_out_of_the_level() {
    let folder = tempfile::tempdir().unwrap();
    let tree = &mut strict(tree_in(folder.path()));
    let rock = tree.create_named("rock", RigidBody2D::default()).unwrap();
    tree.save_scene(rock, "rock.scene").unwrap();
    let (scene, launch_velocity) = (scene(tree, "rock.scene"), dvec2(100.0, 0.0));
    top(tree, layer(&["####"]));
    let cannon = put(tree, (0.0, -50.0), |own: &mut Node2D| own.scale = dvec2(-2.0, 2.0));
    let id = add(tree, cannon, Spawner { scene, launch_velocity, total: 1, ..Default::default() });
    let cleared = count(tree, id, "cleared");
    run(tree, 12);
    assert!((at(tree, tree.get::<Spawner>(id).unwrap().alive[0]).x + 20.0).abs() < 1.0);
    run(tree, 60);
    assert_eq!(cleared(), 1);
}
