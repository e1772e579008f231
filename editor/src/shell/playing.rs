//! Starting and stopping a run, and its part in each of the editor's frames.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use pyssel::{DVec2, Node2D, PinnedFiles, ProjectPath, Result, refuse};
use pyssel_replay::{
    Change, Recording, SceneName, Session, Sources, Start, Test, Tuning, Waker, find_player,
};

use super::{Line, Severity, Shell};
use crate::dialogs;
use crate::docks::{self, Dock};

impl Shell {
    pub fn begin_frame(&mut self) {
        // A dialog or a drag holds on to nodes that a reload would replace.
        let is_busy = self.dialog.is_some() || self.context.input(|input| input.pointer.any_down());
        if !is_busy && self.files_changed.swap(false, Ordering::Relaxed) {
            self.refresh();
        }
        self.ask_about_next_clash();
        self.with_session(Session::receive);
        let play = &mut self.play;
        let Some(session) = &mut play.session else { return };
        session.sight.new_failures.take().into_iter().for_each(|failed| play.errors = failed);
        // The Remote dock asks again, if it is shown.
        session.look.wants_outline = false;
    }

    pub fn refresh_soon(&self) {
        self.files_changed.store(true, Ordering::Relaxed);
    }

    pub fn end_frame(&mut self) {
        self.follow_refactoring();
        self.follow_edits();
        self.follow_problems();
        let (now, shows_shapes) = (self.context.input(|input| input.time), self.play.shows_shapes);
        let soon = self.with_session(|session| {
            session.look.shows_shapes = shows_shapes;
            session.send(now)
        });
        soon.flatten().into_iter().for_each(|soon| self.context.request_repaint_after(soon));
    }

    /// The game may end in `work`, by quitting or with an error.
    fn with_session<T>(&mut self, work: impl FnOnce(&mut Session) -> Result<T>) -> Option<T> {
        let was_running = self.play.is_running();
        let outcome = self.play.session.as_mut().map(work);
        self.collect_messages();
        let value = self.report_failure(outcome?);
        if was_running && !self.play.is_running() {
            self.game_ended();
        }
        value
    }

    /// Hands the run what has been done to the scenes and the scripts.
    pub fn follow_edits(&mut self) {
        let (Some(session), Some(follower)) = (&mut self.play.session, &mut self.play.follower)
        else {
            return;
        };
        let edits = follower.changes(&self.workspace);
        let now = |old: &Sources| {
            self.workspace.sources(old.first_scene.clone(), follower, old.pinned.with_assets_only())
        };
        if !edits.is_empty() && session.edit(edits, now) {
            follower.start_over();
            self.mark_history();
        }
    }

    /// What has been done so far was not done while playing, so Stop will not offer to discard it.
    pub fn mark_history(&mut self) {
        let document = self.workspace.active();
        self.play.history_at_start = Some((document.id(), document.history_position()));
    }

    /// Values that were tuned and not yet kept or discarded go on into the new run.
    pub fn start_run(&mut self, scene: SceneName, start: Option<Start>) {
        let changes = self.tunings().into_iter().map(|tuning| (0, Change::Tune(Arc::new(tuning))));
        let recording =
            Recording { start: start.clone(), changes: changes.collect(), ..Recording::default() };
        self.play.last_start = Some((scene.clone(), start));
        self.open_session(scene, recording);
        docks::give_game_keyboard(&self.context);
    }

    /// Plays the active scene with its player, or else the selected node, at `position`.
    pub fn play_from(&mut self, position: DVec2) -> Result<()> {
        let document = self.workspace.active();
        let (mirror, tree) = (document.mirror(), document.mirror().tree());
        let selected = || {
            mirror.node(document.selection.last()?).filter(|&id| tree.get::<Node2D>(id).is_some())
        };
        let root = mirror.node(document.records().root());
        let node = root
            .and_then(|root| tree.path_between(root, find_player(tree, root).or_else(selected)?));
        let Some(node) = node else {
            refuse!(
                "this scene has no player to place; put a node in the group \"player\", or select one"
            );
        };
        self.start_run(document.path().cloned(), Some(Start { node, position: position.round() }));
        Ok(())
    }

    /// Plays a recorded test back, in the project as it is here.
    pub(super) fn watch_test(&mut self, path: &ProjectPath) -> Result<()> {
        let test = Test::read(&self.workspace.library().file(path))?;
        if !self.tunings().is_empty() {
            self.stop();
            refuse!("keep or discard the tuned values first");
        }
        self.workspace.open_scene(&test.scene)?;
        self.play.last_start = Some((Some(test.scene.clone()), test.recording.start.clone()));
        self.open_session(Some(test.scene), test.recording);
        Ok(())
    }

    fn open_session(&mut self, scene: SceneName, recording: Recording) {
        let last = self.play.session.take();
        self.log.clear();
        self.log_script_errors();
        for script in self.workspace.scripts().iter().filter(|script| script.is_unsaved()) {
            let text = format!(
                "{} runs as it was last saved. Save it to take up your edits.",
                script.path()
            );
            self.log.push(Line::new(Severity::Warning, text));
        }
        let follower = self.workspace.follower(&scene);
        let sources = self.workspace.sources(scene, &follower, PinnedFiles::default());
        let tracked = last.as_ref().and_then(|last| last.tracked().cloned());
        let mut session = Session::new(sources, recording, tracked, self.waker());
        session.speaker = Some(pyssel::Speaker::device());
        session.look.selected = last.and_then(|last| last.look.selected.clone());
        self.mark_history();
        let play = &mut self.play;
        (play.session, play.follower, play.picture) = (Some(session), Some(follower), None);
        (play.asks_where_to_start, play.selects) = (false, false);
        play.errors.clear();
        self.dock_to_show = Some(Dock::Game);
        // At once, so that the game loads while this frame is drawn.
        self.end_frame();
    }

    pub fn waker(&self) -> Waker {
        let context = self.context.clone();
        Arc::new(move || context.request_repaint())
    }

    /// Those that differ from what the game had, and await a decision.
    pub fn tunings(&self) -> Vec<Tuning> {
        let all = self.play.session.iter().flat_map(Session::tunings);
        all.filter(|tuning| !tuning.value.matches_default(&tuning.before)).collect()
    }

    pub fn stop(&mut self) {
        self.with_session(|session| {
            session.stop();
            Ok(())
        });
    }

    /// Forgets the run, unless values that were tuned in it have yet to be asked about.
    pub fn close_run(&mut self) {
        self.stop();
        if self.tunings().is_empty() {
            self.forget_run();
        } else {
            dialogs::review_tunings(self);
        }
    }

    pub(super) fn forget_run(&mut self) {
        (self.play.session, self.play.follower, self.play.picture) = (None, None, None);
    }

    fn game_ended(&mut self) {
        self.dock_to_show = Some(if self.works_on_script { Dock::Script } else { Dock::Viewport });
        self.play.docks_to_show.push(Dock::Scene);
        self.play.session.iter_mut().for_each(|session| session.look.view = None);
        if !self.tunings().is_empty() {
            dialogs::review_tunings(self);
        } else if self.play.session.as_ref().is_some_and(|session| session.recording().frames == 0)
        {
            self.forget_run();
        }
        self.context.request_repaint();
    }
}
