//! A project's documents, and the one way in which they change.

mod components;
mod config;
mod copying;
mod files;
mod nodes;
mod prefabs;
mod properties;
mod relinking;
mod saving;
mod tables;
mod trees;
mod undo;

use std::ops::Index;
use std::path::Path;
use std::rc::Rc;

use copra_reflect::records::Catalog;
use copra_reflect::{Context, Error, Result, bail};
pub use undo::Undone;

use crate::command::{Command, Outcome};
use crate::disk;
use crate::document::{Document, DocumentId, Kind, kind_of};
use crate::history::{Action, History, Step};
use crate::journal::Journal;
use crate::patch::Patch;
use crate::paths::resolve_path;
use crate::syntax::{Format, Syntax};
use crate::tree::{KeyMaker, Node, NodeKey, Tree};
use crate::value::{items_of, text_of};

const CONFIG: &str = "config.toml";

/// The documents of one folder, with their history and their journal.
pub struct Project {
    root: Rc<Path>,
    /// By id. One that is closed stays, as a prefab that others use may.
    documents: Vec<Document>,
    catalog: Catalog,
    keys: KeyMaker,
    history: History,
    /// The step that is being made.
    step: Step,
    journal: Option<Journal>,
    has_journal_failed: bool,
    notes: Vec<String>,
    /// The documents whose trees are being built, outermost first.
    building: Vec<DocumentId>,
    revision: u64,
    files_revision: u64,
    openings: u64,
}

impl Index<DocumentId> for Project {
    type Output = Document;

    fn index(&self, id: DocumentId) -> &Document {
        &self.documents[id.0]
    }
}

fn node_in(tree: &Tree, key: NodeKey) -> Result<&Node> {
    tree.get(key).ok_or_else(|| Error::new("that node is no longer there"))
}

/// A node that the document itself has. `wish` is what cannot be done to any other.
fn own_node<'a>(tree: &'a Tree, key: NodeKey, wish: &str) -> Result<&'a Node> {
    let node = node_in(tree, key)?;
    if node.is_inherited() {
        let file = &node.written().file.path;
        bail!("{} is part of the prefab {file}; open that to {wish}", node.described());
    }
    Ok(node)
}

impl Project {
    /// Opens a folder. `journal` is a folder of this project's own for unsaved edits. The documents
    /// that an earlier run left there are opened with those edits.
    pub fn open(root: &Path, journal: Option<&Path>) -> Result<Self> {
        root.read_dir().context(format_args!("cannot open {}", root.display()))?;
        let mut project = Self {
            root: std::path::absolute(root)?.into(),
            documents: Vec::new(),
            catalog: Catalog::default(),
            keys: KeyMaker::new(),
            history: History::default(),
            step: Step::default(),
            journal: journal.map(Journal::new),
            has_journal_failed: false,
            notes: Vec::new(),
            building: Vec::new(),
            revision: 0,
            files_revision: 0,
            openings: 0,
        };
        // Without it there are no more asset folders, and opening it says what is wrong.
        let _ = project.load(CONFIG);
        project.recover();
        Ok(project)
    }

    /// Its folder.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The project's name for a file, if that is inside its folder.
    pub fn relative(&self, path: &Path) -> Option<String> {
        let real = |path: &Path| path.canonicalize().ok();
        let inside = path.strip_prefix(&self.root).map(Path::to_owned).ok();
        let inside = inside
            .or_else(|| Some(real(path)?.strip_prefix(real(&self.root)?).ok()?.to_owned()))?;
        Some(resolve_path("", inside.to_str()?))
    }

    /// The folders in which code's paths are looked for, in order.
    pub fn asset_folders(&self) -> Vec<String> {
        let listed =
            self.config().and_then(|it| it.value(&["assets", "folders"])).unwrap_or_default();
        let listed = items_of(&listed).iter().filter_map(text_of).chain(["assets"]);
        let mut folders: Vec<_> = listed.map(|folder| resolve_path(CONFIG, folder)).collect();
        folders.dedup();
        folders
    }

    /// The project's `config.toml`, whether or not it is open. It is empty if there is no such file.
    pub fn config(&self) -> Option<&Document> {
        self.documents.iter().rfind(|document| document.file() == CONFIG)
    }

