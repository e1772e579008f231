//! Terrain that tiles itself. Which cells are a terrain's is read from their tiles, and each tile
//! is chosen from its neighbours and its place alone, so the order of painting never shows.

use std::fmt;
use std::sync::Arc;

use glam::{IVec2, ivec2};
use pyssel_scene::{Cell, Cells, Choice, TileId, Turn, Typed, Value};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::blend::Blend;
use super::{Catalog, Sheet};

/// Which of a cell's neighbours decide its tile.
#[derive(Choice, Debug, Clone, Copy, PartialEq, Eq)]
pub enum TerrainKind {
    /// Sides, and corners between two joined sides: 47 tiles.
    Blob,
    /// Sides: 16 tiles.
    Edges,
    /// The terrain lies on the points where cells meet: 16 tiles.
    Corners,
}

/// Where a tile's terrain goes on: a bit for each of three by three, row by row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Mask(u16);

/// A tile's place in a terrain.
#[derive(Debug, Clone, PartialEq)]
pub struct TerrainPart {
    pub name: Arc<str>,
    pub kind: TerrainKind,
    /// Without one the terrain joins up with the tile, as with a slope, but never chooses it.
    pub mask: Option<Mask>,
}

pub struct Terrain {
    pub name: Arc<str>,
    pub kind: TerrainKind,
    /// With their masks and weights.
    tiles: Vec<(Mask, TileId, f64)>,
    /// For each of the 512 masks, the tiles that come nearest to it.
    nearest: Vec<SmallVec<[(TileId, f64); 1]>>,
}

impl Mask {
    pub const ALL: Self = Self(0b111_111_111);
    const CENTRE: u16 = 0b000_010_000;
    const SIDES: u16 = 0b010_101_010;
    const CORNERS: u16 = 0b101_000_101;

    /// The steps to the nine places.
    pub fn steps() -> impl Iterator<Item = IVec2> + Clone {
        (0..9).map(|bit| ivec2(bit % 3 - 1, bit / 3 - 1))
    }

    pub fn of(mut has: impl FnMut(IVec2) -> bool) -> Self {
        Self(Self::steps().zip(0..).map(|(step, bit)| u16::from(has(step)) << bit).sum())
    }

    pub fn has(self, step: IVec2) -> bool {
        self.0 >> (step.y * 3 + step.x + 4) & 1 == 1
    }

    /// From nine of `#` and `.`, with any spaces.
    pub fn parse(text: &str) -> Option<Self> {
        let marks: Vec<_> = text.chars().filter(|mark| !mark.is_whitespace()).collect();
        let is_whole = marks.len() == 9 && marks.iter().all(|mark| "#.".contains(*mark));
        is_whole.then(|| Self::of(|step| marks[(step.y * 3 + step.x + 4) as usize] == '#'))
    }

    /// Without what that kind of terrain pays no heed to.
    pub fn reduced(self, kind: TerrainKind) -> Self {
        let is_between_sides = |step: IVec2| self.has(step.with_x(0)) && self.has(step.with_y(0));
        let sides = Self(self.0 & Self::SIDES | Self::CENTRE);
        match kind {
            TerrainKind::Edges => sides,
            TerrainKind::Corners => Self(self.0 & Self::CORNERS),
            TerrainKind::Blob => {
                Self::of(|step| sides.has(step) || self.has(step) && is_between_sides(step))
            }
        }
    }

    fn turned(self, turn: Turn) -> Self {
        let bit = |step: IVec2| 1_u16 << (step.y * 3 + step.x + 4);
        let own = Self::steps().filter(|step| self.has(*step));
        Self(own.map(|step| bit(turn.square().apply(step.as_dvec2()).as_ivec2())).sum())
    }

    /// A wrong side shows more than any number of wrong corners.
    fn distance(self, other: Self) -> u32 {
        let wrong = self.0 ^ other.0;
        5 * (wrong & Self::SIDES).count_ones() + (wrong & Self::CORNERS).count_ones()
    }
}

impl fmt::Display for Mask {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Self::steps().try_for_each(|step| {
            let gap = if step.x == -1 && step.y > -1 { " " } else { "" };
            write!(f, "{gap}{}", if self.has(step) { '#' } else { '.' })
        })
    }
}

