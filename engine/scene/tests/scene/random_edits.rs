//! Random changes to a tree, made from inside its own callbacks.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use proptest::prelude::*;
use pyssel::*;

use crate::support::*;

/// The steps that are still to be taken, and every node that was made.
#[derive(Default)]
struct Script {
    steps: Vec<(u8, usize, usize)>,
    nodes: Vec<NodeId>,
}

type Shared = Arc<Mutex<Script>>;

/// A node that takes the script's next step in every callback. Its count is 1 while it is inside.
fn actor(script: &Shared) -> Probe {
    let script = script.clone();
    let reaction = move |this: &mut This<Probe>, event: &str| {
        assert_eq!(this.count, i64::from(event != "enter"), "{event} out of turn");
        this.count = i64::from(event != "exit");
        take_step(this.tree_mut(), &script);
        Ok(())
    };
    Probe { count: 0, reaction: Some(Arc::new(reaction)) }
}

fn take_step(tree: &mut Tree, script: &Shared) {
    let mut guard = script.lock().unwrap();
    let Some((step, a, index)) = guard.steps.pop() else { return };
    guard.nodes.retain(|&id| !tree.is_freed(id));
    let [a, b] = [a, index].map(|n| guard.nodes[n % guard.nodes.len()]);
    let new = (step < 4).then(|| tree.create(actor(script)).unwrap());
    guard.nodes.extend(new);
    drop(guard);
    let parent = tree[a].parent().unwrap_or(b);
    // Many steps make no sense for their nodes, and are refused.
    let _ = match (step, new) {
        (0, Some(new)) => {
            tree.add_internal_child(a, new, [Internal::Front, Internal::Back][index % 2])
        }
        (_, Some(new)) => tree.add_child(a, new),
        (4, _) => tree.free(a),
        (5, _) => tree.remove_child(parent, a),
        (6, _) => tree.add_child(b, a),
        (7, _) => tree.remove_child(parent, a).and_then(|()| tree.add_child(b, a)),
        (8, _) => tree.move_child(parent, a, index % 4),
        (9, _) => tree.rename(a, "probe"),
        (10, _) => {
            tree.queue_free(a);
            Ok(())
        }
        _ => {
            tree.update_order();
            Ok(())
        }
    };
}

fn check_links(tree: &Tree, id: NodeId) {
    let inside = tree.ancestry(id).last() == Some(tree.root());
    assert_eq!(tree[id].is_inside_tree(), inside);
    assert!(tree.get::<Probe>(id).is_none_or(|probe| probe.count == i64::from(inside)));
    let mut names = HashSet::new();
    for child in tree.children_with_internal(id) {
        assert_eq!(tree[child].parent(), Some(id));
        assert_eq!(tree.child_named(id, tree[child].name()), Some(child));
        assert!(names.insert(tree[child].name()));
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn links_tree_order_and_call_lists_stay_consistent(
        steps in proptest::collection::vec((0..12_u8, 0..64_usize, 0..64_usize), 0..120),
    ) {
        let mut world = World::new();
        let root = world.root();
        let script = Arc::new(Mutex::new(Script { steps, nodes: vec![root] }));
        while !script.lock().unwrap().steps.is_empty() {
            take_step(&mut world, &script);
            world.frame();
        }
        prop_assert_eq!(world.warnings(), [""; 0]);
        let nodes = script.lock().unwrap().nodes.clone();
        nodes.iter().filter(|&&id| !world.is_freed(id)).for_each(|&id| check_links(&world, id));

        let inside: Vec<_> = world.descendants(root).skip(1).collect();
        for (index, &id) in inside.iter().enumerate() {
            world.rename(id, &index.to_string())?;
        }
        world.log();
        world.frame();
        prop_assert_eq!(world.got("process"), world.names(inside.iter().copied()));
        world.push_input(&InputEvent::key(Key::A, true));
        prop_assert_eq!(world.got("input"), world.names(inside.iter().rev().copied()));
        prop_assert!(inside.iter().map(|&id| world.order_key(id)).is_sorted_by(|a, b| a < b));
    }
}
