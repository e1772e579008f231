//! What `play`, `tree` and `render` start from.

use std::cell::Cell;
use std::path::Path;
use std::rc::Rc;

use anyhow::Result;
use pyssel::script::Scripts;
use pyssel::{Error, Library, Message, Mode, NodeId, Project, Registry, Tree, TreeOptions};
use pyssel_replay::FRAME_SECONDS;

use super::complain;

/// A scene's nodes, made and not yet in their tree.
pub struct Loaded {
    pub project: Project,
    pub scripts: Scripts,
    pub tree: Tree,
    pub scene: NodeId,
    /// Set once a script has failed to compile, or a node has stopped or failed to draw.
    pub failed: Rc<Cell<bool>>,
}

impl Loaded {
    /// Takes a scene, or a project for its main scene. What the game prints goes to `print`.
    pub fn new(path: &Path, registry: Registry, mode: Mode, print: fn(&str)) -> Result<Self> {
        let project = Project::containing(path)?;
        let scripts = Scripts::load(&project.directory, registry);
        let (output, failed) = reporter(&project, &scripts, print);
        let library = Library::new(&project.directory, scripts.registry());
        let scene = if path.is_dir() || path.ends_with(Project::FILE_NAME) {
            let no_main = || {
                Error::new("there is no project with a :main-scene here; name a scene")
                    .in_file(path)
            };
            project.main_scene.clone().ok_or_else(no_main)?
        } else {
            library.project_path(&dunce::canonicalize(path)?)?
        };
        let scene = library.scene(&scene)?;
        let mut tree = Tree::new(library, TreeOptions { mode, ..(&project).into() });
        tree.set_output(output);
        let scene = tree.instantiate(&scene)?;
        Ok(Self { project, scripts, tree, scene, failed })
    }

    pub fn start(&mut self) -> pyssel::Result<()> {
        self.tree.start_autoloads(&self.project)?;
        self.tree.start_scene(self.scene)
    }

    /// Plays until `frames` have passed or the game quits.
    pub fn play_headless(&mut self, frames: u64) -> Result<()> {
        self.start()?;
        while self.tree.frame_count() < frames && !self.tree.is_quitting() {
            self.tree.advance_tree(FRAME_SECONDS)?;
        }
        Ok(())
    }
}

/// Tells of a project's problems. Returns the output for its tree, and what says whether anything failed.
pub fn reporter(
    project: &Project,
    scripts: &Scripts,
    print: fn(&str),
) -> (impl FnMut(Message) + use<>, Rc<Cell<bool>>) {
    project.warnings.iter().for_each(|warning| complain(warning));
    scripts.errors().values().for_each(|error| complain(error));
    let failed = Rc::new(Cell::new(!scripts.errors().is_empty()));
    let note = failed.clone();
    let output = move |message| match message {
        Message::Print(text) => print(&text),
        Message::Warning(warning) => {
            note.set(note.get() || crate::shell::is_failure(warning.kind));
            complain(&warning);
        }
    };
    (output, failed)
}
