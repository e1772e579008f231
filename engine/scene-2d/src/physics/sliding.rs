//! How a character moves among obstacles.

use std::cell::RefMut;

use glam::DVec2;
use pyssel_scene::NodeId;

use super::geometry::{Hit, Mover, Obstacle, TOUCH};
use super::space::Space;
use crate::Rect;

const MAX_SLIDES: usize = 6;
/// A character this few pixels into a one-way platform is lifted on to it.
pub const ONE_WAY_MARGIN: f64 = 1.0;
/// A floor this near is stood on, without snapping.
const CONTACT: f64 = 0.01;
/// A longer motion is made in stages, each among the obstacles near it.
const STAGE: f64 = 128.0;
const MAX_STAGES: f64 = 64.0;

/// What makes a floor. A floating character has none.
#[derive(Clone, Copy)]
pub struct Footing {
    pub up: DVec2,
    /// In radians.
    pub max_angle: f64,
    pub snap_length: f64,
}

/// What a character touched in its last move.
#[derive(Debug, Clone, Copy, Default)]
pub struct Contacts {
    pub floor: Option<Hit>,
    pub wall: Option<Hit>,
    pub ceiling: Option<Hit>,
}

pub struct Slider<'a> {
    pub space: &'a Space,
    pub node: NodeId,
    pub mask: u32,
    pub footing: Option<Footing>,
    pub mover: Mover<'a>,
    pub velocity: DVec2,
    pub contacts: Contacts,
    pub obstacles: RefMut<'a, Vec<Obstacle>>,
}

impl Footing {
    /// A slope of exactly the greatest angle is a floor, however its normal rounds.
    fn steepest(self) -> f64 {
        (self.max_angle + 0.01).clamp(0.0, 1.5)
    }

    fn is_floor(self, normal: DVec2) -> bool {
        normal.dot(self.up) >= self.steepest().cos()
    }

    fn level_part(self, motion: DVec2) -> DVec2 {
        motion.reject_from_normalized(self.up)
    }
}

