use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use pyssel::script::Scripts;
use pyssel::{Mode, Registry, RunOptions, Tree};
use pyssel_document::ProjectFiles;

use super::{Loaded, complain, status};
use crate::watcher::ProjectWatcher;

#[derive(clap::Args)]
pub struct Arguments {
    /// A project, for its main scene, or a scene
    path: PathBuf,
    /// Open no window, and run frames of 1/60 s as fast as they go
    #[arg(long)]
    headless: bool,
    /// Stop after this many frames
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
}

pub fn run(arguments: &Arguments, registry: Registry) -> anyhow::Result<ExitCode> {
    let print = |text: &str| _ = writeln!(std::io::stdout(), "{text}");
    let mut game = Loaded::new(&arguments.path, registry, Mode::Play, print)?;
    if arguments.headless {
        game.play_headless(arguments.frames.unwrap_or(u64::MAX))?;
    } else {
        game.start()?;
        let _watcher = follow_scripts(game.scripts, &game.tree);
        pyssel::run(game.tree, RunOptions { frames: arguments.frames, ..(&game.project).into() })?;
    }
    Ok(status(game.failed.get()))
}

/// Gives the tree the project's classes whenever a script is saved, for as long as the watcher lives.
fn follow_scripts(mut scripts: Scripts, tree: &Tree) -> Option<ProjectWatcher> {
    let handle = tree.handle();
    let watcher = ProjectWatcher::new(move || {
        if scripts.reload() {
            scripts.errors().values().for_each(|error| complain(error));
            let registry = scripts.registry();
            // The game may have ended meanwhile.
            _ = handle.send_to_tree(|tree| {
                tree.redefine(registry);
                Ok(())
            });
        }
    });
    let mut watcher = watcher
        .inspect_err(|error| eprintln!("pyssel: scripts will not be reloaded: {error}"))
        .ok()?;
    watcher.follow(tree.library(), &ProjectFiles::list(tree.library()));
    Some(watcher)
}
