//! Keeps the problems of a whole project current, on a thread of its own. After a change it looks
//! only at the files that changed and at those that are made from them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::time::{Duration, Instant};

use pyssel_scene::{Error, Project, ProjectPath, Records, Registry};
use rustc_hash::{FxHashMap, FxHashSet};

use super::finder::{Finder, Report, kind_of};
use super::renames::Renames;
use super::{Findings, Problem};
use crate::open_file::{Draft, OpenKind};
use crate::{DocumentId, Stamp, Workspace};

/// Edits rest this long before they are looked at. While the thread holds a scene's records, the
/// next edit would have to copy them.
const REST: Duration = Duration::from_millis(250);
/// A long pass tells what it has found this often.
const BETWEEN_NEWS: Duration = Duration::from_millis(500);
/// For nodes and files nested to their limits.
const STACK_BYTES: usize = 64 << 20;

type Edition = (DocumentId, u64);

pub struct Survey {
    inputs: Sender<Inputs>,
    results: Receiver<(u64, Findings)>,
    findings: Arc<Findings>,
    /// How many inputs have been sent, and how many of them the findings are of.
    sent: u64,
    answered: u64,
    editions: Vec<Edition>,
    edited_at: Option<Instant>,
    files_changed: bool,
}

struct Inputs {
    number: u64,
    project: Project,
    registry: Arc<Registry>,
    script_errors: Vec<Error>,
    /// `None` if they are as they were.
    files: Option<Vec<(ProjectPath, Stamp)>>,
    drafts: Vec<(Source, Edition, Arc<Records>)>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Source {
    Untitled(u64),
    File(ProjectPath),
}

impl Survey {
    /// `wake` is called from the thread when there is something new to show.
    pub fn new(wake: impl Fn() + Send + 'static) -> Self {
        let ((inputs, received), (answers, results)) = (channel(), channel());
        let thread = std::thread::Builder::new().name("problems".into()).stack_size(STACK_BYTES);
        // Without a thread the findings never come, which the dock shows.
        _ = thread.spawn(move || work(&received, &answers, &wake));
        let (findings, sent, answered, editions, edited_at) = Default::default();
        Self { inputs, results, findings, sent, answered, editions, edited_at, files_changed: true }
    }

    pub fn findings(&self) -> &Arc<Findings> {
        &self.findings
    }

    pub fn has_started(&self) -> bool {
        self.answered > 0
    }

    /// Whether the findings are of the project as it was at the last [`Self::follow`].
    pub fn is_current(&self) -> bool {
        let is_waiting = self.files_changed || self.edited_at.is_some();
        !is_waiting && self.answered == self.sent && self.findings.files_left == 0
    }

    /// The workspace has listed its files again.
    pub fn files_changed(&mut self) {
        self.files_changed = true;
    }

