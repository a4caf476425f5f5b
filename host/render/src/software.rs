//! Keeping all of lavapipe's threads busy.
//!
//! One of them sets up triangles, and the others fill them, but only once the pass has ended or a
//! timestamp is due. So a long pass is given timestamps that nobody reads.

use copra_core::draw::Dialect;

use super::gpu::Gpu;

pub const FEATURES: wgpu::Features =
    wgpu::Features::TIMESTAMP_QUERY.union(wgpu::Features::TIMESTAMP_QUERY_INSIDE_PASSES);

/// Their triangles stay in the cache from being set up to being filled.
const QUADS_BETWEEN_TIMESTAMPS: u32 = 4096;
/// The most that wgpu allows in a set.
const MOST_TIMESTAMPS: u32 = wgpu::QUERY_SET_MAX_QUERIES;

/// Whether an adapter is to be driven in this way. Tests set the variable, so that lavapipe runs
/// what a real GPU is given.
pub fn suits(adapter: &wgpu::Adapter) -> bool {
    let info = adapter.get_info();
    (info.backend, info.device_type) == (wgpu::Backend::Vulkan, wgpu::DeviceType::Cpu)
        && adapter.features().contains(FEATURES)
        && std::env::var_os("COPRA_GPU_AS_HARDWARE").is_none()
}

/// Cuts a frame's passes into parts. On any other GPU it does nothing.
pub struct Flushes {
    quads_in_a_part: u32,
    timestamps: Option<wgpu::QuerySet>,
    written: u32,
    /// How many more quads the present part takes.
    room: u32,
}

impl Flushes {
    pub fn new(gpu: &Gpu) -> Self {
        let is_software = gpu.dialect() == Dialect::Software;
        let quads_in_a_part = if is_software { QUADS_BETWEEN_TIMESTAMPS } else { u32::MAX };
        Self { quads_in_a_part, timestamps: None, written: 0, room: 0 }
    }

    pub fn begin_pass(&mut self) {
        (self.written, self.room) = (0, self.quads_in_a_part);
    }

    /// Gives how many of `quads` to draw next, after ending a part that is full.
    pub fn admit(&mut self, gpu: &Gpu, commands: &mut wgpu::RenderPass<'_>, quads: u32) -> u32 {
        if self.room == 0 {
            let timestamps = self.timestamps.get_or_insert_with(|| {
                keep_freed_memory();
                let (ty, count) = (wgpu::QueryType::Timestamp, MOST_TIMESTAMPS);
                gpu.device.create_query_set(&wgpu::QuerySetDescriptor { label: None, ty, count })
            });
            commands.write_timestamp(timestamps, self.written);
            self.written += 1;
            self.room =
                if self.written < MOST_TIMESTAMPS { self.quads_in_a_part } else { u32::MAX };
        }
        let admitted = quads.min(self.room);
        self.room -= admitted;
        admitted
    }
}

/// Lavapipe frees each part's triangles, and glibc would give those pages back to the system for the
/// next part to fault in again. It keeps up to twice the largest block that was ever freed: see
/// `M_MMAP_THRESHOLD` in mallopt(3).
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(16 << 20)));
}
