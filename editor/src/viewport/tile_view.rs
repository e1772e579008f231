//! A tile layer as the viewport shows it while it is painted: its grid, and what a click would do.

use egui::{Align2, Color32, Painter, Pos2, Shape, Stroke};
use pyssel::{DVec2, IVec2, ivec2};
use pyssel_document::{CellBox, Paint, TileLayer};

use super::camera::Camera;
use super::{overlays, tile_strokes};
use crate::shell::Shell;
use crate::theme;
use crate::tiles::{TileTool, paint_tiles};

/// A larger fill is not shown until it is made.
const MOST_PREVIEWED: usize = 5_000;
/// In points. Finer lines would hide the tiles.
const FINEST_GRID: f64 = 8.0;

pub struct TileView<'a> {
    pub layer: &'a TileLayer,
    camera: &'a Camera,
}

impl<'a> TileView<'a> {
    pub fn new(layer: &'a TileLayer, camera: &'a Camera) -> Self {
        Self { layer, camera }
    }

    /// A drag that leaves the canvas goes on along its edge, and paints nothing that cannot be seen.
    pub fn cell_under(&self, pointer: Pos2) -> IVec2 {
        let point = self.camera.to_world(self.camera.area.clamp(pointer));
        self.layer.catalog.grid.cell_at(self.layer.transform.inverse().transform_point2(point))
    }

    pub fn cells_in_view(&self) -> CellBox {
        let area = self.camera.view().world_rect().transformed(&self.layer.transform.inverse());
        let (min, max) = self.layer.catalog.grid.cells_touching(area);
        CellBox { min, max }
    }

    fn to_screen(&self, point: DVec2) -> Pos2 {
        self.camera.to_screen(self.layer.transform.transform_point2(point))
    }

    fn corners(&self, area: CellBox) -> Vec<Pos2> {
        let (grid, CellBox { min, max }) = (&self.layer.catalog.grid, area);
        let corners = if min == max || !grid.is_staggered() {
            let cells = [min, ivec2(max.x, min.y), max, ivec2(min.x, max.y)].into_iter().cycle();
            cells.zip(grid.outline()).map(|(cell, corner)| grid.centre(cell) + corner).collect()
        } else {
            grid.area_of(min, max).corners().to_vec()
        };
        corners.into_iter().map(|corner| self.to_screen(corner)).collect()
    }

    pub fn outline(&self, painter: &Painter, area: CellBox, color: Color32) {
        let corners = self.corners(area);
        painter.add(Shape::closed_line(corners.clone(), Stroke::new(3.0, theme::HANDLE_SHADE)));
        painter.add(Shape::closed_line(corners, Stroke::new(1.5, color)));
    }

    /// `pointer` is given while no button is held.
    pub fn paint(&self, painter: &Painter, shell: &Shell, pointer: Option<Pos2>) {
        self.paint_grid(painter);
        if let Some(marked) = shell.tiles.marked {
            self.outline(painter, marked, theme::colors().outline);
        }
        let Some(at) = pointer.map(|pointer| self.cell_under(pointer)) else { return };
        self.preview(painter, shell, at);
        let place = Align2::LEFT_BOTTOM.pos_in_rect(&self.camera.area.shrink2([52.0, 18.0].into()));
        overlays::label(painter, place, &format!("{}, {}", at.x, at.y), theme::colors().text);
    }

