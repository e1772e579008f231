//! The commands of the viewport: its tools, its view, its snapping, and moves without a drag.

use egui::Key;
use pyssel::{DVec2, Result, refuse};

use self::ViewCommand::*;
use super::bounds::SelectionBounds;
use super::brush::{self, BrushStroke};
use super::camera::Camera;
use super::grid::{self, Grid};
use super::snapping::Snapper;
use super::{Tool, ViewOptions, Viewport, arranging, guides, region, whole_scene};
use crate::commands::Command::{Node, View};
use crate::commands::{CTRL, Menu, PLAIN, Row, SHIFT};
use crate::docks::NodeCommand::{CopyNodes, CutNodes, Delete, Duplicate, PasteNodes};
use crate::icons::Icon;
use crate::shell::Shell;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::EnumIter)]
pub enum ViewCommand {
    SelectTool,
    MoveTool,
    RotateTool,
    ScaleTool,
    PanTool,
    RulerTool,
    BrushTool,
    WireTool,
    RegionTool,

    CentreSelection,
    FrameSelection,
    ZoomIn,
    ZoomOut,
    ActualSize,
    ShowRulers,
    ShowGrid,
    ShowGuides,
    ShowWires,
    PreviewCamera,
    ClearGuides,

    LocalSpace,
    SmartSnap,
    GridSnap,
    PixelSnap,
    AngleSnap,
    SnapSettings,

    SetPivot,
    SetTemporaryPivot,
    ClearTemporaryPivot,
    AlignLeft,
    AlignCentres,
    AlignRight,
    AlignTop,
    AlignMiddles,
    AlignBottom,
    DistributeAcross,
    DistributeDown,
    NudgeLeft,
    NudgeRight,
    NudgeUp,
    NudgeDown,
    NudgeFarLeft,
    NudgeFarRight,
    NudgeFarUp,
    NudgeFarDown,

    ChooseBrush,
    BrushStamps,
    BrushScatters,
    BrushLines,

    InsertColumns,
    InsertRows,
    RemoveColumns,
    RemoveRows,
}

/// How many times as far a nudge with Shift goes.
const FAR: f64 = 8.0;

impl ViewCommand {
    #[rustfmt::skip]
    pub const MENU: Menu = &[
        &[View(SelectTool), View(MoveTool), View(RotateTool), View(ScaleTool), View(PanTool),
          View(RulerTool), View(BrushTool), View(WireTool), View(RegionTool)],
        &[View(CentreSelection), View(FrameSelection), View(ZoomIn), View(ZoomOut), View(ActualSize)],
        &[View(ShowRulers), View(ShowGrid), View(ShowGuides), View(ShowWires), View(PreviewCamera)],
    ];

    pub(super) const SNAP_MENU: Menu = &[
        &[View(SmartSnap), View(GridSnap), View(PixelSnap), View(AngleSnap)],
        &[View(ShowGrid), View(SnapSettings), View(ClearGuides)],
    ];

    pub(super) const REGION_MENU: Menu = &[
        &[Node(CutNodes), Node(CopyNodes), Node(PasteNodes), Node(Duplicate), Node(Delete)],
        &[View(InsertColumns), View(InsertRows), View(RemoveColumns), View(RemoveRows)],
    ];

    pub(super) const ARRANGE_MENU: Menu = &[
        &[View(AlignLeft), View(AlignCentres), View(AlignRight)],
        &[View(AlignTop), View(AlignMiddles), View(AlignBottom)],
        &[View(DistributeAcross), View(DistributeDown)],
        &[View(ClearTemporaryPivot)],
    ];

