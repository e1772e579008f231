//! Text, shaped by cosmic-text and drawn as one image.

use std::cell::RefCell;
use std::sync::Arc;

use cosmic_text::{Attrs, Buffer, Family, FontSystem, Metrics, Shaping, SwashCache, fontdb};
use glam::{DVec2, IVec2, UVec2, ivec2, vec2};
use pyssel_scene::{Color, Result, refuse};

use super::Quad;
use crate::{Image, Rect};

/// Inter, for Latin, Greek and Cyrillic. No system font is used, so text looks the same everywhere.
pub const DEFAULT_FONT: &[u8] = include_bytes!("../../../../assets/fonts/Inter-Regular.otf");

const LINE_HEIGHT: f32 = 1.25;
/// Small text is drawn this large and scaled down, so that it stays sharp under a camera's zoom.
const OVERSAMPLING: f64 = 3.0;
const LARGEST_DRAWN: f64 = 96.0;

thread_local! {
    // One for each thread, so that a game that hangs holds no lock that the editor needs.
    static FONTS: RefCell<(FontSystem, SwashCache)> = RefCell::new({
        let mut fonts = fontdb::Database::new();
        fonts.load_font_source(fontdb::Source::Binary(Arc::new(DEFAULT_FONT)));
        (FontSystem::new_with_locale_and_db("en-US".into(), fonts), SwashCache::new())
    });
}

/// `None` if the text has no ink.
pub(super) fn quad(text: &str, corner: DVec2, size: f64, tint: Color) -> Result<Option<Quad>> {
    if !(size.is_finite() && size > 0.0) {
        refuse!("text's size is a number above 0; not {size}.");
    }
    let drawn_size = (size * OVERSAMPLING).clamp(1.0, LARGEST_DRAWN) as f32;
    let mut buffer = Buffer::new_empty(Metrics::relative(drawn_size, LINE_HEIGHT));
    buffer.set_text(text, &Attrs::new().family(Family::Name("Inter")), Shaping::Advanced, None);
    let mut ink: Vec<(IVec2, u8)> = Vec::new();
    FONTS.with_borrow_mut(|(fonts, glyphs)| {
        buffer.shape_until_scroll(fonts, false);
        let extent =
            buffer.layout_runs().map(|line| vec2(line.line_w, line.line_top + line.line_height));
        if extent.fold(0.0, |most, end| end.max_element().max(most)) > (Image::MAX_SIDE / 2) as f32
        {
            refuse!("the text is too long to draw in one piece; split it");
        }
        let white = cosmic_text::Color::rgb(255, 255, 255);
        buffer.draw(fonts, glyphs, white, |x, y, _, _, color| {
            ink.extend((color.a() > 0).then_some((ivec2(x, y), color.a())));
        });
        Ok(())
    })?;

    // A clear border, for the smoothing to fade into.
    let places = || ink.iter().map(|(place, _)| *place);
    let Some((first, last)) = places().reduce(IVec2::min).zip(places().reduce(IVec2::max)) else {
        return Ok(None);
    };
    let (min, max) = (first - 1, last + 2);
    let pixel_size = (max - min).as_uvec2();
    let mut pixels = vec![[255, 255, 255, 0]; pixel_size.element_product() as usize];
    for (place, alpha) in ink {
        let pixel = (place - min).as_uvec2();
        let covered = &mut pixels[(pixel.y * pixel_size.x + pixel.x) as usize][3];
        *covered = alpha.max(*covered);
    }
    let to_node = |pixel: IVec2| corner + pixel.as_dvec2() * size / f64::from(drawn_size);
    let target = Rect::from_corners(to_node(min), to_node(max));
    Ok(Some(Quad::of_image(Image::new(pixel_size, pixels)?, target, tint)))
}

/// Small words on a dark plate, which hangs by its middle from `top`. The plate comes first.
pub(crate) fn caption(words: &str, top: DVec2) -> Vec<Quad> {
    const MARGIN: f64 = 1.5;
    let plate = Image::new(UVec2::ONE, vec![[24, 24, 24, 235]]);
    let (Ok(Some(ink)), Ok(plate)) = (quad(words, DVec2::ZERO, 8.0, Color::WHITE), plate) else {
        return Vec::new();
    };
    let size = ink.target.size();
    let target = Rect::from_centre(top + DVec2::Y * (size.y / 2.0 + MARGIN), size);
    vec![Quad::of_image(plate, target.grown(MARGIN), Color::WHITE), Quad { target, ..ink }]
}
