//! The tab of a panel or a document.

use egui::{Color32, CornerRadius, Rect, Response, Role, Sense, Ui, WidgetInfo, pos2, vec2};

use crate::icons::Icon;
use crate::theme;

pub struct Tab<'a> {
    pub icon: Icon,
    pub title: &'a str,
    pub is_active: bool,
    pub badge: Option<(String, Color32)>,
    /// Room at its right end, for a button.
    pub spare: f32,
}

impl Tab<'_> {
    pub const HEIGHT: f32 = 28.0;

    pub fn show(self, ui: &mut Ui) -> Response {
        let painter = ui.painter().clone();
        let title =
            painter.layout_no_wrap(self.title.to_owned(), theme::body(), Color32::PLACEHOLDER);
        let badge = self
            .badge
            .map(|(text, color)| (painter.layout_no_wrap(text, theme::small(), color), color));
        let badge_width = badge.as_ref().map_or(0.0, |(text, _)| text.size().x + 16.0);
        let size = vec2((42.0 + title.size().x + badge_width + self.spare).round(), Self::HEIGHT);
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        response.widget_info(|| WidgetInfo::selected(Role::Tab, true, self.is_active, self.title));

        let is_lit = response.contains_pointer() || response.has_focus();
        if self.is_active || is_lit {
            let fill = if self.is_active { theme::PANEL } else { theme::PANEL.gamma_multiply(0.5) };
            painter.rect_filled(rect, CornerRadius { nw: 6, ne: 6, sw: 0, se: 0 }, fill);
        }
        let color = if self.is_active || is_lit { theme::STRONG } else { theme::WEAK };
        let middle = rect.center().y;
        let icon_color = if self.is_active { theme::ACCENT } else { color };
        self.icon.paint_at(&painter, pos2(rect.left() + 17.0, middle), icon_color);
        let end = rect.left() + 30.0 + title.size().x;
        painter.galley(pos2(rect.left() + 30.0, middle - title.size().y / 2.0), title, color);
        if let Some((text, color)) = badge {
            let pill =
                Rect::from_min_size(pos2(end + 6.0, middle - 8.0), vec2(badge_width - 6.0, 16.0));
            painter.rect_filled(pill, 8, color.gamma_multiply(0.2));
            painter.galley(pill.center() - text.size() / 2.0, text, color);
        }
        response
    }
}
