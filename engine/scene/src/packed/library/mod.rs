//! A project's files, each loaded once.

mod pinned;
mod resources;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::pinned::PinnedFiles;
use super::scene::Size;
use super::{Linked, PackedScene, RecordId, RecordKind, Records};
use crate::class::Redefinition;
use crate::file::{self, FileKind, MAX_NODE_DEPTH, MAX_NODES, Subject};
use crate::{
    Class, Error, Object, ProjectPath, Registry, Resource, Result, Warning, WarningKind, refuse,
};

/// A kind of file that is a resource, such as an image. A default object of its class stands in
/// for a file that cannot be read.
#[derive(Clone, Copy)]
pub struct FileType {
    pub class: &'static Class,
    pub extensions: &'static [&'static str],
    pub load: fn(&Path) -> Result<Box<dyn Object>>,
}

impl FileType {
    pub fn covers(&self, path: &ProjectPath) -> bool {
        self.extensions.iter().any(|extension| path.has_extension(extension))
    }
}

/// Loads the scenes and resources of one project, on any thread. Clones share what was loaded.
#[derive(Clone)]
pub struct Library(Arc<Shelves>, Arc<Registry>);

struct Shelves {
    directory: PathBuf,
    scenes: Mutex<FxHashMap<ProjectPath, PackedScene>>,
    resources: Mutex<FxHashMap<ProjectPath, (Resource, Vec<Warning>)>>,
    /// Records that are used in place of what these files hold.
    unsaved: Mutex<FxHashMap<ProjectPath, Arc<Records>>>,
    pinned: Option<PinnedFiles>,
}

/// One call's way through files that need each other.
#[derive(Default)]
struct Loading {
    chain: Vec<ProjectPath>,
    /// A loop or a limit was met. Unlike an unreadable file, that fails every file on the chain.
    refused: bool,
    /// The length of the chain at which a loop is no more than an unreadable scene.
    tolerates_loops_at: Option<usize>,
    met_loop: bool,
}

impl Library {
    pub fn new(directory: impl Into<PathBuf>, registry: impl Into<Arc<Registry>>) -> Self {
        Self::with_shelves(directory.into(), registry.into(), None)
    }

    /// One that reads no file which a library with the same `pinned` has read.
    pub fn pinned(directory: &Path, registry: Arc<Registry>, pinned: PinnedFiles) -> Self {
        Self::with_shelves(directory.into(), registry, Some(pinned))
    }

    fn with_shelves(
        directory: PathBuf,
        registry: Arc<Registry>,
        pinned: Option<PinnedFiles>,
    ) -> Self {
        let directory = dunce::canonicalize(&directory).unwrap_or(directory);
        let (scenes, resources, unsaved) = Default::default();
        Self(Arc::new(Shelves { directory, scenes, resources, unsaved, pinned }), registry)
    }

    /// A clone that uses `registry`. The resources that have been loaded take its classes, and what
    /// was loaded with problems is read anew, as a new class may mend them.
    pub fn with_registry(&self, registry: Arc<Registry>) -> Self {
        let (mut pass, mut seen) = (Redefinition::new(&registry), FxHashSet::default());
        let (mut scenes, mut resources) = (self.0.scenes.lock(), self.0.resources.lock());
        scenes.values().for_each(|scene| scene.linked().redefine(&mut pass, &mut seen));
        resources.values().for_each(|(resource, _)| pass.resource(resource));
        resources.retain(|_, (_, problems)| problems.is_empty());
        if scenes.values().any(|scene| !scene.linked().problems.is_empty()) {
            scenes.clear();
        }
        Self(self.0.clone(), registry)
    }

    pub fn directory(&self) -> &Path {
        &self.0.directory
    }

    pub fn registry(&self) -> &Arc<Registry> {
        &self.1
    }

    pub fn file(&self, path: &ProjectPath) -> PathBuf {
        path.as_str().split('/').fold(self.0.directory.clone(), |file, part| file.join(part))
    }

