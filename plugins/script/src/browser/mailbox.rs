//! The memory that both sides write their messages to. The receiver copies a message out at once, since
//! answering it may take other messages.

use std::cell::{RefCell, RefMut};

use copra::reflect::Buffer;

/// A larger buffer is not kept for the next call.
const LARGEST_SPARE: usize = 16 << 20;

#[derive(Default)]
pub struct Mailbox {
    words: RefCell<Vec<u64>>,
    buffers: RefCell<Vec<Buffer>>,
}

impl Mailbox {
    pub fn words(&self) -> RefMut<'_, Vec<u64>> {
        self.words.borrow_mut()
    }

    /// It keeps the first `length` bytes.
    pub fn reserve(&self, length: usize) -> *mut u8 {
        let (mut words, wanted) = (self.words(), length.div_ceil(8));
        if words.len() < wanted || words.len() > wanted.max(LARGEST_SPARE / 8) {
            words.resize(wanted, 0);
            words.shrink_to(wanted * 2);
        }
        words.as_mut_ptr().cast()
    }

    /// Gives the message's length.
    pub fn send(&self, message: &[u8]) -> usize {
        self.reserve(message.len());
        bytemuck::cast_slice_mut(&mut self.words())[..message.len()].copy_from_slice(message);
        message.len()
    }

    pub fn receive(&self, length: usize, into: &mut Buffer) {
        into.clear();
        into.extend_from_copy_slice(&bytemuck::cast_slice(&self.words())[..length]);
    }

    pub fn with_buffer<R>(&self, body: impl FnOnce(&mut Buffer) -> R) -> R {
        let mut buffer = self.buffers.borrow_mut().pop().unwrap_or_default();
        let result = body(&mut buffer);
        buffer.clear();
        if buffer.capacity() <= LARGEST_SPARE {
            self.buffers.borrow_mut().push(buffer);
        }
        result
    }
}
