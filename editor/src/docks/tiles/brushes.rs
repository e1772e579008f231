//! The tile set's terrains and saved stamps, each a button that fills the brush.

use egui::{Response, Sense, Ui, Vec2, WidgetInfo};
use pyssel::{Cells, IVec2, Typed};
use pyssel_document::{CellBox, TileStamp};

use super::{Panel, fields};
use crate::theme;
use crate::tiles::{Load, paint_fitted};

const SIDE: f32 = 44.0;

impl Panel<'_> {
    pub(super) fn brushes(&mut self, ui: &mut Ui) {
        let (catalog, Some(set)) = (&self.layer.catalog, &self.layer.set) else { return };
        let stamps = set.read().stamps.clone();
        if catalog.terrains.is_empty() && stamps.is_empty() {
            return;
        }
        fields::heading(ui, "Terrains and Stamps");
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(4.0);
            for terrain in &catalog.terrains {
                let mut patch = Cells::default();
                let places = CellBox::between(IVec2::ZERO, IVec2::ONE).places().unwrap_or_default();
                catalog.paint_terrain(&mut patch, &places, Some(terrain));
                let load = Load::Terrain(terrain.name.clone());
                if self.button(ui, &format!("Terrain {}", terrain.name), &patch, &load).clicked() {
                    self.dock.palette.choose_quietly(catalog, terrain.tiles().collect());
                    self.shell.load_tile_brush(load);
                }
            }
            for (index, cells) in stamps.iter().enumerate() {
                let load = Load::Stamp(TileStamp::new(&catalog.grid, cells));
                let button = self.button(ui, &format!("Stamp {}", index + 1), cells, &load);
                if button.clicked() {
                    self.shell.load_tile_brush(load);
                }
                button.context_menu(|ui| {
                    if ui.button("Remove Stamp").clicked() {
                        let others = [&stamps[..index], &stamps[index + 1..]].concat().to_value();
                        self.change("Remove Stamp", |workspace| {
                            workspace.set_resource_property(set, "stamps", others)
                        });
                    }
                });
            }
        });
    }

    fn button(&self, ui: &mut Ui, name: &str, cells: &Cells, load: &Load) -> Response {
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(SIDE), Sense::CLICK);
        let (is_on, colors) = (self.shell.tiles.load.as_ref() == Some(load), theme::colors());
        response.widget_info(|| WidgetInfo::selected(egui::Role::Button, true, is_on, name));
        let fill = if response.hovered() { colors.hover } else { colors.field };
        let edge = egui::Stroke::new(2.0, if is_on { colors.accent } else { fill });
        ui.painter().rect(rect, theme::RADIUS, fill, edge, egui::StrokeKind::Inside);
        paint_fitted(ui.painter(), &self.layer.catalog, cells, rect.shrink(6.0));
        response.on_hover_text(name)
    }
}
