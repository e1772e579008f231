use glam::{DVec2, UVec2};
use pyssel_scene::Color;

use super::Quad;
use crate::{Image, Rect, ShapedText, TextStyle};

const SIZE: f64 = 8.0;
const MARGIN: f64 = 1.0;
/// Tiles are drawn as quads alone, so these glyphs are made large once, and scaled down.
const OVERSAMPLING: f64 = 3.0;

/// Small words on a dark plate, which hangs by its middle from `top`. The plate comes first.
pub(crate) fn caption(words: &str, top: DVec2) -> Vec<Quad> {
    let plate = Image::new(UVec2::ONE, vec![[24, 24, 24, 235]]);
    let (Ok(text), Ok(plate)) = (ShapedText::new(words, &TextStyle::of_size(SIZE)), plate) else {
        return Vec::new();
    };
    let area = Rect::from_centre(top + DVec2::Y * (text.size.y / 2.0 + MARGIN), text.size);
    let letters = text.glyphs.iter().filter_map(|glyph| {
        let ink = glyph.rasterise((SIZE * OVERSAMPLING) as f32, 0.0)?;
        let corner = area.min + glyph.origin + ink.corner / OVERSAMPLING;
        let size = ink.image.size().as_dvec2() / OVERSAMPLING;
        Some(Quad::of_image(ink.image, Rect::from_corners(corner, corner + size), Color::WHITE))
    });
    let plate = Quad::of_image(plate, area.grown(MARGIN), Color::WHITE);
    if text.glyphs.is_empty() { Vec::new() } else { [plate].into_iter().chain(letters).collect() }
}
