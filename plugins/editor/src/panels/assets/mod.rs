//! The project's files.

mod dialogs;
mod listing;
mod making;
mod previews;
mod row;

use std::collections::HashSet;
use std::rc::Rc;

use copra::Cx;
use copra::standard::audio::{SoundDef, Voice, VoiceState};
use copra_editor_model::Command;
use dialogs::{Answer, Dialog};
use egui::{Key, Modifiers, Sense, Ui};
use listing::{Entry, Listing, folder_of, join};
use making::New;
use previews::{Previews, full_path};

use crate::commands::{Commands, Menu};
use crate::editor::{DraggedAsset, Editor, FileKind, PanelId, file_name};
use crate::icons::Icon;
use crate::panel::Panel;
use crate::{ready_nodes, widgets};

const LARGE: &str = "assets.large";

#[derive(Default)]
pub struct AssetsPanel {
    listing: Listing,
    previews: Previews,
    /// The entries that show, each with its depth. None once that may have changed.
    rows: Option<Rc<[(Entry, usize)]>>,
    /// The folders and atlases that are unfolded.
    open: HashSet<String>,
    search: String,
    selected: Option<Entry>,
    must_scroll: bool,
    dialog: Option<Dialog>,
    /// The sound that is wanted, and the one that is playing.
    sound: Option<String>,
    playing: Option<(String, Voice)>,
    /// When the disk was last looked at, and the project's revision of files then.
    checked: Option<(f64, u64)>,
}

fn dragged(entry: &Entry) -> DraggedAsset {
    let kind = if entry.is_folder { FileKind::Other } else { FileKind::of(&entry.file) };
    DraggedAsset { file: entry.file.clone(), part: entry.part.clone(), kind }
}

impl AssetsPanel {
    fn toggle(&mut self, file: &str) {
        if !self.open.remove(file) {
            self.open.insert(file.to_owned());
        }
        self.rows = None;
    }

    fn reveal(&mut self, editor: &Editor, file: String) {
        self.open.extend(file.match_indices('/').map(|(at, _)| file[..at].to_owned()));
        let is_folder = editor.project.root().join(&file).is_dir();
        self.selected = Some(Entry { file, part: None, is_folder });
        (self.listing, self.rows, self.must_scroll) = (Listing::read(&editor.project), None, true);
        self.search.clear();
    }

    fn add_to_scene(editor: &mut Editor, entry: &Entry) {
        let (Some(tree), Some(mut node)) =
            (editor.tree(), ready_nodes::for_asset(editor, &dragged(entry)))
        else {
            return;
        };
        let is_scene =
            editor.document().is_some_and(|it| it.kind() == copra_editor_model::Kind::Scene);
        if let Some(screen) = editor.stage.screen().filter(|_| is_scene) {
            node = node.with("position", (screen.design_size / 2.0).round());
        }
        editor.apply(Command::Spawn { parent: tree.root().key, index: None, node });
    }

    /// What a double click does.
    fn activate(&mut self, editor: &mut Editor, entry: &Entry) {
        let has_frames = entry.part.is_none() && !self.previews.frame_names(&entry.file).is_empty();
        match FileKind::of(&entry.file) {
            _ if entry.is_folder || has_frames => self.toggle(&entry.file),
            FileKind::Sound => {
                self.sound = Some(entry.file.clone()).filter(|it| self.sound.as_ref() != Some(it))
            }
            FileKind::Image | FileKind::Font | FileKind::Map | FileKind::Plist => {
                Self::add_to_scene(editor, entry)
            }
            FileKind::Recording => {
                let opened = editor.open_recording(entry.file.as_ref());
                editor.report(opened);
            }
            _ => drop(editor.open(&entry.file)),
        }
    }

    fn ask_for_new(&mut self, editor: &Editor, new: New) {
        self.dialog = Dialog::new_file(
            new,
            new.folder(&editor.project, self.selected.as_ref().map(Entry::folder)),
        );
    }

    fn new_items(&mut self, ui: &mut Ui, editor: &Editor) {
        for new in New::ALL {
            if ui.button(format!("New {}…", new.noun())).clicked() {
                self.ask_for_new(editor, new);
            }
        }
    }

