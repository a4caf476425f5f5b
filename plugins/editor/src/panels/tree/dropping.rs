//! Dropping nodes and files on the tree.

use copra_editor_model::{Node, Tree};
use egui::{DragAndDrop, Rect, Response, StrokeKind, Ui, vec2};

use super::edits::{self, Slot};
use super::row::indent;
use crate::editor::{DraggedAsset, DraggedNodes, Editor};
use crate::{ready_nodes, theme};

/// Shows where what is dragged would go, and puts it there when it is let go. The target is a
/// node's row, or with none the room below the rows.
pub fn accept(
    ui: &Ui,
    editor: &mut Editor,
    tree: &Tree,
    target: &Response,
    node: Option<(&Node, bool)>,
) {
    let (nodes, asset) =
        (target.dnd_hover_payload::<DraggedNodes>(), target.dnd_hover_payload::<DraggedAsset>());
    let Some(pointer) =
        ui.ctx().pointer_interact_pos().filter(|_| nodes.is_some() || asset.is_some())
    else {
        return;
    };
    let rect = target.rect;
    let share = (pointer.y - rect.top()) / rect.height();
    let line = |depth, y| {
        Some(Rect::from_min_max(
            egui::pos2(indent(rect, depth) + 16.0, y - 1.0),
            egui::pos2(rect.right(), y + 1.0),
        ))
    };
    let (slot, line) = match node {
        None => (Slot::inside(tree.root()), line(1, rect.top())),
        // Letting go there says why it cannot be.
        Some((node, _)) if node.is_inherited() => (Slot::inside(node), None),
        Some((node, _)) if node.depth > 0 && share < 0.27 => {
            (Slot::beside(tree, node, false), line(node.depth, rect.top()))
        }
        // Below an open node come its children, so that is no place beside it.
        Some((node, false)) if node.depth > 0 && share > 0.73 => {
            (Slot::beside(tree, node, true), line(node.depth, rect.bottom()))
        }
        Some((node, _)) => (Slot::inside(node), None),
    };
    let new_node = asset.and_then(|asset| ready_nodes::for_asset(editor, &asset));
    if new_node.is_none()
        && nodes.as_ref().is_none_or(|nodes| !edits::can_move(tree, &nodes.0, slot))
    {
        return;
    }
    let color =
        if node.is_some_and(|it| it.0.is_inherited()) { theme::ERROR } else { theme::ACCENT };
    match line {
        Some(line) => ui.painter().rect_filled(line, 1, color),
        None => ui.painter().rect_stroke(rect, theme::RADIUS, (1.5, color), StrokeKind::Inside),
    };
    if ui.input(|input| input.pointer.primary_released()) {
        DragAndDrop::clear_payload(ui.ctx());
        match (new_node, nodes) {
            (Some(node), _) => edits::add(editor, slot, node),
            (_, Some(nodes)) => edits::move_to(editor, &nodes.0, slot),
            _ => {}
        }
    }
}

/// Scrolls while something is dragged near the top or the bottom.
pub fn scroll_near_edges(ui: &Ui) {
    const MARGIN: f32 = 14.0;
    let (rect, pointer) = (ui.clip_rect(), ui.ctx().pointer_latest_pos());
    if let Some(pointer) = pointer.filter(|at| {
        DragAndDrop::has_any_payload(ui.ctx()) && rect.expand2(vec2(0.0, MARGIN)).contains(*at)
    }) {
        let depth = (rect.top() + MARGIN - pointer.y).max(0.0)
            - (pointer.y - rect.bottom() + MARGIN).max(0.0);
        if depth != 0.0 {
            ui.scroll_with_delta(vec2(0.0, depth * 0.6));
            ui.ctx().request_repaint();
        }
    }
}
