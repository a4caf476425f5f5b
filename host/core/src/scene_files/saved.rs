//! What a saved scene has beside properties, so that it goes on as it would have.

use copra::{AssetPath, Properties, Value};

use super::textures::SavedTexture;

/// The key under which a node has its `NodeState`, and a component its `ComponentState`.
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
