//! Dialogs, one at a time. Each holds what is to be done with its answer.

mod choosers;
mod conflicts;
mod connecting;
mod export_patterns;
mod exporting;
mod file_dialogs;
mod importing;
mod layer_names;
mod picker;
mod preferences;
mod preview;
mod project_settings;
mod prompt;
mod question;
mod renaming;
mod save_test;
mod tunings;
mod working;

pub use choosers::{
    add_node, instance_scene, new_class, node_classes, palette, pick_file, pick_node,
    pick_other_scene, quick_open, recent_projects,
};
pub use conflicts::{Conflicts, conflict_bar};
pub use connecting::{choose_handler, parameters, signals_of};
pub use exporting::export;
pub use file_dialogs::{
    FileDialogs, ask_for_new_project, ask_for_project, ask_for_scene, ask_where_to_save,
    prompt_where_to_save,
};
pub use importing::ask_what_to_import;
pub use picker::{Item, pick};
pub use preferences::Preferences;
pub use preview::{Listing, offer_card, preview, show_listing};
pub use project_settings::ProjectSettings;
pub use prompt::{prompt, prompt_until_accepted};
pub use question::{Answer, ask};
pub use renaming::{rename_in_script, rename_property};
pub use save_test::save_test;
pub use tunings::review_tunings;
pub use working::{Progress, in_background};

use crate::shell::Shell;
use crate::theme;

/// What to do once a dialog has closed.
pub type Action = Box<dyn FnOnce(&mut Shell)>;

/// What a dialog shows under its title.
pub trait Dialog {
    fn title(&self) -> &str;

    fn width(&self) -> f32 {
        440.0
    }

    /// Whether it stays open through a stray click beside it, and keeps the window open.
    fn is_costly_to_lose(&self) -> bool {
        false
    }

    /// Whether it only waits for work to end.
    fn is_work(&self) -> bool {
        false
    }

    /// One that is not still takes all input.
    fn is_visible(&self) -> bool {
        true
    }

    /// For the journal: the project file's text as it was, and as the dialog has changed it.
    fn unsaved_settings(&self) -> Option<[String; 2]> {
        None
    }

    fn show(&mut self, ui: &mut egui::Ui, shell: &mut Shell) -> Outcome;
}

pub enum Outcome {
    StillOpen,
    Cancelled,
    Done(Action),
}

pub fn open(shell: &mut Shell, dialog: impl Dialog + 'static) {
    shell.dialog = Some(Box::new(dialog));
}

pub fn show(context: &egui::Context, shell: &mut Shell) {
    importing::import_dropped_files(shell);
    let Some(mut dialog) = shell.dialog.take() else { return };
    let (title, width) = (dialog.title().to_owned(), dialog.width());
    let id = egui::Id::unique(("dialog", &title));
    let area = egui::Modal::default_area(id)
        .anchor(egui::Align2::CENTER_TOP, [0.0, context.content_rect().height() * 0.14]);
    let (modal, is_visible) = (egui::Modal::new(id).area(area), dialog.is_visible());
    let modal = match is_visible {
        true => modal.frame(egui::Frame::window(&context.global_style())),
        false => modal.frame(egui::Frame::NONE).backdrop_color(egui::Color32::TRANSPARENT),
    };
    let shown = modal.show(context, |ui| {
        if !is_visible {
            ui.set_invisible();
        }
        ui.set_width(width);
        ui.label(egui::RichText::new(title).heading().color(theme::colors().text_strong));
        ui.add_space(theme::GAP);
        dialog.show(ui, shell)
    });
    let is_stray_click = dialog.is_costly_to_lose() && shown.backdrop_response.clicked();
    let dismissed = !is_stray_click && shown.should_close();
    match shown.inner {
        Outcome::StillOpen if !dismissed => {
            // Unless it has opened another.
            shell.dialog.get_or_insert(dialog);
            return;
        }
        Outcome::Done(action) => action(shell),
        Outcome::StillOpen | Outcome::Cancelled => {}
    }
    context.request_repaint();
}

/// The height that a list can have in a small window, where the rest of its dialog needs `others`.
fn room_for_list(ui: &egui::Ui, others: f32) -> f32 {
    (ui.ctx().content_rect().height() * 0.82 - others)
        .clamp(3.0 * theme::ROW_HEIGHT, 11.0 * theme::ROW_HEIGHT)
}

fn show_error(ui: &mut egui::Ui, shell: &Shell, error: Option<&pyssel::Error>) {
    if let Some(error) = error {
        ui.colored_label(theme::colors().error, shell.describe(error));
    }
}

/// The row of buttons at a dialog's foot. The first is the main one, which Enter presses too.
/// Returns the index of the one pressed.
pub fn buttons(ui: &mut egui::Ui, labels: &[&str]) -> Option<usize> {
    ui.add_space(2.0 * theme::GAP);
    let mut pressed = None;
    let size = egui::vec2(ui.available_width(), 28.0);
    ui.allocate_ui_with_layout(size, egui::Layout::right_to_left(egui::Align::Center), |ui| {
        for (index, label) in labels.iter().enumerate() {
            let button = match index {
                0 => egui::Button::new(
                    egui::RichText::new(*label).color(theme::colors().text_strong),
                )
                .fill(theme::colors().selected),
                _ => egui::Button::new(*label),
            };
            if ui.add(button.min_size(egui::vec2(84.0, 28.0))).clicked() {
                pressed = Some(index);
            }
        }
    });
    pressed.or(ui.input(|input| input.key_pressed(egui::Key::Enter)).then_some(0))
}

/// A field that has the keyboard for as long as its dialog is open.
pub fn text_field(ui: &mut egui::Ui, text: &mut String, name: &'static str) -> egui::Response {
    let id = egui::Id::unique(name);
    let field = egui::TextEdit::singleline(text).id(id).hint_text(name);
    // Before it is shown, so that not one key typed straight after the shortcut is lost.
    if !ui.memory(|memory| memory.has_focus(id)) {
        ui.memory_mut(|memory| memory.request_focus(id));
    }
    let response = ui.add(field.desired_width(f32::INFINITY).margin(egui::Margin::symmetric(8, 6)));
    // egui goes on showing the hint in the frame that the first letters come.
    if response.changed() {
        ui.ctx().request_repaint();
    }
    response.accessible_name(name)
}
