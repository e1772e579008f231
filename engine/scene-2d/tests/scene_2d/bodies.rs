//! Areas, ray casts and rigid bodies.

use crate::characters::walker;
use crate::ground::*;
use crate::support::*;

#[test]
fn an_area_reports_each_coming_and_going_once() {
    let (mut tree, _) = level(&["#".repeat(20)]);
    let area = put(&mut tree, (100.0, -4.0), |_: &mut Area2D| {});
    let [entered, exited, met] =
        ["body-entered", "body-exited", "area-entered"].map(|s| count(&mut tree, area, s));
    let id = walker(&mut tree, (50.0, -8.0), 60.0);
    add(&mut tree, id, Area2D::default());
    run(&mut tree, 50);
    assert_eq!((entered(), exited(), met()), (1, 0, 1));
    assert_eq!(ask(&mut tree, area, "get-overlapping-bodies"), vec![id].to_value());
    run(&mut tree, 30);
    assert_eq!((entered(), exited()), (1, 1));
    node(&mut tree, area).position = at(&tree, id);
    run(&mut tree, 1);
    tree.free(id).unwrap();
    run(&mut tree, 1);
    assert_eq!((entered(), exited()), (2, 2));
    let own = tree.get_mut::<Area2D>(area).unwrap();
    (own.collision_mask, own.position.y) = (layers::WORLD, 0.0);
    run(&mut tree, 1);
    assert_eq!(entered(), 3, "the tiles");
}

#[test]
fn areas_agree_with_plain_arithmetic_through_random_changes() {
    let (mut tree, random) = (strict(tree()), &mut fastrand::Rng::with_seed(3));
    let (mut areas, mut bodies) = (Vec::new(), Vec::new());
    for _ in 0..600 {
        let place = (random.f64() * 120.0, random.f64() * 120.0);
        let all = if random.bool() { &mut areas } else { &mut bodies };
        match (random.u8(..5), random.choice(0..all.len())) {
            (0, Some(index)) => tree.free(all.remove(index)).unwrap(),
            (1 | 2, Some(index)) => node(&mut tree, all[index]).position = place.into(),
            _ if random.bool() => areas.push(put(&mut tree, place, |_: &mut Area2D| {})),
            _ => bodies.push(put(&mut tree, place, |_: &mut CharacterBody2D| {})),
        }
        if random.bool() {
            continue;
        }
        run(&mut tree, 1);
        for &area in &areas {
            let is_inside =
                |id: &NodeId| (at(&tree, *id) - at(&tree, area)).abs().max_element() < 16.0;
            let inside: Vec<_> = bodies.iter().copied().filter(is_inside).collect();
            assert_eq!(tree.get::<Area2D>(area).unwrap().overlapping_bodies[..], inside);
        }
    }
}

#[test]
fn a_ray_finds_tiles_on_their_seam_and_bodies_but_not_its_parent() {
    let (mut tree, ground) = level(&["####"]);
    let parent = put(&mut tree, (16.0, -1000.0), |_: &mut CharacterBody2D| {});
    let ray = add(&mut tree, parent, RayCast2D::default());
    assert!(!is(&mut tree, ray, "is-colliding"));
    tree.get_mut::<RayCast2D>(ray).unwrap().target_position.y = 1e30;
    assert_eq!(ask(&mut tree, ray, "get-collider"), ground.to_value());
    assert_eq!(ask(&mut tree, ray, "get-collision-point"), dvec2(16.0, 0.0).to_value());
    assert_eq!(ask(&mut tree, ray, "get-collision-normal"), dvec2(0.0, -1.0).to_value());
    let area = put(&mut tree, (16.0, -500.0), |_: &mut Area2D| {});
    let wall = put(&mut tree, (16.0, -100.0), |_: &mut StaticBody2D| {});
    assert_eq!(ask(&mut tree, ray, "get-collider"), wall.to_value());
    tree.get_mut::<RayCast2D>(ray).unwrap().collide_with_areas = true;
    assert_eq!(ask(&mut tree, ray, "get-collider"), area.to_value());
}

#[test]
fn a_crate_lands_slides_over_seams_and_falls_when_its_tiles_go() {
    let (mut tree, ground) = level(&["#".repeat(40)]);
    let id = put(&mut tree, (20.0, -100.0), |rigid: &mut RigidBody2D| {
        (rigid.friction, rigid.linear_damp) = (0.0, 0.0);
    });
    run(&mut tree, 90);
    assert_near(at(&tree, id), (20.0, -8.0), 0.5);
    tree.call(id, "apply-central-impulse", &[dvec2(200.0, 0.0).to_value()]).unwrap();
    run(&mut tree, 120);
    assert_near(at(&tree, id), (420.0, -8.0), 2.0);
    assert!(node(&mut tree, id).rotation.abs() < 0.01);
    tree.get_mut::<RigidBody2D>(id).unwrap().linear_velocity = DVec2::ZERO;
    run(&mut tree, 300);
    ask(&mut tree, ground, "clear");
    run(&mut tree, 30);
    assert!(at(&tree, id).y > 50.0);
}

