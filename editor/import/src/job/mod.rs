//! What an importer reads through, and fills.

mod aseprite;
mod assets;
mod images;
mod sources;
mod textures;
mod tidying;

use std::path::Path;
use std::rc::Rc;

pub use assets::Picture;
pub use images::clear_key;
use pyssel_scene::file::{self, FileKind};
use pyssel_scene::{Class, Error, Project, ProjectPath, Registry, Result, Symbol};
use rustc_hash::{FxHashMap, FxHashSet};
pub use sources::{json_error, resolve, resolve_path};

use crate::budget::{Budget, Cost, Progress};
use crate::class::{Parent, Script};
use crate::names;
use crate::output::{Destination, Note, Plan};
use crate::scene::{Kind, Scene};

/// One import, in memory.
pub struct Import {
    pub budget: Rc<Budget>,
    /// The engine's classes.
    pub registry: Registry,
    /// What a new project is set to. One that exists takes only the actions and the main scene
    /// that it lacks. Without a main scene, the file's own is.
    pub settings: Project,
    /// The file that was chosen.
    source: std::path::PathBuf,
    destination: Destination,
    files: Vec<(ProjectPath, Vec<u8>)>,
    pictures: FxHashMap<(std::path::PathBuf, Option<[u8; 3]>), Result<Picture>>,
    added: FxHashSet<ProjectPath>,
    notes: Vec<Note>,
    noted: FxHashSet<Note>,
}

impl Import {
    pub(crate) fn new(source: &Path, into: &Path, progress: Progress) -> Result<Self> {
        let destination = Destination::open(into)?;
        let settings = destination.blank_settings();
        let (files, pictures, added, notes, noted) = Default::default();
        let (budget, registry) = (Rc::new(Budget::new(progress)), pyssel_ui::registry());
        Ok(Self {
            budget,
            registry,
            settings,
            source: source.into(),
            destination,
            files,
            pictures,
            added,
            notes,
            noted,
        })
    }

    /// Where a `part` of a `source` file goes: always the same place, in later imports too, and no
    /// other file's. That is `folder/name.extension` if it is free; the first two may be any text.
    /// `part` is empty where the file makes one thing.
    pub fn place(
        &mut self,
        source: &Path,
        part: &str,
        folder: &str,
        name: &str,
        extension: &'static str,
    ) -> Result<ProjectPath> {
        self.destination.place(source, part, folder, name, extension)
    }

    /// For a source that stands for many, and makes no file of its own: it is offered again.
    pub fn remember_project(&mut self, source: &Path) -> Result<()> {
        self.destination.remember_project(source)
    }

    /// Whether this import has made the file yet.
    pub fn has(&self, path: &ProjectPath) -> bool {
        self.added.contains(path)
    }

    pub fn scene(&self, root: Kind, name: &str) -> Scene {
        Scene::new(FileKind::Scene, root, name, self.budget.clone())
    }

    /// A resource file, whose root has the resource's properties. Its extension is `resource`.
    pub fn resource(&self, class: Symbol) -> Scene {
        Scene::new(FileKind::Resource, Kind::Class(class), class.name(), self.budget.clone())
    }

    /// Adds a scene or a resource file at a path from [`Self::place`]. A value that an engine class
    /// would refuse is left out, with a warning about `source`.
    pub fn add(&mut self, source: &Path, path: &ProjectPath, mut scene: Scene) -> Result<()> {
        for (node, text) in tidying::tidy(&mut scene.records, &self.registry) {
            self.warn(source, &node, text);
        }
        let text = file::write_records(&scene.records);
        drop(scene);
        let unfit = |cause: &str| Error::new(format!("{path} cannot be made: {cause}"));
        if text.len() as u64 > file::MAX_FILE_BYTES {
            return Err(unfit("it would be over the limit of a file's size").in_file(source));
        }
        file::read_records(&text, source).map_err(|error| unfit(error.cause()).in_file(source))?;
        self.add_bytes(path, text.into())
    }

    /// Starts a class that no other source's is named as. `parent` is a class of the engine's other
    /// than a behaviour, or none for a resource. `editor`, such as `ldtk`, starts its package.
    pub fn class(
        &mut self,
        source: &Path,
        editor: &'static str,
        name: &str,
        parent: Option<&'static Class>,
        documentation: &str,
    ) -> Result<Script> {
        self.script(source, editor, name, Parent::Engine(parent), documentation)
    }

    /// As [`Self::class`], below another class of this import.
    pub fn subclass(
        &mut self,
        source: &Path,
        editor: &'static str,
        name: &str,
        parent: &Script,
        documentation: &str,
    ) -> Result<Script> {
        self.script(source, editor, name, Parent::Script(parent), documentation)
    }

    fn script(
        &mut self,
        source: &Path,
        editor: &'static str,
        name: &str,
        parent: Parent,
        documentation: &str,
    ) -> Result<Script> {
        let folder = format!("classes/{editor}-{}", names::word(&names::stem(source), "unnamed"));
        let word = names::identifier(name, "class");
        let path = self.destination.place_class(source, name, &folder, &word)?;
        let first = self.destination.first_path(&path);
        let package = first.as_str().rsplit('/').nth(1).unwrap_or(editor);
        let class = Symbol::new(Some(package), first.stem());
        Ok(Script::new(path, class, parent, documentation))
    }

    pub fn add_class(&mut self, script: Script) -> Result<()> {
        self.add_bytes(&script.path, script.text.into())
    }

    /// Where a source's script of named functions goes, and their package, which is no other's.
    pub fn place_functions(
        &mut self,
        source: &Path,
        editor: &str,
    ) -> Result<(ProjectPath, String)> {
        let word = names::identifier(&names::stem(source), "scene");
        let path = self.destination.place_class(source, editor, "handlers", &word)?;
        let package =
            format!("{editor}-{}", names::word(self.destination.first_path(&path).stem(), "scene"));
        Ok((path, package))
    }

    /// Lists what was not carried over. `node` is empty where it is the whole file's matter.
    pub fn warn(&mut self, file: &Path, node: &str, text: impl ToString) {
        const MOST: usize = 10_000;
        let note = Note { file: file.into(), node: node.into(), text: text.to_string() };
        if self.notes.len() < MOST && self.noted.insert(note.clone()) {
            self.notes.push(note);
        }
    }

    pub(crate) fn add_bytes(&mut self, path: &ProjectPath, bytes: Vec<u8>) -> Result<()> {
        if self.added.insert(path.clone()) {
            self.budget.spend(Cost::Files, 1)?;
            self.budget.spend(Cost::Bytes, bytes.len() as u64)?;
            self.files.push((path.clone(), bytes));
        }
        Ok(())
    }

    /// A source may name any image on the disk, and a private one must not be published unnoticed.
    fn note_strangers(&mut self) {
        let far = self.files.iter().map(|(path, _)| (self.destination.source_of(path), path));
        let far = far.filter(|(file, _)| {
            self.destination.within(file).is_none() && !sources::are_related(file, &self.source)
        });
        for (file, path) in Vec::from_iter(far.map(|(file, path)| (file, path.clone()))) {
            let text =
                format!("it lies outside the source's folders, and is in the project as {path}");
            self.warn(&file, "", text);
        }
    }

    pub(crate) fn finish(mut self, own_scene: Option<ProjectPath>) -> Result<Plan> {
        self.budget.progress(1.0, "Comparing with the project")?;
        self.note_strangers();
        Plan::new(self.destination, self.files, self.settings, own_scene, self.notes)
    }
}
