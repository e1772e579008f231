//! A whole project's problems, with those that one repair would mend together.

use std::sync::Arc;

use pyssel_scene::{RecordId, Type, Value};
use rustc_hash::FxHashMap;

use super::renames::Renames;
use super::{Fault, Problem, Site};
use crate::DocumentId;

#[derive(Default)]
pub struct Findings {
    /// Warnings last.
    pub groups: Vec<Alike>,
    pub problems: usize,
    pub warnings: usize,
    /// How many files have yet to be looked at.
    pub files_left: usize,
    pub(super) renames: Renames,
    marks: FxHashMap<(DocumentId, RecordId), Arc<Problem>>,
}

/// Problems that have one cause.
pub struct Alike {
    pub heading: String,
    /// File by file, and never empty.
    pub problems: Vec<Arc<Problem>>,
    pub files: usize,
}

impl Findings {
    pub(super) fn of<'a>(all: impl Iterator<Item = &'a Arc<Problem>>, renames: Renames) -> Self {
        let (mut findings, mut places) =
            (Self { renames, ..Self::default() }, FxHashMap::default());
        for problem in all {
            *if problem.is_warning() { &mut findings.warnings } else { &mut findings.problems } +=
                1;
            let heading = heading(problem);
            let place = *places.entry(heading.clone()).or_insert_with(|| {
                findings.groups.push(Alike { heading, problems: Vec::new(), files: 0 });
                findings.groups.len() - 1
            });
            let group = &mut findings.groups[place];
            group.files +=
                usize::from(group.problems.last().is_none_or(|last| last.file != problem.file));
            group.problems.push(problem.clone());
            if let Some(row) = problem.document.zip(problem.node)
                && (matches!(problem.site, Site::Connection { .. })
                    || matches!(problem.fault, Fault::MissingTiles { .. }))
            {
                findings.marks.entry(row).or_insert(problem.clone());
            }
        }
        findings.groups.sort_by_key(|group| group.problems[0].is_warning());
        findings
    }

    /// What [`crate::Document::problem_of`] leaves out for a node of an open scene.
    pub fn problem_of(&self, scene: DocumentId, node: RecordId) -> Option<&str> {
        Some(&self.marks.get(&(scene, node))?.message)
    }
}

/// The message, less what differs from site to site.
fn heading(problem: &Problem) -> String {
    match &problem.fault {
        // Each option that a choice has lost is remapped by itself.
        Fault::WrongType { property, value }
            if !matches!((&property.value_type, value), (Type::Choice(_), Value::Symbol(_))) =>
        {
            format!(
                "{}'s {} is {}, and has other values",
                property.owner, property.name, property.value_type
            )
        }
        _ => problem.message.clone(),
    }
}
