//! Controls, whose layout is Godot's already.

use pyssel_scene::{Declared, Result};
use pyssel_ui::{NinePatchRect, SizeFlags};

use super::Reading;
use crate::godot::own::file;
use crate::godot::text::Variant;
use crate::godot::{Converter, input};

pub fn control(converter: &mut Converter, node: &mut Reading) {
    // They only choose what Godot's inspector shows.
    node.take("layout_mode");
    node.take("anchors_preset");
    for axis in ["horizontal", "vertical"] {
        let Some(flags) = node.take_with(&format!("size_flags_{axis}"), Variant::integer) else {
            continue;
        };
        let places =
            [(1, SizeFlags::Fill), (8, SizeFlags::ShrinkEnd), (4, SizeFlags::ShrinkCenter)];
        let place = places.into_iter().find(|(bit, _)| flags & bit != 0);
        node.set(&format!("size-flags-{axis}"), place.map_or(SizeFlags::ShrinkBegin, |own| own.1));
        node.set(&format!("expand-{axis}"), flags & 2 != 0);
    }
    if let Some(mode) = node.take_with("focus_mode", Variant::integer) {
        node.set("focusable", mode > 0);
    }
    if let Some(theme) = converter.theme(node.peek("theme")) {
        node.take("theme");
        node.set_own("theme", theme);
    }
}

pub fn label(converter: &mut Converter, node: &mut Reading) -> Result<()> {
    let mut text = node.peek("text").text().unwrap_or_default().to_owned();
    if node.peek("bbcode_enabled").flag() == Some(true) {
        text = without_tags(&text);
    } else {
        node.take("text");
    }
    let text = if node.flag("uppercase") { text.to_uppercase() } else { text };
    node.set("text", text);
    let wraps = node.flag("autowrap_mode");
    node.set("autowrap", wraps);
    if let Some(size) =
        node.take_with("theme_override_font_sizes/normal_font_size", Variant::number)
    {
        node.set("font-size", size);
    }
    let Some(settings) = converter.files.of(node.peek("label_settings")) else {
        set_font(converter, node, "theme_override_fonts/font", None);
        return Ok(());
    };
    let settings = &settings.properties;
    if settings.iter().all(|(name, _)| name.starts_with("font")) {
        node.take("label_settings");
    }
    node.set("font-size", settings.get("font_size").number().unwrap_or(16.0));
    node.set("font-color", settings.get("font_color").color());
    if let Some(theme) = converter.theme_of_font(settings.get("font"), None) {
        node.set_own("theme", theme);
    }
    Ok(())
}

pub fn line_edit(converter: &mut Converter, node: &mut Reading) -> Result<()> {
    set_lettering(converter, node);
    Ok(())
}

pub fn button(converter: &mut Converter, node: &mut Reading) -> Result<()> {
    set_lettering(converter, node);
    let icon = if node.godot_class == "TextureButton" { "texture_normal" } else { "icon" };
    if let Some(texture) = converter.texture(node.peek(icon))? {
        node.take(icon);
        node.set_own("icon", file(converter.whole(texture)?.path));
    }
    let chosen = node.peek("selected").integer().map(|index| format!("popup/item_{index}/text"));
    if let Some(text) = chosen.and_then(|name| node.peek(&name).text().map(String::from)) {
        node.take("text");
        node.set("text", text);
    }
    let shortcut = converter.files.of(node.peek("shortcut")).unwrap_or_default();
    let event =
        shortcut.properties.get("events").items().first().and_then(|own| converter.files.of(own));
    if let Some(keys) = event.and_then(|event| input::shortcut(&event.class, &event.properties)) {
        node.take("shortcut");
        node.set("shortcut", keys);
    }
    Ok(())
}

pub fn picture(converter: &mut Converter, node: &mut Reading) -> Result<()> {
    let region = node.take("region_rect").rect().filter(|own| own.size().min_element() > 0.0);
    if node.class.name != NinePatchRect::class().name {
        let ignores_size = node.flag("expand_mode");
        node.set("ignore-texture-size", ignores_size);
    }
    let Some(mut texture) = converter.texture(node.peek("texture"))? else { return Ok(()) };
    if let Some(region) = region {
        texture = converter.part_of(texture, region, false)?;
    }
    node.take("texture");
    node.set_own("texture", file(converter.whole(texture)?.path));
    Ok(())
}

pub fn panel(converter: &mut Converter, node: &mut Reading) -> Result<()> {
    let style = converter.files.of(node.peek("theme_override_styles/panel"));
    if let Some(color) = style.and_then(|style| style.properties.get("bg_color").color()) {
        node.set("color", color);
    }
    Ok(())
}

pub fn window(_: &mut Converter, node: &mut Reading) -> Result<()> {
    let corner = node.vector("position");
    let (end, is_open) = (corner + node.vector("size"), node.flag("visible"));
    for (side, offset) in
        [("left", corner.x), ("top", corner.y), ("right", end.x), ("bottom", end.y)]
    {
        node.set(&format!("offset-{side}"), offset);
    }
    node.set("visible", is_open);
    node.set("starts-open", is_open);
    Ok(())
}

/// Only a label has a size of its own, so other controls get theirs from a theme.
fn set_lettering(converter: &mut Converter, node: &mut Reading) {
    if !node.is_taken("theme") {
        let size = node.take_with("theme_override_font_sizes/font_size", Variant::integer);
        set_font(converter, node, "theme_override_fonts/font", size);
    }
}

fn set_font(converter: &mut Converter, node: &mut Reading, name: &str, size: Option<i64>) {
    let font = node.peek(name).clone();
    if let Some(theme) = converter.theme_of_font(&font, size) {
        node.set_own("theme", theme);
    }
    if converter.font(&font).is_some() {
        node.take(name);
    }
}

fn without_tags(text: &str) -> String {
    let mut parts = text.split('[');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |plain, part| match part.split_once(']') {
        Some(("lb", rest)) => plain + "[" + rest,
        Some(("rb", rest)) => plain + "]" + rest,
        Some(("br", rest)) => plain + "\n" + rest,
        Some((_, rest)) => plain + rest,
        None => plain + "[" + part,
    })
}
