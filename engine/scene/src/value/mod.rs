//! The values that properties, metadata and signal arguments hold.

mod cells;
mod color;
mod symbol;
mod typed;
mod types;

use std::fmt;
use std::sync::Arc;

use glam::DVec2;

pub use cells::{Cell, Cells, Chunk, TileId, Turn};
pub use color::Color;
pub use symbol::{StaticSymbol, Symbol};
pub use typed::Typed;
pub use types::{Choices, Type};

use crate::{NodeId, Resource, file};

/// A value. `R` is how it refers to nodes and resources: by [`Handle`] in a tree, and by
/// [`crate::Link`] in a scene's records.
#[derive(Debug, Clone, Default)]
pub enum Value<R = Handle> {
    /// False, nothing and the empty list, as in Lisp.
    #[default]
    Nil,
    True,
    Integer(i64),
    Ratio(i64, i64),
    /// Held wide, so that a `0.1` typed for a double property means `0.1d0`.
    Single(f64),
    Double(f64),
    String(Arc<str>),
    Symbol(Symbol),
    Vector(DVec2),
    Color(Color),
    Cells(Cells),
    List(Arc<[Value<R>]>),
    Ref(R),
}

/// A live value's reference.
#[derive(Debug, Clone, PartialEq)]
pub enum Handle {
    Node(NodeId),
    Resource(Resource),
}

/// What a [`Type`] needs to know of a reference.
pub trait Reference: Clone {
    fn is_node(&self) -> bool;
    /// Whether this is a resource, and of `class` as far as can be told.
    fn is_resource_of(&self, class: Symbol) -> bool;
    fn describe(&self) -> String;
}

impl Reference for Handle {
    fn is_node(&self) -> bool {
        matches!(self, Self::Node(_))
    }

    fn is_resource_of(&self, class: Symbol) -> bool {
        matches!(self, Self::Resource(resource) if resource.class().is_a(class))
    }

    fn describe(&self) -> String {
        match self {
            Self::Node(_) => "a node".into(),
            Self::Resource(resource)
                if let Some(path) = resource.path()
                    && resource.is_placeholder() =>
            {
                format!("{path}, which cannot be loaded")
            }
            Self::Resource(resource) => format!("a resource of class {}", resource.class_name()),
        }
    }
}

impl<R> Value<R> {
    pub fn is_nil(&self) -> bool {
        matches!(self, Self::Nil)
    }

    /// Any real number, as a double.
    pub fn as_real(&self) -> Option<f64> {
        match *self {
            Self::Integer(n) => Some(n as f64),
            Self::Ratio(numerator, denominator) => Some(numerator as f64 / denominator as f64),
            Self::Single(x) | Self::Double(x) => Some(x),
            _ => None,
        }
    }

    /// The same value with each reference, at any depth, replaced by what `map` makes of it.
    pub fn try_map_refs<S, E>(
        &self,
        map: &mut impl FnMut(&R) -> Result<Value<S>, E>,
    ) -> Result<Value<S>, E> {
        Ok(match self {
            Self::Nil => Value::Nil,
            Self::True => Value::True,
            Self::Integer(n) => Value::Integer(*n),
            Self::Ratio(numerator, denominator) => Value::Ratio(*numerator, *denominator),
            Self::Single(x) => Value::Single(*x),
            Self::Double(x) => Value::Double(*x),
            Self::String(text) => Value::String(text.clone()),
            Self::Symbol(symbol) => Value::Symbol(*symbol),
            Self::Vector(vector) => Value::Vector(*vector),
            Self::Color(color) => Value::Color(*color),
            Self::Cells(cells) => Value::Cells(cells.clone()),
            Self::List(items) => Value::List(
                items.iter().map(|item| item.try_map_refs(map)).collect::<Result<_, E>>()?,
            ),
            Self::Ref(reference) => map(reference)?,
        })
    }

    pub fn map_refs<S>(&self, mut map: impl FnMut(&R) -> Value<S>) -> Value<S> {
        let Ok(value) = self.try_map_refs(&mut |r| Ok::<_, std::convert::Infallible>(map(r)));
        value
    }

    /// Whether `test` holds for a reference at any depth.
    pub fn any_ref(&self, test: &mut impl FnMut(&R) -> bool) -> bool {
        match self {
            Self::Ref(reference) => test(reference),
            Self::List(items) => items.iter().any(|item| item.any_ref(test)),
            _ => false,
        }
    }

    /// Equality, with references compared by `same`.
    pub fn equals_by(&self, other: &Self, same: &mut dyn FnMut(&R, &R) -> bool) -> bool {
        match (self, other) {
            (Self::Nil, Self::Nil) | (Self::True, Self::True) => true,
            (Self::Integer(a), Self::Integer(b)) => a == b,
            (Self::Ratio(a, b), Self::Ratio(c, d)) => (a, b) == (c, d),
            (Self::Single(a), Self::Single(b)) => *a as f32 == *b as f32,
            (Self::Double(a), Self::Double(b)) => a == b,
            (Self::String(a), Self::String(b)) => a == b,
            (Self::Symbol(a), Self::Symbol(b)) => a == b,
            (Self::Vector(a), Self::Vector(b)) => a == b,
            (Self::Color(a), Self::Color(b)) => a == b,
            (Self::Cells(a), Self::Cells(b)) => a == b,
            (Self::List(a), Self::List(b)) => {
                a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| a.equals_by(b, same))
            }
            (Self::Ref(a), Self::Ref(b)) => same(a, b),
            _ => false,
        }
    }
}

impl<R: Reference> Value<R> {
    pub fn holds_node(&self) -> bool {
        self.any_ref(&mut R::is_node)
    }
}

impl Value {
    /// The same value with each node replaced by what `map` gives, or by nil.
    pub(crate) fn map_nodes(&self, map: impl Fn(NodeId) -> Option<NodeId>) -> Self {
        self.map_refs(|handle| match handle {
            Handle::Node(id) => map(*id).to_value(),
            Handle::Resource(_) => Self::Ref(handle.clone()),
        })
    }

    /// Whether a node with this value differs in nothing from one with `default`. Each node has a
    /// default resource of its own, so embedded resources are compared by their content.
    pub fn matches_default(&self, default: &Self) -> bool {
        self.equals_by(default, &mut |a, b| match (a, b) {
            (Handle::Resource(a), Handle::Resource(b)) => a.same_content(b),
            _ => a == b,
        })
    }
}

impl<R: PartialEq> PartialEq for Value<R> {
    fn eq(&self, other: &Self) -> bool {
        self.equals_by(other, &mut R::eq)
    }
}

/// As a scene file spells it, but for references, which are described.
impl<R: Reference> fmt::Display for Value<R> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut text = String::new();
        file::write_value(&mut text, self, &mut |out, r| out.push_str(&r.describe()));
        f.write_str(&text)
    }
}
