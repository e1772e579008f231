//! Naming a node so that any run of the same game finds it.

use std::fmt;

use pyssel_scene::{Entry, NodeId, Nodes, Symbol, Tree};
use pyssel_scene_2d::{Camera2D, Controller, Node2D};

use crate::SceneName;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Address {
    pub scene: SceneName,
    /// From that scene's root. A node outside it, such as an autoload, has a path from `/root`, and
    /// is the same in every scene.
    pub path: String,
}

impl Address {
    pub(crate) fn of(tree: &Tree, id: NodeId) -> Self {
        let within = tree.current_scene().filter(|&top| tree.ancestry(id).any(|node| node == top));
        let path = within.and_then(|top| tree.path_between(top, id));
        Self { scene: current_scene_name(tree), path: path.unwrap_or_else(|| tree.node_path(id)) }
    }

    pub(crate) fn find(&self, tree: &Tree) -> Option<NodeId> {
        if self.path.starts_with('/') {
            return tree.find_node(tree.root(), &self.path);
        }
        let top = tree.current_scene().filter(|_| current_scene_name(tree) == self.scene)?;
        tree.find_node(top, &self.path)
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (&self.scene, self.path.as_str()) {
            (Some(scene), ".") => f.write_str(scene.stem()),
            (_, path) => f.write_str(path),
        }
    }
}

pub(crate) fn current_scene_name(tree: &Tree) -> SceneName {
    tree[tree.current_scene()?].scene()?.path().cloned()
}

/// The first 2D node of the group `player`, which a controller joins as it enters. Failing that: one that is named so, one that carries a
/// camera, or the first that does something in each frame.
pub fn find_player(nodes: &Nodes, scene: NodeId) -> Option<NodeId> {
    let group = Symbol::keyword("player");
    let placed = || nodes.descendants(scene).filter(|&id| nodes.get::<Node2D>(id).is_some());
    let find = |test: &dyn Fn(NodeId, &Entry) -> bool| {
        placed().find(|&id| id != scene && test(id, &nodes[id]))
    };
    let is_camera = |id| nodes.get::<Camera2D>(id).is_some();
    placed()
        .find(|&id| nodes[id].groups().contains(&group) || nodes.get::<Controller>(id).is_some())
        .or_else(|| find(&|_, entry| entry.name() == "player"))
        .or_else(|| find(&|id, _| nodes.children(id).any(is_camera)))
        .or_else(|| {
            find(&|id, entry| {
                let callbacks = &entry.class().callbacks;
                !is_camera(id) && callbacks.process.or(callbacks.physics_process).is_some()
            })
        })
}
