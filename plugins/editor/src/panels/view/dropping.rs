//! Dropping a file from the Assets panel into the scene.

use copra::glam::Vec2;
use copra_editor_model::Command;

use super::geometry::{inverse, precision, round_to, stretch};
use super::gesture::Context;
use super::picking::whole;
use super::values::pair;
use crate::editor::{DraggedAsset, Editor, file_name};
use crate::ready_nodes;

/// Where in the scene a file lands that is dropped at a point.
pub fn landing(editor: &Editor, cx: Context<'_>, point: Vec2) -> Vec2 {
    let space = cx.scene(editor).map(|scene| scene.cameras()).unwrap_or_default();
    let unit = precision(cx.camera.zoom * stretch(space));
    let step = if cx.settings.snaps_to_grid { cx.settings.cell() } else { unit };
    space.transform_point2(space.inverse().transform_point2(point).map(|it| round_to(it, step)))
}

/// Adds a node that shows the file, beside the main selected node or else under the root.
pub fn drop_asset(editor: &mut Editor, cx: Context<'_>, asset: &DraggedAsset, at: Vec2) {
    let Some(node) = ready_nodes::for_asset(editor, asset) else {
        return editor.notify(format_args!(
            "{} is not something that a node can show.",
            file_name(&asset.file)
        ));
    };
    let Some(scene) = cx.scene(editor) else { return };
    let beside =
        scene.selected().next_back().and_then(|main| scene.tree.parent(whole(scene, main)));
    let parent = beside.unwrap_or(scene.tree.root());
    let position =
        inverse(scene.live(parent).inside()).map_or(Vec2::ZERO, |it| it.transform_point2(at));
    // People write the name and the position first.
    let mut entries = node.entries().to_vec();
    entries.insert(entries.len().min(1), ("position".to_owned(), pair(position)));
    editor.apply(Command::Spawn {
        parent: parent.key,
        index: None,
        node: copra::Value::Record(entries),
    });
}
