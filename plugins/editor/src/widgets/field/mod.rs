//! Rows that edit a value by its schema. A list or a table has rows inside its own.
//!
//! A field keeps what is being dragged or typed, so its caller only passes the written value.

mod arithmetic;
mod color;
mod color_picker;
mod edit;
mod inline;
mod line;
mod number;
mod pickers;
mod text;
pub mod values;

use copra::Value;
use copra::reflect::{Field, Schema, Variant};
pub use edit::{Edit, Phase, Place};
use egui::{Response, Ui};
pub use inline::checkbox;
use inline::{Input, count_of_numbers, without_option};
use line::Line;
pub use line::{Mark, title_of};
pub use pickers::word;
pub use text::text;

use crate::icons::Icon;
use crate::widgets;

/// A list shows this many items more at a time.
const PAGE: usize = 50;

pub struct Row<'a> {
    pub field: &'a Field,
    pub value: &'a Value,
    /// Whether the selected nodes differ: in each of a pair of numbers, or else in both.
    pub mixed: [bool; 2],
    /// Unless it is unchanged, the row has a button that asks for the default.
    pub mark: Mark,
}

pub struct RowResponse {
    pub edit: Option<Edit>,
    /// For a context menu.
    pub label: Response,
}

/// A field's label and value. Its accessible name is its title, such as "Font Size".
pub fn row(ui: &mut Ui, place: Place<'_>, row: Row<'_>) -> RowResponse {
    let Row { field, value, mixed, mark } = row;
    let title = title_of(&field.name);
    let verb = if mark == Mark::Overridden { "Revert" } else { "Reset" };
    let button = (mark != Mark::Unchanged).then_some((Icon::Reset, verb));
    let line =
        Line { title: &title, name: &title, doc: &field.doc, depth: 0, mark, button, folds: None };
    any_row(
        ui,
        place,
        line,
        Input { name: &title, schema: &field.schema, hints: field, value, mixed },
    )
}

/// The button at the row's end gives Nil.
fn any_row(ui: &mut Ui, place: Place<'_>, line: Line<'_>, input: Input<'_>) -> RowResponse {
    let (schema, depth) = (without_option(input.schema), line.depth.saturating_add(1));
    let actions = &place.editor.project.catalog().actions;
    let variants = match schema {
        Schema::Variants { variants } => Some(variants),
        Schema::Action => Some(actions),
        _ => None,
    };
    let is_nested = match (schema, input.value) {
        _ if input.mixed.contains(&true) || count_of_numbers(schema).is_some() => false,
        (Schema::List { .. }, Value::List(_) | Value::Nil) => true,
        (Schema::Map { .. } | Schema::Record { .. }, Value::Record(_) | Value::Nil) => true,
        (_, Value::Record(_) | Value::Nil) => variants.is_some(),
        _ => false,
    };
    let input = Input { schema, ..input };
    let is_short = matches!(input.value, Value::List(items) if (1..=4).contains(&items.len()));
    let folds = is_nested.then_some(is_short || variants.is_some() && depth <= 2);
    let shown = Line { folds, ..line }.show(ui, |ui| match variants {
        _ if !is_nested => inline::show(ui, place, input),
        Some(variants) => variant_head(ui, input, variants, actions),
        None => collection_head(ui, input, actions),
    });
    let inside = shown.is_open.then(|| match (schema, variants) {
        (Schema::List { of, length }, _) => {
            items(ui, place, Input { schema: of, ..input }, length.is_none(), depth)
        }
        (Schema::Map { of }, _) => {
            entries(ui, place, Input { schema: of, ..input }, actions, depth)
        }
        (_, Some(variants)) => {
            fields(ui, place, input, &variant_of(input.value, variants)?.fields, depth)
        }
        _ => fields(ui, place, input, schema.fields(), depth),
    });
    let reset = shown.is_button_clicked.then(|| Edit::done(Value::Nil));
    RowResponse { edit: reset.or(shown.inner).or(inside.flatten()), label: shown.label }
}

fn variant_of<'a>(value: &Value, variants: &'a [Variant]) -> Option<&'a Variant> {
    variants.iter().find(
        |variant| matches!(value.get("type"), Some(Value::Text(name)) if *name == variant.name),
    )
}

fn variant_head(
    ui: &mut Ui,
    input: Input<'_>,
    variants: &[Variant],
    actions: &[Variant],
) -> Option<Edit> {
    let words: Vec<_> = variants.iter().map(|variant| &*variant.name).collect();
    let current = if let Some(Value::Text(name)) = input.value.get("type") { name } else { "" };
    let word =
        pickers::word(ui, input.name, current, current.is_empty().then_some("not set"), &words)?;
    line::set_open(ui, input.name, true);
    let variant = variants.iter().find(|variant| variant.name == word && word != current)?;
    Some(Edit::done(values::of_type(variant, input.value, actions)))
}

fn list_of(value: &Value) -> &[Value] {
    if let Value::List(items) = value { items } else { &[] }
}

