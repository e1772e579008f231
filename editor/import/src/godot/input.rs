//! Godot's input events as our buttons.

use pyssel_scene::{Button, GamepadButton, InputMap, Key, MouseButton, Stick};

use super::text::{Properties, Variant};
use crate::names;

/// Binds an action of `project.godot`. Returns the events that it cannot, in words.
pub fn bind(map: &mut InputMap, action: &str, setting: &Variant) -> Vec<String> {
    let mut lost = Vec::new();
    for event in setting.entry("events").items() {
        let Variant::Object(class, event) = event else { continue };
        match button(class, event) {
            Some(_) if !modifiers(event).is_empty() => lost.push("a key with a modifier".into()),
            Some(button) => map.bind(names::keyword(action), button),
            None => lost.push(format!("an {class} that no button here stands for")),
        }
    }
    lost
}

/// As a button's `shortcut` spells it.
pub fn shortcut(class: &str, event: &Properties) -> Option<String> {
    match button(class, event) {
        Some(Button::Key(key)) => Some(format!("{}{key}", modifiers(event))),
        _ => event.get("action").text().map(|action| names::word(action, "unnamed")),
    }
}

fn modifiers(event: &Properties) -> String {
    let all = [
        (&["ctrl_pressed", "meta_pressed", "command_or_control_autoremap"][..], Key::Control),
        (&["alt_pressed"], Key::Alt),
        (&["shift_pressed"], Key::Shift),
    ];
    let is_held = |names: &[&str]| names.iter().any(|name| event.get(name).flag() == Some(true));
    let held = all.into_iter().filter(|(names, own)| is_held(names) && key(event) != Some(*own));
    held.map(|(_, key)| format!("{key}+")).collect()
}

fn button(class: &str, event: &Properties) -> Option<Button> {
    use GamepadButton::*;
    let index = event.get("button_index").integer().unwrap_or(0);
    Some(match class {
        "InputEventKey" => Button::Key(key(event)?),
        "InputEventMouseButton" => Button::Mouse(match index {
            1 => MouseButton::Left,
            2 => MouseButton::Right,
            3 => MouseButton::Middle,
            _ => return None,
        }),
        "InputEventJoypadButton" => Button::Gamepad(match index {
            0..=3 => [South, East, West, North][index as usize],
            4 => Select,
            6..=10 => {
                [Start, LeftThumb, RightThumb, LeftShoulder, RightShoulder][index as usize - 6]
            }
            11..=14 => [Up, Down, Left, Right][index as usize - 11],
            _ => return None,
        }),
        "InputEventJoypadMotion" => match event.get("axis").integer().unwrap_or(0) {
            axis @ 0..=3 => {
                let (axis, is_forward) = (axis as usize, event.get("axis_value").number()? > 0.0);
                Button::Stick(
                    Stick::BOTH[axis / 2].directions()[axis % 2 * 2 + usize::from(is_forward)],
                )
            }
            4 => Button::Gamepad(LeftTrigger),
            5 => Button::Gamepad(RightTrigger),
            _ => return None,
        },
        _ => return None,
    })
}

fn key(event: &Properties) -> Option<Key> {
    use Key::*;
    /// Keys that type nothing are counted from here. The others are their characters.
    const SPECIAL: i64 = 1 << 22;
    let codes = ["physical_keycode", "keycode", "key_label"].map(|name| event.get(name).integer());
    let code = codes.into_iter().flatten().find(|code| *code > 0)?;
    if code >= SPECIAL {
        return match code - SPECIAL {
            1 => Some(Escape),
            2 => Some(Tab),
            at @ 4..=8 => Some([Backspace, Enter, Enter, Insert, Delete][at as usize - 4]),
            at @ 13..=22 => Some(
                [Home, End, Left, Up, Right, Down, PageUp, PageDown, Shift, Control]
                    [at as usize - 13],
            ),
            24 => Some(Alt),
            at @ 28..=39 => format!("f{}", at - 27).parse().ok(),
            _ => None,
        };
    }
    let marks = [
        Space,
        Minus,
        Equal,
        Comma,
        Period,
        Slash,
        Backslash,
        Semicolon,
        Quote,
        Backquote,
        BracketLeft,
        BracketRight,
    ];
    match char::from(u8::try_from(code).ok()?) {
        digit @ '0'..='9' => format!("digit-{digit}").parse().ok(),
        letter @ 'A'..='Z' => letter.to_ascii_lowercase().to_string().parse().ok(),
        mark => " -=,./\\;'`[]".find(mark).map(|at| marks[at]),
    }
}
