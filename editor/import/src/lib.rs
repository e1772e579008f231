//! Turns the files of Tiled, LDtk and Godot into scenes.
//!
//! ```text
//! file ── tiled, ldtk or godot ──▶ Import ──▶ Plan ── write ──▶ Report
//!         only reads               in memory  against the disk   all or nothing
//! ```

pub mod budget;
pub mod class;
mod format;
mod godot;
pub mod job;
mod ldtk;
pub mod names;
mod output;
pub mod scene;
mod tiled;
pub mod value;

use std::path::Path;

pub use format::Format;
pub use godot::parse as parse_godot_text;
pub use output::{Edited, Note, Plan, Report, sources};
use pyssel_scene::{Error, Result};

/// Converts `file` for the project at or above `into`, or for a new one there. Nothing is written
/// until [`Plan::write`]. `progress` is told the part that is done and the step, and cancels by failing.
pub fn plan(
    file: &Path,
    into: &Path,
    progress: impl Fn(f32, &str) -> Result<()> + 'static,
) -> Result<Plan> {
    let convert = || {
        let format = Format::of(file)?;
        let source = job::resolve_path(file);
        let mut import = job::Import::new(&source, into, Box::new(progress))?;
        import.budget.progress(0.0, "Reading")?;
        let own_scene = match format {
            Format::Tiled => tiled::import(&mut import, &source),
            Format::Ldtk => ldtk::import(&mut import, &source),
            Format::Godot => godot::import(&mut import, &source),
        };
        import.budget.check()?;
        import.finish(own_scene?)
    };
    // Decoders panic on some broken files.
    Error::catch(convert).map_err(|error| error.in_file(file))
}
