//! A bounding-volume hierarchy, which finds the boxes that a line touches.

use copra::prelude::*;

use crate::bounds::Bounds;

const LEAF_SIZE: usize = 4;

/// A balanced tree with no links. A branch stands for a run of `items`, and its two children, at
/// `2i` and `2i + 1` in `branches`, for the halves of that run.
#[derive(Default)]
pub struct Hierarchy {
    items: Vec<(u32, Bounds)>,
    branches: Vec<Bounds>,
}

impl Hierarchy {
    pub fn rebuild(&mut self, items: impl IntoIterator<Item = (u32, Bounds)>) {
        self.items.clear();
        self.items.extend(items);
        let leaves = self.items.len().div_ceil(LEAF_SIZE).next_power_of_two();
        self.branches.resize(2 * leaves, Bounds::EMPTY);
        split(&mut self.branches, 1, &mut self.items);
    }

    /// Visits each box that the line between two points touches, once.
    pub fn query(&self, from: Vec2, to: Vec2, mut visit: impl FnMut(u32)) {
        self.search(1, &self.items, [from, to], &mut visit);
    }

    fn search(
        &self,
        branch: usize,
        items: &[(u32, Bounds)],
        [from, to]: [Vec2; 2],
        visit: &mut impl FnMut(u32),
    ) {
        if items.len() <= LEAF_SIZE {
            let met = items.iter().filter(|(_, bounds)| bounds.meets_line(from, to));
            met.for_each(|&(id, _)| visit(id));
        } else if self.branches[branch].meets_line(from, to) {
            let (low, high) = items.split_at(items.len() / 2);
            self.search(2 * branch, low, [from, to], visit);
            self.search(2 * branch + 1, high, [from, to], visit);
        }
    }
}

/// Halves a run at the median of the axis along which its middles spread most.
fn split(branches: &mut [Bounds], branch: usize, items: &mut [(u32, Bounds)]) {
    if items.len() <= LEAF_SIZE {
        return;
    }
    let (mut whole, mut middles) = (Bounds::EMPTY, Bounds::EMPTY);
    for &(_, bounds) in &*items {
        (whole, middles) = (whole.union(bounds), middles.union(Bounds::at(bounds.center())));
    }
    branches[branch] = whole;
    let (axis, half) = (middles.size().max_position(), items.len() / 2);
    items.select_nth_unstable_by(half, |a, b| a.1.center()[axis].total_cmp(&b.1.center()[axis]));
    let (low, high) = items.split_at_mut(half);
    split(branches, 2 * branch, low);
    split(branches, 2 * branch + 1, high);
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::bounds::any_bounds;

    proptest! {
        #![proptest_config(crate::seeded(128))]

        #[test]
        fn it_finds_what_brute_force_finds_after_every_rebuild(
            scenes in vec(vec(any_bounds(), 0..120), 1..3),
            ends in vec((any_bounds(), any_bounds()), 8),
        ) {
            let mut hierarchy = Hierarchy::default();
            for boxes in scenes {
                hierarchy.rebuild((0..).zip(boxes.iter().copied()));
                // A box's diagonal is often level, upright or of no length.
                for (from, to) in ends.iter().flat_map(|(a, b)| [(a.min, b.max), (a.max, a.min)]) {
                    let mut found = Vec::new();
                    hierarchy.query(from, to, |id| found.push(id as usize));
                    found.sort_unstable();
                    let wanted = (0..boxes.len()).filter(|&id| boxes[id].meets_line(from, to));
                    prop_assert_eq!(found, wanted.collect::<Vec<_>>());
                }
            }
        }
    }
}
