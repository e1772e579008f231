use pyssel_scene::{Record, RecordId, RecordKind, Records};
use rustc_hash::FxHashSet;

/// The selected nodes, in the order they were selected.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Selection {
    order: Vec<RecordId>,
    members: FxHashSet<RecordId>,
}

impl Selection {
    pub fn ids(&self) -> &[RecordId] {
        &self.order
    }

    pub fn is_empty(&self) -> bool {
        self.order.is_empty()
    }

    pub fn contains(&self, id: RecordId) -> bool {
        self.members.contains(&id)
    }

    /// The one selected most recently.
    pub fn last(&self) -> Option<RecordId> {
        self.order.last().copied()
    }

    pub fn toggle(&mut self, id: RecordId) {
        if self.members.remove(&id) {
            self.order.retain(|other| *other != id);
        } else {
            self.extend([id]);
        }
    }

    /// Those that have no selected ancestor, in tree order: what a move or a copy acts on.
    pub fn tops(&self, records: &Records) -> Vec<RecordId> {
        if self.order.len() < 2 {
            return self.order.clone();
        }
        // A change is not under the change to its node's parent, so their paths have to tell.
        let changes = self.order.iter().filter(|&&id| records[id].kind == RecordKind::Change);
        let paths: FxHashSet<_> =
            changes.map(|&id| (records[id].parent, records[id].name.as_str())).collect();
        let is_under_a_change = |id: RecordId| {
            let Record { name, parent, .. } = &records[id];
            !paths.is_empty()
                && name.match_indices('/').any(|(end, _)| paths.contains(&(*parent, &name[..end])))
        };
        let mut depth_of_top = usize::MAX;
        let tops = records.descendants_with_depth(records.root()).filter(|&(id, depth)| {
            if depth > depth_of_top {
                return false;
            }
            let is_covered = is_under_a_change(id);
            depth_of_top = if is_covered || self.contains(id) { depth } else { usize::MAX };
            !is_covered && self.contains(id)
        });
        tops.map(|(id, _)| id).collect()
    }
}

impl Extend<RecordId> for Selection {
    fn extend<I: IntoIterator<Item = RecordId>>(&mut self, ids: I) {
        self.order.extend(ids.into_iter().filter(|id| self.members.insert(*id)));
    }
}

impl FromIterator<RecordId> for Selection {
    fn from_iter<I: IntoIterator<Item = RecordId>>(ids: I) -> Self {
        let mut selection = Self::default();
        selection.extend(ids);
        selection
    }
}

impl crate::Document {
    /// Selects each of the scene's own nodes but the root, which can be neither copied nor deleted.
    pub fn select_all(&mut self) {
        let records = &self.records;
        let nodes = records.descendants(records.root()).skip(1);
        self.selection = nodes.filter(|&id| records[id].kind != RecordKind::Change).collect();
    }
}
