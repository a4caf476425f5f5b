//! A running game, whose frames the page asks for.

use copra::Result;
use copra_core::engine::Engine;
use copra_core::window::{LONGEST_SLEEP, LONGEST_STEP, update};
use copra_render::Canvas;
use wasm_bindgen::prelude::*;

use crate::files::PageFiles;
use crate::logging;
use crate::page::{self, Services, from_exception, services, to_exception};
use crate::recording;
use crate::setup::{self, Launch, Loaded};
use crate::window::{GameWindow, Window};

/// How early a frame may run, in seconds, since the browser's times are rounded.
const SLACK: f64 = 0.002;
/// How long frames that are not shown may keep the page busy, in milliseconds.
const LONGEST_BATCH: f64 = 200.0;

#[wasm_bindgen]
pub struct Game {
    pub(crate) engine: &'static Engine,
    pub(crate) files: &'static PageFiles,
    launch: Launch,
    canvas: Canvas,
    window: Window,
    /// The scale of the `@2x` twins or plain files that the page is fetching.
    art_scale: u8,
    /// When the last frame ran, in the page's seconds. None before the first, and after a pause.
    last_frame: Option<f64>,
    /// When the next may run, under a limit on their rate.
    next_frame: f64,
    has_begun: bool,
    is_asleep: bool,
}

/// It must come before any plugin is loaded.
#[wasm_bindgen]
pub fn connect(services: Services) {
    page::connect(services);
    logging::install();
}

/// Loads the plugins, opens the GPU, and starts the game.
#[wasm_bindgen]
pub async fn start(launch: String, canvas: JsValue, window: GameWindow) -> Result<Game, JsError> {
    let started = async {
        let launch = Launch::read(&launch)?;
        let Loaded { engine, files, first_scene, size } = setup::load(&launch)?;
        let canvas = Canvas::open(canvas.unchecked_into(), engine).await?;
        let (window, known) = Window::open(engine, window, size);
        let art_scale = engine.assets.art_scale();
        services().files().fetch_first_twins(art_scale).await.map_err(from_exception)?;
        recording::start(engine, launch.record, launch.fps)?;
        engine.describe_window(known)?;
        engine.begin(first_scene.as_deref())?;
        let (last_frame, next_frame, has_begun, is_asleep) = (None, 0.0, false, false);
        Ok(Game {
            engine,
            files,
            launch,
            canvas,
            window,
            art_scale,
            last_frame,
            next_frame,
            has_begun,
            is_asleep,
        })
    };
    started.await.map_err(to_exception)
}

impl Game {
    fn usual_step(&self) -> f64 {
        self.launch.fps.unwrap_or(60.0).recip()
    }

    fn step(&mut self, seconds: f64) {
        self.window.before_frame(self.engine);
        // Frame 0 lasts no time.
        self.engine.step(if self.has_begun { seconds } else { 0.0 });
        self.has_begun = true;
        self.window.after_frame(self.engine);
        if update(&mut self.art_scale, self.engine.assets.art_scale()) {
            services().files().set_scale(self.art_scale);
        }
    }

    /// For a run of a given length: runs frames as fast as they go, and shows the last of them.
    fn run_batch(&mut self) -> Result {
        let began = page::now();
        loop {
            self.step(self.usual_step());
            if self.is_over() || page::now() - began > LONGEST_BATCH {
                return self.canvas.draw(true);
            }
            self.canvas.graphics().render(None, true)?;
        }
    }

    /// Gives the seconds for which the page may sleep afterwards.
    fn run_frame(&mut self, now: f64) -> Result<f64> {
        let engine = self.engine;
        let mut passed = self.last_frame.replace(now).map_or(self.usual_step(), |last| now - last);
        if std::mem::take(&mut self.is_asleep) && passed > 2.0 * self.usual_step() {
            // The time that was slept gets a frame of its own, so that what the input starts does not jump.
            engine.step((passed - self.usual_step()).min(LONGEST_SLEEP));
            self.canvas.graphics().render(None, true)?;
            passed = self.usual_step();
        }
        self.step(self.launch.fps.map_or(passed.clamp(0.0, LONGEST_STEP), f64::recip));
        self.canvas.draw(true)?;

        // Counting from when the frame was due keeps the rate exact, unless it has fallen behind.
        self.next_frame = (self.next_frame + engine.pause_after_frame(self.launch.fps)).max(now);
        let may_sleep = self.launch.fps.is_none() && !engine.tape.is_replaying();
        let sleep = if may_sleep { engine.sleep_time() } else { 0.0 };
        self.is_asleep = sleep > 0.0;
        Ok(sleep)
    }
}

#[wasm_bindgen]
impl Game {
    /// Runs and shows a frame if one is due at this time, in milliseconds. Gives the seconds for
    /// which the page may sleep, unless input comes.
    pub fn frame(&mut self, time: f64) -> Result<f64, JsError> {
        let now = time / 1e3;
        let sleep = if self.canvas.is_lost() {
            // The player cannot see, so the game waits.
            self.pause();
            self.canvas.draw(false).map(|()| 0.0)
        } else if self.launch.frames.is_some() {
            self.run_batch().map(|()| 0.0)
        } else if now + SLACK < self.next_frame {
            Ok(0.0)
        } else {
            self.run_frame(now)
        };
        sleep.map_err(to_exception)
    }

    /// A promise of the last frame's RGBA bytes.
    pub fn screenshot(&self) -> JsValue {
        let reading = self.canvas.pixels();
        let promise = wasm_bindgen_futures::future_to_promise(async {
            let (mut pixels, _) = reading.await.map_err(to_exception)?;
            pixels.iter_mut().skip(3).step_by(4).for_each(|alpha| *alpha = u8::MAX);
            Ok(pixels.into())
        });
        promise.into()
    }

    /// Runs a frame that lasts no time, in which the game learns that it has lost the focus. A phone
    /// may end a hidden page without another word.
    pub fn hide(&mut self) -> Result<(), JsError> {
        if !self.has_begun || self.launch.frames.is_some() || self.engine.tape.is_replaying() {
            return Ok(());
        }
        self.step(0.0);
        self.canvas.draw(true).map_err(to_exception)
    }

    /// Has the time until the next frame not count.
    pub fn pause(&mut self) {
        self.last_frame = None;
    }

    #[wasm_bindgen(js_name = frameNumber)]
    pub fn frame_number(&self) -> f64 {
        self.engine.clock.borrow().time.frame as f64
    }

    /// Whether the game has quit or failed, or has had all its frames.
    #[wasm_bindgen(js_name = isOver)]
    pub fn is_over(&self) -> bool {
        let Engine { director, failures, tape, .. } = self.engine;
        let is_done = match self.launch.frames {
            Some(last) => self.frame_number() >= f64::from(last),
            None => tape.replay_has_ended(),
        };
        // Under --watch, the next saved change may mend a failure.
        self.has_begun && is_done
            || director.quitting.get()
            || failures.halted.get() && !self.launch.watching
    }

    /// Ends the run, and gives the error that it ended with, if any.
    pub fn end(&mut self) -> Option<String> {
        let failures = self.engine.failures;
        let halted = failures.halted.get().then(|| failures.last.borrow().clone());
        self.engine.end();
        // A player is not told of the errors that a shipped game went on after.
        let has_failed = failures.has_failed.get() && !self.launch.shipped;
        halted.or(has_failed.then(|| failures.last.borrow().clone()))
    }
}
