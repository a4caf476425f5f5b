//! A table whose handles are an index and a generation.

use std::marker::PhantomData;

/// One of the ABI's handle types.
pub trait Id: Copy + From<u64> + Into<u64> {}

impl<T: Copy + From<u64> + Into<u64>> Id for T {}

pub struct Arena<I, T> {
    places: Vec<(u32, Option<T>)>,
    free: Vec<u32>,
    id: PhantomData<I>,
}

impl<I, T> Default for Arena<I, T> {
    fn default() -> Self {
        Self { places: Vec::new(), free: Vec::new(), id: PhantomData }
    }
}

fn split(id: impl Id) -> (usize, u32) {
    let bits: u64 = id.into();
    (bits as u32 as usize, (bits >> 32) as u32)
}

impl<I: Id, T> Arena<I, T> {
    #[inline]
    pub fn insert(&mut self, value: T) -> I {
        let index = self.free.pop().unwrap_or_else(|| {
            self.places.push((1, None));
            self.places.len() as u32 - 1
        });
        self.places[index as usize].1 = Some(value);
        self.id_at(index)
    }

    #[inline]
    pub fn remove(&mut self, id: I) -> Option<T> {
        let (index, generation) = split(id);
        let place = self.places.get_mut(index).filter(|place| place.0 == generation)?;
        let value = place.1.take()?;
        place.0 = place.0.wrapping_add(1).max(1);
        self.free.push(index as u32);
        Some(value)
    }

    #[inline]
    pub fn get(&self, id: I) -> Option<&T> {
        let (index, generation) = split(id);
        self.places.get(index).filter(|place| place.0 == generation)?.1.as_ref()
    }

    #[inline]
    pub fn get_mut(&mut self, id: I) -> Option<&mut T> {
        let (index, generation) = split(id);
        self.places.get_mut(index).filter(|place| place.0 == generation)?.1.as_mut()
    }

    /// The handle of whatever is at `index` now.
    #[inline]
    pub fn id_at(&self, index: u32) -> I {
        I::from(u64::from(self.places[index as usize].0) << 32 | u64::from(index))
    }

    pub fn count(&self) -> usize {
        self.places.len() - self.free.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (I, &T)> {
        (0..).zip(&self.places).filter_map(|(i, place)| Some((self.id_at(i), place.1.as_ref()?)))
    }
}

/// For the links that the host keeps itself, which are always to occupied places.
impl<I, T> std::ops::Index<u32> for Arena<I, T> {
    type Output = T;

    #[inline]
    fn index(&self, index: u32) -> &T {
        self.places[index as usize].1.as_ref().expect("a link to a live entry")
    }
}

impl<I, T> std::ops::IndexMut<u32> for Arena<I, T> {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut T {
        self.places[index as usize].1.as_mut().expect("a link to a live entry")
    }
}

/// The end of a chain of indices.
pub const END: u32 = u32::MAX;

/// The indices from `first` until [`END`].
pub fn chain(first: u32, next: impl Fn(u32) -> u32) -> impl Iterator<Item = u32> {
    let linked = |index| (index != END).then_some(index);
    std::iter::successors(linked(first), move |&index| linked(next(index)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_old_handle_does_not_reach_what_has_taken_its_place() {
        let mut arena = Arena::<u64, &str>::default();
        let old = arena.insert("old");
        assert_eq!(arena.remove(old), Some("old"));
        let new = arena.insert("new");
        assert_eq!(split(old).0, split(new).0);
        assert_eq!(arena.remove(old), None);
        assert_eq!((arena.get(old), arena.get(new), arena.count()), (None, Some(&"new"), 1));
    }

    #[test]
    fn the_handle_that_was_never_set_reaches_nothing() {
        let mut arena = Arena::<u64, &str>::default();
        arena.insert("first");
        assert_eq!(arena.get(0), None);
    }
}
