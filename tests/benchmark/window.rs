//! A game in a window of its own, unthrottled. Each job is a fresh process on an X server.

use std::process::Command;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use pyssel::{
    AnchorMode, Camera2D, DVec2, Library, Node, Node2D, NodeId, Res, RunOptions, Sprite2D, This,
    TileMapLayer, TileSet, TileSource, Tree, Tree2D, TreeOptions, Value, dvec2, methods, uvec2,
};

use crate::display::Server;
use crate::report::{Samples, timed};
use crate::scripts;
use crate::workload::Workload;

const BLOCK: usize = 10;
/// After one to warm up.
const BLOCKS: usize = 15;
const PAN: DVec2 = dvec2(16.0, 9.0);
const MAP_SIDE: usize = 1000;

#[derive(clap::ValueEnum, Debug, Clone, Copy, PartialEq, Default)]
pub enum Job {
    #[default]
    Empty,
    Level,
    Moving,
    Tilemap,
    Fill,
}

pub fn measure(workload: &Workload, job: Job) -> Result<Vec<Samples>> {
    let (server, mut series) = (Server::start()?, Vec::<Samples>::new());
    for _ in 0..if job == Job::Fill { 3 } else { 1 } {
        let mut command = Command::new(std::env::current_exe()?);
        command.arg(&workload.folder).args(["--window-sample", &format!("{job:?}").to_lowercase()]);
        let samples: Vec<Samples> = serde_json::from_slice(&server.run(&mut command)?)?;
        series.resize(samples.len(), Samples::new());
        series.iter_mut().zip(samples).for_each(|(all, new)| all.extend(new));
    }
    Ok(series)
}

/// What happened in the window.
#[derive(Default)]
struct Log {
    frame_starts: Vec<Instant>,
    set_cells_ms: f64,
    is_work_done: bool,
}

/// Pans the view, and notes when each frame starts.
#[derive(Node, Default)]
#[class(name = "bench::conductor")]
struct Conductor {
    #[base]
    camera: Camera2D,
    job: Job,
    /// The layer, or a sprite that must move and where it started.
    subject: Option<(NodeId, DVec2)>,
    log: Arc<Mutex<Log>>,
}

#[methods]
impl Conductor {
    fn process(this: &mut This<Self>, _: f64) -> pyssel::Result<()> {
        let (log, job, subject) = (this.log.clone(), this.job, this.subject);
        let mut log = log.lock().expect("no other thread has it");
        let frame = log.frame_starts.len();
        log.frame_starts.push(Instant::now());
        match (job, subject) {
            (Job::Fill, Some((layer, _))) if frame == BLOCK => {
                log.set_cells_ms = fill(this.tree_mut(), layer, MAP_SIDE).unwrap_or(f64::NAN);
            }
            (Job::Fill, _) => {}
            _ => this.position = PAN * frame as f64,
        }
        if frame == if job == Job::Fill { BLOCK + 1 } else { BLOCK * (BLOCKS + 1) } {
            log.is_work_done = is_work_done(this.tree(), job, subject).unwrap_or(false);
            this.tree_mut().quit();
        }
        Ok(())
    }
}

fn is_work_done(tree: &Tree, job: Job, subject: Option<(NodeId, DVec2)>) -> Option<bool> {
    let drawn = tree.stage()?.drawn_bounds();
    Some(match job {
        Job::Empty => drawn.is_none(),
        Job::Level => drawn.is_some(),
        Job::Moving => {
            tree.get::<Node2D>(subject?.0)?.position.x > subject?.1.x + (BLOCK * BLOCKS) as f64
        }
        Job::Tilemap | Job::Fill => {
            tree.get::<TileMapLayer>(subject?.0)?.cells.len() == MAP_SIDE * MAP_SIDE
                && drawn?.size() == DVec2::splat(16.0 * MAP_SIDE as f64)
        }
    })
}

/// Prints a series of samples for each of the job's metrics.
pub fn run_sample(workload: &Workload, job: Job) -> Result<()> {
    let library = Library::new(workload.folder.join("pyssel"), scripts::registry()?);
    let options = TreeOptions { viewport_size: uvec2(1280, 720), ..TreeOptions::default() };
    let (mut tree, log) = (Tree::new(library, options), Arc::<Mutex<Log>>::default());
    let subject = match job {
        Job::Empty => None,
        Job::Level | Job::Moving => add_level(&mut tree, job == Job::Moving)?,
        Job::Tilemap => Some((add_layer(&mut tree, MAP_SIDE)?, DVec2::ZERO)),
        // One cell, so that the shader is compiled before the timing.
        Job::Fill => Some((add_layer(&mut tree, 1)?, DVec2::ZERO)),
    };
    let camera = Camera2D { anchor_mode: AnchorMode::FixedTopLeft, ..Camera2D::default() };
    let conductor = tree.create(Conductor { camera, job, subject, log: log.clone() })?;
    tree.add_child(tree.root(), conductor)?;
    pyssel::run(tree, RunOptions { is_unthrottled: true, ..RunOptions::titled("bench") })?;

    let log = log.lock().expect("no other thread has it");
    ensure!(log.is_work_done, "the job's work was not done");
    let starts = &log.frame_starts[BLOCK..];
    let between = |from: usize, to: usize| (starts[to] - starts[from]).as_secs_f64() * 1e3;
    let mean = |block: usize| between(block * BLOCK, (block + 1) * BLOCK) / BLOCK as f64;
    let series: Vec<Samples> = match job {
        Job::Fill => vec![vec![log.set_cells_ms], vec![between(0, 1)]],
        _ => vec![(0..BLOCKS).map(mean).collect()],
    };
    println!("{}", serde_json::to_string(&series)?);
    Ok(())
}

/// Returns the last sprite that has a script, and where it stands.
fn add_level(tree: &mut Tree, moves: bool) -> Result<Option<(NodeId, DVec2)>> {
    let (scene, mut last) = (tree.library().load_scene("level.scene")?, None);
    let level = tree.instantiate(&scene)?;
    let is_to_move = |id: &NodeId| moves && tree.get::<Sprite2D>(*id).is_some();
    for plain in tree.descendants(level).filter(is_to_move).collect::<Vec<_>>() {
        let scripted = scripts::create(tree, "bench::moving-sprite")?;
        let fields = std::mem::take(tree.get_mut::<Sprite2D>(plain).context("it is a sprite")?);
        last = Some((scripted, fields.position));
        *tree.get_mut(scripted).context("its class is a sprite's")? = fields;
        let parent = tree[plain].parent().context("it is in the level")?;
        tree.add_child(parent, scripted)?;
        tree.free(plain)?;
    }
    tree.add_child(tree.root(), level)?;
    Ok(last)
}

fn add_layer(tree: &mut Tree, side: usize) -> Result<NodeId> {
    let (size, layer) = (DVec2::splat(16.0), scripts::create(tree, "bench::filler")?);
    let texture = tree.library().load_resource("art/tiles.png")?.cast();
    let set =
        TileSet::new(size, [TileSource { texture, tile_size: Some(size), ..Default::default() }]);
    tree.get_mut::<TileMapLayer>(layer).context("it is a layer")?.tile_set = Some(Res::new(set));
    tree.add_child(tree.root(), layer)?;
    fill(tree, layer, side)?;
    Ok(layer)
}

/// Has the layer's script set its cells one by one, and returns the milliseconds that took.
fn fill(tree: &mut Tree, layer: NodeId, side: usize) -> Result<f64> {
    Ok(timed(|| tree.call(layer, "fill", &[Value::Integer(side as i64)]))?.1)
}
