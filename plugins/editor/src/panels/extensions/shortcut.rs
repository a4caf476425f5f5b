//! Reads the shortcut of an extension's command.

use egui::{Key, Modifiers};

/// Such as `ctrl+shift+g`, where `ctrl` is Command on a Mac.
pub fn parse(text: &str) -> Option<(Modifiers, Key)> {
    let mut names = text.rsplit('+').map(|name| name.trim().to_lowercase());
    let capitalised = |word: &str| word.get(..1).map(|first| first.to_uppercase() + &word[1..]);
    let key =
        Key::from_name(&names.next()?.split('_').map(capitalised).collect::<Option<String>>()?)?;
    let modifier = |name: String| match name.as_str() {
        "ctrl" => Some(Modifiers::COMMAND),
        "shift" => Some(Modifiers::SHIFT),
        "alt" => Some(Modifiers::ALT),
        _ => None,
    };
    Some((names.try_fold(Modifiers::NONE, |all, name| Some(all | modifier(name)?))?, key))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shortcut_is_modifiers_and_then_a_key() {
        assert_eq!(parse("Ctrl + shift+g"), Some((Modifiers::COMMAND | Modifiers::SHIFT, Key::G)));
        assert_eq!(parse("page_down"), Some((Modifiers::NONE, Key::PageDown)));
        assert_eq!(["", "ctrl+", "g+ctrl", "hyper+g", "é"].map(parse), [None; 5]);
    }
}
