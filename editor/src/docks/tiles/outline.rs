//! A tile's collision outline: guessed from its picture, and drawn by hand.

use egui::{Pos2, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo, lerp, pos2};
use pyssel::{Catalog, Cells, Collision, DVec2, IVec2, Rect, TileId, dvec2};

use crate::tiles::{on_screen, paint_fitted};
use crate::{theme, widgets};

const SIDE: f32 = 150.0;
/// In points.
const GRIP: f32 = 9.0;

/// A slope or a polygon that follows what the tile shows. Other kinds need no fitting.
pub fn fitted(catalog: &Catalog, id: TileId, kind: &Collision) -> Collision {
    let Some(picture) = catalog.picture(IVec2::ZERO, id.into()) else { return kind.clone() };
    let Some(image) = &picture.sheet.image else { return kind.clone() };
    let (corner, size) = (picture.source.min.as_uvec2(), picture.source.size().as_uvec2());
    let is_drawn = |x: u32, y: u32| {
        let at = (corner + pyssel::uvec2(x, y)).min(image.size() - 1);
        image.pixels()[(at.y * image.size().x + at.x) as usize][3] > 127
    };
    match kind {
        Collision::Slope { .. } => {
            let height = |x| {
                let above = (0..size.y).take_while(|&y| !is_drawn(x, y)).count();
                (2.0 - 2.0 * above as f64 / f64::from(size.y)).round() / 2.0
            };
            let (left, right) = (height(0), height(size.x - 1));
            if left == right { kind.clone() } else { Collision::Slope { left, right } }
        }
        Collision::Polygons(_) => {
            let pixels = (0..size.y).flat_map(|y| (0..size.x).map(move |x| (x, y)));
            let drawn = pixels.filter(|&(x, y)| is_drawn(x, y));
            let around =
                drawn.map(|(x, y)| Rect::new(x.into(), y.into(), 1.0, 1.0)).reduce(Rect::union);
            let whole = Rect::from_corners(DVec2::ZERO, size.as_dvec2());
            Collision::Polygons(vec![around.unwrap_or(whole).corners().into()])
        }
        _ => kind.clone(),
    }
}

pub fn slope_button(ui: &mut Ui, name: &str, heights: DVec2, is_on: bool) -> bool {
    let name = format!("Slope {name}");
    let blank = (crate::icons::Icon::Square, egui::Color32::TRANSPARENT);
    let response = widgets::icon_button(ui, blank, &name, false);
    let (rect, colors) = (response.rect.shrink(5.0), theme::colors());
    if is_on {
        ui.painter().rect_filled(response.rect, theme::RADIUS, colors.selected);
    }
    let top = |x, height: f64| pos2(x, lerp(rect.bottom()..=rect.top(), height as f32));
    let mut corners = vec![
        rect.left_bottom(),
        top(rect.left(), heights.x),
        top(rect.right(), heights.y),
        rect.right_bottom(),
    ];
    corners.dedup();
    ui.painter().add(Shape::convex_polygon(corners, colors.shape, Stroke::NONE));
    response.on_hover_text(name).clicked()
}

/// Shows a polygon over its tile, and returns it when it is changed.
pub fn edit(ui: &mut Ui, catalog: &Catalog, id: TileId, corners: &[DVec2]) -> Option<Vec<DVec2>> {
    let size = catalog.picture(IVec2::ZERO, id.into())?.source.size();
    let (frame, response) = ui.allocate_exact_size(Vec2::splat(SIDE), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, "Tile polygon"));
    let (rect, colors) = (frame.shrink(GRIP), theme::colors());
    let to_screen = on_screen(Rect::from_corners(DVec2::ZERO, size), rect);
    let to_pixel = |pointer: Pos2| {
        let (from, whole) =
            (pointer - to_screen(DVec2::ZERO), to_screen(size) - to_screen(DVec2::ZERO));
        (dvec2((from.x / whole.x).into(), (from.y / whole.y).into()) * size)
            .round()
            .clamp(DVec2::ZERO, size)
    };
    let near =
        |pointer: Pos2| corners.iter().position(|at| to_screen(*at).distance(pointer) < GRIP);

    let mut new = corners.to_vec();
    let held =
        ui.data(|data| data.get_temp::<usize>(response.id)).filter(|_| !response.drag_started());
    match response.interact_pointer_pos() {
        Some(pointer) if response.secondary_clicked() => {
            near(pointer)
                .filter(|_| new.len() > 3)
                .into_iter()
                .for_each(|index| _ = new.remove(index));
        }
        Some(pointer)
            if response.clicked() || response.dragged_by(egui::PointerButton::Primary) =>
        {
            let start = ui.input(|input| input.pointer.press_origin()).unwrap_or(pointer);
            let index = held.filter(|_| response.dragged()).or(near(start)).unwrap_or_else(|| {
                let index = side_nearest(corners, to_pixel(start));
                new.insert(index, to_pixel(start));
                index
            });
            ui.data_mut(|data| data.insert_temp(response.id, index));
            new.get_mut(index).into_iter().for_each(|corner| *corner = to_pixel(pointer));
        }
        _ => {}
    }

    ui.painter().rect_filled(frame, theme::RADIUS, colors.field);
    paint_fitted(ui.painter(), catalog, &Cells::from_iter([(IVec2::ZERO, id.into())]), rect);
    let points: Vec<_> = new.iter().copied().map(to_screen).collect();
    ui.painter().add(Shape::closed_line(points.clone(), Stroke::new(1.5, colors.shape)));
    for point in points {
        ui.painter().circle(point, 4.0, colors.shape, Stroke::new(1.0, theme::HANDLE_SHADE));
    }
    response.on_hover_text("Drag a corner. Click to add one, and right-click to remove it.");
    Some(new).filter(|new| new != corners)
}

/// Where a new corner lengthens the outline least.
fn side_nearest(corners: &[DVec2], point: DVec2) -> usize {
    let detour = |index: usize| {
        let (a, b) = (corners[index - 1], corners[index % corners.len()]);
        a.distance(point) + point.distance(b) - a.distance(b)
    };
    (1..=corners.len()).min_by(|&a, &b| detour(a).total_cmp(&detour(b))).unwrap_or(0)
}
