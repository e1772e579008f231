//! An edit of a file, as the records that it changed.
//!
//! The game makes the scene twice, as it was and as it is, and does to its own nodes whatever
//! differs between the two. So overrides, inheritance and defaults need no rules here, and what the
//! game has changed stays unless the edit is of that very value.

use std::collections::BTreeMap;
use std::sync::Arc;

use pyssel_scene::{
    Branch, ConnectionRecord, Error, NodeId, ProjectPath, Record, RecordId, RecordKind, Records,
    ResourceRecord, Result, Strictness, Tree,
};
use rustc_hash::FxHashMap;

use super::moves::Moves;
use super::pairing::Likeness;
use super::patching::patch;
use crate::{SceneName, Sources};

#[derive(Clone)]
pub struct Edit {
    file: SceneName,
    /// What it starts from, unless that is where the file's last edit ended.
    base: Option<Arc<Records>>,
    root: RecordId,
    records: BTreeMap<RecordId, Record>,
    resources: BTreeMap<u32, Option<ResourceRecord>>,
    connections: Option<Vec<ConnectionRecord>>,
    /// In order, as edits are merged.
    moves: Vec<Moves>,
}

impl Edit {
    /// `None` if nothing differs. `follows_on` says that the run has had an edit that ended in `old`.
    pub fn between(
        file: SceneName,
        old: &Arc<Records>,
        new: &Records,
        follows_on: bool,
    ) -> Option<Self> {
        // One that comes back by an undo was not kept up while it was out of the scene.
        let mut was_in_scene = vec![false; old.id_count().max(new.id_count())];
        old.descendants(old.root()).for_each(|id| was_in_scene[id.index()] = true);
        let differs = |&id: &RecordId| !was_in_scene[id.index()] || !is_same(&old[id], &new[id]);
        let records: BTreeMap<_, _> =
            new.descendants(new.root()).filter(differs).map(|id| (id, new[id].clone())).collect();
        let moves =
            Moves::between(old, new, records.keys().copied().filter(|id| was_in_scene[id.index()]));
        let numbers = old.resources.keys().chain(new.resources.keys());
        let resources = numbers.filter(|n| old.resources.get(n) != new.resources.get(n));
        let edit = Self {
            file,
            base: (!follows_on).then(|| old.clone()),
            root: new.root(),
            records,
            moves: Vec::from_iter(moves),
            resources: resources.map(|n| (*n, new.resources.get(n).cloned())).collect(),
            connections: (old.connections != new.connections).then(|| new.connections.clone()),
        };
        let is_empty = edit.records.is_empty() && edit.resources.is_empty();
        (!is_empty || edit.connections.is_some()).then_some(edit)
    }

    /// Makes a path in `scene` name the same node after the edit as it did before.
    pub(crate) fn follow(&self, scene: &SceneName, path: &mut String) {
        self.moves.iter().filter(|_| *scene == self.file).for_each(|moves| moves.follow(path));
    }

    pub(crate) fn moves_nodes(&self) -> bool {
        !self.moves.is_empty()
    }

    pub(super) fn absorb(&mut self, next: &Self) -> bool {
        if self.file != next.file || next.base.is_some() {
            return false;
        }
        self.root = next.root;
        self.moves.extend(next.moves.clone());
        self.records.extend(next.records.clone());
        self.resources.extend(next.resources.clone());
        self.connections = next.connections.clone().or(self.connections.take());
        true
    }

    pub(super) fn apply(&self, tree: &mut Tree, sources: &mut Sources) -> Result<()> {
        let old = self.base.as_ref().or(sources.unsaved.get(&self.file)).cloned();
        let old = old.ok_or_else(|| Error::new("an edit came without the scene that it is of"))?;
        let new = Arc::new(self.applied_to(&old));
        let stand = |sources: &mut Sources, tree: &Tree, records: Arc<Records>| {
            match &self.file {
                Some(path) => tree.library().set_unsaved(path, Some(records.clone())),
                None => tree.library().forget_scenes(),
            }
            sources.unsaved.insert(self.file.clone(), records);
        };
        stand(sources, tree, old);
        if let Some(path) = self.file.as_ref().filter(|path| path.has_extension("resource")) {
            let before = sources.library();
            stand(sources, tree, new);
            return patch_resource(tree, path, &before, &sources.library());
        }
        let tops = self.instances_affected(tree, sources);
        let before: Vec<_> = tops.iter().map(|(_, name)| twin(tree, sources, name)).collect();
        stand(sources, tree, new);
        tops.iter().zip(before).try_for_each(|((top, name), before)| {
            let after = twin(tree, sources, name)?;
            patch(tree, *top, &before?, after)
        })
    }

    fn applied_to(&self, old: &Records) -> Records {
        let mut new = old.clone();
        for (&id, record) in &self.records {
            while new.id_count() <= id.index() {
                new.add(Record::new(RecordKind::Change, "gone".into()));
            }
            new[id] = record.clone();
        }
        new.set_root(self.root);
        for (number, record) in self.resources.clone() {
            match record {
                Some(record) => new.resources.insert(number, record),
                None => new.resources.remove(&number),
            };
        }
        self.connections.iter().for_each(|all| new.connections.clone_from(all));
        new
    }

    /// The scenes that the game itself has instantiated, and that are or hold the edited one.
    fn instances_affected(&self, tree: &Tree, sources: &Sources) -> Vec<(NodeId, SceneName)> {
        let tops = tree.descendants(tree.root()).filter(|&id| tree[id].owner().is_none());
        let named = tops.filter_map(|id| Some((id, tree[id].scene()?.path().cloned())));
        let mut known = FxHashMap::default();
        let uses = |name: &SceneName| {
            let holds = |path| sources.load(tree.library(), name).ok()?.chain_to(path);
            *name == self.file || self.file.as_ref().and_then(holds).is_some()
        };
        named
            .filter(|(id, name)| name.is_some() || tree.current_scene() == Some(*id))
            .filter(|(_, name)| *known.entry(name.clone()).or_insert_with(|| uses(name)))
            .collect()
    }
}

fn is_same(a: &Record, b: &Record) -> bool {
    (a.kind, &a.name, a.parent, &a.fields, &a.children)
        == (b.kind, &b.name, b.parent, &b.fields, &b.children)
        && (a.groups(), a.meta(), a.changes()) == (b.groups(), b.meta(), b.changes())
}

fn twin(tree: &Tree, sources: &Sources, name: &SceneName) -> Result<Branch> {
    let library = tree.library();
    sources.load(library, name)?.instantiate_with(library.registry(), Strictness::Editor)
}

/// In place, so that every node that holds it sees the change.
fn patch_resource(
    tree: &Tree,
    path: &ProjectPath,
    before: &pyssel_scene::Library,
    after: &pyssel_scene::Library,
) -> Result<()> {
    let [old, new, live] = [before, after, tree.library()].map(|l| l.load_resource(path.as_str()));
    let (old, new, live, mut likeness) = (old?, new?, live?, Likeness::default());
    for property in &new.class().properties {
        let value = new.get(property);
        if !likeness.of_values(&old.property(property.name)?, &value, &|_, _| false) {
            live.set_property(property.name, super::value_for(tree.library(), &value))?;
        }
    }
    live.initialize()
}
