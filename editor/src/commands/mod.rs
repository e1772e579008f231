//! Every command, with its name, icon and key. Menus, toolbars and shortcuts all read this.

mod keymap;
mod spelling;

use egui::{Key, KeyboardShortcut, Modifiers};
pub use keymap::{Keymap, clipboard_key, shortcut_of};
use strum::{EnumIter, IntoEnumIterator};

use crate::docks::NodeCommand;
use crate::icons::Icon;
use crate::play::PlayCommand;
use crate::shell::Shell;
use crate::tiles::TileCommand;
use crate::viewport::ViewCommand;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, EnumIter)]
pub enum Command {
    NewScene,
    NewMenuScene,
    OpenScene,
    QuickOpen,
    Import,
    Save,
    SaveAs,
    SaveAll,
    Close,
    Reopen,

    NextScene,
    PreviousScene,
    NewClass,
    RenameMember,
    OpenOutside,
    Find,
    NewProject,
    OpenProject,
    RecentProjects,
    ProjectSettings,
    Conflicts,
    Export,
    RefreshFiles,

    Quit,

    Undo,
    Redo,

    Palette,
    ClassReference,
    Preferences,
    LightTheme,
    ResetLayout,

    #[strum(disabled)]
    Play(PlayCommand),
    #[strum(disabled)]
    Node(NodeCommand),
    #[strum(disabled)]
    View(ViewCommand),
    #[strum(disabled)]
    Tile(TileCommand),
}

pub const PLAIN: Modifiers = Modifiers::NONE;
pub const SHIFT: Modifiers = Modifiers::SHIFT;
pub const CTRL: Modifiers = Modifiers::COMMAND;
pub const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);

pub struct Description {
    pub label: &'static str,
    pub icon: Icon,
    /// Unless the user has changed it: see [`Keymap`].
    pub shortcut: Option<KeyboardShortcut>,
}

/// Who has the keyboard, which decides the shortcuts that work.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Keyboard {
    Editor,
    /// As `Editor`, but a list or a menu has the arrow keys.
    List,
    TextField,
    Game,
    /// A dialog is open over a running game.
    Dialog,
}

/// A command's label, its icon and its default key.
pub type Row = (&'static str, Icon, Option<(Modifiers, Key)>);

/// Groups of commands, with a line between groups.
pub type Menu = &'static [&'static [Command]];

