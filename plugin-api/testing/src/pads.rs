//! Gamepads for a test to play with.

use serde_json::json;

use crate::Session;

impl Session {
    /// Queues the plugging in of a gamepad. Pads are numbered from 1.
    #[track_caller]
    pub fn connect_pad(&mut self, pad: u8, name: &str) -> &mut Self {
        self.input(json!({ "type": "pad_added", "pad": pad, "name": name }))
    }

    /// Queues the unplugging of a gamepad.
    #[track_caller]
    pub fn disconnect_pad(&mut self, pad: u8) -> &mut Self {
        self.input(json!({ "type": "pad_removed", "pad": pad }))
    }

    /// Queues a button of one gamepad, such as `pad_south`, going down or up.
    #[track_caller]
    pub fn pad_key(&mut self, pad: u8, key: &str, down: bool) -> &mut Self {
        self.input(json!({ "type": "pad_key", "pad": pad, "key": key, "down": down }))
    }

    /// Presses and releases a button of one gamepad, which takes two frames.
    #[track_caller]
    pub fn tap_pad(&mut self, pad: u8, key: &str) -> &mut Self {
        self.pad_key(pad, key, true).step(1).pad_key(pad, key, false).step(1)
    }

    /// Queues a move of one gamepad's sticks and its two triggers. No dead zone is applied.
    #[track_caller]
    pub fn pad_axes(
        &mut self,
        pad: u8,
        left_stick: [f64; 2],
        right_stick: [f64; 2],
        triggers: [f64; 2],
    ) -> &mut Self {
        self.input(json!({
            "type": "pad_axes",
            "pad": pad,
            "left_stick": left_stick,
            "right_stick": right_stick,
            "triggers": triggers,
        }))
    }

    /// How hard a gamepad's heavy and light motors are running, from 0 to 1.
    #[track_caller]
    pub fn rumble(&mut self, pad: u8) -> [f64; 2] {
        let counts = self.request(&json!({ "type": "counts" }));
        let level = |motor| counts[format!("input.pad_{pad}_{motor}")].as_f64().unwrap_or(0.0);
        ["strong", "weak"].map(level)
    }
}
