//! Seeded random numbers.

use std::ops::Range;

use crate::Property;

/// A stream of random numbers of its own, as for a level that is made from a seed. The same seed
/// gives the same numbers on every machine and in every release. It is SplitMix64.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Property)]
pub struct Random(u64);

impl Random {
    /// The stream of a seed.
    pub const fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ bits >> 31
    }

    /// A number in a range.
    pub fn range(&mut self, range: Range<f32>) -> f32 {
        Self::range_from(self.bits(), range)
    }

    /// A whole number below `count`, or 0 if that is 0.
    pub fn index(&mut self, count: usize) -> usize {
        Self::index_from(self.bits(), count)
    }

    #[doc(hidden)]
    pub fn range_from(bits: u64, range: Range<f32>) -> f32 {
        range.start + (range.end - range.start) * ((bits >> 40) as f32 / (1 << 24) as f32)
    }

    #[doc(hidden)]
    pub fn index_from(bits: u64, count: usize) -> usize {
        ((u128::from(bits) * count as u128) >> 64) as usize
    }

    #[doc(hidden)]
    pub fn state(self) -> u64 {
        self.0
    }
}

#[test]
fn it_gives_the_numbers_of_splitmix64() {
    let mut random = Random::new(0);
    assert_eq!([random.bits(), random.bits()], [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]);
    assert_eq!((Random::new(0).index(100), Random::new(0).range(0.0..10.0).floor()), (88, 8.0));
}
