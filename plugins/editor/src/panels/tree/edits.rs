//! Adding and moving nodes as the tree does it.

use copra::Value;
use copra::glam::Vec2;
use copra_editor_model::{Assignment, Command, Kind, Node, NodeKey, Tree};

use crate::editor::Editor;
use crate::widgets::field::values::{from_number, numbers};

/// A place among a node's children, counted with all of them still there.
#[derive(Clone, Copy, PartialEq)]
pub struct Slot {
    pub parent: NodeKey,
    /// The end, if none.
    pub index: Option<usize>,
}

impl Slot {
    /// The end of a node's children.
    pub fn inside(node: &Node) -> Self {
        Self { parent: node.key, index: None }
    }

    /// Just before a node, or just after it. For a part of an instance, it is the instance's end.
    pub fn beside(tree: &Tree, node: &Node, is_after: bool) -> Self {
        let Some(parent) = tree.parent(node).filter(|_| !node.is_inherited()) else {
            return Self::inside(tree.ancestry(node).find(|it| !it.is_inherited()).unwrap_or(node));
        };
        let index = tree.children(parent).position(|child| child.key == node.key);
        Self { parent: parent.key, index: index.map(|index| index + usize::from(is_after)) }
    }
}

fn rounded(number: f32) -> Value {
    from_number((f64::from(number) * 1000.0).round() / 1000.0)
}

fn pair(point: Vec2) -> Value {
    Value::List(vec![rounded(point.x), rounded(point.y)])
}

fn read_pair(editor: &Editor, node: NodeKey, property: &str) -> Vec2 {
    let numbers = numbers(&editor.value(node, property), 2);
    Vec2::new(numbers[0] as f32, numbers[1] as f32)
}

/// A name that none of a node's children has.
fn free_name(tree: &Tree, parent: &Node, wanted: &str) -> String {
    let taken: std::collections::HashSet<_> =
        tree.children(parent).map(|child| &*child.name).collect();
    let mut names =
        std::iter::once(wanted.to_owned()).chain((2..).map(|number| format!("{wanted}_{number}")));
    names.find(|name| !taken.contains(&**name)).unwrap_or_default()
}

/// Adds a node in the middle of its parent, or of the screen.
pub fn add(editor: &mut Editor, slot: Slot, mut node: Value) {
    let Some(tree) = editor.tree() else { return };
    let Some(parent) = tree.get(slot.parent) else { return };
    let is_scene = parent.depth == 0
        && editor.document().is_some_and(|document| document.kind() == Kind::Scene);
    let size = match editor.stage.screen().filter(|_| is_scene) {
        Some(screen) => screen.design_size,
        None => read_pair(editor, parent.key, "size"),
    };
    if let Some(Value::Text(name)) = node.get("name") {
        node.insert("name", Value::Text(free_name(&tree, parent, name)));
    }
    // What has neither a look nor a body holds others, whose positions are easier from a corner.
    let is_holder = matches!(node.get("components"), Some(Value::List(list)) if list.iter().all(|it| it.get("type") == Some(&"camera".into()) || it.get("type") == Some(&"tilemap".into())))
        || node.get("components").or(node.get("prefab")).is_none();
    if let Value::Record(entries) = &mut node
        && size != Vec2::ZERO
        && !is_holder
    {
        entries.insert(entries.len().min(1), ("position".to_owned(), pair((size / 2.0).round())));
    }
    editor.apply(Command::Spawn { parent: slot.parent, index: slot.index, node });
}

/// The values that keep a node where it is on the screen under another parent.
fn keep_in_place(editor: &Editor, node: NodeKey, parent: NodeKey) -> Option<Vec<Assignment>> {
    let change = editor.live(parent)?.inside().inverse() * editor.live(node)?.parent;
    if !change.is_finite() || change.matrix2.determinant() == 0.0 {
        return None;
    }
    let (scale, angle, _) = change.to_scale_angle_translation();
    let (position, mut values) = (read_pair(editor, node, "position"), Vec::new());
    let mut set =
        |property: &str, value| values.push(Assignment { node, property: property.into(), value });
    if !change.transform_point2(position).abs_diff_eq(position, 1e-3) {
        set("position", pair(change.transform_point2(position)));
    }
    if angle.abs() > 1e-5 {
        let rotation = editor.value(node, "rotation").as_number()? as f32;
        set("rotation", rounded(rotation - angle.to_degrees()));
    }
    if !scale.abs_diff_eq(Vec2::ONE, 1e-4) {
        set("scale", pair(read_pair(editor, node, "scale") * scale));
    }
    Some(values)
}

/// Whether nodes can go to a slot. None can go inside itself.
pub fn can_move(tree: &Tree, nodes: &[NodeKey], slot: Slot) -> bool {
    let mut line = std::iter::successors(tree.get(slot.parent), |node| tree.parent(node));
    !line.any(|node| nodes.contains(&node.key))
}

pub fn move_to(editor: &mut Editor, nodes: &[NodeKey], slot: Slot) {
    let Some(tree) = editor.tree() else { return };
    let Some(parent) = tree.get(slot.parent) else { return };
    let moved: std::collections::HashSet<_> = nodes.iter().collect();
    let index = slot.index.map(|index| {
        tree.children(parent).take(index).filter(|child| !moved.contains(&child.key)).count()
    });
    let mut commands = vec![Command::Move { nodes: nodes.to_vec(), parent: slot.parent, index }];
    let changes_parent = |key: &&NodeKey| {
        tree.get(**key).and_then(|node| tree.parent(node)).is_some_and(|old| old.key != slot.parent)
    };
    if editor.stage.is_current() {
        // As one command, since each patches the whole text.
        let kept = nodes
            .iter()
            .filter(changes_parent)
            .filter_map(|node| keep_in_place(editor, *node, slot.parent));
        commands.push(Command::Set(kept.flatten().collect()));
    }
    if editor.apply(Command::Group { label: "Move".into(), commands }).is_some() {
        editor.selection = nodes.to_vec();
    }
}

/// Puts siblings under a new node, which is where the first of them is.
pub fn group(editor: &mut Editor, nodes: &[NodeKey], gesture: u64) -> Option<NodeKey> {
    let tree = editor.tree()?;
    let first = tree.get(*nodes.first()?)?;
    let (slot, origin) =
        (Slot::beside(&tree, first, false), read_pair(editor, first.key, "position"));
    let mut node = Value::record().with("name", free_name(&tree, tree.parent(first)?, "group"));
    let mut shifts = Vec::new();
    if origin != Vec2::ZERO {
        node.insert("position", pair(origin));
        shifts.extend(nodes.iter().map(|&node| Assignment {
            node,
            property: "position".into(),
            value: pair(read_pair(editor, node, "position") - origin),
        }));
    }
    let spawn = Command::Spawn { parent: slot.parent, index: slot.index, node };
    let group = *editor
        .apply_joined(Command::Group { label: "Group".into(), commands: vec![spawn] }, gesture)?
        .nodes
        .first()?;
    let commands = vec![
        Command::Move { nodes: nodes.to_vec(), parent: group, index: None },
        Command::Set(shifts),
    ];
    editor.apply_joined(Command::Group { label: "Group".into(), commands }, gesture)?;
    editor.selection = vec![group];
    Some(group)
}
