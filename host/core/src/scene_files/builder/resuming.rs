//! Putting back what a saved scene has beside properties.

use copra::{HandleKind, Properties, Property, Result, Value, Wire, unknown};
use copra_abi::ComponentId;

use crate::components::ComponentFlags;
use crate::document::{Doc, Plain, check, check_fields};
use crate::events::Delivery;
use crate::scene_files::Builder;
use crate::scene_files::saved::{ComponentState, NodeState, SavedHandle, WaitingEvent};
use crate::scene_files::textures::load_texture;

/// A saved action's place among all that were running.
pub fn order_of(action: &Doc) -> Option<u32> {
    action.get("resume")?.get("order")?.to_value().to().ok()
}

impl Builder {
    pub(super) fn resume_node(&mut self, saved: &Doc) -> Result {
        let NodeState { watch, changed, events } =
            check(saved, &NodeState::schema(), self)?.to()?;
        let (scene_files, node) = (self.scene_files, self.id(self.current));
        // A watch ends with its property, which a later version of the game may not have.
        watch.iter().for_each(|path| drop(scene_files.watches.watch(node, path, true)));
        changed.iter().for_each(|path| scene_files.watches.count_as_changed(node, path));
        events.iter().try_for_each(|WaitingEvent { name, data }| {
            scene_files.events.queue_event(
                node,
                name,
                Wire::new(&data.to_buffer()),
                Delivery::Always,
            )
        })
    }

    pub(super) fn resume_component(&mut self, id: ComponentId, saved: &Doc) -> Result {
        let ComponentState { started, listen } =
            check(saved, &ComponentState::schema(), self)?.to()?;
        if started
            && let Some(component) = self.scene_files.components.table.borrow_mut().all.get_mut(id)
        {
            component.state |= ComponentFlags::RESUMED;
        }
        // It may have stopped listening for what its `on_load` has just asked for again.
        self.scene_files.events.stop_listening(id);
        listen.iter().try_for_each(|name| self.scene_files.dispatcher.listen(id, name, true))
    }

    pub(super) fn resolve_handle(&mut self, doc: &Doc) -> Result<Value> {
        let plain = &mut Plain { bare_names: false };
        let saved: SavedHandle =
            check_fields(doc, "handle", &SavedHandle::fields(), &[], plain)?.to()?;
        let (scene_files, node) =
            (self.scene_files, doc.get("node").map(|it| self.node_at(it)).transpose()?.flatten());
        let (kind, bits) = match &*saved.to {
            "node" => return Ok(node.map(|slot| self.id(slot)).to_value()),
            "component" => {
                let found = node.and_then(|node| {
                    scene_files
                        .components
                        .components_of_type(node, &saved.kind)
                        .get(saved.index as usize)
                        .copied()
                });
                (HandleKind::COMPONENT, found.map(u64::from))
            }
            "action" => {
                let found = self.resumed.get(&(self.first_of_file(), saved.index));
                (HandleKind::ACTION, found.map(|&id| id.into()))
            }
            "asset" => {
                let mark = if saved.part.is_empty() { "" } else { "#" };
                let path = format!("{}{mark}{}", saved.file, saved.part);
                let asset = scene_files
                    .assets
                    .load_asset(&saved.kind, &path, false)
                    .map_err(|it| doc.blame(it))?;
                scene_files.assets.attach_asset(self.current, asset);
                (HandleKind::ASSET, Some(asset.into()))
            }
            "texture" => {
                let loaded = load_texture(
                    &mut scene_files.drawing.borrow_mut(),
                    &saved.texture.unwrap_or_default(),
                );
                (HandleKind::TEXTURE, Some(loaded.map_err(|it| doc.blame(it))?.into()))
            }
            other => {
                return Err(doc.blame(unknown(
                    "kind of handle",
                    other,
                    ["node", "component", "action", "asset", "texture"],
                )));
            }
        };
        if bits.is_none() {
            self.link_later(doc);
        }
        Ok(bits.map_or(Value::Nil, |bits| Value::Handle(kind, bits)))
    }
}
