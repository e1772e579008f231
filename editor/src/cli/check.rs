use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use pyssel::script::Scripts;
use pyssel::{Error, Library, Message, Project, ProjectPath, Registry};
use pyssel_document::{Document, ProjectFiles};
use pyssel_replay::{Sources, Test};
use rustc_hash::FxHashSet;

use super::{complain, status};

#[derive(clap::Args)]
pub struct Arguments {
    /// A project, or one scene, test or folder in it
    #[arg(default_value = ".")]
    path: PathBuf,
}

pub fn run(arguments: &Arguments, registry: Registry) -> anyhow::Result<ExitCode> {
    let project = Project::containing(&arguments.path)?;
    let scripts = Scripts::load(&project.directory, registry);
    let library = Library::new(&project.directory, scripts.registry());
    let (asked, files) = (dunce::canonicalize(&arguments.path)?, ProjectFiles::list(&library));
    let is_whole = asked.ends_with(Project::FILE_NAME);
    let is_asked = |path: &ProjectPath| is_whole || library.file(path).starts_with(&asked);

    // A scene's problem shows again in each scene that has an instance of it.
    let mut problems = FxHashSet::default();
    let mut tell = |problem: String| problems.insert(problem.clone()).then(|| complain(&problem));
    project.warnings.iter().for_each(|warning| _ = tell(warning.to_string()));
    scripts.errors().values().for_each(|error| _ = tell(error.to_string()));
    if let Some(main) = project.main_scene.as_ref().filter(|main| !library.file(main).is_file()) {
        let error = Error::new(format!("the main scene, {main}, is not there"));
        tell(error.in_file(&project.directory.join(Project::FILE_NAME)).to_string());
    }
    for path in files.paths().filter(|path| is_asked(path)) {
        problems_of(&library, &project, path).into_iter().for_each(|problem| _ = tell(problem));
    }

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
    writeln!(out, "Runs: {passed} passed, {failed} failed. Problems: {}.", problems.len())?;
    Ok(status(failed + problems.len() > 0))
}

/// What the editor would report on opening the file.
fn problems_of(library: &Library, project: &Project, path: &ProjectPath) -> Vec<String> {
    if path.has_extension("resource") {
        return Vec::from_iter(
            library.load_resource(path.as_str()).err().map(|error| error.to_string()),
        );
    }
    let document = match path.is_scene().then(|| Document::open(library, project, path)) {
        Some(Ok(document)) => document,
        Some(Err(error)) => return vec![error.to_string()],
        None => return Vec::new(),
    };
    let warnings =
        document.mirror().take_messages().into_iter().filter_map(|message| match message {
            Message::Warning(warning) => Some(warning.to_string()),
            Message::Print(_) => None,
        });
    warnings.collect()
}
