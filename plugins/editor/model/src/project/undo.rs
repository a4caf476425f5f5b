//! Undo and redo.

use copra_reflect::Result;

use super::Project;
use crate::document::DocumentId;
use crate::history::{Action, Step, next_step};

/// A step that has been undone or redone.
#[derive(Clone, Debug)]
pub struct Undone {
    /// What the step was.
    pub label: String,
    /// The open document in which it was made, unless it was an operation on files.
    pub document: Option<DocumentId>,
}

impl Project {
    /// Undoes a document's last step, or with none the project's. An operation on files counts as a
    /// step of every document. If a later step in another document depends on it, that goes first.
    pub fn undo(&mut self, document: Option<DocumentId>) -> Result<Option<Undone>> {
        self.travel(document, false)
    }

    /// The reverse of [`Self::undo`].
    pub fn redo(&mut self, document: Option<DocumentId>) -> Result<Option<Undone>> {
        self.travel(document, true)
    }

    /// What [`Self::undo`] would undo.
    pub fn undo_label(&self, document: Option<DocumentId>) -> Option<&str> {
        next_step(&self.history.done, document).map(|it| &*self.history.done[it].label)
    }

    /// What [`Self::redo`] would redo.
    pub fn redo_label(&self, document: Option<DocumentId>) -> Option<&str> {
        next_step(&self.history.undone, document).map(|it| &*self.history.undone[it].label)
    }

    fn stack(&mut self, is_undone: bool) -> &mut Vec<Step> {
        if is_undone { &mut self.history.undone } else { &mut self.history.done }
    }

    fn travel(&mut self, document: Option<DocumentId>, is_redo: bool) -> Result<Option<Undone>> {
        // A change made outside is a step too, and must not slip in between.
        self.poll();
        let Some(place) = next_step(self.stack(is_redo), document) else { return Ok(None) };
        let mut step = self.stack(is_redo).remove(place);
        let saves = step.saves.filter(|&id| !self[id].is_modified());
        let result = self.reverse(&mut step);
        let saved = saves.map_or(Ok(()), |id| self.write(id));
        self.show_changed(&step);
        let document = step.documents.first().copied().filter(|&it| self[it].opened.is_some());
        let undone = Undone { label: step.label.clone(), document };
        step.gesture = None;
        match result {
            Ok(()) => self.stack(!is_redo).push(step),
            Err(_) => self.stack(is_redo).insert(place, step),
        }
        self.settle();
        result.and(saved).map(|()| Some(undone))
    }

    fn reverse_action(&mut self, action: &mut Action) -> Result {
        match action {
            Action::Text(id, change) => {
                self.documents[id.0].reverse(change).map(|()| self.invalidate(*id))
            }
            Action::Presence { file, held, is_new } => self.toggle_presence(file, held, *is_new),
            Action::Moves { pairs, rewritten, made } => self.move_files(pairs, rewritten, made),
        }
    }

    /// Reverses all of a step, or none of it.
    pub(super) fn reverse(&mut self, step: &mut Step) -> Result {
        for place in (0..step.actions.len()).rev() {
            if let Err(error) = self.reverse_action(&mut step.actions[place]) {
                step.actions[place + 1..].iter_mut().try_for_each(|it| self.reverse_action(it))?;
                return Err(error);
            }
        }
        step.actions.reverse();
        Ok(())
    }

    /// Opens the documents that a step has left modified, so that no edit goes unseen. Those that it
    /// changed together are saved together.
    pub(super) fn show_changed(&mut self, step: &Step) {
        for &id in step.documents.iter().chain(&step.saves) {
            if self[id].is_modified() {
                self.show(id);
            }
            let companions = &mut self.documents[id.0].companions;
            companions.retain(|it| !step.documents.contains(it));
            companions.extend(step.documents.iter().filter(|&&other| other != id));
        }
    }
}
