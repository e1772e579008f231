//! The command line. Results go to standard output and problems to standard error. The exit status
//! is 0 for success, 1 for a problem and 2 for wrong usage.

mod fmt;
mod play;
mod render;
mod tree;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Result;
use clap::{Parser, Subcommand};
use pyssel::{Error, Library, Mode, Project, Registry, Tree, TreeOptions};

use crate::{Template, launch};

/// Each frame that is played without a window lasts this long.
const FRAME_SECONDS: f64 = 1.0 / 60.0;

/// A desktop editor for 2D levels.
#[derive(Parser)]
#[command(name = "pyssel", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// A project or a scene to open in the editor [default: the last project, or a sample]
    path: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Task>,
}

#[derive(Subcommand)]
enum Task {
    /// Make a project
    New {
        /// The folder to make it in
        dir: PathBuf,
        /// What to start from
        #[arg(long, value_name = "NAME", default_value = "empty")]
        template: Template,
    },
    /// Run a project or a scene without the editor
    Play(play::Arguments),
    /// Print a scene's nodes as JSON Lines, in tree order
    Tree(tree::Arguments),
    /// Draw a scene into a PNG file
    Render(render::Arguments),
    /// Rewrite scene files in the standard layout
    Fmt(fmt::Arguments),
}

/// Runs the `pyssel` program with these classes.
pub fn main(registry: Registry) -> ExitCode {
    let (arguments, registry) = (Arguments::parse(), Arc::new(registry));
    let outcome = match arguments.command {
        None => launch::open_editor(arguments.path, registry).map(|()| ExitCode::SUCCESS),
        Some(Task::New { dir, template }) => {
            template.create(&dir).map(|()| ExitCode::SUCCESS).map_err(Into::into)
        }
        Some(Task::Play(arguments)) => play::run(&arguments, registry),
        Some(Task::Tree(arguments)) => tree::run(&arguments, registry),
        Some(Task::Render(arguments)) => render::run(&arguments, registry),
        Some(Task::Fmt(arguments)) => fmt::run(&arguments, &registry),
    };
    outcome.unwrap_or_else(|error| {
        // `head` has seen all that it wants.
        if error
            .downcast_ref::<std::io::Error>()
            .is_some_and(|e| e.kind() == std::io::ErrorKind::BrokenPipe)
        {
            return ExitCode::SUCCESS;
        }
        let has_place = error.downcast_ref::<Error>().is_some_and(|error| error.place().is_some());
        eprintln!("{}{error:#}", if has_place { "" } else { "pyssel: " });
        ExitCode::FAILURE
    })
}

/// A scene's nodes, made and not yet in their tree.
struct Loaded {
    project: Project,
    tree: Tree,
    scene: pyssel::NodeId,
    /// Set once a node has stopped or failed to draw.
    failed: std::rc::Rc<std::cell::Cell<bool>>,
}

impl Loaded {
    /// Takes a scene, or a project for its main scene. What the game prints goes to `print`.
    fn new(path: &Path, registry: Arc<Registry>, mode: Mode, print: fn(&str)) -> Result<Self> {
        let project = Project::containing(path)?;
        project.warnings.iter().for_each(|warning| eprintln!("{warning}"));
        let library = Library::new(&project.directory, registry);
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
        let failed = std::rc::Rc::new(std::cell::Cell::new(false));
        let note = failed.clone();
        tree.set_output(move |message| match message {
            pyssel::Message::Print(text) => print(&text),
            pyssel::Message::Warning(warning) => {
                note.set(note.get() || crate::shell::is_failure(warning.kind));
                eprintln!("{warning}");
            }
        });
        let scene = tree.instantiate(&scene)?;
        Ok(Self { project, tree, scene, failed })
    }

    /// Plays until `frames` have passed or the game quits.
    fn play_headless(&mut self, frames: u64) -> Result<()> {
        self.tree.start_scene(self.scene)?;
        while self.tree.frame_count() < frames && !self.tree.is_quitting() {
            self.tree.advance_tree(FRAME_SECONDS)?;
        }
        Ok(())
    }
}

fn status(failed: bool) -> ExitCode {
    if failed { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}

/// For commands whose standard output is their result.
fn print_aside(text: &str) {
    eprintln!("{text}");
}
