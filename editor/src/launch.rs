//! Opens the editor's window.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use eframe::egui_wgpu::{WgpuSetup, WgpuSetupCreateNew};
use pyssel::render::{Gpu, GpuError};
use pyssel::{Error, Project, Registry};

use crate::settings::{self, Settings};
use crate::{Editor, FileDialogs, Start, Template};

pub const WINDOW_SIZE: egui::Vec2 = egui::vec2(1600.0, 900.0);

pub fn open_editor(path: Option<PathBuf>, registry: Arc<Registry>) -> Result<()> {
    // Before any window, so that a wrong path is answered where it was typed.
    let start = match path {
        Some(path) => Editor::load(&path, registry, settings::home())?,
        None => last_project_or_sample(&registry)?,
    };
    let has_window = std::cell::Cell::new(false);
    let create = |creation: &eframe::CreationContext| {
        has_window.set(true);
        Ok(Box::new(Editor::new(creation, start, FileDialogs::System)) as _)
    };
    // winit panics if a library that it loads is missing.
    let ran = Error::catch(|| Ok(eframe::run_native("Pyssel", window_options(), Box::new(create))));
    match ran.map_err(|panic| {
        if has_window.get() {
            panic.context("the editor has failed")
        } else {
            pyssel::no_display(&panic)
        }
    })? {
        Ok(()) => Ok(()),
        Err(eframe::Error::Wgpu(_)) => {
            Err(GpuError::NoDriver("none can draw in a window".into()).into())
        }
        Err(eframe::Error::WinitEventLoop(error)) => Err(pyssel::no_display(&error).into()),
        Err(error) => Err(pyssel::no_display(&error).into()),
    }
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

pub fn window_options() -> eframe::NativeOptions {
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../../assets/icon.png"))
        .unwrap_or_default();
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("pyssel")
        .with_icon(icon)
        .with_inner_size(WINDOW_SIZE)
        .with_min_inner_size([900.0, 540.0]);
    let mut options = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
    let device_descriptor = Arc::new(Gpu::device_descriptor);
    options.wgpu_options.wgpu_setup = WgpuSetup::CreateNew(WgpuSetupCreateNew {
        device_descriptor,
        ..WgpuSetupCreateNew::without_display_handle()
    });
    options
}
