//! The project's config as a form. Each change is saved at once.

mod input;
mod languages;

use copra::Cx;
use copra::reflect::{Field, Schema};
use copra::{Result, Value};
use copra_editor_model::from_json;
use egui::{Align, Key, Layout, Modifiers, Ui, UiBuilder};
use serde_json::{Value as Json, json};

use crate::commands::{Commands, Menu};
use crate::editor::{Editor, PanelId};
use crate::icons::Icon;
use crate::panel::Panel;

use crate::stage::{Reply, Status};
use crate::widgets::field::{self, Edit, Mark, Phase, Place, Row, title_of};
use crate::{theme, widgets};

const FILE: &str = "config.toml";
/// The keys that most games set.
const GENERAL: [[&str; 2]; 6] = [
    ["game", "scene"],
    ["window", "title"],
    ["display", "design_size"],
    ["display", "policy"],
    ["window", "size"],
    ["render", "pixel_art"],
];
/// The tables that are listed first.
const FIRST: [&str; 7] = ["input", "locale", "physics", "window", "display", "render", "game"];
/// Text is saved this many seconds after the last key, since each save restarts the stage.
const PAUSE: f64 = 1.0;

#[derive(Default)]
pub struct SettingsPanel {
    /// The config's tables, as the game and its plugins declare them.
    tables: Vec<Field>,
    backends: Vec<String>,
    /// The stage's catalog that those go with, and its answers while they are awaited.
    asked: Option<u64>,
    replies: [Option<Reply<Json>>; 2],
    /// A table's name, or empty for the general page.
    page: String,
    search: String,
    /// The key that is being typed in, its value, and when that last changed.
    typed: Option<([String; 2], Value, f64)>,
}

fn written(editor: &Editor, path: &[&str]) -> Option<Value> {
    editor.project.config()?.value(path)
}

/// Sets keys as one step. Nil removes one.
fn write(editor: &mut Editor, changes: Vec<(Vec<&str>, Value)>) {
    let owned = |(path, value): (Vec<&str>, Value)| {
        (path.into_iter().map(str::to_owned).collect(), Some(value))
    };
    let saved = editor.project.configure(changes.into_iter().map(owned).collect());
    editor.report(saved);
}

fn page_title(table: &str) -> String {
    match table {
        "" => "General".to_owned(),
        "locale" => "Languages".to_owned(),
        "ui" => "UI".to_owned(),
        table => title_of(&table.replace('-', "_")),
    }
}

fn section(ui: &mut Ui, title: &str, about: &str) {
    ui.add_space(6.0);
    ui.horizontal_wrapped(|ui| {
        ui.add_space(14.0);
        widgets::heading(ui, title);
        ui.weak(about);
    });
}

impl SettingsPanel {
    fn save_typed(&mut self, editor: &mut Editor) {
        if let Some(([table, key], value, _)) = self.typed.take() {
            write(editor, vec![(vec![&table, &key], value)]);
        }
    }

    fn field(&self, table: &str, key: &str) -> Option<Field> {
        let fields = self.tables.iter().find(|it| it.name == table)?.schema.fields();
        let mut field = fields.iter().find(|field| field.name == key && !field.hidden)?.clone();
        match (table, key) {
            ("game", "scene") => field.asset_kind = "scene".to_owned(),
            ("window", "icon" | "cursor_image") => field.asset_kind = "image".to_owned(),
            ("display", "design_size") | ("window", "size") => field.min = Some(1.0),
            ("physics", "backend") if !self.backends.is_empty() => {
                field.schema = Schema::Choice { words: self.backends.clone() }
            }
            _ => {}
        }
        Some(field)
    }

