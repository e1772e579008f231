//! Fits a rectangle to the sprite under a body or an area.

use glam::{DVec2, dvec2};
use pyssel_scene::{NodeId, Tree};

use crate::{AnimatedSprite2D, Image, Node2D, Rect, Sprite2D};

/// Fainter pixels, such as a glow or a shadow, are left out.
const SOLID_ALPHA: u8 = 128;

/// The first child that is a sprite, animated or not.
pub(crate) fn sprite_of(tree: &Tree, id: NodeId) -> Option<NodeId> {
    tree.children_with_internal(id).find(|&child| {
        tree.get::<Sprite2D>(child).is_some() || tree.get::<AnimatedSprite2D>(child).is_some()
    })
}

/// Around the sprite's solid pixels, whichever way it faces, in the space of its parent.
pub fn around_sprite(tree: &Tree, id: NodeId) -> Option<Rect> {
    let sprite = sprite_of(tree, id)?;
    let (texture, source, target) = match tree.get::<Sprite2D>(sprite) {
        Some(still) => {
            let texture = still.texture.clone()?;
            let (source, target) = still.regions(&texture.read().image);
            (texture, source, target)
        }
        None => tree.get::<AnimatedSprite2D>(sprite)?.picture()?,
    };
    let margins = clear_margins(&texture.read().image, source);
    let (side, top, bottom) = margins.unwrap_or_default();
    let solid = Rect { min: target.min + dvec2(side, top), max: target.max - dvec2(side, bottom) };
    Some(solid.transformed(&tree.get::<Node2D>(sprite)?.transform()))
}

/// How many pixels are clear at both sides, at the top and at the bottom. `None` if all are.
fn clear_margins(image: &Image, region: Rect) -> Option<(f64, f64, f64)> {
    let within = |at: DVec2| at.as_uvec2().min(image.size()).as_usizevec2();
    let (min, max) = (within(region.min), within(region.max));
    let rows = image.pixels().chunks(image.size().x as usize).take(max.y).skip(min.y);
    let rows = rows.map(|row| row.get(min.x..max.x).unwrap_or_default());
    let is_solid = |pixel: &[u8; 4]| pixel[3] >= SOLID_ALPHA;
    let margin = |row: &[[u8; 4]]| {
        let mut inwards = row.iter().zip(row.iter().rev());
        inwards.position(|(left, right)| is_solid(left) || is_solid(right))
    };
    let top = rows.clone().position(|row| margin(row).is_some())?;
    let bottom = rows.clone().rev().position(|row| margin(row).is_some())?;
    Some((rows.filter_map(margin).min()? as f64, top as f64, bottom as f64))
}
