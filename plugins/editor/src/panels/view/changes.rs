//! Turns new placements into values for the document, and shows or applies those.

use std::collections::HashMap;

use copra::Value;
use copra::glam::{Affine2, Vec2, vec2};
use copra_editor_model::{Assignment, Command, Node, NodeKey, to_json};

use super::geometry::{Placement, tidy};
use super::scene::Scene;
use super::values::{changed_pair, number};
use crate::editor::Editor;
use crate::stage::Preview;

const MARGINS: [[&str; 2]; 2] = [["margin_left", "margin_right"], ["margin_bottom", "margin_top"]];

/// The margins that hold a pinned node.
struct Pin {
    /// For each axis, the low one and the high one, if it counts.
    margins: [[Option<f32>; 2]; 2],
    is_in_parent: bool,
}

/// What decides where a node is.
enum Placer {
    Position,
    Pin(Pin),
    /// Its parent's layout.
    Parent,
}

/// A node that is being moved.
pub struct Target {
    key: NodeKey,
    index: usize,
    pub before: Placement,
    placer: Placer,
}

#[derive(PartialEq)]
pub struct Change {
    pub node: NodeKey,
    pub index: usize,
    pub property: String,
    pub value: Value,
}

fn has_enabled(scene: Scene<'_>, node: &Node, types: &[&str]) -> bool {
    let is_enabled =
        |name: &str| scene.editor.value(node.key, &format!("{name}.enabled")) != Value::Bool(false);
    scene
        .tree
        .component_types(node)
        .iter()
        .any(|name| types.contains(&name.as_str()) && is_enabled(name))
}

impl Pin {
    fn of(editor: &Editor, node: NodeKey) -> Self {
        let get = |key: &str| editor.value(node, &format!("pin.{key}"));
        let (place, both) = (
            get("to").to::<String>().unwrap_or_default(),
            get("margin").to().unwrap_or(Vec2::ZERO),
        );
        let axes = [
            (["left", "right"], "stretch_x", "width_fraction"),
            (["bottom", "top"], "stretch_y", "height_fraction"),
        ];
        let margins = [0, 1].map(|axis| {
            let (edges, stretch, fraction) = axes[axis];
            let is_stretched =
                get(stretch) == Value::Bool(true) || get(fraction).as_number().is_some();
            [0, 1].map(|end| {
                let margin = || get(MARGINS[axis][end]).to().unwrap_or(both[axis]);
                (is_stretched || !place.contains(edges[1 - end])).then(margin)
            })
        });
        Self { margins, is_in_parent: get("of") == "parent".into() }
    }

    fn moved(&self, by: Vec2) -> impl Iterator<Item = (String, Value)> {
        let ends =
            [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().filter(move |it| tidy(by[it.0]) != 0.0);
        ends.filter_map(move |(axis, end)| {
            let margin = self.margins[axis][end]? + by[axis] * vec2(1.0, -1.0)[end];
            Some((format!("pin.{}", MARGINS[axis][end]), number(margin)))
        })
    }
}

pub fn targets(scene: Scene<'_>, nodes: &[&Node]) -> Vec<Target> {
    let mut lays_out = HashMap::new();
    let target = |node: &&Node| {
        let is_layout = |parent: &Node| {
            *lays_out
                .entry(parent.index)
                .or_insert_with(|| has_enabled(scene, parent, &["menu", "page_view"]))
        };
        let placer = if has_enabled(scene, node, &["pin"]) {
            Placer::Pin(Pin::of(scene.editor, node.key))
        } else if scene.tree.parent(node).is_some_and(is_layout) {
            Placer::Parent
        } else {
            Placer::Position
        };
        let mut before = scene.placement(node);
        let written = || scene.editor.value(node.key, "position").to().unwrap_or(before.position);
        if matches!(placer, Placer::Position) && has_enabled(scene, node, &["parallax"]) {
            // It has scrolled away from its position, as if its parent had moved.
            let position = written();
            before.parent *= Affine2::from_translation(before.position - position);
            before.position = position;
        } else if !scene.editor.stage.is_current() {
            // The stage may not have caught up with the last of several quick edits.
            before.position = written();
        }
        Target { key: node.key, index: node.index, before, placer }
    };
    nodes.iter().map(target).collect()
}

/// Says why nodes stay where they are, if some do.
pub fn explain_layouts(editor: &mut Editor, targets: &[Target]) {
    if targets.iter().any(|target| matches!(target.placer, Placer::Parent)) {
        editor.notify("A node in a menu or a page view is placed by it. Move the parent, or reorder the node in the tree.");
    }
}

/// The values that take the targets to their new placements. With `is_move`, a pin's margins follow.
pub fn changes(targets: &[Target], placements: &[Placement], is_move: bool) -> Vec<Change> {
    let mut all = Vec::new();
    for (Target { key, index, before, placer }, after) in targets.iter().zip(placements) {
        let mut add = |property: &str, value: Option<Value>| {
            all.extend(value.map(|value| Change {
                node: *key,
                index: *index,
                property: property.to_owned(),
                value,
            }));
        };
        let is_turned = after.rotation.is_finite() && tidy(after.rotation) != tidy(before.rotation);
        add("rotation", is_turned.then(|| number(after.rotation)));
        add("scale", changed_pair(before.scale, after.scale));
        add("size", changed_pair(before.size, after.size));
        add("anchor", changed_pair(before.anchor, after.anchor));
        match placer {
            Placer::Position => add("position", changed_pair(before.position, after.position)),
            Placer::Pin(pin) if is_move => {
                let by = if pin.is_in_parent {
                    after.position - before.position
                } else {
                    after.pivot() - before.pivot()
                };
                pin.moved(by).for_each(|(property, value)| add(&property, Some(value)));
            }
            _ => {}
        }
    }
    all
}

/// Shows changes on the stage in place of earlier ones.
pub fn preview(editor: &mut Editor, earlier: &[Change], changes: &[Change]) {
    let is_same = |(a, b): (&Change, &Change)| (a.index, &a.property) == (b.index, &b.property);
    if !earlier.is_empty()
        && (earlier.len() != changes.len() || !earlier.iter().zip(changes).all(is_same))
    {
        editor.stage.end_previews();
    }
    let preview = |it: &Change| Preview {
        node: it.index,
        property: it.property.clone(),
        value: to_json(&it.value),
    };
    editor.stage.preview_all(changes.iter().map(preview).collect());
}

/// Makes the changes as one undo step, joined to earlier ones of the same gesture.
pub fn apply(editor: &mut Editor, changes: Vec<Change>, gesture: Option<u64>) {
    let assignment = |Change { node, property, value, .. }| Assignment { node, property, value };
    let assignments: Vec<_> = changes.into_iter().map(assignment).collect();
    let revision = editor.project.revision();
    if !assignments.is_empty() {
        let outcome = editor.try_apply(Command::Set(assignments), gesture);
        editor.report(outcome);
    }
    // A new text replaces the previews by itself, without the old one showing in between.
    if editor.project.revision() == revision {
        editor.stage.end_previews();
    }
}
