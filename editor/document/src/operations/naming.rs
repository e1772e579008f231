use pyssel_scene::{Name, NameCounter, RecordId};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Document;

/// Gives out names that are free under their parents, for one operation.
#[derive(Default)]
pub(super) struct Namer(FxHashMap<RecordId, (FxHashSet<Name>, NameCounter)>);

impl Namer {
    /// `wanted`, or if that is taken a numbered name like it.
    pub fn claim(&mut self, document: &Document, parent: RecordId, wanted: &str) -> Name {
        let (taken, counter) = self
            .0
            .entry(parent)
            .or_insert_with(|| (names_under(document, parent), NameCounter::default()));
        let name = if taken.contains(wanted) {
            counter.next(wanted, |name| taken.contains(name))
        } else {
            wanted.into()
        };
        taken.insert(name.clone());
        name
    }
}

/// Those of the parent's own children, and of the children that an instance gives it.
fn names_under(document: &Document, parent: RecordId) -> FxHashSet<Name> {
    let (records, tree) = (document.records(), document.mirror.tree());
    let own = records[parent].children.iter().map(|&child| records[child].name.clone());
    let nodes = document.mirror.node(parent).into_iter().flat_map(|node| tree.children(node));
    own.chain(
        nodes.filter(|&child| tree[child].owner().is_some()).map(|child| tree[child].name().into()),
    )
    .collect()
}
