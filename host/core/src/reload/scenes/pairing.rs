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

pub fn node_match_keys(keys: &Value, components: Vec<Value>) -> [Option<String>; 3] {
    let types: Vec<_> = components.iter().map(|component| component.get("type")).collect();
    let name = keys.get("name").map(|name| format!("{name:?}"));
    let by_types = name.is_none().then(|| format!("{types:?}"));
    [Some(format!("{keys:?}{components:?}")), name, by_types]
}

pub fn component_match_keys(written: &Value) -> [Option<String>; 2] {
    [Some(format!("{written:?}")), Some(format!("{:?}", written.get("type")))]
}
