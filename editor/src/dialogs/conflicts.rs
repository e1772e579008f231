//! The bar that tells of merge conflicts, and the dialog that chooses between their sides.

use egui::{AtomExt, Button, RichText, Ui, vec2};
use pyssel::Error;
use pyssel_document::{Choice, Side};

use super::{Dialog, Outcome, buttons};
use crate::commands::Command;
use crate::icons::Icon;
use crate::shell::Shell;
use crate::{theme, widgets};

const ROW_HEIGHT: f32 = 2.0 * theme::ROW_HEIGHT + theme::GAP;
const SIDES: [(Side, &str); 2] = [(Side::Ours, "Ours"), (Side::Theirs, "Theirs")];

#[derive(Default)]
pub struct Conflicts {
    error: Option<Error>,
}

pub fn conflict_bar(ui: &mut Ui, shell: &mut Shell) {
    let count = shell.conflicts().len();
    if count == 0 {
        return;
    }
    let frame = egui::Frame::new().fill(theme::colors().error_ground);
    let bar =
        egui::Panel::top("conflicts").frame(frame.inner_margin(egui::Margin::symmetric(12, 4)));
    bar.show_separator_line(false).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.label(widgets::icon_text((Icon::GitMerge, theme::colors().warning)));
            let plural = if count == 1 { "" } else { "s" };
            let text = format!(
                "A merge has left {count} conflict{plural}. Both sides are kept until you choose."
            );
            ui.colored_label(theme::colors().text_strong, text);
            if ui.button("Choose…").clicked() {
                shell.queue(Command::Conflicts);
            }
        });
    });
}

impl Dialog for Conflicts {
    fn title(&self) -> &str {
        "Merge conflicts"
    }

    fn width(&self) -> f32 {
        620.0
    }

    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Outcome {
        let all = shell.conflicts();
        if all.is_empty() {
            return Outcome::Cancelled;
        }
        ui.weak("Click the value to keep. All other changes of both sides are merged.");
        ui.add_space(theme::GAP);
        let mut chosen = None;
        let list = egui::ScrollArea::vertical().max_height(super::room_for_list(ui, 150.0));
        list.auto_shrink([false, true]).show_rows(ui, ROW_HEIGHT, all.len(), |ui, shown| {
            for index in shown {
                let side = ui.push_id(index, |ui| row(ui, &all[index])).inner;
                chosen = side.map(|side| (index..index + 1, side)).or(chosen.take());
            }
        });
        super::show_error(ui, shell, self.error.as_ref());
        match buttons(ui, &["Close", "All Theirs", "All Ours"]) {
            Some(0) => return Outcome::Cancelled,
            Some(button) => chosen = Some((0..all.len(), SIDES[2 - button].0)),
            None => {}
        }
        if let Some((which, side)) = chosen {
            self.error = shell.choose(&all[which], side).err();
        }
        Outcome::StillOpen
    }
}

fn row(ui: &mut Ui, choice: &Choice) -> Option<Side> {
    let mut chosen = None;
    ui.set_min_height(ROW_HEIGHT);
    let place = if choice.place == "." { "The root" } else { &choice.place };
    let heading = RichText::new(format!("{place}: {}", choice.topic));
    ui.add(egui::Label::new(heading.color(theme::colors().text_strong)).truncate());
    ui.horizontal(|ui| {
        let width = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
        for ((side, name), value) in SIDES.into_iter().zip(&choice.values) {
            let value: String = value.chars().take(600).collect();
            let label =
                (RichText::new(name).weak(), value.as_str().atom_shrink(true), egui::Atom::grow());
            let button = ui.add_sized(vec2(width, 28.0), Button::new(label).gap(8.0).truncate());
            if button.accessible_name(format!("{name}: {value}")).on_hover_text(&value).clicked() {
                chosen = Some(side);
            }
        }
    });
    chosen
}
