//! What the Tiles dock and the viewport share in order to paint: the brush and its commands.

mod commands;
mod pictures;
mod repainting;

use std::sync::Arc;

pub use commands::TileCommand;
pub use pictures::{on_screen, paint_fitted, paint_tiles};
use pyssel::{RecordId, TileSet};
use pyssel_document::{CellBox, DocumentId, Paint, TileLayer, TileStamp};
pub use repainting::{MOST_AT_ONCE, fit_around, paint_over};

use crate::docks::Dock;
use crate::shell::Shell;
use crate::viewport::Tool;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TileTool {
    Select,
    Paint,
    Line,
    Rectangle,
    Fill,
    Pick,
}

#[derive(Clone, PartialEq)]
pub enum Load {
    Stamp(TileStamp),
    Terrain(Arc<str>),
}

pub struct TileBrush {
    pub tool: TileTool,
    pub load: Option<Load>,
    pub erases: bool,
    pub scatters: bool,
    /// The part of the cells that scattering paints.
    pub density: f64,
    pub dims_others: bool,
    /// The cells that the Select tool has marked.
    pub marked: Option<CellBox>,
    /// What Paste takes up.
    copied: Option<TileStamp>,
    /// The layer that was selected in the last frame.
    layer: Option<(DocumentId, RecordId)>,
    /// The tile set that `load` is of, by its images, which outlast a reload.
    set: Vec<String>,
}

impl Default for TileBrush {
    fn default() -> Self {
        Self {
            tool: TileTool::Paint,
            load: None,
            erases: false,
            scatters: false,
            density: 1.0,
            dims_others: true,
            marked: None,
            copied: None,
            layer: None,
            set: Vec::new(),
        }
    }
}

impl TileBrush {
    /// `None` while there is nothing to paint with. Each `seed` scatters differently.
    pub fn paint(&self, erases: bool, seed: u64) -> Option<Paint> {
        Some(match &self.load {
            _ if erases || self.erases => Paint::Nothing,
            None => return None,
            Some(Load::Terrain(name)) => Paint::Terrain(name.clone()),
            Some(Load::Stamp(tiles)) if self.scatters => {
                Paint::Scatter { tiles: tiles.clone(), density: self.density, seed }
            }
            Some(Load::Stamp(stamp)) => Paint::Stamp(stamp.clone()),
        })
    }

    pub fn stamp(&self) -> Option<&TileStamp> {
        if let Some(Load::Stamp(stamp)) = &self.load { Some(stamp) } else { None }
    }
}

impl Shell {
    /// The layer that the viewport's pointer paints.
    pub fn painted_layer(&self) -> Option<TileLayer> {
        self.workspace.active().selected_tile_layer().filter(|_| self.tool == Tool::Tiles)
    }

    /// Fills the brush, ready to paint.
    pub fn load_tile_brush(&mut self, load: Load) {
        let brush = &mut self.tiles;
        (brush.load, brush.erases, self.tool) = (Some(load), false, Tool::Tiles);
        if matches!(brush.tool, TileTool::Select | TileTool::Pick) {
            (brush.tool, brush.marked) = (TileTool::Paint, None);
        }
    }

    /// Has a layer that is selected already count as newly so.
    pub fn resume_painting(&mut self) {
        if self.tool != Tool::Tiles && self.workspace.active().selected_tile_layer().is_some() {
            self.tiles.layer = None;
        }
    }

    /// Painting begins when a layer is selected, and ends when something else is. But a click on a
    /// level's ground only selects it, as the next one would otherwise paint.
    pub fn follow_tile_layer(&mut self, is_by_viewport: bool) {
        let document = self.workspace.active();
        let layer = document.selected_tile_layer();
        let now = layer.as_ref().map(|layer| (document.id(), layer.id));
        if let Some(set) = layer.and_then(|layer| layer.set) {
            let (old, new) = (std::mem::take(&mut self.tiles.set), images_of(&set.read()));
            // The same numbers would be other tiles.
            if old.iter().zip(&new).any(|(old, new)| old != new) {
                self.tiles.load = None;
            }
            self.tiles.set = new;
        }
        if std::mem::replace(&mut self.tiles.layer, now) == now {
            return;
        }
        self.tiles.marked = None;
        match now {
            Some(_) if is_by_viewport => {}
            Some(_) => (self.tool, self.dock_to_show) = (Tool::Tiles, Some(Dock::Tiles)),
            None => {
                self.dock_to_show = self.dock_to_show.or(Some(Dock::Inspector));
                self.tool = if self.tool == Tool::Tiles { Tool::Select } else { self.tool };
            }
        }
        self.context.request_repaint();
    }
}

/// Of the first few sources, which is enough to tell sets apart.
fn images_of(set: &TileSet) -> Vec<String> {
    let sources = set.sources.iter().take(4);
    sources.filter_map(|source| Some(source.read().texture.as_ref()?.path()?.to_string())).collect()
}
