//! Above the viewport: a tab for each open scene, then the tools and the zoom.

use egui::{Align, Layout, Rect, Sense, Ui, vec2};
use pyssel_document::DocumentId;

use crate::commands::Command::*;
use crate::icons::Icon;
use crate::shell::{Closing, Shell, command_button};
use crate::{theme, widgets};

pub fn show(ui: &mut Ui, shell: &mut Shell, zoom: f64) {
    ui.spacing_mut().item_spacing.y = 0.0;
    widgets::toolbar(ui, |ui| {
        for command in [SelectTool, MoveTool, RotateTool, ScaleTool, PanTool] {
            command_button(ui, shell, command);
        }
        ui.separator();
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            command_button(ui, shell, FrameSelection);
            command_button(ui, shell, ZoomIn);
            let percent = if zoom < 0.1 {
                format!("{:.1}%", zoom * 100.0)
            } else {
                format!("{:.0}%", zoom * 100.0)
            };
            let button = egui::Button::new(percent)
                .frame_when_inactive(false)
                .min_size(vec2(58.0, theme::ROW_HEIGHT));
            if ui.add(button).on_hover_text(ActualSize.hint(ui.ctx())).clicked() {
                shell.queue(ActualSize);
            }
            command_button(ui, shell, ZoomOut);
            ui.separator();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| scene_tabs(ui, shell));
        });
    });
}

fn scene_tabs(ui: &mut Ui, shell: &mut Shell) {
    let ids: Vec<_> = shell.workspace.documents().iter().map(|document| document.id()).collect();
    // They share the room, so that each stays in sight.
    let widest = ui.available_width() / ids.len() as f32 - ui.spacing().item_spacing.x;
    ids.into_iter().for_each(|id| scene_tab(ui, shell, id, widest));
}

fn scene_tab(ui: &mut Ui, shell: &mut Shell, id: DocumentId, widest: f32) {
    let Some(document) = shell.workspace.document(id) else { return };
    let (title, is_unsaved, is_active) =
        (document.title().to_owned(), document.is_unsaved(), shell.workspace.active().id() == id);
    let text_width = ui.painter().layout_no_wrap(title.clone(), theme::BODY, theme::TEXT).size().x;
    let (rect, response) = ui.allocate_exact_size(
        vec2((text_width + 40.0).min(widest).max(1.0), theme::ROW_HEIGHT + 2.0),
        Sense::CLICK,
    );
    response.widget_info(|| egui::WidgetInfo::selected(egui::Role::Tab, true, is_active, &title));
    let is_hovered = response.contains_pointer();
    if is_active || is_hovered {
        ui.painter().rect_filled(
            rect,
            theme::RADIUS,
            if is_active { theme::CONTROL } else { theme::ROW_HOVER },
        );
    }
    let close =
        Rect::from_center_size(rect.right_center() - vec2(13.0, 0.0), egui::Vec2::splat(18.0));
    let text_rect = rect.with_min_x(rect.left() + 10.0).with_max_x(close.left() - 2.0);
    widgets::paint_text(
        ui,
        text_rect,
        &title,
        theme::BODY,
        if is_active { theme::TEXT_STRONG } else { theme::TEXT_WEAK },
    );
    let response = response
        .on_hover_text(document.path().map_or("Not saved to a file yet", |path| path.as_str()));
    let mut closes = response.middle_clicked();
    if is_unsaved && !is_hovered {
        ui.painter().circle_filled(close.center(), 3.5, theme::WARNING);
    } else if is_active || is_hovered {
        closes |= widgets::icon_button_at(
            ui,
            close,
            response.id.with("close"),
            (Icon::X, theme::TEXT_WEAK),
            &format!("Close {title}"),
        )
        .clicked();
    }
    if closes {
        shell.close(Closing::Scene(id));
    } else if response.clicked() {
        let activated = shell.workspace.activate(id);
        shell.report(activated);
    }
}
