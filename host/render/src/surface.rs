//! What pictures are shown on: a window's or a canvas's surface. It is kept at the size that is
//! asked for, and made again when it is lost.

use copra::{Context, Result, bail};
use glam::UVec2;
use wgpu::CurrentSurfaceTexture as Current;

use super::gpu::Gpu;

pub struct Surface {
    target: Box<dyn Fn() -> wgpu::SurfaceTarget<'static>>,
    /// Absent once it has been lost.
    surface: Option<wgpu::Surface<'static>>,
    /// The size and vsync that it is set up for.
    configured: Option<(UVec2, bool)>,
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

impl Surface {
    pub fn new(target: impl Fn() -> wgpu::SurfaceTarget<'static> + 'static) -> Self {
        Self { target: Box::new(target), surface: None, configured: None }
    }

    pub(crate) fn create(&mut self, instance: &wgpu::Instance) -> Result<&wgpu::Surface<'static>> {
        // A window can have only one surface at a time.
        (self.surface, self.configured) = (None, None);
        let created = instance.create_surface((self.target)());
        Ok(self.surface.insert(created.context("the GPU cannot draw in the window")?))
    }

    /// The texture to draw the next picture in; none if there is nothing to draw in just now.
    pub fn acquire(
        &mut self,
        gpu: &Gpu,
        size: UVec2,
        vsync: bool,
    ) -> Result<Option<wgpu::SurfaceTexture>> {
        // A second try follows an outdated or lost surface, so that no frame is missed for it.
        for _ in 0..2 {
            if self.surface.is_none() {
                self.create(&gpu.instance)?;
            }
            let Some(surface) = &self.surface else { break };
            if self.configured.replace((size, vsync)) != Some((size, vsync)) {
                configure(surface, gpu, size, vsync)?;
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
                Current::Lost => self.surface = None,
                Current::Validation if gpu.loss().is_some() => break,
                Current::Validation => {
                    gpu.check()?;
                    bail!("the GPU refused to give a picture for the window");
                }
            }
        }
        Ok(None)
    }
}