impl Command {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::iter()
            .chain(PlayCommand::iter().map(Self::Play))
            .chain(NodeCommand::iter().map(Self::Node))
            .chain(ViewCommand::iter().map(Self::View))
            .chain(TileCommand::iter().map(Self::Tile))
    }

    #[rustfmt::skip]
    pub fn describe(self) -> Description {
        let (label, icon, keys) = match self {
            Self::NewScene => ("New Scene", Icon::FilePlus, Some((CTRL, Key::N))),
            Self::NewMenuScene => ("New Menu Scene", Icon::SquareDashed, None),
            Self::OpenScene => ("Open Scene…", Icon::FolderOpen, Some((CTRL, Key::O))),
            Self::QuickOpen => ("Quick Open…", Icon::Search, Some((CTRL, Key::P))),
            Self::Import => ("Import…", Icon::Import, None),
            Self::Save => ("Save", Icon::Save, Some((CTRL, Key::S))),
            Self::SaveAs => ("Save As…", Icon::FilePen, Some((CTRL_SHIFT, Key::S))),
            Self::SaveAll => ("Save All", Icon::SaveAll, Some((CTRL_SHIFT.plus(Modifiers::ALT), Key::S))),
            Self::Reopen => ("Reopen Closed File", Icon::History, Some((CTRL_SHIFT, Key::T))),
            Self::Close => ("Close", Icon::X, Some((CTRL, Key::W))),
            Self::NextScene => ("Next Scene", Icon::ArrowRight, Some((Modifiers::CTRL, Key::Tab))),
            Self::PreviousScene => ("Previous Scene", Icon::ArrowLeft, Some((Modifiers::CTRL.plus(SHIFT), Key::Tab))),
            Self::NewClass => ("New Class…", Icon::Braces, None),
            Self::RenameMember => ("Rename Class or Property…", Icon::TextCursorInput, None),
            Self::OpenOutside => ("Open in Outside Editor", Icon::ExternalLink, None),
            Self::Find => ("Find in Script", Icon::Search, Some((CTRL, Key::F))),
            Self::NewProject => ("New Project…", Icon::FolderPlus, None),
            Self::OpenProject => ("Open Project…", Icon::Folder, None),
            Self::RecentProjects => ("Recent Projects…", Icon::FolderClock, None),
            Self::ProjectSettings => ("Project Settings…", Icon::Settings, None),
            Self::Conflicts => ("Merge Conflicts…", Icon::GitMerge, None),
            Self::Export => ("Export…", Icon::Package, None),
            Self::RefreshFiles => ("Refresh Files", Icon::RefreshCw, None),
            Self::Quit => ("Quit", Icon::LogOut, Some((CTRL, Key::Q))),

            Self::Undo => ("Undo", Icon::Undo2, Some((CTRL, Key::Z))),
            Self::Redo => ("Redo", Icon::Redo2, Some((CTRL_SHIFT, Key::Z))),

            Self::Palette => ("Command Palette…", Icon::Command, Some((CTRL_SHIFT, Key::P))),
            Self::ClassReference => ("Class Reference", Icon::BookOpen, Some((PLAIN, Key::F1))),
            Self::Preferences => ("Preferences…", Icon::SlidersHorizontal, Some((CTRL, Key::Comma))),
            Self::LightTheme => ("Light Theme", Icon::Sun, None),
            Self::ResetLayout => ("Reset Layout", Icon::LayoutDashboard, None),

            Self::Play(command) => command.describe(),
            Self::Node(command) => command.describe(),
            Self::View(command) => command.describe(),
            Self::Tile(command) => command.describe(),
        };
        Description { label, icon, shortcut: keys.map(|(modifiers, key)| KeyboardShortcut::new(modifiers, key)) }
    }

    /// Painting has keys of its own, which come before the same ones of other commands.
    pub fn is_for_painting(self) -> bool {
        matches!(self, Self::Tile(_))
    }

    /// Its label, without the dots that promise a dialog.
    pub fn name(self) -> &'static str {
        self.describe().label.trim_end_matches('…')
    }

    /// Its key as this system writes it, or nothing.
    pub fn keys(self, context: &egui::Context) -> String {
        let keys = Keymap::with_installed(context, |keymap| keymap.shortcut(self));
        keys.map(|keys| with_signs(&context.format_shortcut(&keys))).unwrap_or_default()
    }

    /// Its name with its key, for a tooltip.
    pub fn hint(self, context: &egui::Context) -> String {
        match self.keys(context) {
            keys if keys.is_empty() => self.name().into(),
            keys => format!("{}  ({keys})", self.name()),
        }
    }

    /// Takes the commands whose keys were pressed out of this frame's input.
    pub fn take_pressed(shell: &Shell, keyboard: Keyboard) -> Vec<Self> {
        let (context, mut pressed) = (&shell.context, Vec::new());
        context.input_mut(|input| {
            input.events.retain(|event| {
                let egui::Event::Key { key, pressed: true, modifiers, .. } = event else {
                    return true;
                };
                let is_pressed = |keys: KeyboardShortcut| {
                    keys.logical_key == *key && modifiers.matches_exact(keys.modifiers)
                };
                // Whatever they are bound to, these belong to a field or a game that has the keyboard.
                let is_function_key = (Key::F1..=Key::F35).contains(key);
                if matches!(keyboard, Keyboard::TextField | Keyboard::Game | Keyboard::Dialog)
                    && !(modifiers.command || modifiers.ctrl || is_function_key)
                {
                    return true;
                }
                let found = Self::bound_to(shell, is_pressed).filter(|c| c.works_with(keyboard));
                // The game may have the player holding Shift or Ctrl.
                let found = found.or_else(|| {
                    let plain =
                        Self::bound_to(shell, |keys| keys == KeyboardShortcut::new(PLAIN, *key));
                    plain.filter(|c| is_function_key && c.works_with(Keyboard::Dialog))
                });
                pressed.extend(found);
                found.is_none()
            });
        });
        pressed
    }

    /// The command that a key has just now.
    pub fn bound_to(shell: &Shell, is_key: impl Fn(KeyboardShortcut) -> bool) -> Option<Self> {
        let painting = TileCommand::iter().filter(|own| own.has_key(shell)).map(Self::Tile);
        let mut commands = painting.chain(Self::all().filter(|other| !other.is_for_painting()));
        let found =
            commands.find(|&command| shell.settings.keys.shortcut(command).is_some_and(&is_key));
        // Redo's other usual key, unless that has been given away.
        found.or(is_key(KeyboardShortcut::new(CTRL, Key::Y)).then_some(Self::Redo))
    }

    fn works_with(self, keyboard: Keyboard) -> bool {
        use Command::*;
        match self {
            Play(command) if command.always_works() => true,
            _ if keyboard == Keyboard::Dialog => false,
            Play(_) | Save | Quit => true,
            NewScene | OpenScene | QuickOpen | SaveAs | SaveAll | Close | Reopen | Find
            | Palette | Preferences | ClassReference => keyboard != Keyboard::Game,
            View(command) if command.is_nudge() => keyboard == Keyboard::Editor,
            _ => matches!(keyboard, Keyboard::Editor | Keyboard::List),
        }
    }
}

/// A shortcut as egui writes it, with the signs that are on the keys in place of their names.
pub fn with_signs(shortcut: &str) -> String {
    shortcut.replace("Quote", "'").replace("Comma", ",")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_commands_share_a_key() {
        for command in Command::all() {
            let Some(keys) = command.describe().shortcut else { continue };
            let sharers: Vec<_> = Command::all()
                .filter(|other| {
                    other.describe().shortcut == Some(keys)
                        && other.is_for_painting() == command.is_for_painting()
                })
                .collect();
            assert_eq!(sharers, [command]);
        }
    }
}
