//! The widgets as AccessKit describes them, for tools and tests.

use std::collections::HashMap;

use egui::accesskit::{Action, ActionRequest, NodeId, Role, Toggled, TreeId, TreeUpdate};
use serde_json::{Value, json};

/// Each widget that has a label, in the order in which they were laid out.
pub fn widgets(tree: &TreeUpdate) -> Vec<Value> {
    let nodes: HashMap<_, _> = tree.nodes.iter().map(|(id, node)| (*id, node)).collect();
    let mut waiting = vec![(egui::accesskit_root_id().accesskit_id(), Vec::new())];
    let mut found = Vec::new();
    while let Some((id, mut inside)) = waiting.pop() {
        let Some(node) = nodes.get(&id) else { continue };
        let label = node.label().or(node.value().filter(|_| node.role() == Role::Label));
        if let Some(label) = label {
            if let Some(rect) = node.bounds() {
                found.push(json!({
                    "id": id.0.to_string(),
                    "label": label,
                    "inside": inside,
                    "role": egui::role_description(node.role()),
                    "rect": [rect.x0, rect.y0, rect.width(), rect.height()],
                    "value": node.value().map(Value::from).or(node.numeric_value().map(Value::from)),
                    "on": node.toggled().map(|toggled| toggled == Toggled::True),
                    "enabled": !node.is_disabled(),
                    "focused": id == tree.focus,
                }));
            }
            inside.push(label);
        }
        waiting.extend(node.children().iter().rev().map(|child| (*child, inside.clone())));
    }
    found
}

/// The event that scrolls a widget into view, given its `id` in [`widgets`].
pub fn scroll_to(id: &str) -> Option<egui::Event> {
    Some(egui::Event::AccessKitActionRequest(ActionRequest {
        action: Action::ScrollIntoView,
        target_tree: TreeId::ROOT,
        target_node: NodeId(id.parse().ok()?),
        data: None,
    }))
}
