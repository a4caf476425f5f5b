//! The recording of a run, which the page keeps. `page/recording.ts` has the other side.

use copra::Result;
use copra_core::engine::Engine;
use copra_core::replay::RecordingStore;
use copra_core::window::recording_name;
use wasm_bindgen::prelude::*;

use crate::page::{from_exception, services};

#[wasm_bindgen]
extern "C" {
    type HasRecording;

    #[wasm_bindgen(method, getter)]
    fn recording(this: &HasRecording) -> Recording;

    type Recording;

    #[wasm_bindgen(method)]
    fn start(this: &Recording, name: &str);
    #[wasm_bindgen(method, catch, js_name = append)]
    fn append_line(this: &Recording, line: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch)]
    fn download(this: &Recording, length: f64, ending: &str) -> Result<String, JsValue>;
}

/// Records the run: fully if `--record` was given, and otherwise if the config or the player asks.
pub fn start(engine: &Engine, is_full: bool, fps: Option<f64>) -> Result {
    let open = || -> Box<dyn RecordingStore> {
        let recording = services().unchecked_into::<HasRecording>().recording();
        recording.start(&recording_name(&engine.info.game));
        Box::new(recording)
    };
    match is_full {
        true => engine.record_fully(open(), fps)?,
        false => engine.record_for_player(|| Ok(open())),
    }
    Ok(())
}

impl RecordingStore for Recording {
    fn append(&mut self, line: &str) -> Result {
        self.append_line(line).map_err(from_exception)
    }

    fn hand_over(&mut self, _: &str, length: u64, ending: &str) -> Result<String> {
        self.download(length as f64, ending).map_err(from_exception)
    }
}
