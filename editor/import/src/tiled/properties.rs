//! Custom properties as metadata and as tiles' data.

use pyssel_scene::{Stored, Symbol, Value};

use super::model::{Properties, Property};
use crate::names::{self, Unique};
use crate::value::IntoStored;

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
