use glam::DVec2;
use pyssel_scene::{Mode, Node, NodeId, Result, This, Tree, methods};

use super::{fitting, shapes};
use crate::physics::{Convex, Part, Space, follow, layers};
use crate::{Area2D, Canvas, CollisionShape2D, Node2D, Rect, StaticBody2D};

/// A body or an area. Its shape is that of its collision children. With none it is a rectangle:
/// of its size, or else around its sprite.
#[derive(Node)]
#[class(name = "pyssel/scene-2d:collision-object-2d", icon = "box", internal)]
pub struct CollisionObject2D {
    #[base]
    pub node: Node2D,
    /// The size of its rectangle, if it has no collision children. Unset, it fits its sprite.
    #[property(size)]
    pub size: Option<DVec2>,
    /// The layers that it is on, where others can find it.
    #[property(layers)]
    pub collision_layer: u32,
    /// The layers that it looks at: those that block a body, or that an area detects.
    #[property(layers)]
    pub collision_mask: u32,
    /// Off, it touches nothing and nothing touches it.
    #[property]
    pub collision_enabled: bool,
}

impl Default for CollisionObject2D {
    fn default() -> Self {
        Self::on(layers::WORLD, 0)
    }
}

#[methods]
impl CollisionObject2D {
    /// Of one that has no shape, no size and no sprite.
    pub const PLAIN_SIZE: DVec2 = DVec2::splat(16.0);

    pub fn on(collision_layer: u32, collision_mask: u32) -> Self {
        let node = Node2D::default();
        Self { node, size: None, collision_layer, collision_mask, collision_enabled: true }
    }

    /// Whether a node is a body or an area that has no sprite yet.
    pub fn lacks_sprite(tree: &Tree, id: NodeId) -> bool {
        tree.get::<Self>(id).is_some() && fitting::sprite_of(tree, id).is_none()
    }

    /// Whether a node is the sprite or a shape of the body or area above it.
    pub fn is_part(tree: &Tree, id: NodeId) -> bool {
        tree[id].parent().filter(|&body| tree.get::<Self>(body).is_some()).is_some_and(|body| {
            fitting::sprite_of(tree, body) == Some(id)
                || tree.get::<CollisionShape2D>(id).is_some()
                || borrows_shape(tree, id)
        })
    }

    /// The body or area that a node is, or is a shape of, if that has a sprite.
    pub(crate) fn pictured_body(tree: &Tree, id: NodeId) -> Option<NodeId> {
        let body = if tree.get::<CollisionShape2D>(id).is_some() { tree[id].parent()? } else { id };
        tree.get::<Self>(body).and_then(|_| fitting::sprite_of(tree, body)).map(|_| body)
    }

    fn join_system(this: &mut This<Self>) -> Result<()> {
        let id = this.id();
        follow(this.tree_mut(), id);
        Ok(())
    }

    fn draw(this: &This<Self>, canvas: &mut Canvas) -> Result<()> {
        Self::draw_shape(this.tree(), this.id(), canvas);
        Ok(())
    }

    fn setup_warnings(&self, tree: &Tree, id: NodeId) -> Vec<String> {
        self.warnings(tree, id)
    }

    pub(crate) fn warnings(&self, tree: &Tree, id: NodeId) -> Vec<String> {
        let is_unseen = self.collision_layer == 0 && self.collision_mask == 0;
        warnings([
            (is_unseen, "It is on no layer and looks at none, so it touches nothing."),
            (
                self.size.is_some() && has_shapes(tree, id),
                "Its Size is not used, as it has collision children. Unset it, or remove them.",
            ),
            (
                self.size.is_some_and(|size| size.x * size.y == 0.0),
                "Its Size has no area, so it touches nothing.",
            ),
        ])
    }

    /// Its own rectangle, as a guide. Collision children draw themselves.
    pub(crate) fn draw_shape(tree: &Tree, id: NodeId, canvas: &mut Canvas) {
        if !has_shapes(tree, id) && !borrows_shape(tree, id) {
            let rect = Self::local_bounds(tree, id);
            let is_one_way = tree.get::<StaticBody2D>(id).is_some_and(|body| body.one_way);
            shapes::draw_outline(canvas, &rect.corners(), shapes::color(tree, id), is_one_way);
        }
    }

    /// Around its shape, in its own space.
    pub(crate) fn local_bounds(tree: &Tree, id: NodeId) -> Rect {
        let around = |parts: &[Part]| {
            parts.iter().map(|part| part.convex.bounds()).reduce(Rect::union).unwrap_or_default()
        };
        // In play the sprite may have moved or turned its frame since the shape was fitted to it.
        let space = tree.system::<Space>().filter(|_| tree.mode() == Mode::Play);
        let is_fitted = tree.get::<Self>(id).is_some_and(|own| own.size.is_none());
        match space.and_then(|space| space.object(id)).filter(|_| is_fitted) {
            Some(object) => around(&object.shape),
            None => around(&Self::parts(tree, id)),
        }
    }

    /// Its shape, in its own space.
    pub(crate) fn parts(tree: &Tree, id: NodeId) -> Vec<Part> {
        let Some(own) = tree.get::<Self>(id).filter(|own| own.collision_enabled) else {
            return Vec::new();
        };
        let mut parts = if has_shapes(tree, id) {
            let children = tree.children_with_internal(id);
            children.flat_map(|child| CollisionShape2D::parts(tree, child)).collect()
        } else if borrows_shape(tree, id) {
            let to_own = own.transform().inverse();
            let lent =
                tree[id].parent().map(|parent| Self::parts(tree, parent)).unwrap_or_default();
            // A little larger, or it could never overlap what its parent blocks.
            let grown = lent
                .iter()
                .map(|part| part.convex.bounds().grown(0.5))
                .filter_map(Convex::rectangle);
            grown.filter_map(|convex| Part::from(convex).transformed(&to_own)).collect()
        } else {
            let rect = own.size.map(|size| Rect::from_centre(DVec2::ZERO, size));
            let rect = rect.or_else(|| fitting::around_sprite(tree, id));
            let rect = rect.unwrap_or(Rect::from_centre(DVec2::ZERO, Self::PLAIN_SIZE));
            Vec::from_iter(Convex::rectangle(rect).map(Part::from))
        };
        if tree.get::<StaticBody2D>(id).is_some_and(|body| body.one_way) {
            parts.iter_mut().for_each(|part: &mut Part| part.one_way = Some(DVec2::NEG_Y));
        }
        parts
    }
}

fn has_shapes(tree: &Tree, id: NodeId) -> bool {
    tree.children_with_internal(id).any(|child| tree.get::<CollisionShape2D>(child).is_some())
}

/// An area with nothing of its own, such as an enemy's hit box, covers the body that it is under.
fn borrows_shape(tree: &Tree, id: NodeId) -> bool {
    tree.get::<Area2D>(id).is_some_and(|area| area.size.is_none() && area.position == DVec2::ZERO)
        && tree[id].parent().is_some_and(|parent| tree.get::<CollisionObject2D>(parent).is_some())
        && fitting::sprite_of(tree, id).is_none()
}

/// The sentences whose conditions hold.
pub(crate) fn warnings<'a>(cases: impl IntoIterator<Item = (bool, &'a str)>) -> Vec<String> {
    cases.into_iter().filter(|case| case.0).map(|case| case.1.into()).collect()
}
