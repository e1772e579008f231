//! What keeps work from being lost: the journal, and what is said and asked of outside changes.

use std::rc::Rc;

use pyssel::{Error, Result};
use pyssel_document::{
    Choice, Clash, Document, DocumentId, Journal, OpenKind, Recovered, Refreshed, Side,
};
use pyssel_replay::Tuning;

use super::{Line, PendingClose, Severity, Shell};
use crate::dialogs::{self, Answer};
use crate::docks::{Dock, keep_tuning, name_of_tuning};

#[derive(Default)]
pub(super) struct Safety {
    journal: Option<Journal>,
    /// Those that wait for their question.
    clashes: Vec<Clash>,
    /// With the scene and the state of it that they were listed in.
    conflicts: Option<(SceneState, Rc<[Choice]>)>,
}

type SceneState = (DocumentId, u64);

/// A save that waits on a question.
type PendingSave = (DocumentId, Option<PendingClose>);

impl Shell {
    /// Starts the project's journal, with the work that was unsaved when an editor last failed.
    pub(super) fn open_journal(&mut self) {
        let Some(home) = &self.home else { return };
        let active = self.workspace.active().id();
        let opened = Journal::open(&home.join("journal"), &mut self.workspace);
        let Some((journal, mut recovered)) = self.report_failure(opened) else { return };
        self.safety.journal = Some(journal);
        self.recover_tunings(&mut recovered);
        if self.workspace.document(active).is_some_and(|scene| scene.is_unsaved()) {
            _ = self.workspace.activate(active);
        }
        if !recovered.titles.is_empty() {
            let titles = recovered.titles.join(", ");
            self.tell(format!("Recovered unsaved work from the last session: {titles}"));
        }
        if let Some(texts) = &recovered.settings {
            let dialog =
                dialogs::ProjectSettings::recovered(&self.workspace.project().directory, texts);
            self.report(dialog).into_iter().for_each(|dialog| dialogs::open(self, dialog));
        }
        recovered.errors.iter().for_each(|error| self.fail(error));
    }

    /// Their game has gone, so they come back as an undo step of each scene that they belong to.
    fn recover_tunings(&mut self, recovered: &mut Recovered) {
        let home = |tuning: &Tuning| tuning.home.as_ref().and_then(|home| home.scene.clone());
        recovered.tunings.sort_by_key(home);
        let mut count = 0;
        for own in recovered.tunings.chunk_by(|a, b| home(a) == home(b)) {
            let mut scenes = self.workspace.documents().iter();
            let untitled = scenes.rfind(|scene| {
                scene.path().is_none() && scene.node_at(&own[0].node.path).is_some()
            });
            let shown = match (home(&own[0]), untitled.map(Document::id)) {
                (Some(path), _) => self.workspace.open_scene(&path),
                (None, Some(id)) => self.workspace.activate(id),
                (None, None) => Err(Error::new("its untitled scene is gone")),
            };
            let gesture = self.workspace.active_mut().begin("Recover Tuned Values");
            for tuning in own {
                match shown.clone().and_then(|()| keep_tuning(&mut self.workspace, tuning)) {
                    Ok(()) => count += 1,
                    Err(error) => recovered.errors.push(error.context(format_args!(
                        "{} of {} was tuned to {}, which cannot be brought back",
                        name_of_tuning(tuning),
                        tuning.node,
                        tuning.value
                    ))),
                }
            }
            self.workspace.active_mut().commit(gesture);
        }
        match count {
            0 => {}
            1 => recovered.titles.push("1 tuned value".into()),
            _ => recovered.titles.push(format!("{count} tuned values")),
        }
    }

    /// All unsaved work has been saved or given up.
    pub(super) fn close_journal(&mut self) {
        std::mem::take(&mut self.safety).journal.into_iter().for_each(Journal::discard);
    }

    pub fn keep_journal(&mut self) {
        let tunings = self.tunings();
        let Some(journal) = &mut self.safety.journal else { return };
        journal.follow_settings(self.dialog.as_ref().and_then(|dialog| dialog.unsaved_settings()));
        let put_off = journal.follow(&self.workspace);
        put_off.into_iter().for_each(|wait| self.context.request_repaint_after(wait));
        // Those that have been kept stay until their scenes' edits are handed over.
        if put_off.is_none() || !tunings.is_empty() {
            journal.follow_tunings(&tunings, &self.workspace);
        }
        if let Some(error) = journal.take_error() {
            self.fail(&error.context("unsaved work would not survive a crash"));
        }
    }

    pub(super) fn journal_before_saving(&mut self) {
        // A journal that fails says so by itself, and must not stand in the way of a save.
        _ = self.safety.journal.as_mut().map(|journal| journal.catch_up(&self.workspace));
    }

