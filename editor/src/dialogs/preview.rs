//! What a change would do to each file, shown before it is made; and the card that offers one.

use egui::Ui;
use pyssel::ProjectPath;
use pyssel_document::{Listed, Plan};

use super::{Action, Dialog, Outcome, buttons, open};
use crate::icons::{self, Icon};
use crate::shell::Shell;
use crate::theme;
use crate::widgets::{self, Row, count_of};

/// A question, over a list of files.
pub struct Listing {
    pub title: String,
    pub text: String,
    pub files: Vec<Listed>,
    /// Under a heading of their own.
    pub warnings: Vec<Listed>,
    /// The buttons. Escape gives the last.
    pub answers: Vec<(&'static str, Action)>,
}

struct Preview {
    listing: Listing,
    /// Each as its file among the files and warnings, and its line there. `None` is the heading.
    rows: Vec<Option<(usize, Option<usize>)>>,
}

pub fn show_listing(shell: &mut Shell, listing: Listing) {
    let mut rows = Vec::new();
    for (index, listed) in listing.files.iter().chain(&listing.warnings).enumerate() {
        rows.extend((index == listing.files.len()).then_some(None));
        let lines = std::iter::once(None).chain((0..listed.lines.len()).map(Some));
        rows.extend(lines.map(|line| Some((index, line))));
    }
    open(shell, Preview { listing, rows });
    shell.context.request_repaint();
}

/// `follows_step` says that the plan goes with the active scene's last step, which Cancel undoes.
pub fn preview(shell: &mut Shell, plan: Plan, follows_step: bool) {
    let (title, files, warnings) = (plan.label.clone(), plan.files.clone(), plan.warnings.clone());
    let text = match files.len() {
        0 => "No file needs a change.".into(),
        count => {
            format!("This changes {}, all or none. Undo takes it back.", count_of(count, "file"))
        }
    };
    let cancel = move |shell: &mut Shell| {
        if follows_step {
            shell.undo_node_moves();
        }
    };
    let apply = move |shell: &mut Shell| {
        if !shell.apply_plan(plan) {
            cancel(shell);
        }
    };
    let mut answers: Vec<(_, Action)> = vec![("Apply", Box::new(apply))];
    if follows_step {
        answers.push(("Only Here", Box::new(|_| {})));
    }
    answers.push(("Cancel", Box::new(cancel)));
    show_listing(shell, Listing { title, text, files, warnings, answers });
}

impl Dialog for Preview {
    fn title(&self) -> &str {
        &self.listing.title
    }

    fn width(&self) -> f32 {
        if self.rows.is_empty() { 440.0 } else { 620.0 }
    }

    fn is_costly_to_lose(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Outcome {
        ui.label(&self.listing.text);
        if !self.rows.is_empty() {
            ui.add_space(theme::GAP);
            let height =
                (self.rows.len() as f32 * theme::ROW_HEIGHT).min(super::room_for_list(ui, 150.0));
            ui.allocate_ui(egui::vec2(ui.available_width(), height), |ui| {
                ui.set_min_height(height);
                widgets::row_list(ui, self.rows.len(), None, |ui, index| {
                    self.row(ui, shell, index)
                });
            });
        }
        let answers = &mut self.listing.answers;
        let escaped =
            ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::Escape));
        let pressed = buttons(ui, &Vec::from_iter(answers.iter().map(|answer| answer.0)));
        match pressed.or(escaped.then(|| answers.len() - 1)) {
            Some(index) => Outcome::Done(answers.swap_remove(index).1),
            None => Outcome::StillOpen,
        }
    }
}

impl Preview {
    fn row(&self, ui: &mut Ui, shell: &Shell, index: usize) {
        let (id, colors, Listing { files, warnings, .. }) =
            (ui.scope_id().with(index), theme::colors(), &self.listing);
        let Some((file, line)) = self.rows[index] else {
            Row::new(id, (Icon::TriangleAlert, colors.warning), "Not changed, and worth a look:")
                .show(ui);
            return;
        };
        let listed = files.get(file).unwrap_or_else(|| &warnings[file - files.len()]);
        let registry = shell.workspace.library().registry();
        let row = match (line, ProjectPath::new(&listed.title)) {
            (None, Ok(path)) => Row::new(id, icons::of_file(&path, registry), &listed.title),
            _ => {
                let text = line.map_or(&listed.title, |line| &listed.lines[line]);
                Row { depth: 1, ..Row::new(id, (Icon::Dot, colors.text_weak), text) }
            }
        };
        let (text, shown) = (row.text, row.show(ui));
        if shown.text_end > shown.text_rect.right() - 24.0 {
            shown.response.on_hover_text(text);
        }
    }
}

/// It comes unasked, so it floats in a corner: it takes no keys, and shifts nothing under the pointer.
pub fn offer_card(context: &egui::Context, shell: &mut Shell) {
    let Some(offer) = shell.refactoring.offers.first().cloned() else { return };
    let area = egui::Area::new(egui::Id::unique("offer"))
        .anchor(egui::Align2::RIGHT_BOTTOM, [-12.0, -34.0]);
    area.show(context, |ui| {
        let stroke = egui::Stroke::new(1.0, theme::colors().accent);
        egui::Frame::window(ui.style()).stroke(stroke).show(ui, |ui| {
            ui.set_width(290.0);
            ui.colored_label(theme::colors().text_strong, &offer.text);
            ui.add_space(theme::GAP);
            ui.horizontal(|ui| {
                for (label, is_taken) in [(offer.verb, true), ("Not Now", false)] {
                    if ui.button(label).clicked() {
                        let answered = shell.answer_offer(is_taken);
                        shell.report(answered);
                    }
                }
            });
        });
    });
}
