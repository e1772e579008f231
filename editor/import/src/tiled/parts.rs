//! Nodes before they are in a scene, so that an instance can be compared with its template.

use glam::DVec2;
use pyssel_scene::{Declared, ProjectPath, RecordId, Result, Stored, Symbol};
use pyssel_scene_2d::{SpriteAnimation, SpriteFrame, SpriteFrames};

use crate::scene::{Kind, Scene};
use crate::value::IntoStored;

/// An animation's speed, in frames a second.
const SPEED: f64 = 10.0;

/// Parts of one class always have the same properties, in the same order.
pub struct Part {
    pub class: Symbol,
    pub name: String,
    pub fields: Vec<(&'static str, Field)>,
    pub children: Vec<Part>,
}

#[derive(PartialEq)]
pub enum Field {
    Plain(Stored),
    File(ProjectPath),
    Frames(Vec<Frame>),
}

#[derive(PartialEq)]
pub struct Frame {
    pub image: ProjectPath,
    pub corner: DVec2,
    pub size: DVec2,
    pub seconds: f64,
}

impl Part {
    pub fn of<T: Declared>(name: &str) -> Self {
        Self { class: T::class().name, name: name.into(), fields: Vec::new(), children: Vec::new() }
    }

    pub fn set(self, name: &'static str, value: impl IntoStored) -> Self {
        self.field(name, Field::Plain(value.stored()))
    }

    pub fn field(mut self, name: &'static str, field: Field) -> Self {
        self.fields.push((name, field));
        self
    }

    pub fn with(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    /// Gives a node of its class its properties and children.
    pub fn fill(&self, scene: &mut Scene, node: RecordId) -> Result<()> {
        for (name, field) in &self.fields {
            field.set(scene, node, name);
        }
        for child in &self.children {
            let id = scene.add(node, Kind::Class(child.class), &child.name)?.id;
            child.fill(scene, id)?;
        }
        Ok(())
    }

    /// Whether overrides alone can make this of `base`.
    pub fn is_shaped_as(&self, base: &Self) -> bool {
        let classes = |own: &Self| Vec::from_iter(own.children.iter().map(|child| child.class));
        self.class == base.class && classes(self) == classes(base)
    }

    /// Overrides, in an instance of `base`, what differs.
    pub fn override_in(&self, base: &Self, scene: &mut Scene, instance: RecordId) {
        for (name, field) in self.changes_from(base) {
            field.set(scene, instance, name);
        }
        for (child, base) in self.children.iter().zip(&base.children) {
            for (name, field) in child.changes_from(base) {
                let change = scene.change(instance, &base.name).id;
                field.set(scene, change, name);
            }
        }
    }

    fn changes_from<'a>(
        &'a self,
        base: &'a Self,
    ) -> impl Iterator<Item = &'a (&'static str, Field)> {
        self.fields.iter().filter(|own| !base.fields.contains(own))
    }
}

impl Field {
    fn set(&self, scene: &mut Scene, node: RecordId, name: &'static str) {
        let value = match self {
            Self::Plain(value) => value.clone(),
            Self::File(path) => scene.file(path),
            Self::Frames(frames) => {
                let frames = Vec::from_iter(frames.iter().map(|frame| frame.embed(scene)));
                let animation = [("speed", SPEED.stored()), ("frames", frames.stored())];
                let animation = scene.embed(SpriteAnimation::class().name, animation);
                scene.embed(SpriteFrames::class().name, [("animations", vec![animation].stored())])
            }
        };
        scene.node(node).set(name, value);
    }
}

impl Frame {
    fn embed(&self, scene: &mut Scene) -> Stored {
        let properties = [
            ("texture", scene.file(&self.image)),
            ("corner", self.corner.stored()),
            ("size", self.size.stored()),
            ("duration", (self.seconds * SPEED).stored()),
        ];
        scene.embed(SpriteFrame::class().name, properties)
    }
}
