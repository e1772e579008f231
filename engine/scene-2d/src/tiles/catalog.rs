//! A tile set as it is now, in the form that drawing, physics and painting ask.

use std::sync::Arc;

use glam::{DVec2, IVec2, U16Vec2};
use pyssel_scene::{Cell, Res, TileId};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::blend::Blend;
use super::{Collision, Terrain, Tile, TileGrid, TileSet, TileSource};
use crate::{Image, Rect};

#[derive(Default)]
pub struct Catalog {
    pub grid: TileGrid,
    /// In the set's order.
    pub sheets: Vec<Sheet>,
    pub terrains: Vec<Terrain>,
    /// What is wrong with the set, in sentences.
    pub problems: Vec<String>,
    pub(super) blends: Vec<Blend>,
    by_id: FxHashMap<u16, usize>,
}

/// A source, as it is now.
pub struct Sheet {
    pub source: Res<TileSource>,
    pub id: u16,
    pub image: Option<Arc<Image>>,
    /// How many columns and rows fit in the image.
    pub count: U16Vec2,
    pub tile_size: DVec2,
    pub margin: DVec2,
    pub spacing: DVec2,
    /// From a cell's centre, in parts of its size.
    anchor: DVec2,
    offset: DVec2,
    /// The layer's pixels for each of the image's.
    pub scale: DVec2,
    tiles: FxHashMap<U16Vec2, Tile>,
    version: u64,
}

/// What a cell shows.
pub struct TilePicture<'a> {
    pub sheet: &'a Sheet,
    pub tile: &'a Tile,
    /// The pixels of the sheet's image.
    pub source: Rect,
    /// In the layer. The cell's turn lays the picture within it.
    pub target: Rect,
}

pub type TileOutline = SmallVec<[DVec2; 8]>;

pub(super) static PLAIN: Tile = Tile::PLAIN;

impl Catalog {
    pub(super) fn of(set: &TileSet) -> Self {
        let mut catalog = Self { grid: set.grid(), ..Self::default() };
        for source in &set.sources {
            let sheet = Sheet::of(source, &mut catalog.problems);
            if *catalog.by_id.entry(sheet.id).or_insert(catalog.sheets.len()) < catalog.sheets.len()
            {
                catalog.problems.push(format!("Two sources have the id {}.", sheet.id));
            }
            catalog.sheets.push(sheet);
        }
        catalog.terrains = Terrain::all_in(&catalog.sheets);
        catalog.blends = Blend::all_in(&catalog.sheets);
        catalog
    }

    pub(super) fn is_of(&self, set: &TileSet) -> bool {
        let is_same = |(sheet, source): (&Sheet, &Res<TileSource>)| {
            *sheet.source == **source
                && sheet.version == source.version()
                && sheet.image == image_of(&source.read())
        };
        self.grid == set.grid()
            && self.sheets.len() == set.sources.len()
            && self.sheets.iter().zip(&set.sources).all(is_same)
    }

    #[inline]
    pub fn sheet(&self, id: u16) -> Option<&Sheet> {
        Some(&self.sheets[*self.by_id.get(&id)?])
    }

    /// What the set says of a tile. That outlasts its picture, so a level whose sheet has gone
    /// missing can still be walked.
    #[inline]
    pub fn tile(&self, id: TileId) -> &Tile {
        self.sheet(id.source).map_or(&PLAIN, |sheet| sheet.tile(id.atlas))
    }

