//! The browser's languages, through `web.js`.

#![allow(unsafe_code)]

#[link(wasm_import_module = "web")]
unsafe extern "C" {
    fn language(index: usize, buffer: *mut u8, capacity: usize) -> usize;
}

/// The favourite first.
pub fn get_locales() -> impl Iterator<Item = String> {
    (0..).map_while(|index| {
        let mut tag = [0; 64];
        // SAFETY: The page writes at most that many bytes, and only during the call.
        let length = unsafe { language(index, tag.as_mut_ptr(), tag.len()) };
        (length > 0).then(|| String::from_utf8_lossy(&tag[..length]).into_owned())
    })
}
