//! A project's scripts, and the registry that they make.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use pyssel_scene::file::{self, DirEntry};
use pyssel_scene::{Error, Library, ProjectPath, Registry, Result, Symbol, refuse};

use crate::define::{Linker, Module};

/// Every `.luau` file of a project, as classes and functions on top of those written in Rust.
///
/// A file that has an error leaves what it last defined in force.
pub struct Scripts {
    directory: PathBuf,
    files: BTreeMap<ProjectPath, File>,
    linker: Linker,
    errors: BTreeMap<ProjectPath, Error>,
}

#[derive(Default)]
struct File {
    /// Its length and time when it was read, unless that was too soon after a write to trust them.
    stamp: Option<(u64, SystemTime)>,
    source: Option<Result<String>>,
    /// What `source` compiled to.
    newest: Option<Result<&'static Module>>,
    in_force: Option<&'static Module>,
}

/// What stands for a file while a registry is put together. Each error takes it one step down.
#[derive(Clone, Copy)]
enum Standing {
    Newest(&'static Module),
    LastGood(&'static Module),
    /// Its classes as they are, for when another file has taken away what they need.
    Frozen(&'static Module),
}

impl Scripts {
    pub fn load(directory: impl Into<PathBuf>, base: Registry) -> Self {
        // Errors name files as the library's do.
        let directory = Library::new(directory, Registry::default()).directory().to_owned();
        let (files, errors) = Default::default();
        let mut scripts = Self { directory, files, linker: Linker::new(base), errors };
        scripts.scan();
        scripts.link();
        scripts
    }

    /// Looks through the project's folder, and compiles the files that are new or changed. Returns
    /// whether any was, or is gone: then there is a new [`Self::registry`], and errors may differ.
    pub fn reload(&mut self) -> bool {
        let has_changed = self.scan();
        if has_changed {
            self.link();
        }
        has_changed
    }

    /// For [`Library::new`], [`Library::with_registry`] and [`pyssel_scene::Tree::redefine`].
    pub fn registry(&self) -> Arc<Registry> {
        self.linker.registry()
    }

    /// The first error of each file that has one.
    pub fn errors(&self) -> &BTreeMap<ProjectPath, Error> {
        &self.errors
    }

    /// The file that defines a class, unless Rust does.
    pub fn file_of(&self, class: Symbol) -> Option<&ProjectPath> {
        self.linker.origin(class).map(|module| &module.path)
    }

    /// As [`Self::file_of`], for a named function.
    pub fn file_of_function(&self, function: Symbol) -> Option<&ProjectPath> {
        self.linker.function_files.get(&function).copied()
    }

    fn scan(&mut self) -> bool {
        let mut before = std::mem::take(&mut self.files);
        let mut has_changed = false;
        for (path, entry) in file::project_entries(&self.directory).filter(is_script) {
            let mut file = before.remove(&path).unwrap_or_default();
            if file.read(&entry) {
                let compile =
                    |source: Result<String>| Module::new(&self.directory, &path, &source?);
                file.newest = file.source.clone().map(compile);
                has_changed = true;
            }
            self.files.insert(path, file);
        }
        has_changed || !before.is_empty()
    }

    fn link(&mut self) {
        self.errors.clear();
        let mut standings = Vec::new();
        for (path, file) in &self.files {
            match &file.newest {
                Some(Ok(module)) => standings.push(Standing::Newest(module)),
                failed => {
                    self.errors
                        .extend(failed.clone().and_then(Result::err).map(|e| (path.clone(), e)));
                    standings.extend(file.in_force.map(Standing::LastGood));
                }
            }
        }
        // Those in force first, so that a newcomer is the one blamed for a name that is taken.
        standings.sort_by_key(|standing| !self.is_in_force(standing.module()));
        loop {
            let is_frozen = |standing: &&Standing| matches!(standing, Standing::Frozen(_));
            let frozen: Vec<_> = standings.iter().filter(is_frozen).map(Standing::module).collect();
            let live: Vec<_> =
                standings.iter().filter(|s| !is_frozen(s)).map(Standing::module).collect();
            let Err((faulty, error)) = self.linker.link(&live, &frozen) else { break };
            self.errors.entry(faulty.path.clone()).or_insert(error);
            let last_good = self.files[&faulty.path].in_force;
            let step_down = |standing: Standing| match standing {
                _ if !std::ptr::eq(standing.module(), faulty) => Some(standing),
                Standing::Newest(_) => last_good.map(Standing::LastGood),
                Standing::LastGood(good) => Some(Standing::Frozen(good)),
                Standing::Frozen(_) => None,
            };
            standings = standings.into_iter().filter_map(step_down).collect();
        }
        for (path, file) in &mut self.files {
            file.in_force =
                standings.iter().map(Standing::module).find(|module| module.path == *path);
        }
    }

    fn is_in_force(&self, module: &Module) -> bool {
        self.files[&module.path].in_force.is_some_and(|good| std::ptr::eq(good, module))
    }
}

/// `.d.luau` files hold only types.
fn is_script((path, entry): &(ProjectPath, DirEntry)) -> bool {
    entry.file_type().is_file() && path.has_extension("luau") && !path.stem().ends_with(".d")
}

impl Standing {
    fn module(&self) -> &'static Module {
        let (Self::Newest(module) | Self::LastGood(module) | Self::Frozen(module)) = *self;
        module
    }
}

impl File {
    /// Returns whether the text has changed.
    fn read(&mut self, entry: &DirEntry) -> bool {
        // Some file systems keep times to two seconds.
        const SETTLED: Duration = Duration::from_secs(3);
        let stamp =
            entry.metadata().ok().and_then(|data| Some((data.len(), data.modified().ok()?)));
        if stamp.is_some() && stamp == self.stamp {
            return false;
        }
        self.stamp = stamp.filter(|(_, time)| time.elapsed().is_ok_and(|age| age > SETTLED));
        let source = read_source(entry.path(), stamp.map_or(0, |(length, _)| length));
        let source = Some(source.map_err(|error| error.in_file(entry.path())));
        std::mem::replace(&mut self.source, source) != self.source
    }
}

fn read_source(path: &Path, length: u64) -> Result<String> {
    const LONGEST: u64 = 4 << 20;
    if length > LONGEST {
        refuse!("a script is at most {} MiB long", LONGEST >> 20);
    }
    file::read_text(path)
}
