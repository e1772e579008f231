//! A branch that one side deleted, and in which the other has work, is kept as a conflict.

use pyssel_scene::{Fields, Link, Record, RecordId, RecordKind, Stored, Symbol, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::conflict::{Conflict, Topic};
use super::join::connection_key;
use super::values::{holds_contested, items, same, same_if_set};
use super::versions::Version;

/// Gives such branches back to the side that deleted them, with their wires and the references
/// to them. Returns the conflict of each one's top.
pub(super) fn restore_contested(
    ids: &[RecordId],
    versions: &mut [Version; 3],
) -> Vec<(RecordId, Conflict)> {
    let contested = [1, 2].map(|keeper| (keeper, contested_tops(ids, versions, keeper)));
    let mut conflicts = Vec::new();
    for (keeper, tops) in contested.into_iter().filter(|(_, tops)| !tops.is_empty()) {
        let [base, ours, theirs] = &mut *versions;
        let (kept, deleter) = if keeper == 1 { (&*ours, theirs) } else { (&*theirs, ours) };
        let (mut restored, mut waiting) = (FxHashSet::default(), tops.clone());
        while let Some(id) = waiting.pop() {
            if base.get(id).is_some() && deleter.get(id).is_none() {
                restored.insert(id);
                deleter.put(id, kept.records[id].clone());
                waiting.extend(kept.records[id].changes().iter().chain(&kept.records[id].children));
            }
        }
        restore_references(ids, base, deleter, &restored);
        // A change is missing only from an instance that was made local: a conflict of its class.
        for top in tops.into_iter().filter(|&top| kept.records[top].kind != RecordKind::Change) {
            let word = |side| if side == keeper { "changed" } else { "deleted" };
            let values = [1, 2].map(|side| Some(Value::Symbol(Symbol::keyword(word(side)))));
            conflicts.push((top, Conflict::new(Topic::Node, None, values)));
        }
    }
    conflicts
}

fn contested_tops(ids: &[RecordId], versions: &[Version; 3], keeper: usize) -> Vec<RecordId> {
    let (base, kept, deleter) = (&versions[0], &versions[keeper], &versions[3 - keeper]);
    let is_deleted = |id: &RecordId| base.get(*id).is_some() && deleter.get(*id).is_none();
    let mut needed = Vec::new();
    for &id in ids {
        let Some(record) = kept.get(id).filter(|record| !record.says_nothing()) else { continue };
        let old = base.get(id);
        if old.is_none_or(|old| !says_the_same(old, record))
            || record.values().any(|value| holds_contested(versions, keeper, value))
        {
            let known = old.map(targets).unwrap_or_default();
            needed.extend(record.parent.into_iter().chain([id]));
            needed.extend(targets(record).difference(&known));
        }
    }
    let known: FxHashSet<_> = base.records.connections.iter().map(connection_key).collect();
    let new = kept.records.connections.iter().filter(|own| !known.contains(&connection_key(own)));
    needed.extend(new.flat_map(|connection| [connection.source.record, connection.target.record]));
    let top = |id| kept.records.ancestry(id).take_while(is_deleted).last();
    let mut tops: Vec<_> = needed.into_iter().filter_map(top).collect();
    tops.sort_unstable();
    tops.dedup();
    tops
}

fn says_the_same(old: &Record, new: &Record) -> bool {
    let alike = |old: &[(Symbol, Stored)], new: &[(Symbol, Stored)]| {
        old == new || {
            let known: FxHashMap<_, _> = old.iter().map(|(name, value)| (name, value)).collect();
            let is_known = |(name, new): &(_, _)| known.get(name).is_some_and(|old| same(old, new));
            old.len() == new.len() && new.iter().all(is_known)
        }
    };
    (old.kind, &old.name, old.parent) == (new.kind, &new.name, new.parent)
        && (old.groups(), old.comments()) == (new.groups(), new.comments())
        && alike(&old.fields, &new.fields)
        && alike(old.meta(), new.meta())
}

fn targets(record: &Record) -> FxHashSet<RecordId> {
    let mut targets = FxHashSet::default();
    for value in record.values() {
        value.any_ref(&mut |link| {
            targets.extend(if let Link::Node(link) = link { Some(link.record) } else { None });
            false
        });
    }
    targets
}

/// Puts back what Delete took away with the nodes.
fn restore_references(
    ids: &[RecordId],
    base: &Version,
    deleter: &mut Version,
    restored: &FxHashSet<RecordId>,
) {
    let wires = base.records.connections.iter().filter(|connection| {
        let ends = [connection.source.record, connection.target.record];
        ends.iter().any(|end| restored.contains(end))
            && ends.iter().all(|&end| deleter.get(end).is_some())
    });
    let wires: Vec<_> = wires.cloned().collect();
    deleter.records.connections.extend(wires);

    let leads_there = |value: &Stored| {
        value.any_ref(&mut |link| matches!(link, Link::Node(to) if restored.contains(&to.record)))
    };
    let mend = |old: &[(Symbol, Stored)], new: &mut Fields<Stored>| {
        for (place, (name, value)) in old.iter().enumerate().filter(|(_, own)| leads_there(&own.1))
        {
            let others = items(Some(value)).unwrap_or_default().iter().filter(|v| !leads_there(v));
            let (left, now) = (Value::List(others.cloned().collect()), new.get(*name));
            if same_if_set(&Some(&left), &now.or(Some(&Value::Nil))) {
                new.set_at(place, *name, Some(value.clone()));
            }
        }
    };
    for &id in ids.iter().filter(|id| !restored.contains(id)) {
        if let Some(old) = base.get(id).filter(|old| old.values().any(leads_there)) {
            mend(&old.fields, &mut deleter.records[id].fields);
            mend(old.meta(), deleter.records[id].meta_mut());
        }
    }
}
