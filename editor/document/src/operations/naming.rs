use pyssel_scene::{Name, NameCounter, RecordId, RecordKind, Result, check_name};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Document;
use crate::edit::Edit;

/// Gives out names that are free under their parents, for one operation.
#[derive(Default)]
pub(super) struct Namer(FxHashMap<RecordId, SiblingNames>);

impl Namer {
    /// `wanted`, or if that is taken a numbered name like it.
    pub fn claim(&mut self, document: &Document, parent: RecordId, wanted: &str) -> Name {
        self.under(document, parent).claim(wanted)
    }

    fn under(&mut self, document: &Document, parent: RecordId) -> &mut SiblingNames {
        let names = || SiblingNames { taken: names_under(document, parent), ..Default::default() };
        self.0.entry(parent).or_insert_with(names)
    }
}

#[derive(Default)]
pub(super) struct SiblingNames {
    taken: FxHashSet<Name>,
    counter: NameCounter,
}

impl SiblingNames {
    pub fn claim(&mut self, wanted: &str) -> Name {
        let name = if self.taken.contains(wanted) {
            self.counter.next(wanted, |name| self.taken.contains(name))
        } else {
            wanted.into()
        };
        self.taken.insert(name.clone());
        name
    }
}

/// How to name many nodes at once.
#[derive(Debug, Clone, PartialEq)]
pub struct RenamePattern {
    /// `{name}`, `{n}`, `{parent}` and `{class}` stand for each node's own.
    pub template: String,
    /// Replaced in the old name, before that stands for `{name}`.
    pub find: String,
    pub replacement: String,
    pub first_number: u32,
    /// `{n}` is padded with zeros to this many.
    pub digits: usize,
}

impl Default for RenamePattern {
    fn default() -> Self {
        let (find, replacement) = Default::default();
        Self { template: "{name}".into(), find, replacement, first_number: 1, digits: 1 }
    }
}

impl RenamePattern {
    fn name_for(&self, document: &Document, id: RecordId, index: usize) -> String {
        let (records, record) = (document.records(), &document.records()[id]);
        let value_of = |word: &str| match word {
            "name" if self.find.is_empty() => Some(record.name.to_string()),
            "name" => Some(record.name.replace(&self.find, &self.replacement)),
            "n" => Some(format!("{:01$}", self.first_number as usize + index, self.digits)),
            "parent" => Some(record.parent.map_or("", |parent| document.name_of(parent)).into()),
            "class" => Some(records.default_name(record.kind).into()),
            _ => None,
        };
        let mut parts = self.template.split('{');
        let mut name = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            match part.split_once('}').and_then(|(word, rest)| Some((value_of(word)?, rest))) {
                Some((value, rest)) => name.extend([&value, rest]),
                None => name.extend(["{", part]),
            }
        }
        name.trim().into()
    }
}

impl Document {
    /// The selected nodes in tree order, each with the name that `pattern` would give it.
    pub fn planned_names(&self, pattern: &RenamePattern) -> Result<Vec<(RecordId, Name)>> {
        let (records, mut namer) = (self.records(), Namer::default());
        let selected =
            records.descendants(records.root()).filter(|&id| self.selection.contains(id));
        let mut plan = Vec::new();
        for (index, id) in selected.enumerate() {
            self.check_own(id, "renamed")?;
            let wanted = pattern.name_for(self, id, index);
            check_name(&wanted)?;
            // A name that is given up is free for another, so that a row can be numbered anew.
            if let Some(parent) = records[id].parent.filter(|_| records[id].name != wanted) {
                namer.under(self, parent).taken.remove(&records[id].name);
            }
            plan.push((id, Name::from(wanted)));
        }
        for (id, name) in plan.iter_mut().filter(|(id, name)| records[*id].name != *name) {
            if let Some(parent) = records[*id].parent {
                *name = namer.claim(self, parent, name);
            }
        }
        Ok(plan)
    }

    pub fn rename_selection(&mut self, pattern: &RenamePattern) -> Result<()> {
        let plan = self.planned_names(pattern)?;
        self.transact("Rename", |document| {
            plan.into_iter().for_each(|(id, name)| document.edit(Edit::Name(id, name)));
            Ok(())
        })
    }
}

/// Those of the parent's own children, and of the children that an instance gives it.
fn names_under(document: &Document, parent: RecordId) -> FxHashSet<Name> {
    let (records, tree) = (document.records(), document.mirror.tree());
    let own = records[parent].children.iter().map(|&child| records[child].name.clone());
    let has_others = !matches!(records[parent].kind, RecordKind::Class(_));
    let nodes = document
        .mirror
        .node(parent)
        .filter(|_| has_others)
        .into_iter()
        .flat_map(|node| tree.children(node));
    own.chain(
        nodes.filter(|&child| tree[child].owner().is_some()).map(|child| tree[child].name().into()),
    )
    .collect()
}
