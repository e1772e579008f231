//! Scenes. Each node is converted from all that Godot would give it, its base's properties too, and
//! an override is what then differs from the base. So no class needs rules of its own for overrides.

mod connections;
mod declaring;
mod writing;

use std::rc::Rc;

use pyssel_scene::file::{MAX_NODE_DEPTH, MAX_NODES};
use pyssel_scene::{ProjectPath, Result, Symbol, refuse};
use rustc_hash::FxHashMap;

use super::Converter;
use super::files::ResourceId;
use super::nodes::{Converted, Extra};
use super::text::Properties;
use crate::names;

/// A scene's nodes by their paths, with its instances unexpanded. The root's path is empty.
pub struct Outline {
    pub path: ProjectPath,
    entries: FxHashMap<String, Entry>,
    /// The paths of the entries, parents first.
    order: Vec<String>,
    /// The paths of the nodes that `%Name` finds.
    unique: FxHashMap<String, String>,
    /// With instances expanded.
    node_count: usize,
    depth: usize,
    /// Here or in an instance. Such a node's pose depends on those of all above it.
    has_top_level: bool,
}

/// A node that a scene makes, or overrides.
struct Entry {
    node: Rc<Node>,
    /// What it is in the scene that it comes from.
    base: Option<Rc<Node>>,
    instance: Option<Rc<Outline>>,
    groups: Vec<Symbol>,
    /// The names of those that this scene adds.
    children: Vec<String>,
}

struct Node {
    godot_class: Rc<str>,
    properties: Properties,
    has_children: bool,
    converted: Converted,
    /// By key, each with the name that it got.
    extras: FxHashMap<String, (String, Extra)>,
}

impl Outline {
    fn find(&self, path: &str) -> Option<&Rc<Node>> {
        match self.entries.get(path) {
            Some(entry) => Some(&entry.node),
            None => self.instance_around(path).and_then(|(_, inner, rest)| inner.find(rest)),
        }
    }

    /// The nearest instance at or above a path: its path, its scene, and the way on from it.
    fn instance_around<'a>(&self, path: &'a str) -> Option<(&'a str, &Outline, &'a str)> {
        let above = std::iter::successors(Some(path), |own| split(own).map(|(parent, _)| parent));
        let (top, inner) = above
            .into_iter()
            .find_map(|top| Some((top, self.entries.get(top)?.instance.as_ref()?)))?;
        Some((top, inner, path[top.len()..].trim_start_matches('/')))
    }

    /// The names of the children that a node has from other scenes.
    fn inherited_children(&self, path: &str) -> Vec<&str> {
        let is_from_here = self.entries.get(path).is_some_and(|entry| entry.base.is_none());
        let Some((_, inner, rest)) = self.instance_around(path).filter(|_| !is_from_here) else {
            return Vec::new();
        };
        let mut names = inner.inherited_children(rest);
        names.extend(
            inner.entries.get(rest).into_iter().flat_map(|own| &own.children).map(String::as_str),
        );
        names
    }

    /// The node that one of Godot's paths leads to from another.
    fn follow(&self, from: &str, path: &str) -> Option<String> {
        if path.is_empty() || path.starts_with('/') || path.contains(':') {
            return None;
        }
        let end = path.split('/').try_fold(from.to_owned(), |at, step| match step {
            "" | "." => Some(at),
            ".." => split(&at).map(|(parent, _)| parent.to_owned()),
            _ if let Some(name) = step.strip_prefix('%') => {
                let inner = self
                    .entries
                    .get(&at)
                    .and_then(|entry| entry.instance.as_ref()?.unique.get(name));
                inner.map(|rest| join(&at, rest)).or_else(|| self.unique.get(name).cloned())
            }
            _ => Some(join(&at, &names::node_name(step))).filter(|own| self.find(own).is_some()),
        })?;
        self.find(&end).map(|_| end)
    }
}

/// A path's parent and its last name.
fn split(path: &str) -> Option<(&str, &str)> {
    (!path.is_empty()).then(|| path.rsplit_once('/').unwrap_or(("", path)))
}

fn join(parent: &str, name: &str) -> String {
    if parent.is_empty() { name.into() } else { format!("{parent}/{name}") }
}

/// As a report shows it.
fn shown(path: &str) -> &str {
    if path.is_empty() { "." } else { path }
}

impl Converter<'_> {
    /// Imports a scene, unless that is done. `depth` counts the scenes that instance it.
    pub(super) fn scene(&mut self, id: ResourceId, depth: usize) -> Result<Rc<Outline>> {
        self.import.budget.nest(depth)?;
        let source = self.files.get(id);
        match self.scenes.get(&id) {
            Some(Some(done)) => return Ok(done.clone()),
            Some(None) => {
                refuse!("{} would be an instance within itself", self.files.name_of(&source.file))
            }
            None => self.scenes.insert(id, None),
        };
        let path = self.place(&source.file, "", "scene")?;
        let (entries, order, unique, node_count, own_depth, has_top_level) = Default::default();
        let mut outline =
            Outline { path, entries, order, unique, node_count, depth: own_depth, has_top_level };
        declaring::declare_all(self, &source, &mut outline, depth)?;
        if outline.node_count > MAX_NODES || outline.depth > MAX_NODE_DEPTH {
            let cause = format!(
                "with its instances it is over the limit of {MAX_NODES} nodes, or of {MAX_NODE_DEPTH} deep"
            );
            return Err(source.error(&source.sections[0], cause));
        }
        writing::write(self, &source, &outline)?;
        let outline = Rc::new(outline);
        self.scenes.insert(id, Some(outline.clone()));
        Ok(outline)
    }
}
