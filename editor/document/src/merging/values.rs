//! Merges properties: a tile layer by cell, a table by row, a list of references by item.

use pyssel_scene::file::CONFLICTS;
use pyssel_scene::{Cells, Declared, Fields, Link, ResourceRecord, Stored, Symbol, Value};
use pyssel_scene_2d::TileSource;
use rustc_hash::FxHashSet;

use super::conflict::{Conflict, Topic};
use super::digest::resources_in;
use super::lists::{merge_items, merge_keyed, pick};
use super::versions::Version;

/// Equality of what is meant: a save may write `200` as `200.0d0`, and an empty list as `nil`.
pub(super) fn same(a: &Stored, b: &Stored) -> bool {
    match (a, b) {
        (Value::List(a), Value::List(b)) => {
            a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| same(a, b))
        }
        (Value::List(items), Value::Nil) | (Value::Nil, Value::List(items)) => items.is_empty(),
        (Value::Integer(a), Value::Integer(b)) => a == b,
        _ => a == b || a.as_real().is_some() && a.as_real() == b.as_real(),
    }
}

pub(super) fn same_if_set(a: &Option<&Stored>, b: &Option<&Stored>) -> bool {
    a.zip(*b).map_or(a.is_none() == b.is_none(), |(a, b)| same(a, b))
}

/// What names a row of a table: a column and a row, or a name.
pub(super) fn row_key(row: &Stored) -> Option<String> {
    let Value::List(items) = row else { return None };
    match &items[..] {
        [Value::Integer(column), Value::Integer(row), Value::Symbol(_), ..] => {
            Some(format!("{column}, {row}"))
        }
        [name @ Value::String(_), _, ..] => Some(name.to_string()),
        _ => None,
    }
}

pub(super) fn items(value: Option<&Stored>) -> Option<&[Stored]> {
    match value {
        None | Some(Value::Nil) => Some(&[]),
        Some(Value::List(items)) => Some(items),
        Some(_) => None,
    }
}

/// A table's rows by their keys, if it is one.
pub(super) fn rows(value: Option<&Stored>) -> Option<Vec<(String, &Stored)>> {
    let rows = items(value)?.iter().map(|row| Some((row_key(row)?, row)));
    let rows = rows.collect::<Option<Vec<_>>>()?;
    let keys: FxHashSet<_> = rows.iter().map(|(key, _)| key).collect();
    (keys.len() == rows.len()).then_some(rows)
}

pub(super) fn cells(value: Option<&Stored>) -> Option<Cells> {
    match value {
        None | Some(Value::Nil) => Some(Cells::default()),
        Some(Value::Cells(cells)) => Some(cells.clone()),
        Some(_) => None,
    }
}

pub(super) fn list(items: Vec<Stored>) -> Option<Stored> {
    (!items.is_empty()).then(|| Value::List(items.into()))
}

/// Merges the values of one node or resource, and gathers their conflicts.
pub(super) struct Values<'a> {
    pub versions: &'a [Version; 3],
    /// A property that is not set has its source scene's value, which is not known here.
    pub inherits: bool,
    pub conflicts: Vec<Conflict>,
}

/// Whether a value of one side holds a resource that it has changed and the other side dropped.
pub(super) fn holds_contested(versions: &[Version; 3], side: usize, value: &Stored) -> bool {
    resources_in(value).iter().any(|number| {
        let [base, own, other] = [0, side, 3 - side].map(|n| versions[n].digests.0.get(number));
        base.is_some() && base != own && other.is_none()
    })
}

