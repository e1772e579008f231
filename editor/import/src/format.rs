//! Which editor a file comes from.

use std::path::Path;

use pyssel_scene::{Result, file, refuse};
use serde::Deserialize;
use serde::de::IgnoredAny;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Tiled,
    Ldtk,
    Godot,
}

/// The keys that only LDtk's projects and levels have.
#[derive(Deserialize)]
struct LdtkMarks {
    #[serde(alias = "layerInstances")]
    defs: Option<IgnoredAny>,
}

impl Format {
    pub const EXTENSIONS: &[&str] =
        &["tmx", "tmj", "tsx", "tsj", "tx", "tj", "json", "ldtk", "ldtkl", "tscn", "tres", "godot"];

    /// Whether the file is named as one that can be imported.
    pub fn covers(file: &Path) -> bool {
        Self::EXTENSIONS.contains(&&*extension(file))
    }

    pub fn of(file: &Path) -> Result<Self> {
        file.metadata().map_err(|error| file::io_error("read", file, &error))?;
        Ok(match &*extension(file) {
            "tmx" | "tmj" | "tsx" | "tsj" | "tx" | "tj" | "xml" => Self::Tiled,
            "ldtk" | "ldtkl" => Self::Ldtk,
            "tscn" | "tres" | "godot" | "scn" | "res" => Self::Godot,
            "json" => match serde_json::from_str(&file::read_text(file)?) {
                Ok(LdtkMarks { defs: Some(_) }) => Self::Ldtk,
                _ => Self::Tiled,
            },
            _ => refuse!(
                "it is not a file of Tiled, LDtk or Godot, whose names end in .{}",
                Self::EXTENSIONS.join(", .")
            ),
        })
    }
}

/// In lower case.
pub(crate) fn extension(file: &Path) -> String {
    file.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// An editor's, such as `1.10.2`. A part that is missing, or no number, is 0.
pub(crate) fn version(text: &str) -> [u32; 3] {
    let mut numbers = text.split('.').map(|number| number.parse().unwrap_or(0));
    std::array::from_fn(|_| numbers.next().unwrap_or(0))
}
