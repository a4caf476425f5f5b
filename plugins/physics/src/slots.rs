//! Storage under the small ids that backends are given.

use std::ops::{Index, IndexMut};

pub struct Slots<T> {
    values: Vec<Option<T>>,
    free: Vec<u32>,
    /// Removed since the last step, which may yet speak of them.
    retired: Vec<u32>,
}

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Self { values: Vec::new(), free: Vec::new(), retired: Vec::new() }
    }
}

impl<T> Slots<T> {
    /// Takes an id under which nothing is kept.
    pub fn reserve(&mut self) -> u32 {
        self.free.pop().unwrap_or_else(|| {
            self.values.push(None);
            self.values.len() as u32 - 1
        })
    }

    pub fn insert(&mut self, value: T) -> u32 {
        let id = self.reserve();
        self.values[id as usize] = Some(value);
        id
    }

    pub fn remove(&mut self, id: u32) -> Option<T> {
        let value = self.values.get_mut(id as usize)?.take()?;
        self.retired.push(id);
        Some(value)
    }

    pub fn has_retired(&self) -> bool {
        !self.retired.is_empty()
    }

    /// Lets the ids of what was removed be used again.
    pub fn recycle(&mut self) {
        self.free.append(&mut self.retired);
    }

    pub fn get(&self, id: u32) -> Option<&T> {
        self.values.get(id as usize)?.as_ref()
    }

    pub fn get_mut(&mut self, id: u32) -> Option<&mut T> {
        self.values.get_mut(id as usize)?.as_mut()
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, &T)> {
        (0..).zip(&self.values).filter_map(|(id, value)| Some((id, value.as_ref()?)))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (u32, &mut T)> {
        (0..).zip(&mut self.values).filter_map(|(id, value)| Some((id, value.as_mut()?)))
    }
}

impl<T> Index<u32> for Slots<T> {
    type Output = T;

    fn index(&self, id: u32) -> &T {
        self.get(id).expect("the id is in use")
    }
}

impl<T> IndexMut<u32> for Slots<T> {
    fn index_mut(&mut self, id: u32) -> &mut T {
        self.get_mut(id).expect("the id is in use")
    }
}
