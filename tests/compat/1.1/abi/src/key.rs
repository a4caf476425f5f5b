//! Keys and buttons, and their names in files.

use abi_stable::StableAbi;

/// A key, a mouse button or a gamepad button. Keys are places on the keyboard, named after the US
/// layout and numbered as in USB HID. A touch also counts as [`Key::MOUSE_LEFT`].
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, StableAbi)]
pub struct Key(pub u32);

macro_rules! keys {
    ($($key:ident = $code:literal $name:literal,)*) => {
        impl Key {
            $(#[doc = concat!("`", $name, "` in files.")] pub const $key: Self = Self($code);)*

            /// Every key with its name.
            pub const NAMED: &[(Self, &str)] = &[$((Self::$key, $name)),*];
        }
    };
}

keys! {
    NONE = 0 "none",
    A = 4 "a", B = 5 "b", C = 6 "c", D = 7 "d", E = 8 "e", F = 9 "f", G = 10 "g", H = 11 "h",
    I = 12 "i", J = 13 "j", K = 14 "k", L = 15 "l", M = 16 "m", N = 17 "n", O = 18 "o", P = 19 "p",
    Q = 20 "q", R = 21 "r", S = 22 "s", T = 23 "t", U = 24 "u", V = 25 "v", W = 26 "w", X = 27 "x",
    Y = 28 "y", Z = 29 "z", DIGIT_1 = 30 "1", DIGIT_2 = 31 "2", DIGIT_3 = 32 "3", DIGIT_4 = 33 "4",
    DIGIT_5 = 34 "5", DIGIT_6 = 35 "6", DIGIT_7 = 36 "7", DIGIT_8 = 37 "8", DIGIT_9 = 38 "9",
    DIGIT_0 = 39 "0", ENTER = 40 "enter", ESCAPE = 41 "escape", BACKSPACE = 42 "backspace",
    TAB = 43 "tab", SPACE = 44 "space", MINUS = 45 "minus", EQUAL = 46 "equal",
    LEFT_BRACKET = 47 "left_bracket", RIGHT_BRACKET = 48 "right_bracket",
    BACKSLASH = 49 "backslash", SEMICOLON = 51 "semicolon", QUOTE = 52 "quote",
    BACKQUOTE = 53 "backquote", COMMA = 54 "comma", PERIOD = 55 "period", SLASH = 56 "slash",
    CAPS_LOCK = 57 "caps_lock", F1 = 58 "f1", F2 = 59 "f2", F3 = 60 "f3", F4 = 61 "f4",
    F5 = 62 "f5", F6 = 63 "f6", F7 = 64 "f7", F8 = 65 "f8", F9 = 66 "f9", F10 = 67 "f10",
    F11 = 68 "f11", F12 = 69 "f12", PRINT_SCREEN = 70 "print_screen",
    SCROLL_LOCK = 71 "scroll_lock", PAUSE = 72 "pause", INSERT = 73 "insert", HOME = 74 "home",
    PAGE_UP = 75 "page_up", DELETE = 76 "delete", END = 77 "end", PAGE_DOWN = 78 "page_down",
    RIGHT = 79 "right", LEFT = 80 "left", DOWN = 81 "down", UP = 82 "up", NUM_LOCK = 83 "num_lock",
    NUMPAD_DIVIDE = 84 "numpad_divide", NUMPAD_MULTIPLY = 85 "numpad_multiply",
    NUMPAD_SUBTRACT = 86 "numpad_subtract", NUMPAD_ADD = 87 "numpad_add",
    NUMPAD_ENTER = 88 "numpad_enter", NUMPAD_1 = 89 "numpad_1", NUMPAD_2 = 90 "numpad_2",
    NUMPAD_3 = 91 "numpad_3", NUMPAD_4 = 92 "numpad_4", NUMPAD_5 = 93 "numpad_5",
    NUMPAD_6 = 94 "numpad_6", NUMPAD_7 = 95 "numpad_7", NUMPAD_8 = 96 "numpad_8",
    NUMPAD_9 = 97 "numpad_9", NUMPAD_0 = 98 "numpad_0", NUMPAD_DECIMAL = 99 "numpad_decimal",
    LEFT_CONTROL = 224 "left_control", LEFT_SHIFT = 225 "left_shift", LEFT_ALT = 226 "left_alt",
    LEFT_SUPER = 227 "left_super", RIGHT_CONTROL = 228 "right_control",
    RIGHT_SHIFT = 229 "right_shift", RIGHT_ALT = 230 "right_alt", RIGHT_SUPER = 231 "right_super",
    MOUSE_LEFT = 256 "mouse_left", MOUSE_RIGHT = 257 "mouse_right",
    MOUSE_MIDDLE = 258 "mouse_middle", MOUSE_BACK = 259 "mouse_back",
    MOUSE_FORWARD = 260 "mouse_forward", PAD_SOUTH = 288 "pad_south", PAD_EAST = 289 "pad_east",
    PAD_WEST = 290 "pad_west", PAD_NORTH = 291 "pad_north", PAD_LEFT_BUMPER = 292 "pad_left_bumper",
    PAD_RIGHT_BUMPER = 293 "pad_right_bumper", PAD_LEFT_TRIGGER = 294 "pad_left_trigger",
    PAD_RIGHT_TRIGGER = 295 "pad_right_trigger", PAD_SELECT = 296 "pad_select",
    PAD_START = 297 "pad_start", PAD_LEFT_STICK = 298 "pad_left_stick",
    PAD_RIGHT_STICK = 299 "pad_right_stick", PAD_UP = 300 "pad_up", PAD_DOWN = 301 "pad_down",
    PAD_LEFT = 302 "pad_left", PAD_RIGHT = 303 "pad_right",
}
