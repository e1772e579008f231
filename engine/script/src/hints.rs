//! What to write instead, for the mistakes that habits from other engines lead to.

use pyssel_scene::{Class, Error, Result, refuse};

use crate::names::{CALLBACKS, spells};

pub fn no_class(name: &str) -> Error {
    Error::new(match instead_of(name) {
        Some(hint) => format!("there is no class {name}; {hint}"),
        None if name.contains(':') => format!("there is no class {name}"),
        None => format!(
            "there is no class {name}; declare a variable with local, or reach an autoload with \
             self:get_node(\"/root/{}\")",
            name.to_lowercase()
        ),
    })
}

fn instead_of(global: &str) -> Option<&'static str> {
    Some(match global {
        "Vector2" | "Vector2i" | "Vector3" | "Vector" => "a vector is vec(x, y)",
        "Color" | "Color8" | "Color3" => "a colour is rgb(r, g, b, a), each part from 0 to 1",
        "Input" => "write input, as in input.pressed(\"jump\")",
        "PI" | "TAU" | "INF" => "there are math.pi and math.huge",
        "Tween" => "write self:tween(steps)",
        _ => return None,
    })
}

/// For `Name(…)` and `Name.CONSTANT`, which are wrong whether or not there is such a class.
pub fn misused_class(name: &str, constant: Option<&str>) -> Error {
    Error::new(match (instead_of(name), constant) {
        (Some(hint), None) => format!("{name} cannot be called; {hint}"),
        (Some(hint), Some(constant)) => format!("there is no {name}.{constant}; {hint}"),
        (None, None) => format!("{name} cannot be called; a class makes objects with new()"),
        (None, Some(constant)) => {
            format!("there is no {name}.{constant}; a class has no constants")
        }
    })
}

/// Refuses `Class.name` unless it is something to call.
pub fn check_class_member(class: &Class, name: &str) -> Result<()> {
    let is_method = class.methods.iter().any(|method| spells(name, method.name));
    if name == "new" || CALLBACKS.contains(&name) || is_method {
        return Ok(());
    }
    if class.state().any(|property| spells(name, property.name)) {
        refuse!(
            "{name} belongs to each {}, not to the class; write self.{name}, or for an autoload \
             self:get_node(\"/root/{}\").{name}",
            class.name,
            class.name.name()
        );
    }
    Err(signal_as_member(class, name)
        .unwrap_or_else(|| Error::new(format!("{} has no method or callback {name}", class.name))))
}

pub fn no_member(class: &Class, name: &str) -> Error {
    signal_as_member(class, name).unwrap_or_else(|| {
        Error::new(format!("{} has no property, field or method {name}", class.name))
    })
}

fn signal_as_member(class: &Class, name: &str) -> Option<Error> {
    class.signals.iter().find(|signal| spells(name, signal.name))?;
    Some(Error::new(format!(
        "{name} is a signal; write self:emit(\"{name}\") or self:on(\"{name}\", handler)"
    )))
}

/// Luau's own words, or better ones.
pub fn reword(cause: &str) -> &str {
    match cause {
        "C stack overflow" | "stack overflow" => {
            "calls nest too deep; does a function call itself without end?"
        }
        "attempt to modify a readonly table" => {
            "this table is readonly; to change a node's colour or list, assign a new one"
        }
        _ if cause.starts_with("table: 0x") => "the script failed with a table",
        _ => cause,
    }
}
