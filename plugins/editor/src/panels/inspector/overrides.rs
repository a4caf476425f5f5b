//! The list of all that an instance of a prefab overrides.

use copra_editor_model::{Command, Node, NodeKey, Source, Tree, Values, to_json};
use egui::{Rect, Role, Sense, Ui, WidgetInfo, vec2};

use super::section::Section;
use crate::editor::Editor;
use crate::icons::Icon;
use crate::{theme, widgets};

pub struct Override {
    node: NodeKey,
    property: String,
    /// With the name of the node, if that is inside the instance.
    title: String,
    value: String,
}

/// A node's values. An instance's own keys count as overrides too, except those that only say which
/// instance it is and where, and those that add to the prefab's.
pub fn values(tree: &Tree, node: &Node) -> Values {
    let mut values = tree.values(node);
    for key in
        values.keys.iter_mut().filter(|key| node.prefab.is_some() && key.source == Source::Own)
    {
        if !matches!(&*key.name, "name" | "position" | "actions" | "preload") {
            key.source = Source::Override;
        }
    }
    values
}

pub fn list(tree: &Tree, instance: &Node) -> Vec<Override> {
    let mut all = Vec::new();
    for node in
        tree.subtree(instance).iter().filter(|node| node.is_inherited() || node.key == instance.key)
    {
        let values = values(tree, node);
        let keys = values.keys.iter().map(|key| (key.name.clone(), key));
        let others = values.components.iter().flat_map(|component| {
            component.properties.iter().map(|it| (format!("{}.{}", component.path, it.name), it))
        });
        for (property, written) in
            keys.chain(others).filter(|(path, it)| it.source == Source::Override && path != "name")
        {
            let owner = if node.key == instance.key || node.name.is_empty() {
                String::new()
            } else {
                format!("{}/", node.name)
            };
            let value = to_json(&written.value).to_string().chars().take(80).collect();
            all.push(Override { node: node.key, title: owner + &property, property, value });
        }
    }
    all
}

pub fn show(ui: &mut Ui, editor: &mut Editor, overrides: &[Override]) {
    let section = Section {
        title: "Overrides",
        icon: Icon::Prefab,
        color: theme::PREFAB,
        doc: "Where this instance differs from its prefab.",
        starts_open: true,
    };
    section.show(
        ui,
        editor,
        |_, _, _| {},
        |ui, editor| {
            for Override { node, property, title, value } in overrides {
                let (rect, row) =
                    ui.allocate_exact_size(vec2(ui.available_width(), theme::ROW), Sense::CLICK);
                row.widget_info(|| WidgetInfo::labeled(Role::Link, true, title));
                let text =
                    Rect::from_x_y_ranges(rect.left() + 14.0..=rect.right() - 46.0, rect.y_range());
                let end = widgets::paint_line(ui, text, title, theme::body(), theme::PREFAB);
                widgets::paint_line(
                    ui,
                    text.with_min_x(end + 8.0),
                    value,
                    theme::body(),
                    theme::WEAK,
                );
                let button = |from_right: f32, icon, verb: &str, tip: &str| {
                    let place = Rect::from_center_size(
                        rect.right_center() - vec2(from_right, 0.0),
                        vec2(20.0, theme::ROW),
                    );
                    widgets::icon_at(
                        ui,
                        place,
                        row.id.with(verb),
                        icon,
                        &format!("{verb} {title}"),
                        theme::TEXT,
                    )
                    .on_hover_text(tip)
                    .clicked()
                };
                let is_applied = button(32.0, Icon::Export, "Apply", "Apply to the prefab");
                if button(10.0, Icon::Reset, "Revert", "Revert to the prefab") {
                    editor.apply(Command::Reset { nodes: vec![*node], property: property.clone() });
                } else if is_applied {
                    editor
                        .apply(Command::ApplyOverride { node: *node, property: property.clone() });
                } else if row.clicked() {
                    editor.selection = vec![*node];
                }
            }
        },
    );
}
