//! Every edit that can be made to a document.

use copra_reflect::Value;

use crate::paths::name_of;
use crate::tree::NodeKey;

/// A new value for one property.
#[derive(Clone, Debug)]
pub struct Assignment {
    /// The node that has it.
    pub node: NodeKey,
    /// A path such as `position.x`, `sprite.image` or `collider@1.radius`.
    pub property: String,
    /// As a file would have it. Paths in it are relative to the document.
    pub value: Value,
}

/// An edit. An `index` of none is after the last child.
#[derive(Clone, Debug)]
#[allow(missing_docs)] // Each variant explains its fields.
pub enum Command {
    /// Sets properties. What comes from a prefab gets an override.
    Set(Vec<Assignment>),
    /// Removes a property from the document, which leaves the prefab's value or the default.
    Reset { nodes: Vec<NodeKey>, property: String },
    /// Moves an overridden value into the prefab.
    ApplyOverride { node: NodeKey, property: String },
    /// Adds a component, which is a record with a `type`.
    AddComponent { nodes: Vec<NodeKey>, component: Value },
    /// Removes the component at an index of [`Values::components`](crate::Values::components).
    RemoveComponent { node: NodeKey, index: usize },
    /// Gives a component another index.
    MoveComponent { node: NodeKey, from: usize, to: usize },
    /// Adds a node, given as in a scene file.
    Spawn { parent: NodeKey, index: Option<usize>, node: Value },
    /// Removes nodes, and empties the references to them.
    Destroy(Vec<NodeKey>),
    /// Puts a copy after each node.
    Duplicate(Vec<NodeKey>),
    /// Moves nodes to `index` among the children that `parent` has besides them.
    Move { nodes: Vec<NodeKey>, parent: NodeKey, index: Option<usize> },
    /// Changes a node's name, and the references to it.
    Rename { node: NodeKey, name: String },
    /// Adds the nodes in a text from [`Project::copy`](crate::Project::copy), or in any scene's.
    Paste { parent: NodeKey, index: Option<usize>, text: String },
    /// Moves a node to a new file, and leaves an instance in its place.
    MakePrefab { node: NodeKey, file: String },
    /// Sets or removes a key of a config, or one at the top of a scene.
    SetKey { path: Vec<String>, value: Option<Value> },
    /// Replaces the whole text, with one that may have errors.
    ReplaceText(String),
    /// Runs all of some commands, or none if one fails.
    Group { label: String, commands: Vec<Command> },
}

impl Command {
    /// Sets one property.
    pub fn set(node: NodeKey, property: impl Into<String>, value: Value) -> Self {
        Self::Set(vec![Assignment { node, property: property.into(), value }])
    }

    /// What the menu calls it after "Undo".
    pub(crate) fn label(&self) -> String {
        match self {
            Self::Set(all) => format!("Set {}", all.first().map_or("", |first| &first.property)),
            Self::Reset { property, .. } => format!("Reset {property}"),
            Self::ApplyOverride { property, .. } => format!("Apply {property} to Prefab"),
            Self::AddComponent { .. } => "Add Component".to_owned(),
            Self::RemoveComponent { .. } => "Remove Component".to_owned(),
            Self::MoveComponent { .. } => "Move Component".to_owned(),
            Self::Spawn { .. } => "Add Node".to_owned(),
            Self::Destroy(_) => "Delete".to_owned(),
            Self::Duplicate(_) => "Duplicate".to_owned(),
            Self::Move { .. } => "Move in Tree".to_owned(),
            Self::Rename { .. } => "Rename".to_owned(),
            Self::Paste { .. } => "Paste".to_owned(),
            Self::MakePrefab { file, .. } => format!("Make Prefab {}", name_of(file)),
            Self::SetKey { path, .. } => format!("Set {}", path.join(".")),
            Self::ReplaceText(_) => "Edit Text".to_owned(),
            Self::Group { label, .. } => label.clone(),
        }
    }
}

/// What a command did.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// The nodes that it added.
    pub nodes: Vec<NodeKey>,
    /// What else it had to change, to tell the user.
    pub notes: Vec<String>,
}
