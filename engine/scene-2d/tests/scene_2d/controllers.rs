//! The characters that the player steers, and those that steer themselves.

use crate::ground::*;
use crate::support::*;

pub fn hold(tree: &mut Tree, key: Key, pressed: bool) {
    tree.push_input(&InputEvent::key(key, pressed));
}

pub fn hero(tree: &mut Tree, at: (f64, f64)) -> NodeId {
    put(tree, at, |_: &mut PlatformerController| {})
}

/// Gives a node a sprite that has animations of these names.
pub fn animate(
    tree: &mut Tree,
    id: NodeId,
    names: &[&str],
) -> impl Fn(&Tree) -> (String, bool) + use<> {
    let animation = |name: &&str| {
        let frames = vec![Res::new(SpriteFrame { texture: Some(texture()), ..Default::default() })];
        Res::new(SpriteAnimation { title: name.to_string(), frames, ..Default::default() })
    };
    let frames = SpriteFrames { animations: names.iter().map(animation).collect() };
    let sprite = add(
        tree,
        id,
        AnimatedSprite2D { sprite_frames: Some(Res::new(frames)), ..Default::default() },
    );
    move |tree| {
        tree.get::<AnimatedSprite2D>(sprite).map(|own| (own.animation.clone(), own.flip_h)).unwrap()
    }
}

#[test]
fn a_new_platformer_runs_and_jumps_with_no_input_map_and_shows_it() {
    let (mut tree, _) = level(&["#".repeat(40)]);
    let id = hero(&mut tree, (400.0, -8.0));
    let shown = animate(&mut tree, id, &["idle", "run", "jump", "fall"]);
    let [jumped, landed] = ["jumped", "landed"].map(|signal| count(&mut tree, id, signal));
    assert_eq!(tree.nodes_in_group("player"), [id]);
    hold(&mut tree, Key::A, true);
    run(&mut tree, 30);
    assert!((340.0..350.0).contains(&at(&tree, id).x));
    assert_eq!(shown(&tree), ("run".into(), true));
    hold(&mut tree, Key::Space, true);
    let names = [5, 25, 30].map(|frames| {
        run(&mut tree, frames);
        hold(&mut tree, Key::A, false);
        shown(&tree).0
    });
    assert_eq!(names, ["jump", "fall", "idle"]);
    assert_eq!((jumped(), landed()), (1, 2));
}

#[test]
fn the_drawn_arc_is_the_jump_that_is_played() {
    for seed in 0..12 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (mut tree, _) = level(&["#".repeat(100)]);
        let id = put(&mut tree, (20.0, -8.0), |own: &mut PlatformerController| {
            (own.jump_speed, own.gravity) =
                (200.0 + random.f64() * 400.0, 600.0 + random.f64() * 900.0);
        });
        hold(&mut tree, Key::Right, true);
        run(&mut tree, 20);
        let (held, start) = ([1, 7, 999][seed as usize % 3], at(&tree, id));
        let arc = tree.get::<PlatformerController>(id).unwrap().jump_arc(held, STEP);
        hold(&mut tree, Key::Space, true);
        let above_ground: Vec<_> = arc[1..].iter().take_while(|point| point.y < 0.0).collect();
        assert!(above_ground.len() > 5);
        for (step, point) in above_ground.into_iter().enumerate() {
            hold(&mut tree, Key::Space, step < held);
            run(&mut tree, 1);
            assert_near(at(&tree, id) - start, (*point).into(), 1e-6);
        }
    }
}

#[test]
fn a_jump_counts_just_after_a_ledge_and_just_before_a_landing() {
    let jumps_after = |frames, air_jumps| {
        let (mut tree, _) = level(&["##"]);
        let id =
            put(&mut tree, (8.0, -8.0), |own: &mut PlatformerController| own.air_jumps = air_jumps);
        let jumped = count(&mut tree, id, "jumped");
        hold(&mut tree, Key::Right, true);
        while at(&tree, id).x < 40.0 {
            run(&mut tree, 1);
        }
        run(&mut tree, frames);
        for pressed in [true, false, true, false, true] {
            hold(&mut tree, Key::Space, pressed);
            run(&mut tree, 1);
        }
        jumped()
    };
    assert_eq!([jumps_after(4, 0), jumps_after(8, 0), jumps_after(4, 1)], [1, 0, 2]);
    for (height, expected) in [(3.0, 1), (40.0, 0)] {
        let (mut tree, _) = level(&["##"]);
        let id = hero(&mut tree, (8.0, -8.0 - height));
        let jumped = count(&mut tree, id, "jumped");
        hold(&mut tree, Key::Space, true);
        run(&mut tree, 60);
        assert_eq!(jumped(), expected);
    }
}

#[test]
fn down_and_jump_drop_through_a_one_way_tile() {
    let (mut tree, _) = level(&["--", "", "##"]);
    let id = hero(&mut tree, (16.0, -8.0));
    run(&mut tree, 2);
    [Key::Down, Key::Space].into_iter().for_each(|key| hold(&mut tree, key, true));
    run(&mut tree, 20);
    assert_near(at(&tree, id), (16.0, 24.0), 1e-9);
}

