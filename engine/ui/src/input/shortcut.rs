//! A shortcut is the name of an action, or a key with its modifiers, as "control+shift+s".

use pyssel_scene::{Button, InputEvent, Key, Tree};

use crate::control::Event;

const MODIFIERS: [Key; 3] = [Key::Control, Key::Shift, Key::Alt];

pub(crate) fn is_pressed(tree: &Tree, shortcut: &str, event: &Event) -> bool {
    if shortcut.is_empty() || !event.is_press() {
        return false;
    }
    let is_held = |key| tree.input().held().contains(&Button::Key(key));
    tree.input().map().is_action_press(&event.input, shortcut)
        || chord(shortcut).is_some_and(|(key, modifiers)| {
            event.input == InputEvent::key(key, true) && modifiers == MODIFIERS.map(is_held)
        })
}

pub(crate) fn warning(tree: &Tree, shortcut: &str) -> (bool, &'static str) {
    let is_action = || tree.input().map().actions().iter().any(|(name, _)| name.name() == shortcut);
    let is_unknown = !shortcut.is_empty() && chord(shortcut).is_none() && !is_action();
    (
        is_unknown,
        "Its Shortcut is neither an action of the input map nor a key, such as \"control+s\".",
    )
}

fn chord(shortcut: &str) -> Option<(Key, [bool; 3])> {
    let mut keys = shortcut.rsplit('+').map(|name| name.trim().parse::<Key>().ok());
    let (key, mut modifiers) = (keys.next()??, [false; 3]);
    for modifier in keys {
        modifiers[MODIFIERS.iter().position(|known| Some(*known) == modifier)?] = true;
    }
    Some((key, modifiers))
}
