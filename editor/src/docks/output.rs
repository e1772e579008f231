//! The Output dock: what the game and the scene's tools print, and what went wrong.

use egui::{Label, Rect, RichText, Ui, vec2};

use crate::icons::Icon;
use crate::shell::Shell;
use crate::{theme, widgets};

const LINE_HEIGHT: f32 = 20.0;

pub fn show(ui: &mut Ui, shell: &mut Shell) {
    let (area, lines) = (ui.available_rect_before_wrap(), shell.log.lines());
    if lines.is_empty() {
        ui.centered_and_justified(|ui| {
            ui.weak("What the game prints, and any problem, shows here.")
        });
        return;
    }
    let margin = egui::Margin { left: 10, right: 34, top: 4, bottom: 4 };
    egui::Frame::new().inner_margin(margin).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = LINE_HEIGHT;
        let list = egui::ScrollArea::vertical()
            .auto_shrink(false)
            .stick_to_bottom(true)
            .min_scrolled_height(0.0);
        list.show_rows(ui, LINE_HEIGHT, lines.len(), |ui, range| {
            for line in lines.range(range) {
                ui.horizontal(|ui| {
                    ui.label(widgets::icon_text(line.severity.badge()));
                    if line.count > 1 {
                        ui.weak(format!("{}×", line.count));
                    }
                    let text =
                        RichText::new(&line.text).monospace().color(line.severity.text_color());
                    ui.add(Label::new(text).truncate().selectable(true));
                });
            }
        });
    });
    let corner = Rect::from_min_size(
        area.right_top() + vec2(-29.0, 3.0),
        egui::Vec2::splat(theme::ROW_HEIGHT),
    );
    let clear = widgets::icon_button_at(
        ui,
        corner,
        ui.scope_id().with("clear"),
        (Icon::Eraser, theme::TEXT_WEAK),
        "Clear Output",
    );
    if clear.on_hover_text("Clear").clicked() {
        shell.log.clear();
    }
}
