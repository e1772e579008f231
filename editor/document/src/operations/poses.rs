//! Where 2D nodes stand.

use glam::{DAffine2, DVec2};
use pyssel_scene::{RecordId, Result, Typed, Value};
use pyssel_scene_2d::{CanvasItem, Node2D, Tree2D};

use crate::{Document, Holder};

impl Document {
    /// From the space that a node's position is in to the world.
    pub fn parent_transform(&self, id: RecordId) -> DAffine2 {
        let tree = self.mirror.tree();
        let parent = self.mirror.node(id).and_then(|node| tree[node].parent());
        let item = parent.filter(|&parent| tree.get::<CanvasItem>(parent).is_some());
        item.map_or(DAffine2::IDENTITY, |parent| tree.global_transform(parent))
    }

    /// The authored position, rotation and scale of a 2D node.
    pub fn pose(&mut self, id: RecordId) -> Option<Node2D> {
        self.mirror.tree().get::<Node2D>(self.mirror.node(id)?)?;
        let properties = self.inspect(Holder::Node(id)).ok()?.properties;
        let value = |name: &str| {
            Some(properties.iter().find(|state| state.property.name.name() == name)?.value.clone())
        };
        let (position, scale) =
            (DVec2::from_value(value("position")?)?, DVec2::from_value(value("scale")?)?);
        Some(Node2D { rotation: value("rotation")?.as_real()?, scale, ..Node2D::at(position) })
    }

    /// Gives a node the pose that it has after `change` of its parent's space.
    pub(super) fn keep_pose(
        &mut self,
        id: RecordId,
        pose: &Node2D,
        change: DAffine2,
    ) -> Result<()> {
        const ROUNDING: f64 = 1e-9;
        let (holder, moved) = (Holder::Node(id), change * pose.transform());
        if !moved.translation.abs_diff_eq(pose.position, ROUNDING) {
            self.set_property(holder, "position", Value::Vector(moved.translation.map(tidy)))?;
        }
        if !change.matrix2.abs_diff_eq(glam::DMat2::IDENTITY, ROUNDING)
            && moved.matrix2.determinant() != 0.0
        {
            let (scale, rotation, _) = moved.to_scale_angle_translation();
            self.set_property(holder, "rotation", Value::Double((rotation * 1e12).round() / 1e12))?;
            self.set_property(holder, "scale", Value::Vector(scale.map(tidy)))?;
        }
        Ok(())
    }
}

/// Keeps the noise of sines and inverses out of a position or a scale, and so out of the file.
pub fn tidy(number: f64) -> f64 {
    (number * 1e6).round() / 1e6 + 0.0
}
