//! Having other files follow a scene's nodes to their new paths, through any depth of instances.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use pyssel_replay::{Address, Test};
use pyssel_scene::{
    Link, NameCounter, NodeLink, ProjectPath, RecordId, RecordKind, Records, Result, Value, file,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::plan::SceneChange;
use super::scenes::{Scenes, address_of, join, source_of, splits};
use super::{Content, Listed, Plan, script_names};
use crate::edit::Edit;
use crate::{Document, Workspace};

/// Old paths with their new ones. What is below a node goes with it.
type NewPaths = BTreeMap<String, String>;

impl Workspace {
    /// What other files need, if the active scene's last step renamed or moved nodes that they
    /// name. Applying it saves that scene, and joins the step.
    pub fn plan_after_node_moves(&self) -> Result<Option<Plan>> {
        let scene = self.active();
        let (Some(path), Some(step)) = (scene.path(), scene.history.done.last()) else {
            return Ok(None);
        };
        // Only an instance or a test can name its nodes.
        let is_used = || {
            self.all_uses().iter().any(|(user, uses)| {
                uses.instances.contains(path)
                    || user.has_extension(Test::EXTENSION) && uses.files.contains(path)
            })
        };
        if !step.edits.iter().any(|edit| moves_a_node(edit, &scene.records)) || !is_used() {
            return Ok(None);
        }
        let mut before = Records::clone(&scene.records);
        step.edits.iter().rev().for_each(|edit| _ = edit.clone().apply(&mut before));
        let label = if step.label == "Rename" { "Rename" } else { "Move" };
        let mut plan = self.plan_nodes(label, path, new_paths(&before, &scene.records))?;
        if plan.is_empty() {
            return Ok(None);
        }
        self.add_saving(&mut plan, scene, path, &before);
        Ok(Some(plan))
    }

    fn plan_nodes(&self, verb: &str, base: &ProjectPath, paths: NewPaths) -> Result<Plan> {
        let label = match paths.keys().next().filter(|_| paths.len() == 1) {
            Some(only) => format!("{verb} {}", only.rsplit('/').next().unwrap_or(only)),
            None => format!("{verb} {} nodes", paths.len()),
        };
        let affected = self.with_instancers(|path, _| path == base);
        let (scenes, followed) = (Scenes::of(self), RefCell::default());
        let follower = Follower { scenes, base, paths: &paths, affected: &affected, followed };
        let mut plan = self.plan(
            &label,
            |path, _| {
                path != base && affected.contains(path) || path.has_extension(Test::EXTENSION)
            },
            |_, content| {
                let mut lines = BTreeSet::new();
                match content {
                    Content::Records(records) => follower.records(records, &mut lines),
                    Content::Test(test) => follower.test(test, &mut lines),
                    Content::Settings(_) | Content::Script(_) => {}
                }
                lines.into_iter().collect()
            },
        )?;
        let names = paths.keys().filter_map(|path| path.rsplit('/').next());
        self.warn_of_scripts(
            &mut plan,
            script_names::strings_with(names.map(str::to_owned).collect()),
        );
        Ok(plan)
    }

    /// The other files would otherwise name nodes that the scene's file lacks.
    fn add_saving(&self, plan: &mut Plan, scene: &Document, path: &ProjectPath, before: &Records) {
        let [before, after]: [Arc<str>; 2] =
            [file::write_records(before).into(), scene.text().into()];
        let saved = scene.on_disk.text().unwrap_or(&before);
        let registry = self.library.registry();
        let merged = crate::merge(
            [&before, &before, saved]
                .map(|text| crate::Text { text, name: path.as_str().as_ref() }),
            registry,
        );
        let had_edits = *saved != before && merged.is_ok_and(|own| own.text != *before);
        let mut pairs = Vec::from_iter(had_edits.then(|| [before.clone(), after.clone()]));
        pairs.push([saved.clone(), after]);
        plan.texts.insert(path.clone(), pairs);
        plan.scenes.push((scene.id(), SceneChange::Made));
        plan.editions.push((scene.id(), scene.revision()));
        let line =
            if had_edits { "It is saved, with its other unsaved edits" } else { "It is saved" };
        plan.files.insert(0, Listed { title: path.to_string(), lines: vec![line.into()] });
    }
}

/// Given the inverse of an edit that has been made. It looks at no more than the edit holds.
fn moves_a_node(inverse: &Edit, now: &Records) -> bool {
    let has_left = |id: RecordId, parent| now[id].parent.is_some_and(|own| own != parent);
    match inverse {
        Edit::Name(id, name) => now[*id].name != *name,
        Edit::Place(id, place) => place.is_some_and(|(parent, _)| has_left(*id, parent)),
        Edit::Children(lists) => {
            lists.iter().any(|(parent, list)| list.iter().any(|&id| has_left(id, *parent)))
        }
        Edit::Records(old, root) => {
            *root != now.root()
                || old.iter().any(|(id, old)| old.parent.is_some_and(|own| has_left(*id, own)))
        }
        _ => false,
    }
}

fn new_paths(before: &Records, after: &Records) -> NewPaths {
    let is_below_root =
        |of: &Records, id: RecordId| of[id].kind != RecordKind::Change && of[id].parent.is_some();
    let has_moved = |&id: &RecordId| {
        let (old, new) = (&before[id], &after[id]);
        is_below_root(before, id)
            && is_below_root(after, id)
            && (before.root() != after.root() || old.name != new.name || old.parent != new.parent)
            && after.is_in_scene(id)
    };
    let moved = before.descendants(before.root()).filter(has_moved);
    moved.map(|id| (before.path_of(id), after.path_of(id))).collect()
}

struct Follower<'a> {
    scenes: Scenes<'a>,
    base: &'a ProjectPath,
    paths: &'a NewPaths,
    /// The base, and the scenes that have it in them.
    affected: &'a BTreeSet<ProjectPath>,
    /// Their records once they have followed, under the same ids.
    followed: RefCell<FxHashMap<ProjectPath, Option<Rc<Records>>>>,
}

