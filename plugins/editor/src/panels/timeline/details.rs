//! The fields beside the dope sheet: of the selected keys or events, or else of the clip.

use copra::reflect::{Field, Schema};
use copra::standard::flow::Looping;
use copra::{Easing, Property, Value};
use copra_editor_model::Command;
use egui::Ui;

use super::{Shown, TimelinePanel};
use crate::editor::Editor;
use crate::editor::clip::{self, Clip, put, seconds, text};
use crate::widgets::field::{self, Edit, Mark, Phase, Place, Row};
use crate::{theme, widgets};

fn field<T: Property>(name: &str, doc: &str, default: Value) -> Field {
    let mut field = Field::of::<T>(name, doc);
    field.default = default;
    if matches!(name, "time" | "duration") {
        (field.min, field.step) = (Some(0.0), Some(0.01));
    }
    field
}

/// What a track's property takes.
pub fn field_of(editor: &Editor, property: &str) -> Field {
    let (catalog, mut parts) = (editor.project.catalog(), property.split('.').peekable());
    let component = catalog.components.iter().find(|it| parts.peek() == Some(&&*it.name));
    let fields = component.inspect(|_| _ = parts.next()).map_or(&catalog.node, |it| &it.fields);
    let found = parts.next().and_then(|name| fields.iter().find(|field| field.name == name));
    let inner = |outer: Field, name: &str| match &outer.schema {
        Schema::Point | Schema::Pair | Schema::Color => Field::of::<f32>("", ""),
        schema => {
            schema.fields().iter().find(|field| field.name == name).cloned().unwrap_or_default()
        }
    };
    let mut field = parts.fold(found.cloned().unwrap_or_default(), inner);
    match property {
        "opacity" => (field.min, field.max) = (Some(0.0), Some(255.0)),
        "scale" | "anchor" => field.step = Some(0.01),
        _ => {}
    }
    field.name = "value".to_owned();
    field
}

fn row(
    ui: &mut Ui,
    editor: &Editor,
    field: &Field,
    written: Option<&Value>,
    is_mixed: bool,
) -> Option<Edit> {
    let place = Place { editor, file: editor.document()?.file(), node: None };
    let is_optional =
        field.default != Value::Nil && field.name != "value" || field.name == "duration";
    let mark = if written.is_some() && is_optional { Mark::Changed } else { Mark::Unchanged };
    field::row(
        ui,
        place,
        Row { field, value: written.unwrap_or(&field.default), mixed: [is_mixed; 2], mark },
    )
    .edit
}

/// The shape of an easing.
fn curve(ui: &mut Ui, easing: Easing) {
    let (_, rect) = ui.allocate_space(egui::vec2(ui.available_width() - 20.0, 28.0));
    let rect = rect.with_min_x(rect.left() + 14.0);
    ui.painter().rect_filled(rect, theme::RADIUS, theme::FIELD);
    let point = |step: u8| {
        let share = f32::from(step) / 80.0;
        rect.shrink2(egui::vec2(8.0, 6.0)).lerp_inside(egui::vec2(share, 1.0 - easing.apply(share)))
    };
    ui.painter().with_clip_rect(rect).line((0..=80).map(point).collect(), (1.5, theme::ACCENT));
}

impl TimelinePanel {
    /// Writes a changed clip, or only shows it in the middle of a drag.
    fn take_edit(
        &mut self,
        editor: &mut Editor,
        shown: &Shown,
        label: &str,
        phase: Phase,
        draft: (Clip, Vec<clip::Mark>),
    ) {
        match phase {
            Phase::Dragging => self.draft = Some(draft),
            Phase::Cancelled => (self.draft, self.typing) = (None, None),
            Phase::Typing | Phase::Done => {
                let gesture = *self.typing.get_or_insert_with(|| editor.new_gesture());
                (self.draft, self.selected) = (None, draft.1);
                self.write(editor, shown.node, label, draft.0);
                self.typing = (phase == Phase::Typing).then_some(gesture);
            }
        }
    }

