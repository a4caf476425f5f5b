//! The files that a run writes, and the picture that it draws when there is no window.

use std::path::Path;
use std::time::{Duration, Instant};

use copra::Result;
use copra_core::engine::Engine;
use copra_render::Graphics;

use super::trace::Trace;
use super::{RunArguments, dump};
use crate::line_file::LineFile;
use crate::paths;

pub struct Outputs<'a> {
    arguments: &'a RunArguments,
    dump: Option<LineFile>,
    stats: Option<LineFile>,
    trace: Option<Trace>,
}

/// Draws the current frame again, and saves it.
pub fn screenshot(graphics: &Graphics, file: &Path) -> Result {
    let (pixels, size) = graphics.pixels()?;
    let opaque: Vec<u8> = pixels.as_chunks().0.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, size.x, size.y);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header()?.write_image_data(&opaque)?;
    paths::write_whole(file, &png)
}

impl<'a> Outputs<'a> {
    pub fn create(engine: &Engine, arguments: &'a RunArguments) -> Result<Self> {
        let [dump, stats] = [&arguments.dump, &arguments.stats]
            .map(|path| path.as_deref().map(LineFile::create).transpose());
        let trace = arguments.trace.is_some().then(|| Trace::start(engine));
        Ok(Self { arguments, dump: dump?, stats: stats?, trace })
    }

    /// Writes the lines of a frame that has been drawn. It began at `began`, and took `stepping`
    /// before it could be drawn.
    pub fn record(
        &mut self,
        engine: &Engine,
        graphics: &Graphics,
        began: Instant,
        stepping: Duration,
    ) -> Result {
        if let Some(stats) = &mut self.stats {
            graphics.renderer().gpu.wait()?;
            let milliseconds = began.elapsed().as_secs_f64() * 1e3;
            let mut line = dump::counts(engine, graphics.counts());
            line["ms"] = milliseconds.into();
            line["step_ms"] = (stepping.as_secs_f64() * 1e3).into();
            stats.write(&format!("{line}\n"))?;
        }
        self.trace.iter_mut().for_each(|trace| trace.record(engine, began.elapsed()));
        self.dump.iter_mut().try_for_each(|dump| dump.write(&format!("{}\n", dump::frame(engine))))
    }

    pub fn is_last(&self, engine: &Engine) -> bool {
        let is_done = match self.arguments.frames {
            Some(last) => engine.clock.borrow().time.frame >= last,
            None => engine.tape.replay_has_ended() && !self.arguments.control,
        };
        is_done || engine.director.quitting.get() || crate::interrupt::is_requested()
    }

    /// Saves the screenshot if one was asked for, and ends the run whether or not it succeeded.
    pub fn finish(&mut self, engine: &Engine, graphics: &Graphics, ran: Result) -> Result {
        let file = self.arguments.screenshot.as_deref();
        let ran = ran.and_then(|()| file.map_or(Ok(()), |file| screenshot(graphics, file)));
        engine.end();
        let traced = self.trace.as_ref().zip(self.arguments.trace.as_deref());
        let ran = ran.and(traced.map_or(Ok(()), |(trace, file)| trace.save(file)));
        // A driver may crash if the process ends in the middle of its work.
        ran.and(graphics.renderer().gpu.wait())
    }
}
