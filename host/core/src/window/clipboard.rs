//! The clipboard: the system's if there is one, and otherwise one in memory.

use std::cell::RefCell;

use copra::{Result, Value};

use crate::replay::Tape;

pub trait SystemClipboard {
    /// Empty if it holds no text.
    fn read(&mut self) -> Result<String>;

    fn write(&mut self, text: &str) -> Result;
}

pub struct Clipboard {
    tape: &'static Tape,
    /// A replay has none, so that it leaves the player's alone.
    pub system: RefCell<Option<Box<dyn SystemClipboard>>>,
    /// What was last written. It also serves when the system's fails.
    pub in_memory: RefCell<String>,
}

impl Clipboard {
    pub fn new(tape: &'static Tape) -> Self {
        Self { tape, system: RefCell::default(), in_memory: RefCell::default() }
    }

    fn with_system<T>(
        &self,
        body: impl FnOnce(&mut dyn SystemClipboard) -> Result<T>,
    ) -> Option<T> {
        let done = body(&mut **self.system.borrow_mut().as_mut()?);
        done.inspect_err(|error| log::warn!("cannot use the system's clipboard: {error}")).ok()
    }

    pub fn read(&self) -> Result<String> {
        let read = || {
            let text = self.with_system(|system| system.read());
            Ok(Value::Text(text.unwrap_or_else(|| self.in_memory.borrow().clone())))
        };
        self.tape.pass_answer("window.clipboard", read)?.to()
    }

    pub fn write(&self, text: &str) {
        text.clone_into(&mut self.in_memory.borrow_mut());
        self.with_system(|system| system.write(text));
    }
}