    fn clip_details(&mut self, ui: &mut Ui, editor: &mut Editor, shown: &Shown) {
        ui.horizontal(|ui| {
            ui.add_space(14.0);
            let name =
                field::text(ui, "Clip Name", &self.name.clone(), None, ui.available_width() - 20.0)
                    .1;
            name.into_iter().for_each(|name| self.rename_clip(editor, shown.node, name.trim()));
        });
        let fields = [
            field::<Option<f32>>(
                "duration",
                "Its length in seconds. Without one, it ends at its last key or event.",
                Value::Nil,
            ),
            field::<Looping>("looping", "What it does at its end.", "once".into()),
        ];
        for field in &fields {
            if let Some(Edit { value, phase, .. }) =
                row(ui, editor, field, shown.clip.0.get(&field.name), false)
            {
                let mut clip = shown.clip.clone();
                let value =
                    value.as_number().map_or(value, |length| seconds(length.max(clip.last_time())));
                put(
                    &mut clip.0,
                    &field.name,
                    if value == field.default { Value::Nil } else { value },
                );
                self.take_edit(editor, shown, "Change Clip", phase, (clip, Vec::new()));
            }
        }
        let field =
            field::<bool>("autoplay", "Whether this clip plays when the scene starts.", Value::Nil);
        let is_first = Value::Bool(self.is_first_clip(editor, shown.node));
        if let Some(edit) = row(ui, editor, &field, Some(&is_first), false) {
            let property = "timeline.clip".to_owned();
            editor.apply(match edit.value {
                Value::Bool(true) => Command::set(shown.node, property, self.name.as_str().into()),
                _ => Command::Reset { nodes: vec![shown.node], property },
            });
        }
    }

    pub(super) fn details(&mut self, ui: &mut Ui, editor: &mut Editor, shown: &Shown) {
        ui.spacing_mut().item_spacing.y = 2.0;
        let (marks, clip) = (self.selected.clone(), &shown.clip);
        let Some(&main) = marks.last() else { return self.clip_details(ui, editor, shown) };
        let mut fields = Vec::new();
        if marks.len() == 1 {
            fields.push(field::<f32>("time", "When, in seconds.", Value::Nil));
        }
        if marks.iter().all(|mark| mark.track.is_none()) {
            fields.push(field::<String>(
                "name",
                "The event that is sent at the timeline's node.",
                Value::Nil,
            ));
            fields.push(field::<Value>("data", "The event's details, as JSON.", Value::Nil));
        } else if marks.iter().all(|mark| mark.track.is_some()) {
            let track = main.track.filter(|_| marks.iter().all(|mark| mark.track == main.track));
            fields.extend(
                track.map(|track| field_of(editor, text(&clip.tracks()[track], "property"))),
            );
            fields.push(field::<Easing>(
                "easing",
                "How the value travels here from the key before.",
                "linear".into(),
            ));
            fields.push(field::<bool>(
                "jump",
                "Keeps the value before until this moment.",
                Value::Bool(false),
            ));
        } else {
            ui.weak(format!("  {} keys and events", marks.len()));
        }
        let written = |mark, key: &str| clip.get(mark).and_then(|item| item.get(key));
        for field in &fields {
            let key = &*field.name;
            let is_mixed = marks.iter().any(|&mark| written(mark, key) != written(main, key));
            let is_blank = key == "name" && self.is_name_empty;
            let Some(Edit { value, phase, .. }) =
                row(ui, editor, field, written(main, key).filter(|_| !is_blank), is_mixed)
            else {
                continue;
            };
            self.is_name_empty = key == "name" && phase == Phase::Typing && value == "".into();
            if self.is_name_empty {
                continue;
            }
            let value = match key {
                "time" => seconds(value.as_number().unwrap_or(0.0)),
                // The engine wants a key to have a value.
                "value" if value == Value::Nil => field::values::blank(&field.schema, &[]),
                "easing" | "jump" if value == field.default => Value::Nil,
                _ => value,
            };
            let mut clip = clip.clone();
            let moved = clip.change(&marks, |item| put(item, key, value.clone()));
            self.take_edit(
                editor,
                shown,
                &format!("Change {}", widgets::field::title_of(key)),
                phase,
                (clip, moved),
            );
        }
        written(main, "easing")
            .and_then(|it| it.to().ok())
            .into_iter()
            .for_each(|easing| curve(ui, easing));
    }
}
