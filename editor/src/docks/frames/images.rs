//! Parts of images in the interface.

use std::sync::Arc;

use egui::{Color32, Ui};
use pyssel::{DVec2, Image, Rect};

use crate::image_textures::texture_of;

/// Paints the pixels `source` of an image over `place`.
pub fn paint(ui: &Ui, image: &Arc<Image>, source: Rect, place: egui::Rect) {
    let share =
        |pixel: DVec2| egui::Pos2::from((pixel / image.size().as_dvec2()).as_vec2().to_array());
    let part = egui::Rect::from_min_max(share(source.min), share(source.max));
    ui.painter().image(texture_of(ui.ctx(), image), place, part, Color32::WHITE);
}

/// The middle of `room`, as large as fits. Pixel art grows only by whole steps, to stay even.
pub fn fit(size: DVec2, room: egui::Rect) -> egui::Rect {
    let size = egui::Vec2::from(size.as_vec2().to_array());
    let scale = (room.size() / size).min_elem();
    let size = size * if scale > 1.0 { scale.floor() } else { scale };
    egui::Rect::from_min_size((room.center() - size / 2.0).round(), size)
}
