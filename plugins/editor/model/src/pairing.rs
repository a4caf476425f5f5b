//! Telling which item of a list's new version is which of the old.

use std::collections::VecDeque;
use std::hash::Hash;

use rustc_hash::FxHashMap;

/// For each new item, the old one that it is a version of. Items are compared by each of their
/// traits in turn, and those that are alike are paired in order. The first trait is the whole
/// content. A later one counts only if as many old items as new ones have it, or it would be a guess.
pub fn pair<T: Hash + Eq, const N: usize>(
    old: &[[Option<T>; N]],
    new: &[[Option<T>; N]],
) -> Vec<Option<usize>> {
    let (mut paired, mut taken) = (vec![None; new.len()], vec![false; old.len()]);
    for pass in 0..N {
        let mut groups: FxHashMap<&T, (VecDeque<usize>, Vec<usize>)> = FxHashMap::default();
        for (place, item) in old.iter().enumerate().filter(|(place, _)| !taken[*place]) {
            item[pass].iter().for_each(|it| groups.entry(it).or_default().0.push_back(place));
        }
        for (place, item) in new.iter().enumerate().filter(|(place, _)| paired[*place].is_none()) {
            item[pass].iter().for_each(|it| groups.entry(it).or_default().1.push(place));
        }
        for (old, new) in groups.into_values().filter(|it| pass == 0 || it.0.len() == it.1.len()) {
            for (old, new) in old.into_iter().zip(new) {
                (paired[new], taken[old]) = (Some(old), true);
            }
        }
    }
    paired
}