impl TerrainPart {
    pub(super) fn read(items: &[Value]) -> Option<Self> {
        let [Value::String(name), kind, rest @ ..] = items else { return None };
        let mask = match rest {
            [] => None,
            [Value::String(mask)] => Some(Mask::parse(mask)?),
            _ => return None,
        };
        Some(Self { name: name.clone(), kind: TerrainKind::from_value(kind.clone())?, mask })
    }

    pub(super) fn write(&self) -> Vec<Value> {
        let head = [Value::String(self.name.clone()), self.kind.to_value()];
        head.into_iter().chain(self.mask.map(|mask| mask.to_string().to_value())).collect()
    }
}

impl Terrain {
    pub(super) fn all_in(sheets: &[Sheet]) -> Vec<Self> {
        let mut all = Vec::<Self>::new();
        for sheet in sheets {
            let tiles = sheet.described_tiles().into_iter();
            for (atlas, tile, part) in
                tiles.flat_map(|(at, tile)| tile.terrains().map(move |part| (at, tile, part)))
            {
                let TerrainPart { name, kind, mask: Some(mask) } = part else { continue };
                let index = all.iter().position(|own| own.name == *name).unwrap_or_else(|| {
                    all.push(Self {
                        name: name.clone(),
                        kind: *kind,
                        tiles: Vec::new(),
                        nearest: Vec::new(),
                    });
                    all.len() - 1
                });
                let (terrain, id) = (&mut all[index], TileId { source: sheet.id, atlas });
                terrain.tiles.push((mask.reduced(terrain.kind), id, tile.weight));
            }
        }
        for terrain in &mut all {
            terrain.nearest = (0..512).map(|bits| terrain.nearest_to(Mask(bits))).collect();
        }
        all
    }

    fn nearest_to(&self, mask: Mask) -> SmallVec<[(TileId, f64); 1]> {
        let mask = mask.reduced(self.kind);
        let least = self.tiles.iter().map(|(own, ..)| own.distance(mask)).min();
        let nearest = self.tiles.iter().filter(|(own, ..)| Some(own.distance(mask)) == least);
        nearest.map(|&(_, id, weight)| (id, weight)).collect()
    }

    pub fn tiles(&self) -> impl Iterator<Item = TileId> {
        self.tiles.iter().map(|(_, id, _)| *id)
    }

    /// The tile for a cell with those neighbours: one of the nearest that there are, by weight.
    pub fn tile_for(&self, mask: Mask, at: IVec2) -> TileId {
        let nearest = self.nearest[usize::from(mask.0)].iter().copied();
        choose_by_weight(nearest, at, 0).expect("a terrain has a tile")
    }

    /// How many of the shapes that its kind can make have no tile of their own.
    pub fn missing_shapes(&self) -> usize {
        let shapes: FxHashSet<_> = (0..512).map(|bits| Mask(bits).reduced(self.kind).0).collect();
        let is_missing = |&bits: &u16| bits != 0 && self.tiles.iter().all(|tile| tile.0.0 != bits);
        shapes.into_iter().filter(is_missing).count()
    }
}

/// The same for the same place and seed, on every machine.
pub fn choose_by_weight<T: Copy>(
    choices: impl Iterator<Item = (T, f64)> + Clone,
    at: IVec2,
    seed: u64,
) -> Option<T> {
    let total: f64 = choices.clone().map(|(_, weight)| weight).sum();
    let mut left = chance_at(at, seed) * total;
    let chosen = choices.clone().find(|(_, weight)| {
        left -= weight;
        left < 0.0
    });
    chosen.or_else(|| choices.clone().next()).map(|(choice, _)| choice)
}

/// From 0 up to 1.
pub fn chance_at(at: IVec2, seed: u64) -> f64 {
    let place = u64::from(at.x as u32) << 32 | u64::from(at.y as u32);
    fastrand::Rng::with_seed(place.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ seed).f64()
}

