//! Input events, and the actions that a project's input map makes of them.

mod key;

use glam::DVec2;

pub use key::{Key, MouseButton};

use crate::Symbol;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Button {
    Key(Key),
    Mouse(MouseButton),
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
}

impl InputEvent {
    pub fn key(key: Key, pressed: bool) -> Self {
        Self::Button { button: Button::Key(key), pressed }
    }
}

/// The buttons that stand for each action, such as `:left`.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct InputMap(Vec<(Symbol, Button)>);

impl InputMap {
    pub fn bind(&mut self, action: impl Into<Symbol>, button: Button) {
        self.0.push((action.into(), button));
    }

    /// Each action with its buttons, in the order that they were first bound.
    pub fn actions(&self) -> Vec<(Symbol, Vec<Button>)> {
        let mut actions: Vec<(Symbol, Vec<Button>)> = Vec::new();
        for &(action, button) in &self.0 {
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
        self.0.iter().any(|(bound, button)| *bound == action && buttons.contains(button))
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

    /// -1, 0 or 1, from two opposed actions.
    pub fn axis(&self, negative: impl Into<Symbol>, positive: impl Into<Symbol>) -> f64 {
        f64::from(self.action_pressed(positive)) - f64::from(self.action_pressed(negative))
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
            InputEvent::Button { .. } | InputEvent::Wheel(_) => {}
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
