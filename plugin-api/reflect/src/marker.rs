//! The bytes by which a library tells `copra bundle` what it uses. Released libraries hold them, so
//! their form never changes.

/// One thing that a library uses: [`Self::PREFIX`], an id, `:` and a name, padded with zeros. A
/// name that does not fit is cut short, and then stands for all that begin so.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(transparent)]
pub struct Marker(pub [u8; 96]);

impl Marker {
    /// What every marker begins with.
    pub const PREFIX: &'static str = "\x01copra uses ";
    /// Every library that leaves markers has this one.
    pub const SDK: Self = Self::new("sdk", "");
    /// The library decodes assets from memory, so no file shows which loaders it needs.
    pub const DECODES: Self = Self::new("assets from memory", "");
    /// The library passes names of types as text, which no other marker tells of.
    pub const TYPES_BY_NAME: Self = Self::new("types by name", "");
    /// The library asks about keys or sticks, which may be a gamepad's. It is the marker of the
    /// interface of the plugin that reads gamepads.
    pub const GAMEPAD: Self = Self::new("copra.gamepad/1", "");

    /// The marker of a type or a kind of asset, by its table's id and its name; or of an interface,
    /// by its id and an empty name.
    pub const fn new(id: &str, name: &str) -> Self {
        let parts = [Self::PREFIX, id, ":", name];
        let (mut bytes, mut length, mut part) = ([0; _], 0, 0);
        while part < parts.len() {
            let (text, mut at) = (parts[part].as_bytes(), 0);
            while at < text.len() && length < bytes.len() {
                bytes[length] = text[at];
                (length, at) = (length + 1, at + 1);
            }
            part += 1;
        }
        Self(bytes)
    }
}
