//! Marking a layer's cells with the pointer, in order to pick, move or copy them.

use egui::{CursorIcon, Painter, Pos2};
use pyssel::{Catalog, Cells, IVec2, Result};
use pyssel_document::{CellBox, Gesture, Paint, TileLayer, TileStamp};

use super::camera::Camera;
use super::drag::{Drag, Hand};
use super::overlays;
use super::tile_view::TileView;
use crate::dialogs::Progress;
use crate::theme;
use crate::tiles::{Load, MOST_AT_ONCE, TileTool, fit_around, paint_over};

const MOVE: &str = "Move Tiles";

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
        let moved = held.map(|held| (held, hand.shell.document().begin(MOVE)));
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

    fn carrying(&self, held: CellBox, hand: &Hand) -> Carrying {
        Carrying { held, from: self.start, to: self.end, leaves_copy: hand.modifiers.command }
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

/// Such an area is only outlined while it is dragged, and moves when it is let go.
fn is_large(area: CellBox) -> bool {
    area.count() > MOST_AT_ONCE as u64
}

struct Carrying {
    held: CellBox,
    from: IVec2,
    to: IVec2,
    leaves_copy: bool,
}

impl Carrying {
    fn apply(&self, catalog: &Catalog, cells: &mut Cells, progress: &Progress) -> Result<()> {
        if self.from == self.to {
            return Ok(());
        }
        let (grid, CellBox { min, max }) = (&catalog.grid, self.held);
        let (left, lifted): (Vec<_>, Vec<_>) = cells.within(min, max).unzip();
        let carried = |at: &IVec2| grid.absolute(grid.relative(*at, self.from), self.to);
        let reached: Vec<_> = left.iter().map(carried).collect();
        if !self.leaves_copy {
            paint_over(&Paint::Nothing, catalog, cells, (&left, min), progress)?;
        }
        cells.extend(reached.iter().copied().zip(lifted));
        fit_around(catalog, cells, &reached, progress)
    }
}

impl Drag for Marking {
    fn update(&mut self, hand: &mut Hand) -> Result<()> {
        self.end = TileView::new(&self.layer, hand.camera).cell_under(hand.pointer);
        let Some((held, _)) = self.moved.filter(|(held, _)| !is_large(*held)) else {
            return Ok(());
        };
        let mut cells = self.layer.cells.clone();
        self.carrying(held, hand).apply(&self.layer.catalog, &mut cells, &Progress::default())?;
        hand.shell.document().paint_cells(self.layer.id, |own| *own = cells)
    }

    fn release(&mut self, hand: &mut Hand) -> Result<()> {
        if let Some((held, _)) = self.moved.filter(|(held, _)| is_large(*held)) {
            let (carrying, count) = (self.carrying(held, hand), held.count() as usize);
            hand.shell.repaint(&self.layer, MOVE, count, move |catalog, cells, progress| {
                carrying.apply(catalog, cells, progress).map(|()| None)
            })?;
        }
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
