//! A body or an area, as the space last saw it.

use std::rc::Rc;

use glam::{DAffine2, DVec2};
use pyssel_scene::{NodeId, Tree, Watcher};
use smallvec::SmallVec;

use super::{EVERYWHERE, Space, leaf};
use crate::physics::{Mover, Obstacle, Part};
use crate::{
    AnimatableBody2D, Area2D, CharacterBody2D, CollisionObject2D, CollisionShape2D, Rect,
    RigidBody2D, StaticBody2D, Tree2D,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Static,
    Animatable,
    Character,
    Rigid,
    Area,
}

pub struct Object {
    pub id: NodeId,
    pub kind: Kind,
    /// Its place in the order of joining.
    pub serial: u64,
    pub layer: u32,
    pub mask: u32,
    pub transform: DAffine2,
    /// In the node's own space.
    pub shape: Rc<[Part]>,
    /// Turned and scaled as in the world, but not moved there.
    pub parts: Vec<Rc<Part>>,
    pub bounds: Option<Rect>,
    /// Its last move, and the step that it was made in.
    travel: (DVec2, u64),
    recipe: Option<Recipe>,
}

/// What its shape was made from, apart from the shape nodes' own properties.
#[derive(PartialEq)]
struct Recipe {
    children: SmallVec<[NodeId; 6]>,
    size: Option<DVec2>,
    is_enabled: bool,
    is_one_way: bool,
}

impl Kind {
    fn of(tree: &Tree, id: NodeId) -> Self {
        match () {
            _ if tree.get::<Area2D>(id).is_some() => Self::Area,
            _ if tree.get::<CharacterBody2D>(id).is_some() => Self::Character,
            _ if tree.get::<RigidBody2D>(id).is_some() => Self::Rigid,
            _ if tree.get::<AnimatableBody2D>(id).is_some() => Self::Animatable,
            _ => Self::Static,
        }
    }
}

impl Object {
    pub fn mover(&self) -> Mover<'_> {
        Mover { parts: &self.parts, at: self.transform.translation }
    }

    pub(super) fn obstacles(&self, step: u64) -> impl Iterator<Item = Obstacle> {
        let (offset, node, travel) = (self.transform.translation, self.id, self.travel(step));
        self.parts.iter().map(move |part| Obstacle { part: part.clone(), offset, node, travel })
    }

    fn travel(&self, step: u64) -> DVec2 {
        if self.travel.1 + 1 >= step { self.travel.0 } else { DVec2::ZERO }
    }
}

impl Space {
    /// How far a body moved in the last step.
    pub fn travel_of(&self, id: NodeId) -> DVec2 {
        self.object(id).map_or(DVec2::ZERO, |object| object.travel(self.steps))
    }

    pub(super) fn update_object(&mut self, tree: &mut Tree, id: NodeId, has_new_shape: bool) {
        let Some(node) = tree.get::<CollisionObject2D>(id) else { return };
        let (layer, mask) = (node.collision_layer, node.collision_mask);
        let recipe = Some(Recipe {
            children: tree.children_with_internal(id).collect(),
            size: node.size,
            is_enabled: node.collision_enabled,
            is_one_way: tree.get::<StaticBody2D>(id).is_some_and(|body| body.one_way),
        });
        let transform = tree.global_transform(id);
        if self.object(id).is_none() {
            self.insert_object(id, Kind::of(tree, id), transform);
        }
        self.watch_ancestors(tree, id);
        let Some(object) = self.objects.get_mut(&leaf(id)) else { return };
        let kind = object.kind;
        self.dynamics.iter_mut().for_each(|dynamics| dynamics.changed.push(id));

        let is_reshaped = has_new_shape || object.recipe != recipe;
        if !is_reshaped && (object.transform, object.layer, object.mask) == (transform, layer, mask)
        {
            return;
        }
        if is_reshaped {
            object.shape = CollisionObject2D::parts(tree, id).into();
            object.recipe = recipe;
        }
        if is_reshaped || object.transform.matrix2 != transform.matrix2 {
            let turn = DAffine2::from_mat2(transform.matrix2);
            let turned = object.shape.iter().filter_map(|part| part.transformed(&turn));
            object.parts = turned.map(Rc::new).collect();
        }
        self.stirred.extend(object.bounds.map(|bounds| (bounds, object.layer)));
        object.travel = (transform.translation - object.transform.translation, self.steps);
        (object.transform, object.layer, object.mask) = (transform, layer, mask);
        let bounds = Some(object.mover().bounds());
        object.bounds =
            bounds.filter(|&bounds| !object.parts.is_empty() && EVERYWHERE.contains(bounds));
        let bounds = object.bounds;
        self.stirred.extend(bounds.map(|bounds| (bounds, layer)));
        self.moved_areas.extend((kind == Kind::Area).then_some(id));
        self.has_moved_floor |= matches!(kind, Kind::Animatable | Kind::Rigid);
        self.place(id, kind, bounds);

        if is_reshaped {
            for child in tree.children_with_internal(id).collect::<Vec<_>>() {
                if tree.get::<CollisionShape2D>(child).is_some() {
                    tree.watch(Watcher::Physics, child);
                } else if self.object(child).is_some_and(|child| child.kind == Kind::Area) {
                    // It may borrow this one's shape.
                    self.update_object(tree, child, true);
                }
            }
        }
    }

    fn insert_object(&mut self, id: NodeId, kind: Kind, transform: DAffine2) {
        // The slot's last node has been freed, though the news may be further down the queue.
        if let Some(freed) = self.objects.get(&leaf(id)) {
            self.forget(freed.id);
        }
        self.joined += 1;
        let object = Object {
            id,
            kind,
            serial: self.joined,
            layer: 0,
            mask: 0,
            transform,
            shape: Rc::new([]),
            parts: Vec::new(),
            bounds: None,
            travel: (DVec2::ZERO, 0),
            recipe: None,
        };
        self.objects.insert(leaf(id), object);
        match kind {
            Kind::Character => self.characters.push(id),
            Kind::Rigid => self.start_dynamics(),
            _ => {}
        }
    }
}
