//! A layer's cells as quads. From near they are the cells in view, and from afar one image for each
//! chunk, so a frame's cost is bounded by the size of the screen and not by the layer's.

mod overview;
mod stamps;

use std::sync::Arc;

use glam::{DAffine2, DVec2, IVec2, ivec2};
use pyssel_scene::{Cell, Cells, Chunk, Color, Turn};
use rustc_hash::FxHashMap;

use self::overview::Overviews;
use self::stamps::Stamps;
use super::catalog::PLAIN;
use super::{AnimationFrame, Catalog, Tile, TileMapLayer, TileOrder, TileShape};
use crate::draw::{Quad, caption};
use crate::{Frame, Image, Rect, TextureFilter};

/// A layer as it was last drawn.
#[derive(Default)]
pub(crate) struct TileDrawing {
    look: Look,
    cells: Cells,
    all_solid: bool,
    /// Around the pictures of each chunk, and of all.
    chunk_bounds: FxHashMap<IVec2, Rect>,
    pub bounds: Option<Rect>,
    overviews: Overviews,
    /// What is missing of each source, made when its placeholder is first seen.
    captions: FxHashMap<u16, Vec<Quad>>,
}

/// All that decides a cell's picture.
#[derive(Default)]
struct Look {
    catalog: Arc<Catalog>,
    overhang: f64,
    filter: TextureFilter,
    order: TileOrder,
    block: u8,
    y_sort_origin: f64,
}

/// How a layer is seen in one frame.
pub(crate) struct Sight {
    /// In the layer's own space.
    pub area: Rect,
    /// The view's units for each of the layer's pixels.
    pub scale: f64,
    pub time: f64,
    /// Counts frames.
    pub number: u64,
    pub sorts_by_y: bool,
}

pub(crate) type PlacedTile = (TileDepth, Quad);

/// What a tile is sorted by.
#[derive(Clone, Copy)]
pub(crate) struct TileDepth {
    pub point: DVec2,
    pub z: i32,
}

impl TileDepth {
    fn at(point: DVec2) -> Self {
        Self { point, z: 0 }
    }
}

impl TileDrawing {
    /// Returns whether anything changed. It costs as much as the chunks that did.
    pub fn follow(&mut self, layer: &TileMapLayer) -> bool {
        let (catalog, filter, order) = (layer.catalog(), layer.texture_filter, layer.draw_order);
        let block = layer.draw_block;
        if !Arc::ptr_eq(&catalog, &self.look.catalog)
            || (filter, order, block) != (self.look.filter, self.look.order, self.look.block)
            || layer.y_sort_origin != self.look.y_sort_origin
        {
            let (overhang, y_sort_origin) = (catalog.overhang(), layer.y_sort_origin);
            let look = Look { overhang, catalog, filter, order, block, y_sort_origin };
            *self = Self { look, ..Self::default() };
        } else if self.cells.is_same(&layer.cells) && self.all_solid == layer.all_solid {
            return false;
        }
        let mut stamps = Stamps::default();
        for key in layer.cells.changed_chunks(&self.cells) {
            self.overviews.outdate(key);
            match layer.cells.chunk(key).and_then(|chunk| self.look.bounds(key, chunk, &mut stamps))
            {
                Some(bounds) => self.chunk_bounds.insert(key, bounds),
                None => self.chunk_bounds.remove(&key),
            };
        }
        (self.cells, self.all_solid) = (layer.cells.clone(), layer.all_solid);
        self.bounds = self.chunk_bounds.values().copied().reduce(Rect::union);
        true
    }

