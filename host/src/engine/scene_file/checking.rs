//! Building a scene or a prefab only to learn all that is wrong with it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use copra::{AssetPath, Error, Field, Result};
use copra_abi::components::Hook;
use copra_abi::{AssetId, ComponentId};

use super::{Builder, NODE_KEYS, NODE_LISTS};
use crate::document::{Data, Doc, Plain, check_fields};
use crate::engine::Engine;

/// What the engine keeps while files are being checked.
#[derive(Default)]
pub struct Checking {
    /// What has been found wrong with the file so far.
    problems: Cell<Option<Vec<Error>>>,
    /// Whether the step under way has named a node that is not in the file.
    names_outside: Cell<bool>,
    /// Whether that is allowed, as it is in a prefab.
    may_name_outside: Cell<bool>,
    /// The atlases that are loaded because the game may have any one of them loaded by then.
    pub assumed: RefCell<Vec<AssetId>>,
    /// The files that have been read, if that is wanted.
    pub reads: RefCell<Option<Vec<AssetPath>>>,
}

impl Checking {
    pub fn note_read(&self, path: &AssetPath) {
        self.reads.borrow_mut().iter_mut().for_each(|reads| reads.push(path.clone()));
    }
}

/// The keys of a node that hold plain values.
pub fn node_keys() -> &'static [Field] {
    &NODE_KEYS
}

pub fn is_prefab(doc: &Doc) -> bool {
    let lists = NODE_LISTS.into_iter().filter(|&key| key != "preload");
    lists.chain(NODE_KEYS.iter().map(|field| &*field.name)).any(|key| doc.get(key).is_some())
}

impl Builder {
    /// During a check, has each component try itself. That comes last, as it may change anything.
    pub(super) fn check_components(&mut self, added: Vec<(ComponentId, &Doc)>) -> Result {
        let problems = self.engine.checking.problems.take();
        let is_checking = problems.is_some();
        self.engine.checking.problems.set(problems);
        added.into_iter().filter(|_| is_checking).try_for_each(|(id, doc)| {
            self.attempt(|builder| {
                let Ok((component, kind)) = builder.engine.component(id) else { return Ok(()) };
                kind.tell(component.slot, Hook::CHECK)
                    .map_err(|it| doc.blame(it.context(kind.name)))
            })
        })
    }

    /// Does one step of building. During a check, its failure is noted and the building goes on.
    pub(super) fn attempt(&mut self, step: impl FnOnce(&mut Self) -> Result) -> Result {
        let checking = &self.engine.checking;
        // Whatever the step builds in its turn must fail as it would in a game.
        let Some(mut problems) = checking.problems.take() else { return step(self) };
        let made = self.made.len();
        checking.names_outside.set(false);
        if let Err(error) = step(self) {
            if !(checking.names_outside.get() && checking.may_name_outside.get()) {
                problems.push(error);
            }
            self.made.truncate(made);
            self.open_trees.clear();
        }
        checking.problems.set(Some(problems));
        Ok(())
    }

    /// A node with a faulty key still gets its name, or all that names it would seem faulty too.
    pub(super) fn attempt_keys(&mut self, slot: u32, doc: &Doc) -> Result {
        let mut is_faulty = false;
        self.attempt(|builder| builder.set_keys(slot, doc).inspect_err(|_| is_faulty = true))?;
        for entry @ (key, value) in doc.table().unwrap_or_default().iter().filter(|_| is_faulty) {
            if let ("name", Ok(name)) = (&**key, value.text()) {
                self.engine.scene.borrow_mut().set_name(slot, name);
            }
            // The first fault would hide those of the other keys.
            let alone = Doc { origin: doc.origin.clone(), data: Data::Table(vec![entry.clone()]) };
            let plain = &mut Plain { bare_names: true };
            self.attempt(|_| {
                check_fields(&alone, "node", &NODE_KEYS, &NODE_LISTS, plain).map(drop)
            })?;
        }
        Ok(())
    }

    /// The node that a value names.
    pub(super) fn find_named_by(&self, doc: &Doc) -> Result<u32> {
        let path = doc.text()?;
        self.find(path).map_err(|error| {
            let first = path.split('/').find(|&part| part != ".").unwrap_or_default();
            let is_outside = path.split('/').any(|part| part == "..")
                || !path.starts_with("./") && self.find(first).is_err();
            self.engine.checking.names_outside.set(is_outside);
            doc.blame(error)
        })
    }
}

impl Engine {
    /// Keeps the error for the end of a check. Outside one, it is a failure.
    pub(in crate::engine) fn note_if_checking(&self, error: Error) -> Result {
        let Some(mut problems) = self.checking.problems.take() else { return Err(error) };
        problems.push(error);
        self.checking.problems.set(Some(problems));
        Ok(())
    }

    /// Of the files that have a part of this name, one that a check only assumes to be loaded. They
    /// need not be loaded together, so they are no rivals.
    pub(in crate::engine) fn assumed_holder(&self, name: &str) -> Option<AssetId> {
        let (assumed, cache) = (self.checking.assumed.borrow(), &self.assets.borrow().cache);
        assumed.iter().find_map(|&asset| cache.only_holder(name, &[asset]))
    }

    /// A file as [`Self::read_document`] gives it, and each prefab that could not be put in.
    pub fn read_for_check(&self, path: &str) -> (Option<Rc<Doc>>, Vec<Error>) {
        self.checking.problems.set(Some(Vec::new()));
        let doc = self.read_document(path);
        let mut problems = self.checking.problems.take().unwrap_or_default();
        (doc.map_err(|error| problems.push(error)).ok(), problems)
    }

    /// Builds a scene or a prefab and throws it away. It gives the faults of each node's keys,
    /// and the first of each component and of each action. The plugins must have started.
    pub fn problems_in(&'static self, doc: &Doc) -> Vec<Error> {
        self.checking.problems.set(Some(Vec::new()));
        // Only the game knows where it puts a prefab.
        self.checking.may_name_outside.set(is_prefab(doc));
        let built = match is_prefab(doc) {
            true => self.build_node(copra_abi::NodeId::NONE, doc.clone()),
            false => self.build_scene(Some(doc)),
        };
        let mut problems = self.checking.problems.take().unwrap_or_default();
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
