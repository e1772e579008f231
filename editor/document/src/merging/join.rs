//! The three-way merge of a scene's or a resource's records.

use std::collections::BTreeMap;

use pyssel_scene::{
    ConnectionRecord, Declared, Fields, Link, Name, Record, RecordId, RecordKind, Records,
    Registry, ResourceRecord, Stored, Symbol, Value,
};
use pyssel_scene_2d::Node2D;
use rustc_hash::FxHashSet;

use super::conflict::{Conflict, Topic, record_conflicts};
use super::deletions::restore_contested;
use super::lists::{merge_items, pick};
use super::structure::Structure;
use super::values::Values;
use super::versions::{Version, align};
use crate::Holder;
use crate::edit::vacant_record;
use crate::overrides::resources_reached;

/// The merged records, and their new conflicts in words.
pub(super) fn join(
    base: &Records,
    [ours, theirs]: [&Records; 2],
    registry: &Registry,
) -> (Records, Vec<String>) {
    let (ids, mut versions) = align([base, ours, theirs]);
    let mut of_nodes = restore_contested(&ids, &mut versions);
    let (versions, mut merged) = (&versions, Records::empty());
    let files = versions.each_ref().map(|version| &version.records);
    for &id in &ids {
        let (record, conflicts) = join_node(versions, id, registry);
        merged.add(record);
        of_nodes.extend(conflicts.into_iter().map(|conflict| (id, conflict)));
    }
    Structure { versions, merged: &mut merged, conflicts: &mut of_nodes }.build(&ids);
    merged.kind = ours.kind;
    merged.comments = merge_items(files.map(|file| &file.comments[..]), String::clone);
    merged.connections = merge_items(files.map(|file| &file.connections[..]), connection_key);

    let mut by_node = BTreeMap::<_, Vec<_>>::new();
    of_nodes.into_iter().for_each(|(id, conflict)| by_node.entry(id).or_default().push(conflict));
    let mut conflicts = Vec::new();
    for (id, own) in by_node {
        record_conflicts(&mut merged[id].fields, &own);
        conflicts.push((Holder::Node(id), own));
    }
    for &number in files[1..].iter().flat_map(|file| file.resources.keys()) {
        merged.resources.entry(number).or_insert_with(|| {
            let (resource, own) = join_resource(versions, number, registry);
            conflicts.push((Holder::Resource(number), own));
            resource
        });
    }
    let words = conflicts.iter().flat_map(|(holder, own)| {
        own.iter().map(|conflict| conflict.choice(&merged, *holder).to_string())
    });
    let words = words.collect();
    drop_unused_resources(&mut merged, files);
    (merged, words)
}

pub(super) fn connection_key(own: &ConnectionRecord) -> ([(RecordId, Name); 2], Symbol, Symbol) {
    ([&own.source, &own.target].map(|end| (end.record, end.rest.clone())), own.signal, own.handler)
}

/// All of a node but what is under it. Its parent is ours for now.
fn join_node(
    versions: &[Version; 3],
    id: RecordId,
    registry: &Registry,
) -> (Record, Vec<Conflict>) {
    let [base, ours, theirs] = versions.each_ref().map(|version| version.get(id));
    let Some(own) = ours.or(theirs).or(base) else { return (vacant_record(), Vec::new()) };
    let other = theirs.unwrap_or(own);
    let bare = Record::new(own.kind, own.name.clone());
    // What only one side has is as that side has it.
    let all = [if ours.and(theirs).is_some() { base.unwrap_or(&bare) } else { own }, own, other];
    let inherits = !matches!(own.kind, RecordKind::Class(_));
    let mut values = Values { versions, inherits, conflicts: Vec::new() };

    let kind = pick(all.map(|record| record.kind), PartialEq::eq).unwrap_or_else(|| {
        values.conflicts.push(Conflict::of_kinds([own.kind, other.kind]));
        own.kind
    });
    let name = pick(all.map(|record| &record.name), PartialEq::eq).unwrap_or_else(|| {
        let names = [own, other].map(|record| Some(Value::String(record.name.as_str().into())));
        values.conflicts.push(Conflict::new(Topic::Name, None, names));
        &own.name
    });
    let mut record = Record::new(kind, name.clone());
    record.parent = own.parent;
    record.fields = join_fields(&mut values, all.map(|record| &record.fields), kind, registry);
    if all.iter().any(|own| own.meta().len() + own.groups().len() + own.comments().len() > 0) {
        *record.meta_mut() = values.fields(Topic::Meta, all.map(Record::meta));
        *record.groups_mut() = merge_items(all.map(Record::groups), Symbol::clone);
        *record.comments_mut() = merge_items(all.map(Record::comments), String::clone);
    }
    (record, values.conflicts)
}

fn join_fields(
    values: &mut Values,
    all: [&Fields<Stored>; 3],
    kind: RecordKind,
    registry: &Registry,
) -> Fields<Stored> {
    let mut fields = values.fields(Topic::Property, all.map(|fields| &fields[..]));
    let has_their_names =
        |own: &&Fields<Stored>| own.iter().map(|field| field.0).eq(fields.iter().map(|f| f.0));
    // Neither side has shown the order. A class that is not known is most likely a 2D node's.
    if !all.iter().any(has_their_names) {
        let class = if let RecordKind::Class(name) = kind { registry.class(name) } else { None };
        fields.sort_for(class.unwrap_or(Node2D::class()));
    }
    fields
}

fn join_resource(
    versions: &[Version; 3],
    number: u32,
    registry: &Registry,
) -> (ResourceRecord, Vec<Conflict>) {
    let all = versions.each_ref().map(|version| version.records.resources.get(&number));
    let mut resource = all[1].or(all[2]).expect("a side has it").clone();
    let mut values = Values { versions, inherits: false, conflicts: Vec::new() };
    let all = versions.each_ref().map(|own| Holder::Resource(number).fields(&own.records));
    if let [Some(base), Some(ours), Some(theirs)] = all
        && let ResourceRecord::Embedded { class, fields } = &mut resource
    {
        *fields =
            join_fields(&mut values, [base, ours, theirs], RecordKind::Class(*class), registry);
        record_conflicts(fields, &values.conflicts);
    }
    (resource, values.conflicts)
}

/// One that a side lists without using it stays, unless the other side has removed it.
fn drop_unused_resources(merged: &mut Records, files: [&Records; 3]) {
    let used_by_sides = [files[1], files[2]].map(|file| resources_used(file, Vec::new()));
    let spare = merged.resources.keys().copied().filter(|number| {
        let has = files.map(|file| file.resources.contains_key(number));
        pick(has, PartialEq::eq) == Some(true)
            && (0..2).any(|side| has[side + 1] && !used_by_sides[side].contains(number))
    });
    let used = resources_used(merged, spare.collect());
    merged.resources.retain(|number, _| used.contains(number));
}

/// Those that the nodes lead to, or `others` do.
fn resources_used(records: &Records, mut others: Vec<u32>) -> FxHashSet<u32> {
    let nodes = || records.descendants(records.root()).map(|id| &records[id]);
    others.extend(nodes().filter_map(|record| match record.kind {
        RecordKind::Instance(number) => Some(number),
        _ => None,
    }));
    let others: Vec<_> = others.into_iter().map(|n| Value::Ref(Link::Resource(n))).collect();
    resources_reached(records, nodes().flat_map(Record::values).chain(&others))
        .into_keys()
        .collect()
}
