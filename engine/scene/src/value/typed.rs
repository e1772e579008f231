//! The Rust types that a property or an argument can have.

use glam::DVec2;

use super::{Cells, Color, Handle, Symbol, Type, Value};
use crate::NodeId;

/// A Rust type with a [`Type`]. `#[derive(Choice)]` makes an enum one.
pub trait Typed: Sized {
    fn value_type() -> Type;
    fn to_value(&self) -> Value;
    /// Takes a value that [`Type::conform`] has accepted.
    fn from_value(value: Value) -> Option<Self>;
}

macro_rules! typed {
    ($rust:ty, $ty:expr, |$this:ident| $to:expr, $pattern:pat => $from:expr) => {
        impl Typed for $rust {
            fn value_type() -> Type {
                $ty
            }

            #[inline]
            fn to_value(&self) -> Value {
                let $this = self;
                $to
            }

            #[inline]
            #[allow(unreachable_patterns, reason = "some types take every value")]
            fn from_value(value: Value) -> Option<Self> {
                match value {
                    $pattern => Some($from),
                    _ => None,
                }
            }
        }
    };
}

macro_rules! typed_integers {
    ($($rust:ty),*) => {$(
        typed!(
            $rust,
            Type::Integer { min: <$rust>::MIN.into(), max: <$rust>::MAX.into() },
            |n| Value::Integer((*n).into()),
            Value::Integer(n) => n.try_into().ok()?
        );
    )*};
}

typed_integers!(u8, u16, i32, u32, i64);
typed!(Value, Type::Any, |value| value.clone(), value => value);
typed!((), Type::Any, |_unit| Value::Nil, _ => ());
typed!(bool, Type::Bool, |b| if *b { Value::True } else { Value::Nil }, value => !value.is_nil());
typed!(f32, Type::Single, |x| Value::Single((*x).into()), Value::Single(x) => x as f32);
typed!(f64, Type::Double, |x| Value::Double(*x), Value::Double(x) => x);
typed!(String, Type::String, |s| Value::String(s.as_str().into()), Value::String(s) => s.to_string());
typed!(Symbol, Type::Symbol, |symbol| Value::Symbol(*symbol), Value::Symbol(symbol) => symbol);
typed!(DVec2, Type::Vector, |vector| Value::Vector(*vector), Value::Vector(vector) => vector);
typed!(Color, Type::Color, |color| Value::Color(*color), Value::Color(color) => color);
typed!(Cells, Type::Cells, |cells| Value::Cells(cells.clone()), Value::Cells(cells) => cells);
typed!(NodeId, Type::Node, |id| Value::Ref(Handle::Node(*id)), Value::Ref(Handle::Node(id)) => id);

impl<T: Typed> Typed for Option<T> {
    fn value_type() -> Type {
        Type::Optional(Box::new(T::value_type()))
    }

    fn to_value(&self) -> Value {
        self.as_ref().map_or(Value::Nil, T::to_value)
    }

    fn from_value(value: Value) -> Option<Self> {
        if value.is_nil() { Some(None) } else { T::from_value(value).map(Some) }
    }
}

impl<T: Typed> Typed for Vec<T> {
    fn value_type() -> Type {
        Type::List(Box::new(T::value_type()))
    }

    fn to_value(&self) -> Value {
        Value::List(self.iter().map(T::to_value).collect())
    }

    fn from_value(value: Value) -> Option<Self> {
        let Value::List(items) = value else { return None };
        items.iter().cloned().map(T::from_value).collect()
    }
}
