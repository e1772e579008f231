//! What blocks. Tiled has no notion of that, but games have customs.

use super::model::{Custom, Property, Tile};
use crate::names;

/// As a class, a layer's name or a ticked property.
const SOLID: &[&str] = &["solid", "collision", "collider", "collide", "collidable", "obstacle"];
/// These often name a backdrop too.
const SOLID_SHAPES: &[&str] = &["wall", "ground"];
const ONE_WAY: &[&str] = &["one-way", "oneway"];
const BODY_TYPE: &[&str] = &["body-type", "collision-type"];
const STATIC: &[&str] = &["static", "fixed"];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Blocking {
    Nothing,
    Shapes,
    /// Tiles and tile objects too.
    All,
}

impl Blocking {
    pub fn named(name: &str) -> Self {
        match (is_among(name, SOLID), is_among(name, SOLID_SHAPES)) {
            (true, _) => Self::All,
            (_, true) => Self::Shapes,
            _ => Self::Nothing,
        }
    }
}

impl Custom {
    pub fn blocking(&self) -> Blocking {
        let is_static = self
            .has(BODY_TYPE, |own| matches!(own, Property::Text(text) if is_among(text, STATIC)));
        match is_static || self.has(SOLID, is_ticked) || self.is_one_way() {
            true => Blocking::All,
            false => Blocking::named(&self.class),
        }
    }

    pub fn is_one_way(&self) -> bool {
        is_among(&self.class, ONE_WAY) || self.has(ONE_WAY, is_ticked)
    }

    fn has(&self, names: &[&str], test: impl Fn(&Property) -> bool) -> bool {
        self.properties.iter().any(|(name, own)| test(own) && is_among(name, names))
    }
}

impl Tile {
    pub fn has_one_way_shape(&self) -> bool {
        self.shapes.iter().any(|shape| shape.custom.is_one_way())
    }
}

/// Early versions had only text.
fn is_ticked(property: &Property) -> bool {
    matches!(property, Property::Bool(true))
        || matches!(property, Property::Text(text) if &**text == "true")
}

fn is_among(name: &str, words: &[&str]) -> bool {
    let word = names::word(name, "");
    words.contains(&word.strip_suffix('s').unwrap_or(&word))
}
