//! Loading, instantiating, freeing and saving scenes.

use std::process::Command;

use anyhow::{Context, Result, ensure};
use pyssel::{Frame, Node2D, NodeId, Sprite2D, Tree, Tree2D, file};

use crate::frames::DELTA;
use crate::report::{Samples, sample, timed};
use crate::workload::Workload;

pub fn load(workload: &Workload) -> Result<Vec<Samples>> {
    sample(|| {
        let library = workload.library();
        let (scene, time) = timed(|| library.load_scene("level.scene"))?;
        ensure!(scene.node_count() == workload.nodes, "not every node was loaded");
        Ok([time])
    })
}

pub fn lifecycle(workload: &Workload) -> Result<Vec<Samples>> {
    let mut tree = workload.tree();
    let scene = tree.library().load_scene("level.scene")?;
    sample(|| {
        let (level, instantiate) = timed(|| tree.instantiate(&scene))?;
        let ((), enter) = timed(|| add_and_settle(&mut tree, level))?;
        check_level(workload, &tree, level)?;
        let ((), free) = timed(|| tree.free(level).and_then(|()| tree.advance_tree(DELTA)))?;
        ensure!(tree.descendants(tree.root()).count() == 1, "the level is still there");
        Ok([instantiate, enter, free])
    })
}

/// With the frame after it, which does what adding put off: numbering nodes and listing callbacks.
fn add_and_settle(tree: &mut Tree, level: NodeId) -> pyssel::Result<()> {
    tree.add_child(tree.root(), level)?;
    tree.update_order();
    tree.advance_tree(DELTA)
}

pub fn save(workload: &Workload) -> Result<Vec<Samples>> {
    let mut tree = workload.tree();
    let level = tree.instantiate(&tree.library().load_scene("level.scene")?)?;
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("saved.scene");
    sample(|| {
        // `save_scene` also waits for the disk, which this metric leaves out.
        let (written, time) = timed(|| {
            Ok(std::fs::write(&path, file::write_records(tree.pack_scene(level)?.records())))
        })?;
        written?;
        let saved = file::read_records(&file::read_text(&path)?, &path)?;
        ensure!(saved.id_count() == workload.nodes, "not every node was saved");
        Ok([time])
    })
}

pub fn load_instances(workload: &Workload) -> Result<Vec<Samples>> {
    sample(|| {
        let mut tree = workload.tree();
        let (root, time) =
            timed(|| tree.instantiate(&tree.library().load_scene("instances.scene")?))?;
        let count = tree.descendants(root).count();
        ensure!(count == workload.nodes / 10 * 10 + 1, "the instances have {count} nodes");
        let gun = tree.children(root).last().and_then(|enemy| tree.find_node(enemy, "gun"));
        let gun = gun.and_then(|gun| tree.get::<Node2D>(gun));
        ensure!(gun.is_some_and(|gun| gun.rotation != 0.0), "the override was not applied");
        Ok([time])
    })
}

pub fn spawn(workload: &Workload) -> Result<Vec<Samples>> {
    const BULLETS: u32 = 10_000;
    let mut tree = workload.tree();
    let scene = tree.library().load_scene("bullet.scene")?;
    let parent = tree.create(Node2D::default())?;
    tree.add_child(tree.root(), parent)?;
    sample(|| {
        let mut entered = 0;
        let ((), time) = timed(|| {
            for _ in 0..BULLETS {
                let bullet = tree.instantiate(&scene)?;
                tree.add_child(parent, bullet)?;
                entered += u32::from(tree[bullet].is_inside_tree());
                tree.free(bullet)?;
            }
            tree.advance_tree(DELTA)
        })?;
        ensure!(entered == BULLETS, "not every bullet entered the tree");
        ensure!(tree.children(parent).count() == 0, "not every bullet was freed");
        Ok([time * 1e3 / f64::from(BULLETS)])
    })
}

pub fn memory(workload: &Workload) -> Result<Vec<Samples>> {
    let in_fresh_process = |_| {
        let mut command = Command::new(std::env::current_exe()?);
        let output = command.arg(&workload.folder).arg("--memory-sample").output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Ok(String::from_utf8(output.stdout)?.trim().parse()?)
    };
    Ok(vec![(0..3).map(in_fresh_process).collect::<Result<_>>()?])
}

/// The first frame includes the draw lists, so what drawing keeps for each node counts.
pub fn memory_sample(workload: &Workload) -> Result<f64> {
    let resident = || {
        let stats = memory_stats::memory_stats().context("resident memory cannot be read here");
        stats.map(|stats| stats.physical_mem as f64)
    };
    let mut tree = workload.tree();
    let before = resident()?;
    let scene = tree.library().load_scene("level.scene")?;
    let level = tree.instantiate(&scene)?;
    add_and_settle(&mut tree, level)?;
    tree.draw_viewport(&mut Frame::default());
    let growth = resident()? - before;
    check_level(workload, &tree, level)?;
    Ok(growth / workload.nodes as f64)
}

fn check_level(workload: &Workload, tree: &Tree, level: NodeId) -> Result<()> {
    let groups = (workload.nodes - 1).div_ceil(100);
    let inside = tree.descendants(level).filter(|&id| tree[id].is_inside_tree()).count();
    ensure!(inside == workload.nodes, "{inside} of the level's nodes are in the tree");
    ensure!(tree.children(level).count() == groups, "the level lacks some of its groups");
    let sprites = tree.descendants(level).filter_map(|id| tree.get::<Sprite2D>(id));
    let textured = sprites.filter(|sprite| sprite.texture.is_some()).count();
    ensure!(textured == workload.nodes - groups - 1, "{textured} sprites have their texture");
    Ok(())
}
