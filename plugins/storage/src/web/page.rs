//! The browser's `localStorage`, through `web.js`.

#![allow(unsafe_code)]

// Those that give a length have a text of that many bytes for `take_text`, or with -1 none.
#[link(wasm_import_module = "web")]
unsafe extern "C" {
    fn get_item(name: *const u8, name_length: usize) -> isize;
    fn set_item(name: *const u8, name_length: usize, text: *const u8, length: usize) -> isize;
    safe fn next_user_files_problem() -> isize;
    fn take_text(buffer: *mut u8);
}

fn text(length: isize) -> Option<String> {
    let mut bytes = vec![0; usize::try_from(length).ok()?];
    // SAFETY: The page has just said that it will write this many bytes.
    unsafe { take_text(bytes.as_mut_ptr()) };
    String::from_utf8(bytes).ok()
}

/// None too if the browser refuses, which a write then tells of.
pub fn get(name: &str) -> Option<String> {
    // SAFETY: The page only reads the name, and only during the call.
    text(unsafe { get_item(name.as_ptr(), name.len()) })
}

/// The error is why the browser refuses.
pub fn set(name: &str, value: &str) -> Result<(), String> {
    // SAFETY: The page only reads these, and only during the call.
    let refusal = unsafe { set_item(name.as_ptr(), name.len(), value.as_ptr(), value.len()) };
    text(refusal).map_or(Ok(()), Err)
}

/// The page stores `user://` files after the game's write has returned, and may then fail.
pub fn user_files_problem() -> Option<String> {
    text(next_user_files_problem())
}
