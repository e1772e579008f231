//! The project that is imported into, and where in it each file goes.

use std::path::{Path, PathBuf};

use pyssel_document::ledger::{Imported, Ledger, Origin};
use pyssel_scene::{Error, Project, ProjectPath, Result, refuse};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Format;
use crate::job::resolve_path;
use crate::names;

pub struct Destination {
    pub(super) directory: PathBuf,
    pub(super) is_new: bool,
    /// The folder in the project that was asked for, with a `/` after each step.
    prefix: String,
    pub(super) ledger: Ledger,
    /// By origin and extension: those of earlier imports, and of this.
    places: FxHashMap<(Origin, String), ProjectPath>,
    pub(super) origins: FxHashMap<ProjectPath, Origin>,
    /// In the ledger though not written, as the places of missing images are.
    pub awaited: Vec<ProjectPath>,
    /// In lower case, as some systems know no other.
    taken: FxHashSet<String>,
    /// The last number given after each wanted path.
    numbers: FxHashMap<String, u32>,
}

impl Destination {
    pub fn open(into: &Path) -> Result<Self> {
        let into = resolve_path(into);
        if into.is_file() {
            return Err(Error::new("it is a file; import into a folder").in_file(&into));
        }
        let found = into.ancestors().find(|above| above.join(Project::FILE_NAME).is_file());
        let directory = found.unwrap_or(&into).to_owned();
        let prefix = into.iter().skip(directory.iter().count());
        let prefix = prefix.map(|step| format!("{}/", step.to_string_lossy())).collect();
        let ledger = Ledger::read(&directory)?;
        let (places, origins, awaited, taken, numbers) = Default::default();
        let is_new = found.is_none();
        let mut all =
            Self { directory, is_new, prefix, ledger, places, origins, awaited, taken, numbers };
        let earlier = all.ledger.0.iter().filter(|(path, _)| !is_hidden(path));
        for (path, own) in Vec::from_iter(earlier.map(|(path, own)| (path.clone(), own.clone()))) {
            all.taken.insert(own.first_path.as_str().to_lowercase());
            all.take(path, own.origin);
        }
        Ok(all)
    }

    pub fn blank_settings(&self) -> Project {
        let name = self.directory.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Project { directory: self.directory.clone(), name, ..Project::default() }
    }

    /// A file's path, if it is one of the project's.
    pub fn within(&self, file: &Path) -> Option<ProjectPath> {
        let path = ProjectPath::new(file.strip_prefix(&self.directory).ok()?.to_str()?).ok()?;
        (!is_hidden(&path)).then_some(path)
    }

    pub fn place(
        &mut self,
        source: &Path,
        part: &str,
        folder: &str,
        name: &str,
        extension: &str,
    ) -> Result<ProjectPath> {
        let steps = folder.split(['/', '\\']).filter(|step| !matches!(*step, "" | "." | ".."));
        let folder: String = steps.map(|step| names::file_name(step) + "/").collect();
        let stem = format!("{}{folder}{}", self.prefix, names::file_name(name));
        self.place_at(source, part, stem, extension)
    }

    /// A class is named after its folder and file, so these lie at the project's top.
    pub fn place_class(
        &mut self,
        source: &Path,
        name: &str,
        folder: &str,
        word: &str,
    ) -> Result<ProjectPath> {
        self.place_at(source, name, format!("{folder}/{}", names::file_name(word)), "luau")
    }

    /// It stands in the ledger as the source of the project's own file.
    pub fn remember_project(&mut self, source: &Path) -> Result<()> {
        let path = ProjectPath::new(Project::FILE_NAME)?;
        self.take(path.clone(), Origin { source: self.way_to(source), part: String::new() });
        self.awaited.push(path);
        Ok(())
    }

    /// The file that a placed one is made from.
    pub fn source_of(&self, path: &ProjectPath) -> PathBuf {
        resolve_path(&self.directory.join(&self.origins[path].source))
    }

    /// Where a placed file was before any move.
    pub fn first_path<'a>(&'a self, path: &'a ProjectPath) -> &'a ProjectPath {
        self.ledger.0.get(path).map_or(path, |own| &own.first_path)
    }

    /// A placed file's line of the ledger.
    pub(super) fn entry(&self, path: &ProjectPath, checksum: String) -> Imported {
        let (origin, first_path) = (self.origins[path].clone(), self.first_path(path).clone());
        Imported { origin, checksum, first_path }
    }

    /// Where a file lies on the disk, unless a link takes its folder out of the project.
    pub(super) fn file(&self, path: &ProjectPath) -> Result<PathBuf> {
        let file = self.directory.join(path.as_str());
        if !file.parent().is_some_and(|folder| resolve_path(folder).starts_with(&self.directory)) {
            refuse!("{path} is not written, as its folder is a link that leads out of the project");
        }
        Ok(file)
    }

    fn place_at(
        &mut self,
        source: &Path,
        part: &str,
        stem: String,
        extension: &str,
    ) -> Result<ProjectPath> {
        let origin = Origin { source: self.way_to(source), part: part.into() };
        if let Some(path) = self.places.get(&(origin.clone(), extension.into())) {
            return Ok(path.clone());
        }
        let wanted = format!("{stem}.{extension}");
        let number = self.numbers.entry(wanted.to_lowercase()).or_default();
        let free = loop {
            *number += 1;
            let path =
                if *number == 1 { wanted.clone() } else { format!("{stem}-{number}.{extension}") };
            let exists = self.directory.join(&path).symlink_metadata().is_ok();
            if !exists && !self.taken.contains(&path.to_lowercase()) {
                break ProjectPath::new(&path)?;
            }
        };
        self.take(free.clone(), origin);
        Ok(free)
    }

    fn take(&mut self, path: ProjectPath, origin: Origin) {
        let extension = path.as_str().rsplit('.').next().unwrap_or_default();
        self.taken.insert(path.as_str().to_lowercase());
        self.places.insert((origin.clone(), extension.into()), path.clone());
        self.origins.insert(path, origin);
    }

    /// Relative, so that it holds for everyone who has both in one repository.
    fn way_to(&self, source: &Path) -> String {
        let shared = self.directory.iter().zip(source).take_while(|(a, b)| a == b).count();
        let up = self.directory.iter().skip(shared).map(|_| "..".into());
        let down = source.iter().skip(shared).map(|step| step.to_string_lossy());
        up.chain(down).collect::<Vec<_>>().join("/")
    }
}

/// The files that a project or its scenes were imported from, and that are still there.
pub fn sources(directory: &Path) -> Vec<PathBuf> {
    let Ledger(all) = Ledger::read(directory).unwrap_or_default();
    let project = all.iter().filter(|(path, _)| path.as_str() == Project::FILE_NAME);
    let scenes = all.iter().filter(|(path, own)| path.is_scene() && own.origin.part.is_empty());
    let files =
        project.chain(scenes).map(|(_, own)| resolve_path(&directory.join(&own.origin.source)));
    files.filter(|file| Format::covers(file) && file.is_file()).collect()
}

fn is_hidden(path: &ProjectPath) -> bool {
    path.as_str().split('/').any(|step| step.starts_with('.'))
}
