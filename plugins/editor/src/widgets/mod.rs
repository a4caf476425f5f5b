//! The widgets that the panels share.

mod chooser;
pub mod field;
mod folders;
mod tab;

pub use chooser::{Choice, chooser, chooser_popup};
use egui::{
    Align, Color32, Id, Key, Layout, Response, RichText, Role, Sense, Ui, WidgetInfo, vec2,
};
pub use folders::{file_browser, folder_browser};
pub use tab::Tab;

use crate::icons::Icon;
use crate::theme;

/// Draws an icon that takes clicks, in a place of the caller's choosing.
pub fn icon_at(
    ui: &Ui,
    rect: egui::Rect,
    id: Id,
    icon: Icon,
    label: &str,
    color: Color32,
) -> Response {
    paint_icon_button(ui, ui.interact(rect, id, Sense::click()), icon, label, color)
}

/// The same, for a small aid that Tab should pass over.
pub fn unfocusable_icon_at(
    ui: &Ui,
    rect: egui::Rect,
    id: Id,
    icon: Icon,
    label: &str,
    color: Color32,
) -> Response {
    paint_icon_button(ui, ui.interact(rect, id, Sense::CLICK), icon, label, color)
}

fn paint_icon_button(
    ui: &Ui,
    response: Response,
    icon: Icon,
    label: &str,
    color: Color32,
) -> Response {
    let rect = response.rect;
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), label));
    let is_lit = response.hovered() || response.has_focus();
    if is_lit {
        ui.painter().rect_filled(rect, theme::RADIUS, Color32::from_white_alpha(22));
    }
    let is_plain = color == theme::TEXT || color == theme::WEAK;
    icon.paint_at(
        ui.painter(),
        rect.center(),
        if is_lit && is_plain { theme::STRONG } else { color },
    );
    response
}

/// A button that shows only an icon. The label is its tooltip.
pub fn icon_button(ui: &mut Ui, icon: Icon, label: &str) -> Response {
    let (id, rect) = ui.allocate_space(vec2(theme::ROW + 2.0, theme::ROW));
    icon_at(ui, rect, id, icon, label, theme::TEXT)
        .on_hover_text(label)
        .on_disabled_hover_text(label)
}

/// An icon button that is lit while `is_on`.
pub fn icon_toggle(ui: &mut Ui, icon: Icon, label: &str, is_on: bool) -> Response {
    let (id, rect) = ui.allocate_space(vec2(theme::ROW + 2.0, theme::ROW));
    if is_on {
        ui.painter().rect_filled(rect, theme::RADIUS, theme::SELECTED);
    }
    let response =
        icon_at(ui, rect, id, icon, label, if is_on { theme::STRONG } else { theme::TEXT });
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), is_on, label));
    response.on_hover_text(label).on_disabled_hover_text(label)
}

/// The button that a dialog or a page suggests.
pub fn primary_button(ui: &mut Ui, label: &str) -> Response {
    ui.scope(|ui| {
        let widgets = &mut ui.visuals_mut().widgets;
        widgets.inactive.weak_bg_fill = theme::PRIMARY;
        widgets.hovered.weak_bg_fill = theme::PRIMARY.lerp_to_gamma(theme::ACCENT, 0.4);
        ui.add(
            egui::Button::new(RichText::new(label).color(theme::STRONG)).min_size(vec2(76.0, 26.0)),
        )
    })
    .inner
}

/// A box of one line of text that is as high as a row.
pub fn text_box(text: &mut String) -> egui::TextEdit<'_> {
    egui::TextEdit::singleline(text)
        .margin(egui::Margin::symmetric(6, 3))
        .desired_width(f32::INFINITY)
}

/// A box for text to search for, as wide as there is room for. Escape empties it.
pub fn search_box(ui: &mut Ui, label: &str, text: &mut String) -> Response {
    let glass = egui::Atom::paint(vec2(14.0, 14.0), |ui, place| {
        Icon::Search.paint(ui.painter(), place.rect, theme::WEAK);
    });
    let mut response =
        ui.add(text_box(text).prefix(glass).hint_text(label.to_owned())).accessible_name(label);
    if response.lost_focus() && ui.input(|input| input.key_pressed(Key::Escape)) {
        text.clear();
        response.mark_changed();
    }
    response
}