    /// Moves what is dropped on a place into a folder.
    fn take_drop(&mut self, ui: &Ui, editor: &mut Editor, place: &egui::Response, folder: &str) {
        let can_move = |it: &DraggedAsset| {
            it.part.is_none()
                && folder_of(&it.file) != folder
                && !std::path::Path::new(folder).starts_with(&it.file)
        };
        if !place.dnd_hover_payload::<DraggedAsset>().is_some_and(|it| can_move(&it)) {
            return;
        }
        ui.painter().rect_stroke(
            place.rect,
            crate::theme::RADIUS,
            (1.5, crate::theme::ACCENT),
            egui::StrokeKind::Inside,
        );
        if let Some(asset) = place.dnd_release_payload::<DraggedAsset>() {
            let new = join(folder, file_name(&asset.file));
            let moved = editor.project.rename_file(&asset.file, &new);
            editor.report(moved).into_iter().for_each(|()| self.reveal(editor, new.clone()));
        }
    }

    fn take_keys(&mut self, ui: &Ui, editor: &mut Editor, rows: &[(Entry, usize)]) {
        let is_free = !ui.ctx().text_edit_focused()
            && !egui::Popup::is_any_open(ui.ctx())
            && ui.memory(|it| it.top_modal_layer().is_none());
        let pressed =
            |key| is_free && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let place = rows.iter().position(|(entry, _)| Some(entry) == self.selected.as_ref());
        let next = match (pressed(Key::ArrowUp), pressed(Key::ArrowDown)) {
            (true, _) => Some(place.unwrap_or(0).saturating_sub(1)),
            (_, true) => Some(place.map_or(0, |place| place + 1)),
            _ => None,
        };
        if let Some((entry, _)) = next.and_then(|next| rows.get(next)) {
            (self.selected, self.must_scroll) = (Some(entry.clone()), true);
        }
        let Some((entry, _)) = place.map(|place| &rows[place]) else { return };
        if pressed(Key::Enter) {
            self.activate(editor, entry);
        } else if pressed(if self.open.contains(&entry.file) {
            Key::ArrowLeft
        } else {
            Key::ArrowRight
        }) {
            self.toggle(&entry.file);
        } else if entry.part.is_none() && pressed(Key::F2) {
            self.dialog = Dialog::rename(&entry.file);
        } else if entry.part.is_none() && pressed(Key::Delete) {
            self.dialog = Dialog::delete(editor, &entry.file);
        }
    }

    fn play_sound(&mut self, cx: &Cx, editor: &mut Editor) {
        if let Some((file, voice)) = self.playing.take() {
            if self.sound.as_ref() != Some(&file) {
                editor.report(voice.stop(cx));
            } else if voice.state(cx).is_ok_and(|state| state == VoiceState::Playing) {
                self.playing = Some((file, voice));
            } else {
                self.sound = None;
            }
        }
        if let Some(file) = self.sound.clone().filter(|_| self.playing.is_none()) {
            let voice = cx.audio().play(SoundDef::from(full_path(&editor.project, &file)));
            self.playing = editor.report(voice).map(|voice| (file, voice));
            self.sound.take_if(|_| self.playing.is_none());
        }
    }

    fn import_dropped(&mut self, editor: &mut Editor) {
        let folder = New::Scene.folder(&editor.project, self.selected.as_ref().map(Entry::folder));
        for source in std::mem::take(&mut editor.dropped_files) {
            let kind = FileKind::of(&source.to_string_lossy());
            if kind == FileKind::Recording {
                let opened = editor.open_recording(&source);
                editor.report(opened);
                continue;
            }
            let known = editor.project.relative(&source);
            let folder = if kind == FileKind::Script { "scripts" } else { &folder };
            let copied = known
                .clone()
                .map_or_else(|| making::import(&mut editor.project, &source, folder), Ok);
            let Some(file) = editor.report(copied) else { continue };
            if known.is_none() {
                editor.notify(format_args!("Copied to {file}."));
            }
            editor.show(PanelId::Assets);
            self.reveal(editor, file);
        }
    }
}

