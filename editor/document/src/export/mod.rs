//! A project as a folder that plays without Pyssel.
//!
//! ```text
//! project ── Exclusions ──▶ a hidden folder ── checked there ──▶ put in place
//! ```
//!
//! It is the copy that is checked, so what is found wrong is what a player would have met.

mod checking;
mod destination;
mod exclusions;
mod program;

use std::fs::{self, File};
use std::path::{Path, PathBuf};

pub use exclusions::check_export_pattern;
pub use program::exported_game;
use pyssel_scene::{Error, Library, Project, ProjectPath, Registry, Result, file, refuse};

use self::destination::Destination;
use self::exclusions::Exclusions;

/// The folder beside the program that has the project's files.
const DATA: &str = "data";
const NOTICES: &str = "NOTICES.txt";

/// The licences of Pyssel and of all that its program links and embeds.
const LICENCE_NOTICES: &str = include_str!("../../../../assets/NOTICES.txt");

pub enum Export {
    Ready(ReadyExport),
    /// With the problems that the game would have had.
    Refused(Vec<Error>),
}

/// A whole export that is not yet in its place. Dropped, it leaves nothing.
pub struct ReadyExport {
    destination: Destination,
    /// Where the game's program will be.
    pub program: PathBuf,
    pub file_count: usize,
    /// What was left out although nobody asked for that, and why.
    pub notes: Vec<String>,
}

impl Export {
    /// `path` is a project, or a scene of one for the game to start in. `progress` is told the
    /// share that is done, and can end the work with an error.
    pub fn prepare(
        path: &Path,
        folder: &Path,
        registry: Registry,
        progress: impl Fn(f32, &str) -> Result<()>,
    ) -> Result<Self> {
        let project = game_at(path, &registry)?;
        let exclusions = Exclusions::of(&project)?;
        progress(0.0, "Looking at the folder")?;
        let destination = Destination::claim(folder, &project)?;
        let (files, notes) = exclusions.files_to_export()?;
        let data = destination.stage().join(DATA);
        for (index, path) in files.iter().enumerate() {
            progress(0.6 * index as f32 / files.len() as f32, path.as_str())?;
            copy(&project.directory.join(path.as_str()), &data.join(path.as_str()))?;
        }

        progress(0.6, "Looking for problems")?;
        let copied = Project { directory: data, export_excludes: Vec::new(), ..project.clone() };
        let problems = checking::problems(&project, &copied, &files, &exclusions, registry);
        if !problems.is_empty() {
            return Ok(Self::Refused(problems));
        }
        // With its name, which may have been its folder's.
        let settings = copied.directory.join(Project::FILE_NAME);
        file::replace_file(&settings, &file::write_project(&copied))?;
        file::replace_file(&destination.stage().join(NOTICES), LICENCE_NOTICES)?;
        destination.write_mark()?;

        progress(0.8, "Copying the program")?;
        let name = program::name_for(&project);
        program::copy_running(&destination.stage().join(&name))?;
        let (program, file_count) = (folder.join(name), files.len());
        Ok(Self::Ready(ReadyExport { destination, program, file_count, notes }))
    }

    /// Beside the project, so that neither git nor the editor has it to look through.
    pub fn usual_folder(project: &Project) -> PathBuf {
        let mut name = project.directory.file_name().unwrap_or_default().to_owned();
        name.push("-export");
        project.directory.with_file_name(name)
    }
}

impl ReadyExport {
    /// Only renames. An earlier export's files are deleted when this is dropped.
    pub fn put_in_place(&self) -> Result<()> {
        self.destination.swap()
    }
}

fn game_at(path: &Path, registry: &Registry) -> Result<Project> {
    let mut project = Project::containing(path)?;
    let settings = project.directory.join(Project::FILE_NAME);
    // A lone scene's folder may be someone's whole home.
    if !settings.is_file() {
        let words = "it is in no project: there is no project.pyssel in its folder or above it";
        return Err(Error::new(words).in_file(path));
    }
    if path.is_file() && !path.ends_with(Project::FILE_NAME) {
        let whole = dunce::canonicalize(path).unwrap_or(path.into());
        let scene: ProjectPath =
            Library::new(&project.directory, registry.clone()).project_path(&whole)?;
        if !scene.is_scene() {
            refuse!("{scene} is neither a project nor a scene");
        }
        project.main_scene = Some(scene);
    }
    if project.main_scene.is_none() {
        let words = "the game has no main scene to start in; choose one in Project Settings";
        return Err(Error::new(words).in_file(&settings));
    }
    Ok(project)
}

/// The copy has a new file's permissions, so that every player can read it.
fn copy(from: &Path, to: &Path) -> Result<()> {
    let mut source = File::open(from).map_err(|error| file::io_error("read", from, &error))?;
    let mut write = || {
        to.parent().map_or(Ok(()), fs::create_dir_all)?;
        std::io::copy(&mut source, &mut File::create_new(to)?)
    };
    write().map(drop).map_err(|error| file::io_error("copy", from, &error))
}
