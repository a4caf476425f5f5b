//! The window's surface, kept in step with the window and made again when it is lost.

use std::sync::Arc;
use std::time::Instant;

use copra::{Context, Result, bail};
use copra_render::Gpu;
use glam::UVec2;
use wgpu::CurrentSurfaceTexture as Current;
use wgpu::util::{TextureBlitter, TextureBlitterBuilder};
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;

pub struct Surface {
    window: Arc<Window>,
    /// Absent once it has been lost.
    surface: Option<wgpu::Surface<'static>>,
    /// The size and vsync that it is set up for.
    configured: Option<(UVec2, bool)>,
    blitter: Option<TextureBlitter>,
    /// When the last picture was presented, until a Wayland compositor asks for the next. It does
    /// not while the window is hidden, and presenting another would block until then.
    pub awaiting_redraw_since: Option<Instant>,
}

fn create(instance: &wgpu::Instance, window: &Arc<Window>) -> Result<wgpu::Surface<'static>> {
    instance.create_surface(Arc::clone(window)).context(
        "the GPU cannot draw in the window; install a Vulkan driver (on Debian, mesa-vulkan-drivers)",
    )
}

impl Surface {
    pub fn new(window: Arc<Window>) -> Self {
        Self { window, surface: None, configured: None, blitter: None, awaiting_redraw_since: None }
    }

    /// Opens a GPU that can draw in the window, and releases everything from the previous GPU.
    pub fn open_gpu(&mut self, instance: wgpu::Instance, adapter: &str) -> Result<Gpu> {
        // A window can have only one surface at a time.
        *self = Self::new(Arc::clone(&self.window));
        let surface = self.surface.insert(create(&instance, &self.window)?);
        Gpu::open(instance, Some(surface), adapter)
    }

    fn configure(surface: &wgpu::Surface<'_>, gpu: &Gpu, size: UVec2, vsync: bool) -> Result {
        use wgpu::TextureFormat::{Bgra8Unorm, Rgba8Unorm};
        let mut config = surface
            .get_default_config(&gpu.adapter, size.x, size.y)
            .context("the GPU cannot draw in the window")?;
        let offered = surface.get_capabilities(&gpu.adapter);
        // Colours are blended as they are stored, which an sRGB format would undo.
        let plain = offered.formats.iter().find(|format| [Bgra8Unorm, Rgba8Unorm].contains(format));
        config.format = *plain
            .or(offered.formats.iter().find(|format| !format.has_srgb_suffix()))
            .unwrap_or(&config.format);
        config.present_mode =
            if vsync { wgpu::PresentMode::AutoVsync } else { wgpu::PresentMode::AutoNoVsync };
        if offered.alpha_modes.contains(&wgpu::CompositeAlphaMode::Opaque) {
            config.alpha_mode = wgpu::CompositeAlphaMode::Opaque;
        }
        surface.configure(&gpu.device, &config);
        gpu.check()
    }

    /// Shows a picture of another size, as a replay's may be.
    pub fn stretch(
        &mut self,
        gpu: &Gpu,
        from: &wgpu::TextureView,
        to: &wgpu::TextureView,
    ) -> Result {
        let blitter = self.blitter.get_or_insert_with(|| {
            let builder = TextureBlitterBuilder::new(&gpu.device, to.texture().format());
            builder.sample_type(wgpu::FilterMode::Linear).build()
        });
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        blitter.copy(&gpu.device, &mut encoder, from, to);
        gpu.queue.submit([encoder.finish()]);
        gpu.check()
    }

    /// The texture to draw the next picture in; none if there is nothing to draw in just now.
    pub fn acquire(
        &mut self,
        gpu: &Gpu,
        size: UVec2,
        vsync: bool,
    ) -> Result<Option<wgpu::SurfaceTexture>> {
        if self.awaiting_redraw_since.is_some() {
            return Ok(None);
        }
        // A second try follows an outdated or lost surface, so that no frame is missed for it.
        for _ in 0..2 {
            let surface = match &mut self.surface {
                Some(surface) => surface,
                lost => lost.insert(create(&gpu.instance, &self.window)?),
            };
            if self.configured.replace((size, vsync)) != Some((size, vsync)) {
                Self::configure(surface, gpu, size, vsync)?;
            }
            // wgpu panics if it is asked for a texture by a surface that it could not configure.
            if gpu.loss().is_some() {
                break;
            }
            match surface.get_current_texture() {
                Current::Success(texture) => return Ok(Some(texture)),
                Current::Suboptimal(texture) => {
                    self.configured = None;
                    return Ok(Some(texture));
                }
                Current::Timeout | Current::Occluded => break,
                Current::Outdated => self.configured = None,
                Current::Lost => (self.surface, self.configured) = (None, None),
                Current::Validation if gpu.loss().is_some() => break,
                Current::Validation => {
                    gpu.check()?;
                    bail!("the GPU refused to give a picture for the window");
                }
            }
        }
        Ok(None)
    }

    pub fn present(&mut self, gpu: &Gpu, texture: wgpu::SurfaceTexture) {
        self.window.pre_present_notify();
        gpu.queue.present(texture);
        let handle = self.window.window_handle().map(|handle| handle.as_raw());
        let has_vsync = matches!(self.configured, Some((_, true)) | None);
        if has_vsync && matches!(handle, Ok(RawWindowHandle::Wayland(_))) {
            self.awaiting_redraw_since = Some(Instant::now());
            self.window.request_redraw();
        }
    }
}
