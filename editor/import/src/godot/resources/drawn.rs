//! The textures that have no image file: gradients, and pixels that a scene holds.

use glam::{DVec2, UVec2, dvec2};
use image::{Rgba, RgbaImage};
use pyssel_scene::{Color, Result};

use crate::godot::Converter;
use crate::godot::files::Resource;
use crate::godot::text::{Properties, Variant};

/// `None` for another kind of texture.
pub fn pixels_of(converter: &Converter, texture: &Resource) -> Result<Option<RgbaImage>> {
    let inner = |name| converter.files.of(texture.properties.get(name)).unwrap_or_default();
    let side = |name, usual| texture.properties.get(name).number().unwrap_or(usual);
    let size = match &*texture.class {
        "GradientTexture1D" => dvec2(side("width", 256.0), 1.0),
        "GradientTexture2D" => dvec2(side("width", 64.0), side("height", 64.0)),
        "ImageTexture" => return held(converter, inner("image").properties.get("data")),
        _ => return Ok(None),
    };
    let mut pixels = converter.import.blank_image(size.as_uvec2())?;
    let (gradient, share) =
        (Gradient::of(&inner("gradient").properties), fill(&texture.properties));
    for (x, y, pixel) in pixels.enumerate_pixels_mut() {
        let at = UVec2::new(x, y).as_dvec2() / (size - 1.0).max(DVec2::ONE);
        *pixel = Rgba(gradient.at(share(at)).to_bytes());
    }
    Ok(Some(pixels))
}

fn held(converter: &Converter, data: &Variant) -> Result<Option<RgbaImage>> {
    let (step, order) = match data.entry("format").text() {
        Some("RGBA8") => (4, [0, 1, 2, 3]),
        Some("RGB8") => (3, [0, 1, 2, 3]),
        Some("LumAlpha8") => (2, [0, 0, 0, 1]),
        Some("Lum8") => (1, [0, 0, 0, 1]),
        _ => return Ok(None),
    };
    let Variant::Bytes(bytes) = data.entry("data") else { return Ok(None) };
    let size = ["width", "height"].map(|side| data.entry(side).number().unwrap_or(0.0) as u32);
    let mut pixels = converter.import.blank_image(size.into())?;
    for (pixel, own) in pixels.pixels_mut().zip(bytes.chunks_exact(step)) {
        *pixel = Rgba(order.map(|part| own.get(part).copied().unwrap_or(255)));
    }
    Ok(Some(pixels))
}

/// How far along its gradient each point of a texture is, with the texture from 0 to 1.
fn fill(texture: &Properties) -> impl Fn(DVec2) -> f64 + use<> {
    let from = texture.get("fill_from").vector().unwrap_or(DVec2::ZERO);
    let way = texture.get("fill_to").vector().unwrap_or(DVec2::X) - from;
    let (shape, repeat) = (texture.get("fill").integer(), texture.get("repeat").integer());
    move |at| {
        let share = match shape {
            _ if way == DVec2::ZERO => 0.0,
            Some(1) => at.distance(from) / way.length(),
            Some(2) => (at - from).abs().max_element() / way.abs().max_element(),
            _ => (at - from).dot(way) / way.length_squared(),
        };
        match repeat {
            Some(1) => share.rem_euclid(1.0),
            Some(2) => 1.0 - (share.rem_euclid(2.0) - 1.0).abs(),
            _ => share,
        }
    }
}

struct Gradient {
    stops: Vec<(f64, [f64; 4])>,
    is_stepped: bool,
}

impl Gradient {
    fn of(gradient: &Properties) -> Self {
        const BLACK_TO_WHITE: [f64; 8] = [0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0, 1.0];
        let offsets = gradient.get("offsets").numbers().unwrap_or(&[0.0, 1.0]);
        let colors = gradient.get("colors").numbers().unwrap_or(&BLACK_TO_WHITE).as_chunks().0;
        let mut stops: Vec<_> = offsets.iter().copied().zip(colors.iter().copied()).collect();
        stops.sort_by(|a, b| a.0.total_cmp(&b.0));
        Self { stops, is_stepped: gradient.get("interpolation_mode").integer() == Some(1) }
    }

    fn at(&self, share: f64) -> Color {
        let next = self.stops.partition_point(|(offset, _)| *offset <= share);
        let Some(&(start, before)) = self.stops.get(next.saturating_sub(1)) else {
            return Color::BLACK;
        };
        let (end, after) = self.stops.get(next).copied().unwrap_or((start, before));
        let mix =
            if self.is_stepped || end <= start { 0.0 } else { (share - start) / (end - start) };
        let [r, g, b, a] =
            [0, 1, 2, 3].map(|part| (before[part] + (after[part] - before[part]) * mix) as f32);
        Color::rgba(r, g, b, a)
    }
}
