//! Loops of instances that only the project's files together can show.

use std::collections::VecDeque;

use pyssel_scene::{ProjectPath, Result, refuse};
use rustc_hash::FxHashMap;

use super::moves::Moves;
use crate::Workspace;

type Instances = FxHashMap<ProjectPath, Vec<ProjectPath>>;

impl Workspace {
    /// For a relink in only some of the files that name `old`.
    pub(crate) fn check_relink(
        &self,
        [old, new]: [&ProjectPath; 2],
        is_changed: impl Fn(&ProjectPath) -> bool,
    ) -> Result<()> {
        self.check_no_new_loop(&Moves::new(&[(old.clone(), new.clone())]), is_changed)
    }

    /// A move or a relink may give an instance the scene that it lacked, and that may lead back.
    pub(super) fn check_no_new_loop(
        &self,
        moves: &Moves,
        is_changed: impl Fn(&ProjectPath) -> bool,
    ) -> Result<()> {
        let (mut all, mut new) = (Instances::default(), Vec::new());
        let is_there = |path: &ProjectPath| self.files.stamp(path).is_some();
        // A relink leads to a file that is there, and moves none.
        let is_relink =
            moves.iter().any(|(_, to)| is_there(to) || self.files.folders().contains(to));
        for (path, uses) in self.all_uses() {
            let follows = is_changed(&path);
            let holder = if is_relink { path } else { moves.after(&path) };
            for inner in &uses.instances {
                let after = if follows { moves.after(inner) } else { inner.clone() };
                if if is_relink { after != *inner } else { !is_there(inner) } {
                    new.push((holder.clone(), after.clone()));
                }
                all.entry(holder.clone()).or_default().push(after);
            }
        }
        match new.iter().find_map(|(holder, inner)| Some((holder, chain(&all, inner, holder)?))) {
            Some((holder, chain)) => {
                refuse!("a scene cannot hold an instance of itself: {holder} → {chain}")
            }
            None => Ok(()),
        }
    }
}

/// The shortest way from one scene to another, as `a → b`.
fn chain(all: &Instances, from: &ProjectPath, to: &ProjectPath) -> Option<String> {
    let (mut came_from, mut waiting) =
        (FxHashMap::from_iter([(from, None)]), VecDeque::from([from]));
    while let Some(scene) = waiting.pop_front() {
        if scene == to {
            let back = std::iter::successors(Some(scene), |own| came_from[own]);
            let mut steps: Vec<_> = back.map(ProjectPath::as_str).collect();
            steps.reverse();
            return Some(steps.join(" → "));
        }
        for inner in all.get(scene).into_iter().flatten() {
            came_from.entry(inner).or_insert_with(|| {
                waiting.push_back(inner);
                Some(scene)
            });
        }
    }
    None
}
