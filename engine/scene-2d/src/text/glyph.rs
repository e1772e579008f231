use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use glam::{DVec2, dvec2, uvec2};
use pyssel_scene::Error;
use swash::scale::image::Content;
use swash::scale::{Render, ScaleContext, Source, StrikeWith};
use swash::zeno::Vector;

use crate::Image;

/// A glyph larger than this is a fault of its font, and would take all memory.
const MOST_EMS: f32 = 12.0;

thread_local! {
    static SCALERS: RefCell<ScaleContext> = RefCell::default();
}

/// One shape of a font, in its place in a text.
pub struct Glyph {
    /// On the baseline.
    pub origin: DVec2,
    /// Whether no font has the character.
    pub is_missing: bool,
    pub(super) font: Arc<cosmic_text::Font>,
    pub(super) index: u16,
    /// The bytes of the text that it stands for, and the x of their start and their end.
    pub(super) bytes: Range<usize>,
    pub(super) edges: [f64; 2],
}

#[derive(Clone)]
pub struct GlyphImage {
    /// White, unless the font has colours of its own.
    pub image: Arc<Image>,
    /// In pixels from the glyph's origin.
    pub corner: DVec2,
    pub is_coloured: bool,
}

impl Glyph {
    /// The same for glyphs that look the same.
    pub fn key(&self) -> (u64, u16) {
        (self.font.as_swash().key.value(), self.index)
    }

    /// At `size` pixels to the em, and `shift` of a pixel to the right. `None` if it has no ink.
    pub fn rasterise(&self, size: f32, shift: f32) -> Option<GlyphImage> {
        const SOURCES: &[Source] =
            &[Source::ColorOutline(0), Source::ColorBitmap(StrikeWith::BestFit), Source::Outline];
        let render = |scalers: &mut ScaleContext| {
            let mut scaler = scalers.builder(self.font.as_swash()).size(size).hint(true).build();
            let bounds = scaler.scale_outline(self.index).map(|outline| outline.bounds());
            if bounds.is_some_and(|ink| ink.width().max(ink.height()) > size * MOST_EMS) {
                return None;
            }
            Render::new(SOURCES).offset(Vector::new(shift, 0.0)).render(&mut scaler, self.index)
        };
        // A damaged font must not end the program that draws it.
        let ink = Error::catch(|| Ok(SCALERS.with_borrow_mut(render))).ok()??;
        let (place, is_coloured) = (ink.placement, ink.content == Content::Color);
        let size = uvec2(place.width, place.height);
        if size.min_element() == 0 {
            return None;
        }
        // A clear border, for the smoothing to fade into.
        let mut pixels = vec![[0; 4]; (size + 2).element_product() as usize];
        for (index, from) in (0..).zip(ink.data.chunks_exact(if is_coloured { 4 } else { 1 })) {
            let to = (index / size.x + 1) * (size.x + 2) + index % size.x + 1;
            *pixels.get_mut(to as usize)? = from.try_into().unwrap_or([255, 255, 255, from[0]]);
        }
        let corner = dvec2(place.left.into(), (-place.top).into()) - 1.0;
        Some(GlyphImage { image: Image::new(size + 2, pixels).ok()?, corner, is_coloured })
    }
}
