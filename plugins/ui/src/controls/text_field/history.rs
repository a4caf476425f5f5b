//! Undo and redo.

use std::collections::VecDeque;

use super::editing::Selection;

const MOST_STEPS: usize = 200;

#[derive(Debug, PartialEq)]
pub struct Snapshot {
    pub text: String,
    pub selection: Selection,
}

/// A run of edits of one kind is undone at once, except those of the last kind.
#[derive(Clone, Copy, PartialEq)]
pub enum Edit {
    Letters,
    Spaces,
    Deleting,
    Single,
}

#[derive(Default)]
pub struct History {
    undo: VecDeque<Snapshot>,
    redo: Vec<Snapshot>,
    run: Option<Edit>,
}

impl History {
    /// Notes an edit, and how things were before it.
    pub fn record(&mut self, edit: Edit, before: Snapshot) {
        // A word takes the spaces after it.
        let continues = match (self.run.replace(edit), edit) {
            (Some(Edit::Letters), Edit::Spaces) => true,
            (run, edit) => run == Some(edit) && edit != Edit::Single,
        };
        self.redo.clear();
        if !continues {
            if self.undo.len() == MOST_STEPS {
                self.undo.pop_front();
            }
            self.undo.push_back(before);
        }
    }

    /// Has the next edit start a step of its own.
    pub fn end_run(&mut self) {
        self.run = None;
    }

    pub fn undo(&mut self, now: Snapshot) -> Option<Snapshot> {
        self.end_run();
        self.undo.pop_back().inspect(|_| self.redo.push(now))
    }

    pub fn redo(&mut self, now: Snapshot) -> Option<Snapshot> {
        self.end_run();
        self.redo.pop().inspect(|_| self.undo.push_back(now))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn snapshot(text: impl ToString) -> Snapshot {
        Snapshot { text: text.to_string(), selection: Selection::default() }
    }

    #[test]
    fn only_the_latest_steps_are_kept() {
        let mut history = History::default();
        (0..MOST_STEPS + 5).for_each(|step| history.record(Edit::Single, snapshot(step)));
        let oldest = std::iter::from_fn(|| history.undo(snapshot(""))).last();
        assert_eq!(oldest, Some(snapshot(5)));
    }

    #[test]
    fn an_edit_ends_what_could_be_redone() {
        let mut history = History::default();
        history.record(Edit::Letters, snapshot(""));
        assert_eq!(history.undo(snapshot("a")), Some(snapshot("")));
        history.record(Edit::Letters, snapshot(""));
        assert_eq!(history.redo(snapshot("b")), None);
    }
}