    /// Adds what is in sight to `tiles`, back to front. Returns when that next changes by itself.
    pub fn gather(&mut self, sight: &Sight, tiles: &mut Vec<PlacedTile>) -> f64 {
        let (look, start, mut next_change) = (&self.look, tiles.len(), f64::INFINITY);
        let (min, max) = look.cells_near(sight.area);
        if let Some(scale) = overview::scale_for(look, sight) {
            for (key, chunk) in self.cells.chunks_within(min, max) {
                let bounds = self.chunk_bounds[&key];
                if bounds.touches(sight.area) {
                    let quad = self.overviews.of(look, (key, chunk), bounds, scale, sight.number);
                    tiles.extend(quad.map(|quad| (TileDepth::at(bounds.min), quad)));
                }
            }
            return if self.overviews.end_frame(sight.number) { sight.time } else { next_change };
        }
        let add = |(at, cell)| {
            let (quad, tile, until) = look.quad(at, cell, sight.time);
            if quad.bounds().touches(sight.area) {
                next_change = next_change.min(until);
                tiles.push((look.depth(at, tile), quad));
            }
        };
        if look.order.is_layout() {
            look.in_order(self.cells.within(min, max)).into_iter().for_each(add);
        } else {
            self.cells.within(min, max).for_each(add);
            if sight.sorts_by_y || look.overlaps() {
                tiles[start..].sort_by(|a, b| look.back_to_front(a.0.point, b.0.point));
            }
        }
        let is_placeholder = |(_, quad): &&PlacedTile| {
            quad.image.is_missing()
                && sight.area.contains(quad.target.grown(look.catalog.grid.size.y))
        };
        if let Some(&(TileDepth { point: at, .. }, _)) = tiles[start..].iter().find(is_placeholder)
        {
            let cell =
                self.cells.get(look.catalog.grid.cell_at(at - DVec2::Y * look.y_sort_origin));
            let source = cell.map_or(0, |cell| cell.tile.source);
            let words = self
                .captions
                .entry(source)
                .or_insert_with(|| caption(&look.missing_name(source), DVec2::ZERO));
            // In front of every row, and reading from the first placeholder rightward.
            let shift = at - words.first().map_or(DVec2::ZERO, |plate| plate.target.min);
            tiles.extend(words.iter().map(|quad| {
                let target = quad.target.moved(shift);
                (
                    TileDepth::at(at.with_y(sight.area.max.y + look.overhang)),
                    Quad { target, ..quad.clone() },
                )
            }));
        }
        next_change
    }

    /// The depth of the painted cell that `point` is in, or whose picture stands out over it.
    pub fn cell_drawn_at(&self, point: DVec2) -> Option<TileDepth> {
        let (grid, (min, max)) = (&self.look.catalog.grid, self.look.cells_near(Rect::at(point)));
        let covering = self.cells.within(min, max).filter(|&(at, cell)| {
            at == grid.cell_at(point) || self.look.quad(at, cell, 0.0).0.covers(point)
        });
        let covering = self.look.in_order(covering).into_iter();
        let depths =
            covering.map(|(at, cell)| self.look.depth(at, self.look.catalog.tile(cell.tile)));
        let by_place = |a: &TileDepth, b: &TileDepth| match self.look.order.is_layout() {
            true => std::cmp::Ordering::Equal,
            false => self.look.back_to_front(a.point, b.point),
        };
        depths.max_by(|a, b| a.z.cmp(&b.z).then(by_place(a, b)))
    }

    /// Outlines what the cells in sight collide with.
    pub fn add_collision_guides(&self, sight: &Sight, to_clip: &DAffine2, frame: &mut Frame) {
        let (catalog, (min, max)) = (&self.look.catalog, self.look.cells_near(sight.area));
        if overview::scale_for(&self.look, sight).is_some() {
            return;
        }
        for (at, cell) in self.cells.within(min, max) {
            let outlines = catalog.collision_in(self.all_solid, at, cell);
            let sides = outlines.iter().flat_map(|corners| {
                corners.iter().zip(corners.iter().cycle().skip(1)).map(|(a, b)| [*a, *b])
            });
            let color = match catalog.tile(cell.tile) {
                Tile { damage, .. } if *damage > 0.0 => Color::rgb(1.0, 0.3, 0.3),
                Tile { one_way: true, .. } => Color::rgb(1.0, 0.8, 0.2),
                _ => Color::rgb(0.2, 0.8, 1.0),
            };
            frame.add_hairlines(sides, to_clip, color);
        }
    }
}

impl Look {
    /// A cell's picture at `time`, its tile, and until when it shows that.
    #[inline]
    fn quad(&self, at: IVec2, cell: Cell, time: f64) -> (Quad, &Tile, f64) {
        let picture = self.catalog.picture(at, cell);
        let image = picture.as_ref().and_then(|picture| picture.sheet.image.as_ref());
        let (Some(picture), Some(image)) = (&picture, image.filter(|image| !image.is_missing()))
        else {
            return (self.placeholder(at), &PLAIN, f64::INFINITY);
        };
        let (image, source, until) = match frame_at(picture.tile, time) {
            Some((frame, until)) => {
                let sheet = frame.source.and_then(|id| self.catalog.sheet(id));
                let sheet = sheet.unwrap_or(picture.sheet);
                let region = sheet.region(frame.atlas, picture.tile.span);
                (sheet.image.as_ref().unwrap_or(image), region, until)
            }
            None => (image, picture.source, f64::INFINITY),
        };
        let (image, filter, target) = (image.clone(), self.filter, picture.target);
        (
            Quad { image, filter, source, target, turn: cell.turn, tint: picture.tile.tint },
            picture.tile,
            until,
        )
    }

