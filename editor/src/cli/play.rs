use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use pyssel::script::Scripts;
use pyssel::{Mode, Project, Registry, RunOptions, Tree};
use pyssel_document::ProjectFiles;
use pyssel_replay::{FRAME_SECONDS, Run, Sources, Test};

use super::loaded::reporter;
use super::{Loaded, complain, status};
use crate::watcher::ProjectWatcher;

#[derive(clap::Args)]
pub struct Arguments {
    /// A project, for its main scene, or a scene
    #[arg(required_unless_present = "replay")]
    path: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

#[derive(Parser)]
#[command(about = "A game made with Pyssel")]
struct Options {
    /// Open no window, and run frames of 1/60 s as fast as they go
    #[arg(long)]
    headless: bool,
    /// Stop after this many frames
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
    /// Play the input of a recorded test, in its own scene
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
}

pub fn run(arguments: &Arguments, registry: Registry) -> anyhow::Result<ExitCode> {
    let Arguments { path, options } = arguments;
    let path = path.as_ref().or(options.replay.as_ref()).expect("clap asks for one");
    play(path, options, registry, follow_scripts)
}

/// All that an exported game's program does.
pub fn run_exported(
    project: pyssel::Result<PathBuf>,
    registry: Registry,
) -> anyhow::Result<ExitCode> {
    let options = Options::parse();
    play(&project?, &options, registry, |_, _| None)
}

fn play(
    path: &Path,
    arguments: &Options,
    registry: Registry,
    watch: fn(Scripts, &Tree) -> Option<ProjectWatcher>,
) -> anyhow::Result<ExitCode> {
    if let Some(file) = &arguments.replay {
        return replay(arguments, Project::containing(path)?, file, registry);
    }
    let mut game = Loaded::new(path, registry, Mode::Play, print)?;
    if arguments.headless {
        game.play_headless(arguments.frames.unwrap_or(u64::MAX))?;
    } else {
        game.start()?;
        let _watcher = watch(game.scripts, &game.tree);
        pyssel::run(game.tree, RunOptions { frames: arguments.frames, ..(&game.project).into() })?;
    }
    Ok(status(game.failed.get()))
}

fn print(text: &str) {
    _ = writeln!(std::io::stdout(), "{text}");
}

fn replay(
    arguments: &Options,
    project: Project,
    file: &Path,
    registry: Registry,
) -> anyhow::Result<ExitCode> {
    let in_project = project.directory.join(file);
    let Test { scene, recording, .. } =
        Test::read(if file.exists() || !in_project.exists() { file } else { &in_project })?;
    let scripts = Scripts::load(&project.directory, registry);
    let (output, failed) = reporter(&project, &scripts, print);
    let options = RunOptions::from(&project);
    let (mut run, mut tree) =
        Run::new(Sources::on_disk(project, scripts.registry(), scene), output);
    run.settle(&mut tree, &recording)?;
    let end = arguments.frames.unwrap_or(u64::MAX).min(recording.frames.into());
    let mut run_to = move |tree: &mut Tree, frame: u64| -> pyssel::Result<()> {
        while tree.frame_count() < frame.min(end) && !tree.is_quitting() {
            run.step(tree, &recording)?;
        }
        if tree.frame_count() == end {
            tree.quit();
        }
        Ok(())
    };
    if arguments.headless {
        run_to(&mut tree, end)?;
    } else {
        let mut seconds = 0.0;
        pyssel::run_driven(tree, options, move |tree, delta| {
            // A wait for the window is not made up for.
            seconds += delta.min(0.1);
            run_to(tree, (seconds / FRAME_SECONDS).round() as u64)
        })?;
    }
    Ok(status(failed.get()))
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
