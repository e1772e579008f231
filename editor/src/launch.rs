//! Opens the editor's window.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use eframe::egui_wgpu::{WgpuSetup, WgpuSetupCreateNew};
use pyssel::render::{Gpu, GpuError};
use pyssel::{Error, Project, Registry};

use crate::settings::{self, Settings};
use crate::{Editor, FileDialogs, Template};

pub const WINDOW_SIZE: egui::Vec2 = egui::vec2(1600.0, 900.0);

pub fn open_editor(path: Option<PathBuf>, registry: Arc<Registry>) -> Result<()> {
    let path = path.map_or_else(last_project_or_sample, Ok)?;
    // Before any window, so that a wrong path is answered where it was typed.
    let start = Editor::load(&path, registry, settings::home())?;
    let create = |creation: &eframe::CreationContext| {
        Ok(Box::new(Editor::new(creation, start, FileDialogs::System)) as _)
    };
    // winit panics if a library that it loads is missing.
    let ran = Error::catch(|| Ok(eframe::run_native("Pyssel", window_options(), Box::new(create))));
    match ran.map_err(|panic| pyssel::no_display(&panic))? {
        Ok(()) => Ok(()),
        Err(eframe::Error::Wgpu(_)) => {
            Err(GpuError::NoDriver("none can draw in a window".into()).into())
        }
        Err(eframe::Error::WinitEventLoop(error)) => Err(pyssel::no_display(&error).into()),
        Err(error) => Err(pyssel::no_display(&error).into()),
    }
}

fn last_project_or_sample() -> Result<PathBuf> {
    let home =
        settings::home().context("there is no home folder to keep a sample in; name a project")?;
    if let Some(last) = Settings::load(&home)
        .unwrap_or_default()
        .recent_projects
        .into_iter()
        .map(|recent| recent.directory)
        .find(|last| last.is_dir())
    {
        return Ok(last);
    }
    let sample = home.join("Meadow");
    if !sample.join(Project::FILE_NAME).exists() {
        Template::Meadow.create(&sample)?;
    }
    Ok(sample)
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
