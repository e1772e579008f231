//! The problems of one file after another.

use std::collections::BTreeSet;
use std::sync::Arc;

use pyssel_scene::file::{FileKind, Places, Subject};
use pyssel_scene::{
    Error, Library, Linked, Message, Name, PinnedFiles, Project, ProjectPath, RecordKind, Records,
    Registry, Result, Symbol, WarningKind,
};
use pyssel_scene_2d::Texture;
use pyssel_script::Scripts;
use rustc_hash::FxHashSet;

use super::examiner::Examiner;
use super::{Problem, settings};
use crate::Mirror;

/// Past this, the images and sounds that have been decoded are let go.
const MOST_ASSET_BYTES: u64 = 256 << 20;
/// A larger scene is a level, which nothing overrides.
const MOST_NAMES: usize = 2000;

/// The problems of the settings, of the scripts, of `files`, and of what those are made from.
pub fn find_problems(
    project: &Project,
    scripts: &Scripts,
    files: impl IntoIterator<Item = ProjectPath>,
) -> Vec<Problem> {
    let mut finder = Finder::new(project.clone(), scripts.registry());
    let mut problems = finder.outside_records(scripts.errors().values());
    let mut waiting = BTreeSet::from_iter(files);
    let mut seen = waiting.clone();
    while let Some(path) = waiting.pop_first() {
        if kind_of(&path).is_some() && finder.library.file(&path).exists() {
            let mut report = finder.in_file(&path);
            report.problems.sort_by_key(|problem| problem.position);
            waiting.extend(report.made_from.into_iter().filter(|used| seen.insert(used.clone())));
            problems.extend(report.problems);
        }
    }
    problems
}

pub(super) fn kind_of(path: &ProjectPath) -> Option<FileKind> {
    let resource = || path.has_extension("resource").then_some(FileKind::Resource);
    path.is_scene().then_some(FileKind::Scene).or_else(resource)
}

#[derive(Default)]
pub(super) struct Report {
    pub problems: Vec<Problem>,
    /// The files whose content its problems depend on.
    pub made_from: Vec<ProjectPath>,
    /// Those that only have to be there, such as the next level.
    pub mentioned: Vec<ProjectPath>,
    /// Of its nodes, by which a rename is noticed.
    pub names: Vec<Name>,
}

/// Has a library of its own, so it shares no resource with the editor.
pub(super) struct Finder {
    pub project: Project,
    pub library: Library,
    drafts: Vec<(ProjectPath, Arc<Records>)>,
    assets: PinnedFiles,
    decoded: FxHashSet<ProjectPath>,
    decoded_bytes: u64,
}

impl Finder {
    pub fn new(project: Project, registry: Arc<Registry>) -> Self {
        let (drafts, assets, decoded, decoded_bytes): (_, PinnedFiles, _, _) = Default::default();
        let library = Library::pinned(&project.directory, registry, assets.clone());
        Self { project, library, drafts, assets, decoded, decoded_bytes }
    }

    /// Reads scenes and resource files anew from now on, but for those that `drafts` stand for.
    pub fn start_over(&mut self, drafts: Vec<(ProjectPath, Arc<Records>)>) {
        (self.assets, self.drafts) = (self.assets.with_assets_only(), drafts);
        let registry = self.library.registry().clone();
        self.library = Library::pinned(&self.project.directory, registry, self.assets.clone());
        for (path, records) in &self.drafts {
            self.library.set_unsaved(path, Some(records.clone()));
        }
    }

    pub fn forget_assets(&mut self) {
        (self.assets, self.decoded, self.decoded_bytes) = Default::default();
        self.start_over(self.drafts.clone());
    }

