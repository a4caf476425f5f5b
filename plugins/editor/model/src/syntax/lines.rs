//! The lines around a value. A line's end is before its `\r\n` or `\n`.

use std::ops::Range;

use super::{Id, Syntax};

impl Syntax {
    pub fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind('\n').map_or(0, |newline| newline + 1)
    }

    pub fn line_end(&self, at: usize) -> usize {
        let end = self.text[at..].find('\n').map_or(self.text.len(), |newline| at + newline);
        end - usize::from(self.text[at..end].ends_with('\r'))
    }

    /// The end of the line before the one that `at` is in, or 0 on the first.
    pub fn previous_line_end(&self, at: usize) -> usize {
        let before = &self.text[..self.line_start(at).saturating_sub(1)];
        before.strip_suffix('\r').unwrap_or(before).len()
    }

    /// The end of the last line before `at` that is not blank, or 0.
    pub fn content_end(&self, at: usize) -> usize {
        match self.text[..at].trim_ascii_end().len() {
            0 => 0,
            end => self.line_end(end),
        }
    }

    pub fn indent(&self, at: usize) -> &str {
        let line = &self.text[self.line_start(at)..at];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    pub fn begins_line(&self, at: usize) -> bool {
        self.text[..at].trim_end_matches([' ', '\t']).ends_with('\n')
    }

    /// Whether only spaces or a comment follow on the line.
    pub fn ends_line(&self, at: usize) -> bool {
        self.text[at..].trim_start_matches([' ', '\t']).starts_with(['#', '\r', '\n'])
    }

    /// Whether the line that starts at an offset has only a comment.
    fn is_comment_line(&self, start: usize) -> bool {
        let first = self.text.len() - self.text[start..].trim_start_matches([' ', '\t']).len();
        self.comment_starts(first..first + 1).next().is_some()
    }

    /// The start of the line that `at` is in, or of the comments directly above it. Those at the
    /// very top are about the file.
    pub fn top_with_comments(&self, at: usize) -> usize {
        let mut top = self.line_start(at);
        while top > 0 && self.is_comment_line(self.line_start(top - 1)) {
            top = self.line_start(top - 1);
        }
        if top == 0 { self.line_start(at) } else { top }
    }

    /// A section's lines, with the comments directly above it, and those directly below it that are
    /// not directly above another.
    pub fn section_lines(&self, section: Id) -> Range<usize> {
        let span = self.span(section);
        let (top, end) = (self.top_with_comments(span.start), self.line_end(span.end));
        let mut bottom = end;
        while let Some(next) = self.text[bottom..].find('\n').map(|newline| bottom + newline + 1) {
            if self.is_comment_line(next) {
                bottom = self.line_end(next);
            } else if self.text[next..self.line_end(next)].trim_ascii().is_empty() {
                break;
            } else {
                return top..end;
            }
        }
        top..bottom
    }

    /// The comma that follows an entry of a list or an inline table.
    pub fn comma_after(&self, entry: Id) -> Option<usize> {
        let mut at = self.span(entry).end;
        loop {
            match self.text.as_bytes().get(at)? {
                b',' => return Some(at),
                b'#' => at = self.line_end(at),
                b' ' | b'\t' | b'\r' | b'\n' => at += 1,
                _ => return None,
            }
        }
    }
}
