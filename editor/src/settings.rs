//! What the editor remembers between starts, outside any project.

use std::path::{Path, PathBuf};

use pyssel_document::Workspace;
use serde::{Deserialize, Serialize};

use crate::commands::Keymap;
use crate::docks::{Dock, Layout};
use crate::theme;
use crate::viewport::ViewOptions;

// serde-lexpr turns on lexpr's `fast-float-parsing`, which misreads some doubles: keep none here.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Settings {
    pub light_theme: bool,
    pub scale_percent: u32,
    pub keys: Keymap,
    pub layout: Option<Layout>,
    pub front_docks: Vec<Dock>,
    pub view: ViewOptions,
    /// The latest first.
    pub recent_projects: Vec<RecentProject>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct RecentProject {
    pub directory: PathBuf,
    /// Scenes and scripts, in the order of their tabs.
    pub open_files: Vec<String>,
    pub active_scene: Option<String>,
    #[serde(default)]
    pub export_folder: Option<PathBuf>,
}

const FILE_NAME: &str = "settings.sexp";
const DAMAGED_FILE_NAME: &str = "settings.damaged.sexp";
const MOST_RECENT_PROJECTS: usize = 12;

/// Holds the settings and the first start's copy of the sample. `PYSSEL_HOME` moves it.
pub fn home() -> Option<PathBuf> {
    let usual = || Some(directories::ProjectDirs::from("", "", "Pyssel")?.data_dir().to_owned());
    std::env::var_os("PYSSEL_HOME").map(PathBuf::from).or_else(usual)
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            light_theme: false,
            scale_percent: 100,
            keys: Keymap::default(),
            layout: None,
            front_docks: Vec::new(),
            view: ViewOptions::default(),
            recent_projects: Vec::new(),
        }
    }
}

impl Settings {
    pub const SCALES: [u32; 7] = [75, 90, 100, 110, 125, 150, 200];

    /// The defaults, if there are none yet.
    pub fn load(home: &Path) -> anyhow::Result<Self> {
        let file = home.join(FILE_NAME);
        if !file.exists() {
            return Ok(Self::default());
        }
        Ok(serde_lexpr::from_str(&pyssel::file::read_text(&file)?)?)
    }

    /// The defaults take the place of settings that cannot be read, and the message says so.
    pub fn load_or_set_aside(home: &Path) -> (Self, Option<String>) {
        Self::load(home).map(|settings| (settings, None)).unwrap_or_else(|error| {
            let aside = home.join(DAMAGED_FILE_NAME);
            let kept = match std::fs::rename(home.join(FILE_NAME), &aside) {
                Ok(()) => format!(" They are now in {}.", aside.display()),
                Err(_) => String::new(),
            };
            (Self::default(), Some(format!("The editor's settings cannot be read: {error}.{kept}")))
        })
    }

    pub fn save(&self, home: &Path) -> anyhow::Result<()> {
        std::fs::create_dir_all(home)?;
        Ok(pyssel::file::replace_file(
            &home.join(FILE_NAME),
            &(serde_lexpr::to_string(self)? + "\n"),
        )?)
    }

    /// Gives the window this look and these keys.
    pub fn apply(&self, context: &egui::Context) {
        theme::choose(
            context,
            if self.light_theme { egui::Theme::Light } else { egui::Theme::Dark },
        );
        let zoom = self.scale_percent.clamp(50, 300) as f32 / 100.0;
        match context.cumulative_pass_nr() {
            // A change before the first frame would have egui lay that out on a made-up screen.
            0 => context.options_mut(|options| options.zoom_factor = zoom),
            _ => context.set_zoom_factor(zoom),
        }
        self.keys.install(context);
    }

    pub fn recent(&self, directory: &Path) -> Option<&RecentProject> {
        self.recent_projects.iter().find(|recent| recent.directory == directory)
    }

    /// Puts the open project first among the recent ones, with its tabs.
    pub fn note_project(&mut self, workspace: &Workspace) {
        let scenes = workspace.documents().iter().filter_map(|document| document.path());
        let open_files = scenes
            .chain(workspace.scripts().iter().map(|script| script.path()))
            .map(ToString::to_string)
            .collect();
        let directory = workspace.project().directory.clone();
        let export_folder = self.recent(&directory).and_then(|own| own.export_folder.clone());
        self.recent_projects.retain(|other| other.directory != directory);
        let active_scene = workspace.active().path().map(ToString::to_string);
        self.recent_projects
            .insert(0, RecentProject { directory, open_files, active_scene, export_folder });
        self.recent_projects.truncate(MOST_RECENT_PROJECTS);
    }
}
