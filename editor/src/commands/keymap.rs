//! Which key runs which command: the defaults, and what the user has changed.

use std::collections::BTreeMap;

use egui::{Key, KeyboardShortcut, Modifiers};
use serde::{Deserialize, Serialize};

use super::Command;
use super::spelling::{parse, spell};

/// Holds only the changes, by the command's name, as "Ctrl+Shift+Z" or "" for no key.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Keymap(BTreeMap<String, String>);

impl Keymap {
    /// Makes this the map of a window, whose menus and tooltips read it from egui's memory.
    pub fn install(&self, context: &egui::Context) {
        context.data_mut(|data| data.insert_temp(egui::Id::NULL, self.clone()));
    }

    pub fn with_installed<R>(context: &egui::Context, read: impl FnOnce(&Self) -> R) -> R {
        context.data_mut(|data| read(data.get_temp_mut_or_default(egui::Id::NULL)))
    }

    pub fn shortcut(&self, command: Command) -> Option<KeyboardShortcut> {
        self.0.get(&name(command)).map_or(command.describe().shortcut, |keys| parse(keys))
    }

    pub fn is_changed(&self, command: Command) -> bool {
        self.0.contains_key(&name(command))
    }

    /// Returns the command that had the key, and now has none.
    pub fn bind(&mut self, command: Command, keys: Option<KeyboardShortcut>) -> Option<Command> {
        let holder = Command::all().find(|&other| {
            other != command
                && other.is_for_painting() == command.is_for_painting()
                && keys.is_some()
                && self.shortcut(other) == keys
        });
        holder.into_iter().for_each(|holder| self.set(holder, None));
        self.set(command, keys);
        holder
    }

    fn set(&mut self, command: Command, keys: Option<KeyboardShortcut>) {
        if keys == command.describe().shortcut {
            self.0.remove(&name(command));
        } else {
            self.0.insert(name(command), keys.map(spell).unwrap_or_default());
        }
    }
}

/// A press as a shortcut that means the same on every system: Ctrl is Cmd on macOS.
pub fn shortcut_of(modifiers: Modifiers, key: Key) -> KeyboardShortcut {
    let Modifiers { alt, shift, command, ctrl, .. } = modifiers;
    KeyboardShortcut::new(
        Modifiers { alt, shift, command, ctrl: ctrl && !command, mac_cmd: false },
        key,
    )
}

/// The window turns these keys into events of their own, and tells of no press.
pub fn clipboard_key(event: &egui::Event) -> Option<KeyboardShortcut> {
    let key = match event {
        egui::Event::Cut => Key::X,
        egui::Event::Copy => Key::C,
        egui::Event::Paste(_) => Key::V,
        _ => return None,
    };
    Some(KeyboardShortcut::new(Modifiers::COMMAND, key))
}

fn name(command: Command) -> String {
    format!("{command:?}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_default_key_reads_back_from_its_spelling() {
        for keys in Command::all().filter_map(|command| command.describe().shortcut) {
            assert_eq!(parse(&spell(keys)), Some(keys));
        }
    }
}
