//! Cutting nodes, and giving them back the references that led to them when they are pasted.

use pyssel_scene::{ConnectionRecord, Fields, Link, RecordId, Result, Stored, Symbol};
use rustc_hash::FxHashSet;

use super::clipboard::text_of;
use super::deleting::without_links;
use super::transfer::{Copies, follow, relinked};
use crate::edit::Edit;
use crate::{Document, DocumentId};

/// Nodes that have been cut, with what led to them from the rest of their scene.
pub struct Cut {
    pub text: String,
    document: DocumentId,
    /// In the text's order.
    originals: Vec<RecordId>,
    /// One of the nodes that took their place.
    moved_to: std::cell::Cell<Option<RecordId>>,
    referrers: Vec<Referrer>,
    /// Each with its source's path.
    connections: Vec<(String, ConnectionRecord)>,
}

/// A node that referred to a cut one, as it was.
struct Referrer {
    id: RecordId,
    path: String,
    fields: Fields<Stored>,
    meta: Fields<Stored>,
}

impl Cut {
    /// How many other nodes lost a reference.
    pub fn referrer_count(&self) -> usize {
        self.referrers.len()
    }
}

impl Document {
    /// Copies and deletes.
    pub fn cut_selection(&mut self) -> Result<Cut> {
        let tops = self.movable_selection("cut")?;
        let cut = self.cut_of(&tops, text_of(&self.records, &tops, None)?);
        self.transact("Cut", |document| {
            document.selection = Default::default();
            document.delete(&tops);
            Ok(cut)
        })
    }

    /// Of nodes that are about to be deleted.
    pub(super) fn cut_of(&self, tops: &[RecordId], text: String) -> Cut {
        let records = self.records();
        let gone: FxHashSet<_> = tops.iter().flat_map(|&top| records.descendants(top)).collect();
        let mut is_gone =
            |link: &Link| matches!(link, Link::Node(link) if gone.contains(&link.record));
        let referrers = records
            .descendants(records.root())
            .filter(|id| {
                !gone.contains(id) && records[*id].values().any(|v| v.any_ref(&mut is_gone))
            })
            .map(|id| Referrer {
                id,
                path: records.path_of(id),
                fields: records[id].fields.clone(),
                meta: records[id].meta().iter().cloned().collect(),
            });
        let connections = (records.connections.iter())
            .filter(|c| gone.contains(&c.target.record) && !gone.contains(&c.source.record))
            .map(|c| (records.path_of(c.source.record), c.clone()));
        Cut {
            text,
            document: self.id(),
            originals: self.written_records(tops),
            moved_to: None.into(),
            referrers: referrers.collect(),
            connections: connections.collect(),
        }
    }

    /// As [`Self::paste`]. In the scene that the nodes were cut from, what led to them does again.
    pub fn paste_cut(&mut self, parent: RecordId, cut: &Cut) -> Result<usize> {
        let is_move = self.is_move(cut);
        self.transact("Paste", |document| {
            let lost = document.add_pasted(parent, &cut.text)?;
            let pasted = document.selection.ids().to_vec();
            if is_move {
                document.lead_back(cut, &pasted);
            }
            Ok(lost)
        })
    }

    /// A further paste is a copy, unless the earlier one was undone.
    pub(super) fn is_move(&self, cut: &Cut) -> bool {
        let is_out = |&id: &RecordId| !self.records.is_in_scene(id);
        cut.document == self.id() && cut.originals.iter().chain(&cut.moved_to.get()).all(is_out)
    }

    fn written_records(&self, tops: &[RecordId]) -> Vec<RecordId> {
        let all = tops.iter().flat_map(|&top| self.records.descendants(top));
        all.filter(|&id| !self.records[id].says_nothing()).collect()
    }

    pub(super) fn lead_back(&mut self, cut: &Cut, pasted: &[RecordId]) {
        cut.moved_to.set(pasted.last().copied());
        let copies = &cut.originals.iter().copied().zip(self.written_records(pasted)).collect();
        let records = self.records();
        // An id alone could name another node, were the file read again since.
        let is_still_at =
            |id: RecordId, path: &str| records.is_in_scene(id) && records.path_of(id) == path;
        let mut edits = Vec::new();
        for was in cut.referrers.iter().filter(|was| is_still_at(was.id, &was.path)) {
            let now = &records[was.id];
            let mut fields = restored(&was.fields, &now.fields, copies);
            self.mirror.known_class(was.id).into_iter().for_each(|class| fields.sort_for(class));
            edits.push(Edit::Fields(was.id, fields));
            edits.push(Edit::Meta(was.id, restored(&was.meta, now.meta(), copies)));
        }
        let incoming =
            cut.connections.iter().filter(|(path, c)| is_still_at(c.source.record, path));
        let incoming = incoming
            .map(|(_, c)| ConnectionRecord { target: follow(&c.target, copies), ..c.clone() });
        edits
            .push(Edit::Connections(records.connections.iter().cloned().chain(incoming).collect()));
        edits.into_iter().for_each(|edit| self.edit(edit));
    }
}

/// `now`, with each value that is still as the cut left it leading to the copies.
fn restored(was: &Fields<Stored>, now: &[(Symbol, Stored)], copies: &Copies) -> Fields<Stored> {
    let left = without_links(was, |id| copies.contains_key(&id));
    let followed = relinked(was, &mut |link| match link {
        Link::Node(link) => Some(Link::Node(Box::new(follow(link, copies)))),
        Link::Resource(_) => Some(link.clone()),
    });
    let mut fields: Fields<_> = now.iter().cloned().collect();
    for (index, (name, value)) in followed.iter().enumerate() {
        if fields.get(*name) == left.get(*name) {
            fields.set_at(index, *name, Some(value.clone()));
        }
    }
    fields
}
