//! Opens the editor's window.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use pyssel::{Project, Registry};

use crate::settings::{self, Settings};
use crate::{Editor, FileDialogs, Start, Template, run_in_window};

pub fn open_editor(path: Option<PathBuf>, registry: Arc<Registry>) -> Result<()> {
    // Before any window, so that a wrong path is answered where it was typed.
    let start = match path {
        Some(path) => Editor::load(&path, registry, settings::home())?,
        None => last_project_or_sample(&registry)?,
    };
    Ok(run_in_window(|context, graphics| {
        Editor::new(context, graphics, start, FileDialogs::System)
    })?)
}

/// The latest project that opens: started from a desktop, the editor has nowhere else to say why one does not.
fn last_project_or_sample(registry: &Arc<Registry>) -> Result<Start> {
    let home =
        settings::home().context("there is no home folder to keep a sample in; name a project")?;
    let load = |path: &Path| Editor::load(path, registry.clone(), Some(home.clone()));
    let recents = Settings::load(&home).unwrap_or_default().recent_projects;
    let mut warnings = Vec::new();
    let last = recents.iter().filter(|recent| recent.directory.is_dir()).find_map(|recent| {
        load(&recent.directory)
            .map_err(|error| warnings.push(format!("A recent project cannot be opened: {error}")))
            .ok()
    });
    let mut start = match last {
        Some(start) => start,
        None => {
            let is_whole = |folder: &PathBuf| {
                !folder.exists()
                    || folder.join(Project::FILE_NAME).exists()
                        && Project::containing(folder).is_ok()
            };
            let others = (2..).map(|number| format!("Platformer {number}"));
            let mut folders =
                ["Platformer".into()].into_iter().chain(others).map(|name: String| home.join(name));
            let sample = folders.find(is_whole).expect("the names never end");
            if !sample.exists() {
                Template::Platformer.create(&sample)?;
            }
            load(&sample)?
        }
    };
    start.warnings.extend(warnings);
    Ok(start)
}
