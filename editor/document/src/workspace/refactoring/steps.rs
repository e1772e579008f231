//! Applying a plan, and undoing it. Its step stands among those of every open scene, by its age.

use std::collections::BTreeMap;
use std::sync::Arc;

use pyssel_scene::{Project, ProjectPath, Result, file, refuse};

use super::moves::{Moves, ancestors};
use super::plan::{Pair, SceneChange};
use super::transaction::{Transaction, is_taken, remove_if_empty};
use super::{Content, Plan};
use crate::edit::Edit;
use crate::history::History;
use crate::ledger::Ledger;
use crate::open_file::{OnDisk, OpenKind};
use crate::workspace::outside::merge_as;
use crate::{Document, DocumentId, Refreshed, Workspace};

/// As it is to be crossed next. Its parts are those of a [`Plan`].
pub(super) struct Step {
    /// Above the ids of the scenes' steps that came before it, and of its own.
    id: u64,
    label: String,
    moves: Moves,
    /// Those that the last crossing made.
    new_folders: Vec<String>,
    texts: BTreeMap<ProjectPath, Vec<Pair>>,
    drafts: Vec<(DocumentId, Pair)>,
    /// Each scene that was open and changed, with its own step for that.
    scenes: Vec<(DocumentId, u64)>,
}

/// What crossing a step comes to, for the files as they are now.
struct Crossing {
    writes: BTreeMap<ProjectPath, Pair>,
    drafts: Vec<(DocumentId, Arc<str>)>,
}

impl Step {
    fn has(&self, scene: &Document, step: Option<u64>) -> bool {
        step.is_some_and(|step| self.scenes.contains(&(scene.id(), step)))
    }

    fn reversed(self) -> Self {
        let swap = |[now, then]: Pair| [then, now];
        let texts = self
            .texts
            .into_iter()
            .map(|(path, pairs)| (self.moves.after(&path), pairs.into_iter().map(swap).collect()));
        let drafts = self.drafts.into_iter().map(|(id, pair)| (id, swap(pair))).collect();
        Self { texts: texts.collect(), drafts, moves: self.moves.reversed(), ..self }
    }
}

fn last_done(scene: &Document) -> Option<u64> {
    scene.history.done.last().map(|step| step.id)
}

fn next_undone(scene: &Document) -> Option<u64> {
    scene.history.undone.last().map(|step| step.id)
}

impl Workspace {
    /// Changes every file of a plan or, with an error, none. One Undo takes it back.
    pub fn apply(&mut self, plan: Plan) -> Result<Refreshed> {
        let Plan {
            label, moves, texts, drafts, scenes: mut changes, editions, must_compile, ..
        } = plan;
        let has_moved_on = |own: &dyn crate::open_file::OpenFile| {
            editions.iter().any(|&(id, edition)| id == own.file_id() && edition != own.edition())
        };
        if self.all_open().any(has_moved_on) {
            refuse!("an open file has changed in the meantime; try again");
        }
        let (new_folders, scenes) = Default::default();
        let mut step = Step { id: 0, label, moves, new_folders, texts, drafts, scenes };
        let made = changes.iter().filter(|(_, change)| matches!(change, SceneChange::Made));
        let saved: Vec<_> = made.map(|(id, _)| *id).collect();
        saved.iter().try_for_each(|&id| self.save_applied_sources(id))?;
        let crossing = self.crossing(&step)?;
        let failing: Vec<_> = self.classes.errors().keys().cloned().collect();
        let (label, mut scenes) = (step.label.clone(), Vec::new());
        let refreshed = self.cross_step(&mut step, crossing, &saved, |scene| {
            let Some(index) = changes.iter().position(|(id, _)| *id == scene.id()) else {
                return false;
            };
            if let SceneChange::To(records) = changes.swap_remove(index).1 {
                let gesture = scene.begin(&label);
                scene.edit(Edit::All(records));
                scene.commit(gesture);
            }
            scenes.push((scene.id(), scene.history.position()));
            true
        })?;
        self.forget_undone_steps();
        let id = DocumentId::new().number();
        self.refactoring.done.push(Step { id, scenes, ..step.reversed() });
        let broken =
            self.classes.errors().iter().find(|(path, _)| must_compile && !failing.contains(path));
        if let Some(error) = broken.map(|(_, error)| error.clone()) {
            self.undo_project_step()?;
            self.forget_undone_steps();
            return Err(error);
        }
        Ok(refreshed)
    }

    /// What Undo would undo: a step of the active scene, or one of the whole project.
    pub fn undo_label(&self) -> Option<&str> {
        self.step_to_undo().map(|step| &*step.label).or(self.active().undo_label())
    }

    pub fn redo_label(&self) -> Option<&str> {
        self.step_to_redo().map(|step| &*step.label).or(self.active().redo_label())
    }

    fn step_to_undo(&self) -> Option<&Step> {
        let (all, active) = (&self.refactoring.done, self.active());
        all.last().filter(|last| {
            all.iter().any(|step| step.has(active, last_done(active)))
                || self.documents.iter().all(|scene| scene.history.position() < last.id)
        })
    }

