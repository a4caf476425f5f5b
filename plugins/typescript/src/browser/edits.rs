//! Changes to a module's text that leave every line where it is.

use copra_script::Position;
use oxc::span::Span;

#[derive(Default)]
pub struct Edits {
    all: Vec<(Span, String)>,
    /// What follows the code.
    pub tail: String,
}

/// A line and a column, as script engines count them.
#[derive(Clone, Copy)]
struct Cursor([u32; 2]);

impl Cursor {
    fn pass(&mut self, text: &str) {
        let [line, column] = &mut self.0;
        for letter in text.chars() {
            match letter {
                '\n' => (*line, *column) = (*line + 1, 1),
                _ => *column += letter.len_utf16() as u32,
            }
        }
    }
}

impl Edits {
    pub fn replace(&mut self, span: Span, text: impl Into<String>) {
        self.all.push((span, text.into()));
    }

    /// Texts for one place come in the order in which they were given.
    pub fn insert(&mut self, offset: u32, text: impl Into<String>) {
        self.replace(Span::empty(offset), text);
    }

    /// Gives the new text, and moves each position along its line with the code that begins there.
    pub fn apply(mut self, code: &str, positions: &mut [Position]) -> String {
        self.all.sort_by_key(|(span, _)| (span.start, span.end));
        let (mut out, mut done) = (String::new(), 0);
        let (mut old, mut new) = (Cursor([1, 1]), Cursor([1, 1]));
        let mut positions = positions.iter_mut().peekable();
        let end = (Span::empty(code.len() as u32), format!("\n{}", self.tail));
        for (span, text) in self.all.iter().chain([&end]) {
            let (kept, [line, from], to) = (&code[done..span.start as usize], old.0, new.0[1]);
            old.pass(kept);
            while let Some(it) = positions.next_if(|it| [it[0], it[1]] <= old.0) {
                if it[0] == line {
                    it[1] = to + it[1].saturating_sub(from);
                }
            }
            old.pass(span.source_text(code));
            for part in [kept, text] {
                new.pass(part);
                out += part;
            }
            done = span.end as usize;
        }
        out
    }
}
