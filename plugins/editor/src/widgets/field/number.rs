//! A number that is dragged or typed.

use copra::reflect::{Field, Schema};
use egui::{Color32, CursorIcon, Id, Rect, Role, Sense, StrokeKind, Ui, WidgetInfo, vec2};

use super::arithmetic::evaluate;
use super::edit::{Phase, is_escape_pressed, keep, recall};
use crate::{theme, widgets};

pub struct Number<'a> {
    pub name: &'a str,
    /// A letter before it, such as an axis.
    pub letter: Option<(&'a str, Color32)>,
    /// What shows in place of the value, such as a dash for values that differ.
    pub placeholder: Option<&'a str>,
    /// How much a drag of one point changes it, if nothing else says.
    pub speed: Option<f64>,
    limits: [f64; 2],
    drag_limits: [f64; 2],
    step: Option<f64>,
    is_whole: bool,
}

/// A dragged value before it is rounded.
#[derive(Clone)]
struct Dragged(f64);

/// As short as the `f32` that the engine holds.
pub fn format(number: f64) -> String {
    if number.fract() == 0.0 { (number + 0.0).to_string() } else { (number as f32).to_string() }
}

impl<'a> Number<'a> {
    pub fn new(name: &'a str, schema: &Schema, hints: &Field) -> Self {
        let [least, most] = match *schema {
            Schema::Int { min, max } => [min as f64, max as f64],
            _ => [f32::MIN.into(), f32::MAX.into()],
        };
        let limits = [
            hints.min.map_or(least, |min| min.max(least)),
            hints.max.map_or(most, |max| max.min(most)),
        ];
        Self {
            name,
            letter: None,
            placeholder: None,
            speed: None,
            limits,
            drag_limits: [hints.soft_min.unwrap_or(limits[0]), hints.soft_max.unwrap_or(limits[1])],
            step: hints.step.filter(|step| *step > 0.0),
            is_whole: matches!(schema, Schema::Int { .. }),
        }
    }

    fn allowed(&self, number: f64) -> f64 {
        (if self.is_whole { number.round() } else { number })
            .max(self.limits[0])
            .min(self.limits[1])
    }

    /// The length of its range, if that is short enough to be shown as a bar.
    fn span(&self) -> Option<f64> {
        Some(self.drag_limits[1] - self.drag_limits[0])
            .filter(|span| *span > 0.0 && *span <= 10_000.0)
    }

    fn speed(&self, value: f64) -> f64 {
        let by_size = match value.abs() {
            _ if self.is_whole => 0.2,
            ..=2.0 => 0.01,
            ..=20.0 => 0.1,
            _ => 1.0,
        };
        self.span()
            .map(|span| span / 150.0)
            .or(self.step.map(|step| step / 2.0))
            .or(self.speed)
            .unwrap_or(by_size)
    }

    fn rounded(&self, number: f64, speed: f64) -> f64 {
        let step = self.step.unwrap_or(10f64.powf(speed.log10().round()));
        self.allowed(((number / step).round() * step * 1e9).round() / 1e9)
    }

    pub fn show(&self, ui: &mut Ui, width: f32, value: f64) -> Option<(f64, Phase)> {
        let id = ui.scope_id().with(self.name);
        let (_, rect) = ui.allocate_space(vec2(width, theme::ROW));
        let shown = self.placeholder.map_or_else(|| format(value), |_| String::new());
        let typed = recall::<String>(ui, id);
        if typed.is_none() && !ui.memory(|memory| memory.has_focus(id)) {
            return self.show_for_dragging(ui, id, rect, value);
        }
        let mut text = typed.unwrap_or_else(|| {
            widgets::focus_text(ui.ctx(), id, &shown);
            shown.clone()
        });
        ui.place(rect, widgets::text_box(&mut text).id(id)).accessible_name(self.name);
        if ui.memory(|memory| memory.has_focus(id)) {
            keep(ui, id, text);
            return None;
        }
        ui.ctx().request_repaint();
        let number = evaluate(&text).filter(|_| text != shown && !is_escape_pressed(ui))?;
        Some((self.allowed(number), Phase::Done))
    }

    fn show_for_dragging(&self, ui: &Ui, id: Id, rect: Rect, value: f64) -> Option<(f64, Phase)> {
        let response = ui.interact(rect, id, Sense::click_and_drag());
        let response = response.on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal);
        if response.clicked() {
            response.request_focus();
        }
        let is_fine = ui.input(|input| input.modifiers.shift);
        let speed = self.speed(value) * if is_fine { 0.1 } else { 1.0 };
        let mut edit = None;
        let before = recall::<Dragged>(ui, id);
        if response.dragged() {
            let moved = f64::from(response.drag_delta().x) * speed;
            let [least, most] = self.drag_limits;
            let raw = (before.map_or(value, |before| before.0) + moved)
                .max(least.min(value))
                .min(most.max(value));
            keep(ui, id, Dragged(raw));
            edit = Some((self.rounded(raw, speed), Phase::Dragging));
        } else if let Some(Dragged(raw)) = before {
            let is_dropped = is_escape_pressed(ui) || raw == value;
            edit = Some(if is_dropped {
                (value, Phase::Cancelled)
            } else {
                (self.rounded(raw, speed), Phase::Done)
            });
        }

        let value = edit.map_or(value, |(dragged, _)| dragged);
        let placeholder = self.placeholder.filter(|_| edit.is_none());
        response.widget_info(|| WidgetInfo {
            value: placeholder.is_none().then_some(value),
            ..WidgetInfo::labeled(Role::SpinButton, ui.is_enabled(), self.name)
        });
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, theme::RADIUS, theme::FIELD);
        if let Some(span) = self.span().filter(|_| placeholder.is_none()) {
            let share = ((value - self.drag_limits[0]) / span).clamp(0.0, 1.0) as f32;
            let filled =
                painter.with_clip_rect(rect.with_max_x(rect.left() + rect.width() * share));
            filled.rect_filled(rect, theme::RADIUS, theme::SELECTED.gamma_multiply(0.6));
        }
        if response.hovered() || response.dragged() {
            let color = if response.dragged() { theme::ACCENT } else { theme::HOVERED };
            painter.rect_stroke(rect, theme::RADIUS, (1.0, color), StrokeKind::Inside);
        }
        let mut rest = rect.with_min_x(rect.left() + 6.0);
        if let Some((letter, color)) = self.letter {
            rest.min.x = widgets::paint_line(ui, rest, letter, theme::bold(10.0), color) + 5.0;
        }
        let short = if value.abs() >= 10.0 { (value * 100.0).round() / 100.0 } else { value };
        let (text, color) = placeholder
            .map_or_else(|| (format(short), theme::TEXT), |text| (text.into(), theme::WEAK));
        widgets::paint_line(ui, rest, &text, theme::body(), color);
        edit
    }
}
