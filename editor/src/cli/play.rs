use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use pyssel::{Mode, Registry, RunOptions};

use super::{Loaded, status};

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

pub fn run(arguments: &Arguments, registry: Arc<Registry>) -> anyhow::Result<ExitCode> {
    let print = |text: &str| _ = writeln!(std::io::stdout(), "{text}");
    let mut game = Loaded::new(&arguments.path, registry, Mode::Play, print)?;
    if arguments.headless {
        game.play_headless(arguments.frames.unwrap_or(u64::MAX))?;
    } else {
        game.tree.start_scene(game.scene)?;
        pyssel::run(game.tree, RunOptions { frames: arguments.frames, ..(&game.project).into() })?;
    }
    Ok(status(game.failed.get()))
}
