//! How the chosen tiles are drawn: where their pictures lie, how deep, and in what colour.

use egui::{Ui, vec2};
use pyssel::{Color, TileId};

use super::{Panel, fields};
use crate::colour_picker::colour_button;
use crate::theme;

impl Panel<'_> {
    pub(super) fn look_form(&mut self, ui: &mut Ui) {
        self.origin_row(ui);
        let about =
            "Z is added to the layer's Z Index. Y moves the point that a tile is sorted by.";
        fields::row(ui, "Depth", about, |ui| {
            ui.weak("Z");
            let z = self.shared(|tile| f64::from(tile.z_index));
            if let Some(new) = fields::number(ui, "Tile Z Index", z, -4096.0..=4096.0, 0.05) {
                self.change_tiles("Set Tile Depth", |_, tile| tile.z_index = new.round() as i32);
            }
            ui.weak("Y");
            let y = self.shared(|tile| tile.y_sort_origin);
            if let Some(new) = fields::number(ui, "Y Sort Origin", y, -4096.0..=4096.0, 0.15) {
                self.change_tiles("Set Tile Depth", |_, tile| tile.y_sort_origin = new.round());
            }
        });
        fields::row(ui, "Tint", "A colour that multiplies the picture.", |ui| {
            let mut bytes = self.shared(|tile| tile.tint).unwrap_or(Color::WHITE).to_bytes();
            if colour_button(ui, vec2(52.0, theme::ROW_HEIGHT), &mut bytes, "Tile Tint") {
                self.change_tiles("Tint Tile", |_, tile| tile.tint = Color::from_bytes(bytes));
            }
        });
    }

    fn origin_row(&mut self, ui: &mut Ui) {
        let catalog = &self.layer.catalog;
        let middle = |id: TileId| {
            Some(catalog.sheet(id.source)?.region(id.atlas, catalog.tile(id).span).size() / 2.0)
        };
        fields::row(ui, "Origin", "Where the picture lies on its cell.", |ui| {
            let is_custom = self.shared(|tile| tile.origin.is_some());
            let about = "It stands where its sheet's Anchor says.";
            if fields::option(ui, "As Sheet", is_custom == Some(false), about) {
                self.change_tiles("Set Tile Origin", |_, tile| tile.origin = None);
            }
            let about = "A pixel of the picture lies on the cell's centre.";
            if fields::option(ui, "Custom", is_custom == Some(true), about) {
                self.change_tiles("Set Tile Origin", |id, tile| {
                    tile.origin = tile.origin.or(middle(id));
                });
            }
            if let Some(origin) = self.shared(|tile| tile.origin).flatten()
                && let Some(new) = fields::pair(ui, "Tile Origin", origin, -16_384.0)
            {
                self.change_tiles("Set Tile Origin", |_, tile| tile.origin = Some(new));
            }
        });
    }
}
