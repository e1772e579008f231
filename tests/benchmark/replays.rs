//! How fast the samples' recorded tests are replayed.

use anyhow::{Result, ensure};
use pyssel::script::Scripts;
use pyssel::{Project, file};
use pyssel_editor::Template;
use pyssel_replay::{FRAME_SECONDS, Sources, Test, check};

use crate::report::{Samples, sample, timed};

/// Of the slowest test, against real time. Loading its level counts.
pub fn speed(template: Template) -> Result<Vec<Samples>> {
    let folder = tempfile::tempdir()?;
    template.create(folder.path())?;
    let project = Project::containing(folder.path())?;
    let registry = Scripts::load(&project.directory, pyssel::registry()).registry();
    let files = file::project_entries(folder.path())
        .filter(|(path, _)| path.has_extension(Test::EXTENSION));
    let tests = files.map(|(_, entry)| Test::read(entry.path())).collect::<Result<Vec<_>, _>>()?;
    ensure!(!tests.is_empty(), "the sample has no recorded test");
    sample(|| {
        let mut slowest = f64::MAX;
        for test in &tests {
            let sources = Sources::on_disk(project.clone(), registry.clone(), test.scene.clone());
            let (missed, milliseconds) = timed(|| check(sources, test))?;
            ensure!(missed.is_empty(), "{missed:?}");
            slowest =
                slowest.min(f64::from(test.recording.frames) * FRAME_SECONDS * 1e3 / milliseconds);
        }
        Ok([slowest])
    })
}
