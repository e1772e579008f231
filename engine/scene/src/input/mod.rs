//! Input events, and the actions that a project's input map makes of them.

mod gamepad;
mod key;

use glam::DVec2;

pub use gamepad::{GamepadButton, Stick, StickDirection};
pub use key::{Key, MouseButton};

use crate::Symbol;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Button {
    Key(Key),
    Mouse(MouseButton),
    Gamepad(GamepadButton),
    Stick(StickDirection),
}

/// Positions are in the viewport, from its top left corner.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum InputEvent {
    Button {
        button: Button,
        pressed: bool,
    },
    MouseMoved(DVec2),
    /// In notches; y is positive away from the user.
    Wheel(DVec2),
    /// A character that was typed, by the keyboard's layout. Its key comes as an event of its own.
    Text(char),
    /// Each part is from -1 to 1, with y downward, and no dead zone taken off.
    Stick {
        stick: Stick,
        position: DVec2,
    },
}

impl InputEvent {
    pub fn key(key: Key, pressed: bool) -> Self {
        Self::Button { button: Button::Key(key), pressed }
    }

    /// The button that it presses, or the way that it clearly leans a stick: what to bind.
    pub fn pressed_button(&self) -> Option<Button> {
        match *self {
            Self::Button { button, pressed: true } => Some(button),
            Self::Stick { stick, position } => {
                let is_clear = |way: &StickDirection| position.dot(way.unit()) > 0.75;
                stick.directions().into_iter().find(is_clear).map(Button::Stick)
            }
            _ => None,
        }
    }
}

/// The buttons that stand for each action, such as `:left`.
#[derive(Debug, Clone, PartialEq)]
pub struct InputMap {
    bindings: Vec<(Symbol, Button)>,
    /// How far a stick leans along an axis before that counts, from 0 to [`Self::MAX_DEAD_ZONE`].
    pub dead_zone: f64,
}

impl Default for InputMap {
    fn default() -> Self {
        Self { bindings: Vec::new(), dead_zone: 0.25 }
    }
}

impl InputMap {
    pub const MAX_DEAD_ZONE: f64 = 0.9;

    pub fn bind(&mut self, action: impl Into<Symbol>, button: Button) {
        self.bindings.push((action.into(), button));
    }

    /// Unbinds every action.
    pub fn clear(&mut self) {
        self.bindings.clear();
    }

    /// Each action with its buttons, in the order that they were first bound.
    pub fn actions(&self) -> Vec<(Symbol, Vec<Button>)> {
        let mut actions: Vec<(Symbol, Vec<Button>)> = Vec::new();
        for &(action, button) in &self.bindings {
            match actions.iter_mut().find(|(other, _)| *other == action) {
                Some((_, buttons)) => buttons.push(button),
                None => actions.push((action, vec![button])),
            }
        }
        actions
    }

    pub fn with_keys(mut self, action: &str, keys: &[Key]) -> Self {
        keys.iter().for_each(|&key| self.bind(action, Button::Key(key)));
        self
    }

    /// Whether `event` presses one of the action's buttons.
    pub fn is_action_press(&self, event: &InputEvent, action: impl Into<Symbol>) -> bool {
        matches!(event, InputEvent::Button { button, pressed: true } if self.any(action, &[*button]))
    }

    fn any(&self, action: impl Into<Symbol>, buttons: &[Button]) -> bool {
        let action = action.into();
        self.bindings.iter().any(|(bound, button)| *bound == action && buttons.contains(button))
    }
}

/// What is held down, as of the last event.
pub struct Input {
    map: InputMap,
    held: Vec<Button>,
    /// Frames and physics steps each see a press once, even one released before they ran.
    pressed_since_frame: Vec<Button>,
    pressed_since_step: Vec<Button>,
    in_physics_step: bool,
    mouse_position: DVec2,
    sticks: [DVec2; 2],
    pub(crate) handled: bool,
}

