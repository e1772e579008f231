//! What sets one class of control apart, for layout and input.

use std::sync::Arc;

use pyssel_scene::{Button, DVec2, InputEvent, MouseButton, NodeId, Result, Tree};
use pyssel_scene_2d::Rect;

use super::{Control, SizeFlags};
use crate::Theme;
use crate::input::Action;

/// Gives a slot to each child, within a size.
type Arrange = fn(&mut Tree, NodeId, DVec2, &mut Vec<Cell>);

/// A class gives its own to [`Control::join`]. Layout runs no code of a game's, so `measure` and
/// `arrange` emit nothing.
pub(crate) struct Widget {
    /// The least size of its content, or of its children. It shapes its text here.
    pub measure: fn(&mut Tree, NodeId, &[Cell]) -> DVec2,
    /// For a container.
    pub arrange: Option<Arrange>,
    /// Whether its least height depends on its width.
    pub wraps: fn(&Tree, NodeId) -> bool,
    /// After layout, when any of its properties may have changed.
    pub react: fn(&mut Tree, NodeId) -> Result<()>,
    /// Returns whether it handled the event.
    pub input: fn(&mut Tree, NodeId, &Event) -> Result<bool>,
    pub takes_shortcuts: bool,
}

impl Widget {
    pub const PLAIN: Self = Self {
        measure: |_, _, _| DVec2::ZERO,
        arrange: None,
        wraps: |_, _| false,
        react: |_, _| Ok(()),
        input: |_, _, _| Ok(false),
        takes_shortcuts: false,
    };
}

/// What a control asks of its container. The pairs are for x and y.
#[derive(Clone, Copy, PartialEq, Default)]
pub(crate) struct Claim {
    pub minimum: DVec2,
    pub visible: bool,
    pub flags: [SizeFlags; 2],
    pub expands: [bool; 2],
    pub ratio: f64,
}

/// A container's child.
pub(crate) struct Cell {
    pub id: NodeId,
    pub claim: Claim,
    pub slot: Rect,
}

/// What layout and input have made of a control. None of it is saved.
pub struct ControlState {
    pub(crate) widget: &'static Widget,
    /// Its own theme, or the nearest above it, as it was at the last layout.
    pub(crate) theme: Arc<Theme>,
    pub(crate) own_theme: Option<(usize, u64)>,
    pub(crate) claim: Claim,
    /// What its container gave it.
    pub(crate) slot: Option<Rect>,
    pub(crate) position: DVec2,
    /// The size that its anchors are shares of.
    pub(crate) room: DVec2,
    pub(crate) announced_size: DVec2,
    pub(crate) is_hovered: bool,
    pub(crate) is_held: bool,
    pub(crate) has_focus: bool,
    pub(crate) was_visible: bool,
}

impl Default for ControlState {
    fn default() -> Self {
        Self {
            widget: &Widget::PLAIN,
            theme: Theme::standard(),
            own_theme: None,
            claim: Claim::default(),
            slot: None,
            position: DVec2::ZERO,
            room: DVec2::ZERO,
            announced_size: DVec2::ZERO,
            is_hovered: false,
            is_held: false,
            has_focus: false,
            was_visible: false,
        }
    }
}

impl Control {
    pub(crate) fn claim_with(&self, content: DVec2) -> Claim {
        Claim {
            minimum: content.max(self.custom_minimum_size).max(DVec2::ZERO),
            visible: self.visible,
            flags: [self.size_flags_horizontal, self.size_flags_vertical],
            expands: [self.expand_horizontal, self.expand_vertical],
            ratio: self.stretch_ratio.max(0.0),
        }
    }
}

/// An input event on its way to one control.
pub(crate) struct Event {
    pub input: InputEvent,
    pub route: Route,
    /// What it does in a menu, if it presses or releases such a button.
    pub action: Option<Action>,
    /// It comes from holding a button down.
    pub is_repeat: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Route {
    /// With the pointer's place in the control's own space.
    Pointer(DVec2),
    Focus,
    Shortcut,
}

/// What the left button is doing.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Touch {
    Down,
    Move,
    Up,
}

impl Event {
    pub fn is_press(&self) -> bool {
        matches!(self.input, InputEvent::Button { pressed: true, .. })
    }

    pub fn pressed_action(&self) -> Option<Action> {
        self.action.filter(|_| self.is_press())
    }

    /// A press of the left button, or a move or release while `control` is held by it.
    pub fn touch(&self, control: &Control) -> Option<(Touch, DVec2)> {
        let Route::Pointer(at) = self.route else { return None };
        let touch = match self.input {
            InputEvent::Button { button: Button::Mouse(MouseButton::Left), pressed } => {
                if pressed {
                    Touch::Down
                } else {
                    Touch::Up
                }
            }
            InputEvent::MouseMoved(_) => Touch::Move,
            _ => return None,
        };
        (touch == Touch::Down || control.state.is_held).then_some((touch, at))
    }
}
