use std::collections::BTreeMap;
use std::sync::Arc;

use pyssel_scene::{
    Error, Library, PackedScene, PinnedFiles, Project, ProjectPath, Records, Registry, Result,
};

/// A scene's file, or `None` for one that has not been saved yet.
pub type SceneName = Option<ProjectPath>;

/// All that a run is made from. Nothing in it changes, so any number of runs can start from it.
#[derive(Clone)]
pub struct Sources {
    pub project: Project,
    pub registry: Arc<Registry>,
    pub first_scene: SceneName,
    /// Scenes and resource files that are not as the disk has them.
    pub unsaved: BTreeMap<SceneName, Arc<Records>>,
    pub pinned: PinnedFiles,
}

impl Sources {
    pub fn on_disk(project: Project, registry: Arc<Registry>, first_scene: ProjectPath) -> Self {
        let (unsaved, pinned) = Default::default();
        Self { project, registry, first_scene: Some(first_scene), unsaved, pinned }
    }

    /// One that shares no resource that can change with any other.
    pub(crate) fn library(&self) -> Library {
        let (directory, registry) = (&self.project.directory, self.registry.clone());
        let library = Library::pinned(directory, registry, self.pinned.clone());
        for (name, records) in &self.unsaved {
            name.iter().for_each(|path| library.set_unsaved(path, Some(records.clone())));
        }
        library
    }

    pub(crate) fn load(&self, library: &Library, name: &SceneName) -> Result<PackedScene> {
        match (name, self.unsaved.get(name)) {
            (Some(path), _) => library.scene(path),
            (None, Some(records)) => library.pack_records(records.clone()),
            (None, None) => Err(Error::new("there is no scene to play")),
        }
    }
}
