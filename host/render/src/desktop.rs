//! What waits for the GPU, which a browser does not allow.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use copra::{Context, Result, bail};
use copra_abi::TextureId;
use copra_core::config::Backend;
use copra_core::draw::Drawing;
use glam::UVec2;

use super::drivers::Drivers;
use super::gpu::{Gpu, Readback};
use super::graphics::Graphics;
use super::renderer::Renderer;
use super::surface::Surface;

/// A driver that is being reset has no device to give for some seconds.
const TRIES: u32 = 20;
const PAUSE: Duration = Duration::from_millis(500);

impl Gpu {
    /// `adapter` is `render.adapter`.
    pub fn open(drivers: &mut Drivers, surface: &mut Surface, adapter: &str) -> Result<Self> {
        pollster::block_on(drivers.open(Some(surface), adapter))
    }

    pub fn open_headless(backend: Backend, adapter: &str) -> Result<Self> {
        pollster::block_on(Drivers::load(backend).open(None, adapter))
    }

    pub fn wait(&self) -> Result {
        // wgpu panics if the driver reports a loss here, after it has called the callback.
        let poll = || self.device.poll(wgpu::PollType::wait_indefinitely());
        let polled = catch_unwind(AssertUnwindSafe(poll)).ok().context("the GPU's driver failed");
        self.unless_lost(polled.and_then(|it| it.map(drop).context("waiting for the GPU")))?;
        self.check()
    }

    fn finish_reading(&self, readback: &Readback) -> Result<Vec<u8>> {
        if self.draws_nothing() {
            bail!("there are no pixels to read: this run has no GPU");
        }
        self.wait()?;
        readback.pixels()
    }
}

impl Renderer {
    pub(crate) fn read_texture(&mut self, drawing: &mut Drawing, id: TextureId) -> Result<Vec<u8>> {
        self.update_textures(drawing);
        let (gpu, texture) = (&self.gpu, drawing.textures.get(id)?);
        let sheet = &self.sheets[texture.sheet].texture;
        match gpu.finish_reading(&gpu.start_reading(sheet, texture.corner, texture.size)) {
            Err(_) if gpu.loss().is_some() && !texture.pixels.is_empty() => {
                Ok(texture.pixels.clone())
            }
            read => read,
        }
    }
}

impl Graphics {
    /// Draws the current frame again, and gives its RGBA bytes from the top left, and its size.
    pub fn pixels(&self) -> Result<(Vec<u8>, UVec2)> {
        self.replace_lost_headless_gpu()?;
        let (readback, size) = self.start_reading()?;
        Ok((self.renderer().gpu.finish_reading(&readback)?, size))
    }

    pub fn replace_lost_headless_gpu(&self) -> Result {
        let backend = self.engine.config.settings.render.backend;
        self.replace_lost_gpu(|adapter| Gpu::open_headless(backend, adapter))
    }

    /// Before a frame is drawn: if the GPU has been lost, moves to the one that `open` gives for
    /// `render.adapter`, or for none, since that one may have been unplugged.
    pub fn replace_lost_gpu(&self, mut open: impl FnMut(&str) -> Result<Gpu>) -> Result {
        let frame = self.engine.clock.borrow().time.frame;
        if self.renderer().notice_loss(frame)? {
            let adapter = &*self.engine.config.settings.render.adapter;
            let opened = (1..TRIES).fold(open(adapter), |opened, tries| {
                opened.or_else(|_| {
                    std::thread::sleep(PAUSE);
                    open(if tries < TRIES / 2 { adapter } else { "" })
                })
            });
            self.move_to(opened.context("the GPU was lost")?);
        }
        let renderer = &mut *self.renderer();
        if renderer.losses.planned.extract_if(.., |planned| *planned == frame).count() > 0 {
            renderer.gpu.device.destroy();
            renderer.gpu.wait()?;
        }
        Ok(())
    }
}
