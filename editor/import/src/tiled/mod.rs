//! Tiled's maps, tile sets and templates.
//!
//! ```text
//! XML or JSON ── read ──▶ model ──▶ a scene for the map, one for each template, and a tile set
//! ```

mod backdrop;
mod blocking;
mod grid;
mod layers;
mod model;
mod objects;
mod parts;
mod properties;
mod read;
mod shapes;
mod templates;
mod terrain;
mod tile_set;

use std::path::Path;

use glam::UVec2;
use pyssel_scene::{ProjectPath, Result};

use self::model::Grid;
use self::objects::Setting;
use self::read::{Classes, File};
use self::templates::Templates;
use crate::job::Import;

/// Returns the file's own scene, if it has one.
pub fn import(import: &mut Import, file: &Path) -> Result<Option<ProjectPath>> {
    import.budget.progress(0.05, "Reading the map")?;
    let (read, classes) = (read::read(import, file)?, Classes::near(import, file));
    import.budget.progress(0.6, "Making the scene")?;
    match read {
        File::Map(map) => layers::add_map(import, &classes, &map).map(Some),
        File::Tileset(set) => {
            let grid = Grid { cell: set.grid.cell.max(UVec2::ONE), ..set.grid };
            tile_set::add(import, &classes, grid, &[&set]).map(|_| None)
        }
        File::Template(template) => {
            let scene =
                Templates::default().scene_of(import, &classes, &template, Setting::default())?;
            Ok(Some(scene.path.clone()))
        }
    }
}