#[test]
fn a_top_down_player_is_no_faster_aslant_and_slips_into_a_doorway() {
    let (mut tree, _) = level(&["## ##"]);
    let id = put(&mut tree, (36.3, 40.0), |_: &mut TopDownController| {});
    let shown = animate(&mut tree, id, &["idle", "walk-up", "walk-side"]);
    hold(&mut tree, Key::Up, true);
    run(&mut tree, 60);
    assert!(at(&tree, id).y < -10.0, "{}", at(&tree, id));
    assert_eq!(shown(&tree).0, "walk-up");
    hold(&mut tree, Key::Left, true);
    run(&mut tree, 20);
    assert!((tree.get::<Actor>(id).unwrap().velocity.length() - 90.0).abs() < 1e-6);
    assert_eq!(shown(&tree), ("walk-side".into(), true));
}

/// The least and the greatest place that a node is seen at.
fn span(tree: &mut Tree, id: NodeId, frames: u32) -> Rect {
    let places = (0..frames).map(|_| {
        run(tree, 1);
        Rect::at(at(tree, id))
    });
    places.reduce(Rect::union).unwrap()
}

#[test]
fn a_patrol_keeps_to_its_route_and_a_walker_turns_at_walls_and_ledges() {
    let (mut tree, _) = level(&["#", "#   /#\\", "##########"]);
    hero(&mut tree, (8.0, -8.0));
    let roamer = put(&mut tree, (40.0, 24.0), |own: &mut Patrol| {
        (own.route, own.speed) = (Vec::new(), 80.0)
    });
    let flier = put(&mut tree, (40.0, -50.0), |own: &mut Patrol| {
        (own.movement, own.route) = (Movement::Float, vec![dvec2(30.0, 0.0), dvec2(30.0, -20.0)]);
    });
    let seen = span(&mut tree, roamer, 400);
    assert_near(seen.min, (24.0, 8.0), 1e-6);
    assert_near(seen.max, (157.0, 24.0), 2.0);
    let seen = span(&mut tree, flier, 400);
    assert_near(seen.min, (40.0, -70.0), 1e-6);
    assert_near(seen.max, (70.0, -50.0), 1e-6);
    node(&mut tree, flier).position.y -= 100.0;
    assert_near(span(&mut tree, flier, 400).min, (40.0, -170.0), 1e-6);
}

#[test]
fn a_chaser_finds_its_way_through_a_maze_and_home_again() {
    let maze = ["#########", "#  #    #", "#  # #  #", "#  # #  #", "#    #  #", "#########"];
    for size in [6.0, 12.0, 16.0] {
        let (mut tree, _) = level(&maze);
        let player = put(&mut tree, (120.0, 72.0), |_: &mut TopDownController| {});
        let id =
            put(&mut tree, (27.0, 29.0), |own: &mut Chase| own.size = Some(DVec2::splat(size)));
        let [spotted, lost] = ["spotted", "lost"].map(|signal| count(&mut tree, id, signal));
        run(&mut tree, 300);
        assert_near(at(&tree, id), (120.0, 72.0), 0.01);
        node(&mut tree, player).position.x = 900.0;
        run(&mut tree, 420);
        assert_near(at(&tree, id), (27.0, 29.0), 1.0);
        assert_eq!((spotted(), lost()), (1, 1));
    }
}

#[test]
fn a_large_chaser_takes_the_wide_way_to_its_own_target() {
    let (mut tree, _) = level(&[
        "########", "#      #", "#      #", "#  #   #", "#      #", "#  #   #", "########",
    ]);
    let target = put(&mut tree, (88.0, 72.0), |_: &mut Node2D| {});
    let id = put(&mut tree, (32.0, 72.0), |own: &mut Chase| {
        (own.size, own.target) = (Some(DVec2::splat(24.0)), Some(target));
    });
    assert!(span(&mut tree, id, 240).min.y < 40.0);
    assert_near(at(&tree, id), (88.0, 72.0), 0.01);
}

#[test]
fn in_a_scene_without_ground_a_platformer_stands_where_it_was_put() {
    let mut tree = strict(tree());
    let id = hero(&mut tree, (0.0, 30.0));
    let landed = count(&mut tree, id, "landed");
    run(&mut tree, 5);
    hold(&mut tree, Key::Space, true);
    let seen = span(&mut tree, id, 90);
    assert!(seen.min.y < -20.0 && seen.max.y == 30.0 && landed() == 2);
    put(&mut tree, (0.0, 100.0), |_: &mut StaticBody2D| {});
    run(&mut tree, 60);
    assert_near(at(&tree, id), (0.0, 84.0), 1e-9);
}

