//! Finding files that another program has moved.
//!
//! Files have no ids. A move keeps a file's date and length, so those tell a new file for one that
//! has gone, whatever its name. Failing them, as after a checkout, the name does.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};

use pyssel_scene::{ProjectPath, file};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::moves::ancestors;
use crate::{ProjectFiles, Stamp, Workspace};

#[derive(Default, Clone, serde::Serialize, serde::Deserialize)]
pub(super) struct Sightings {
    /// The files that have gone, as they were last seen.
    gone: BTreeMap<String, Stamp>,
    /// Those that have come.
    new: BTreeSet<String>,
    /// Whether the project was seen before it was opened. If not, any file may have come.
    #[serde(skip)]
    has_past: bool,
}

/// What is kept of a project from one session to the next.
type Memory = (BTreeMap<String, Stamp>, Sightings);

type Move = (ProjectPath, ProjectPath);

/// How like a missing file another is. The greater the more.
type Likeness = (bool, usize);

struct Search<'a> {
    files: &'a ProjectFiles,
    by_name: FxHashMap<String, Vec<&'a ProjectPath>>,
    by_stamp: FxHashMap<Stamp, Vec<&'a ProjectPath>>,
}

impl<'a> Search<'a> {
    fn among(files: &'a ProjectFiles, paths: impl Iterator<Item = &'a ProjectPath>) -> Self {
        let mut search = Self { files, by_name: Default::default(), by_stamp: Default::default() };
        for path in paths {
            search.by_name.entry(path.file_name().to_lowercase()).or_default().push(path);
            search.by_stamp.entry(files.stamp(path)).or_default().push(path);
        }
        search
    }

    fn ranked(&self, missing: &ProjectPath, stamp: Stamp) -> Vec<(Likeness, &'a ProjectPath)> {
        let extension = missing.file_name().rsplit('.').next().unwrap_or_default();
        let is_same = |path: &ProjectPath| stamp.is_some() && self.files.stamp(path) == stamp;
        let named =
            self.by_name.get(&missing.file_name().to_lowercase()).map_or(&[][..], |own| own);
        // Files that were unpacked together share their dates, so a name settles it where it can.
        let stamped = self
            .by_stamp
            .get(&stamp)
            .filter(|_| stamp.is_some() && !named.iter().any(|own| is_same(own)));
        let stamped = stamped.into_iter().flatten().filter(|path| path.has_extension(extension));
        let likeness = |path: &ProjectPath| {
            let parts = path.as_str().rsplit('/').zip(missing.as_str().rsplit('/'));
            (is_same(path), parts.take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count())
        };
        let mut ranked: Vec<_> =
            named.iter().chain(stamped).map(|&path| (likeness(path), path)).collect();
        ranked.retain(|own| own.1 != missing);
        ranked.sort_by_key(|own| std::cmp::Reverse(own.0));
        ranked
    }

    /// The likeliest, unless another is as likely.
    fn best(&self, missing: &ProjectPath, stamp: Stamp) -> Option<(Likeness, &'a ProjectPath)> {
        let ranked = self.ranked(missing, stamp);
        ranked.first().copied().filter(|best| ranked.get(1).is_none_or(|next| next.0 < best.0))
    }
}

impl Workspace {
    /// The files that one which is missing may now be. The likeliest is first.
    pub fn find_moved(&self, missing: &ProjectPath) -> Vec<ProjectPath> {
        let search = Search::among(&self.files, self.files.paths());
        search
            .ranked(missing, self.last_stamp(missing))
            .into_iter()
            .map(|own| own.1.clone())
            .collect()
    }

    /// Each file or folder that is used and missing, with the one that it has plainly become.
    pub fn moved_files(&self) -> Vec<(ProjectPath, ProjectPath)> {
        let (all, sightings) = (self.all_uses(), &self.refactoring.sightings);
        let mentioned = all.iter().flat_map(|own| &own.1.mentions);
        let mentioned = mentioned.filter(|path| sightings.gone.contains_key(path.as_str()));
        let used = all.iter().flat_map(|own| &own.1.files).chain(mentioned);
        let unlisted = BTreeSet::from_iter(used.filter(|path| self.files.stamp(path).is_none()));
        if unlisted.is_empty() {
            return Vec::new();
        }
        let is_new = |path: &&ProjectPath| sightings.new.contains(path.as_str());
        let among_new = Search::among(&self.files, self.files.paths().filter(is_new));
        let among_all =
            Search::among(&self.files, self.files.paths().filter(|_| !sightings.has_past));
        let missing = unlisted.into_iter().filter(|path| !self.library.file(path).exists());
        let found = |path: &ProjectPath| {
            // A file that was there beside it is not what it has become.
            let is_known = sightings.has_past || sightings.gone.contains_key(path.as_str());
            let search = if is_known { &among_new } else { &among_all };
            Some((path.clone(), search.best(path, self.last_stamp(path))?.1.clone()))
        };
        self.by_folder(missing.map(|path| (path, found(path))).collect())
    }

