//! The tools, as one state machine from press to release.

use egui::{CursorIcon, Modifiers, Pos2};
use pyssel::{DVec2, RecordId, Rect, Result};
use pyssel_document::{Document, Selection};

use super::bounds::SelectionBounds;
use super::camera::Camera;
use super::picking;
use super::transform::{Motion, TransformDrag};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Select,
    Move,
    Rotate,
    Scale,
    Pan,
}

impl Tool {
    pub fn hint(self) -> &'static str {
        match self {
            Self::Select => {
                "Click to select and drag to move. Shift+click adds, Ctrl+drag rotates. The wheel zooms; Space+drag pans."
            }
            Self::Move => "Drag to move the selection, or drag an arrow for one axis.",
            Self::Rotate => "Drag around the selection to rotate it.",
            Self::Scale => "Drag to scale the selection, or drag a square for one axis.",
            Self::Pan => "Drag to pan. The wheel zooms.",
        }
    }
}

/// A press that travels less than this, in points, is a click.
const CLICK_SLOP: f32 = 4.0;

/// What the primary button is doing.
#[derive(Default)]
pub enum Drag {
    #[default]
    Idle,
    /// Not yet known to be a click or a drag.
    Pressed {
        at: Pos2,
        modifiers: Modifiers,
        handle: Option<Motion>,
    },
    Boxing {
        from: DVec2,
        to: DVec2,
        before: Selection,
        adds: bool,
    },
    Transforming {
        drag: TransformDrag,
        progress: String,
    },
}

impl Drag {
    pub fn hint(&self) -> Option<&'static str> {
        Some(match self {
            Self::Idle | Self::Pressed { .. } => return None,
            Self::Boxing { .. } => "Selects what lies wholly in the box. Escape cancels.",
            Self::Transforming { drag, .. } => match drag.motion {
                Motion::Move(_) => "Shift locks an axis. Escape cancels.",
                Motion::Rotate => "Shift turns in steps of 15°. Escape cancels.",
                Motion::Scale { .. } => "Shift keeps the proportions. Escape cancels.",
            },
        })
    }

    pub fn cursor(&self) -> Option<CursorIcon> {
        match self {
            Self::Transforming { drag, .. } if matches!(drag.motion, Motion::Move(_)) => {
                Some(CursorIcon::Move)
            }
            Self::Transforming { .. } => Some(CursorIcon::Grabbing),
            _ => None,
        }
    }

    pub fn move_to(
        &mut self,
        document: &mut Document,
        tool: Tool,
        camera: &Camera,
        pointer: Pos2,
        shift: bool,
    ) -> Result<()> {
        if let Self::Pressed { at, modifiers, handle } = *self
            && at.distance(pointer) >= CLICK_SLOP
        {
            *self = Self::start(document, tool, camera, camera.to_world(at), modifiers, handle);
        }
        match self {
            Self::Idle | Self::Pressed { .. } => {}
            Self::Boxing { from, to, before, adds } => {
                *to = camera.to_world(pointer);
                let kept = before.ids().iter().copied().filter(|_| *adds);
                document.selection =
                    kept.chain(picking::within(document, Rect::from_corners(*from, *to))).collect();
            }
            // An undo or a save has ended it.
            Self::Transforming { drag, .. } if !document.is_open(drag.gesture) => {
                *self = Self::Idle
            }
            Self::Transforming { drag, progress } => {
                *progress = drag.update(document, camera.to_world(pointer), shift)?
            }
        }
        Ok(())
    }

    pub fn release(&mut self, document: &mut Document, camera: &Camera) {
        match std::mem::take(self) {
            Self::Pressed { at, modifiers, handle: None } => {
                let front =
                    picking::at(document, camera.to_world(at), camera.zoom).first().copied();
                match front {
                    Some(id) if modifiers.shift => document.selection.toggle(id),
                    None if modifiers.shift => {}
                    _ => document.selection = front.into_iter().collect(),
                }
            }
            Self::Transforming { drag, .. } => document.commit(drag.gesture),
            _ => {}
        }
    }

    pub fn cancel(&mut self, document: &mut Document) {
        match std::mem::take(self) {
            Self::Boxing { before, .. } => document.selection = before,
            Self::Transforming { drag, .. } => document.abort(drag.gesture),
            Self::Idle | Self::Pressed { .. } => {}
        }
    }

    fn start(
        document: &mut Document,
        tool: Tool,
        camera: &Camera,
        from: DVec2,
        modifiers: Modifiers,
        handle: Option<Motion>,
    ) -> Self {
        let before = document.selection.clone();
        let takes_selection =
            handle.is_some() || !before.is_empty() && (tool != Tool::Select || modifiers.command);
        if !takes_selection
            && !take_hold(document, &picking::at(document, from, camera.zoom), modifiers.shift)
        {
            return Self::Boxing { from, to: from, before, adds: modifiers.shift };
        }
        let Some(bounds) = SelectionBounds::of(document).whole else { return Self::Idle };
        let motion = handle.unwrap_or(match tool {
            Tool::Rotate => Motion::Rotate,
            Tool::Select if modifiers.command => Motion::Rotate,
            Tool::Scale => {
                Motion::Scale { anchor: bounds.origin(), axes: DVec2::ONE, uniform: true }
            }
            Tool::Select | Tool::Move | Tool::Pan => Motion::Move(None),
        });
        let drag = TransformDrag::begin(document, motion, bounds, from);
        drag.map_or(Self::Idle, |drag| Self::Transforming { drag, progress: String::new() })
    }
}

/// Selects the front one of `hits`, unless one of them is in the selection already. Returns
/// whether there is anything to drag.
fn take_hold(document: &mut Document, hits: &[RecordId], adds: bool) -> bool {
    let (records, root) = (document.records(), document.records().root());
    // With the root selected, a drag on one of its nodes still means that node.
    let is_held = |&hit: &RecordId| {
        records.ancestry(hit).any(|id| document.selection.contains(id) && (id != root || id == hit))
    };
    match hits.first() {
        _ if hits.iter().any(is_held) => {}
        Some(&front) if adds => document.selection.extend([front]),
        Some(&front) => document.selection = [front].into_iter().collect(),
        None => return false,
    }
    true
}
