//! The selected files and folders, whether the keys mean them, and dragging them to a folder.

use std::collections::BTreeSet;

use egui::{DragAndDrop, Response, Ui};
use pyssel::{ProjectPath, RecordId, Result, refuse};
use pyssel_document::DocumentId;

use super::listing::{Entry, folder_of};
use super::{FilesDock, actions};
use crate::docks::{DraggedFile, NodeCommand};
use crate::shell::Shell;
use crate::theme;

/// What a drag that starts on a folder carries. Only this dock takes it.
pub(super) struct DraggedEntries;

#[derive(Default)]
pub(super) struct Selection {
    paths: BTreeSet<ProjectPath>,
    last: Option<ProjectPath>,
    /// What the scene had selected when the dock got the keys.
    in_scene: Option<(DocumentId, Option<RecordId>)>,
}

impl Selection {
    pub fn contains(&self, path: &ProjectPath) -> bool {
        self.paths.contains(path)
    }

    pub fn last(&self) -> Option<&ProjectPath> {
        self.last.as_ref().filter(|last| self.contains(last))
    }

    /// Less those that are in a selected folder.
    pub fn tops(&self) -> Vec<ProjectPath> {
        self.paths
            .iter()
            .filter(|path| !folders_above(path).any(|own| self.contains(&own)))
            .cloned()
            .collect()
    }
}

fn folders_above(path: &ProjectPath) -> impl Iterator<Item = ProjectPath> {
    path.as_str().match_indices('/').flat_map(|(end, _)| ProjectPath::new(&path.as_str()[..end]))
}

fn selected_in_scene(shell: &Shell) -> Option<(DocumentId, Option<RecordId>)> {
    Some((shell.workspace.active().id(), shell.workspace.active().selection.last()))
}

fn is_listed(shell: &Shell, path: &ProjectPath) -> bool {
    shell.workspace.files().stamp(path).is_some()
        || shell.workspace.files().folders().contains(path)
}

impl FilesDock {
    pub fn run(&mut self, command: NodeCommand, shell: &mut Shell) -> Result<()> {
        match (command, &self.selection.tops()[..]) {
            (_, []) => refuse!("select a file or a folder first"),
            (NodeCommand::Delete, all) => actions::delete(shell, all.to_vec()),
            (NodeCommand::Duplicate, [only]) => actions::duplicate(shell, only),
            (NodeCommand::Duplicate, _) => refuse!("that works on one file or folder at a time"),
            (_, all) => actions::rename_or_move(shell, all.to_vec()),
        }
    }

    /// A press elsewhere takes the keys away, and so does going to another scene or node.
    pub fn notice_focus(&mut self, shell: &mut Shell) {
        let is_pressed =
            shell.dialog.is_none() && shell.context.input(|input| input.pointer.any_pressed());
        if is_pressed || self.selection.in_scene != selected_in_scene(shell) {
            shell.refactoring.files_have_keys = false;
        }
        self.selection.paths.retain(|path| is_listed(shell, path));
    }

    fn take_keys(&mut self, shell: &mut Shell) {
        (shell.refactoring.files_have_keys, self.selection.in_scene) =
            (true, selected_in_scene(shell));
    }

    pub(super) fn notice_press(&mut self, shell: &mut Shell, ground: &Response) {
        if ground.contains_pointer() && ground.ctx.input(|input| input.pointer.any_pressed()) {
            self.take_keys(shell);
        }
        if ground.clicked() || ground.secondary_clicked() {
            self.selection.paths.clear();
        }
    }

    pub(super) fn notice_click(
        &mut self,
        ui: &Ui,
        shell: &mut Shell,
        row: &Response,
        entries: &[Entry],
        index: usize,
    ) {
        let (path, selection) = (&entries[index].path, &mut self.selection);
        let modifiers = ui.input(|input| input.modifiers);
        let is_grabbed =
            (row.secondary_clicked() || row.drag_started()) && !selection.contains(path);
        let anchor =
            || entries.iter().position(|entry| Some(&entry.path) == selection.last.as_ref());
        if row.clicked()
            && modifiers.shift
            && let Some(anchor) = anchor()
        {
            let range = &entries[anchor.min(index)..=anchor.max(index)];
            selection.paths = range.iter().map(|entry| entry.path.clone()).collect();
        } else if row.clicked() || is_grabbed {
            if !(modifiers.command && row.clicked()) {
                selection.paths.clear();
            }
            if !selection.paths.remove(path) {
                selection.paths.insert(path.clone());
            }
            selection.last = Some(path.clone());
            shell.refactoring.files_to_show.clear();
        }
        // After a drop elsewhere, or an opening, the keys are for what came of it.
        if row.drag_started() || row.double_clicked() && !entries[index].is_folder {
            shell.refactoring.files_have_keys = false;
        }
    }

    /// Selects what has just been made or moved, and returns the row to scroll to.
    pub(super) fn select_awaited(&mut self, shell: &mut Shell) -> Option<ProjectPath> {
        let first =
            shell.refactoring.files_to_show.first().filter(|path| is_listed(shell, path))?.clone();
        self.open_folders.extend(folders_above(&first));
        self.selection.paths = shell.refactoring.files_to_show.drain(..).collect();
        self.selection.last = Some(first.clone());
        self.take_keys(shell);
        Some(first)
    }

    /// `folder` is the one under the pointer, or `None` for the project's own.
    pub(super) fn take_drop(
        &self,
        ui: &Ui,
        shell: &mut Shell,
        folder: Option<ProjectPath>,
        rect: egui::Rect,
    ) {
        let context = ui.ctx();
        if !DragAndDrop::has_payload_of_type::<DraggedFile>(context)
            && !DragAndDrop::has_payload_of_type::<DraggedEntries>(context)
        {
            return;
        }
        let (mut moving, target) =
            (self.selection.tops(), folder.as_ref().map_or("", ProjectPath::as_str));
        let is_into_itself = folder
            .iter()
            .flat_map(|own| folders_above(own).chain([own.clone()]))
            .any(|own| self.selection.contains(&own));
        moving.retain(|path| folder_of(path) != target);
        if moving.is_empty() || is_into_itself {
            return;
        }
        let stroke = egui::Stroke::new(1.5, theme::colors().accent);
        ui.painter().rect_stroke(rect.shrink(1.0), theme::RADIUS, stroke, egui::StrokeKind::Inside);
        if ui.input(|input| input.pointer.any_released()) {
            DragAndDrop::clear_payload(context);
            let moved = actions::move_into(shell, &moving, target);
            shell.report(moved);
        }
    }
}
