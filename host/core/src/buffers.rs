//! Buffers that are used again, so that a steady frame does not allocate.

use std::cell::RefCell;

use copra::Buffer;

#[derive(Default)]
pub struct Buffers(RefCell<Vec<Buffer>>);

impl Buffers {
    /// Lends an empty buffer.
    pub fn with<R>(&self, body: impl FnOnce(&mut Buffer) -> R) -> R {
        let mut buffer = self.0.borrow_mut().pop().unwrap_or_default();
        let result = body(&mut buffer);
        buffer.clear();
        self.0.borrow_mut().push(buffer);
        result
    }
}
