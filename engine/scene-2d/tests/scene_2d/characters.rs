//! Character bodies among tiles, slopes and platforms.

use crate::ground::*;
use crate::support::*;

/// Keeps its pace, and falls.
#[derive(Node, Default)]
#[class(name = "test::walker")]
pub struct Walker {
    #[base]
    pub body: CharacterBody2D,
    pub pace: DVec2,
}

#[methods]
impl Walker {
    fn physics_process(this: &mut This<Self>, delta: f64) -> Result<()> {
        this.velocity = match this.motion_mode {
            MotionMode::Grounded => dvec2(this.pace.x, this.velocity.y + 980.0 * delta),
            MotionMode::Floating => this.pace,
        };
        CharacterBody2D::move_and_slide(&mut this.as_base()?).map(drop)
    }
}

pub fn walker(tree: &mut Tree, at: (f64, f64), pace: f64) -> NodeId {
    put(tree, at, |walker: &mut Walker| walker.pace.x = pace)
}

fn body(tree: &mut Tree, id: NodeId) -> &mut Walker {
    tree.get_mut(id).unwrap()
}

/// Gives it a rectangle, a capsule, a circle or a diamond, often of whole pixels, which makes ties.
fn shape_at_random(tree: &mut Tree, id: NodeId, random: &mut fastrand::Rng) -> DVec2 {
    let fraction = if random.bool() { 0.0 } else { random.f64() };
    let size = dvec2(random.u32(3..=12).into(), random.u32(4..=16).into()) * 2.0 + fraction;
    let polygon =
        [(0.0, -0.5), (0.5, 0.0), (0.0, 0.5), (-0.5, 0.0)].map(|at| size * DVec2::from(at));
    match random.u8(..5) {
        0 => _ = add(tree, id, CollisionCapsule2D { size, ..Default::default() }),
        1 => {
            add(tree, id, CollisionCircle2D { radius: size.x / 2.0, ..Default::default() });
            return DVec2::splat(size.x);
        }
        2 => {
            _ = add(tree, id, CollisionPolygon2D { polygon: polygon.into(), ..Default::default() })
        }
        _ => body(tree, id).size = Some(size),
    }
    size
}

fn pace_at_random(random: &mut fastrand::Rng) -> f64 {
    if random.bool() { 60.0 * f64::from(random.u32(1..=8)) } else { 20.0 + random.f64() * 500.0 }
}

#[test]
fn no_shape_at_any_speed_catches_on_a_floor_of_tiles() {
    for seed in 0..150 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let floor: String = (0..90).map(|_| if random.u8(..4) == 0 { '-' } else { '#' }).collect();
        let (mut tree, ground) = level(&[floor]);
        let far = dvec2(16.0, 16.0) * if random.bool() { 0.0 } else { 1e4 };
        node(&mut tree, ground).position = far;
        let pace = pace_at_random(random) * if random.bool() { 1.0 } else { -1.0 };
        let id = walker(&mut tree, (far + dvec2(720.0, -20.0)).into(), pace);
        let size = shape_at_random(&mut tree, id, random);
        for frame in 0..70 {
            if is(&mut tree, id, "is-on-floor") {
                assert!((at(&tree, id).y - far.y + size.y / 2.0).abs() < 1e-5, "seed {seed}");
                body(&mut tree, id).velocity.y = if random.u8(..9) == 0 { -60.0 } else { 0.0 };
            }
            let before = at(&tree, id).x;
            run(&mut tree, 1);
            assert!((at(&tree, id).x - before - pace * STEP).abs() < 1e-5, "seed {seed}, {frame}");
            assert!(!is(&mut tree, id, "is-on-wall"), "seed {seed}, frame {frame}");
        }
    }
}

