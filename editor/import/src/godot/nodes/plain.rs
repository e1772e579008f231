//! What whole families of nodes share, and the nodes that draw nothing.

use glam::DVec2;
use pyssel_scene::{Color, Declared, Result};
use pyssel_scene_2d::{CanvasItem, Node2D, TextureFilter};
use pyssel_ui::Control;

use super::{Reading, controls, poses};
use crate::godot::Converter;
use crate::godot::text::Variant;

/// The classes whose pictures are filtered.
const PICTURED: [&str; 7] = [
    "sprite-2d",
    "animated-sprite-2d",
    "tile-map-layer",
    "texture-rect",
    "nine-patch-rect",
    "button",
    "check-box",
];

pub fn family(converter: &mut Converter, node: &mut Reading) {
    if node.class.is_a(CanvasItem::class().name) {
        canvas_item(node);
    } else {
        node.passed_down = converter.outermost();
    }
    if node.class.is_a(Control::class().name) {
        controls::control(converter, node);
    } else if node.class.is_a(Node2D::class().name) {
        poses::read(node);
    }
}

fn canvas_item(node: &mut Reading) {
    // For both, 0 is "as the parent".
    let mut choice = |name| node.take_with(name, Variant::integer).filter(|own| *own > 0);
    let (filter, repeat) = (choice("texture_filter"), choice("texture_repeat"));
    node.passed_down.is_smooth = filter.map_or(node.above.is_smooth, |own| own % 2 == 0);
    node.passed_down.repeats = repeat.map_or(node.above.repeats, |own| own > 1);
    if node.passed_down.is_smooth && PICTURED.contains(&node.class.name.name()) {
        node.set("texture-filter", TextureFilter::Linear);
    }

    let mut z_index = node.number("z_index").clamp(-4096.0, 4096.0) as i64;
    if node.take_with("z_as_relative", Variant::flag) == Some(false) {
        z_index -= node.above.z_index;
    }
    node.passed_down.z_index += z_index;
    node.set("z-index", z_index);

    if !node.has_children
        && let Some(own) = node.take_with("self_modulate", Variant::color)
    {
        let both = own * node.take_with("modulate", Variant::color).unwrap_or(Color::WHITE);
        node.set("modulate", both);
    }
}

pub fn camera(_: &mut Converter, node: &mut Reading) -> Result<()> {
    const NO_LIMIT: f64 = 10_000_000.0;
    let sides = ["limit_left", "limit_top", "limit_right", "limit_bottom"];
    let limits @ [left, top, right, bottom] =
        sides.map(|side| node.take_with(side, Variant::number));
    let is_enabled = node.flag("limit_enabled");
    if limits.iter().any(Option::is_some) {
        node.set("limit-enabled", is_enabled);
        node.set("limit-top-left", DVec2::from([left, top].map(|own| own.unwrap_or(-NO_LIMIT))));
        node.set(
            "limit-bottom-right",
            DVec2::from([right, bottom].map(|own| own.unwrap_or(NO_LIMIT))),
        );
    }
    Ok(())
}

pub fn canvas_layer(converter: &mut Converter, node: &mut Reading) -> Result<()> {
    if let Some(offset) = node.take_with("offset", Variant::vector) {
        node.set("position", offset);
    }
    node.passed_down = converter.outermost();
    Ok(())
}

pub fn parallax_background(converter: &mut Converter, node: &mut Reading) -> Result<()> {
    canvas_layer(converter, node)?;
    // It is only where the editor's view last was.
    node.take("scroll_offset");
    node.passed_down.scroll = (node.vector("scroll_base_scale"), node.vector("scroll_base_offset"));
    Ok(())
}

pub fn parallax_layer(_: &mut Converter, node: &mut Reading) -> Result<()> {
    let ((base_scale, base_offset), scale) = (node.above.scroll, node.vector("motion_scale"));
    let (offset, repeat) = (node.vector("motion_offset"), node.vector("motion_mirroring"));
    node.set("scroll-scale", base_scale * scale);
    node.set("scroll-offset", base_offset * scale + offset);
    node.set("repeat-size", repeat);
    Ok(())
}

pub fn audio(converter: &mut Converter, node: &mut Reading) -> Result<()> {
    let is_looping = node.take_with("parameters/looping", Variant::flag);
    if let Some((sound, loops)) = converter.sound(&node.peek("stream").clone()) {
        node.take("stream");
        node.set_own("stream", sound);
        node.set("loop", is_looping.unwrap_or(loops));
    }
    Ok(())
}
