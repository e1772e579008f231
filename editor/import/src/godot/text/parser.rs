//! Sections and values, from the lexer's words.

use std::rc::Rc;

use base64::Engine;
use pyssel_scene::Result;

use super::lexer::Lexer;
use super::{Properties, Section, Variant};

/// Half of what a scene file allows, as a dictionary is kept as two lists.
const MAX_DEPTH: usize = pyssel_scene::file::MAX_LIST_DEPTH / 2 - 4;

pub fn sections(mut lexer: Lexer) -> Result<Vec<Section>> {
    let mut sections = Vec::new();
    while lexer.peek().is_some() {
        let mut section = Section { position: lexer.position(lexer.offset), ..Section::default() };
        if lexer.eat('[') {
            lexer.peek();
            section.tag = lexer.take_while(|next| next != ']' && !next.is_whitespace()).into();
            while !lexer.eat(']') {
                let name = lexer.word("an attribute or ']'")?;
                // A project's section may be named in several words.
                if lexer.eat('=') {
                    section.attributes.set(name, value(&mut lexer, 0)?);
                }
            }
        }
        while lexer.peek().is_some_and(|next| next != '[') {
            let key = lexer.key()?;
            lexer.expect('=')?;
            section.properties.set(key, value(&mut lexer, 0)?);
        }
        sections.push(section);
    }
    Ok(sections)
}

fn value(lexer: &mut Lexer, depth: usize) -> Result<Variant> {
    let (next, start) = (lexer.peek(), lexer.offset);
    if depth > MAX_DEPTH {
        return Err(lexer.error(start, format!("values nest past the limit of {MAX_DEPTH} deep")));
    }
    let inner = |lexer: &mut Lexer| value(lexer, depth + 1);
    Ok(match next {
        Some('"') => Variant::Text(lexer.string()?.into()),
        _ if lexer.eat('&') || lexer.eat('@') => Variant::Text(lexer.string()?.into()),
        _ if lexer.eat('^') => Variant::NodePath(lexer.string()?.into()),
        _ if lexer.eat('[') => Variant::Array(list(lexer, ']', inner)?.into()),
        _ if lexer.eat('{') => Variant::Dictionary(entries(lexer, '}', depth)?.into()),
        _ if lexer.eat('#') => {
            let digits = lexer.take_while(|next| next.is_ascii_hexdigit());
            html_color(digits).ok_or_else(|| lexer.error(start, "this is not a colour"))?
        }
        _ => match lexer.word("a value")? {
            "null" | "nil" => Variant::Null,
            "true" => Variant::Bool(true),
            "false" => Variant::Bool(false),
            word if let Ok(whole) = word.parse() => Variant::Integer(whole),
            word if let Some(real) = real(word) => Variant::Float(real),
            name => constructed(lexer, (name, start), depth)?,
        },
    })
}

fn real(word: &str) -> Option<f64> {
    if word == "inf_neg" { Some(f64::NEG_INFINITY) } else { word.parse().ok() }
}

/// Items with commas between them, to the mark that closes them.
fn list<T>(
    lexer: &mut Lexer,
    end: char,
    mut item: impl FnMut(&mut Lexer) -> Result<T>,
) -> Result<Vec<T>> {
    let mut items = Vec::new();
    while !lexer.eat(end) {
        items.push(item(lexer)?);
        if !lexer.eat(',') && lexer.peek() != Some(end) {
            return Err(lexer.unexpected(&format!("',' or '{end}'")));
        }
    }
    Ok(items)
}

fn entries(lexer: &mut Lexer, end: char, depth: usize) -> Result<Vec<(Variant, Variant)>> {
    list(lexer, end, |lexer| {
        let key = value(lexer, depth + 1)?;
        lexer.expect(':')?;
        Ok((key, value(lexer, depth + 1)?))
    })
}

/// What follows a type's name, as in `Vector2(1, 2)` and `Array[int]([1])`.
fn constructed(lexer: &mut Lexer, (name, start): (&str, usize), depth: usize) -> Result<Variant> {
    let is_typed = matches!(name, "Array" | "Dictionary");
    if is_typed && lexer.eat('[') {
        // The types of its items, which the items show for themselves.
        lexer.take_while(|next| next != ']');
        lexer.expect(']')?;
    }
    if !lexer.eat('(') {
        let shown: String = name.chars().take(40).collect();
        return Err(lexer.error(start, format!("expected a value, not \"{shown}\"")));
    }
    if name == "Object" {
        let class = lexer.word("a class")?;
        lexer.eat(',');
        let mut properties = Properties::default();
        for (key, value) in entries(lexer, ')', depth)? {
            properties.set(key.text().unwrap_or_default(), value);
        }
        return Ok(Variant::Object(class.into(), Rc::new(properties)));
    }
    let arguments = list(lexer, ')', |lexer| value(lexer, depth + 1))?;
    let wrong = |cause: &str| lexer.error(start, format!("this {name} {cause}"));
    let id = || match &arguments[..] {
        [Variant::Text(id)] => Ok(id.clone()),
        [Variant::Integer(id)] => Ok(id.to_string().into()),
        _ => Err(wrong("should hold one string")),
    };
    let number = |argument: &Variant| match *argument {
        Variant::Float(real) => Some(real),
        _ => argument.number(),
    };
    Ok(match (name, &arguments[..]) {
        (_, [only]) if is_typed => only.clone(),
        ("ExtResource", _) => Variant::External(id()?),
        ("SubResource", _) => Variant::Internal(id()?),
        // A uid may come before the path.
        ("Resource", [.., Variant::Text(path)]) => Variant::Path(path.clone()),
        ("NodePath", _) => Variant::NodePath(id()?),
        ("StringName", _) => Variant::Text(id()?),
        ("PackedByteArray", [Variant::Text(text)]) => {
            let bytes = base64::prelude::BASE64_STANDARD.decode(text.as_bytes());
            Variant::Bytes(bytes.map_err(|_| wrong("is not valid base64"))?.into())
        }
        ("PackedByteArray", _) => {
            let bytes = arguments.iter().map(|byte| u8::try_from(byte.integer()?).ok());
            Variant::Bytes(bytes.collect::<Option<_>>().ok_or_else(|| wrong("should hold bytes"))?)
        }
        ("PackedStringArray" | "PoolStringArray", _) => Variant::Array(arguments.into()),
        ("RID" | "Callable" | "Signal", _) => Variant::Null,
        _ => match (arguments.iter().map(number).collect::<Option<Rc<[_]>>>(), part_count(name)) {
            (None, _) => return Err(wrong("should hold only numbers")),
            (Some(parts), Some(count)) if parts.len() != count => {
                return Err(wrong(&format!("should hold {count} numbers, not {}", parts.len())));
            }
            (Some(parts), _) => Variant::Numbers(name.into(), parts),
        },
    })
}

fn part_count(name: &str) -> Option<usize> {
    match name {
        "Vector2" | "Vector2i" => Some(2),
        "Color" | "Rect2" | "Rect2i" => Some(4),
        "Transform2D" => Some(6),
        _ => None,
    }
}

fn html_color(digits: &str) -> Option<Variant> {
    let code = u32::from_str_radix(digits, 16).ok()?;
    let rgba = match digits.len() {
        6 => code << 8 | 255,
        8 => code,
        _ => return None,
    };
    let parts = rgba.to_be_bytes().map(|byte| f64::from(byte) / 255.0);
    Some(Variant::Numbers("Color".into(), parts.into()))
}
