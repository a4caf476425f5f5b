//! Telling which node or component of a file's new version is which of the old.

use std::collections::VecDeque;

use copra::Value;
use rustc_hash::FxHashMap;

/// For each new item, the old one that it is a version of. Items are told apart by each of their
/// likenesses in turn, and those that are alike are paired in order.
pub fn pair<const N: usize>(
    old: &[[Option<String>; N]],
    new: &[[Option<String>; N]],
) -> Vec<Option<usize>> {
    let (mut paired, mut taken) = (vec![None; new.len()], vec![false; old.len()]);
    for pass in 0..N {
        let mut free: FxHashMap<&String, VecDeque<usize>> = FxHashMap::default();
        for (place, item) in old.iter().enumerate().filter(|(place, _)| !taken[*place]) {
            item[pass]
                .iter()
                .for_each(|likeness| free.entry(likeness).or_default().push_back(place));
        }
        for (item, found) in new.iter().zip(&mut paired).filter(|(_, found)| found.is_none()) {
            *found = item[pass].as_ref().and_then(|likeness| free.get_mut(likeness)?.pop_front());
            found.iter().for_each(|&place| taken[place] = true);
        }
    }
    paired
}

/// The same for long lists. The items that `is_same` finds unchanged in their place are paired
/// first, so that only the others need their likenesses.
pub fn pair_lists<A, B, const N: usize>(
    (old, new): (&[A], &[B]),
    is_same: impl Fn(&A, &B) -> bool,
    (of_old, of_new): (impl Fn(&A) -> [Option<String>; N], impl Fn(&B) -> [Option<String>; N]),
) -> Vec<Option<usize>> {
    let same = |(a, b): &(&A, &B)| is_same(a, b);
    let head = old.iter().zip(new).take_while(same).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(same).count();
    let (old_end, new_end) = (old.len() - tail, new.len() - tail);
    let middle = std::iter::repeat_n(None, new_end - head);
    let mut paired: Vec<_> =
        (0..head).map(Some).chain(middle).chain((old_end..old.len()).map(Some)).collect();
    let matches = |from, to| from < old_end && to < new_end && is_same(&old[from], &new[to]);
    let (mut from, mut to, mut left_old, mut left_new) = (head, head, Vec::new(), Vec::new());
    while from < old_end && to < new_end {
        let is_kept = matches(from, to);
        let is_removed = !is_kept && !matches(from + 1, to + 1) && matches(from + 1, to);
        let is_added =
            !is_kept && !is_removed && !matches(from + 1, to + 1) && matches(from, to + 1);
        paired[to] = is_kept.then_some(from);
        left_old.extend((!is_kept && !is_added).then_some(from));
        left_new.extend((!is_kept && !is_removed).then_some(to));
        from += usize::from(!is_added);
        to += usize::from(!is_removed);
    }
    left_old.extend(from..old_end);
    left_new.extend(to..new_end);
    if !left_old.is_empty() && !left_new.is_empty() {
        let old: Vec<_> = left_old.iter().map(|&place| of_old(&old[place])).collect();
        let new: Vec<_> = left_new.iter().map(|&place| of_new(&new[place])).collect();
        for (&place, found) in left_new.iter().zip(pair(&old, &new)) {
            paired[place] = found.map(|found| left_old[found]);
        }
    }
    paired
}

pub fn node_match_keys(keys: &Value, components: Vec<Value>) -> [Option<String>; 3] {
    let types: Vec<_> = components.iter().map(|component| component.get("type")).collect();
    let name = keys.get("name").map(|name| format!("{name:?}"));
    let by_types = name.is_none().then(|| format!("{types:?}"));
    [Some(format!("{keys:?}{components:?}")), name, by_types]
}

pub fn component_match_keys(written: &Value) -> [Option<String>; 2] {
    [Some(format!("{written:?}")), Some(format!("{:?}", written.get("type")))]
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    /// Letters are alike whatever their case. Also gives how many likenesses were needed.
    fn paired(old: &str, new: &str) -> (String, usize) {
        let count = Cell::new(0);
        let likeness = |letter: &u8| {
            count.set(count.get() + 1);
            [Some(letter.to_string()), Some(letter.to_ascii_lowercase().to_string())]
        };
        let places = pair_lists((old.as_bytes(), new.as_bytes()), u8::eq, (likeness, likeness));
        let shown = |place: &Option<usize>| place.map_or("-".to_owned(), |it| it.to_string());
        (places.iter().map(shown).collect(), count.get())
    }

    #[test]
    fn only_the_items_that_changed_or_moved_are_looked_at_closely() {
        assert_eq!(paired("abcdef", "aBcdEf"), ("012345".into(), 4));
        assert_eq!(paired("abcdef", "bcdefa"), ("123450".into(), 2));
        assert_eq!(paired("abcdef", "axbcdf"), ("0-1235".into(), 2));
        assert_eq!(paired("abcdef", "af"), ("05".into(), 0));
        assert_eq!(paired("aaa", "aAa"), ("012".into(), 2));
        assert_eq!(paired("abc", "cba").0, "210");
    }
}
