//! A repair as one change to the project.

use std::hash::Hash;
use std::mem::discriminant;
use std::sync::Arc;

use pyssel_scene::{ProjectPath, Records, Result, refuse};
use rustc_hash::{FxHashMap, FxHashSet};

use super::finder::Finder;
use super::mending::mend_records;
use super::repairs::Action;
use super::settings::mend_settings;
use super::{Fault, Problem, Repair};
use crate::open_file::Draft;
use crate::{Content, Plan, Workspace};

impl Workspace {
    /// Makes one repair of each of some alike problems, in files open or closed.
    pub fn plan_repair(&self, alike: &[impl AsRef<Problem>], repair: &Repair) -> Result<Plan> {
        let mut by_file = FxHashMap::<Option<ProjectPath>, Vec<&Problem>>::default();
        for problem in alike.iter().map(AsRef::as_ref) {
            by_file.entry(problem.file.clone()).or_default().push(problem);
        }
        let wanted = |path: &ProjectPath, _: &_| {
            by_file.contains_key(&None) || by_file.contains_key(&Some(path.clone()))
        };
        if let (Some(Fault::MissingFile(old)), Action::Relink(new)) =
            (alike.first().map(|own| &own.as_ref().fault), &repair.action)
        {
            self.check_relink([old, new], |path| by_file.contains_key(&Some(path.clone())))?;
        }
        let (label, edited) = (repair.label(), self.edited_records());
        let mut finder = Finder::new(self.project().clone(), self.library().registry().clone());
        finder.start_over(edited.clone());
        let plan = self.plan(&label, wanted, |path, content| {
            let Some(problems) = by_file.get(&path.cloned()) else { return Vec::new() };
            let is_mended = match content {
                Content::Records(records) => {
                    let mut problems = problems.clone();
                    // What an unsaved edit has broken is sound on the disk, and must stay there.
                    // Nor does a path tell one untitled scene from another.
                    if path.is_none() || edited.iter().any(|(own, _)| Some(own) == path) {
                        let found = finder.in_records(path, records).problems;
                        let found = FxHashSet::from_iter(found.iter().map(identity));
                        problems.retain(|own| found.contains(&identity(own)));
                    }
                    mend_records(records, &problems, &repair.action) > 0
                }
                Content::Settings(project) => {
                    let before = project.clone();
                    problems.iter().for_each(|own| mend_settings(project, own, &repair.action));
                    *project != before
                }
                _ => false,
            };
            Vec::from_iter(is_mended.then(|| label.clone()))
        })?;
        if plan.is_empty() {
            refuse!(
                "nothing was changed: the problem has gone, or that would replace another value"
            );
        }
        Ok(plan)
    }

    fn edited_records(&self) -> Vec<(ProjectPath, Arc<Records>)> {
        let edited = self.all_open().filter(|own| own.has_edits());
        let with_records = edited.filter_map(|own| match own.draft() {
            Draft::Records(records) => Some((own.file_path()?.clone(), records)),
            Draft::Text(_) => None,
        });
        with_records.collect()
    }
}

/// What a problem of a file shares with the same one in its draft. A missing file is told of at its
/// first user, which may differ.
fn identity(problem: &Problem) -> impl Hash + Eq {
    let place = match &problem.fault {
        Fault::MissingFile(path) => Err(path),
        _ => Ok((&problem.site, problem.property)),
    };
    (discriminant(&problem.fault), place)
}
