use glam::DVec2;
use pyssel_scene::{Color, Node, NodeId, Result, This, Tree, methods};

use super::Node2D;
use crate::{Canvas, Rect};

/// A shape that is filled with one colour.
#[derive(Node)]
#[class(name = "pyssel/scene-2d:polygon-2d", icon = "pentagon")]
pub struct Polygon2D {
    #[base]
    pub node: Node2D,
    /// What it is filled with.
    #[property]
    pub color: Color,
    /// Its corners, in order round it.
    #[property(polygon)]
    pub polygon: Vec<DVec2>,
}

impl Default for Polygon2D {
    fn default() -> Self {
        let polygon = Rect::new(-32.0, -32.0, 64.0, 64.0).corners().into();
        Self { node: Node2D::default(), color: Color::WHITE, polygon }
    }
}

#[methods]
impl Polygon2D {
    fn draw(this: &This<Self>, canvas: &mut Canvas) -> Result<()> {
        if this.polygon.len() > 2 {
            canvas.polygon(&this.polygon, this.color);
        }
        Ok(())
    }

    fn setup_warnings(&self, _: &Tree, _: NodeId) -> Vec<String> {
        let warning = "It needs three corners or more. Click a plus in the viewport to add one.";
        Vec::from_iter((self.polygon.len() < 3).then(|| warning.into()))
    }
}
