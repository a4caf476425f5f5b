//! One file's row, with its menu.

use copra_editor_model::Kind;
use egui::{Id, Rect, Role, Sense, Ui, WidgetInfo, pos2, vec2};

use super::dialogs::Dialog;
use super::listing::{Entry, folder_of};
use super::previews::{Preview, paint};
use super::{AssetsPanel, dragged, making};
use crate::editor::{Editor, FileKind, file_name};
use crate::icons::Icon;
use crate::{ready_nodes, theme, widgets};

impl AssetsPanel {
    fn kind_of(&mut self, entry: &Entry) -> Option<Kind> {
        match (!entry.is_folder).then(|| self.previews.ask(&entry.file))? {
            Preview::Document(kind) => Some(*kind),
            _ => None,
        }
    }

    fn fault_of(&mut self, entry: &Entry) -> Option<String> {
        match (!entry.is_folder).then(|| self.previews.ask(&entry.file))? {
            Preview::Nothing(fault) => fault.clone(),
            _ => None,
        }
    }

    fn thumbnail(&mut self, ui: &Ui, editor: &mut Editor, entry: &Entry, place: Rect) {
        let picture =
            (!entry.is_folder).then(|| self.previews.picture(&entry.file, entry.part.as_deref()));
        if let Some(frame) = picture.flatten() {
            return paint(ui, editor, &frame, place);
        }
        let (icon, color) = match self.kind_of(entry) {
            _ if entry.is_folder => (Icon::Folder, theme::WARNING.lerp_to_gamma(theme::WEAK, 0.4)),
            _ if self.fault_of(entry).is_some() => (Icon::Warning, theme::ERROR),
            Some(Kind::Scene) => (Icon::Scene, theme::ACCENT),
            Some(Kind::Prefab) => (Icon::Prefab, theme::PREFAB),
            Some(Kind::Config) => (Icon::Sliders, theme::WEAK),
            Some(Kind::Text) => (Icon::File, theme::WEAK),
            None => (FileKind::of(&entry.file).icon(), theme::WEAK),
        };
        let side = if place.height() > 30.0 { 24.0 } else { Icon::SIZE };
        icon.paint(ui.painter(), Rect::from_center_size(place.center(), vec2(side, side)), color);
    }

    fn tooltip(&mut self, ui: &mut Ui, editor: &mut Editor, entry: &Entry) {
        if let Some(frame) = self.previews.picture(&entry.file, entry.part.as_deref()) {
            let size = frame.size();
            let shown = vec2(size.x, size.y) * (200.0 / size.max_element()).min(6.0);
            let (_, place) = ui.allocate_space(shown);
            paint(ui, editor, &frame, place);
            ui.label(format!("{} × {}", size.x, size.y));
        }
        ui.weak(&entry.file);
        self.fault_of(entry)
            .into_iter()
            .for_each(|fault| drop(ui.colored_label(theme::ERROR, fault)));
    }

    fn menu(&mut self, ui: &mut Ui, editor: &mut Editor, entry: &Entry) {
        let (file, kind) = (&entry.file, self.kind_of(entry));
        let is_binary =
            matches!(FileKind::of(file), FileKind::Image | FileKind::Sound | FileKind::Font);
        if !entry.is_folder && !is_binary && entry.part.is_none() && ui.button("Open").clicked() {
            editor.open(file);
        }
        let can_show =
            !entry.is_folder && kind.is_none_or(|it| it == Kind::Prefab) && editor.can_edit_nodes();
        if can_show
            && ready_nodes::for_asset(editor, &dragged(entry)).is_some()
            && ui.button("Add to Scene").clicked()
        {
            Self::add_to_scene(editor, entry);
        }
        if kind == Some(Kind::Scene) && ui.button("Make First Scene").clicked() {
            let set = editor
                .project
                .configure(vec![(vec!["game".into(), "scene".into()], Some(file.as_str().into()))]);
            editor
                .report(set)
                .into_iter()
                .for_each(|()| editor.notify(format_args!("The game now starts on {file}.")));
        }
        if ui.button("Copy Path").clicked() {
            // As code names it.
            let folders = editor.project.asset_folders();
            let path = folders
                .iter()
                .find_map(|it| file.strip_prefix(it)?.strip_prefix('/'))
                .unwrap_or(file);
            ui.copy_text(
                entry.part.as_ref().map_or(path.to_owned(), |part| format!("{path}#{part}")),
            );
        }
        if entry.part.is_some() {
            return;
        }
        if ui.button("Find Uses").clicked() {
            self.dialog = Dialog::users(editor, file);
        }
        ui.separator();
        self.new_items(ui, editor);
        ui.separator();
        if ui.add(egui::Button::new("Rename…").shortcut_text("F2")).clicked() {
            self.dialog = Dialog::rename(file);
        }
        if ui.button("Duplicate").clicked() {
            let source = editor.project.root().join(file);
            let copied = making::import(&mut editor.project, &source, folder_of(file));
            editor.report(copied).into_iter().for_each(|file| self.reveal(editor, file));
        }
        if ui.add(egui::Button::new("Delete…").shortcut_text("Delete")).clicked() {
            self.dialog = Dialog::delete(editor, file);
        }
    }