    /// `None` if the set has no such tile.
    pub fn picture(&self, at: IVec2, cell: Cell) -> Option<TilePicture<'_>> {
        let sheet = self.sheet(cell.tile.source).filter(|sheet| sheet.has(cell.tile.atlas))?;
        let tile = sheet.tile(cell.tile.atlas);
        let source = sheet.region(cell.tile.atlas, tile.span);
        let size = cell.turn.square().apply(source.size() * sheet.scale).abs();
        let shift = match tile.origin {
            Some(origin) => cell.turn.apply((source.size() / 2.0 - origin) * sheet.scale),
            None => (self.grid.size - size) * sheet.anchor,
        };
        let target = Rect::from_centre(self.grid.centre(at) + shift + sheet.offset, size);
        Some(TilePicture { sheet, tile, source, target })
    }

    /// The corners of each shape that a cell collides with, in the layer.
    pub fn collision(&self, at: IVec2, cell: Cell) -> SmallVec<[TileOutline; 1]> {
        let (centre, size) = (self.grid.centre(at), self.grid.size);
        let mut outlines: SmallVec<[TileOutline; 1]> = match &self.tile(cell.tile).collision {
            Collision::None => SmallVec::new(),
            Collision::Solid => smallvec![self.cell_outline(at)],
            &Collision::Slope { left, right } => {
                let corners = [(-0.5, 0.5 - left), (0.5, 0.5 - right), (0.5, 0.5), (-0.5, 0.5)];
                let corners = corners.map(|at| centre + cell.turn.apply(at.into()) * size);
                let distinct = (0..4).filter(|&index| corners[index] != corners[(index + 1) % 4]);
                smallvec![distinct.map(|index| corners[index]).collect()]
            }
            Collision::Polygons(polygons) => {
                let (centre, size, scale) =
                    self.picture(at, cell).map_or((centre, size, DVec2::ONE), |own| {
                        (own.target.centre(), own.source.size(), own.sheet.scale)
                    });
                let placed =
                    |corner: &DVec2| centre + cell.turn.apply((corner - size / 2.0) * scale);
                polygons.iter().map(|corners| corners.iter().map(placed).collect()).collect()
            }
        };
        outlines.retain(|outline| outline.len() >= 3);
        outlines
    }

    /// As [`Self::collision`], in a layer where tiles without any may be solid all the same.
    pub fn collision_in(
        &self,
        all_solid: bool,
        at: IVec2,
        cell: Cell,
    ) -> SmallVec<[TileOutline; 1]> {
        let own = self.collision(at, cell);
        if all_solid && own.is_empty() { smallvec![self.cell_outline(at)] } else { own }
    }

    fn cell_outline(&self, at: IVec2) -> TileOutline {
        self.grid.outline().iter().map(|corner| self.grid.centre(at) + corner).collect()
    }

    /// How far any picture may stand out past the box around its cell.
    pub fn overhang(&self) -> f64 {
        let of_sheet = |sheet: &Sheet| {
            let span = sheet.tiles.values().fold(U16Vec2::ONE, |most, tile| most.max(tile.span));
            let longest = (sheet.region(U16Vec2::ZERO, span).size() * sheet.scale).max_element();
            let reaches = sheet.tiles.values().filter_map(|tile| {
                let (origin, size) = (tile.origin?, sheet.region(U16Vec2::ZERO, tile.span).size());
                Some((origin.abs().max((size - origin).abs()) * sheet.scale).max_element())
            });
            let side = self.grid.size.min_element();
            let most = reaches.map(|reach| reach - side / 2.0).fold(longest - side, f64::max);
            most.max(0.0) + sheet.offset.abs().max_element()
        };
        self.sheets.iter().map(of_sheet).fold(0.0, f64::max)
    }

    pub fn terrain(&self, name: &str) -> Option<&Terrain> {
        self.terrains.iter().find(|terrain| *terrain.name == *name)
    }
}

impl Sheet {
    fn of(source: &Res<TileSource>, problems: &mut Vec<String>) -> Self {
        let own = source.read();
        let image = image_of(&own);
        let image_size = image.as_ref().map_or(DVec2::ZERO, |image| image.size().as_dvec2());
        let (margin, spacing) = (own.margin.max(DVec2::ZERO), own.spacing.max(DVec2::ZERO));
        let tile_size = own.tile_size.unwrap_or(image_size - margin).max(DVec2::ONE);
        let mut tiles = FxHashMap::default();
        for entry in &own.tiles {
            let Some(at) = Tile::place_of(entry) else {
                problems.push(format!("Source {} has a tile without a column and row.", own.id));
                continue;
            };
            let tile = Tile::read(entry);
            problems.extend(tile.unread.first().map(|option| {
                format!("The {option} of tile {}:{},{} cannot be understood.", own.id, at.x, at.y)
            }));
            tiles.insert(at, tile);
        }
        Self {
            source: source.clone(),
            id: own.id,
            image,
            count: ((image_size - margin + spacing) / (tile_size + spacing)).as_u16vec2(),
            tile_size,
            margin,
            spacing,
            anchor: own.anchor.place(),
            offset: own.offset,
            scale: own.drawn_size.map_or(DVec2::ONE, |size| size.max(DVec2::ONE) / tile_size),
            tiles,
            version: source.version(),
        }
    }

    pub fn has(&self, atlas: U16Vec2) -> bool {
        atlas.cmplt(self.count).all()
    }

    #[inline]
    pub fn tile(&self, atlas: U16Vec2) -> &Tile {
        self.tiles.get(&atlas).unwrap_or(&PLAIN)
    }

    /// The tiles that are not plain, row by row.
    pub fn described_tiles(&self) -> Vec<(U16Vec2, &Tile)> {
        let mut tiles: Vec<_> = self.tiles.iter().map(|(at, tile)| (*at, tile)).collect();
        tiles.sort_unstable_by_key(|(at, _)| (at.y, at.x));
        tiles
    }

    /// The pixels of `span` columns and rows, from `atlas`.
    pub fn region(&self, atlas: U16Vec2, span: U16Vec2) -> Rect {
        let step = self.tile_size + self.spacing;
        let min = self.margin + atlas.as_dvec2() * step;
        Rect { min, max: min + span.as_dvec2() * step - self.spacing }
    }

    /// Whether nothing is drawn in a tile's place.
    pub fn is_blank(&self, atlas: U16Vec2) -> bool {
        let Some(image) = self.image.as_ref().filter(|_| self.has(atlas)) else { return true };
        let region = self.region(atlas, U16Vec2::ONE);
        let [min, max] = [region.min, region.max].map(|at| at.as_uvec2().min(image.size()));
        let rows = image.pixels().chunks(image.size().x as usize);
        let mut rows = rows.take(max.y as usize).skip(min.y as usize);
        rows.all(|row| row[min.x as usize..max.x as usize].iter().all(|pixel| pixel[3] == 0))
    }
}

fn image_of(source: &TileSource) -> Option<Arc<Image>> {
    source.texture.as_ref().map(|texture| texture.read().image.clone())
}
