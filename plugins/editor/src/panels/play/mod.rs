//! The play controls, the rewind bar, and the tab that shows the running game.

mod bar;
mod live_properties;
mod live_tree;
mod recording_dialog;
mod requests;
mod test_dialog;

use copra::{Cx, Result};
use copra_editor_model::{Document, Kind, Node};
use egui::{Align, Color32, Key, Layout, Modifiers, RichText, TextureHandle, Ui, vec2};
use serde_json::{Value as Json, json};

use crate::commands::{Commands, Menu};
use crate::editor::{Editor, PanelId};
use crate::icons::Icon;
use crate::panel::Panel;
use crate::play::{GamePicture, Interest, State, Subject, is_game};
use crate::{theme, widgets};

/// The seconds between two looks at a game that is running.
const LOOK_STEP: f64 = 0.2;
const SHOWS_PATHS: &str = "play.paths";
const BEFORE_FAILURE: &str = "Go to Just Before the Failure";
const SAVE_AS_TEST: &str = "Save Play as Test…";

#[derive(Default)]
pub struct PlayPanel {
    tree: live_tree::LiveTree,
    test: test_dialog::TestDialog,
    recordings: recording_dialog::RecordingDialog,
    picture: Option<TextureHandle>,
    looked: f64,
}

/// The active document, if it is a scene that can be played.
fn playable_scene(editor: &Editor) -> Option<String> {
    let document =
        editor.document().filter(|it| it.kind() == Kind::Scene && it.problem().is_none())?;
    Some(document.file().to_owned())
}

/// Plays from the start. Scenes and prefabs reach the game unsaved, but it reads all else from the disk.
fn start(editor: &mut Editor, scene: Option<String>) -> Result {
    let is_unsaved =
        |it: &&Document| it.is_modified() && !matches!(it.kind(), Kind::Scene | Kind::Prefab);
    let unsaved: Vec<_> = editor.project.documents().filter(is_unsaved).map(Document::id).collect();
    unsaved.into_iter().try_for_each(|id| editor.project.save(id))?;
    editor.play.start(scene)
}

fn describe(editor: &Editor) -> (String, Color32) {
    let (play, frame) = (&editor.play, editor.play.frame());
    match play.state() {
        State::Starting => ("Starting…".to_owned(), theme::WEAK),
        State::Rewound => (format!("Rewound to frame {frame}"), theme::WARNING),
        _ if let Some(failure) = play.failure() => {
            (format!("Failed in frame {}", failure.frame), theme::ERROR)
        }
        State::Playing => ("Playing".to_owned(), theme::SUCCESS),
        State::Paused => (format!("Paused at frame {frame}"), theme::WARNING),
        State::Stopped => ("Stopped".to_owned(), theme::WEAK),
    }
}

/// Has the selected node's paths follow the documents and the previews.
fn follow_selection(editor: &mut Editor) {
    let shows =
        editor.play.length().is_some() && editor.preferences.get(SHOWS_PATHS).unwrap_or(true);
    let tree = editor.tree().filter(|_| shows);
    let target = |node: &Node| json!({ "index": node.index, "name": node.name });
    let selected =
        tree.as_ref().zip(editor.selection.last()).and_then(|(tree, key)| tree.get(*key));
    let subject = selected.zip(editor.document());
    let subject = subject
        .map(|(node, document)| Subject { file: document.file().to_owned(), node: target(node) });
    let previews = editor.stage.previews().iter().filter_map(|preview| {
        let node = target(tree.as_ref()?.nodes().get(preview.node)?);
        Some(json!({ "node": node, "property": preview.property, "value": preview.value }))
    });
    editor.play.follow(subject, previews.collect());
}

