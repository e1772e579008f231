//! What keys, menus and the toolbar do to the marked region.

use egui::Ui;
use pyssel::{DVec2, Rect, Result};

use super::{grid_of, mark, marked, shifted};
use crate::commands::Command::View;
use crate::docks::NodeCommand::{self, CopyNodes, CutNodes, Delete, Duplicate};
use crate::shell::{Shell, command_button};
use crate::viewport::ViewCommand::{InsertColumns, InsertRows, RemoveColumns, RemoveRows};

/// Whether a command for the selected nodes is now one for the region.
pub fn takes(command: NodeCommand, shell: &Shell) -> bool {
    matches!(command, CutNodes | CopyNodes | Delete | Duplicate) && marked(shell).is_some()
}

pub fn run_on_nodes(command: NodeCommand, shell: &mut Shell) -> Result<()> {
    let Some(mut area) = marked(shell) else { return Ok(()) };
    let document = shell.workspace.active_mut();
    match command {
        CopyNodes => {
            shell.context.copy_text(document.copy_region(area)?);
            shell.region.last_cut = None;
            shell.inform("Copied the region");
        }
        CutNodes => {
            let cut = shell.region.last_cut.insert(document.cut_region(area)?);
            shell.context.copy_text(cut.text.clone());
        }
        // Not beside itself at once, where it would replace tiles that no one has looked at.
        Duplicate => shell.region.to_paste = Some(document.copy_region(area)?),
        _ => {
            let bereft =
                document.transact("Delete Region", |document| document.delete_region(area))?;
            shell.notice = crate::docks::cleared_references(bereft);
            area = Rect::default();
        }
    }
    mark(shell, area);
    Ok(())
}

/// By that many cells.
pub fn nudge(shell: &mut Shell, area: Rect, steps: DVec2) -> Result<()> {
    let by = steps * grid_of(shell.workspace.active()).step;
    shell.document().transact("Move Region", |document| {
        let slice = document.lift_region(area);
        document.carry(&slice, by)
    })?;
    mark(shell, shifted(area, by));
    Ok(())
}

/// Inserts as many columns or rows as are marked, or with a negative `sign` removes them.
pub fn push(shell: &mut Shell, axis: usize, sign: f64) -> Result<()> {
    let Some(area) = marked(shell) else { return Ok(()) };
    shell.document().finish_gesture();
    shell.document().insert_space(axis, area.min[axis], area.size()[axis] * sign)?;
    mark(shell, if sign < 0.0 { Rect::default() } else { area });
    Ok(())
}

pub fn toolbar(ui: &mut Ui, shell: &mut Shell) {
    shell.region.previewed = None;
    for command in [InsertColumns, InsertRows, RemoveColumns, RemoveRows] {
        let button = ui.scope(|ui| command_button(ui, shell, View(command))).response;
        if ui.rect_contains_pointer(button.rect) {
            shell.region.previewed = command.push();
        }
    }
}
