//! Keeping documents and the disk in step: reading, merging, saving and recovering.

use std::rc::Rc;

use copra_reflect::{Context, Result, bail, decode_text};

use super::Project;
use crate::disk;
use crate::document::{Document, DocumentId};
use crate::encoding::Encoding;
use crate::history::Step;
use crate::journal::Unsaved;
use crate::merge::{Resolution, merge};
use crate::syntax::{Format, Problem};

impl Project {
    /// Replaces a text in a step of its own. Other steps may be under way.
    fn replace_in_step(&mut self, id: DocumentId, label: &str, text: Rc<String>) {
        let step = Step { label: label.to_owned(), documents: vec![id], ..Step::default() };
        let outer = std::mem::replace(&mut self.step, step);
        self.replace_text(id, text);
        let step = std::mem::replace(&mut self.step, outer);
        if !step.actions.is_empty() {
            self.history.push(step);
        }
    }

    /// Takes in what the disk has now. It gives whether that was news.
    pub(super) fn read(&mut self, id: DocumentId) -> Result<bool> {
        let (file, document) = (Rc::clone(&self[id].file), &mut self.documents[id.0]);
        let path = self.root.join(&*file);
        document.stamp = disk::stamp(&path);
        let Some(bytes) = disk::read(&path).context(format_args!("cannot read {file}"))? else {
            let was_there = document.saved.is_some();
            document.conflict = None;
            document.set_saved(None);
            if was_there && document.opened.is_some() {
                self.notes
                    .push(format!("{file} is no longer on the disk. Save it to bring it back."));
            }
            if was_there {
                self.invalidate(id);
            }
            return Ok(was_there);
        };
        let (theirs, problem) = match decode_text(&bytes) {
            Ok(text) => (Rc::new(text.into_owned()), None),
            Err(error) if bytes.contains(&0) => bail!("{file}: {error}"),
            Err(_) => {
                let text =
                    String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned();
                let message = "this is not UTF-8; type the marked characters again".to_owned();
                let problem = Problem::at(&text, text.find('\u{fffd}').unwrap_or(0), message);
                (Rc::new(text), Some(problem))
            }
        };
        document.encoding = Encoding::of(&bytes);
        let known = document.conflict.as_ref().map(|(_, text)| text).or(document.saved.as_ref());
        if known == Some(&theirs) {
            return Ok(false);
        }
        if document.opened.is_some() {
            self.take_outside_change(id, theirs);
        } else {
            if document.text != theirs || document.revision() == 0 {
                self.history.forget(id);
                document.replace(Rc::clone(&theirs), Some(&mut self.keys));
            }
            document.set_saved(Some(theirs));
        }
        if let Some(problem) = problem.filter(|_| !self[id].is_modified()) {
            self.documents[id.0].set_problem(problem);
        }
        self.invalidate(id);
        Ok(true)
    }

    fn take_outside_change(&mut self, id: DocumentId, theirs: Rc<String>) {
        let document = &self[id];
        // A file that comes back, as after a change of branch, continues from when it was last seen.
        let base = document.saved.as_ref().unwrap_or(&document.last_saved);
        let had_edits = *base != document.text;
        match merge(base, &document.text, &theirs, Format::of(&document.file)) {
            Ok(merged) => {
                if had_edits && merged != *theirs {
                    let file = &document.file;
                    self.notes.push(format!(
                        "{file} changed on the disk, and was merged with your edits."
                    ));
                }
                self.replace_in_step(id, "Change Made Outside", Rc::new(merged));
                self.documents[id.0].conflict = None;
                self.documents[id.0].set_saved(Some(theirs));
            }
            Err(conflict) => self.documents[id.0].conflict = Some((conflict, theirs)),
        }
    }

    /// Looks for changes made outside, and merges them with the unsaved edits. It gives whether there
    /// were any.
    pub fn poll(&mut self) -> bool {
        let is_stale = |it: &&Document| it.stamp != disk::stamp(&self.root.join(it.file()));
        let stale: Vec<_> = self.documents.iter().filter(is_stale).map(Document::id).collect();
        let mut has_news = false;
        for id in stale {
            match self.read(id) {
                Ok(is_news) => has_news |= is_news,
                Err(error) => self.notes.extend(self[id].opened.map(|_| error.to_string())),
            }
        }
        if has_news {
            self.settle();
        }
        has_news
    }

