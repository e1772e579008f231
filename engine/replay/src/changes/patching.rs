//! Doing to a game's nodes what differs between two makings of their scene.

use pyssel_scene::{
    Branch, Entry, Handle, NodeId, Nodes, Persist, Result, Symbol, Tree, Typed, Value,
};
use pyssel_scene_2d::Node2D;
use rustc_hash::FxHashSet;

use super::pairing::{Likeness, NodeMap, by_path, pair};

struct Patch<'a> {
    old: &'a Branch,
    /// From the new nodes, which lie in the game's arena outside its tree.
    old_of: NodeMap,
    /// A node that the edit added is its own. One that the game has freed has none.
    live_of: NodeMap,
    live_of_old: NodeMap,
    likeness: Likeness,
}

pub(super) fn patch(tree: &mut Tree, top: NodeId, old: &Branch, new: Branch) -> Result<()> {
    if tree.is_freed(top) {
        return Ok(());
    }
    let root = tree.adopt(new)?;
    let kind = |entry: &Entry| (entry.class_name(), entry.origin().map(|origin| origin.record));
    if kind(&old[old.root]) != kind(&tree[root]) {
        return replace(tree, top, root);
    }
    if tree[top].name() == old[old.root].name() {
        let name = tree[root].name().to_owned();
        // A sibling may have that name.
        _ = tree.rename(top, &name);
    }
    let old_of = pair((old, old.root), (tree, root));
    let live_of_old = by_path((old, old.root), (tree, top), |_, _| true);
    let (order, mut live_of) = (tree.descendants(root).collect::<Vec<_>>(), NodeMap::default());
    for &id in &order {
        let has_place = tree[id].parent().is_none_or(|parent| live_of.contains_key(&parent));
        let live = old_of.get(&id).map_or(Some(id), |was| live_of_old.get(was).copied());
        live_of.extend(live.filter(|_| has_place).map(|live| (id, live)));
    }
    let mut patch = Patch { old, old_of, live_of, live_of_old, likeness: Likeness::default() };
    let order: Vec<_> = order.into_iter().filter(|id| patch.live_of.contains_key(id)).collect();
    // One node's refusal keeps nothing from the others.
    let outcomes: Vec<_> = order.iter().map(|&id| patch.contents(tree, id)).collect();
    let arranged = patch.structure(tree, &order);
    tree.free(root)?;
    outcomes.into_iter().chain([arranged]).collect()
}

/// A scene that has another root starts over.
fn replace(tree: &mut Tree, top: NodeId, new: NodeId) -> Result<()> {
    match tree[top].parent() {
        _ if tree.current_scene() == Some(top) => tree.start_scene(new),
        Some(parent) => tree.free(top).and_then(|()| tree.add_child(parent, new)),
        None => tree.free(new),
    }
}

