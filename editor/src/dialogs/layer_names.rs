//! The page of the project's settings that names the physics layers.

use egui::{TextEdit, Ui};
use pyssel::Project;

use crate::theme;

pub fn show(ui: &mut Ui, project: &mut Project) {
    const ROWS: usize = Project::LAYERS / 2;
    ui.weak("The Inspector offers each layer that has a name. New nodes start on the first five.");
    egui::Grid::new("layers").min_col_width(16.0).spacing([theme::GAP, 6.0]).show(ui, |ui| {
        for row in 0..ROWS {
            for index in [row, row + ROWS] {
                ui.label((index + 1).to_string());
                let field =
                    TextEdit::singleline(&mut project.layer_names[index]).hint_text("Unused");
                ui.add_sized([220.0, 22.0], field).accessible_name(format!("Layer {}", index + 1));
            }
            ui.end_row();
        }
    });
}
