//! A stable sort by z that allocates nothing once it has grown, and is quick enough to sort a
//! whole scene by y in every frame.

use crate::ids::NodeSlot;

const FEW: usize = 24;
const DIGIT_BITS: u32 = 11;
const DIGITS: usize = 1 << DIGIT_BITS;

#[derive(Default)]
pub struct Sorter {
    /// Each item's z, and the item.
    keyed: Vec<(i32, NodeSlot)>,
    spare: Vec<(i32, NodeSlot)>,
}

impl Sorter {
    pub fn sort(&mut self, items: &mut [NodeSlot], z: impl Fn(NodeSlot) -> i32) {
        if items.len() <= FEW {
            return items.sort_by_key(|&item| z(item));
        }
        if items.is_sorted_by_key(|&item| z(item)) {
            return;
        }
        self.keyed.clear();
        self.keyed.extend(items.iter().map(|&item| (z(item), item)));
        let widen =
            |(least, most): (i32, i32), &(z, _): &(i32, NodeSlot)| (least.min(z), most.max(z));
        let (least, most) = self.keyed.iter().fold((i32::MAX, i32::MIN), widen);
        let last_shift = most.abs_diff(least).ilog2() / DIGIT_BITS * DIGIT_BITS;
        for shift in (0..last_shift).step_by(DIGIT_BITS as usize) {
            self.spare.resize(items.len(), (0, NodeSlot::NONE));
            let spare = &mut self.spare[..];
            radix_pass(&self.keyed, least, shift, |place, entry| spare[place] = entry);
            std::mem::swap(&mut self.keyed, &mut self.spare);
        }
        radix_pass(&self.keyed, least, last_shift, |place, (_, item)| items[place] = item);
    }
}

/// One pass of a radix sort: gives each entry its place by one digit of its z.
#[inline]
fn radix_pass(
    keyed: &[(i32, NodeSlot)],
    least: i32,
    shift: u32,
    mut put: impl FnMut(usize, (i32, NodeSlot)),
) {
    let digit = |z: i32| (z.wrapping_sub(least) as u32 >> shift) as usize % DIGITS;
    let mut places = [0u32; DIGITS];
    keyed.iter().for_each(|&(z, _)| places[digit(z)] += 1);
    places.iter_mut().fold(0, |before, place| before + std::mem::replace(place, before));
    for &entry in keyed {
        let place = &mut places[digit(entry.0)];
        put(*place as usize, entry);
        *place += 1;
    }
}