    fn row(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        table: &str,
        field: &Field,
        title: Option<&str>,
    ) {
        let path = [table.to_owned(), field.name.clone()];
        let typed =
            self.typed.as_ref().filter(|typed| typed.0 == path).map(|typed| typed.1.clone());
        let value = typed.or_else(|| written(editor, &[table, &field.name]));
        let mark = if value.is_some() { Mark::Changed } else { Mark::Unchanged };
        let (value, mut shown) =
            (value.unwrap_or_else(|| field::values::default_of(field)), field.clone());
        title.into_iter().for_each(|title| shown.name = title.to_owned());
        let place = Place { editor, file: FILE, node: None };
        let row = Row { field: &shown, value: &value, mixed: [false; 2], mark };
        let Some(Edit { value: mut new, phase, .. }) =
            ui.push_id(table, |ui| field::row(ui, place, row).edit).inner
        else {
            return;
        };
        if let (("window", "size"), Value::Nil, Value::List(sides)) =
            ((table, &*field.name), &value, &mut new)
        {
            // The side that was not given would be 0.
            let design = written(editor, &["display", "design_size"])
                .or_else(|| Some(self.field("display", "design_size")?.default));
            let design = field::values::numbers(&design.unwrap_or_default(), 2);
            sides
                .iter_mut()
                .zip(design)
                .filter(|(it, _)| it.as_number() == Some(0.0))
                .for_each(|(it, side)| *it = Value::Int(side as i64));
        }
        if phase != Phase::Dragging
            && self.typed.as_ref().is_some_and(|typed| typed.0 != path || phase == Phase::Cancelled)
        {
            self.save_typed(editor);
        }
        if matches!(phase, Phase::Typing | Phase::Done) {
            self.typed = Some((path, new, editor.now));
        }
        if phase == Phase::Done {
            self.save_typed(editor);
        }
    }

    fn table(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        table: &str,
        shows: impl Fn(&Field) -> bool,
    ) {
        let fields =
            self.tables.iter().filter(|it| it.name == table).flat_map(|it| it.schema.fields());
        let fields: Vec<_> =
            fields.filter_map(|it| self.field(table, &it.name)).filter(shows).collect();
        if !self.search.is_empty() && !fields.is_empty() {
            section(ui, &page_title(table), "");
        }
        fields.iter().for_each(|field| self.row(ui, editor, table, field, None));
    }

    fn page(&mut self, ui: &mut Ui, editor: &mut Editor) {
        ui.spacing_mut().item_spacing.y = 3.0;
        let (page, search) = (self.page.clone(), self.search.to_lowercase());
        match &*page {
            _ if !search.is_empty() => {
                for table in self.tables.iter().map(|it| it.name.clone()).collect::<Vec<_>>() {
                    self.table(ui, editor, &table, |field| {
                        let about = format!(
                            "{table}.{} {} {}",
                            field.name,
                            title_of(&field.name),
                            field.doc
                        )
                        .to_lowercase();
                        search.split_whitespace().all(|word| about.contains(word))
                    });
                }
            }
            "" => {
                for [table, key] in GENERAL {
                    let title = match key {
                        "scene" => Some("first_scene"),
                        "size" => Some("window_size"),
                        _ => None,
                    };
                    self.field(table, key)
                        .into_iter()
                        .for_each(|field| self.row(ui, editor, table, &field, title));
                }
            }
            "input" => {
                input::actions(ui, editor);
                input::axes(ui, editor);
                section(ui, "Players", "");
                self.table(ui, editor, "input", |field| {
                    !matches!(&*field.name, "actions" | "axes")
                });
            }
            "locale" => languages::show(ui, editor),
            table => self.table(ui, editor, table, |_| true),
        }
    }

    fn pages(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 1.0;
        for name in [""].into_iter().chain(self.tables.iter().map(|table| &*table.name)) {
            if ui
                .selectable_label(self.page == name && self.search.is_empty(), page_title(name))
                .clicked()
            {
                (self.page, self.search) = (name.to_owned(), String::new());
            }
        }
    }

