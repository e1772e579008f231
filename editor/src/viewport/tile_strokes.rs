//! Painting a tile layer with the pointer: strokes, lines, rectangles and fills.

use egui::{CursorIcon, Event, Modifiers, Painter, Pos2};
use pyssel::{Catalog, Cells, IVec2, Result, refuse};
use pyssel_document::{CellBox, Flood, Gesture, MOST_CELLS, Paint, TileLayer, flood, line};

use super::camera::Camera;
use super::drag::{Drag, Hand};
use super::overlays;
use super::tile_marking::Marking;
use super::tile_view::TileView;
use crate::shell::Shell;
use crate::theme;
use crate::tiles::{MOST_AT_ONCE, TileTool, paint_over};

/// The tool that a press would use: the modifiers are Godot's.
pub fn tool_for(shell: &Shell, modifiers: Modifiers, erases: bool) -> TileTool {
    match (shell.tiles.tool, modifiers.command, modifiers.shift) {
        (TileTool::Select | TileTool::Pick, ..) if erases => TileTool::Paint,
        (TileTool::Select, ..) => TileTool::Select,
        (TileTool::Paint, true, true) => TileTool::Rectangle,
        (TileTool::Paint, false, true) => TileTool::Line,
        (_, true, false) if !erases => TileTool::Pick,
        (tool, ..) => tool,
    }
}

/// What the next stroke scatters by, so that its preview is true.
pub fn seed(shell: &Shell) -> u64 {
    shell.workspace.active().revision()
}

pub fn begin(hand: &mut Hand, erases: bool) -> Result<Option<Box<dyn Drag>>> {
    let Some(layer) = hand.shell.painted_layer() else { return Ok(None) };
    let tool = tool_for(hand.shell, hand.modifiers, erases);
    let start = TileView::new(&layer, hand.camera).cell_under(hand.pointer);
    if matches!(tool, TileTool::Select | TileTool::Pick) {
        return Ok(Some(Box::new(Marking::begin(hand, layer, start, tool))));
    }
    let Some(paint) = hand.shell.tiles.paint(erases, seed(hand.shell)) else {
        hand.shell.dock_to_show = Some(crate::docks::Dock::Tiles);
        hand.shell.inform("Choose a tile or a terrain in the Tiles dock first");
        return Ok(None);
    };
    let label = match tool {
        _ if paint == Paint::Nothing => "Erase Tiles",
        TileTool::Fill => "Fill with Tiles",
        _ => "Paint Tiles",
    };
    let gesture = hand.shell.document().begin(label);
    let pass = hand.shell.context.cumulative_pass_nr();
    Ok(Some(Box::new(Stroke { gesture, label, layer, paint, tool, start, last: None, pass })))
}

/// A fill that is yet to be made.
#[derive(Clone, Copy)]
pub struct Fill {
    start: IVec2,
    marked: Option<CellBox>,
    in_view: CellBox,
}

impl Fill {
    pub fn at(shell: &Shell, view: &TileView, start: IVec2) -> Self {
        let marked = shell.tiles.marked.filter(|marked| marked.contains(start));
        Self { start, marked, in_view: view.cells_in_view() }
    }

    /// Where it would go, and whether that is open ground. Within marked cells it keeps to them, and
    /// on open ground to the view. `None` once `goes_on` says no to a count of cells.
    pub fn flood(
        self,
        catalog: &Catalog,
        cells: &Cells,
        goes_on: &dyn Fn(usize) -> bool,
    ) -> Option<(Flood, bool)> {
        let within = |bounds| flood(catalog, cells, self.start, bounds, goes_on);
        if let Some(marked) = self.marked {
            return Some((within(marked)?, false));
        }
        let painted = cells.bounds().map(|(min, max)| CellBox { min, max });
        if let Some(painted) = painted.filter(|painted| painted.contains(self.start)) {
            let enclosed = within(painted)?;
            if !enclosed.is_cut_short {
                return Some((enclosed, false));
            }
        }
        (self.in_view.count() <= MOST_CELLS as u64).then(|| Some((within(self.in_view)?, true)))?
    }
}

struct Stroke {
    gesture: Gesture,
    label: &'static str,
    /// As it was before the stroke.
    layer: TileLayer,
    paint: Paint,
    tool: TileTool,
    start: IVec2,
    last: Option<IVec2>,
    /// The last pass whose pointer events have been painted.
    pass: u64,
}

impl Stroke {
    /// Every place that the pointer was seen at, so that a fast curve is not cut short.
    fn way(&mut self, hand: &Hand) -> Vec<Pos2> {
        let context = &hand.shell.context;
        let pass = std::mem::replace(&mut self.pass, context.cumulative_pass_nr());
        let (is_new, mut is_held) = (pass != self.pass || self.last.is_none(), pass != self.pass);
        let mut way = Vec::new();
        for event in context.input(|input| input.events.clone()).iter().filter(|_| is_new) {
            match *event {
                Event::PointerButton { pressed, .. } => is_held = pressed,
                Event::PointerMoved(at) if is_held => way.push(at),
                _ => {}
            }
        }
        way.push(hand.pointer);
        way
    }

