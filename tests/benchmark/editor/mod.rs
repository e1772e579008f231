//! The editor in a real window. Each sample is a fresh process on an X server of its own.

pub mod edits;
mod hand;
mod jobs;
pub mod play;
pub mod single;

use std::collections::BTreeMap;
use std::process::Command;
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result, ensure};

use crate::display::Server;
use crate::report::Samples;
use crate::workload::Workload;

pub use hand::run_sample;

pub const METRICS: &[&str] = &[
    "editor_start_ms",
    "play_start_ms",
    "editor_open_ms",
    "editor_rss_mb",
    "editor_idle_cpu_percent",
    "editor_empty_frame_ms",
    "editor_pan_frame_ms",
    "editor_pan_all_frame_ms",
    "editor_select_all_ms",
    "editor_save_ms",
    "editor_drag_all_own_ms",
    "editor_undo_all_own_ms",
];

const PROCESSES: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Job {
    Level,
    Edits,
    Single,
    Play,
    Rounds,
}

pub fn measure(workload: &Workload) -> Result<Vec<Samples>> {
    in_processes(workload, METRICS, Job::Level)
}

pub fn measure_edits(workload: &Workload) -> Result<Vec<Samples>> {
    in_processes(workload, edits::METRICS, Job::Edits)
}

pub fn measure_single(workload: &Workload) -> Result<Vec<Samples>> {
    in_processes(workload, single::METRICS, Job::Single)
}

pub fn measure_play(workload: &Workload) -> Result<Vec<Samples>> {
    in_processes(workload, play::METRICS, Job::Play)
}

pub fn measure_rounds(workload: &Workload) -> Result<Vec<Samples>> {
    in_processes(workload, play::ROUND_METRICS, Job::Rounds)
}

fn in_processes(workload: &Workload, metrics: &[&str], job: Job) -> Result<Vec<Samples>> {
    let server = Server::start()?;
    let mut series = BTreeMap::<String, Samples>::new();
    // The first fills the driver's shader cache. Rounds are not timed, and take long.
    for run in if job == Job::Rounds { 1..=1 } else { 0..=PROCESSES } {
        // The job saves the level.
        let scratch = tempfile::tempdir()?;
        let copied = Command::new("cp")
            .arg("-R")
            .arg(workload.folder.join("."))
            .arg(scratch.path())
            .status()?;
        ensure!(copied.success(), "cannot copy the workload");
        let output = server.run(
            Command::new(std::env::current_exe()?)
                .arg(scratch.path())
                .args(["--editor-sample", &epoch_ms().to_string()])
                .args(["--editor-job", &format!("{job:?}").to_lowercase()]),
        )?;
        let samples: Vec<(String, f64)> = serde_json::from_slice(&output)?;
        for (metric, sample) in samples.into_iter().filter(|_| run > 0) {
            series.entry(metric).or_default().push(sample);
        }
    }
    metrics.iter().map(|&metric| series.remove(metric).context(metric.to_owned())).collect()
}

/// A clock that two processes share.
fn epoch_ms() -> f64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs_f64() * 1e3
}
