use std::sync::Arc;

use pyssel_scene::{Library, PackedScene, Project, ProjectPath, Records, Result};

use super::Workspace;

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
    /// For playing the project's main scene or, without one, the active scene.
    pub fn play_project(&self) -> PlaySetup {
        match self.project.main_scene.clone() {
            Some(main) => self.play(FirstScene::File(main)),
            None => self.play_active(),
        }
    }

    pub fn play_active(&self) -> PlaySetup {
        self.play(match self.active().path() {
            Some(path) => FirstScene::File(path.clone()),
            None => FirstScene::Untitled(self.active().records.clone()),
        })
    }

    fn play(&self, scene: FirstScene) -> PlaySetup {
        // A scene without edits is read from its file, so that its problems have their places.
        let library = self.fresh_library(|document| !document.is_as_on_disk());
        PlaySetup { project: self.project.clone(), library, scene }
    }
}
