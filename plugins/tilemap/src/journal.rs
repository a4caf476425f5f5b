//! The latest changes to a node's cells, for whatever was made from those cells.

use std::collections::VecDeque;

use crate::grid::Span;

/// A reader that falls further behind than this starts afresh.
const MOST_ENTRIES: usize = 1 << 16;

#[derive(Default)]
pub struct Journal {
    /// The revision before the first entry.
    start: i64,
    /// A layer's place, and the cells of it that were set.
    entries: VecDeque<(usize, Span)>,
}

impl Journal {
    pub fn revision(&self) -> i64 {
        self.start + self.entries.len() as i64
    }

    pub fn record(&mut self, layer: usize, span: Span) {
        if self.entries.len() == MOST_ENTRIES {
            self.entries.pop_front();
            self.start += 1;
        }
        self.entries.push_back((layer, span));
    }

    /// Notes that anything may have changed.
    pub fn reset(&mut self) {
        self.start = self.revision() + 1;
        self.entries.clear();
    }

    /// What was set after a revision; none if that is not known.
    pub fn since(&self, revision: i64) -> Option<impl Iterator<Item = (usize, Span)>> {
        let is_known = (self.start..=self.revision()).contains(&revision);
        is_known.then(|| self.entries.range((revision - self.start) as usize..).copied())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reader_gets_what_is_new_or_is_told_to_start_afresh() {
        let mut journal = Journal::default();
        (0..=MOST_ENTRIES).for_each(|layer| journal.record(layer, Span::ALL));
        let last = journal.revision();
        assert_eq!(Vec::from_iter(journal.since(last - 1).unwrap()), [(MOST_ENTRIES, Span::ALL)]);
        assert_eq!(journal.since(1).unwrap().count(), MOST_ENTRIES);
        assert!(journal.since(0).is_none() && journal.since(last + 1).is_none());
        journal.reset();
        assert!(journal.since(last).is_none());
    }
}
