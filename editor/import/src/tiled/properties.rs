//! Custom properties as metadata and as tiles' data, and the few names that games agree on.

use pyssel_scene::{Stored, Symbol, Value};

use super::model::{Custom, Properties, Property, Tile};
use crate::names::{self, Unique};
use crate::value::IntoStored;

/// As a class, a layer's name or a ticked property, these mean that something blocks.
pub const SOLID: &[&str] = &[
    "solid",
    "solids",
    "collision",
    "collisions",
    "collider",
    "colliders",
    "collides",
    "collidable",
    "wall",
    "walls",
    "ground",
    "obstacle",
    "obstacles",
];
const ONE_WAY: &[&str] = &["one-way", "oneway"];

/// The class comes first, as `:class`. `object` gives the reference to an object.
pub fn entries(
    class: &str,
    properties: &Properties,
    object: &mut dyn FnMut(u32) -> Stored,
) -> Vec<(Symbol, Stored)> {
    let mut keys = Unique::default();
    let class = (!class.is_empty()).then(|| ("class", class.stored()));
    let own = properties.iter().map(|(name, own)| (name.as_str(), stored(own, object)));
    let keyed = |(name, value)| (Symbol::keyword(&keys.take(&names::word(name, "unnamed"))), value);
    class.into_iter().chain(own).map(keyed).collect()
}

fn stored(property: &Property, object: &mut dyn FnMut(u32) -> Stored) -> Stored {
    match property {
        Property::Bool(flag) => flag.stored(),
        Property::Integer(number) => number.stored(),
        Property::Real(number) => number.stored(),
        Property::Text(text) => (&**text).stored(),
        Property::Color(color) => color.stored(),
        Property::Object(0) => Value::Nil,
        Property::Object(id) => object(*id),
        Property::Class(class, members) => {
            let entries = entries(class, members, object).into_iter();
            Value::List(entries.flat_map(|(key, value)| [key.stored(), value]).collect())
        }
        Property::List(items) => {
            Value::List(items.iter().map(|item| stored(item, object)).collect())
        }
    }
}

pub fn is_among(name: &str, words: &[&str]) -> bool {
    words.contains(&&*names::word(name, ""))
}

/// Whether a property of one of those names is ticked. Early versions had only text.
pub fn is_marked(properties: &Properties, words: &[&str]) -> bool {
    let is_true = |own: &Property| {
        matches!(own, Property::Bool(true)) || *own == Property::Text("true".into())
    };
    properties.iter().any(|(name, own)| is_among(name, words) && is_true(own))
}

impl Custom {
    pub fn is_solid(&self) -> bool {
        self.says(SOLID) || self.is_one_way()
    }

    pub fn is_one_way(&self) -> bool {
        self.says(ONE_WAY)
    }

    fn says(&self, words: &[&str]) -> bool {
        is_among(&self.class, words) || is_marked(&self.properties, words)
    }
}

pub fn is_one_way(tile: &Tile) -> bool {
    tile.custom.is_one_way() || tile.shapes.iter().any(|shape| shape.custom.is_one_way())
}