impl Patch<'_> {
    fn contents(&mut self, tree: &mut Tree, id: NodeId) -> Result<()> {
        let (live, was) = (self.live_of[&id], self.old_of.get(&id).map(|&was| &self.old[was]));
        let mut differs = |old: Option<Value>, new: &Value| match (was, old) {
            // An added node has all its values, but those that hold the new making's nodes.
            (None, _) => new.holds_node(),
            (_, None) => true,
            (_, Some(old)) => {
                !self.likeness.of_values(&old, new, &|old, new| self.old_of.get(&new) == Some(&old))
            }
        };
        let (entry, mut values, mut meta) = (&tree[id], Vec::new(), Vec::new());
        for property in &entry.class().properties {
            let old =
                was.and_then(|was| Some(was.class().property(property.name)?.get(was.object())));
            let new = property.get(entry.object());
            values.extend(differs(old, &new).then_some((property.name, new)));
        }
        for (name, new) in entry.all_meta() {
            let old = was.and_then(|was| was.meta(*name).cloned());
            meta.extend(differs(old, new).then(|| (*name, new.clone())));
        }
        if let Some((_, Value::Vector(new))) =
            values.iter_mut().find(|own| own.0.name() == "position")
            && let Some(old) = was.and_then(|was| was.object().cast::<Node2D>())
            && let Some(now) = tree.get::<Node2D>(live)
        {
            // A lift that is half way along its route is still so when it has been dragged.
            *new += now.position - old.position;
        }
        if !values.is_empty() {
            super::change_properties(tree, live, |tree| {
                let mut values = values.into_iter();
                values.try_for_each(|(name, new)| tree.set_property(live, name, self.live(&new)))
            })?;
        }
        meta.into_iter().try_for_each(|(name, new)| tree.set_meta(live, name, self.live(&new)))?;
        if let Some(was) = was {
            for (name, _) in was.all_meta() {
                if tree[id].meta(*name).is_none() {
                    tree.remove_meta(live, *name);
                }
            }
            let groups = tree[id].groups().to_vec();
            for group in was.groups().iter().filter(|group| !groups.contains(group)) {
                tree.remove_from_group(live, *group)?;
            }
            for group in groups.into_iter().filter(|group| !was.groups().contains(group)) {
                tree.add_to_group(live, group)?;
            }
        }
        self.connections(tree, id, live);
        Ok(())
    }

    fn live(&self, value: &Value) -> Value {
        value.map_refs(|handle| match handle {
            Handle::Node(id) => self.live_of.get(id).copied().to_value(),
            Handle::Resource(_) => Value::Ref(handle.clone()),
        })
    }

    fn connections(&self, tree: &mut Tree, id: NodeId, live: NodeId) {
        let is = wires(tree, id, &self.live_of);
        let was = self.old_of.get(&id).map(|&was| wires(self.old, was, &self.live_of_old));
        let was = was.unwrap_or_default();
        let [had, has]: [FxHashSet<_>; 2] = [&was, &is].map(|all| all.iter().copied().collect());
        let is_lost = |signal, (target, handler)| {
            had.contains(&(signal, target, handler)) && !has.contains(&(signal, target, handler))
        };
        let lost = tree.signal_connections(live).filter(|connection| {
            connection.named_handler().is_some_and(|end| is_lost(connection.signal, end))
        });
        for connection in lost.map(|connection| connection.id).collect::<Vec<_>>() {
            tree.disconnect(connection);
        }
        for (signal, target, handler) in is.into_iter().filter(|wire| !had.contains(wire)) {
            // A broken one was warned of as the scene was made.
            _ = tree.connect(live, signal, target, handler, Persist::Yes);
        }
    }

    /// Callbacks run here, and may free any node, so nothing is taken for granted once they have.
    fn structure(&self, tree: &mut Tree, order: &[NodeId]) -> Result<()> {
        let is_added = |id: NodeId| !self.old_of.contains_key(&id);
        let (mut moved, mut renamed, mut spare, mut reordered) = (vec![], vec![], vec![], vec![]);
        for &id in order {
            let children = || tree.children(id).map(|child| self.old_of.get(&child).copied());
            let was = self.old_of.get(&id).copied();
            if was.is_none_or(|was| !children().eq(self.old.children(was).map(Some))) {
                let live = tree.children(id).filter_map(|child| self.live_of.get(&child).copied());
                reordered.push((self.live_of[&id], live.collect::<Vec<_>>()));
            }
            if is_added(id) {
                spare.extend(tree.children(id).filter(|&child| !is_added(child)));
            }
            let Some(parent) = tree[id].parent() else { continue };
            let has_moved = match was {
                Some(was) => self.old_of.get(&parent).copied() != self.old[was].parent(),
                None => !is_added(parent),
            };
            moved.extend(
                has_moved.then(|| (self.live_of[&id], self.live_of[&parent], is_added(parent))),
            );
            if was.is_some_and(|was| self.old[was].name() != tree[id].name()) {
                renamed.push((self.live_of[&id], tree[id].name().to_owned()));
            }
        }
        let kept: FxHashSet<_> = self.old_of.values().collect();
        let removed = self.old.descendants(self.old.root).filter(|was| !kept.contains(was));
        let removed: Vec<_> =
            removed.filter_map(|was| self.live_of_old.get(&was).copied()).collect();

        for &(id, ..) in &moved {
            if let Some(parent) = tree.entry(id).ok().and_then(|entry| entry.parent()) {
                tree.remove_child(parent, id)?;
            }
        }
        removed.into_iter().chain(spare).try_for_each(|id| tree.free(id))?;
        for (id, name) in renamed {
            // The game may have given that name to a node of its own.
            _ = tree.rename(id, &name);
        }
        // An added branch is whole before it joins the tree, as its `ready` expects.
        moved.sort_by_key(|&(_, _, is_in_added)| !is_in_added);
        for (id, parent, _) in moved {
            if tree.add_child(parent, id).is_err() {
                tree.free(id)?;
            }
        }
        reordered
            .into_iter()
            .try_for_each(|(parent, children)| put_in_order(tree, parent, children))
    }
}

/// A node's connections, with the targets that `live_of` gives.
fn wires(nodes: &Nodes, source: NodeId, live_of: &NodeMap) -> Vec<(Symbol, NodeId, Symbol)> {
    let wire = |connection: &pyssel_scene::Connection| {
        let (target, handler) = connection.named_handler()?;
        Some((connection.signal, *live_of.get(&target)?, handler))
    };
    nodes.signal_connections(source).filter_map(wire).collect()
}

fn put_in_order(tree: &mut Tree, parent: NodeId, mut children: Vec<NodeId>) -> Result<()> {
    children.retain(|&id| tree.entry(id).is_ok_and(|entry| entry.parent() == Some(parent)));
    let own: FxHashSet<_> = children.iter().copied().collect();
    if own.is_empty() || tree.children(parent).filter(|id| own.contains(id)).eq(children.clone()) {
        return Ok(());
    }
    for pair in children.windows(2).rev() {
        if tree.next_sibling(pair[0]) != Some(pair[1]) {
            tree.move_child_before(parent, pair[0], Some(pair[1]))?;
        }
    }
    Ok(())
}
