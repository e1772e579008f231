//! Work is done only for what changed.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::atomic::Ordering;

use crate::support::*;

/// Whether the viewport wanted drawing, which it then gets.
fn redraws(tree: &mut Tree) -> bool {
    let wanted = tree.prepare_viewport();
    frame(tree);
    wanted
}

#[test]
fn a_viewport_is_drawn_again_only_when_what_it_shows_changed() {
    let (mut tree, texture) = (tree(), texture());
    let [near, other, far] = [0.0, 4.0, 5000.0].map(|x| top(&mut tree, sprite(&texture, x, 0.0)));
    let root = tree.root();
    assert!(redraws(&mut tree) && !redraws(&mut tree));
    node(&mut tree, far).position.x += 1.0;
    node(&mut tree, near).position.x += 0.0;
    assert!(!redraws(&mut tree));

    let changes: [&dyn Fn(&mut Tree); 7] = [
        &|tree| node(tree, near).position.x += 1.0,
        &|tree| tree.get_mut::<Sprite2D>(near).unwrap().flip_h = true,
        &|tree| tree.move_child(root, other, 0).unwrap(),
        &|tree| tree.remove_child(root, other).and_then(|()| tree.add_child(root, other)).unwrap(),
        &|tree| tree.set_viewport_size(uvec2(100, 100)),
        &|tree| node(tree, near).position.x = 9000.0,
        &|tree| tree.free(other).unwrap(),
    ];
    for (index, change) in changes.iter().enumerate() {
        change(&mut tree);
        assert!(redraws(&mut tree) && !redraws(&mut tree), "change {index}");
    }
}

#[test]
fn draw_runs_again_only_when_its_node_or_a_resource_that_it_holds_changed() {
    let (mut tree, enemy) = (tree(), Enemy::default());
    tree.set_mode(Mode::Edit);
    let (stats, draws) = (enemy.stats.clone(), enemy.draws.clone());
    let parent = top(&mut tree, Node2D::default());
    let id = add(&mut tree, parent, enemy);
    frame(&mut tree);
    node(&mut tree, parent).position.x = 50.0;
    Res::<Stats>::default().write().health = 5;
    frame(&mut tree);
    assert_eq!(draws.load(Ordering::Relaxed), 1);
    stats.write().health = 5;
    assert!(redraws(&mut tree));
    assert_eq!(draws.load(Ordering::Relaxed), 2);
    assert_eq!(stage(&mut tree).bounds(id), Some(Rect::new(30.0, -20.0, 40.0, 40.0)));
}

#[test]
fn a_draw_that_fails_is_reported_once_and_draws_again_when_it_is_mended() {
    for (health, cause) in [(0, "it is dead"), (13, "panicked: unlucky")] {
        let (mut tree, messages) = (tree(), Rc::new(RefCell::new(Vec::new())));
        let sink = messages.clone();
        tree.set_output(move |message| sink.borrow_mut().push(message));
        let stats = Res::new(Stats { health });
        let id = top(&mut tree, Enemy { stats: stats.clone(), ..Default::default() });
        top(&mut tree, sprite(&texture(), 0.0, 0.0));
        assert_eq!(frame(&mut tree).batches.len(), 1);
        node(&mut tree, id).position.x = 1.0;
        assert_eq!(stage(&mut tree).draw_error(id).unwrap().cause(), cause);
        assert_eq!((messages.borrow().len(), tree.tree_error_version()), (1, 1));
        stats.write().health = 1;
        assert_eq!(frame(&mut tree).batches.len(), 2);
        assert_eq!((tree.tree_error_version(), stage(&mut tree).draw_error(id)), (2, None));
    }
}

#[derive(Node, Default)]
#[class(name = "test::walker")]
struct Walker {
    #[base]
    sprite: Sprite2D,
}

#[methods]
impl Walker {
    fn process(this: &mut This<Self>, _: f64) -> Result<()> {
        this.position.x = (this.position.x + 10.0) % 600.0;
        this.rotation += 0.1;
        Ok(())
    }
}

/// Its shape changes in every frame.
#[derive(Node, Default)]
#[class(name = "test::gauge")]
struct Gauge {
    #[base]
    node: Node2D,
    level: f64,
}

#[methods]
impl Gauge {
    fn process(this: &mut This<Self>, _: f64) -> Result<()> {
        this.level = (this.level + 1.0) % 30.0;
        Ok(())
    }

    fn draw(this: &This<Self>, canvas: &mut Canvas) -> Result<()> {
        let tip = dvec2(10.0 + this.level, 10.0);
        canvas.rounded_rect(Rect::from_corners(DVec2::ZERO, tip), 3.0, Color::WHITE);
        canvas.circle(tip, 5.0, Color::BLACK);
        canvas.polygon(&[DVec2::ZERO, tip, dvec2(0.0, 30.0)], Color::BLACK);
        canvas.line(&[DVec2::ZERO, tip], 2.0, Color::WHITE);
        Ok(())
    }
}

#[derive(Node, Default)]
#[class(name = "test::sign")]
struct Sign {
    #[base]
    node: Node2D,
}

#[methods]
impl Sign {
    fn draw(_: &This<Self>, canvas: &mut Canvas) -> Result<()> {
        canvas.draw_text("Exit", DVec2::ZERO, 12.0, Color::WHITE);
        Ok(())
    }
}

#[test]
fn a_thousand_warm_frames_of_moving_sprites_and_changing_shapes_allocate_nothing() {
    let (mut tree, texture, mut frame) = (tree(), texture(), Frame::default());
    for index in 0..10 {
        let sprite = sprite(&texture, f64::from(index) * 50.0, 20.0);
        let walker = top(&mut tree, Walker { sprite });
        add(&mut tree, walker, Enemy::default());
        add(&mut tree, walker, Sign::default());
    }
    top(&mut tree, Gauge::default());
    let mut run = |frames| {
        for _ in 0..frames {
            tree.advance_tree(1.0 / 60.0).unwrap();
            assert!(tree.prepare_viewport());
            tree.draw_viewport(&mut frame);
        }
    };
    run(120);
    assert_eq!(allocation_counter::measure(|| run(1000)).count_total, 0);
}

#[derive(Node, Default)]
#[class(name = "test::arch")]
struct Arch {
    #[base]
    node: Node2D,
    height: f32,
    width: f64,
}

#[methods]
impl Arch {
    fn draw(this: &This<Self>, canvas: &mut Canvas) -> Result<()> {
        use lyon::math::point;
        let mut path = lyon::path::Path::builder();
        path.begin(point(0.0, 0.0));
        path.quadratic_bezier_to(point(5.0, this.height), point(10.0, 0.0));
        path.end(false);
        canvas.path(&path.build(), Paint::Stroke { color: Color::WHITE, width: this.width });
        Ok(())
    }
}

#[test]
fn a_vast_curve_takes_few_triangles_and_a_width_that_is_not_finite_is_an_error() {
    let mut tree = tree();
    tree.set_output(drop);
    top(&mut tree, Arch { height: 1e12, width: 1.0, ..Default::default() });
    let broken = top(&mut tree, Arch { height: 5.0, width: f64::NAN, ..Default::default() });
    assert!((3..10_000).contains(&frame(&mut tree).vertices.len()));
    let error = stage(&mut tree).draw_error(broken).unwrap();
    assert_eq!(error.cause(), "a shape has a number that is not finite");
}
