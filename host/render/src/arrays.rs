//! The GPU's copies of the scene's arrays.

use bytemuck::Pod;
use copra::Result;
use copra_abi::draw::Stamp;
use copra_core::bits::Mirror;
use copra_core::draw::{Dialect, GpuQuad, GpuRegion};
use glam::Vec2;
use wgpu::BufferUsages as Usages;

use super::array_texture::ArrayTexture;
use super::gpu::Gpu;
use super::scatter::Scatter;
use super::upload::{ArrayBuffer, Uploads};
use super::view_uniforms::VIEW_UNIFORM_BYTES;

/// An array that the vertex shader reads at any index.
pub enum ShaderArray {
    Buffer(ArrayBuffer, Scatter),
    Texture(ArrayTexture),
}

impl ShaderArray {
    fn new<T>(gpu: &Gpu) -> Self {
        match gpu.dialect() {
            Dialect::WebGpu => {
                Self::Buffer(ArrayBuffer::new(gpu, Usages::STORAGE), Scatter::default())
            }
            Dialect::Software | Dialect::Gl => Self::Texture(ArrayTexture::new::<T>(gpu)),
        }
    }

    fn binding(&self) -> wgpu::BindingResource<'_> {
        match self {
            Self::Buffer(array, _) => array.buffer.as_entire_binding(),
            Self::Texture(array) => wgpu::BindingResource::TextureView(&array.view),
        }
    }

    pub fn sync<T: Pod>(&mut self, uploads: &mut Uploads<'_>, mirror: &mut Mirror<T>) -> Result {
        match self {
            Self::Buffer(array, _) => uploads.sync(array, mirror),
            Self::Texture(array) => array.sync(uploads, mirror),
        }
    }

    /// For an array whose changes may be spread thinly.
    pub fn sync_scattered<T: Pod>(
        &mut self,
        uploads: &mut Uploads<'_>,
        pipeline: &mut Option<wgpu::ComputePipeline>,
        mirror: &mut Mirror<T>,
    ) -> Result {
        match self {
            Self::Buffer(array, scatter) => scatter.sync(uploads, pipeline, array, mirror),
            Self::Texture(array) => array.sync(uploads, mirror),
        }
    }
}

pub struct Arrays {
    pub projections: ArrayBuffer,
    pub linear: ShaderArray,
    pub origin: ShaderArray,
    pub color: ShaderArray,
    pub quads: ShaderArray,
    pub quad_order: ShaderArray,
    pub stamps: ShaderArray,
    pub regions: ShaderArray,
    pub vertices: ArrayBuffer,
    pub mesh_indices: ArrayBuffer,
}

impl Arrays {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            projections: ArrayBuffer::new(gpu, Usages::UNIFORM),
            linear: ShaderArray::new::<[f32; 4]>(gpu),
            origin: ShaderArray::new::<Vec2>(gpu),
            color: ShaderArray::new::<[u8; 4]>(gpu),
            quads: ShaderArray::new::<GpuQuad>(gpu),
            quad_order: ShaderArray::new::<u32>(gpu),
            stamps: ShaderArray::new::<Stamp>(gpu),
            regions: ShaderArray::new::<GpuRegion>(gpu),
            vertices: ArrayBuffer::new(gpu, Usages::VERTEX),
            mesh_indices: ArrayBuffer::new(gpu, Usages::INDEX),
        }
    }

    pub fn bind_group(&self, gpu: &Gpu, layout: &wgpu::BindGroupLayout) -> wgpu::BindGroup {
        let projection = wgpu::BindingResource::Buffer(wgpu::BufferBinding {
            buffer: &self.projections.buffer,
            offset: 0,
            size: wgpu::BufferSize::new(VIEW_UNIFORM_BYTES),
        });
        let Self { linear, origin, color, quads, quad_order, stamps, regions, .. } = self;
        let arrays = [linear, origin, color, quads, quad_order, stamps, regions];
        gpu.bind_group(layout, [projection].into_iter().chain(arrays.map(ShaderArray::binding)))
    }
}
