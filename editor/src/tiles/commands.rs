//! The commands of painting. Their keys work only while a layer is being painted.

use egui::Key;
use pyssel::{Cells, IVec2, Result, Turn, Typed, refuse};
use pyssel_document::{CellBox, Paint, TileLayer, TileStamp};

use self::TileCommand::*;
use super::{Load, TileTool, fit_around, paint_over, repainting};
use crate::commands::{CTRL, PLAIN, Row, SHIFT};
use crate::docks::Dock;
use crate::icons::Icon;
use crate::shell::Shell;
use crate::viewport::Tool;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::EnumIter)]
pub enum TileCommand {
    Select,
    Draw,
    Line,
    Rectangle,
    Fill,
    Pick,
    Erase,
    Scatter,
    TurnLeft,
    TurnRight,
    FlipH,
    FlipV,
    KeepStamp,
    Refit,
    DimOthers,
    Copy,
    Cut,
    Paste,
    Delete,
}

impl TileCommand {
    #[rustfmt::skip]
    pub fn describe(self) -> Row {
        match self {
            Select => ("Select Tiles", Icon::SquareDashed, Some((PLAIN, Key::S))),
            Draw => ("Paint Tiles", Icon::Pencil, Some((PLAIN, Key::D))),
            Line => ("Line of Tiles", Icon::Slash, Some((PLAIN, Key::L))),
            Rectangle => ("Rectangle of Tiles", Icon::RectangleHorizontal, Some((PLAIN, Key::R))),
            Fill => ("Fill with Tiles", Icon::PaintBucket, Some((PLAIN, Key::B))),
            Pick => ("Pick Tiles", Icon::Pipette, Some((PLAIN, Key::P))),
            Erase => ("Erase Tiles", Icon::Eraser, Some((PLAIN, Key::E))),
            Scatter => ("Scatter Tiles", Icon::Dices, Some((SHIFT, Key::D))),
            TurnLeft => ("Turn Tiles Left", Icon::RotateCcwSquare, Some((PLAIN, Key::Z))),
            TurnRight => ("Turn Tiles Right", Icon::RotateCwSquare, Some((PLAIN, Key::X))),
            FlipH => ("Flip Tiles Horizontally", Icon::FlipHorizontal2, Some((PLAIN, Key::C))),
            FlipV => ("Flip Tiles Vertically", Icon::FlipVertical2, Some((PLAIN, Key::V))),
            KeepStamp => ("Save Stamp", Icon::BookmarkPlus, None),
            Refit => ("Refit Terrain", Icon::RotateCcw, None),
            DimOthers => ("Dim Other Layers", Icon::Layers2, None),
            Copy => ("Copy Tiles", Icon::Copy, Some((CTRL, Key::C))),
            Cut => ("Cut Tiles", Icon::Scissors, Some((CTRL, Key::X))),
            Paste => ("Paste Tiles", Icon::ClipboardPaste, Some((CTRL, Key::V))),
            Delete => ("Delete Tiles", Icon::Trash2, Some((PLAIN, Key::Delete))),
        }
    }

    pub fn can_run(self, shell: &Shell) -> bool {
        let (brush, has_stamp) = (&shell.tiles, shell.tiles.stamp().is_some());
        shell.workspace.active().selected_tile_layer().is_some()
            && match self {
                TurnLeft | TurnRight | FlipH | FlipV => has_stamp || brush.marked.is_some(),
                KeepStamp => has_stamp,
                Copy | Cut | Delete => brush.marked.is_some(),
                Paste => brush.copied.is_some(),
                _ => true,
            }
    }

    /// Whether its key is its own just now. With no cells marked, Delete still means the node.
    pub fn has_key(self, shell: &Shell) -> bool {
        shell.tool == Tool::Tiles
            && !(self == Delete && shell.refactoring.files_have_keys)
            && (!matches!(self, Copy | Cut | Paste | Delete) || self.can_run(shell))
    }

    pub fn is_on(self, shell: &Shell) -> bool {
        let (brush, is_painting) = (&shell.tiles, shell.tool == Tool::Tiles);
        match self {
            Erase => is_painting && brush.erases,
            Scatter => brush.scatters,
            DimOthers => brush.dims_others,
            _ => is_painting && self.tool() == Some(brush.tool),
        }
    }

    fn tool(self) -> Option<TileTool> {
        Some(match self {
            Select => TileTool::Select,
            Draw => TileTool::Paint,
            Line => TileTool::Line,
            Rectangle => TileTool::Rectangle,
            Fill => TileTool::Fill,
            Pick => TileTool::Pick,
            _ => return None,
        })
    }