    #[rustfmt::skip]
    pub fn describe(self) -> Row {
        match self {
            SelectTool => ("Select Tool", Icon::MousePointer2, Some((PLAIN, Key::Q))),
            MoveTool => ("Move Tool", Icon::Move, Some((PLAIN, Key::W))),
            RotateTool => ("Rotate Tool", Icon::RotateCw, Some((PLAIN, Key::E))),
            ScaleTool => ("Scale Tool", Icon::Scaling, Some((PLAIN, Key::R))),
            PanTool => ("Pan Tool", Icon::Hand, Some((PLAIN, Key::G))),
            RulerTool => ("Ruler Tool", Icon::Ruler, Some((PLAIN, Key::M))),
            BrushTool => ("Brush Tool", Icon::Paintbrush, Some((PLAIN, Key::B))),
            WireTool => ("Wire Tool", Icon::Cable, Some((PLAIN, Key::C))),
            RegionTool => ("Region Tool", Icon::SquareDashedMousePointer, Some((PLAIN, Key::A))),

            CentreSelection => ("Centre Selection", Icon::Crosshair, Some((PLAIN, Key::F))),
            FrameSelection => ("Frame Selection", Icon::Scan, Some((SHIFT, Key::F))),
            ZoomIn => ("Zoom In", Icon::ZoomIn, Some((CTRL, Key::Equals))),
            ZoomOut => ("Zoom Out", Icon::ZoomOut, Some((CTRL, Key::Minus))),
            ActualSize => ("Zoom to 100%", Icon::Search, Some((CTRL, Key::Num0))),
            ShowRulers => ("Show Rulers", Icon::RulerDimensionLine, None),
            ShowGrid => ("Show Grid", Icon::Grid2x2, Some((CTRL, Key::Quote))),
            ShowGuides => ("Show Guides", Icon::Frame, Some((PLAIN, Key::Y))),
            ShowWires => ("Show Wires", Icon::Spline, None),
            PreviewCamera => ("Preview Camera", Icon::Video, None),
            ClearGuides => ("Clear Guides", Icon::Eraser, None),

            LocalSpace => ("Use Local Space", Icon::Axis3d, Some((PLAIN, Key::T))),
            SmartSnap => ("Snap to Nodes", Icon::Magnet, Some((SHIFT, Key::S))),
            GridSnap => ("Snap to Grid", Icon::Grid3x3, Some((SHIFT, Key::G))),
            PixelSnap => ("Snap to Pixels", Icon::Grip, None),
            AngleSnap => ("Snap Angles", Icon::DraftingCompass, None),
            SnapSettings => ("Grid and Snap Steps…", Icon::Settings2, None),

            SetPivot => ("Move Pivot to Pointer", Icon::LocateFixed, Some((PLAIN, Key::V))),
            SetTemporaryPivot => ("Set Temporary Pivot", Icon::Locate, Some((SHIFT, Key::V))),
            ClearTemporaryPivot => ("Clear Temporary Pivot", Icon::LocateOff, None),
            AlignLeft => ("Align Left Edges", Icon::AlignStartVertical, None),
            AlignCentres => ("Align Centres", Icon::AlignCenterVertical, None),
            AlignRight => ("Align Right Edges", Icon::AlignEndVertical, None),
            AlignTop => ("Align Top Edges", Icon::AlignStartHorizontal, None),
            AlignMiddles => ("Align Middles", Icon::AlignCenterHorizontal, None),
            AlignBottom => ("Align Bottom Edges", Icon::AlignEndHorizontal, None),
            DistributeAcross => ("Distribute Horizontally", Icon::AlignHorizontalDistributeCenter, None),
            DistributeDown => ("Distribute Vertically", Icon::AlignVerticalDistributeCenter, None),
            NudgeLeft => ("Nudge Left", Icon::ArrowLeft, Some((PLAIN, Key::ArrowLeft))),
            NudgeRight => ("Nudge Right", Icon::ArrowRight, Some((PLAIN, Key::ArrowRight))),
            NudgeUp => ("Nudge Up", Icon::ArrowUp, Some((PLAIN, Key::ArrowUp))),
            NudgeDown => ("Nudge Down", Icon::ArrowDown, Some((PLAIN, Key::ArrowDown))),
            NudgeFarLeft => ("Nudge Far Left", Icon::ChevronsLeft, Some((SHIFT, Key::ArrowLeft))),
            NudgeFarRight => ("Nudge Far Right", Icon::ChevronsRight, Some((SHIFT, Key::ArrowRight))),
            NudgeFarUp => ("Nudge Far Up", Icon::ChevronsUp, Some((SHIFT, Key::ArrowUp))),
            NudgeFarDown => ("Nudge Far Down", Icon::ChevronsDown, Some((SHIFT, Key::ArrowDown))),

            ChooseBrush => ("Choose What the Brush Paints…", Icon::Paintbrush, Some((SHIFT, Key::B))),
            BrushStamps => ("Brush: Stamp", Icon::Stamp, None),
            BrushScatters => ("Brush: Scatter", Icon::SprayCan, None),
            BrushLines => ("Brush: Line", Icon::Waypoints, None),

            InsertColumns => ("Insert Columns", Icon::BetweenVerticalStart, None),
            InsertRows => ("Insert Rows", Icon::BetweenHorizontalStart, None),
            RemoveColumns => ("Remove Columns", Icon::FoldHorizontal, None),
            RemoveRows => ("Remove Rows", Icon::FoldVertical, None),
        }
    }

