//! Taking things from outside the run, in a way that a replay can repeat.

use copra_reflect::records::Outside;
use copra_reflect::{Context, Encoder, Error, Property, Result, Wire};

use crate::Cx;

impl Cx {
    /// Asks the world outside the run, such as the clock, a device or a server, in a way that can
    /// be replayed. `--record` notes what `ask` gives, an error too. A replay of that gives the
    /// same at the same point, and does not call `ask`. `None` takes no room in a recording, so it
    /// suits something that is polled.
    #[track_caller]
    pub fn from_outside<T: Property>(
        &self,
        name: impl AsRef<str>,
        ask: impl FnOnce() -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let name = name.as_ref();
        let app = &self.api().app;
        let replayed = self.runtime.with_buffer(|out| {
            (app.replay)(self.host(), name.into(), out).then(|| Wire::new(out).decode())
        });
        match replayed.transpose()? {
            Some(Some(Outside { error: Some(error), .. })) => return Err(Error::new(error)),
            Some(Some(Outside { value, .. })) => {
                return value.to().map(Some).context(format!("\"{name}\" in the recording"));
            }
            Some(None) => return Ok(None),
            None => {}
        }
        let answer = ask();
        self.runtime.with_buffer(|buffer| {
            let out = &mut Encoder::new(buffer);
            match &answer {
                Ok(None) => out.nil(),
                Ok(Some(value)) => out.record(|out| out.entry("value", value)),
                Err(error) => out.record(|out| out.entry("error", &error.to_string())),
            }
            (app.record)(self.host(), name.into(), buffer.as_rslice());
        });
        answer
    }
}
