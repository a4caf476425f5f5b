//! What processes write to standard error, on its way to the console.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::note_news;

/// If the console falls this far behind, the oldest messages are dropped.
const MOST_WAITING: usize = 5000;
/// A longer line is cut into several.
const LONGEST_LINE: u64 = 4000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Error,
    Warning,
    Note,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    pub level: Level,
    pub text: String,
    /// Whether it is a further line of the message before, such as a line of a stack.
    pub continues: bool,
}

#[derive(Default)]
struct Messages {
    waiting: VecDeque<Message>,
    last_error: Option<String>,
    last_line: String,
}

/// Its clones share their messages.
#[derive(Clone, Default)]
pub struct Log(Arc<Mutex<Messages>>);

/// `before` is the level of the line before.
fn parse(line: &str, before: Level) -> Message {
    let levels = [
        ("error: ", Level::Error),
        ("warning: ", Level::Warning),
        ("note: ", Level::Note),
        ("debug: ", Level::Note),
    ];
    let prefixed = levels.iter().find_map(|(word, level)| Some((line.strip_prefix(word)?, *level)));
    let prefixed = prefixed.or(line.starts_with("error[").then_some((line, Level::Error)));
    let is_cargos =
        ["Compiling ", "Finished ", "Blocking "].iter().any(|it| line.trim_start().starts_with(it));
    let is_quoted_code = line.trim_start_matches(|it: char| it.is_ascii_digit()).starts_with(" |");
    let continues =
        before != Level::Note && !is_cargos && (line.starts_with(' ') || is_quoted_code);
    let (text, level) =
        prefixed.unwrap_or(if continues { (line, before) } else { (line.trim(), Level::Note) });
    Message { level, text: text.to_owned(), continues }
}

impl Log {
    fn lock(&self) -> MutexGuard<'_, Messages> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn push(&self, message: Message) {
        let mut messages = self.lock();
        if message.level == Level::Error && !message.continues {
            messages.last_error = Some(message.text.clone());
        }
        if messages.waiting.len() == MOST_WAITING {
            messages.waiting.pop_front();
        }
        messages.last_line.clone_from(&message.text);
        messages.waiting.push_back(message);
        note_news();
    }

    pub fn add(&self, level: Level, text: impl Into<String>) {
        self.push(Message { level, text: text.into(), continues: false });
    }

    pub(super) fn read(&self, errors: impl Read) {
        let (mut errors, mut line, mut level) = (BufReader::new(errors), Vec::new(), Level::Note);
        while errors
            .by_ref()
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut line)
            .is_ok_and(|length| length > 0)
        {
            let text = String::from_utf8_lossy(&line);
            if !text.trim().is_empty() {
                let message = parse(text.trim_end(), level);
                level = message.level;
                self.push(message);
            }
            line.clear();
        }
    }

    pub fn take(&self) -> VecDeque<Message> {
        std::mem::take(&mut self.lock().waiting)
    }

    /// The last error since this was last asked.
    pub fn take_error(&self) -> Option<String> {
        self.lock().last_error.take()
    }

    /// Forgets the last error and the last line, before another process starts.
    pub fn begin(&self) {
        let mut messages = self.lock();
        (messages.last_error, messages.last_line) = (None, String::new());
    }

    pub fn last_line(&self) -> String {
        self.lock().last_line.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lines_of_a_stack_or_of_the_compilers_quote_belong_to_their_error() {
        let log = Log::default();
        let text = "error[E0308]: mismatched types\r\n  --> src/lib.rs:3:5\n12 | x\n\n   Compiling a\n 7\nwarning: odd";
        log.read(text.as_bytes());
        let read: Vec<_> = log.take().iter().map(|it| (it.level, it.continues)).collect();
        let (error, note) = (Level::Error, Level::Note);
        let wanted = [
            (error, false),
            (error, true),
            (error, true),
            (note, false),
            (note, false),
            (Level::Warning, false),
        ];
        assert_eq!(read, wanted);
        assert_eq!(log.take_error().as_deref(), Some("error[E0308]: mismatched types"));
    }
}
