//! The one writer of Luau. A source's text gets into a script only as a word of letters and
//! digits, as an escaped string, or as a comment of one line.

use std::fmt::Write;

use pyssel_scene::{Choices, Class, Hint, ProjectPath, Stored, Symbol, Type, Value};
use pyssel_script::names::{RESOURCE, is_identifier, to_luau, type_names};
use rustc_hash::FxHashMap;

use crate::names::{self, Unique};
use crate::value::is_writable;

/// A class that is being declared, from [`crate::job::Import::class`].
pub struct Script {
    pub name: Symbol,
    pub(crate) path: ProjectPath,
    /// The nearest ancestor that is the engine's.
    parent: Option<&'static Class>,
    local: String,
    members: Unique,
    pub(crate) text: String,
}

/// What a class extends.
#[derive(Clone, Copy)]
pub(crate) enum Parent<'a> {
    /// None for a resource.
    Engine(Option<&'static Class>),
    Script(&'a Script),
}

impl Script {
    pub(crate) fn new(
        path: ProjectPath,
        name: Symbol,
        parent: Parent,
        documentation: &str,
    ) -> Self {
        let spelling = |class: Symbol| type_names([class]).remove(0).0;
        let (parent, parent_name, members) = match parent {
            Parent::Engine(class) => {
                let name = class.map_or(RESOURCE.into(), |class| spelling(class.name));
                (class, name, Unique::default())
            }
            // Its short name may be another source's class's.
            Parent::Script(own) => {
                let name = format!("class_named({})", string(own.name.as_str()));
                (own.parent, name, own.members.branch())
            }
        };
        let local = Some(spelling(name)).filter(|own| is_identifier(own) && *own != parent_name);
        let local = local.unwrap_or("Imported".into());
        let (comment, written) = (comment(documentation), string(name.as_str()));
        let text = format!("{comment}local {local} = class({written}, {parent_name})\n");
        Self { name, path, parent, local, members, text }
    }

    /// Declares a property, and returns its name, which is changed if it is taken. A node's type
    /// must be optional. A default that is nil, or not of the type, is the type's zero.
    pub fn property(
        &mut self,
        name: &str,
        value_type: &Type,
        default: &Stored,
        hint: Option<Hint>,
        documentation: &str,
    ) -> Symbol {
        let mut word = names::identifier(name, "field");
        if !pyssel_script::is_free_state_name(self.parent, &to_luau(&word)) {
            word += "-field";
        }
        let word = self.members.take(&word);
        let mut default = default.clone();
        let fits = value_type.conform(&mut default) && is_writable(&default);
        let mut arguments = vec![string(&type_text(value_type))];
        let options = options(value_type, hint);
        arguments.push(match value_type {
            Type::Bool if default.is_nil() => "false".into(),
            _ => literal(if fits { &default } else { &Value::Nil }),
        });
        arguments.extend(options);
        let (comment, local, member) = (comment(documentation), &self.local, to_luau(&word));
        _ = writeln!(self.text, "\n{comment}{local}.{member} = property({})", arguments.join(", "));
        Symbol::keyword(&word)
    }

    /// Appends code of our own, in which `$Class` stands for the class.
    pub fn code(&mut self, code: &'static str) {
        self.text.extend(["\n", &code.replace("$Class", &self.local)]);
    }
}

/// A source's enumeration.
pub struct Enumeration {
    /// A choice, or an optional symbol if it has too few options or too many to be one.
    pub value_type: Type,
    options: FxHashMap<String, Symbol>,
}

impl Enumeration {
    pub fn new<'a>(options: impl IntoIterator<Item = &'a str>) -> Self {
        const LONGEST_TYPE: usize = 990;
        let (mut unique, mut symbols, mut by_name) =
            (Unique::default(), vec![], FxHashMap::default());
        for name in options {
            let symbol = Symbol::keyword(&unique.take(&names::word(name, "option")));
            symbols.push(symbol);
            by_name.insert(name.into(), symbol);
            by_name.entry(symbol.name().into()).or_insert(symbol);
        }
        let is_several = symbols.len() > 1;
        let choice = Type::Choice(Choices { noun: "option".into(), options: symbols });
        let is_choice = is_several && type_text(&choice).len() <= LONGEST_TYPE;
        Self {
            value_type: if is_choice { choice } else { Type::Optional(Type::Symbol.into()) },
            options: by_name,
        }
    }

    /// Also by another spelling of its words, as files have after an option was renamed.
    pub fn value(&self, option: &str) -> Option<Symbol> {
        self.options
            .get(option)
            .or_else(|| self.options.get(&names::word(option, "option")))
            .copied()
    }
}

