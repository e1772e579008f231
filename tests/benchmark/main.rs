//! Times the engine and the editor, and prints each metric's median, least and greatest
//! sample as JSON. Every job checks that the work it timed was done.

mod controls;
mod display;
mod editor;
mod frames;
mod importing;
mod physics;
mod problems;
mod replays;
mod report;
mod safety;
mod scenes;
mod scripts;
mod window;
mod workload;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::Parser;
use pyssel_editor::Template;

use report::{Report, Samples};
use workload::Workload;

#[derive(Parser)]
#[command(name = "tests/bench")]
struct Arguments {
    /// A folder with `workload.json` and a `pyssel` project. Without one, a level is generated.
    workload: Option<PathBuf>,
    /// Groups and metrics, with commas between.
    #[arg(long, value_delimiter = ',')]
    only: Vec<String>,
    /// The size of the generated level.
    #[arg(long, default_value_t = 10_000, conflicts_with = "workload")]
    nodes: usize,
    /// Prints one sample of `bytes_per_node`, which needs a fresh process.
    #[arg(long, hide = true)]
    memory_sample: bool,
    /// Prints one sample of the memory that checking a project takes.
    #[arg(long, hide = true)]
    check_sample: Option<PathBuf>,
    /// Prints one process's samples of the editor. Takes the time of its launch.
    #[arg(long, hide = true)]
    editor_sample: Option<f64>,
    /// Prints the samples of one job in a game's window.
    #[arg(long, hide = true)]
    window_sample: Option<window::Job>,
    #[arg(long, hide = true, default_value = "level")]
    editor_job: editor::Job,
}

struct Job {
    group: &'static str,
    metrics: &'static [&'static str],
    /// Gives one series of samples for each metric.
    run: fn(&Workload) -> Result<Vec<Samples>>,
}

const fn headless(
    metrics: &'static [&'static str],
    run: fn(&Workload) -> Result<Vec<Samples>>,
) -> Job {
    Job { group: "headless", metrics, run }
}

const fn in_window(
    metrics: &'static [&'static str],
    run: fn(&Workload) -> Result<Vec<Samples>>,
) -> Job {
    Job { group: "window", metrics, run }
}

const JOBS: &[Job] = &[
    headless(&["load_ms"], scenes::load),
    headless(&["instantiate_ms", "enter_tree_ms", "free_ms"], scenes::lifecycle),
    headless(&["save_ms"], scenes::save),
    headless(&["diff_ms", "merge_ms", "merge_renamed_ms"], safety::merge),
    headless(&["merge_cells_ms"], safety::merge_cells),
    headless(&["journal_frame_ms", "journal_write_ms"], |work| safety::journal(work, false)),
    headless(&["journal_cells_frame_ms", "journal_cells_write_ms"], |work| {
        safety::journal(work, true)
    }),
    headless(&["check_ms", "check_files_ms"], problems::time_check),
    headless(&["check_mb", "check_files_mb"], problems::memory),
    headless(&["problems_frame_ms", "problems_row_ms"], problems::survey),
    headless(&["load_instances_ms"], scenes::load_instances),
    headless(&["spawn_us"], scenes::spawn),
    headless(&["process_ns"], scripts::process),
    headless(&["signal_ns"], scripts::signal),
    headless(&["process_rust_ns"], frames::process),
    headless(&["signal_rust_ns"], frames::signal),
    headless(&["bytes_per_node"], scenes::memory),
    in_window(&["empty_frame_ms"], |work| window::measure(work, window::Job::Empty)),
    in_window(&["game_frame_ms"], |work| window::measure(work, window::Job::Level)),
    in_window(&["game_frame_moving_ms"], |work| window::measure(work, window::Job::Moving)),
    in_window(&["tilemap_frame_ms"], |work| window::measure(work, window::Job::Tilemap)),
    in_window(&["tilemap_set_cells_ms", "tilemap_fill_ms"], |work| {
        window::measure(work, window::Job::Fill)
    }),
    headless(controls::METRICS, controls::change_label),
    headless(physics::METRICS, physics::frames),
    Job { group: "import", metrics: importing::METRICS, run: importing::measure },
    Job { group: "editor", metrics: editor::METRICS, run: editor::measure },
    Job { group: "edits", metrics: editor::edits::METRICS, run: editor::measure_edits },
    Job { group: "single", metrics: editor::single::METRICS, run: editor::measure_single },
    Job { group: "play", metrics: editor::play::METRICS, run: editor::measure_play },
    Job { group: "play", metrics: editor::play::ROUND_METRICS, run: editor::measure_rounds },
    Job {
        group: "play",
        metrics: &["replay_platformer_times"],
        run: |_| replays::speed(Template::Platformer),
    },
    Job {
        group: "play",
        metrics: &["replay_top_down_times"],
        run: |_| replays::speed(Template::TopDown),
    },
];

fn main() -> Result<ExitCode> {
    let Arguments {
        workload,
        only,
        nodes,
        memory_sample,
        check_sample,
        editor_sample,
        window_sample,
        editor_job,
    } = Arguments::parse();
    let metrics: Vec<_> = JOBS.iter().flat_map(|job| job.metrics).copied().collect();
    let groups = std::collections::BTreeSet::from_iter(JOBS.iter().map(|job| job.group));
    let known = Vec::from_iter(groups.into_iter().chain(metrics));
    if let Some(unknown) = only.iter().find(|name| !known.contains(&name.as_str())) {
        bail!("there is no group or metric {unknown}; there are {}", known.join(", "));
    }
    if let Some(project) = check_sample {
        println!("{}", problems::memory_sample(&project)?);
        return Ok(ExitCode::SUCCESS);
    }
    let workload = workload.map_or_else(|| Workload::generate(nodes), Workload::open)?;
    if memory_sample {
        println!("{}", scenes::memory_sample(&workload)?);
        return Ok(ExitCode::SUCCESS);
    }

    if let Some(job) = window_sample {
        return window::run_sample(&workload, job).map(|()| ExitCode::SUCCESS);
    }
    if let Some(launched_ms) = editor_sample {
        return editor::run_sample(&workload, launched_ms, editor_job).map(|()| ExitCode::SUCCESS);
    }

    let mut report = Report::default();
    for job in JOBS {
        let is_wanted =
            |metric: &str| only.is_empty() || only.iter().any(|n| n == metric || n == job.group);
        if job.metrics.iter().any(|metric| is_wanted(metric)) {
            let result = (job.run)(&workload);
            for (index, metric) in job.metrics.iter().enumerate().filter(|(_, m)| is_wanted(m)) {
                report.add(metric, result.as_ref().map(|series| &series[index]));
            }
        }
    }
    Ok(report.print())
}
