//! Building a scene or a prefab only to learn all that is wrong with it.

use copra::{Error, Field, Result};

use super::{Builder, NODE_KEYS, NODE_LISTS};
use crate::document::Doc;
use crate::engine::Engine;

/// The keys of a node that hold plain values.
pub fn node_keys() -> &'static [Field] {
    &NODE_KEYS
}

pub fn is_prefab(doc: &Doc) -> bool {
    let lists = NODE_LISTS.into_iter().filter(|&key| key != "preload");
    lists.chain(NODE_KEYS.iter().map(|field| &*field.name)).any(|key| doc.get(key).is_some())
}

impl Builder {
    /// Does one step of building. During a check, its failure is noted and the building goes on.
    pub(super) fn attempt(&mut self, step: impl FnOnce(&mut Self) -> Result) -> Result {
        // Whatever the step builds in its turn must fail as it would in a game.
        let Some(mut problems) = self.engine.problems.take() else { return step(self) };
        let made = self.made.len();
        if let Err(error) = step(self) {
            problems.push(error);
            self.made.truncate(made);
            self.open_trees.clear();
        }
        self.engine.problems.set(Some(problems));
        Ok(())
    }

    /// A node with a faulty key still gets its name, or all that names it would seem faulty too.
    pub(super) fn attempt_keys(&mut self, slot: u32, doc: &Doc) -> Result {
        self.attempt(|builder| {
            builder.set_keys(slot, doc).inspect_err(|_| {
                if let Some(name) = doc.get("name").and_then(|name| name.text().ok()) {
                    builder.engine.scene.borrow_mut().set_name(slot, name);
                }
            })
        })
    }
}

impl Engine {
    /// Keeps the error for the end of a check. Outside one, it is a failure.
    pub(in crate::engine) fn note_if_checking(&self, error: Error) -> Result {
        let Some(mut problems) = self.problems.take() else { return Err(error) };
        problems.push(error);
        self.problems.set(Some(problems));
        Ok(())
    }

    /// The same as [`Self::problems_in`], with each prefab that cannot be put in.
    pub fn problems_in_file(&'static self, path: &str) -> Vec<Error> {
        self.problems.set(Some(Vec::new()));
        let doc = self.read_document(path);
        let mut problems = self.problems.take().unwrap_or_default();
        problems.extend(doc.map_or_else(|error| vec![error], |doc| self.problems_in(&doc)));
        problems
    }

    /// Builds a scene or a prefab and throws it away. It gives the first fault of each node's
    /// keys, of each component and of each action. The plugins must have started.
    pub fn problems_in(&'static self, doc: &Doc) -> Vec<Error> {
        self.problems.set(Some(Vec::new()));
        let built = match is_prefab(doc) {
            true => self.build_node(copra_abi::NodeId::NONE, doc.clone()),
            false => self.build_scene(Some(doc)),
        };
        let mut problems = self.problems.take().unwrap_or_default();
        problems.extend(built.and_then(|root| self.destroy_node(root)).err());
        self.free_unused();
        problems
    }

    /// Does between two files what is otherwise done at the end of a frame.
    pub fn free_unused(&'static self) {
        self.free_destroyed();
        self.free_unused_assets();
    }
}
