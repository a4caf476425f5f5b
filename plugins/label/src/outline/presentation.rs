//! Whether a character is wanted, or is to be had, as text or as a colour picture.

use cosmic_text::skrifa::{self, MetadataProvider};
use swash::scale::ScaleContext;
use swash::{FontRef, tag_from_bytes};
use unicode_properties::{
    EmojiStatus, GeneralCategory as Category, UnicodeEmoji, UnicodeGeneralCategory,
};

const TEXT_SELECTOR: char = '\u{fe0e}';
const EMOJI_SELECTOR: char = '\u{fe0f}';
/// The tables in which a font may keep its glyphs in place of plain outlines.
const PICTURE_TABLES: [&[u8; 4]; 7] =
    [b"COLR", b"SVG ", b"CBDT", b"sbix", b"EBDT", b"bdat", b"VARC"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    Text,
    Colour,
}

/// How an emoji is to be shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Presentation {
    pub form: Form,
    /// Whether a variation selector asks for it.
    pub selected: bool,
}

/// None for a grapheme that is no emoji.
pub fn presentation(grapheme: &str) -> Option<Presentation> {
    let mut characters = grapheme.chars();
    let first = characters.next().filter(|first| !grapheme.is_ascii() && first.is_emoji_char())?;
    let (form, selected) = match characters.next() {
        Some(TEXT_SELECTOR) => (Form::Text, true),
        Some(EMOJI_SELECTOR) => (Form::Colour, true),
        // A skin tone, a keycap or a joiner.
        Some(next) if next.is_emoji_component() => (Form::Colour, false),
        _ => match first.emoji_status() {
            EmojiStatus::EmojiOther
            | EmojiStatus::EmojiOtherAndEmojiComponent
            | EmojiStatus::EmojiModifierBase => (Form::Text, false),
            _ => (Form::Colour, false),
        },
    };
    Some(Presentation { form, selected })
}

/// Whether a character makes a mark of its own.
pub fn is_visible(character: char) -> bool {
    !character.is_whitespace()
        && !matches!(
            character.general_category(),
            Category::Control | Category::Format | Category::NonspacingMark
        )
}

pub fn has_pictures(font: FontRef<'_>) -> bool {
    PICTURE_TABLES.into_iter().any(|name| font.table(tag_from_bytes(name)).is_some())
}

/// The form in which a face of a font file has a character, if it has one that can be drawn.
pub fn form_in(file: &[u8], index: u32, character: char) -> Option<Form> {
    let font = FontRef::from_index(file, index as usize)?;
    let glyph = Some(font.charmap().map(character)).filter(|&glyph| glyph != 0)?;
    if !has_pictures(font) || !is_visible(character) {
        return Some(Form::Text);
    }
    let layers = skrifa::FontRef::from_index(file, index).ok()?.color_glyphs().get(glyph.into());
    if layers.is_some() || font.color_strikes().any(|strike| strike.contains(glyph)) {
        return Some(Form::Colour);
    }
    let outline = ScaleContext::new().builder(font).build().scale_outline(glyph)?;
    (!outline.points().is_empty()).then_some(Form::Text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_selector_decides_the_form_and_otherwise_the_character_does() {
        let form = |grapheme| presentation(grapheme).map(|wanted| wanted.form);
        for colour in ["😀", "⚡", "☀\u{fe0f}", "1\u{fe0f}\u{20e3}", "☝🏽", "🇫🇷"] {
            assert_eq!(form(colour), Some(Form::Colour), "{colour}");
        }
        for text in ["☀", "©", "☝", "😀\u{fe0e}"] {
            assert_eq!(form(text), Some(Form::Text), "{text}");
        }
        assert_eq!(["1", "é", "日", "a\u{fe0f}"].map(form), [None; 4]);
    }
}
