use glam::{DAffine2, DVec2};
use pyssel_scene::Node;

use super::CanvasItem;

/// A node with a position, a rotation and a scale, which its children follow.
#[derive(Node)]
#[class(name = "pyssel/scene-2d:node-2d", icon = "circle-dot")]
pub struct Node2D {
    #[base]
    pub item: CanvasItem,
    /// Where it stands, in pixels from its parent, with y downward.
    #[property]
    pub position: DVec2,
    /// How far it is turned clockwise. Files and code give it in radians.
    #[property(angle)]
    pub rotation: f64,
    /// How much it is stretched along its own axes. A negative part mirrors it.
    #[property]
    pub scale: DVec2,
    /// How far its y axis leans clockwise. Files and code give it in radians.
    #[property(angle)]
    pub skew: f64,
}

impl Node2D {
    pub fn at(position: DVec2) -> Self {
        Self { position, ..Self::default() }
    }

    /// From its own space to its parent's.
    #[inline]
    pub fn transform(&self) -> DAffine2 {
        // Most nodes are not turned, and a sine costs more than the rest of placing one.
        if self.rotation == 0.0 && self.skew == 0.0 {
            return DAffine2 { translation: self.position, ..DAffine2::from_scale(self.scale) };
        }
        let x_axis = DVec2::from_angle(self.rotation);
        let leaning =
            if self.skew == 0.0 { x_axis } else { DVec2::from_angle(self.rotation + self.skew) };
        DAffine2::from_cols(x_axis * self.scale.x, leaning.perp() * self.scale.y, self.position)
    }
}

impl Default for Node2D {
    fn default() -> Self {
        Self {
            item: CanvasItem::default(),
            position: DVec2::ZERO,
            rotation: 0.0,
            scale: DVec2::ONE,
            skew: 0.0,
        }
    }
}