    pub fn obstacle(self, shell: &Shell) -> Option<&'static str> {
        let document = shell.workspace.active();
        let needs_nodes = match self {
            ClearGuides if (0..2).all(|axis| document.guides(axis).is_empty()) => {
                return Some("The scene has no guides.");
            }
            _ if self.push().is_some() && region::marked(shell).is_none() => {
                return Some("Mark a region with the Region tool first.");
            }
            SetPivot | SetTemporaryPivot | ClearTemporaryPivot | DistributeAcross
            | DistributeDown => true,
            _ => self.alignment().is_some() || self.is_nudge() && region::marked(shell).is_none(),
        };
        (needs_nodes && document.selection.is_empty()).then_some("Select a node first.")
    }

    /// Whether what it switches on is on.
    pub fn is_on(self, shell: &Shell) -> bool {
        self.tool() == Some(shell.tool)
            || self.stroke() == Some(shell.view.brush.stroke)
            || self.switch(&mut shell.view.clone()).is_some_and(|is_on| *is_on)
    }

    /// Whether its key is one that lists and menus want too.
    pub fn is_nudge(self) -> bool {
        self.nudge().is_some()
    }

    fn tool(self) -> Option<Tool> {
        Some(match self {
            SelectTool => Tool::Select,
            MoveTool => Tool::Move,
            RotateTool => Tool::Rotate,
            ScaleTool => Tool::Scale,
            PanTool => Tool::Pan,
            RulerTool => Tool::Ruler,
            BrushTool => Tool::Brush,
            WireTool => Tool::Wire,
            RegionTool => Tool::Region,
            _ => return None,
        })
    }

    fn stroke(self) -> Option<BrushStroke> {
        Some(match self {
            BrushStamps => BrushStroke::Stamp,
            BrushScatters => BrushStroke::Scatter,
            BrushLines => BrushStroke::Line,
            _ => return None,
        })
    }

    fn switch(self, options: &mut ViewOptions) -> Option<&mut bool> {
        Some(match self {
            ShowRulers => &mut options.shows_rulers,
            ShowGrid => &mut options.shows_grid,
            ShowGuides => &mut options.shows_guides,
            ShowWires => &mut options.shows_wires,
            PreviewCamera => &mut options.previews_camera,
            LocalSpace => &mut options.is_local,
            SmartSnap => &mut options.snaps_to_nodes,
            GridSnap => &mut options.snaps_to_grid,
            PixelSnap => &mut options.snaps_to_pixels,
            AngleSnap => &mut options.snaps_angles,
            _ => return None,
        })
    }

    fn nudge(self) -> Option<DVec2> {
        Some(match self {
            NudgeLeft => DVec2::NEG_X,
            NudgeRight => DVec2::X,
            NudgeUp => DVec2::NEG_Y,
            NudgeDown => DVec2::Y,
            NudgeFarLeft => DVec2::NEG_X * FAR,
            NudgeFarRight => DVec2::X * FAR,
            NudgeFarUp => DVec2::NEG_Y * FAR,
            NudgeFarDown => DVec2::Y * FAR,
            _ => return None,
        })
    }

    /// The axis, and 1 to insert or -1 to remove.
    pub(super) fn push(self) -> Option<(usize, f64)> {
        Some(match self {
            InsertColumns => (0, 1.0),
            InsertRows => (1, 1.0),
            RemoveColumns => (0, -1.0),
            RemoveRows => (1, -1.0),
            _ => return None,
        })
    }

    /// The axis, and how far along each box.
    fn alignment(self) -> Option<(usize, f64)> {
        Some(match self {
            AlignLeft => (0, 0.0),
            AlignCentres => (0, 0.5),
            AlignRight => (0, 1.0),
            AlignTop => (1, 0.0),
            AlignMiddles => (1, 0.5),
            AlignBottom => (1, 1.0),
            _ => return None,
        })
    }
}

