//! Terrains that share tiles, as grass and sand do where a sheet draws their meeting.
//!
//! Each corner, and for a blob each side, is one terrain's. Painting gives a cell's points to a
//! terrain, and the cells around take the tiles that agree. Where no tile has two terrains
//! together, those that lie between them are laid in rings.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::IVec2;
use pyssel_scene::{Cell, Cells, TileId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Mask, Sheet, TerrainKind, TileGrid, choose_by_weight};

/// For each of [`Mask::steps`], the number of the terrain that is there, or 0.
type Pattern = [u8; 9];

/// How many cells from a stroke the rings may reach.
const FURTHEST: u8 = 6;
/// Between terrains that no chain of tiles joins.
const APART: u32 = 50;

pub(super) struct Blend {
    /// The first is number 1.
    names: Vec<Arc<str>>,
    /// The places of a pattern that count.
    heeded: Mask,
    patterns: FxHashMap<TileId, Pattern>,
    /// Each pattern with its tiles and their weights.
    choices: Vec<(Pattern, Vec<(TileId, f64)>)>,
    /// How many tiles it takes to pass from one terrain to another.
    distances: Vec<Vec<u32>>,
}

impl Blend {
    /// One for each group of terrains that tiles join.
    pub fn all_in(sheets: &[Sheet]) -> Vec<Self> {
        let tiles: Vec<_> = sheets.iter().flat_map(Sheet::described_tiles).collect();
        let mut groups = Vec::<Vec<Arc<str>>>::new();
        for (_, tile) in tiles.iter().filter(|(_, tile)| !tile.blends.is_empty()) {
            let mut names: Vec<_> = tile.terrains().map(|part| part.name.clone()).collect();
            let met = groups.extract_if(.., |group| group.iter().any(|own| names.contains(own)));
            let met: Vec<_> = met.flatten().collect();
            names.extend(met);
            names.sort();
            names.dedup();
            names.truncate(u8::MAX.into());
            groups.push(names);
        }
        groups.into_iter().map(|names| Self::of(names, sheets)).collect()
    }

    fn of(names: Vec<Arc<str>>, sheets: &[Sheet]) -> Self {
        let (mut patterns, mut choices) = (FxHashMap::default(), std::collections::BTreeMap::new());
        let mut heeded = None;
        for sheet in sheets {
            for (atlas, tile) in sheet.described_tiles() {
                let mut pattern = Pattern::default();
                for part in tile.terrains() {
                    let Some((index, mask)) = names.binary_search(&part.name).ok().zip(part.mask)
                    else {
                        continue;
                    };
                    let heeded = *heeded.get_or_insert_with(|| heeded_by(part.kind));
                    for (own, step) in pattern.iter_mut().zip(Mask::steps()) {
                        if mask.has(step) && heeded.has(step) {
                            *own = index as u8 + 1;
                        }
                    }
                }
                if pattern != Pattern::default() {
                    let id = TileId { source: sheet.id, atlas };
                    patterns.insert(id, pattern);
                    choices.entry(pattern).or_insert_with(Vec::new).push((id, tile.weight));
                }
            }
        }
        let heeded = heeded.unwrap_or(Mask::ALL);
        let distances = distances(names.len() + 1, choices.keys(), heeded);
        Self { names, heeded, patterns, choices: choices.into_iter().collect(), distances }
    }

    pub fn has(&self, name: &str) -> bool {
        self.number_of(name).is_some()
    }

    fn number_of(&self, name: &str) -> Option<u8> {
        self.names.binary_search_by(|own| (**own).cmp(name)).ok().map(|index| index as u8 + 1)
    }

