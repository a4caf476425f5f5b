//! The steps that can be undone. There is one list for the project, since a step may change several
//! files, but each document undoes its own steps without touching the others'.

use std::rc::Rc;

use crate::document::{Change, DocumentId};

/// What a file holds while it is off the disk.
pub enum Content {
    File(Vec<u8>),
    Folder,
}

/// A text from before paths were rewritten in it, to be given back exactly.
pub struct Rewritten {
    pub file: String,
    pub now: Rc<String>,
    pub before: Rc<String>,
}

/// A file that must be written again, since paths in it change.
#[derive(Clone)]
pub struct Rewrite {
    pub file: String,
    pub old: Vec<u8>,
    pub new: Vec<u8>,
}

/// What the files were before some moves, by their paths after those.
#[derive(Default)]
pub struct Originals {
    pub texts: Vec<Rewritten>,
    pub binaries: Vec<Rewrite>,
}

/// Something that has been done. Applying it reverses it, and leaves what reverses that.
pub enum Action {
    Text(DocumentId, Change),
    /// A file that is on the disk, or else is held here. `is_new` if it was made, and not deleted.
    Presence {
        file: String,
        held: Option<Content>,
        is_new: bool,
    },
    /// The moves that lead back, and the folders that were made for those that were done.
    Moves {
        pairs: Vec<(String, String)>,
        rewritten: Originals,
        made: Vec<String>,
    },
}

#[derive(Default)]
pub struct Step {
    pub label: String,
    pub gesture: Option<u64>,
    /// The documents that it concerns, first the one that it was made in. With none, it concerns all.
    pub documents: Vec<DocumentId>,
    /// A document that is saved after it, unless that had unsaved edits before.
    pub saves: Option<DocumentId>,
    /// The last is applied first.
    pub actions: Vec<Action>,
}

impl Step {
    fn concerns(&self, document: DocumentId) -> bool {
        self.documents.is_empty() || self.documents.contains(&document)
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.documents.is_empty() || self.documents.iter().any(|&it| other.concerns(it))
    }
}

/// The step to take next from a stack: a document's last, unless a later one depends on that.
pub fn next_step(stack: &[Step], document: Option<DocumentId>) -> Option<usize> {
    let mut next = stack.iter().rposition(|step| document.is_none_or(|it| step.concerns(it)))?;
    while let Some(later) = stack[next + 1..].iter().rposition(|step| step.overlaps(&stack[next])) {
        next += 1 + later;
    }
    Some(next)
}

#[derive(Default)]
pub struct History {
    pub done: Vec<Step>,
    pub undone: Vec<Step>,
}

impl History {
    pub fn push(&mut self, mut step: Step) {
        // What cannot be redone after this step, and what could only be redone after that.
        let mut lost = Step { documents: step.documents.clone(), ..Step::default() };
        for place in (0..self.undone.len()).rev() {
            if self.undone[place].overlaps(&lost) {
                let documents = self.undone.remove(place).documents;
                if documents.is_empty() || lost.documents.is_empty() {
                    lost.documents.clear();
                } else {
                    lost.documents.retain(|it| !documents.contains(it));
                    lost.documents.extend(documents);
                }
            }
        }
        match self.done.last_mut() {
            Some(last)
                if step.gesture.is_some()
                    && last.gesture == step.gesture
                    && last.documents.first() == step.documents.first() =>
            {
                step.documents.retain(|it| !last.documents.contains(it));
                last.documents.append(&mut step.documents);
                last.actions.append(&mut step.actions);
            }
            _ => self.done.push(step),
        }
    }

    /// Drops all changes to a document's text.
    pub fn forget(&mut self, document: DocumentId) {
        for stack in [&mut self.done, &mut self.undone] {
            stack.retain_mut(|step| {
                step.actions.retain(|it| !matches!(it, Action::Text(id, _) if *id == document));
                step.documents.retain(|&it| it != document);
                !step.actions.is_empty()
            });
        }
    }
}
