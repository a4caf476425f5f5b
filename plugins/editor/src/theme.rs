//! The editor's colours, sizes and text styles.

use egui::style::{ScrollAnimation, ScrollStyle, WidgetVisuals};
use egui::{Color32, CornerRadius, FontFamily, FontId, Margin, Shadow, Stroke, TextStyle, vec2};

/// Behind and between the panels.
pub const BACKGROUND: Color32 = Color32::from_rgb(19, 20, 24);
pub const PANEL: Color32 = Color32::from_rgb(32, 34, 40);
/// Menus, dialogs and the headers of sections.
pub const RAISED: Color32 = Color32::from_rgb(42, 45, 53);
/// Inside a box that takes text.
pub const FIELD: Color32 = Color32::from_rgb(22, 23, 28);
pub const BUTTON: Color32 = Color32::from_rgb(53, 57, 67);
pub const HOVERED: Color32 = Color32::from_rgb(65, 70, 82);
pub const BORDER: Color32 = Color32::from_rgb(57, 61, 72);
pub const TEXT: Color32 = Color32::from_rgb(216, 219, 226);
pub const STRONG: Color32 = Color32::from_rgb(245, 246, 249);
pub const WEAK: Color32 = Color32::from_rgb(146, 152, 166);
pub const ACCENT: Color32 = Color32::from_rgb(92, 160, 255);
/// Behind a selected row or selected text.
pub const SELECTED: Color32 = Color32::from_rgb(43, 75, 124);
/// Behind the button that a dialog suggests.
pub const PRIMARY: Color32 = Color32::from_rgb(48, 110, 210);
pub const ERROR: Color32 = Color32::from_rgb(255, 116, 116);
pub const WARNING: Color32 = Color32::from_rgb(240, 190, 90);
pub const SUCCESS: Color32 = Color32::from_rgb(110, 208, 140);
/// Instances of prefabs, and the values that they override.
pub const PREFAB: Color32 = Color32::from_rgb(96, 208, 200);
/// The lines that a dragged node has snapped to.
pub const GUIDE: Color32 = Color32::from_rgb(255, 110, 200);
/// What a camera sees.
pub const CAMERA: Color32 = Color32::from_rgb(196, 150, 255);
/// The colours of highlighted text.
pub const CODE_COMMENT: Color32 = Color32::from_rgb(116, 124, 142);
pub const CODE_KEY: Color32 = Color32::from_rgb(134, 188, 255);
pub const CODE_KEYWORD: Color32 = Color32::from_rgb(204, 156, 250);
pub const CODE_NUMBER: Color32 = Color32::from_rgb(240, 176, 116);
pub const CODE_STRING: Color32 = Color32::from_rgb(156, 212, 140);
pub const AXIS_X: Color32 = Color32::from_rgb(240, 106, 112);
pub const AXIS_Y: Color32 = Color32::from_rgb(132, 204, 96);

/// The height of a row in a list, and of a field.
pub const ROW: f32 = 22.0;
pub const RADIUS: u8 = 4;
/// The name of the family that [`bold`] uses.
pub const BOLD: &str = "bold";

pub fn body() -> FontId {
    FontId::proportional(13.0)
}

pub fn small() -> FontId {
    FontId::proportional(11.0)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD.into()))
}

pub fn install(ctx: &egui::Context) {
    ctx.set_theme(egui::Theme::Dark);
    ctx.all_styles_mut(|style| {
        style.text_styles = [
            (TextStyle::Small, small()),
            (TextStyle::Body, body()),
            (TextStyle::Button, body()),
            (TextStyle::Heading, bold(16.0)),
            (TextStyle::Monospace, FontId::monospace(12.5)),
        ]
        .into();
        style.animation_time = 0.0;
        style.scroll_animation = ScrollAnimation::none();
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.4;
        spacing(&mut style.spacing);
        style.visuals = visuals();
    });
}

fn spacing(spacing: &mut egui::style::Spacing) {
    spacing.item_spacing = vec2(6.0, 4.0);
    spacing.button_padding = vec2(8.0, 3.0);
    spacing.interact_size = vec2(ROW, ROW);
    spacing.window_margin = Margin::same(14);
    spacing.menu_margin = Margin::same(5);
    spacing.indent = 14.0;
    (spacing.icon_width, spacing.icon_width_inner) = (15.0, 9.0);
    spacing.tooltip_width = 340.0;
    spacing.combo_height = 320.0;
    spacing.scroll = ScrollStyle::floating();
    (spacing.scroll.bar_width, spacing.scroll.floating_width) = (8.0, 4.0);
    spacing.scroll.floating_allocated_width = 7.0;
    spacing.scroll.foreground_color = false;
    (spacing.scroll.dormant_handle_opacity, spacing.scroll.active_handle_opacity) = (1.0, 1.0);
    spacing.scroll.fade.strength = 0.0;
}

fn visuals() -> egui::Visuals {
    let widget = |fill, border: Color32, text| WidgetVisuals {
        bg_fill: fill,
        weak_bg_fill: fill,
        bg_stroke: if border.a() == 0 { Stroke::NONE } else { Stroke::new(1.0, border) },
        corner_radius: CornerRadius::same(RADIUS),
        fg_stroke: Stroke::new(1.2, text),
        expansion: 0.0,
    };
    let mut visuals = egui::Visuals::dark();
    visuals.widgets.noninteractive = widget(PANEL, BORDER, TEXT);
    visuals.widgets.inactive = widget(BUTTON, Color32::TRANSPARENT, TEXT);
    visuals.widgets.hovered = widget(HOVERED, HOVERED, STRONG);
    visuals.widgets.active = widget(SELECTED, ACCENT, STRONG);
    visuals.widgets.open = widget(BUTTON, BUTTON, STRONG);
    visuals.weak_text_color = Some(WEAK);
    visuals.selection.bg_fill = SELECTED;
    visuals.selection.stroke = Stroke::new(1.0, Color32::from_rgb(190, 216, 255));
    visuals.hyperlink_color = ACCENT;
    (visuals.warn_fg_color, visuals.error_fg_color) = (WARNING, ERROR);
    (visuals.faint_bg_color, visuals.extreme_bg_color) = (RAISED, FIELD);
    (visuals.panel_fill, visuals.window_fill) = (PANEL, RAISED);
    visuals.window_stroke = Stroke::new(1.0, BORDER);
    visuals.window_corner_radius = CornerRadius::same(8);
    visuals.menu_corner_radius = CornerRadius::same(6);
    let shadow =
        |blur| Shadow { offset: [0, 4], blur, spread: 0, color: Color32::from_black_alpha(110) };
    (visuals.popup_shadow, visuals.window_shadow) = (shadow(12), shadow(24));
    // A caret that blinks would keep the window from sleeping.
    visuals.text_cursor.blink = false;
    visuals.text_cursor.stroke = Stroke::new(1.5, ACCENT);
    visuals.slider_trailing_fill = true;
    visuals.indent_has_left_vline = false;
    visuals.disabled_alpha = 0.45;
    // Plain coverage keeps the strokes of small text as thin as they were designed.
    visuals.text_options.color_transfer_function =
        egui::epaint::FontColorTransferFunction::Gamma(0.8);
    visuals
}
