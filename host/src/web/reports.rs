//! What a page tells the development server: its log, its recording, and how its run has ended.
//! `host/web/page/reporter.ts` has the other side.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use copra::{Context, Result};
use copra_player::paths::shown;
use log::Level;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Item {
    Log {
        level: String,
        text: String,
    },
    /// The lines of a recording follow.
    Recording,
    Line {
        text: String,
    },
    End {
        error: Option<String>,
    },
}

#[derive(Deserialize)]
pub struct Report {
    pub session: String,
    /// Tells one load of the page from another.
    page: String,
    /// How many items came before these. A page sends an item again until it has had an answer.
    before: usize,
    items: Vec<Item>,
}

#[derive(Default)]
pub struct Reports {
    /// The file of `--record`.
    record: Option<PathBuf>,
    /// The page that is being recorded.
    recorded: Option<(String, File)>,
    /// How many items have come from each page.
    counts: BTreeMap<String, usize>,
    last_error: String,
}

/// A page's text must not be able to give the terminal commands.
fn printable(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() && !"\n\t".contains(letter), "\u{fffd}")
}

fn create(file: &Path) -> Result<File> {
    File::create(file).context(format!("cannot write {}", shown(file)))
}

impl Reports {
    pub fn new(record: Option<PathBuf>) -> Result<Self> {
        record.as_deref().map(create).transpose()?;
        Ok(Self { record, ..Self::default() })
    }

    fn log(&mut self, level: Level, text: &str) {
        if level == Level::Error {
            text.clone_into(&mut self.last_error);
        }
        log::log!(level, "{}", printable(text));
    }

    fn begin_recording(&mut self, page: &str) -> Result {
        let Some(file) = &self.record else { return Ok(()) };
        if self.recorded.replace((page.to_owned(), create(file)?)).is_some() {
            log::info!("the page was loaded again, so {} starts over", shown(file));
        }
        Ok(())
    }

    /// If the page's run has ended, gives whether it went well.
    pub fn take(&mut self, Report { page, before, items, .. }: Report) -> Result<Option<bool>> {
        let count = self.counts.entry(page.clone()).or_default();
        let known = count.saturating_sub(before);
        *count = before.saturating_add(items.len()).max(*count);
        let mut ended = None;
        for item in items.into_iter().skip(known) {
            match item {
                Item::Log { level, text } => self.log(level.parse().unwrap_or(Level::Info), &text),
                Item::Recording => self.begin_recording(&page)?,
                Item::Line { text } => {
                    if let Some((_, file)) = self.recorded.as_mut().filter(|it| it.0 == page) {
                        file.write_all(text.as_bytes()).context("cannot write the recording")?;
                    }
                }
                Item::End { error } => {
                    ended = Some(error.is_none());
                    if let Some(error) = error.filter(|it| !self.last_error.contains(it.as_str())) {
                        self.log(Level::Error, &error);
                    }
                }
            }
        }
        Ok(ended)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_line_that_is_sent_twice_is_written_once_and_only_the_latest_page_is_recorded() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut reports = Reports::new(Some(file.path().into())).unwrap();
        let mut send = |page: &str, before: usize, lines: &[&str]| {
            let item = |text: &&str| match *text {
                "" => json!({ "type": "recording" }),
                text => json!({ "type": "line", "text": text }),
            };
            let items: Vec<_> = lines.iter().map(item).collect();
            let report = json!({ "session": "", "page": page, "before": before, "items": items });
            reports.take(serde_json::from_value(report).unwrap()).unwrap();
            std::fs::read_to_string(file.path()).unwrap()
        };
        assert_eq!(send("old", 0, &["", "a", "b"]), "ab");
        assert_eq!(send("old", 2, &["b", "c"]), "abc");
        assert_eq!(send("new", 0, &["", "x"]), "x");
        assert_eq!(send("old", 4, &["d"]), "x");
    }

    #[test]
    fn a_message_keeps_its_lines_and_loses_its_escapes() {
        assert_eq!(printable("a\n\tb\x1b[2J\r"), "a\n\tb\u{fffd}[2J\u{fffd}");
    }
}
