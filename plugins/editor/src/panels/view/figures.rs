//! The gizmos of the open document's nodes, kept from frame to frame.

use std::collections::HashMap;
use std::rc::Rc;

use copra::Value;
use copra::reflect::Field;
use copra_editor_model::{Node, NodeKey, Tree, from_json, with_part};

use super::gizmos::{Found, find, has_gizmos};
use crate::editor::Editor;
use crate::stage::Preview;

/// So many nodes are looked at in a frame, so that an edit of a large scene is not held up.
const PER_FRAME: usize = 500;
/// So many of the selected nodes are looked at in every frame.
pub const MOST_SELECTED: usize = 16;

#[derive(Default)]
pub struct Figures {
    by_node: HashMap<NodeKey, Vec<Found>>,
    /// The component types that have gizmos.
    types: HashMap<String, Vec<Field>>,
    catalog: Option<u64>,
    tree: Option<Rc<Tree>>,
    /// The index of the first node that is out of date.
    next: usize,
}

impl Figures {
    pub fn of(&self, node: NodeKey) -> &[Found] {
        self.by_node.get(&node).map_or(&[], Vec::as_slice)
    }

    /// False while some nodes are out of date.
    pub fn refresh(&mut self, editor: &Editor) -> bool {
        let (Some(tree), Some(catalog)) = (editor.tree(), editor.stage.catalog()) else {
            return true;
        };
        if self.catalog.replace(editor.stage.catalog_revision()) != self.catalog {
            let types = catalog.components.iter().filter(|it| has_gizmos(&it.fields));
            self.types = types.map(|it| (it.name.clone(), it.fields.clone())).collect();
            self.tree = None;
        }
        if !self.tree.replace(tree.clone()).is_some_and(|before| Rc::ptr_eq(&before, &tree)) {
            self.by_node.retain(|key, _| tree.get(*key).is_some());
            self.next = 0;
        }
        let due = tree.nodes()[self.next..].iter().take(PER_FRAME);
        self.next += due.len();
        due.for_each(|node| self.read(&tree, node, &[]));
        for node in
            editor.selection.iter().rev().take(MOST_SELECTED).filter_map(|key| tree.get(*key))
        {
            self.read(&tree, node, editor.stage.previews());
        }
        self.next == tree.nodes().len()
    }

    /// `previews` are the values that are being dragged.
    fn read(&mut self, tree: &Tree, node: &Node, previews: &[Preview]) {
        let mut all = Vec::new();
        if tree.component_types(node).iter().any(|name| self.types.contains_key(name)) {
            for component in tree.values(node).components {
                let Some(fields) = self.types.get(&component.type_name) else { continue };
                let mut written = Value::Record(
                    component.properties.into_iter().map(|it| (it.name, it.value)).collect(),
                );
                for Preview { property, value, .. } in
                    previews.iter().filter(|it| it.node == node.index)
                {
                    let key = property
                        .strip_prefix(&component.path)
                        .and_then(|rest| rest.strip_prefix('.'));
                    key.into_iter()
                        .for_each(|key| preview(&mut written, fields, key, from_json(value)));
                }
                if written.get("enabled") != Some(&Value::Bool(false)) {
                    all.extend(find(&component.path, fields, &written));
                }
            }
        }
        match all.is_empty() {
            true => self.by_node.remove(&node.key),
            false => self.by_node.insert(node.key, all),
        };
    }
}

/// `key` may name a part of a property, as `size.x` does.
fn preview(written: &mut Value, fields: &[Field], key: &str, value: Value) {
    let Some((key, part)) = key.split_once('.') else { return written.insert(key, value) };
    let whole =
        written.get(key).or_else(|| Some(&fields.iter().find(|it| it.name == key)?.default));
    if let Some(whole) = whole.and_then(|whole| with_part(whole, part, value).ok()) {
        written.insert(key, whole);
    }
}
