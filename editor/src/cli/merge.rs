//! `diff` and `merge`, which need no project and no classes.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use pyssel::{Registry, file};
use pyssel_document::Text;

use super::{complain, status};

#[derive(clap::Args)]
pub struct DiffArguments {
    old: PathBuf,
    new: PathBuf,
}

#[derive(clap::Args)]
pub struct Arguments {
    /// The version that both started from, or an empty file
    base: PathBuf,
    /// Our version, which gets the result
    ours: PathBuf,
    theirs: PathBuf,
    /// What to call the file in messages, where the three are copies
    #[arg(long, value_name = "PATH", allow_hyphen_values = true)]
    name: Option<PathBuf>,
}

/// Git names the side of a diff that has no file `/dev/null`, on every system.
fn read(path: &Path) -> pyssel::Result<String> {
    if path == Path::new("/dev/null") { Ok(String::new()) } else { file::read_piped_text(path) }
}

pub fn diff(DiffArguments { old, new }: &DiffArguments) -> anyhow::Result<ExitCode> {
    let (was, now) = (read(old)?, read(new)?);
    let lines =
        pyssel_document::diff(Text { text: &was, name: old }, Text { text: &now, name: new })?;
    let mut out = std::io::BufWriter::new(std::io::stdout().lock());
    lines.iter().try_for_each(|line| writeln!(out, "{line}"))?;
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

pub fn run(arguments: &Arguments, registry: &Registry) -> anyhow::Result<ExitCode> {
    let Arguments { base, ours, theirs, name } = arguments;
    let versions = [(base, "base"), (ours, "ours"), (theirs, "theirs")];
    let names = versions.map(|(path, side)| match name {
        Some(name) => format!("{} ({side})", name.display()).into(),
        None => path.clone(),
    });
    let texts = [read(base)?, read(ours)?, read(theirs)?];
    let versions = [0, 1, 2].map(|index| Text { text: &texts[index], name: &names[index] });
    let merged = pyssel_document::merge(versions, registry)?;
    file::replace_file(ours, &merged.text)?;
    let name = name.as_ref().unwrap_or(ours).display();
    for conflict in &merged.conflicts {
        complain(&format_args!("{name}: conflict: {conflict}"));
    }
    if !merged.conflicts.is_empty() {
        complain(&format_args!("{name}: it has both sides; open it in the editor to choose"));
    }
    Ok(status(!merged.conflicts.is_empty()))
}
