//! The docks. Each reads the shell, and changes a scene only through the document's operations.

mod classes;
mod files;
mod frames;
mod game;
mod history;
mod inspector;
mod layout;
mod output;
mod problems;
mod profiler;
mod remote;
mod scene;
mod script;
mod tiles;

use egui_dock::TabViewer;
pub use game::{game_has_keyboard, give_game_keyboard};
pub use inspector::{keep_tuning, name_of_tuning};
pub use layout::{Layout, bring_forward, front_docks, is_game_apart, move_game, name_splitters};
use pyssel::ProjectPath;
use rustc_hash::FxHashMap;
pub use scene::{NodeCommand, cleared_references};

use crate::commands::Command;
use crate::icons::Icon;
use crate::screen::Screen;
use crate::shell::Shell;
use crate::theme;
use crate::viewport::Viewport;

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Hash,
    strum::Display,
    strum::EnumIter,
    serde::Serialize,
    serde::Deserialize,
)]
#[serde(rename_all = "kebab-case")]
pub enum Dock {
    Scene,
    Remote,
    Files,
    Viewport,
    Script,
    Game,
    Output,
    Problems,
    Profiler,
    Frames,
    Inspector,
    Tiles,
    History,
    Classes,
}

/// A file that is being dragged from the Files dock.
pub struct DraggedFile(pub ProjectPath);

/// What each dock keeps between frames.
pub struct Docks {
    scene: scene::SceneDock,
    files: files::FilesDock,
    viewport: Viewport,
    script: script::ScriptDock,
    frames: frames::FramesDock,
    game: game::GameDock,
    remote: remote::RemoteDock,
    output: output::OutputDock,
    problems: problems::ProblemsDock,
    inspector: inspector::Inspector,
    tiles: tiles::TilesDock,
    history: history::HistoryDock,
    classes: classes::ClassesDock,
    /// The pass in which each dock was last drawn.
    last_shown: FxHashMap<Dock, u64>,
}

impl Docks {
    pub fn new(screen: Screen) -> Self {
        let (scene, files, script, game, output, inspector, history, classes, last_shown) =
            Default::default();
        Self {
            scene,
            files,
            frames: Default::default(),
            tiles: Default::default(),
            viewport: Viewport::new(screen),
            script,
            game,
            remote: Default::default(),
            output,
            problems: Default::default(),
            inspector,
            history,
            classes,
            last_shown,
        }
    }

    /// Runs a command, here if it is one dock's own and otherwise in the shell.
    pub fn run(&mut self, command: Command, shell: &mut Shell) -> pyssel::Result<()> {
        match command {
            Command::Node(command) if command.is_for_files(shell) => self.files.run(command, shell),
            Command::Node(command) if self.frames.takes(command, shell) => Ok(()),
            Command::Node(command) => self.scene.run(command, shell),
            Command::View(command) => self.viewport.run(command, shell),
            Command::Find => {
                shell.dock_to_show = Some(Dock::Script);
                self.script.search.open(&shell.context);
                Ok(())
            }
            Command::ClassReference => {
                shell.dock_to_show = Some(Dock::Classes);
                self.classes.look_up_selected(shell);
                Ok(())
            }
            _ => shell.run(command),
        }
    }

    /// Takes what is half typed as meant, before a command that would pass it by.
    pub fn finish_typing(&mut self, shell: &mut Shell) {
        self.scene.finish_renaming(shell);
    }

    pub fn viewer<'a>(&'a mut self, shell: &'a mut Shell) -> impl TabViewer<Tab = Dock> {
        let document = shell.workspace.active_mut();
        shell.context.input(|input| self.viewport.nudging.end_if_over(input, document));
        self.frames.notice_selection(shell);
        self.files.notice_focus(shell);
        self.game.notice_focus(shell);
        shell.play.pointer_in_level = None;
        self.scene.take_clipboard_events(shell);
        Viewer { docks: self, shell }
    }
}

