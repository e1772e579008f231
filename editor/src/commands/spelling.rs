//! A shortcut as the preferences file has it: "Ctrl+Shift+Z".

use egui::{Key, KeyboardShortcut, Modifiers};

const MODIFIERS: [(&str, Modifiers); 4] = [
    ("Ctrl+", Modifiers::COMMAND),
    ("Control+", Modifiers::CTRL),
    ("Alt+", Modifiers::ALT),
    ("Shift+", Modifiers::SHIFT),
];

pub fn spell(keys: KeyboardShortcut) -> String {
    let Modifiers { command, ctrl, alt, shift, .. } = keys.modifiers;
    let held = MODIFIERS.iter().zip([command, ctrl, alt, shift]).filter(|(_, is_held)| *is_held);
    held.map(|((prefix, _), _)| *prefix).chain([keys.logical_key.name()]).collect()
}

pub fn parse(mut text: &str) -> Option<KeyboardShortcut> {
    let mut modifiers = Modifiers::NONE;
    for (prefix, modifier) in MODIFIERS {
        if let Some(rest) = text.strip_prefix(prefix) {
            (text, modifiers) = (rest, modifiers.plus(modifier));
        }
    }
    Some(KeyboardShortcut::new(modifiers, Key::from_name(text)?))
}
