//! The header of a part of the inspector that folds, and its notes.

use egui::{
    Align, Color32, Id, Layout, Rect, Response, Role, Sense, Ui, UiBuilder, WidgetInfo, vec2,
};

use crate::icons::Icon;
use crate::{theme, widgets};

pub struct Section<'a> {
    pub title: &'a str,
    pub icon: Icon,
    pub color: Color32,
    pub doc: &'a str,
    pub starts_open: bool,
}

impl Section<'_> {
    /// `corner` fills the header from its right end, and is given the header.
    pub fn show<S>(
        self,
        ui: &mut Ui,
        state: &mut S,
        corner: impl FnOnce(&mut Ui, &mut S, &Response),
        body: impl FnOnce(&mut Ui, &mut S),
    ) {
        let builder = UiBuilder::new()
            .id_salt(self.title)
            .accessibility_label(self.title)
            .accessibility_role(Role::Pane);
        ui.add_space(3.0);
        ui.scope_builder(builder, |ui| {
            let (rect, header) =
                ui.allocate_exact_size(vec2(ui.available_width(), 26.0), Sense::click());
            let id = Id::unique(("section", self.title));
            let is_open =
                ui.data(|data| data.get_temp(id)).unwrap_or(self.starts_open) != header.clicked();
            ui.data_mut(|data| data.insert_temp(id, is_open));
            header.widget_info(|| {
                WidgetInfo::selected(
                    Role::DisclosureTriangle,
                    true,
                    is_open,
                    format!("Expand {}", self.title),
                )
            });
            let is_lit = header.hovered() || header.has_focus();
            ui.painter().rect_filled(
                rect,
                theme::RADIUS,
                if is_lit { theme::BUTTON } else { theme::RAISED },
            );
            let at = |x| rect.left_center() + vec2(x, 0.0);
            (if is_open { Icon::Down } else { Icon::Right }).paint_at(
                ui.painter(),
                at(11.0),
                theme::WEAK,
            );
            self.icon.paint_at(ui.painter(), at(29.0), self.color);
            let text = Rect::from_x_y_ranges(at(43.0).x..=rect.right() - 56.0, rect.y_range());
            widgets::paint_line(ui, text, self.title, theme::bold(13.0), theme::STRONG);
            let header = if self.doc.is_empty() {
                header
            } else {
                header.on_hover_ui(|ui| widgets::doc_label(ui, self.doc))
            };

            let builder = UiBuilder::new()
                .max_rect(rect.shrink(2.0))
                .layout(Layout::right_to_left(Align::Center));
            corner(&mut ui.new_child(builder), state, &header);
            if is_open {
                body(ui, state);
            }
        });
    }
}

/// A few words in a tinted box.
pub fn note(ui: &mut Ui, icon: Icon, color: Color32, text: &str) {
    egui::Frame::new()
        .fill(color.gamma_multiply(0.1))
        .corner_radius(theme::RADIUS)
        .inner_margin(7)
        .show(ui, |ui| {
            ui.take_available_width();
            ui.horizontal_top(|ui| {
                let (_, rect) = ui.allocate_space(vec2(Icon::SIZE, Icon::SIZE));
                icon.paint(ui.painter(), rect, color);
                ui.add(egui::Label::new(text).wrap());
            });
        });
}
