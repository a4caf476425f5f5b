//! Making, deleting and moving files. These act on the disk at once, and can be undone.

use std::fs;
use std::rc::Rc;

use copra_reflect::{Context, Result, bail, decode_text};

use super::Project;
use crate::binary_paths::is_binary;
use crate::disk;
use crate::document::{Document, DocumentId};
use crate::encoding::Encoding;
use crate::file_references::{Moves, may_have_paths};
use crate::history::{Action, Content, Originals, Rewrite, Rewritten, Step};
use crate::paths::{beneath, dense_versions, extension, folder_of, name_of, resolve_path};

/// A path that stays inside the project.
pub(super) fn inside(file: &str) -> Result<String> {
    let path = resolve_path("", file);
    if path.is_empty() || path.starts_with('/') || beneath(&path, "..").is_some() {
        bail!("\"{file}\" is not a file inside the project's folder");
    } else if path.contains(|it: char| it.is_control() || ":*?\"<>|#".contains(it)) {
        bail!("\"{file}\" cannot name a file: it has one of : * ? \" < > | #");
    }
    Ok(path)
}

impl Project {
    fn file_step(&mut self, label: String, work: impl FnOnce(&mut Self) -> Result) -> Result {
        self.poll();
        self.in_step(Step { label, ..Step::default() }, work)
    }

    /// Writes a new file, and the folders that it is in.
    pub fn create_file(&mut self, file: &str, bytes: &[u8]) -> Result {
        let (file, content) = (inside(file)?, Content::File(bytes.to_owned()));
        self.file_step(format!("New {}", name_of(&file)), |it| it.create(&file, content))
    }

    /// Makes a folder.
    pub fn create_folder(&mut self, folder: &str) -> Result {
        let folder = inside(folder)?;
        self.file_step(format!("New {}", name_of(&folder)), |it| {
            it.create(&folder, Content::Folder)
        })
    }

    pub(super) fn create(&mut self, file: &str, content: Content) -> Result {
        let folder = folder_of(file);
        if !self.root.join(folder).exists() {
            self.create(folder, Content::Folder)?;
        }
        self.toggle(file, Some(content))
    }

    fn toggle(&mut self, file: &str, mut held: Option<Content>) -> Result {
        let is_new = held.is_some();
        self.toggle_presence(file, &mut held, is_new)?;
        self.step.actions.push(Action::Presence { file: file.to_owned(), held, is_new });
        Ok(())
    }

    /// Deletes a file, or a folder with all in it. Undo brings it back while the project is open.
    pub fn delete_file(&mut self, file: &str) -> Result {
        let file = inside(file)?;
        if !self.root.join(&file).exists() {
            bail!("there is no file {file}");
        }
        let (files, folders) = disk::list(&self.root.join(&file));
        let inner = files.iter().chain(folders.iter().rev()).map(|it| format!("{file}/{it}"));
        let all: Vec<_> = inner.chain([file.clone()]).collect();
        self.file_step(format!("Delete {}", name_of(&file)), |project| {
            all.iter().try_for_each(|file| project.toggle(file, None))
        })
    }

    /// Puts a file that is held on the disk, or takes one off the disk and holds it.
    pub(super) fn toggle_presence(
        &mut self,
        file: &str,
        held: &mut Option<Content>,
        is_new: bool,
    ) -> Result {
        let path = self.root.join(file);
        match held {
            Some(Content::File(_)) if path.symlink_metadata().is_ok() => {
                bail!("{file} exists already")
            }
            Some(Content::File(bytes)) => {
                disk::write(&path, bytes).context(format_args!("cannot write {file}"))?;
                *held = None;
            }
            Some(Content::Folder) => {
                fs::create_dir_all(&path).context(format_args!("cannot make {file}"))?;
                *held = None;
            }
            None if path.is_dir() => {
                // It stays if it has files that the editor does not know of.
                let _ = fs::remove_dir(&path);
                *held = Some(Content::Folder);
            }
            None => {
                let failed = format!("cannot delete {file}");
                *held = disk::read(&path).context(&failed)?.map(Content::File);
                held.iter().try_for_each(|_| fs::remove_file(&path)).context(&failed)?;
            }
        }
        self.files_revision += 1;
        if let Some(id) = self.loaded(file) {
            let document = &mut self.documents[id.0];
            if let Some(Content::File(bytes)) = held
                && (is_new || !document.is_modified())
            {
                if document.is_modified() {
                    // Its edits were saved and have been undone since. Redo goes on from this text.
                    *bytes = document.encoding.encode(&document.text);
                }
                document.opened = None;
            }
            // Only text can be read, and only text is used.
            let _ = self.read(id);
        }
        Ok(())
    }

