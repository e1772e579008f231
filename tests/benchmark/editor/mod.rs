//! The editor in a real window. Each sample is a fresh process on an X server of its own.

pub mod edits;
mod hand;
mod jobs;

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result, ensure};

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
    "editor_duplicate_all_own_ms",
    "editor_delete_all_own_ms",
];

const PROCESSES: usize = 3;

pub fn measure(workload: &Workload) -> Result<Vec<Samples>> {
    in_processes(workload, METRICS, None)
}

pub fn measure_edits(workload: &Workload) -> Result<Vec<Samples>> {
    in_processes(workload, edits::METRICS, Some("--of-edits"))
}

fn in_processes(workload: &Workload, metrics: &[&str], flag: Option<&str>) -> Result<Vec<Samples>> {
    let server = Server::start()?;
    let mut series = BTreeMap::<String, Samples>::new();
    // The first fills the driver's shader cache.
    for run in 0..=PROCESSES {
        // The job saves the level.
        let scratch = tempfile::tempdir()?;
        let copied = Command::new("cp")
            .arg("-R")
            .arg(workload.folder.join("."))
            .arg(scratch.path())
            .status()?;
        ensure!(copied.success(), "cannot copy the workload");
        let output = Command::new(std::env::current_exe()?)
            .arg(scratch.path())
            .args(["--editor-sample", &epoch_ms().to_string()])
            .args(flag)
            .env("DISPLAY", &server.display)
            .env_remove("WAYLAND_DISPLAY")
            .output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let samples: Vec<(String, f64)> = serde_json::from_slice(&output.stdout)?;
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

struct Server {
    process: Child,
    display: String,
}

impl Server {
    fn start() -> Result<Self> {
        let mut process = Command::new("Xvfb")
            .args("-displayfd 1 -screen 0 1920x1080x24 -nolisten tcp -noreset".split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .context("the editor is timed under Xvfb, which tests/run installs")?;
        let mut number = String::new();
        BufReader::new(process.stdout.as_mut().expect("it is piped")).read_line(&mut number)?;
        Ok(Self { process, display: format!(":{}", number.trim()) })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
