//! A colour's swatch, and the picker that it opens.

use copra::Value;
use egui::color_picker::show_color_at;
use egui::{Color32, Popup, PopupCloseBehavior, Role, Sense, StrokeKind, Ui, WidgetInfo, vec2};

use super::color_picker::Hsva;
use super::edit::{Edit, Phase, keep, recall};
use super::text::text;
use crate::theme;

fn from_hex(text: &str) -> Option<[u8; 4]> {
    let digits =
        text.trim().trim_start_matches('#').chars().map(|digit| Some(digit.to_digit(16)? as u8));
    match digits.collect::<Option<Vec<_>>>()?[..] {
        [r, g, b] => Some([r * 17, g * 17, b * 17, 255]),
        [r, r2, g, g2, b, b2] => Some([r * 16 + r2, g * 16 + g2, b * 16 + b2, 255]),
        [r, r2, g, g2, b, b2, a, a2] => Some([r * 16 + r2, g * 16 + g2, b * 16 + b2, a * 16 + a2]),
        _ => None,
    }
}

fn to_hex([r, g, b, a]: [u8; 4]) -> String {
    format!("#{r:02x}{g:02x}{b:02x}{}", if a < 255 { format!("{a:02x}") } else { String::new() })
}

fn read(value: &Value) -> Option<[u8; 4]> {
    match value {
        Value::Text(text) => from_hex(text),
        Value::List(levels) => {
            Some([0, 1, 2, 3].map(|at| {
                levels.get(at).and_then(Value::as_number).map_or(255, |level| level as u8)
            }))
        }
        _ => None,
    }
}

/// A colour that was three numbers stays so.
fn write(color: [u8; 4], before: &Value) -> Value {
    let list = |count| {
        Value::List(color.into_iter().take(count).map(|level| Value::Int(level.into())).collect())
    };
    match (color[3], before) {
        (255, Value::List(levels)) if levels.len() == 3 => list(3),
        (255, _) => Value::Text(to_hex(color)),
        _ => list(4),
    }
}

/// The picker's colour keeps its hue while it is grey, and whether it has yet to be written.
#[derive(Clone)]
struct Picked(Hsva, bool);

pub fn color(ui: &mut Ui, name: &str, value: &Value, placeholder: Option<&str>) -> Option<Edit> {
    let id = ui.scope_id().with((name, "picker"));
    let written = read(value).unwrap_or([255; 4]);
    let state = recall::<Picked>(ui, id);
    let state =
        state.filter(|Picked(picked, is_pending)| *is_pending || picked.levels() == written);
    let shown = state.as_ref().map_or(written, |state| state.0.levels());

    let (rect, swatch) = ui.allocate_exact_size(
        vec2((ui.available_width() * 0.4).round(), theme::ROW),
        Sense::click(),
    );
    swatch.widget_info(|| {
        WidgetInfo::labeled(Role::ColorWell, ui.is_enabled(), format!("Pick {name}"))
    });
    let [r, g, b, a] = shown;
    match (placeholder, a) {
        (Some(_), _) => drop(ui.painter().rect_filled(rect, theme::RADIUS, theme::FIELD)),
        (_, 255) => drop(ui.painter().rect_filled(rect, theme::RADIUS, Color32::from_rgb(r, g, b))),
        _ => show_color_at(
            ui.painter(),
            Color32::from_rgba_unmultiplied(r, g, b, a),
            rect.shrink(1.0),
        ),
    }
    let border = if swatch.hovered() || swatch.has_focus() { theme::ACCENT } else { theme::BORDER };
    ui.painter().rect_stroke(rect, theme::RADIUS, (1.0, border), StrokeKind::Inside);

    let Picked(mut picked, mut is_pending) =
        state.unwrap_or(Picked(Hsva::from_levels(written), false));
    let popup = Popup::from_toggle_button_response(&swatch)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let is_open = popup.accessible_name("Colour picker").show(|ui| {
        is_pending |= picked.pick(ui);
    });
    let is_held = ui.input(|input| input.pointer.any_down());
    let phase = match (is_open.is_some(), is_held) {
        (true, true) => Phase::Dragging,
        (true, false) => Phase::Done,
        (false, _) => Phase::Cancelled,
    };
    if is_open.is_some() {
        keep(ui, id, Picked(picked, is_pending && is_held));
    }
    let picked = is_pending.then(|| Edit::new(write(picked.levels(), value), phase));

    let hex = placeholder.map_or_else(|| to_hex(shown), |_| String::new());
    let typed = text(ui, name, &hex, placeholder, ui.available_width())
        .1
        .and_then(|typed| from_hex(&typed));
    picked.or(typed.map(|typed| Edit::done(write(typed, value))))
}