    pub fn outside_records<'a>(
        &self,
        of_scripts: impl IntoIterator<Item = &'a Error>,
    ) -> Vec<Problem> {
        let of_scripts =
            of_scripts.into_iter().map(|own| Problem::of_error(&self.library, None, own));
        settings::problems(&self.library).into_iter().chain(of_scripts).collect()
    }

    pub fn in_file(&mut self, path: &ProjectPath) -> Report {
        let records = match self.library.read(path, kind_of(path).unwrap_or_default()) {
            Ok(records) => records,
            Err(error) => {
                let problems = vec![Problem::of_error(&self.library, Some(path), &error)];
                return Report { problems, ..Report::default() };
            }
        };
        let (mut report, mut places) = (self.in_records(Some(path), &records), None);
        for problem in &mut report.problems {
            if let Some(subject) = problem.subject {
                let places =
                    places.get_or_insert_with(|| Places::of_file(&self.library.file(path)));
                problem.position = places.find(subject, problem.property).position;
            }
        }
        report
    }

    pub fn in_records(&mut self, path: Option<&ProjectPath>, records: &Records) -> Report {
        let examined = Error::catch(|| self.examine(path, records));
        let (mut problems, mut mentioned) = examined.unwrap_or_else(|error| {
            (vec![Problem::of_error(&self.library, path, &error)], Vec::new())
        });
        // A scene's properties are put in order when it opens, and its rows must not move then.
        for of_one_site in problems.chunk_by_mut(|one, next| one.site == next.site) {
            of_one_site.sort_by_key(|problem| problem.property.map(Symbol::name));
        }
        let (mut instanced, mut names) = (FxHashSet::default(), Vec::new());
        for id in records.descendants(records.root()) {
            if let RecordKind::Instance(number) = records[id].kind {
                instanced.insert(number);
            }
            if records.id_count() <= MOST_NAMES && records[id].kind != RecordKind::Change {
                names.push(records[id].name.clone());
            }
        }
        let mut made_from = Vec::new();
        for number in records.resources.keys() {
            let Some(used) = records.resource_path(*number) else { continue };
            let is_mention = used.is_scene() && !instanced.contains(number);
            if is_mention { &mut mentioned } else { &mut made_from }.push(used.clone());
        }
        self.keep_to_budget(&made_from);
        Report { problems, made_from, mentioned, names }
    }

    fn examine(
        &self,
        path: Option<&ProjectPath>,
        records: &Records,
    ) -> Result<(Vec<Problem>, Vec<ProjectPath>)> {
        if records.kind == FileKind::Resource {
            let mut linked = Linked::new(None, false);
            self.library.link(records, &mut linked, records.root(), path)?;
            let mut examiner = Examiner::new(path, records, &linked, &self.library);
            examiner.resources();
            // What a class's `init` refuses shows only in loading.
            if let Some(Err(error)) = path.map(|path| self.library.load_resource(path.as_str()))
                && examiner.found.is_empty()
            {
                examiner.found.push(Problem::of_error(&self.library, path, &error));
            }
            return Ok((examiner.found, examiner.mentioned));
        }
        // With a file's name, what records caused is told from what a class's `init` refused.
        let name = path.cloned().map_or_else(|| ProjectPath::new("untitled.scene"), Ok)?;
        let mirror = Mirror::build(&self.library, &self.project, records, Some(&name), false)?;
        let mut examiner = Examiner::of_scene(path, records, &mirror);
        examiner.nodes(&mirror);
        examiner.resources();
        let is_of_records = |error: &Error| {
            let extension = error.place().and_then(|place| place.file.extension());
            extension.is_some_and(|extension| !extension.eq_ignore_ascii_case("luau"))
        };
        for message in mirror.take_messages() {
            if let Message::Warning(warning) = message
                && warning.kind == WarningKind::Refused
                && !is_of_records(&warning.error)
            {
                let words = Problem::of_error(&self.library, Some(&name), &warning.error).message;
                examiner.note((Subject::Record(records.root()), None), super::Fault::Other, words);
            }
        }
        Ok((examiner.found, examiner.mentioned))
    }

    fn keep_to_budget(&mut self, used: &[ProjectPath]) {
        /// About what a sound grows by when it is decoded.
        const GROWTH: u64 = 10;
        for path in used.iter().filter(|path| kind_of(path).is_none()) {
            if self.decoded.insert(path.clone())
                && let Ok(asset) = self.library.load_resource(path.as_str())
            {
                let image =
                    asset.cast::<Texture>().map(|own| size_of_val(own.read().image.pixels()));
                let other =
                    || self.library.file(path).metadata().map_or(0, |own| own.len() * GROWTH);
                self.decoded_bytes += image.map_or_else(other, |bytes| bytes as u64);
            }
        }
        if self.decoded_bytes > MOST_ASSET_BYTES {
            self.forget_assets();
        }
    }
}