impl Catalog {
    /// Makes `places` the terrain's, or with `None` erases them, and fits the terrain around them.
    pub fn paint_terrain(&self, cells: &mut Cells, places: &[IVec2], terrain: Option<&Terrain>) {
        let inner = terrain.map(|terrain| Cell::from(terrain.tile_for(Mask::ALL, IVec2::ZERO)));
        cells.extend(places.iter().map(|&at| (at, inner)));
        let around = self.around(places);
        for blend in &self.blends {
            blend.spread(&self.grid, cells, places, terrain.map(|terrain| &*terrain.name));
        }
        let is_of_corners =
            |own: &&Terrain| own.kind == TerrainKind::Corners && self.blend_of(&own.name).is_none();
        // Corner terrain spreads to the cells that share a painted corner, or draws back from them.
        for corners in self.terrains.iter().filter(is_of_corners) {
            let is_painted = terrain.is_some_and(|terrain| terrain.name == corners.name);
            let touched: FxHashSet<_> = places.iter().copied().collect();
            for &at in around.iter().filter(|at| !touched.contains(at)) {
                let old = self.mask_in(cells, at, corners);
                let mask = Mask::of(|step| {
                    let mut sharers = self.sharing_corner(at, step);
                    match sharers.any(|other| touched.contains(&other)) {
                        true => is_painted,
                        false => old.is_some_and(|mask| mask.has(step)),
                    }
                });
                if is_painted || old.is_some() {
                    let is_left = mask.reduced(TerrainKind::Corners).0 != 0;
                    cells.set(at, is_left.then(|| corners.tile_for(mask, at).into()));
                }
            }
        }
        self.fit_each(cells, &around);
    }

    /// Gives the terrain at and around `places` the tiles that fit their neighbours.
    pub fn fit_terrain(&self, cells: &mut Cells, places: &[IVec2]) {
        self.fit_each(cells, &self.around(places));
    }

    /// As [`Self::fit_terrain`], for `places` alone.
    pub fn fit_each(&self, cells: &mut Cells, places: &[IVec2]) {
        for &at in places {
            let Some(TerrainPart { name, mask: Some(own), .. }) = self.part_at(cells, at) else {
                continue;
            };
            if let Some(blend) = self.blend_of(name) {
                let variant = cells.get(at).and_then(|cell| blend.variant(cell, at));
                cells.extend(variant.map(|tile| (at, Cell::from(tile))));
                continue;
            }
            let Some(terrain) = self.terrain(name) else { continue };
            let joins = |step| {
                self.part_at(cells, self.grid.step(at, step)).is_some_and(|part| part.name == *name)
            };
            let mask = match (terrain.kind, cells.get(at)) {
                (TerrainKind::Corners, Some(cell)) => own.turned(cell.turn),
                _ => Mask::of(joins),
            };
            cells.set(at, Some(terrain.tile_for(mask, at).into()));
        }
    }

    /// The terrain that a cell's tile is part of.
    pub fn part_at(&self, cells: &Cells, at: IVec2) -> Option<&TerrainPart> {
        self.tile(cells.get(at)?.tile).terrain.as_ref()
    }

    fn blend_of(&self, name: &str) -> Option<&Blend> {
        self.blends.iter().find(|blend| blend.has(name))
    }

    fn mask_in(&self, cells: &Cells, at: IVec2, terrain: &Terrain) -> Option<Mask> {
        self.part_at(cells, at).filter(|part| part.name == terrain.name)?.mask
    }

    fn sharing_corner(&self, at: IVec2, corner: IVec2) -> impl Iterator<Item = IVec2> {
        [corner, corner.with_x(0), corner.with_y(0)]
            .map(|step| self.grid.step(at, step))
            .into_iter()
    }

    /// The places and their neighbours, each once.
    fn around(&self, places: &[IVec2]) -> Vec<IVec2> {
        // Cells make a quick set of places, in an order that is the same each time.
        let mark = Cell::from(TileId::new(0, 0, 0));
        let near = places.iter().flat_map(|&at| Mask::steps().map(move |step| (at, step)));
        let marked: Cells = near.map(|(at, step)| (self.grid.step(at, step), mark)).collect();
        marked.iter().map(|(at, _)| at).collect()
    }
}
