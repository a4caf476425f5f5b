//! `--trace`: each frame's spans, in the JSON format that Perfetto opens.

use std::path::Path;
use std::time::Duration;

use copra::Result;
use copra_core::engine::Engine;
use copra_core::ids::HOST;
use serde_json::json;

use crate::paths;

/// About 100 MB of file. Later frames are left out.
const MAX_EVENTS: usize = 1_000_000;

pub struct Trace {
    /// By the platform's clock, as spans are.
    began: Duration,
    events: Vec<String>,
}

impl Trace {
    pub fn start(engine: &Engine) -> Self {
        engine.profile.wanted.set(true);
        Self { began: engine.platform.now(), events: Vec::new() }
    }

    pub fn record(&mut self, engine: &Engine, frame_took: Duration) {
        if self.events.len() > MAX_EVENTS {
            return;
        }
        let mut add = |name: &str, category: &str, began: Duration, took: Duration| {
            let [start, length] =
                [began.saturating_sub(self.began), took].map(|time| time.as_nanos() as f64 / 1e3);
            let event = json!({ "name": name, "cat": category, "ph": "X", "ts": start, "dur": length, "pid": 1, "tid": 1 });
            self.events.push(event.to_string());
        };
        add(
            &format!("frame {}", engine.clock.borrow().time.frame),
            "frame",
            engine.platform.now().saturating_sub(frame_took),
            frame_took,
        );
        for span in &*engine.profile.spans.borrow() {
            match span.plugin {
                HOST => add(span.name, "phase", span.began, span.took),
                plugin => add(
                    &format!("{}: {}", engine.plugins.plugin_id(plugin), span.name),
                    "plugin",
                    span.began,
                    span.took,
                ),
            }
        }
    }

    pub fn save(&self, file: &Path) -> Result {
        paths::write_whole(
            file,
            format!("{{\"traceEvents\":[\n{}\n]}}\n", self.events.join(",\n")).as_bytes(),
        )
    }
}
