//! Bringing live nodes in line with the scene or prefab that they were built from.
//!
//! Only what differs between the two versions of the file is applied, so the game's handles, and
//! whatever else it has done to the nodes, stay as they are.

mod pairing;
mod patch;

use copra::{Properties, Property, Result, Value, Wire};
pub use patch::{Patch, Patched};

use super::Reloader;
use crate::display::SceneSettings;
use crate::scene_files::{BuiltFrom, Instance, Written};

impl Reloader {
    /// Tries every scene and instance, and gives the first failure.
    pub fn patch_instances(&'static self) -> Result {
        let mut all = self
            .scene_files
            .instances
            .borrow_mut()
            .as_mut()
            .map(std::mem::take)
            .unwrap_or_default();
        all.retain(|instance| self.scene.borrow().living(instance.root.node).is_ok());
        let results: Vec<_> = all.iter_mut().map(|instance| self.patch(instance)).collect();
        self.scene_files.instances.borrow_mut().iter_mut().for_each(|it| it.append(&mut all));
        results.into_iter().collect()
    }

    fn patch(&'static self, Instance { source, settings, root }: &mut Instance) -> Result {
        let Ok(slot) = self.scene.borrow().living(root.node) else { return Ok(()) };
        let patch = Patch::new(self.scene_files, slot);
        let doc = match &*source {
            BuiltFrom::Scene(path) => {
                let doc = self.documents.read_document(path)?;
                let new = SceneSettings::read(&doc)?;
                let changed = SceneSettings::fields().into_iter().map(|field| field.name);
                let changed = changed.filter(|key| new.get(key) != settings.get(key));
                let changes =
                    changed.map(|key| (key.clone(), new.get(&key).cloned().unwrap_or_default()));
                self.director.configure_scene(
                    root.node,
                    Wire::new(&Value::Record(changes.collect()).to_buffer()),
                )?;
                *settings = new;
                patch.builder.preload(slot, &doc)?;
                doc
            }
            BuiltFrom::Node(written) => {
                let mut doc = written.clone();
                self.documents.expand_prefabs(&mut doc)?;
                doc.into()
            }
        };
        let errors = patch.apply(root, Written::root(source, &doc)?).errors;
        errors.into_iter().next().map_or(Ok(()), |(_, first)| Err(first))
    }
}
