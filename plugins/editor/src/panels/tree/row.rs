//! Draws one node's row.

use copra_editor_model::{Node, Tree};
use egui::{Color32, Id, Rect, Response, Role, Sense, Ui, WidgetInfo, vec2};

use crate::editor::{Editor, file_name};
use crate::icons::Icon;
use crate::ready_nodes::icon_of;
use crate::{theme, widgets};

const INDENT: f32 = 14.0;

pub struct Row<'a> {
    pub tree: &'a Tree,
    pub node: &'a Node,
    pub is_selected: bool,
    pub is_dim: bool,
    /// None if it cannot be folded.
    pub is_open: Option<bool>,
    pub is_being_renamed: bool,
}

pub struct RowResponse {
    pub response: Response,
    pub name_rect: Rect,
    pub is_arrow_clicked: bool,
}

/// Where the rows of a depth begin. The deepest are not indented any further.
pub fn indent(rect: Rect, depth: usize) -> f32 {
    rect.left() + (depth as f32 * INDENT).min(rect.width() - 130.0).max(0.0)
}

impl Row<'_> {
    pub fn show(self, ui: &mut Ui, editor: &mut Editor) -> RowResponse {
        let Self { tree, node, .. } = self;
        let (id, types) = (Id::unique(("node", node.key)), tree.component_types(node));
        let file = editor.document().map_or("", |document| document.file());
        let stand_in = node.prefab.as_deref().map(file_name).or(types.first().map(String::as_str));
        let name = match &*node.name {
            "" if node.depth == 0 => {
                file_name(file).rsplit_once('.').map_or(file, |(stem, _)| stem).to_owned()
            }
            "" => format!("({})", stand_in.unwrap_or("node")),
            name => name.to_owned(),
        };
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), theme::ROW));
        let response = ui.interact(rect, id, Sense::CLICK | Sense::DRAG);
        response
            .widget_info(|| WidgetInfo::selected(Role::TreeItem, true, self.is_selected, &name));
        let is_hovered =
            response.contains_pointer() && !egui::DragAndDrop::has_any_payload(ui.ctx());
        if self.is_selected || is_hovered {
            ui.painter().rect_filled(
                rect,
                theme::RADIUS,
                if self.is_selected { theme::SELECTED } else { theme::RAISED },
            );
        }

        let arrow = Rect::from_min_size(
            egui::pos2(indent(rect, node.depth), rect.top()),
            vec2(16.0, theme::ROW),
        );
        let is_arrow_clicked = self.is_open.is_some_and(|is_open| {
            let (icon, verb) =
                if is_open { (Icon::Down, "Collapse") } else { (Icon::Right, "Expand") };
            widgets::unfocusable_icon_at(
                ui,
                arrow,
                id.with("arrow"),
                icon,
                &format!("{verb} {name}"),
                theme::WEAK,
            )
            .clicked()
        });

        let is_shown =
            editor.live(node.key).is_none_or(|live| live.shown) && !editor.is_hidden(node.key);
        let strength = if self.is_dim || !is_shown { 0.5 } else { 1.0 };
        let (icon, icon_color, color) = match types
            .iter()
            .map(|name| icon_of(name))
            .min_by_key(|icon| *icon == Icon::Component)
        {
            _ if node.prefab.is_some() => (Icon::Prefab, theme::PREFAB, theme::PREFAB),
            _ if node.depth == 0 => (Icon::Scene, theme::WEAK, theme::STRONG),
            icon if node.is_inherited() => (
                icon.unwrap_or(Icon::Node),
                theme::WEAK,
                theme::PREFAB.lerp_to_gamma(theme::WEAK, 0.6),
            ),
            icon => (
                icon.unwrap_or(Icon::Node),
                theme::ACCENT.lerp_to_gamma(theme::TEXT, 0.35),
                if node.name.is_empty() { theme::WEAK } else { theme::TEXT },
            ),
        };
        icon.paint_at(
            ui.painter(),
            arrow.right_center() + vec2(8.0, 0.0),
            icon_color.gamma_multiply(strength),
        );

        let mut name_rect = rect.with_min_x(arrow.right() + 21.0);
        if !self.is_being_renamed {
            name_rect.max.x = self.buttons(ui, editor, rect, &name, is_hovered);
            let problem =
                editor.stage.problems().iter().find(|problem| problem.node == Some(node.index));
            let problem = node.problem.as_ref().or(problem.map(|problem| &problem.message));
            let room = name_rect
                .with_max_x(name_rect.right() - if problem.is_some() { 22.0 } else { 0.0 });
            let end =
                widgets::paint_line(ui, room, &name, theme::body(), color.gamma_multiply(strength));
            if let Some(problem) = problem {
                let place = Rect::from_center_size(
                    egui::pos2(end + 12.0, rect.center().y),
                    vec2(14.0, 14.0),
                );
                Icon::Warning.paint(ui.painter(), place, theme::WARNING);
                let sign =
                    ui.interact(place, id.with("problem"), Sense::hover()).on_hover_text(problem);
                sign.widget_info(|| {
                    WidgetInfo::labeled(Role::Image, true, format!("Problem of {name}"))
                });
            }
        }
        RowResponse { response, name_rect, is_arrow_clicked }
    }

    /// The buttons at its right end. Gives where those that show begin.
    fn buttons(
        &self,
        ui: &Ui,
        editor: &mut Editor,
        rect: Rect,
        name: &str,
        is_hovered: bool,
    ) -> f32 {
        let (node, mut left, mut free) = (self.node, rect.right(), rect.right());
        let mut button = |icon, label: String, tip: &str, color: Option<Color32>| {
            left -= 20.0;
            let place = Rect::from_x_y_ranges(left..=left + 20.0, rect.y_range());
            let color = color.or(is_hovered.then_some(theme::WEAK)).inspect(|_| free = left);
            let id = Id::unique(("node button", node.key, (rect.right() - left) as u32));
            widgets::unfocusable_icon_at(
                ui,
                place,
                id,
                icon,
                &label,
                color.unwrap_or(Color32::TRANSPARENT),
            )
            .on_hover_text(tip)
            .clicked()
        };
        let (is_hidden, is_locked) = editor.tab().map_or((false, false), |tab| {
            (tab.hidden.contains(&node.key), tab.locked.contains(&node.key))
        });
        let eye = if is_hidden { Icon::EyeClosed } else { Icon::Eye };
        let toggles_eye = button(
            eye,
            format!("Hide {name}"),
            "Hide in the editor. The game still shows it.",
            is_hidden.then_some(theme::TEXT),
        );
        let lock = if is_locked { Icon::Lock } else { Icon::Unlocked };
        let toggles_lock = button(
            lock,
            format!("Lock {name}"),
            "Lock, so that clicks in the scene pass it by.",
            is_locked.then_some(theme::TEXT),
        );
        if let Some(tab) = editor.tab_mut().filter(|_| toggles_eye || toggles_lock) {
            tab.mark(&[node.key], toggles_lock, if toggles_lock { !is_locked } else { !is_hidden });
        }
        if let Some(prefab) = &node.prefab
            && button(
                Icon::Open,
                format!("Open the prefab of {name}"),
                &format!("Open {prefab}"),
                None,
            )
        {
            editor.open(prefab);
        }
        free
    }
}