    /// Renames or moves a file or a folder, with its versions for dense screens. The paths that lead
    /// to it and from it are updated in scenes, prefabs, the config, atlases, fonts, maps and scripts.
    pub fn rename_file(&mut self, from: &str, to: &str) -> Result {
        let (from, to) = (resolve_path("", from), inside(to)?);
        if beneath(&from, "..").is_some()
            || from.starts_with('/')
            || from.is_empty()
            || !self.root.join(&from).exists()
        {
            bail!("there is no file {from} in the project");
        } else if from == to {
            return Ok(());
        } else if beneath(&to, &from).is_some() {
            bail!("{from} cannot be moved into itself");
        } else if extension(&from) != extension(&to)
            && [&from, &to].iter().any(|it| crate::syntax::Format::of(it).is_some())
            && self.root.join(&from).is_file()
        {
            bail!("{from} must keep its extension, which says how it is read");
        }
        let versions = dense_versions(&from).into_iter().zip(dense_versions(&to));
        let versions = versions.filter(|(version, _)| self.root.join(version).is_file());
        let mut pairs: Vec<_> = [(from.clone(), to)].into_iter().chain(versions).collect();
        self.file_step(format!("Rename {}", name_of(&from)), |project| {
            let (mut rewritten, mut made) = Default::default();
            project.move_files(&mut pairs, &mut rewritten, &mut made)?;
            project.step.actions.push(Action::Moves { pairs, rewritten, made });
            Ok(())
        })
    }

    /// The files that have a path to a file, or into a folder.
    pub fn users_of(&self, file: &str) -> Vec<String> {
        let pairs = [(file.to_owned(), format!("{file}-moved"))];
        let (files, folders) = disk::list(&self.root);
        let moves = Moves::new(&pairs, self.asset_folders(), &[&*files, &folders].concat());
        let uses = |user: &String| match disk::read(&self.root.join(user)) {
            _ if beneath(user, file).is_some() => false,
            Ok(Some(old)) if is_binary(&old) => {
                moves.rewrite_binary(user, &old).is_some_and(|new| new != old)
            }
            _ => self.text_of(user).is_some_and(|text| moves.rewrite(user, &text).is_some()),
        };
        files.into_iter().filter(|it| may_have_paths(it)).filter(uses).collect()
    }

    /// A file's text, with its unsaved edits.
    pub(super) fn text_of(&self, file: &str) -> Option<Rc<String>> {
        match self.loaded(file).filter(|&id| self[id].opened.is_some()) {
            Some(id) => Some(Rc::clone(&self[id].text)),
            None => {
                Some(Rc::new(decode_text(&disk::read(&self.root.join(file)).ok()??).ok()?.into()))
            }
        }
    }

    fn check_moves(&self, pairs: &[(String, String)]) -> Result {
        for (from, to) in pairs {
            let real = |file: &str| self.root.join(file).canonicalize().ok();
            // Where the disk ignores case, a file seems to be in the way of its own new spelling.
            let is_itself = from.to_lowercase() == to.to_lowercase() && real(from) == real(to);
            if self.root.join(to).symlink_metadata().is_ok() && !is_itself {
                bail!("{to} exists already");
            }
        }
        let is_in_the_way =
            |it: &&Document| pairs.iter().any(|(_, to)| beneath(it.file(), to).is_some());
        if let Some(document) = self.documents().find(is_in_the_way) {
            bail!("{} is open; save or close it first", document.file());
        } else if let Some(document) = self.documents().find(|it| it.conflict().is_some()) {
            bail!(
                "{} has changed on the disk; choose which changes to keep first",
                document.file()
            );
        }
        Ok(())
    }

    /// Does all of it, or puts back what it has done. It gives the folders that it has made.
    fn change_disk(&self, pairs: &[(String, String)], rewrites: &[Rewrite]) -> Result<Vec<String>> {
        let (mut written, mut moved, mut made) = (Vec::new(), Vec::new(), Vec::new());
        let mut attempt = || -> Result {
            for rewrite in rewrites {
                let failed = format!("cannot update {}", rewrite.file);
                disk::write(&self.root.join(&rewrite.file), &rewrite.new).context(failed)?;
                written.push(rewrite);
            }
            for (from, to) in pairs {
                let folders = std::iter::successors(Some(folder_of(to)), |it| Some(folder_of(it)));
                made.extend(
                    folders
                        .take_while(|it| !self.root.join(it).exists() && !it.is_empty())
                        .map(str::to_owned),
                );
                fs::create_dir_all(self.root.join(folder_of(to)))
                    .and_then(|()| fs::rename(self.root.join(from), self.root.join(to)))
                    .context(format_args!("cannot move {from} to {to}"))?;
                moved.push((from, to));
            }
            Ok(())
        };
        if let Err(error) = attempt() {
            moved
                .iter()
                .try_for_each(|(from, to)| fs::rename(self.root.join(to), self.root.join(from)))?;
            written.iter().try_for_each(|it| disk::write(&self.root.join(&it.file), &it.old))?;
            made.iter().for_each(|folder| drop(fs::remove_dir(self.root.join(folder))));
            return Err(error);
        }
        Ok(made)
    }

