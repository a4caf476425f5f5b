//! The browser's kind of device, through `web.js`.

#![allow(unsafe_code)]

#[link(wasm_import_module = "web")]
unsafe extern "C" {
    /// Whether the device's main pointer is a finger.
    pub safe fn is_touch_screen() -> bool;
}
