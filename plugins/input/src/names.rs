//! What bindings are called when a player reads them.

use copra::prelude::*;
use copra_input::{Binding, Direction, PadStyle};
use copra_locale::{Args, Locale};

use crate::pad::button_index;

/// In the order of the keys' numbers, up to the d-pad.
const XBOX: [&str; 12] = ["A", "B", "X", "Y", "LB", "RB", "LT", "RT", "View", "Menu", "LS", "RS"];
const PLAYSTATION: [&str; 12] = [
    "Cross", "Circle", "Square", "Triangle", "L1", "R1", "L2", "R2", "Share", "Options", "L3", "R3",
];
const NINTENDO: [&str; 12] =
    ["B", "A", "Y", "X", "L", "R", "ZL", "ZR", "Minus", "Plus", "LS", "RS"];
const D_PAD: [&str; 4] = ["D-pad Up", "D-pad Down", "D-pad Left", "D-pad Right"];

pub fn binding_name(cx: &Cx, binding: Binding, style: PadStyle) -> Result<String> {
    if let Ok(locale) = cx.interface::<Locale>() {
        let id = format!("binding-{binding}");
        if locale.has_message(cx, &id)? {
            return locale.format(cx, &id, &Args::new());
        }
    }
    let directed = |what: &str, way: Direction| format!("{what} {way:?}");
    let buttons = match style {
        PadStyle::PlayStation => PLAYSTATION,
        PadStyle::Nintendo => NINTENDO,
        _ => XBOX,
    };
    Ok(match binding {
        Binding::Key(key) => match button_index(key) {
            Some(index) => {
                buttons.into_iter().chain(D_PAD).nth(index).unwrap_or_default().to_owned()
            }
            None => cx.window()?.key_name(cx, key)?,
        },
        Binding::LeftStick(way) => directed("Left Stick", way),
        Binding::RightStick(way) => directed("Right Stick", way),
        Binding::Wheel(way) => directed("Wheel", way),
        other => other.to_string(),
    })
}