    pub fn run(self, shell: &mut Shell) -> Result<()> {
        let Some(layer) = shell.workspace.active().selected_tile_layer() else { return Ok(()) };
        let (brush, grid) = (&mut shell.tiles, &layer.catalog.grid);
        if std::mem::replace(&mut shell.tool, Tool::Tiles) != Tool::Tiles {
            shell.dock_to_show = Some(Dock::Tiles);
        }
        if let Some(tool) = self.tool() {
            brush.erases &= !matches!(tool, TileTool::Select | TileTool::Pick) && self != Draw;
            // A fill stays within what is marked.
            brush.marked.take_if(|_| !matches!(tool, TileTool::Select | TileTool::Fill));
            brush.tool = tool;
        }
        match self {
            Erase if matches!(brush.tool, TileTool::Select | TileTool::Pick) => {
                (brush.erases, brush.tool, brush.marked) = (true, TileTool::Paint, None);
            }
            Erase => brush.erases ^= true,
            Scatter => brush.scatters ^= true,
            DimOthers => brush.dims_others ^= true,
            TurnLeft => turn(shell, &layer, Turn::ANTICLOCKWISE)?,
            TurnRight => turn(shell, &layer, Turn::CLOCKWISE)?,
            FlipH => turn(shell, &layer, Turn::FLIP_H)?,
            FlipV => turn(shell, &layer, Turn::FLIP_V)?,
            KeepStamp => keep_stamp(shell, &layer)?,
            Refit => refit(shell, &layer)?,
            Copy | Cut | Delete => {
                let Some(marked) = brush.marked else { return Ok(()) };
                if self != Delete {
                    brush.copied = Some(TileStamp::picked(grid, &layer.cells, marked));
                    // The window reports no paste while the system's clipboard is empty.
                    shell.context.copy_text("Pyssel tiles".into());
                }
                if self != Copy {
                    let (label, count) = (self.describe().0, marked.count() as usize);
                    shell.repaint(&layer, label, count, move |catalog, cells, progress| {
                        let places = (&painted(cells, Some(marked))[..], marked.min);
                        paint_over(&Paint::Nothing, catalog, cells, places, progress).map(|()| None)
                    })?;
                }
            }
            Paste => {
                let stamp = brush.copied.clone().unwrap_or_default();
                (brush.scatters, brush.tool, brush.marked) = (false, TileTool::Paint, None);
                shell.load_tile_brush(Load::Stamp(stamp));
            }
            _ => {}
        }
        Ok(())
    }
}

/// Turns the marked cells where they lie, or else the stamp.
fn turn(shell: &mut Shell, layer: &TileLayer, turn: Turn) -> Result<()> {
    let (brush, grid) = (&mut shell.tiles, &layer.catalog.grid);
    let Some(marked) = &mut brush.marked else {
        brush.load = brush.stamp().map(|stamp| Load::Stamp(stamp.turned(grid, turn)));
        return Ok(());
    };
    let mut cells = layer.cells.clone();
    let area = *marked;
    let old = cells.split_off(|at| area.contains(at));
    let Some((corner, last)) = old.bounds() else { return Ok(()) };
    let size = turn.apply((last - corner).as_dvec2()).abs().as_ivec2();
    *marked = CellBox::between(corner, corner + size);
    shell.repaint(layer, "Turn Tiles", old.len(), move |catalog, rest, progress| {
        let (grid, turned) =
            (&catalog.grid, TileStamp::new(&catalog.grid, &old).turned(&catalog.grid, turn));
        *rest = cells;
        rest.extend(turned.placed(grid, corner));
        let touched = old.iter().chain(turned.placed(grid, corner)).map(|(at, _)| at);
        fit_around(catalog, rest, &Vec::from_iter(touched), progress).map(|()| None)
    })
}

/// Chooses the terrain's tiles afresh, in the marked cells or else in the whole layer.
fn refit(shell: &mut Shell, layer: &TileLayer) -> Result<()> {
    let marked = shell.tiles.marked;
    let count = marked.map_or(layer.cells.len(), |marked| marked.count() as usize);
    shell.repaint(layer, Refit.describe().0, count, move |catalog, cells, progress| {
        let places = painted(cells, marked);
        repainting::refit(catalog, cells, &places, progress).map(|()| None)
    })
}

fn painted(cells: &Cells, within: Option<CellBox>) -> Vec<IVec2> {
    match within {
        Some(area) => cells.within(area.min, area.max).map(|(at, _)| at).collect(),
        None => cells.iter().map(|(at, _)| at).collect(),
    }
}

fn keep_stamp(shell: &mut Shell, layer: &TileLayer) -> Result<()> {
    let (Some(set), Some(stamp)) = (&layer.set, shell.tiles.stamp()) else { return Ok(()) };
    let mut stamps = set.read().stamps.clone();
    if stamps.contains(stamp.cells()) {
        refuse!("the tile set has that stamp already");
    }
    stamps.push(stamp.cells().clone());
    let save = |workspace: &mut pyssel_document::Workspace| {
        workspace.set_resource_property(set, "stamps", stamps.to_value())
    };
    shell.workspace.transact("Save Stamp", save)
}
