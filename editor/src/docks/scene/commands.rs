//! The commands that act on the selected nodes.

use egui::Key;
use pyssel::Result;

use self::NodeCommand::*;
use super::SceneDock;
use crate::commands::Command::Node;
use crate::commands::{CTRL, CTRL_SHIFT, Menu, PLAIN, Row};
use crate::dialogs;
use crate::icons::Icon;
use crate::shell::{Line, Severity, Shell};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::EnumIter)]
pub enum NodeCommand {
    AddNode,
    InstanceScene,
    Rename,
    Duplicate,
    Delete,
    MoveUp,
    MoveDown,
    Lock,
    Unlock,
    SelectAll,
}

impl NodeCommand {
    pub const MENU: Menu = &[
        &[Node(AddNode), Node(InstanceScene)],
        &[Node(Rename), Node(Duplicate), Node(MoveUp), Node(MoveDown), Node(Lock), Node(Unlock)],
        &[Node(SelectAll)],
        &[Node(Delete)],
    ];

    #[rustfmt::skip]
    pub fn describe(self) -> Row {
        match self {
            Self::AddNode => ("Add Node…", Icon::Plus, Some((CTRL, Key::A))),
            Self::InstanceScene => ("Instance Scene…", Icon::Link, Some((CTRL_SHIFT, Key::A))),
            Self::Rename => ("Rename", Icon::Pencil, Some((PLAIN, Key::F2))),
            Self::Duplicate => ("Duplicate", Icon::Copy, Some((CTRL, Key::D))),
            Self::Delete => ("Delete", Icon::Trash2, Some((PLAIN, Key::Delete))),
            Self::MoveUp => ("Move Up", Icon::ArrowUp, Some((CTRL, Key::ArrowUp))),
            Self::MoveDown => ("Move Down", Icon::ArrowDown, Some((CTRL, Key::ArrowDown))),
            Self::Lock => ("Lock", Icon::Lock, Some((CTRL, Key::L))),
            Self::Unlock => ("Unlock", Icon::LockOpen, Some((CTRL_SHIFT, Key::L))),
            Self::SelectAll => ("Select All", Icon::SquareDashed, None),
        }
    }

    pub fn can_run(self, shell: &Shell) -> bool {
        matches!(self, AddNode | InstanceScene | SelectAll)
            || !shell.workspace.active().selection.is_empty()
    }
}

impl SceneDock {
    pub fn run(&mut self, command: NodeCommand, shell: &mut Shell) -> Result<()> {
        let document = shell.workspace.active_mut();
        match command {
            AddNode => dialogs::add_node(shell),
            InstanceScene => dialogs::instance_scene(shell),
            Rename => self.rename_selected(shell),
            Duplicate => document.duplicate_selection()?,
            Delete => {
                let text = match document.delete_selection()? {
                    0 => return Ok(()),
                    1 => "Deleted, and cleared another node's reference to it".into(),
                    count => {
                        format!("Deleted, and cleared the references to it in {count} other nodes")
                    }
                };
                shell.notice = Some(Line::new(Severity::Warning, text));
            }
            MoveUp | MoveDown => document.shift_selection(command == MoveDown)?,
            Lock | Unlock => {
                let selected = document.selection.ids().to_vec();
                document.set_locked(&selected, command == Lock)?;
            }
            SelectAll => document.select_all(),
        }
        Ok(())
    }
}
