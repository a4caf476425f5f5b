//! The window's surface, and when it may be drawn on.

use std::sync::Arc;
use std::time::Instant;

use copra::Result;
use copra_core::draw::Dialect;
use copra_render::{Drivers, Gpu};
use glam::UVec2;
use wgpu::util::{TextureBlitter, TextureBlitterBuilder};
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;

pub struct Surface {
    window: Arc<Window>,
    surface: copra_render::Surface,
    drivers: Drivers,
    has_vsync: bool,
    blitter: Option<TextureBlitter>,
    /// When the last picture was presented, until a Wayland compositor asks for the next. It does
    /// not while the window is hidden, and presenting another would block until then.
    pub awaiting_redraw_since: Option<Instant>,
}

impl Surface {
    pub fn new(window: Arc<Window>, drivers: Drivers) -> Self {
        let target = Arc::clone(&window);
        let surface = copra_render::Surface::new(move || Arc::clone(&target).into());
        Self {
            window,
            surface,
            drivers,
            has_vsync: true,
            blitter: None,
            awaiting_redraw_since: None,
        }
    }

    /// Opens a GPU that can draw in the window, and releases everything from the previous GPU.
    pub fn open_gpu(&mut self, adapter: &str) -> Result<Gpu> {
        (self.blitter, self.awaiting_redraw_since) = (None, None);
        Gpu::open(&mut self.drivers, &mut self.surface, adapter)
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
        // wgpu cannot turn vsync off for OpenGL on Wayland.
        self.has_vsync = vsync || gpu.dialect() == Dialect::Gl;
        self.surface.acquire(gpu, size, vsync)
    }

    pub fn present(&mut self, gpu: &Gpu, texture: wgpu::SurfaceTexture) {
        self.window.pre_present_notify();
        gpu.queue.present(texture);
        let handle = self.window.window_handle().map(|handle| handle.as_raw());
        if self.has_vsync && matches!(handle, Ok(RawWindowHandle::Wayland(_))) {
            self.awaiting_redraw_since = Some(Instant::now());
            self.window.request_redraw();
        }
    }
}
