//! What the window's part needs of the other parts: taking its input, and knowing when to sleep.

use copra::records::{CloseRequested, CursorShape, KeyboardLayoutChanged, RawInput};
use copra::{Property, Result, Value};
use copra_abi::NodeId;

use super::Engine;
use crate::ids::HOST;

/// A recording has a table as readable JSON only if its keys are in JSON's order.
fn with_sorted_keys(input: &RawInput) -> Value {
    let mut entries = input.to_value().entries().to_vec();
    entries.sort_by(|a, b| a.0.cmp(&b.0));
    Value::Record(entries)
}

impl Engine {
    /// Takes what is known of the window before the game starts: its scale factor, its safe area
    /// and the keyboard's layout. A replay takes those of the recording.
    pub fn describe_window(&self, inputs: Vec<RawInput>) -> Result {
        let list = Value::List(inputs.iter().map(with_sorted_keys).collect());
        let given = || Ok(if inputs.is_empty() { Value::Nil } else { list });
        let inputs: Option<Vec<RawInput>> = self.tape.pass_answer("window.start", given)?.to()?;
        for raw in inputs.into_iter().flatten().filter_map(|raw| self.take_window_input(raw)) {
            self.input.borrow_mut().take(self.screen(), raw);
        }
        Ok(())
    }

    /// Takes a piece of input if it concerns the window, and otherwise gives it back.
    pub(super) fn take_window_input(&self, raw: RawInput) -> Option<RawInput> {
        self.window.sleep.note_activity();
        let mut taken = Ok(());
        match raw {
            RawInput::Preedit { text, cursor } => {
                // The end of composing must arrive even in a transition.
                if text.is_empty() || !self.input.borrow().held_back {
                    self.window.preedit(&text, cursor);
                }
            }
            RawInput::Close => self.close(),
            RawInput::DropFile { path } => self.window.dropped.add(path),
            RawInput::ScaleFactor { factor } => taken = self.window.set_scale_factor(factor),
            RawInput::Fullscreen { on } => self.window.note_fullscreen(on),
            RawInput::SafeArea { insets } => {
                taken = self.window.change(|settings| {
                    settings.safe_insets = insets;
                    Ok(())
                })
            }
            other => return Some(other),
        }
        taken.unwrap_or_else(|error| self.failures.report(HOST, error));
        None
    }

    fn close(&self) {
        let (asks, failures) = (self.display.window.borrow().ask_before_closing, &self.failures);
        let failures_before = failures.count.get();
        if asks {
            self.events.announce(NodeId::NONE, &CloseRequested::default());
            self.dispatcher.deliver_events();
        }
        // A game whose handler fails must not trap its player.
        if !asks || failures.count.get() > failures_before {
            self.director.quitting.set(true);
        }
    }

    /// After a frame's input: sends one event for all the keys that have new names.
    pub(super) fn announce_new_key_names(&self) {
        if std::mem::take(&mut self.input.borrow_mut().keyboard.has_new_names) {
            self.events.announce(NodeId::NONE, &KeyboardLayoutChanged::default());
            self.dispatcher.deliver_events();
        }
    }

    pub(super) fn follow_reloaded_window_images(&self) {
        for slot in [&self.window.icon, &self.window.cursor_image] {
            slot.follow_reload().unwrap_or_else(|error| self.failures.report(HOST, error));
        }
    }

    /// The cursor's shape, unless it is an image.
    pub fn cursor(&self) -> CursorShape {
        self.window.cursor_on(self.input.borrow().pointers.node_of_mouse())
    }

    /// After a frame: the least seconds from its start to the next one's. `fps` is that of `--fps`.
    pub fn pause_after_frame(&self, fps: Option<f64>) -> f64 {
        if self.tape.is_replaying() {
            return self.clock.borrow().time.unscaled_delta;
        }
        let limit = f64::from(self.display.window.borrow().frame_rate);
        fps.or((limit > 0.0).then_some(limit)).map_or(0.0, f64::recip)
    }

    /// After a frame has been drawn: how many seconds may pass before the next, unless input comes.
    pub fn sleep_time(&self) -> f64 {
        if !self.display.window.borrow().sleep_when_idle {
            return 0.0;
        }
        // What moves in fixed steps may stand still in the frames between them.
        let allowed = self.window.sleep.allowed(3.0 * self.clock.borrow().time.fixed_delta);
        let director = self.director.state.borrow();
        if allowed == 0.0
            || director.is_changing_scenes()
            || self.input.borrow().is_in_use()
            || self.events.has_waiting()
            || self.assets.is_loading()
        {
            return 0.0;
        }
        match director.speed() {
            0.0 => allowed,
            speed => allowed.min(self.actions.borrow().time_at_rest(&self.scene.borrow()) / speed),
        }
    }
}