impl PlayPanel {
    fn header(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let (text, color) = describe(editor);
        ui.label(RichText::new(text).font(theme::bold(13.0)).color(color));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if is_game(editor.project.root()) && ui.button("Save as Test…").clicked() {
                editor.run(SAVE_AS_TEST);
            }
            let Some(failure) = editor.play.failure().cloned() else { return };
            if ui.button("Go to Just Before").clicked() {
                editor.run(BEFORE_FAILURE);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let first_line = failure.message.lines().next().unwrap_or_default();
                ui.add(egui::Label::new(RichText::new(first_line).color(theme::WEAK)).truncate());
            });
        });
    }

    fn picture(&self, ui: &mut Ui, editor: &Editor) {
        let (_, room) = ui.allocate_space(ui.available_size());
        ui.painter().rect_filled(room, theme::RADIUS, theme::BACKGROUND);
        let is_in_window = editor.play.state() == State::Playing && !editor.play.is_headless;
        let Some(picture) = self.picture.as_ref().filter(|_| !is_in_window) else {
            let text = if is_in_window {
                "The game is in its own window.\nPause it to see a frame here."
            } else {
                ""
            };
            ui.painter().text(
                room.center(),
                egui::Align2::CENTER_CENTER,
                text,
                theme::body(),
                theme::WEAK,
            );
            return;
        };
        let size = picture.resolution_vec2() * (room.size() / picture.resolution_vec2()).min_elem();
        let whole = egui::Rect::from_min_size(egui::Pos2::ZERO, vec2(1.0, 1.0));
        ui.painter().image(
            picture.id(),
            egui::Rect::from_center_size(room.center(), size),
            whole,
            Color32::WHITE,
        );
    }
}