    /// Ends a document's conflict. That can be undone like any edit.
    pub fn resolve_conflict(&mut self, id: DocumentId, resolution: Resolution) {
        let document = &mut self.documents[id.0];
        let Some((_, theirs)) = document.conflict.take() else { return };
        // The text may have been edited since the conflict was found.
        let base = document.saved.as_ref().unwrap_or(&document.last_saved);
        let merged = merge(base, &document.text, &theirs, Format::of(&document.file));
        let text = merged.unwrap_or_else(|conflict| conflict.resolved(resolution));
        self.replace_in_step(id, "Resolve Conflict", Rc::new(text));
        self.documents[id.0].set_saved(Some(theirs));
        self.settle();
    }

    pub(super) fn write(&mut self, id: DocumentId) -> Result {
        self.read(id)?;
        let document = &mut self.documents[id.0];
        let (file, path) = (&document.file, self.root.join(document.file()));
        if document.conflict.is_some() {
            bail!("{file} has changed on the disk in the same places; choose which to keep first");
        }
        if document.is_modified() || document.saved.is_none() {
            let bytes = document.encoding.encode(&document.text);
            disk::write(&path, &bytes).context(format_args!("cannot save {file}"))?;
            document.set_saved(Some(Rc::clone(&document.text)));
            // The next poll reads it, in case something else has written it since.
            document.stamp = None;
        }
        document.is_recovered = false;
        document.companions.clear();
        Ok(())
    }

    fn write_all(&mut self, ids: Vec<DocumentId>) -> Result {
        let results: Vec<_> = ids.into_iter().map(|id| self.write(id)).collect();
        self.settle();
        results.into_iter().collect()
    }

    /// Saves a document, and those that a command changed together with it. Each file is replaced
    /// whole or left as it was.
    pub fn save(&mut self, id: DocumentId) -> Result {
        let companions = self[id].companions.iter().copied().filter(|&it| self[it].is_modified());
        self.write_all([id].into_iter().chain(companions).collect())
    }

    /// Saves all that can be saved, and gives the first failure.
    pub fn save_all(&mut self) -> Result {
        self.write_all(self.documents().filter(|it| it.is_modified()).map(Document::id).collect())
    }

    /// Goes back to the disk's text. That can be undone like any edit.
    pub fn revert(&mut self, id: DocumentId) -> Result {
        self.read(id)?;
        let document = &mut self.documents[id.0];
        document.is_recovered = false;
        match document.conflict.take().map(|(_, theirs)| theirs).or(document.saved.clone()) {
            Some(text) => {
                self.replace_in_step(id, "Revert", Rc::clone(&text));
                self.documents[id.0].set_saved(Some(text));
                self.settle();
            }
            None => self.close_document(id),
        }
        Ok(())
    }

    /// Notes that the user has seen a document's recovered edits, and keeps them.
    pub fn keep_recovered(&mut self, id: DocumentId) {
        self.documents[id.0].is_recovered = false;
    }

    fn restore(&mut self, unsaved: &Unsaved) -> Result<bool> {
        let id = self.load(&unsaved.file)?;
        if self[id].is_recovered {
            // Two editors have left edits to one file. The older ones wait for the next opening.
            return Ok(false);
        }
        let base = unsaved.base.clone().map(Rc::new);
        let document = &mut self.documents[id.0];
        document.replace(base.clone().unwrap_or_default(), Some(&mut self.keys));
        document.last_saved = Rc::default();
        document.set_saved(base);
        self.show(id);
        self.replace_in_step(id, "Recover Edits", Rc::new(unsaved.text.clone()));
        self.read(id)?;
        let document = &mut self.documents[id.0];
        document.is_recovered = document.is_modified();
        if !document.is_recovered {
            self.close_document(id);
        }
        Ok(true)
    }

    pub(super) fn recover(&mut self) {
        for unsaved in self.journal.as_ref().map(|it| it.unsaved()).unwrap_or_default() {
            let restored = self.restore(&unsaved);
            self.settle();
            match restored {
                Ok(true) if !self.has_journal_failed => unsaved.discard(),
                Ok(_) => {}
                Err(error) => {
                    self.notes.push(format!("Unsaved edits cannot be recovered yet: {error}"))
                }
            }
        }
    }
}
