//! The nodes of the running game.

use std::collections::HashSet;

use egui::{Rect, Role, Sense, Ui, WidgetInfo, vec2};

use crate::icons::Icon;
use crate::play::{LiveNode, MOST_NODES};
use crate::{theme, widgets};

#[derive(Default)]
pub struct LiveTree {
    /// A node's id.
    pub selected: Option<String>,
    folded: HashSet<String>,
    search: String,
}

fn title(node: &LiveNode) -> &str {
    match (&*node.name, node.components.first()) {
        ("", _) if node.depth == 0 => "scene",
        ("", first) => first.map_or("node", |name| name),
        (name, _) => name,
    }
}

impl LiveTree {
    fn rows(&self, nodes: &[LiveNode]) -> Vec<usize> {
        let (search, mut folded_at) = (self.search.to_lowercase(), None);
        let is_listed = |index: &usize| {
            let node = &nodes[*index];
            if !search.is_empty() {
                return node
                    .components
                    .iter()
                    .chain([&node.name])
                    .any(|it| it.to_lowercase().contains(&search));
            }
            let is_inside = folded_at.is_some_and(|depth| node.depth > depth);
            if !is_inside {
                folded_at = self.folded.contains(&node.id).then_some(node.depth);
            }
            !is_inside
        };
        (0..nodes.len()).filter(is_listed).collect()
    }

    fn row(&mut self, ui: &mut Ui, node: &LiveNode, has_children: bool) {
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), theme::ROW));
        let id = ui.scope_id().with(&node.id);
        let (response, is_selected) =
            (ui.interact(rect, id, Sense::click()), self.selected.as_ref() == Some(&node.id));
        response
            .widget_info(|| WidgetInfo::selected(Role::TreeItem, true, is_selected, title(node)));
        if is_selected || response.hovered() {
            ui.painter().rect_filled(
                rect,
                theme::RADIUS,
                if is_selected { theme::SELECTED } else { theme::RAISED },
            );
        }
        if response.clicked() {
            self.selected = (!is_selected).then(|| node.id.clone());
        }
        let indent = if self.search.is_empty() { 14.0 * node.depth as f32 } else { 0.0 };
        let arrow = Rect::from_min_size(rect.min + vec2(indent, 0.0), vec2(18.0, theme::ROW));
        let (icon, verb) = if self.folded.contains(&node.id) {
            (Icon::Right, "Unfold")
        } else {
            (Icon::Down, "Fold")
        };
        let label = format!("{verb} {}", title(node));
        if has_children
            && widgets::icon_at(ui, arrow, id.with("fold"), icon, &label, theme::WEAK).clicked()
            && !self.folded.remove(&node.id)
        {
            self.folded.insert(node.id.clone());
        }
        let color = if node.shown && !node.name.is_empty() { theme::TEXT } else { theme::WEAK };
        let end = widgets::paint_line(
            ui,
            rect.with_min_x(arrow.right() + 2.0),
            title(node),
            theme::body(),
            color,
        );
        let others = node
            .components
            .get(usize::from(node.name.is_empty() && node.depth > 0)..)
            .unwrap_or_default();
        widgets::paint_line(
            ui,
            rect.with_min_x(end + 10.0),
            &others.join(", "),
            theme::small(),
            theme::WEAK,
        );
    }

    pub fn show(&mut self, ui: &mut Ui, nodes: &[LiveNode]) {
        widgets::search_box(ui, "Search the running game", &mut self.search);
        if nodes.len() == MOST_NODES {
            ui.weak(format!("Only the first {MOST_NODES} nodes are listed."));
        }
        let rows = self.rows(nodes);
        ui.spacing_mut().item_spacing.y = 0.0;
        egui::ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            theme::ROW,
            rows.len(),
            |ui, shown| {
                for &index in &rows[shown] {
                    let has_children =
                        nodes.get(index + 1).is_some_and(|next| next.depth > nodes[index].depth);
                    self.row(ui, &nodes[index], has_children && self.search.is_empty());
                }
            },
        );
    }
}
