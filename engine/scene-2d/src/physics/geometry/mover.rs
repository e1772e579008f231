use std::rc::Rc;

use glam::DVec2;
use pyssel_scene::NodeId;
use smallvec::SmallVec;

use super::{Obstacle, Part, TOUCH, shifted};
use crate::Rect;

/// A one-way shape stops only what meets it within about 75° of its upper side.
const ONE_WAY_LEAN: f64 = 0.25;

/// A shape at a place in the world.
#[derive(Clone, Copy)]
pub struct Mover<'a> {
    pub parts: &'a [Rc<Part>],
    pub at: DVec2,
}

#[derive(Debug, Clone, Copy)]
pub struct Hit {
    /// How much of the motion was made first, from 0 to 1.
    pub share: f64,
    pub normal: DVec2,
    pub node: NodeId,
    pub is_one_way: bool,
}

/// An obstacle that is touched, with the normals of the sides that are. A corner has two.
struct Touch<'a> {
    obstacle: &'a Obstacle,
    normals: SmallVec<[DVec2; 4]>,
}

impl Mover<'_> {
    pub fn bounds(&self) -> Rect {
        let own = self.parts.iter().map(|part| part.convex.bounds()).reduce(Rect::union);
        shifted(own.unwrap_or_default(), self.at)
    }

    /// Around all that it passes in `motion`.
    pub fn swept(&self, motion: DVec2) -> Rect {
        let bounds = self.bounds();
        bounds.union(shifted(bounds, motion))
    }

    pub fn moved(self, by: DVec2) -> Self {
        Self { at: self.at + by, ..self }
    }

    /// Whether it is nearer to the obstacle than `distance`.
    pub fn is_within(&self, distance: f64, obstacle: &Obstacle) -> bool {
        self.bounds().grown(distance).touches(obstacle.bounds())
            && self.parts.iter().any(|part| self.gaps(part, obstacle).all(|gap| gap.1 < distance))
    }

    pub fn overlaps(&self, obstacle: &Obstacle) -> bool {
        self.is_within(-TOUCH, obstacle)
    }

    /// How far it must go along `direction` to be clear of an obstacle.
    pub fn way_out(&self, obstacle: &Obstacle, direction: DVec2) -> f64 {
        let inside = self.parts.iter().filter(|p| self.gaps(p, obstacle).all(|gap| gap.1 < -TOUCH));
        let exits = inside.filter_map(|part| {
            let leading_out = self.gaps(part, obstacle).filter(|gap| gap.0.dot(direction) > 1e-9);
            leading_out.map(|(normal, gap)| -gap / normal.dot(direction)).reduce(f64::min)
        });
        exits.fold(0.0, f64::max)
    }

    /// The direction of the shortest way out of an obstacle that it overlaps.
    pub fn nearest_exit(&self, obstacle: &Obstacle) -> Option<DVec2> {
        let widest = |part| self.gaps(part, obstacle).max_by(|a, b| a.1.total_cmp(&b.1));
        let deepest =
            self.parts.iter().filter_map(|part| widest(part)).min_by(|a, b| a.1.total_cmp(&b.1));
        deepest.map(|(normal, _)| normal)
    }

    /// What it meets first in `motion`. It passes through whatever it starts inside. Where two
    /// surfaces block it at once, it reports the one that faces `preferred`.
    pub fn sweep(&self, motion: DVec2, obstacles: &[Obstacle], preferred: DVec2) -> Option<Hit> {
        let swept = self.swept(motion).grown(TOUCH);
        let mut met: SmallVec<[(f64, &Part, &Obstacle); 8]> = SmallVec::new();
        for obstacle in obstacles.iter().filter(|obstacle| obstacle.bounds().touches(swept)) {
            for part in self.parts {
                let Some(share) = entry(self.gaps(part, obstacle), motion) else { continue };
                let touch = || self.moved(motion * share).touch(part, obstacle);
                if obstacle.part.one_way.is_none() || touch().solid_normals().next().is_some() {
                    met.push((share, part, obstacle));
                }
            }
        }
        let share = met.iter().map(|met| met.0).reduce(f64::min)?;
        let there = self.moved(motion * share);
        let first = met.iter().filter(|met| (met.0 - share) * motion.length() <= TOUCH);
        let touches: SmallVec<[Touch; 4]> = first.map(|met| there.touch(met.1, met.2)).collect();
        let (normal, obstacle) = true_surface(&touches, motion, preferred)?;
        Some(Hit {
            share,
            normal,
            node: obstacle.node,
            is_one_way: obstacle.part.one_way.is_some(),
        })
    }

    #[inline]
    fn gaps<'a>(
        &self,
        part: &'a Part,
        obstacle: &'a Obstacle,
    ) -> impl Iterator<Item = (DVec2, f64)> + use<'a> {
        part.convex.gaps(self.at - obstacle.offset, &obstacle.part.convex)
    }

    fn touch<'a>(&self, part: &Part, obstacle: &'a Obstacle) -> Touch<'a> {
        let touching = self.gaps(part, obstacle).filter(|gap| gap.1 >= -2.0 * TOUCH);
        Touch { obstacle, normals: touching.map(|gap| gap.0).collect() }
    }
}

impl Touch<'_> {
    fn blocks(&self, motion: DVec2) -> bool {
        self.normals.iter().all(|normal| normal.dot(motion) < -TOUCH)
    }

    /// The sides that can stop something.
    fn solid_normals(&self) -> impl Iterator<Item = DVec2> {
        let one_way = self.obstacle.part.one_way;
        let is_solid = move |normal: &DVec2| one_way.is_none_or(|up| normal.dot(up) > ONE_WAY_LEAN);
        self.normals.iter().copied().filter(is_solid)
    }
}

/// The share of `motion` after which no gap is left, if the shapes start apart and then overlap.
#[inline]
fn entry(gaps: impl Iterator<Item = (DVec2, f64)>, motion: DVec2) -> Option<f64> {
    let (mut enters, mut leaves) = (-1.0_f64, f64::MAX);
    for (normal, gap) in gaps {
        let opening = normal.dot(motion);
        match (gap >= -TOUCH, gap + opening >= -TOUCH) {
            (true, true) => return None,
            (true, false) => enters = enters.max(gap.max(0.0) / -opening),
            (false, true) => leaves = leaves.min((-TOUCH - gap) / opening),
            (false, false) => {}
        }
    }
    (0.0..leaves).contains(&enters).then_some(enters)
}

/// At a seam, a tile's corner offers a side that its neighbour hides, and to slide along that would
/// be to go into the neighbour. So the true surface is the one that leaves the longest free slide.
fn true_surface<'a>(
    touches: &[Touch<'a>],
    motion: DVec2,
    preferred: DVec2,
) -> Option<(DVec2, &'a Obstacle)> {
    let merit = |normal: DVec2| {
        let slide = motion.reject_from_normalized(normal);
        if touches.iter().any(|touch| touch.blocks(slide)) {
            normal.dot(preferred) - 2.0
        } else {
            slide.length()
        }
    };
    let sides = touches.iter().flat_map(|touch| touch.solid_normals().map(|n| (n, touch.obstacle)));
    let facing = sides.filter(|(normal, _)| normal.dot(motion) < 0.0);
    // A solid tile wins over a one-way one, so that no one drops through half a floor.
    facing.max_by(|a, b| {
        let is_solid = |obstacle: &Obstacle| obstacle.part.one_way.is_none();
        merit(a.0).total_cmp(&merit(b.0)).then(is_solid(a.1).cmp(&is_solid(b.1)))
    })
}
