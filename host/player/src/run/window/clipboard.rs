//! The system's clipboard.

use copra::Result;
use copra_core::window::SystemClipboard;
use winit::window::Window;

/// It must be dropped before the event loop is.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
pub fn open(window: &Window) -> Box<dyn SystemClipboard> {
    #[cfg(target_os = "linux")]
    if let Some(clipboard) = wayland::open(window) {
        return Box::new(clipboard);
    }
    Box::new(Desktop(None))
}

/// That of X11, Windows or macOS. On X11 it takes a connection and a thread, so it is opened only
/// when it is first used.
struct Desktop(Option<arboard::Clipboard>);

impl Desktop {
    fn opened(&mut self) -> Result<&mut arboard::Clipboard> {
        Ok(match &mut self.0 {
            Some(opened) => opened,
            closed => closed.insert(arboard::Clipboard::new()?),
        })
    }
}

impl SystemClipboard for Desktop {
    fn read(&mut self) -> Result<String> {
        use arboard::Error::{ContentNotAvailable, ConversionFailure};
        match self.opened()?.get_text() {
            Err(ContentNotAvailable | ConversionFailure) => Ok(String::new()),
            text => Ok(text?),
        }
    }

    fn write(&mut self, text: &str) -> Result {
        Ok(self.opened()?.set_text(text)?)
    }
}

/// Wayland gives the clipboard only to the client that has the focus, so this shares the window's
/// connection.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
mod wayland {
    use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

    use super::{Result, SystemClipboard, Window};

    pub struct Wayland(smithay_clipboard::Clipboard);

    pub fn open(window: &Window) -> Option<Wayland> {
        let RawDisplayHandle::Wayland(handle) = window.display_handle().ok()?.as_raw() else {
            return None;
        };
        // SAFETY: the display is the event loop's, and the clipboard is dropped in the loop's last
        // callback.
        Some(Wayland(unsafe { smithay_clipboard::Clipboard::new(handle.display.as_ptr()) }))
    }

    impl SystemClipboard for Wayland {
        fn read(&mut self) -> Result<String> {
            // An empty clipboard is an error like any other.
            Ok(self.0.load().inspect_err(|why| log::debug!("clipboard: {why}")).unwrap_or_default())
        }

        fn write(&mut self, text: &str) -> Result {
            self.0.store(text);
            Ok(())
        }
    }
}
