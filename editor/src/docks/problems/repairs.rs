//! The buttons at the right of a problem's row.

use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{Align, Button, Layout, Rect, Ui, UiBuilder};
use pyssel_document::{Findings, Problem, Repair};
use rustc_hash::FxHashMap;

use super::Entry;
use crate::commands::Command;
use crate::dialogs::{self, Item};
use crate::icons::Icon;
use crate::shell::Shell;
use crate::{theme, widgets};

const MOST_IN_MENU: usize = 6;
/// Ranking candidates among thousands of files takes a while, and the rest of the rows can wait.
const TIME_A_FRAME: Duration = Duration::from_millis(3);

/// Those of the rows that have been in view.
#[derive(Default)]
pub struct Repairs {
    known: FxHashMap<Entry, Rc<[Repair]>>,
    spent: Duration,
}

impl Repairs {
    pub fn begin_frame(&mut self) {
        self.spent = Duration::ZERO;
    }

    pub fn buttons(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        shell: &mut Shell,
        (findings, entry): (&Findings, Entry),
        problems: &[Arc<Problem>],
    ) {
        if !self.known.contains_key(&entry) {
            if self.spent > TIME_A_FRAME {
                return ui.ctx().request_repaint();
            }
            let start = Instant::now();
            self.known.insert(entry, findings.repairs(&shell.workspace, problems).into());
            self.spent += start.elapsed();
        }
        let repairs = self.known[&entry].clone();
        let area = UiBuilder::new().id_salt(entry).max_rect(rect);
        let ui = &mut ui.new_child(area.layout(Layout::right_to_left(Align::Center)));
        ui.spacing_mut().item_spacing.x = 2.0;
        (ui.spacing_mut().interact_size.y, ui.spacing_mut().button_padding.y) =
            (rect.height(), 0.0);
        if problems[0].is_conflict() && ui.button("Choose…").clicked() {
            shell.go_to_problem(&problems[0]);
            shell.queue(Command::Conflicts);
        }
        let Some(best) = repairs.first() else { return };
        let opener = if best.is_likely {
            let (corner, badge) = (
                rect.with_min_x(rect.right() - rect.height()),
                (Icon::ChevronDown, theme::colors().text),
            );
            ui.add_space(rect.height() + 2.0);
            let button = ui.add(Button::new(label(best, problems)).truncate());
            if button.on_hover_text(hint(best, problems)).clicked() {
                shell.repair(problems, best);
            }
            widgets::icon_button_at(
                ui,
                corner,
                egui::Id::unique(("repairs", entry)),
                badge,
                "Other Repairs",
            )
            .on_hover_text("Other repairs")
        } else {
            ui.button(if problems.len() > 1 { "Repair All…" } else { "Repair…" })
        };
        egui::Popup::menu(&opener).show(|ui| menu(ui, shell, &repairs, problems));
    }
}

/// "Remap to pace", or for many "Remap All to pace".
fn label(repair: &Repair, problems: &[Arc<Problem>]) -> String {
    match repair.verb.split_once(' ') {
        _ if problems.len() == 1 => repair.label(),
        Some((verb, "to")) => format!("{verb} All to {}", repair.object),
        Some(_) => format!("{}, in All", repair.verb),
        None => format!("{} All", repair.verb),
    }
}

fn hint(repair: &Repair, problems: &[Arc<Problem>]) -> String {
    format!("{}. One Undo takes it back, in closed files too.", label(repair, problems))
}

fn menu(ui: &mut Ui, shell: &mut Shell, repairs: &Rc<[Repair]>, problems: &[Arc<Problem>]) {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    let (others, removals) = repairs.split_at(repairs.partition_point(|own| !own.removes()));
    let offer = |ui: &mut Ui, shell: &mut Shell, repair: &Repair| {
        if ui.button(label(repair, problems)).clicked() {
            shell.repair(problems, repair);
        }
    };
    others.iter().take(MOST_IN_MENU).for_each(|repair| offer(ui, shell, repair));
    if others.len() > MOST_IN_MENU && ui.button("Another…").clicked() {
        let item = |repair: &Repair| {
            let (badge, name) = ((Icon::Wrench, theme::colors().text_weak), repair.object.clone());
            (Item { badge, name, place: String::new(), about: "" }, repair.clone())
        };
        let (title, problems) = (others[0].verb.into(), problems.to_vec());
        let options = others.iter().map(item).collect();
        dialogs::pick(shell, title, options, move |shell, repair| shell.repair(&problems, &repair));
    }
    if !others.is_empty() && !removals.is_empty() {
        ui.separator();
    }
    removals.iter().for_each(|repair| offer(ui, shell, repair));
}
