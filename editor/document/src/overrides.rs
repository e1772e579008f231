//! What an instance changes of its source scene.

use std::collections::BTreeMap;

use pyssel_scene::{
    Link, ProjectPath, RecordId, RecordKind, Records, ResourceRecord, Result, Stored, Symbol, Value,
};

use crate::edit::Edit;
use crate::placement::{is_editors_mark, is_placement};
use crate::{Document, Holder};

/// One thing that an instance changes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Override {
    /// The instance's own, or that of a change to a node inside it.
    pub record: RecordId,
    pub part: Overridden,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Overridden {
    Property(Symbol),
    Meta(Symbol),
    Group(Symbol),
    /// A node that this scene adds under it.
    Child(RecordId),
}

impl Override {
    /// Whether it says where the instance stands, and not what it is.
    pub fn is_placement_of(self, instance: RecordId) -> bool {
        self.record == instance
            && matches!(self.part, Overridden::Property(name) if is_placement(name))
    }
}

impl Document {
    /// The instance that a record is, or is a change inside of, and its scene.
    pub fn instance_of(&self, id: RecordId) -> Option<(RecordId, &ProjectPath)> {
        let id =
            self.records.ancestry(id).find(|&id| self.records[id].kind != RecordKind::Change)?;
        let RecordKind::Instance(number) = self.records[id].kind else { return None };
        Some((id, self.records.resource_path(number)?))
    }

    /// The instance's own first, and then each inner node's, whether its scene has that or not.
    pub fn overrides(&self, instance: RecordId) -> Vec<Override> {
        let of = |record: RecordId| {
            let own = &self.records[record];
            let fields = own.fields.iter().map(|(name, _)| Overridden::Property(*name));
            let meta = own
                .meta()
                .iter()
                .filter(|(name, _)| !is_editors_mark(*name))
                .map(|(name, _)| Overridden::Meta(*name));
            let groups = own.groups().iter().copied().map(Overridden::Group);
            let children = own.children.iter().copied().map(Overridden::Child);
            let parts = fields.chain(meta).chain(groups).chain(children);
            parts.map(move |part| Override { record, part })
        };
        [instance].iter().chain(self.records[instance].changes()).copied().flat_map(of).collect()
    }

    /// The metadata that a record's node has in the instance's source scene.
    pub fn source_meta(&self, record: RecordId, name: Symbol) -> Option<Value> {
        let ((instance, path), library) = (self.instance_of(record)?, self.mirror.tree().library());
        let scene = library.scene(path).ok()?;
        let source = scene.instantiate(library.registry()).ok()?;
        let inner = if record == instance { "." } else { &self.records[record].name };
        source[source.find_node(source.root, inner)?].meta(name).cloned()
    }

    /// Reverting an added node deletes it.
    pub fn revert_override(&mut self, one: Override) -> Result<()> {
        if let Overridden::Child(child) = one.part {
            let before = std::mem::replace(&mut self.selection, [child].into_iter().collect());
            let deleted = self.delete_selection();
            let kept = before.ids().iter().copied().filter(|&id| self.records.is_in_scene(id));
            self.selection = kept.collect();
            return deleted.map(drop);
        }
        self.transact("Revert Override", |document| document.take_away(&[one]))
    }

    /// The instance stays where it is, and so do the nodes that the scene adds under it.
    pub fn revert_overrides(&mut self, instance: RecordId) -> Result<()> {
        let mut all = self.overrides(instance);
        all.retain(|one| !one.is_placement_of(instance));
        self.transact("Revert All Overrides", |document| document.take_away(&all))
    }

    /// Within an open gesture.
    pub(crate) fn take_away(&mut self, overrides: &[Override]) -> Result<()> {
        for &Override { record, part } in overrides {
            match part {
                Overridden::Property(name) => self.unset_property(Holder::Node(record), name)?,
                Overridden::Meta(name) => self.set_meta(record, name, None)?,
                Overridden::Group(group) => self.set_in_group(record, group, false)?,
                Overridden::Child(_) => {}
            }
        }
        // Only a new instance has its source's metadata again.
        if overrides.iter().any(|one| matches!(one.part, Overridden::Meta(_))) {
            self.rewrite(|_| ());
        }
        Ok(())
    }

    /// Changes the records in any way that keeps their ids, and makes the live tree anew.
    pub(crate) fn rewrite<T>(&mut self, change: impl FnOnce(&mut Records) -> T) -> T {
        let mut records = (*self.records).clone();
        let outcome = change(&mut records);
        self.edit(Edit::All(Box::new(records)));
        outcome
    }
}

/// The entries of the resources that `values` hold, at any depth.
pub(crate) fn resources_reached<'a>(
    records: &'a Records,
    values: impl Iterator<Item = &'a Stored>,
) -> BTreeMap<u32, ResourceRecord> {
    let (mut reached, mut waiting) = (BTreeMap::new(), values.collect::<Vec<_>>());
    while let Some(value) = waiting.pop() {
        value.any_ref(&mut |link| {
            if let Link::Resource(number) = link
                && let Some(entry) = records.resources.get(number)
                && reached.insert(*number, entry.clone()).is_none()
                && let ResourceRecord::Embedded { fields, .. } = entry
            {
                waiting.extend(fields.iter().map(|(_, value)| value));
            }
            false
        });
    }
    reached
}