    fn take_replies(&mut self, editor: &mut Editor) {
        let mut take = |place: usize| {
            let answer: Result<Json> = self.replies[place].as_mut()?.take()?;
            self.replies[place] = None;
            answer.ok()
        };
        if let Some(tables) = take(0).and_then(|json| from_json(&json).to::<Vec<Field>>().ok()) {
            self.tables = tables
                .into_iter()
                .filter(|it| it.schema.fields().iter().any(|field| !field.hidden))
                .collect();
            let rank =
                |name: &str| FIRST.iter().position(|first| *first == name).unwrap_or(FIRST.len());
            self.tables.sort_by_key(|table| (rank(&table.name), table.name.clone()));
        }
        if let Some(backends) = take(1).and_then(|json| serde_json::from_value(json).ok()) {
            self.backends = backends;
        }
        editor.busy |= self.replies.iter().any(Option::is_some);
    }
}

impl Panel for SettingsPanel {
    fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        ui.horizontal(|ui| {
            ui.allocate_ui(egui::vec2(ui.available_width() - 150.0, theme::ROW), |ui| {
                widgets::search_box(ui, "Search settings", &mut self.search)
            });
            if ui
                .button((Icon::Code.atom(), "Open config.toml"))
                .accessible_name("Open config.toml")
                .clicked()
                && editor.open(FILE).is_some()
            {
                editor.hide(PanelId::Settings);
            }
        });
        let config = editor.project.config();
        let problem = config
            .and_then(|it| it.problem())
            .map(|it| format!("{FILE}:{}: {}", it.line, it.message));
        if let Some(problem) = problem {
            ui.colored_label(theme::ERROR, problem);
            return;
        } else if let Status::Failed(why) = editor.stage.status() {
            ui.colored_label(theme::ERROR, why);
        } else if config.is_some_and(|config| config.is_modified()) {
            ui.colored_label(
                theme::WARNING,
                "config.toml has unsaved edits. Changes take effect when you save it.",
            );
        }
        ui.add_space(4.0);
        let whole = ui.available_rect_before_wrap();
        let (list, form) = whole.split_left_right_at_x(whole.left() + 130.0);
        ui.painter().vline(list.right(), whole.y_range(), (1.0, theme::BORDER));
        let builder =
            UiBuilder::new().id_salt("pages").max_rect(list.with_max_x(list.right() - 6.0));
        ui.scope_builder(builder.layout(Layout::top_down_justified(Align::Min)), |ui| {
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.pages(ui));
        });
        ui.scope_builder(
            UiBuilder::new()
                .id_salt(("form", &self.page))
                .max_rect(form.with_min_x(form.left() + 2.0)),
            |ui| {
                egui::ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(ui, |ui| self.page(ui, editor));
            },
        );
    }

    fn update(&mut self, _: &Cx, ctx: &egui::Context, editor: &mut Editor) {
        let (is_shown, revision) =
            (editor.is_shown(PanelId::Settings), Some(editor.stage.catalog_revision()));
        // They are asked for before they are needed, since a faulty config stops the stage.
        if editor.stage.catalog().is_some()
            && self.asked != revision
            && (is_shown || self.asked.is_none())
        {
            let requests = [
                json!({ "type": "config_keys" }),
                json!({ "type": "providers", "interface": "copra.physics-backend/1" }),
            ];
            (self.asked, self.replies) =
                (revision, requests.map(|request| Some(editor.stage.ask(request))));
        }
        self.take_replies(editor);
        match self.typed.as_ref().map(|typed| typed.2 + PAUSE - editor.now) {
            Some(left) if left > 0.0 && is_shown => ctx.request_repaint_after_secs(left as f32),
            _ => self.save_typed(editor),
        }
    }

    fn commands(&mut self, commands: &mut Commands, editor: &mut Editor) {
        if commands
            .item(Menu::File, "Project Settings…")
            .key(Modifiers::COMMAND, Key::Comma)
            .group("project")
            .chosen()
        {
            editor.show(PanelId::Settings);
        }
    }
}