#[test]
fn no_shape_catches_on_a_wall_that_it_presses_against() {
    for seed in 0..100 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (mut tree, _) = level(&["#"; 200]);
        let id = walker(&mut tree, (-13.0, 1600.0), pace_at_random(random));
        shape_at_random(&mut tree, id, random);
        let is_floating = random.bool();
        let mut speed = pace_at_random(random) * if random.bool() { 1.0 } else { -1.0 };
        let own = body(&mut tree, id);
        (own.pace.y, own.velocity.y) = (speed, speed);
        own.motion_mode = if is_floating { MotionMode::Floating } else { MotionMode::Grounded };
        for frame in 0..60 {
            let before = at(&tree, id).y;
            run(&mut tree, 1);
            speed += if is_floating { 0.0 } else { 980.0 * STEP };
            assert!((at(&tree, id).y - before - speed * STEP).abs() < 1e-5, "seed {seed}, {frame}");
            assert!(!is(&mut tree, id, "is-on-floor") && !is(&mut tree, id, "is-on-ceiling"));
        }
        assert!(is(&mut tree, id, "is-on-wall"), "seed {seed}");
    }
}

#[test]
fn over_any_hills_it_keeps_its_pace_and_its_footing_and_stands_still_when_it_stops() {
    for seed in 0..150 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (mut rows, mut height) = (vec![String::new(); 24], 12_usize);
        for piece in 0..70 {
            let (marks, top) = match if (33..38).contains(&piece) { 0 } else { random.u8(..6) } {
                1 | 2 if height > 2 => (["/", "12"][random.usize(..2)], height - 1),
                3 | 4 if height < 21 => ("\\", height),
                _ => ("#", height),
            };
            for mark in marks.chars() {
                for (y, row) in rows.iter_mut().enumerate() {
                    row.push([' ', mark, '#'][(y.cmp(&top) as isize + 1) as usize]);
                }
            }
            height = top + usize::from(marks == "\\");
        }
        let (mut tree, _) = level(&rows);
        let id = walker(&mut tree, (600.0, -20.0), 0.0);
        shape_at_random(&mut tree, id, random);
        run(&mut tree, 60);
        assert_eq!(at(&tree, id).x, 600.0, "seed {seed}: it slid as it landed");
        let pace = pace_at_random(random) * if random.bool() { 1.0 } else { -1.0 };
        body(&mut tree, id).pace.x = pace;
        for frame in 0..55 {
            let before = at(&tree, id).x;
            run(&mut tree, 1);
            assert!((at(&tree, id).x - before - pace * STEP).abs() < 1e-5, "seed {seed}, {frame}");
            assert!(is(&mut tree, id, "is-on-floor"), "seed {seed}, frame {frame}");
        }
        body(&mut tree, id).pace.x = 0.0;
        let stopped = at(&tree, id);
        run(&mut tree, 20);
        assert_near(at(&tree, id), stopped.into(), 1e-5);
    }
}

#[test]
fn however_it_is_thrown_it_stays_in_a_closed_room() {
    let room = ["########", "#      #", "#  #   #", "#     /#", "#\\ - /##", "########"];
    for seed in 0..40 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (mut tree, _) = level(&room);
        let id = walker(&mut tree, (80.0, 36.0), 0.0);
        let size = shape_at_random(&mut tree, id, random);
        for _ in 0..100 {
            let throw = DVec2::from_angle(random.f64() * 7.0) * 10_f64.powf(random.f64() * 4.5);
            let own = body(&mut tree, id);
            (own.pace, own.velocity) = (throw, throw);
            own.motion_mode = [MotionMode::Grounded, MotionMode::Floating][seed as usize % 2];
            run(&mut tree, 1);
            let inside = Rect::new(16.0, 16.0, 96.0, 64.0).grown(1e-5);
            assert!(inside.contains(Rect::from_centre(at(&tree, id), size)), "seed {seed}");
        }
    }
}

