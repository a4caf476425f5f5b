//! Running without a window.

use std::time::Instant;

use copra::{Context, Result};

use super::RunArguments;
use super::outputs::Outputs;
use super::start::Loaded;
use super::watch::Watch;
use crate::config::{Backend, Render};
use crate::engine::Engine;
use crate::render::{Gpu, Renderer};

pub struct Headless<'a> {
    pub engine: &'static Engine,
    pub outputs: Outputs<'a>,
    pub watch: Option<Watch>,
    arguments: &'a RunArguments,
}

impl Headless<'_> {
    pub fn frame(&mut self, seconds: f64) -> Result {
        let began = Instant::now();
        self.engine.step(seconds);
        let stepping = began.elapsed();
        self.engine.replace_lost_gpu(Gpu::open_headless)?;
        // Render targets may build on their last picture, but nothing builds on the screen's.
        let is_counted =
            self.arguments.stats.is_some() || self.engine.display.borrow().window.overlay;
        let screen = is_counted.then(|| self.outputs.offscreen(self.engine)).transpose()?;
        self.engine.render(screen.as_ref(), true)?;
        self.outputs.record(self.engine, began, stepping)
    }

    pub fn next_frame(&mut self) -> Result {
        self.frame(self.arguments.fps.unwrap_or(60.0).recip())
    }

    fn play(&mut self) -> Result {
        self.frame(0.0)?;
        if self.arguments.control {
            return super::control::serve(self);
        }
        while !self.outputs.is_last(self.engine) && !self.engine.halted.get() {
            self.watch.iter_mut().for_each(Watch::poll);
            self.next_frame()?;
        }
        Ok(())
    }
}

fn open_renderer(backend: Backend, adapter: &str, needs_pixels: bool) -> Result<Renderer> {
    let open = |backend| Gpu::open_headless(Gpu::instance(backend), adapter);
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
    let loaded = loaded?;
    let engine = loaded.engine;
    engine.use_renderer(renderer??);
    engine.resize(loaded.size.unwrap_or(engine.fit().pixels));
    if arguments.control {
        engine.events.borrow_mut().journal = Some(Vec::new());
    }
    let outputs = Outputs::create(engine, arguments)?;
    let mut headless = Headless { engine, outputs, watch: loaded.begin(arguments)?, arguments };
    let ran = headless.play();
    headless.outputs.finish(engine, ran).map(|()| engine)
}
