//! Tiles as egui shapes, for previews and buttons.

use egui::epaint::Vertex;
use egui::{Color32, Mesh, Painter, Pos2, pos2};
use pyssel::{Catalog, Cell, Cells, DVec2, IVec2, Rect};

use crate::image_textures::texture_of;

pub fn paint_tiles(
    painter: &Painter,
    catalog: &Catalog,
    cells: impl Iterator<Item = (IVec2, Cell)>,
    to_screen: impl Fn(DVec2) -> Pos2,
    opacity: f32,
) {
    let (mut mesh, color) = (Mesh::default(), Color32::WHITE.gamma_multiply(opacity));
    for (at, cell) in cells {
        let Some(picture) = catalog.picture(at, cell) else { continue };
        let Some(image) = &picture.sheet.image else { continue };
        let texture = texture_of(painter.ctx(), image);
        if texture != mesh.texture_id {
            painter.add(std::mem::replace(&mut mesh, Mesh::with_texture(texture)));
        }
        let first = mesh.vertices.len() as u32;
        for corner in picture.source.corners() {
            let offset = corner - picture.source.centre();
            // A hair inside, so that the next tile of the sheet never shows.
            let uv = ((corner - offset.signum() * 0.02) / image.size().as_dvec2()).as_vec2();
            let pos =
                to_screen(picture.target.centre() + cell.turn.apply(offset * picture.sheet.scale));
            mesh.vertices.push(Vertex { pos, uv: pos2(uv.x, uv.y), color });
        }
        mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|index| first + index));
    }
    painter.add(mesh);
}

/// Lays `area` in the middle of `rect`, as large as fits.
pub fn on_screen(area: Rect, rect: egui::Rect) -> impl Fn(DVec2) -> Pos2 + Copy {
    let scale = (DVec2::new(rect.width().into(), rect.height().into()) / area.size()).min_element();
    move |point| {
        rect.center() + <[f32; 2]>::from(((point - area.centre()) * scale).as_vec2()).into()
    }
}

pub fn paint_fitted(painter: &Painter, catalog: &Catalog, cells: &Cells, rect: egui::Rect) {
    const MOST: usize = 1024;
    let pictures = cells.iter().take(MOST).filter_map(|(at, cell)| catalog.picture(at, cell));
    if let Some(area) = pictures.map(|picture| picture.target).reduce(Rect::union) {
        paint_tiles(painter, catalog, cells.iter().take(MOST), on_screen(area, rect), 1.0);
    }
}
