use std::collections::BTreeMap;

use pyssel_scene::ProjectPath;

/// Files and folders, each with its new path. None is within another.
#[derive(Debug, Default, Clone)]
pub(super) struct Moves(BTreeMap<ProjectPath, ProjectPath>);

/// What follows `top` in a path that is `top` or lies in it: nothing, or a `/` and more.
pub(super) fn rest_within<'a>(path: &'a ProjectPath, top: &ProjectPath) -> Option<&'a str> {
    path.as_str().strip_prefix(top.as_str()).filter(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// The path, then its folder, and so on.
pub(super) fn ancestors(path: &ProjectPath) -> impl Iterator<Item = ProjectPath> + use<> {
    let folder = |path: &ProjectPath| ProjectPath::new(path.as_str().rsplit_once('/')?.0).ok();
    std::iter::successors(Some(path.clone()), folder)
}

impl Moves {
    pub fn new(pairs: &[(ProjectPath, ProjectPath)]) -> Self {
        Self(pairs.iter().filter(|(from, to)| from != to).cloned().collect())
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&ProjectPath, &ProjectPath)> {
        self.0.iter()
    }

    /// Where a path goes, if it goes anywhere.
    pub fn of(&self, path: &ProjectPath) -> Option<ProjectPath> {
        let (from, to) = ancestors(path).find_map(|above| self.0.get_key_value(&above))?;
        ProjectPath::new(&format!("{to}{}", rest_within(path, from)?)).ok()
    }

    pub fn after(&self, path: &ProjectPath) -> ProjectPath {
        self.of(path).unwrap_or_else(|| path.clone())
    }

    pub fn reversed(&self) -> Self {
        Self(self.iter().map(|(from, to)| (to.clone(), from.clone())).collect())
    }
}
