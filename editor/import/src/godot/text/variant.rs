//! The values of Godot's files.

use std::rc::Rc;

use glam::{DVec2, dvec2};
use pyssel_scene::Color;
use pyssel_scene_2d::Rect;
use rustc_hash::FxHashMap;

#[derive(Debug, Clone, PartialEq, Default)]
pub enum Variant {
    #[default]
    Null,
    Bool(bool),
    Integer(i64),
    Float(f64),
    /// A `String` or a `StringName`.
    Text(Rc<str>),
    NodePath(Rc<str>),
    Bytes(Rc<[u8]>),
    /// `Vector2(1, 2)`, `Color(…)`, `PackedVector2Array(…)` and their like, by that name.
    Numbers(Rc<str>, Rc<[f64]>),
    Array(Rc<[Variant]>),
    Dictionary(Rc<[(Variant, Variant)]>),
    /// `Object(InputEventKey, "keycode": 65)`.
    Object(Rc<str>, Rc<Properties>),
    /// `ExtResource("1")`.
    External(Rc<str>),
    /// `SubResource("1")`.
    Internal(Rc<str>),
    /// `Resource("res://a.tres")`.
    Path(Rc<str>),
    /// What a loader makes of those three: an index into its resources.
    Resource(usize),
}

impl Variant {
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) | Self::NodePath(text) => Some(text),
            _ => None,
        }
    }

    pub fn flag(&self) -> Option<bool> {
        match *self {
            Self::Bool(flag) => Some(flag),
            Self::Integer(whole) => Some(whole != 0),
            _ => None,
        }
    }

    /// Only a finite one, as no other can be saved.
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Integer(whole) => Some(whole as f64),
            Self::Float(real) => real.is_finite().then_some(real),
            _ => None,
        }
    }

    pub fn integer(&self) -> Option<i64> {
        match *self {
            Self::Integer(whole) => Some(whole),
            _ => self.number().map(|real| real as i64),
        }
    }

    /// Only if all are finite.
    pub fn numbers(&self) -> Option<&[f64]> {
        let Self::Numbers(_, numbers) = self else { return None };
        numbers.iter().all(|number| number.is_finite()).then_some(numbers)
    }

    fn parts<const N: usize>(&self, of: &str) -> Option<[f64; N]> {
        let is_named = matches!(self, Self::Numbers(name, _) if name.starts_with(of));
        self.numbers().filter(|_| is_named)?.try_into().ok()
    }

    pub fn vector(&self) -> Option<DVec2> {
        self.parts("Vector2").map(DVec2::from)
    }

    pub fn color(&self) -> Option<Color> {
        let [r, g, b, a] = self.parts("Color")?.map(|part| part.clamp(-1e6, 1e6) as f32);
        Some(Color::rgba(r, g, b, a))
    }

    pub fn rect(&self) -> Option<Rect> {
        self.parts("Rect2").map(|[x, y, width, height]| Rect::new(x, y, width, height))
    }

    pub fn points(&self) -> Option<Vec<DVec2>> {
        match self {
            Self::Numbers(name, _) if **name == *"PackedVector2Array" => {
                Some(self.numbers()?.chunks_exact(2).map(|xy| dvec2(xy[0], xy[1])).collect())
            }
            Self::Array(items) => items.iter().map(Self::vector).collect(),
            _ => None,
        }
    }

    pub fn resource(&self) -> Option<usize> {
        if let Self::Resource(id) = *self { Some(id) } else { None }
    }

    fn weight(&self) -> u64 {
        match self {
            Self::Text(text) => text.len() as u64,
            Self::Numbers(_, numbers) => 16 * numbers.len() as u64,
            Self::Array(items) => items.iter().map(|item| 32 + item.weight()).sum(),
            Self::Dictionary(all) => all.iter().map(|(a, b)| 96 + a.weight() + b.weight()).sum(),
            Self::Object(_, properties) => properties.weight(),
            _ => 0,
        }
    }

    /// Empty unless it is an array.
    pub fn items(&self) -> &[Variant] {
        if let Self::Array(items) = self { items } else { &[] }
    }

    /// A dictionary's value for a key, or null.
    pub fn entry(&self, key: &str) -> &Variant {
        let Self::Dictionary(entries) = self else { return &Self::Null };
        let found = entries.iter().find(|(own, _)| own.text() == Some(key));
        found.map_or(&Self::Null, |(_, value)| value)
    }
}

/// Values by name, in the order that they came. A name given twice has its last value.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Properties {
    entries: Vec<(Rc<str>, Variant)>,
    places: FxHashMap<Rc<str>, usize>,
}

impl Properties {
    pub fn set(&mut self, name: impl Into<Rc<str>>, value: Variant) {
        let name = name.into();
        match *self.places.entry(name.clone()).or_insert(self.entries.len()) {
            place if place < self.entries.len() => self.entries[place].1 = value,
            _ => self.entries.push((name, value)),
        }
    }

    /// Null if there is none.
    pub fn get(&self, name: &str) -> &Variant {
        self.places.get(name).map_or(&Variant::Null, |&place| &self.entries[place].1)
    }

    /// Empty if there is none.
    pub fn text(&self, name: &str) -> &str {
        self.get(name).text().unwrap_or_default()
    }

    /// Those whose names start with `prefix`, without it.
    pub fn below<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = (&'a str, &'a Variant)> {
        self.iter().filter_map(move |(name, value)| Some((name.strip_prefix(prefix)?, value)))
    }

    /// Takes those of the names that `other` has.
    pub fn copy(&mut self, other: &Self, names: &[&str]) {
        for &name in names.iter().filter(|name| other.has(name)) {
            self.set(name, other.get(name).clone());
        }
    }

    /// About how many bytes converting them takes.
    pub fn weight(&self) -> u64 {
        self.iter().map(|(_, value)| 64 + value.weight()).sum()
    }

    pub fn has(&self, name: &str) -> bool {
        self.places.contains_key(name)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Rc<str>, &Variant)> {
        self.entries.iter().map(|(name, value)| (name, value))
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Variant> {
        self.entries.iter_mut().map(|(_, value)| value)
    }
}
