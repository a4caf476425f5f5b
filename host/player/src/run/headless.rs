//! Running without a window.

use std::time::Instant;

use copra::{Context, Result};
use copra_core::config::{Backend, Render};
use copra_core::engine::Engine;
use copra_render::{Gpu, Graphics, Renderer};

use super::controller::Running;
use super::outputs::Outputs;
use super::start::Loaded;
use super::watcher::Watcher;
use super::{RunArguments, control};

struct Headless<'a> {
    engine: &'static Engine,
    graphics: Graphics,
    outputs: Outputs<'a>,
    watch: Option<Box<dyn Watcher>>,
    arguments: &'a RunArguments,
}

impl Running for Headless<'_> {
    fn engine(&self) -> &'static Engine {
        self.engine
    }

    fn graphics(&self) -> Result<&Graphics> {
        Ok(&self.graphics)
    }

    fn watcher(&mut self) -> &mut Option<Box<dyn Watcher>> {
        &mut self.watch
    }

    fn step(&mut self, seconds: Option<f64>) -> Result {
        let began = Instant::now();
        self.engine.step(seconds.unwrap_or(self.arguments.usual_step()));
        let stepping = began.elapsed();
        self.graphics.replace_lost_headless_gpu()?;
        // Render targets keep their contents, so they are always drawn. The screen is drawn only
        // when its cost is measured.
        let is_measured =
            self.arguments.stats.is_some() || self.engine.display.window.borrow().overlay;
        let screen = is_measured.then(|| self.graphics.offscreen()).transpose()?;
        self.graphics.render(screen.as_ref(), true)?;
        self.outputs.record(self.engine, &self.graphics, began, stepping)
    }
}

impl Headless<'_> {
    /// Runs frames until the run is over.
    fn play(&mut self) -> Result {
        while !self.outputs.is_last(self.engine) && !self.engine.failures.halted.get() {
            self.watch.iter_mut().for_each(|watch| watch.poll());
            self.step(None)?;
        }
        Ok(())
    }
}

fn open_renderer(backend: Backend, adapter: &str, needs_pixels: bool) -> Result<Renderer> {
    let open = |backend| Gpu::open_headless(backend, adapter);
    let gpu = open(backend).or_else(|error| {
        if needs_pixels || backend != Backend::Auto || !adapter.is_empty() {
            return Err(error);
        }
        log::debug!("{error}");
        open(Backend::Noop)
    });
    gpu.map(Renderer::new)
}

pub fn run(
    Render { backend, adapter, .. }: Render,
    load: impl FnOnce() -> Result<Loaded>,
    arguments: &RunArguments,
) -> Result<&'static Engine> {
    let needs_pixels = arguments.screenshot.is_some() || arguments.stats.is_some();
    let backend = match backend {
        Backend::Auto if arguments.dump.is_some() && !needs_pixels && !arguments.control => {
            Backend::Noop
        }
        backend => backend,
    };
    // Opening the GPU and the plugins take about as long, so they are done side by side.
    let opening_gpu = std::thread::spawn(move || open_renderer(backend, &adapter, needs_pixels));
    let loaded = load();
    let renderer = opening_gpu.join().ok().context("the GPU's driver failed");
    let mut loaded = loaded?;
    let (engine, controller) = (loaded.engine, loaded.controller.take());
    let graphics = Graphics::new(engine, renderer??);
    engine.display.resize(loaded.size.unwrap_or(engine.display.fit().pixels));
    if arguments.control {
        engine.dispatcher.journal.replace(Some(Vec::new()));
    }
    let outputs = Outputs::create(engine, arguments)?;
    let mut headless = Headless {
        engine,
        graphics,
        outputs,
        watch: loaded.begin(Vec::new(), arguments)?,
        arguments,
    };
    let ran = headless.step(Some(0.0)).and_then(|()| match controller {
        _ if !arguments.control => headless.play(),
        Some(mut controller) => controller.serve(&mut headless),
        None => control::serve(&mut headless),
    });
    headless.outputs.finish(engine, &headless.graphics, ran).map(|()| engine)
}
