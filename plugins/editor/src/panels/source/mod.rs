//! The active document's text, which can be edited beside the scene.

mod dialogs;
mod highlight;
mod page;
mod text;

use copra::Cx;
use copra_editor_model::{Document, DocumentId, NodeKey};
use egui::{Key, Ui};
use text::Text;

use crate::commands::{Commands, Menu};
use crate::editor::Editor;
use crate::icons::Icon;
use crate::panel::Panel;
use crate::{theme, widgets};

#[derive(Default)]
pub struct SourcePanel {
    text: Text,
    search: String,
    /// The selected node whose line has been shown.
    followed: Option<NodeKey>,
    /// The documents whose conflicts the user has put off.
    postponed: Vec<DocumentId>,
}

impl SourcePanel {
    fn bar(&mut self, ui: &mut Ui, document: &Document) {
        widgets::toolbar(ui, |ui| {
            let (lines, all) = (self.text.page.lines(), self.text.page.lines_in_all);
            if all > page::LINES {
                if widgets::icon_button(ui, Icon::Up, "Earlier Lines").clicked() {
                    self.text.go_to(lines.start.saturating_sub(1).max(1));
                }
                if widgets::icon_button(ui, Icon::Down, "Later Lines").clicked() {
                    self.text.go_to(lines.end.min(all));
                }
                ui.weak(format!("{}–{} of {all} ", lines.start, lines.end - 1));
            }
            let search = widgets::search_box(ui, "Find in text", &mut self.search);
            let wants_next = search.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if wants_next {
                search.request_focus();
            }
            if wants_next || search.changed() {
                self.text.find(document.text(), &self.search, wants_next);
            }
        });
        if !self.search.is_empty() && !self.text.has_match() {
            ui.weak("Nothing matches.");
        }
    }

    /// It lies under the text, so that the lines stay where they are as errors come and go.
    fn banner(&mut self, ui: &Ui, rect: egui::Rect, line: usize, message: &str) {
        let text = format!("Line {line}: {message}");
        let response = ui.interact(rect, ui.scope_id().with("banner"), egui::Sense::click());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, &text));
        ui.painter().rect_filled(rect, theme::RADIUS, theme::ERROR.gamma_multiply(0.15));
        widgets::paint_line(
            ui,
            rect.shrink2(egui::vec2(8.0, 0.0)),
            &text,
            theme::body(),
            theme::ERROR,
        );
        if response.on_hover_text(message).clicked() {
            self.text.go_to(line);
        }
    }
}

/// The lines of a document at which the stage has found something wrong, each with what that is.
fn stage_problems<'a>(
    editor: &'a Editor,
    document: &'a Document,
) -> impl Iterator<Item = (usize, String)> + 'a {
    let problems = editor.stage.problems().iter().filter(|_| document.tree().is_some());
    problems.filter_map(|problem| {
        let (place, message) = problem.message.split_once(": ")?;
        let (file, line) = place.rsplit_once(':')?;
        let is_here = std::path::Path::new(file).ends_with(document.file());
        is_here.then_some((line.parse().ok()?, message.to_owned()))
    })
}

impl Panel for SourcePanel {
    fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let wanted = editor.take_line();
        let Some(document) = editor.document() else { return };
        self.text.follow(document);
        let selected = editor.selection.last().copied();
        let node_line = document.tree().zip(selected).and_then(|(tree, key)| {
            let written = tree.ancestry(tree.get(key)?).find(|node| !node.is_inherited())?;
            (self.followed != selected).then(|| tree.location(written).1)
        });
        self.followed = selected;
        wanted.or(node_line).into_iter().for_each(|line| self.text.go_to(line));

        egui::Frame::new()
            .inner_margin(egui::Margin { bottom: 2, ..egui::Margin::same(6) })
            .show(ui, |ui| self.bar(ui, document));
        let problems = document.problem().map(|it| (it.line, it.message.clone())).into_iter();
        let problems: Vec<_> = problems.chain(stage_problems(editor, document)).collect();
        let mut rest = ui.available_rect_before_wrap();
        if let Some((line, message)) = problems.first() {
            let banner;
            (rest, banner) = rest.split_top_bottom_at_y(rest.bottom() - 32.0);
            self.banner(ui, banner.shrink(4.0), *line, message);
        }
        let lines: Vec<_> = problems.iter().map(|(line, _)| *line).collect();
        let builder = egui::UiBuilder::new().id_salt("text").max_rect(rest);
        if let Some(line) = ui.scope_builder(builder, |ui| self.text.show(ui, editor, &lines)).inner
            && let Some(tree) = editor.tree().filter(|_| editor.can_edit_nodes())
            && let Some(node) = tree.node_at_line(line).filter(|node| node.index > 0)
        {
            (editor.selection, self.followed) = (vec![node.key], Some(node.key));
        }
    }

    fn update(&mut self, _: &Cx, ctx: &egui::Context, editor: &mut Editor) {
        self.postponed
            .retain(|&id| editor.project.document(id).is_some_and(|it| it.conflict().is_some()));
        if dialogs::recovery(ctx, editor) {
            return;
        }
        let conflicts = editor.project.documents().filter(|it| it.conflict().is_some());
        let waiting = conflicts.map(Document::id).find(|id| !self.postponed.contains(id));
        self.postponed.extend(waiting.filter(|&id| dialogs::conflict(ctx, editor, id)));
    }

    fn commands(&mut self, commands: &mut Commands, editor: &mut Editor) {
        let modified =
            editor.document().filter(|document| document.is_modified()).map(Document::id);
        if commands
            .item(Menu::File, "Revert to Saved")
            .group("save")
            .enabled(modified.is_some())
            .chosen()
        {
            let reverted = modified.map_or(Ok(()), |id| editor.project.revert(id));
            editor.report(reverted);
        }
    }

    fn status(&mut self, ui: &mut Ui, _: &mut Editor) {
        if self.postponed.is_empty() {
            return;
        }
        // At the far end, where it stays put while the other parts come and go.
        let layout = egui::Layout::right_to_left(egui::Align::Center);
        let mut end = ui.new_child(
            egui::UiBuilder::new()
                .scope_id(egui::Id::unique("conflicts"))
                .max_rect(ui.max_rect())
                .layout(layout),
        );
        let text = egui::RichText::new("Resolve Conflict…").color(theme::WARNING);
        if end.add(egui::Button::new(text).frame(false)).clicked() {
            self.postponed.clear();
            ui.ctx().request_repaint();
        }
    }
}