    /// Has a folder that has gone stand for its missing files, where they all went together.
    fn by_folder(&self, found: Vec<(&ProjectPath, Option<Move>)>) -> Vec<Move> {
        let folder_move = |(from, to): &Move| {
            let levels = Vec::from_iter(ancestors(from).zip(ancestors(to)));
            let alike =
                levels.windows(2).take_while(|two| two[0].0.file_name() == two[0].1.file_name());
            alike
                .map(|two| two[1].clone())
                .take_while(|own| !self.library.file(&own.0).exists())
                .last()
        };
        let mut folders =
            BTreeMap::from_iter(found.iter().filter_map(|own| folder_move(own.1.as_ref()?)));
        for (path, own) in &found {
            let went_along = own.as_ref().and_then(folder_move);
            for above in ancestors(path) {
                if went_along
                    .as_ref()
                    .is_none_or(|(from, to)| *from != above || folders.get(from) != Some(to))
                {
                    folders.remove(&above);
                }
            }
        }
        let files = found.into_iter().filter_map(|own| own.1);
        let files = Vec::from_iter(
            files.filter(|own| !ancestors(&own.0).any(|above| folders.contains_key(&above))),
        );
        folders.into_iter().chain(files).collect()
    }

    /// Takes in what happened to the files since [`Self::surveying`] last left word in `directory`.
    pub fn recall_files(&mut self, directory: &Path) {
        let bytes = std::fs::read(self.memory_file(directory)).unwrap_or_default();
        let Ok((listed, sightings)) = serde_json::from_slice::<Memory>(&bytes) else { return };
        self.refactoring.sightings = Sightings { has_past: true, ..sightings };
        self.notice(listed.iter().map(|(path, stamp)| (path.as_str(), *stamp)));
    }

    /// Work for another thread, after which asking what uses a file is quick.
    pub fn surveying(&self, directory: Option<&Path>) -> impl FnOnce() + Send + use<> {
        let (index, library) = (self.refactoring.index.clone(), self.library.clone());
        let (files, mut sightings) =
            (self.files_with_content(), self.refactoring.sightings.clone());
        let listed =
            Vec::from_iter(self.files.paths().map(|path| (path.clone(), self.files.stamp(path))));
        let memory = directory.map(|directory| self.memory_file(directory));
        move || {
            let all = index.uses(&library, files);
            let Some(memory) = memory else { return };
            let used = FxHashSet::from_iter(
                all.iter().flat_map(|own| own.1.paths()).map(ProjectPath::as_str),
            );
            let listed =
                BTreeMap::from_iter(listed.iter().map(|(path, stamp)| (path.as_str(), stamp)));
            sightings.gone.retain(|path, _| used.contains(path.as_str()));
            if !sightings.has_past
                && all
                    .iter()
                    .flat_map(|own| &own.1.files)
                    .any(|own| !listed.contains_key(own.as_str()))
            {
                // What is missing now may be any of these next time too.
                sightings.new.extend(listed.keys().map(|path| path.to_string()));
            } else if sightings.gone.is_empty() {
                sightings.new.clear();
            }
            // Without it, files are still found by their names.
            _ = memory.parent().map(std::fs::create_dir_all);
            _ = serde_json::to_string(&(listed, sightings))
                .map(|text| file::replace_file(&memory, &text));
        }
    }

    pub(in crate::workspace) fn notice_moved_files(&mut self, earlier: &ProjectFiles) {
        if !earlier.paths().eq(self.files.paths()) {
            self.notice(earlier.paths().map(|path| (path.as_str(), earlier.stamp(path))));
        }
    }

    fn notice<'a>(&mut self, earlier: impl Iterator<Item = (&'a str, Stamp)>) {
        let (mut earlier, sightings) =
            (FxHashMap::from_iter(earlier), &mut self.refactoring.sightings);
        for path in self.files.paths().filter(|path| earlier.remove(path.as_str()).is_none()) {
            sightings.gone.remove(path.as_str());
            sightings.new.insert(path.to_string());
        }
        sightings.gone.extend(earlier.into_iter().map(|(path, stamp)| (path.into(), stamp)));

        // A tab follows its file, where there is no doubt.
        let sightings = &self.refactoring.sightings;
        let open = FxHashSet::from_iter(self.all_open().filter_map(|own| own.file_path()));
        let is_free =
            |path: &&ProjectPath| sightings.new.contains(path.as_str()) && !open.contains(path);
        let search = Search::among(&self.files, self.files.paths().filter(is_free));
        let found = |&path: &&ProjectPath| {
            let ((is_same, _), now) = search.best(path, Some(self.last_stamp(path)?))?;
            is_same.then(|| (now.clone(), path.clone()))
        };
        // No two go to one file.
        let came_from = BTreeMap::from_iter(open.iter().filter_map(found));
        self.move_open_files(|path| {
            came_from.iter().find(|own| own.1 == path).map(|own| own.0.clone())
        });
    }

    fn last_stamp(&self, path: &ProjectPath) -> Stamp {
        *self.refactoring.sightings.gone.get(path.as_str())?
    }

    fn memory_file(&self, directory: &Path) -> PathBuf {
        directory.join(format!("{:016x}.json", FxBuildHasher.hash_one(self.library.directory())))
    }
}
