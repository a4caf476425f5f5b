//! The commands of the Edit and Node menus that act on nodes.

use copra_editor_model::{Command, NodeKey, Tree};
use egui::{Key, Modifiers};

use super::edits::{self, Slot};
use crate::commands::{Commands, Menu};
use crate::editor::{Editor, PanelId};
use crate::ready_nodes::{READY_NODES, ReadyNode};

/// What the panel has to do for a command.
pub enum Followup {
    Copy(String),
    Paste(Slot),
    Rename(NodeKey),
    Search,
    MakePrefab(Vec<NodeKey>),
}

pub fn is_installed(editor: &Editor, ready: &ReadyNode) -> bool {
    ready.needs.is_empty()
        || editor.project.catalog().components.iter().any(|component| component.name == ready.needs)
}

/// The selection, as far as commands care.
#[derive(Default)]
pub struct Selected {
    /// The outermost selected nodes.
    nodes: Vec<NodeKey>,
    /// Whether there are any, and neither the root nor a part of an instance is among them.
    are_own: bool,
    are_siblings: bool,
}

impl Selected {
    pub fn of(tree: &Tree, selection: &[NodeKey]) -> Self {
        let nodes = tree.outermost(selection);
        let parent = |node| tree.parent(node).map(|parent| parent.key);
        let are_own =
            !nodes.is_empty() && nodes.iter().all(|node| node.depth > 0 && !node.is_inherited());
        let are_siblings = are_own && nodes.iter().all(|node| parent(node) == parent(nodes[0]));
        Self { nodes: nodes.iter().map(|node| node.key).collect(), are_own, are_siblings }
    }
}

pub fn list(commands: &mut Commands, editor: &mut Editor, selected: &Selected) -> Option<Followup> {
    let edit = edit_menu(commands, editor, selected);
    node_menu(commands, editor, selected).or(edit)
}

fn has_keys(editor: &Editor) -> bool {
    matches!(editor.active_panel, PanelId::Tree | PanelId::View | PanelId::Inspector)
        && !editor.is_shown(PanelId::Play)
}

fn edit_menu(
    commands: &mut Commands,
    editor: &mut Editor,
    selected: &Selected,
) -> Option<Followup> {
    let (can_edit, has_keys, tree) = (editor.can_edit_nodes(), has_keys(editor), editor.tree());
    let main = tree.as_ref().map(|tree| {
        (tree, editor.selection.last().and_then(|key| tree.get(*key)).unwrap_or(tree.root()))
    });
    let mut item = |title, group, modifiers, key, is_enabled| {
        let item =
            commands.item(Menu::Edit, title).group(group).key(modifiers, key).keys_when(has_keys);
        let item = if key == Key::Delete && cfg!(target_os = "macos") {
            item.key(modifiers, Key::Backspace)
        } else {
            item
        };
        item.enabled(can_edit && is_enabled).chosen()
    };
    let (command, none, mut followup) = (Modifiers::COMMAND, Modifiers::NONE, None);
    let is_cut = item("Cut", "clipboard", command, Key::X, selected.are_own);
    if item("Copy", "clipboard", command, Key::C, selected.are_own) || is_cut {
        let text = editor.project.copy(editor.document_id()?, &selected.nodes);
        followup = editor.report(text).map(Followup::Copy);
        if is_cut && followup.is_some() {
            editor.apply(Command::Destroy(selected.nodes.clone()));
        }
    }
    if item("Paste", "clipboard", command, Key::V, true) {
        followup = main.map(|(tree, node)| Followup::Paste(Slot::beside(tree, node, true)));
    }
    if item("Paste as Child", "clipboard", command | Modifiers::SHIFT, Key::V, true) {
        followup = main.map(|(_, node)| Followup::Paste(Slot::inside(node)));
    }
    if item("Duplicate", "nodes", command, Key::D, selected.are_own) {
        editor.apply(Command::Duplicate(selected.nodes.clone()));
    }
    if item("Rename", "nodes", none, Key::F2, selected.are_own) {
        followup = main.map(|(_, node)| Followup::Rename(node.key));
    }
    if item("Delete", "nodes", none, Key::Delete, selected.are_own) {
        editor.apply(Command::Destroy(selected.nodes.clone()));
    }
    if item("Select All", "select", command, Key::A, true) {
        let nodes = tree
            .iter()
            .flat_map(|tree| tree.nodes())
            .filter(|node| node.depth > 0 && !node.is_inherited());
        editor.selection = nodes.map(|node| node.key).collect();
    }
    if item("Select None", "select", command | Modifiers::SHIFT, Key::A, !selected.nodes.is_empty())
    {
        editor.selection.clear();
    }
    item("Find Node", "select", command, Key::F, true).then_some(Followup::Search).or(followup)
}

