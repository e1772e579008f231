//! Shaping and wrapping, by cosmic-text.

use std::cell::RefCell;
use std::sync::{Arc, LazyLock};

use cosmic_text::fontdb::Database;
use cosmic_text::{Attrs, Buffer, Family, FontSystem, Metrics, Shaping};
use glam::{DVec2, dvec2};
use pyssel_scene::{Error, Result, refuse};
use rustc_hash::FxHashMap;

use super::{Glyph, Typeface};

const LINE_HEIGHT: f64 = 1.25;
const MOST_FONT_SETS: usize = 32;

/// Read when a text first needs a character that the project's fonts lack.
static SYSTEM_FONTS: LazyLock<Database> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    fonts
});

thread_local! {
    // For each thread, so that a game that hangs holds no lock that the editor needs. The key is
    // the typefaces' ids, and whether the system's fonts follow them.
    static FONT_SETS: RefCell<FxHashMap<(Vec<u64>, bool), FontSystem>> = RefCell::default();
}

#[derive(Clone, PartialEq)]
pub struct TextStyle {
    /// The first is used, and the others for what it lacks; then the standard one; then the system's.
    pub typefaces: Vec<Arc<Typeface>>,
    /// In pixels to the em.
    pub size: f64,
    /// Longer lines are broken.
    pub wrap_width: Option<f64>,
    /// Where a short line stands beside the longest: 0 at the left, and 1 at the right.
    pub alignment: f64,
}

impl TextStyle {
    pub const LARGEST: f64 = 4096.0;

    pub fn of_size(size: f64) -> Self {
        Self { typefaces: Vec::new(), size, wrap_width: None, alignment: 0.0 }
    }

    pub fn line_height(&self) -> f64 {
        (self.size * LINE_HEIGHT).ceil()
    }
}

/// Glyphs in lines, with the top left corner at the origin.
pub struct ShapedText {
    pub glyphs: Vec<Glyph>,
    pub size: DVec2,
    pub font_size: f64,
}

/// Shaping is kept and shared, so a text that has not changed is the very same one.
impl PartialEq for ShapedText {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl ShapedText {
    pub const MOST_BYTES: usize = 100_000;

    pub fn new(text: &str, style: &TextStyle) -> Result<Arc<Self>> {
        let (size, largest) = (style.size, TextStyle::LARGEST);
        if !(size > 0.0 && size <= largest) {
            refuse!("text's size is a number above 0, up to {largest}; not {size}.");
        }
        if text.len() > Self::MOST_BYTES {
            refuse!("the text is past the limit of {} bytes; split it", Self::MOST_BYTES);
        }
        // The shaper may panic over a damaged font.
        let shape = |with_system| Error::catch(|| Ok(Self::shape(text, style, with_system)));
        let own = shape(false)?;
        let is_whole = own.glyphs.iter().all(|glyph| !glyph.is_missing);
        Ok(Arc::new(if is_whole { own } else { shape(true)? }))
    }

    /// In a text of one line, the x of a caret before the byte `index`.
    pub fn caret_x(&self, index: usize) -> f64 {
        let before = self.glyphs.iter().filter(|glyph| glyph.bytes.start < index);
        match before.max_by_key(|glyph| glyph.bytes.end) {
            // A ligature's letters share its width.
            Some(Glyph { bytes, edges: [from, to], .. }) => {
                let share = (index - bytes.start) as f64 / bytes.len().max(1) as f64;
                from + (to - from) * share.min(1.0)
            }
            None => self.glyphs.iter().find(|g| g.bytes.start == 0).map_or(0.0, |g| g.edges[0]),
        }
    }

    /// In a text of one line, the byte before which a click at `x` puts the caret.
    pub fn index_at(&self, x: f64) -> usize {
        let stops = self.glyphs.iter().flat_map(|glyph| {
            [(glyph.bytes.start, glyph.edges[0]), (glyph.bytes.end, glyph.edges[1])]
        });
        stops.min_by(|a, b| (a.1 - x).abs().total_cmp(&(b.1 - x).abs())).map_or(0, |stop| stop.0)
    }

    fn shape(text: &str, style: &TextStyle, with_system: bool) -> Self {
        let standard = Typeface::standard();
        let typefaces = || style.typefaces.iter().chain([&standard]);
        let first = &style.typefaces.first().unwrap_or(&standard).face;
        let family = first.families.first().map_or("", |(name, _)| name);
        let attributes = Attrs::new().family(Family::Name(family));
        let attributes = attributes.weight(first.weight).style(first.style).stretch(first.stretch);
        let line_height = style.line_height();
        let mut buffer = Buffer::new_empty(Metrics::new(style.size as f32, line_height as f32));
        buffer.set_size(style.wrap_width.map(|width| width.max(1.0) as f32), None);
        buffer.set_text(text, &attributes, Shaping::Advanced, None);
        FONT_SETS.with_borrow_mut(|sets| {
            if sets.len() > MOST_FONT_SETS {
                sets.clear();
            }
            let key = (typefaces().map(|typeface| typeface.id).collect(), with_system);
            let fonts = sets.entry(key).or_insert_with(|| {
                let system = with_system.then(|| SYSTEM_FONTS.faces()).into_iter().flatten();
                let mut faces = Database::new();
                for face in typefaces().map(|typeface| &typeface.face).chain(system) {
                    faces.push_face_info(face.clone());
                }
                FontSystem::new_with_locale_and_db("en-US".into(), faces)
            });
            buffer.shape_until_scroll(fonts, false);
            Self::gather(&buffer, fonts, style)
        })
    }

    fn gather(buffer: &Buffer, fonts: &mut FontSystem, style: &TextStyle) -> Self {
        let width = buffer.layout_runs().map(|line| line.line_w).fold(0.0, f32::max);
        let (mut glyphs, mut lines) = (Vec::new(), 0_u32);
        for line in buffer.layout_runs() {
            let start = line.glyphs.iter().map(|glyph| glyph.x).fold(f32::MAX, f32::min);
            let shift = f64::from(width - line.line_w) * style.alignment - f64::from(start);
            lines += 1;
            glyphs.extend(line.glyphs.iter().filter_map(|glyph| {
                let left = f64::from(glyph.x) + shift;
                let right = left + f64::from(glyph.w);
                let nudge = dvec2(glyph.x_offset.into(), (-glyph.y_offset).into()) * style.size;
                Some(Glyph {
                    origin: dvec2(left, (line.line_y + glyph.y).into()) + nudge,
                    is_missing: glyph.glyph_id == 0,
                    font: fonts.get_font(glyph.font_id, glyph.font_weight)?,
                    index: glyph.glyph_id,
                    bytes: glyph.start..glyph.end,
                    edges: if glyph.level.is_rtl() { [right, left] } else { [left, right] },
                })
            }));
        }
        let size = dvec2(f64::from(width).ceil(), f64::from(lines.max(1)) * style.line_height());
        Self { glyphs, size, font_size: style.size }
    }
}
