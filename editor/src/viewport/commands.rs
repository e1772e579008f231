//! The commands of the viewport: its tools and its view.

use egui::Key;
use pyssel::Result;

use self::ViewCommand::*;
use super::bounds::SelectionBounds;
use super::camera::Camera;
use super::{Tool, Viewport, whole_scene};
use crate::commands::Command::View;
use crate::commands::{CTRL, Menu, PLAIN, Row, SHIFT};
use crate::icons::Icon;
use crate::shell::Shell;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::EnumIter)]
pub enum ViewCommand {
    SelectTool,
    MoveTool,
    RotateTool,
    ScaleTool,
    PanTool,
    CentreSelection,
    FrameSelection,
    ZoomIn,
    ZoomOut,
    ActualSize,
}

impl ViewCommand {
    pub const MENU: Menu = &[
        &[View(SelectTool), View(MoveTool), View(RotateTool), View(ScaleTool), View(PanTool)],
        &[
            View(CentreSelection),
            View(FrameSelection),
            View(ZoomIn),
            View(ZoomOut),
            View(ActualSize),
        ],
    ];

    #[rustfmt::skip]
    pub fn describe(self) -> Row {
        match self {
            Self::SelectTool => ("Select Tool", Icon::MousePointer2, Some((PLAIN, Key::Q))),
            Self::MoveTool => ("Move Tool", Icon::Move, Some((PLAIN, Key::W))),
            Self::RotateTool => ("Rotate Tool", Icon::RotateCw, Some((PLAIN, Key::E))),
            Self::ScaleTool => ("Scale Tool", Icon::Scaling, Some((PLAIN, Key::R))),
            Self::PanTool => ("Pan Tool", Icon::Hand, Some((PLAIN, Key::G))),
            Self::CentreSelection => ("Centre Selection", Icon::Crosshair, Some((PLAIN, Key::F))),
            Self::FrameSelection => ("Frame Selection", Icon::Scan, Some((SHIFT, Key::F))),
            Self::ZoomIn => ("Zoom In", Icon::ZoomIn, Some((CTRL, Key::Equals))),
            Self::ZoomOut => ("Zoom Out", Icon::ZoomOut, Some((CTRL, Key::Minus))),
            Self::ActualSize => ("Zoom to 100%", Icon::Search, Some((CTRL, Key::Num0))),
        }
    }

    pub fn can_run(self, _: &Shell) -> bool {
        true
    }

    /// Whether what it switches on is on.
    pub fn is_on(self, shell: &Shell) -> bool {
        self.tool() == Some(shell.tool)
    }

    fn tool(self) -> Option<Tool> {
        match self {
            Self::SelectTool => Some(Tool::Select),
            Self::MoveTool => Some(Tool::Move),
            Self::RotateTool => Some(Tool::Rotate),
            Self::ScaleTool => Some(Tool::Scale),
            Self::PanTool => Some(Tool::Pan),
            _ => None,
        }
    }
}

impl Viewport {
    pub fn run(&mut self, command: ViewCommand, shell: &mut Shell) -> Result<()> {
        shell.tool = command.tool().unwrap_or(shell.tool);
        let document = shell.workspace.active();
        let Some(camera) = self.cameras.get_mut(&document.id()) else { return Ok(()) };
        let target = || {
            SelectionBounds::of(document)
                .whole
                .map_or_else(|| whole_scene(document), |bounds| bounds.in_world())
        };
        match command {
            SelectTool | MoveTool | RotateTool | ScaleTool | PanTool => {}
            CentreSelection => camera.centre = target().centre(),
            FrameSelection => *camera = Camera::framing(target().grown(8.0), camera.area),
            ZoomIn => camera.zoom_by_steps(1.0, 2.0, camera.area.center()),
            ZoomOut => camera.zoom_by_steps(-1.0, 2.0, camera.area.center()),
            ActualSize => camera.zoom = 1.0,
        }
        Ok(())
    }
}
