//! The types of properties and arguments: what they accept, and how they say so.

use std::fmt;
use std::sync::Arc;

use super::{Cells, Reference, Symbol, Value};
use crate::Error;

#[derive(Debug, Clone, PartialEq)]
pub enum Type {
    Any,
    Bool,
    Integer {
        min: i64,
        max: i64,
    },
    Single,
    Double,
    String,
    Symbol,
    Choice(Choices),
    Vector,
    Color,
    /// What a tile layer is painted with.
    Cells,
    Node,
    /// A resource of the named class, or of one below it.
    Resource(Symbol),
    Optional(Box<Type>),
    List(Box<Type>),
}

/// The keywords that a choice is among.
#[derive(Debug, Clone, PartialEq)]
pub struct Choices {
    /// What one of them is called, as in "a grow direction".
    pub noun: String,
    pub options: Vec<Symbol>,
}

impl Type {
    /// Whether `value` is of this type. If so it is put in the type's own form: any real serves
    /// for a float, and `nil` for the empty list. A float that no file could hold is of no type.
    pub fn conform<R: Reference>(&self, value: &mut Value<R>) -> bool {
        match (self, &*value) {
            (Self::Double, _) => conform_real(value, |x| x.is_finite().then_some(Value::Double(x))),
            (Self::Single, _) => conform_real(value, |x| {
                (x as f32).is_finite().then_some(Value::Single(f64::from(x as f32)))
            }),
            (Self::Vector | Self::Any, Value::Vector(vector)) => vector.is_finite(),
            (Self::Color | Self::Any, Value::Color(color)) => {
                color.to_array().iter().all(|part| part.is_finite())
            }
            (Self::Cells | Self::Any, Value::Cells(cells)) => {
                cells.chunks().len() <= Cells::MAX_CHUNKS
            }
            (Self::Cells, Value::Nil) => {
                *value = Value::Cells(Cells::default());
                true
            }
            (Self::Optional(_), Value::Nil)
            | (Self::Bool, Value::Nil | Value::True)
            | (Self::String, Value::String(_))
            | (Self::Symbol, Value::Symbol(_)) => true,
            (Self::Optional(inner), _) => inner.conform(value),
            (Self::Integer { min, max }, Value::Integer(n)) => (min..=max).contains(&n),
            (Self::Choice(choices), Value::Symbol(symbol)) => choices.options.contains(symbol),
            (Self::Node, Value::Ref(reference)) => reference.is_node(),
            (Self::Resource(class), Value::Ref(reference)) => reference.is_resource_of(*class),
            (Self::List(_), Value::Nil) => {
                *value = Value::List(Arc::new([]));
                true
            }
            (Self::List(item), Value::List(_)) => conform_items(value, item),
            (Self::Any, Value::List(_)) => conform_items(value, self),
            (Self::Any, _) => value.as_real().is_none_or(f64::is_finite),
            _ => false,
        }
    }

    pub fn may_hold_node(&self) -> bool {
        match self {
            Self::Any | Self::Node => true,
            Self::Optional(inner) | Self::List(inner) => inner.may_hold_node(),
            _ => false,
        }
    }

    /// The error for `value`, which is not of this type, given to `subject`.
    pub fn refusal<R: Reference>(&self, subject: impl fmt::Display, value: &Value<R>) -> Error {
        const LONGEST_SHOWN: usize = 80;
        let mut shown = value.to_string();
        if let Some((end, _)) = shown.char_indices().nth(LONGEST_SHOWN) {
            shown.replace_range(end.., "…");
        }
        Error::new(format!("{subject} is {self}; not {shown}."))
    }
}

fn conform_real<R>(value: &mut Value<R>, make: impl Fn(f64) -> Option<Value<R>>) -> bool {
    value.as_real().and_then(make).map(|real| *value = real).is_some()
}

fn conform_items<R: Reference>(list: &mut Value<R>, item: &Type) -> bool {
    let Value::List(items) = list else { return false };
    // On a copy, as a list that is refused must stay as it was written.
    let mut conformed = items.to_vec();
    let fits = conformed.iter_mut().all(|value| item.conform(value));
    if fits {
        *items = conformed.into();
    }
    fits
}

/// The type in words, as "an integer from 0 to 255".
impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Any => f.write_str("any value that a file can hold"),
            Self::Bool => f.write_str("t or nil"),
            Self::Integer { min: i64::MIN, max: i64::MAX } => f.write_str("an integer"),
            Self::Integer { min, max: i64::MAX } => write!(f, "an integer from {min} up"),
            Self::Integer { min, max } => write!(f, "an integer from {min} to {max}"),
            Self::Single | Self::Double => f.write_str("a number"),
            Self::String => f.write_str("a string"),
            Self::Symbol => f.write_str("a symbol"),
            Self::Choice(Choices { noun, options }) => {
                let article = if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
                write!(f, "{article} {noun}")?;
                options.iter().enumerate().try_for_each(|(index, option)| match index {
                    0 => write!(f, ": {option}"),
                    _ if index + 1 == options.len() => write!(f, " or {option}"),
                    _ => write!(f, ", {option}"),
                })
            }
            Self::Vector => f.write_str("a vector, (:vector double-float x y)"),
            Self::Color => f.write_str("a colour, (:color r g b a)"),
            Self::Cells => {
                write!(f, "tile cells, (:cells …), in at most {} chunks", Cells::MAX_CHUNKS)
            }
            Self::Node => f.write_str("a node"),
            Self::Resource(class) => write!(f, "a resource of class {class}"),
            Self::Optional(inner) => write!(f, "nil or {inner}"),
            Self::List(item) => write!(f, "a list, each item {item}"),
        }
    }
}
