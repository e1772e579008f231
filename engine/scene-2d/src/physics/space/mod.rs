//! What a tree's physics knows of its nodes. It follows them by watching for their changes.

mod dynamics;
mod object;
mod overlaps;
mod queries;
mod surfaces;
mod tiles;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use glam::{DAffine2, DVec2};
use pyssel_scene::{Mode, NodeId, Tree, Watcher};
use rapier2d::parry::bounding_volume::Aabb;
use rapier2d::parry::partitioning::Bvh;
use rustc_hash::FxHashMap;

use self::dynamics::Dynamics;
pub use self::object::{Kind, Object};
pub use self::overlaps::Overlaps;
pub use self::queries::Filter;
use self::tiles::Layer;
use super::{CharacterBody2D, CollisionObject2D, CollisionShape2D, Obstacle, Part};
use crate::{Node2D, Rect, RigidBody2D, TileMapLayer};

/// An object moves this many pixels before its place in the index must change.
const SLACK: f32 = 16.0;
/// What lies farther out than this many pixels has no collision.
const EVERYWHERE: Rect = Rect { min: DVec2::splat(-1e9), max: DVec2::splat(1e9) };

#[derive(Default)]
pub struct Space {
    /// By their nodes' slots, which are also their leaves in `bodies` or `areas`.
    objects: FxHashMap<u32, Object>,
    bodies: Bvh,
    areas: Bvh,
    layers: Vec<Layer>,
    /// The nodes above objects and layers, each with its own transform as last seen.
    carriers: FxHashMap<NodeId, DAffine2>,
    characters: Vec<NodeId>,
    /// Counts the objects that have joined, which gives them an order.
    joined: u64,
    steps: u64,
    /// Where something has come or gone since the last step, and on which layers.
    stirred: Vec<(Rect, u32)>,
    moved_areas: Vec<NodeId>,
    has_moved_floor: bool,
    dynamics: Option<Box<Dynamics>>,
    noticed: Vec<NodeId>,
    speck: OnceCell<[Rc<Part>; 1]>,
    /// Lent to whoever gathers obstacles, so that a warm step allocates nothing.
    pub spare: RefCell<Vec<Obstacle>>,
}

/// Has the space take in a node that joins the tree, when it is next asked anything.
pub fn follow(tree: &mut Tree, id: NodeId) {
    tree.watch(Watcher::Physics, id);
    tree.mark_changed(id);
    if tree.get::<CollisionObject2D>(id).is_some() {
        tree.set_simulation(simulate);
    }
}

fn simulate(tree: &mut Tree) {
    if tree.mode() == Mode::Edit {
        return;
    }
    let contacts = Space::with(tree, |space, tree| {
        let contacts = space.step_dynamics(tree);
        // Now, so that a rider is never drawn a step behind its platform.
        if std::mem::take(&mut space.has_moved_floor) {
            let objects = &space.objects;
            space.characters.retain(|&id| objects.get(&leaf(id)).is_some_and(|own| own.id == id));
            for index in 0..space.characters.len() {
                CharacterBody2D::ride(space, tree, space.characters[index]);
            }
        }
        space.steps += 1;
        contacts
    });
    for (id, bodies) in contacts {
        tree.behave(id, |tree| RigidBody2D::see_contacts(tree, id, bodies));
    }
    overlaps::report(tree);
}

impl Space {
    /// Lends out the tree's space, up to date. `work` must run no callback.
    pub fn with<R>(tree: &mut Tree, work: impl FnOnce(&mut Self, &mut Tree) -> R) -> R {
        tree.with_system(|space: &mut Self, tree| {
            space.catch_up(tree);
            work(space, tree)
        })
    }

    pub fn object(&self, id: NodeId) -> Option<&Object> {
        self.objects.get(&leaf(id)).filter(|object| object.id == id)
    }

    /// Sorts objects in the order that they joined, after any other node.
    fn rank(&self, id: NodeId) -> (Option<u64>, u64) {
        (self.object(id).map(|object| object.serial), id.to_bits())
    }

