//! Custom properties.

use std::rc::Rc;

use pyssel_scene::Result;
use serde_json::Value;

use super::element::{Element, Form, color, real};
use crate::tiled::model::{Custom, Properties, Property};

/// `class_key` is the older of the two names that the owner's class has had.
pub fn custom(owner: Element, class_key: &str) -> Result<Custom> {
    let class = owner.text("class").or_else(|| owner.text(class_key)).unwrap_or_default().into();
    let properties = match owner.child("properties") {
        Some(own @ Element { form: Form::Json(Value::Object(_)), .. }) => {
            keyed(own, owner.child("propertytypes"))?
        }
        _ => listed(owner.list("properties", "property", "properties"))?,
    };
    Ok(Custom { class, properties })
}

pub fn listed(entries: Vec<Element>) -> Result<Properties> {
    entries.into_iter().map(|own| Ok((own.string("name"), property(own)?))).collect()
}

/// Early JSON has one object of values, and another of their types.
pub fn keyed(values: Element, types: Option<Element>) -> Result<Properties> {
    let Form::Json(Value::Object(entries)) = values.form else { return Ok(Properties::new()) };
    let entries = entries.iter().map(|(name, value)| {
        let kind = types.map(|types| types.string(name)).unwrap_or_default();
        Ok((name.clone(), from_json(values, &kind, String::new(), value)?))
    });
    entries.collect()
}

fn property(own: Element) -> Result<Property> {
    let kind = own.string("type");
    // The second is a project's spelling.
    let class =
        own.text("propertytype").or_else(|| own.text("propertyType")).unwrap_or_default().into();
    Ok(match (own.form, &*kind) {
        (Form::Json(entry), _) => from_json(own, &kind, class, &entry["value"])?,
        (_, "class") => {
            Property::Class(class, Rc::new(listed(own.list("properties", "property", ""))?))
        }
        (_, "list") => Property::List(
            own.children("item", "").into_iter().map(property).collect::<Result<_>>()?,
        ),
        _ => from_text(&kind, &own.get("value").unwrap_or_else(|| own.content())),
    })
}

fn from_json(holder: Element, kind: &str, class: String, value: &Value) -> Result<Property> {
    Ok(match value {
        Value::Object(_) => Property::Class(class, Rc::new(keyed(holder.json(value), None)?)),
        Value::Array(items) => {
            let item = |own| match holder.json(own) {
                typed if typed.text("type").is_some() && own.get("value").is_some() => {
                    property(typed)
                }
                _ => from_json(holder, "", String::new(), own),
            };
            Property::List(items.iter().map(item).collect::<Result<_>>()?)
        }
        Value::String(text) => from_text(kind, text),
        Value::Bool(flag) => Property::Bool(*flag),
        Value::Number(number) if kind.is_empty() => {
            from_text(if number.is_i64() { "int" } else { "float" }, &number.to_string())
        }
        Value::Number(number) => from_text(kind, &number.to_string()),
        Value::Null => from_text(kind, ""),
    })
}

/// What is not of its type stays text, so that nothing is lost.
pub fn from_text(kind: &str, text: &str) -> Property {
    let typed = match (kind, text.trim()) {
        ("int", word) => word.parse().ok().map(Property::Integer),
        ("float", word) => real(word).map(Property::Real),
        ("bool", "true" | "1") => Some(Property::Bool(true)),
        ("bool", "false" | "0" | "") => Some(Property::Bool(false)),
        ("color", "") => Some(Property::Color(None)),
        ("color", word) => color(word).map(|own| Property::Color(Some(own))),
        ("object", "") => Some(Property::Object(0)),
        ("object", word) => word.parse().ok().map(Property::Object),
        _ => None,
    };
    typed.unwrap_or_else(|| Property::Text(text.into()))
}
