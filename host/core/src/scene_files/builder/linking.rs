//! Properties that name a component, an action or an asset in memory, which may come later in the file.

use copra::{HandleKind, Property, Result, Schema, Value, Wire};
use copra_abi::ComponentId;
use smol_str::SmolStr;

use crate::document::{Doc, check};
use crate::ids::NodeSlot;
use crate::scene_files::Builder;

/// The keys that must wait until every component is there.
#[derive(Default)]
pub struct Links {
    waiting: Vec<(ComponentId, SmolStr, Doc)>,
    /// While a component is being read, the values in it that named one too early.
    early: Option<Vec<*const Doc>>,
}

fn holds(doc: &Doc, inner: *const Doc) -> bool {
    let items = doc.list().unwrap_or_default().iter();
    let mut inside = items.chain(doc.table().unwrap_or_default().iter().map(|(_, value)| value));
    std::ptr::eq(doc, inner) || inside.any(|doc| holds(doc, inner))
}

impl Builder {
    /// Adds the components of these nodes. One that fails and names an asset in memory is tried
    /// again at the end, with the rest of its node's, since a later one may make that asset.
    pub(super) fn add_components<'a>(
        &mut self,
        nodes: &[(NodeSlot, &'a Doc)],
    ) -> Result<Vec<(ComponentId, &'a Doc)>> {
        let (mut added, mut postponed) = (Vec::new(), Vec::new());
        for &(slot, node) in nodes {
            let components = node.list_at("components")?;
            for (index, doc) in components.iter().enumerate() {
                self.current = slot;
                let waiting = postponed.len();
                self.attempt(|builder| match builder.add_component(doc) {
                    Err(_) if builder.names_asset_in_memory(doc) => {
                        postponed.extend(components[index..].iter().map(|doc| (slot, doc)));
                        Ok(())
                    }
                    result => result.map(|id| added.push((id, doc))),
                })?;
                if postponed.len() > waiting {
                    break;
                }
            }
        }
        for (slot, doc) in postponed {
            self.current = slot;
            self.attempt(|builder| builder.add_component(doc).map(|id| added.push((id, doc))))?;
        }
        Ok(added)
    }

    fn names_asset_in_memory(&self, doc: &Doc) -> bool {
        let (Ok(types), Ok((name, _))) = (self.scene_files.plugins.types(), doc.type_name()) else {
            return false;
        };
        let mut found = false;
        for (key, value) in doc.table().unwrap_or_default() {
            types.for_files_in(&format!("{name}.{key}"), &mut value.to_value(), |text, schema| {
                found |= *schema == Schema::Path && !text.is_empty() && !text.contains(['.', '/']);
            });
        }
        found
    }

    /// Has the key that holds `doc` read again when all is there. False if all is there already.
    pub(super) fn link_later(&mut self, doc: &Doc) -> bool {
        self.links.early.as_mut().map(|early| early.push(doc)).is_some()
    }

    pub(super) fn resolve_component(&mut self, doc: &Doc, of: &str) -> Result<Value> {
        let Some(node) = self.node_at(doc)? else { return Ok(Value::Nil) };
        match self.scene_files.components.component_named(node, of) {
            Some(id) => Ok(Value::Handle(HandleKind::COMPONENT, id.into())),
            None if self.link_later(doc) => Ok(Value::Nil),
            None => Err(doc.error(format!("node \"{}\" has no {of}", doc.text()?))),
        }
    }

    /// Adds the component that `doc` is, with the keys that came too early left for [`Self::link`].
    pub(super) fn add_linking_later(
        &mut self,
        doc: &Doc,
        add: impl FnOnce(&mut Self) -> Result<ComponentId>,
    ) -> Result<ComponentId> {
        let outer = self.links.early.replace(Vec::new());
        let added = add(self);
        let (early, id) =
            (std::mem::replace(&mut self.links.early, outer).unwrap_or_default(), added?);
        if early.is_empty() {
            return Ok(id);
        }
        let is_early = |(_, value): &&(SmolStr, Doc)| early.iter().any(|&it| holds(value, it));
        let keys = doc.table()?.iter().filter(is_early);
        self.links.waiting.extend(keys.map(|(key, value)| (id, key.clone(), value.clone())));
        Ok(id)
    }

    pub fn link(&mut self) -> Result {
        for (id, key, doc) in std::mem::take(&mut self.links.waiting) {
            let scene_files = self.scene_files;
            let Ok((component, kind)) = scene_files.components.component(id) else { continue };
            let Some(field) = kind.field(&key) else { continue };
            self.current = component.node;
            self.attempt(|builder| {
                let value = check(&doc, &field.schema, builder)?.to_buffer();
                scene_files
                    .components
                    .set_component_property(id, &key, Wire::new(&value))
                    .map_err(|it| doc.blame(it))
            })?;
        }
        Ok(())
    }
}
