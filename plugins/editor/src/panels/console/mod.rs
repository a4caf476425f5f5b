//! The console: the open document's problems, and what the game and the tools have printed.

mod places;

use std::collections::VecDeque;
use std::path::Path;

use copra::{Cx, Result};
use egui::{Align, Color32, Layout, Role, Sense, Ui, WidgetInfo, vec2};
use places::{Place, place_in};
use serde_json::{Value as Json, json};

use crate::commands::{Commands, Menu};
use crate::editor::{Editor, PanelId, file_name};
use crate::icons::Icon;
use crate::panel::Panel;
use crate::process::{Level, Message};
use crate::stage::{Problem, Status};
use crate::{theme, widgets};

/// Beyond so many, the oldest messages go.
const MOST_ENTRIES: usize = 2000;
/// A message keeps no more of its lines.
const MOST_LINES: usize = 60;
const RESTART: &str = "Restart Scene View";
const LEVELS: [(Level, Icon, Color32, &str); 3] = [
    (Level::Error, Icon::Error, theme::ERROR, "Errors"),
    (Level::Warning, Icon::Warning, theme::WARNING, "Warnings"),
    (Level::Note, Icon::Info, theme::WEAK, "Notes"),
];

struct Entry {
    level: Level,
    lines: Vec<String>,
    /// How many times in a row it has come.
    count: usize,
    /// Found when it is first shown, since that asks the disk.
    place: Option<Option<Place>>,
    is_open: bool,
}

impl Entry {
    fn new(level: Level, text: &str) -> Self {
        let lines = text.split('\n').take(MOST_LINES).map(str::to_owned).collect();
        Self { level, lines, count: 1, place: None, is_open: false }
    }

    fn place(&mut self, root: &Path) -> Option<Place> {
        self.place.get_or_insert_with(|| place_in(root, &self.lines.join("\n"))).clone()
    }
}

#[derive(Default)]
pub struct ConsolePanel {
    /// The stage's, which stay until they are mended.
    problems: (Vec<Problem>, Vec<Entry>),
    entries: VecDeque<Entry>,
    hidden: Vec<Level>,
    search: String,
}

/// Draws one line of an entry, and gives where a click on it leads.
fn row(ui: &mut Ui, root: &Path, entry: &mut Entry, line: usize) -> Option<Place> {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), theme::ROW), Sense::click());
    let (_, icon, color, _) = LEVELS[entry.level as usize];
    let text = entry.lines[line].clone();
    let place = if line == 0 { entry.place(root) } else { place_in(root, &text) };
    response.widget_info(|| WidgetInfo::labeled(Role::ListItem, true, &text));
    if response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, theme::RADIUS, theme::RAISED);
    }
    let mut room = rect.with_min_x(rect.left() + 42.0).with_max_x(rect.right() - 10.0);
    let mut at_end = |text: &str, color| {
        let corner = room.right_center();
        room.max.x = ui
            .painter()
            .text(corner, egui::Align2::RIGHT_CENTER, text, theme::small(), color)
            .left()
            - 10.0;
    };
    place
        .iter()
        .for_each(|it| at_end(&format!("{}:{}", file_name(&it.file), it.line), theme::ACCENT));
    if line == 0 {
        if entry.count > 1 {
            at_end(&format!("{} times", entry.count), theme::WEAK);
        }
        icon.paint_at(ui.painter(), rect.left_center() + vec2(28.0, 0.0), color);
        let (arrow, label) =
            if entry.is_open { (Icon::Down, "Show less") } else { (Icon::Right, "Show more") };
        let (button, id) = (rect.with_max_x(rect.left() + 18.0), response.id.with("more"));
        entry.is_open ^= entry.lines.len() > 1
            && widgets::icon_at(ui, button, id, arrow, label, theme::WEAK).clicked();
    }
    let color = if entry.level == Level::Note || line > 0 { theme::TEXT } else { color };
    let end =
        widgets::paint_line(ui, room, &text, egui::TextStyle::Monospace.resolve(ui.style()), color);
    response.context_menu(|ui| {
        if ui.button("Copy").clicked() {
            ui.ctx().copy_text(entry.lines.join("\n"));
        }
    });
    let response = if end > room.right() - 20.0 { response.on_hover_text(&text) } else { response };
    place.filter(|_| response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked())
}

impl ConsolePanel {
    fn add(&mut self, Message { level, text, continues }: Message) {
        if let Some(last) = self.entries.back_mut().filter(|_| continues) {
            last.lines.extend((last.lines.len() < MOST_LINES).then_some(text));
            last.place = None;
            return;
        }
        self.join_repeat();
        if self.entries.len() == MOST_ENTRIES {
            self.entries.pop_front();
        }
        self.entries.push_back(Entry::new(level, &text));
    }

    /// Counts the last entry with the one before, if they are the same.
    fn join_repeat(&mut self) {
        let Some(last) = self.entries.pop_back() else { return };
        match self
            .entries
            .back_mut()
            .filter(|it| (it.level, &it.lines) == (last.level, &last.lines))
        {
            Some(before) => before.count += last.count,
            None => self.entries.push_back(last),
        }
    }

    fn count(&self, level: Level) -> usize {
        self.problems.1.iter().chain(&self.entries).filter(|entry| entry.level == level).count()
    }

