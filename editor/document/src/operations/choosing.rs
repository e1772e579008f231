//! Gives a scene one side of its merge conflicts.

use pyssel_scene::{
    Link, Name, NameCounter, NodeLink, RecordId, RecordKind, Records, ResourceRecord, Result,
    Stored, Value, refuse,
};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::edit::Edit;
use crate::inner_nodes::add_change;
use crate::merging::{Conflict, Topic};
use crate::{Document, Holder, Side};

impl Document {
    pub(crate) fn settle_conflicts(
        &mut self,
        all: Vec<(Holder, &Conflict)>,
        side: Side,
    ) -> Result<()> {
        let mut doomed = FxHashSet::default();
        for (holder, conflict) in all {
            let Some(mut fields) = holder.fields(&self.records).cloned() else { continue };
            conflict.settle(&mut fields, side);
            let id = match holder {
                Holder::Node(id) => id,
                Holder::Resource(number) => {
                    if let ResourceRecord::Embedded { class, .. } = self.records.resources[&number]
                    {
                        let registry = self.mirror.tree().library().registry();
                        registry.class(class).into_iter().for_each(|class| fields.sort_for(class));
                        self.edit(Edit::Resource(
                            number,
                            Some(ResourceRecord::Embedded { class, fields }),
                        ));
                    }
                    continue;
                }
            };
            self.mirror.known_class(id).into_iter().for_each(|class| fields.sort_for(class));
            self.edit(Edit::Fields(id, fields));
            match (conflict.topic, &conflict.values[side as usize]) {
                (Topic::Meta, value) if let Some(name) = conflict.name => {
                    let mut meta: pyssel_scene::Fields<_> =
                        self.records[id].meta().iter().cloned().collect();
                    meta.set(name, value.clone());
                    self.edit(Edit::Meta(id, meta));
                }
                (Topic::Name, Some(Value::String(name))) => {
                    pyssel_scene::check_name(name)?;
                    self.edit(Edit::Name(id, free_name(&self.records, id, name)));
                }
                (Topic::Class, Some(kind)) => self.take_kind(id, kind),
                (Topic::Parent, Some(Value::Ref(Link::Node(parent)))) => {
                    self.take_parent(id, parent)?
                }
                (Topic::Order, Some(Value::List(order))) => self.take_order(id, order),
                (Topic::Node, Some(Value::Symbol(word))) if word.name() == "deleted" => {
                    doomed.insert(id);
                }
                _ => {}
            }
        }
        // Last, as it takes references out of the other records.
        let doomed: crate::Selection =
            doomed.into_iter().filter(|&id| id != self.records.root()).collect();
        if !doomed.is_empty() {
            self.delete(&doomed.tops(&self.records));
            let in_scene = self.selection.ids().iter().filter(|&&id| self.records.is_in_scene(id));
            self.selection = in_scene.copied().collect();
        }
        Ok(())
    }

    fn take_kind(&mut self, id: RecordId, kind: &Stored) {
        let kind = match kind {
            Value::Symbol(class) if !class.is_keyword() => RecordKind::Class(*class),
            Value::Ref(Link::Resource(number)) => RecordKind::Instance(*number),
            _ => return,
        };
        if self.records[id].kind != kind {
            self.rewrite(|records| {
                records[id].kind = kind;
                if let RecordKind::Class(_) = kind {
                    let changes = std::mem::take(records[id].changes_mut());
                    changes.into_iter().for_each(|change| records[change].parent = None);
                }
            });
        }
    }

    fn take_parent(&mut self, id: RecordId, to: &NodeLink) -> Result<()> {
        let is_instance = matches!(self.records[to.record].kind, RecordKind::Instance(_));
        if self.records.ancestry(to.record).any(|above| above == id) {
            refuse!("\"{}\" cannot go under its own child; move that out first", self.name_of(id));
        } else if !to.rest.is_empty() && !is_instance {
            refuse!("there is no node {}", self.records.link_path(self.records.root(), to));
        }
        let Some(from) = self.records[id].parent else { return Ok(()) };
        if self.records.path_of(from) == self.records.link_path(self.records.root(), to) {
            return Ok(());
        }
        self.rewrite(|records| {
            let mut changes = records[to.record].changes().iter().copied();
            let parent = match changes.find(|&change| records[change].name == to.rest) {
                _ if to.rest.is_empty() => to.record,
                Some(change) => change,
                None => add_change(records, to.record, &to.rest),
            };
            Edit::Place(id, Some((parent, 0))).apply(records);
            records[parent].children.rotate_left(1);
            records[id].name = free_name(records, id, &records[id].name);
        });
        Ok(())
    }

    /// Children that the order does not have keep their places.
    fn take_order(&mut self, parent: RecordId, order: &[Stored]) {
        let ranks = order.iter().zip(0..).filter_map(|(value, rank)| match value {
            Value::Ref(Link::Node(link)) => Some((link.record, rank)),
            _ => None,
        });
        let (ranks, mut children) =
            (FxHashMap::from_iter(ranks), self.records[parent].children.clone());
        let mut ranked: Vec<_> =
            children.iter().copied().filter(|id| ranks.contains_key(id)).collect();
        ranked.sort_by_key(|id| ranks[id]);
        let places = children.iter_mut().filter(|id| ranks.contains_key(id));
        places.zip(ranked).for_each(|(place, id)| *place = id);
        self.edit(Edit::Children(vec![(parent, children)]));
    }
}

fn free_name(records: &Records, id: RecordId, wanted: &str) -> Name {
    let siblings = records[id].parent.map_or(&[][..], |parent| &records[parent].children);
    let is_taken = |name: &str| siblings.iter().any(|&own| own != id && records[own].name == name);
    if is_taken(wanted) { NameCounter::default().next(wanted, is_taken) } else { wanted.into() }
}
