use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use pyssel::{Error, Registry, file};

use super::status;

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
pub fn run(arguments: &Arguments, registry: &Arc<Registry>) -> anyhow::Result<ExitCode> {
    let mut failed = false;
    for path in &arguments.files {
        match format_file(path, arguments, registry) {
            Ok(text) if arguments.stdout => std::io::stdout().write_all(text.as_bytes())?,
            Ok(_) => {}
            Err(error) => {
                eprintln!("{error}");
                failed = true;
            }
        }
    }
    Ok(status(failed))
}

fn format_file(
    path: &Path,
    arguments: &Arguments,
    registry: &Arc<Registry>,
) -> pyssel::Result<String> {
    let text = pyssel_document::formatted(&file::read_text(path)?, path, registry)?;
    if arguments.stdout || file::read_bytes(path)? == text.as_bytes() {
        return Ok(text);
    }
    if arguments.check {
        return Err(Error::new("it is not in the standard layout").in_file(path));
    }
    file::replace_file(path, &text).map(|()| text)
}