    fn shape(&self, end: IVec2) -> Result<Cells> {
        let (catalog, mut cells) = (&self.layer.catalog, self.layer.cells.clone());
        if self.tool == TileTool::Line {
            let is_joined = matches!(self.paint, Paint::Terrain(_));
            let way = line(&catalog.grid, self.start, end, is_joined);
            self.paint.along(catalog, &mut cells, &way, self.start);
        } else {
            let area = CellBox::between(self.start, end);
            self.paint.over(catalog, &mut cells, &area.places()?, area.min);
        }
        Ok(cells)
    }

    /// A larger shape is only outlined while it is dragged, and painted when it is let go.
    fn is_live(&self, end: IVec2) -> bool {
        self.tool == TileTool::Line
            || CellBox::between(self.start, end).count() <= MOST_AT_ONCE as u64
    }

    fn set(&self, hand: &mut Hand, new: Cells) -> Result<()> {
        hand.shell.document().paint_cells(self.layer.id, |cells| *cells = new)
    }

    fn fill(&self, hand: &mut Hand) -> Result<()> {
        let (layer, paint) = (&self.layer, self.paint.clone());
        let fill = Fill::at(hand.shell, &TileView::new(layer, hand.camera), self.start);
        let small = fill.flood(&layer.catalog, &layer.cells, &|count| count <= MOST_AT_ONCE);
        let count = small.as_ref().map_or(MOST_CELLS, |(flood, _)| flood.places.len());
        hand.shell.repaint(layer, self.label, count, move |catalog, cells, progress| {
            let goes_on =
                |count| count <= MOST_CELLS && progress.report(0.0, "Finding its edges").is_ok();
            let Some((flood, is_open)) = small.or_else(|| fill.flood(catalog, cells, &goes_on))
            else {
                refuse!("that would fill more than {MOST_CELLS} cells; zoom in, or mark a part");
            };
            paint_over(&paint, catalog, cells, (&flood.places, IVec2::ZERO), progress)?;
            let is_bounded = is_open && paint != Paint::Nothing;
            Ok(is_bounded.then_some("That ground is open, so only what is in view was filled"))
        })
    }

    fn paint_large_rectangle(&self, hand: &mut Hand, end: IVec2) -> Result<()> {
        let (area, paint) = (CellBox::between(self.start, end), self.paint.clone());
        let count = area.count() as usize;
        hand.shell.repaint(&self.layer, self.label, count, move |catalog, cells, progress| {
            paint_over(&paint, catalog, cells, (&area.places()?, area.min), progress).map(|()| None)
        })
    }
}

impl Drag for Stroke {
    fn update(&mut self, hand: &mut Hand) -> Result<()> {
        let (layer, seen) = (self.layer.clone(), self.way(hand));
        let view = TileView::new(&layer, hand.camera);
        let (end, last) = (view.cell_under(hand.pointer), self.last);
        self.last = Some(end);
        match self.tool {
            TileTool::Fill if last.is_none() => self.fill(hand),
            TileTool::Paint => {
                let mut way = vec![last.unwrap_or(self.start)];
                for next in seen.into_iter().map(|at| view.cell_under(at)) {
                    let from = way.pop().unwrap_or(next);
                    way.extend(line(&layer.catalog.grid, from, next, true));
                }
                hand.shell.document().paint_cells(layer.id, |cells| {
                    self.paint.along(&layer.catalog, cells, &way, self.start);
                })
            }
            TileTool::Line | TileTool::Rectangle if last != Some(end) => {
                self.set(hand, if self.is_live(end) { self.shape(end)? } else { layer.cells })
            }
            _ => Ok(()),
        }
    }

    fn release(&mut self, hand: &mut Hand) -> Result<()> {
        match self.last.filter(|end| self.tool == TileTool::Rectangle && !self.is_live(*end)) {
            Some(end) => self.paint_large_rectangle(hand, end),
            None => Ok(()),
        }
    }

    fn gesture(&self) -> Option<Gesture> {
        Some(self.gesture)
    }

    fn hint(&self) -> &'static str {
        "Let go to keep it. Escape cancels."
    }

    fn cursor(&self) -> CursorIcon {
        CursorIcon::Crosshair
    }

    fn paint(&self, painter: &Painter, camera: &Camera, pointer: Pos2) {
        let (view, end) = (TileView::new(&self.layer, camera), self.last.unwrap_or(self.start));
        let (area, colors) = (CellBox::between(self.start, end), theme::colors());
        let color = if self.paint == Paint::Nothing { colors.error } else { colors.accent };
        let is_rectangle = self.tool == TileTool::Rectangle;
        view.outline(painter, if is_rectangle { area } else { CellBox::between(end, end) }, color);
        if is_rectangle || self.tool == TileTool::Line {
            overlays::readout(painter, pointer, &format!("{} × {}", area.size().x, area.size().y));
        }
    }
}