fn type_text(value_type: &Type) -> String {
    match value_type {
        Type::Any | Type::Cells => "any".into(),
        Type::Bool => "boolean".into(),
        Type::Integer { .. } => "integer".into(),
        Type::Single => "single".into(),
        Type::Double => "number".into(),
        Type::String => "string".into(),
        Type::Symbol => "symbol".into(),
        Type::Choice(choices) => {
            choices.options.iter().map(|option| option.name()).collect::<Vec<_>>().join(" | ")
        }
        Type::Vector => "vector".into(),
        Type::Color => "Color".into(),
        Type::Node => "Node".into(),
        Type::Resource(class) => class.as_str().into(),
        Type::Optional(inner) => type_text(inner) + "?",
        Type::List(item) => format!("{{{}}}", type_text(item)),
    }
}

fn options(value_type: &Type, hint: Option<Hint>) -> Option<String> {
    let strings = |all: &[&str]| table(all.iter().map(|text| string(text)));
    let handle = |name: &str| Some(format!("handle = \"{name}\""));
    let mut options = Vec::new();
    if let Type::Integer { min, max } = *value_type {
        options.extend((min != i64::MIN).then(|| format!("min = {min}")));
        options.extend((max != i64::MAX).then(|| format!("max = {max}")));
    }
    options.extend(hint.and_then(|hint| match hint {
        Hint::Range { min, max, step } => {
            let numbers = [min, max].into_iter().chain(step);
            let is_range = min <= max && numbers.clone().all(f64::is_finite);
            is_range.then(|| format!("range = {}", table(numbers.map(|x| x.to_string()))))
        }
        Hint::Flags(names) => Some(format!("flags = {}", strings(names))),
        Hint::File(extensions) => Some(format!("file = {}", strings(extensions))),
        Hint::Layers => None,
        Hint::Angle => Some("angle = true".into()),
        Hint::Multiline => Some("multiline = true".into()),
        Hint::Point => handle("point"),
        Hint::WorldPoint => handle("world_point"),
        Hint::Size => handle("size"),
        Hint::Corner => handle("corner"),
        Hint::Radius => handle("radius"),
        Hint::Polygon => handle("polygon"),
        Hint::Polyline => handle("polyline"),
        Hint::Curve => handle("curve"),
        Hint::Offset => handle("offset"),
    }));
    (!options.is_empty()).then(|| table(options.into_iter()))
}

fn literal(value: &Stored) -> String {
    match value {
        Value::True => "true".into(),
        Value::Integer(n) if n.unsigned_abs() < 1 << 53 => n.to_string(),
        Value::Single(x) => (*x as f32).to_string(),
        Value::Double(x) => x.to_string(),
        Value::String(text) => string(text),
        Value::Symbol(symbol) => string(symbol.name()),
        Value::Vector(at) if at.as_vec2().is_finite() => format!("vec({}, {})", at.x, at.y),
        Value::Color(c) => format!("rgb({}, {}, {}, {})", c.r, c.g, c.b, c.a),
        Value::List(items) => table(items.iter().map(literal)),
        _ => "nil".into(),
    }
}

fn table(items: impl Iterator<Item = String>) -> String {
    let items: Vec<_> = items.collect();
    if items.is_empty() { "{}".into() } else { format!("{{ {} }}", items.join(", ")) }
}

fn string(text: &str) -> String {
    let escape = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        '\n' => "\\n".into(),
        _ if letter.is_control() => format!("\\u{{{:x}}}", u32::from(letter)),
        _ => letter.into(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

fn comment(text: &str) -> String {
    let words = text.split(|letter: char| letter.is_control() || letter.is_whitespace());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    if words.is_empty() { String::new() } else { format!("--- {}\n", words.join(" ")) }
}
