use std::num::NonZeroU32;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Link, NodeLink, PackedScene, Stored};
use crate::class::Redefinition;
use crate::file::{Places, Subject};
use crate::{Error, Handle, NodeId, Resource, Result, Symbol, Value, Warning};

/// Tells the records of one loaded scene from those of every other.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct SceneId(NonZeroU32);

/// What a scene's resource numbers stand for, once [`super::Library::link`] has loaded them.
pub struct Linked {
    pub id: SceneId,
    pub resources: FxHashMap<u32, Resource>,
    /// The reverse of `resources`, by identity.
    numbers: FxHashMap<usize, u32>,
    /// The scenes that it has instances of, or why they cannot be read.
    pub(crate) scenes: FxHashMap<u32, Result<PackedScene>>,
    pub(crate) problems: Vec<Warning>,
    file: Option<PathBuf>,
    /// Present while the records are as the file has them, so that places can be found in it.
    places: Option<OnceLock<Places>>,
}

impl Linked {
    /// `as_read` says that the records came from `file` and have not been changed.
    pub fn new(file: Option<PathBuf>, as_read: bool) -> Self {
        static MADE: AtomicU32 = AtomicU32::new(0);
        let id = SceneId(NonZeroU32::MIN.saturating_add(MADE.fetch_add(1, Ordering::Relaxed)));
        let (resources, numbers, scenes, problems) = Default::default();
        Self { id, resources, numbers, scenes, problems, file, places: as_read.then(OnceLock::new) }
    }

    pub fn scene(&self, number: u32) -> Option<&PackedScene> {
        self.scenes.get(&number)?.as_ref().ok()
    }

    /// Why the scene of an instance could not be loaded.
    pub fn scene_error(&self, number: u32) -> Option<&Error> {
        self.scenes.get(&number)?.as_ref().err()
    }

    pub fn number_of(&self, resource: &Resource) -> Option<u32> {
        self.numbers.get(&resource.identity()).copied()
    }

    pub(crate) fn insert(&mut self, number: u32, resource: Resource) {
        self.numbers.insert(resource.identity(), number);
        self.resources.insert(number, resource);
    }

    /// Lets go of what a number stood for, so that it is linked anew.
    pub fn forget(&mut self, number: u32) {
        if let Some(old) = self.resources.remove(&number)
            && self.number_of(&old) == Some(number)
        {
            self.numbers.remove(&old.identity());
        }
        self.scenes.remove(&number);
    }

    /// Redefines its resources and its instances', unless it is among `seen`.
    pub(crate) fn redefine(&self, pass: &mut Redefinition, seen: &mut FxHashSet<SceneId>) {
        if seen.insert(self.id) {
            self.resources.values().for_each(|resource| pass.resource(resource));
            self.scenes.values().flatten().for_each(|scene| scene.linked().redefine(pass, seen));
        }
    }

    /// The live form of a record's value. A node that `find` does not find becomes nil, or is left
    /// out if it is an item of a list.
    #[inline]
    pub fn revive(
        &self,
        value: &Stored,
        find: &mut dyn FnMut(&NodeLink) -> Option<NodeId>,
    ) -> Value {
        if let Value::List(items) = value {
            let revived = items.iter().map(|item| (item, self.revive(item, find)));
            let found = revived.filter(|(item, live)| item.is_nil() || !live.is_nil());
            return Value::List(found.map(|(_, live)| live).collect());
        }
        value.map_refs(|link| {
            let handle = match link {
                Link::Node(link) => find(link).map(Handle::Node),
                Link::Resource(number) => self.resources.get(number).cloned().map(Handle::Resource),
            };
            handle.map_or(Value::Nil, Value::Ref)
        })
    }

    #[cold]
    pub(crate) fn locate(&self, error: Error, subject: Subject, property: Option<Symbol>) -> Error {
        match (&self.file, &self.places) {
            (Some(file), Some(places)) => {
                error.at(places.get_or_init(|| Places::of_file(file)).find(subject, property))
            }
            (Some(file), None) => error.in_file(file),
            (None, _) => error,
        }
    }
}