/// Gives a text box the focus, with all of its text selected.
pub fn focus_text(ctx: &egui::Context, id: Id, text: &str) {
    use egui::text::{CCursor, CCursorRange};
    let mut state = egui::TextEdit::load_state(ctx, id).unwrap_or_default();
    let all = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
    state.cursor.set_char_range(Some(all));
    egui::TextEdit::store_state(ctx, id, state);
    ctx.memory_mut(|memory| memory.request_focus(id));
}

/// One line of text that ends in an ellipsis if it is too wide. Gives where it ends.
pub fn paint_line(
    ui: &Ui,
    rect: egui::Rect,
    text: &str,
    font: egui::FontId,
    color: Color32,
) -> f32 {
    let mut job = egui::text::LayoutJob::simple_singleline(text.to_owned(), font, color);
    job.wrap = egui::text::TextWrapping::truncate_at_width(rect.width().max(0.0));
    let galley = ui.painter().layout_job(job);
    let end = rect.left() + galley.size().x;
    ui.painter().galley(rect.left_center() - vec2(0.0, galley.size().y / 2.0), galley, color);
    end
}

/// What a panel shows while it has nothing to show.
pub fn empty_state(ui: &mut Ui, icon: Icon, text: &str) {
    ui.vertical_centered(|ui| {
        ui.add_space((ui.available_height() / 2.0 - 44.0).clamp(0.0, 240.0));
        let (_, rect) = ui.allocate_space(vec2(32.0, 32.0));
        icon.paint(ui.painter(), rect, theme::HOVERED);
        ui.add_space(4.0);
        ui.label(RichText::new(text).color(theme::WEAK));
    });
}

pub fn heading(ui: &mut Ui, text: &str) -> Response {
    ui.label(RichText::new(text).font(theme::bold(13.0)).color(theme::STRONG))
}

/// A row of icon buttons and other small widgets.
pub fn toolbar<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        contents(ui)
    })
    .inner
}

/// Gives the menu that `ui` is in the editor's spacing.
pub fn style_menu(ui: &mut Ui) {
    ui.set_min_width(170.0);
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().button_padding.x = 6.0;
}

/// A question over the rest of the editor. True if it was dismissed with Escape.
pub fn dialog(ctx: &egui::Context, title: &str, contents: impl FnOnce(&mut Ui)) -> bool {
    let id = Id::unique(("dialog", title));
    let modal = egui::Modal::new(id)
        .area(egui::Modal::default_area(id).accessible_name(title).fade_in(false))
        .frame(egui::Frame::window(&ctx.global_style()).inner_margin(18));
    let shown = modal.show(ctx, |ui| {
        ui.set_width((ctx.content_rect().width() - 60.0).clamp(100.0, 440.0));
        ui.spacing_mut().item_spacing.y = 8.0;
        ui.label(RichText::new(title).heading().color(theme::STRONG));
        contents(ui);
    });
    shown.is_top_modal
        && !shown.any_popup_open
        && ctx.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Escape))
}

/// A dialog's buttons, and which was clicked. The first is the suggested one, which Enter chooses.
pub fn buttons(ui: &mut Ui, labels: &[&str]) -> Option<usize> {
    ui.add_space(6.0);
    let mut clicked = None;
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 26.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            for (index, label) in labels.iter().enumerate() {
                let response = match index {
                    0 => primary_button(ui, label),
                    _ => ui.add(egui::Button::new(*label).min_size(vec2(76.0, 26.0))),
                };
                clicked = clicked.or(response.clicked().then_some(index));
            }
        },
    );
    let takes_enter =
        ui.is_enabled() && !ui.is_sizing_pass() && ui.memory(|memory| memory.focused().is_none());
    clicked.or((takes_enter && ui.input(|input| input.key_pressed(Key::Enter))).then_some(0))
}

/// Such as "1 node" or "3 nodes".
pub fn count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A doc comment, with its lines joined and its `code` set as such.
pub fn doc_label(ui: &mut Ui, doc: &str) {
    let paragraphs: Vec<_> = doc.split("\n\n").map(|text| text.replace('\n', " ")).collect();
    let mut job = egui::text::LayoutJob::default();
    for (text, is_code) in paragraphs.join("\n\n").split('`').zip([false, true].into_iter().cycle())
    {
        let (font, color) = if is_code {
            (egui::FontId::monospace(12.0), theme::ACCENT)
        } else {
            (theme::body(), theme::TEXT)
        };
        job.append(
            text,
            0.0,
            egui::TextFormat { valign: Align::Center, ..egui::TextFormat::simple(font, color) },
        );
    }
    if !doc.is_empty() {
        ui.label(job);
    }
}
