//! How behaviours show what they do: through a child sprite, and with sounds.

use glam::DVec2;
use pyssel_scene::{Color, NodeId, Res, Result, This, Tree};

use crate::physics::sprite_of;
use crate::{
    AnimatedSprite2D, Area2D, AudioPlayer, Camera2D, Canvas, CanvasItem, CollisionObject2D,
    CollisionShape2D, Paint, RayCast2D, Sound, Sprite2D, TreeAudio,
};

/// Has the node's animated sprite show the first of these that it has, and returns which. One that
/// does not loop stays at its end.
pub fn play<'a>(tree: &mut Tree, id: NodeId, names: &[&'a str]) -> Result<Option<&'a str>> {
    let sprite = sprite_of(tree, id).and_then(|id| Some((id, tree.get::<AnimatedSprite2D>(id)?)));
    let Some((id, sprite)) = sprite else { return Ok(None) };
    let Some(&name) = names.iter().find(|name| sprite.has_animation(name)) else { return Ok(None) };
    if sprite.animation != name {
        AnimatedSprite2D::play(&mut This::checked(tree, id)?, Some(name.into()))?;
    }
    Ok(Some(name))
}

pub fn flip(tree: &mut Tree, id: NodeId, is_flipped: bool) {
    let Some(id) = sprite_of(tree, id) else { return };
    // Read first, as a write has it drawn again.
    if tree.get::<Sprite2D>(id).is_some_and(|own| own.flip_h != is_flipped) {
        tree.get_mut::<Sprite2D>(id).into_iter().for_each(|own| own.flip_h = is_flipped);
    } else if tree.get::<AnimatedSprite2D>(id).is_some_and(|own| own.flip_h != is_flipped) {
        tree.get_mut::<AnimatedSprite2D>(id).into_iter().for_each(|own| own.flip_h = is_flipped);
    }
}

pub fn sound(tree: &mut Tree, sound: Option<Res<Sound>>) {
    sound.into_iter().for_each(|sound| tree.play_sound(&sound));
}

/// Draws a body's shape as a guide. Until it has a picture it is also a plain block, so that a
/// level can be played before it has art.
pub fn draw_body(tree: &Tree, id: NodeId, canvas: &mut Canvas, color: Color) {
    CollisionObject2D::draw_shape(tree, id, canvas);
    if tree.children_with_internal(id).any(|child| is_picture(tree, child)) {
        return;
    }
    let rect = CollisionObject2D::local_bounds(tree, id);
    let radius = rect.size().min_element() / 5.0;
    if rect.size().cmpgt(DVec2::ONE).all() {
        canvas.rounded_rect(rect, radius, color);
        let rim = Color::rgb(color.r * 0.5, color.g * 0.5, color.b * 0.5);
        canvas.rounded_rect(rect.grown(-0.5), radius, Paint::Stroke { color: rim, width: 1.0 });
    }
}

fn is_picture(tree: &Tree, id: NodeId) -> bool {
    tree.get::<CanvasItem>(id).is_some()
        && tree.get::<CollisionShape2D>(id).is_none()
        && tree.get::<Area2D>(id).is_none()
        && tree.get::<RayCast2D>(id).is_none()
        && tree.get::<Camera2D>(id).is_none()
        && tree.get::<AudioPlayer>(id).is_none()
}
