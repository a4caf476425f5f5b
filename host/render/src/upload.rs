//! Keeping the GPU's buffers equal to the host's arrays.

use bytemuck::Pod;
use copra::{Context, Result, bail};
use copra_core::bits::Mirror;
use copra_core::draw::Dialect;
use wgpu::util::StagingBelt;

use super::gpu::Gpu;

pub struct ArrayBuffer {
    pub buffer: wgpu::Buffer,
    usage: wgpu::BufferUsages,
}

impl ArrayBuffer {
    pub fn new(gpu: &Gpu, usage: wgpu::BufferUsages) -> Self {
        Self { buffer: gpu.buffer(4096, usage), usage }
    }
}

/// OpenGL and browsers only imitate mapped memory, with more copies than a plain write takes.
pub fn uses_belt(gpu: &Gpu) -> bool {
    !cfg!(target_family = "wasm") && gpu.dialect() != Dialect::Gl
}

/// One frame's copies.
pub struct Uploads<'a> {
    pub gpu: &'a Gpu,
    pub belt: &'a mut StagingBelt,
    pub encoder: &'a mut wgpu::CommandEncoder,
    pub bytes: u64,
    /// Whether any buffer was replaced by a larger one.
    pub regrown: bool,
}

impl Uploads<'_> {
    pub fn write(&mut self, buffer: &wgpu::Buffer, offset: usize, bytes: &[u8]) {
        self.bytes += bytes.len() as u64;
        if !uses_belt(self.gpu) {
            return self.gpu.queue.write_buffer(buffer, offset as u64, bytes);
        }
        // Parts of one size let the belt use its chunks again, however the ranges vary.
        for (part, start) in bytes.chunks(STAGING_CHUNK).zip((offset..).step_by(STAGING_CHUNK)) {
            let Some(size) = wgpu::BufferSize::new(part.len() as u64) else { continue };
            // The belt's own `write_buffer` panics when the GPU is lost or out of memory.
            let room = self.belt.allocate(size, COPY_ALIGNMENT);
            let (from, at) = (room.buffer(), room.offset());
            self.encoder.copy_buffer_to_buffer(from, at, buffer, start as u64, size.get());
            match room.get_mapped_range_mut() {
                Ok(mut mapped) => mapped.copy_from_slice(part),
                Err(cause) => self.gpu.note_fault(format!("the GPU takes no more data: {cause}")),
            }
        }
    }

    pub fn sync<T: Pod>(&mut self, array: &mut ArrayBuffer, mirror: &mut Mirror<T>) -> Result {
        let needed = size_of_val::<[T]>(mirror);
        if needed as u64 > array.buffer.size() {
            let limits = self.gpu.device.limits();
            let largest = match array.usage.contains(wgpu::BufferUsages::STORAGE) {
                true => limits.max_buffer_size.min(limits.max_storage_buffer_binding_size),
                false => limits.max_buffer_size,
            };
            let largest = usize::try_from(largest).unwrap_or(usize::MAX);
            if needed > largest {
                bail!(
                    "the scene needs a buffer of {} MiB, and this GPU allows {}; draw less",
                    needed >> 20,
                    largest >> 20
                );
            }
            // It is filled as it is made, or the belt would keep room for all of it for ever.
            array.buffer = self.gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size: (needed + needed / 8).next_multiple_of(16).min(largest) as u64,
                usage: array.usage | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: true,
            });
            let mapped = array.buffer.get_mapped_range_mut(..needed as u64);
            mapped.context("filling a new buffer")?.copy_from_slice(bytemuck::cast_slice(mirror));
            array.buffer.unmap();
            mirror.forget_changes();
            self.bytes += needed as u64;
            self.regrown = true;
        }
        mirror.flush(|first, items| {
            self.write(&array.buffer, first * size_of::<T>(), bytemuck::cast_slice(items))
        });
        Ok(())
    }
}

pub const STAGING_CHUNK: usize = 1 << 20;
const COPY_ALIGNMENT: wgpu::BufferSize =
    wgpu::BufferSize::new(wgpu::COPY_BUFFER_ALIGNMENT).unwrap();
