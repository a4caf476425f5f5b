//! One file's text, and the reversible changes to it.

use std::rc::Rc;

use copra_reflect::{Result, Value, bail};

use crate::disk::Stamp;
use crate::encoding::Encoding;
use crate::merge::Conflict;
use crate::paths::{extension, name_of};
use crate::schema::{named, node_fields};
use crate::splice::{self, Splice, shared_ends};
use crate::syntax::{Format, Problem, Syntax, TOP};
use crate::tree::{KeyMaker, NodeKey, Tree, carry_keys};

/// Names a document for as long as its project is open, even if its file is renamed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct DocumentId(pub(crate) usize);

/// What a file is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A scene.
    Scene,
    /// A prefab.
    Prefab,
    /// A `config.toml`.
    Config,
    /// Anything else, such as a script.
    Text,
}

/// What has been made of a text.
#[derive(Clone)]
struct Reading {
    /// While there is a problem, that of the last text that had none.
    syntax: Option<Rc<Syntax>>,
    problem: Option<Problem>,
    kind: Kind,
}

/// A change that has been applied to a document. Applying it again reverses it.
pub struct Change {
    splices: Vec<Splice>,
    /// Where some keys are, how many, and what replaces them.
    keys: (usize, usize, Vec<NodeKey>),
    /// For the other text. Its syntax is left out if it can be scanned again.
    reading: Reading,
}

/// A file that is open, or a prefab that an open one uses.
pub struct Document {
    id: DocumentId,
    pub(crate) file: Rc<str>,
    pub(crate) text: Rc<String>,
    reading: Reading,
    pub(crate) keys: Vec<NodeKey>,
    pub(crate) tree: Option<Rc<Tree>>,
    revision: u64,
    /// The disk's text that the edits started from. None if there is no file.
    pub(crate) saved: Option<Rc<String>>,
    /// The same, but it stays when the file goes.
    pub(crate) last_saved: Rc<String>,
    is_modified: bool,
    pub(crate) encoding: Encoding,
    pub(crate) stamp: Stamp,
    /// With the disk's text.
    pub(crate) conflict: Option<(Conflict, Rc<String>)>,
    pub(crate) is_recovered: bool,
    /// Orders the open documents. None if it is not open.
    pub(crate) opened: Option<u64>,
    /// Documents that one command changed together with this one, and that are saved with it.
    pub(crate) companions: Vec<DocumentId>,
}

pub fn kind_of(file: &str, syntax: Option<&Syntax>, before: Option<Kind>) -> Kind {
    if name_of(file) == "config.toml" {
        return Kind::Config;
    } else if !matches!(&*extension(file), "toml" | "json") {
        return Kind::Text;
    }
    let Some(syntax) = syntax else { return before.unwrap_or(Kind::Scene) };
    let has = |keys: &[&str]| keys.iter().any(|key| syntax.get(TOP, key).is_some());
    let is_node_key = |key: &str| key != "preload" && named(node_fields(), key).is_some();
    let has_node_key = has(&["prefab", "components", "children"])
        || syntax.children(TOP).any(|it| is_node_key(&syntax.key(it)));
    match before {
        _ if !syntax.is_table(TOP) => Kind::Text,
        _ if has(&["nodes"]) => Kind::Scene,
        _ if has_node_key && has(&["format", "components"]) => Kind::Prefab,
        _ if !has(&["format"]) => Kind::Text,
        Some(Kind::Prefab) if !has(&["root", "background", "design_size"]) => Kind::Prefab,
        _ => Kind::Scene,
    }
}

impl Document {
    /// A document whose file is not there.
    pub(crate) fn new(id: DocumentId, file: &str) -> Self {
        Self {
            id,
            file: file.into(),
            text: Rc::default(),
            reading: Reading { syntax: None, problem: None, kind: kind_of(file, None, None) },
            keys: Vec::new(),
            tree: None,
            revision: 0,
            saved: None,
            last_saved: Rc::default(),
            is_modified: false,
            encoding: Encoding::default(),
            stamp: None,
            conflict: None,
            is_recovered: false,
            opened: None,
            companions: Vec::new(),
        }
    }

    /// What its project knows it by.
    pub fn id(&self) -> DocumentId {
        self.id
    }

    /// Its path from the project's folder.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// What it is for, judged by its name and its keys.
    pub fn kind(&self) -> Kind {
        self.reading.kind
    }

    /// The text with all edits, without a byte order mark.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Grows with each change of the text.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Whether saving would change the disk.
    pub fn is_modified(&self) -> bool {
        self.is_modified || self.saved.is_none() && self.opened.is_some()
    }

    /// Whether its edits came from the journal, and the user has yet to keep or discard them.
    pub fn is_recovered(&self) -> bool {
        self.is_recovered
    }

    /// A change made outside that could not be merged. It must be resolved before saving.
    pub fn conflict(&self) -> Option<&Conflict> {
        self.conflict.as_ref().map(|(conflict, _)| conflict)
    }

    /// The error in its text.
    pub fn problem(&self) -> Option<&Problem> {
        self.reading.problem.as_ref()
    }

    /// The nodes of a scene or a prefab. While the text has a problem, they are those from before.
    pub fn tree(&self) -> Option<&Rc<Tree>> {
        self.tree.as_ref()
    }

