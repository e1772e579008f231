use std::path::Path;
use std::sync::Arc;

use pyssel_scene::{
    Error, Library, PackedScene, Project, ProjectPath, Records, Registry, Result, refuse,
};
use rustc_hash::FxHashMap;

use crate::{Document, DocumentId, ProjectFiles};

/// A project and its open scenes, one document for each file. There is always an active one.
pub struct Workspace {
    project: Project,
    library: Library,
    files: ProjectFiles,
    documents: Vec<Document>,
    active: usize,
    /// The state of each open scene that other scenes' instances show.
    published: FxHashMap<ProjectPath, (DocumentId, u64)>,
}

/// All that a run needs, as it is in memory. It shares nothing that can change with the editor.
pub struct PlaySetup {
    pub project: Project,
    pub library: Library,
    scene: FirstScene,
}

enum FirstScene {
    File(ProjectPath),
    Untitled(Arc<Records>),
}

impl PlaySetup {
    pub fn load_scene(&self) -> Result<PackedScene> {
        match &self.scene {
            FirstScene::File(path) => self.library.scene(path),
            FirstScene::Untitled(records) => self.library.pack_records(records.clone()),
        }
    }
}

impl Workspace {
    /// Opens the project of a file or folder, with an untitled scene.
    pub fn open(path: &Path, registry: Arc<Registry>) -> Result<Self> {
        let project = Project::containing(path)?;
        let library = Library::new(&project.directory, registry);
        let (files, documents) =
            (ProjectFiles::list(&library), vec![Document::untitled(&library, &project)?]);
        Ok(Self { project, library, files, documents, active: 0, published: FxHashMap::default() })
    }

    pub fn project(&self) -> &Project {
        &self.project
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

    pub fn activate(&mut self, id: DocumentId) -> Result<()> {
        self.active_mut().finish_gesture();
        self.active = self.index_of(id)?;
        self.publish()
    }

    pub fn new_scene(&mut self) -> Result<()> {
        let document = Document::untitled(&self.library, &self.project)?;
        self.add(document)
    }

    /// Makes a scene the active one, reading its file unless it is open.
    pub fn open_scene(&mut self, path: &ProjectPath) -> Result<()> {
        if let Some(open) = self.document_at(path) {
            return self.activate(open.id());
        }
        self.publish()?;
        let document = Document::open(&self.library, &self.project, path)?;
        // An empty scene that no one has touched only held the place.
        let active = self.active();
        let unused = (active.path().is_none() && active.revision() == 0).then(|| active.id());
        self.add(document)?;
        unused.map_or(Ok(()), |id| self.close(id))
    }

    /// Closes a scene, and its unsaved edits with it.
    pub fn close(&mut self, id: DocumentId) -> Result<()> {
        let index = self.index_of(id)?;
        if self.documents.len() == 1 {
            self.documents.push(Document::untitled(&self.library, &self.project)?);
        }
        self.documents.remove(index);
        self.active -= usize::from(self.active > index || self.active == self.documents.len());
        self.publish()
    }

    /// Saves a scene to `path`, its own file or another.
    pub fn save(&mut self, id: DocumentId, path: &ProjectPath) -> Result<()> {
        let other = self.document_at(path).filter(|other| other.id() != id);
        if other.is_some_and(Document::is_unsaved) {
            refuse!("{path} is open with unsaved changes; save or close it first");
        }
        let (other, index) = (other.map(Document::id), self.index_of(id)?);
        self.documents[index].save_to(path)?;
        self.files = ProjectFiles::list(&self.library);
        other.map_or(Ok(()), |other| self.close(other))?;
        self.publish()
    }

    /// Takes in what other programs have changed. Scenes with unsaved edits keep them.
    pub fn refresh(&mut self) -> Result<()> {
        let files = ProjectFiles::list(&self.library);
        if files == self.files {
            return Ok(());
        }
        self.files = files;
        let mut outcome =
            Project::containing(&self.project.directory).map(|project| self.project = project);
        self.library = self.fresh_library(Document::is_unsaved);
        self.published.clear();
        for document in &mut self.documents {
            let reloaded = match document
                .path()
                .filter(|_| !document.is_unsaved() && document.changed_on_disk())
            {
                Some(path) => {
                    Document::open(&self.library, &self.project, path).map(|new| *document = new)
                }
                None => document.rebuild(&self.library, &self.project),
            };
            outcome = outcome.and(reloaded);
        }
        outcome.and(self.publish())
    }

    /// For playing the project's main scene or, without one, the active scene.
    pub fn play_project(&self) -> PlaySetup {
        let main = self.project.main_scene.clone();
        main.map_or_else(
            || self.play_active(),
            |path| PlaySetup { scene: FirstScene::File(path), ..self.play_active() },
        )
    }

    pub fn play_active(&self) -> PlaySetup {
        let scene = match self.active().path() {
            Some(path) => FirstScene::File(path.clone()),
            None => FirstScene::Untitled(self.active().records.clone()),
        };
        // A scene without edits is read from its file, so that its problems have their places.
        let library = self.fresh_library(|document| !document.is_as_on_disk());
        PlaySetup { project: self.project.clone(), library, scene }
    }

    fn fresh_library(&self, use_records: impl Fn(&Document) -> bool) -> Library {
        let library = Library::new(&self.project.directory, self.library.registry().clone());
        for document in self.documents.iter().filter(|document| use_records(document)) {
            document
                .path()
                .into_iter()
                .for_each(|path| library.set_unsaved(path, Some(document.records.clone())));
        }
        library
    }

    /// Has instances follow their scenes' open documents, unsaved edits and all.
    fn publish(&mut self) -> Result<()> {
        let state = |document: &Document| {
            Some((document.path()?.clone(), (document.id(), document.revision())))
        };
        let now: FxHashMap<_, _> = self.documents.iter().filter_map(state).collect();
        let old = std::mem::replace(&mut self.published, now);
        let differs = |path: &&ProjectPath| old.get(*path) != self.published.get(*path);
        let changed: Vec<_> =
            old.keys().chain(self.published.keys()).filter(differs).cloned().collect();
        for path in &changed {
            self.library
                .set_unsaved(path, self.document_at(path).map(|document| document.records.clone()));
        }
        let is_stale =
            |d: &&mut Document| changed.iter().any(|path| d.mirror.uses_scene(&d.records, path));
        let rebuilt = self
            .documents
            .iter_mut()
            .filter(is_stale)
            .map(|d| d.rebuild(&self.library, &self.project));
        // One that fails must not keep the others from following.
        rebuilt.collect::<Vec<_>>().into_iter().collect()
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
