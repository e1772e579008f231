//! A project's settings, and paths within it.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::{UVec2, uvec2};

use crate::{Color, InputMap, Result, Symbol, Warning, file, refuse};

/// What the built-in classes use the first physics layers for.
const FIRST_LAYERS: [&str; 5] = ["world", "player", "characters", "props", "areas"];

/// What `project.pyssel` says.
#[derive(Debug, Clone, PartialEq)]
pub struct Project {
    pub directory: PathBuf,
    pub name: String,
    pub main_scene: Option<ProjectPath>,
    /// The size that the game is made at.
    pub window_size: UVec2,
    /// How many times that size its window is as it opens.
    pub window_zoom: u32,
    pub scaling: Scaling,
    /// Whether its window fills the screen as it opens.
    pub fullscreen: bool,
    /// What shows where nothing is drawn.
    pub background: Color,
    pub physics_rate: u32,
    /// The names of the physics layers. One that is not in use has none.
    pub layer_names: [String; Self::LAYERS],
    pub input_map: InputMap,
    pub autoloads: Vec<Autoload>,
    /// Patterns of the files that an export leaves out.
    pub export_excludes: Vec<String>,
    pub warnings: Vec<Warning>,
    /// What else the file says, as its text, to be written back.
    pub comments: Vec<String>,
    pub unknown_settings: Vec<String>,
}

/// How a game's picture meets a window of another size.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::EnumString, strum::EnumIter)]
#[strum(serialize_all = "kebab-case")]
pub enum Scaling {
    /// As large as fits, with bars beside it.
    Fit,
    /// By a whole number, so that all pixels are alike.
    Whole,
    /// As `Fit`, but showing more in place of the bars.
    Expand,
    /// Out of shape, to fill the window.
    Stretch,
    /// Not at all: a larger window shows more.
    Off,
}

/// A node that joins the root before the current scene, and stays through every change of it.
#[derive(Debug, Clone, PartialEq)]
pub struct Autoload {
    pub name: String,
    pub source: AutoloadSource,
}

#[derive(Debug, Clone, PartialEq)]
pub enum AutoloadSource {
    Scene(ProjectPath),
    Class(Symbol),
}

impl Default for Project {
    fn default() -> Self {
        Self {
            directory: PathBuf::from("."),
            name: "Pyssel".into(),
            main_scene: None,
            window_size: uvec2(1280, 720),
            window_zoom: 1,
            scaling: Scaling::Fit,
            fullscreen: false,
            background: Color::rgb(0.3, 0.3, 0.3),
            physics_rate: 60,
            layer_names: std::array::from_fn(|index| {
                FIRST_LAYERS.get(index).copied().unwrap_or_default().into()
            }),
            input_map: InputMap::default(),
            autoloads: Vec::new(),
            export_excludes: Vec::new(),
            warnings: Vec::new(),
            comments: Vec::new(),
            unknown_settings: Vec::new(),
        }
    }
}

impl Project {
    pub const FILE_NAME: &str = "project.pyssel";
    /// The file that marks a folder as an exported game.
    pub const EXPORT_MARK: &str = ".pyssel-export";
    /// How many physics layers can have names.
    pub const LAYERS: usize = 16;

    /// Layers are counted from 0 here, as bits are.
    pub fn layer_name(&self, index: usize) -> Option<&str> {
        Some(self.layer_names.get(index)?.trim()).filter(|name| !name.is_empty())
    }

    /// The project of a file or folder: the nearest folder at or above it that holds a project
    /// file, or else its own folder, with default settings.
    pub fn containing(path: &Path) -> Result<Self> {
        let path =
            dunce::canonicalize(path).map_err(|error| file::io_error("open", path, &error))?;
        let folder = if path.is_dir() { &path } else { path.parent().unwrap_or(&path) };
        let found = folder.ancestors().find(|above| above.join(Self::FILE_NAME).is_file());
        let directory = found.unwrap_or(folder).to_owned();
        let name = directory.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mut project = Self { directory, name, ..Self::default() };
        if found.is_some() {
            file::read_project(&project.directory.join(Self::FILE_NAME), &mut project)?;
        }
        Ok(project)
    }
}

/// A file's path from the project's folder, with `/` between its parts. It never leads out.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ProjectPath(Arc<str>);

impl ProjectPath {
    /// Takes `\` for `/`, and resolves `.` and `..`.
    pub fn new(text: &str) -> Result<Self> {
        let leads_out = || {
            refuse!(
                "the path \"{text}\" leads out of the project; put the file in the project's folder"
            )
        };
        if text.starts_with(['/', '\\']) {
            return leads_out();
        }
        let mut parts = Vec::new();
        for part in text.split(['/', '\\']) {
            match part {
                "" | "." => {}
                ".." if parts.pop().is_none() => return leads_out(),
                ".." => {}
                // Windows starts anew from a drive, wherever in the path it stands.
                _ if part.as_bytes().get(1) == Some(&b':') => return leads_out(),
                _ => parts.push(part),
            }
        }
        if parts.is_empty() {
            refuse!("the path \"{text}\" names no file");
        }
        Ok(Self(parts.join("/").into()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn file_name(&self) -> &str {
        self.0.rsplit('/').next().unwrap_or_default()
    }

    /// The file's name without its extension.
    pub fn stem(&self) -> &str {
        let name = self.file_name();
        name.rsplit_once('.').map(|(stem, _)| stem).filter(|stem| !stem.is_empty()).unwrap_or(name)
    }

    pub fn has_extension(&self, extension: &str) -> bool {
        self.0.rsplit_once('.').is_some_and(|(_, own)| own.eq_ignore_ascii_case(extension))
    }

    pub fn is_scene(&self) -> bool {
        self.has_extension("scene")
    }
}

impl fmt::Display for ProjectPath {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}
