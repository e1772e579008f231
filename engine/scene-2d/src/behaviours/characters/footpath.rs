//! Finds a walker's way over walls and gaps, and down from ledges. It tries each move with the
//! character's own sliding, so slopes, one-way tiles and every grid need no rules here.

use std::cell::{Cell, RefCell};

use glam::{DVec2, IVec2};
use pathfinding::prelude::astar;
use pyssel_scene::NodeId;
use rustc_hash::FxHashMap;

use super::navigation::{lasting, time_to_rethink};
use crate::CharacterBody2D;
use crate::physics::{Filter, Pose, Space};

/// The pixels between the places that it may jump from.
const STRIDE: f64 = 8.0;
/// It has arrived with its feet this few pixels above or below the target's ground.
const HEADROOM: f64 = 12.0;
/// A target in the air counts as on the ground up to this many pixels under it.
const DEEPEST: f64 = 512.0;
/// A flight is tried in moves of this many seconds, and of no more than this many.
const BEAT: f64 = 0.05;
const LONGEST_FLIGHT: u32 = 40;
/// A search gives up after it has tried this many moves.
const MAX_MOVES: u32 = 4000;
/// It would walk this many pixels to save a jump.
const JUMP_COST: f64 = 24.0;

#[derive(Clone, Copy)]
pub struct Gait {
    pub speed: f64,
    pub jump_speed: f64,
    pub gravity: f64,
}

#[derive(Default)]
pub struct Footpath {
    /// Where it next leaves the ground. It looks again when it lands.
    leap: Option<Leap>,
    has_set_off: bool,
    /// How far it can walk straight at its target, over any crack on the way.
    sound_until: Option<DVec2>,
    countdown: f64,
}

#[derive(Clone, Copy)]
struct Leap {
    from: DVec2,
    heading: DVec2,
    /// Or else it walks off a ledge.
    jumps: bool,
}

impl Footpath {
    pub(super) fn rethink(&mut self) {
        self.countdown = 0.0;
    }

    /// Whether it knows the ground to be sound from `here` along `way`.
    pub(super) fn is_sound(&self, here: DVec2, way: DVec2) -> bool {
        self.sound_until.is_some_and(|end| (end - here).dot(way.normalize_or_zero()) > STRIDE / 2.0)
    }

    /// The way to go now in order to move by `way` in the end, and whether to jump. `None` if it
    /// need only walk, or if there is no way.
    pub(super) fn next_step(
        &mut self,
        space: &Space,
        (id, body): (NodeId, &CharacterBody2D),
        gait: Gait,
        way: DVec2,
        delta: f64,
    ) -> Option<(DVec2, bool)> {
        let onward = |leap: Leap| leap.heading * gait.speed * 2.0 * delta;
        if body.contacts.floor.is_none() {
            let leap = self.leap?;
            self.rethink();
            return self.has_set_off.then(|| (onward(leap), false));
        }
        let own = space.object(id)?;
        let here = own.transform.translation;
        self.countdown -= delta;
        if self.countdown <= 0.0 {
            let (filter, up) = (lasting(Filter::of(own)), body.up());
            let trial = Trial { space, id, body, mask: filter.mask, gait, moves: Cell::new(0) };
            let bounds = own.mover().bounds();
            let feet = bounds.centre() - up * bounds.size() / 2.0;
            let above = here + way + up;
            let ground = space.cast_ray(above, -up * DEEPEST, filter);
            let goal = ground.map(|hit| above - up * DEEPEST * hit.share + here - feet);
            self.sound_until = goal.and_then(|goal| trial.walk_straight(here, goal));
            let found = match self.sound_until {
                Some(_) => Some(None),
                None => goal.and_then(|goal| trial.first_leap(here, goal)),
            };
            self.countdown = time_to_rethink(own.serial, found.is_some());
            (self.leap, self.has_set_off) = (found.flatten(), false);
        }
        let leap = self.leap?;
        let run_up = (leap.from - here).reject_from_normalized(body.up());
        if !self.has_set_off && run_up.length() > 0.01 {
            return Some((run_up, false));
        }
        let is_first = !std::mem::replace(&mut self.has_set_off, true);
        Some((onward(leap), leap.jumps && is_first))
    }
}

