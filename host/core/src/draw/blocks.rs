//! Runs of items in one array, handed out and taken back by size class.

use rustc_hash::FxHashMap;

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
pub fn fits(run: u8, count: usize) -> bool {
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

#[derive(Clone, Copy, PartialEq)]
pub struct Run {
    pub start: u32,
    pub count: u32,
    class: u8,
}

/// A run of items for each of the pieces that have any.
#[derive(Default)]
pub struct Runs<T> {
    pub blocks: Blocks<T>,
    runs: FxHashMap<u32, Run>,
}

impl<T: Copy + Default> Runs<T> {
    pub fn of(&self, piece: u32) -> Run {
        self.runs[&piece]
    }

    /// Replaces a piece's items. True if their run is not the one that it was.
    pub fn store(&mut self, piece: u32, items: &[T]) -> bool {
        let (old, count) = (self.runs.get(&piece).copied(), items.len() as u32);
        let run = match old {
            Some(old) if fits(old.class, items.len()) => Run { count, ..old },
            _ => {
                old.inspect(|old| self.blocks.release(old.start, old.class));
                let class = class(items.len());
                Run { start: self.blocks.allocate(class), count, class }
            }
        };
        let range = run.start as usize..(run.start + count) as usize;
        self.blocks.items.edit(range).copy_from_slice(items);
        self.runs.insert(piece, run) != Some(run)
    }

    pub fn remove(&mut self, piece: u32) {
        if let Some(run) = self.runs.remove(&piece) {
            self.blocks.release(run.start, run.class);
        }
    }
}
