//! Above the viewport: a tab for each open scene, then the tools and the zoom.

use egui::{Align, Layout, Ui, vec2};

use super::ViewCommand::*;
use crate::commands::Command::View;
use crate::shell::{Closing, Shell, command_button};
use crate::tabs::{self, Tab, TabAction};
use crate::{theme, widgets};

pub fn show(ui: &mut Ui, shell: &mut Shell, zoom: f64) {
    ui.spacing_mut().item_spacing.y = 0.0;
    widgets::toolbar(ui, |ui| {
        for command in [SelectTool, MoveTool, RotateTool, ScaleTool, PanTool] {
            command_button(ui, shell, View(command));
        }
        ui.separator();
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            command_button(ui, shell, View(FrameSelection));
            command_button(ui, shell, View(ZoomIn));
            let percent = if zoom < 0.1 {
                format!("{:.1}%", zoom * 100.0)
            } else {
                format!("{:.0}%", zoom * 100.0)
            };
            let button = egui::Button::new(percent)
                .frame_when_inactive(false)
                .min_size(vec2(58.0, theme::ROW_HEIGHT));
            if ui.add(button).on_hover_text(View(ActualSize).hint(ui.ctx())).clicked() {
                shell.queue(View(ActualSize));
            }
            command_button(ui, shell, View(ZoomOut));
            ui.separator();
            scene_tabs(ui, shell);
        });
    });
}

fn scene_tabs(ui: &mut Ui, shell: &mut Shell) {
    let documents = shell.workspace.documents().iter();
    let tabs: Vec<_> =
        documents.map(|d| Tab { id: d.id(), path: d.path(), is_unsaved: d.is_unsaved() }).collect();
    match tabs::show(ui, &tabs, Some(shell.workspace.active().id())) {
        Some((id, TabAction::Activate)) => {
            let activated = shell.workspace.activate(id);
            shell.report(activated);
        }
        Some((id, TabAction::Close)) => shell.close(Closing::File(id)),
        None => {}
    }
}
