//! A scene's own nodes as rows. What its instances made is not among them.

use pyssel::{RecordId, Records};
use pyssel_document::Document;
use rustc_hash::FxHashSet;

#[derive(Clone, Copy)]
pub struct OutlineRow {
    pub id: RecordId,
    pub depth: usize,
    /// `Some` if it has children.
    pub is_open: Option<bool>,
}

/// One document's rows, made again only when its nodes or the folds change.
#[derive(Default)]
pub struct Outline {
    collapsed: FxHashSet<RecordId>,
    rows: Vec<OutlineRow>,
    made_at: Option<u64>,
    /// The selected node that was last brought into view.
    revealed: Option<RecordId>,
}

impl Outline {
    /// Returns the row to scroll to, if the selection has moved.
    pub fn update(&mut self, document: &Document) -> Option<usize> {
        let (records, selected) = (document.records(), document.selection.last());
        let is_outdated = self.made_at != Some(document.outline_revision());
        let moved = std::mem::replace(&mut self.revealed, selected) != selected;
        let target = selected.filter(|_| moved || is_outdated && self.made_at.is_some());
        let mut opened = false;
        for ancestor in target.into_iter().flat_map(|id| records.ancestry(id).skip(1)) {
            opened |= self.collapsed.remove(&ancestor);
        }
        if is_outdated || opened {
            self.made_at = Some(document.outline_revision());
            self.list(records);
        }
        self.index_of(target?)
    }

    pub fn rows(&self) -> &[OutlineRow] {
        &self.rows
    }

    pub fn index_of(&self, id: RecordId) -> Option<usize> {
        self.rows.iter().position(|row| row.id == id)
    }

    pub fn toggle(&mut self, id: RecordId) {
        if !self.collapsed.remove(&id) {
            self.collapsed.insert(id);
        }
        self.made_at = None;
    }

    fn list(&mut self, records: &Records) {
        self.rows.clear();
        let mut stack = vec![(records.root(), 0)];
        while let Some((id, depth)) = stack.pop() {
            // Nodes that the scene adds inside an instance are its own, and show under that.
            let added = records[id].changes().iter().flat_map(|&change| &records[change].children);
            let mut children = added.chain(&records[id].children).rev().peekable();
            let is_open = children.peek().map(|_| !self.collapsed.contains(&id));
            self.rows.push(OutlineRow { id, depth, is_open });
            if is_open == Some(true) {
                stack.extend(children.map(|&child| (child, depth + 1)));
            }
        }
    }
}
