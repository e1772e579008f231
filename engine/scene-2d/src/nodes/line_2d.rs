use glam::{DVec2, dvec2};
use pyssel_scene::{Color, Node, NodeId, Result, This, Tree, methods};

use super::Node2D;
use crate::{Canvas, Paint};

/// A line of even width through a list of points.
#[derive(Node)]
#[class(name = "pyssel/scene-2d:line-2d", icon = "activity")]
pub struct Line2D {
    #[base]
    pub node: Node2D,
    /// Its colour.
    #[property]
    pub default_color: Color,
    /// How thick it is, in pixels.
    #[property(range(0.0, 64.0))]
    pub width: f64,
    /// Join the last point to the first.
    #[property]
    pub closed: bool,
    /// The points that it passes through, in order.
    #[property(polyline)]
    pub points: Vec<DVec2>,
}

impl Default for Line2D {
    fn default() -> Self {
        let (node, points) = (Node2D::default(), vec![DVec2::ZERO, dvec2(64.0, 0.0)]);
        Self { node, default_color: Color::WHITE, width: 4.0, closed: false, points }
    }
}

#[methods]
impl Line2D {
    fn draw(this: &This<Self>, canvas: &mut Canvas) -> Result<()> {
        let (color, width) = (this.default_color, this.width);
        match this.closed && this.points.len() > 2 {
            _ if width <= 0.0 => {}
            true => canvas.polygon(&this.points, Paint::Stroke { color, width }),
            false => canvas.line(&this.points, width, color),
        }
        Ok(())
    }

    fn setup_warnings(&self, _: &Tree, _: NodeId) -> Vec<String> {
        let warning = match self.points.len() {
            0 | 1 => "It needs two points or more. Click the plus in the viewport to add one.",
            _ if self.width <= 0.0 => "It has no width, so it shows nothing.",
            _ => return Vec::new(),
        };
        vec![warning.into()]
    }
}
