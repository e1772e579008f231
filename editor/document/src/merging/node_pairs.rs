//! Which node of a later version is which node of the base.
//!
//! A node that has its name under its parent is itself. Of the rest, two of one class are paired
//! if they have a name that no other node has, or if much more speaks for that than against it. A pair
//! that is missed costs a conflict; a wrong one would put an edit on the wrong node.

use std::cmp::Reverse;

use pyssel_scene::{Record, RecordId, RecordKind, Records};
use rustc_hash::{FxHashMap, FxHashSet};

use super::digest::{Digests, digest};

/// Each round can find what was renamed under the nodes that the last one paired.
const MOST_ROUNDS: usize = 16;

/// In each array the base comes first.
struct Pairing<'a> {
    files: [(&'a Records, &'a Digests); 2],
    partners: [Vec<Option<RecordId>>; 2],
}

/// A node without a partner yet.
struct Single {
    id: RecordId,
    kind: u64,
    traits: Vec<(u64, u64)>,
    below: FxHashSet<u64>,
    /// Its parent and the last paired sibling before it, by their ids in the base, and how far after.
    slot: Option<(RecordId, Option<RecordId>, usize)>,
    /// The first paired sibling after it.
    next: Option<RecordId>,
}

/// For each record of the second file, its record in the first.
pub(super) fn pair_nodes(files: [(&Records, &Digests); 2]) -> Vec<Option<RecordId>> {
    let partners = files.map(|(records, _)| vec![None; records.id_count()]);
    let mut pairing = Pairing { files, partners };
    pairing.pair(files.map(|(records, _)| records.root()));
    for _ in 0..MOST_ROUNDS {
        if !pairing.pair_the_alike() && !pairing.pair_namesakes() {
            break;
        }
    }
    let [_, in_base] = pairing.partners;
    in_base
}

