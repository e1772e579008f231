//! The docks. Each reads the shell, and changes a scene only through the document's operations.

mod files;
mod game;
mod inspector;
mod output;
mod scene;

use egui_dock::{DockState, NodeIndex, TabViewer};
pub use game::{game_has_keyboard, give_game_keyboard};
use pyssel::ProjectPath;

use crate::commands::Command;
use crate::icons::Icon;
use crate::screen::Screen;
use crate::shell::Shell;
use crate::viewport::Viewport;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::Display)]
pub enum Dock {
    Scene,
    Files,
    Viewport,
    Game,
    Output,
    Inspector,
}

/// A file that is being dragged from the Files dock.
pub struct DraggedFile(pub ProjectPath);

pub fn default_layout() -> DockState<Dock> {
    let mut layout = DockState::new(vec![Dock::Viewport, Dock::Game]);
    let surface = layout.main_surface_mut();
    let [rest, _] = surface.split_right(NodeIndex::root(), 0.775, vec![Dock::Inspector]);
    let [centre, left] = surface.split_left(rest, 0.235, vec![Dock::Scene]);
    surface.split_below(left, 0.62, vec![Dock::Files]);
    surface.split_below(centre, 0.82, vec![Dock::Output]);
    layout
}

/// What each dock keeps between frames.
pub struct Docks {
    scene: scene::SceneDock,
    files: files::FilesDock,
    viewport: Viewport,
    game: game::GameDock,
    inspector: inspector::Inspector,
}

impl Docks {
    pub fn new(screen: Screen) -> Self {
        let (scene, files, game, inspector) = Default::default();
        Self { scene, files, viewport: Viewport::new(screen), game, inspector }
    }

    /// Runs a command that is one dock's own, and returns whether it was.
    pub fn run(&mut self, command: Command, shell: &mut Shell) -> bool {
        if command == Command::Rename {
            self.scene.rename_selected(shell);
            return true;
        }
        self.viewport.run(command, shell)
    }

    pub fn viewer<'a>(&'a mut self, shell: &'a mut Shell) -> impl TabViewer<Tab = Dock> {
        self.game.notice_focus(shell);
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
            Dock::Viewport => Icon::Frame,
            Dock::Game => Icon::Gamepad2,
            Dock::Output => Icon::SquareTerminal,
            Dock::Inspector => Icon::SlidersHorizontal,
        };
        format!("{}  {dock}", icon.unicode()).into()
    }

    fn ui(&mut self, ui: &mut egui::Ui, dock: &mut Dock) {
        let (docks, shell) = (&mut *self.docks, &mut *self.shell);
        match dock {
            Dock::Scene => docks.scene.show(ui, shell),
            Dock::Files => docks.files.show(ui, shell),
            Dock::Viewport => docks.viewport.show(ui, shell),
            Dock::Game => docks.game.show(ui, shell),
            Dock::Output => output::show(ui, shell),
            Dock::Inspector => docks.inspector.show(ui, shell),
        }
    }

    fn clear_background(&self, dock: &Dock) -> bool {
        !matches!(dock, Dock::Viewport | Dock::Game)
    }

    fn scroll_bars(&self, _: &Dock) -> [bool; 2] {
        [false, false]
    }

    fn allowed_in_windows(&self, _: &mut Dock) -> bool {
        false
    }
}
