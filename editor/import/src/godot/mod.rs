//! Godot 4's scenes, resources and projects.
//!
//! ```text
//! text ──▶ files ──▶ scenes ─────────────────▶ records
//! syntax   by path   who instances, overrides
//!          and uid     └─▶ nodes ──▶ resources, tiles
//!                          one node's properties, as ours
//! ```

mod files;
mod input;
mod nodes;
mod own;
mod project;
mod resources;
mod scenes;
mod text;
mod tiles;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use pyssel_scene::{ProjectPath, Result, refuse};
use rustc_hash::FxHashMap;
pub use text::parse;

use self::files::{Files, ResourceId};
use self::project::Defaults;
use self::scenes::Outline;
use crate::job::Import;

/// What one import has read and made so far.
struct Converter<'a> {
    import: &'a mut Import,
    files: Files,
    defaults: Defaults,
    /// `None` while a scene is being converted.
    scenes: FxHashMap<ResourceId, Option<Rc<Outline>>>,
    /// Those that a property names. They may name each other, so they wait their turn.
    wanted_scenes: Vec<ResourceId>,
    resources: resources::Made,
    tiles: tiles::Made,
    /// What the node or the resource file in hand loses.
    notes: Vec<String>,
}

/// Returns the file's own scene, if it has one. A project's is its main scene.
pub fn import(import: &mut Import, file: &Path) -> Result<Option<ProjectPath>> {
    let files = Files::around(file);
    let (defaults, scenes, wanted_scenes, resources, tiles, notes) = Default::default();
    let mut converter =
        Converter { import, files, defaults, scenes, wanted_scenes, resources, tiles, notes };
    let own_scene = match &*crate::format::extension(file) {
        "godot" => converter.whole_project(file)?,
        _ => converter.one_file(file)?,
    };
    while let Some(scene) = converter.wanted_scenes.pop() {
        converter.scene(scene, 0)?;
    }
    Ok(own_scene)
}

impl Converter<'_> {
    fn one_file(&mut self, file: &Path) -> Result<Option<ProjectPath>> {
        let settings = self.project_settings()?;
        let id = self.files.load(self.import, file)?;
        let resource = self.files.get(id);
        if let Some(trouble) = &resource.trouble {
            refuse!("{trouble}");
        }
        let own_scene = match resource.is_scene() {
            true => Some(self.scene(id, 0)?.path.clone()),
            false => self.resource_file(id).map(|()| None)?,
        };
        self.offer_main_scene(&settings).map(|()| own_scene)
    }

    /// Where a file goes: at the path that it has below `res://`.
    fn place(&mut self, file: &Path, part: &str, extension: &'static str) -> Result<ProjectPath> {
        let (folder, stem) = (self.files.folder_of(file), crate::names::stem(file));
        self.import.place(file, part, &folder, &stem, extension)
    }

    fn note(&mut self, text: impl Into<String>) {
        self.notes.push(text.into());
    }

    /// Does `work` for another file than the one in hand, and reports what that loses.
    fn apart<T>(&mut self, file: PathBuf, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::take(&mut self.notes);
        let outcome = work(self);
        for note in std::mem::replace(&mut self.notes, outer) {
            self.import.warn(&file, "", note);
        }
        outcome
    }
}

/// The first few, for a note.
fn listed(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    const MOST: usize = 8;
    let mut names = names.into_iter();
    let first: Vec<_> = names.by_ref().take(MOST).map(|name| name.as_ref().to_owned()).collect();
    match names.count() {
        0 => first.join(", "),
        more => format!("{} and {more} more", first.join(", ")),
    }
}
