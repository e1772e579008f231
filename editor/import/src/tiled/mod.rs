//! Tiled's files.

use std::path::Path;

use pyssel_scene::{ProjectPath, Result, refuse};

use crate::job::Import;

/// Returns the file's own scene, if it has one.
pub fn import(_: &mut Import, _: &Path) -> Result<Option<ProjectPath>> {
    refuse!("Tiled's files cannot be read yet")
}
