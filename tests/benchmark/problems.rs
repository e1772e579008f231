//! Finding problems. Each grows with `--nodes`: the project of many files has one for every two.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use pyssel::script::Scripts;
use pyssel::{Library, Project, registry};
use pyssel_document::{ProjectFiles, Survey, Workspace, find_problems};
use tempfile::TempDir;

use crate::report::{Samples, sample, timed};
use crate::workload::Workload;

/// What `pyssel check` does before it prints. Returns how many problems there are.
fn check(folder: &Path) -> pyssel::Result<usize> {
    let project = Project::containing(folder)?;
    let scripts = Scripts::load(folder, registry());
    let files = ProjectFiles::list(&Library::new(folder, scripts.registry()));
    Ok(find_problems(&project, &scripts, files.paths().cloned()).len())
}

/// Each room has ten enemies, an orphaned override and a missing scene of its own.
fn rooms(workload: &Workload) -> Result<(TempDir, usize)> {
    let (folder, count) = (tempfile::tempdir()?, workload.nodes / 2);
    let enemy = r#"(:scene :format 1 :root ((pyssel/scene-2d:node-2d :name "enemy") :children
        ((pyssel/scene-2d:sprite-2d :name "body") (pyssel/scene-2d:sprite-2d :name "gun"))))"#;
    fs::write(folder.path().join("enemy.scene"), enemy)?;
    let enemies =
        String::from_iter((1..10).map(|n| format!("(:instance 1 :name \"enemy-{n}\")\n")));
    for room in 0..count {
        let text = format!(
            r#"(:scene :format 1 :resources ((1 :file "enemy.scene") (2 :file "lost-{room}.scene"))
              :root ((pyssel/scene-2d:node-2d :name "room") :children ({enemies}
                ((:instance 1 :name "boss") :changes (("guns" :rotation 1.0d0))))))"#
        );
        fs::write(folder.path().join(format!("room-{room}.scene")), text)?;
    }
    Ok((folder, 2 * count))
}

pub fn time_check(workload: &Workload) -> Result<Vec<Samples>> {
    let (folder, expected) = rooms(workload)?;
    sample(|| {
        let (none, level) = timed(|| check(&workload.folder.join("pyssel")))?;
        let (found, files) = timed(|| check(folder.path()))?;
        ensure!((none, found) == (0, expected), "it found {none} and {found} problems");
        Ok([level, files])
    })
}

pub fn memory(workload: &Workload) -> Result<Vec<Samples>> {
    let (folder, _) = rooms(workload)?;
    let in_fresh_process = |project: &Path| -> Result<f64> {
        let output =
            Command::new(std::env::current_exe()?).arg("--check-sample").arg(project).output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Ok(String::from_utf8(output.stdout)?.trim().parse()?)
    };
    let projects = [&workload.folder.join("pyssel"), folder.path()];
    projects.iter().map(|project| (0..3).map(|_| in_fresh_process(project)).collect()).collect()
}

/// The most that resident memory grows by, in megabytes.
pub fn memory_sample(folder: &Path) -> Result<f64> {
    let resident = || Some(memory_stats::memory_stats()?.physical_mem);
    let before = resident().context("resident memory cannot be read here")?;
    std::thread::scope(|scope| {
        let (work, mut most) = (scope.spawn(|| check(folder)), before);
        while !work.is_finished() {
            most = most.max(resident().unwrap_or(0));
            std::thread::sleep(Duration::from_micros(500));
        }
        work.join().ok().context("the check panicked")??;
        Ok((most - before) as f64 / 1e6)
    })
}

/// The most that the Problems dock's survey adds to a frame, and the longest that a row waits for
/// its repairs.
pub fn survey(workload: &Workload) -> Result<Vec<Samples>> {
    let (folder, expected) = rooms(workload)?;
    let workspace = Workspace::open(folder.path(), registry().into())?;
    sample(|| {
        let (mut survey, mut worst) = (Survey::new(|| {}), 0.0_f64);
        while !survey.is_current() {
            worst = worst.max(timed(|| Ok(survey.follow(&workspace)))?.1);
            std::thread::sleep(Duration::from_millis(16));
        }
        let findings = survey.findings();
        ensure!(findings.problems == expected, "it found {} problems", findings.problems);
        let mut rows = findings.groups.iter().take(20);
        let row = rows.try_fold(0.0_f64, |most, group| {
            timed(|| Ok(findings.repairs(&workspace, &group.problems))).map(|own| most.max(own.1))
        })?;
        Ok([worst, row])
    })
}
