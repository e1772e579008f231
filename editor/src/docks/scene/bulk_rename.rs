//! The dialog that renames every selected node by one pattern, and shows the outcome first.

use egui::{DragValue, TextEdit, Ui, vec2};
use pyssel::{Name, RecordId, Result};
use pyssel_document::{Document, RenamePattern};

use crate::dialogs::{self, Dialog, Outcome};
use crate::icons::{self, Icon};
use crate::shell::Shell;
use crate::{theme, widgets};

const PREVIEW_ROWS: f32 = 7.0;

struct BulkRename {
    title: String,
    pattern: RenamePattern,
    plan: Result<Vec<(RecordId, Name)>>,
    /// The pattern and the scene's revision that `plan` is for.
    planned: Option<(RenamePattern, u64)>,
}

pub fn open(shell: &mut Shell) -> Result<()> {
    let (document, pattern) = (shell.workspace.active(), RenamePattern::default());
    let plan = Ok(document.planned_names(&pattern)?);
    let title = format!("Rename {}", super::selection_in_words(document));
    widgets::select_text(&shell.context, template_id(), 0..pattern.template.len());
    dialogs::open(shell, BulkRename { title, pattern, plan, planned: None });
    Ok(())
}

fn template_id() -> egui::Id {
    egui::Id::unique("name pattern")
}

impl Dialog for BulkRename {
    fn title(&self) -> &str {
        &self.title
    }

    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Outcome {
        let document = shell.workspace.active();
        if ui.memory(|memory| memory.focused().is_none()) {
            ui.memory_mut(|memory| memory.request_focus(template_id()));
        }
        form(ui, &mut self.pattern);
        let now = Some((self.pattern.clone(), document.revision()));
        if self.planned != now {
            (self.plan, self.planned) = (document.planned_names(&self.pattern), now);
        }
        ui.separator();
        let height = PREVIEW_ROWS * theme::ROW_HEIGHT;
        ui.allocate_ui(vec2(ui.available_width(), height), |ui| {
            ui.set_min_height(height);
            match &self.plan {
                Ok(plan) => widgets::row_list(ui, plan.len(), None, |ui, index| {
                    preview_row(ui, document, plan[index].0, &plan[index].1)
                }),
                Err(error) => _ = ui.colored_label(theme::colors().error, shell.describe(error)),
            }
        });
        match dialogs::buttons(ui, &["Rename", "Cancel"]) {
            Some(0) if self.plan.is_ok() => {
                let pattern = self.pattern.clone();
                Outcome::Done(Box::new(move |shell| {
                    let renamed = shell.document().rename_selection(&pattern);
                    shell.report(renamed);
                }))
            }
            Some(1) => Outcome::Cancelled,
            _ => Outcome::StillOpen,
        }
    }
}

fn form(ui: &mut Ui, pattern: &mut RenamePattern) {
    let field = |text| TextEdit::singleline(text).margin(egui::Margin::symmetric(8, 4));
    let grid = egui::Grid::new("rename form").num_columns(2).min_col_width(84.0);
    grid.spacing([theme::GAP, 6.0]).show(ui, |ui| {
        ui.label("New name");
        ui.add(field(&mut pattern.template).id(template_id()).desired_width(f32::INFINITY))
            .accessible_name("Name pattern");
        ui.end_row();
        ui.label("");
        ui.small("{name} is the old name and {n} counts. Also {parent}, {class}.");
        ui.end_row();
        ui.label("Replace");
        ui.horizontal(|ui| {
            let find = field(&mut pattern.find).hint_text("in the old name");
            ui.add(find.desired_width(140.0)).accessible_name("Text to replace");
            ui.label("with");
            ui.add(field(&mut pattern.replacement).desired_width(f32::INFINITY))
                .accessible_name("Replacement");
        });
        ui.end_row();
        ui.label("Count from");
        ui.horizontal(|ui| {
            ui.add(DragValue::new(&mut pattern.first_number)).accessible_name("First number");
            ui.label("with at least");
            ui.add(DragValue::new(&mut pattern.digits).range(1..=9).speed(0.1))
                .accessible_name("Digits");
            ui.label(if pattern.digits == 1 { "digit" } else { "digits" });
        });
        ui.end_row();
    });
}

fn preview_row(ui: &mut Ui, document: &Document, id: RecordId, new: &str) {
    let (colors, old) = (theme::colors(), document.name_of(id));
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), theme::ROW_HEIGHT), egui::Sense::hover());
    response.widget_info(|| {
        egui::WidgetInfo::labeled(egui::Role::Label, true, format!("{old} becomes {new}"))
    });
    let badge = document.mirror().known_class(id).map_or(icons::unknown(), icons::of_class);
    widgets::paint_icon(ui, rect.left_center() + vec2(10.0, 0.0), badge);
    let (left, right) = rect.split_left_right_at_fraction(0.5);
    widgets::paint_text(
        ui,
        left.with_min_x(left.left() + 24.0).with_max_x(left.right() - 14.0),
        old,
        theme::BODY,
        colors.text,
    );
    widgets::paint_icon(ui, rect.center(), (Icon::ArrowRight, colors.text_weak));
    let color = if old == new { colors.text_weak } else { colors.accent };
    widgets::paint_text(ui, right.with_min_x(right.left() + 18.0), new, theme::BODY, color);
}
