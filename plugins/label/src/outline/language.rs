//! The language of the text, on which the forms of Han characters depend.

use swash::{FontRef, StringId, tag_from_bytes};

/// Where the table `OS/2` has the bits of the code pages that a font was made for.
const CODE_PAGES: usize = 78;

/// A way of writing Han characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Han {
    Simplified,
    Traditional,
    HongKong,
    Japanese,
    Korean,
}

impl Han {
    /// The one that a word of a font's name stands for, as in "Noto Sans SC".
    fn named(word: &str) -> Option<Self> {
        Some(match word {
            "SC" | "CN" | "GB" => Self::Simplified,
            "TC" | "TW" => Self::Traditional,
            "HK" | "HC" => Self::HongKong,
            "JP" => Self::Japanese,
            "KR" => Self::Korean,
            _ => return None,
        })
    }

    fn code_page_bit(self) -> u32 {
        match self {
            Self::Japanese => 17,
            Self::Simplified => 18,
            Self::Korean => 19,
            Self::Traditional | Self::HongKong => 20,
        }
    }
}

/// Whether a character is a Han character, or one of those that are written among them.
pub fn is_cjk(character: char) -> bool {
    matches!(character, '\u{2e80}'..='\u{ffef}' | '\u{20000}'..='\u{3ffff}')
}

/// The default is no language at all.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Language {
    pub tag: Option<harfrust::Language>,
    han: Option<Han>,
}

impl Language {
    pub fn new(tag: &str) -> Self {
        let tag = tag.to_ascii_lowercase().replace('_', "-");
        let has = |wanted| tag.split('-').any(|subtag| subtag == wanted);
        let han = match tag.split('-').next().unwrap_or_default() {
            "ja" => Some(Han::Japanese),
            "ko" => Some(Han::Korean),
            "zh" | "yue" if has("hans") => Some(Han::Simplified),
            "zh" | "yue" if has("hk") || has("mo") || has("yue") => Some(Han::HongKong),
            "zh" if has("hant") || has("tw") => Some(Han::Traditional),
            "zh" => Some(Han::Simplified),
            _ => None,
        };
        // The shaper cuts a tag by bytes.
        Self { tag: tag.parse().ok().filter(|_| tag.is_ascii()), han }
    }

    pub fn uses_han(&self) -> bool {
        self.han.is_some()
    }

    /// The name by which the shaper's lists of usual system families know it.
    pub fn locale(&self) -> &'static str {
        match self.han {
            Some(Han::Japanese) => "ja",
            Some(Han::Korean) => "ko",
            Some(Han::HongKong) => "zh-HK",
            Some(Han::Traditional) => "zh-TW",
            Some(Han::Simplified) | None => "zh-CN",
        }
    }

    /// Orders the faces of font files by how well their Han characters suit it, the best lowest.
    pub fn distance_to(&self, file: &[u8], index: u32) -> u8 {
        let Some((wanted, font)) = self.han.zip(FontRef::from_index(file, index as usize)) else {
            return 0;
        };
        let names = font.localized_strings().filter(|name| name.id() == StringId::Family);
        let name: String = names.flat_map(|name| name.chars().chain([' '])).collect();
        let table = font.table(tag_from_bytes(b"OS/2")).and_then(|it| it.get(CODE_PAGES..));
        let code_pages =
            table.and_then(<[u8]>::first_chunk).map_or(0, |it| u32::from_be_bytes(*it));
        wanted_distance(wanted, &name, code_pages)
    }
}

fn wanted_distance(wanted: Han, name: &str, code_pages: u32) -> u8 {
    match name.split(' ').find_map(Han::named) {
        Some(named) if named == wanted => 0,
        Some(named) if named.code_page_bit() == wanted.code_page_bit() => 1,
        None if code_pages >> wanted.code_page_bit() & 1 == 1 => 2,
        None => 3,
        Some(_) => 4,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_script_counts_for_more_than_a_region() {
        let tags =
            ["zh", "zh_TW", "zh-Hant", "zh-Hans-HK", "zh-Hant-HK", "ja-JP", "ko", "en-HK", ""];
        let locales = ["zh-CN", "zh-TW", "zh-TW", "zh-CN", "zh-HK", "ja", "ko", "zh-CN", "zh-CN"];
        assert_eq!(tags.map(|tag| Language::new(tag).locale()), locales);
    }

    #[test]
    fn a_fonts_name_counts_for_more_than_its_code_pages() {
        let fonts =
            [("Sans HK", 0), ("Sans TC", 0), ("Ming", 1 << 20), ("Hei", 1 << 18), ("Sans JP", !0)];
        assert_eq!(
            fonts.map(|(name, bits)| wanted_distance(Han::HongKong, name, bits)),
            [0, 1, 2, 3, 4]
        );
    }
}
