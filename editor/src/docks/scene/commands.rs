//! The commands that act on the selected nodes.

use egui::Key;
use pyssel::{RecordId, RecordKind, Result, refuse};
use pyssel_document::Document;

use self::NodeCommand::*;
use super::{SceneDock, bulk_rename, questions};
use crate::commands::Command::Node;
use crate::commands::{CTRL, CTRL_SHIFT, Menu, PLAIN, Row, SHIFT};
use crate::dialogs;
use crate::icons::Icon;
use crate::shell::{Line, Severity, Shell};
use crate::viewport::region;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::EnumIter)]
pub enum NodeCommand {
    AddNode,
    InstanceScene,
    NewInheritedScene,
    CutNodes,
    CopyNodes,
    PasteNodes,
    Duplicate,
    Delete,
    SelectAll,
    Rename,
    BulkRename,
    ChangeClass,
    MoveUp,
    MoveDown,
    MakeRoot,
    Lock,
    Unlock,
    Group,
    Ungroup,
    SaveBranch,
    EditableChildren,
    MakeLocal,
}

impl NodeCommand {
    #[rustfmt::skip]
    pub const MENU: Menu = &[
        &[Node(AddNode), Node(InstanceScene), Node(NewInheritedScene)],
        &[Node(CutNodes), Node(CopyNodes), Node(PasteNodes), Node(Duplicate), Node(Delete), Node(SelectAll)],
        &[Node(Rename), Node(BulkRename), Node(ChangeClass), Node(MoveUp), Node(MoveDown), Node(MakeRoot)],
        &[Node(Lock), Node(Unlock), Node(Group), Node(Ungroup)],
        &[Node(SaveBranch), Node(EditableChildren), Node(MakeLocal)],
    ];

    /// For a click on no node.
    pub(super) const GROUND_MENU: Menu =
        &[&[Node(AddNode), Node(InstanceScene)], &[Node(PasteNodes), Node(SelectAll)]];

    #[rustfmt::skip]
    pub fn describe(self) -> Row {
        match self {
            AddNode => ("Add Node…", Icon::Plus, Some((CTRL, Key::A))),
            InstanceScene => ("Instance Scene…", Icon::Link, Some((CTRL_SHIFT, Key::A))),
            NewInheritedScene => ("New Inherited Scene…", Icon::GitFork, Some((CTRL_SHIFT, Key::N))),
            CutNodes => ("Cut", Icon::Scissors, Some((CTRL, Key::X))),
            CopyNodes => ("Copy", Icon::Copy, Some((CTRL, Key::C))),
            PasteNodes => ("Paste", Icon::ClipboardPaste, Some((CTRL, Key::V))),
            Duplicate => ("Duplicate", Icon::CopyPlus, Some((CTRL, Key::D))),
            Delete => ("Delete", Icon::Trash2, Some((PLAIN, Key::Delete))),
            SelectAll => ("Select All", Icon::SquareDashed, None),
            Rename => ("Rename", Icon::Pencil, Some((PLAIN, Key::F2))),
            BulkRename => ("Bulk Rename…", Icon::TextCursorInput, Some((SHIFT, Key::F2))),
            ChangeClass => ("Change Class…", Icon::Replace, None),
            MoveUp => ("Move Up", Icon::ArrowUp, Some((CTRL, Key::ArrowUp))),
            MoveDown => ("Move Down", Icon::ArrowDown, Some((CTRL, Key::ArrowDown))),
            MakeRoot => ("Make Root", Icon::Crown, None),
            Lock => ("Lock", Icon::Lock, Some((CTRL, Key::L))),
            Unlock => ("Unlock", Icon::LockOpen, Some((CTRL_SHIFT, Key::L))),
            Group => ("Group", Icon::Group, Some((CTRL, Key::G))),
            Ungroup => ("Ungroup", Icon::Ungroup, Some((CTRL_SHIFT, Key::G))),
            SaveBranch => ("Save Branch as Scene…", Icon::PackagePlus, None),
            EditableChildren => ("Editable Children", Icon::ListTree, None),
            MakeLocal => ("Make Local", Icon::Unlink, None),
        }
    }

    pub fn obstacle(self, shell: &Shell) -> Option<&'static str> {
        let document = shell.workspace.active();
        let is_instance =
            |&id: &RecordId| matches!(document.records()[id].kind, RecordKind::Instance(_));
        match self {
            AddNode | InstanceScene | NewInheritedScene | PasteNodes | SelectAll => None,
            EditableChildren | MakeLocal => (!document.selection.ids().iter().any(is_instance))
                .then_some("Select an instance of a scene first."),
            _ => (document.selection.is_empty() && !region::takes(self, shell))
                .then_some("Select a node first."),
        }
    }

    pub fn is_for_files(self, shell: &Shell) -> bool {
        shell.refactoring.files_have_keys && matches!(self, Rename | Duplicate | Delete)
    }

    pub fn is_on(self, shell: &Shell) -> bool {
        let document = shell.workspace.active();
        self == EditableChildren
            && document.selection.last().is_some_and(|id| document.has_editable_children(id))
    }
}

impl SceneDock {
    pub fn run(&mut self, command: NodeCommand, shell: &mut Shell) -> Result<()> {
        if region::takes(command, shell) {
            return region::run_on_nodes(command, shell);
        }
        let is_on = command.is_on(shell);
        let document = shell.workspace.active_mut();
        let selected = document.selection.ids().to_vec();
        match command {
            AddNode => dialogs::add_node(shell),
            InstanceScene => dialogs::instance_scene(shell),
            NewInheritedScene => questions::new_inherited_scene(shell),
            CutNodes => self.cut(shell)?,
            CopyNodes => self.copy(shell)?,
            PasteNodes => self.paste(shell)?,
            Duplicate => document.duplicate_selection()?,
            Delete => shell.notice = cleared_references(document.delete_selection()?),
            SelectAll => document.select_all(),
            Rename => self.rename_selected(shell)?,
            BulkRename => bulk_rename::open(shell)?,
            ChangeClass => questions::change_class(shell)?,
            MoveUp | MoveDown => document.shift_selection(command == MoveDown)?,
            MakeRoot => document.make_root(only_selected(document)?)?,
            Lock | Unlock => document.set_locked(&selected, command == Lock)?,
            Group | Ungroup => document.set_grouped(&selected, command == Group)?,
            SaveBranch => questions::save_branch(shell)?,
            EditableChildren => document.set_editable_children(&selected, !is_on)?,
            MakeLocal => document.make_local()?,
        }
        Ok(())
    }
}

pub(super) fn only_selected(document: &Document) -> Result<RecordId> {
    match *document.selection.ids() {
        [id] => Ok(id),
        ref ids => refuse!("that works on one node, and {} are selected", ids.len()),
    }
}

pub fn cleared_references(holders: usize) -> Option<Line> {
    let text = match holders {
        0 => return None,
        1 => "Deleted, and cleared another node's reference to it".into(),
        _ => format!("Deleted, and cleared the references to it in {holders} other nodes"),
    };
    Some(Line::new(Severity::Warning, text))
}
