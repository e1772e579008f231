//! Defaults, which are made anew for each object.

use pyssel_scene::{Class, Color, DVec2, Handle, Resource, Symbol, Type, Value};

use super::Scripted;

#[derive(Clone)]
pub enum Recipe {
    Value(Value),
    /// A new resource, with some of its properties.
    Resource(&'static Class, Vec<(Symbol, Recipe)>),
}

impl Recipe {
    pub fn resources_made(&self) -> usize {
        let Self::Resource(class, properties) = self else { return 0 };
        let own = class.extension::<Scripted>().map_or(0, |scripted| scripted.resources_made);
        1 + own + properties.iter().map(|(_, recipe)| recipe.resources_made()).sum::<usize>()
    }

    #[inline]
    pub fn make(&self) -> Value {
        match self {
            Self::Value(value) => value.clone(),
            Self::Resource(class, properties) => {
                let resource = Resource::of_class(class);
                for (name, recipe) in properties {
                    resource
                        .set_property(*name, recipe.make())
                        .expect("checked when it was linked");
                }
                Value::Ref(Handle::Resource(resource))
            }
        }
    }
}

impl PartialEq for Recipe {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Value(a), Self::Value(b)) => a == b,
            (Self::Resource(a, ours), Self::Resource(b, theirs)) => {
                std::ptr::eq(*a, *b) && ours == theirs
            }
            _ => false,
        }
    }
}

/// The default of a property that is given none.
pub fn zero(value_type: &Type) -> Value {
    match value_type {
        Type::Integer { min, max } => Value::Integer(0.max(*min).min(*max)),
        Type::Single | Type::Double => Value::Double(0.0),
        Type::String => Value::String("".into()),
        Type::Choice(choices) => Value::Symbol(choices.options[0]),
        Type::Vector => Value::Vector(DVec2::ZERO),
        Type::Color => Value::Color(Color::WHITE),
        _ => Value::Nil,
    }
}
