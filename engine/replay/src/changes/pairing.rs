//! Which node of a scene as it was is which of the scene as it is.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use pyssel_scene::{Handle, NodeId, Nodes, PackedScene, Resource, Value};
use rustc_hash::{FxHashMap, FxHashSet};

pub(super) type NodeMap = FxHashMap<NodeId, NodeId>;

/// From each new node to its old one. Nodes pair by their paths, and those that were renamed or
/// moved by the records that made them.
pub(super) fn pair(old: (&Nodes, NodeId), new: (&Nodes, NodeId)) -> NodeMap {
    let is_alike = |was: NodeId, is: NodeId| {
        let (was, is) = (&old.0[was], &new.0[is]);
        was.class_name() == is.class_name()
            && was.scene().map(PackedScene::path) == is.scene().map(PackedScene::path)
    };
    let mut pairs = by_path(new, old, |is, was| is_alike(was, is));
    let mut taken: FxHashSet<_> = pairs.values().copied().collect();
    if new.0.descendants(new.1).all(|id| pairs.contains_key(&id)) {
        return pairs;
    }
    let old_by_key: FxHashMap<_, _> = keys(old).into_iter().map(|(id, key)| (key, id)).collect();
    for (is, key) in keys(new) {
        if let Some(&was) = old_by_key.get(&key)
            && !pairs.contains_key(&is)
            && is_alike(was, is)
            && taken.insert(was)
        {
            pairs.insert(is, was);
        }
    }
    pairs
}

/// From each node of one branch to the node of another that has the same path.
pub(super) fn by_path(
    (from, from_root): (&Nodes, NodeId),
    (to, to_root): (&Nodes, NodeId),
    fits: impl Fn(NodeId, NodeId) -> bool,
) -> NodeMap {
    let mut map = NodeMap::from_iter([(from_root, to_root)]);
    for id in from.descendants(from_root).skip(1) {
        let parent = from[id].parent().and_then(|parent| map.get(&parent));
        let other = parent.and_then(|&parent| to.child_named(parent, from[id].name()));
        map.extend(other.filter(|&other| fits(id, other)).map(|other| (id, other)));
    }
    map
}

/// For each node in order, what stands for its record and those of the instances around it.
fn keys((nodes, root): (&Nodes, NodeId)) -> Vec<(NodeId, u64)> {
    let (mut files, mut known) = (FxHashMap::default(), FxHashMap::default());
    let key = |id: NodeId| {
        let entry = &nodes[id];
        let scenes = std::iter::successors(entry.scene(), |scene| scene.base());
        files.extend(scenes.map(|scene| (scene.linked().id, scene.path())));
        let origin = entry.origin().map(|origin| (files.get(&origin.scene), origin.record));
        let owner = entry.owner().and_then(|owner| known.get(&owner));
        let key: u64 = BuildHasherDefault::<DefaultHasher>::default().hash_one((owner, origin));
        known.insert(id, key);
        (id, key)
    };
    nodes.descendants(root).map(key).collect()
}

/// Compares values from two loadings of a scene. Many nodes may share one large resource, and
/// resources may hold each other in a ring, so each pair is looked into once.
#[derive(Default)]
pub(super) struct Likeness(FxHashMap<(usize, usize), bool>);

impl Likeness {
    pub fn of_values(
        &mut self,
        old: &Value,
        new: &Value,
        is_same_node: &dyn Fn(NodeId, NodeId) -> bool,
    ) -> bool {
        old.equals_by(new, &mut |old, new| match (old, new) {
            (Handle::Node(old), Handle::Node(new)) => is_same_node(*old, *new),
            (Handle::Resource(old), Handle::Resource(new)) => self.of_resources(old, new),
            _ => false,
        })
    }

    fn of_resources(&mut self, old: &Resource, new: &Resource) -> bool {
        if old.path().is_some() || new.path().is_some() {
            return old.path() == new.path();
        }
        let key = (old.identity(), new.identity());
        if let Some(known) = self.0.get(&key) {
            return *known;
        }
        self.0.insert(key, true);
        let is_alike = old.class_name() == new.class_name()
            && new.class().properties.iter().all(|property| {
                let was = old.property(property.name).unwrap_or_default();
                self.of_values(&was, &new.get(property), &|_, _| false)
            });
        self.0.insert(key, is_alike);
        is_alike
    }
}
