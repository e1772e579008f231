//! What `project.godot` says.

use std::path::Path;

use glam::uvec2;
use pyssel_scene::{Autoload, AutoloadSource, Project, ProjectPath, Result, Scaling, file, refuse};
use pyssel_scene_2d::RigidBody2D;

use super::files::{self, PROJECT_FILE, ResourceId};
use super::text::{Properties, Variant};
use super::{Converter, input};
use crate::names;

/// The `config_version` of Godot 4.
const VERSION: i64 = 5;
const MAIN_SCENE: &str = "application/run/main_scene";

/// The settings that nodes fall back on.
#[derive(Clone, Copy)]
pub struct Defaults {
    pub is_smooth: bool,
    /// As a part of ours.
    pub gravity: f64,
}

impl Default for Defaults {
    fn default() -> Self {
        Self { is_smooth: true, gravity: 1.0 }
    }
}

impl Converter<'_> {
    /// Imports every scene, and returns the main one.
    pub(super) fn whole_project(&mut self, project_file: &Path) -> Result<Option<ProjectPath>> {
        if !project_file.ends_with(PROJECT_FILE) {
            refuse!("a Godot project's file is named {PROJECT_FILE}");
        }
        let settings = self.project_settings()?;
        if settings.get("config_version").integer().is_none_or(|version| version < VERSION) {
            refuse!("{}", files::OLD);
        }
        self.import.remember_project(project_file)?;
        let root = self.files.root.clone();
        let is_ignored = |file: &Path| {
            let mut folders = file.ancestors().skip(1).take_while(|above| *above != root);
            folders.any(|own| own.join(".gdignore").exists() || own.join("plugin.cfg").exists())
        };
        let mut scenes: Vec<_> = file::project_entries(&root)
            .filter(|(path, entry)| path.has_extension("tscn") && !is_ignored(entry.path()))
            .map(|(path, _)| format!("res://{path}"))
            .collect();
        scenes.sort();
        for (index, scene) in scenes.iter().enumerate() {
            self.import.budget.progress(index as f32 / scenes.len() as f32, scene)?;
            self.scene_named(scene)?;
        }
        for (name, value) in settings.below("autoload/") {
            let path = value.text().unwrap_or_default().trim_start_matches('*');
            if let Some(source) = self.scene_named(path)?.map(AutoloadSource::Scene) {
                let name = names::node_name(name).into();
                self.import.settings.autoloads.push(Autoload { name, source });
            }
        }
        self.scene_named(settings.text(MAIN_SCENE))
    }

    /// Every setting by its whole path. Those that we have are offered to the project.
    pub(super) fn project_settings(&mut self) -> Result<Properties> {
        let (file, mut settings) = (self.files.root.join(PROJECT_FILE), Properties::default());
        if !file.is_file() {
            return Ok(settings);
        }
        for section in files::sections_of(self.import, &file)? {
            for (key, value) in section.properties.iter() {
                let path = format!("{}/{key}", section.tag);
                settings.set(path.trim_start_matches('/'), value.clone());
            }
        }
        let filter = settings.get("rendering/textures/canvas_textures/default_texture_filter");
        self.defaults.is_smooth = !matches!(filter.integer(), Some(0 | 3));
        let gravity = settings.get("physics/2d/default_gravity").number();
        self.defaults.gravity = gravity.map_or(1.0, |own| own / RigidBody2D::GRAVITY);
        apply(&settings, &mut self.import.settings);
        for (action, value) in settings.below("input/") {
            for lost in input::bind(&mut self.import.settings.input_map, action, value) {
                self.import.warn(&file, "", format!("the action {action} loses {lost}"));
            }
        }
        Ok(settings)
    }

    /// Godot's main scene is ours too, if it is among those imported.
    pub(super) fn offer_main_scene(&mut self, settings: &Properties) -> Result<()> {
        let root = self.files.root.clone();
        let file = self.files.find(&root, settings.text(MAIN_SCENE), "")?;
        let is_main = |id: &ResourceId| self.files.get(*id).file == file;
        if self.scenes.keys().chain(&self.wanted_scenes).any(is_main) {
            self.import.settings.main_scene = Some(self.place(&file, "", "scene")?);
        }
        Ok(())
    }

    fn scene_named(&mut self, path: &str) -> Result<Option<ProjectPath>> {
        if path.is_empty() {
            return Ok(None);
        }
        let root = self.files.root.clone();
        let file = self.files.find(&root, path, "")?;
        let id = self.files.load(self.import, &file)?;
        let resource = self.files.get(id);
        if !resource.is_scene() {
            let why = resource.trouble.as_deref().unwrap_or("it is not a scene");
            let text = format!("{} is not carried over: {why}", self.files.name_of(&file));
            self.import.warn(&root.join(PROJECT_FILE), "", text);
            return Ok(None);
        }
        Ok(Some(self.scene(id, 0)?.path.clone()))
    }
}

fn apply(settings: &Properties, project: &mut Project) {
    let window = |key: &str| settings.get(&format!("display/window/{key}"));
    let whole =
        |value: &Variant, usual, most| value.integer().unwrap_or(usual).clamp(1, most) as u32;
    if let Some(name) = settings.get("application/config/name").text() {
        project.name = name.into();
    }
    let width = whole(window("size/viewport_width"), 1152, 16_384);
    project.window_size = uvec2(width, whole(window("size/viewport_height"), 648, 16_384));
    project.window_zoom =
        (whole(window("size/window_width_override"), 1, 16_384) / width).clamp(1, 8);
    project.fullscreen = matches!(window("size/mode").integer(), Some(3 | 4));
    project.scaling = match ["mode", "aspect", "scale_mode"]
        .map(|key| window(&format!("stretch/{key}")).text())
    {
        [None | Some("disabled"), ..] => Scaling::Off,
        [_, Some("ignore"), _] => Scaling::Stretch,
        [_, _, Some("integer")] => Scaling::Whole,
        [_, None | Some("keep"), _] => Scaling::Fit,
        _ => Scaling::Expand,
    };
    let background = settings.get("rendering/environment/defaults/default_clear_color").color();
    project.background = background.unwrap_or(project.background);
    project.physics_rate = whole(settings.get("physics/common/physics_ticks_per_second"), 60, 1000);
    for (number, name) in (1..).zip(&mut project.layer_names) {
        if let Some(own) = settings.get(&format!("layer_names/2d_physics/layer_{number}")).text() {
            *name = own.into();
        }
    }
}
