//! Building a scene or a prefab only to learn all that is wrong with it.

use copra::{Error, Result};
use copra_abi::ComponentId;
use copra_abi::components::Hook;

use super::NODE_LISTS;
use crate::document::{Data, Doc, Plain, check_fields};
use crate::ids::NodeSlot;
use crate::scene::node_keys;
use crate::scene_files::{Builder, SceneFiles};

pub fn is_prefab(doc: &Doc) -> bool {
    let lists = NODE_LISTS.into_iter().filter(|&key| key != "preload");
    lists.chain(node_keys().iter().map(|field| &*field.name)).any(|key| doc.get(key).is_some())
}

impl Builder {
    /// During a check, has each component try itself. That comes last, as it may change anything.
    pub fn check_components(&mut self, added: Vec<(ComponentId, &Doc)>) -> Result {
        let problems = self.scene_files.documents.problems.take();
        let is_checking = problems.is_some();
        self.scene_files.documents.problems.set(problems);
        added.into_iter().filter(|_| is_checking).try_for_each(|(id, doc)| {
            self.attempt(|builder| {
                let Ok((component, kind)) = builder.scene_files.components.component(id) else {
                    return Ok(());
                };
                kind.call(component.slot, Hook::CHECK)
                    .map_err(|it| doc.blame(it.context(kind.name)))
            })
        })
    }

    /// Does one step of building. During a check, its failure is noted and the building goes on.
    pub fn attempt(&mut self, step: impl FnOnce(&mut Self) -> Result) -> Result {
        let checking = self.scene_files;
        // Whatever the step builds in its turn must fail as it would in a game.
        let Some(mut problems) = checking.documents.problems.take() else { return step(self) };
        let made = self.made.len();
        checking.names_outside.set(false);
        if let Err(error) = step(self) {
            if !(checking.names_outside.get() && checking.may_name_outside.get()) {
                problems.push(error);
            }
            self.made.truncate(made);
            self.open_trees.clear();
        }
        checking.documents.problems.set(Some(problems));
        Ok(())
    }

    /// A node with a faulty key still gets its name, or all that names it would seem faulty too.
    pub fn attempt_keys(&mut self, slot: NodeSlot, doc: &Doc) -> Result {
        let mut is_faulty = false;
        self.attempt(|builder| builder.set_keys(slot, doc).inspect_err(|_| is_faulty = true))?;
        for entry @ (key, value) in doc.table().unwrap_or_default().iter().filter(|_| is_faulty) {
            if let ("name", Ok(name)) = (&**key, value.text()) {
                self.scene_files.scene.borrow_mut().set_name(slot, name);
            }
            // The first fault would hide those of the other keys.
            let alone = Doc { origin: doc.origin.clone(), data: Data::Table(vec![entry.clone()]) };
            let plain = &mut Plain { bare_names: true };
            self.attempt(|_| {
                check_fields(&alone, "node", node_keys(), &NODE_LISTS, plain).map(drop)
            })?;
        }
        Ok(())
    }

    /// The node that a value names.
    pub fn find_named_by(&self, doc: &Doc) -> Result<NodeSlot> {
        let path = doc.text()?;
        self.find(path).map_err(|error| {
            let first = path.split('/').find(|&part| part != ".").unwrap_or_default();
            let is_outside = path.split('/').any(|part| part == "..")
                || !path.starts_with("./") && self.find(first).is_err();
            self.scene_files.names_outside.set(is_outside);
            doc.blame(error)
        })
    }
}

impl SceneFiles {
    /// Builds a scene or a prefab and throws it away. It gives the faults of each node's keys,
    /// and the first of each component and of each action. The plugins must have started.
    pub fn problems_in(&'static self, doc: &Doc) -> Vec<Error> {
        self.documents.problems.set(Some(Vec::new()));
        // Only the game knows where it puts a prefab.
        self.may_name_outside.set(is_prefab(doc));
        let built = match is_prefab(doc) {
            true => self.build_node(copra_abi::NodeId::NONE, doc.clone()),
            false => self.build_scene(Some(doc)),
        };
        let mut problems = self.documents.problems.take().unwrap_or_default();
        problems.extend(built.and_then(|root| self.nodes.destroy_node(root)).err());
        self.free_unused();
        problems
    }

    /// Does between two files what is otherwise done at the end of a frame.
    pub fn free_unused(&'static self) {
        self.nodes.free_destroyed();
        self.assets.free_unused_assets();
    }
}
