//! A repair as one change to the project.

use pyssel_scene::{ProjectPath, Result, refuse};
use rustc_hash::FxHashMap;

use super::mending::mend_records;
use super::settings::mend_settings;
use super::{Problem, Repair};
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
        let label = repair.label();
        let plan = self.plan(&label, wanted, |path, content| {
            let Some(problems) = by_file.get(&path.cloned()) else { return Vec::new() };
            let is_mended = match content {
                Content::Records(records) => mend_records(records, problems, &repair.action) > 0,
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
}
