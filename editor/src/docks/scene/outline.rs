//! A scene's own nodes and its editable children, as rows.

use pyssel::RecordId;
use pyssel_document::Document;
use rustc_hash::FxHashSet;

use super::filter::Filter;

#[derive(Clone, Copy)]
pub struct OutlineRow {
    pub id: RecordId,
    pub depth: usize,
    /// `Some` if it has children.
    pub is_open: Option<bool>,
    /// False if it is there only as the way to a row that the filter has found.
    pub is_match: bool,
}

/// One document's rows, made again only when its nodes or the folds change.
#[derive(Default)]
pub struct Outline {
    collapsed: FxHashSet<RecordId>,
    rows: Vec<OutlineRow>,
    made_at: Option<u64>,
    /// The filter that the rows have passed, with the revision whose names and groups it read.
    filtered: Option<(String, u64)>,
    /// The selected node that was last brought into view.
    revealed: Option<RecordId>,
}

impl Outline {
    /// Returns the row to scroll to, if the selection has moved.
    pub fn update(&mut self, document: &Document, filter: &str) -> Option<usize> {
        let selected = document.selection.last();
        let filtered =
            (!filter.trim().is_empty()).then(|| (filter.to_owned(), document.revision()));
        let is_outdated = self.made_at != Some(document.outline_revision());
        let moved = std::mem::replace(&mut self.revealed, selected) != selected;
        let target = selected.filter(|_| moved || is_outdated && self.made_at.is_some());
        let mut opened = false;
        for ancestor in std::iter::successors(target, |&id| document.shown_parent(id)).skip(1) {
            opened |= self.collapsed.remove(&ancestor);
        }
        if is_outdated || opened || filtered != self.filtered {
            (self.made_at, self.filtered) = (Some(document.outline_revision()), filtered);
            self.list(document, &Filter::new(filter));
        }
        // With everything selected, there is no one row to go to.
        self.index_of(target.filter(|_| {
            document.selection.ids().len() + 1 != self.rows.len() || self.filtered.is_some()
        })?)
    }

    pub fn rows(&self) -> &[OutlineRow] {
        &self.rows
    }

    pub fn index_of(&self, id: RecordId) -> Option<usize> {
        self.rows.iter().position(|row| row.id == id)
    }

    pub fn toggle(&mut self, id: RecordId) {
        if self.filtered.is_none() && !self.collapsed.remove(&id) {
            self.collapsed.insert(id);
        }
        self.made_at = None;
    }

    /// Folds or unfolds a node, and has all under it follow.
    pub fn toggle_branch(&mut self, document: &Document, id: RecordId) {
        let (folds, mut stack) = (!self.collapsed.contains(&id), vec![id]);
        while let Some(id) = stack.pop() {
            if self.collapsed.contains(&id) != folds {
                self.toggle(id);
            }
            stack.extend(document.shown_children(id));
        }
    }

    /// A filter looks into folded nodes too.
    fn list(&mut self, document: &Document, filter: &Filter) {
        self.rows.clear();
        let mut stack = vec![(document.records().root(), 0)];
        while let Some((id, depth)) = stack.pop() {
            let children = document.shown_children(id);
            let is_open = (!children.is_empty())
                .then(|| self.filtered.is_some() || !self.collapsed.contains(&id));
            self.rows.push(OutlineRow {
                id,
                depth,
                is_open,
                is_match: filter.passes(document, id),
            });
            if is_open == Some(true) {
                stack.extend(children.into_iter().rev().map(|child| (child, depth + 1)));
            }
        }
        if self.filtered.is_some() {
            self.keep_ways_to_matches();
        }
    }

    fn keep_ways_to_matches(&mut self) {
        let mut depth_below = 0;
        self.rows.reverse();
        self.rows.retain_mut(|row| {
            let leads_on = row.depth < depth_below;
            row.is_open = leads_on.then_some(true);
            if leads_on || row.is_match {
                depth_below = row.depth;
            }
            leads_on || row.is_match
        });
        self.rows.reverse();
    }
}
