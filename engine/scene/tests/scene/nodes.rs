//! Children, names, paths, groups and metadata.

use pyssel::*;

use crate::support::*;

#[test]
fn a_name_that_is_taken_is_numbered() {
    let mut world = World::new();
    let ids = ["bat", "bat", "bat-2", "rat"].map(|name| world.top(name, Node));
    assert_eq!(world.names(ids), "bat bat-2 bat-3 rat");
    world.rename(ids[3], "bat").unwrap();
    world.rename(ids[0], "bat").unwrap();
    assert_eq!(world.names(ids), "bat bat-2 bat-3 bat-4");
    for name in ["", ".", "..", "a/b"] {
        assert!(world.rename(ids[0], name).is_err(), "{name}");
    }
}

#[test]
fn many_children_are_found_by_name_through_renames_and_removals() {
    let mut world = World::new();
    let root = world.root();
    let ids: Vec<_> = (0..1000).map(|_| world.top("bat", Node)).collect();
    world.rename(ids[499], "boss").unwrap();
    world.free(ids[9]).unwrap();
    let found = ["bat-1000", "boss", "bat-500", "bat-10"].map(|n| world.child_named(root, n));
    assert_eq!(found, [Some(ids[999]), Some(ids[499]), None, None]);
}

#[test]
fn paths_lead_down_up_and_from_the_root() {
    let mut world = World::new();
    let level = world.top("level", Node);
    let [hud, player] = ["hud", "player"].map(|name| world.add(level, name, Node));
    let score = world.add(hud, "score", Node);
    let found = ["../../player", "/root/level/hud", ".", "/level", "nobody", "../../../.."]
        .map(|path| world.find_node(score, path));
    assert_eq!(found, [Some(player), Some(hud), Some(score), None, None, None]);
    assert_eq!(world.node_path(score), "/root/level/hud/score");
    assert_eq!(world.path_between(player, score).unwrap(), "../hud/score");
    let stranger = world.create(Node).unwrap();
    assert_eq!(world.path_between(player, stranger), None);
}

#[test]
fn a_group_lists_its_members_in_the_tree_in_tree_order() {
    let mut world = World::new();
    let root = world.root();
    let ids = ["a", "b", "c", "d", "e"].map(|name| world.top(name, Node));
    ids.iter().rev().for_each(|&id| world.add_to_group(id, "enemies").unwrap());
    world.move_child(root, ids[4], 0).unwrap();
    world.remove_child(root, ids[1]).unwrap();
    world.free(ids[2]).unwrap();
    assert_eq!(world.nodes_in_group("enemies"), [ids[4], ids[0], ids[3]]);
    world.remove_from_group(ids[0], "enemies").unwrap();
    assert_eq!(world.nodes_in_group(":ENEMIES"), [ids[4], ids[3]]);
}

#[test]
fn metadata_that_is_nil_differs_from_none() {
    let mut world = World::new();
    let id = world.top("a", Node);
    world.set_meta(id, "edit-lock", Value::Nil).unwrap();
    assert_eq!((world[id].meta("edit-lock"), world[id].meta("other")), (Some(&Value::Nil), None));
    assert_eq!(world.remove_meta(id, "edit-lock"), Some(Value::Nil));
    assert!(world[id].all_meta().is_empty());
}

#[test]
fn internal_children_are_processed_but_neither_counted_nor_saved() {
    let mut world = World::new();
    let parent = world.top("p", Node);
    for (name, side) in [("back", Internal::Back), ("front", Internal::Front)] {
        let part = world.create_named(name, Probe::default()).unwrap();
        world.add_internal_child(parent, part, side).unwrap();
    }
    assert_eq!(world.saved(parent), r#":root (pyssel/scene:node :name "p")"#);
    let [a, _] = ["a", "b"].map(|name| world.add(parent, name, Probe::default()));
    world.move_child(parent, a, 99).unwrap();
    assert_eq!(world.names(world.children(parent)), "b a");
    assert_eq!(world.child_index(a), Some(1));
    world.frame();
    assert_eq!(world.got("process"), "front b a back");
}

#[test]
fn a_node_cannot_have_two_parents_or_be_its_own_ancestor() {
    let mut world = World::new();
    let (root, a) = (world.root(), world.create_named("a", Node).unwrap());
    let b = world.add(a, "b", Node);
    assert_eq!(cause(world.add_child(root, b)), "/a/b is under a node already; remove it first");
    assert_eq!(cause(world.add_child(b, a)), "/a cannot be added under itself");
    assert_eq!(cause(world.add_child(a, a)), "/a cannot be added under itself");
    assert_eq!(cause(world.remove_child(root, b)), "/a/b is not a child of /root");
    assert!(world.free(root).is_err() && world.add_child(b, root).is_err());
}

#[test]
fn a_freed_id_names_nothing_even_when_its_slot_is_used_again() {
    let mut world = World::new();
    let old = world.top("old", Node);
    let holder = world.top("holder", Unit { target: Some(old), ..Unit::default() });
    world.free(old).unwrap();
    let new = world.top("new", Node);
    world.free(old).unwrap();
    assert_eq!((old.slot(), world.is_freed(old), world.is_freed(new)), (new.slot(), true, false));
    assert_eq!(world.property(holder, "target"), Ok(Value::Nil));
}

#[test]
fn a_chain_of_a_hundred_thousand_nodes_is_built_entered_and_freed() {
    let mut world = World::new();
    let top = world.create(Node).unwrap();
    let bottom = (0..100_000).fold(top, |parent, _| world.add(parent, "link", Node));
    world.start_scene(top).unwrap();
    world.frame();
    assert!(world.order_key(top) < world.order_key(bottom));
    assert_eq!(cause(world.pack_scene(top)), "nodes are nested past the limit of 512 deep");
    world.free(top).unwrap();
    assert!(world.is_freed(bottom));
}

#[test]
fn tree_order_holds_when_nodes_keep_joining_at_one_place() {
    let mut world = World::new();
    let root = world.root();
    for _ in 0..200 {
        let id = world.top("a", Node);
        world.move_child(root, id, 1).unwrap();
        world.update_order();
        assert!(world.descendants(root).map(|id| world.order_key(id)).is_sorted_by(|a, b| a < b));
    }
}