    /// The path in the project of a file, which need not exist yet.
    pub fn project_path(&self, file: &Path) -> Result<ProjectPath> {
        let file =
            std::path::absolute(file).map_err(|error| file::io_error("find", file, &error))?;
        let folder = file.parent().and_then(|folder| dunce::canonicalize(folder).ok());
        let real = folder.zip(file.file_name()).map(|(folder, name)| folder.join(name));
        let inside = real.iter().chain([&file]).find_map(|f| f.strip_prefix(self.directory()).ok());
        match inside.map(Path::to_str) {
            Some(Some(path)) => ProjectPath::new(path),
            Some(None) => Err(Error::new("its name is not Unicode text; rename it")),
            None => Err(Error::new(format!(
                "it is outside the project, {}",
                self.directory().display()
            ))),
        }
        .map_err(|error| error.in_file(&file))
    }

    /// Loads a scene by its path in the project, with the scenes and resources that it uses.
    pub fn load_scene(&self, path: &str) -> Result<PackedScene> {
        self.scene(&ProjectPath::new(path)?)
    }

    pub fn scene(&self, path: &ProjectPath) -> Result<PackedScene> {
        self.scene_within(path, &mut Loading::default())
    }

    /// Loads a resource file, or a file of a registered type, by its path in the project.
    pub fn load_resource(&self, path: &str) -> Result<Resource> {
        let (resource, problems) =
            self.resource_within(&ProjectPath::new(path)?, &mut Loading::default())?;
        let refused = problems.into_iter().find(|problem| problem.kind == WarningKind::Refused);
        refused.map_or(Ok(resource), |problem| Err(problem.error))
    }

    /// Has `records` stand for a file from now on, or with `None` the file again. A resource that
    /// has been loaded stays as it is.
    pub fn set_unsaved(&self, path: &ProjectPath, records: Option<Arc<Records>>) {
        match records {
            Some(records) => self.0.unsaved.lock().insert(path.clone(), records),
            None => self.0.unsaved.lock().remove(path),
        };
        self.forget_scenes();
    }

    /// Has scenes read anew when they are next loaded. Nodes already made do not change.
    pub fn forget_scenes(&self) {
        self.0.scenes.lock().clear();
    }

    /// Makes a packed scene of records that are in no file.
    pub fn pack_records(&self, records: Arc<Records>) -> Result<PackedScene> {
        self.pack(None, records, Linked::new(None, false), &mut Loading::default())
    }

    /// Loads the resources that `linked` lacks, and the scenes of the instances from `top` down.
    /// `own` is the records' own file, which they must not lead back to.
    pub fn link(
        &self,
        records: &Records,
        linked: &mut Linked,
        top: RecordId,
        own: Option<&ProjectPath>,
    ) -> Result<()> {
        let mut loading =
            Loading { chain: own.into_iter().cloned().collect(), ..Loading::default() };
        self.link_within(records, linked, top, &mut loading).map(drop)
    }

    /// As [`Self::link`], but an instance that leads back to `own` is left without its scene, so
    /// that an editor can open the loop and mend it.
    pub fn link_for_mending(
        &self,
        records: &Records,
        linked: &mut Linked,
        top: RecordId,
        own: Option<&ProjectPath>,
    ) -> Result<()> {
        let chain: Vec<_> = own.into_iter().cloned().collect();
        let mut loading =
            Loading { tolerates_loops_at: Some(chain.len()), chain, ..Loading::default() };
        self.link_within(records, linked, top, &mut loading).map(drop)
    }

    fn scene_within(&self, path: &ProjectPath, loading: &mut Loading) -> Result<PackedScene> {
        let known = self.0.scenes.lock().get(path).cloned();
        if let Some(scene) = known {
            // Loaded before the edit that would close the loop.
            return match loading.chain.first().and_then(|own| scene.chain_to(own)) {
                Some(back) => loading.refuse_loop(&back),
                None => Ok(scene),
            };
        }
        let scene = loading.within(path, |loading| {
            let (records, linked) = self.unlinked(path, FileKind::Scene)?;
            self.pack(Some(path.clone()), records, linked, loading)
        })?;
        Ok(self.0.scenes.lock().entry(path.clone()).or_insert(scene).clone())
    }

