//! What the player has collected. It belongs to the tree, so a key opens a door with no wiring.

use std::collections::{BTreeMap, BTreeSet};

use pyssel_scene::{NodeId, This, Tree};

use super::Counter;

/// The item that stands for the player's health.
pub const HEALTH: &str = "health";

#[derive(Default)]
struct Inventory {
    counts: BTreeMap<String, i64>,
    /// The items that outlast a level.
    kept: BTreeSet<String>,
    level: Option<NodeId>,
    counters: Vec<NodeId>,
}

/// `None` for an item that nothing has counted yet.
pub fn find(tree: &mut Tree, item: &str) -> Option<i64> {
    see_level(tree);
    tree.system::<Inventory>()?.counts.get(item).copied()
}

pub fn count(tree: &mut Tree, item: &str) -> i64 {
    find(tree, item).unwrap_or(0)
}

pub fn is_kept(tree: &Tree, item: &str) -> bool {
    tree.system::<Inventory>().is_some_and(|own| own.kept.contains(item))
}

pub fn add(tree: &mut Tree, item: &str, amount: i64) {
    let total = count(tree, item).saturating_add(amount);
    set(tree, item, total);
}

pub fn set(tree: &mut Tree, item: &str, count: i64) {
    if find(tree, item) != Some(count.max(0)) {
        tree.with_system(|own: &mut Inventory, _| own.counts.insert(item.into(), count.max(0)));
        tell_counters(tree);
    }
}

pub fn add_counter(tree: &mut Tree, counter: NodeId, item: &str, keeps: bool) {
    see_level(tree);
    tree.with_system(|own: &mut Inventory, tree| {
        own.counters.retain(|&id| id != counter && !tree.is_freed(id));
        own.counters.push(counter);
        own.kept.extend(keeps.then(|| item.to_owned()));
    });
}

/// Empties it, but for what is kept, once a new level has begun.
pub fn see_level(tree: &mut Tree) {
    let is_new = tree.with_system(|own: &mut Inventory, tree| {
        let Some(level) = tree.current_scene() else { return false };
        let is_new = own.level.replace(level).is_some_and(|old| old != level);
        if is_new {
            own.counts.retain(|item, _| own.kept.contains(item));
        }
        is_new
    });
    if is_new {
        tell_counters(tree);
    }
}

fn tell_counters(tree: &mut Tree) {
    for id in tree.with_system(|own: &mut Inventory, _| own.counters.clone()) {
        tree.behave(id, |tree| Counter::follow_inventory(&mut This::checked(tree, id)?));
    }
}
