//! A project and what is open in it.

mod conflicts;
mod following;
mod handlers;
mod inheriting;
mod instances;
mod outside;
mod playing;
mod recovery;
pub(crate) mod refactoring;
mod resources;
mod scripts;
mod spanning;

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

pub use following::Refreshed;
pub use handlers::NewHandler;
pub use outside::Clash;
pub use playing::Follower;
use pyssel_scene::{Error, Library, Project, ProjectPath, Registry, Result, refuse};
use pyssel_script::Scripts;
use rustc_hash::FxHashMap;

use crate::{Document, DocumentId, ProjectFiles, ResourceFile, ScriptFile};

/// One document for each open file. There is always an active scene.
pub struct Workspace {
    project: Project,
    /// The classes that are written in Rust.
    base_registry: Arc<Registry>,
    classes: Scripts,
    library: Library,
    files: ProjectFiles,
    documents: Vec<Document>,
    active: usize,
    scripts: Vec<ScriptFile>,
    resource_files: Vec<Rc<ResourceFile>>,
    /// Each scene with a source that took one of its overrides, until the scene is saved.
    unsaved_applies: Vec<[DocumentId; 2]>,
    joints: Vec<spanning::Joint>,
    refactoring: refactoring::Refactoring,
    /// Those that share a step with another scene.
    closed: Vec<Document>,
    /// The state of each open scene that other scenes' instances show.
    published: FxHashMap<ProjectPath, (DocumentId, u64)>,
}

impl Workspace {
    /// Opens the project of a file or folder, with an untitled scene.
    pub fn open(path: &Path, base_registry: Arc<Registry>) -> Result<Self> {
        let mut project = Project::containing(path)?;
        let refactoring = refactoring::Refactoring::after_rolling_back(&mut project);
        let classes = Scripts::load(&project.directory, (*base_registry).clone());
        let library = Library::new(&project.directory, classes.registry());
        let (files, documents) =
            (ProjectFiles::list(&library), vec![Document::untitled(&library, &project)?]);
        let (active, scripts, published) = Default::default();
        let mut workspace = Self {
            project,
            base_registry,
            classes,
            library,
            files,
            documents,
            active,
            scripts,
            published,
            resource_files: Vec::new(),
            unsaved_applies: Vec::new(),
            joints: Vec::new(),
            refactoring,
            closed: Vec::new(),
        };
        workspace.open_conflicted(&Vec::from_iter(workspace.files.paths().cloned()));
        Ok(workspace)
    }

    pub fn project(&self) -> &Project {
        &self.project
    }

    pub fn base_registry(&self) -> &Arc<Registry> {
        &self.base_registry
    }

    pub fn library(&self) -> &Library {
        &self.library
    }

    pub fn files(&self) -> &ProjectFiles {
        &self.files
    }

    pub fn documents(&self) -> &[Document] {
        &self.documents
    }

    pub fn document(&self, id: DocumentId) -> Option<&Document> {
        self.documents.iter().find(|document| document.id() == id)
    }

    pub fn active(&self) -> &Document {
        &self.documents[self.active]
    }

    pub fn active_mut(&mut self) -> &mut Document {
        &mut self.documents[self.active]
    }

    /// The scenes, scripts and resource files that closing would lose work in, with their titles.
    pub fn unsaved(&self) -> impl Iterator<Item = (DocumentId, &str)> {
        let scenes = self.documents.iter().filter(|d| d.is_unsaved()).map(|d| (d.id(), d.title()));
        let resources = self.resource_files().filter(|file| file.is_unsaved());
        scenes.chain(resources.map(|file| (file.id(), file.path().file_name()))).chain(
            self.scripts.iter().filter(|s| s.is_unsaved()).map(|s| (s.id(), s.path().file_name())),
        )
    }

    pub fn activate(&mut self, id: DocumentId) -> Result<()> {
        self.active_mut().finish_gesture();
        self.active = self.index_of(id)?;
        self.publish();
        Ok(())
    }

    pub fn new_scene(&mut self) -> Result<()> {
        let document = Document::untitled(&self.library, &self.project)?;
        self.add(document)
    }

    pub fn new_menu_scene(&mut self) -> Result<()> {
        let document = Document::untitled_menu(&self.library, &self.project)?;
        self.add(document)
    }

    /// Makes a scene the active one, reading its file unless it is open.
    pub fn open_scene(&mut self, path: &ProjectPath) -> Result<()> {
        if let Some(open) = self.document_at(&self.as_opened(path)) {
            return self.activate(open.id());
        }
        self.publish();
        let document = self.read_scene(path)?;
        // An empty scene that no one has touched only held the place.
        let active = self.active();
        let is_unused = active.path().is_none() && active.revision() == 0 && !active.is_unsaved();
        let unused = is_unused.then(|| active.id());
        self.add(document)?;
        unused.map_or(Ok(()), |id| self.close(id))
    }

    /// Closes a scene or a script, and its unsaved edits with it.
    pub fn close(&mut self, id: DocumentId) -> Result<()> {
        if self.scripts.extract_if(.., |script| script.id() == id).count() > 0 {
            return Ok(());
        }
        let index = self.index_of(id)?;
        if self.documents.len() == 1 {
            self.documents.push(Document::untitled(&self.library, &self.project)?);
        }
        let closed = self.documents.remove(index);
        self.keep_if_joined(closed);
        self.active -= usize::from(self.active > index || self.active == self.documents.len());
        self.publish();
        Ok(())
    }

    /// Saves a script or a resource file, or a scene to `path`, its own file or another. With a
    /// scene, the resource files that have edits are saved too.
    pub fn save(&mut self, id: DocumentId, path: &ProjectPath) -> Result<()> {
        if let Some(script) = self.scripts.iter_mut().find(|script| script.id() == id) {
            return script.save(&self.library);
        }
        if let Some(file) = self.resource_files.iter().find(|file| file.id() == id) {
            return file.save().map(|()| self.files.note_saved(&self.library, file.path()));
        }
        let path = &self.as_opened(path);
        let other = self.document_at(path).filter(|other| other.id() != id);
        if other.is_some_and(Document::is_unsaved) {
            refuse!("{path} is open with unsaved changes; save or close it first");
        }
        let (other, index) = (other.map(Document::id), self.index_of(id)?);
        self.save_applied_sources(id)?;
        self.documents[index].save_to(path)?;
        self.files.note_saved(&self.library, path);
        self.publish();
        other.map_or(Ok(()), |other| self.close(other))?;
        self.save_resource_files()
    }

    /// A library that shares nothing with the editor's, and takes some scenes from their documents.
    fn fresh_library(&self, use_records: impl Fn(&Document) -> bool) -> Library {
        let library = Library::new(&self.project.directory, self.classes.registry());
        for document in self.documents.iter().filter(|document| use_records(document)) {
            if let Some(path) = document.path() {
                library.set_unsaved(path, Some(document.records.clone()));
            }
        }
        self.resource_files().filter(|f| f.is_unsaved()).for_each(|file| file.show_in(&library));
        library
    }

    fn add(&mut self, document: Document) -> Result<()> {
        let id = document.id();
        self.documents.push(document);
        self.activate(id)
    }

    fn document_at(&self, path: &ProjectPath) -> Option<&Document> {
        self.documents.iter().find(|document| document.path() == Some(path))
    }

    fn index_of(&self, id: DocumentId) -> Result<usize> {
        let index = self.documents.iter().position(|document| document.id() == id);
        index.ok_or_else(|| Error::new("that scene is no longer open"))
    }
}
