//! Godot's text format, which `.tscn`, `.tres`, `.import` and `project.godot` files share: headings
//! in brackets, each followed by `key = value` lines. Nothing here knows what they mean.

mod lexer;
mod parser;
mod variant;

use std::path::Path;

use pyssel_scene::{Error, Result};

pub use variant::{Properties, Variant};

pub const BINARY: &str = "it is one of Godot's binary files; save it from Godot as .tscn or .tres";

/// A heading, such as `[node name="Door"]`, and the lines under it.
#[derive(Debug, Default)]
pub struct Section {
    /// Empty for the lines before the first heading.
    pub tag: String,
    pub attributes: Properties,
    pub properties: Properties,
    /// The heading's line and column.
    pub position: (u32, u32),
}

/// The sections of a file's bytes. `path` is only for naming it in an error.
pub fn parse(path: &Path, bytes: &[u8]) -> Result<Vec<Section>> {
    if [b"RSRC", b"RSCC", b"ECFG"].iter().any(|magic| bytes.starts_with(*magic)) {
        return Err(Error::new(BINARY).in_file(path));
    }
    let text = pyssel_scene::file::decode_text(path, bytes.to_vec())?;
    parser::sections(lexer::Lexer::new(path, &text))
}
