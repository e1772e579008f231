//! What is known of the selection, kept until the scene or the selection changes.

use std::rc::Rc;

use pyssel::{Handle, RecordId, Symbol, Value};
use pyssel_document::{Document, DocumentId, Several};
use rustc_hash::FxHashMap;

use super::slot::{Slot, Step, within};

/// How the selected nodes' values of one field differ.
#[derive(Debug, Clone, Copy, Default)]
pub struct Mixed {
    /// A bit for each axis of a vector or flag of an integer; of any other value, all or none.
    pub parts: u64,
    /// Some are nil and some are not.
    pub presence: bool,
}

impl Mixed {
    pub const WORD: &str = "Mixed";

    pub fn any(self) -> bool {
        self.parts != 0
    }

    pub fn at(self, part: usize) -> bool {
        self.parts >> part & 1 == 1
    }
}

#[derive(Default)]
pub struct Summary {
    made_for: Option<(DocumentId, u64, u64)>,
    ids: Vec<RecordId>,
    pub several: Option<Rc<Several>>,
    mixed: FxHashMap<Slot, Mixed>,
    users: FxHashMap<u32, usize>,
    groups: Option<Vec<Membership>>,
}

#[derive(Clone, Copy)]
pub struct Membership {
    pub group: Symbol,
    /// How many of the selected nodes are in it, and how many of those by their source scenes.
    pub members: usize,
    pub inherited: usize,
}

impl Summary {
    pub fn follow(&mut self, document: &mut Document) {
        let made_for = Some((document.id(), document.revision(), document.outline_revision()));
        if self.made_for != made_for || self.ids != document.selection.ids() {
            let ids = document.selection.ids().to_vec();
            let several = document.inspect_several(&ids).ok().map(Rc::new);
            *self = Self { made_for, ids, several, ..Self::default() };
        }
    }

    pub fn mixed(&mut self, slot: &Slot) -> Mixed {
        let (Some(several), [Step::Property(name), rest @ ..], 2..) =
            (&self.several, &slot.steps[..], self.ids.len())
        else {
            return Mixed::default();
        };
        *self.mixed.entry(slot.clone()).or_insert_with(|| {
            let all = several.values(*name).iter();
            let mut values = all.filter_map(|value| within(value.clone(), rest));
            let first = values.next().unwrap_or_default();
            values.fold(Mixed::default(), |mixed, value| Mixed {
                parts: mixed.parts | difference(&first, &value),
                presence: mixed.presence || first.is_nil() != value.is_nil(),
            })
        })
    }

    pub fn users_of_resource(&mut self, document: &Document, number: u32) -> usize {
        *self.users.entry(number).or_insert_with(|| document.users_of_resource(number))
    }

    /// Every group of the scene, by name.
    pub fn groups(&mut self, document: &Document) -> Vec<Membership> {
        self.groups.get_or_insert_with(|| memberships(document)).clone()
    }
}

/// Lists of one length and resources of one class count as alike: their own rows show the rest.
fn difference(a: &Value, b: &Value) -> u64 {
    let is_alike = match (a, b) {
        (Value::Vector(a), Value::Vector(b)) => {
            return u64::from(a.x != b.x) | u64::from(a.y != b.y) << 1;
        }
        (Value::Integer(a), Value::Integer(b)) => return (a ^ b) as u64,
        (Value::List(a), Value::List(b)) => a.len() == b.len(),
        (Value::Ref(Handle::Resource(a)), Value::Ref(Handle::Resource(b))) => {
            a.class().name == b.class().name && a.path() == b.path()
        }
        _ => a == b,
    };
    if is_alike { 0 } else { u64::MAX }
}

fn memberships(document: &Document) -> Vec<Membership> {
    let (mirror, tree) = (document.mirror(), document.mirror().tree());
    let mut all = std::collections::BTreeMap::new();
    let none = |group: Symbol| (group.as_str(), Membership { group, members: 0, inherited: 0 });
    for node in tree.descendants(tree.root()) {
        all.extend(tree[node].groups().iter().copied().map(none));
    }
    for &id in document.selection.ids() {
        for group in mirror.node(id).map_or(&[][..], |node| tree[node].groups()) {
            if let Some(membership) = all.get_mut(group.as_str()) {
                membership.members += 1;
                membership.inherited +=
                    usize::from(!document.records()[id].groups().contains(group));
            }
        }
    }
    all.into_values().collect()
}
