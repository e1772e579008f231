//! Turns text into quads of glyphs, each rasterised at the size that it has on the screen.

use std::sync::Arc;

use glam::{DVec2, UVec2, dvec2};
use pyssel_scene_2d::{GlyphImage, Image, PlacedText, Rect, Sprite};
use rustc_hash::FxHashMap;

/// In pixels to the em. Larger text is scaled up from this, and smaller is not drawn.
const LARGEST: f64 = 384.0;
const SMALLEST: f64 = 1.0;
/// How many places a glyph can take within a pixel, and sizes within a pixel of size.
const STEPS: f64 = 4.0;
/// Past this many pixels, the glyphs are made afresh.
const MOST_PIXELS: usize = 4 << 20;

#[derive(Default)]
pub(crate) struct Lettering {
    /// By the glyph, and its size and shift in steps.
    glyphs: FxHashMap<((u64, u16), u32, u8), Option<GlyphImage>>,
    pixels: usize,
}

impl Lettering {
    pub fn forget_if_full(&mut self) {
        if self.pixels > MOST_PIXELS {
            *self = Self::default();
        }
    }

    /// Gives `add` each glyph that shows in a target of `size` pixels.
    pub fn set(
        &mut self,
        placed: &PlacedText,
        size: UVec2,
        mut add: impl FnMut(&Arc<Image>, Sprite),
    ) {
        let half = size.as_dvec2() * dvec2(0.5, -0.5);
        let to_pixels = glam::DAffine2::from_scale_angle_translation(half, 0.0, half.abs());
        let (to_pixels, to_clip) = (to_pixels * placed.to_clip, to_pixels.inverse());
        let (axes, font_size) = (to_pixels.matrix2, placed.text.font_size);
        let wanted = font_size * axes.y_axis.length();
        if !(SMALLEST..f64::INFINITY).contains(&wanted) {
            return;
        }
        let steps = (wanted.min(LARGEST) * STEPS).round();
        // Upright text lies on the screen's own pixels. Any other is smoothed.
        let is_upright = wanted <= LARGEST
            && axes.abs_diff_eq(
                glam::DMat2::IDENTITY * axes.y_axis.y.abs(),
                axes.y_axis.y.abs() * 0.01,
            );
        let ink_axes =
            if is_upright { glam::DMat2::IDENTITY } else { axes * (font_size * STEPS / steps) };
        let target = Rect::from_corners(DVec2::ZERO, size.as_dvec2());
        let in_sight = target.grown(4.0 * wanted.max(font_size * axes.x_axis.length()));
        for glyph in &placed.text.glyphs {
            let (mut origin, mut shift) = (to_pixels.transform_point2(glyph.origin), 0.0);
            if !in_sight.touches(Rect::at(origin)) {
                continue;
            }
            if is_upright {
                let x = (origin.x * STEPS).round() / STEPS;
                (origin, shift) = (dvec2(x.floor(), origin.y.round()), x - x.floor());
            }
            let key = (glyph.key(), steps as u32, (shift * STEPS) as u8);
            let ink = self.glyphs.entry(key).or_insert_with(|| {
                let ink = glyph.rasterise((steps / STEPS) as f32, shift as f32);
                self.pixels += ink.as_ref().map_or(16, |ink| ink.image.pixels().len());
                ink
            });
            let Some(GlyphImage { image, corner, is_coloured }) = ink else { continue };
            let extent = image.size().as_dvec2();
            let corners = Rect::from_corners(*corner, *corner + extent).corners();
            let corners =
                corners.map(|at| to_clip.transform_point2(origin + ink_axes * at).as_vec2().into());
            let tint = if *is_coloured { [255, 255, 255, placed.tint[3]] } else { placed.tint };
            let tint = tint.map(u16::from);
            add(
                image,
                Sprite { corners, source: [0.0, 0.0, extent.x as f32, extent.y as f32], tint },
            );
        }
    }
}
