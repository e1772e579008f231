//! The command line. Results go to standard output and problems to standard error. The exit status
//! is 0 for success, 1 for a problem and 2 for wrong usage.

mod check;
mod export;
mod fmt;
mod git_setup;
mod import;
mod loaded;
mod merge;
mod play;
mod reference;
mod render;
mod tree;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use pyssel::{Error, Registry};

use self::loaded::Loaded;
use crate::{Template, launch};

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
    /// Convert a file of Tiled, LDtk or Godot, and print the scenes that it makes
    Import(import::Arguments),
    /// Run a project or a scene without the editor
    Play(play::Arguments),
    /// Write a folder that plays the game without Pyssel
    Export(export::Arguments),
    /// Print a scene's nodes as JSON Lines, in tree order
    Tree(tree::Arguments),
    /// Draw a scene into a PNG file
    Render(render::Arguments),
    /// Rewrite scene files in the standard layout
    Fmt(fmt::Arguments),
    /// List a project's problems, and replay its recorded tests
    Check(check::Arguments),
    /// List what changed between two versions of a scene, a resource or a project file
    Diff(merge::DiffArguments),
    /// Join two versions' changes into OURS, as a git merge driver does
    Merge(merge::Arguments),
    /// Have a git repository use `pyssel merge` for Pyssel's files
    GitSetup(git_setup::Arguments),
    /// Print the reference of the classes or of the shortcuts, as Markdown
    #[command(subcommand)]
    Reference(reference::Page),
    /// Print the script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
}

/// Runs the `pyssel` program with these classes. A copy of it that an export made plays its game instead.
pub fn main(registry: Registry) -> ExitCode {
    let outcome = match pyssel_document::exported_game() {
        Some(project) => play::run_exported(project, registry),
        None => run(Arguments::parse(), registry),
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
        complain(&format_args!("{}{error:#}", if has_place { "" } else { "pyssel: " }));
        ExitCode::FAILURE
    })
}

fn run(arguments: Arguments, registry: Registry) -> anyhow::Result<ExitCode> {
    match arguments.command {
        None => launch::open_editor(arguments.path, registry.into()).map(|()| ExitCode::SUCCESS),
        Some(Task::New { dir, template }) => {
            template.create(&dir).map(|()| ExitCode::SUCCESS).map_err(Into::into)
        }
        Some(Task::Import(arguments)) => import::run(&arguments),
        Some(Task::Play(arguments)) => play::run(&arguments, registry),
        Some(Task::Tree(arguments)) => tree::run(&arguments, registry),
        Some(Task::Render(arguments)) => render::run(&arguments, registry),
        Some(Task::Check(arguments)) => check::run(&arguments, registry),
        Some(Task::Diff(arguments)) => merge::diff(&arguments),
        Some(Task::Merge(arguments)) => merge::run(&arguments, &registry),
        Some(Task::GitSetup(arguments)) => git_setup::run(&arguments),
        Some(Task::Fmt(arguments)) => fmt::run(&arguments, &registry),
        Some(Task::Export(arguments)) => export::run(&arguments, registry),
        Some(Task::Reference(page)) => reference::run(&page, registry),
        Some(Task::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "pyssel", &mut script);
            std::io::stdout().write_all(&script)?;
            Ok(ExitCode::SUCCESS)
        }
    }
}

/// Tells of a problem, with files named from the current folder.
fn complain(problem: &dyn std::fmt::Display) {
    static PREFIX: std::sync::LazyLock<Option<String>> = std::sync::LazyLock::new(|| {
        let here = dunce::canonicalize(".").ok().filter(|here| here.parent().is_some());
        here.map(|here| here.join("").display().to_string())
    });
    let text = problem.to_string();
    eprintln!("{}", PREFIX.as_ref().and_then(|prefix| text.strip_prefix(prefix)).unwrap_or(&text));
}

fn status(failed: bool) -> ExitCode {
    if failed { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}

/// For commands whose standard output is their result.
fn print_aside(text: &str) {
    eprintln!("{text}");
}
