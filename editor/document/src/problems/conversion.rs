//! The nearest value of another type, for a property whose type has changed.

use pyssel_scene::{Color, DVec2, Stored, Symbol, Type, Value};

pub(super) fn converted(value: &Stored, to: &Type) -> Option<Stored> {
    let fitted = |mut value: Stored| to.conform(&mut value).then_some(value);
    // A record cannot tell a resource's class, so any would seem to fit.
    if value.any_ref(&mut |_| true) && !matches!((value, to), (Value::Ref(_), Type::List(_))) {
        let [only] = items(value)? else { return None };
        return fitted(only.clone()).filter(|own| !matches!(own, Value::List(_)));
    }
    fitted(value.clone()).or_else(|| fitted(nearest(value, to)?))
}

fn nearest(value: &Stored, to: &Type) -> Option<Stored> {
    Some(match (to, value) {
        (Type::Optional(inner), _) => converted(value, inner)?,
        (Type::List(_), Value::Ref(_)) => Value::List([value.clone()].into()),
        (Type::List(item), _) => {
            let items = items(value).unwrap_or(std::slice::from_ref(value));
            Value::List(items.iter().map(|own| converted(own, item)).collect::<Option<_>>()?)
        }
        (_, Value::List(items)) if items.len() == 1 => converted(&items[0], to)?,
        (Type::Vector, Value::List(items)) if items.len() == 2 => {
            Value::Vector(DVec2::new(number(&items[0])?, number(&items[1])?))
        }
        (Type::Vector, _) => Value::Vector(DVec2::splat(number(value)?)),
        (Type::Integer { min, max }, _) => {
            Value::Integer((number(value)?.round() as i64).clamp(*min, *max))
        }
        (Type::Single | Type::Double, _) => Value::Double(number(value)?),
        (Type::Bool, _) if number(value)? == 0.0 => Value::Nil,
        (Type::Bool, _) => Value::True,
        (Type::String, _) => Value::String(words(value)?.into()),
        (Type::Symbol | Type::Choice(_), _) => {
            Value::Symbol(Symbol::keyword(&words(value)?.trim().replace([' ', '_'], "-")))
        }
        (Type::Color, Value::String(text)) => {
            let digits = text.strip_prefix('#').filter(|own| matches!(own.len(), 6 | 8))?;
            let bytes = u32::from_str_radix(&format!("{digits:f<8}"), 16).ok()?.to_be_bytes();
            Value::Color(Color::from_bytes(bytes))
        }
        _ => return None,
    })
}

fn items(value: &Stored) -> Option<&[Stored]> {
    if let Value::List(items) = value { Some(items) } else { None }
}

fn number(value: &Stored) -> Option<f64> {
    match value {
        Value::Nil => Some(0.0),
        Value::True => Some(1.0),
        Value::String(text) if matches!(&**text, "false" | "true") => {
            Some((&**text == "true").into())
        }
        Value::String(text) => text.trim().parse().ok().filter(|x: &f64| x.is_finite()),
        _ => value.as_real(),
    }
}

fn words(value: &Stored) -> Option<String> {
    match value {
        Value::String(text) => Some(text.to_string()),
        Value::Symbol(symbol) => Some(symbol.name().into()),
        Value::Integer(integer) => Some(integer.to_string()),
        Value::True => Some("true".into()),
        _ => value.as_real().map(|real| real.to_string()),
    }
}