    /// What stands for a file, with nothing that it names loaded yet.
    fn unlinked(&self, path: &ProjectPath, kind: FileKind) -> Result<(Arc<Records>, Linked)> {
        let unsaved = self.0.unsaved.lock().get(path).filter(|own| own.kind == kind).cloned();
        let linked = Linked::new(Some(self.file(path)), unsaved.is_none());
        let read = || self.read(path, kind).map(Arc::new);
        let records = match (unsaved, &self.0.pinned) {
            (Some(records), _) => records,
            (None, Some(pinned)) => pinned.records(path, read)?,
            (None, None) => read()?,
        };
        Ok((records, linked))
    }

    /// Reads a file's records, and loads nothing that they name.
    pub fn read(&self, path: &ProjectPath, kind: FileKind) -> Result<Records> {
        let file = self.file(path);
        let records = file::read_records(&file::read_text(&file)?, &file)?;
        if records.kind != kind {
            return Err(
                Error::new(format!("it is a {} file, not a {kind}", records.kind)).in_file(&file)
            );
        }
        Ok(records)
    }

    fn pack(
        &self,
        path: Option<ProjectPath>,
        records: Arc<Records>,
        mut linked: Linked,
        loading: &mut Loading,
    ) -> Result<PackedScene> {
        let size = self.link_within(&records, &mut linked, records.root(), loading)?;
        Ok(PackedScene::new(path, records, linked, size))
    }

    fn link_within(
        &self,
        records: &Records,
        linked: &mut Linked,
        top: RecordId,
        loading: &mut Loading,
    ) -> Result<Size> {
        self.link_resources(&records.resources, linked, loading)?;
        let mut size = Size::default();
        for (id, depth) in records.descendants_with_depth(top) {
            if let RecordKind::Instance(number) = records[id].kind
                && !linked.scenes.contains_key(&number)
            {
                let scene = match records.resource_path(number) {
                    Some(path) => self.scene_within(path, loading),
                    None => Err(Error::new(format!("resource {number} is not a scene file"))),
                };
                if loading.met_loop && loading.tolerates_loops_at == Some(loading.chain.len()) {
                    (loading.refused, loading.met_loop) = (false, false);
                }
                match scene {
                    Err(error) if loading.refused => {
                        return Err(linked.locate(error, Subject::Record(id), None));
                    }
                    scene => linked.scenes.insert(number, scene),
                };
            }
            size = size.with(records[id].kind, depth, linked);
        }
        loading.check_size(size, linked, top)
    }
}

impl Loading {
    /// Apart from `link_within`, whose frame is on the stack once for each file of a chain.
    fn check_size(&mut self, size: Size, linked: &Linked, top: RecordId) -> Result<Size> {
        let excess = match size {
            _ if size.nodes > MAX_NODES => {
                format!("{} nodes, past the limit of {MAX_NODES}", size.nodes)
            }
            _ if size.depth > MAX_NODE_DEPTH => {
                format!("nodes nested past the limit of {MAX_NODE_DEPTH} deep")
            }
            _ => return Ok(size),
        };
        self.refused = true;
        let error = Error::new(match &self.chain[..] {
            [first, _, ..] => format!("with its instances this part of {first} has {excess}"),
            _ => format!("with its instances the scene has {excess}"),
        });
        Err(linked.locate(error, Subject::Record(top), None))
    }

    fn within<T>(
        &mut self,
        path: &ProjectPath,
        load: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        if self.chain.contains(path) {
            return self.refuse_loop(path.as_str());
        }
        if self.chain.len() == MAX_NODE_DEPTH {
            self.refused = true;
            refuse!("files hold each other past the limit of {MAX_NODE_DEPTH} deep");
        }
        self.chain.push(path.clone());
        let loaded = load(self);
        self.chain.pop();
        loaded
    }

    fn refuse_loop<T>(&mut self, end: &str) -> Result<T> {
        (self.refused, self.met_loop) = (true, true);
        let chain: Vec<_> = self.chain.iter().map(ProjectPath::as_str).chain([end]).collect();
        refuse!("a file cannot hold an instance of itself: {}", chain.join(" → "))
    }
}
