//! What a window manager or a file manager would do on the test's X server.

use copra_testing::Xvfb;
use x11rb::CURRENT_TIME;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xfixes::ConnectionExt as _;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt as _, EventMask, PropMode, SELECTION_NOTIFY_EVENT,
    SelectionNotifyEvent, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use crate::eventually;

pub struct OtherClient {
    server: RustConnection,
    /// The game's.
    window: u32,
}

impl OtherClient {
    pub fn new(screen: &Xvfb, window: &str) -> Self {
        let (server, _) = RustConnection::connect(Some(screen.display())).unwrap();
        server.xfixes_query_version(4, 0).unwrap().reply().unwrap();
        Self { server, window: window.parse().unwrap() }
    }

    fn atom(&self, name: &str) -> u32 {
        self.server.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom
    }

    fn send(&self, kind: &str, data: [u32; 5]) {
        let message = ClientMessageEvent::new(32, self.window, self.atom(kind), data);
        self.server
            .send_event(false, self.window, EventMask::NO_EVENT, message)
            .unwrap()
            .check()
            .unwrap();
    }

    pub fn press_close_button(&self) {
        self.send("WM_PROTOCOLS", [self.atom("WM_DELETE_WINDOW"), 0, 0, 0, 0]);
    }

    /// Drops files by the XDND protocol.
    pub fn drop_files(&self, uris: &str) {
        let (server, own) = (&self.server, self.server.generate_id().unwrap());
        let root = server.setup().roots[0].root;
        server
            .create_window(
                0,
                own,
                root,
                0,
                0,
                1,
                1,
                0,
                WindowClass::INPUT_ONLY,
                0,
                &Default::default(),
            )
            .unwrap();
        server.set_selection_owner(own, self.atom("XdndSelection"), CURRENT_TIME).unwrap();
        self.send("XdndEnter", [own, 5 << 24, self.atom("text/uri-list"), 0, 0]);
        self.send("XdndPosition", [own, 0, 0, CURRENT_TIME, self.atom("XdndActionCopy")]);
        let asked =
            eventually("a request for the files", || match server.poll_for_event().unwrap()? {
                Event::SelectionRequest(asked) => Some(asked),
                _ => None,
            });
        let (requestor, property, target) = (asked.requestor, asked.property, asked.target);
        server
            .change_property8(PropMode::REPLACE, requestor, property, target, uris.as_bytes())
            .unwrap();
        let answer = SelectionNotifyEvent {
            response_type: SELECTION_NOTIFY_EVENT,
            sequence: 0,
            time: asked.time,
            selection: asked.selection,
            requestor,
            target,
            property,
        };
        server.send_event(false, requestor, EventMask::NO_EVENT, answer).unwrap();
        self.send("XdndDrop", [own, 0, CURRENT_TIME, 0, 0]);
    }

    /// The width, the height and then the ARGB pixels; nothing if there is no icon.
    pub fn icon(&self) -> Vec<u32> {
        let icon = self.atom("_NET_WM_ICON");
        let found = self.server.get_property(false, self.window, icon, AtomEnum::CARDINAL, 0, 9999);
        found.unwrap().reply().unwrap().value32().into_iter().flatten().collect()
    }

    /// The cursor's size and hotspot, and its ARGB pixels.
    pub fn cursor(&self) -> ([u16; 4], Vec<u32>) {
        let cursor = self.server.xfixes_get_cursor_image().unwrap().reply().unwrap();
        ([cursor.width, cursor.height, cursor.xhot, cursor.yhot], cursor.cursor_image)
    }
}
