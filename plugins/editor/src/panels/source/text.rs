//! The box of text, with its line numbers and its marks.

use std::ops::Range;

use copra_editor_model::{Command, Document, DocumentId};
use egui::text::{CCursor, CCursorRange, LayoutJob};
use egui::text_edit::TextEditOutput;
use egui::{Align, Align2, Id, Key, Modifiers, Rect, Shape, TextEdit, Ui, pos2, vec2};

use super::highlight::{Language, highlight};
use super::page::{LINES, Page};
use crate::editor::{Editor, PanelId};
use crate::theme;

/// Typing that goes on within this many seconds is one step of undo.
const PAUSE: f64 = 1.0;

#[derive(Default)]
pub struct Text {
    pub page: Page,
    /// The document and the revision that the page is of.
    source: Option<(DocumentId, u64)>,
    colored: Option<(Language, LayoutJob)>,
    /// The line that was last gone to, and whether it is yet to be brought into view.
    marked: Option<(usize, bool)>,
    /// The search's match, in the whole text.
    found: Option<Range<usize>>,
    /// The step of undo, and when it was last added to.
    typing: Option<(u64, f64)>,
}

fn box_id(document: DocumentId) -> Id {
    Id::unique(("source", document))
}

fn byte_at(text: &str, cursor: CCursor) -> usize {
    text.char_indices().nth(cursor.index.0).map_or(text.len(), |(at, _)| at)
}

fn set_cursor(ui: &Ui, id: Id, index: usize) {
    let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(index))));
    TextEdit::store_state(ui.ctx(), id, state);
}

impl Text {
    /// Takes the document's present text.
    pub fn follow(&mut self, document: &Document) {
        let source = Some((document.id(), document.revision()));
        if self.source.map(|it| it.0) != Some(document.id()) {
            *self = Self::default();
        }
        if std::mem::replace(&mut self.source, source) != source {
            (self.page, self.found) = (Page::new(document.text(), self.page.first_line), None);
        }
    }

    pub fn go_to(&mut self, line: usize) {
        self.marked = Some((line, true));
    }

    pub fn has_match(&self) -> bool {
        self.found.is_some()
    }

    /// Goes to a match, in any letter case: the one at the last, or else the one after it.
    pub fn find(&mut self, whole: &str, wanted: &str, is_next: bool) {
        let (text, wanted) = (whole.to_ascii_lowercase(), wanted.to_ascii_lowercase());
        let from =
            self.found.take().map_or(0, |found| if is_next { found.end } else { found.start });
        let later = text.get(from..).and_then(|rest| rest.find(&wanted)).map(|at| from + at);
        if let Some(at) = later.or_else(|| text.find(&wanted)).filter(|_| !wanted.is_empty()) {
            self.found = Some(at..at + wanted.len());
            self.go_to(1 + text[..at].matches('\n').count());
        }
    }

    /// The document's history takes the place of the box's own.
    fn take_undo_keys(&mut self, ui: &Ui, editor: &mut Editor, id: Id) {
        let shifted = Modifiers::COMMAND | Modifiers::SHIFT;
        for (modifiers, key, is_redo) in [
            (shifted, Key::Z, true),
            (Modifiers::COMMAND, Key::Y, true),
            (Modifiers::COMMAND, Key::Z, false),
        ] {
            if !ui.input_mut(|input| input.consume_key(modifiers, key)) {
                continue;
            }
            let (before, stepped) = (self.page.text.clone(), editor.step_history(is_redo));
            editor.report(stepped);
            editor.document().into_iter().for_each(|document| self.follow(document));
            self.typing = None;
            let (old, new) = (before.chars(), self.page.text.chars());
            let start = old.clone().zip(new.clone()).take_while(|(a, b)| a == b).count();
            let end = old.rev().zip(new.clone().rev()).take_while(|(a, b)| a == b).count();
            if before != self.page.text {
                set_cursor(ui, id, start.max(new.count() - end));
            }
        }
    }

