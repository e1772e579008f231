use glam::DVec2;
use pyssel_scene::{Color, Node, Result, This, methods};

use super::Node2D;
use crate::Canvas;

/// A place that other nodes refer to, such as where the player starts. Only the editor shows it.
#[derive(Node)]
#[class(name = "pyssel/scene-2d:marker-2d", icon = "crosshair")]
pub struct Marker2D {
    #[base]
    pub node: Node2D,
    /// How far the arms of its cross reach, in pixels.
    #[property(radius)]
    pub gizmo_extents: f64,
}

impl Default for Marker2D {
    fn default() -> Self {
        Self { node: Node2D::default(), gizmo_extents: 10.0 }
    }
}

#[methods]
impl Marker2D {
    fn draw(this: &This<Self>, canvas: &mut Canvas) -> Result<()> {
        let axes =
            [(DVec2::X, Color::rgb(0.96, 0.33, 0.38)), (DVec2::Y, Color::rgb(0.53, 0.84, 0.2))];
        for (axis, color) in axes {
            canvas.guide_line(&[-axis * this.gizmo_extents, axis * this.gizmo_extents], color);
        }
        Ok(())
    }
}
