//! Properties that name another component, which may come later in the file.

use copra::{HandleKind, Property, Result, Value, Wire};
use copra_abi::ComponentId;

use super::Builder;
use crate::document::{Doc, check};

/// The keys that must wait until every component is there.
#[derive(Default)]
pub struct Links {
    waiting: Vec<(ComponentId, String, Doc)>,
    /// While a component is being read, the values in it that named one too early.
    early: Option<Vec<*const Doc>>,
}

fn holds(doc: &Doc, inner: *const Doc) -> bool {
    let items = doc.list().unwrap_or_default().iter();
    let mut inside = items.chain(doc.table().unwrap_or_default().iter().map(|(_, value)| value));
    std::ptr::eq(doc, inner) || inside.any(|doc| holds(doc, inner))
}

impl Builder {
    pub(super) fn resolve_component(&mut self, doc: &Doc, of: &str) -> Result<Value> {
        let path = doc.text()?;
        if path.is_empty() {
            return Ok(Value::Nil);
        }
        let node = self.find_named_by(doc)?;
        match (self.engine.find_component(node, |kind| kind.name == of), &mut self.links.early) {
            (Some(id), _) => Ok(Value::Handle(HandleKind::COMPONENT, id.into())),
            (None, Some(early)) => {
                early.push(doc);
                Ok(Value::Nil)
            }
            (None, None) => Err(doc.error(format!("node \"{path}\" has no {of}"))),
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
        let is_early = |(_, value): &&(String, Doc)| early.iter().any(|&it| holds(value, it));
        let keys = doc.table()?.iter().filter(is_early);
        self.links.waiting.extend(keys.map(|(key, value)| (id, key.clone(), value.clone())));
        Ok(id)
    }

    pub fn link(&mut self) -> Result {
        for (id, key, doc) in std::mem::take(&mut self.links.waiting) {
            let engine = self.engine;
            let Ok((component, kind)) = engine.component(id) else { continue };
            let Some(field) = kind.field(&key) else { continue };
            self.current = component.node;
            self.attempt(|builder| {
                let value = check(&doc, &field.schema, builder)?.to_buffer();
                engine
                    .set_component_property(id, &key, Wire::new(&value))
                    .map_err(|it| doc.blame(it))
            })?;
        }
        Ok(())
    }
}