    /// Fits the cells around `places`, which have become all of the named terrain, or of none.
    pub fn spread(&self, grid: &TileGrid, cells: &mut Cells, places: &[IVec2], name: Option<&str>) {
        let painted = name.and_then(|name| self.number_of(name)).unwrap_or(0);
        // A point is in half cells of the lattice.
        let point = |at: IVec2, step: IVec2| grid.to_lattice(at) * 2 + step;
        let mut done: FxHashSet<_> = places.iter().copied().collect();
        let mut queue = VecDeque::new();
        let mut settled = FxHashMap::default();
        for &at in places {
            let around = Mask::steps().filter(|step| !done.contains(&grid.step(at, *step)));
            let before = queue.len();
            queue.extend(around.map(|step| (grid.step(at, step), 1)));
            if queue.len() > before {
                settled.extend(self.points().map(|(_, step)| (point(at, step), painted)));
            }
        }
        while let Some((at, ring)) = queue.pop_front() {
            let old = cells.get(at).map_or(Some(Pattern::default()), |cell| self.pattern_of(cell));
            let Some(old) = old.filter(|_| !done.contains(&at)) else { continue };
            let (mut wanted, mut is_settled) = (old, [false; 9]);
            for (index, step) in self.points() {
                if let Some(&number) = settled.get(&point(at, step)) {
                    (wanted[index], is_settled[index]) = (number, true);
                }
            }
            if wanted == old {
                continue;
            }
            done.insert(at);
            if wanted == Pattern::default() {
                cells.set(at, None);
                continue;
            }
            // Without a tile for the terrain's end, it ends at the side of its cell.
            let must_be_exact = painted == 0 || old == Pattern::default();
            let nearest = self.nearest(wanted, is_settled);
            let Some((new, tiles)) = nearest.filter(|(new, _)| *new == wanted || !must_be_exact)
            else {
                continue;
            };
            cells.set(at, choose_by_weight(tiles.iter().copied(), at, 0).map(Cell::from));
            for (index, step) in self.points() {
                settled.entry(point(at, step)).or_insert(new[index]);
            }
            if *new != wanted && ring < FURTHEST {
                queue.extend(Mask::steps().map(|step| (grid.step(at, step), ring + 1)));
            }
        }
    }

    /// A tile that is unturned and has the terrains where a cell has them.
    pub fn variant(&self, cell: Cell, at: IVec2) -> Option<TileId> {
        choose_by_weight(self.exact(self.pattern_of(cell)?)?.1.iter().copied(), at, 0)
    }

    fn exact(&self, pattern: Pattern) -> Option<&(Pattern, Vec<(TileId, f64)>)> {
        Some(&self.choices[self.choices.binary_search_by_key(&pattern, |own| own.0).ok()?])
    }

    fn nearest(
        &self,
        wanted: Pattern,
        is_settled: [bool; 9],
    ) -> Option<&(Pattern, Vec<(TileId, f64)>)> {
        let cost = |own: &Pattern| {
            self.points().fold([0, 0], |mut sums, (index, _)| {
                sums[usize::from(!is_settled[index])] +=
                    self.distances[usize::from(own[index])][usize::from(wanted[index])];
                sums
            })
        };
        self.exact(wanted).or_else(|| self.choices.iter().min_by_key(|(own, _)| cost(own)))
    }

    fn pattern_of(&self, cell: Cell) -> Option<Pattern> {
        let (own, mut turned) = (self.patterns.get(&cell.tile)?, Pattern::default());
        for (index, step) in self.points() {
            let to = cell.turn.square().apply(step.as_dvec2()).as_ivec2();
            turned[(to.y * 3 + to.x + 4) as usize] = own[index];
        }
        Some(turned)
    }

    fn points(&self) -> impl Iterator<Item = (usize, IVec2)> {
        Mask::steps().enumerate().filter(|(_, step)| self.heeded.has(*step))
    }
}

fn heeded_by(kind: TerrainKind) -> Mask {
    Mask::of(|step| step != IVec2::ZERO && Mask::ALL.reduced(kind).has(step))
}

/// The shortest chains of tiles between all terrains.
fn distances<'a>(
    count: usize,
    patterns: impl Iterator<Item = &'a Pattern>,
    heeded: Mask,
) -> Vec<Vec<u32>> {
    let mut distances = vec![vec![APART; count]; count];
    for pattern in patterns {
        let own = pattern.iter().zip(Mask::steps()).filter(|(_, step)| heeded.has(*step));
        let numbers = own.map(|(number, _)| usize::from(*number));
        for from in numbers.clone() {
            numbers.clone().for_each(|to| distances[from][to] = 1);
        }
    }
    for via in 0..count {
        distances[via][via] = 0;
        let onward = distances[via].clone();
        for row in &mut distances {
            let first = row[via];
            row.iter_mut().zip(&onward).for_each(|(own, rest)| *own = (*own).min(first + rest));
        }
    }
    distances
}
