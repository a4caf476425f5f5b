//! What floats over the panels: notices, and the tag of what is being dragged.

use egui::{Align2, Area, DragAndDrop, Frame, Id, Order, Role, Sense, vec2};

use crate::editor::{DraggedAsset, DraggedNodes, Editor, file_name};
use crate::icons::Icon;
use crate::theme;

const MOST_NOTICES: usize = 4;

pub fn notices(ctx: &egui::Context, editor: &mut Editor) {
    let now = editor.now;
    editor.notices.retain(|notice| notice.until > now);
    editor.notices.drain(..editor.notices.len().saturating_sub(MOST_NOTICES));
    if editor.notices.is_empty() {
        return;
    }
    let area = Area::new(Id::unique("notices")).order(Order::Foreground).fade_in(false);
    let area = area
        .anchor(Align2::CENTER_BOTTOM, vec2(0.0, -40.0))
        .role(Role::Alert)
        .accessible_name("Notices");
    area.show(ctx, |ui| {
        for notice in &mut editor.notices {
            let (icon, color) = if notice.is_error {
                (Icon::Error, theme::ERROR)
            } else {
                (Icon::Info, theme::ACCENT)
            };
            let frame =
                Frame::popup(ui.style()).inner_margin(10).stroke((1.0, color.gamma_multiply(0.6)));
            let shown = frame.show(ui, |ui| {
                ui.set_width(380.0);
                ui.horizontal_top(|ui| {
                    let (_, rect) = ui.allocate_space(vec2(Icon::SIZE, Icon::SIZE));
                    icon.paint(ui.painter(), rect, color);
                    ui.add(egui::Label::new(&notice.text).wrap());
                });
            });
            let response = shown.response.interact(Sense::CLICK);
            if response.clicked() {
                notice.until = now;
            } else if response.contains_pointer() {
                notice.until = notice.until.max(now + 2.0);
            }
            ctx.request_repaint_after_secs((notice.until - now) as f32);
        }
    });
}

pub fn dragged_tag(ctx: &egui::Context, editor: &Editor) {
    let asset = DragAndDrop::payload::<DraggedAsset>(ctx).map(|asset| {
        (asset.kind.icon(), file_name(asset.part.as_deref().unwrap_or(&asset.file)).to_owned())
    });
    let nodes = DragAndDrop::payload::<DraggedNodes>(ctx).map(|nodes| {
        let name = || editor.tree()?.get(*nodes.0.first()?).map(|node| node.name.clone());
        let name = name().filter(|name| nodes.0.len() == 1 && !name.is_empty());
        (Icon::Node, name.unwrap_or_else(|| crate::widgets::count(nodes.0.len(), "node")))
    });
    let Some(((icon, text), pointer)) = asset.or(nodes).zip(ctx.pointer_latest_pos()) else {
        return;
    };
    let painter = ctx.layer_painter(egui::LayerId::new(Order::Tooltip, Id::unique("dragged")));
    let text = painter.layout_no_wrap(text, theme::body(), theme::STRONG);
    let rect =
        egui::Rect::from_min_size(pointer + vec2(14.0, 12.0), vec2(text.size().x + 34.0, 24.0));
    painter.rect_filled(rect, theme::RADIUS, theme::PRIMARY);
    icon.paint_at(&painter, rect.left_center() + vec2(14.0, 0.0), theme::STRONG);
    painter.galley(rect.left_center() + vec2(26.0, -text.size().y / 2.0), text, theme::STRONG);
}
