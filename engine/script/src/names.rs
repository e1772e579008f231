//! How the engine's names are spelt in Luau: `flip-h` as `flip_h`, and `node-2d` as `Node2D`.

use pyssel_scene::{Registry, Symbol};

/// The parent to give for a resource class that has none.
pub const RESOURCE: &str = "Resource";

/// The functions that the engine calls on a node, besides `init`.
pub const CALLBACKS: [&str; 11] = [
    "enter_tree",
    "ready",
    "exit_tree",
    "process",
    "physics_process",
    "ui_process",
    "input",
    "unhandled_input",
    "mode_changed",
    "behaviour_changed",
    "draw",
];

/// Types of the API, which no class may go by.
const RESERVED: [&str; 6] = [RESOURCE, "Canvas", "Color", "InputEvent", "ClassTable", "TweenStep"];

pub fn to_luau(name: &str) -> String {
    name.replace('-', "_")
}

pub fn to_lisp(name: &str) -> String {
    name.replace('_', "-")
}

/// Whether a script means the member `name` by `spelling`.
pub fn spells(spelling: &str, name: Symbol) -> bool {
    let same = |(given, own): (u8, u8)| given == own || (given, own) == (b'_', b'-');
    spelling.len() == name.name().len() && spelling.bytes().zip(name.name().bytes()).all(same)
}

/// A symbol as a script writes it: a keyword has no colon.
pub fn symbol_text(symbol: Symbol) -> &'static str {
    if symbol.is_keyword() { symbol.name() } else { symbol.as_str() }
}

pub fn is_identifier(name: &str) -> bool {
    const KEYWORDS: &str = "and break do else elseif end false for function if in local nil not \
                            or repeat return then true until while";
    name.starts_with(|first: char| !first.is_ascii_digit())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
        && !KEYWORDS.split(' ').any(|keyword| keyword == name)
}

/// The global and type name of each class. Of two that would have the same, the engine's or else
/// the first keeps it, and the other's starts with its package. A ready-made behaviour gives way,
/// as a project may well have a `Door` of its own.
pub fn type_names(classes: impl IntoIterator<Item = Symbol>) -> Vec<(String, Symbol)> {
    let mut classes: Vec<_> = classes.into_iter().collect();
    classes.sort_by_key(|class| {
        let is_behaviour = class.package() == Some("pyssel/behaviours");
        (is_behaviour, !class.as_str().starts_with("pyssel/"), class.as_str())
    });
    classes.dedup();
    let mut named: Vec<(String, Symbol)> = Vec::new();
    for class in classes {
        let mut name = pascal_case(class.name());
        if !is_identifier(&name)
            || RESERVED.contains(&&*name)
            || named.iter().any(|(taken, _)| *taken == name)
        {
            name = pascal_case(class.as_str());
        }
        named.push((name, class));
    }
    named
}

pub fn registry_type_names(registry: &Registry) -> Vec<(String, Symbol)> {
    type_names(registry.classes().iter().map(|class| class.name))
}

fn pascal_case(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_ascii_alphanumeric());
    let capitalise = |word: &str| match word.starts_with(|first: char| first.is_ascii_digit()) {
        true => word.to_ascii_uppercase(),
        false => word[..1].to_ascii_uppercase() + &word[1..],
    };
    words.filter(|word| !word.is_empty()).map(capitalise).collect()
}