    fn step_to_redo(&self) -> Option<&Step> {
        let (all, active) = (&self.refactoring.undone, self.active());
        all.last().filter(|next| {
            all.iter().any(|step| step.has(active, next_undone(active)))
                || next_undone(active).is_none_or(|own| own > next.id)
                    && self.documents.iter().all(|scene| scene.history.position() < next.id)
        })
    }

    /// Returns whether it was the project's turn.
    pub(in crate::workspace) fn undo_project_step(&mut self) -> Result<bool> {
        let Some(step) = self.step_to_undo() else { return Ok(false) };
        let is_past =
            |scene: &&Document| self.is_in(step, scene) && scene.history.position() > step.id;
        if let Some(title) = self.documents.iter().find(is_past).map(Document::title) {
            refuse!("{} changed {title} too, which has later edits; undo those first", step.label);
        }
        // One that can no longer be undone must not stand before the scenes' own steps for ever.
        let crossing = self.crossing(step);
        let Some(mut step) = self.refactoring.done.pop() else { return Ok(false) };
        let crossing = crossing
            .map_err(|error| error.context(format_args!("{} cannot be undone", step.label)))?;
        let scenes = step.scenes.clone();
        let crossed = self.cross_step(&mut step, crossing, &[], |scene| {
            let is_own = scenes.contains(&(scene.id(), scene.history.position()));
            is_own.then(|| scene.undo()).is_some()
        });
        match crossed {
            Ok(_) => self.refactoring.undone.push(step.reversed()),
            Err(_) => self.refactoring.done.push(step),
        }
        crossed.map(|_| true)
    }

    pub(in crate::workspace) fn redo_project_step(&mut self) -> Result<bool> {
        let Some(step) = self.step_to_redo() else { return Ok(false) };
        let is_elsewhere = |scene: &&Document| {
            let is_member = step.scenes.iter().any(|(id, _)| *id == scene.id());
            is_member && !step.has(scene, next_undone(scene))
                || self.is_in(step, scene) && scene.history.position() > step.id
        };
        if let Some(title) = self.documents.iter().find(is_elsewhere).map(Document::title) {
            refuse!("{} changed {title} too, which has changed since", step.label);
        }
        let crossing = self.crossing(step)?;
        let Some(mut step) = self.refactoring.undone.pop() else { return Ok(false) };
        let scenes = step.scenes.clone();
        let crossed = self.cross_step(&mut step, crossing, &[], |scene| {
            let is_own = scenes.iter().any(|(id, _)| *id == scene.id());
            is_own.then(|| scene.redo()).is_some()
        });
        match crossed {
            Ok(_) => self.refactoring.done.push(step.reversed()),
            Err(_) => self.refactoring.undone.push(step),
        }
        crossed.map(|_| true)
    }

    fn is_in(&self, step: &Step, scene: &Document) -> bool {
        step.scenes.iter().any(|(id, _)| *id == scene.id())
            || scene.path().is_some_and(|path| step.texts.contains_key(path))
    }

    /// With the scenes' parts of them, which must not be redone alone.
    fn forget_undone_steps(&mut self) {
        for step in std::mem::take(&mut self.refactoring.undone) {
            for scene in &mut self.documents {
                let own =
                    scene.history.undone.iter().rposition(|own| step.has(scene, Some(own.id)));
                own.into_iter().for_each(|index| _ = scene.history.undone.drain(..=index));
            }
        }
    }

    fn crossing(&self, step: &Step) -> Result<Crossing> {
        let mut crossing = Crossing { writes: BTreeMap::new(), drafts: Vec::new() };
        for (from, to) in step.moves.iter() {
            self.check_movable(from)?;
            if is_taken(&self.library.file(to), &self.library.file(from)) {
                refuse!("{to} is there already");
            }
        }
        for (path, pairs) in &step.texts {
            let Some(now) = OnDisk::read(&self.library.file(path)).0.transpose()? else { continue };
            let new = self.text_after(path, &now, pairs)?;
            if new != now {
                crossing.writes.insert(path.clone(), [now, new]);
            }
        }
        for (id, pair) in &step.drafts {
            let open = self.all_open().find(|own| own.file_id() == *id);
            if let Some((open, path)) = open.and_then(|own| Some((own, own.file_path()?))) {
                let now = open.draft().into_text();
                crossing
                    .drafts
                    .push((*id, self.text_after(path, &now, std::slice::from_ref(pair))?));
            }
        }
        Ok(crossing)
    }

