//! How fast the samples' recorded tests are replayed.

use anyhow::{Result, ensure};
use pyssel::script::Scripts;
use pyssel::{Project, file};
use pyssel_editor::Template;
use pyssel_replay::{FRAME_SECONDS, Sources, Test, check};

use crate::report::{Samples, sample, timed};

/// Of all its tests together, against real time. Loading their levels counts.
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
        let (mut played, mut taken) = (0.0, 0.0);
        for test in &tests {
            let sources = Sources::on_disk(project.clone(), registry.clone(), test.scene.clone());
            let (missed, milliseconds) = timed(|| check(sources, test))?;
            ensure!(missed.is_empty(), "{missed:?}");
            played += f64::from(test.recording.frames) * FRAME_SECONDS * 1e3;
            taken += milliseconds;
        }
        Ok([played / taken])
    })
}
