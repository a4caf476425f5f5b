//! The game's window, which is a canvas in a page. `page/window` is its other half.

mod input;
mod page;
mod requests;

use copra::records::RawInput;
use copra::{Error, Result};
use copra_core::engine::Engine;
use copra_core::window::SystemClipboard;
use glam::UVec2;
use input::Translator;
pub use page::GameWindow;

pub struct Window {
    page: GameWindow,
    input: Translator,
    requests: requests::Applied,
    has_had_input: bool,
}

struct PageClipboard(GameWindow);

impl SystemClipboard for PageClipboard {
    fn read(&mut self) -> Result<String> {
        Ok(self.0.read_clipboard())
    }

    fn write(&mut self, text: &str) -> Result {
        self.0.write_clipboard(text);
        Ok(())
    }
}

fn read_dropped(page: &GameWindow, path: &str) -> Result<Vec<u8>> {
    match page.dropped_problem(path) {
        Some(why) => Err(Error::new(format!("{path}: {why}"))),
        None => Ok(page.read_dropped(path)),
    }
}

/// Until a replay ends, the mouse and the keyboard are the viewer's.
fn is_replaying(engine: &Engine) -> bool {
    engine.tape.is_replaying() && !engine.tape.replay_has_ended()
}

impl Window {
    /// Gives the engine the canvas's size, or else a size that the canvas shows between bars. The
    /// renderer must be open, since it limits the size. The list is for [`Engine::describe_window`].
    pub fn open(
        engine: &'static Engine,
        page: GameWindow,
        fixed_size: Option<UVec2>,
    ) -> (Self, Vec<RawInput>) {
        if let Some(pixels) = fixed_size {
            page.keep_shape();
            engine.display.resize(pixels);
        }
        let mut input = Translator::new(fixed_size.is_none());
        let mut known = Vec::new();
        while let Some(report) = page.take_report() {
            input.take(engine, &report, &mut known);
        }
        // What the player pressed while the game was loading was not meant for it.
        known.retain(|it| {
            use RawInput::{KeyLayout, Modifiers, SafeArea, ScaleFactor};
            matches!(it, KeyLayout { .. } | Modifiers(_) | SafeArea { .. } | ScaleFactor { .. })
        });
        if engine.info.replaying {
            known.clear();
        } else {
            engine.window.clipboard.system.replace(Some(Box::new(PageClipboard(page.clone()))));
        }
        let files = page.clone();
        engine.window.dropped.reader.replace(Some(Box::new(move |it| read_dropped(&files, it))));
        let requests = requests::Applied::new(engine);
        (Self { page, input, requests, has_had_input: false }, known)
    }

    /// Passes the size and the input on to the engine.
    pub fn before_frame(&mut self, engine: &Engine) {
        while let Some(report) = self.page.take_report() {
            if !is_replaying(engine) {
                self.has_had_input = true;
                let queue = &mut engine.input.borrow_mut().queue;
                self.input.take(engine, &report, queue);
                // The game may answer by asking for full screen again, which must count as a change.
                if let Some(&RawInput::Fullscreen { on }) = queue.last() {
                    self.requests.is_fullscreen = on;
                }
            }
        }
    }

    /// Carries out what the game has asked of its window.
    pub fn after_frame(&mut self, engine: &Engine) {
        self.requests.update_tab(engine, &self.page);
        if !is_replaying(engine) {
            self.requests.update_controls(engine, &self.page);
        }
        if std::mem::take(&mut self.has_had_input) {
            self.page.after_input();
        }
    }
}
