//! `pyssel export`

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use pyssel::Registry;
use pyssel_document::Export;

use super::complain;

#[derive(clap::Args)]
pub struct Arguments {
    /// A project, or a scene of one for the game to start in
    path: PathBuf,
    /// The folder to write: a new or an empty one, or an earlier export
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

pub fn run(arguments: &Arguments, registry: Registry) -> anyhow::Result<ExitCode> {
    match Export::prepare(&arguments.path, &arguments.output, registry, |_, _| Ok(()))? {
        Export::Refused(problems) => {
            problems.iter().for_each(|problem| complain(problem));
            anyhow::bail!("nothing is exported. Problems: {}.", problems.len())
        }
        Export::Ready(export) => {
            export.put_in_place()?;
            export.notes.iter().for_each(|note| complain(note));
            writeln!(std::io::stdout(), "{}", export.program.display())?;
            Ok(ExitCode::SUCCESS)
        }
    }
}
