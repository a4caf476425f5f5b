//! A column that many scenes never write, and that takes no memory until one does.

/// It reaches only as far as the last item that has been other than `usual`.
#[derive(Default)]
pub struct Sparse<T> {
    items: Vec<T>,
    usual: T,
}

impl<T: Copy + PartialEq> Sparse<T> {
    pub fn new(usual: T) -> Self {
        Self { items: Vec::new(), usual }
    }

    #[inline]
    pub fn set(&mut self, index: usize, value: T) {
        match self.items.get_mut(index) {
            Some(item) => *item = value,
            None if value == self.usual => {}
            None => self.first(index + 1)[index] = value,
        }
    }

    #[inline]
    pub fn reset(&mut self, index: usize) {
        if let Some(item) = self.items.get_mut(index) {
            *item = self.usual;
        }
    }

    /// Whether any item from `index` on may be other than usual.
    #[inline]
    pub fn reaches(&self, index: usize) -> bool {
        index < self.items.len()
    }

    /// The first `count` items, to write.
    pub fn first(&mut self, count: usize) -> &mut [T] {
        if self.items.len() < count {
            self.items.resize(count, self.usual);
        }
        &mut self.items[..count]
    }
}

impl<T> std::ops::Index<usize> for Sparse<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        self.items.get(index).unwrap_or(&self.usual)
    }
}
