use glam::DVec2;
use pyssel_scene::{Choice, Node};

use super::Node2D;
use crate::View;

/// Makes the game's view follow this node. The first enabled camera in the tree is the one used.
#[derive(Node)]
#[class(name = "pyssel/scene-2d:camera-2d", icon = "video")]
pub struct Camera2D {
    #[base]
    pub node: Node2D,
    /// Moves the view away from the node's position.
    #[property]
    pub offset: DVec2,
    /// Whether the node's position is the view's centre or its top left corner.
    #[property]
    pub anchor_mode: AnchorMode,
    /// Whether the game may use this camera.
    #[property]
    pub enabled: bool,
    /// How much the world is magnified.
    #[property]
    pub zoom: DVec2,
}

#[derive(Choice, Debug, Clone, Copy, PartialEq, Eq)]
pub enum AnchorMode {
    FixedTopLeft,
    DragCenter,
}

impl Default for Camera2D {
    fn default() -> Self {
        Self {
            node: Node2D::default(),
            offset: DVec2::ZERO,
            anchor_mode: AnchorMode::DragCenter,
            enabled: true,
            zoom: DVec2::ONE,
        }
    }
}

impl Camera2D {
    /// What it shows in a viewport of `size` from `position` in the world. It stays upright.
    pub fn view(&self, position: DVec2, size: DVec2) -> View {
        // A zoom of nothing would show everything, in no pixels.
        let zoom = self.zoom.map(|part| if part.abs() < 1e-6 { 1.0 } else { part });
        let corner = match self.anchor_mode {
            AnchorMode::FixedTopLeft => position + self.offset,
            AnchorMode::DragCenter => position + self.offset - size / zoom / 2.0,
        };
        View::new(corner, zoom, size)
    }
}
