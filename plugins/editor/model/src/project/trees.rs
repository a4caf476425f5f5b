//! Building the documents' trees when they are needed, each from those of its prefabs.

use std::rc::Rc;

use copra_reflect::{Error, Result};

use super::Project;
use crate::document::{DocumentId, Kind};
use crate::tree::{self, File, Tree};

const DEEPEST_PREFAB: usize = 64;

impl Project {
    /// Drops the trees that were made from a document.
    pub(super) fn invalidate(&mut self, id: DocumentId) {
        let file = Rc::clone(&self[id].file);
        for document in &mut self.documents {
            let is_changed = document.id() == id;
            document.tree.take_if(|tree| is_changed || tree.prefabs.contains(&file));
        }
    }

    fn prefab_tree(&mut self, file: &str) -> (Rc<str>, Result<Rc<Tree>, String>) {
        let id = match self.load(file) {
            Ok(id) => id,
            Err(error) => return (file.into(), Err(error.to_string())),
        };
        let (document, file) = (&self[id], Rc::clone(&self[id].file));
        let tree = if self.building.contains(&id) {
            Err(format!("the prefab {file} would contain itself"))
        } else if self.building.len() == DEEPEST_PREFAB {
            Err(format!("prefabs may nest at most {DEEPEST_PREFAB} deep"))
        } else if document.saved.is_none() && document.opened.is_none() {
            Err(format!("there is no prefab {file}"))
        } else if let (Some(problem), None) = (document.problem(), document.syntax()) {
            Err(format!("{file}:{}: {}", problem.line, problem.message))
        } else {
            let is_prefab = |tree: &Rc<Tree>| !tree.file.is_scene || tree.nodes().len() == 1;
            self.built_tree(id).filter(is_prefab).ok_or_else(|| format!("{file} is not a prefab"))
        };
        let outer = self.building.last().map(|&outer| &self[outer].file);
        match tree {
            Ok(tree) if outer.is_some_and(|outer| tree.prefabs.contains(outer)) => {
                (Rc::clone(&file), Err(format!("the prefab {file} would contain itself")))
            }
            tree => (file, tree),
        }
    }

    pub(super) fn built_tree(&mut self, id: DocumentId) -> Option<Rc<Tree>> {
        let document = &self[id];
        if document.tree.is_none() && document.has_nodes() {
            let (path, syntax) = (Rc::clone(&document.file), Rc::clone(document.syntax()?));
            let file = File { path, syntax, is_scene: document.kind() == Kind::Scene };
            let (folder, keys) = (Rc::clone(&self.root), document.keys.clone());
            self.building.push(id);
            let tree = tree::build(folder, file, &keys, &mut |file| self.prefab_tree(file));
            self.building.pop();
            self.documents[id.0].tree = Some(Rc::new(tree));
        }
        self[id].tree.clone()
    }

    /// The tree of a document's present text.
    pub(super) fn tree(&mut self, id: DocumentId) -> Result<Rc<Tree>> {
        self[id].editable()?;
        self.built_tree(id)
            .ok_or_else(|| Error::new(format!("{} is not a scene or a prefab", self[id].file)))
    }
}
