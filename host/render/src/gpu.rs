//! Opening a device.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use copra::{Context, Error, Result};
use copra_core::config::Backend;

use super::adapters;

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
    fault: Fault,
    loss: Arc<OnceLock<String>>,
}

impl Gpu {
    pub fn instance(backend: Backend) -> wgpu::Instance {
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
        descriptor.flags = wgpu::InstanceFlags::empty().with_env();
        descriptor.backend_options.noop.enable = backend == Backend::Noop;
        descriptor.backends = match backend {
            Backend::Auto => wgpu::Backends::PRIMARY,
            Backend::Vulkan => wgpu::Backends::VULKAN,
            Backend::Metal => wgpu::Backends::METAL,
            Backend::Dx12 => wgpu::Backends::DX12,
            Backend::Noop => wgpu::Backends::NOOP,
        };
        wgpu::Instance::new(descriptor)
    }

    /// Opens the best adapter that can be opened. `wanted` is `render.adapter`.
    pub fn open(
        instance: wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
        wanted: &str,
    ) -> Result<Self> {
        let all = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
        let mut all: Vec<_> = all.into_iter().map(|it| (it.get_info(), it)).collect();
        if all.iter().all(|(info, _)| info.backend != wgpu::Backend::Noop) {
            adapters::check_wanted(&all, wanted)?;
        }
        all.retain(|(_, it)| surface.is_none_or(|surface| it.is_surface_supported(surface)));
        adapters::open_first(all, wanted, |adapter| Self::on(&instance, adapter))
    }

    pub fn open_headless(instance: wgpu::Instance, wanted: &str) -> Result<Self> {
        Self::open(instance, None, wanted)
    }

    fn on(instance: &wgpu::Instance, adapter: wgpu::Adapter) -> Result<Self> {
        // Without this, the only number of samples above 1 is 4. With it, the backend that draws
        // nothing would say that it has no formats.
        let required_features = match adapter.get_info().backend {
            wgpu::Backend::Noop => wgpu::Features::empty(),
            _ => adapter.features() & wgpu::Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES,
        };
        let descriptor = wgpu::DeviceDescriptor {
            required_limits: adapter.limits(),
            required_features,
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))?;
        let (fault, loss) = (Fault::default(), Arc::new(OnceLock::new()));
        let (failed, lost) = (fault.clone(), Arc::clone(&loss));
        device.on_uncaptured_error(Arc::new(move |error| {
            failed.note(format!("the GPU failed: {error}"))
        }));
        device.set_device_lost_callback(move |reason, message| {
            lost.get_or_init(|| if message.is_empty() { format!("{reason:?}") } else { message });
        });
        Ok(Self { instance: instance.clone(), adapter, device, queue, fault, loss })
    }

    /// Why the device was lost, if it was. Work on a lost device does nothing, and does not fail.
    pub fn loss(&self) -> Option<&str> {
        self.loss.get().map(String::as_str)
    }

    /// Loses the device on purpose.
    pub fn destroy(&self) -> Result {
        self.device.destroy();
        self.wait()
    }

    /// Passes over a failure that comes of the device's being lost.
    pub fn unless_lost(&self, result: Result) -> Result {
        if self.loss().is_some() { Ok(()) } else { result }
    }

    pub fn draws_nothing(&self) -> bool {
        self.adapter.get_info().backend == wgpu::Backend::Noop
    }

    /// Whether the CPU does the drawing.
    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu && !self.draws_nothing()
    }

    /// Fails if the device has raised an error since this was last asked.
    pub fn check(&self) -> Result {
        self.unless_lost(self.fault.take().map_or(Ok(()), |fault| Err(Error::new(fault))))
    }

    /// Has the next `check` fail, unless the device has given a cause of its own.
    pub fn note_fault(&self, message: String) {
        self.fault.note(message);
    }

    pub fn wait(&self) -> Result {
        // wgpu panics if the driver reports a loss here, after it has called the callback.
        let poll = || self.device.poll(wgpu::PollType::wait_indefinitely());
        let polled = catch_unwind(AssertUnwindSafe(poll)).ok().context("the GPU's driver failed");
        self.unless_lost(polled.and_then(|it| it.map(drop).context("waiting for the GPU")))?;
        self.check()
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
        // A failure to map shows as a failure to get the range.
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        Readback { buffer, row, stride }
    }

    /// The RGBA bytes of a rectangle of a texture.
    pub fn read(
        &self,
        texture: &wgpu::Texture,
        corner: glam::UVec2,
        size: glam::UVec2,
    ) -> Result<Vec<u8>> {
        if self.draws_nothing() {
            copra::bail!("there are no pixels to read: this run has no GPU");
        }
        let readback = self.start_reading(texture, corner, size);
        self.wait()?;
        let pixels = readback.with_rows(|rows| rows.collect::<Vec<_>>().concat());
        let mut pixels = pixels.context("the pixels could not be read back from the GPU")?;
        if texture.format() == wgpu::TextureFormat::Bgra8Unorm {
            pixels.chunks_exact_mut(4).for_each(|pixel| pixel.swap(0, 2));
        }
        Ok(pixels)
    }
}

/// Pixels on their way from the GPU.
pub struct Readback {
    buffer: wgpu::Buffer,
    row: usize,
    stride: usize,
}

impl Readback {
    /// Hands over the rows, if they have arrived.
    pub fn with_rows<R>(
        &self,
        take: impl FnOnce(&mut dyn Iterator<Item = &[u8]>) -> R,
    ) -> Option<R> {
        let mapped = self.buffer.get_mapped_range(..).ok()?;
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