fn node_menu(
    commands: &mut Commands,
    editor: &mut Editor,
    selected: &Selected,
) -> Option<Followup> {
    let (can_edit, has_keys, tree) = (editor.can_edit_nodes(), has_keys(editor), editor.tree());
    let main = tree.as_ref().map(|tree| {
        (tree, editor.selection.last().and_then(|key| tree.get(*key)).unwrap_or(tree.root()))
    });
    for ready in READY_NODES {
        let item = commands.item(Menu::Node, format!("Add {}", ready.title));
        let item =
            item.submenu(if ready.submenu.is_empty() { "Add" } else { ready.submenu }).group("add");
        if item.enabled(can_edit && is_installed(editor, ready)).chosen() {
            edits::add(editor, Slot::inside(main?.1), ready.node());
        }
    }
    let (command, mut followup) = (Modifiers::COMMAND, None);
    let are_siblings = can_edit && selected.are_siblings;
    for (title, key, is_later) in
        [("Move Earlier", Key::ArrowUp, false), ("Move Later", Key::ArrowDown, true)]
    {
        if commands
            .item(Menu::Node, title)
            .group("order")
            .key(command, key)
            .keys_when(has_keys)
            .enabled(are_siblings)
            .chosen()
        {
            let (tree, end) =
                (main?.0, if is_later { selected.nodes.last() } else { selected.nodes.first() });
            let mut slot = Slot::beside(tree, tree.get(*end?)?, is_later);
            let siblings: Vec<_> = tree.children(tree.get(slot.parent)?).collect();
            let passed = if is_later { slot.index? } else { slot.index?.wrapping_sub(1) };
            if siblings.get(passed).is_some_and(|sibling| !sibling.is_inherited()) {
                slot.index = Some(passed + usize::from(is_later));
                edits::move_to(editor, &selected.nodes, slot);
            }
        }
    }
    if commands
        .item(Menu::Node, "Group")
        .group("order")
        .key(command, Key::G)
        .keys_when(has_keys)
        .enabled(are_siblings)
        .chosen()
    {
        let gesture = editor.new_gesture();
        edits::group(editor, &selected.nodes, gesture);
    }
    if commands.item(Menu::Node, "Make Prefab…").group("prefab").enabled(are_siblings).chosen() {
        followup = Some(Followup::MakePrefab(selected.nodes.clone()));
    }
    let prefab = main.and_then(|(tree, node)| {
        std::iter::successors(Some(node), |node| tree.parent(node))
            .find_map(|node| node.prefab.clone())
    });
    if commands.item(Menu::Node, "Open Prefab").group("prefab").enabled(prefab.is_some()).chosen() {
        editor.open(&prefab?);
    }
    for (title, key, is_lock) in [("Hide in the Editor", Key::H, false), ("Lock", Key::L, true)] {
        let set = editor.tab().map(|tab| if is_lock { &tab.locked } else { &tab.hidden });
        let is_on = set.zip(selected.nodes.first()).is_some_and(|(set, node)| set.contains(node));
        let item =
            commands.item(Menu::Node, title).group("editor").key(command, key).keys_when(has_keys);
        if item.enabled(!selected.nodes.is_empty()).checked(is_on).chosen() {
            editor.tab_mut()?.mark(&selected.nodes, is_lock, !is_on);
        }
    }
    followup
}
