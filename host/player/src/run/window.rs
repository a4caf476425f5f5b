//! Running in a window.

mod clipboard;
mod display;
mod frame;
mod input;
mod layout;
mod modal_redraws;
mod requests;
mod system_layout;

use std::sync::Arc;
use std::time::{Duration, Instant};

use copra::records::RawInput;
use copra::{Context, Result};
use copra_core::config;
use copra_core::engine::Engine;
use copra_render::{Drivers, Graphics, Renderer};
use glam::{UVec2, Vec2, uvec2, vec2};
use input::Translator;
use layout::Layout;
use modal_redraws::ModalRedraws;
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::{KeyCode, ModifiersState};
use winit::monitor::MonitorHandle;
use winit::window::{Fullscreen, Window, WindowId};

use super::RunArguments;
use super::controller::{Controller, Running};
use super::outputs::Outputs;
use super::start::Loaded;
use super::surface::Surface;
use super::watcher::Watcher;

/// The time between frames while the window is hidden, when vsync does not limit it.
const HIDDEN_STEP: Duration = Duration::from_millis(50);
/// How often a sleeping window looks for changed files and for Ctrl-C.
const POLL_STEP: Duration = Duration::from_millis(100);
/// The logical pixels of a monitor that a window's border and title bar and a task bar may take.
/// winit cannot tell a desktop's work area.
const DESKTOP_MARGIN: Vec2 = vec2(16.0, 96.0);

struct OpenWindow {
    window: Arc<Window>,
    surface: Surface,
    graphics: Graphics,
    /// The settings that the window has been given.
    applied: config::Window,
    requests: requests::Applied,
    input: Translator,
    _redraws: Option<ModalRedraws>,
}

struct App<'a> {
    engine: &'static Engine,
    arguments: &'a RunArguments,
    outputs: Outputs<'a>,
    /// What opening the window needs.
    waiting: Option<(Drivers, Loaded)>,
    watch: Option<Box<dyn Watcher>>,
    controller: Option<Box<dyn Controller>>,
    /// Whether the controller has stopped the frames. The last one is still shown.
    is_paused: bool,
    /// The window's size. The engine's is the same, except in a replay.
    pixels: UVec2,
    open: Option<OpenWindow>,
    last_frame: Option<Instant>,
    next_frame: Instant,
    asleep_until: Option<Instant>,
    hidden: bool,
    result: Result,
}

fn title(engine: &Engine, settings: &config::Window) -> String {
    let names =
        [&*settings.title, &engine.info.game, engine.config.settings.game.scene.file_name()];
    names.into_iter().find(|name| !name.is_empty()).unwrap_or("Copra").to_owned()
}

/// A window's logical size, shrunk in proportion if it would not fit on the monitor.
fn fitted(size: UVec2, monitor: Option<MonitorHandle>) -> LogicalSize<f32> {
    let whole = monitor.map(|monitor| monitor.size().to_logical::<f32>(monitor.scale_factor()));
    let room = whole.map(|whole| vec2(whole.width, whole.height) - DESKTOP_MARGIN);
    // A monitor that gives no size of its own has no room.
    let shrink = room.map(|room| (room / size.as_vec2()).min_element()).filter(|&it| it > 0.0);
    let size = (size.as_vec2() * shrink.unwrap_or(1.0).min(1.0)).round().max(Vec2::ONE);
    LogicalSize::new(size.x, size.y)
}

