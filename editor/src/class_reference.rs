//! What the reference says of classes, in the Classes tab and in the manual.

use pyssel::script::to_luau;
use pyssel::{Class, Registry, Type, Value};

pub struct Member {
    /// As a script writes it.
    pub name: String,
    /// Its type and default, or its arguments.
    pub kind: String,
    pub documentation: &'static str,
}

/// Each under its parent.
pub fn classes(registry: &Registry) -> Vec<&'static Class> {
    let mut classes = registry.classes();
    classes.sort_by_cached_key(|class| {
        let mut lineage: Vec<_> = class.lineage().map(|own| own.name.name()).collect();
        lineage.reverse();
        (class.kind as u8, lineage)
    });
    classes
}

/// A class's own members, under their titles. What it inherits is its ancestors' to tell.
pub fn sections(class: &'static Class) -> [(&'static str, Vec<Member>); 3] {
    let member =
        |name: &str, kind, documentation| Member { name: to_luau(name), kind, documentation };
    let fresh = (class.construct)();
    let properties = class.properties.iter().filter(|property| property.owner == class.name);
    let properties = properties.map(|property| {
        let default = match property.get(&*fresh) {
            Value::Nil if property.value_type == Type::Bool => "false".into(),
            other => shown(&other),
        };
        let kind = format!("{}; by default {default}", in_words(&property.value_type));
        member(property.name.name(), kind, property.documentation)
    });
    let signals = class.signals[class.parent.map_or(0, |parent| parent.signals.len())..].iter();
    let signals =
        signals.map(|own| member(own.name.name(), arguments(&own.arguments), own.documentation));
    let methods = class.methods[class.parent.map_or(0, |parent| parent.methods.len())..].iter();
    let methods =
        methods.map(|own| member(own.name.name(), arguments(&own.arguments), own.documentation));
    [
        ("Properties", properties.collect()),
        ("Signals", signals.collect()),
        ("Methods", methods.collect()),
    ]
}

fn arguments(arguments: &[(&str, Type)]) -> String {
    let each: Vec<_> = arguments
        .iter()
        .map(|(name, value_type)| format!("{name}: {}", in_words(value_type)))
        .collect();
    format!("({})", each.join("; "))
}

/// As its `Display`, less how a scene file spells it.
fn in_words(value_type: &Type) -> String {
    match value_type {
        Type::Bool => "true or false".into(),
        Type::Vector => "a vector".into(),
        Type::Color => "a colour".into(),
        Type::Cells => "tile cells".into(),
        Type::Resource(class) => format!("a resource of class {}", class.name()),
        Type::Optional(inner) => format!("{}, or nil", in_words(inner)),
        Type::List(item) => format!("a list, each item {}", in_words(item)),
        other => other.to_string(),
    }
}

fn shown(value: &Value) -> String {
    match value {
        Value::Single(number) | Value::Double(number) => number.to_string(),
        Value::Vector(vector) => format!("({}, {})", vector.x, vector.y),
        Value::Color(color) => format!("#{:08x}", u32::from_be_bytes(color.to_bytes())),
        Value::True => "true".into(),
        Value::Cells(cells) if cells.is_empty() => "empty".into(),
        Value::List(items) if items.is_empty() => "empty".into(),
        Value::List(items) => Vec::from_iter(items.iter().map(shown)).join(", "),
        other => other.to_string(),
    }
}
