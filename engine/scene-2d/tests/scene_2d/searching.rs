//! Culling and picking.

use std::collections::HashSet;

use fastrand::Rng;

use crate::support::*;

fn point(random: &mut Rng, reach: f64) -> DVec2 {
    (dvec2(random.f64(), random.f64()) * 2.0 - 1.0) * reach
}

fn change_something(tree: &mut Tree, random: &mut Rng, texture: &Res<Texture>) {
    let nodes: Vec<_> = tree.descendants(tree.root()).collect();
    let [id, other] = [(); 2].map(|()| nodes[random.usize(..nodes.len())]);
    let parent = tree[id].parent();
    match (random.u8(..12), parent) {
        (0, Some(_)) => node(tree, id).position = point(random, 600.0),
        (1, Some(_)) => node(tree, id).rotation = random.f64() * 7.0,
        (2, Some(_)) => node(tree, id).scale = point(random, 30.0),
        (3, Some(_)) => node(tree, id).visible = random.u8(..4) > 0,
        (4, Some(_)) => node(tree, id).z_index = random.i32(-2..3),
        (5, Some(_)) => tree.free(id).unwrap(),
        (6, Some(parent)) if tree.ancestry(other).all(|above| above != id) => {
            tree.remove_child(parent, id).and_then(|()| tree.add_child(other, id)).unwrap();
        }
        (7, Some(parent)) => tree.move_child(parent, id, random.usize(..4)).unwrap(),
        _ => {
            let place = point(random, 400.0);
            let parent = if random.bool() { id } else { tree.root() };
            add(tree, parent, sprite(texture, place.x, place.y));
        }
    }
}

#[test]
fn culling_and_picking_agree_with_a_search_of_every_node() {
    let (mut tree, texture, random) = (tree(), texture(), &mut Rng::with_seed(1));
    let own = Rect::new(-8.0, -8.0, 16.0, 16.0);
    for _ in 0..150 {
        (0..8).for_each(|_| change_something(&mut tree, random, &texture));
        let drawn = frame(&mut tree).sprites.len();
        let items = |id| tree.ancestry(id).filter_map(|above| tree.get::<CanvasItem>(above));
        let mut all: Vec<_> = tree.descendants(tree.root()).skip(1).collect();
        all.retain(|&id| items(id).all(|item| item.visible));
        all.sort_by_key(|&id| items(id).map(|item| item.z_index).sum::<i32>());
        let touching = |area: Rect| -> HashSet<_> {
            let touches = |id: &NodeId| own.transformed(&tree.global_transform(*id)).touches(area);
            all.iter().copied().filter(touches).collect()
        };
        let stage = tree.stage().unwrap();
        assert_eq!(drawn, touching(Rect::new(0.0, 0.0, 320.0, 200.0)).len());
        let area = Rect::from_corners(point(random, 900.0), point(random, 900.0));
        assert_eq!(HashSet::from_iter(stage.items_touching(area)), touching(area));

        let Some(&near) = random.choice(&all) else { continue };
        let place = tree.global_transform(near).transform_point2(point(random, 10.0));
        let covers = |id: &NodeId| {
            own.contains(Rect::at(tree.global_transform(*id).inverse().transform_point2(place)))
        };
        let expected: Vec<_> = all.iter().rev().copied().filter(covers).collect();
        assert_eq!(stage.items_drawn_at(&tree, place), expected);
    }
}

#[test]
fn clear_pixels_and_the_corners_around_a_circle_are_not_picked() {
    let mut tree = tree();
    let image = Image::new(uvec2(2, 1), vec![[255; 4], [0; 4]]).unwrap();
    let half = sprite(&Res::new(Texture { image }), 100.0, 0.0);
    let half = top(&mut tree, Sprite2D { flip_h: true, ..half });
    let circle = top(&mut tree, Enemy::default());
    tree.prepare_viewport();
    let picked = [(99.5, 0.0), (100.5, 0.0), (8.0, 8.0), (11.0, 11.0)]
        .map(|(x, y)| tree.stage().unwrap().items_drawn_at(&tree, dvec2(x, y)).pop());
    assert_eq!(picked, [None, Some(half), Some(circle), None]);
}

#[test]
fn items_with_absurd_transforms_do_not_disturb_the_rest() {
    let (mut tree, texture) = (tree(), texture());
    for x in [f64::NAN, f64::INFINITY, 1e300, 20.0] {
        top(&mut tree, sprite(&texture, x, 20.0));
    }
    let flat = top(&mut tree, sprite(&texture, 500.0, 20.0));
    node(&mut tree, flat).scale = DVec2::ZERO;
    assert_eq!(centres(&mut tree), [[20, 20]]);
    assert_eq!(tree.stage().unwrap().items_drawn_at(&tree, dvec2(500.0, 20.0)), []);
}
