//! Counts the scripts' memory, holds it under the limit, and says when to collect.

#![allow(unsafe_code)]

use std::cell::Cell;
use std::ptr::null_mut;

use rquickjs::allocator::{Allocator, RustAllocator};

use crate::bridge::Watchdog;

const LIMIT: usize = 1 << 30;
/// Lent once the limit is reached, so that there is room for the error and its stack.
const RESERVE: usize = 16 << 20;
/// QuickJS looks at the clock after so many thousand calls, which is far too late for a loop of slow
/// ones, such as `sort` or `JSON.stringify`. Most of those ask for a block at least this large.
const LARGE: usize = 32 << 10;

pub struct Heap {
    watchdog: &'static Watchdog,
    size: Cell<usize>,
    after_collection: Cell<usize>,
    lent: Cell<usize>,
}

impl Heap {
    pub fn new(watchdog: &'static Watchdog) -> Self {
        Self { watchdog, size: 0.into(), after_collection: 0.into(), lent: 0.into() }
    }

    pub fn is_full(&self) -> bool {
        self.size.get() > LIMIT
    }

    pub fn size(&self) -> usize {
        self.size.get()
    }

    /// A collection takes time for each object, dead or alive, so it is due when the dead may be a
    /// fixed share of the living.
    pub fn has_grown(&self) -> bool {
        let last = self.after_collection.get();
        self.size.get() > last + (last / 4).min(128 << 20)
    }

    /// Gives the size at which a script that has not returned meanwhile needs the next collection.
    pub fn note_collection(&self) -> usize {
        self.after_collection.set(self.size.get());
        self.size.get() + (64 << 20)
    }

    pub fn renew_reserve(&self) {
        if self.size.get() < LIMIT {
            self.lent.set(0);
        }
    }

    /// Allocates if there is room for a block that takes the place of `old` bytes.
    fn admit(&self, size: usize, old: usize, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
        let rest = self.size.get() - old;
        if size > old && size > (LIMIT + self.lent.get()).saturating_sub(rest) {
            self.lent.set(RESERVE);
            return null_mut();
        }
        if size >= LARGE && size > old && self.watchdog.check(|| true) {
            return null_mut();
        }
        let block = allocate();
        if !block.is_null() {
            // SAFETY: `RustAllocator` has just given it.
            self.size.set(rest + unsafe { RustAllocator::usable_size(block) });
        }
        block
    }
}

// SAFETY: every block comes from `RustAllocator`, and goes back to it.
unsafe impl Allocator for &Heap {
    fn alloc(&mut self, size: usize) -> *mut u8 {
        self.admit(size, 0, || RustAllocator.alloc(size))
    }

    fn calloc(&mut self, count: usize, size: usize) -> *mut u8 {
        self.admit(count.saturating_mul(size), 0, || RustAllocator.calloc(count, size))
    }

    unsafe fn dealloc(&mut self, block: *mut u8) {
        // SAFETY: the caller gives back a block of this allocator's.
        unsafe {
            self.size.update(|size| size - RustAllocator::usable_size(block));
            RustAllocator.dealloc(block);
        }
    }

    unsafe fn realloc(&mut self, block: *mut u8, size: usize) -> *mut u8 {
        // SAFETY: as for `dealloc`.
        unsafe {
            self.admit(size, RustAllocator::usable_size(block), || {
                RustAllocator.realloc(block, size)
            })
        }
    }

    unsafe fn usable_size(block: *mut u8) -> usize {
        // SAFETY: as for `dealloc`.
        unsafe { RustAllocator::usable_size(block) }
    }
}