    /// Moves files, and leaves in its arguments what moves them back.
    pub(super) fn move_files(
        &mut self,
        pairs: &mut [(String, String)],
        known: &mut Originals,
        made: &mut Vec<String>,
    ) -> Result {
        self.check_moves(pairs)?;
        let (files, folders) = disk::list(&self.root);
        let moves = Moves::new(pairs, self.asset_folders(), &[&*files, &folders].concat());
        let mut rewritten = Vec::new();
        let mut rewrite = |file: &str, before: Rc<String>| {
            let exact = known.texts.iter().find(|it| it.file == file && it.now == before);
            let now = exact.map(|it| Rc::clone(&it.before));
            let now = now
                .or_else(|| moves.rewrite(file, &before).map(Rc::new))
                .unwrap_or_else(|| Rc::clone(&before));
            // A path that led nowhere and now leads to the moved file must not follow it back.
            let may_follow =
                |(_, to): &(String, String)| to.split('/').any(|part| now.contains(part));
            if now != before || pairs.iter().any(may_follow) {
                rewritten.push(Rewritten { file: moves.moved(file), now: Rc::clone(&now), before });
            }
            now
        };
        let (mut rewrites, mut binaries, mut notes) = (Vec::new(), Vec::new(), Vec::new());
        for file in files.iter().filter(|file| may_have_paths(file)) {
            let Ok(Some(old)) = disk::read(&self.root.join(file)) else { continue };
            if let Some(image) = moves.parted_image(file, &old) {
                let (atlas, image) = (moves.moved(file), moves.moved(image));
                notes.push(format!(
                    "{atlas} finds its image by its own name, so it no longer finds {image}. Give \
                     both one name and one folder."
                ));
            }
            let exact = known.binaries.iter().find(|it| it.file == *file && it.new == old);
            let new = exact.map(|it| it.old.clone());
            if let Some(new) =
                new.or_else(|| moves.rewrite_binary(file, Some(&old).filter(|it| is_binary(it))?))
            {
                if new != old {
                    let rewrite = Rewrite { file: file.clone(), old, new };
                    binaries.push(Rewrite { file: moves.moved(file), ..rewrite.clone() });
                    rewrites.push(rewrite);
                }
                continue;
            }
            let text = decode_text(&old).ok().filter(|_| !is_binary(&old));
            let Some(text) = text.map(|text| Rc::new(text.into_owned())) else {
                let name = name_of(&pairs[0].0);
                if String::from_utf8_lossy(&old).contains(name) {
                    notes.push(format!(
                        "{file} mentions {name}, but cannot be read, so it was not updated."
                    ));
                }
                continue;
            };
            let new = rewrite(file, Rc::clone(&text));
            if new != text {
                rewrites.push(Rewrite {
                    file: file.clone(),
                    new: Encoding::of(&old).encode(&new),
                    old,
                });
            }
        }
        let mut texts: Vec<(DocumentId, _, _)> = Vec::new();
        for document in &self.documents {
            let saved = document.saved.clone().map(|saved| rewrite(&document.file, saved));
            let unchanged = saved.clone().filter(|_| !document.is_modified());
            let text =
                unchanged.unwrap_or_else(|| rewrite(&document.file, Rc::clone(&document.text)));
            texts.push((document.id(), saved, text));
        }
        let new_folders = self.change_disk(pairs, &rewrites)?;
        made.iter().for_each(|folder| drop(fs::remove_dir(self.root.join(folder))));
        for (id, saved, text) in texts {
            let document = &mut self.documents[id.0];
            let is_in_the_way = pairs.iter().any(|(_, to)| beneath(&document.file, to).is_some());
            // It stood for a missing file, and the moved one takes its place.
            document.file =
                if is_in_the_way { "".into() } else { moves.moved(&document.file).into() };
            if text != document.text {
                document.replace(text, None);
            }
            document.set_saved(saved);
            (document.tree, document.stamp) = (None, disk::stamp(&self.root.join(document.file())));
        }
        pairs.iter_mut().for_each(|(from, to)| std::mem::swap(from, to));
        (*known, *made) = (Originals { texts: rewritten, binaries }, new_folders);
        self.notes.append(&mut notes);
        self.files_revision += 1;
        Ok(())
    }
}
