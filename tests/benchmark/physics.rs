//! Frames of a platform level, undrawn, as a replay runs them.

use anyhow::{Result, ensure};
use pyssel::{
    Cells, Collision, HitBox, IVec2, InputEvent, Key, Node2D, NodeClass, NodeId, Patrol, Pickup,
    PlatformerController, Res, TileId, TileMapLayer, TileSet, TileSource, Tree, U16Vec2, dvec2,
};

use crate::frames::DELTA;
use crate::report::{Samples, sample, timed};
use crate::workload::Workload;

pub const METRICS: &[&str] = &["level_frame_us", "huge_layer_start_ms", "huge_layer_frame_us"];
const FRAMES: u32 = 600;
const ENEMIES: u32 = 12;
const COINS: u32 = 40;
/// The rows that are left empty, above the ground.
const SKY: i32 = 20;

/// A running, jumping player, with enemies and coins, on 200x40 cells and then on 1000x1000.
pub fn frames(workload: &Workload) -> Result<Vec<Samples>> {
    let (small, huge) = (ground(200, 40), ground(1000, 1000 + SKY));
    sample(|| {
        let ((_, frame), (start, huge_frame)) = (play(workload, &small)?, play(workload, &huge)?);
        Ok([frame, start, huge_frame])
    })
}

fn ground(columns: i32, rows: i32) -> Cells {
    let mut cells = Cells::default();
    for at in (SKY..rows).flat_map(|y| (0..columns).map(move |x| IVec2::new(x, y))) {
        cells.set(at, Some(TileId::new(0, 0, 0).into()));
    }
    cells
}

/// The milliseconds to the end of the first frame, and the microseconds of each later one.
fn play(workload: &Workload, cells: &Cells) -> Result<(f64, f64)> {
    let tree = &mut workload.tree();
    let mut source = TileSource::default();
    source.tiles = source.tiles_with([U16Vec2::ZERO], |_, tile| tile.collision = Collision::Solid);
    let tile_set = Some(Res::new(TileSet::new(dvec2(16.0, 16.0), [source])));
    let ((player, coin), start) = timed(|| {
        let layer =
            tree.create(TileMapLayer { tile_set, cells: cells.clone(), ..Default::default() })?;
        tree.add_child(tree.root(), layer)?;
        let player = stand(tree, PlatformerController::default(), 20.0)?;
        for index in 0..ENEMIES {
            let enemy = stand(tree, Patrol::default(), 1500.0 + 100.0 * f64::from(index))?;
            let hit_box = tree.create(HitBox::default())?;
            tree.add_child(enemy, hit_box)?;
        }
        let coins =
            (0..COINS).map(|index| stand(tree, Pickup::default(), 40.0 + 60.0 * f64::from(index)));
        let coins = coins.collect::<pyssel::Result<Vec<_>>>()?;
        tree.advance_tree(DELTA)?;
        Ok((player, coins[0]))
    })?;
    tree.push_input(&InputEvent::key(Key::Right, true));
    let ((), time) = timed(|| {
        (0..FRAMES).try_for_each(|frame| {
            tree.push_input(&InputEvent::key(Key::Space, frame % 60 > 40));
            tree.advance_tree(DELTA)
        })
    })?;
    let run = tree.get::<Node2D>(player).map_or(0.0, |player| player.position.x);
    ensure!(run > 1100.0 && tree.is_freed(coin), "the player did not run and collect");
    Ok((start, time * 1e3 / f64::from(FRAMES)))
}

fn stand(tree: &mut Tree, fields: impl NodeClass, x: f64) -> pyssel::Result<NodeId> {
    let id = tree.create(fields)?;
    tree.set_property(id, "position", pyssel::Value::Vector(dvec2(x, f64::from(SKY * 16 - 8))))?;
    tree.add_child(tree.root(), id)?;
    Ok(id)
}
