//! Reads and writes one field of many nodes, for the copies that `runtime/browser/fields.ts` keeps.
//! The mailbox holds the nodes' handles, and then the floats of each.

use bytemuck::{cast_slice, cast_slice_mut};
use copra::{Cx, Node, Result};

const POSITION: usize = 0;
const SCALE: usize = 1;
const SIZE: usize = 2;
const ROTATION: usize = 3;

fn width(field: usize) -> usize {
    if field < ROTATION { 2 } else { 1 }
}

fn read(cx: &Cx, field: usize, nodes: &[Node], out: &mut [f32]) -> Result {
    match field {
        POSITION => cx.positions(nodes, cast_slice_mut(out)),
        SCALE => cx.scales(nodes, cast_slice_mut(out)),
        SIZE => cx.sizes(nodes, cast_slice_mut(out)),
        ROTATION => cx.rotations(nodes, out),
        _ => cx.opacities(nodes, out),
    }
}

#[derive(Default)]
pub struct Batch(Vec<Node>);

impl Batch {
    fn take(&mut self, handles: &[u64]) -> &[Node] {
        self.0.clear();
        self.0.extend(handles.iter().map(|&bits| Node::from_bits(bits)));
        &self.0
    }

    /// A node that has been freed gets NaN, which no field can hold.
    pub fn read(&mut self, cx: &Cx, field: usize, count: usize, mailbox: &mut [u64]) {
        let (handles, rest) = mailbox.split_at_mut(count);
        let (nodes, out) = (self.take(handles), &mut cast_slice_mut(rest)[..count * width(field)]);
        if read(cx, field, nodes, out).is_err() {
            for (&node, out) in nodes.iter().zip(out.chunks_exact_mut(width(field))) {
                if read(cx, field, &[node], out).is_err() {
                    out.fill(f32::NAN);
                }
            }
        }
    }

    pub fn write(&mut self, cx: &Cx, field: usize, count: usize, mailbox: &[u64]) -> Result {
        let (handles, rest) = mailbox.split_at(count);
        let values: &[f32] = &cast_slice(rest)[..count * width(field)];
        match (field, self.take(handles)) {
            (POSITION, nodes) => cx.set_positions(nodes, cast_slice(values)),
            (SCALE, nodes) => cx.set_scales(nodes, cast_slice(values)),
            (SIZE, nodes) => cx.set_sizes(nodes, cast_slice(values)),
            (ROTATION, nodes) => cx.set_rotations(nodes, values),
            (_, nodes) => cx.set_opacities(nodes, values),
        }
    }
}
