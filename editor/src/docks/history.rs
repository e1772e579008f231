//! The History dock: the active scene's undo steps. A click goes to the scene as it was after one.

use egui::Ui;

use crate::commands::Command;
use crate::icons::Icon;
use crate::shell::Shell;
use crate::theme;
use crate::widgets::{self, Row};

#[derive(Default)]
pub struct HistoryDock {
    revealed: usize,
}

impl HistoryDock {
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let document = shell.workspace.active();
        let (labels, done) = document.steps();
        if labels.is_empty() {
            return widgets::empty_state(
                ui,
                Icon::History,
                "No edits yet",
                "Each edit of this scene is listed here. Click one to go back to it.",
            );
        }
        let (reveal, mut chosen) =
            ((std::mem::replace(&mut self.revealed, done) != done).then_some(done), None);
        ui.add_space(theme::GAP);
        widgets::row_list(ui, labels.len() + 1, reveal, |ui, index| {
            let (icon, label) = index
                .checked_sub(1)
                .map_or((Icon::Flag, "As it was opened"), |step| (Icon::Dot, labels[step]));
            let row = Row::new(ui.scope_id().with(index), (icon, theme::colors().text_weak), label);
            let row = Row { selected: index == done, dimmed: index > done, ..row }.show(ui);
            let subject = index.checked_sub(1).map_or("", |step| document.step_subject(step));
            let rest = row.text_rect.with_min_x(row.text_end + 8.0);
            widgets::paint_text(ui, rest, subject, theme::SMALL, theme::colors().text_weak);
            if row.response.clicked() {
                chosen = Some(index);
            }
        });
        if let Some(index) = chosen {
            let command = if index < done { Command::Undo } else { Command::Redo };
            (0..index.abs_diff(done)).for_each(|_| shell.queue(command));
        }
    }
}
