//! Callbacks and signals of Rust classes.

use anyhow::{Result, ensure};
use pyssel::{Node, Node2D, NodeId, Persist, This, Tree, methods};

use crate::report::{SAMPLES, Samples, sample, timed};
use crate::workload::Workload;

pub const DELTA: f64 = 1.0 / 60.0;

#[derive(Node, Default)]
#[class(name = "bench::mover")]
struct Mover {
    #[base]
    node: Node2D,
    speed: f64,
}

#[methods]
impl Mover {
    fn process(this: &mut This<Self>, delta: f64) -> pyssel::Result<()> {
        this.position.x += this.speed * delta;
        Ok(())
    }
}

pub fn process(workload: &Workload) -> Result<Vec<Samples>> {
    let mover = |tree: &mut Tree| tree.create(Mover { speed: 60.0, ..Mover::default() });
    time_movers(workload.tree(), workload.nodes, mover)
}

/// `mover` makes a 2D node that goes right at 60 pixels a second.
pub fn time_movers(
    mut tree: Tree,
    nodes: usize,
    mover: impl Fn(&mut Tree) -> pyssel::Result<NodeId>,
) -> Result<Vec<Samples>> {
    const FRAMES: usize = 30;
    let frame_ms = |tree: &mut Tree| {
        let frames = timed(|| (0..FRAMES).try_for_each(|_| tree.advance_tree(DELTA)));
        frames.map(|((), time)| time / FRAMES as f64)
    };
    let empty = frame_ms(&mut tree)?;
    let mut group = tree.root();
    for index in 0..nodes {
        if index % 100 == 0 {
            group = tree.create(Node2D::default())?;
            tree.add_child(tree.root(), group)?;
        }
        let mover = mover(&mut tree)?;
        tree.add_child(group, mover)?;
    }
    let samples = sample(|| Ok([(frame_ms(&mut tree)? - empty) * 1e6 / nodes as f64]))?;
    let movers = tree.descendants(tree.root()).filter_map(|id| tree.get::<Node2D>(id));
    let moved = movers.filter(|mover| mover.position.x.round() == (FRAMES * (SAMPLES + 1)) as f64);
    ensure!(moved.count() == nodes, "not every node moved a pixel a frame");
    Ok(samples)
}

pub const EMITS: usize = 1_000_000;

#[derive(Node, Default)]
#[class(name = "bench::gun")]
#[signal(fired)]
struct Gun {
    received: usize,
}

#[methods]
impl Gun {
    fn fire(this: &mut This<Self>) -> pyssel::Result<()> {
        (0..EMITS).try_for_each(|_| this.emit(Self::FIRED, ()))
    }

    fn count(this: &mut This<Self>) -> pyssel::Result<()> {
        this.received += 1;
        Ok(())
    }
}

pub fn signal(workload: &Workload) -> Result<Vec<Samples>> {
    let mut tree = workload.tree();
    let gun = tree.create(Gun::default())?;
    tree.add_child(tree.root(), gun)?;
    tree.connect(gun, Gun::FIRED, gun, "count", Persist::No)?;
    let samples = sample(|| Ok([timed(|| tree.call(gun, "fire", &[]))?.1 * 1e6 / EMITS as f64]))?;
    let received = tree.get::<Gun>(gun).map(|gun| gun.received);
    ensure!(received == Some(EMITS * (SAMPLES + 1)), "not every signal was received");
    Ok(samples)
}
