//! Changes that reach across a project: to files that are open or closed, saved or not.
//!
//! ```text
//! Uses ── which files ──▶ rewrite each Content ──▶ Plan ── apply ──▶ Transaction, drafts, Step
//! ```
//!
//! An open file is rewritten twice, as the disk has it and as its draft. So unsaved edits stay
//! unsaved, and the project is whole whether they are saved or given up.

mod classes;
mod content;
mod files;
mod finding;
mod index;
mod loops;
mod moves;
mod nodes;
mod plan;
mod scenes;
mod script_names;
mod steps;
mod transaction;

pub use content::{Content, Uses};
pub use plan::{Listed, Plan};
use pyssel_scene::{Project, Result};

#[derive(Default)]
pub(super) struct Refactoring {
    index: index::Index,
    sightings: finding::Sightings,
    done: Vec<steps::Step>,
    undone: Vec<steps::Step>,
    rolled_back: Option<Result<()>>,
}

impl Refactoring {
    /// Before anything else is read of a project that is being opened.
    pub fn after_rolling_back(project: &mut Project) -> Self {
        let rolled_back = match transaction::roll_back_unfinished(&project.directory) {
            Ok(false) => None,
            Ok(true) => Some(Project::containing(&project.directory).map(|now| *project = now)),
            Err(error) => Some(Err(error)),
        };
        Self { rolled_back, ..Self::default() }
    }
}

impl super::Workspace {
    /// What came of taking back a change that an editor had died in the middle of, if one had.
    pub fn rolled_back(&self) -> Option<&Result<()>> {
        self.refactoring.rolled_back.as_ref()
    }
}