#[test]
fn it_fits_a_gap_of_its_own_size_and_stops_at_walls_and_ceilings() {
    let (mut tree, _) = level(&["  ####", "     #", "######"]);
    let id = walker(&mut tree, (8.0, 20.0), 100.0);
    run(&mut tree, 60);
    assert_near(at(&tree, id), (72.0, 24.0), 1e-9);
    assert_eq!(ask(&mut tree, id, "get-wall-normal"), dvec2(-1.0, 0.0).to_value());
    body(&mut tree, id).velocity.y = -200.0;
    run(&mut tree, 1);
    assert!(is(&mut tree, id, "is-on-ceiling"));
    assert_eq!(body(&mut tree, id).velocity, DVec2::ZERO);
}

#[test]
fn it_slides_off_a_steep_slope_and_stands_in_a_concave_hollow() {
    let mut tree = strict(tree());
    let hollow = put(&mut tree, (0.0, 0.0), |_: &mut StaticBody2D| {});
    let corners = [(-50, -90), (0, 0), (50, -90), (60, 20), (-60, 20)];
    let polygon = corners.map(|at| IVec2::from(at).as_dvec2()).into();
    add(&mut tree, hollow, CollisionPolygon2D { polygon, ..Default::default() });
    let id = walker(&mut tree, (30.0, -100.0), 50.0);
    run(&mut tree, 120);
    assert_near(at(&tree, id), (0.0, -8.0 - 8.0 * 1.8), 1e-5);
    assert!(is(&mut tree, id, "is-on-floor"));
}

#[test]
fn a_one_way_tile_lets_it_up_holds_it_and_lets_it_drop() {
    let (mut tree, _) = level(&["---", "   ", "   ", "###"]);
    let id = walker(&mut tree, (16.0, 40.0), 0.0);
    run(&mut tree, 2);
    assert!(!is(&mut tree, id, "drop-through"));
    body(&mut tree, id).velocity.y = -360.0;
    run(&mut tree, 60);
    assert_near(at(&tree, id), (16.0, -8.0), 1e-9);
    assert!(is(&mut tree, id, "drop-through"));
    run(&mut tree, 60);
    assert_near(at(&tree, id), (16.0, 40.0), 1e-9);
}

#[test]
fn a_platform_carries_its_rider_every_way_whichever_comes_first_in_the_tree() {
    for seed in 0..24 {
        let mut tree = strict(tree());
        let early = (seed % 2 == 0).then(|| walker(&mut tree, (3.0, -16.0), 0.0));
        let lift =
            put(&mut tree, (0.0, 0.0), |lift: &mut AnimatableBody2D| lift.one_way = seed % 3 == 0);
        let rider = early.unwrap_or_else(|| walker(&mut tree, (3.0, -16.0), 0.0));
        run(&mut tree, 2);
        let way = DVec2::from_angle(f64::from(seed)) * 200.0;
        tree.create_tween(Some(lift))
            .unwrap()
            .process_callback(ProcessCallback::Physics)
            .property(lift, "position", way, 1.0)
            .unwrap();
        for _ in 0..70 {
            run(&mut tree, 1);
            assert_near(at(&tree, rider) - at(&tree, lift), (3.0, -16.0), 1e-5);
        }
        assert_near(at(&tree, lift), way.into(), 1e-9);
    }
}

