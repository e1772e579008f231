//! Above the viewport: a tab for each open scene, and the zoom; then the tools and their options.

use egui::{Align, Layout, Ui, vec2};

use super::Tool;
use super::ViewCommand::{self, *};
use super::brush::BrushStroke;
use crate::commands::Command::{Tile, View};
use crate::commands::Menu;
use crate::icons::Icon;
use crate::shell::{Closing, Shell, command_button, command_menu};
use crate::tabs::{self, Tab, TabAction};
use crate::tiles::TileCommand;
use crate::{theme, widgets};

pub fn show(ui: &mut Ui, shell: &mut Shell, zoom: f64) {
    ui.spacing_mut().item_spacing.y = 0.0;
    widgets::toolbar(ui, |ui| {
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
    widgets::toolbar(ui, |ui| {
        if shell.tool == Tool::Tiles {
            return tile_tools(ui, shell);
        }
        buttons(
            ui,
            shell,
            &[SelectTool, MoveTool, RotateTool, ScaleTool, PanTool, RulerTool, BrushTool, WireTool],
        );
        buttons(ui, shell, &[RegionTool]);
        if TileCommand::Draw.can_run(shell) {
            command_button(ui, shell, Tile(TileCommand::Draw));
        }
        ui.separator();
        buttons(ui, shell, &[PreviewCamera]);
        super::controls::toolbar(ui, shell);
        ui.separator();
        buttons(ui, shell, &[LocalSpace, SmartSnap, GridSnap]);
        menu(ui, shell, Icon::EllipsisVertical, "Snapping", ViewCommand::SNAP_MENU);
        ui.separator();
        if shell.tool == Tool::Brush {
            brush_options(ui, shell);
        } else if shell.tool == Tool::Region {
            super::region::toolbar(ui, shell);
        } else {
            menu(
                ui,
                shell,
                Icon::AlignStartVertical,
                "Align and Distribute",
                ViewCommand::ARRANGE_MENU,
            );
        }
    });
}

fn buttons(ui: &mut Ui, shell: &mut Shell, commands: &[ViewCommand]) {
    commands.iter().for_each(|&command| command_button(ui, shell, View(command)));
}

fn menu(ui: &mut Ui, shell: &mut Shell, icon: Icon, name: &str, menu: Menu) {
    let button =
        widgets::icon_button(ui, (icon, theme::colors().text), name, false).on_hover_text(name);
    egui::Popup::menu(&button).show(|ui| command_menu(ui, shell, menu));
}

fn tile_tools(ui: &mut Ui, shell: &mut Shell) {
    use TileCommand::*;
    buttons(ui, shell, &[SelectTool, RegionTool]);
    let groups: [&[_]; 3] = [
        &[Select, Draw, Line, Rectangle, Fill, Pick, Erase],
        &[TurnLeft, TurnRight, FlipH, FlipV, KeepStamp],
        &[DimOthers, Scatter],
    ];
    for group in groups {
        ui.separator();
        group.iter().for_each(|&command| command_button(ui, shell, Tile(command)));
    }
    if shell.tiles.scatters {
        const NAME: &str = "Part of the cells that are scattered on";
        let mut percent = (shell.tiles.density * 100.0).round();
        let field = egui::DragValue::new(&mut percent).range(1.0..=100.0).max_decimals(0);
        ui.add(field.suffix("%")).accessible_name(NAME).on_hover_text(NAME);
        shell.tiles.density = percent / 100.0;
    }
}

fn brush_options(ui: &mut Ui, shell: &mut Shell) {
    buttons(ui, shell, &[BrushStamps, BrushScatters, BrushLines]);
    ui.spacing_mut().item_spacing.x = 4.0;
    let brush = &mut shell.view.brush;
    let mut length = |value: &mut f64, prefix: &str, name: &str| {
        let field = egui::DragValue::new(value).range(1.0..=4096.0).max_decimals(1).prefix(prefix);
        ui.add(field).accessible_name(name).on_hover_text(name);
    };
    length(&mut brush.spacing, "Every ", "Distance between copies");
    if brush.stroke == BrushStroke::Scatter {
        length(&mut brush.radius, "Within ", "Radius of the scatter");
    }
    let name = brush.file.as_ref().map_or("Choose…", |file| file.file_name());
    let button = ui.add(egui::Button::new(name).truncate()).accessible_name("Brush file");
    if button.on_hover_text(View(ChooseBrush).hint(ui.ctx())).clicked() {
        shell.queue(View(ChooseBrush));
    }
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
