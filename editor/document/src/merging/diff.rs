//! What changed between two versions. A line starts with `+`, `-` or `~`, and then names its place.

use std::fmt::Display;
use std::hash::Hash;

use pyssel_scene::{Record, RecordId, RecordKind, Records, ResourceRecord, Stored, Symbol};
use rustc_hash::FxHashSet;

use super::join::connection_key;
use super::lists::{merge_keyed, unmoved};
use super::values::{cells, rows, same_if_set};
use super::versions::{Version, align};
use super::wording::{describe, describe_cell, describe_kind, holder_name};
use crate::Holder;

struct Diff<'a> {
    old: &'a Records,
    new: &'a Records,
    lines: Vec<String>,
}

pub(super) fn changes(old: &Records, new: &Records) -> Vec<String> {
    let (ids, [was, now]) = align([old, new]);
    let (old, new) = (&was.records, &now.records);
    let mut diff = Diff { old, new, lines: Vec::new() };
    diff.items(&"the file", "comment", [&old.comments, &new.comments], String::clone, |_, text| {
        text.replace('\n', "\\n")
    });
    // A change that is no longer made is in no list of the new version.
    let listed: FxHashSet<_> = new.descendants(new.root()).collect();
    let unlisted = ids.iter().copied().filter(|id| !listed.contains(id));
    for id in new.descendants(new.root()).chain(unlisted) {
        diff.node(id, [&was, &now]);
    }
    for (&number, resource) in &new.resources {
        let (holder, place) =
            (Holder::Resource(number), holder_name(new, Holder::Resource(number)));
        if !old.resources.contains_key(&number) {
            diff.lines.push(format!("+ {place}"));
        }
        if let ResourceRecord::Embedded { fields, .. } = resource {
            diff.fields(&place, "", [holder.fields(old).map_or(&[], |own| own), fields]);
        }
    }
    for &number in old.resources.keys().filter(|number| !new.resources.contains_key(number)) {
        diff.lines.push(format!("- {}", holder_name(old, Holder::Resource(number))));
    }
    let wires = [&old.connections[..], &new.connections];
    diff.items(&"the scene", "connection", wires, connection_key, |records, wire| {
        let [from, to] =
            [&wire.source, &wire.target].map(|end| records.link_path(records.root(), end));
        format!("{from} {} → {to} {}", wire.signal, wire.handler)
    });
    diff.lines
}

/// Calls `visit` with each key of two lists, and its value in each.
pub(super) fn compare<K: Hash + Eq + Clone, V>(
    [old, new]: [&[(K, V)]; 2],
    mut visit: impl FnMut(&K, [Option<&V>; 2]),
) {
    merge_keyed([old, old, new], |key, [_, old, new]| {
        visit(key, [old, new]);
        None::<()>
    });
}

impl Diff<'_> {
    fn node(&mut self, id: RecordId, versions: [&Version; 2]) {
        let (old_file, new_file) = (self.old, self.new);
        let bare = Record::new(RecordKind::Change, "".into());
        // Only a node that has changed pays for its path.
        let place = std::fmt::from_fn(|f| f.write_str(&holder_name(new_file, Holder::Node(id))));
        let (old, new) = match versions.map(|version| version.get(id)) {
            [None, None] => return,
            [Some(old), None] => {
                let (path, kind) = (old_file.path_of(id), describe_kind(old_file, old.kind));
                return self.lines.push(format!("- {path} ({kind})"));
            }
            [None, Some(new)] => {
                self.lines.push(format!("+ {place} ({})", describe_kind(new_file, new.kind)));
                (&bare, new)
            }
            [Some(old), Some(new)] => {
                self.placement(&place, id, [old, new]);
                (old, new)
            }
        };
        self.fields(&place, "", [&old.fields, &new.fields]);
        self.fields(&place, "metadata ", [old.meta(), new.meta()]);
        let (groups, comments) = ([old.groups(), new.groups()], [old.comments(), new.comments()]);
        self.items(&place, "group", groups, Symbol::clone, |_, group| group.name().into());
        self.items(&place, "comment", comments, String::clone, |_, own| own.replace('\n', "\\n"));
    }

    fn placement(&mut self, place: &dyn Display, id: RecordId, [old, new]: [&Record; 2]) {
        if old.parent != new.parent {
            self.lines.push(format!("~ {place}: moved from {}", self.old.path_of(id)));
        } else if old.name != new.name {
            self.lines.push(format!("~ {place}: renamed from {}", old.name));
        }
        if old.kind != new.kind {
            let (was, now) = (describe_kind(self.old, old.kind), describe_kind(self.new, new.kind));
            self.lines.push(format!("~ {place}: class: {was} → {now}"));
        }
        if old.children != new.children {
            let still = unmoved(&old.children, &new.children);
            for &child in new.children.iter().filter(|child| !still.contains(child)) {
                if self.old[child].parent == Some(id) {
                    self.lines.push(format!("~ {}: reordered", self.new.path_of(child)));
                }
            }
        }
    }

    fn fields(&mut self, place: &dyn Display, prefix: &str, lists: [&[(Symbol, Stored)]; 2]) {
        if lists[0] == lists[1] {
            return;
        }
        compare(lists, |name, values| {
            if same_if_set(&values[0], &values[1]) {
                return;
            }
            let start = format!("~ {place}: {prefix}{}", name.name());
            let before = self.lines.len();
            if let [Some(old), Some(new)] = values.map(cells) {
                let mut changes: Vec<_> = old.changes_to(&new).collect();
                changes.sort_unstable_by_key(|(at, _)| (at.y, at.x));
                self.lines.extend(changes.into_iter().map(|(at, cell)| {
                    let (was, now) = (describe_cell(old.get(at)), describe_cell(cell));
                    format!("{start} at {}, {}: {was} → {now}", at.x, at.y)
                }));
            } else if let [Some(old), Some(new)] = values.map(rows) {
                compare([&old, &new], |key, rows| {
                    self.value(format_args!("{start} at {key}"), rows.map(Option::<&&_>::copied));
                });
            }
            if self.lines.len() == before {
                self.value(&start, values);
            }
        });
    }

    fn value(&mut self, start: impl Display, [old, new]: [Option<&Stored>; 2]) {
        if !same_if_set(&old, &new) {
            let (was, now) = (describe(self.old, old), describe(self.new, new));
            self.lines.push(format!("{start}: {was} → {now}"));
        }
    }

    fn items<T, K: Hash + Eq>(
        &mut self,
        place: &dyn Display,
        noun: &str,
        [old, new]: [&[T]; 2],
        key: impl Fn(&T) -> K,
        describe: impl Fn(&Records, &T) -> String,
    ) {
        for (sign, records, own, other) in [('-', self.old, old, new), ('+', self.new, new, old)] {
            let known: FxHashSet<_> = other.iter().map(&key).collect();
            for item in own.iter().filter(|item| !known.contains(&key(item))) {
                self.lines.push(format!("{sign} {place}: {noun} {}", describe(records, item)));
            }
        }
    }
}