impl Pairing<'_> {
    /// Pairs two nodes, and by their names all below them.
    fn pair(&mut self, top: [RecordId; 2]) {
        let mut waiting = vec![top];
        while let Some([old, new]) = waiting.pop() {
            self.partners[0][old.index()] = Some(new);
            self.partners[1][new.index()] = Some(old);
            let below = |file: usize, id: RecordId| {
                let (records, partners) = (self.files[file].0, &self.partners[file]);
                let all = records[id].changes().iter().chain(&records[id].children);
                all.filter(move |id| partners[id.index()].is_none()).map(move |&id| {
                    ((records[id].kind == RecordKind::Change, records[id].name.as_str()), id)
                })
            };
            let mut by_name: FxHashMap<_, _> = below(0, old).collect();
            waiting
                .extend(below(1, new).filter_map(|(name, id)| Some([by_name.remove(&name)?, id])));
        }
    }

    /// Returns whether it paired any.
    fn pair_the_alike(&mut self) -> bool {
        let singles = [0, 1].map(|file| self.singles(file));
        // Only a clue that one node has on each side names a pair to weigh, which keeps this linear.
        let mut holders = FxHashMap::<u64, [(usize, usize); 2]>::default();
        for (file, singles) in singles.iter().enumerate() {
            for (index, single) in singles.iter().enumerate() {
                let name = &self.files[file].0[single.id].name;
                let whole = [digest(name), digest(single.slot), digest(&single.traits)];
                for clue in
                    single.traits.iter().map(digest).chain(single.below.clone()).chain(whole)
                {
                    let held = &mut holders.entry(digest((single.kind, clue))).or_default()[file];
                    *held = (held.0 + 1, index);
                }
            }
        }
        let unique = holders.into_values().filter(|[old, new]| (old.0, new.0) == (1, 1));
        let mut pairs: Vec<_> = unique.map(|[old, new]| (old.1, new.1)).collect();
        pairs.sort_unstable();
        pairs.dedup();
        let weighed = pairs.into_iter().filter_map(|(old, new)| {
            let (old, new) = (&singles[0][old], &singles[1][new]);
            Some((Reverse(self.likeness(old, new)?), [old.id, new.id]))
        });
        let mut weighed: Vec<_> = weighed.collect();
        weighed.sort_unstable();
        for &(_, pair) in &weighed {
            if (0..2).all(|file| self.partners[file][pair[file].index()].is_none()) {
                self.pair(pair);
            }
        }
        !weighed.is_empty()
    }

    /// Pairs nodes that were moved and changed beyond likeness. A name that was chosen, and that
    /// only one node has in each file, tells as much as a name under one parent does.
    fn pair_namesakes(&mut self) -> bool {
        if self.partners.iter().any(|own| own.iter().all(Option::is_some)) {
            return false;
        }
        let mut holders = FxHashMap::<&str, [(usize, Option<RecordId>); 2]>::default();
        for (file, (records, _)) in self.files.into_iter().enumerate() {
            for id in records.descendants(records.root()) {
                let held = &mut holders.entry(&records[id].name).or_default()[file];
                *held = (held.0 + 1, Some(id));
            }
        }
        let [(base, base_digests), (later, later_digests)] = self.files;
        let mut has_paired = false;
        for old in base.descendants(base.root()) {
            let record = &base[old];
            let [(1, _), (1, Some(new))] = holders[record.name.as_str()] else { continue };
            // What went with a deleted branch is not looked for.
            let has_left =
                record.parent.is_some_and(|parent| self.partners[0][parent.index()].is_some());
            if has_left
                && has_own_name(record)
                && self.partners[0][old.index()].or(self.partners[1][new.index()]).is_none()
                && base_digests.kind(record.kind) == later_digests.kind(later[new].kind)
            {
                self.pair([old, new]);
                has_paired = true;
            }
        }
        has_paired
    }

    fn singles(&self, file: usize) -> Vec<Single> {
        let ((records, digests), partners) = (self.files[file], &self.partners[file]);
        let in_base =
            |id: RecordId| partners[id.index()].map(|other| if file == 0 { id } else { other });
        let mut singles = Vec::<Single>::new();
        for parent in records.descendants(records.root()) {
            let (mut previous, mut run_start) = (None, singles.len());
            for &id in &records[parent].children {
                if let Some(paired) = in_base(id) {
                    singles[run_start..].iter_mut().for_each(|single| single.next = Some(paired));
                    (previous, run_start) = (Some(paired), singles.len());
                    continue;
                }
                singles.push(Single {
                    id,
                    kind: digests.kind(records[id].kind),
                    traits: digests.traits(&records[id]),
                    below: digests.below(records, id),
                    slot: in_base(parent).map(|own| (own, previous, singles.len() - run_start)),
                    next: None,
                });
            }
        }
        singles
    }

    /// `None` if they are not alike enough. One that says just the same comes before any other.
    fn likeness(&self, old: &Single, new: &Single) -> Option<(bool, usize)> {
        // The parts of a deleted branch are often much like those of an added one.
        old.slot.or(new.slot)?;
        let find = |which| new.traits.binary_search_by_key(&which, |own| own.0).ok();
        let in_both = old.traits.iter().filter_map(|own| Some(new.traits[find(own.0)?] == *own));
        let (in_both, shared) =
            in_both.fold((0, 0), |(all, alike), is_alike| (all + 1, alike + usize::from(is_alike)));
        let shared_below = old.below.intersection(&new.below).count();
        let differences = (old.traits.len() + new.traits.len()).saturating_sub(in_both + shared)
            + old.below.len().saturating_sub(2 * shared_below);
        let shared = shared + shared_below;

        let (base, name) = (self.files[0].0, &self.files[1].0[new.id].name);
        let for_name = match &base[old.id] {
            record if record.name != name => 0,
            record if record.name == base.default_name(record.kind) => 2,
            _ => 7,
        };
        // New nodes go last, so being last says little.
        let is_between_the_same = old.next.is_some() && old.next == new.next;
        let for_slot = usize::from(old.slot == new.slot) * if is_between_the_same { 3 } else { 1 };
        let doubt =
            if for_name + for_slot == 0 && differences > 0 { usize::MAX } else { 2 * differences };
        let margin = (shared + for_name + for_slot).saturating_sub(doubt);
        (margin > 0).then_some((shared > 0 && differences == 0, margin))
    }
}

/// Any new node of a class may be given `sprite-2d` or `sprite-2d-3`.
fn has_own_name(record: &Record) -> bool {
    let is_number = |rest: &str| {
        rest.is_empty() || rest.strip_prefix('-').is_some_and(|n| n.parse::<u64>().is_ok())
    };
    match record.kind {
        RecordKind::Class(class) => !record.name.strip_prefix(class.name()).is_some_and(is_number),
        RecordKind::Instance(_) => true,
        RecordKind::Change => false,
    }
}
