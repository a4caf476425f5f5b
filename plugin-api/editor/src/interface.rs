//! What passes between the editor and an extension.

use copra::reflect::{Encoder, Field, Schema, Wire};
use copra::{Cx, Node, Properties, Property, Result, Value};

/// Lists and runs extensions. Each library may provide it under any number of names.
/// [`Extension`](crate::Extension) does that for Rust, and the script plugin for scripts.
#[copra::interface(EditorExtensions = "copra.editor-extensions/1")]
pub trait EditorExtensionsProvider {
    /// The provider's extensions.
    fn describe(&mut self, cx: &Cx) -> Result<Vec<ExtensionInfo>>;

    /// Runs one command.
    fn run(&mut self, cx: &Cx, request: Request) -> Result<Response>;
}

/// Some commands, and the panel that holds their settings.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ExtensionInfo {
    /// The heading of its panel, and its submenu in the Tools menu.
    pub title: String,
    /// What it is for.
    pub doc: String,
    /// The fields of its panel. With none, it has no panel.
    pub fields: Vec<Field>,
    /// Its commands.
    pub commands: Vec<CommandInfo>,
}

// A field holds a schema, whose own schema has no end, so this cannot be derived.
impl Property for ExtensionInfo {
    fn schema() -> Schema {
        Schema::Any
    }

    fn encode(&self, out: &mut Encoder<'_>) {
        let Self { title, doc, fields, commands } = self.clone();
        let record = Value::record().with("title", title).with("doc", doc);
        Property::encode(&record.with("fields", fields).with("commands", commands), out);
    }

    fn decode(value: Wire<'_>) -> Result<Self> {
        let part = |key| value.get(key).unwrap_or_default();
        Ok(Self {
            title: part("title").decode()?,
            doc: part("doc").decode()?,
            fields: part("fields").decode()?,
            commands: part("commands").decode()?,
        })
    }
}

/// An item of the Tools menu and the command palette, and a button in its extension's panel.
#[derive(Clone, Debug, Default, PartialEq, Properties)]
#[non_exhaustive]
pub struct CommandInfo {
    /// Its text.
    pub title: String,
    /// Its keys, such as `ctrl+shift+g`; empty for none.
    pub shortcut: String,
}

/// Asks for a command to be run.
#[derive(Clone, Debug, Default, Properties)]
#[non_exhaustive]
pub struct Request {
    /// The extension's title.
    pub extension: String,
    /// The command's title.
    pub command: String,
    /// A record of those fields of the panel that the user has changed.
    pub values: Value,
    /// The open scene or prefab, relative to the project.
    pub file: String,
    /// Its root node.
    pub root: Node,
    /// The selected nodes.
    pub selection: Vec<Node>,
}

/// What a command wants done.
#[derive(Clone, Debug, Default, Properties)]
#[non_exhaustive]
pub struct Response {
    /// The changes to the open file, in order.
    pub changes: Vec<Change>,
    /// A text to show to the user; empty for none.
    pub message: String,
}

/// One change to the open file. Values are as that file would have them.
#[derive(Clone, Debug, PartialEq, Property)]
#[non_exhaustive]
pub enum Change {
    /// Sets a property.
    Set {
        /// Its node.
        node: Node,
        /// Its path, such as `position` or `sprite.image`.
        property: String,
        /// Its new value.
        value: Value,
    },
    /// Adds a node after the parent's other children.
    Spawn {
        /// Its parent.
        parent: Node,
        /// Its keys.
        child: Value,
    },
    /// Adds a component.
    AddComponent {
        /// Its node.
        node: Node,
        /// Its `type` and properties.
        component: Value,
    },
    /// Removes a node and its descendants.
    Destroy {
        /// The node.
        node: Node,
    },
}
