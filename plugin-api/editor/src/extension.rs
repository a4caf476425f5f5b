//! Writing an extension in Rust.

use std::marker::PhantomData;

use copra::reflect::unknown;
use copra::{Cx, Encode, Node, Properties, Registry, Result, Value};

use crate::interface::{
    Change, CommandInfo, EditorExtensions, EditorExtensionsProvider, ExtensionInfo, Request,
    Response,
};

/// Commands for the editor. The struct's properties, if it has any, make a panel in which each
/// command is a button. A command gets the values that the panel shows as `self`.
pub trait Extension: Properties + 'static {
    /// The heading of its panel, and its submenu in the Tools menu.
    const TITLE: &'static str;

    /// Its commands.
    const COMMANDS: &'static [Command<Self>];
}

type Run<E> = fn(&E, &Cx, &mut Edit) -> Result;

/// A command of the extension `E`.
pub struct Command<E> {
    title: &'static str,
    shortcut: &'static str,
    run: Run<E>,
}

impl<E> Command<E> {
    /// A command that calls `run`. If that fails, the error is shown and nothing changes.
    pub const fn new(title: &'static str, run: Run<E>) -> Self {
        Self { title, shortcut: "", run }
    }

    /// The same with a shortcut, such as `ctrl+shift+g`.
    #[must_use]
    pub const fn shortcut(self, shortcut: &'static str) -> Self {
        Self { shortcut, ..self }
    }
}

/// The open scene or prefab, and the changes that a command wants made to it.
///
/// The changes are made after the command returns, so the nodes do not show them yet. Values are
/// as the file would have them: a path is relative to it, and a node is given by its name.
pub struct Edit {
    request: Request,
    response: Response,
}

impl Edit {
    /// The open file, relative to the project.
    pub fn file(&self) -> &str {
        &self.request.file
    }

    /// Its root node.
    pub fn root(&self) -> Node {
        self.request.root
    }

    /// The selected nodes.
    pub fn selection(&self) -> Vec<Node> {
        self.request.selection.clone()
    }

    /// Sets a property, such as `position` or `sprite.image`.
    pub fn set(&mut self, node: Node, property: impl AsRef<str>, value: impl Encode) {
        let (property, value) = (property.as_ref().to_owned(), value.encode_as_value());
        self.response.changes.push(Change::Set { node, property, value });
    }

    /// Adds a node, given as a record of its keys, after the parent's other children.
    pub fn spawn(&mut self, parent: Node, child: Value) {
        self.response.changes.push(Change::Spawn { parent, child });
    }

    /// Adds a component, given as a record of its `type` and properties.
    pub fn add_component(&mut self, node: Node, component: Value) {
        self.response.changes.push(Change::AddComponent { node, component });
    }

    /// Removes a node and its descendants.
    pub fn destroy(&mut self, node: Node) {
        self.response.changes.push(Change::Destroy { node });
    }

    /// Shows a message to the user.
    pub fn notify(&mut self, message: impl Into<String>) {
        self.response.message = message.into();
    }
}

/// Lets a game or a plugin register an [`Extension`].
pub trait RegisterExtension {
    /// Adds the extension to the editor. It does nothing in a running game.
    fn extension<E: Extension>(&mut self) -> &mut Self;
}

impl RegisterExtension for Registry {
    fn extension<E: Extension>(&mut self) -> &mut Self {
        self.interface_from_state::<EditorExtensions, Provider<E>>(E::TITLE)
    }
}

#[derive(Default)]
struct Provider<E>(PhantomData<E>);

impl<E: Extension> EditorExtensionsProvider for Provider<E> {
    fn describe(&mut self, _: &Cx) -> Result<Vec<ExtensionInfo>> {
        let describe = |command: &Command<E>| CommandInfo {
            title: command.title.to_owned(),
            shortcut: command.shortcut.to_owned(),
        };
        Ok(vec![ExtensionInfo {
            title: E::TITLE.to_owned(),
            doc: E::TYPE_DOC.to_owned(),
            fields: E::fields(),
            commands: E::COMMANDS.iter().map(describe).collect(),
        }])
    }

    fn run(&mut self, cx: &Cx, request: Request) -> Result<Response> {
        let titles = E::COMMANDS.iter().map(|command| command.title);
        let command = E::COMMANDS.iter().find(|command| command.title == request.command);
        let command = command.ok_or_else(|| unknown("command", &request.command, titles))?;
        let panel: E = request.values.to()?;
        let mut edit = Edit { request, response: Response::default() };
        (command.run)(&panel, cx, &mut edit)?;
        Ok(edit.response)
    }
}
