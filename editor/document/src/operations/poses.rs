//! Where 2D nodes stand.

use glam::{DAffine2, DVec2};
use pyssel_scene::{Class, RecordId, RecordKind, Result, Symbol, Value};
use pyssel_scene_2d::{CanvasItem, Node2D, Tree2D};

use crate::edit::Edit;
use crate::{Anchored, Document, Holder};

/// A 2D node's place in its parent's space.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pose {
    pub position: DVec2,
    pub rotation: f64,
    pub scale: DVec2,
}

/// A node as it stood when it was taken hold of, with all that setting its pose needs to know.
pub struct Posed {
    pub id: RecordId,
    /// From the space that its pose is in to the world.
    pub space: DAffine2,
    pub pose: Pose,
    /// `None` for a node of an unknown class, whose defaults are unknown too.
    defaults: Option<(&'static Class, Pose)>,
    /// A control's position is kept in its offsets.
    control: Option<Box<Anchored>>,
}

impl Posed {
    /// Its pose after a shift in the world. A part that does not move keeps all its digits.
    pub fn shifted(&self, by: DVec2) -> Pose {
        let (was, shift) = (self.pose.position, self.space.matrix2.inverse() * by);
        let is_still = shift.map(tidy).cmpeq(DVec2::ZERO);
        Pose { position: DVec2::select(is_still, was, (was + shift).map(tidy)), ..self.pose }
    }
}

impl Pose {
    fn names() -> [Symbol; 3] {
        ["position", "rotation", "scale"].map(Symbol::from)
    }

    fn values<R>(&self) -> [Value<R>; 3] {
        [Value::Vector(self.position), Value::Double(self.rotation), Value::Vector(self.scale)]
    }

    /// With each part that `values` has of the right type.
    fn with<R>(self, [position, rotation, scale]: [Option<&Value<R>>; 3]) -> Self
    where
        R: pyssel_scene::Reference,
    {
        let vector = |value: Option<&Value<R>>, otherwise| match value {
            Some(Value::Vector(vector)) => *vector,
            _ => otherwise,
        };
        Self {
            position: vector(position, self.position),
            rotation: rotation.and_then(Value::as_real).unwrap_or(self.rotation),
            scale: vector(scale, self.scale),
        }
    }
}

impl Document {
    /// Those of `ids` that are 2D nodes or free controls, in a space that has not been scaled to nothing.
    pub fn take_poses(&mut self, ids: &[RecordId]) -> Vec<Posed> {
        let names = Pose::names();
        // Finding an instance's defaults makes a whole scene, so those of one kind share them.
        let mut by_kind: Vec<(RecordKind, Pose)> = Vec::new();
        let mut last_space = None;
        let take = |&id: &RecordId| {
            let node = self.mirror.node(id)?;
            if self.mirror.tree().get::<Node2D>(node).is_none() {
                let control @ Anchored { space, pose, .. } = self.anchored(id)?;
                return Some(Posed {
                    id,
                    space,
                    pose,
                    defaults: None,
                    control: Some(control.into()),
                });
            }
            let (kind, parent) = (self.records[id].kind, self.records[id].parent);
            let default = match by_kind.iter().find(|(other, _)| *other == kind) {
                Some(&(_, pose)) => pose,
                None => {
                    let pose = self.default_pose(id)?;
                    by_kind.extend((kind != RecordKind::Change).then_some((kind, pose)));
                    pose
                }
            };
            let space = match last_space {
                Some((of, space)) if of == parent && kind != RecordKind::Change => space,
                _ => self.parent_transform(id),
            };
            last_space = (kind != RecordKind::Change).then_some((parent, space));
            let pose = default.with(names.map(|name| self.records[id].fields.get(name)));
            let defaults = self.mirror.known_class(id).map(|class| (class, default));
            (space.matrix2.determinant() != 0.0).then_some(Posed {
                id,
                space,
                pose,
                defaults,
                control: None,
            })
        };
        ids.iter().filter_map(take).collect()
    }