    /// A text that has changed since the pairs were made is merged with their change.
    fn text_after(&self, path: &ProjectPath, now: &str, pairs: &[Pair]) -> Result<Arc<str>> {
        let kind = if Content::is_by_line(path) { OpenKind::Script } else { OpenKind::Scene };
        let merged = |[base, then]: &Pair| {
            let merged = merge_as(
                kind,
                [base, now, then],
                &self.library.file(path),
                self.library.registry(),
            );
            merged.ok().filter(|own| own.conflicts.is_empty()).map(|own| own.text.into())
        };
        let same = pairs.iter().find(|[own, _]| **own == *now).map(|[_, then]| then.clone());
        match same.or_else(|| pairs.iter().rev().find_map(merged)) {
            Some(text) => Ok(text),
            None => refuse!("{path} has changed since, in the same place"),
        }
    }

    /// `cross_scene` takes an open scene across, and says whether it has a part in the step. The
    /// files of the `saved` scenes take their drafts.
    fn cross_step(
        &mut self,
        step: &mut Step,
        Crossing { writes, drafts }: Crossing,
        saved: &[DocumentId],
        mut cross_scene: impl FnMut(&mut Document) -> bool,
    ) -> Result<Refreshed> {
        let transaction = self.transaction(&step.moves, &writes);
        transaction.commit(self.library.directory())?;
        remove_if_empty(self.library.directory(), &step.new_folders);
        step.new_folders = transaction.new_folders;

        let open = self.all_open().filter_map(|own| {
            let [old, new] = writes.get(own.file_path()?)?;
            let is_clean = !own.has_edits() || saved.contains(&own.file_id());
            // Otherwise it has an outside change yet to take in.
            (own.seen().text() == Some(old)).then(|| (own.file_id(), new.clone(), is_clean))
        });
        let written: Vec<_> = open.collect();
        self.move_open_files(|path| step.moves.of(path));
        let (mut crossed, mut untouched) = (Vec::new(), Vec::new());
        for scene in &mut self.documents {
            scene.finish_gesture();
            if cross_scene(scene) {
                // They are of a moment at which only some files had changed.
                scene.mirror.take_messages();
                crossed.push(scene.id());
            } else if written.iter().any(|own| own.0 == scene.id() && own.2)
                && scene.history.done.is_empty()
            {
                untouched.push(scene.id());
            }
        }
        for (id, text) in drafts {
            crossed.extend(self.open_mut(id).and_then(|own| own.take_text(&text, "")).map(|()| id));
        }
        for (id, text, is_clean) in written.into_iter().filter(|own| crossed.contains(&own.0)) {
            let file = self.open_mut(id)?;
            let is_saved = is_clean || file.draft().into_text() == *text;
            file.set_seen(OnDisk(Some(Ok(text))), is_saved);
        }

        let mut changed: Vec<_> = writes.keys().map(|path| step.moves.after(path)).collect();
        changed.iter().for_each(|path| self.refactoring.index.forget(path));
        // Which has the settings read again, and every scene made anew.
        changed.push(ProjectPath::new(Project::FILE_NAME)?);
        let mut refreshed = self.refresh_with(changed);
        // A scene that was opened in between is as if it had been opened now.
        for scene in self.documents.iter_mut().filter(|own| untouched.contains(&own.id())) {
            scene.history = History::default();
        }
        refreshed.reloaded.clear();
        Ok(refreshed)
    }

    fn transaction(&self, moves: &Moves, writes: &BTreeMap<ProjectPath, Pair>) -> Transaction {
        let above = moves.iter().flat_map(|(_, to)| ancestors(to).skip(1));
        let missing = above.filter(|folder| !self.library.file(folder).exists());
        let write = |(path, [old, new]): (&ProjectPath, &Pair)| {
            [path.as_str(), old, new].map(str::to_owned)
        };
        Transaction {
            writes: writes.iter().map(write).chain(self.ledger_write(moves, writes)).collect(),
            new_folders: Vec::from_iter(std::collections::BTreeSet::from_iter(
                missing.map(|own| own.to_string()),
            )),
            moves: moves.iter().map(|(from, to)| [from.to_string(), to.to_string()]).collect(),
        }
    }

    /// So that importing again updates a file where it is now.
    fn ledger_write(
        &self,
        moves: &Moves,
        writes: &BTreeMap<ProjectPath, Pair>,
    ) -> Option<[String; 3]> {
        moves.iter().next()?;
        let file = self.library.directory().join(Ledger::FILE_NAME);
        let text = file::read_text(&file).ok()?;
        let before = Ledger::parse(&text, &file).ok()?;
        let mut after = before.clone();
        writes.iter().for_each(|(path, [old, new])| after.note_relinked(path, old, new));
        after.note_moves(|path| moves.of(path));
        (after != before).then(|| [Ledger::FILE_NAME.into(), text, after.text()])
    }

    pub(super) fn move_open_files(
        &mut self,
        new_path: impl Fn(&ProjectPath) -> Option<ProjectPath>,
    ) {
        let moved =
            self.all_open().filter_map(|own| Some((own.file_id(), new_path(own.file_path()?)?)));
        for (id, path) in Vec::from_iter(moved) {
            self.open_mut(id).into_iter().for_each(|file| file.set_path(path.clone()));
        }
    }
}
