//! What is kept under the physics plugin's ids.

use std::ops::{Index, IndexMut};

use copra::prelude::*;

/// Ids from outside go through `find`. Indexing is for those that the backend itself has kept.
pub struct Slots<T>(Vec<Option<T>>);

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Slots<T> {
    pub fn insert(&mut self, id: u32, value: T) {
        self.0.resize_with(self.0.len().max(id as usize + 1), || None);
        self.0[id as usize] = Some(value);
    }

    pub fn get(&self, id: u32) -> Option<&T> {
        self.0.get(id as usize)?.as_ref()
    }

    pub fn find(&mut self, id: u32) -> Result<&mut T> {
        self.0.get_mut(id as usize).and_then(Option::as_mut).context("no such id")
    }

    pub fn remove(&mut self, id: u32) -> Result<T> {
        self.0.get_mut(id as usize).and_then(Option::take).context("no such id")
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, &T)> {
        (0..).zip(&self.0).filter_map(|(id, value)| Some((id, value.as_ref()?)))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (u32, &mut T)> {
        (0..).zip(&mut self.0).filter_map(|(id, value)| Some((id, value.as_mut()?)))
    }
}

impl<T> Index<u32> for Slots<T> {
    type Output = T;

    fn index(&self, id: u32) -> &T {
        self.get(id).expect("a kept id is in use")
    }
}

impl<T> IndexMut<u32> for Slots<T> {
    fn index_mut(&mut self, id: u32) -> &mut T {
        self.0[id as usize].as_mut().expect("a kept id is in use")
    }
}
