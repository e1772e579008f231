use std::borrow::Cow;
use std::sync::Arc;

use super::{Builder, Library, Linked, RecordId, RecordKind, Records, Strictness};
use crate::{Branch, Error, Nodes, ProjectPath, Registry, Res, Result};

/// A scene that is ready to make nodes from, as often as needed and on any thread. Its instances
/// share its resources.
#[derive(Clone)]
pub struct PackedScene(Arc<Parts>);

struct Parts {
    path: Option<ProjectPath>,
    records: Arc<Records>,
    linked: Linked,
    size: Size,
}

/// A scene's size once its instances are expanded.
#[derive(Clone, Copy, Default)]
pub(super) struct Size {
    pub nodes: usize,
    /// Each instance counts as a level, as expanding it is one.
    pub depth: usize,
}

impl Size {
    pub fn of(records: &Records, linked: &Linked, top: RecordId) -> Self {
        let all = records.descendants_with_depth(top);
        all.fold(Self::default(), |total, (id, depth)| total.with(records[id].kind, depth, linked))
    }

    /// With one more record.
    pub fn with(self, kind: RecordKind, depth: usize, linked: &Linked) -> Self {
        let own = match kind {
            RecordKind::Instance(number) if let Some(scene) = linked.scene(number) => scene.0.size,
            RecordKind::Change => Self::default(),
            _ => Self { nodes: 1, depth: 0 },
        };
        Self {
            nodes: self.nodes.saturating_add(own.nodes),
            depth: self.depth.max(depth + own.depth),
        }
    }
}

impl PackedScene {
    pub(super) fn new(
        path: Option<ProjectPath>,
        records: Arc<Records>,
        linked: Linked,
        size: Size,
    ) -> Self {
        Self(Arc::new(Parts { path, records, linked, size }))
    }

    /// The file it was loaded from.
    pub fn path(&self) -> Option<&ProjectPath> {
        self.0.path.as_ref()
    }

    pub fn records(&self) -> &Records {
        &self.0.records
    }

    pub fn linked(&self) -> &Linked {
        &self.0.linked
    }

    /// How many nodes an instance has.
    pub fn node_count(&self) -> usize {
        self.0.size.nodes
    }

    /// The scene that this one inherits, if its root is an instance.
    pub fn base(&self) -> Option<&PackedScene> {
        match self.records()[self.records().root()].kind {
            RecordKind::Instance(number) => self.linked().scene(number),
            _ => None,
        }
    }

    /// The instances that lead from this scene to the one at `path`, if any do, as `a → b`.
    pub fn chain_to(&self, path: &ProjectPath) -> Option<String> {
        let mut chain = Vec::new();
        self.find_chain(path, &mut chain, &mut Default::default()).then(|| chain.join(" → "))
    }

    fn find_chain<'a>(
        &'a self,
        path: &ProjectPath,
        chain: &mut Vec<&'a str>,
        tried: &mut rustc_hash::FxHashSet<super::SceneId>,
    ) -> bool {
        let length = chain.len();
        chain.extend(self.path().map(ProjectPath::as_str));
        let mut inner =
            self.records().resources.keys().filter_map(|&number| self.linked().scene(number));
        let found = self.path() == Some(path)
            || tried.insert(self.linked().id)
                && inner.any(|scene| scene.find_chain(path, chain, tried));
        if !found {
            chain.truncate(length);
        }
        found
    }

    /// Makes the nodes in an arena of their own. On a tree's thread, use [`crate::Tree::instantiate`].
    pub fn instantiate(&self, registry: &Registry) -> Result<Branch> {
        self.instantiate_with(registry, Strictness::Game)
    }

    pub fn instantiate_with(&self, registry: &Registry, strictness: Strictness) -> Result<Branch> {
        let mut nodes = Nodes::default();
        let mut builder = Builder::new(&mut nodes, registry, strictness);
        let root = builder.instance(self)?;
        let warnings = builder.into_warnings();
        Ok(Branch { nodes, root, warnings })
    }
}

/// A scene file that a property holds, such as a gun's bullet. It is read when it is first
/// instantiated, so two levels can lead to each other.
#[derive(crate::Resource, Default)]
#[class(name = "pyssel/scene:packed-scene", icon = "clapperboard", internal)]
pub struct SceneFile;

/// What [`crate::Tree::instantiate`] takes.
pub trait SceneSource {
    fn packed(&self, library: &Library) -> Result<Cow<'_, PackedScene>>;
}

impl SceneSource for PackedScene {
    fn packed(&self, _: &Library) -> Result<Cow<'_, PackedScene>> {
        Ok(Cow::Borrowed(self))
    }
}

impl SceneSource for Res<SceneFile> {
    fn packed(&self, library: &Library) -> Result<Cow<'_, PackedScene>> {
        let path = self.path().ok_or_else(|| Error::new("no scene file is set"))?;
        library.scene(path).map(Cow::Owned)
    }
}