    /// How many physics steps a tree's bodies have been through.
    pub fn steps_of(tree: &Tree) -> u64 {
        tree.system::<Self>().map_or(0, |space| space.steps)
    }

    /// The place in the world of something that carries those who stand on it.
    pub fn floor_transform(&self, id: NodeId) -> Option<DAffine2> {
        match self.object(id) {
            Some(object) => (object.kind != Kind::Static).then_some(object.transform),
            None => self.layers.iter().find(|layer| layer.id == id).map(|layer| layer.transform),
        }
    }

    pub fn catch_up(&mut self, tree: &mut Tree) {
        let mut noticed = std::mem::take(&mut self.noticed);
        tree.take_noticed(Watcher::Physics, &mut noticed);
        for id in noticed.drain(..) {
            if tree.entry(id).is_ok_and(|entry| entry.is_inside_tree()) {
                tree.watch(Watcher::Physics, id);
                self.see_change(tree, id);
            } else {
                self.forget(id);
            }
        }
        self.noticed = noticed;
        for index in 0..self.layers.len() {
            if self.layers[index].may_have_new_tile_set() {
                self.update_layer(tree, self.layers[index].id);
            }
        }
    }

    fn see_change(&mut self, tree: &mut Tree, id: NodeId) {
        let transform = own_transform(tree, id);
        let seen = self.carriers.get_mut(&id).map(|seen| std::mem::replace(seen, transform));
        self.update(tree, id, false);
        if seen.is_some_and(|seen| seen != transform) {
            let below: smallvec::SmallVec<[_; 16]> = tree.descendants(id).skip(1).collect();
            below.into_iter().for_each(|id| self.update(tree, id, false));
        }
        if let (Some(_), Some(parent)) = (tree.get::<CollisionShape2D>(id), tree[id].parent()) {
            self.update(tree, parent, true);
        }
    }

    fn update(&mut self, tree: &mut Tree, id: NodeId, has_new_shape: bool) {
        if tree.get::<CollisionObject2D>(id).is_some() {
            self.update_object(tree, id, has_new_shape);
        } else if tree.get::<TileMapLayer>(id).is_some() {
            self.update_layer(tree, id);
        }
    }

    /// Watches all that could move the node.
    fn watch_ancestors(&mut self, tree: &mut Tree, id: NodeId) {
        let mut above = tree[id].parent();
        while let Some(node) = above {
            self.carriers.entry(node).or_insert_with(|| own_transform(tree, node));
            tree.watch(Watcher::Physics, node);
            above = tree[node].parent();
        }
    }

    fn forget(&mut self, id: NodeId) {
        self.carriers.remove(&id);
        self.forget_layer(id);
        if self.object(id).is_some()
            && let Some(object) = self.objects.remove(&leaf(id))
        {
            self.index_of(object.kind).remove(leaf(id));
            self.stirred.extend(object.bounds.map(|bounds| (bounds, object.layer)));
            self.moved_areas.extend((object.kind == Kind::Area).then_some(id));
            self.dynamics.iter_mut().for_each(|dynamics| dynamics.remove(id));
            // The next step drops all that have left in one pass.
            self.has_moved_floor |= object.kind == Kind::Character;
        }
    }

    fn index_of(&mut self, kind: Kind) -> &mut Bvh {
        if kind == Kind::Area { &mut self.areas } else { &mut self.bodies }
    }

    fn place(&mut self, id: NodeId, kind: Kind, bounds: Option<Rect>) {
        let index = self.index_of(kind);
        match bounds {
            Some(bounds) => {
                index.reinsert_or_update_with_change_detection(aabb(bounds), leaf(id), SLACK);
            }
            None => index.remove(leaf(id)),
        }
    }
}

fn leaf(id: NodeId) -> u32 {
    id.slot() as u32
}

fn aabb(rect: Rect) -> Aabb {
    Aabb::new(rect.min.as_vec2(), rect.max.as_vec2())
}

fn own_transform(tree: &Tree, id: NodeId) -> DAffine2 {
    tree.get::<Node2D>(id).map_or(DAffine2::IDENTITY, Node2D::transform)
}
