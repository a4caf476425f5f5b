//! Which nodes a click or a band selects.

use std::collections::HashSet;

use copra::Rect;
use copra::glam::Vec2;
use copra_editor_model::{Node, NodeKey};

use super::geometry::inverse;
use super::scene::Scene;

/// How near to a marker a click must be, in points.
const REACH: f32 = 7.0;

fn area(scene: Scene<'_>, node: &Node) -> f32 {
    scene.own_bounds(node).map_or(0.0, |bounds| bounds.size.element_product())
}

/// Whether a point is in a node's box, or among the shapes of one that has none.
fn covers(scene: Scene<'_>, node: &Node, point: Vec2) -> bool {
    let live = scene.live(node);
    match scene.has_box(node) {
        true => inverse(live.world)
            .is_some_and(|it| Rect::from_size(live.size).contains(it.transform_point2(point))),
        false => scene.own_bounds(node).is_some_and(|bounds| bounds.contains(point)),
    }
}

/// Whether a node shows as a small cross, having nothing else to show.
pub fn has_marker(scene: Scene<'_>, node: &Node) -> bool {
    let has_shape = || scene.figures.of(node.key).iter().any(|it| it.is_nested());
    !scene.has_box(node) && !node.has_children() && !node.is_inherited() && !has_shape()
}

/// The nodes at a point, the likeliest first. `drawn` are those whose pixels are there, from the top.
pub fn nodes_at<'a>(scene: Scene<'a>, point: Vec2, drawn: &[usize]) -> Vec<&'a Node> {
    let is_pickable = |node: &&Node| scene.is_pickable(node);
    let drawn: Vec<_> = drawn
        .iter()
        .filter_map(|index| scene.tree.nodes().get(*index))
        .filter(is_pickable)
        .collect();
    let is_near = |node: &&Node| {
        scene.pivot(node).distance(point) * scene.camera.zoom <= REACH && has_marker(scene, node)
    };
    let markers = scene.nodes().iter().rev().filter(is_near).filter(is_pickable);

    let mut boxes: Vec<_> = scene
        .nodes()
        .iter()
        .rev()
        .filter(|node| covers(scene, node, point))
        .filter(is_pickable)
        .collect();
    boxes.sort_by_cached_key(|node| area(scene, node).to_bits());
    // A click between a label's letters, or in an unseen sensor, is not meant for the backdrop.
    let top = drawn.first().map(|top| (top.index, area(scene, top)));
    let is_in_front = |node: &&Node| {
        let is_drawn = drawn.iter().any(|it| it.index == node.index);
        !is_drawn
            && !node.has_children()
            && top.is_some_and(|(index, size)| node.index > index && area(scene, node) < size)
    };
    let (in_front, behind): (Vec<_>, Vec<_>) = boxes.into_iter().partition(is_in_front);
    let all = markers.chain(in_front).chain(drawn).chain(behind);
    let mut seen = HashSet::new();
    all.filter(|node| seen.insert(node.index)).collect()
}

/// What a click on a node selects: the whole instance of a prefab, if it is part of one.
pub fn whole<'a>(scene: Scene<'a>, node: &'a Node) -> &'a Node {
    scene.tree.ancestry(node).find(|node| !node.is_inherited()).unwrap_or(node)
}

/// Whether a drag that starts on these nodes moves the selection. A selected node can be dragged from
/// under a larger one, but a selected backdrop gives way to what stands on it.
pub fn grabs_selection(scene: Scene<'_>, nodes: &[&Node]) -> bool {
    let Some(top) = nodes.first() else { return false };
    let selected: HashSet<_> = scene.selected().map(|node| node.key).collect();
    let is_held = |node: &Node| scene.tree.ancestry(node).any(|it| selected.contains(&it.key));
    nodes.iter().any(|node| is_held(node) && area(scene, node) <= area(scene, top))
}

/// The one after the main selected node among those at a point, or else the first.
pub fn next(scene: Scene<'_>, nodes: &[&Node]) -> Option<NodeKey> {
    let mut seen = HashSet::new();
    let keys: Vec<_> =
        nodes.iter().map(|node| whole(scene, node).key).filter(|key| seen.insert(*key)).collect();
    let current = keys.iter().position(|key| Some(key) == scene.editor.selection.last());
    keys.get(current.map_or(0, |at| (at + 1) % keys.len())).copied()
}

/// The nodes that lie wholly inside a band. A mere group is not one of them, but its children are.
pub fn nodes_in(scene: Scene<'_>, band: Rect) -> Vec<NodeKey> {
    let is_thing =
        |node: &Node| node.prefab.is_some() || scene.has_box(node) || !node.has_children();
    let is_inside = |node: &&Node| {
        !node.is_inherited() && is_thing(node) && {
            let bounds = scene.bounds(node);
            band.contains(bounds.origin) && band.contains(bounds.max()) && scene.is_pickable(node)
        }
    };
    scene.nodes().iter().filter(is_inside).map(|node| node.key).collect()
}
