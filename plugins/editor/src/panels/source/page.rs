//! The part of a text that the pane shows. It has `\n` for every line end, whatever the file has.

use std::ops::Range;

/// Laying out more lines than this would slow typing down.
pub const LINES: usize = 1500;

#[derive(Default)]
pub struct Page {
    /// The number of its first line, from 1.
    pub first_line: usize,
    /// Its bytes in the whole text.
    range: Range<usize>,
    pub text: String,
    pub lines_in_all: usize,
}

impl Page {
    pub fn new(whole: &str, first_line: usize) -> Self {
        let starts: Vec<_> =
            std::iter::once(0).chain(whole.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let first = first_line.saturating_sub(1).min(starts.len().saturating_sub(LINES));
        let rest = &whole[starts[first]..];
        let shown = match starts.get(first + LINES) {
            Some(&next) => {
                &rest[..next - 1 - starts[first] - usize::from(whole[..next].ends_with("\r\n"))]
            }
            None => rest,
        };
        let range = starts[first]..starts[first] + shown.len();
        Self {
            first_line: first + 1,
            range,
            text: shown.replace("\r\n", "\n"),
            lines_in_all: starts.len(),
        }
    }

    pub fn lines(&self) -> Range<usize> {
        self.first_line..(self.first_line + LINES).min(self.lines_in_all + 1)
    }

    /// Where a byte of the page is in the whole text.
    pub fn offset_in(&self, whole: &str, at: usize) -> usize {
        let part = &whole[self.range.clone()];
        let is_dropped = |index: usize| part.as_bytes()[index..].starts_with(b"\r\n");
        let found =
            (0..part.len()).filter(|&index| !is_dropped(index)).nth(at).unwrap_or(part.len());
        self.range.start + found - usize::from(found > 0 && is_dropped(found - 1))
    }

    /// The whole text once the page has been edited. Lines that were not touched keep their ends.
    pub fn write_back(&self, whole: &str, edited: &str) -> String {
        let shared = |pairs: &mut dyn Iterator<Item = (char, char)>| {
            pairs.take_while(|(a, b)| a == b).map(|(letter, _)| letter.len_utf8()).sum::<usize>()
        };
        let start = shared(&mut self.text.chars().zip(edited.chars()));
        let end = shared(&mut self.text[start..].chars().rev().zip(edited[start..].chars().rev()));
        let has_returns = whole.find('\n').is_some_and(|at| whole[..at].ends_with('\r'));
        let new = edited[start..edited.len() - end]
            .replace('\n', if has_returns { "\r\n" } else { "\n" });
        let (from, to) =
            (self.offset_in(whole, start), self.offset_in(whole, self.text.len() - end));
        [&whole[..from], &new, &whole[to..]].concat()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_keeps_the_line_ends_around_it() {
        let whole = "a\r\n中\nc\r\n";
        let page = Page::new(whole, 1);
        assert_eq!(page.write_back(whole, "ax\n中\nc\n"), "ax\r\n中\nc\r\n");
        assert_eq!(page.write_back(whole, "a中\nc\n"), "a中\nc\r\n");
        assert_eq!(page.write_back(whole, "a\n中\nc\nd\n"), "a\r\n中\nc\r\nd\r\n");
    }

    #[test]
    fn a_page_of_a_long_text_is_written_back_in_its_place() {
        let whole: String = (1..5000).map(|number| format!("{number}\r\n")).collect();
        let page = Page::new(&whole, 2000);
        assert!(page.text.starts_with("2000\n") && page.text.ends_with("\n3499"));
        let edited = page.write_back(&whole, &format!("{}!", page.text));
        assert_eq!(edited, whole.replace("3499", "3499!"));
    }
}