    fn paint_grid(&self, painter: &Painter) {
        let (grid, CellBox { min, max }) = (&self.layer.catalog.grid, self.cells_in_view());
        let side = self.layer.transform.transform_vector2(grid.size).abs().min_element();
        let staggers = grid.is_staggered();
        let finest = if staggers { 2.0 * FINEST_GRID } else { FINEST_GRID };
        if side * self.camera.zoom < finest || (max - min).max_element() > 1000 {
            return;
        }
        let stroke = Stroke::new(1.0, theme::colors().text_strong.gamma_multiply(0.1));
        if staggers {
            // Each cell draws half of its sides, and its neighbours the rest.
            for at in (CellBox { min, max }).places().unwrap_or_default() {
                let corners = self.corners(CellBox::between(at, at));
                painter.add(Shape::line(corners[..=corners.len() / 2].into(), stroke));
            }
            return;
        }
        let first = grid.outline()[0];
        let corner = |x, y| self.to_screen(grid.centre(ivec2(x, y)) + first);
        for x in min.x..=max.x + 1 {
            painter.line_segment([corner(x, min.y), corner(x, max.y + 1)], stroke);
        }
        for y in min.y..=max.y + 1 {
            painter.line_segment([corner(min.x, y), corner(max.x + 1, y)], stroke);
        }
    }

    /// Paints a copy of the layer as a click would, and shows the difference.
    fn preview(&self, painter: &Painter, shell: &Shell, at: IVec2) {
        let (TileLayer { catalog, cells, .. }, colors) = (self.layer, theme::colors());
        let tool =
            tile_strokes::tool_for(shell, painter.ctx().input(|input| input.modifiers), false);
        let paint = shell.tiles.paint(false, tile_strokes::seed(shell));
        let (mut after, mut area) = (cells.clone(), CellBox::between(at, at));
        match (tool, &paint) {
            (TileTool::Select | TileTool::Pick, _) | (_, None) => {}
            (TileTool::Fill, Some(paint)) => {
                let fill = tile_strokes::Fill::at(shell, self, at);
                if let Some((flood, _)) =
                    fill.flood(catalog, cells, &|count| count <= MOST_PREVIEWED)
                {
                    paint.over(catalog, &mut after, &flood.places, IVec2::ZERO);
                }
            }
            (TileTool::Rectangle, Some(paint)) => paint.over(catalog, &mut after, &[at], at),
            (_, Some(paint)) => {
                let mut is_small = true;
                if let Paint::Stamp(stamp) = paint {
                    let corner = stamp.corner_for(&catalog.grid, at);
                    area = CellBox::between(corner, corner + (stamp.size() - 1).max(IVec2::ZERO));
                    is_small = stamp.cells().len() <= MOST_PREVIEWED;
                }
                if is_small {
                    paint.along(catalog, &mut after, &[at], at);
                }
            }
        }
        let mut changes: Vec<_> = cells.changes_to(&after).collect();
        changes.sort_by(|a, b| catalog.grid.centre(a.0).y.total_cmp(&catalog.grid.centre(b.0).y));
        let painted = changes.iter().filter_map(|&(at, cell)| Some((at, cell?)));
        paint_tiles(painter, catalog, painted, |point| self.to_screen(point), 0.7);
        for &(at, _) in changes.iter().filter(|(_, cell)| cell.is_none()) {
            let (corners, fill) =
                (self.corners(CellBox::between(at, at)), colors.error.gamma_multiply(0.35));
            painter.add(Shape::convex_polygon(corners, fill, Stroke::NONE));
        }
        let erases = paint == Some(Paint::Nothing);
        self.outline(painter, area, if erases { colors.error } else { colors.accent });
    }
}

pub fn hint(shell: &Shell) -> &'static str {
    match shell.tiles.tool {
        TileTool::Select => {
            "Drag to mark cells, then drag them to move them. Ctrl+drag copies; Delete erases."
        }
        TileTool::Pick => "Click or drag over tiles to paint with them.",
        TileTool::Paint if shell.tiles.erases => "Drag to erase. E paints again.",
        TileTool::Paint => {
            "Drag to paint, right-drag to erase. Shift draws a line, Ctrl+Shift a rectangle, and Ctrl picks. Q selects nodes."
        }
        TileTool::Line | TileTool::Rectangle => {
            "Drag from one end to the other. Right-drag erases."
        }
        TileTool::Fill => "Click to fill what is alike and joined. Right-click erases it.",
    }
}