#[test]
fn a_ball_rolls_downhill_a_character_pushes_a_crate_and_one_way_tiles_hold_from_above() {
    let (mut tree, _) = level(&["\\         ---", "#\\", "##################"]);
    let ball = put(&mut tree, (6.0, -10.0), |_: &mut RigidBody2D| {});
    add(&mut tree, ball, CollisionCircle2D { radius: 4.0, ..Default::default() });
    let thrown =
        put(&mut tree, (184.0, 24.0), |rigid: &mut RigidBody2D| rigid.linear_velocity.y = -330.0);
    run(&mut tree, 50);
    assert!(at(&tree, ball).x > 36.0 && node(&mut tree, ball).rotation > 3.0);
    tree.free(ball).unwrap();
    run(&mut tree, 30);
    assert_near(at(&tree, thrown), (184.0, -8.0), 1.0);

    let pushed = put(&mut tree, (80.0, 24.0), |_: &mut RigidBody2D| {});
    let pusher = walker(&mut tree, (50.0, 24.0), 100.0);
    run(&mut tree, 60);
    assert!(at(&tree, pushed).x > 110.0 && at(&tree, pushed).x - at(&tree, pusher).x > 15.0);
}

#[test]
fn a_run_is_the_same_whether_or_not_it_is_drawn() {
    let play = |is_drawn: bool| {
        let (mut tree, _) = level(&["#      #", "#\\    /#", "########"]);
        let mut all: Vec<_> = (0..6)
            .map(|n| {
                put(
                    &mut tree,
                    (40.0 + 7.0 * f64::from(n), -20.0 * f64::from(n)),
                    |_: &mut RigidBody2D| {},
                )
            })
            .collect();
        all.push(walker(&mut tree, (24.0, -40.0), 30.0));
        for _ in 0..200 {
            run(&mut tree, 1);
            is_drawn.then(|| frame(&mut tree));
        }
        all.iter().map(|&id| tree.global_transform(id)).collect::<Vec<_>>()
    };
    assert_eq!(play(true), play(false));
}

#[test]
fn shapes_say_what_is_wrong_with_them() {
    let mut tree = tree();
    let warnings = |tree: &Tree, id: NodeId| {
        tree[id].class().callbacks.setup_warnings.unwrap()(tree, id).concat()
    };
    let stray = top(&mut tree, CollisionCircle2D::default());
    assert!(warnings(&tree, stray).contains("under a body"));
    let wall = top(&mut tree, StaticBody2D::default());
    let polygon = vec![dvec2(0.0, 0.0), dvec2(20.0, 9.0), dvec2(20.0, 0.0), dvec2(0.0, 30.0)];
    let tangled = add(&mut tree, wall, CollisionPolygon2D { polygon, ..Default::default() });
    assert!(warnings(&tree, tangled).contains("sides cross"));
    assert_eq!(warnings(&tree, wall), "");
}

#[test]
fn a_fast_ball_is_stopped_by_thin_tiles_and_a_crate_rides_a_platform() {
    let (mut tree, _) = level(&["#".repeat(9)]);
    let balls = [1500.0, 4000.0].map(|speed| {
        let ball = put(&mut tree, (speed / 40.0, -333.0), |own: &mut RigidBody2D| {
            own.linear_velocity.y = speed
        });
        add(&mut tree, ball, CollisionCircle2D { radius: 3.0, ..Default::default() });
        ball
    });
    let lift = put(&mut tree, (400.0, 0.0), |own: &mut MovingPlatform| {
        (own.size, own.route, own.route_mode) =
            (Some(dvec2(64.0, 8.0)), vec![dvec2(60.0, -60.0)], RouteMode::Once);
        own.running = false;
    });
    let load = put(&mut tree, (400.0, -13.0), |_: &mut RigidBody2D| {});
    run(&mut tree, 240);
    ask(&mut tree, lift, "start");
    run(&mut tree, 200);
    assert!(balls.iter().all(|&ball| (at(&tree, ball).y + 3.0).abs() < 0.5));
    assert_near(at(&tree, load), (460.0, -72.0), 3.0);
    tree.get_mut::<StaticBody2D>(lift).unwrap().collision_enabled = false;
    run(&mut tree, 30);
    assert!(at(&tree, load).y > 0.0);
}

#[test]
fn a_rigid_body_tells_what_it_comes_to_touch_and_leaves() {
    let (mut tree, ground) = level(&["#".repeat(20)]);
    let id = put(&mut tree, (40.0, -40.0), |own: &mut RigidBody2D| own.friction = 0.0);
    let wall = put(&mut tree, (200.0, -8.0), |_: &mut StaticBody2D| {});
    let [entered, exited] = ["body-entered", "body-exited"].map(|s| count(&mut tree, id, s));
    run(&mut tree, 200);
    assert_eq!(ask(&mut tree, id, "get-colliding-bodies"), vec![ground].to_value());
    tree.get_mut::<RigidBody2D>(id).unwrap().linear_velocity.x = 200.0;
    run(&mut tree, 30);
    assert_eq!((entered(), exited()), (1, 0), "seams are no news");
    let smash = move |tree: &mut Tree, _: &[Value]| tree.free(wall);
    tree.connect_closure(id, "body-entered", smash).unwrap();
    run(&mut tree, 30);
    assert_eq!((entered(), exited(), tree.is_freed(wall)), (2, 1, true));
}

#[test]
fn a_ball_tells_of_each_bounce() {
    let (mut tree, _) = level(&["####"]);
    let id = put(&mut tree, (24.0, -100.0), |own: &mut RigidBody2D| own.bounce = 0.8);
    add(&mut tree, id, CollisionCircle2D::default());
    let entered = count(&mut tree, id, "body-entered");
    run(&mut tree, 80);
    assert_eq!(entered(), 2);
}
