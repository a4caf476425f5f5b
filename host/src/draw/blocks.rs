//! Runs of items in one array, handed out and taken back by size class.

use crate::bits::Mirror;

#[derive(Default)]
pub struct Blocks<T> {
    pub items: Mirror<T>,
    /// The starts of free runs, for each power of two.
    free: Vec<Vec<u32>>,
}

pub fn class(count: usize) -> u8 {
    count.next_power_of_two().trailing_zeros() as u8
}

/// A run is kept while it is not far too large, so that a varying count does not move it.
pub fn suits(run: u8, count: usize) -> bool {
    (class(count)..=class(count) + 2).contains(&run)
}

impl<T: Copy + Default> Blocks<T> {
    /// The start of a run with room for 2 to the power of `class` items.
    pub fn allocate(&mut self, class: u8) -> u32 {
        self.free.get_mut(class as usize).and_then(Vec::pop).unwrap_or_else(|| {
            let start = self.items.len();
            self.items.grow(start + (1 << class), T::default());
            start as u32
        })
    }

    pub fn release(&mut self, start: u32, class: u8) {
        if self.free.len() <= class as usize {
            self.free.resize_with(class as usize + 1, Vec::new);
        }
        self.free[class as usize].push(start);
    }
}
