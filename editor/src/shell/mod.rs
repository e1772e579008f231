//! What all docks share: the workspace, the running game, the output, and what commands do.

mod bars;
mod files;
mod log;

use std::path::PathBuf;

pub use bars::{command_button, command_menu, menu_bar, status_bar};
pub use files::{Closing, PendingClose, load};
pub use log::{Line, Log, Severity, is_failure};
use pyssel::{Error, Result};
use pyssel_document::{Document, DocumentId, PlaySetup, Workspace};

use crate::app::Start;
use crate::commands::Command;
use crate::dialogs::{self, Dialog, FileDialogs};
use crate::docks::Dock;
use crate::play::Game;
use crate::screen::Screen;
use crate::viewport::Tool;

pub struct Shell {
    pub context: egui::Context,
    pub workspace: Workspace,
    pub game: Option<Game>,
    pub log: Log,
    pub tool: Tool,
    pub dialog: Option<Dialog>,
    pub file_dialogs: FileDialogs,
    /// What the status line says of the last thing done, until the next.
    pub notice: Option<Line>,
    /// What the status line says of the tool.
    pub hint: &'static str,
    pub dock_to_show: Option<Dock>,
    /// All unsaved work has been asked about.
    pub may_exit: bool,
    queued: Vec<Command>,
    screen: Screen,
    home: Option<PathBuf>,
}

impl Shell {
    pub fn new(
        context: egui::Context,
        start: Start,
        screen: Screen,
        file_dialogs: FileDialogs,
        home: Option<PathBuf>,
    ) -> Self {
        let mut shell = Self {
            context,
            workspace: start.workspace,
            game: None,
            log: Log::default(),
            tool: Tool::Select,
            dialog: None,
            file_dialogs,
            notice: None,
            hint: "",
            dock_to_show: None,
            may_exit: false,
            queued: Vec::new(),
            screen,
            home,
        };
        shell.project_opened(start.problem);
        shell
    }

    pub fn document(&mut self) -> &mut Document {
        self.workspace.active_mut()
    }

    /// Has a command run at the start of the next frame, when no dock is half drawn.
    pub fn queue(&mut self, command: Command) {
        self.queued.push(command);
        self.context.request_repaint();
    }

    pub fn take_queued(&mut self) -> Vec<Command> {
        std::mem::take(&mut self.queued)
    }

    pub fn can_run(&self, command: Command) -> bool {
        use Command::*;
        let document = self.workspace.active();
        match command {
            Undo => document.undo_label().is_some(),
            Redo => document.redo_label().is_some(),
            Rename | Duplicate | Delete | MoveUp | MoveDown | Lock | Unlock => {
                !document.selection.is_empty()
            }
            NextScene => self.workspace.documents().len() > 1,
            Pause | NextFrame | Stop => self.game.is_some(),
            _ => true,
        }
    }

    /// Runs a command that is no one dock's.
    pub fn run(&mut self, command: Command) {
        if self.can_run(command) {
            if command != Command::RefreshFiles {
                self.notice = None;
            }
            let outcome = self.try_run(command);
            self.report(outcome);
        }
    }

