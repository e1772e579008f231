//! The nodes that stopped in a game, named so that the editor can find them in its scenes.

use pyssel_scene::{Error, NodeId, ProjectPath, Tree};
use pyssel_scene_2d::Tree2D;

use crate::SceneName;

/// A game of a thousand bullets that all fail has one thing to mend.
const MOST_KEPT: usize = 200;

pub struct FailedNode {
    pub error: Error,
    /// Its path within each scene that it is part of.
    paths: Vec<(SceneName, String)>,
}

pub(crate) fn error_of(tree: &Tree, id: NodeId) -> Option<&Error> {
    tree[id].stopped_by().or_else(|| tree.stage()?.draw_error(id))
}

impl FailedNode {
    pub(crate) fn all_in(tree: &Tree) -> Vec<Self> {
        let failed = tree.descendants(tree.root()).filter_map(|id| {
            let path_within = |top: NodeId| {
                Some((tree[top].scene()?.path().cloned(), tree.path_between(top, id)?))
            };
            Some(Self {
                error: error_of(tree, id)?.clone(),
                paths: tree.ancestry(id).filter_map(path_within).collect(),
            })
        });
        failed.take(MOST_KEPT).collect()
    }

    pub fn path_in(&self, scene: Option<&ProjectPath>) -> Option<&str> {
        Some(&self.paths.iter().find(|(own, _)| own.as_ref() == scene)?.1)
    }
}
