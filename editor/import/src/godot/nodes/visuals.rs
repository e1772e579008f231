//! Sprites, polygons and paths.

use glam::DVec2;
use pyssel_scene::Result;

use super::Reading;
use crate::godot::Converter;
use crate::godot::own::file;
use crate::godot::text::Variant;

pub fn sprite(converter: &mut Converter, node: &mut Reading) -> Result<()> {
    let region = node.take("region_rect").rect().filter(|_| node.flag("region_enabled"));
    node.take("region_enabled");
    let Some(mut texture) = converter.texture(node.peek("texture"))? else { return Ok(()) };
    if let Some(region) = region {
        texture = converter.part_of(texture, region, node.passed_down.repeats)?;
    }
    node.take("texture");
    if let Some(region) = texture.region {
        node.set("region-position", region.min);
        node.set("region-size", region.size());
    }
    node.set_own("texture", file(texture.path));
    Ok(())
}

pub fn animated_sprite(converter: &mut Converter, node: &mut Reading) -> Result<()> {
    node.take("frame_progress");
    let first = node.take("autoplay");
    let first = first.text().filter(|name| !name.is_empty());
    node.set("autoplay", first.is_some());
    if let Some(first) = first.filter(|first| node.peek("animation").text() != Some(first)) {
        node.take("animation");
        node.take("frame");
        node.set("animation", first.to_owned());
    }
    let frames = node.peek("sprite_frames").clone();
    if let Some(own) = converter.sprite_frames(&frames)? {
        node.take("sprite_frames");
        node.set_own("sprite-frames", own);
    }
    // Godot falls back on the first, as we do for no name.
    let is_named = |own: &Variant| own.entry("name") == node.peek("animation");
    let all = converter.files.of(&frames).unwrap_or_default();
    if !all.properties.get("animations").items().iter().any(is_named) {
        node.take("animation");
    }
    Ok(())
}

pub fn polygon(_: &mut Converter, node: &mut Reading) -> Result<()> {
    let mut corners = node.take_with("polygon", Variant::points).unwrap_or_default();
    let inner = node.peek("internal_vertex_count").number().unwrap_or(0.0);
    corners.truncate(corners.len().saturating_sub(inner as usize));
    let offset = node.vector("offset");
    node.set("polygon", Vec::from_iter(corners.iter().map(|corner| corner + offset)));
    Ok(())
}

pub fn path(converter: &mut Converter, node: &mut Reading) -> Result<()> {
    let curve = converter.files.of(node.peek("curve")).filter(|own| own.trouble.is_none());
    let points = curve.and_then(|curve| {
        node.take("curve");
        curve.properties.get("_data").entry("points").points()
    });
    // For each point: the way to the control before it, the way to the one after it, and itself.
    let points = points.unwrap_or_default();
    let all = points.chunks_exact(3).flat_map(|own| [own[2] + own[0], own[2], own[2] + own[1]]);
    let mut curve: Vec<DVec2> = all.skip(1).collect();
    curve.pop();
    node.set("curve", curve);
    Ok(())
}
