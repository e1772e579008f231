//! Marking a layer's cells with the pointer, in order to pick, move or copy them.

use egui::{CursorIcon, Painter, Pos2};
use pyssel::{IVec2, Result};
use pyssel_document::{CellBox, Gesture, Paint, TileLayer, TileStamp};

use super::camera::Camera;
use super::drag::{Drag, Hand};
use super::overlays;
use super::tile_view::TileView;
use crate::theme;
use crate::tiles::{Load, TileTool};

pub struct Marking {
    layer: TileLayer,
    tool: TileTool,
    start: IVec2,
    end: IVec2,
    /// The marked cells that were taken hold of.
    moved: Option<(CellBox, Gesture)>,
}

impl Marking {
    pub fn begin(hand: &mut Hand, layer: TileLayer, start: IVec2, tool: TileTool) -> Self {
        let held =
            hand.shell.tiles.marked.filter(|own| tool == TileTool::Select && own.contains(start));
        let moved = held.map(|held| (held, hand.shell.document().begin("Move Tiles")));
        Self { layer, tool, start, end: start, moved }
    }

    fn area(&self) -> CellBox {
        match self.moved {
            Some((held, _)) => CellBox::between(self.carried(held.min), self.carried(held.max)),
            None => CellBox::between(self.start, self.end),
        }
    }

    fn carried(&self, at: IVec2) -> IVec2 {
        let grid = &self.layer.catalog.grid;
        grid.absolute(grid.relative(at, self.start), self.end)
    }

    /// One cell of a terrain gives the terrain.
    fn pick(&self, hand: &mut Hand) {
        let (TileLayer { catalog, cells, .. }, area) = (&self.layer, self.area());
        let stamp = TileStamp::picked(&catalog.grid, cells, area);
        let part = catalog.part_at(cells, area.min).filter(|part| part.mask.is_some());
        match part.filter(|_| area.count() == 1) {
            Some(part) => hand.shell.load_tile_brush(Load::Terrain(part.name.clone())),
            None if stamp.cells().is_empty() => {}
            None => hand.shell.load_tile_brush(Load::Stamp(stamp)),
        }
    }
}

impl Drag for Marking {
    fn update(&mut self, hand: &mut Hand) -> Result<()> {
        self.end = TileView::new(&self.layer, hand.camera).cell_under(hand.pointer);
        let Some((held, _)) = self.moved else { return Ok(()) };
        let (catalog, mut cells) = (&self.layer.catalog, self.layer.cells.clone());
        if self.end != self.start {
            let lifted: Vec<_> = cells.within(held.min, held.max).collect();
            let left: Vec<_> = lifted.iter().map(|(at, _)| *at).collect();
            let reached: Vec<_> = left.iter().map(|at| self.carried(*at)).collect();
            if !hand.modifiers.command {
                Paint::Nothing.over(catalog, &mut cells, &left, held.min);
            }

            cells.extend(reached.iter().zip(&lifted).map(|(at, (_, cell))| (*at, *cell)));
            catalog.fit_terrain(&mut cells, &reached);
        }
        hand.shell.document().paint_cells(self.layer.id, |own| *own = cells)
    }

    fn release(&mut self, hand: &mut Hand) -> Result<()> {
        let area = self.area();
        let is_on_nothing = area.count() == 1 && self.layer.cells.get(area.min).is_none();
        match self.tool {
            TileTool::Pick => self.pick(hand),
            _ => {
                hand.shell.tiles.marked =
                    Some(area).filter(|_| self.moved.is_some() || !is_on_nothing)
            }
        }
        Ok(())
    }

    fn gesture(&self) -> Option<Gesture> {
        self.moved.map(|(_, gesture)| gesture)
    }

    fn hint(&self) -> &'static str {
        match self.moved {
            Some(_) => "Hold Ctrl to leave a copy behind. Escape cancels.",
            None => "Let go to take these cells. Escape cancels.",
        }
    }

    fn cursor(&self) -> CursorIcon {
        if self.moved.is_some() { CursorIcon::Move } else { CursorIcon::Crosshair }
    }

    fn paint(&self, painter: &Painter, camera: &Camera, pointer: Pos2) {
        let area = self.area();
        TileView::new(&self.layer, camera).outline(painter, area, theme::colors().outline);
        overlays::readout(painter, pointer, &format!("{} × {}", area.size().x, area.size().y));
    }
}