    /// The numbers of the lines, and the colours behind those that are marked.
    fn decorations(
        &mut self,
        ui: &Ui,
        output: &TextEditOutput,
        whole: &str,
        problems: &[usize],
    ) -> Shape {
        let (clip, left, mut shapes) = (ui.clip_rect(), output.galley_pos.x - 10.0, Vec::new());
        for (row, line) in output.galley.rows.iter().zip(self.page.first_line..) {
            let rect = row.rect().translate(output.galley_pos.to_vec2());
            let is_marked = self.marked.is_some_and(|it| it.0 == line);
            if self.marked == Some((line, true)) {
                ui.scroll_to_rect(
                    Rect::from_x_y_ranges(clip.x_range(), rect.y_range()),
                    Some(Align::Center),
                );
            }
            if !clip.y_range().intersects(rect.y_range()) {
                continue;
            }
            let color = problems
                .contains(&line)
                .then_some(theme::ERROR)
                .or(is_marked.then_some(theme::ACCENT));
            let band = Rect::from_x_y_ranges(clip.x_range(), rect.y_range());
            shapes
                .extend(color.map(|color| Shape::rect_filled(band, 0, color.gamma_multiply(0.14))));
            let font = egui::TextStyle::Monospace.resolve(ui.style());
            ui.painter().text(
                pos2(left, rect.top()),
                Align2::RIGHT_TOP,
                line,
                font,
                color.unwrap_or(theme::CODE_COMMENT),
            );
            if let Some(found) =
                self.found.clone().filter(|it| is_marked && whole.get(it.clone()).is_some())
            {
                let start = whole[..found.start].rfind('\n').map_or(0, |at| at + 1);
                let x = |end: usize| {
                    rect.left() + row.x_offset(whole[start..end].chars().count().into())
                };
                let found = Rect::from_x_y_ranges(x(found.start)..=x(found.end), rect.y_range());
                shapes.push(Shape::rect_filled(found, 2, theme::WARNING.gamma_multiply(0.35)));
            }
        }
        self.marked.iter_mut().for_each(|marked| marked.1 = false);
        Shape::Vec(shapes)
    }

    /// Indents a new line as the one above it is.
    fn indent(&self, ui: &Ui, id: Id, edited: &mut String, cursor: CCursor) {
        let at = byte_at(edited, cursor);
        if let Some(above) =
            edited[..at].strip_suffix('\n').filter(|_| edited.len() == self.page.text.len() + 1)
        {
            let line = above.rsplit('\n').next().unwrap_or_default();
            let indent = line[..line.len() - line.trim_start_matches([' ', '\t']).len()].to_owned();
            edited.insert_str(at, &indent);
            set_cursor(ui, id, cursor.index.0 + indent.len());
        }
    }

    fn write(&mut self, editor: &mut Editor, edited: &str) {
        let Some(document) = editor.document() else { return };
        let text = self.page.write_back(document.text(), edited);
        let going_on = self.typing.filter(|(_, last)| editor.now < last + PAUSE);
        let gesture = going_on.map_or_else(|| editor.new_gesture(), |(gesture, _)| gesture);
        (self.typing, self.marked) = (Some((gesture, editor.now)), None);
        editor.apply_joined(Command::ReplaceText(text), gesture);
        if editor.can_edit_nodes() {
            // Or the pane would close under the user's hands once the last error is mended.
            editor.show(PanelId::Source);
        }
    }

    /// Gives the line that has been clicked in, if one has.
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, problems: &[usize]) -> Option<usize> {
        let id = box_id(editor.document_id()?);
        if ui.memory(|memory| memory.has_focus(id)) {
            self.take_undo_keys(ui, editor, id);
        }
        let document = editor.document()?;
        if let Some((line, true)) =
            self.marked.filter(|(line, _)| !self.page.lines().contains(line))
        {
            self.page = Page::new(document.text(), line.saturating_sub(LINES / 2));
        }
        let (language, font) =
            (Language::of(document.file()), egui::TextStyle::Monospace.resolve(ui.style()));
        let mut edited = self.page.text.clone();
        ui.painter().rect_filled(ui.available_rect_before_wrap(), 6, theme::FIELD);
        let area = egui::ScrollArea::both().id_salt(id).auto_shrink(false);
        let shown = area.show(ui, |ui| {
            let behind = ui.painter().add(Shape::Noop);
            let colored = &mut self.colored;
            let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, _| {
                colored.take_if(|(known, job)| *known != language || job.text != text.as_str());
                let (_, job) = colored
                    .get_or_insert_with(|| (language, highlight(text.as_str(), language, &font)));
                ui.painter().layout_job(job.clone())
            };
            let gutter = 22 + 8 * self.page.lines().end.ilog10().max(1) as i8;
            let frame = egui::Frame::new()
                .inner_margin(egui::Margin { left: gutter + 6, ..egui::Margin::same(6) });
            let edit = TextEdit::multiline(&mut edited)
                .id(id)
                .code_editor()
                .frame(frame)
                .layouter(&mut layouter);
            let output = edit
                .desired_width(f32::INFINITY)
                .min_size(ui.available_size() - vec2(0.0, 1.0))
                .show(ui);
            ui.painter().set(behind, self.decorations(ui, &output, document.text(), problems));
            output
        });
        let (response, cursor) =
            (shown.inner.response.response.accessible_name("Text"), shown.inner.cursor_range);
        if edited != self.page.text {
            cursor.into_iter().for_each(|range| self.indent(ui, id, &mut edited, range.primary));
            self.write(editor, &edited);
            ui.ctx().request_repaint();
        }
        let clicked = cursor.filter(|_| response.clicked())?.primary;
        (self.typing, self.marked) = (None, None);
        Some(self.page.first_line + edited[..byte_at(&edited, clicked)].matches('\n').count())
    }
}
