use pyssel_scene::{RecordId, Records};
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
        let mut depth_of_top = usize::MAX;
        let tops = records.descendants_with_depth(records.root()).filter(|&(id, depth)| {
            if depth > depth_of_top {
                return false;
            }
            depth_of_top = if self.contains(id) { depth } else { usize::MAX };
            self.contains(id)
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
    /// Selects every node but the root, which can be neither copied nor deleted.
    pub fn select_all(&mut self) {
        let records = &self.records;
        let nodes = records.descendants(records.root()).skip(1);
        self.selection =
            nodes.filter(|&id| records[id].kind != pyssel_scene::RecordKind::Change).collect();
    }
}
