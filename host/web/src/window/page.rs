//! The page's side of the window, as `page/window/window.ts` and `reports.ts` declare it.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type GameWindow;

    #[wasm_bindgen(method, js_name = takeReport)]
    pub fn take_report(this: &GameWindow) -> Option<Report>;
    #[wasm_bindgen(method, js_name = afterInput)]
    pub fn after_input(this: &GameWindow);
    #[wasm_bindgen(method, js_name = keepShape)]
    pub fn keep_shape(this: &GameWindow);
    #[wasm_bindgen(method, js_name = setTitle)]
    pub fn set_title(this: &GameWindow, title: &str);
    #[wasm_bindgen(method, js_name = setIcon)]
    pub fn set_icon(this: &GameWindow, pixels: &[u8], width: u32);
    #[wasm_bindgen(method, js_name = setCursor)]
    pub fn set_cursor(this: &GameWindow, shape: &str);
    #[wasm_bindgen(method, js_name = setCursorImage)]
    pub fn set_cursor_image(this: &GameWindow, pixels: &[u8], width: u32, x: u32, y: u32);
    #[wasm_bindgen(method, js_name = setFullscreen)]
    pub fn set_fullscreen(this: &GameWindow, on: bool);
    #[wasm_bindgen(method, js_name = askBeforeClosing)]
    pub fn ask_before_closing(this: &GameWindow, asks: bool);
    #[wasm_bindgen(method, js_name = startTyping)]
    pub fn start_typing(this: &GameWindow, kind: &str, is_new: bool, x: f32, y: f32, height: f32);
    #[wasm_bindgen(method, js_name = stopTyping)]
    pub fn stop_typing(this: &GameWindow);
    #[wasm_bindgen(method, js_name = readClipboard)]
    pub fn read_clipboard(this: &GameWindow) -> String;
    #[wasm_bindgen(method, js_name = writeClipboard)]
    pub fn write_clipboard(this: &GameWindow, text: &str);
    #[wasm_bindgen(method, js_name = droppedProblem)]
    pub fn dropped_problem(this: &GameWindow, path: &str) -> Option<String>;
    #[wasm_bindgen(method, js_name = readDropped)]
    pub fn read_dropped(this: &GameWindow, path: &str) -> Vec<u8>;

    pub type Report;

    #[wasm_bindgen(method, indexing_getter)]
    pub fn text(this: &Report, field: &str) -> String;
    #[wasm_bindgen(method, indexing_getter)]
    pub fn number(this: &Report, field: &str) -> f64;
    #[wasm_bindgen(method, indexing_getter)]
    pub fn flag(this: &Report, field: &str) -> bool;
}