#[test]
fn cells_and_bodies_that_change_in_play_take_effect_at_once() {
    let (mut tree, ground) = level(&["#", " ", " ", " ", " ", "#"]);
    let id = walker(&mut tree, (8.0, -8.0), 0.0);
    run(&mut tree, 2);
    let paint = |tree: &mut Tree, y, mark| {
        tree.get_mut::<TileMapLayer>(ground).unwrap().cells.set(IVec2::new(0, y), cell(mark));
    };
    paint(&mut tree, 0, ' ');
    run(&mut tree, 1);
    assert!(!is(&mut tree, id, "is-on-floor"));
    run(&mut tree, 60);
    paint(&mut tree, 4, '#');
    run(&mut tree, 1);
    assert_near(at(&tree, id), (8.0, 56.0), 1e-9);

    // A wall that its grandparent moves, and whose shape then grows.
    let holder = put(&mut tree, (500.0, 0.0), |_: &mut Node2D| {});
    let wall = add(&mut tree, holder, StaticBody2D::default());
    let shape = add(&mut tree, wall, CollisionRectangle2D::default());
    let is_blocked = |tree: &mut Tree| {
        !tree.call(id, "test-move", &[dvec2(20.0, 0.0).to_value()]).unwrap().is_nil()
    };
    assert!(!is_blocked(&mut tree));
    node(&mut tree, holder).position = dvec2(50.0, 56.0);
    assert!(!is_blocked(&mut tree));
    tree.get_mut::<CollisionRectangle2D>(shape).unwrap().size.x = 40.0;
    assert!(is_blocked(&mut tree));
    node(&mut tree, holder).position.y = 0.0;
    assert!(!is_blocked(&mut tree));
    node(&mut tree, holder).position.y = 56.0;
    tree.get_mut::<StaticBody2D>(wall).unwrap().collision_layer = layers::PLAYER;
    assert!(!is_blocked(&mut tree));
}

#[test]
fn a_body_without_a_shape_fits_the_solid_pixels_of_its_sprite() {
    let (mut tree, _) = level(&["  #", "###"]);
    let id = walker(&mut tree, (8.0, -20.0), 30.0);
    let solid = |at: usize| (3..13).contains(&(at % 16)) && (2..12).contains(&(at / 16));
    let pixels = (0..256).map(|at| [255 * u8::from(solid(at)); 4]).collect();
    let picture = texture();
    picture.write().image = Image::new(uvec2(16, 16), pixels).unwrap();
    add(&mut tree, id, sprite(&picture, 0.0, 0.0));
    run(&mut tree, 90);
    assert_near(at(&tree, id), (27.0, 12.0), 1e-9);
}

#[test]
fn warm_steps_allocate_nothing_and_absurd_numbers_stop_nothing() {
    let (mut tree, _) = level(&["#".repeat(100)]);
    let ids = [0.0, 40.0].map(|x| walker(&mut tree, (x + 20.0, -8.0), 100.0));
    put(&mut tree, (0.0, -100.0), |_: &mut Area2D| {});
    run(&mut tree, 60);
    assert_eq!(allocation_counter::measure(|| run(&mut tree, 60)).count_total, 0);
    for number in [0.0, 1e-300, 1e12, -1e300] {
        let own = body(&mut tree, ids[0]);
        (own.pace.x, own.floor_max_angle, own.floor_snap_length) = (number, number, number);
        body(&mut tree, ids[1]).scale = DVec2::splat(number);
        run(&mut tree, 2);
    }
}

#[test]
fn it_slides_along_an_isometric_wall_and_follows_a_tile_set_that_is_edited() {
    let (mut tree, ground) = level(&["#".repeat(60)]);
    let set = tree.get::<TileMapLayer>(ground).unwrap().tile_set.clone().unwrap();
    let id = put(&mut tree, (60.0, 0.0), |own: &mut Walker| own.motion_mode = MotionMode::Floating);
    body(&mut tree, id).position.y = -20.0;
    run(&mut tree, 1);
    set.write().tile_shape = TileShape::Isometric;
    body(&mut tree, id).pace.y = 120.0;
    run(&mut tree, 60);
    let start = at(&tree, id);
    run(&mut tree, 100);
    assert_near(at(&tree, id) - start, (100.0, 100.0), 1e-6);
}

#[test]
fn every_cell_of_an_all_solid_layer_blocks_until_it_is_not() {
    let (mut tree, ground) = level(&["", "", "~~"]);
    tree.get_mut::<TileMapLayer>(ground).unwrap().all_solid = true;
    let id = walker(&mut tree, (16.0, 0.0), 0.0);
    run(&mut tree, 60);
    assert_near(at(&tree, id), (16.0, 24.0), 1e-6);
    tree.get_mut::<TileMapLayer>(ground).unwrap().all_solid = false;
    run(&mut tree, 30);
    assert!(at(&tree, id).y > 64.0);
}