struct Viewer<'a> {
    docks: &'a mut Docks,
    shell: &'a mut Shell,
}

impl TabViewer for Viewer<'_> {
    type Tab = Dock;

    fn id(&mut self, dock: &mut Dock) -> egui::Id {
        egui::Id::unique(*dock)
    }

    fn title(&mut self, dock: &mut Dock) -> egui::WidgetText {
        let icon = match dock {
            Dock::Scene => Icon::ListTree,
            Dock::Files => Icon::Folder,
            Dock::Frames => Icon::Film,
            Dock::Viewport => Icon::Frame,
            Dock::Script => Icon::FileCode,
            Dock::Game => Icon::Gamepad2,
            Dock::Remote => Icon::Radio,
            Dock::Profiler => Icon::Gauge,
            Dock::Output => Icon::SquareTerminal,
            Dock::Problems => Icon::TriangleAlert,
            Dock::Tiles => Icon::LayoutGrid,
            Dock::History => Icon::History,
            Dock::Classes => Icon::BookOpen,
            Dock::Inspector => Icon::SlidersHorizontal,
        };
        let name =
            if *dock == Dock::Problems { problems::title(self.shell) } else { dock.to_string() };
        format!("{}  {name}", icon.unicode()).into()
    }

    fn ui(&mut self, ui: &mut egui::Ui, dock: &mut Dock) {
        let (docks, shell) = (&mut *self.docks, &mut *self.shell);
        // These two stand on the colour that the window is cleared to.
        if !matches!(dock, Dock::Viewport | Dock::Game) {
            shell.backdrop.fill(ui.painter(), ui.clip_rect(), theme::colors().panel);
        }
        // Save and Close mean the file that was last brought forward or clicked in.
        let is_new = docks
            .last_shown
            .insert(*dock, ui.ctx().cumulative_pass_nr())
            .is_none_or(|last| last + 1 < ui.ctx().cumulative_pass_nr());
        if is_new
            || ui.input(|input| input.pointer.any_pressed())
                && ui.rect_contains_pointer(ui.max_rect())
        {
            // The Inspector goes back to the scene's selection with these.
            if *dock == Dock::Scene || *dock == Dock::Viewport && !is_new {
                shell.play.select_remote(None);
            }
            match dock {
                Dock::Script => shell.works_on_script = true,
                Dock::Viewport
                | Dock::Scene
                | Dock::Inspector
                | Dock::History
                | Dock::Frames
                | Dock::Tiles => shell.works_on_script = false,
                Dock::Files
                | Dock::Game
                | Dock::Remote
                | Dock::Profiler
                | Dock::Output
                | Dock::Problems
                | Dock::Classes => {}
            }
        }
        shell.view.notice_press(ui, matches!(dock, Dock::Viewport | Dock::Inspector));
        match dock {
            Dock::Scene => docks.scene.show(ui, shell),
            Dock::Files => docks.files.show(ui, shell),
            Dock::Frames => docks.frames.show(ui, shell),
            Dock::Viewport => docks.viewport.show(ui, shell),
            Dock::Game => docks.game.show(ui, shell),
            Dock::Remote => docks.remote.show(ui, shell),
            Dock::Profiler => profiler::show(ui, shell),
            Dock::Script => docks.script.show(ui, shell),
            Dock::Output => docks.output.show(ui, shell),
            Dock::Problems => docks.problems.show(ui, shell),
            Dock::Tiles => docks.tiles.show(ui, shell),
            Dock::History => docks.history.show(ui, shell),
            Dock::Classes => docks.classes.show(ui, shell),
            Dock::Inspector => docks.inspector.show(ui, shell),
        }
    }

    fn clear_background(&self, _: &Dock) -> bool {
        false
    }

    fn scroll_bars(&self, _: &Dock) -> [bool; 2] {
        [false, false]
    }

    fn allowed_in_windows(&self, _: &mut Dock) -> bool {
        false
    }
}
