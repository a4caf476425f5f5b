//! What a saved scene has beside properties, so that it goes on as it would have.

use copra::{AssetPath, HandleKind, Properties, Property, Result, Value, Wire, unknown};
use copra_abi::ComponentId;

use super::Builder;
use crate::engine::saving::SavedTexture;
use crate::document::{Doc, Plain, check, check_fields};
use crate::engine::components::state;
use crate::engine::events::Delivery;

/// The key under which a node has its [`NodeState`], and a component its [`ComponentState`].
pub const RESUME: &str = "#resume";
/// What a reference to a node that outlasts scenes begins with.
pub const PERSISTENT: &str = "@persistent/";

#[derive(Default, PartialEq, Properties)]
pub struct NodeState {
    /// The paths of its watched properties.
    pub watch: Vec<String>,
    /// Those of them whose change has not been told yet.
    pub changed: Vec<String>,
    pub events: Vec<WaitingEvent>,
}

/// An event that was emitted at a node and not yet delivered.
#[derive(Default, PartialEq, Properties)]
pub struct WaitingEvent {
    pub name: String,
    pub data: Value,
}

#[derive(Default, PartialEq, Properties)]
pub struct ComponentState {
    pub started: bool,
    /// The names of the events that it listens for.
    pub listen: Vec<String>,
}

/// A handle in a place where a file would otherwise have no form for one.
#[derive(Default, Properties)]
pub struct SavedHandle {
    /// `node`, `component`, `action`, `asset` or `texture`.
    #[property(rename = "#handle")]
    pub to: String,
    /// A reference to the node, or to the one that has the component.
    pub node: String,
    /// The component's type, or the asset's kind.
    pub kind: String,
    /// The component's place among those of its type on its node, or the action's `order`.
    pub index: u32,
    /// The asset's file, and the name of its part if it is one.
    pub file: AssetPath,
    pub part: String,
    pub texture: Option<SavedTexture>,
}

/// A saved action's place among all that were running.
pub fn order_of(action: &Doc) -> Option<u32> {
    action.get("resume")?.get("order")?.to_value().to().ok()
}

impl Builder {
    pub(super) fn resume_node(&mut self, saved: &Doc) -> Result {
        let NodeState { watch, changed, events } =
            check(saved, &NodeState::schema(), self)?.to()?;
        let (engine, node) = (self.engine, self.id(self.current));
        // A watch ends with its property, which a later version of the game may not have.
        watch.iter().for_each(|path| drop(engine.watch(node, path, true)));
        changed.iter().for_each(|path| engine.count_as_changed(node, path));
        events.iter().try_for_each(|WaitingEvent { name, data }| {
            engine.queue_event(node, name, Wire::new(&data.to_buffer()), Delivery::Always)
        })
    }

    pub(super) fn resume_component(&mut self, id: ComponentId, saved: &Doc) -> Result {
        let ComponentState { started, listen } =
            check(saved, &ComponentState::schema(), self)?.to()?;
        if let Some(component) = self.engine.components.borrow_mut().all.get_mut(id) {
            component.state |= if started { state::RESUMED } else { 0 };
        }
        // It may have stopped listening for what its `on_load` has just asked for again.
        self.engine.events.borrow_mut().stop_listening(id);
        listen.iter().try_for_each(|name| self.engine.listen(id, name, true))
    }

    pub(super) fn resolve_handle(&mut self, doc: &Doc) -> Result<Value> {
        let plain = &mut Plain { bare_names: false };
        let saved: SavedHandle =
            check_fields(doc, "handle", &SavedHandle::fields(), &[], plain)?.to()?;
        let (engine, node) =
            (self.engine, doc.get("node").map(|it| self.node_at(it)).transpose()?.flatten());
        let (kind, bits) = match &*saved.to {
            "node" => return Ok(node.map(|slot| self.id(slot)).to_value()),
            "component" => {
                let found = node.and_then(|node| {
                    engine.components_of_type(node, &saved.kind).get(saved.index as usize).copied()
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
                let asset =
                    engine.load_asset(&saved.kind, &path, false).map_err(|it| doc.blame(it))?;
                engine.attach_asset(self.current, asset);
                (HandleKind::ASSET, Some(asset.into()))
            }
            "texture" => {
                let loaded = engine.load_texture(&saved.texture.unwrap_or_default());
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
