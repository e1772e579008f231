//! Nodes as scene text, and back.
//!
//! The text is a scene whose marked root only holds the copied nodes. A reference to a node that
//! was left behind climbs out of that root, and goes on by its path from its own scene's root.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use pyssel_scene::file::{self, FileKind};
use pyssel_scene::{
    Declared, Node, NodeLink, Record, RecordId, RecordKind, Records, Result, Stored, Symbol, Value,
    refuse,
};
use rustc_hash::FxHashMap;

use super::naming::{Namer, SiblingNames};
use super::transfer::{Transfer, adopt};
use crate::Document;
use crate::edit::Edit;

const HOLDER: &str = "clipboard";

impl Document {
    /// The selected branches as scene text, with their resources and their connections.
    pub fn copy_selection(&self) -> Result<String> {
        text_of(&self.records, &self.own_selection("copied")?, None)
    }

    /// Adds copied nodes, or the text of any scene, under `parent` and selects them. Returns how
    /// many references and connections were left out, as this scene has no node at their path.
    pub fn paste(&mut self, parent: RecordId, text: &str) -> Result<usize> {
        self.transact("Paste", |document| document.add_pasted(parent, text))
    }

    pub(super) fn add_pasted(&mut self, parent: RecordId, text: &str) -> Result<usize> {
        let (from, tops) = self.read_pasted(text)?;
        let places: Vec<_> = tops.into_iter().map(|top| (top, parent)).collect();
        let (pasted, lost) = self.add_from(&from, &places, |_| None)?;
        self.selection = pasted.into_iter().collect();
        Ok(lost)
    }

    /// Adds branches of the clipboard's records, each under a node here. `stand_in` may say where a
    /// link to another of them leads. Returns the new nodes, and how many links were left out.
    pub(super) fn add_from(
        &mut self,
        from: &Records,
        places: &[(RecordId, RecordId)],
        stand_in: impl Fn(&NodeLink) -> Option<NodeLink>,
    ) -> Result<(Vec<RecordId>, usize)> {
        let (outside, (tops, parents)): (_, (Vec<_>, Vec<_>)) =
            (self.places_outside(from), places.iter().copied().unzip());
        let transfer = Transfer::new(from, &tops, Arc::make_mut(&mut self.records), |link| {
            stand_in(link).or_else(|| outside.get(&*link.rest).cloned())
        })?;
        let pasted: Vec<_> = tops.iter().map(|top| transfer.copies[top]).collect();
        let (mut namer, mut lists) = (Namer::default(), BTreeMap::new());
        for (&id, parent) in pasted.iter().zip(parents) {
            let name = namer.claim(self, parent, &self.records[id].name);
            Arc::make_mut(&mut self.records)[id].name = name;
            lists.entry(parent).or_insert_with(|| self.records[parent].children.clone()).push(id);
        }
        for (number, resource) in transfer.resources {
            self.edit(Edit::Resource(number, Some(resource)));
        }
        self.edit(Edit::Children(lists.into_iter().collect()));
        let connections = [&self.records.connections[..], &transfer.connections].concat();
        self.edit(Edit::Connections(connections));
        self.check_limits().map(|()| (pasted, transfer.lost))
    }

    /// The text's records, and those of them that are to be added.
    pub(super) fn read_pasted(&self, text: &str) -> Result<(Records, Vec<RecordId>)> {
        if !text.as_bytes().windows(6).any(|word| word.eq_ignore_ascii_case(b":scene")) {
            refuse!("the clipboard holds no nodes");
        }
        let mut from = file::read_records(text, Path::new(HOLDER))?;
        let root = &from[from.root()];
        let is_holder = root.meta().iter().any(|(name, _)| name.name() == HOLDER);
        let tops = if is_holder { root.children.clone() } else { vec![from.root()] };
        if from.kind != FileKind::Scene || tops.is_empty() {
            refuse!("the clipboard holds no nodes");
        }
        let scenes = from.descendants(from.root()).filter_map(|id| match from[id].kind {
            RecordKind::Instance(number) => from.resource_path(number),
            _ => None,
        });
        let scenes: BTreeSet<_> = scenes.collect();
        scenes.into_iter().try_for_each(|path| self.check_no_loop(path))?;
        from.standardize(self.mirror.tree().library().registry(), |_| None);
        Ok((from, tops))
    }

    /// Where the links that leave the pasted nodes lead in this scene, by their paths.
    fn places_outside(&self, from: &Records) -> FxHashMap<String, NodeLink> {
        let mut places = FxHashMap::default();
        let mut note = |link: &NodeLink| {
            if link.record == from.root() && !places.contains_key(&*link.rest) {
                places.extend(
                    self.place_outside(&link.rest).map(|place| (link.rest.to_string(), place)),
                );
            }
        };
        from.connections.iter().for_each(|connection| note(&connection.target));
        for value in from.descendants(from.root()).flat_map(|id| from[id].values()) {
            value.any_ref(&mut |link| {
                if let pyssel_scene::Link::Node(link) = link {
                    note(link);
                }
                false
            });
        }
        places
    }

    fn place_outside(&self, path: &str) -> Option<NodeLink> {
        let rest = match path {
            ".." => "",
            _ if path.starts_with('/') => path,
            _ => path.strip_prefix("../")?,
        };
        let link = NodeLink { record: self.records.root(), rest: rest.into() };
        // What lies outside any scene is known only to the game.
        if rest.starts_with('/') || rest.split('/').next() == Some("..") {
            return Some(link);
        }
        self.mirror.link_to(self.mirror.find(&link)?)
    }
}

/// `more` is metadata for the root.
pub(super) fn text_of(
    from: &Records,
    tops: &[RecordId],
    more: Option<(Symbol, Stored)>,
) -> Result<String> {
    let mut holder = Record::new(RecordKind::Class(Node::class().name), HOLDER.into());
    *holder.meta_mut() = [(HOLDER.into(), Value::True)].into_iter().chain(more).collect();
    let mut copy = Records::new(holder);
    let root = copy.root();
    let outside = |link: &NodeLink| {
        let path = from.link_path(from.root(), link);
        let rest = if path.starts_with('/') { path } else { format!("../{path}") };
        Some(NodeLink { record: root, rest: rest.into() })
    };
    let copies = Transfer::new(from, tops, &mut copy, outside)?.finish(&mut copy);
    let mut names = SiblingNames::default();
    tops.iter().for_each(|top| copy[copies[top]].name = names.claim(&from[*top].name));
    adopt(&mut copy, root, tops.iter().map(|top| copies[top]).collect());
    Ok(file::write_records(&copy))
}
