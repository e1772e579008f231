use glam::DVec2;
use pyssel_scene::{Node, NodeId, Tree, methods};

use super::{CanvasLayer, Node2D};

/// Scrolls its children slower or faster than the world, so that they seem far or near.
#[derive(Node)]
#[class(name = "pyssel/scene-2d:parallax-layer", icon = "mountain")]
pub struct ParallaxLayer {
    #[base]
    pub node: Node2D,
    /// How fast it passes the camera: 0 stays on the screen, 1 goes with the world, and more is
    /// foreground.
    #[property]
    pub scroll_scale: DVec2,
    /// The point of the world that is in the middle of the screen when its children are where they
    /// were placed. Unset, they are there when the screen's top left corner is at the origin.
    #[property]
    pub scroll_origin: Option<DVec2>,
    /// Moves it by this much more while it scrolls.
    #[property]
    pub scroll_offset: DVec2,
    /// Its children repeat for ever at this distance. Along an axis with 0 they do not.
    #[property(corner)]
    pub repeat_size: DVec2,
    /// How fast it drifts in a game, in pixels a second.
    #[property]
    pub autoscroll: DVec2,
}

impl Default for ParallaxLayer {
    fn default() -> Self {
        Self {
            node: Node2D::default(),
            scroll_scale: DVec2::splat(0.5),
            scroll_origin: None,
            scroll_offset: DVec2::ZERO,
            repeat_size: DVec2::ZERO,
            autoscroll: DVec2::ZERO,
        }
    }
}

#[methods]
impl ParallaxLayer {
    /// How far it is moved, `time` seconds in, when the screen has that top left corner and middle.
    pub fn scroll(&self, corner: DVec2, middle: DVec2, time: f64) -> DVec2 {
        self.scroll_origin.map_or(corner, |origin| middle - origin) * (1.0 - self.scroll_scale)
            + self.scroll_offset
            + self.autoscroll * time
    }

    /// The canvas layer that a parallax layer is a child of. That gives it its depth, but does not
    /// hold it on the screen.
    pub(crate) fn backdrop_of(tree: &Tree, id: NodeId) -> Option<NodeId> {
        tree.get::<Self>(id)?;
        tree[id].parent().filter(|&parent| tree.get::<CanvasLayer>(parent).is_some())
    }

    fn setup_warnings(&self, tree: &Tree, id: NodeId) -> Vec<String> {
        let is_layer = |id| tree.get::<Self>(id).is_some() || tree.get::<CanvasLayer>(id).is_some();
        let drifts_away = self.autoscroll.cmpne(DVec2::ZERO) & self.repeat_size.cmpeq(DVec2::ZERO);
        let problems = [
            (tree.children(id).next().is_none(), "Add children, such as a sprite of far hills."),
            (drifts_away.any(), "It will drift out of sight. Set Repeat Size along that axis."),
            (
                Self::backdrop_of(tree, id).is_none() && tree.ancestry(id).skip(1).any(is_layer),
                "Within another parallax layer, or deep in a canvas layer, it scrolls twice. Move it out.",
            ),
        ];
        problems.into_iter().filter(|(is, _)| *is).map(|(_, words)| words.into()).collect()
    }
}
