//! Three-way merges of plain things. Each array is the base, ours and theirs.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

/// The one that changed, or `None` if both did, and differently.
pub(super) fn pick<T>([base, ours, theirs]: [T; 3], same: impl Fn(&T, &T) -> bool) -> Option<T> {
    if same(&base, &theirs) || same(&ours, &theirs) {
        Some(ours)
    } else {
        same(&base, &ours).then_some(theirs)
    }
}

/// The most items of `later` that are in the order that the base has them in. The others moved.
pub(super) fn unmoved<'a, K: Hash + Eq>(base: &[K], later: &'a [K]) -> FxHashSet<&'a K> {
    let rank: FxHashMap<_, _> = base.iter().zip(0..).collect();
    // For each length of run, the least rank that ends one, and where that is in `later`.
    let (mut ends, mut before) = (Vec::<(usize, usize)>::new(), vec![None; later.len()]);
    for (index, item) in later.iter().enumerate() {
        let Some(&rank) = rank.get(item) else { continue };
        let length = ends.partition_point(|end| end.0 < rank);
        before[index] = length.checked_sub(1).map(|shorter| ends[shorter].1);
        match ends.get_mut(length) {
            Some(end) => *end = (rank, index),
            None => ends.push((rank, index)),
        }
    }
    let run = std::iter::successors(ends.last().map(|end| end.1), |&index| before[index]);
    run.map(|index| &later[index]).collect()
}

/// All that either side has, with each side's moves. Where both add, ours come first.
pub(super) fn merge_order<K: Hash + Eq + Clone>([base, ours, theirs]: [&[K]; 3]) -> Vec<K> {
    if ours == theirs {
        return ours.to_vec();
    }
    let (still_ours, still_theirs) = (unmoved(base, ours), unmoved(base, theirs));
    let in_ours: FxHashSet<_> = ours.iter().collect();
    let (mut after, mut anchor) = (FxHashMap::<_, Vec<_>>::default(), None);
    let mut placed_by_them = FxHashSet::default();
    for item in theirs {
        if still_ours.contains(item) && still_theirs.contains(item) {
            anchor = Some(item);
        } else if still_ours.contains(item) || !in_ours.contains(item) {
            after.entry(anchor).or_default().push(item.clone());
            placed_by_them.insert(item);
        }
    }
    let (mut order, mut waiting) = (Vec::new(), after.remove(&None).unwrap_or_default());
    for item in ours.iter().filter(|item| !placed_by_them.contains(item)) {
        if still_ours.contains(item) {
            order.append(&mut waiting);
            waiting = after.remove(&Some(item)).unwrap_or_default();
        }
        order.push(item.clone());
    }
    order.append(&mut waiting);
    order
}

/// Merges entries by their keys, which differ within a list. One that `merge` drops is left out.
pub(super) fn merge_keyed<K: Hash + Eq + Clone, V, R>(
    lists: [&[(K, V)]; 3],
    mut merge: impl FnMut(&K, [Option<&V>; 3]) -> Option<R>,
) -> Vec<(K, R)> {
    let keys = lists.map(|list| Vec::from_iter(list.iter().map(|(key, _)| key)));
    let values = lists.map(|list| FxHashMap::from_iter(list.iter().map(|(key, own)| (key, own))));
    let merged = merge_order(keys.each_ref().map(Vec::as_slice)).into_iter().filter_map(|key| {
        Some((key.clone(), merge(key, values.each_ref().map(|own| own.get(key).copied()))?))
    });
    merged.collect()
}

/// Takes both sides' additions and removals.
pub(super) fn merge_items<T: Clone, K: Hash + Eq + Clone>(
    lists: [&[T]; 3],
    key: impl Fn(&T) -> K,
) -> Vec<T> {
    let keyed = lists.map(|list| {
        // Two that are alike are the first and the second of their kind.
        let mut counts = FxHashMap::<K, usize>::default();
        let keyed = list.iter().map(|item| {
            let count = counts.entry(key(item)).and_modify(|count| *count += 1).or_default();
            ((key(item), *count), item)
        });
        keyed.collect::<Vec<_>>()
    });
    let merged = merge_keyed(keyed.each_ref().map(Vec::as_slice), |_, items| {
        pick(items, |a, b| a.is_some() == b.is_some())?.copied().cloned()
    });
    merged.into_iter().map(|(_, item)| item).collect()
}
