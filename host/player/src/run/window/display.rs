//! Connecting to the desktop and loading the GPU's drivers, while the game is loaded.

use std::sync::Arc;

use copra::{Context, Error, Result};
use copra_core::config::Backend;
use copra_render::Drivers;
use winit::event_loop::EventLoop;

fn event_loop(forces_x11: bool) -> Result<EventLoop<()>> {
    let mut builder = EventLoop::builder();
    if forces_x11 {
        #[cfg(target_os = "linux")]
        winit::platform::x11::EventLoopBuilderExtX11::with_x11(&mut builder);
    }
    builder.build().map_err(|cause| {
        log::debug!("{cause}");
        Error::new("there is no display to open a window on; run on a desktop, or add --headless")
    })
}

pub fn connect<T>(
    backend: Backend,
    load: impl FnOnce() -> Result<T>,
) -> Result<(EventLoop<()>, Drivers, T)> {
    // On Wayland, wgpu's OpenGL needs pbuffers, which some versions of Mesa lack. So where there is
    // XWayland too, the choice waits until the drivers are known.
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let has_choice = cfg!(target_os = "linux") && is_set("WAYLAND_DISPLAY") && is_set("DISPLAY");
    let connected = (!has_choice).then(|| event_loop(false)).transpose()?;
    let loading_drivers = std::thread::spawn(move || {
        let drivers = Drivers::load(backend);
        (has_choice && drivers.needs_gl(), drivers)
    });
    let loaded = load();
    let (needs_x11, mut drivers) =
        loading_drivers.join().ok().context("the GPU's driver failed")?;
    let loaded = loaded?;
    let event_loop = connected.map_or_else(|| event_loop(needs_x11), Ok)?;
    drivers.display = Some(Arc::new(event_loop.owned_display_handle()));
    Ok((event_loop, drivers, loaded))
}
