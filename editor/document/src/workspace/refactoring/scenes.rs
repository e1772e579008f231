//! Following a node's path through scenes and their instances, by their records alone.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use pyssel_replay::{Address, Goal};
use pyssel_scene::file::MAX_NODE_DEPTH;
use pyssel_scene::{AutoloadSource, ProjectPath, RecordId, RecordKind, Records, Symbol};
use rustc_hash::FxHashMap;

use crate::Workspace;

/// The project's scenes as the editor has them, each read when it is first needed.
pub(super) struct Scenes<'a> {
    workspace: &'a Workspace,
    read: RefCell<FxHashMap<ProjectPath, Option<Rc<Outline>>>>,
}

pub(super) struct Outline {
    pub records: Arc<Records>,
    by_path: FxHashMap<String, RecordId>,
}

impl<'a> Scenes<'a> {
    pub fn of(workspace: &'a Workspace) -> Self {
        Self { workspace, read: RefCell::default() }
    }

    pub fn outline(&self, scene: &ProjectPath) -> Option<Rc<Outline>> {
        let read = || {
            let records = self.workspace.records_of(scene).ok()?;
            let nodes = records
                .descendants(records.root())
                .filter(|&id| records[id].kind != RecordKind::Change);
            let by_path = nodes.map(|id| (records.path_of(id), id)).collect();
            Some(Rc::new(Outline { records, by_path }))
        };
        self.read.borrow_mut().entry(scene.clone()).or_insert_with(read).clone()
    }

    /// The class of the node at a path in a scene, if there is one.
    pub fn class_at(&self, scene: &ProjectPath, mut path: &str) -> Option<Symbol> {
        let mut outline = self.outline(scene)?;
        for _ in 0..MAX_NODE_DEPTH {
            let id;
            (id, path) = outline.locate(path);
            if let RecordKind::Class(class) = outline.records[id].kind {
                return path.is_empty().then_some(class);
            }
            outline = self.outline(source_of(&outline.records, id)?)?;
        }
        None
    }

    /// The class of the node that a record makes or changes.
    pub fn class_of(&self, records: &Records, id: RecordId) -> Option<Symbol> {
        match records[id].kind {
            RecordKind::Class(class) => Some(class),
            RecordKind::Instance(_) => self.class_at(source_of(records, id)?, ""),
            RecordKind::Change => {
                self.class_at(source_of(records, records[id].parent?)?, &records[id].name)
            }
        }
    }

    pub fn class_of_goal(&self, address: &Address) -> Option<Symbol> {
        let autoload = address.path.strip_prefix("/root/").and_then(|name| self.autoload(name));
        if let Some(AutoloadSource::Class(class)) = autoload {
            return Some(*class);
        }
        let (scene, start) = self.scene_of(address)?;
        self.class_at(&scene, &address.path[start..])
    }

    fn autoload(&self, name: &str) -> Option<&AutoloadSource> {
        Some(&self.workspace.project.autoloads.iter().find(|own| own.name == name)?.source)
    }

    /// The scene that a test's node is in, and where its path within that starts.
    pub fn scene_of(&self, address: &Address) -> Option<(ProjectPath, usize)> {
        let Some(below) = address.path.strip_prefix("/root/") else {
            return Some((address.scene.clone()?, 0));
        };
        let (name, rest) = below.split_once('/').unwrap_or((below, ""));
        match self.autoload(name)? {
            AutoloadSource::Scene(scene) => Some((scene.clone(), address.path.len() - rest.len())),
            AutoloadSource::Class(_) => None,
        }
    }
}

impl Outline {
    /// The record that is nearest the end of a path, and the rest of the way.
    pub fn locate<'a>(&self, path: &'a str) -> (RecordId, &'a str) {
        let found = splits(path).find_map(|(start, rest)| Some((*self.by_path.get(start)?, rest)));
        found.unwrap_or((self.records.root(), path))
    }
}

/// Each way to cut a path in two, from that which leaves no rest.
pub(super) fn splits(path: &str) -> impl Iterator<Item = (&str, &str)> {
    let cuts = path.rmatch_indices('/').map(|(at, _)| (&path[..at], &path[at + 1..]));
    std::iter::once((path, "")).chain(cuts)
}

pub(super) fn join(start: &str, rest: &str) -> String {
    match (start, rest) {
        (only, "") | (".", only) => only.into(),
        _ => format!("{start}/{rest}"),
    }
}

/// The scene of a record that is an instance.
pub(super) fn source_of(records: &Records, id: RecordId) -> Option<&ProjectPath> {
    let RecordKind::Instance(number) = records[id].kind else { return None };
    records.resource_path(number)
}

pub(super) fn address_of(goal: &mut Goal) -> &mut Address {
    let (Goal::Emits { node, .. } | Goal::Enters { area: node } | Goal::Has { node, .. }) = goal;
    node
}
