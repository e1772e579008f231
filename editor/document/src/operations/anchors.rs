//! Where controls stand. Only anchors and offsets are written, never what layout makes of them.

use glam::{DAffine2, DVec2};
use pyssel_scene::{RecordId, Result, Symbol, Value, refuse};
use pyssel_scene_2d::Rect;
use pyssel_ui::{AnchorPreset, Anchoring, Control};

use super::tidy;
use crate::{Document, Holder, Pose};

/// A control as it is laid out now.
#[derive(Clone, Copy)]
pub struct Anchored {
    pub id: RecordId,
    pub anchoring: Anchoring,
    /// In its parent's space, before it is turned and scaled.
    pub rect: Rect,
    pub minimum: DVec2,
    /// The size that its anchors are shares of.
    pub room: DVec2,
    /// From its parent's space to the world, and from its own to its parent's.
    pub space: DAffine2,
    pub transform: DAffine2,
    /// The position is its pivot's.
    pub pose: Pose,
}

impl Document {
    pub const CONTAINED: &str =
        "its container places it; change its size flags, its minimum size or its order instead";

    pub fn control(&self, id: RecordId) -> Option<&Control> {
        self.mirror.tree().get(self.mirror.node(id)?)
    }

    /// Whether a property does nothing for any selected node, as containers place them all.
    pub fn is_overruled(&self, name: Symbol) -> bool {
        let overrules = |own: &Control| {
            own.is_contained()
                && own.anchoring().properties().iter().any(|(held, _)| *held == name.name())
        };
        self.selection.ids().iter().all(|&id| self.control(id).is_some_and(overrules))
    }

    /// `None` unless the node is a control that its anchors place.
    pub fn anchored(&self, id: RecordId) -> Option<Anchored> {
        let own = self.control(id).filter(|own| !own.is_contained())?;
        let (rect, space) = (own.rect(), self.parent_transform(id));
        let position = rect.min + own.pivot_offset;
        (space.matrix2.determinant() != 0.0).then_some(Anchored {
            id,
            anchoring: own.anchoring(),
            rect,
            minimum: own.minimum_size(),
            room: own.room(),
            space,
            transform: own.transform,
            pose: Pose { position, rotation: own.rotation, scale: own.scale },
        })
    }

    /// Within the open gesture if there is one. What does not change is left as it was written.
    pub fn set_anchoring(&mut self, id: RecordId, anchoring: Anchoring) -> Result<()> {
        let tidied = anchoring.properties().map(|(name, value)| match value {
            Value::Double(number) => (name, Value::Double(tidy(number))),
            other => (name, other),
        });
        self.set_changed("Place Control", id, tidied)
    }

    /// Puts the selected controls at a preset's place in their parents.
    pub fn apply_anchor_preset(&mut self, preset: AnchorPreset, keeps_place: bool) -> Result<()> {
        self.tree_mut().settle_interface();
        let selected = self.selection.ids().iter().filter(|&&id| !self.is_locked(id));
        let controls: Vec<_> = selected.filter_map(|&id| self.anchored(id)).collect();
        if controls.is_empty() {
            refuse!("select a control that is not locked, and not in a container");
        }
        self.transact("Set Anchors", |document| {
            controls.iter().try_for_each(|own| {
                // Where it stretched over its parent, it has no length of its own to keep.
                let was_stretched = own.anchoring.anchors.size().cmpgt(DVec2::ZERO);
                let size = DVec2::select(was_stretched, own.minimum, own.rect.size());
                let placed = Anchoring::of_preset(preset, size);
                let new = if keeps_place { placed.placed_at(own.rect, own.room) } else { placed };
                document.set_anchoring(own.id, new.hugging(own.minimum))
            })
        })
    }

    /// Shifts its offsets, so that it stays as it is anchored.
    pub(super) fn pose_control(&mut self, was: &Anchored, pose: Pose) -> Result<()> {
        let offsets = was.anchoring.offsets.moved(pose.position - was.pose.position);
        self.set_anchoring(was.id, Anchoring { offsets, ..was.anchoring })?;
        let turn =
            [("rotation", Value::Double(pose.rotation)), ("scale", Value::Vector(pose.scale))];
        self.set_changed("Move", was.id, turn)
    }

    fn set_changed(
        &mut self,
        label: &str,
        id: RecordId,
        properties: impl IntoIterator<Item = (&'static str, Value)>,
    ) -> Result<()> {
        self.within_gesture(label, |document| {
            for (name, value) in properties {
                let now = document
                    .mirror
                    .node(id)
                    .map(|node| document.mirror.tree().property(node, name));
                if now.transpose()?.as_ref() != Some(&value) {
                    document.set_property(Holder::Node(id), name, value)?;
                }
            }
            Ok(())
        })
    }
}