impl Viewport {
    pub fn run(&mut self, command: ViewCommand, shell: &mut Shell) -> Result<()> {
        shell.tool = command.tool().unwrap_or(shell.tool);
        if let Some(is_on) = command.switch(&mut shell.view) {
            *is_on = !*is_on;
        }
        if let Some(stroke) = command.stroke() {
            (shell.view.brush.stroke, shell.tool) = (stroke, Tool::Brush);
        }
        if let Some((axis, sign)) = command.push() {
            return region::push(shell, axis, sign);
        }
        if let Some((area, steps)) = region::marked(shell).zip(command.nudge()) {
            return region::nudge(shell, area, steps);
        }
        let (by_grid, document) = (shell.view.snaps_to_grid, shell.workspace.active_mut());
        if let Some(steps) = command.nudge() {
            let step = if by_grid { Grid::of(document).step } else { DVec2::ONE };
            self.nudging.go_on(document, steps * step)?;
        }
        if let Some((axis, share)) = command.alignment() {
            arranging::align(document, axis, share)?;
        }
        match command {
            DistributeAcross => arranging::distribute(document, 0)?,
            DistributeDown => arranging::distribute(document, 1)?,
            ClearGuides => guides::clear(document)?,
            SnapSettings => grid::ask_for_settings(shell),
            SetPivot | SetTemporaryPivot => self.set_pivot(shell, command == SetPivot)?,
            ClearTemporaryPivot => self.measures.set_pivot(None),
            ChooseBrush => brush::ask_for_file(shell),
            BrushTool if shell.view.brush.file.is_none() => brush::fill(shell),
            _ => self.look(command, shell),
        }
        Ok(())
    }

    fn look(&mut self, command: ViewCommand, shell: &Shell) {
        let document = shell.workspace.active();
        let Some(camera) = self.cameras.get_mut(&document.id()) else { return };
        let target = || {
            SelectionBounds::of(document)
                .whole
                .map_or_else(|| whole_scene(document), |bounds| bounds.in_world())
        };
        match command {
            CentreSelection => camera.centre = target().centre(),
            // A new layer has nothing to frame but the place where its level will be.
            FrameSelection
                if document.selected_tile_layer().is_some() && target().size() == DVec2::ZERO =>
            {
                *camera = Camera::framing(whole_scene(document).grown(8.0), camera.area)
            }
            FrameSelection => *camera = Camera::framing(target().grown(8.0), camera.area),
            ZoomIn => camera.zoom_by_steps(1.0, 2.0, camera.area.center()),
            ZoomOut => camera.zoom_by_steps(-1.0, 2.0, camera.area.center()),
            ActualSize => camera.zoom = 1.0,
            _ => {}
        }
    }

    /// Puts the pivot at the pointer. If `lasts`, it is the node's own origin where that can move.
    fn set_pivot(&mut self, shell: &mut Shell, lasts: bool) -> Result<()> {
        let camera = self.cameras.get(&shell.workspace.active().id());
        let Some((camera, pointer)) = camera.zip(self.pointer) else {
            refuse!("point at the pivot's place in the viewport, and press the command's key");
        };
        let at = Snapper::new(shell, camera, &[]).point(camera.to_world(pointer));
        let has_moved = lasts && arranging::move_origin(shell.document(), at)?;
        self.measures.set_pivot((!has_moved).then_some(at));
        if !has_moved {
            shell.inform(
                "The selection turns and scales about this point until you select something else",
            );
        }
        Ok(())
    }
}
