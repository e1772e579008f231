//! What uses what. Each file is read once for each time that it is written.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, PoisonError};

use pyssel_scene::file::{self, FileKind};
use pyssel_scene::{Library, ProjectPath, Records, Result};
use pyssel_script::names::registry_type_names;
use rustc_hash::FxHashMap;

use super::{Content, Uses};
use crate::open_file::{Draft, OpenFile};
use crate::{Stamp, Workspace};

type Known = FxHashMap<ProjectPath, (Stamp, Arc<Uses>)>;

#[derive(Default, Clone)]
pub(super) struct Index(Arc<Mutex<Known>>);

/// What an untitled scene goes by.
pub(super) fn title_of(file: &dyn OpenFile) -> ProjectPath {
    let untitled = || ProjectPath::new("Untitled").expect("it is a plain name");
    file.file_path().cloned().unwrap_or_else(untitled)
}

impl Index {
    pub fn uses(
        &self,
        library: &Library,
        files: Vec<(ProjectPath, Stamp)>,
    ) -> Vec<(ProjectPath, Arc<Uses>)> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let with_uses = |(path, stamp): (ProjectPath, Stamp)| {
            let current = known.get(&path).filter(|(then, _)| stamp.is_some() && *then == stamp);
            let uses = current.map(|(_, uses)| uses.clone()).unwrap_or_else(|| {
                let file = library.file(&path);
                let content =
                    file::read_text(&file).and_then(|text| Content::read(&path, &text, &file));
                let unreadable = |_| Uses { is_unreadable: true, ..Uses::default() };
                let uses = Arc::new(content.map_or_else(unreadable, |content| content.uses()));
                known.insert(path.clone(), (stamp, uses.clone()));
                uses
            });
            (path, uses)
        };
        files.into_iter().map(with_uses).collect()
    }

    /// For a file that may have changed within one tick of its clock.
    pub fn forget(&self, path: &ProjectPath) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).remove(path);
    }
}

impl Workspace {
    pub(super) fn files_with_content(&self) -> Vec<(ProjectPath, Stamp)> {
        let paths = self.files.paths().filter(|path| Content::is_in(path));
        paths.map(|path| (path.clone(), self.files.stamp(path))).collect()
    }

    pub(super) fn uses_on_disk(&self) -> Vec<(ProjectPath, Arc<Uses>)> {
        self.refactoring.index.uses(&self.library, self.files_with_content())
    }

    /// Those of every file, and of every draft that has edits.
    pub(super) fn all_uses(&self) -> Vec<(ProjectPath, Arc<Uses>)> {
        let edited = self.all_open().filter(|file| file.has_edits() || file.file_path().is_none());
        let mut all = self.uses_on_disk();
        all.extend(edited.map(|file| (title_of(file), Arc::new(file.draft().uses()))));
        all
    }

    /// The other files that use any of these files or anything in these folders, with what they use.
    /// A script is used through its classes and functions.
    pub fn users_within(
        &self,
        tops: &[ProjectPath],
    ) -> BTreeMap<ProjectPath, BTreeSet<ProjectPath>> {
        let (mut users, tops) = (BTreeMap::<_, BTreeSet<_>>::new(), BTreeSet::from_iter(tops));
        let is_within =
            |path: &&ProjectPath| super::moves::ancestors(path).any(|own| tops.contains(&own));
        let registry = self.library.registry();
        let globals = FxHashMap::from_iter(registry_type_names(registry));
        for (user, uses) in self.all_uses().iter().filter(|(user, _)| !is_within(&user)) {
            let named = uses.type_names.iter().filter_map(|word| globals.get(word));
            let classes = uses.classes.iter().chain(named).filter_map(|&own| registry.class(own));
            let classes =
                classes.flat_map(|own| std::iter::successors(Some(own), |own| own.parent));
            let functions =
                uses.handlers.iter().filter_map(|&own| self.classes.file_of_function(own));
            let scripts = classes.filter_map(|own| self.script_of(own)).chain(functions);
            for used in uses.paths().chain(scripts).filter(is_within) {
                users.entry(user.clone()).or_default().insert(used.clone());
            }
        }
        users
    }

    pub fn users_of(&self, path: &ProjectPath) -> Vec<ProjectPath> {
        self.users_within(std::slice::from_ref(path)).into_keys().collect()
    }

    /// The scenes that pass `test`, and those with an instance of one at any depth.
    pub(super) fn with_instancers(
        &self,
        test: impl Fn(&ProjectPath, &Uses) -> bool,
    ) -> BTreeSet<ProjectPath> {
        let (all, mut instancers) = (self.all_uses(), FxHashMap::<_, Vec<_>>::default());
        for (path, uses) in &all {
            uses.instances.iter().for_each(|inner| instancers.entry(inner).or_default().push(path));
        }
        let passing = all.iter().filter(|(path, uses)| test(path, uses));
        let (mut found, mut waiting) = (BTreeSet::new(), Vec::from_iter(passing.map(|own| &own.0)));
        while let Some(path) = waiting.pop() {
            if found.insert(path.clone()) {
                waiting.extend(instancers.get(path).into_iter().flatten());
            }
        }
        found
    }

    /// A scene or a resource file as the editor has it: its draft if it is open.
    pub fn records_of(&self, path: &ProjectPath) -> Result<Arc<Records>> {
        let open = self.all_open().find(|file| file.file_path() == Some(path));
        if let Some(Draft::Records(records)) = open.map(OpenFile::draft) {
            return Ok(records);
        }
        let kind = if path.is_scene() { FileKind::Scene } else { FileKind::Resource };
        self.library.read(path, kind).map(Arc::new)
    }
}

impl Draft {
    pub(super) fn uses(self) -> Uses {
        match self {
            Self::Records(records) => Uses::of(&records),
            Self::Text(text) => Content::Script(text).uses(),
        }
    }
}