    /// Its files, in order, without hidden ones and what is built.
    pub fn files(&self) -> Vec<String> {
        disk::list(&self.root).0
    }

    /// The same files, and its folders.
    pub fn listing(&self) -> (Vec<String>, Vec<String>) {
        disk::list(&self.root)
    }

    /// What a file is for, without opening it.
    pub fn kind_of(&self, file: &str) -> Kind {
        const SLOW: usize = 256 << 10;
        let text = self.text_of(file).filter(|text| text.len() < SLOW);
        let syntax =
            text.zip(Format::of(file)).and_then(|(text, it)| Syntax::parse(&text, it).ok());
        kind_of(file, syntax.as_ref(), None)
    }

    /// Gives it the game's types. Values are checked and references to nodes are found by them.
    pub fn set_catalog(&mut self, catalog: Catalog) {
        self.catalog = catalog;
    }

    /// The game's types, which are none until they have been given.
    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    /// Grows with each change to any document.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Grows when it makes, moves or deletes a file.
    pub fn files_revision(&self) -> u64 {
        self.files_revision
    }

    /// What has happened apart from commands, and should be told to the user.
    pub fn take_notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notes)
    }

    /// The open documents, in the order in which they were opened.
    pub fn documents(&self) -> impl Iterator<Item = &Document> {
        let mut open: Vec<_> = self.documents.iter().filter(|it| it.opened.is_some()).collect();
        open.sort_by_key(|document| document.opened);
        open.into_iter()
    }

    /// A document, if it is open.
    pub fn document(&self, id: DocumentId) -> Option<&Document> {
        self.documents.get(id.0).filter(|document| document.opened.is_some())
    }

    /// The open document of a file.
    pub fn find_document(&self, file: &str) -> Option<DocumentId> {
        self.loaded(&resolve_path("", file)).filter(|&id| self[id].opened.is_some())
    }

    fn loaded(&self, file: &str) -> Option<DocumentId> {
        self.documents.iter().rfind(|document| document.file() == file).map(Document::id)
    }

    /// The document of a file, which need not be there.
    fn load(&mut self, file: &str) -> Result<DocumentId> {
        let file = resolve_path("", file);
        let file =
            if self.loaded(&file).is_some() { file } else { disk::spelling(&self.root, &file) };
        if let Some(id) = self.loaded(&file) {
            return Ok(id);
        }
        let id = DocumentId(self.documents.len());
        self.documents.push(Document::new(id, &file));
        self.read(id).map(|_| id)
    }

    fn show(&mut self, id: DocumentId) {
        self.openings += 1;
        self.documents[id.0].opened.get_or_insert(self.openings);
    }

    /// Opens a text file, or finds it open. One that has an error opens with a problem.
    pub fn open_document(&mut self, file: &str) -> Result<DocumentId> {
        let inside = self.relative(Path::new(file)).filter(|_| Path::new(file).is_absolute());
        let id = self.load(inside.as_deref().unwrap_or(file))?;
        if self[id].opened.is_none() {
            self.read(id)?;
            if self[id].saved.is_none() {
                bail!("there is no file {file} in {}", self.root.display());
            }
            self.show(id);
            self.settle();
        }
        Ok(id)
    }

    /// Closes a document, and discards its unsaved edits and their history.
    pub fn close_document(&mut self, id: DocumentId) {
        self.history.forget(id);
        let document = &mut self.documents[id.0];
        (document.opened, document.is_recovered, document.conflict) = (None, false, None);
        if let Some(saved) = document.saved.clone().filter(|_| document.is_modified()) {
            document.replace(saved, Some(&mut self.keys));
            self.invalidate(id);
        }
        // If it cannot be read now, opening it again says why.
        let _ = self.read(id);
        self.settle();
    }

    /// Ends each operation: the open documents get their trees, and the journal their edits.
    fn settle(&mut self) {
        self.revision += 1;
        for id in self.documents().map(Document::id).collect::<Vec<_>>() {
            self.built_tree(id);
        }
        let Some(journal) = &mut self.journal else { return };
        let results: Vec<_> =
            self.documents.iter().map(|document| journal.note(document)).collect();
        let failure = results.into_iter().find_map(Result::err);
        if let Some(error) = failure.as_ref().filter(|_| !self.has_journal_failed) {
            self.notes
                .push(format!("Unsaved edits would be lost in a crash, so save soon: {error}"));
        }
        self.has_journal_failed = failure.is_some();
    }

    /// Adds a change of a document's text to the step.
    fn record(&mut self, id: DocumentId, change: crate::document::Change) {
        self.step.actions.push(Action::Text(id, change));
        if !self.step.documents.contains(&id) {
            self.step.documents.push(id);
        }
        self.invalidate(id);
    }

    fn apply(&mut self, id: DocumentId, patch: Patch<'_>, keys: Option<Vec<NodeKey>>) -> Result {
        let splices = patch.finish();
        if !splices.is_empty() {
            let change = self.documents[id.0].patch(splices, keys)?;
            self.record(id, change);
        }
        Ok(())
    }

    fn replace_text(&mut self, id: DocumentId, text: Rc<String>) {
        if text != self[id].text {
            let change = self.documents[id.0].replace(text, Some(&mut self.keys));
            self.record(id, change);
        }
    }

    /// Makes one undo step of some work, or takes all of it back if it fails.
    fn in_step<T>(&mut self, step: Step, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.step = step;
        let result = work(self);
        let mut step = std::mem::take(&mut self.step);
        if result.is_err() {
            if let Err(error) = self.reverse(&mut step) {
                self.notes.push(format!("A failed edit could not be taken back: {error}"));
            }
        } else if !step.actions.is_empty() {
            self.show_changed(&step);
            self.history.push(step);
        }
        self.settle();
        result
    }

    /// Runs a command as one undo step. If it fails, nothing has changed.
    pub fn run(&mut self, id: DocumentId, command: Command) -> Result<Outcome> {
        self.run_as(id, command, None)
    }

    /// As [`Self::run`], but commands in a row with the same `gesture` are undone together.
    pub fn run_joined(
        &mut self,
        id: DocumentId,
        command: Command,
        gesture: u64,
    ) -> Result<Outcome> {
        self.run_as(id, command, Some(gesture))
    }

    fn run_as(
        &mut self,
        id: DocumentId,
        command: Command,
        gesture: Option<u64>,
    ) -> Result<Outcome> {
        let step = Step { label: command.label(), gesture, documents: vec![id], ..Step::default() };
        let earlier = std::mem::take(&mut self.notes);
        let nodes = self.in_step(step, |project| project.perform(id, command));
        let notes = std::mem::replace(&mut self.notes, earlier);
        Ok(Outcome { nodes: nodes?, notes })
    }

    /// It gives the nodes that it has added.
    fn perform(&mut self, id: DocumentId, command: Command) -> Result<Vec<NodeKey>> {
        match command {
            Command::Spawn { parent, index, node } => return self.spawn(id, parent, index, &node),
            Command::Duplicate(nodes) => return self.duplicate(id, &nodes),
            Command::Paste { parent, index, text } => return self.paste(id, parent, index, text),
            Command::Group { commands, .. } => {
                let each = commands.into_iter().map(|command| self.perform(id, command));
                return Ok(each.collect::<Result<Vec<_>>>()?.concat());
            }
            Command::Set(assignments) => self.set(id, assignments)?,
            Command::Rename { node, name } => {
                return self.perform(id, Command::set(node, "name", name.as_str().into()));
            }
            Command::Reset { nodes, property } => self.reset(id, &nodes, &property)?,
            Command::ApplyOverride { node, property } => {
                self.apply_override(id, node, &property)?
            }
            Command::AddComponent { nodes, component } => {
                self.add_component(id, &nodes, &component)?
            }
            Command::RemoveComponent { node, index } => {
                self.move_component(id, node, index, None)?
            }
            Command::MoveComponent { node, from, to } => {
                self.move_component(id, node, from, Some(to))?
            }
            Command::Destroy(nodes) => self.destroy(id, &nodes)?,
            Command::Move { nodes, parent, index } => self.move_nodes(id, &nodes, parent, index)?,
            Command::MakePrefab { node, file } => self.make_prefab(id, node, &file)?,
            Command::SetKey { path, value } => self.set_keys(id, vec![(path, value)])?,
            Command::ReplaceText(text) => self.replace_text(id, Rc::new(text)),
        }
        Ok(Vec::new())
    }
}