    /// For each frame. Returns how soon to call again, if edits have yet to be looked at.
    pub fn follow(&mut self, workspace: &Workspace) -> Option<Duration> {
        if let Some((number, findings)) = self.results.try_iter().last() {
            (self.answered, self.findings) = (number, Arc::new(findings));
        }
        let open = || workspace.all_open().filter(|own| own.kind() != OpenKind::Script);
        let editions = || open().map(|own| (own.file_id(), own.edition()));
        if !editions().eq(self.editions.iter().copied()) {
            (self.editions, self.edited_at) = (editions().collect(), Some(Instant::now()));
        }
        if !self.files_changed {
            let wait = REST.saturating_sub(self.edited_at?.elapsed());
            if !wait.is_zero() {
                return Some(wait);
            }
        }
        let (files, library) = (workspace.files(), workspace.library());
        let stamped = || files.paths().map(|path| (path.clone(), files.stamp(path))).collect();
        let drafts = open().filter_map(|own| {
            let Draft::Records(records) = own.draft() else { return None };
            let untitled = Source::Untitled(own.file_id().number());
            let source = own.file_path().cloned().map_or(untitled, Source::File);
            Some((source, (own.file_id(), own.edition()), records))
        });
        (self.sent, self.edited_at) = (self.sent + 1, None);
        _ = self.inputs.send(Inputs {
            number: self.sent,
            project: workspace.project().clone(),
            registry: library.registry().clone(),
            script_errors: workspace.script_errors().cloned().collect(),
            files: std::mem::take(&mut self.files_changed).then(stamped),
            drafts: drafts.collect(),
        });
        None
    }
}

struct Surveyor {
    finder: Finder,
    number: u64,
    files: FxHashMap<ProjectPath, Stamp>,
    drafts: BTreeMap<Source, (Edition, Arc<Records>)>,
    /// Of the settings and the scripts.
    general: Vec<Arc<Problem>>,
    reports: BTreeMap<Source, (Report, Vec<Arc<Problem>>)>,
    waiting: BTreeSet<Source>,
    renames: Renames,
}

/// Until the survey is dropped.
fn work(
    inputs: &Receiver<Inputs>,
    answers: &Sender<(u64, Findings)>,
    wake: &dyn Fn(),
) -> Option<()> {
    let first = inputs.recv().ok()?;
    let finder = Finder::new(first.project.clone(), first.registry.clone());
    let (number, files, drafts, general, reports, waiting, renames) = Default::default();
    let mut own = Surveyor { finder, number, files, drafts, general, reports, waiting, renames };
    own.take(first);
    let (mut told_at, mut was_clean) = (Instant::now(), false);
    loop {
        own.look_at_next();
        if own.waiting.is_empty() || told_at.elapsed() > BETWEEN_NEWS {
            let findings = own.findings();
            let is_clean = findings.groups.is_empty() && own.waiting.is_empty();
            answers.send((own.number, findings)).ok()?;
            if !(std::mem::replace(&mut was_clean, is_clean) && is_clean) {
                wake();
            }
            told_at = Instant::now();
        }
        if own.waiting.is_empty() {
            own.take(inputs.recv().ok()?);
            told_at = Instant::now();
        }
        loop {
            match inputs.try_recv() {
                Ok(newer) => own.take(newer),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => return None,
            }
        }
    }
}

impl Surveyor {
    fn take(&mut self, inputs: Inputs) {
        let mut changed = self.take_drafts(inputs.drafts);
        let mut come_or_gone = FxHashSet::default();
        if let Some(files) = inputs.files {
            let old = std::mem::replace(&mut self.files, files.into_iter().collect());
            for path in old.keys().chain(self.files.keys()) {
                let (was, is) = (old.get(path), self.files.get(path));
                changed.extend((was != is).then(|| Source::File(path.clone())));
                come_or_gone.extend((was.is_some() != is.is_some()).then(|| path.clone()));
            }
        }
        let registry = self.finder.library.registry();
        let is_asset = |source: &Source| {
            matches!(source, Source::File(path) if registry.file_types().iter().any(|own| own.covers(path))
                && (!path.is_scene() || come_or_gone.contains(path)))
        };
        if !Arc::ptr_eq(registry, &inputs.registry) || self.finder.project != inputs.project {
            self.renames.note_classes(registry, &inputs.registry);
            self.finder = Finder::new(inputs.project, inputs.registry);
            changed.extend(self.reports.keys().cloned());
        } else if changed.iter().any(is_asset) {
            self.finder.forget_assets();
        }
        let drafts = self.drafts.iter().filter_map(|(source, (_, records))| match source {
            Source::File(path) => Some((path.clone(), records.clone())),
            Source::Untitled(_) => None,
        });
        self.finder.start_over(drafts.collect());
        let general = self.finder.outside_records(&inputs.script_errors);
        (self.general, self.number) = (general.into_iter().map(Arc::new).collect(), inputs.number);
        self.wait_for(changed, &come_or_gone);
    }

    /// Returns those that changed, were opened or were closed.
    fn take_drafts(&mut self, drafts: Vec<(Source, Edition, Arc<Records>)>) -> Vec<Source> {
        let (mut old, mut changed) = (std::mem::take(&mut self.drafts), Vec::new());
        for (source, edition, shared) in drafts {
            let known = old.remove(&source).filter(|(known, _)| *known == edition);
            // A copy, so that the editor's own are not shared for long.
            let draft = known.unwrap_or_else(|| {
                changed.push(source.clone());
                (edition, Arc::new(Records::clone(&shared)))
            });
            self.drafts.insert(source, draft);
        }
        changed.into_iter().chain(old.into_keys()).collect()
    }

    fn wait_for(&mut self, mut changed: Vec<Source>, come_or_gone: &FxHashSet<ProjectPath>) {
        let mut users = FxHashMap::<_, Vec<_>>::default();
        for (source, (report, _)) in &self.reports {
            report.made_from.iter().for_each(|used| users.entry(used).or_default().push(source));
            if report.mentioned.iter().any(|path| come_or_gone.contains(path)) {
                self.waiting.insert(source.clone());
            }
        }
        while let Some(source) = changed.pop() {
            if let Source::File(path) = &source {
                changed.extend(users.remove(path).into_iter().flatten().cloned());
            }
            self.waiting.insert(source);
        }
    }

    /// Open files come first.
    fn look_at_next(&mut self) {
        let open = self.drafts.keys().find_map(|source| self.waiting.take(source));
        let Some(source) = open.or_else(|| self.waiting.pop_first()) else { return };
        let path = if let Source::File(path) = &source { Some(path) } else { None };
        let draft = self.drafts.get(&source);
        let mut report = match (draft, path) {
            (Some((_, records)), _) => self.finder.in_records(path, records),
            (None, Some(path)) if kind_of(path).is_some() && self.files.contains_key(path) => {
                self.finder.in_file(path)
            }
            _ => return drop(self.reports.remove(&source)),
        };
        let document = draft.map(|((id, _), _)| *id);
        let problems = report.problems.drain(..).map(|own| Arc::new(Problem { document, ..own }));
        let problems = problems.collect();
        if let Some((old, _)) = self.reports.get(&source) {
            self.renames.note(&old.names, &report.names);
        }
        self.reports.insert(source, (report, problems));
    }

    fn findings(&self) -> Findings {
        let all = self.general.iter().chain(self.reports.values().flat_map(|(_, own)| own));
        let mut findings = Findings::of(all, self.renames.clone());
        findings.files_left = self.waiting.len();
        findings
    }
}
