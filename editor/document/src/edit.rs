//! The few changes that every operation is made of.

use std::mem::replace;

use pyssel_scene::{
    ConnectionRecord, Fields, Name, Record, RecordId, Records, ResourceRecord, Stored, Symbol,
};

/// What has properties.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Holder {
    Node(RecordId),
    /// A resource that the scene embeds, by its number.
    Resource(u32),
}

impl Holder {
    pub(crate) fn fields(self, records: &Records) -> Option<&Fields<Stored>> {
        match self {
            Self::Node(id) => Some(&records[id].fields),
            Self::Resource(number) => match records.resources.get(&number)? {
                ResourceRecord::Embedded { fields, .. } => Some(fields),
                ResourceRecord::File(_) => None,
            },
        }
    }
}

/// Swaps one part of the records for another, so that its inverse is an edit of the same kind.
#[derive(Debug, Clone)]
pub(crate) enum Edit {
    Fields(RecordId, Fields<Stored>),
    Meta(RecordId, Fields<Stored>),
    Groups(RecordId, Vec<Symbol>),
    Name(RecordId, Name),
    /// A record's parent and its index there, or `None` to take it out of the scene.
    Place(RecordId, Option<(RecordId, usize)>),
    /// The children of some parents, all at once, so that moving many is one pass over each list.
    Children(Vec<(RecordId, Vec<RecordId>)>),
    Resource(u32, Option<ResourceRecord>),
    Connections(Vec<ConnectionRecord>),
    /// Some whole records, whose nodes are made anew, and which record is the root.
    Records(Vec<(RecordId, Record)>, RecordId),
    /// The whole scene, as when its file is read again. The live tree is made anew.
    All(Box<Records>),
}

impl Edit {
    /// Makes the change, and returns the edit that takes it back.
    pub fn apply(self, records: &mut Records) -> Self {
        match self {
            Self::Fields(id, fields) => Self::Fields(id, replace(&mut records[id].fields, fields)),
            Self::Meta(id, meta) => Self::Meta(id, replace(records[id].meta_mut(), meta)),
            Self::Groups(id, groups) => Self::Groups(id, replace(records[id].groups_mut(), groups)),
            Self::Name(id, name) => Self::Name(id, replace(&mut records[id].name, name)),
            Self::Place(id, place) => {
                let old_parent = replace(&mut records[id].parent, place.map(|(parent, _)| parent));
                let old_place = old_parent.and_then(|parent| {
                    let index = records[parent].children.iter().rposition(|&child| child == id)?;
                    records[parent].children.remove(index);
                    Some((parent, index))
                });
                if let Some((parent, index)) = place {
                    records[parent].children.insert(index, id);
                }
                Self::Place(id, old_place)
            }
            Self::Children(mut lists) => {
                for (parent, list) in &mut lists {
                    std::mem::swap(&mut records[*parent].children, list);
                    list.iter().for_each(|&child| records[child].parent = None);
                }
                for &(parent, _) in &lists {
                    for index in 0..records[parent].children.len() {
                        let child = records[parent].children[index];
                        records[child].parent = Some(parent);
                    }
                }
                Self::Children(lists)
            }
            Self::Resource(number, Some(new)) => {
                Self::Resource(number, records.resources.insert(number, new))
            }
            Self::Resource(number, None) => {
                Self::Resource(number, records.resources.remove(&number))
            }
            Self::Records(mut new, root) => {
                new.iter_mut().for_each(|(id, new)| std::mem::swap(&mut records[*id], new));
                let old_root = records.root();
                records.set_root(root);
                Self::Records(new, old_root)
            }
            Self::All(mut new) => {
                // The table never shrinks, so an id that someone still holds is at worst out of the scene.
                while new.id_count() < records.id_count() {
                    new.add(vacant_record());
                }
                Self::All(Box::new(replace(records, *new)))
            }
            Self::Connections(new) => Self::Connections(replace(&mut records.connections, new)),
        }
    }

    /// The holder whose whole state it sets. Of several such edits, undo needs only the first's inverse.
    pub fn holder(&self) -> Option<Holder> {
        match *self {
            Self::Fields(id, _) => Some(Holder::Node(id)),
            Self::Resource(number, _) => Some(Holder::Resource(number)),
            _ => None,
        }
    }

    /// The one node that it changes in place.
    pub fn node(&self) -> Option<RecordId> {
        match *self {
            Self::Fields(id, _) | Self::Meta(id, _) | Self::Groups(id, _) | Self::Name(id, _) => {
                Some(id)
            }
            _ => None,
        }
    }

    pub fn changes_outline(&self) -> bool {
        matches!(self, Self::Place(..) | Self::Children(_) | Self::Records(..) | Self::All(_))
    }

    /// Whether the records are already as it would leave them.
    pub fn changes_nothing(&self, records: &Records) -> bool {
        match self {
            Self::Fields(id, fields) => records[*id].fields == *fields,
            Self::Meta(id, meta) => records[*id].meta() == &**meta,
            Self::Groups(id, groups) => records[*id].groups() == groups,
            Self::Name(id, name) => records[*id].name == *name,
            Self::Place(id, None) => records[*id].parent.is_none(),
            Self::Place(id, Some((parent, index))) => {
                records[*parent].children.get(*index) == Some(id)
            }
            Self::Resource(number, record) => records.resources.get(number) == record.as_ref(),
            Self::Children(lists) => lists.iter().all(|(id, list)| records[*id].children == *list),
            Self::Records(all, _) => all.iter().all(|(id, record)| records[*id] == *record),
            Self::All(_) => false,
            Self::Connections(connections) => records.connections == *connections,
        }
    }
}

/// Holds the place of a record that is on the other side of an edit.
pub(crate) fn vacant_record() -> Record {
    Record::new(pyssel_scene::RecordKind::Change, "gone".into())
}
