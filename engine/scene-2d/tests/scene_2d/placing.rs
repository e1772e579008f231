//! Transforms, order, tint, visibility and cameras.

use crate::support::*;

#[test]
fn a_child_follows_its_parents_position_rotation_and_scale() {
    let mut tree = tree();
    let parent = top(&mut tree, Node2D::at(dvec2(100.0, 50.0)));
    let child = add(&mut tree, parent, sprite(&texture(), 10.0, 0.0));
    assert_eq!(centres(&mut tree), [[110, 50]]);
    node(&mut tree, parent).rotation = std::f64::consts::FRAC_PI_2;
    node(&mut tree, parent).scale = dvec2(3.0, 1.0);
    assert!(tree.global_transform(child).translation.abs_diff_eq(dvec2(100.0, 80.0), 1e-9));
    assert_eq!(centres(&mut tree), [[100, 80]]);
}

#[test]
fn a_plain_node_passes_no_transform_on() {
    let mut tree = tree();
    let parent = top(&mut tree, Node2D::at(dvec2(100.0, 50.0)));
    let plain = add(&mut tree, parent, Node);
    let child = add(&mut tree, plain, sprite(&texture(), 10.0, 20.0));
    assert_eq!(tree.global_transform(child).translation, dvec2(10.0, 20.0));
    assert_eq!(centres(&mut tree), [[10, 20]]);
}

#[test]
fn items_draw_by_z_index_and_then_in_tree_order() {
    let (mut tree, texture) = (tree(), texture());
    let [a, b, c] = [1.0, 2.0, 3.0].map(|x| top(&mut tree, sprite(&texture, x, 0.0)));
    let under_a = add(&mut tree, a, sprite(&texture, 3.0, 0.0));
    let order = |tree: &mut Tree| centres(tree).iter().map(|[x, _]| *x).collect::<Vec<_>>();
    assert_eq!(order(&mut tree), [1, 4, 2, 3]);
    tree.move_child(tree.root(), c, 0).unwrap();
    assert_eq!(order(&mut tree), [3, 1, 4, 2]);
    node(&mut tree, a).z_index = 2;
    node(&mut tree, under_a).z_index = -1;
    assert_eq!(order(&mut tree), [3, 2, 4, 1]);
    assert_eq!(tree.stage().unwrap().items_drawn_at(&tree, DVec2::ZERO), [a, under_a, b, c]);
}

#[test]
fn tint_and_visibility_reach_children() {
    let mut tree = tree();
    let parent = top(&mut tree, Node2D::default());
    let child = add(&mut tree, parent, sprite(&texture(), 0.0, 0.0));
    node(&mut tree, parent).modulate = Color::rgba(1.0, 0.5, 0.0, 0.5);
    node(&mut tree, child).modulate = Color::rgb(1.0, 0.5, 1.0);
    assert_eq!(frame(&mut tree).sprites[0].tint, [255, 64, 0, 128]);
    node(&mut tree, parent).visible = false;
    assert!(frame(&mut tree).batches.is_empty());
    assert_eq!(stage(&mut tree).drawn_bounds(), None);
}

#[test]
fn the_first_enabled_camera_gives_the_view_unless_it_is_overridden() {
    let mut tree = tree();
    top(&mut tree, sprite(&texture(), 1010.0, 20.0));
    assert!(centres(&mut tree).is_empty());
    let camera = || Camera2D { node: Node2D::at(dvec2(1000.0, 0.0)), ..Default::default() };
    let first = top(&mut tree, Camera2D { zoom: DVec2::splat(2.0), ..camera() });
    top(&mut tree, Camera2D { anchor_mode: AnchorMode::FixedTopLeft, ..camera() });
    assert_eq!(centres(&mut tree), [[180, 140]]);
    tree.get_mut::<Camera2D>(first).unwrap().enabled = false;
    assert_eq!(centres(&mut tree), [[10, 20]]);
    tree.override_view(Some(View::new(dvec2(900.0, 0.0), DVec2::ONE, dvec2(320.0, 200.0))));
    assert_eq!(centres(&mut tree), [[110, 20]]);
}

#[test]
fn a_cameras_outline_follows_the_viewports_size() {
    let mut tree = tree();
    let camera = top(&mut tree, Camera2D::default());
    assert_eq!(frame_of(&mut tree, camera), Some(Rect::new(-160.0, -100.0, 320.0, 200.0)));
    tree.set_viewport_size(uvec2(64, 32));
    assert_eq!(frame_of(&mut tree, camera), Some(Rect::new(-32.0, -16.0, 64.0, 32.0)));
}

#[test]
fn neighbours_with_one_texture_are_one_batch() {
    let mut tree = tree();
    let (a, b) = (texture(), texture());
    for texture in [&a, &a, &a, &b, &b, &a] {
        top(&mut tree, sprite(texture, 0.0, 0.0));
    }
    (0..3).for_each(|_| _ = top(&mut tree, Enemy::default()));
    assert_eq!(frame(&mut tree).batches.len(), 4);
}

fn frame_of(tree: &mut Tree, camera: NodeId) -> Option<Rect> {
    tree.prepare_viewport();
    tree.stage()?.camera_frame(tree, camera)
}
