use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use pyssel::script::Scripts;
use pyssel::{Error, Library, Project, Registry, file};
use rustc_hash::FxHashMap;

use super::{complain, status};

#[derive(clap::Args)]
pub struct Arguments {
    /// Change nothing, and fail if a file is not in the standard layout
    #[arg(long, conflicts_with = "stdout")]
    check: bool,
    /// Change nothing, and print the result
    #[arg(long)]
    stdout: bool,
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

/// One bad file does not keep the others from being done.
pub fn run(arguments: &Arguments, registry: &Registry) -> anyhow::Result<ExitCode> {
    let (mut failed, mut libraries) = (false, FxHashMap::default());
    for path in &arguments.files {
        let formatted = Project::containing(path).and_then(|project| {
            // The order of properties, and the form of their numbers, come from the project's classes.
            let library = libraries.entry(project.directory).or_insert_with_key(|directory| {
                Library::new(directory, Scripts::load(directory, registry.clone()).registry())
            });
            format_file(path, arguments, library)
        });
        match formatted {
            Ok(text) if arguments.stdout => std::io::stdout().write_all(text.as_bytes())?,
            Ok(_) => {}
            Err(error) => {
                complain(&error);
                failed = true;
            }
        }
    }
    Ok(status(failed))
}

fn format_file(path: &Path, arguments: &Arguments, library: &Library) -> pyssel::Result<String> {
    let text = pyssel_document::formatted(&file::read_text(path)?, path, library)?;
    if arguments.stdout || file::read_bytes(path)? == text.as_bytes() {
        return Ok(text);
    }
    if arguments.check {
        return Err(Error::new("it is not in the standard layout").in_file(path));
    }
    file::replace_file(path, &text).map(|()| text)
}