    fn tools(&mut self, ui: &mut Ui) {
        if widgets::icon_button(ui, Icon::Trash, "Clear the console").clicked() {
            self.entries.clear();
        }
        ui.add_space(6.0);
        for (level, icon, _, title) in LEVELS {
            let is_shown = !self.hidden.contains(&level);
            if widgets::icon_toggle(ui, icon, title, is_shown).clicked() {
                self.hidden.retain(|hidden| *hidden != level);
                self.hidden.extend(is_shown.then_some(level));
            }
            ui.weak(self.count(level).to_string());
            ui.add_space(6.0);
        }
        let size = vec2(ui.available_width().min(220.0), theme::ROW);
        ui.add_space(ui.available_width() - size.x - 2.0);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            widgets::search_box(ui, "Search the console", &mut self.search);
        });
    }
}

impl Panel for ConsolePanel {
    fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        widgets::toolbar(ui, |ui| self.tools(ui));
        let search = self.search.to_lowercase();
        let is_listed = |entry: &&mut Entry| {
            !self.hidden.contains(&entry.level)
                && (search.is_empty()
                    || entry.lines.iter().any(|line| line.to_lowercase().contains(&search)))
        };
        // The problems come last, where the list rests.
        let mut listed: Vec<_> =
            self.entries.iter_mut().chain(&mut self.problems.1).filter(is_listed).collect();
        let lines_of = |(index, entry): (usize, &&mut Entry)| {
            (0..if entry.is_open { entry.lines.len() } else { 1 }).map(move |line| (index, line))
        };
        let (rows, mut chosen): (Vec<_>, _) =
            (listed.iter().enumerate().flat_map(lines_of).collect(), None);
        if rows.is_empty() {
            return widgets::empty_state(
                ui,
                Icon::Console,
                "Errors and what the game prints appear here.",
            );
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = egui::ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true);
        area.show_rows(ui, theme::ROW, rows.len(), |ui, shown| {
            for &(index, line) in &rows[shown] {
                chosen = row(ui, editor.project.root(), listed[index], line).or(chosen.take());
            }
        });
        chosen.into_iter().for_each(|Place { file, line }| editor.open_at(&file, line));
    }

    fn update(&mut self, _: &Cx, ctx: &egui::Context, editor: &mut Editor) {
        let mut messages = editor.stage.log.take();
        messages.extend(editor.play.log().take());
        // A message's further lines may still be on their way, so a repeat is known only later.
        if messages.is_empty() {
            self.join_repeat();
        } else {
            ctx.request_repaint();
        }
        messages.into_iter().for_each(|message| self.add(message));
        let problems = editor.stage.problems();
        if self.problems.0 != problems {
            let entries = problems.iter().map(|problem| Entry::new(Level::Error, &problem.message));
            self.problems = (problems.to_vec(), entries.collect());
        }
    }

    fn commands(&mut self, commands: &mut Commands, editor: &mut Editor) {
        if commands.item(Menu::Tools, RESTART).group("console").chosen() {
            editor.stage.restart();
        }
        if commands.item(Menu::Tools, "Clear Console").group("console").chosen() {
            self.entries.clear();
        }
    }

    fn status(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let errors = self.count(Level::Error);
        let text = egui::RichText::new(widgets::count(errors, "error")).color(theme::ERROR);
        if errors > 0 && ui.add(egui::Button::new(text).frame(false)).clicked() {
            editor.show(PanelId::Console);
        }
        if editor.stage.is_building() {
            ui.colored_label(theme::WARNING, "Building the game's code…").on_hover_text(
                "Its components are missing or out of date until cargo has finished.",
            );
        }
        if let Status::WithoutCode(why) = editor.stage.status() {
            ui.colored_label(theme::WARNING, "The scene view leaves out the game's code")
                .on_hover_text(why);
            if ui.link("Try again").clicked() {
                editor.run(RESTART);
            }
        }
    }

    fn badge(&self, _: &Editor) -> Option<(String, Color32)> {
        let counts = LEVELS[..2].iter().map(|&(level, _, color, _)| (self.count(level), color));
        counts
            .filter(|(count, _)| *count > 0)
            .map(|(count, color)| (count.to_string(), color))
            .next()
    }

    fn request(&mut self, editor: &mut Editor, name: &str, request: &Json) -> Option<Result<Json>> {
        let (root, stage) = (editor.project.root(), &mut editor.stage);
        Some(match name {
            "console" => Ok((self.entries.iter_mut().chain(&mut self.problems.1))
                .map(|entry| {
                    let (file, line) = entry.place(root).map(|it| (it.file, it.line)).unzip();
                    let level = format!("{:?}", entry.level).to_lowercase();
                    json!({ "level": level, "text": entry.lines.join("\n"), "count": entry.count, "file": file, "line": line })
                })
                .collect()),
            "stage" if request["request"].is_object() => stage.ask(request["request"].clone()).wait(),
            "stage" => {
                let state = match stage.status() {
                    Status::Starting => "starting",
                    Status::Ready => "ready",
                    Status::WithoutCode(_) => "without_code",
                    Status::Failed(_) => "failed",
                };
                Ok(json!({
                    "state": state,
                    "process": stage.process(),
                    "nodes": stage.nodes().len(),
                    "building": stage.is_building(),
                }))
            }
            _ => return None,
        })
    }
}
