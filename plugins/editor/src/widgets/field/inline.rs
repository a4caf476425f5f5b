//! The values that fit on one row.

use copra::Value;
use copra::reflect::{Field, Schema};
use copra_editor_model::{from_json, to_json};
use egui::{Role, Sense, StrokeKind, Ui, WidgetInfo, vec2};

use super::color::color;
use super::edit::{Edit, Place};
use super::number::Number;
use super::text::{live_text, text};
use super::{pickers, values};
use crate::icons::Icon;
use crate::theme;

/// What shows where the selected nodes have different values.
const MIXED: &str = "—";

/// A value, and how it is to be shown.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub name: &'a str,
    pub schema: &'a Schema,
    /// The range, the kind of asset and so on.
    pub hints: &'a Field,
    pub value: &'a Value,
    /// Whether the selected nodes differ: in each of a pair of numbers, or else in both.
    pub mixed: [bool; 2],
}

/// None stands for values that differ. Gives the new value.
pub fn checkbox(ui: &mut Ui, name: &str, is_on: Option<bool>) -> Option<bool> {
    let (rect, response) = ui.allocate_exact_size(vec2(18.0, theme::ROW), Sense::click());
    response.widget_info(|| WidgetInfo {
        selected: is_on,
        ..WidgetInfo::labeled(Role::CheckBox, ui.is_enabled(), name)
    });
    let square = egui::Rect::from_center_size(rect.center() - vec2(1.0, 0.0), vec2(16.0, 16.0));
    let (fill, border) = if is_on == Some(false) {
        (theme::FIELD, theme::HOVERED)
    } else {
        (theme::PRIMARY, theme::PRIMARY)
    };
    let border = if response.hovered() || response.has_focus() { theme::ACCENT } else { border };
    ui.painter().rect(square, theme::RADIUS, fill, (1.0, border), StrokeKind::Inside);
    match is_on {
        Some(true) => Icon::Check.paint(ui.painter(), square.shrink(1.0), theme::STRONG),
        None => drop(ui.painter().hline(
            square.x_range().shrink(4.0),
            square.center().y,
            (2.0, theme::STRONG),
        )),
        Some(false) => {}
    }
    response.clicked().then_some(is_on != Some(true))
}

/// How many numbers it is, if they go side by side.
pub fn count_of_numbers(schema: &Schema) -> Option<usize> {
    match schema {
        Schema::Point | Schema::Pair => Some(2),
        Schema::List { of, length: Some(length @ 1..=4) }
            if matches!(**of, Schema::Float | Schema::Int { .. }) =>
        {
            Some(*length as usize)
        }
        _ => None,
    }
}

pub fn without_option(schema: &Schema) -> &Schema {
    match schema {
        Schema::Optional { of } => without_option(of),
        plain => plain,
    }
}

pub fn show(ui: &mut Ui, place: Place<'_>, input: Input<'_>) -> Option<Edit> {
    let Input { name, hints, value, mixed, .. } = input;
    let schema = without_option(input.schema);
    let is_mixed = mixed.contains(&true);
    let mixed_text = is_mixed.then_some(MIXED);
    let placeholder = mixed_text.or((*value == Value::Nil).then_some("not set"));
    let written = match value {
        Value::Text(text) if !is_mixed => text,
        _ => "",
    };
    if let Some(count) = count_of_numbers(schema) {
        return numbers(ui, Input { schema, ..input }, count);
    }
    match schema {
        Schema::Bool => checkbox(ui, name, (!is_mixed).then_some(*value == Value::Bool(true)))
            .map(|is_on| Edit::done(Value::Bool(is_on))),
        Schema::Int { .. } | Schema::Float => {
            let mut number = Number::new(name, schema, hints);
            number.placeholder = placeholder;
            let (number, phase) =
                number.show(ui, ui.available_width(), value.as_number().unwrap_or(0.0))?;
            Some(Edit::new(values::from_number(number), phase))
        }
        Schema::Text => live_text(ui, name, written, mixed_text, hints.multiline),
        Schema::Color => color(ui, name, value, placeholder),
        Schema::Choice { words } => {
            let words: Vec<_> = words.iter().map(String::as_str).collect();
            pickers::word(ui, name, written, placeholder, &words)
                .map(|word| Edit::done(Value::Text(word)))
        }
        Schema::Path => pickers::asset(ui, place, name, written, mixed_text, &hints.asset_kind),
        Schema::Part => pickers::part(ui, place, name, written, mixed_text),
        Schema::Node | Schema::Component { .. } => {
            pickers::node(ui, place, name, written, mixed_text, schema)
        }
        // Any value is written as JSON. What is not JSON is text.
        _ => {
            let json = placeholder.map_or_else(|| to_json(value).to_string(), |_| String::new());
            let typed = text(ui, name, &json, placeholder, ui.available_width()).1?;
            Some(Edit::done(match serde_json::from_str(&typed) {
                Ok(json) => from_json(&json),
                Err(_) if typed.trim().is_empty() => Value::Nil,
                Err(_) => Value::Text(typed),
            }))
        }
    }
}

fn numbers(ui: &mut Ui, input: Input<'_>, count: usize) -> Option<Edit> {
    let Input { name, schema, hints, value, mixed } = input;
    let of = if let Schema::List { of, .. } = schema { of } else { &Schema::Float };
    let is_point = !matches!(schema, Schema::List { .. });
    let width =
        (ui.available_width() - ui.spacing().item_spacing.x * (count - 1) as f32) / count as f32;
    let mut edit = None;
    for (index, shown) in values::numbers(value, count).into_iter().enumerate() {
        let letter = is_point.then(|| [("X", theme::AXIS_X), ("Y", theme::AXIS_Y)][index]);
        let name = letter.map_or_else(
            || format!("{name} {}", index + 1),
            |(letter, _)| format!("{name} {letter}"),
        );
        let mut number = Number::new(&name, of, hints);
        let is_mixed = if is_point { mixed[index] } else { mixed.contains(&true) };
        number.placeholder = is_mixed.then_some(MIXED).or((*value == Value::Nil).then_some("–"));
        // Most pairs are lengths, but one that starts as a fraction or a factor stays one.
        let is_fraction = values::numbers(&hints.default, count)
            .iter()
            .any(|default| *default != 0.0 && default.abs() <= 1.0);
        (number.letter, number.speed) = (letter, Some(if is_fraction { 0.01 } else { 1.0 }));
        if let Some((number, phase)) = number.show(ui, width.floor(), shown) {
            edit = Some(Edit {
                value: values::with_number(value, count, index, number),
                axis: is_point.then_some(index),
                phase,
            });
        }
    }
    edit
}
