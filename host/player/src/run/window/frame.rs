//! One frame in a window: running it, showing it, and deciding when the next is due.

use std::time::{Duration, Instant};

use copra::Result;
use copra_core::window::{LONGEST_SLEEP, LONGEST_STEP};
use glam::uvec2;
use winit::event_loop::ActiveEventLoop;

use super::{App, HIDDEN_STEP};

impl App<'_> {
    /// Runs a frame, and shows it if `presents`.
    pub(super) fn frame(&mut self, event_loop: &ActiveEventLoop, presents: bool) -> Result {
        let (engine, began) = (self.engine, Instant::now());
        // A window that wakes by itself mostly has the same picture as before, and then keeps it.
        let has_woken = presents && self.asleep_until.is_some() && !self.is_paused;
        let before = self.open.as_ref().filter(|_| has_woken).map(|open| open.graphics.outline());
        self.watch.iter_mut().for_each(|watch| watch.poll());
        let longest =
            self.asleep_until.take().map_or(LONGEST_STEP, |_| LONGEST_SLEEP + LONGEST_STEP);
        let passed =
            self.last_frame.replace(began).map(|last| (began - last).as_secs_f64().min(longest));
        let (is_new, is_replaying) = (!self.is_paused, engine.tape.is_replaying());
        if is_new {
            engine.step(passed.map_or(0.0, |passed| self.arguments.fps.map_or(passed, f64::recip)));
        }
        let stepping = began.elapsed();

        let Some(open) = &mut self.open else { return Ok(()) };
        open.graphics.replace_lost_gpu(|adapter| open.surface.open_gpu(adapter))?;
        open.requests.update(engine, &open.window, event_loop);
        let (size, vsync) = (self.pixels, open.applied.vsync);
        let is_shown = !self.hidden && open.window.is_minimized() != Some(true);
        if before.is_some() {
            open.graphics.render(None, is_new)?;
        }
        let has_uploaded = open.graphics.counts().uploaded_bytes > 0;
        let is_same = !has_uploaded && before == Some(open.graphics.outline());
        let is_first_drawing = is_new && before.is_none();
        let texture = if is_shown && presents && !is_same {
            open.surface.acquire(&open.graphics.renderer().gpu, size, vsync)?
        } else {
            None
        };
        let view = texture.as_ref().map(|texture| texture.texture.create_view(&Default::default()));
        let shown = texture.as_ref().map(|it| uvec2(it.texture.width(), it.texture.height()));
        // The surface may be a step behind or ahead of the window while that is being resized.
        shown.filter(|_| !is_replaying).into_iter().for_each(|it| engine.display.resize(it));
        match &view {
            Some(view) if shown != Some(engine.display.fit().pixels) => {
                let recorded = open.graphics.offscreen()?;
                open.graphics.render(Some(&recorded), is_first_drawing)?;
                open.surface.stretch(&open.graphics.renderer().gpu, &recorded, view)?;
            }
            None if before.is_some() => {}
            _ => open.graphics.render(view.as_ref(), is_first_drawing)?,
        }

        let mut pause = Duration::from_secs_f64(engine.pause_after_frame(self.arguments.fps));
        // Time must pass as it is told to under --fps and in a replay.
        let may_sleep =
            self.arguments.fps.is_none() && self.arguments.frames.is_none() && !is_replaying;
        // A picture that could not be shown is tried again.
        if (may_sleep || !is_new) && presents && (texture.is_some() || !is_shown || is_same) {
            let sleep = if is_new { engine.sleep_time() } else { LONGEST_SLEEP };
            let sleep = Some(sleep).filter(|&seconds| seconds > 0.0);
            self.asleep_until = sleep.map(|seconds| began + Duration::from_secs_f64(seconds));
        }
        match texture {
            Some(texture) => open.surface.present(&open.graphics.renderer().gpu, texture),
            None if presents && !is_same => pause = pause.max(HIDDEN_STEP),
            None => pause = Duration::ZERO,
        }
        // Counting from when the frame was due keeps the rate exact, unless it has fallen behind.
        self.next_frame = (self.next_frame + pause).max(began);
        if is_new {
            self.outputs.record(engine, &open.graphics, began, stepping)?;
        }
        if let Some(size) = self.apply_settings() {
            self.resized(size);
        }
        Ok(())
    }
}