impl Follower<'_> {
    /// What a path from a scene's root becomes.
    fn path_in(&self, scene: &ProjectPath, path: &str) -> String {
        let new = || {
            if scene == self.base {
                return splits(path)
                    .find_map(|(start, rest)| Some(join(self.paths.get(start)?, rest)));
            }
            let (records, outline) = (self.followed(scene)?, self.scenes.outline(scene)?);
            let (id, rest) = outline.locate(path);
            let inner = source_of(&records, id).filter(|_| !rest.is_empty());
            let rest = inner.map_or(rest.into(), |inner| self.path_in(inner, rest));
            Some(join(&records.path_of(id), &rest))
        };
        new().unwrap_or_else(|| path.into())
    }

    fn followed(&self, scene: &ProjectPath) -> Option<Rc<Records>> {
        if !self.affected.contains(scene) {
            return None;
        }
        if let Some(known) = self.followed.borrow().get(scene) {
            return known.clone();
        }
        // Which is what a loop finds, and what it stays: its paths lead nowhere.
        self.followed.borrow_mut().insert(scene.clone(), None);
        let mut records = Records::clone(&self.scenes.outline(scene)?.records);
        let inner = records.descendants(records.root()).filter_map(|id| source_of(&records, id));
        let inner = FxHashSet::from_iter(
            inner.filter(|own| *own != self.base && self.affected.contains(own)),
        );
        if !inner.into_iter().all(|own| self.followed(own).is_some()) {
            return None;
        }
        self.records(&mut records, &mut BTreeSet::new());
        let records = Rc::new(records);
        self.followed.borrow_mut().insert(scene.clone(), Some(records.clone()));
        Some(records)
    }

    /// Whether one of the moved nodes comes to stand at a path of a scene.
    fn is_arrival(&self, scene: &ProjectPath, path: &str) -> bool {
        if scene == self.base {
            return self.paths.values().any(|new| new == path);
        }
        let Some((records, outline)) = self.followed(scene).zip(self.scenes.outline(scene)) else {
            return false;
        };
        let (id, rest) = outline.locate(path);
        source_of(&records, id).is_some_and(|inner| self.is_arrival(inner, rest))
    }

    fn records(&self, records: &mut Records, lines: &mut BTreeSet<String>) {
        let all: Vec<_> = records.descendants(records.root()).collect();
        let source = |&id: &RecordId| {
            Some((id, source_of(records, id).filter(|own| self.affected.contains(own))?.clone()))
        };
        let instances: FxHashMap<_, _> = all.iter().filter_map(source).collect();
        let mut follow = |link: &NodeLink, what: &str| {
            let Some(scene) = instances.get(&link.record).filter(|_| !link.rest.is_empty()) else {
                return link.clone();
            };
            let rest = self.path_in(scene, &link.rest);
            lines.extend((link.rest != rest).then(|| format!("{what}: {} → {rest}", link.rest)));
            NodeLink { record: link.record, rest: rest.into() }
        };
        for &id in &all {
            for value in records[id].values_mut().filter(|value| value.holds_node()) {
                *value = value.map_refs(|link| match link {
                    Link::Node(link) => {
                        Value::Ref(Link::Node(Box::new(follow(link, "References"))))
                    }
                    Link::Resource(_) => Value::Ref(link.clone()),
                });
            }
        }
        for own in &mut records.connections {
            (own.source, own.target) =
                (follow(&own.source, "Connections"), follow(&own.target, "Connections"));
        }
        for (&instance, scene) in &instances {
            self.changes(records, instance, scene, lines);
        }
    }

    fn changes(
        &self,
        records: &mut Records,
        instance: RecordId,
        scene: &ProjectPath,
        lines: &mut BTreeSet<String>,
    ) {
        // The editor makes those that say nothing anew, and one might have a path that is wanted.
        let (idle, changes): (Vec<_>, Vec<_>) =
            records[instance].changes().iter().partition(|&&id| records[id].says_nothing());
        if !idle.is_empty() {
            idle.into_iter().for_each(|id: RecordId| records[id].parent = None);
            records[instance].changes_mut().clone_from(&changes);
        }
        for &change in &changes {
            let (old, new) =
                (records[change].name.clone(), self.path_in(scene, &records[change].name));
            let what =
                if records[change].children.is_empty() { "Overrides" } else { "Added children" };
            lines.extend((old != new).then(|| format!("{what}: {old} → {new}")));
            records[change].name = new.into();
        }
        // A child that this scene adds gives way to a node that arrives with its name.
        for parent in changes.into_iter().chain([instance]) {
            let place = if parent == instance { ".".into() } else { records[parent].name.clone() };
            let is_arrival = |name: &str| self.is_arrival(scene, &join(&place, name));
            for child in records[parent].children.clone() {
                let old = records[child].name.clone();
                if is_arrival(&old) {
                    let new = NameCounter::default().next(&old, |name| {
                        is_arrival(name)
                            || self.scenes.class_at(scene, &join(&place, name)).is_some()
                            || records[parent].children.iter().any(|&own| records[own].name == name)
                    });
                    lines.insert(format!("Its own {old} becomes {new}, as that name is now taken"));
                    records[child].name = new;
                }
            }
        }
    }

    fn test(&self, test: &mut Test, lines: &mut BTreeSet<String>) {
        let mut follow = |address: &mut Address, what: &str| {
            let Some((scene, start)) = self.scenes.scene_of(address) else { return };
            let (old, new) = (&address.path[start..], self.path_in(&scene, &address.path[start..]));
            if !old.is_empty() && old != new {
                lines.insert(format!("{what}: {old} → {new}"));
                address.path.replace_range(start.., &new);
            }
        };
        test.goals.iter_mut().for_each(|goal| follow(address_of(goal), "Goals"));
        if let Some(start) = &mut test.recording.start {
            let mut address = Address { scene: Some(test.scene.clone()), path: start.node.clone() };
            follow(&mut address, "Start");
            start.node = address.path;
        }
    }
}
