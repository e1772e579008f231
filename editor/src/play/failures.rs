//! The nodes that stopped in a game, named so that the editor can find them in its scenes.

use pyssel::{Error, NodeId, ProjectPath, RecordId, Tree, Tree2D};
use pyssel_document::Document;

/// A game of a thousand bullets that all fail has one thing to mend.
const MOST_KEPT: usize = 200;

pub struct FailedNode {
    pub error: Error,
    /// Its path within each scene that it is part of. `None` is a scene that has no file yet.
    paths: Vec<(Option<ProjectPath>, String)>,
}

impl FailedNode {
    pub(super) fn all_in(tree: &Tree) -> Vec<Self> {
        let error_of = |id: NodeId| tree[id].stopped_by().or_else(|| tree.stage()?.draw_error(id));
        let failed = tree.descendants(tree.root()).filter_map(|id| {
            let path_within = |top: NodeId| {
                Some((tree[top].scene()?.path().cloned(), tree.path_between(top, id)?))
            };
            Some(Self {
                error: error_of(id)?.clone(),
                paths: tree.ancestry(id).filter_map(path_within).collect(),
            })
        });
        failed.take(MOST_KEPT).collect()
    }

    /// The record that answers for it in a scene: its own, or that of the instance it is in.
    pub fn record_in(&self, document: &Document) -> Option<RecordId> {
        let (_, path) = self.paths.iter().find(|(scene, _)| scene.as_ref() == document.path())?;
        let mirror = document.mirror();
        mirror.record_of(mirror.tree().find_node(mirror.node(document.records().root())?, path)?)
    }
}
