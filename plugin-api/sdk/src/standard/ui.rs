//! Buttons, menus and other controls.