    pub(super) fn row(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        entry: &Entry,
        depth: usize,
        height: f32,
    ) {
        let (id, name, is_selected) =
            (Id::unique(("asset", entry)), entry.name(), self.selected.as_ref() == Some(entry));
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), height));
        let response = ui.interact(rect, id, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::selected(Role::TreeItem, true, is_selected, name));
        let is_hovered =
            response.contains_pointer() && !egui::DragAndDrop::has_any_payload(ui.ctx());
        if is_selected || is_hovered {
            ui.painter().rect_filled(
                rect,
                theme::RADIUS,
                if is_selected { theme::SELECTED } else { theme::RAISED },
            );
        }

        let left = rect.left() + (depth as f32 * 12.0).min(rect.width() / 2.0);
        let arrow = Rect::from_min_size(pos2(left, rect.top()), vec2(16.0, height));
        let has_frames = entry.part.is_none() && !self.previews.frame_names(&entry.file).is_empty();
        if self.search.is_empty() && (entry.is_folder || has_frames) {
            let (icon, verb) = if self.open.contains(&entry.file) {
                (Icon::Down, "Collapse")
            } else {
                (Icon::Right, "Expand")
            };
            if widgets::unfocusable_icon_at(
                ui,
                arrow,
                id.with("arrow"),
                icon,
                &format!("{verb} {name}"),
                theme::WEAK,
            )
            .clicked()
            {
                self.toggle(&entry.file);
            }
        }
        let place = Rect::from_min_size(arrow.right_top(), vec2(height, height)).shrink(2.0);
        self.thumbnail(ui, editor, entry, place);

        let mut text = rect.with_min_x(place.right() + 5.0);
        if !entry.is_folder && FileKind::of(&entry.file) == FileKind::Sound {
            let button =
                Rect::from_center_size(rect.right_center() - vec2(14.0, 0.0), vec2(22.0, 22.0));
            let (icon, verb, color) = match self.sound.as_ref() == Some(&entry.file) {
                true => (Icon::Stop, "Stop", theme::ACCENT),
                false => (Icon::Play, "Play", theme::WEAK),
            };
            if widgets::unfocusable_icon_at(
                ui,
                button,
                id.with("play"),
                icon,
                &format!("{verb} {name}"),
                color,
            )
            .clicked()
            {
                self.activate(editor, entry);
            }
            text.max.x = button.left();
        }
        let is_active =
            entry.part.is_none() && editor.document().is_some_and(|it| it.file() == entry.file);
        let (font, color) = if is_active {
            (theme::bold(13.0), theme::STRONG)
        } else {
            (theme::body(), theme::TEXT)
        };
        text.min.x = widgets::paint_line(ui, text, name, font, color) + 8.0;
        if !self.search.is_empty() && text.width() > 24.0 {
            let home =
                if entry.part.is_some() { file_name(&entry.file) } else { folder_of(&entry.file) };
            widgets::paint_line(ui, text, home, theme::small(), theme::WEAK);
        }

        if response.clicked() || response.secondary_clicked() || response.drag_started() {
            self.selected = Some(entry.clone());
        }
        if response.double_clicked() {
            self.activate(editor, entry);
        }
        response.dnd_set_drag_payload(dragged(entry));
        self.take_drop(ui, editor, &response, entry.folder());
        response.context_menu(|ui| self.menu(ui, editor, entry));
        if !entry.is_folder {
            response.on_hover_ui(|ui| self.tooltip(ui, editor, entry));
        }
    }
}
