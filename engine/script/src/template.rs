//! The text of a new class's file.

use pyssel_scene::{Class, ClassKind, Declared, Registry, Result, Symbol, refuse};
use pyssel_scene_2d::{CanvasItem, Node2D};

use crate::names;

/// A script that declares `name`, such as `"game::door"`. With no parent it is a resource class.
pub fn template(registry: &Registry, name: &str, parent: Option<&'static Class>) -> Result<String> {
    let is_word = |word: &str| names::is_identifier(&names::to_luau(word));
    if !name.split_once("::").is_some_and(|(package, own)| is_word(package) && is_word(own)) {
        refuse!("a class's name is like game::door, of letters, digits and hyphens; not {name}.");
    }
    let class = Symbol::from(name);
    if registry.class(class).is_some() {
        refuse!("there is a class {class} already");
    }
    let type_names = names::type_names(registry.classes().iter().map(|c| c.name).chain([class]));
    let type_name =
        |class| type_names.iter().find(|(_, own)| *own == class).map(|(name, _)| &**name);
    let own = type_name(class).unwrap_or_default();
    let parent_name = parent.and_then(|parent| type_name(parent.name)).unwrap_or(names::RESOURCE);
    let mut text = format!("local {own} = class(\"{class}\", {parent_name})\n");

    let is_free = |name: &str| parent.is_none_or(|p| p.state().all(|own| own.name.name() != name));
    if is_free("speed") {
        text += &format!(
            "\n--- How fast it goes, in pixels a second.\n\
             {own}.speed = property(\"number\", 100, {{ range = {{ 0, 500 }} }})\n"
        );
    }
    let Some(parent) = parent.filter(|parent| parent.kind == ClassKind::Node) else {
        return Ok(text);
    };
    // A callback replaces its parent's, so the new class starts by calling that.
    let mut callback =
        |name: &str, parameter: Option<(&str, &str)>, is_inherited: bool, body: &str| {
            let (typed, passed) = parameter
                .map_or_else(Default::default, |(p, t)| (format!(", {p}: {t}"), format!(", {p}")));
            let inherited = format!("{parent_name}.{name}(self{passed})");
            let body = if is_inherited { &inherited } else { body };
            text += &format!("\nfunction {own}.{name}(self: {own}{typed})\n\t{body}\nend\n");
        };
    callback("ready", None, parent.callbacks.ready.is_some(), "print(`{self.name} is ready`)");
    let moves = parent.is_a(Node2D::class().name) && is_free("speed");
    let body = match moves {
        true => "self.x += input.axis(\"left\", \"right\") * self.speed * delta",
        false => "-- Runs each frame, with the seconds since the last.",
    };
    callback("process", Some(("delta", "number")), parent.callbacks.process.is_some(), body);
    if parent.is_a(CanvasItem::class().name) {
        let draws = parent.extension::<pyssel_scene_2d::DrawHook>().is_some();
        let body = "canvas:circle(vec(0, 0), 12, rgb(1, 0.6, 0.2))";
        callback("draw", Some(("canvas", "Canvas")), draws, body);
    }
    Ok(text)
}