    /// The value under some keys, from the top of the file.
    pub fn value(&self, path: &[&str]) -> Option<Value> {
        let syntax = self.syntax()?;
        path.iter().try_fold(TOP, |table, key| syntax.get(table, key)).map(|id| syntax.value(id))
    }

    pub(crate) fn syntax(&self) -> Option<&Rc<Syntax>> {
        self.reading.syntax.as_ref()
    }

    pub(crate) fn has_nodes(&self) -> bool {
        matches!(self.kind(), Kind::Scene | Kind::Prefab)
    }

    /// The syntax of the present text, for a patch.
    pub(crate) fn editable(&self) -> Result<Rc<Syntax>> {
        match (self.problem(), self.syntax()) {
            (Some(Problem { line, message }), _) => {
                bail!("{}:{line}: {message}; correct the text first", self.file)
            }
            (None, Some(syntax)) if syntax.is_table(TOP) => Ok(Rc::clone(syntax)),
            _ => bail!("{} is not a TOML or JSON table", self.file),
        }
    }

    pub(crate) fn set_saved(&mut self, saved: Option<Rc<String>>) {
        self.is_modified = saved.as_ref().is_some_and(|saved| *saved != self.text);
        saved.iter().for_each(|saved| self.last_saved = Rc::clone(saved));
        self.saved = saved;
    }

    pub(crate) fn set_problem(&mut self, problem: Problem) {
        self.reading.problem = Some(problem);
    }

    /// Takes a new text, and gives the change that leads back. `splices` lead to the new text.
    fn take(
        &mut self,
        text: Rc<String>,
        reading: Reading,
        keys: Vec<NodeKey>,
        mut splices: Vec<Splice>,
    ) -> Change {
        splice::reverse(&mut splices);
        let (start, end) = shared_ends(&self.keys, &keys, NodeKey::eq);
        let replaced = self.keys[start..self.keys.len() - end].to_vec();
        let back = (start, keys.len() - end - start, replaced);
        let mut old = std::mem::replace(&mut self.reading, reading);
        old.syntax.take_if(|_| old.problem.is_none());
        (self.text, self.keys, self.tree) = (text, keys, None);
        self.revision += 1;
        self.set_saved(self.saved.clone());
        Change { splices, keys: back, reading: old }
    }

    fn spliced(&self, splices: &[Splice]) -> Result<Rc<String>> {
        match splice::apply(&self.text, splices) {
            Some(text) => Ok(Rc::new(text)),
            None => bail!("{} has changed since that edit", self.file),
        }
    }

    fn scan(&self, text: &Rc<String>) -> Result<Option<Rc<Syntax>>> {
        match Format::of(&self.file).map(|format| Syntax::scan(text, format)).transpose() {
            Ok(syntax) => Ok(syntax.map(Rc::new)),
            Err(Problem { line, message }) => bail!("{}:{line}: {message}", self.file),
        }
    }

    /// Applies a patch. `keys` are needed if it adds, removes or moves nodes.
    pub(crate) fn patch(
        &mut self,
        splices: Vec<Splice>,
        keys: Option<Vec<NodeKey>>,
    ) -> Result<Change> {
        let text = self.spliced(&splices)?;
        let reading = Reading { syntax: self.scan(&text)?, problem: None, kind: self.kind() };
        let keys = keys.unwrap_or_else(|| self.keys.clone());
        Ok(self.take(text, reading, keys, splices))
    }

    /// Takes any text. With no `maker`, it is known to have the same nodes as before.
    pub(crate) fn replace(&mut self, text: Rc<String>, maker: Option<&mut KeyMaker>) -> Change {
        let before = self.syntax().map(|_| self.kind());
        let (reading, keys) = match Format::of(&self.file).map(|it| Syntax::parse(&text, it)) {
            Some(Err(problem)) => {
                let kind = kind_of(&self.file, None, before);
                (Reading { syntax: self.syntax().cloned(), problem: Some(problem), kind }, None)
            }
            Some(Ok(syntax)) => {
                let kind = kind_of(&self.file, Some(&syntax), before);
                let old = self.syntax().map(|it| (&**it, self.kind() == Kind::Scene, &*self.keys));
                let keys =
                    maker.map(|maker| carry_keys(old, (&syntax, kind == Kind::Scene), maker));
                (Reading { syntax: Some(Rc::new(syntax)), problem: None, kind }, keys)
            }
            None => (Reading { syntax: None, problem: None, kind: Kind::Text }, None),
        };
        let splices = vec![Splice::between(&self.text, &text)];
        self.take(text, reading, keys.unwrap_or_else(|| self.keys.clone()), splices)
    }

    /// Undoes or redoes a change.
    pub(crate) fn reverse(&mut self, change: &mut Change) -> Result {
        let (text, mut reading) = (self.spliced(&change.splices)?, change.reading.clone());
        if reading.problem.is_none() {
            reading.syntax = self.scan(&text)?;
        }
        let ((start, count, others), mut keys) = (&change.keys, self.keys.clone());
        keys.splice(*start..start + count, others.iter().copied());
        *change = self.take(text, reading, keys, std::mem::take(&mut change.splices));
        Ok(())
    }
}
