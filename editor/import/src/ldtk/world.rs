//! The project's own scene: every level in its place.

use glam::{DVec2, dvec2};
use pyssel_scene::{RecordId, Result};
use pyssel_scene_2d::Node2D;

use super::json::World;
use super::{Built, Source};
use crate::job::Import;
use crate::scene::{Kind, Scene, of};

/// Also returns each level's instance, in the order of `built`.
pub fn build(
    import: &Import,
    source: &Source,
    worlds: &[World],
    built: &[Built],
) -> Result<(Scene, Vec<RecordId>)> {
    let mut scene = import.scene(of::<Node2D>(), &source.name);
    let mut instances = vec![scene.root(); built.len()];
    let mut first = 0;
    for (number, world) in worlds.iter().enumerate() {
        let mut parent = scene.root();
        if worlds.len() > 1 {
            // Worlds share one origin, and LDtk shows one at a time.
            parent = scene
                .add(parent, of::<Node2D>(), &world.identifier)?
                .set("visible", number == 0)
                .id;
        }
        let mut placed: Vec<_> = (first..).zip(positions(world)).collect();
        placed.sort_by_key(|(index, _)| built[*index].level.world_depth);
        for (index, position) in placed {
            let Built { level, path, .. } = &built[index];
            let node = scene.add(parent, Kind::Instance(path.clone()), &level.identifier)?;
            let node = node.set_unless("position", position, DVec2::ZERO);
            instances[index] = node.id;
            if level.world_depth != 0 {
                node.meta("world-depth", level.world_depth);
            }
        }
        first += world.levels.len();
    }
    Ok((scene, instances))
}

/// Since 1.0, a linear layout leaves each level at -1: they follow one another.
fn positions(world: &World) -> impl Iterator<Item = DVec2> {
    let along = match world.world_layout.as_deref() {
        Some("LinearHorizontal") => Some(DVec2::X),
        Some("LinearVertical") => Some(DVec2::Y),
        _ => None,
    };
    world.levels.iter().scan(DVec2::ZERO, move |next, level| {
        let own = dvec2(level.world_x, level.world_y);
        let position = if along.is_some() && own == DVec2::NEG_ONE { *next } else { own };
        *next = position + level.size() * along.unwrap_or_default();
        Some(position)
    })
}
