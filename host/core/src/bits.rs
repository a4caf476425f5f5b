//! Sets of indices, and arrays that know which of their parts the GPU has not seen.

use std::ops::{Deref, Range};

#[derive(Default)]
pub struct Bits(pub Vec<u64>);

impl Bits {
    /// Makes room for the indices below `count`.
    pub fn grow(&mut self, count: usize) {
        if self.0.len() * 64 < count {
            self.0.resize(count.div_ceil(64), 0);
        }
    }

    #[inline]
    pub fn set(&mut self, index: usize) {
        self.0[index / 64] |= 1 << (index % 64);
    }

    #[inline]
    pub fn clear(&mut self, index: usize) {
        self.0[index / 64] &= !(1 << (index % 64));
    }

    #[inline]
    pub fn has(&self, index: usize) -> bool {
        self.0[index / 64] & 1 << (index % 64) != 0
    }
}

/// The bits of their word that a range of indices has. It must lie in one word, and not be empty.
#[inline]
pub fn bits_of(range: &Range<usize>) -> u64 {
    u64::MAX >> (64 - range.len()) << (range.start % 64)
}

/// The indices of the set bits of word number `word`.
#[inline]
pub fn set_bits(word: usize, mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(word * 64 + lowest as usize)
    })
}

/// An array with a copy on the GPU. Changes are copied in blocks of [`BLOCK`] items.
pub struct Mirror<T> {
    pub items: Vec<T>,
    /// For each block, a bit for each item that may have changed.
    changed: Vec<u64>,
}

pub const BLOCK: usize = 64;

impl<T> Default for Mirror<T> {
    fn default() -> Self {
        Self { items: Vec::new(), changed: Vec::new() }
    }
}

impl<T> Deref for Mirror<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T: Copy> Mirror<T> {
    pub fn grow(&mut self, count: usize, fill: T) {
        let old = self.items.len();
        if count > old {
            self.items.resize(count, fill);
            self.changed.resize(count.div_ceil(BLOCK), u64::MAX);
            self.changed[old / BLOCK] = u64::MAX;
        }
    }

    #[inline]
    pub fn set(&mut self, index: usize, value: T) {
        self.items[index] = value;
        self.changed[index / BLOCK] |= 1 << (index % BLOCK);
    }

    pub fn edit(&mut self, range: Range<usize>) -> &mut [T] {
        self.changed[range.start / BLOCK..range.end.div_ceil(BLOCK)].fill(u64::MAX);
        &mut self.items[range]
    }

    /// As [`Self::edit`], for a range in one block. Only its own items count as changed.
    #[inline]
    pub fn edit_run(&mut self, range: Range<usize>) -> &mut [T] {
        self.changed[range.start / BLOCK] |= bits_of(&range);
        &mut self.items[range]
    }

    /// The items from the start of a block on, of which `bits` has those that are to change.
    #[inline]
    pub fn edit_bits(&mut self, block: usize, bits: u64) -> &mut [T] {
        self.changed[block] |= bits;
        &mut self.items[block * BLOCK..]
    }

    /// Makes the array start with `new`, noting only the blocks that differ.
    pub fn overwrite(&mut self, new: &[T])
    where
        T: PartialEq + Default,
    {
        self.grow(new.len(), T::default());
        let blocks = self.items.chunks_mut(BLOCK).zip(new.chunks(BLOCK));
        for ((old, new), changed) in blocks.zip(&mut self.changed) {
            if old[..new.len()] != *new {
                old[..new.len()].copy_from_slice(new);
                *changed = u64::MAX;
            }
        }
    }

    /// Whether any block that holds part of a range has changed.
    pub fn may_have_changed(&self, range: Range<usize>) -> bool {
        self.changed[range.start / BLOCK..range.end.div_ceil(BLOCK)].iter().any(|&bits| bits != 0)
    }

    pub fn forget_changes(&mut self) {
        self.changed.fill(0);
    }

    /// How many blocks have changed, and at most how many items.
    pub fn count_changes(&self) -> (usize, usize) {
        let changed = self.changed.iter().filter(|&&bits| bits != 0);
        changed
            .fold((0, 0), |(blocks, items), bits| (blocks + 1, items + bits.count_ones() as usize))
    }

    /// Hands over each changed item once, with its index.
    pub fn flush_items(&mut self, mut upload: impl FnMut(usize, &T)) {
        for (block, bits) in self.changed.iter_mut().enumerate() {
            let within = |&index: &usize| index < self.items.len();
            for index in set_bits(block, std::mem::take(bits)).take_while(within) {
                upload(index, &self.items[index]);
            }
        }
    }

    /// Hands over each changed range once. Ranges with little between them are joined, since a
    /// copy command costs more than a few kilobytes do.
    pub fn flush(&mut self, mut upload: impl FnMut(usize, &[T])) {
        const GAP_BYTES: usize = 8192;
        let gap = GAP_BYTES / (BLOCK * size_of::<T>());
        let mut next = 0;
        while let Some(skipped) = self.changed[next..].iter().position(|&changed| changed != 0) {
            let first = next + skipped;
            let mut last = first;
            next = first;
            while next < self.changed.len() && next <= last + gap + 1 {
                if std::mem::take(&mut self.changed[next]) != 0 {
                    last = next;
                }
                next += 1;
            }
            let end = self.items.len().min((last + 1) * BLOCK);
            upload(first * BLOCK, &self.items[first * BLOCK..end]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn flushed(mirror: &mut Mirror<u32>) -> Vec<(usize, usize)> {
        let mut ranges = Vec::new();
        mirror.flush(|start, items| ranges.push((start, items.len())));
        ranges
    }

    #[test]
    fn near_changes_are_joined_and_far_ones_are_not() {
        let mut mirror = Mirror::default();
        mirror.grow(10_000, 0);
        assert_eq!(flushed(&mut mirror), [(0, 10_000)]);
        for index in [1, 200, 9_999] {
            mirror.set(index, 7);
        }
        assert_eq!(flushed(&mut mirror), [(0, 256), (9_984, 16)]);
        assert_eq!(flushed(&mut mirror), []);
    }
}
