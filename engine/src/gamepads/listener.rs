//! gilrs's events as the engine's.

use std::sync::Weak;
use std::time::Duration;

use gilrs::{Axis, EventType, GilrsBuilder};
use pyssel_scene::{Button, DVec2, GamepadButton, InputEvent, Stick};

/// A thread of its own can wait for a gamepad, so a host that sleeps need not poll.
pub fn start(alive: Weak<()>, send: impl Fn(InputEvent) + Send + 'static) {
    std::thread::spawn(move || {
        // Where the system gives no access to gamepads, a game goes on without them.
        let Ok(mut gilrs) = GilrsBuilder::new().with_force_feedback(false).build() else { return };
        let mut pad = Pad::default();
        while alive.strong_count() > 0 {
            if let Some(event) = gilrs.next_event_blocking(Some(Duration::from_millis(250))) {
                pad.translate(event.event).into_iter().for_each(&send);
            }
        }
    });
}

/// All gamepads, as one.
#[derive(Default)]
struct Pad {
    sticks: [DVec2; 2],
    held: Vec<GamepadButton>,
}

impl Pad {
    fn translate(&mut self, event: EventType) -> Vec<InputEvent> {
        match event {
            EventType::ButtonPressed(own, _) => {
                Vec::from_iter(button(own).map(|b| self.set(b, true)))
            }
            EventType::ButtonReleased(own, _) => {
                Vec::from_iter(button(own).map(|b| self.set(b, false)))
            }
            EventType::AxisChanged(axis, value, _) => Vec::from_iter(self.lean(axis, value.into())),
            // Or the hero would run on for ever.
            EventType::Disconnected => {
                let held = std::mem::take(self).held.into_iter();
                let centred =
                    Stick::BOTH.map(|stick| InputEvent::Stick { stick, position: DVec2::ZERO });
                held.map(|button| self.set(button, false)).chain(centred).collect()
            }
            _ => Vec::new(),
        }
    }

    fn set(&mut self, button: GamepadButton, pressed: bool) -> InputEvent {
        self.held.retain(|held| *held != button);
        self.held.extend(pressed.then_some(button));
        InputEvent::Button { button: Button::Gamepad(button), pressed }
    }

    fn lean(&mut self, axis: Axis, value: f64) -> Option<InputEvent> {
        // gilrs has y upward.
        let (stick, part, value) = match axis {
            Axis::LeftStickX => (Stick::Left, 0, value),
            Axis::LeftStickY => (Stick::Left, 1, -value),
            Axis::RightStickX => (Stick::Right, 0, value),
            Axis::RightStickY => (Stick::Right, 1, -value),
            _ => return None,
        };
        self.sticks[stick as usize][part] = value;
        Some(InputEvent::Stick { stick, position: self.sticks[stick as usize] })
    }
}

fn button(button: gilrs::Button) -> Option<GamepadButton> {
    use gilrs::Button::*;
    Some(match button {
        South => GamepadButton::South,
        East => GamepadButton::East,
        West => GamepadButton::West,
        North => GamepadButton::North,
        DPadLeft => GamepadButton::Left,
        DPadRight => GamepadButton::Right,
        DPadUp => GamepadButton::Up,
        DPadDown => GamepadButton::Down,
        LeftTrigger => GamepadButton::LeftShoulder,
        RightTrigger => GamepadButton::RightShoulder,
        LeftTrigger2 => GamepadButton::LeftTrigger,
        RightTrigger2 => GamepadButton::RightTrigger,
        LeftThumb => GamepadButton::LeftThumb,
        RightThumb => GamepadButton::RightThumb,
        Select => GamepadButton::Select,
        Start => GamepadButton::Start,
        C | Z | Mode | Unknown => return None,
    })
}

#[cfg(test)]
mod tests {
    use pyssel_scene::dvec2;

    use super::*;

    #[test]
    fn axes_join_into_a_stick_and_a_pulled_plug_lets_go_of_everything() {
        let (mut pad, code) = (Pad::default(), gilrs::Button::South.to_nec().unwrap());
        let stick = |x, y| InputEvent::Stick { stick: Stick::Left, position: dvec2(x, y) };
        let south =
            |pressed| InputEvent::Button { button: Button::Gamepad(GamepadButton::South), pressed };
        pad.translate(EventType::AxisChanged(Axis::LeftStickX, 0.5, code));
        assert_eq!(
            pad.translate(EventType::AxisChanged(Axis::LeftStickY, 1.0, code)),
            [stick(0.5, -1.0)]
        );
        assert_eq!(
            pad.translate(EventType::ButtonPressed(gilrs::Button::South, code)),
            [south(true)]
        );
        assert_eq!(pad.translate(EventType::Disconnected)[..2], [south(false), stick(0.0, 0.0)]);
    }
}
