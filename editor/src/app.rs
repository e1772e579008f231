//! The window: its bars, its docks and its dialogs, once for each frame.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui_dock::{DockArea, DockState, TabViewer};
use pyssel::{Registry, Result};
use pyssel_document::Workspace;

use crate::commands::{Command, Keyboard};
use crate::docks::{self, Dock, Docks, Layout};
use crate::input_queue::InputQueue;
use crate::play::PlayCommand;

use crate::settings::Settings;
use crate::shell::{self, Closing, Line, Severity, Shell};
use crate::viewport::HEAVY_EDIT;
use crate::window::{Application, Graphics, WINDOW_SIZE};
use crate::{FileDialogs, dialogs, theme};

/// The editor, as its window runs it.
pub struct Editor {
    shell: Shell,
    docks: Docks,
    /// The project that the docks' searches, folds and views are of.
    docks_project: PathBuf,
    layout: DockState<Dock>,
    input: InputQueue,
    title: String,
}

impl Editor {
    /// Opens a project with the files that were last open in it, or a scene within its project.
    /// `home` is where the editor keeps its settings, if anywhere.
    pub fn load(path: &Path, registry: Arc<Registry>, home: Option<PathBuf>) -> Result<Start> {
        let (mut settings, settings_problem) =
            home.as_deref().map(Settings::load_or_set_aside).unwrap_or_default();
        if path.extension().is_some_and(|extension| extension == "scene") {
            settings.front_docks.push(Dock::Viewport);
        }
        let (workspace, problem) = shell::load(path, registry, &settings)?;
        Ok(Start { workspace, problem, settings, warnings: Vec::from_iter(settings_problem), home })
    }

    pub fn new(
        context: &egui::Context,
        graphics: &Graphics,
        start: Start,
        file_dialogs: FileDialogs,
    ) -> Self {
        theme::install(context);
        start.settings.apply(context);

        let mut layout = start.settings.layout.clone().unwrap_or_default().build();
        start.settings.front_docks.iter().for_each(|&dock| docks::bring_forward(&mut layout, dock));
        let shell = Shell::new(context.clone(), start, graphics, file_dialogs);
        Self {
            docks: Docks::new(shell.screen.another()),
            docks_project: shell.workspace.project().directory.clone(),
            layout,
            shell,
            input: InputQueue::default(),
            title: String::new(),
        }
    }

    /// Whether a game is running, and has shown its first frame.
    pub fn is_game_shown(&self) -> bool {
        self.shell.play.is_running() && self.shell.play.picture.is_some()
    }

    /// Whether it waits for long work on another thread.
    pub fn is_working(&self) -> bool {
        self.shell.dialog.as_ref().is_some_and(|dialog| dialog.is_work())
    }

    /// The run that is going on, or else the last.
    pub fn session(&self) -> Option<&pyssel_replay::Session> {
        self.shell.play.session.as_ref()
    }

    pub fn workspace(&self) -> &Workspace {
        &self.shell.workspace
    }

    fn show_docks(&mut self, ui: &mut egui::Ui) {
        let context = ui.ctx().clone();
        if self.is_working() {
            // A save is for when the work has ended. Other commands would come as a surprise by then.
            let pressed = Command::take_pressed(&self.shell, Keyboard::TextField).into_iter();
            let saves = pressed.filter(|own| matches!(own, Command::Save | Command::SaveAll));
            saves.for_each(|save| self.shell.queue(save));
        } else if self.shell.dialog.is_none() || self.shell.play.is_running() {
            let keyboard = match () {
                () if self.shell.dialog.is_some() => Keyboard::Dialog,
                () if self.shell.play.is_running() && docks::game_has_keyboard(&context) => {
                    Keyboard::Game
                }
                () if context.text_edit_focused() => Keyboard::TextField,
                () if self.shell.view.leaves_arrows(&context) => Keyboard::List,
                () => Keyboard::Editor,
            };
            Command::take_pressed(&self.shell, keyboard)
                .into_iter()
                .for_each(|command| self.shell.queue(command));
        }
        // A heavy edit is left to the frame's end, so that the docks show it in the next.
        if self.shell.document().selection.ids().len() <= HEAVY_EDIT {
            self.run_commands();
        }
        self.shell.begin_frame();
        let shown = self.shell.shown_state();
        let (notice, revision) =
            (self.shell.notice.clone(), self.shell.workspace.active().revision());

        shell::menu_bar(ui, &mut self.shell);
        dialogs::conflict_bar(ui, &mut self.shell);
        shell::status_bar(ui, &self.shell);
        crate::play::timeline(ui, &mut self.shell);
        egui::CentralPanel::no_frame().show(ui, |ui| {
            if self.shell.play.is_maximised && self.shell.play.is_running() {
                return self.docks.viewer(&mut self.shell).ui(ui, &mut Dock::Game);
            }
            DockArea::new(&mut self.layout)
                .style(theme::dock_style(ui.style()))
                .show_close_buttons(false)
                .show_leaf_close_all_buttons(false)
                .show_leaf_collapse_buttons(false)
                .tab_context_menus(false)
                .show_inside(ui, &mut self.docks.viewer(&mut self.shell));
        });
        docks::name_splitters(&context, &self.layout);
        let had_dialog = self.shell.dialog.is_some();
        dialogs::offer_card(&context, &mut self.shell);
        dialogs::show(&context, &mut self.shell);

        // What the status line said of the last command is not true of this edit.
        if self.shell.workspace.active().revision() != revision && self.shell.notice == notice {
            self.shell.notice = None;
        }
        // What the docks asked for is done now, which leaves the next frame to show it.
        self.run_commands();
        self.shell.end_frame();
        // What a picker opens or selects is shown at once. An edit has had its frame's share of time.
        let is_edited =
            self.shell.workspace.document(shown.0).is_some_and(|own| own.revision() != shown.1);
        if had_dialog && self.shell.dialog.is_none() && !is_edited {
            context.request_discard("a dialog has closed");
        }
        // Only the pointer changes the layout that is kept: a small window squeezes it for a while.
        if context.input(|input| input.pointer.any_released()) && self.shell.dialog.is_none() {
            self.shell.settings.layout =
                Some(Layout::of(&self.layout)).filter(|own| *own != Layout::default());
        }
        self.shell.settings.front_docks = docks::front_docks(&self.layout);
        self.shell.keep_settings();
        // Docks drawn early in the frame have yet to show what later ones changed.
        if self.shell.shown_state() != shown {
            context.request_repaint();
        }
    }

