//! Positions, rotations and scales, read and written in the host's own arrays, and sizes read there.

#![allow(unsafe_code)]

use copra_abi::node_arrays::{Arrays, NodeArrays};
use copra_abi::scene::Field;
use copra_abi::{Host, NodeId};

/// The pointer keeps it on the main thread.
pub struct LentArrays(*const Arrays);

impl LentArrays {
    pub fn new(table: &NodeArrays, host: Host) -> Self {
        Self((table.arrays)(host))
    }

    /// The arrays as they are now, and a field's first float in them, if they hold it.
    #[inline(always)]
    fn find(&self, node: NodeId, field: Field) -> Option<(Arrays, *mut f32)> {
        // SAFETY: the host keeps the record for good, and changes it only inside a call.
        let arrays = unsafe { self.0.read() };
        let column = match field {
            Field::POSITION => arrays.position,
            Field::ROTATION => arrays.rotation,
            Field::SCALE => arrays.scale,
            Field::SIZE => arrays.size,
            _ => return None,
        };
        let index = node.index as usize;
        // SAFETY: there are `count` generations.
        let is_current = || unsafe { arrays.generations.add(index).read() } == node.generation;
        (index < arrays.count && node.generation % 2 == 1 && is_current())
            .then(|| (arrays, column.first.wrapping_add(index * column.stride)))
    }

    /// None if the host must be asked.
    #[inline(always)]
    pub fn get(&self, node: NodeId, field: Field) -> Option<[f32; 3]> {
        let (mut value, (_, place)) = ([0.0; 3], self.find(node, field)?);
        // SAFETY: `find` gives the place of a field of this width.
        unsafe { place.copy_to_nonoverlapping(value.as_mut_ptr(), field.width()) };
        Some(value)
    }

    /// False, with nothing done, if the host must be asked.
    #[inline(always)]
    pub fn set(&self, node: NodeId, field: Field, value: [f32; 3]) -> bool {
        let is_finite = value[0].is_finite() & value[1].is_finite();
        let is_writable = is_finite && field != Field::SIZE;
        let Some((arrays, place)) = self.find(node, field).filter(|_| is_writable) else {
            return false;
        };
        let (word, bit) = (node.index as usize / 64, 1 << (node.index % 64));
        // SAFETY: `find` gives the place of a field of this width, and the node has a bit in each
        // set. The host holds no reference into its arrays while a plugin runs.
        unsafe {
            place.copy_from_nonoverlapping(value.as_ptr(), field.width());
            *arrays.moved.add(word) |= bit;
            if field != Field::POSITION {
                *arrays.reshaped.add(word) |= bit;
            }
        }
        true
    }
}