impl Panel for AssetsPanel {
    fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let is_large = editor.preferences.get(LARGE).unwrap_or(false);
        widgets::toolbar(ui, |ui| {
            let button = widgets::icon_button(ui, Icon::Plus, "New File");
            egui::Popup::menu(&button).show(|ui| self.new_items(ui, editor));
            if widgets::icon_toggle(ui, Icon::Image, "Large Thumbnails", is_large).clicked() {
                editor.preferences.set(LARGE, !is_large);
            }
            ui.add_space(2.0);
            if widgets::search_box(ui, "Search assets", &mut self.search).changed() {
                self.rows = None;
            }
        });
        if !self.search.is_empty() {
            for atlas in self.listing.files().filter(|it| FileKind::of(&it.file) == FileKind::Plist)
            {
                self.previews.ask(&atlas.file);
            }
        }
        let list = || {
            self.listing
                .rows(&self.open, &self.search, |file| self.previews.frame_names(file))
                .into()
        };
        let rows = self.rows.clone().unwrap_or_else(list);
        self.rows = Some(Rc::clone(&rows));
        if editor.active_panel == PanelId::Assets {
            self.take_keys(ui, editor, &rows);
        }

        let (whole, height) = (ui.available_rect_before_wrap(), if is_large { 46.0 } else { 24.0 });
        let background = ui.interact(whole, ui.scope_id().with("background"), Sense::CLICK);
        if background.clicked() || background.secondary_clicked() {
            self.selected = None;
        }
        background.context_menu(|ui| self.new_items(ui, editor));
        if rows.is_empty() {
            let text = if self.search.is_empty() { "Drop files here." } else { "Nothing matches." };
            return widgets::empty_state(ui, Icon::Folder, text);
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        egui::ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            height,
            rows.len(),
            |ui, shown| {
                if std::mem::take(&mut self.must_scroll)
                    && let Some(place) =
                        rows.iter().position(|(entry, _)| Some(entry) == self.selected.as_ref())
                {
                    let top = ui.cursor().top() + height * (place as f32 - shown.start as f32);
                    ui.scroll_to_rect(
                        egui::Rect::from_x_y_ranges(whole.x_range(), top..=top + height),
                        None,
                    );
                }
                rows[shown]
                    .iter()
                    .for_each(|(entry, depth)| self.row(ui, editor, entry, *depth, height));
            },
        );
        if self.previews.is_busy()
            || self.rows.is_none()
            || self.sound.as_ref() != self.playing.as_ref().map(|it| &it.0)
        {
            editor.busy = true;
            ui.ctx().request_repaint();
        }
    }

    fn update(&mut self, cx: &Cx, ctx: &egui::Context, editor: &mut Editor) {
        let revision = editor.project.files_revision();
        if self.checked.is_none() {
            self.open
                .extend(editor.project.asset_folders().into_iter().chain(["scripts".to_owned()]));
        }
        let has_news = self.checked.is_none_or(|(_, known)| known != revision);
        // A picture that is dropped in this frame is freed at its end, so it is not loaded again before.
        if has_news || self.checked.is_some_and(|(time, _)| editor.now >= time + 1.0) {
            self.checked = Some((editor.now, revision));
            if has_news || self.listing.is_stale(&editor.project) {
                (self.listing, self.rows) = (Listing::read(&editor.project), None);
            }
            self.previews.tidy(&editor.project);
        } else if self.previews.load(cx, &editor.project) {
            self.rows = None;
        }
        self.import_dropped(editor);
        self.play_sound(cx, editor);
        if self.playing.is_some() {
            ctx.request_repaint_after_secs(0.1);
        }
        if let Some(Answer::Done(file)) =
            self.dialog.as_mut().map(|dialog| dialog.show(ctx, editor))
        {
            self.dialog = None;
            file.into_iter().for_each(|file| self.reveal(editor, file));
            ctx.request_repaint();
        }
    }

    fn commands(&mut self, commands: &mut Commands, editor: &mut Editor) {
        for new in New::ALL {
            let item = commands.item(Menu::File, format!("New {}…", new.noun())).submenu("New");
            if if new == New::Scene { item.key(Modifiers::COMMAND, Key::N) } else { item }.chosen()
            {
                self.ask_for_new(editor, new);
            }
        }
        let file = editor.document().map(|document| document.file().to_owned());
        if commands.item(Menu::File, "Show in Assets").enabled(file.is_some()).chosen() {
            editor.show(PanelId::Assets);
            self.reveal(editor, file.unwrap_or_default());
        }
    }
}