impl App<'_> {
    fn open(&mut self, event_loop: &ActiveEventLoop, drivers: Drivers, loaded: Loaded) -> Result {
        let (engine, applied) = (self.engine, self.engine.display.window.borrow().clone());
        let monitor =
            event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let size: Size = match loaded.size {
            Some(pixels) => PhysicalSize::new(pixels.x, pixels.y).into(),
            None => fitted(applied.size.unwrap_or(engine.display.fit().pixels), monitor).into(),
        };
        let attributes = Window::default_attributes()
            .with_title(title(engine, &applied))
            .with_inner_size(size)
            .with_resizable(applied.resizable)
            .with_fullscreen(applied.fullscreen.then_some(Fullscreen::Borderless(None)));
        let window =
            Arc::new(event_loop.create_window(attributes).context("cannot open a window")?);
        let mut surface = Surface::new(Arc::clone(&window), drivers);
        let gpu = surface.open_gpu(&engine.config.settings.render.adapter)?;
        let graphics = Graphics::new(engine, Renderer::new(gpu));
        self.resized(window.inner_size());
        loaded
            .size
            .filter(|_| engine.info.replaying)
            .into_iter()
            .for_each(|it| engine.display.resize(it));
        let held = Arc::clone(&window);
        let _redraws = cfg!(windows).then(|| ModalRedraws::start(move || held.request_redraw()));
        let mut input =
            Translator { layout: Layout::new(&window), modifiers: ModifiersState::empty() };
        let mut known = Vec::new();
        if !engine.info.replaying {
            engine.window.clipboard.system.replace(Some(clipboard::open(&window)));
            known.push(RawInput::ScaleFactor { factor: window.scale_factor() as f32 });
            input.layout.ask_system(&mut known);
        }
        let requests = requests::Applied::default();
        self.open =
            Some(OpenWindow { window, surface, graphics, applied, requests, input, _redraws });
        self.watch = loaded.begin(known, self.arguments)?;
        Ok(())
    }

    fn resized(&mut self, size: PhysicalSize<u32>) {
        self.hidden = size.width == 0 || size.height == 0;
        if !self.hidden {
            let largest = self.engine.drawing.borrow().textures.largest_side;
            self.pixels = uvec2(size.width, size.height).min(UVec2::splat(largest));
            if !self.engine.tape.is_replaying() {
                self.engine.display.resize(self.pixels);
            }
        }
    }

    /// Applies the window settings that the game has changed. Returns the new size if it took effect
    /// at once, as on Wayland, because no resize event follows.
    fn apply_settings(&mut self) -> Option<PhysicalSize<u32>> {
        let (engine, OpenWindow { window, applied, .. }) = (self.engine, self.open.as_mut()?);
        let wanted = &*engine.display.window.borrow();
        if wanted == applied {
            return None;
        }
        if wanted.title != applied.title {
            window.set_title(&title(engine, wanted));
        }
        if wanted.resizable != applied.resizable {
            window.set_resizable(wanted.resizable);
        }
        if wanted.fullscreen != applied.fullscreen {
            window.set_fullscreen(wanted.fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        let size = wanted.size.filter(|_| wanted.size != applied.size);
        *applied = wanted.clone();
        size.and_then(|size| window.request_inner_size(fitted(size, window.current_monitor())))
    }

    /// When to run the next frame. It is delayed while a Wayland compositor has not asked for one.
    fn due(&self) -> Instant {
        let awaiting_redraw_since =
            self.open.as_ref().and_then(|open| open.surface.awaiting_redraw_since);
        let delays = [awaiting_redraw_since.map(|since| since + HIDDEN_STEP), self.asleep_until];
        delays.into_iter().flatten().fold(self.next_frame, Instant::max)
    }

    fn run_frame(&mut self, event_loop: &ActiveEventLoop, presents: bool) {
        if self.open.is_some() && !event_loop.exiting() {
            let ran = self.frame(event_loop, presents);
            self.stop_unless_ok(event_loop, ran);
            let is_halted = self.engine.failures.halted.get()
                && self.arguments.frames.is_some()
                && self.watch.is_none();
            if self.outputs.is_last(self.engine) || is_halted {
                event_loop.exit();
            }
        }
    }

    fn frame_if_due(&mut self, event_loop: &ActiveEventLoop) {
        if Instant::now() >= self.due() {
            self.run_frame(event_loop, true);
        }
    }

    /// The time that was slept gets a frame of its own, so that what the input starts does not jump.
    fn wake(&mut self, event_loop: &ActiveEventLoop) {
        if self.asleep_until.is_some() {
            self.run_frame(event_loop, false);
        }
    }

    /// Looks for what ends a sleep without an event of the window's.
    fn has_news(&mut self) -> bool {
        let has_reloaded = self.watch.as_mut().is_some_and(|watch| {
            let before = watch.counts();
            watch.poll();
            watch.counts() != before
        });
        has_reloaded || crate::interrupt::is_requested()
    }

    /// Has the controller answer its requests once frame 0 has run. Gives when to do so again.
    fn poll_controller(&mut self, event_loop: &ActiveEventLoop) -> Option<Instant> {
        let mut controller = self.controller.take_if(|_| self.last_frame.is_some())?;
        let polled = controller.poll(self);
        self.controller = Some(controller);
        let polled = polled.map_err(|error| self.stop_unless_ok(event_loop, Err(error))).ok()?;
        if std::mem::replace(&mut self.is_paused, polled.is_paused) && !polled.is_paused {
            // The pause is no part of the next frame.
            let step = Duration::from_secs_f64(self.arguments.usual_step());
            (self.last_frame, self.asleep_until) = (Instant::now().checked_sub(step), None);
        }
        if polled.has_ended {
            event_loop.exit();
        } else if polled.wakes {
            self.wake(event_loop);
        }
        Some(Instant::now() + polled.interval)
    }

    fn stop_unless_ok(&mut self, event_loop: &ActiveEventLoop, result: Result) {
        if result.is_err() {
            self.result = result;
            event_loop.exit();
        }
    }
}

impl Running for App<'_> {
    fn engine(&self) -> &'static Engine {
        self.engine
    }

    fn graphics(&self) -> Result<&Graphics> {
        Ok(&self.open.as_ref().context("the window is closed")?.graphics)
    }

    fn watcher(&mut self) -> &mut Option<Box<dyn Watcher>> {
        &mut self.watch
    }

    fn step(&mut self, seconds: Option<f64>) -> Result {
        let (began, graphics) = (Instant::now(), self.graphics()?.clone());
        self.engine.step(seconds.unwrap_or(self.arguments.usual_step()));
        let stepping = began.elapsed();
        graphics.render(None, true)?;
        self.outputs.record(self.engine, &graphics, began, stepping)
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some((drivers, loaded)) = self.waiting.take() {
            let opened = self.open(event_loop, drivers, loaded);
            self.stop_unless_ok(event_loop, opened);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = &mut self.open else { return };
        match &event {
            // While the window is being dragged on Windows, `about_to_wait` is never called.
            WindowEvent::RedrawRequested if cfg!(windows) => return self.frame_if_due(event_loop),
            WindowEvent::RedrawRequested if open.surface.awaiting_redraw_since.take().is_some() => {
                return;
            }
            WindowEvent::ModifiersChanged(held) => open.input.modifiers = held.state(),
            _ => {}
        }
        let (engine, modifiers) = (self.engine, open.input.modifiers);
        self.wake(event_loop);
        if let (Some(watch), WindowEvent::KeyboardInput { event: key, .. }) = (&self.watch, &event)
            && modifiers.control_key()
            && key.physical_key == KeyCode::KeyR
            && key.state.is_pressed()
        {
            if !key.repeat {
                watch.start_over();
            }
            return;
        }
        let is_replaying = engine.tape.is_replaying() && !engine.tape.replay_has_ended();
        let asks = engine.display.window.borrow().ask_before_closing
            && !(is_replaying || engine.failures.halted.get());
        match event {
            WindowEvent::CloseRequested if !asks => event_loop.exit(),
            WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Resized(size) => self.resized(size),
            WindowEvent::Occluded(hidden) => self.hidden = hidden,
            _ if !is_replaying && let Some(open) = &mut self.open => {
                let queue = &mut engine.input.borrow_mut().queue;
                open.input.take(event, engine.display.fit(), self.pixels, queue);
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.asleep_until.is_some() && self.has_news() {
            self.wake(event_loop);
        }
        let next_request = self.poll_controller(event_loop);
        self.frame_if_due(event_loop);
        let next_poll = self.asleep_until.map(|_| Instant::now() + POLL_STEP);
        // Requests that came before frame 0 are answered at once.
        let first_request = self.controller.as_ref().map(|_| Instant::now());
        let due = next_poll
            .into_iter()
            .chain(next_request.or(first_request))
            .fold(self.due(), Instant::min);
        event_loop.set_control_flow(ControlFlow::WaitUntil(due));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Some(open) = &self.open {
            let ran = std::mem::replace(&mut self.result, Ok(()));
            self.result = self.outputs.finish(self.engine, &open.graphics, ran);
        }
        // These must go while the connection to the display is still there.
        self.engine.window.clipboard.system.take();
        self.open = None;
    }
}

pub fn run(
    backend: config::Backend,
    load: impl FnOnce() -> Result<Loaded>,
    arguments: &RunArguments,
) -> Result<&'static Engine> {
    let (event_loop, drivers, mut loaded) = display::connect(backend, load)?;
    let (engine, controller) = (loaded.engine, loaded.controller.take());
    let mut app = App {
        engine,
        arguments,
        outputs: Outputs::create(engine, arguments)?,
        waiting: Some((drivers, loaded)),
        watch: None,
        controller,
        is_paused: false,
        pixels: engine.display.fit().pixels,
        open: None,
        last_frame: None,
        next_frame: Instant::now(),
        asleep_until: None,
        hidden: false,
        result: Ok(()),
    };
    event_loop.run_app(&mut app).context("the window failed")?;
    app.result.map(|()| engine)
}