fn collection_head(ui: &mut Ui, input: Input<'_>, actions: &[Variant]) -> Option<Edit> {
    let (items, entries) = (list_of(input.value), input.value.entries());
    let summary = match input.schema {
        Schema::Record { .. } => {
            entries.iter().map(|(key, _)| &**key).collect::<Vec<_>>().join(", ")
        }
        _ => widgets::count(items.len() + entries.len(), "item"),
    };
    let (_, rect) = ui.allocate_space(egui::vec2(ui.available_width(), crate::theme::ROW));
    let (text, button) = rect.split_left_right_at_x(rect.right() - rect.height());
    widgets::paint_line(
        ui,
        text.with_min_x(text.left() + 6.0),
        &summary,
        crate::theme::body(),
        crate::theme::WEAK,
    );
    let Schema::List { of, length } = input.schema else { return None };
    let (id, label) = (ui.scope_id().with((input.name, "add")), format!("Add to {}", input.name));
    let has_room = length.is_none() || items.is_empty();
    if !has_room
        || !widgets::icon_at(ui, button, id, Icon::Plus, &label, crate::theme::TEXT)
            .on_hover_text("Add")
            .clicked()
    {
        return None;
    }
    line::set_open(ui, input.name, true);
    Some(Edit::done(match length {
        Some(_) => values::blank(input.schema, actions),
        None => Value::List(
            [items, &[items.last().cloned().unwrap_or_else(|| values::blank(of, actions))]]
                .concat(),
        ),
    }))
}

/// `input` has the items' schema and the whole list.
fn items(
    ui: &mut Ui,
    place: Place<'_>,
    input: Input<'_>,
    can_grow: bool,
    depth: u8,
) -> Option<Edit> {
    let (items, id) = (list_of(input.value), ui.scope_id().with((input.name, "shown")));
    let shown = ui.data(|data| data.get_temp(id)).unwrap_or(PAGE);
    let mut result = None;
    for (index, value) in items.iter().enumerate().take(shown) {
        let (title, name) = ((index + 1).to_string(), format!("{} {}", input.name, index + 1));
        let button = can_grow.then_some((Icon::Close, "Remove"));
        let line = Line {
            title: &title,
            name: &name,
            doc: "Right-click to move it.",
            depth,
            mark: Mark::Unchanged,
            button,
            folds: None,
        };
        let response = any_row(ui, place, line, Input { name: &name, value, ..input });
        if let Some(edit) = response.edit.filter(|edit| can_grow || edit.value != Value::Nil) {
            let mut items = items.to_vec();
            items.splice(index..=index, (edit.value != Value::Nil).then_some(edit.value));
            result = Some(Edit::new(Value::List(items), edit.phase));
        }
        response.label.context_menu(|ui| {
            for (title, other) in [("Move Up", index.wrapping_sub(1)), ("Move Down", index + 1)] {
                if ui.add_enabled(other < items.len(), egui::Button::new(title)).clicked() {
                    let mut items = items.to_vec();
                    items.swap(index, other);
                    result = Some(Edit::done(Value::List(items)));
                }
            }
        });
    }
    if items.len() > shown && ui.button(format!("Show more of the {} items", items.len())).clicked()
    {
        ui.data_mut(|data| data.insert_temp(id, shown + PAGE));
    }
    result
}

/// A table with one key changed, or with Nil removed.
fn with_entry(table: &Value, key: &str, edit: Edit) -> Edit {
    let mut table = Value::Record(table.entries().to_vec());
    table.insert(key, edit.value);
    let entries = table.entries().iter().filter(|(_, value)| *value != Value::Nil);
    Edit::new(Value::Record(entries.cloned().collect()), edit.phase)
}

/// `input` has the values' schema and the whole table.
fn entries(
    ui: &mut Ui,
    place: Place<'_>,
    input: Input<'_>,
    actions: &[Variant],
    depth: u8,
) -> Option<Edit> {
    let mut result = None;
    for (key, value) in input.value.entries() {
        let (name, button) = (format!("{} {key}", input.name), Some((Icon::Close, "Remove")));
        let line = Line {
            title: key,
            name: &name,
            doc: "",
            depth,
            mark: Mark::Changed,
            button,
            folds: None,
        };
        let edit = any_row(ui, place, line, Input { name: &name, value, ..input }).edit;
        result = edit.map(|edit| with_entry(input.value, key, edit)).or(result);
    }
    let name = format!("Add to {}", input.name);
    let line = Line {
        title: "New",
        name: &name,
        doc: "",
        depth,
        mark: Mark::Unchanged,
        button: None,
        folds: None,
    };
    let added =
        line.show(ui, |ui| text(ui, &name, "", Some("Type a name"), ui.available_width()).1).inner;
    let added = added.filter(|key| input.value.get(key).is_none());
    added
        .map(|key| with_entry(input.value, &key, Edit::done(values::blank(input.schema, actions))))
        .or(result)
}

fn fields(
    ui: &mut Ui,
    place: Place<'_>,
    input: Input<'_>,
    fields: &[Field],
    depth: u8,
) -> Option<Edit> {
    let mut result = None;
    for field in fields.iter().filter(|field| !field.hidden) {
        let (title, written) = (title_of(&field.name), input.value.get(&field.name));
        let name = format!("{} {title}", input.name);
        let mark = if written.is_some() { Mark::Changed } else { Mark::Unchanged };
        let button = (written.is_some() && !field.required).then_some((Icon::Reset, "Reset"));
        let line =
            Line { title: &title, name: &name, doc: &field.doc, depth, mark, button, folds: None };
        let value = &written.cloned().unwrap_or_else(|| values::default_of(field));
        let edit = any_row(
            ui,
            place,
            line,
            Input { name: &name, schema: &field.schema, hints: field, value, ..input },
        )
        .edit;
        result = edit.map(|edit| with_entry(input.value, &field.name, edit)).or(result);
    }
    result
}
