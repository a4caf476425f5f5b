//! Sending changes that are spread thinly over a large array as a list, which the GPU then puts
//! in place. Copying ranges would send most of the array.

use bytemuck::Pod;
use copra_core::bits::{BLOCK, Mirror};
use wgpu::BufferUsages as Usages;

use super::gpu::Gpu;
use super::pipelines::{buffer, layout, module};
use super::upload::{ArrayBuffer, Uploads};

/// Copying fewer bytes than this costs less than a compute pass.
const LEAST_BYTES: usize = 1 << 16;
/// A list is twice the size of its items, so it pays only where few of a block's have changed.
const MOST_IN_A_BLOCK: usize = BLOCK / 8;
/// As in the shader.
const WORKGROUP: usize = 64;

/// Each array has its own, since a browser writes all buffers before it runs any pass.
#[derive(Default)]
pub struct Scatter {
    buffer: Option<wgpu::Buffer>,
    /// The index of each word, and its value.
    changes: Vec<[u32; 2]>,
}

impl Scatter {
    /// Does what [`Uploads::sync`] does for a storage array, by the cheaper way.
    pub fn sync<T: Pod>(
        &mut self,
        uploads: &mut Uploads<'_>,
        pipeline: &mut Option<wgpu::ComputePipeline>,
        array: &mut ArrayBuffer,
        mirror: &mut Mirror<T>,
    ) -> copra::Result {
        let (blocks, items) = mirror.count_changes();
        let width = size_of::<T>() / size_of::<u32>();
        let pays = blocks * BLOCK * size_of::<T>() >= LEAST_BYTES
            && items <= blocks * MOST_IN_A_BLOCK
            && size_of_val::<[T]>(mirror) as u64 <= array.buffer.size()
            && items * width <= most_words(uploads.gpu);
        if !pays {
            return uploads.sync(array, mirror);
        }
        self.changes.clear();
        mirror.flush_items(|index, item| {
            let words = bytemuck::cast_slice::<T, u32>(std::slice::from_ref(item));
            let places = (index * width) as u32..;
            self.changes.extend(places.zip(words).map(|(place, &word)| [place, word]));
        });
        self.send(uploads, pipeline, &array.buffer);
        Ok(())
    }

    fn send(
        &mut self,
        uploads: &mut Uploads<'_>,
        pipeline: &mut Option<wgpu::ComputePipeline>,
        target: &wgpu::Buffer,
    ) {
        let (gpu, bytes) = (uploads.gpu, bytemuck::cast_slice::<_, u8>(&self.changes));
        let pipeline = pipeline.get_or_insert_with(|| make_pipeline(gpu));
        self.buffer.take_if(|buffer| buffer.size() < bytes.len() as u64);
        let grown = || gpu.buffer(bytes.len().next_power_of_two(), Usages::STORAGE);
        let buffer = self.buffer.get_or_insert_with(grown);
        uploads.write(buffer, 0, bytes);
        let size = wgpu::BufferSize::new(bytes.len() as u64);
        let list = wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer, offset: 0, size });
        let group =
            gpu.bind_group(&pipeline.get_bind_group_layout(0), [list, target.as_entire_binding()]);
        let mut pass = uploads.encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.dispatch_workgroups(self.changes.len().div_ceil(WORKGROUP) as u32, 1, 1);
    }
}

fn most_words(gpu: &Gpu) -> usize {
    gpu.device.limits().max_compute_workgroups_per_dimension as usize * WORKGROUP
}

fn make_pipeline(gpu: &Gpu) -> wgpu::ComputePipeline {
    let storage = |read_only| {
        (wgpu::ShaderStages::COMPUTE, buffer(wgpu::BufferBindingType::Storage { read_only }, false))
    };
    // wgpu panics if it is left to derive a layout on the no-op backend.
    let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        bind_group_layouts: &[Some(&layout(gpu, [true, false].map(storage)))],
        ..Default::default()
    });
    gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: Some(&layout),
        module: &module(gpu, include_str!("scatter.wgsl")),
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    })
}
