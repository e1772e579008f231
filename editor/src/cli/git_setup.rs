//! Makes `pyssel merge` a repository's merge driver.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, ensure};
use pyssel::{Project, file};

#[derive(clap::Args)]
pub struct Arguments {
    /// A folder in the repository
    #[arg(default_value = ".")]
    dir: PathBuf,
}

pub fn run(Arguments { dir }: &Arguments) -> Result<ExitCode> {
    let top = PathBuf::from(git(dir, &["rev-parse", "--show-toplevel"])?);
    // Git has `sh` run these, on Windows too.
    let program = std::env::current_exe()?.display().to_string();
    let program = format!("'{}'", program.replace('\'', r"'\''"));
    let settings = [
        ("merge.pyssel.name", "Pyssel's scenes, resources and projects".into()),
        ("merge.pyssel.driver", format!("{} merge %O %A %B --name %P", program.replace('%', "%%"))),
        ("difftool.pyssel.cmd", format!(r#"echo "$MERGED"; {program} diff "$LOCAL" "$REMOTE""#)),
    ];
    for (key, value) in settings {
        git(dir, &["config", "--local", key, &value])?;
    }

    let attributes = top.join(".gitattributes");
    let old = if attributes.exists() { file::read_text(&attributes)? } else { String::new() };
    let lines =
        ["*.scene", "*.resource", Project::FILE_NAME].map(|own| format!("{own} merge=pyssel"));
    let mut text = old.clone();
    for line in lines.iter().filter(|line| !old.lines().any(|own| own.trim() == *line)) {
        let gap = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
        text.extend([gap, line, "\n"]);
    }
    println!("Git now merges Pyssel's files with {program}.");
    if text != old {
        file::replace_file(&attributes, &text)?;
        println!("Commit {}, and run this command in each clone.", attributes.display());
    }
    Ok(ExitCode::SUCCESS)
}

fn git(dir: &Path, arguments: &[&str]) -> Result<String> {
    let output = Command::new("git").arg("-C").arg(dir).args(arguments).output();
    let output = output.context("git cannot be run; is it installed?")?;
    let [out, err] =
        [output.stdout, output.stderr].map(|own| String::from_utf8_lossy(&own).into_owned());
    ensure!(output.status.success(), "{}: git says: {}", dir.display(), err.trim());
    Ok(out.trim_end_matches(['\r', '\n']).into())
}