#[test]
fn a_walking_chaser_jumps_walls_and_gaps_and_drops_off_ledges() {
    let levels: [(&[&str], _, _); 6] = [
        (&["#### ## ####"], (13.0, -8.0), (168.0, -8.0)),
        (&["", "    #", "    #", "##########"], (24.0, 40.0), (136.0, 40.0)),
        (&["", "", "", "####  ####"], (24.0, 40.0), (136.0, 40.0)),
        (&["######", "", "", "##########"], (24.0, -8.0), (24.0, 40.0)),
        (&["###", "", "    --", "", "##########"], (24.0, 56.0), (24.0, -8.0)),
        (&["", "   /#\\  #", "##########"], (8.0, 24.0), (152.0, 24.0)),
    ];
    for (rows, start, goal) in levels {
        for leaves in [true, false] {
            let (mut tree, _) = level(rows);
            hero(&mut tree, goal);
            let id = put(&mut tree, start, |own: &mut Chase| {
                (own.sight_range, own.leaves_its_floor) = (500.0, leaves)
            });
            run(&mut tree, 420);
            let end = at(&tree, id);
            assert_eq!(end.distance(goal.into()) < 0.1, leaves, "{rows:?} {end}");
        }
    }
}

#[test]
fn a_walking_chaser_keeps_out_of_a_pit_too_wide_and_climbs_back_to_its_route() {
    let (mut tree, _) = level(&["###", "", "########        ###"]);
    let player = hero(&mut tree, (100.0, 24.0));
    let id = put(&mut tree, (16.0, -8.0), |own: &mut Chase| own.route = vec![dvec2(16.0, 0.0)]);
    run(&mut tree, 150);
    assert_near(at(&tree, id), (100.0, 24.0), 0.1);
    node(&mut tree, player).position.x = 280.0;
    run(&mut tree, 150);
    assert_near(at(&tree, id), (124.0, 24.0), 2.0);
    tree.free(player).unwrap();
    run(&mut tree, 300);
    assert_near(span(&mut tree, id, 200).max, (32.0, -8.0), 0.1);
}

#[test]
fn a_floating_chaser_finds_its_way_on_every_grid_and_in_a_turned_level() {
    use TileShape::*;
    let maze = ["#########", "#  #    #", "#  # ## #", "#  # #  #", "#    #  #", "#########"];
    let zigzag = [
        "######", "######", "#    #", "#    #", "###  #", "###  #", "#    #", "#    #", "######",
        "######",
    ];
    for (shape, width, rotation, rows, ends) in [
        (Square, 16.0, 0.6, &maze[..], [(1, 1), (6, 4)]),
        (Isometric, 32.0, 0.0, &maze, [(1, 1), (6, 4)]),
        (Hexagonal, 16.0, 0.0, &maze, [(1, 1), (6, 4)]),
        (Staggered, 32.0, 0.0, &zigzag, [(1, 2), (1, 7)]),
    ] {
        let (mut tree, mut ground) = (strict(tree()), layer(rows));
        ground.rotation = rotation;
        let set = ground.tile_set.clone().unwrap();
        set.write().tile_shape = shape;
        set.write().tile_size.x = width;
        let [start, goal] = ends.map(|cell| {
            ground.transform().transform_point2(ground.grid().centre(cell.into())).into()
        });
        top(&mut tree, ground);
        let target = put(&mut tree, goal, |_: &mut Node2D| {});
        let id = put(&mut tree, start, |own: &mut Chase| {
            (own.size, own.target, own.sight_range) =
                (Some(DVec2::splat(6.0)), Some(target), 500.0);
            own.rotation = rotation;
        });
        run(&mut tree, 600);
        assert!(at(&tree, id).distance(goal.into()) < 0.1, "{shape:?}: {}", at(&tree, id));
    }
}

#[test]
fn a_jump_from_a_moving_platform_keeps_its_speed() {
    for (keeps, behind) in [(true, 0.0), (false, 60.0)] {
        let mut tree = strict(tree());
        let platform = put(&mut tree, (0.0, 0.0), |own: &mut MovingPlatform| {
            (own.size, own.speed) = (Some(dvec2(200.0, 16.0)), 100.0);
            own.route = vec![dvec2(1000.0, 0.0)];
        });
        let id = put(&mut tree, (0.0, -16.0), |own: &mut PlatformerController| {
            own.keeps_platform_speed = keeps
        });
        run(&mut tree, 10);
        hold(&mut tree, Key::Space, true);
        run(&mut tree, 90);
        assert_near(at(&tree, platform) - at(&tree, id), (behind, 16.0), 5.0);
    }
}

#[test]
fn a_wide_chaser_walks_over_a_crack() {
    let (mut tree, _) = level(&["#### ####"]);
    hero(&mut tree, (120.0, -8.0));
    let id = put(&mut tree, (16.0, -8.0), |own: &mut Chase| own.size = Some(dvec2(24.0, 16.0)));
    let seen = span(&mut tree, id, 200);
    assert_near(seen.min, (16.0, -8.0), 1.0);
    assert_near(seen.max, (120.0, -8.0), 0.1);
}
