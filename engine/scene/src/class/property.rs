use super::Object;
use crate::{Error, Reference, Result, Symbol, Type, Value};

/// A field that scenes keep and the inspector shows.
#[derive(Clone)]
pub struct Property {
    /// A keyword, as `:position`.
    pub name: Symbol,
    /// The class that declared it.
    pub owner: Symbol,
    pub value_type: Type,
    pub hint: Option<Hint>,
    pub documentation: &'static str,
    pub read: &'static (dyn Fn(&dyn Object) -> Option<Value> + Sync),
    /// Takes a value of the property's type, in the type's own form.
    pub write: &'static (dyn Fn(&mut dyn Object, Value) -> Option<()> + Sync),
}

/// How to edit a property. A hint guides the inspector and the viewport, and refuses nothing.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Hint {
    Range {
        min: f64,
        max: f64,
        step: Option<f64>,
    },
    /// The names of an integer's bits, lowest first.
    Flags(&'static [&'static str]),
    /// An integer's bits are physics layers, which the project names.
    Layers,
    /// Radians, shown as degrees.
    Angle,
    Multiline,
    /// A path in the project, to a file with one of these extensions, or any if there are none.
    File(&'static [&'static str]),
    /// A vector, or each of a list of them, is a place in the node's own space.
    Point,
    /// A vector is a place in the world, wherever the node stands.
    WorldPoint,
    /// A vector is the size of a rectangle whose centre is the node.
    Size,
    /// A vector is the far corner of a rectangle that starts at the node.
    Corner,
    /// A number is the radius of a circle about the node.
    Radius,
    /// A list of vectors is the corners of a closed shape.
    Polygon,
    /// A list of vectors is the corners of an open line.
    Polyline,
    /// A list of vectors is a Bézier curve: a point, then two controls and a point for each piece.
    Curve,
    /// A vector shifts all that the node draws, so its pivot can move while its picture stays.
    Offset,
}

impl Property {
    /// Its value in `object`, or nil if the object's class lacks the property.
    pub fn get(&self, object: &dyn Object) -> Value {
        (self.read)(object).unwrap_or_default()
    }

    /// Sets it in `object`, whose class is named in a refusal as `class`.
    pub fn set(&self, class: Symbol, object: &mut dyn Object, mut value: Value) -> Result<()> {
        self.conform(class, &mut value)?;
        (self.write)(object, value)
            .ok_or_else(|| Error::new(format!("{class} has no property {}", self.name)))
    }

    /// Puts `value` in the form of the property's type, or refuses it in that type's words.
    #[inline]
    pub fn conform<R: Reference>(&self, class: Symbol, value: &mut Value<R>) -> Result<()> {
        if self.value_type.conform(value) {
            return Ok(());
        }
        Err(self.value_type.refusal(format_args!("{class}'s {}", self.name), value))
    }
}