    fn follow_window(&mut self, context: &egui::Context) {
        if context.input(|input| input.viewport().close_requested()) && !self.shell.may_exit {
            context.send_viewport_cmd(egui::ViewportCommand::CancelClose);
            // Or a question would be asked where no one sees it.
            context.send_viewport_cmd(egui::ViewportCommand::Minimized(false));
            self.docks.finish_typing(&mut self.shell);
            if self.shell.dialog.as_ref().is_some_and(|dialog| dialog.is_costly_to_lose()) {
                self.shell.notice = Some(Line::new(
                    Severity::Warning,
                    "Finish or cancel the open dialog first".into(),
                ));
            } else {
                self.shell.close(Closing::Window);
            }
        }
        if context.input(|input| input.events.contains(&egui::Event::WindowFocused(true))) {
            self.shell.refresh_soon();
        }
        // On a small screen the window and its title bar would not fit.
        let monitor =
            context.input(|input| input.viewport().monitor_size).filter(|_| self.title.is_empty());
        if monitor
            .is_some_and(|monitor| monitor.x < WINDOW_SIZE.x || monitor.y < WINDOW_SIZE.y + 80.0)
        {
            context.send_viewport_cmd(egui::ViewportCommand::Maximized(true));
        }
        let (document, project) = (self.shell.workspace.active(), self.shell.workspace.project());
        let mark = if document.is_unsaved() { "*" } else { "" };
        let title = format!("{}{mark} – {} – Pyssel", document.title(), project.name);
        if title != self.title {
            context.send_viewport_cmd(egui::ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    fn run_commands(&mut self) {
        let queued = if self.is_working() { Vec::new() } else { self.shell.take_queued() };
        for command in queued {
            self.docks.finish_typing(&mut self.shell);
            if let Some(why) = self.shell.obstacle(command) {
                self.shell.notice = Some(Line::new(Severity::Warning, why.into()));
                continue;
            }
            self.shell.notice = None;
            if command == Command::ResetLayout {
                self.layout = Layout::default().build();
                self.shell.settings.layout = None;
            }
            if command == Command::Play(PlayCommand::GameBesideViewport) {
                docks::move_game(&mut self.layout);
                self.shell.settings.layout = Some(Layout::of(&self.layout));
            }
            let outcome = self.docks.run(command, &mut self.shell);
            self.shell.report(outcome);
        }
        if self.docks_project != self.shell.workspace.project().directory {
            self.docks_project = self.shell.workspace.project().directory.clone();
            self.docks = Docks::new(self.shell.screen.another());
        }
        for dock in self.shell.play.docks_to_show.drain(..).chain(self.shell.dock_to_show.take()) {
            docks::bring_forward(&mut self.layout, dock);
            self.shell.context.request_repaint();
        }
        self.shell.play.is_beside_viewport = docks::is_game_apart(&self.layout);
    }
}

/// A project that is loaded, and has no window yet.
pub struct Start {
    pub(crate) workspace: Workspace,
    /// Why its scene did not open.
    pub(crate) problem: Option<pyssel::Error>,
    pub(crate) settings: Settings,
    /// For the Output dock.
    pub(crate) warnings: Vec<String>,
    pub(crate) home: Option<PathBuf>,
}

impl Application for Editor {
    fn prepare_input(&mut self, context: &egui::Context, input: &mut egui::RawInput) {
        // Until its dialog shows, work must seem to be no more than a slow frame.
        if self.shell.dialog.as_ref().is_some_and(|dialog| !dialog.is_visible()) {
            self.input.hold();
        }
        if self.input.ration(input) {
            context.request_repaint();
        }
    }

    fn show(&mut self, ui: &mut egui::Ui) {
        self.follow_window(ui.ctx());
        self.show_docks(ui);
        self.shell.keep_journal();
    }
}
