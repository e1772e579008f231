//! The types that scripts write, as `"integer"`, `"{vector}"`, `"Texture?"` and `"calm | shy"`.

use pyssel_scene::{Choices, Result, Symbol, Type, refuse};

/// `noun` is what one of a choice's options is called. `class` gives the type that a class's name is.
pub fn parse(text: &str, noun: &str, class: &dyn Fn(&str) -> Result<Type>) -> Result<Type> {
    const LONGEST: usize = 1000;
    let text = text.trim();
    if text.len() > LONGEST {
        refuse!("a type is at most {LONGEST} letters long");
    }
    if let Some(inner) = text.strip_suffix('?') {
        return match parse(inner.trim_end_matches('?'), noun, class)? {
            Type::Bool => {
                refuse!("\"boolean?\" cannot tell false from nil; use \"boolean\", or a choice")
            }
            inner => Ok(Type::Optional(inner.into())),
        };
    }
    if let Some(item) = text.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) {
        return Ok(Type::List(parse(item, noun, class)?.into()));
    }
    Ok(match text {
        "any" => Type::Any,
        "boolean" => Type::Bool,
        "integer" => Type::Integer { min: i64::MIN, max: i64::MAX },
        "number" => Type::Double,
        "single" => Type::Single,
        "string" => Type::String,
        "symbol" => Type::Symbol,
        "vector" => Type::Vector,
        "Color" => Type::Color,
        _ if text.contains('|') => {
            let options =
                text.split('|').map(|option| Symbol::keyword(option.trim().trim_matches('"')));
            Type::Choice(Choices { noun: noun.replace('-', " "), options: options.collect() })
        }
        _ if text.starts_with(char::is_uppercase) || text.contains(':') => class(text)?,
        _ => refuse!(
            "there is no type \"{text}\"; there are number, integer, single, boolean, string, \
             symbol, vector, Color, Node, any, resource classes, \"a | b\", \"{{T}}\" and \"T?\""
        ),
    })
}
