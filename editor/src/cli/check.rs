use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use pyssel::script::Scripts;
use pyssel::{Error, Library, Project, ProjectPath, Registry};
use pyssel_document::{ProjectFiles, find_problems};
use pyssel_replay::{Sources, Test};

use super::{complain, status};

#[derive(clap::Args)]
pub struct Arguments {
    /// A project, or one scene, test or folder in it
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Fail on warnings too: what nodes still need in order to work
    #[arg(long)]
    strict: bool,
}

pub fn run(arguments: &Arguments, registry: Registry) -> anyhow::Result<ExitCode> {
    let project = Project::containing(&arguments.path)?;
    let scripts = Scripts::load(&project.directory, registry);
    let library = Library::new(&project.directory, scripts.registry());
    let (asked, files) = (dunce::canonicalize(&arguments.path)?, ProjectFiles::list(&library));
    let is_whole = asked.ends_with(Project::FILE_NAME);
    let is_asked = |path: &ProjectPath| is_whole || library.file(path).starts_with(&asked);

    let found =
        find_problems(&project, &scripts, files.paths().filter(|path| is_asked(path)).cloned());
    found.iter().for_each(|problem| complain(&problem.to_error(&library)));
    let warnings = found.iter().filter(|problem| problem.is_warning()).count();
    let problems = found.len() - warnings;

    let (mut out, mut passed, mut failed) = (std::io::stdout(), 0, 0);
    for path in files.paths().filter(|path| path.has_extension(Test::EXTENSION)) {
        let (file, test) = (library.file(path), Test::read(&library.file(path)));
        if !is_asked(path) && !test.as_ref().is_ok_and(|test| is_asked(&test.scene)) {
            continue;
        }
        let frames = test
            .as_ref()
            .map_or("unreadable".into(), |test| format!("{} frames", test.recording.frames));
        let missed = test.map_or_else(
            |error| vec![error],
            |test| {
                let sources =
                    Sources::on_disk(project.clone(), scripts.registry(), test.scene.clone());
                let missed = pyssel_replay::check(sources, &test)
                    .unwrap_or_else(|error| vec![error.to_string()]);
                missed.into_iter().map(|miss| Error::new(miss).in_file(&file)).collect()
            },
        );
        *(if missed.is_empty() { &mut passed } else { &mut failed }) += 1;
        writeln!(out, "{path}: {frames}, {}", if missed.is_empty() { "passed" } else { "FAILED" })?;
        missed.iter().for_each(|miss| complain(miss));
    }
    let advice = if warnings > 0 { format!(" Warnings: {warnings}.") } else { String::new() };
    writeln!(out, "Runs: {passed} passed, {failed} failed. Problems: {problems}.{advice}")?;
    Ok(status(failed + problems > 0 || arguments.strict && warnings > 0))
}
