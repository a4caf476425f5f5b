//! The open documents, and what the editor keeps for each.

use std::collections::HashSet;
use std::rc::Rc;

use copra::Result;
use copra_editor_model::{Document, DocumentId, Kind, NodeKey, Tree};
use serde::{Deserialize, Serialize};

use super::{Editor, PanelId};

#[derive(Default)]
pub struct Tab {
    /// While another tab is active.
    selection: Vec<NodeKey>,
    pub hidden: HashSet<NodeKey>,
    pub locked: HashSet<NodeKey>,
}

impl Tab {
    /// Locks or hides nodes, or ends that.
    pub fn mark(&mut self, nodes: &[NodeKey], is_lock: bool, is_on: bool) {
        let set = if is_lock { &mut self.locked } else { &mut self.hidden };
        for node in nodes {
            if is_on {
                set.insert(*node)
            } else {
                set.remove(node)
            };
        }
    }
}

/// A node's place and name. If another node is there next time, it is left alone.
type NodePlace = (Vec<usize>, String);

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct RememberedTab {
    file: String,
    is_active: bool,
    hidden: Vec<NodePlace>,
    locked: Vec<NodePlace>,
}

impl Editor {
    pub fn document_id(&self) -> Option<DocumentId> {
        self.document().map(Document::id)
    }

    /// The active tab's document.
    pub fn document(&self) -> Option<&Document> {
        self.project.document(self.active?)
    }

    /// The active document's nodes, if it is a scene or a prefab.
    pub fn tree(&self) -> Option<Rc<Tree>> {
        self.document()?.tree().cloned()
    }

    /// Whether the active document is a scene or a prefab without a syntax error.
    pub fn can_edit_nodes(&self) -> bool {
        self.document().is_some_and(|document| {
            matches!(document.kind(), Kind::Scene | Kind::Prefab) && document.problem().is_none()
        })
    }

    pub fn activate(&mut self, id: DocumentId) {
        let selection = std::mem::take(&mut self.selection);
        if let Some(before) = self.active.replace(id) {
            self.tabs.entry(before).or_default().selection = selection;
        }
        self.selection = std::mem::take(&mut self.tabs.entry(id).or_default().selection);
    }

    /// Shows a file of the project. One with an error shows that line.
    pub fn try_open(&mut self, file: &str) -> Result<DocumentId> {
        let id = self.project.open_document(file)?;
        self.activate(id);
        self.show(PanelId::View);
        self.line = self.project[id].problem().map(|problem| problem.line);
        Ok(id)
    }

    pub fn open(&mut self, file: &str) -> Option<DocumentId> {
        let opened = self.try_open(file);
        self.report(opened)
    }

    /// Shows a line of a file, counted from 1, in the source pane.
    pub fn open_at(&mut self, file: &str, line: usize) {
        if self.open(file).is_some() {
            self.line = Some(line);
            if self.can_edit_nodes() {
                self.show(PanelId::Source);
            }
        }
    }

    /// The line that the source pane is to go to.
    pub fn take_line(&mut self) -> Option<usize> {
        self.line.take()
    }

    /// Closes a tab, and drops its unsaved edits.
    pub fn close(&mut self, id: DocumentId) {
        let place = self.project.documents().position(|open| open.id() == id).unwrap_or(0);
        self.project.close_document(id);
        let neighbour = self.project.documents().take(place + 1).last().map(Document::id);
        if let Some(neighbour) = neighbour.filter(|_| self.active == Some(id)) {
            self.activate(neighbour);
        }
        self.tabs.remove(&id);
    }

    pub fn tab(&self) -> Option<&Tab> {
        self.tabs.get(&self.active?)
    }

    pub fn tab_mut(&mut self) -> Option<&mut Tab> {
        Some(self.tabs.entry(self.active?).or_default())
    }

    fn is_or_is_in(&self, node: NodeKey, set: impl Fn(&Tab) -> &HashSet<NodeKey>) -> bool {
        let tree = self.document().and_then(Document::tree);
        let Some((tree, set)) = tree.zip(self.tab().map(set)) else { return false };
        let mut line = std::iter::successors(tree.get(node), |node| tree.parent(node));
        !set.is_empty() && line.any(|node| set.contains(&node.key))
    }

    /// Whether the tree's eye hides it or one of its ancestors.
    pub fn is_hidden(&self, node: NodeKey) -> bool {
        self.is_or_is_in(node, |tab| &tab.hidden)
    }

    /// Whether the tree's padlock is on it or on one of its ancestors.
    pub fn is_locked(&self, node: NodeKey) -> bool {
        self.is_or_is_in(node, |tab| &tab.locked)
    }

    fn tabs_key(&self) -> String {
        format!("tabs of {}", self.project.root().display())
    }

    pub fn remember_tabs(&self) {
        let remember = |document: &Document| {
            let mut remembered = RememberedTab::default();
            if let Some((tree, tab)) = document.tree().zip(self.tabs.get(&document.id())) {
                let places = |set: &HashSet<NodeKey>| {
                    let nodes = set.iter().filter_map(|key| tree.get(*key));
                    let mut places: Vec<_> =
                        nodes.map(|node| (tree.place(node), node.name.clone())).collect();
                    places.sort();
                    places
                };
                (remembered.hidden, remembered.locked) = (places(&tab.hidden), places(&tab.locked));
            }
            let is_active = self.active == Some(document.id());
            RememberedTab { file: document.file().to_owned(), is_active, ..remembered }
        };
        let tabs: Vec<_> = self.project.documents().map(remember).collect();
        self.preferences.set(&self.tabs_key(), tabs);
    }

    pub fn restore_tabs(&mut self) {
        for remembered in
            self.preferences.get::<Vec<RememberedTab>>(&self.tabs_key()).unwrap_or_default()
        {
            let Ok(id) = self.project.open_document(&remembered.file) else { continue };
            if let Some(tree) = self.project[id].tree() {
                let nodes = |places: &[NodePlace]| {
                    let node = |(place, name): &NodePlace| {
                        tree.at_place(place).filter(|node| node.name == *name)
                    };
                    places.iter().filter_map(node).map(|node| node.key).collect()
                };
                let tab = self.tabs.entry(id).or_default();
                (tab.hidden, tab.locked) = (nodes(&remembered.hidden), nodes(&remembered.locked));
            }
            if remembered.is_active {
                self.activate(id);
            }
        }
    }
}
