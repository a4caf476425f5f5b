//! The index buffer that makes two triangles of every four vertices.

use std::ops::Range;

use copra_core::draw::Dialect;
use wgpu::{BufferUsages, IndexFormat};

use super::gpu::Gpu;

/// As many as 16-bit indices reach.
pub const QUADS_IN_A_CALL: u32 = 1 << 14;

/// With 16-bit indices, each call starts at the buffer's beginning and adds a base vertex. WebGL2
/// has none, so there the buffer has 32-bit indices for every quad.
pub struct QuadIndices {
    pub buffer: wgpu::Buffer,
    pub format: IndexFormat,
    quads: u32,
}

impl QuadIndices {
    pub fn new(gpu: &Gpu) -> Self {
        Self::for_quads(gpu, QUADS_IN_A_CALL)
    }

    fn for_quads(gpu: &Gpu, quads: u32) -> Self {
        let indices =
            (0..quads).flat_map(|quad| [0, 1, 2, 2, 1, 3].map(|corner| 4 * quad + corner));
        let filled = |bytes: &[u8], format| {
            let buffer = gpu.buffer(bytes.len(), BufferUsages::INDEX);
            gpu.queue.write_buffer(&buffer, 0, bytes);
            Self { buffer, format, quads }
        };
        match gpu.dialect() {
            Dialect::WebGpu | Dialect::Software => {
                let indices: Vec<_> = indices.map(|index| index as u16).collect();
                filled(bytemuck::cast_slice(&indices), IndexFormat::Uint16)
            }
            Dialect::Gl => {
                filled(bytemuck::cast_slice(&indices.collect::<Vec<_>>()), IndexFormat::Uint32)
            }
        }
    }

    /// Makes sure that the quads below `count` can be drawn.
    pub fn reserve(&mut self, gpu: &Gpu, count: usize) {
        if self.format == IndexFormat::Uint32 && count > self.quads as usize {
            *self = Self::for_quads(gpu, (count + count / 2) as u32);
        }
    }

    pub fn most_in_a_call(&self) -> u32 {
        self.quads
    }

    /// The indices and the base vertex that draw some quads.
    pub fn of(&self, first: u32, count: u32) -> (Range<u32>, i32) {
        match self.format {
            IndexFormat::Uint16 => (0..6 * count, 4 * first as i32),
            IndexFormat::Uint32 => (6 * first..6 * (first + count), 0),
        }
    }
}
