//! An open device.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use copra::{Context, Error, Result};
use copra_core::draw::Dialect;

use super::software;

/// The first error that the device has raised and nobody has taken.
#[derive(Clone, Default)]
struct Fault(Arc<Mutex<Option<String>>>);

impl Fault {
    fn note(&self, message: String) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(message);
    }

    fn take(&self) -> Option<String> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

pub struct Gpu {
    pub instance: wgpu::Instance,
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    backend: wgpu::Backend,
    is_software: bool,
    fault: Fault,
    loss: Arc<OnceLock<String>>,
}

impl Gpu {
    pub(crate) async fn on(instance: &wgpu::Instance, adapter: wgpu::Adapter) -> Result<Self> {
        let backend = adapter.get_info().backend;
        // Without this, the only number of samples above 1 is 4. With it, the backend that draws
        // nothing would say that it has no formats.
        let mut required_features = match backend {
            wgpu::Backend::Noop => wgpu::Features::empty(),
            _ => adapter.features() & wgpu::Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES,
        };
        let is_software = software::suits(&adapter);
        if is_software {
            required_features |= software::FEATURES;
        }
        let limits = adapter.limits();
        let required_limits = match backend {
            // So what runs on a desktop's OpenGL also runs in a browser.
            wgpu::Backend::Gl => wgpu::Limits {
                max_buffer_size: limits.max_buffer_size,
                ..wgpu::Limits::downlevel_webgl2_defaults().using_resolution(limits)
            },
            _ => limits,
        };
        let descriptor =
            wgpu::DeviceDescriptor { required_limits, required_features, ..Default::default() };
        let (device, queue) = adapter.request_device(&descriptor).await?;
        let (fault, loss) = (Fault::default(), Arc::new(OnceLock::new()));
        let (failed, lost) = (fault.clone(), Arc::clone(&loss));
        device.on_uncaptured_error(Arc::new(move |error| {
            failed.note(format!("the GPU failed: {error}"))
        }));
        device.set_device_lost_callback(move |reason, message| {
            lost.get_or_init(|| if message.is_empty() { format!("{reason:?}") } else { message });
        });
        #[cfg(all(target_family = "wasm", feature = "webgl"))]
        super::webgl::watch_for_loss(&device, Arc::clone(&loss));
        Ok(Self {
            instance: instance.clone(),
            adapter,
            device,
            queue,
            backend,
            is_software,
            fault,
            loss,
        })
    }

    pub fn dialect(&self) -> Dialect {
        // A browser's host knows this when it is compiled, and so has no code for the other one.
        let is_gl = match cfg!(target_family = "wasm") {
            true if cfg!(feature = "webgl") != cfg!(feature = "webgpu") => cfg!(feature = "webgl"),
            _ => self.backend == wgpu::Backend::Gl,
        };
        match () {
            () if is_gl => Dialect::Gl,
            () if self.is_software && !cfg!(target_family = "wasm") => Dialect::Software,
            () => Dialect::WebGpu,
        }
    }

    /// Why the device was lost, if it was. Work on a lost device does nothing, and does not fail.
    pub fn loss(&self) -> Option<&str> {
        #[cfg(all(target_family = "wasm", feature = "webgl"))]
        super::webgl::check_for_loss(&self.device, &self.loss);
        self.loss.get().map(String::as_str)
    }

    /// Passes over a failure that comes of the device's being lost.
    pub fn unless_lost(&self, result: Result) -> Result {
        if self.loss().is_some() { Ok(()) } else { result }
    }

    pub fn draws_nothing(&self) -> bool {
        self.backend == wgpu::Backend::Noop
    }

    /// Fails if the device has raised an error since this was last asked.
    pub fn check(&self) -> Result {
        self.unless_lost(self.fault.take().map_or(Ok(()), |fault| Err(Error::new(fault))))
    }

    /// Has the next `check` fail, unless the device has given a cause of its own.
    pub fn note_fault(&self, message: String) {
        self.fault.note(message);
    }

    pub fn buffer(&self, size: usize, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let (size, usage) = (size as u64, usage | wgpu::BufferUsages::COPY_DST);
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        })
    }

    pub fn texture(
        &self,
        size: glam::UVec2,
        levels: u32,
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: extent(size),
            mip_level_count: levels,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
            texture_binding_view_dimension: None,
        })
    }

    /// A bind group whose bindings are numbered from 0.
    pub fn bind_group<'a>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
    ) -> wgpu::BindGroup {
        let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
        let entries: Vec<_> = (0..).zip(resources).map(entry).collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout,
            entries: &entries,
        })
    }

    /// Starts copying a rectangle of a texture to where the CPU can read it.
    pub fn start_reading(
        &self,
        texture: &wgpu::Texture,
        corner: glam::UVec2,
        size: glam::UVec2,
    ) -> Readback {
        let row = 4 * size.x as usize;
        let stride = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT as usize);
        let buffer = self.buffer(stride * size.y as usize, wgpu::BufferUsages::MAP_READ);
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(stride as u32),
            ..Default::default()
        };
        let to = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texels(texture, 0, corner), to, extent(size));
        self.queue.submit([encoder.finish()]);
        let has_ended = Arc::new(OnceLock::new());
        let ended = Arc::clone(&has_ended);
        // A failure to map shows as a failure to get the range.
        buffer.map_async(wgpu::MapMode::Read, .., move |_| *ended.get_or_init(|| ()));
        Readback { buffer, row, stride, has_ended }
    }
}

/// Pixels on their way from the GPU.
pub struct Readback {
    buffer: wgpu::Buffer,
    row: usize,
    stride: usize,
    has_ended: Arc<OnceLock<()>>,
}

impl Readback {
    /// Whether the pixels have arrived, or never will.
    pub fn has_ended(&self) -> bool {
        self.has_ended.get().is_some()
    }

    /// The RGBA bytes, once it has ended.
    pub fn pixels(&self) -> Result<Vec<u8>> {
        let pixels = self.with_rows(|rows| rows.collect::<Vec<_>>().concat());
        pixels.context("the pixels could not be read back from the GPU")
    }

    /// Hands over the rows, if they have arrived.
    pub fn with_rows<R>(
        &self,
        take: impl FnOnce(&mut dyn Iterator<Item = &[u8]>) -> R,
    ) -> Option<R> {
        let mapped = self.has_ended().then(|| self.buffer.get_mapped_range(..))?.ok()?;
        Some(take(&mut mapped.chunks(self.stride).map(|padded| &padded[..self.row])))
    }
}

pub fn extent(size: glam::UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 }
}

pub fn texels(
    texture: &wgpu::Texture,
    mip_level: u32,
    corner: glam::UVec2,
) -> wgpu::TexelCopyTextureInfo<'_> {
    let origin = wgpu::Origin3d { x: corner.x, y: corner.y, z: 0 };
    wgpu::TexelCopyTextureInfo { mip_level, origin, ..texture.as_image_copy() }
}
