//! The Tiles dock: the selected layer's tile set, to paint from and to set up. The tiles that are
//! chosen in its palette are both the brush and what its form changes.

mod brushes;
mod fields;
mod look_form;
mod outline;
mod palette;
mod sources;
mod terrain_form;
mod tile_form;

use egui::Ui;
use pyssel::{Result, Tile, TileId};
use pyssel_document::{TileLayer, Workspace};

use self::palette::Palette;
use super::DraggedFile;
use crate::form_gesture::FormGesture;
use crate::icons::Icon;
use crate::shell::Shell;
use crate::{theme, widgets};

#[derive(Default)]
pub struct TilesDock {
    palette: Palette,
    gesture: FormGesture<&'static str>,
    shows_slicing: bool,
}

/// One frame's drawing of the dock.
struct Panel<'a> {
    shell: &'a mut Shell,
    layer: &'a TileLayer,
    dock: &'a mut TilesDock,
}

impl TilesDock {
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.gesture.end_if_over(ui, shell.document(), |()| false);
        let Some(layer) = shell.workspace.tile_layer_to_set_up() else {
            return sources::offer_layers(ui, shell);
        };
        self.palette.follow(&layer.catalog, shell);
        let whole = ui.interact(ui.max_rect(), ui.scope_id().with("drop"), egui::Sense::hover());
        let mut panel = Panel { shell, layer: &layer, dock: self };
        widgets::toolbar(ui, |ui| panel.layer_bar(ui));
        if let Some(path) = panel.shell.workspace.active().missing_tile_set(layer.id) {
            let advice = "What is painted is kept. Put the file back, or use another.";
            widgets::empty_state(ui, Icon::FileX, &format!("{path} cannot be loaded"), advice);
            ui.add_space(theme::GAP);
            ui.vertical_centered(|ui| panel.set_menu(ui));
        } else if layer.catalog.sheets.is_empty() {
            let advice = "Drag a tile sheet here from Files, or choose one.";
            widgets::empty_state(ui, Icon::LayoutGrid, "This layer has no tiles", advice);
            panel.offer_tiles(ui);
        } else {
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                let frame = egui::Frame::new().inner_margin(egui::Margin::symmetric(8, 2));
                frame.show(ui, |ui| panel.contents(ui, whole.rect.height()));
            });
        }
        if whole.dnd_hover_payload::<DraggedFile>().is_some() {
            let stroke = egui::Stroke::new(2.0, theme::colors().accent);
            ui.painter().rect_stroke(whole.rect, theme::RADIUS, stroke, egui::StrokeKind::Inside);
            if let Some(file) = whole.dnd_release_payload::<DraggedFile>() {
                sources::add_dropped(shell, &layer, &file.0);
            }
        }
        self.gesture.end_if_over(ui, shell.document(), |()| false);
    }
}

impl Panel<'_> {
    fn contents(&mut self, ui: &mut Ui, height: f32) {
        self.brushes(ui);
        self.source_bar(ui);
        if self.dock.shows_slicing {
            self.slicing(ui);
        }
        self.dock.palette.show(ui, self.shell, &self.layer.catalog, height * 0.42);
        self.tile_form(ui);
        ui.add_space(theme::GAP);
    }

    fn change(&mut self, label: &'static str, change: impl FnOnce(&mut Workspace) -> Result<()>) {
        self.dock.gesture.change(
            self.shell,
            (label, label),
            |_| (),
            |workspace, ()| change(workspace),
        );
    }

    /// Changes every chosen tile.
    fn change_tiles(&mut self, label: &'static str, change: impl FnMut(TileId, &mut Tile)) {
        let (layer, tiles) = (self.layer, self.dock.palette.chosen.clone());
        self.change(label, |workspace| workspace.change_tiles(&layer.catalog, &tiles, change));
    }
}
