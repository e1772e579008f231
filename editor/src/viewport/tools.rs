//! The tools: what each takes hold of, and what its clicks and drags do.

use egui::{CursorIcon, Modifiers, Pos2};
use pyssel::{DVec2, Result};

use super::brush::Painting;
use super::camera::Camera;
use super::controls::{self, ControlGrip};
use super::drag::{Drag, Hand};
use super::guides::{self, Guide, GuideDrag};
use super::handles::{self, Handle};
use super::measures::Measures;
use super::region;
use super::reshaping::{self, Reshaping};
use super::rulers::Measuring;
use super::selecting::{self, Boxing};
use super::shapes::{self, Knob, Role};
use super::transform::{Motion, TransformDrag};
use super::wiring::{self, Wiring};
use super::{tile_strokes, tile_view};
use crate::shell::Shell;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Select,
    Move,
    Rotate,
    Scale,
    Pan,
    Ruler,
    Brush,
    Wire,
    Region,
    /// Paints the selected tile layer.
    Tiles,
}

impl Tool {
    pub fn hint(self, shell: &Shell) -> &'static str {
        match self {
            Self::Tiles => tile_view::hint(shell),
            Self::Select => {
                "Click to select and drag to move. Shift+click adds, Ctrl+drag rotates. The wheel zooms; Space+drag pans."
            }
            Self::Move => "Drag to move the selection, or drag an arrow for one axis.",
            Self::Rotate => "Drag around the selection to rotate it.",
            Self::Scale => "Drag to scale the selection, or drag a square for one axis.",
            Self::Pan => "Drag to pan. The wheel zooms.",
            Self::Ruler => "Drag to measure a distance and its angle.",
            Self::Brush => {
                "Click or drag to add copies beside the selected node. A file dropped here loads the brush."
            }
            Self::Wire => {
                "Drag from one node to another to refer or connect to it. Ctrl+click a wire removes it."
            }
            Self::Region => {
                "Drag to mark a region, and drag that to move it; with Ctrl, to copy it. Shift+drag inserts or removes columns and rows."
            }
        }
    }

    /// Whether it picks nodes and changes their poses.
    pub fn transforms(self) -> bool {
        matches!(self, Self::Select | Self::Move | Self::Rotate | Self::Scale)
    }
}

/// Something other than a node that the pointer can take hold of.
#[derive(Clone, Copy)]
pub enum Grip {
    Handle(Handle),
    Knob(Knob),
    Guide(Guide),
    Control(ControlGrip),
}

impl Grip {
    pub fn under(
        shell: &Shell,
        measures: &Measures,
        camera: &Camera,
        pointer: Pos2,
    ) -> Option<Self> {
        let knob = || shapes::under(shell, measures, camera, pointer).map(Self::Knob);
        let handle =
            || handles::under(&handles::of(shell, measures, camera), pointer).map(Self::Handle);
        // A selected node that has snapped to a guide must not be hidden by it.
        let is_on_selection = measures.selection.whole.is_some_and(|whole| {
            whole.in_world().touches(pyssel::Rect::at(camera.to_world(pointer)))
        });
        let guide = || {
            let is_free = shell.view.shows_guides && shell.tool.transforms() && !is_on_selection;
            guides::under(shell.workspace.active(), camera, pointer).filter(|_| is_free)
        };
        let control = || controls::under(shell, camera, pointer).map(Self::Control);
        knob().or_else(handle).or_else(control).or_else(|| guide().map(Self::Guide))
    }

    pub fn cursor(self) -> CursorIcon {
        match self {
            Self::Handle(handle) => handle.cursor(),
            Self::Knob(Knob { role: Role::Insert(_), .. }) => CursorIcon::Copy,
            Self::Knob(_) => CursorIcon::Grab,
            Self::Guide(guide) => guide.cursor(),
            Self::Control(grip) => grip.cursor(),
        }
    }

    pub fn hint(self) -> Option<&'static str> {
        match self {
            Self::Handle(_) => None,
            Self::Knob(knob) => Some(knob.role.hint()),
            Self::Control(grip) => Some(grip.hint()),
            Self::Guide(_) => Some("Drag to place a guide. Back on a ruler, it is removed."),
        }
    }
}

/// Whether a press does its work without waiting for the pointer to move.
pub fn starts_at_once(tool: Tool, grip: Option<Grip>, modifiers: Modifiers) -> bool {
    match grip {
        Some(Grip::Knob(Knob { role: Role::Insert(_), .. })) => !modifiers.command,
        Some(_) => false,
        None => matches!(tool, Tool::Brush | Tool::Tiles),
    }
}

pub fn click(hand: &mut Hand, grip: Option<Grip>) -> Result<()> {
    match (grip, hand.shell.tool) {
        (Some(Grip::Knob(knob)), _) if hand.modifiers.command => {
            reshaping::remove_point(hand, knob)
        }
        (
            Some(
                Grip::Knob(_)
                | Grip::Handle(_)
                | Grip::Control(_)
                | Grip::Guide(Guide { index: None, .. }),
            ),
            _,
        ) => Ok(()),
        (_, Tool::Wire) if hand.modifiers.command => wiring::remove_under(hand),
        (_, Tool::Region) => {
            let point = pyssel::Rect::at(hand.in_world());
            if !region::marked(hand.shell).is_some_and(|area| area.touches(point)) {
                region::mark(hand.shell, pyssel::Rect::default());
            }
            Ok(())
        }
        (_, Tool::Ruler | Tool::Pan | Tool::Brush | Tool::Tiles) => Ok(()),
        _ => {
            selecting::click(hand);
            Ok(())
        }
    }
}

/// `hand` is as it was at the press.
pub fn begin_drag(hand: &mut Hand, grip: Option<Grip>) -> Result<Option<Box<dyn Drag>>> {
    fn boxed(drag: impl Drag + 'static) -> Box<dyn Drag> {
        Box::new(drag)
    }
    let (tool, turns) = (hand.shell.tool, hand.modifiers.command);
    let has_selection = !hand.shell.document().selection.is_empty();
    let takes_selection = has_selection && (tool != Tool::Select || turns);
    Ok(match (grip, tool) {
        (Some(Grip::Guide(guide)), _) => Some(boxed(GuideDrag::begin(hand, guide))),
        (Some(Grip::Knob(knob)), _) => Reshaping::begin(hand, knob).map(boxed),
        (Some(Grip::Control(grip)), _) => controls::begin(hand, grip).map(boxed),
        (Some(Grip::Handle(handle)), _) => {
            Some(boxed(TransformDrag::begin(hand, |_| handle.motion)?))
        }
        (None, Tool::Pan) => None,
        (None, Tool::Tiles) => tile_strokes::begin(hand, false)?,
        (None, Tool::Ruler) => Some(boxed(Measuring::begin(hand))),
        (None, Tool::Brush) => Painting::begin(hand).map(boxed),
        (None, Tool::Region) => Some(region::begin(hand)?),
        (None, Tool::Wire) => Some(boxed(Wiring::begin(hand)?)),
        (None, _) if !takes_selection && !selecting::take_hold(hand) => {
            Some(boxed(Boxing::begin(hand)))
        }
        (None, _) => Some(boxed(TransformDrag::begin(hand, |pivot| match tool {
            Tool::Rotate => Motion::Rotate,
            Tool::Select if turns => Motion::Rotate,
            Tool::Scale => Motion::Scale { anchor: pivot, axes: DVec2::ONE, uniform: true },
            _ => Motion::Move(None),
        })?)),
    })
}