/// Tries a character's moves, without making them.
struct Trial<'a> {
    space: &'a Space,
    id: NodeId,
    body: &'a CharacterBody2D,
    mask: u32,
    gait: Gait,
    moves: Cell<u32>,
}

impl Trial<'_> {
    fn is_beside(&self, at: DVec2, goal: DVec2) -> bool {
        let (way, up) = (goal - at, self.body.up());
        way.dot(up.perp()).abs() <= STRIDE && way.dot(up).abs() <= HEADROOM
    }

    /// Where it comes beside the goal, if it can without leaving the ground.
    fn walk_straight(&self, mut at: DVec2, goal: DVec2) -> Option<DVec2> {
        let heading = (goal - at).reject_from_normalized(self.body.up()).normalize_or_zero();
        while !self.is_beside(at, goal) {
            let next = self.walk(at, heading);
            let is_nearer = (goal - next.at).dot(heading).abs() < (goal - at).dot(heading) - 0.01;
            at = (next.is_on_floor && is_nearer && self.moves.get() < MAX_MOVES)
                .then_some(next.at)?;
        }
        Some(at)
    }

    /// A* over the places that it can stand. `None` if there is no way, and no leap if it can walk.
    fn first_leap(&self, start: DVec2, goal: DVec2) -> Option<Option<Leap>> {
        let right = self.body.up().perp();
        // Places that are near each other count as the first that was found.
        let key = |at: DVec2| (at * 2.0 / STRIDE).round().as_ivec2();
        let places = RefCell::new(FxHashMap::from_iter([(key(start), start)]));
        let place = |key: &IVec2| places.borrow()[key];
        let mut leaps = FxHashMap::default();
        let neighbours = |node: &IVec2| {
            let (from, mut open) = (place(node), Vec::new());
            for (jumps, heading) in [(false, right), (false, -right), (true, right), (true, -right)]
            {
                let leap = Leap { from, heading, jumps };
                let Some((to, has_flown)) = self.try_move(leap) else { continue };
                places.borrow_mut().entry(key(to)).or_insert(to);
                leaps.entry((*node, key(to))).or_insert(has_flown.then_some(leap));
                let effort = from.distance(to) + if jumps { JUMP_COST } else { 0.0 };
                open.push((key(to), effort.ceil() as i64));
            }
            open
        };
        let estimate = |node: &IVec2| place(node).distance(goal).min(1e9) as i64;
        let (nodes, _) =
            astar(&key(start), neighbours, estimate, |node| self.is_beside(place(node), goal))?;
        Some(nodes.windows(2).find_map(|pair| leaps[&(pair[0], pair[1])]))
    }

    /// Where it next stands, and whether it left the ground on the way.
    fn try_move(&self, Leap { from, heading, jumps }: Leap) -> Option<(DVec2, bool)> {
        let (Gait { speed, jump_speed, gravity }, up) = (self.gait, self.body.up());
        if self.moves.get() >= MAX_MOVES || jumps && jump_speed <= 0.0 {
            return None;
        }
        let mut pose = if jumps {
            Pose { at: from, velocity: up * jump_speed, is_on_floor: false }
        } else {
            self.walk(from, heading)
        };
        let has_flown = !pose.is_on_floor;
        for beat in 0..LONGEST_FLIGHT {
            if pose.is_on_floor {
                return Some((pose.at, has_flown));
            }
            // The speed in the middle of each beat gives the true arc.
            let pull = gravity * BEAT * if beat == 0 { 0.5 } else { 1.0 };
            let velocity = heading * speed + up * (pose.velocity.dot(up) - pull);
            pose = self.make(Pose { velocity, ..pose });
        }
        None
    }

    /// To the next whole stride of the world, so that every search weighs the same places.
    fn walk(&self, at: DVec2, heading: DVec2) -> Pose {
        let distance = STRIDE - (at.dot(heading) + 0.01).rem_euclid(STRIDE) + 0.01;
        let pose = self.make(Pose { at, velocity: heading * distance / BEAT, is_on_floor: true });
        // So short a step would count as the same place.
        let is_short = pose.is_on_floor && distance < STRIDE / 2.0;
        if is_short { self.make(Pose { velocity: heading * STRIDE / BEAT, ..pose }) } else { pose }
    }

    fn make(&self, pose: Pose) -> Pose {
        self.moves.update(|moves| moves + 1);
        self.body.rehearse(self.space, self.id, self.mask, pose, BEAT)
    }
}