impl Values<'_> {
    pub fn fields(&mut self, topic: Topic, lists: [&[(Symbol, Stored)]; 3]) -> Fields<Stored> {
        if lists[0] == lists[1] && lists[0] == lists[2] {
            return lists[0].iter().cloned().collect();
        }
        merge_keyed(lists, |&name, values| self.value(topic, name, values)).into_iter().collect()
    }

    fn value(
        &mut self,
        topic: Topic,
        name: Symbol,
        values: [Option<&Stored>; 3],
    ) -> Option<Stored> {
        let [_, ours, theirs] = values;
        let is_contested = !same_if_set(&ours, &theirs)
            && (1..3).any(|n| values[n].is_some_and(|own| holds_contested(self.versions, n, own)));
        if !is_contested {
            if let Some(value) = pick(values, same_if_set) {
                return value.cloned();
            }
            let is_known = !self.inherits || !values.contains(&None) || name.name() == CONFLICTS;
            if self.are_new_and_alike(ours, theirs) {
                return ours.cloned();
            } else if topic == Topic::Property
                && is_known
                && let Some(merged) = self.by_parts(name, values)
            {
                return merged;
            }
        }
        self.conflicts.push(Conflict::new(topic, Some(name), [ours.cloned(), theirs.cloned()]));
        ours.cloned()
    }

    /// As when both sides made the same resource for a property.
    fn are_new_and_alike(&self, ours: Option<&Stored>, theirs: Option<&Stored>) -> bool {
        let [base, own, other] = self.versions.each_ref().map(|version| &version.digests.0);
        ours.zip(theirs).is_some_and(|(ours, theirs)| {
            ours.equals_by(theirs, &mut |a, b| match (a, b) {
                (Link::Resource(a), Link::Resource(b)) if a != b => {
                    !base.contains_key(a) && !base.contains_key(b) && own.get(a) == other.get(b)
                }
                _ => a == b,
            })
        })
    }

    /// `None` for a value that has no parts.
    fn by_parts(&mut self, name: Symbol, values: [Option<&Stored>; 3]) -> Option<Option<Stored>> {
        if let [Some(base), Some(ours), Some(theirs)] = values.map(cells) {
            let merged = self.by_cell(name, [base, ours, theirs]);
            return Some((self.inherits || !merged.is_empty()).then_some(Value::Cells(merged)));
        }
        let merged = if let [Some(base), Some(ours), Some(theirs)] = values.map(rows) {
            self.by_row(name, [&base, &ours, &theirs])
        } else {
            let [base, ours, theirs] = values.map(items);
            let lists = [base?, ours?, theirs?];
            let are_references =
                lists.iter().copied().flatten().all(|v| matches!(v, Value::Ref(_)));
            if !are_references && name.name() != CONFLICTS {
                return None;
            }
            let merged = merge_items(lists, |item| format!("{item:?}"));
            self.have_their_own_ids(&merged).then_some(merged)?
        };
        Some(list(merged).or(self.inherits.then_some(Value::Nil)))
    }

    /// Cells name a tile set's sources by id, so two that are added with one id cannot both be kept.
    fn have_their_own_ids(&self, items: &[Stored]) -> bool {
        let id = |number: u32| {
            let mut sides = self.versions[1..].iter();
            match sides.find_map(|side| side.records.resources.get(&number))? {
                ResourceRecord::Embedded { class, fields }
                    if *class == TileSource::class().name =>
                {
                    Some(fields.get("id".into()).map_or("0".into(), Stored::to_string))
                }
                _ => None,
            }
        };
        let numbers: FxHashSet<_> = items.iter().flat_map(resources_in).collect();
        let mut seen = FxHashSet::default();
        numbers.into_iter().filter_map(id).all(|id| seen.insert(id))
    }

    fn by_cell(&mut self, name: Symbol, [base, ours, theirs]: [Cells; 3]) -> Cells {
        let (mut merged, mut contested) = (ours.clone(), <[Cells; 2]>::default());
        for (at, cell) in base.changes_to(&theirs) {
            match pick([base.get(at), ours.get(at), cell], PartialEq::eq) {
                Some(cell) => merged.set(at, cell),
                None => {
                    contested[0].set(at, ours.get(at));
                    contested[1].set(at, cell);
                }
            }
        }
        if !contested.iter().all(Cells::is_empty) {
            let values = contested.map(|cells| Some(Value::Cells(cells)));
            self.conflicts.push(Conflict::new(Topic::Cells, Some(name), values));
        }
        merged
    }

    fn by_row(&mut self, name: Symbol, tables: [&[(String, &Stored)]; 3]) -> Vec<Stored> {
        let merged = merge_keyed(tables, |_, rows| {
            let rows @ [_, ours, theirs] = rows.map(Option::<&&Stored>::copied);
            let whole = pick(rows, same_if_set).map(Option::<&Stored>::cloned);
            whole.or_else(|| by_option(rows).map(Some)).unwrap_or_else(|| {
                let values = [ours.cloned(), theirs.cloned()];
                self.conflicts.push(Conflict::new(Topic::Row, Some(name), values));
                ours.cloned()
            })
        });
        merged.into_iter().map(|(_, row)| row).collect()
    }
}

/// A tile's row, `column row :option value …`, unless the sides set one option differently.
fn by_option(rows: [Option<&Stored>; 3]) -> Option<Stored> {
    let [base, ours, theirs] = rows.map(options);
    let (lists, mut is_clean) = ([base?, ours?, theirs?], true);
    let alike = |a: &Option<&&[Stored]>, b: &Option<&&[Stored]>| {
        (0..2).all(|part| same_if_set(&a.map(|own| &own[part]), &b.map(|own| &own[part])))
    };
    let merged = merge_keyed(lists.each_ref().map(Vec::as_slice), |_, options| {
        let picked = pick(options, alike);
        is_clean &= picked.is_some();
        picked.flatten().map(|option| option.to_vec())
    });
    let place = items(rows[1].or(rows[2]))?.get(..2)?.iter().cloned();
    let row = place.chain(merged.into_iter().flat_map(|(_, option)| option));
    is_clean.then(|| Value::List(row.collect()))
}

/// Each with its keyword, under what it decides. A tile that has no row has none.
fn options(row: Option<&Stored>) -> Option<Vec<(&'static str, &[Stored])>> {
    let options = match items(row)? {
        [] => &[],
        [Value::Integer(_), Value::Integer(_), options @ ..] => options,
        _ => return None,
    };
    let mut seen = FxHashSet::default();
    let keyed = options.chunks(2).map(|option| {
        let [Value::Symbol(key), _] = option else { return None };
        let is_shape = matches!(key.name(), "solid" | "slope" | "polygon");
        let topic = if is_shape { ":solid" } else { key.as_str() };
        seen.insert(topic).then_some((topic, option))
    });
    keyed.collect()
}
