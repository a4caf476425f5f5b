//! Asking the system what each key types without modifiers. winit tells that only of a key that is
//! pressed. `read` gives a function from a key to its character.

pub use system::SystemLayout;

#[cfg(target_os = "linux")]
mod system {
    use winit::keyboard::KeyCode;
    use winit::platform::scancode::PhysicalKeyExtScancode;
    use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
    use winit::window::Window;
    use x11rb::connection::Connection;
    use x11rb::protocol::xkb::{self, ConnectionExt as _};
    use x11rb::protocol::xproto::ConnectionExt as _;
    use x11rb::rust_connection::RustConnection;
    use xkeysym::Keysym;

    /// X11's. Wayland sends its keymap only to winit.
    pub struct SystemLayout(RustConnection);

    fn character(symbol: Keysym) -> Option<char> {
        match symbol {
            Keysym::dead_grave => Some('`'),
            Keysym::dead_acute => Some('´'),
            Keysym::dead_circumflex => Some('^'),
            Keysym::dead_tilde => Some('~'),
            Keysym::dead_diaeresis => Some('¨'),
            other => other.key_char(),
        }
    }

    impl SystemLayout {
        pub fn open(window: &Window) -> Option<Self> {
            if matches!(window.window_handle().ok()?.as_raw(), RawWindowHandle::Wayland(_)) {
                return None;
            }
            let (connection, _) = RustConnection::connect(None).ok()?;
            connection.xkb_use_extension(1, 0).ok()?.reply().ok()?;
            Some(Self(connection))
        }

        pub fn read(&self) -> Option<impl Fn(KeyCode) -> Option<char> + use<>> {
            let (first, last) = (self.0.setup().min_keycode, self.0.setup().max_keycode);
            let state = self.0.xkb_get_state(xkb::ID::USE_CORE_KBD.into()).ok()?.reply().ok()?;
            // This table has two columns for each of the first two layouts, and no fixed place for
            // any later one.
            let layout = Some(usize::from(u8::from(state.group))).filter(|&layout| layout < 2)?;
            let table = self.0.get_keyboard_mapping(first, last - first + 1).ok()?.reply().ok()?;
            // Nothing else reads the connection's notices of new mappings.
            while let Ok(Some(_)) = self.0.poll_for_raw_event() {}
            Some(move |code: KeyCode| {
                let row = (code.to_scancode()? + 8).checked_sub(first.into())? as usize;
                let place = row * usize::from(table.keysyms_per_keycode) + 2 * layout;
                character(Keysym::new(*table.keysyms.get(place)?))
            })
        }
    }
}

#[cfg(windows)]
#[allow(unsafe_code)]
mod system {
    use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
        MAPVK_VK_TO_CHAR, MAPVK_VSC_TO_VK, MapVirtualKeyW,
    };
    use winit::keyboard::KeyCode;
    use winit::platform::scancode::PhysicalKeyExtScancode;
    use winit::window::Window;

    pub struct SystemLayout;

    impl SystemLayout {
        pub fn open(_: &Window) -> Option<Self> {
            Some(Self)
        }

        pub fn read(&self) -> Option<fn(KeyCode) -> Option<char>> {
            // Every layout gives the letter keys Latin letters here. The top bit marks a dead key.
            Some(|code| {
                let scancode = code.to_scancode()?;
                // SAFETY: it takes and gives plain numbers, and accepts any.
                let typed = unsafe {
                    MapVirtualKeyW(MapVirtualKeyW(scancode, MAPVK_VSC_TO_VK), MAPVK_VK_TO_CHAR)
                };
                char::from_u32(typed & 0xffff).filter(|&letter| letter != '\0')
            })
        }
    }
}

#[cfg(not(any(target_os = "linux", windows)))]
mod system {
    use winit::keyboard::KeyCode;
    use winit::window::Window;

    pub enum SystemLayout {}

    impl SystemLayout {
        pub fn open(_: &Window) -> Option<Self> {
            None
        }

        pub fn read(&self) -> Option<fn(KeyCode) -> Option<char>> {
            match *self {}
        }
    }
}
