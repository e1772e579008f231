//! Text. It is shaped once, in its node's own space, and its glyphs become pixels only in the
//! renderer, at the size that they have on the screen.

mod font;
mod glyph;
mod shaping;

pub use font::{DEFAULT_FONT, Font, Typeface};
pub use glyph::{Glyph, GlyphImage};
pub use shaping::{ShapedText, TextStyle};
