//! egui's events as a game's.

use egui::{Event, MouseWheelUnit, PointerButton};
use pyssel::{Button, InputEvent, Key, MouseButton, UVec2, dvec2};

const MOST_PASTED: usize = 1024;
const POINTS_PER_NOTCH: f64 = 40.0;

/// `area` is where the game's viewport, of `size`, is shown.
pub fn translate(event: &Event, area: egui::Rect, size: UVec2) -> Option<InputEvent> {
    match *event {
        Event::Key { key: logical, physical_key, pressed, repeat: false, .. } => {
            Some(InputEvent::key(key(physical_key.unwrap_or(logical))?, pressed))
        }
        Event::PointerButton { pos, button, pressed, .. } if area.contains(pos) || !pressed => {
            let button = match button {
                PointerButton::Primary => MouseButton::Left,
                PointerButton::Secondary => MouseButton::Right,
                PointerButton::Middle => MouseButton::Middle,
                PointerButton::Extra1 | PointerButton::Extra2 => return None,
            };
            Some(InputEvent::Button { button: Button::Mouse(button), pressed })
        }
        Event::PointerMoved(position) => {
            let across = (position - area.min) / area.size();
            Some(InputEvent::MouseMoved(dvec2(across.x.into(), across.y.into()) * size.as_dvec2()))
        }
        Event::MouseWheel { unit, delta, .. } => {
            let per_notch = if unit == MouseWheelUnit::Point { POINTS_PER_NOTCH } else { 1.0 };
            Some(InputEvent::Wheel(dvec2(delta.x.into(), delta.y.into()) / per_notch))
        }
        _ => None,
    }
}

/// The characters that an event types or pastes.
pub fn typed(event: &Event) -> impl Iterator<Item = InputEvent> {
    let text = if let Event::Text(text) | Event::Paste(text) = event { text.as_str() } else { "" };
    text.chars().filter(|letter| !letter.is_control()).take(MOST_PASTED).map(InputEvent::Text)
}

fn key(key: egui::Key) -> Option<Key> {
    use egui::Key::*;
    // Most names differ only in case and hyphens, which the engine's own spelling settles.
    let name = match key {
        ShiftLeft | ShiftRight => "shift",
        ControlLeft | ControlRight => "control",
        AltLeft | AltRight => "alt",
        PageUp => "page-up",
        PageDown => "page-down",
        OpenBracket => "bracket-left",
        CloseBracket => "bracket-right",
        Backtick => "backquote",
        Equals => "equal",
        Num0 | Num1 | Num2 | Num3 | Num4 | Num5 | Num6 | Num7 | Num8 | Num9 => {
            &format!("digit-{}", key.name())
        }
        _ => key.name(),
    };
    name.to_lowercase().parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_reach_the_game_under_the_engines_names() {
        use egui::Key as Egui;
        let pairs = [
            (Egui::ArrowLeft, Key::Left),
            (Egui::W, Key::W),
            (Egui::Num7, Key::Digit7),
            (Egui::F11, Key::F11),
            (Egui::Space, Key::Space),
            (Egui::Semicolon, Key::Semicolon),
            (Egui::ShiftRight, Key::Shift),
            (Egui::PageDown, Key::PageDown),
        ];
        for (theirs, ours) in pairs {
            assert_eq!(key(theirs), Some(ours));
        }
        assert_eq!(key(Egui::BrowserBack), None);
    }
}