    #[inline]
    fn depth(&self, at: IVec2, tile: &Tile) -> TileDepth {
        let lower = DVec2::Y * (self.y_sort_origin + tile.y_sort_origin);
        TileDepth { point: self.catalog.grid.centre(at) + lower, z: tile.z_index }
    }

    fn placeholder(&self, at: IVec2) -> Quad {
        let grid = &self.catalog.grid;
        // The boxes around diamonds and hexagons overlap.
        let size = if grid.shape == TileShape::Square { grid.size } else { grid.size / 2.0 };
        Quad {
            image: Image::missing(),
            filter: TextureFilter::Nearest,
            source: Rect::new(0.0, 0.0, 16.0, 16.0),
            target: Rect::from_centre(grid.centre(at), size),
            turn: Turn::NONE,
            tint: Color::WHITE,
        }
    }

    fn missing_name(&self, source: u16) -> String {
        let texture = self.catalog.sheet(source).and_then(|own| own.source.read().texture.clone());
        let missing = texture.filter(|texture| texture.read().image.is_missing());
        match missing.as_ref().and_then(|texture| texture.path()) {
            Some(path) => path.to_string(),
            None if self.catalog.sheets.is_empty() => "No tile set".into(),
            None => "Not in the tile set".into(),
        }
    }

    fn bounds(&self, key: IVec2, chunk: &Chunk, stamps: &mut Stamps) -> Option<Rect> {
        let grid = &self.catalog.grid;
        if self.overlaps() {
            let target = |(at, cell)| stamps.of(self, cell).bounds.moved(grid.centre(at));
            return chunk.cells(key).map(target).reduce(Rect::union);
        }
        let rows = (0..).zip(chunk.rows()).filter_map(|(y, row)| {
            let ends =
                [row.iter().position(Option::is_some)?, row.iter().rposition(Option::is_some)?];
            let [first, last] = ends.map(|x| grid.centre(key * Chunk::SIDE + ivec2(x as i32, y)));
            Some(Rect { min: first - grid.size / 2.0, max: last + grid.size / 2.0 })
        });
        rows.reduce(Rect::union)
    }

    /// The least and the greatest coordinates of the cells whose pictures may touch `area`.
    fn cells_near(&self, area: Rect) -> (IVec2, IVec2) {
        let grid = &self.catalog.grid;
        let corners = if grid.shape == TileShape::Square { 0.0 } else { grid.size.max_element() };
        grid.cells_touching(area.grown(self.overhang + corners))
    }

    fn overlaps(&self) -> bool {
        self.overhang > 0.0 || self.catalog.grid.shape != TileShape::Square
    }

    /// From back to front.
    fn in_order(&self, cells: impl Iterator<Item = (IVec2, Cell)>) -> Vec<(IVec2, Cell)> {
        let (grid, mut cells) = (self.catalog.grid, Vec::from_iter(cells));
        if self.order.is_layout() {
            let rank = self.order.ranking(grid, self.block);
            cells.sort_by_cached_key(|(at, _)| rank(*at));
        } else {
            cells.sort_by(|a, b| self.back_to_front(grid.centre(a.0), grid.centre(b.0)));
        }
        cells
    }

    /// By rows of the screen and then along them, which suits every shape of grid.
    fn back_to_front(&self, a: DVec2, b: DVec2) -> std::cmp::Ordering {
        let [a, b] = [a, b].map(|centre| self.order.straightened(centre));
        a.y.total_cmp(&b.y).then(a.x.total_cmp(&b.x))
    }
}

/// The tile that an animated one shows at `time`, and until when.
fn frame_at(tile: &Tile, time: f64) -> Option<(&AnimationFrame, f64)> {
    let last = tile.frames.last()?;
    let length: f64 = tile.frames.iter().map(|frame| frame.seconds).sum();
    let mut end = time - time % length;
    let shown = tile.frames.iter().find(|frame| {
        end += frame.seconds;
        end > time
    });
    Some((shown.unwrap_or(last), end))
}
