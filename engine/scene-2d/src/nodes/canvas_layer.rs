use pyssel_scene::{Node, NodeId, Tree, methods};

use super::Node2D;

/// Fixes its children to the screen, whatever the camera does: a score, a menu or a sky. Their
/// positions count from the screen's top left corner.
#[derive(Node)]
#[class(name = "pyssel/scene-2d:canvas-layer", icon = "panels-top-left")]
pub struct CanvasLayer {
    #[base]
    pub node: Node2D,
    /// Higher layers draw in front, whatever their z index. The world is layer 0.
    #[property]
    pub layer: i32,
}

impl Default for CanvasLayer {
    fn default() -> Self {
        Self { node: Node2D::default(), layer: 1 }
    }
}

#[methods]
impl CanvasLayer {
    fn setup_warnings(&self, tree: &Tree, id: NodeId) -> Vec<String> {
        let is_empty = tree.children(id).next().is_none();
        Vec::from_iter(is_empty.then(|| "Add children: they stay fixed to the screen.".into()))
    }
}
