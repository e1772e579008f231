//! Changes across the project: showing them first, applying them, and offering those that are due.

use std::sync::Arc;
use std::thread::JoinHandle;

use pyssel::{ProjectPath, Registry, Result};
use pyssel_document::{DocumentId, Plan, Refreshed};
use rustc_hash::FxHashMap;

use super::Shell;
use crate::dialogs;

#[derive(Default)]
pub struct Refactoring {
    /// Reads what each file uses, so that no frame waits for that.
    survey: Option<JoinHandle<()>>,
    /// Whether files have changed since the last survey began.
    is_survey_due: bool,
    /// A frame has passed since the newest step, which has yet to be followed.
    has_waited: bool,
    /// What the card in the corner offers. The first is shown.
    pub offers: Vec<Offer>,
    /// Whether files in use have been found elsewhere, even if that offer was turned down.
    pub has_moved_files: bool,
    /// The words of those that have been turned down.
    declined: Vec<String>,
    /// Each scene's newest step that has been looked at for nodes that moved.
    newest_steps: FxHashMap<DocumentId, u64>,
    /// Whether Rename, Duplicate and Delete mean the Files dock's selection, and not the scene's.
    pub files_have_keys: bool,
    /// For the Files dock to select, once they are there.
    pub files_to_show: Vec<ProjectPath>,
}

/// Its plan is made when it is taken up, from the files as they are then.
#[derive(Clone)]
pub struct Offer {
    pub text: String,
    pub verb: &'static str,
    /// The classes before a script was edited. Without them, it is about files that have moved.
    earlier: Option<Arc<Registry>>,
}

impl Shell {
    /// Shows what a plan would do, and applies it if the designer agrees.
    pub fn preview(&mut self, plan: Plan) {
        if plan.files.is_empty() && plan.warnings.is_empty() {
            self.apply_plan(plan);
        } else {
            dialogs::preview(self, plan, false);
        }
    }

    /// Returns whether it was applied.
    pub fn apply_plan(&mut self, plan: Plan) -> bool {
        if plan.is_empty() {
            self.tell("No file needed a change".into());
            return false;
        }
        // A run has pinned the files by their paths.
        if plan.moves_files() && self.play.is_running() {
            self.stop();
        }
        let done = match plan.files.len() {
            0 => plan.label.clone(),
            count => format!("{}, in {}", plan.label, crate::widgets::count_of(count, "file")),
        };
        let mut outcome = Ok(());
        self.take_in(|workspace| {
            workspace.apply(plan).unwrap_or_else(|error| {
                outcome = Err(error);
                Refreshed::default()
            })
        });
        self.refactoring.offers.clear();
        match &outcome {
            Ok(()) => self.tell(format!("Done: {done}. Undo takes it back.")),
            Err(error) => self.alert("Nothing was changed", error),
        }
        outcome.is_ok()
    }

    pub(super) fn start_refactoring(&mut self) {
        self.refactoring = Refactoring { is_survey_due: true, ..Refactoring::default() };
        if let Some(home) = &self.home {
            self.workspace.recall_files(&home.join("files"));
        }
        match self.workspace.rolled_back().cloned() {
            Some(Ok(())) => self.tell("The last session ended in the middle of a change to several files. It has been taken back.".into()),
            Some(Err(error)) => self.alert("An unfinished change cannot be taken back", &error),
            None => {}
        }
    }

    /// `earlier` are the classes as they were before the files changed.
    pub(super) fn offer_after_refresh(&mut self, earlier: Arc<Registry>, news: &Refreshed) {
        self.refactoring.is_survey_due = true;
        let found = news.has_new_classes.then(|| self.workspace.plan_after_script_edit(&earlier));
        if let Some((what, plan)) = found.flatten() {
            let text = format!(
                "{what}. The old name is in {}.",
                crate::widgets::count_of(plan.files.len(), "file")
            );
            self.refactoring
                .offers
                .insert(0, Offer { text, verb: "Update…", earlier: Some(earlier) });
        }
    }

    /// Once for each frame.
    pub(super) fn follow_refactoring(&mut self) {
        self.follow_node_moves();
        if self.refactoring.survey.take_if(|survey| survey.is_finished()).is_some() {
            self.offer_relinking();
        }
        if self.refactoring.survey.is_none() && std::mem::take(&mut self.refactoring.is_survey_due)
        {
            let survey = self
                .workspace
                .surveying(self.home.as_ref().map(|home| home.join("files")).as_deref());
            self.refactoring.survey = std::thread::Builder::new().spawn(survey).ok();
        }
        if self.refactoring.survey.is_some() {
            self.context.request_repaint_after(std::time::Duration::from_millis(100));
        }
    }

    /// With `false`, it is not made again.
    pub fn answer_offer(&mut self, is_taken: bool) -> Result<()> {
        let Some(offer) = self.refactoring.offers.first().cloned() else { return Ok(()) };
        let plan = match &offer.earlier {
            _ if !is_taken => None,
            Some(earlier) => self.workspace.plan_after_script_edit(earlier).map(|own| own.1),
            None => return self.relink_moved_files(),
        };
        match plan {
            Some(plan) => self.preview(plan),
            None => self.refactoring.declined.push(self.refactoring.offers.remove(0).text),
        }
        Ok(())
    }

    pub fn relink_moved_files(&mut self) -> Result<()> {
        self.workspace.plan_relink(&self.workspace.moved_files()).map(|plan| self.preview(plan))
    }

    fn offer_relinking(&mut self) {
        let moved = self.workspace.moved_files();
        self.refactoring.has_moved_files = !moved.is_empty();
        let text = match &moved[..] {
            [] => None,
            [(from, to)] => {
                Some(format!("{from} has moved to {to}, and is still used by its old path."))
            }
            [(from, to), rest @ ..] => Some(format!(
                "{from} has moved to {to}, and {} more. They are still used by their old paths.",
                rest.len()
            )),
        };
        let Refactoring { offers, declined, .. } = &mut self.refactoring;
        offers.retain(|offer| offer.earlier.is_some());
        let text = text.filter(|text| !declined.contains(text));
        offers.extend(text.map(|text| Offer { text, verb: "Relink…", earlier: None }));
        self.context.request_repaint();
    }

    /// Redo then asks again.
    pub fn undo_node_moves(&mut self) {
        let scene = self.workspace.active_mut();
        scene.undo();
        self.refactoring.newest_steps.insert(scene.id(), scene.history_position());
    }

    /// Whatever renamed or moved them, be it a dock, the console or a command.
    fn follow_node_moves(&mut self) {
        let (scene, step) =
            (self.workspace.active().id(), self.workspace.active().history_position());
        // Steps are numbered as they begin, so one that Undo or Redo comes to is never the highest.
        let is_new = step > self.refactoring.newest_steps.get(&scene).copied().unwrap_or(0);
        if !is_new || self.dialog.is_some() || self.workspace.active().open_gesture().is_some() {
            return;
        }
        // The edit may have had all of this frame's time. No input comes in the one after a command.
        self.refactoring.has_waited ^= true;
        if self.refactoring.has_waited {
            return self.context.request_repaint();
        }
        self.refactoring.newest_steps.insert(scene, step);
        match self.workspace.plan_after_node_moves() {
            Ok(None) => {}
            Ok(Some(plan)) => dialogs::preview(self, plan, true),
            Err(error) => {
                self.undo_node_moves();
                self.alert("Other scenes cannot follow that, so it is undone", &error);
            }
        }
    }
}
