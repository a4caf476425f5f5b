//! Finding the graphics API that can draw, and opening a device with it.

use std::sync::Arc;

use copra::{Error, Result};
use copra_core::config::Backend;
use wgpu::Backends;
use wgpu::wgt::WgpuHasDisplayHandle;

use super::adapters;
use super::gpu::Gpu;
use super::surface::Surface;

const NO_GPU: &str = if cfg!(target_family = "wasm") {
    "the browser offers no graphics; update it, and turn on hardware acceleration in its settings"
} else {
    "no GPU can be used; install a Vulkan or OpenGL driver (on Debian, mesa-vulkan-drivers has one \
     that needs no graphics card), and check render.backend in the config"
};

type Display = Arc<dyn WgpuHasDisplayHandle>;

pub struct Drivers {
    /// The APIs to try, in turn.
    choices: Vec<Backends>,
    /// The connection to the desktop, which OpenGL needs to draw in a window.
    pub display: Option<Display>,
    /// For the first choice, until it is used. A GPU that was lost is opened with a new one.
    loaded: Option<wgpu::Instance>,
}

impl Drivers {
    /// Loads the drivers that `render.backend` asks for, which is slow.
    pub fn load(backend: Backend) -> Self {
        let choices = match backend {
            _ if cfg!(target_family = "wasm") => vec![Backends::BROWSER_WEBGPU | Backends::GL],
            Backend::Auto => {
                Backends::from_env().map_or(vec![Backends::PRIMARY, Backends::GL], |it| vec![it])
            }
            Backend::Vulkan => vec![Backends::VULKAN],
            Backend::Metal => vec![Backends::METAL],
            Backend::Dx12 => vec![Backends::DX12],
            Backend::Gl => vec![Backends::GL],
            Backend::Noop => vec![Backends::NOOP],
        };
        let loaded = (!choices[0].contains(Backends::GL)).then(|| instance(choices[0], None));
        Self { choices, display: None, loaded }
    }

    /// Whether OpenGL was asked for, or is all that is left to try.
    #[cfg(not(target_family = "wasm"))]
    pub fn needs_gl(&self) -> bool {
        let has_none = |instance: &wgpu::Instance| {
            pollster::block_on(instance.enumerate_adapters(Backends::all())).is_empty()
        };
        self.choices.contains(&Backends::GL) && self.loaded.as_ref().is_none_or(has_none)
    }

    /// Opens the best GPU that can be opened, and that can draw on `surface` if there is one.
    /// `wanted` is `render.adapter`.
    pub async fn open(&mut self, mut surface: Option<&mut Surface>, wanted: &str) -> Result<Gpu> {
        let mut failure = None;
        for &backends in &self.choices {
            let new = || instance(backends, self.display.as_ref());
            let instance = self.loaded.take().unwrap_or_else(new);
            let found = match surface.as_mut().map(|it| it.create(&instance)).transpose() {
                Ok(surface) => adapters::find(&instance, surface, wanted).await,
                // This is how a missing driver shows.
                Err(cause) => {
                    log::debug!("{cause}");
                    continue;
                }
            };
            let open = async |adapter| Gpu::on(&instance, adapter).await;
            let opened = match found {
                Ok(found) if found.is_empty() => continue,
                Ok(found) => adapters::open_first(found, wanted, open).await,
                Err(error) => Err(error),
            };
            match opened {
                Ok(gpu) => {
                    failure.inspect(|failure| log::warn!("{failure}; using OpenGL"));
                    return Ok(gpu);
                }
                Err(error) => failure = failure.or(Some(error)),
            }
        }
        Err(failure.unwrap_or_else(|| Error::new(NO_GPU)))
    }
}

fn instance(backends: Backends, display: Option<&Display>) -> wgpu::Instance {
    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    descriptor.flags = wgpu::InstanceFlags::empty().with_env();
    descriptor.backend_options.noop.enable = backends == Backends::NOOP;
    descriptor.backends = backends;
    if let Some(display) = display.filter(|_| backends.contains(Backends::GL)) {
        descriptor.display = Some(Box::new(Arc::clone(display)));
    }
    wgpu::Instance::new(descriptor)
}