    /// Gives each node the pose that `new` says, with one edit for each, within the open gesture
    /// if there is one. A part that does not change is left as it was written.
    pub fn set_poses(&mut self, nodes: &[Posed], new: impl Fn(&Posed) -> Pose) -> Result<()> {
        let names = Pose::names();
        self.within_gesture("Move", |document| {
            for node in nodes {
                if let Some(control) = &node.control {
                    document.pose_control(control, new(node))?;
                    continue;
                }
                let mut fields = document.records[node.id].fields.clone();
                let now = node.defaults.map_or(node.pose, |(_, default)| default);
                let now = now.with(names.map(|name| fields.get(name))).values();
                for (part, value) in new(node).values().into_iter().enumerate() {
                    if value == now[part] {
                        continue;
                    }
                    let name = names[part];
                    let (place, is_kept) = match node.defaults {
                        Some((class, default)) => {
                            let place = fields.position(name);
                            let place = place.unwrap_or_else(|| fields.place_for(class, name));
                            (place, value != default.values()[part])
                        }
                        None => (fields.len(), true),
                    };
                    fields.set_at(place, name, is_kept.then_some(value));
                }
                document.edit(Edit::Fields(node.id, fields));
            }
            Ok(())
        })
    }

    /// Puts a node at a place in the world, if it has a position.
    pub fn place_at(&mut self, id: RecordId, place: DVec2) -> Result<()> {
        let node = self.take_poses(&[id]);
        self.set_poses(&node, |node| Pose {
            position: node.space.inverse().transform_point2(place).map(tidy),
            ..node.pose
        })
    }

    fn default_pose(&mut self, id: RecordId) -> Option<Pose> {
        let (class, defaults) = self.class_and_defaults(Holder::Node(id)).ok()?;
        let value = |name| Some(&defaults[class.properties.iter().position(|p| p.name == name)?]);
        let plain = Pose { position: DVec2::ZERO, rotation: 0.0, scale: DVec2::ONE };
        Some(plain.with(Pose::names().map(value)))
    }

    /// From the space that a node's position is in to the world.
    pub fn parent_transform(&self, id: RecordId) -> DAffine2 {
        let tree = self.mirror.tree();
        let node = self.mirror.node(id);
        let parent = node.and_then(|node| tree[node].parent());
        if let Some(stage) = tree.stage() {
            return stage.shown_space(tree, parent, node);
        }
        let item = parent.filter(|&parent| tree.get::<CanvasItem>(parent).is_some());
        item.map_or(DAffine2::IDENTITY, |parent| tree.global_transform(parent))
    }

    /// Gives nodes that have new parents the places in the world that they had in their old spaces.
    pub(super) fn stay_in_world(&mut self, old_spaces: &[(RecordId, DAffine2)]) -> Result<()> {
        const ROUNDING: f64 = 1e-9;
        let mut nodes = self.take_poses(&Vec::from_iter(old_spaces.iter().map(|(id, _)| *id)));
        let mut old_spaces = old_spaces.iter();
        for Posed { id, space, pose, .. } in &mut nodes {
            let Some((_, old)) = old_spaces.find(|(other, _)| other == id) else { break };
            if old == space {
                continue;
            }
            let change = space.inverse() * *old;
            let moved = change
                * DAffine2::from_scale_angle_translation(pose.scale, pose.rotation, pose.position);
            if moved.is_finite() && !moved.translation.abs_diff_eq(pose.position, ROUNDING) {
                pose.position = moved.translation.map(tidy);
            }
            if !change.matrix2.abs_diff_eq(glam::DMat2::IDENTITY, ROUNDING)
                && moved.matrix2.determinant().is_normal()
            {
                let (scale, rotation, _) = moved.to_scale_angle_translation();
                (pose.rotation, pose.scale) = ((rotation * 1e12).round() / 1e12, scale.map(tidy));
            }
        }
        self.set_poses(&nodes, |node| node.pose)
    }
}

/// Keeps the noise of sines and inverses out of a position or a scale, and so out of the file.
pub fn tidy(number: f64) -> f64 {
    (number * 1e6).round() / 1e6 + 0.0
}
