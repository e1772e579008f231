//! Starting and stopping the game, and its part in each of the editor's frames.

use std::sync::atomic::Ordering;

use pyssel::Result;
use pyssel_document::PlaySetup;

use super::{Line, Severity, Shell};
use crate::docks::{self, Dock};
use crate::play::Game;

impl Shell {
    pub fn begin_frame(&mut self) {
        // A dialog or a drag holds on to nodes that a reload would replace.
        let is_busy = self.dialog.is_some() || self.context.input(|input| input.pointer.any_down());
        if !is_busy && self.files_changed.swap(false, Ordering::Relaxed) {
            self.refresh();
        }
        let goes_on = self.game.as_mut().map(|game| game.receive(&mut self.game_errors));
        self.collect_messages();
        if goes_on.is_some_and(|goes_on| self.report(goes_on) != Some(true)) {
            self.stop();
        }
    }

    pub fn refresh_soon(&self) {
        self.files_changed.store(true, Ordering::Relaxed);
    }

    pub fn end_frame(&mut self) {
        let sent = self.game.as_mut().map_or(Ok(()), |game| game.send(&self.context));
        if self.report(sent).is_none() {
            self.stop();
        }
        self.collect_messages();
    }

    pub(super) fn play(&mut self, setup: PlaySetup) -> Result<()> {
        self.game = None;
        self.game_errors.clear();
        self.log.clear();
        self.log_script_errors();
        for script in self.workspace.scripts().iter().filter(|script| script.is_unsaved()) {
            let text = format!(
                "{} runs as it was last saved. Save it to take up your edits.",
                script.path()
            );
            self.log.push(Line::new(Severity::Warning, text));
        }
        self.game = Some(Game::start(setup, self.screen.another())?);
        self.dock_to_show = Some(Dock::Game);
        docks::give_game_keyboard(&self.context);
        Ok(())
    }

    pub(super) fn stop(&mut self) {
        self.collect_messages();
        if self.game.take().is_some() {
            self.dock_to_show =
                Some(if self.works_on_script { Dock::Script } else { Dock::Viewport });
            self.context.request_repaint();
        }
    }
}