    pub fn conflicts(&mut self) -> Rc<[Choice]> {
        let scene = self.workspace.active();
        let state = (scene.id(), scene.history_position());
        self.safety.conflicts.take_if(|(listed_in, _)| *listed_in != state);
        let list = || (state, self.workspace.conflicts().into());
        self.safety.conflicts.get_or_insert_with(list).1.clone()
    }

    pub fn has_conflicts(&self) -> bool {
        self.safety.conflicts.as_ref().is_none_or(|(_, all)| !all.is_empty())
    }

    pub fn choose(&mut self, choices: &[Choice], side: Side) -> Result<()> {
        self.safety.conflicts = None;
        self.context.request_repaint();
        self.workspace.choose(choices, side)
    }

    pub(super) fn tell_of_outside_changes(&mut self, news: &Refreshed) {
        self.safety.conflicts = None;
        for path in news.reloaded.iter().filter(|path| path.is_scene()) {
            self.tell(format!(
                "Reloaded {path}, which another program changed. Undo brings back what was here."
            ));
        }
        for path in &news.merged {
            self.tell(format!(
                "Merged another program's changes to {path} with your unsaved edits"
            ));
        }
        let waiting = &mut self.safety.clashes;
        waiting.retain(|old| !news.merged.contains(&old.path));
        for clash in &news.clashes {
            self.safety.clashes.retain(|old| old.id != clash.id);
            match &clash.conflicts {
                Ok(_) => self.safety.clashes.push(clash.clone()),
                Err(error) => self.fail(error),
            }
        }
    }

    pub(super) fn ask_about_next_clash(&mut self) {
        if self.dialog.is_none()
            && let Some(clash) = self.safety.clashes.pop()
        {
            self.ask_about_clash(clash, None);
        }
    }

    /// Takes in what others did to the files that a save writes. If that needs a choice, asks for
    /// it and returns false.
    pub(super) fn is_ready_to_save(&mut self, id: DocumentId, then: &Option<PendingClose>) -> bool {
        let news = self.take_in(|workspace| workspace.refresh_before_saving(id));
        let is_written = |clash: &Clash| clash.id == id || clash.kind == OpenKind::Resource;
        let Some(clash) = news.clashes.into_iter().find(is_written) else { return true };
        self.safety.clashes.retain(|other| other.id != clash.id);
        self.ask_about_clash(clash, Some((id, then.clone())));
        false
    }

    fn ask_about_clash(&mut self, clash: Clash, save: Option<PendingSave>) {
        const SHOWN: usize = 5;
        let (path, mut answers) = (&clash.path, Vec::new());
        let text = match &clash.conflicts {
            Ok(conflicts) => {
                let own = clash.clone();
                answers.push(Answer::new("Merge and Choose", move |shell| shell.merge_clash(&own)));
                let short =
                    |line: &String| format!("\n• {}", String::from_iter(line.chars().take(160)));
                let list: String = conflicts.iter().take(SHOWN).map(short).collect();
                let more = if conflicts.len() > SHOWN { "\n…" } else { "" };
                format!(
                    "Another program has changed {path} where you have unsaved edits:\n{list}{more}\n\n\
                     Merging keeps both sides. Keep Mine drops all of that program's changes."
                )
            }
            Err(error) => {
                if let Some((id, then)) = save.clone().filter(|_| clash.kind == OpenKind::Scene) {
                    let elsewhere =
                        move |shell: &mut Shell| dialogs::ask_where_to_save(shell, id, then);
                    answers.push(Answer::new("Save As…", elsewhere));
                } else {
                    answers.push(Answer::new("Not Now", |_| {}));
                }
                let cause = self.describe(error);
                format!(
                    "Another program has changed {path}, and it cannot be merged. {cause}\n\n\
                     Keep Mine replaces what that program wrote."
                )
            }
        };
        answers.push(Answer::new("Keep Mine", move |shell| {
            let overruled = shell.workspace.overrule(&clash);
            if let Some((id, then)) = shell.report(overruled).and(save) {
                shell.save(id, then);
            }
        }));
        dialogs::ask(self, "The file has changed", text, answers);
    }

    fn merge_clash(&mut self, clash: &Clash) {
        let merged = self.workspace.merge_clash(clash);
        self.safety.conflicts = None;
        if self.report(merged).is_none() {
            return;
        }
        if clash.kind == OpenKind::Script {
            let script = self.workspace.script_mut(clash.id);
            let first =
                script.and_then(|own| own.text.lines().position(|l| l.starts_with("<<<<<<<")));
            self.open_script(&clash.path, first.map(|index| index as u32 + 1));
            return self
                .tell("Both versions are in the script, between <<<<<<< and >>>>>>>".into());
        }
        if self.workspace.activate(clash.id).is_ok() {
            self.dock_to_show = Some(Dock::Viewport);
        }
        dialogs::open(self, dialogs::Conflicts::default());
    }

    pub fn tell(&mut self, text: String) {
        self.log.push(self.notice.insert(Line::new(Severity::Info, text)).clone());
    }
}