    fn try_run(&mut self, command: Command) -> Result<()> {
        let (id, document) = (self.workspace.active().id(), self.workspace.active_mut());
        match command {
            Command::NewScene => self.workspace.new_scene()?,
            Command::OpenScene => dialogs::ask_for_scene(self),
            Command::QuickOpen => dialogs::quick_open(self),
            Command::Save => self.save(id, None),
            Command::SaveAs => dialogs::ask_where_to_save(self, id, None),
            Command::CloseScene => self.close(Closing::Scene(id)),
            Command::NextScene => {
                let mut ring = self.workspace.documents().iter().map(Document::id).cycle();
                let next = ring.by_ref().find(|other| *other == id).and(ring.next());
                self.workspace.activate(next.unwrap_or(id))?;
            }
            Command::NewProject => dialogs::ask_for_new_project(self),
            Command::OpenProject => dialogs::ask_for_project(self),
            Command::RefreshFiles => self.workspace.refresh()?,
            Command::Quit => self.close(Closing::Window),

            Command::Undo => {
                self.notice = document
                    .undo_label()
                    .map(|label| Line::new(Severity::Info, format!("Undone: {label}")));
                document.undo();
            }
            Command::Redo => {
                self.notice = document
                    .redo_label()
                    .map(|label| Line::new(Severity::Info, format!("Redone: {label}")));
                document.redo();
            }
            Command::AddNode => dialogs::add_node(self),
            Command::InstanceScene => dialogs::instance_scene(self),
            Command::Duplicate => document.duplicate_selection()?,
            Command::Delete => document.delete_selection()?,
            Command::MoveUp | Command::MoveDown => {
                document.shift_selection(command == Command::MoveDown)?
            }
            Command::Lock | Command::Unlock => {
                let selected = document.selection.ids().to_vec();
                document.set_locked(&selected, command == Command::Lock)?;
            }
            Command::SelectAll => document.select_all(),

            Command::PlayProject => self.play(self.workspace.play_project())?,
            Command::PlayScene => self.play(self.workspace.play_active())?,
            Command::Pause => self.game.iter_mut().for_each(|game| game.paused = !game.paused),
            Command::NextFrame => self.game.iter_mut().for_each(Game::step_one_frame),
            Command::Stop => self.stop(),
            _ => self.tool = command.tool().unwrap_or(self.tool),
        }
        Ok(())
    }

    /// Says why something could not be done, in the status line and in the Output dock.
    pub fn report<T>(&mut self, outcome: Result<T>) -> Option<T> {
        outcome.map_err(|error| self.fail(&error)).ok()
    }

    fn fail(&mut self, error: &Error) {
        let line = Line::new(Severity::Error, self.describe(error));
        self.log.push(line.clone());
        self.notice = Some(line);
        self.context.request_repaint();
    }

    /// An error in words, with files named from the project's folder.
    pub fn describe(&self, error: &dyn std::fmt::Display) -> String {
        let folder = format!(
            "{}{}",
            self.workspace.project().directory.display(),
            std::path::MAIN_SEPARATOR
        );
        crate::widgets::sentence(&error.to_string().replace(&folder, ""))
    }

    /// Changes whenever the docks have something new to show.
    pub fn shown_state(
        &self,
    ) -> (DocumentId, u64, Option<pyssel::RecordId>, usize, &'static str, bool) {
        let document = self.workspace.active();
        let selection = &document.selection;
        (
            document.id(),
            document.revision(),
            selection.last(),
            selection.ids().len(),
            self.hint,
            self.dialog.is_some(),
        )
    }

    pub fn begin_frame(&mut self) {
        let goes_on = self.game.as_mut().map(Game::receive);
        self.collect_messages();
        if goes_on.is_some_and(|goes_on| self.report(goes_on) != Some(true)) {
            self.stop();
        }
    }

    pub fn end_frame(&mut self) {
        let sent = self.game.as_mut().map_or(Ok(()), |game| game.send(&self.context));
        if self.report(sent).is_none() {
            self.stop();
        }
        self.collect_messages();
    }

    fn collect_messages(&mut self) {
        let of_scenes = self
            .workspace
            .documents()
            .iter()
            .flat_map(|document| document.mirror().take_messages());
        let messages: Vec<_> =
            of_scenes.chain(self.game.iter().flat_map(Game::take_messages)).collect();
        for message in messages {
            self.log.push(match message {
                pyssel::Message::Print(text) => Line::new(Severity::Print, text),
                pyssel::Message::Warning(warning) => self.warning_line(&warning),
            });
            self.context.request_repaint();
        }
    }

    fn warning_line(&self, warning: &pyssel::Warning) -> Line {
        let severity = if is_failure(warning.kind) { Severity::Error } else { Severity::Warning };
        Line::new(severity, self.describe(&warning.error))
    }

    fn play(&mut self, setup: PlaySetup) -> Result<()> {
        self.game = None;
        self.log.clear();
        self.game = Some(Game::start(setup, self.screen.another())?);
        self.dock_to_show = Some(Dock::Game);
        crate::docks::give_game_keyboard(&self.context);
        Ok(())
    }

    fn stop(&mut self) {
        self.collect_messages();
        if self.game.take().is_some() {
            self.dock_to_show = Some(Dock::Viewport);
            self.context.request_repaint();
        }
    }
}
