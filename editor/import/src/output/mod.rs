//! From an import in memory to the project's files.

mod destination;
mod plan;
mod writing;

use std::fmt;
use std::path::PathBuf;

pub use destination::{Destination, sources};
pub use plan::Plan;
use pyssel_scene::ProjectPath;

/// Something that was not carried over.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Note {
    pub file: PathBuf,
    /// Empty where it is the whole file's matter.
    pub node: String,
    pub text: String,
}

/// An imported file that has been changed in the project since.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Edited {
    pub path: ProjectPath,
    /// Whether its source has changed too, so that keeping it loses something.
    pub is_outdated: bool,
}

/// What an import did.
#[derive(Debug, Clone, Default)]
pub struct Report {
    /// The project's folder.
    pub directory: PathBuf,
    /// All that the source makes, the file's own first.
    pub scenes: Vec<ProjectPath>,
    /// The files that are new or changed.
    pub written: Vec<ProjectPath>,
    /// The edited files that were left as they are.
    pub kept: Vec<ProjectPath>,
    pub notes: Vec<Note>,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let line = match &*self.node {
            "" => format!("{}: {}", self.file.display(), self.text),
            "." => format!("{}: its root: {}", self.file.display(), self.text),
            node => format!("{}: {node}: {}", self.file.display(), self.text),
        };
        // A source's names must not steer a terminal.
        f.write_str(&line.replace(char::is_control, " "))
    }
}
