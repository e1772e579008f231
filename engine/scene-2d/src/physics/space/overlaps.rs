//! What is inside each area. Only those near something that has changed are looked at again.

use pyssel_scene::{NodeId, Tree};
use smallvec::SmallVec;

use super::{Object, Space};
use crate::Area2D;

pub type Overlaps = SmallVec<[NodeId; 4]>;

/// Tells each area whose contents have changed, in the order that the areas joined.
pub fn report(tree: &mut Tree) {
    let news = Space::with(tree, |space, tree| {
        let mut areas = std::mem::take(&mut space.moved_areas);
        for &(place, layers) in &space.stirred {
            let watching = space.objects_in(&space.areas, place, |area| area.mask & layers != 0);
            areas.extend(watching.iter().map(|area| area.id));
        }
        space.stirred.clear();
        areas.sort_unstable_by_key(|&id| space.rank(id));
        areas.dedup();
        let news = areas.drain(..).filter_map(|id| {
            let (bodies, others) = space.inside(id);
            let area = tree.get::<Area2D>(id)?;
            let is_same = area.overlapping_bodies == bodies && area.overlapping_areas == others;
            (!is_same).then_some((id, bodies, others))
        });
        let news: Vec<_> = news.collect();
        space.moved_areas = areas;
        news
    });
    for (id, bodies, areas) in news {
        tree.behave(id, |tree| Area2D::see_overlaps(tree, id, bodies, areas));
    }
}

impl Space {
    /// The tile layers and bodies in an area, and the other areas.
    fn inside(&self, id: NodeId) -> (Overlaps, Overlaps) {
        let Some((area, bounds)) = self.object(id).and_then(|area| Some((area, area.bounds?)))
        else {
            return Default::default();
        };
        let mover = area.mover();
        let is_inside = |other: &Object| {
            other.layer & area.mask != 0
                && other.id != id
                && other.obstacles(self.steps).any(|obstacle| mover.overlaps(&obstacle))
        };
        let layers = self.layers.iter().filter(|layer| {
            let mut found = false;
            if layer.blocks(area.mask) {
                layer.visit(bounds, |_, centre, shape| {
                    let overlaps = |part| mover.overlaps(&layer.obstacle(part, centre));
                    found = found || shape.is_solid && shape.parts.iter().any(overlaps);
                });
            }
            found
        });
        let ids = |index| self.objects_in(index, bounds, is_inside).into_iter().map(|own| own.id);
        (
            layers.map(|layer| layer.id).chain(ids(&self.bodies)).collect(),
            ids(&self.areas).collect(),
        )
    }
}
