//! Finds a floating character's way round what blocks it.

use std::rc::Rc;

use glam::{DVec2, IVec2};
use pathfinding::prelude::astar;
use pyssel_scene::NodeId;
use rustc_hash::FxHashMap;

use crate::physics::{Convex, Filter, Mover, Space};
use crate::{CollisionObject2D, Rect, layers};

/// The seconds between looks at the way, and after a search that found none.
const RETHINK: f64 = 0.25;
const RETHINK_AFTER_FAILURE: f64 = 1.0;
/// A search gives up after it has looked at this many cells.
const MAX_CELLS: usize = 6000;
/// The cost of a step along an axis, and of a diagonal one.
const STRAIGHT: i64 = 10;
const DIAGONAL: i64 = 14;

#[derive(Default)]
pub struct Navigator {
    /// The places for its centre to pass, the nearest last. With none it goes straight.
    waypoints: Vec<DVec2>,
    countdown: f64,
}

impl Navigator {
    /// The way to go now, in order to move by `way` in the end.
    pub(super) fn next_step(&mut self, space: &Space, id: NodeId, way: DVec2, delta: f64) -> DVec2 {
        let Some(own) = space.object(id) else { return way };
        let (mover, bounds) = (own.mover(), own.mover().bounds());
        let filter = lasting(Filter::of(own));
        let here = bounds.centre();
        let is_clear = |to: DVec2| space.cast(mover, to - here, filter).is_none();
        self.countdown -= delta;
        if self.countdown <= 0.0 {
            let found = if is_clear(here + way) {
                Some(Vec::new())
            } else {
                search(space, mover, here + way, filter)
            };
            self.countdown = time_to_rethink(own.serial, found.is_some());
            self.waypoints = found.unwrap_or_default();
            while matches!(self.waypoints[..], [.., after, _] if is_clear(after)) {
                self.waypoints.pop();
            }
        }
        self.waypoints.pop_if(|next| next.distance(here) < 0.01);
        self.waypoints.last().map_or(way, |next| next - here)
    }
}

/// A search that fails is the costliest, so the chasers of a pack repeat theirs in different frames.
pub(super) fn time_to_rethink(serial: u64, has_found: bool) -> f64 {
    if has_found { RETHINK } else { RETHINK_AFTER_FAILURE + (serial % 13) as f64 / 60.0 }
}

/// Leaves out other characters, which will have moved by the time it gets there.
pub(super) fn lasting(filter: Filter) -> Filter {
    Filter { mask: filter.mask & !(layers::CHARACTERS | layers::PLAYER), ..filter }
}

/// Searches the cells of the level's tiles, or half cells for a body that is larger than one. If
/// those lead nowhere it halves them, for the gaps that lie aslant or within a cell.
fn search(space: &Space, mover: Mover, goal: DVec2, filter: Filter) -> Option<Vec<DVec2>> {
    let (corner, tile) =
        space.lattice(filter.mask).unwrap_or((DVec2::ZERO, CollisionObject2D::PLAIN_SIZE));
    let body = mover.bounds();
    let first = if body.size().cmple(tile + 1e-6).all() { tile } else { tile / 2.0 };
    let finer = [first / 2.0, first / 4.0].into_iter();
    let finer = finer.filter(|step| step.min_element() >= body.size().min_element() / 3.0);
    let mut budget = MAX_CELLS;
    std::iter::once(first).chain(finer).find_map(|step| {
        search_cells(space, mover, goal, filter, (corner + tile / 2.0, step), &mut budget)
    })
}

/// A* over cells that are `step` apart, one of them at `origin`.
fn search_cells(
    space: &Space,
    mover: Mover,
    goal: DVec2,
    filter: Filter,
    (origin, step): (DVec2, DVec2),
    budget: &mut usize,
) -> Option<Vec<DVec2>> {
    let body = mover.bounds();
    let centre = |cell: IVec2| origin + cell.as_dvec2() * step;
    let cell_at = |point: DVec2| ((point - origin) / step).round().clamp_length_max(1e8).as_ivec2();
    let (start, end) = (cell_at(body.centre()), cell_at(goal));

    // No smaller than a step, so that it cannot pass a thin wall between two cells.
    let probe = Convex::rectangle(Rect::from_centre(DVec2::ZERO, body.size().max(step)))?;
    let probe = Mover { parts: &[Rc::new(probe.into())], at: DVec2::ZERO };
    let probe = if body.size().cmpge(step).all() { mover.moved(-body.centre()) } else { probe };
    let mut known = FxHashMap::default();
    let mut is_free = |cell: IVec2| {
        *known.entry(cell).or_insert_with(|| {
            *budget = budget.saturating_sub(1);
            *budget > 0 && !space.is_blocked(probe.moved(centre(cell)), filter)
        })
    };
    let neighbours = |&cell: &IVec2| {
        let mut open = smallvec::SmallVec::<[_; 8]>::new();
        for way in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
            if is_free(cell + way) {
                open.push((cell + way, STRAIGHT));
                let slant = cell + way + way.perp();
                open.extend(
                    (is_free(cell + way.perp()) && is_free(slant)).then_some((slant, DIAGONAL)),
                );
            }
        }
        open
    };
    let apart = |cell: &IVec2| (end - cell).abs().as_i64vec2();
    let estimate = |cell: &IVec2| {
        STRAIGHT * apart(cell).max_element() + (DIAGONAL - STRAIGHT) * apart(cell).min_element()
    };
    // The target may stand where this body cannot, so then it is enough to come beside it.
    let slack = if space.is_blocked(probe.moved(centre(end)), filter) {
        (body.size() / step).ceil().max_element().max(1.0) as i64
    } else {
        0
    };
    let (cells, _) =
        astar(&start, neighbours, estimate, |cell| apart(cell).max_element() <= slack)?;
    Some(cells.into_iter().rev().map(centre).collect())
}
