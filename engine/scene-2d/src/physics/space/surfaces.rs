//! Which of a rigid body's contacts count: none with a seam, nor with a one-way shape's back.

use glam::{DVec2, Vec2};
use rapier2d::prelude::{ColliderHandle, ContactModificationContext, PhysicsHooks};
use rustc_hash::FxHashMap;

use crate::physics::Obstacle;

/// In radians from straight on.
const ONE_WAY_ANGLE: f32 = 1.2;

/// For the colliders that have something to say.
#[derive(Default)]
pub struct Surfaces(pub FxHashMap<ColliderHandle, Surface>);

#[derive(Default)]
pub struct Surface {
    /// In the collider's own space.
    pub one_way: Option<Vec2>,
    /// The normals of a tile's sides, in the world, and whether a neighbour hides each.
    pub sides: Vec<(Vec2, bool)>,
}

impl Surface {
    pub fn of_tile(tile: &Obstacle, neighbours: &[Obstacle]) -> Self {
        let is_covered = |point: DVec2| {
            let mut solid = neighbours.iter().filter(|other| other.part.one_way.is_none());
            solid.any(|other| other.part.convex.contains(point - other.offset))
        };
        let sides = tile.part.convex.sides().iter().map(|side| {
            let just_outside =
                |share| tile.offset + side.start.lerp(side.end, share) + side.normal * 0.01;
            (side.normal.as_vec2(), [0.1, 0.9].map(just_outside).into_iter().all(is_covered))
        });
        Self { one_way: tile.part.one_way.map(|up| up.as_vec2()), sides: sides.collect() }
    }

    fn is_seam(&self, outward: Vec2) -> bool {
        let leaning = |is_hidden, least| {
            self.sides.iter().any(|side| side.1 == is_hidden && side.0.dot(outward) > least)
        };
        leaning(true, 0.01) && !leaning(false, 0.9999)
    }
}

impl PhysicsHooks for Surfaces {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        // A contact's normal points from the first collider to the second.
        for (handle, sign) in [(context.collider1, 1.0), (context.collider2, -1.0)] {
            let Some(surface) = self.0.get(&handle) else { continue };
            if let Some(up) = surface.one_way {
                let [own, first] =
                    [handle, context.collider1].map(|c| context.colliders[c].position().rotation);
                context
                    .update_as_oneway_platform(first.inverse() * (own * up) * sign, ONE_WAY_ANGLE);
            }
            if let Some(contact) = context.rigid_mut()
                && surface.is_seam(*contact.normal * sign)
            {
                contact.solver_contacts.clear();
            }
        }
    }
}
