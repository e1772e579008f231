//! `pyssel import`

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use super::complain;

#[derive(clap::Args)]
pub struct Arguments {
    /// A map or tile set of Tiled, a project or level of LDtk, or a scene, resource or project of Godot 4
    file: PathBuf,
    /// The project, which is made if need be, or a folder in one
    #[arg(long, value_name = "DIR")]
    into: PathBuf,
    /// Replace the files that were edited since they were imported
    #[arg(long)]
    overwrite: bool,
    /// Leave those files as they are, and update the rest
    #[arg(long, conflicts_with = "overwrite")]
    keep_edited: bool,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let plan = pyssel_import::plan(&arguments.file, &arguments.into, |_, _| Ok(()))?;
    // As the user named the folder, unless the project lies above it.
    let is_project =
        dunce::canonicalize(&arguments.into).ok().is_none_or(|own| own == plan.directory());
    let directory = if is_project { &arguments.into } else { plan.directory() }.to_owned();
    let shown = |path: &pyssel::ProjectPath| directory.join(path.as_str()).display().to_string();

    let outdated: Vec<_> = plan.edited().iter().filter(|edited| edited.is_outdated).collect();
    if !(outdated.is_empty() || arguments.overwrite || arguments.keep_edited) {
        for edited in outdated {
            let file = shown(&edited.path);
            complain(&format_args!(
                "{file}: it was edited since it was imported, and its source has changed"
            ));
        }
        anyhow::bail!("nothing is imported; choose with --keep-edited or --overwrite");
    }
    let replaced = plan.edited().iter().filter(|_| arguments.overwrite);
    let replaced: Vec<_> = replaced.map(|edited| edited.path.clone()).collect();
    let report = plan.write(&replaced)?;

    report.notes.iter().for_each(|note| complain(note));
    for path in &report.kept {
        let file = shown(path);
        complain(&format_args!("{file}: it is kept, as it was edited; --overwrite replaces it"));
    }
    let mut out = std::io::stdout().lock();
    report.scenes.iter().try_for_each(|scene| writeln!(out, "{}", shown(scene)))?;
    Ok(ExitCode::SUCCESS)
}
