//! Which of a project's files an export has, and why it has not the others.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use globset::{Glob, GlobBuilder, GlobSet};
use pyssel_replay::Test;
use pyssel_scene::{Error, Project, ProjectPath, Result, file, refuse};
use walkdir::{DirEntry, WalkDir};

/// Links can make a few folders into any number.
const MOST_ENTRIES: usize = 50_000;

#[derive(PartialEq, thiserror::Error, Debug)]
pub(super) enum Reason {
    #[error("a name that starts with a dot is private")]
    Hidden,
    #[error("it is a recording")]
    Recording,
    #[error("it is in an export, a cache or build output")]
    Generated,
    #[error("it matches the pattern \"{0}\" in Project Settings")]
    Pattern(String),
    #[error("a link to it leads out of the project")]
    Outside,
}

pub(super) struct Exclusions {
    directory: PathBuf,
    patterns: Vec<String>,
    globs: GlobSet,
}

pub fn check_export_pattern(pattern: &str) -> Result<()> {
    glob(pattern).map(drop)
}

/// As in `.gitignore`, a pattern with no `/` before its end is for any depth. Case never counts.
fn glob(pattern: &str) -> Result<Glob> {
    if pattern.starts_with('!') {
        refuse!("the pattern \"{pattern}\" starts with !, but patterns can only leave files out");
    }
    let trimmed = pattern.trim().trim_end_matches('/');
    let whole = match trimmed.contains('/') {
        true => trimmed.trim_start_matches("./").trim_start_matches('/').to_owned(),
        false => format!("**/{trimmed}"),
    };
    let mut builder = GlobBuilder::new(&whole);
    let glob =
        builder.literal_separator(true).case_insensitive(true).backslash_escape(true).build();
    glob.map_err(|error| {
        Error::new(format!("the pattern \"{pattern}\" is wrong: {}", error.kind()))
    })
}

impl Exclusions {
    pub fn of(project: &Project) -> Result<Self> {
        let mut patterns = project.export_excludes.clone();
        patterns.retain(|pattern| !pattern.trim().trim_matches('/').is_empty());
        let globs: Result<Vec<_>> = patterns.iter().map(|pattern| glob(pattern)).collect();
        let globs = globs
            .and_then(|globs| GlobSet::new(globs).map_err(|error| Error::new(error.to_string())))
            .map_err(|error| error.in_file(&project.directory.join(Project::FILE_NAME)))?;
        Ok(Self { directory: project.directory.clone(), patterns, globs })
    }

    /// Why a file that is there is left out. A link is left out if what it leads to is.
    pub fn reason(&self, path: &Path) -> Option<Reason> {
        let real = dunce::canonicalize(self.directory.join(path)).ok()?;
        if path == Project::FILE_NAME {
            return None;
        }
        self.by_name(path).or_else(|| match real.strip_prefix(&self.directory) {
            Ok(within) if within == path => None,
            Ok(within) => self.by_name(within),
            Err(_) => Some(Reason::Outside),
        })
    }

    fn by_name(&self, path: &Path) -> Option<Reason> {
        if path.extension().is_some_and(|own| own.eq_ignore_ascii_case(Test::EXTENSION)) {
            return Some(Reason::Recording);
        }
        path.ancestors().find_map(|part| {
            if part.file_name()?.as_encoded_bytes().starts_with(b".") {
                Some(Reason::Hidden)
            } else if let Some(&index) = self.globs.matches(part).first() {
                Some(Reason::Pattern(self.patterns[index].clone()))
            } else {
                file::is_generated(&self.directory.join(part)).then_some(Reason::Generated)
            }
        })
    }

    /// In order, and with a note of each file whose absence might surprise.
    pub fn files_to_export(&self) -> Result<(Vec<ProjectPath>, Vec<String>)> {
        let (mut files, mut notes) = (Vec::new(), Vec::new());
        let within = |path: &Path| path.strip_prefix(&self.directory).unwrap_or(path).to_owned();
        let is_kept = |entry: &DirEntry| {
            let path = within(entry.path());
            let why = match self.reason(&path) {
                None if project_path(&path).is_some() => return true,
                None => "not every system can have such a name".into(),
                Some(reason @ Reason::Outside) => reason.to_string(),
                Some(_) => return false,
            };
            notes.push(format!("{} is left out: {why}", path.display()));
            false
        };
        let walk =
            WalkDir::new(&self.directory).min_depth(1).follow_links(true).sort_by_file_name();
        for (count, entry) in walk.into_iter().filter_entry(is_kept).enumerate() {
            if count == MOST_ENTRIES {
                refuse!("the project is over the limit of {MOST_ENTRIES} files and folders");
            }
            match entry {
                Ok(entry) if entry.file_type().is_file() => {
                    files.extend(project_path(&within(entry.path())))
                }
                Ok(_) => {}
                // A link that goes round or leads nowhere has nothing to give.
                Err(error) => {
                    if let Some((path, cause)) = error.path().zip(error.io_error())
                        && cause.kind() != ErrorKind::NotFound
                        && !path.is_symlink()
                    {
                        return Err(file::io_error("read", path, cause));
                    }
                }
            }
        }
        Ok((files, notes))
    }
}

fn project_path(path: &Path) -> Option<ProjectPath> {
    let own = ProjectPath::new(path.to_str()?).ok()?;
    (Path::new(own.as_str()) == path).then_some(own)
}
