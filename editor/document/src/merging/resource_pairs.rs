//! Which resource of a later version is which of the base: by its path, its content or its user.

use pyssel_scene::{RecordId, Records, ResourceRecord, Stored, Symbol};
use rustc_hash::{FxHashMap, FxHashSet};

use super::digest::{Digests, digest, resources_in};

/// The resources that one property holds, in the base and in the later version.
type Use = [Vec<u32>; 2];

struct Pairing<'a> {
    files: [(&'a Records, &'a Digests); 2],
    in_base: FxHashMap<u32, u32>,
    taken: FxHashSet<u32>,
    /// Those that have yet to be looked at.
    uses: Vec<Use>,
}

/// For the second file's resources, their numbers in the first. `nodes` is from `pair_nodes`.
pub(super) fn pair_resources(
    files: [(&Records, &Digests); 2],
    nodes: &[Option<RecordId>],
) -> FxHashMap<u32, u32> {
    let (in_base, taken, uses) = Default::default();
    let mut pairing = Pairing { files, in_base, taken, uses };
    let [base, later] = files.map(|(records, _)| records);
    let all = [base, later].map(|records| records.resources.keys().copied().collect());
    let content = |file: usize, number: u32| files[file].1.0[&number];
    let class = |file: usize, number: u32| match &files[file].0.resources[&number] {
        ResourceRecord::Embedded { class, .. } => digest(class),
        ResourceRecord::File(path) => digest(path),
    };
    pairing.pair_by(&all, |file, _, number| digest((number, content(file, number))));
    for id in later.descendants(later.root()) {
        if let Some(old) = nodes[id.index()] {
            pairing.note_uses([&base[old].fields, &later[id].fields]);
            pairing.note_uses([base[old].meta(), later[id].meta()]);
        }
    }
    while !pairing.uses.is_empty() {
        let uses = std::mem::take(&mut pairing.uses);
        // Number before content: Make Unique leaves the number to the original, not to its copy.
        let clues: [&dyn Fn(usize, usize, u32) -> u64; 3] = [
            &|file, _, number| digest((number, class(file, number))),
            &|file, _, number| content(file, number),
            &|file, place, number| digest((place, class(file, number))),
        ];
        for clue in clues {
            uses.iter().for_each(|held| pairing.pair_by(held, clue));
        }
    }
    pairing.pair_by(&all, |file, _, number| content(file, number));
    pairing.in_base
}

impl Pairing<'_> {
    /// Pairs those without a partner that have the same clue, of their file, place and number.
    fn pair_by(&mut self, [old, new]: &Use, clue: impl Fn(usize, usize, u32) -> u64) {
        let free = old.iter().enumerate().rev().filter(|(_, number)| !self.taken.contains(number));
        let mut by_clue: FxHashMap<_, _> =
            free.map(|(place, &number)| (clue(0, place, number), number)).collect();
        for (place, &number) in new.iter().enumerate() {
            if !self.in_base.contains_key(&number)
                && let Some(partner) = by_clue.remove(&clue(1, place, number))
                && self.taken.insert(partner)
            {
                self.in_base.insert(number, partner);
                let [base, later] = self.files.map(|(records, _)| &records.resources);
                if let ResourceRecord::Embedded { fields: old, .. } = &base[&partner]
                    && let ResourceRecord::Embedded { fields: new, .. } = &later[&number]
                {
                    self.note_uses([old, new]);
                }
            }
        }
    }

    fn note_uses(&mut self, [old, new]: [&[(Symbol, Stored)]; 2]) {
        let held = |(name, value): &(Symbol, Stored)| {
            Some((*name, resources_in(value))).filter(|(_, numbers)| !numbers.is_empty())
        };
        let mut old: FxHashMap<_, _> = old.iter().filter_map(held).collect();
        let new = new.iter().filter_map(held);
        self.uses.extend(new.filter_map(|(name, numbers)| Some([old.remove(&name)?, numbers])));
    }
}
