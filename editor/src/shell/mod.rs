//! What all docks share: the workspace, the running game, the output, and what commands do.

mod bars;
mod dispatch;
mod files;
mod log;
mod playing;
mod problems;
mod refactoring;
mod safety;
mod scripts;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub use bars::{command_button, command_menu, menu_bar, status_bar};
pub use files::{Closing, PendingClose, load};
pub use log::{Line, Log, Severity, is_failure};
use pyssel::{Error, Result};
use pyssel_document::{Document, DocumentId, Survey, Workspace};
use pyssel_replay::Session;

use crate::app::Start;
use crate::backdrop::Backdrop;
use crate::commands::Command;
use crate::dialogs::{Dialog, FileDialogs};
use crate::docks::Dock;
use crate::play::Play;
use crate::screen::Screen;
use crate::settings::Settings;
use crate::viewport::Tool;
use crate::watcher::ProjectWatcher;
use crate::window::Graphics;

pub struct Shell {
    pub context: egui::Context,
    pub workspace: Workspace,
    pub play: Play,
    /// The script that the Script tab shows.
    pub script: Option<DocumentId>,
    pub line_to_show: Option<u32>,
    /// Whether Save and Close mean that script, and not the active scene.
    pub works_on_script: bool,
    pub settings: Settings,
    /// As they were last applied and saved.
    kept_settings: Settings,
    /// The latest last.
    closed_files: Vec<pyssel::ProjectPath>,
    pub log: Log,
    pub problems: Survey,
    pub tool: Tool,
    pub tiles: crate::tiles::TileBrush,
    pub view: crate::viewport::ViewOptions,
    pub region: crate::viewport::region::RegionTool,
    pub dialog: Option<Box<dyn Dialog>>,
    pub file_dialogs: FileDialogs,
    /// What the status line says of the last thing done, until the next.
    pub notice: Option<Line>,
    /// What the status line says of the tool.
    pub hint: &'static str,
    pub dock_to_show: Option<Dock>,
    /// All unsaved work has been asked about.
    pub may_exit: bool,
    queued: Vec<Command>,
    pub screen: Screen,
    pub backdrop: Backdrop,
    home: Option<PathBuf>,
    safety: safety::Safety,
    pub refactoring: refactoring::Refactoring,
    watcher: Option<ProjectWatcher>,
    /// Set from the watcher's thread.
    files_changed: Arc<AtomicBool>,
}

impl Shell {
    pub fn new(
        context: egui::Context,
        start: Start,
        graphics: &Graphics,
        file_dialogs: FileDialogs,
    ) -> Self {
        let screen = Screen::new(graphics);
        let mut shell = Self {
            problems: problems::new_survey(&context),
            context,
            workspace: start.workspace,
            play: Play::new(screen.another()),
            script: None,
            line_to_show: None,
            works_on_script: false,
            log: Log::default(),
            tool: Tool::Select,
            tiles: Default::default(),
            view: start.settings.view.clone(),
            region: Default::default(),
            dialog: None,
            file_dialogs,
            notice: None,
            hint: "",
            dock_to_show: None,
            may_exit: false,
            queued: Vec::new(),
            screen,
            backdrop: Backdrop::new(graphics),
            home: start.home,
            safety: Default::default(),
            refactoring: Default::default(),
            kept_settings: start.settings.clone(),
            settings: start.settings,
            closed_files: Vec::new(),

            watcher: None,
            files_changed: Arc::default(),
        };
        shell.project_opened(start.problem);
        for text in start.warnings {
            shell.log.push(Line::new(Severity::Warning, text));
        }
        shell
    }

    pub fn document(&mut self) -> &mut Document {
        self.workspace.active_mut()
    }

    /// Applies and saves the settings, if they or the open tabs have changed.
    pub fn keep_settings(&mut self) {
        self.settings.note_project(&self.workspace);
        self.settings.view = self.view.remembered();
        if self.settings == self.kept_settings {
            return;
        }
        self.kept_settings = self.settings.clone();
        self.settings.apply(&self.context);
        self.context.request_repaint();
        if let Some(Err(error)) = self.home.as_ref().map(|home| self.settings.save(home)) {
            self.log.push(Line::new(
                Severity::Warning,
                format!("The editor's settings cannot be saved: {error}"),
            ));
        }
    }

    /// Says something in the status line.
    pub fn inform(&mut self, text: impl Into<String>) {
        self.notice = Some(Line::new(Severity::Info, text.into()));
    }

    /// Says why something could not be done, in the status line and in the Output dock. Unless a
    /// file is at fault it was only refused, and counts as no error.
    pub fn report<T>(&mut self, outcome: Result<T>) -> Option<T> {
        let severity = |error: &Error| error.place().map_or(Severity::Refused, |_| Severity::Error);
        outcome.map_err(|error| self.say(severity(&error), &error)).ok()
    }

    /// As [`Self::report`], for what is an error whatever its cause.
    pub fn report_failure<T>(&mut self, outcome: Result<T>) -> Option<T> {
        outcome.map_err(|error| self.fail(&error)).ok()
    }

    fn fail(&mut self, error: &Error) {
        self.say(Severity::Error, error);
    }

    fn say(&mut self, severity: Severity, error: &Error) {
        let line = self.line_about(severity, error);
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

    fn collect_messages(&mut self) {
        let of_scenes = self
            .workspace
            .documents()
            .iter()
            .flat_map(|document| document.mirror().take_messages())
            .filter(|message| !problems::is_listed(message));
        let messages: Vec<_> = of_scenes
            .chain(self.play.session.iter_mut().flat_map(Session::take_messages))
            .collect();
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
        self.line_about(severity, &warning.error)
    }

    fn line_about(&self, severity: Severity, error: &Error) -> Line {
        let place = error.place().filter(|place| self.file_at(place).is_some()).cloned();
        Line { place, ..Line::new(severity, self.describe(error)) }
    }
}
