//! Callbacks and signals of Luau classes.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use pyssel::script::Scripts;
use pyssel::{Library, NodeId, Persist, Registry, Tree, TreeOptions, Value};

use crate::frames::{EMITS, time_movers};
use crate::report::{SAMPLES, Samples, sample, timed};
use crate::workload::Workload;

pub fn process(workload: &Workload) -> Result<Vec<Samples>> {
    let tree = tree()?;
    let mover = tree.library().registry().class("bench::mover".into()).context("no mover")?;
    time_movers(tree, workload.nodes, |tree| tree.create_of_class(mover))
}

pub fn signal(_: &Workload) -> Result<Vec<Samples>> {
    let mut tree = tree()?;
    let gun = create(&mut tree, "bench::gun")?;
    tree.add_child(tree.root(), gun)?;
    tree.connect(gun, "fired", gun, "count", Persist::No)?;
    let samples = sample(|| Ok([time_fire(&mut tree, gun)? * 1e6 / EMITS as f64]))?;
    let expected = Value::Integer((EMITS * (SAMPLES + 1)) as i64);
    ensure!(tree.property(gun, "received")? == expected, "not every signal was received");
    Ok(samples)
}

fn time_fire(tree: &mut Tree, gun: NodeId) -> Result<f64> {
    Ok(timed(|| tree.call(gun, "fire", &[Value::Integer(EMITS as i64)]))?.1)
}

fn tree() -> Result<Tree> {
    Ok(Tree::new(Library::new(".", registry()?), TreeOptions::default()))
}

/// The engine's classes, and those of `bench.luau`.
pub fn registry() -> Result<Arc<Registry>> {
    let project = tempfile::tempdir()?;
    std::fs::write(project.path().join("bench.luau"), include_str!("bench.luau"))?;
    let scripts = Scripts::load(project.path(), pyssel::registry());
    ensure!(scripts.errors().is_empty(), "{:?}", scripts.errors());
    Ok(scripts.registry())
}

pub fn create(tree: &mut Tree, class: &'static str) -> Result<NodeId> {
    let class = tree.library().registry().class(class.into()).context(class)?;
    Ok(tree.create_of_class(class)?)
}
