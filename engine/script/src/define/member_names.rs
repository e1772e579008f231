//! The names that a class cannot give its members.

use pyssel_scene::{Class, ClassKind, Declared, Result, refuse};
use pyssel_scene_2d::Node2D;

use crate::api;
use crate::names::{CALLBACKS, is_identifier, spells};

pub fn check_function_name(parent: Option<&'static Class>, name: &str) -> Result<()> {
    let is_called = |bare: &&str| *bare == "init" || is_node(parent) && CALLBACKS.contains(bare);
    if let Some(bare) = name.strip_prefix('_').filter(is_called) {
        refuse!("{name} would never run; the callback is {bare}, without the underscore");
    }
    check_not_axis(parent, name)
}

pub fn check_state_name(parent: Option<&'static Class>, name: &str) -> Result<()> {
    let is_built_in = match is_node(parent) {
        true => api::node_functions().any(|own| own.name == name),
        false => api::RESOURCE.iter().any(|own| own.name == name),
    };
    if is_built_in || parent.is_some_and(|p| p.methods.iter().any(|own| spells(name, own.name))) {
        refuse!("rename this: it would hide the method {name}");
    }
    check_not_axis(parent, name)
}

/// Whether a class below `parent` can declare a property that is spelt so.
pub fn is_free_state_name(parent: Option<&'static Class>, name: &str) -> bool {
    is_identifier(name)
        && !matches!(name, "name" | "new" | "init")
        && !CALLBACKS.contains(&name)
        && parent.is_none_or(|parent| parent.state().all(|own| !spells(name, own.name)))
        && check_state_name(parent, name).is_ok()
}

fn check_not_axis(parent: Option<&'static Class>, name: &str) -> Result<()> {
    if matches!(name, "x" | "y") && parent.is_some_and(|p| p.is_a(Node2D::class().name)) {
        refuse!("rename this: {name} is a part of a 2D node's position");
    }
    Ok(())
}

fn is_node(parent: Option<&'static Class>) -> bool {
    parent.is_some_and(|parent| parent.kind == ClassKind::Node)
}