impl Input {
    pub(crate) fn new(map: InputMap) -> Self {
        let buttons = || Vec::with_capacity(16);
        Self {
            map,
            held: buttons(),
            pressed_since_frame: buttons(),
            pressed_since_step: buttons(),
            in_physics_step: false,
            mouse_position: DVec2::ZERO,
            sticks: [DVec2::ZERO; 2],
            handled: false,
        }
    }

    pub fn map(&self) -> &InputMap {
        &self.map
    }

    pub fn held(&self) -> &[Button] {
        &self.held
    }

    pub fn mouse_position(&self) -> DVec2 {
        self.mouse_position
    }

    pub fn action_pressed(&self, action: impl Into<Symbol>) -> bool {
        self.map.any(action, &self.held)
    }

    /// Whether it was pressed since the last frame or, in `physics_process`, the last step.
    pub fn action_just_pressed(&self, action: impl Into<Symbol>) -> bool {
        let since =
            if self.in_physics_step { &self.pressed_since_step } else { &self.pressed_since_frame };
        self.map.any(action, since)
    }

    /// Where a stick leans, with no dead zone taken off.
    pub fn stick(&self, stick: Stick) -> DVec2 {
        self.sticks[stick as usize]
    }

    /// How hard an action is pressed, from 0 to 1. Only a stick gives what lies between.
    pub fn strength(&self, action: impl Into<Symbol>) -> f64 {
        let action = action.into();
        let held = self.held.iter().filter(|button| self.map.any(action, &[**button]));
        let strengths = held.map(|button| match *button {
            Button::Stick(direction) => self.lean(direction),
            _ => 1.0,
        });
        strengths.fold(0.0, f64::max)
    }

    /// From -1 to 1, by two opposed actions.
    pub fn axis(&self, negative: impl Into<Symbol>, positive: impl Into<Symbol>) -> f64 {
        self.strength(positive) - self.strength(negative)
    }

    /// A direction by four actions. It is never longer than 1, so a diagonal is no faster.
    pub fn vector<S: Into<Symbol>>(&self, left: S, right: S, up: S, down: S) -> DVec2 {
        DVec2::new(self.axis(left, right), self.axis(up, down)).clamp_length_max(1.0)
    }

    /// 0 up to the dead zone's edge, and from there evenly to 1.
    fn lean(&self, direction: StickDirection) -> f64 {
        let (along, dead) =
            (self.stick(direction.stick()).dot(direction.unit()), self.map.dead_zone);
        if along > dead { ((along - dead) / (1.0 - dead)).min(1.0) } else { 0.0 }
    }

    /// The press or release that brings a direction's button into line with its stick.
    pub(crate) fn stick_change(&self, direction: StickDirection) -> Option<InputEvent> {
        let (button, pressed) = (Button::Stick(direction), self.lean(direction) > 0.0);
        (pressed != self.held.contains(&button)).then_some(InputEvent::Button { button, pressed })
    }

    pub(crate) fn bind_if_unbound(
        &mut self,
        action: Symbol,
        buttons: impl Iterator<Item = Button>,
    ) {
        if !self.map.bindings.iter().any(|(bound, _)| *bound == action) {
            buttons.for_each(|button| self.map.bind(action, button));
        }
    }

    pub(crate) fn record(&mut self, event: &InputEvent) {
        match *event {
            InputEvent::Button { button, pressed: true } if !self.held.contains(&button) => {
                self.held.push(button);
                self.pressed_since_frame.push(button);
                self.pressed_since_step.push(button);
            }
            InputEvent::Button { button, pressed: false } => self.held.retain(|b| *b != button),
            InputEvent::MouseMoved(position) => self.mouse_position = position,
            InputEvent::Stick { stick, position } => self.sticks[stick as usize] = position,
            InputEvent::Button { .. } | InputEvent::Wheel(_) | InputEvent::Text(_) => {}
        }
    }

    pub(crate) fn begin_physics_step(&mut self) {
        self.in_physics_step = true;
    }

    pub(crate) fn end_physics_step(&mut self) {
        self.in_physics_step = false;
        self.pressed_since_step.clear();
    }

    pub(crate) fn end_frame(&mut self) {
        self.pressed_since_frame.clear();
    }
}
