//! Tiled's files as the model. Images are copied into the project as they are met.

mod cells;
mod classes;
mod element;
mod image;
mod map;
mod object;
mod properties;
mod tileset;
mod wang;

use std::path::{Path, PathBuf};
use std::rc::Rc;

pub use self::image::FOLDER as IMAGE_FOLDER;
pub use classes::Classes;
use pyssel_scene::Result;
use rustc_hash::FxHashMap;

use self::element::Element;
use super::model::{Map, Template, Tileset};
use crate::job::Import;

pub enum File {
    Map(Map),
    Tileset(Tileset),
    Template(Template),
}

struct Reader<'a> {
    import: &'a mut Import,
    tilesets: FxHashMap<PathBuf, Option<Rc<Tileset>>>,
    templates: FxHashMap<PathBuf, Option<Rc<Template>>>,
    /// How many files are open, one inside another.
    depth: usize,
}

pub fn read(import: &mut Import, file: &Path) -> Result<File> {
    let (tilesets, templates) = Default::default();
    Reader { import, tilesets, templates, depth: 0 }.open(file, |reader, root| {
        // Early JSON does not say what it is.
        let has = |key| !root.is_xml() && root.child(key).is_some();
        match root.kind() {
            "map" => reader.map(root).map(File::Map),
            "tileset" => reader.tileset(root).map(File::Tileset),
            "template" => reader.template(root).map(File::Template),
            "" if has("layers") && has("tilewidth") => reader.map(root).map(File::Map),
            "" if has("tilewidth") => reader.tileset(root).map(File::Tileset),
            _ => Err(root.error("it is not a map, a tile set or a template of Tiled's")),
        }
    })
}

impl Reader<'_> {
    fn open<T>(
        &mut self,
        file: &Path,
        read: impl FnOnce(&mut Self, Element) -> Result<T>,
    ) -> Result<T> {
        self.depth += 1;
        self.import.budget.nest(self.depth)?;
        let text = self.import.read_text(file)?;
        let read = element::parse(file, &text, |root| read(self, root));
        self.depth -= 1;
        read
    }

    /// A tile set or a template that `naming` names, read once. `None` if it is missing, which is
    /// a warning, or if it is being read, as one that leads back to itself is.
    fn linked<T>(
        &mut self,
        (naming, file): (Element, &Path),
        (kind, loss): (&str, &str),
        cache: fn(&mut Self) -> &mut FxHashMap<PathBuf, Option<Rc<T>>>,
        read: fn(&mut Self, Element) -> Result<T>,
    ) -> Result<Option<Rc<T>>> {
        if let Some(known) = cache(self).get(file) {
            return Ok(known.clone());
        }
        cache(self).insert(file.into(), None);
        if !file.is_file() {
            let text = format!("the {kind} {} is missing, so {loss}", file.display());
            self.import.warn(naming.file, "", text);
            return Ok(None);
        }
        let read = self.open(file, |reader, root| match root.kind() {
            own if own.is_empty() || own == kind.replace(' ', "") => read(reader, root),
            _ => Err(root
                .error(format!("it is not a {kind}, as {} takes it to be", naming.file.display()))),
        });
        let read = Some(Rc::new(read?));
        cache(self).insert(file.into(), read.clone());
        Ok(read)
    }
}
