//! Telling plugins where the arrays are that they read and write for themselves.

use std::mem::offset_of;

use copra_abi::node_arrays::{Arrays, Column};

use super::{Scene, Shape};

/// The field that lies `offset` bytes into each item.
fn column<T>(items: &mut Vec<T>, offset: usize) -> Column {
    let first = items.as_mut_ptr().wrapping_byte_add(offset).cast();
    Column { first, stride: size_of::<T>() / size_of::<f32>() }
}

impl Scene {
    /// It stays valid for as long as the scene lives.
    pub fn lent_arrays(&self) -> *const Arrays {
        self.lent.as_ptr()
    }

    /// Must follow whatever may have moved or lengthened an array.
    pub(super) fn update_lent_arrays(&mut self) {
        self.lent.set(Arrays {
            count: self.generation.len(),
            generations: self.generation.as_ptr(),
            position: column(&mut self.position, 0),
            rotation: column(&mut self.shape, offset_of!(Shape, rotation)),
            scale: column(&mut self.shape, offset_of!(Shape, scale)),
            size: column(&mut self.shape, offset_of!(Shape, size)),
            moved: self.moved.0.as_mut_ptr(),
            reshaped: self.reshaped.0.as_mut_ptr(),
        });
    }
}
