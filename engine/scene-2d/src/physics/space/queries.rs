//! What lies in a place.

use std::rc::Rc;

use glam::DVec2;
use pyssel_scene::NodeId;
use rapier2d::parry::partitioning::Bvh;
use smallvec::SmallVec;

use super::{EVERYWHERE, Kind, Layer, Object, Space, aabb};
use crate::Rect;
use crate::physics::geometry::{Convex, Hit, Mover, Obstacle};

/// A long cast goes in stages of this many pixels, so a slanting one reads only the cells near it.
const STAGE: f64 = 128.0;
/// No cast goes farther.
const MAX_CAST: f64 = 100_000.0;
/// A solid hazard hurts what is this near, as nothing can be inside it.
const HAZARD_REACH: f64 = 0.05;

impl Space {
    /// The objects of an index that touch an area and pass a test, in the order that they joined.
    pub(super) fn objects_in(
        &self,
        index: &Bvh,
        area: Rect,
        test: impl Fn(&Object) -> bool,
    ) -> SmallVec<[&Object; 8]> {
        let near = aabb(area);
        let found = index.intersect_aabb(&near).filter_map(|leaf| self.objects.get(&leaf));
        let touching = found.filter(|object| object.bounds.is_some_and(|own| own.touches(area)));
        let mut objects: SmallVec<_> = touching.filter(|object| test(object)).collect();
        objects.sort_unstable_by_key(|object: &&Object| object.serial);
        objects
    }

    /// Fills `obstacles` with the bodies and tiles of those layers that touch an area.
    pub fn gather(
        &self,
        area: Rect,
        mask: u32,
        except: Option<NodeId>,
        obstacles: &mut Vec<Obstacle>,
    ) {
        obstacles.clear();
        if !(area.min.is_finite() && area.max.is_finite()) {
            return;
        }
        for layer in self.layers.iter().filter(|layer| layer.blocks(mask)) {
            layer.visit(area, |_, centre, shape| {
                let parts = shape.parts.iter().filter(|_| shape.is_solid);
                obstacles.extend(parts.map(|part| layer.obstacle(part, centre)));
            });
        }
        let blocks = |object: &Object| object.layer & mask != 0 && Some(object.id) != except;
        for object in self.objects_in(&self.bodies, area, blocks) {
            obstacles.extend(object.obstacles(self.steps).filter(|own| own.bounds().touches(area)));
        }
    }

    /// What a shape would meet first among the bodies, tiles and, if asked, areas of those layers.
    pub fn cast(&self, mover: Mover, motion: DVec2, filter: Filter) -> Option<Hit> {
        let length = motion.length();
        let step = motion.clamp_length_max(STAGE);
        let mut obstacles = self.spare.borrow_mut();
        (0..(length.min(MAX_CAST) / STAGE).ceil() as u32).find_map(|stage| {
            let done = f64::from(stage) * STAGE;
            let there = mover.moved(step * f64::from(stage));
            let rest = step.clamp_length_max(length - done);
            let area = there.swept(rest);
            self.gather(area, filter.mask, filter.except, &mut obstacles);
            let is_met = |area: &Object| {
                filter.meets_areas
                    && area.layer & filter.mask != 0
                    && Some(area.id) != filter.except
            };
            for object in self.objects_in(&self.areas, area, is_met) {
                obstacles.extend(object.obstacles(self.steps));
            }
            let hit = there.sweep(rest, &obstacles, -motion / length)?;
            Some(Hit { share: (done + hit.share * rest.length()) / length, ..hit })
        })
    }

    pub fn cast_ray(&self, start: DVec2, motion: DVec2, filter: Filter) -> Option<Hit> {
        let parts = self.speck.get_or_init(|| [Rc::new(Convex::speck().into())]);
        self.cast(Mover { parts, at: start }, motion, filter)
    }

    /// Whether a shape overlaps a body or a tile of those layers, other than a one-way one.
    pub fn is_blocked(&self, mover: Mover, filter: Filter) -> bool {
        let mut obstacles = self.spare.borrow_mut();
        self.gather(mover.bounds(), filter.mask, filter.except, &mut obstacles);
        obstacles.iter().any(|own| own.part.one_way.is_none() && mover.overlaps(own))
    }

    /// The damage and the centre of the worst tile that a body touches, on the layers of its mask.
    pub fn hazard_touching(&self, id: NodeId) -> Option<(f64, DVec2)> {
        let object = self.object(id)?;
        let (mover, area, mut worst) = (object.mover(), object.bounds?, None);
        for layer in
            self.layers.iter().filter(|own| own.has_hazards && own.layer & object.mask != 0)
        {
            layer.visit(area.grown(HAZARD_REACH), |_, centre, shape| {
                let touches = |part| mover.is_within(HAZARD_REACH, &layer.obstacle(part, centre));
                if shape.damage > worst.map_or(0.0, |(damage, _)| damage)
                    && shape.parts.iter().any(touches)
                {
                    worst = Some((shape.damage, centre));
                }
            });
        }
        worst
    }

    /// Whether those layers have a tile, or a body that does not fall, as low as `y`.
    pub fn has_ground_below(&self, y: f64, mask: u32) -> bool {
        let mut painted =
            self.layers.iter().filter(|own| own.blocks(mask)).filter_map(Layer::bounds);
        let below =
            aabb(Rect { min: EVERYWHERE.min.with_y(y.max(EVERYWHERE.min.y)), ..EVERYWHERE });
        let mut bodies =
            self.bodies.intersect_aabb(&below).filter_map(|leaf| self.objects.get(&leaf));
        painted.any(|bounds| bounds.max.y >= y)
            || bodies.any(|own| {
                own.layer & mask != 0 && matches!(own.kind, Kind::Static | Kind::Animatable)
            })
    }

    /// A corner and the size of squares that follow the first tile layer that blocks those layers.
    pub fn lattice(&self, mask: u32) -> Option<(DVec2, DVec2)> {
        let layer = self.layers.iter().find(|layer| layer.blocks(mask))?;
        Some((layer.transform.translation, layer.lattice_size()))
    }
}

/// What a query can find.
#[derive(Clone, Copy)]
pub struct Filter {
    pub mask: u32,
    pub except: Option<NodeId>,
    pub meets_areas: bool,
}

impl Filter {
    /// What blocks a body.
    pub fn of(object: &Object) -> Self {
        Self { mask: object.mask, except: Some(object.id), meets_areas: false }
    }
}
