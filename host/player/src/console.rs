//! Output from a program with no console of its own, such as a standalone game on Windows. On other
//! systems these functions do nothing.

#![allow(unsafe_code)]

/// Attaches to the console that the program was started from, if there is one.
pub fn attach() {
    #[cfg(windows)]
    {
        const ATTACH_PARENT_PROCESS: u32 = u32::MAX;
        // SAFETY: this is the system's declaration. The call only fails if there is a console already.
        #[link(name = "kernel32")]
        unsafe extern "system" {
            safe fn AttachConsole(process: u32) -> i32;
        }
        AttachConsole(ATTACH_PARENT_PROCESS);
    }
}

/// Shows a fatal error in a message box, if there is no standard error.
#[cfg_attr(not(windows), allow(unused_variables))]
pub fn show_if_unseen(message: &str) {
    #[cfg(windows)]
    {
        use std::os::windows::io::{AsRawHandle, RawHandle};

        const MB_ICONERROR: u32 = 16;
        #[link(name = "user32")]
        unsafe extern "system" {
            fn MessageBoxW(
                owner: RawHandle,
                text: *const u16,
                title: *const u16,
                style: u32,
            ) -> i32;
        }
        if std::io::stderr().as_raw_handle().is_null() {
            let text: Vec<_> = message.encode_utf16().chain([0]).collect();
            // SAFETY: the text ends with a zero, and the owner and the title may be null.
            unsafe {
                MessageBoxW(std::ptr::null_mut(), text.as_ptr(), std::ptr::null(), MB_ICONERROR)
            };
        }
    }
}
