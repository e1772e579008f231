//! Where the nodes that an edit renamed or moved have gone, for whatever names them by path.

use pyssel_scene::{RecordId, Records};
use rustc_hash::FxHashSet;

/// Each old path, with its new one.
#[derive(Clone)]
pub(super) struct Moves(Vec<(String, String)>);

impl Moves {
    /// Of `changed`, which both versions have. `None` if all are where they were.
    pub fn between(
        old: &Records,
        new: &Records,
        changed: impl Iterator<Item = RecordId>,
    ) -> Option<Self> {
        let has_moved =
            |&id: &RecordId| (&old[id].name, old[id].parent) != (&new[id].name, new[id].parent);
        let mut moves: Vec<_> =
            changed.filter(has_moved).map(|id| (old.path_of(id), new.path_of(id))).collect();
        if moves.is_empty() {
            return None;
        }
        // A file that is read again numbers its records anew, so paths count for more than numbers.
        let [had, has] = [old, new].map(|all| {
            all.descendants(all.root()).map(|id| all.path_of(id)).collect::<FxHashSet<_>>()
        });
        moves.retain(|(from, to)| !has.contains(from) && !had.contains(to));
        (!moves.is_empty()).then_some(Self(moves))
    }

    /// A node goes with the nearest one above it that moved.
    pub fn follow(&self, path: &mut String) {
        let holds = |(from, _): &&(String, String)| {
            path.strip_prefix(from).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        };
        if let Some((from, to)) = self.0.iter().filter(holds).max_by_key(|(from, _)| from.len()) {
            path.replace_range(..from.len(), to);
        }
    }
}