impl Slider<'_> {
    /// Moves by the velocity for `seconds`.
    pub fn move_and_slide(&mut self, seconds: f64, mut is_on_floor: bool) {
        let stages = (self.velocity.length() * seconds / STAGE).ceil().clamp(1.0, MAX_STAGES);
        for _ in 0..stages as u32 {
            let motion = (self.velocity * seconds / stages).clamp_length_max(STAGE);
            // Far enough to follow the steepest floor up or down.
            let follow = self.footing.map_or(0.0, |footing| {
                let fall = footing.level_part(motion).length() * footing.steepest().tan();
                footing.snap_length.clamp(fall, fall + STAGE) + CONTACT
            });
            let reach = motion.length() + 2.0 * follow + ONE_WAY_MARGIN;
            self.gather(self.mover.bounds().grown(reach));
            if self.get_clear(seconds) {
                self.gather(self.mover.bounds().grown(reach));
            }
            self.contacts.floor = None;
            let start = self.mover.at;
            self.slide(motion);
            // Over a crest, it has gone on climbing to the end of the step.
            let climb = self.footing.map_or(0.0, |footing| (self.mover.at - start).dot(footing.up));
            let snaps = is_on_floor || self.contacts.floor.is_some();
            self.find_floor(if snaps { follow + climb.max(0.0) } else { CONTACT });
            is_on_floor = self.contacts.floor.is_some();
        }
    }

    /// Goes along with a platform, as far as other things allow.
    pub fn be_carried(&mut self, motion: DVec2, platform: NodeId) {
        let mut motion = motion.clamp_length_max(STAGE * MAX_STAGES);
        self.gather(self.mover.swept(motion).grown(CONTACT));
        self.obstacles.retain(|obstacle| obstacle.node != platform);
        for _ in 0..MAX_SLIDES {
            let Some(hit) = self.advance(&mut motion) else { break };
            motion = motion.reject_from_normalized(hit.normal);
        }
    }

    fn gather(&mut self, area: Rect) {
        self.space.gather(area, self.mask, Some(self.node), &mut self.obstacles);
    }

    /// Moves up to the first obstacle, and leaves in `motion` what is still to do.
    fn advance(&mut self, motion: &mut DVec2) -> Option<Hit> {
        if motion.length() < TOUCH {
            return None;
        }
        let preferred = self.footing.map_or_else(|| -motion.normalize(), |footing| footing.up);
        let hit = self.mover.sweep(*motion, &self.obstacles, preferred);
        let made = *motion * hit.map_or(1.0, |hit| hit.share);
        self.mover.at += made;
        *motion -= made;
        hit
    }

    fn slide(&mut self, mut motion: DVec2) {
        let wanted = motion;
        for _ in 0..MAX_SLIDES {
            let Some(hit) = self.advance(&mut motion) else { break };
            motion = match self.footing {
                Some(footing) => self.deflect_grounded(motion, hit, footing),
                None => {
                    self.contacts.wall = Some(hit);
                    self.velocity = without_part_into(self.velocity, hit.normal);
                    // In a sharp corner, the second wall would send it back along the first.
                    let slid = motion.reject_from_normalized(hit.normal);
                    if slid.dot(wanted) > 0.0 { slid } else { DVec2::ZERO }
                }
            };
        }
    }

    fn deflect_grounded(&mut self, motion: DVec2, hit: Hit, footing: Footing) -> DVec2 {
        let (normal, up) = (hit.normal, footing.up);
        if footing.is_floor(normal) {
            self.contacts.floor = Some(hit);
            // Only the level part goes on, so falling never slides it and climbing never throws it.
            let level = footing.level_part(motion);
            return level - up * level.dot(normal) / up.dot(normal);
        }
        if footing.is_floor(-normal) {
            self.contacts.ceiling = Some(hit);
            self.velocity = without_part_into(self.velocity, -up);
            return motion.reject_from_normalized(normal);
        }
        // A steep slope is met as an upright wall, or walking at it would climb it.
        self.contacts.wall = Some(hit);
        let outward = footing.level_part(normal).normalize();
        self.velocity = without_part_into(self.velocity, outward);
        without_part_into(without_part_into(motion, outward), normal)
    }

    /// Settles on a floor within `reach`, unless it is on its way up.
    fn find_floor(&mut self, reach: f64) {
        self.contacts.floor = None;
        let Some(footing) = self.footing else { return };
        if self.velocity.dot(footing.up) > TOUCH {
            return;
        }
        let down = -footing.up * reach;
        let Some(mut hit) = self.mover.sweep(down, &self.obstacles, footing.up) else { return };
        let there = self.mover.moved(down * hit.share);
        if !footing.is_floor(hit.normal) {
            // Wedged between two steep sides, it can still stand and jump.
            let downhill = down.reject_from_normalized(hit.normal).normalize_or_zero() * CONTACT;
            if there.sweep(downhill, &self.obstacles, footing.up).is_none() {
                return;
            }
            hit.normal = footing.up;
        }
        self.mover = there;
        self.velocity = footing.level_part(self.velocity);
        self.contacts.floor = Some(hit);
    }

    /// Leaves what it was placed in, or what moved into it. Returns whether it had to.
    fn get_clear(&mut self, seconds: f64) -> bool {
        let start = self.mover.at;
        let mut exit = None;
        for obstacle in self.obstacles.iter() {
            if !self.mover.overlaps(obstacle) {
                continue;
            }
            let Some(up) = obstacle.part.one_way else {
                exit = exit.or_else(|| self.mover.nearest_exit(obstacle));
                continue;
            };
            let (depth, risen) =
                (self.mover.way_out(obstacle, up), obstacle.travel.dot(up).max(0.0));
            if depth <= ONE_WAY_MARGIN + risen && self.velocity.dot(up) * seconds <= risen {
                self.mover.at += up * depth;
            }
        }
        if let Some(exit) = exit {
            let reach = self.mover.bounds().size().max_element().min(STAGE) + 32.0;
            self.gather(self.mover.bounds().grown(reach));
            let up = self.footing.map_or(DVec2::NEG_Y, |footing| footing.up);
            // Straight up from a floor, or each push would shift it a little downhill.
            let exit = if self.footing.is_some_and(|f| f.is_floor(exit)) { up } else { exit };
            let ways = [up, exit, up.perp(), -up.perp(), -up];
            let escapes = ways.into_iter().filter_map(|way| self.escape(way, reach));
            let shortest = escapes.min_by(|a, b| a.length().total_cmp(&b.length()));
            self.mover.at += shortest.unwrap_or_default();
        }
        self.mover.at != start
    }

    /// The step along `way` to the first free place within `reach`.
    fn escape(&self, way: DVec2, reach: f64) -> Option<DVec2> {
        let mut distance = 0.0;
        while distance <= reach {
            let there = self.mover.moved(way * distance);
            let solid = self.obstacles.iter().filter(|obstacle| obstacle.part.one_way.is_none());
            let further = solid.map(|obstacle| there.way_out(obstacle, way)).fold(0.0, f64::max);
            if further == 0.0 {
                return Some(way * distance);
            }
            distance += further;
        }
        None
    }
}

fn without_part_into(vector: DVec2, normal: DVec2) -> DVec2 {
    vector - normal * vector.dot(normal).min(0.0)
}
