//! Paths and their followers, polygons and lines.

use crate::support::*;

/// 60 pixels to the right, and then 60 down.
fn corner() -> Path2D {
    let [a, b, c] = [DVec2::ZERO, dvec2(60.0, 0.0), dvec2(60.0, 60.0)];
    Path2D { curve: vec![a, a, b, b, b, c, c], ..Default::default() }
}

fn place(tree: &Tree, id: NodeId) -> [f64; 2] {
    tree.get::<Node2D>(id).unwrap().position.round().into()
}

#[test]
fn a_follower_stops_wraps_or_turns_back_at_the_end() {
    let cases = [(false, false, [60., 60.]), (true, false, [20., 0.]), (true, true, [60., 40.])];
    for (r#loop, ping_pong, last) in cases {
        let mut tree = tree();
        let path = top(&mut tree, corner());
        let fields = PathFollow2D { speed: 70.0, r#loop, ping_pong, ..Default::default() };
        let follower = add(&mut tree, path, fields);
        let count = |tree: &mut Tree, _: &[Value]| {
            tree.quit();
            Ok(())
        };
        tree.connect_closure(follower, PathFollow2D::REACHED_END, count).unwrap();
        for (place_then, has_ended) in [([60.0, 10.0], false), (last, true)] {
            (0..60).for_each(|_| tree.advance_tree(1.0 / 60.0).unwrap());
            assert_eq!((place(&tree, follower), tree.is_quitting()), (place_then, has_ended));
        }
    }
}

#[test]
fn in_edit_mode_a_follower_keeps_to_its_path_and_does_not_travel() {
    let mut tree = tree();
    tree.set_mode(Mode::Edit);
    let path = top(&mut tree, corner());
    let fields = PathFollow2D { progress: 90.0, speed: 50.0, v_offset: 5.0, ..Default::default() };
    let follower = add(&mut tree, path, fields);
    tree.advance_tree(0.1).unwrap();
    assert_eq!(place(&tree, follower), [55.0, 30.0]);
    assert!((node(&mut tree, follower).rotation.to_degrees() - 90.0).abs() < 1e-6);
    tree.get_mut::<Path2D>(path).unwrap().curve = Path2D::default().curve;
    tree.advance_tree(0.1).unwrap();
    assert_eq!(place(&tree, follower), [90.0, 5.0]);
}

#[test]
fn any_curve_is_walked_at_an_even_pace() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..100 {
        let count = random.usize(..12);
        let point = |_| dvec2(random.i8(..).into(), random.i8(..).into());
        let curve = (0..count).map(point).collect();
        let track = Path2D { curve, closed: random.bool(), ..Default::default() }.track();
        let step = track.length() / 2000.0;
        let points: Vec<_> = (0..=2000).map(|i| track.sample(step * f64::from(i)).0).collect();
        let strides = || points.windows(2).map(|pair| pair[0].distance(pair[1]));
        assert!(strides().all(|stride| stride <= step + 1e-6));
        assert!(strides().sum::<f64>() >= track.length() * 0.995);
        assert!(track.sample(track.closest(points[700])).0.distance(points[700]) < 1e-6);
    }
}

#[test]
fn polygons_and_lines_show_in_a_game_and_paths_and_markers_do_not() {
    let mut tree = tree();
    top(&mut tree, corner());
    top(&mut tree, Marker2D::default());
    assert!(frame(&mut tree).batches.is_empty());
    top(&mut tree, Polygon2D::default());
    assert_eq!(frame(&mut tree).indices.len(), 6);
    let points = vec![DVec2::ZERO, dvec2(20.0, 0.0), dvec2(20.0, 20.0)];
    let line = top(&mut tree, Line2D { points, ..Default::default() });
    assert_eq!(frame(&mut tree).indices.len(), 6 + 12);
    tree.set_property(line, "closed", Value::True).unwrap();
    assert_eq!(frame(&mut tree).indices.len(), 6 + 18);
}

#[test]
fn nodes_say_what_they_lack() {
    let mut tree = tree();
    let lacking = [
        (top(&mut tree, PathFollow2D::default()), "no path"),
        (top(&mut tree, Path2D { curve: Vec::new(), ..Default::default() }), "no length"),
        (top(&mut tree, Polygon2D { polygon: Vec::new(), ..Default::default() }), "three corners"),
        (top(&mut tree, Line2D { width: 0.0, ..Default::default() }), "no width"),
        (top(&mut tree, AnimatedSprite2D::default()), "no frames"),
        (top(&mut tree, AudioPlayer::default()), "no sound"),
    ];
    for (id, lack) in lacking {
        let warnings = tree[id].class().callbacks.setup_warnings.unwrap()(&tree, id);
        assert!(warnings.concat().contains(lack), "{warnings:?}");
    }
}