impl Panel for PlayPanel {
    fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let frame = egui::Frame::new().inner_margin(6);
        egui::Panel::top("game header")
            .frame(frame)
            .show(ui, |ui| ui.horizontal(|ui| self.header(ui, editor)));
        if editor.play.state() == State::Stopped {
            return widgets::empty_state(
                ui,
                Icon::Play,
                "Drag the bar at the top to go back to any frame of this play.",
            );
        }
        let side =
            egui::Panel::right("live properties").frame(frame).resizable(true).default_size(310.0);
        if let Some(selected) = &self.tree.selected {
            side.show(ui, |ui| live_properties::show(ui, editor, selected));
        }
        let height = ui.available_height() * 0.33;
        let below =
            egui::Panel::bottom("live tree").frame(frame).resizable(true).default_size(height);
        below.show(ui, |ui| self.tree.show(ui, editor.play.nodes()));
        frame.show(ui, |ui| self.picture(ui, editor));
    }

    fn update(&mut self, cx: &Cx, ctx: &egui::Context, editor: &mut Editor) {
        let Editor { play, stage, layout, .. } = editor;
        play.is_headless = cx.run_info().headless;
        play.set_interest(Interest {
            is_shown: layout.is_shown(PanelId::Play),
            selected: self.tree.selected.clone(),
        });
        play.set_texts(
            stage.documents().map(|(file, text)| (file.clone(), text.clone())).collect(),
        );
        play.poll();
        if let Some(GamePicture { size, mut rgba }) =
            play.picture.take().filter(|it| it.rgba.len() == 4 * it.size[0] * it.size[1])
        {
            rgba.as_chunks_mut::<4>().0.iter_mut().for_each(|pixel| pixel[3] = 255);
            let image = egui::ColorImage::from_rgba_premultiplied(size, &rgba);
            self.picture = Some(ctx.load_texture("game", image, egui::TextureOptions::LINEAR));
        }
        self.picture.take_if(|_| play.state() == State::Stopped);
        if matches!(play.state(), State::Playing | State::Paused) {
            // A paused game changes only by ending.
            let step = if play.state() == State::Playing { LOOK_STEP } else { 1.0 };
            if editor.now >= self.looked + step {
                self.looked = editor.now;
                play.look();
            }
            ctx.request_repaint_after_secs((self.looked + step - editor.now) as f32);
        }
        if let Some(refusal) = play.refusal.take() {
            editor.error(format!("The game cannot start: {refusal}"));
            editor.show(PanelId::Console);
        }
        follow_selection(editor);
        self.test.update(ctx, editor);
        self.recordings.update(ctx, editor);
        editor.busy |= editor.play.is_busy();
    }

    fn commands(&mut self, commands: &mut Commands, editor: &mut Editor) {
        let (state, scene, none) = (editor.play.state(), playable_scene(editor), Modifiers::NONE);
        let (is_game, has_recording) =
            (is_game(editor.project.root()), editor.play.length().is_some());
        let is_still = matches!(state, State::Paused | State::Rewound);
        let mut result = Ok(());
        if commands
            .item(Menu::Play, "Play")
            .key(none, Key::F5)
            .enabled(is_game || scene.is_some())
            .chosen()
        {
            result = if is_still {
                editor.play.set_paused(false)
            } else {
                start(editor, scene.clone().filter(|_| !is_game))
            };
        }
        if commands
            .item(Menu::Play, "Play This Scene")
            .key(none, Key::F6)
            .enabled(scene.is_some())
            .chosen()
        {
            result = start(editor, scene);
        }
        if commands
            .item(Menu::Play, "Play in Browser")
            .key(Modifiers::SHIFT, Key::F5)
            .enabled(is_game)
            .chosen()
        {
            result = editor.project.save_all().map(|()| editor.play.start_in_browser());
        }
        let play = &mut editor.play;
        let pause = commands.item(Menu::Play, "Pause").key(none, Key::F7).group("time");
        if pause.enabled(state == State::Playing).chosen() {
            result = play.set_paused(true);
        }
        let step = commands.item(Menu::Play, "Step").key(none, Key::F10).group("time");
        if step.enabled(is_still || state == State::Playing).chosen() {
            result = play.step();
        }
        let back =
            commands.item(Menu::Play, "Step Back").key(Modifiers::SHIFT, Key::F10).group("time");
        if back.enabled(has_recording && play.frame() > 0).chosen() {
            play.rewind(play.frame() - 1);
        }
        let stop = commands.item(Menu::Play, "Stop").key(none, Key::F8).group("time");
        if stop.enabled(state != State::Stopped || play.browser.is_some()).chosen() {
            play.browser = None;
            play.stop();
        }
        let before = play.failure().map(|failure| failure.frame.saturating_sub(1));
        if commands
            .item(Menu::Play, BEFORE_FAILURE)
            .group("recording")
            .enabled(before.is_some())
            .chosen()
        {
            play.rewind(before.unwrap_or(0));
            editor.layout.show(PanelId::Play);
        }
        if commands
            .item(Menu::Play, SAVE_AS_TEST)
            .group("recording")
            .enabled(has_recording && is_game)
            .chosen()
        {
            self.test.open();
        }
        if commands
            .item(Menu::Play, "Discard Recording")
            .group("recording")
            .enabled(has_recording)
            .chosen()
        {
            play.discard();
        }
        if commands.item(Menu::Play, "Open Recording…").group("recording").enabled(is_game).chosen()
        {
            self.recordings.open(editor);
        }
        let shows = editor.preferences.get(SHOWS_PATHS).unwrap_or(true);
        if commands.item(Menu::Play, "Show Predicted Path").group("paths").checked(shows).chosen() {
            editor.preferences.set(SHOWS_PATHS, !shows);
        }
        editor.busy |= editor.play.is_busy();
        editor.report(result);
    }

    fn toolbar(&mut self, ui: &mut Ui, editor: &mut Editor) {
        bar::show(ui, editor, playable_scene(editor).is_some());
        editor.busy |= editor.play.is_busy();
    }

    fn status(&mut self, ui: &mut Ui, editor: &mut Editor) {
        if editor.play.state() != State::Stopped || editor.play.failure().is_some() {
            let (text, color) = describe(editor);
            ui.colored_label(color, text);
        }
        let address = editor.play.browser.as_ref().map(|browser| &browser.address);
        match address {
            Some(Some(address)) => {
                let link = ui.link(format!("Serving {address}")).on_hover_text("Copy the address");
                if link.clicked() {
                    ui.ctx().copy_text(address.clone());
                }
            }
            Some(None) => drop(ui.weak("Building for the browser…")),
            None => {}
        }
        // The first build of a game in Rust takes minutes.
        if editor.play.state() == State::Starting || address == Some(&None) {
            ui.add(
                egui::Label::new(RichText::new(editor.play.log().last_line()).weak()).truncate(),
            );
        }
    }

    fn badge(&self, editor: &Editor) -> Option<(String, Color32)> {
        editor.play.failure().map(|_| ("!".to_owned(), theme::ERROR))
    }

    fn is_available(&self, editor: &Editor) -> bool {
        editor.play.length().is_some()
    }

    fn request(&mut self, editor: &mut Editor, name: &str, request: &Json) -> Option<Result<Json>> {
        requests::answer(editor, &mut self.test, name, request)
    }
}
