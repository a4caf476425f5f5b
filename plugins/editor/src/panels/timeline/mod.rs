//! The dope sheet: the keys and events of a timeline's clips.

mod details;
mod ruler;
mod sheet;
mod toolbar;

use copra::{Cx, Value};
use copra_editor_model::{Command, DocumentId, NodeKey, to_json};
use egui::{Key, Modifiers, Ui, UiBuilder};

use crate::editor::animation::{Pose, target};
use crate::editor::clip::{Clip, Mark, put, sample, seconds, text, time_of};
use crate::editor::{Editor, PanelId};
use crate::icons::Icon;
use crate::panel::Panel;
use crate::stage::Preview;
use crate::{theme, widgets};

#[derive(Default)]
pub struct TimelinePanel {
    /// The node that has the timeline, and its document.
    owner: Option<(DocumentId, NodeKey)>,
    name: String,
    /// The playhead, in seconds.
    time: f64,
    /// Whether the scene view shows the playhead's moment.
    is_posing: bool,
    is_recording: bool,
    /// While it plays, when it would have started to be where it is.
    started: Option<f64>,
    selected: Vec<Mark>,
    /// The keys and events that were copied, each with its row.
    copied: Vec<(Option<usize>, Value)>,
    sheet: sheet::Sheet,
    /// The clip as it is in the middle of a drag, with what is selected in it.
    draft: Option<(Clip, Vec<Mark>)>,
    /// What the stage has been given: the revision of the document, the time and the clip.
    previewed: Option<(u64, f64, Clip)>,
    /// The step of undo of what is being typed.
    typing: Option<u64>,
    /// Whether an event's name has been typed away. The file keeps the last one meanwhile.
    is_name_empty: bool,
}

/// The timeline that the panel shows in this frame.
struct Shown {
    node: NodeKey,
    clip: Clip,
}

impl TimelinePanel {
    /// The nearest timeline at or above the selected node. With nothing selected, the last one stays.
    fn find_owner(&self, editor: &Editor) -> Option<(DocumentId, NodeKey)> {
        let (id, tree) =
            (editor.document_id()?, editor.tree().filter(|_| editor.can_edit_nodes())?);
        let last = self.owner.filter(|(document, _)| *document == id).map(|(_, node)| node);
        let from =
            tree.get(editor.selection.last().copied().or(last).unwrap_or(tree.root().key))?;
        let owner = tree
            .ancestry(from)
            .find(|node| tree.component_types(node).iter().any(|it| it == "timeline"));
        Some((id, owner?.key))
    }

    fn stop(&mut self) {
        (self.is_posing, self.is_recording, self.started) = (false, false, None);
    }

    fn choose_clip(&mut self, name: &str) {
        self.stop();
        (self.name, self.time, self.sheet) = (name.to_owned(), 0.0, sheet::Sheet::default());
        self.selected.clear();
    }

    fn seek(&mut self, time: f64) {
        (self.time, self.is_posing, self.started) = (time.max(0.0), true, None);
    }

    fn play_or_pause(&mut self, editor: &Editor, clip: &Clip) {
        let from = if self.time >= clip.duration() { 0.0 } else { self.time };
        (self.started, self.is_posing) =
            (self.started.is_none().then_some(editor.now - from), true);
    }

    fn write(&mut self, editor: &mut Editor, node: NodeKey, label: &str, clip: Clip) {
        let commands = vec![Command::Set(vec![editor.clip_command(node, &self.name, Some(clip))])];
        // The stage may have shown this clip as a draft, and that must not end the pose.
        self.previewed.iter_mut().for_each(|previewed| previewed.2 = Clip(Value::Nil));
        let gesture = self.typing.take().unwrap_or_else(|| editor.new_gesture());
        editor.apply_joined(Command::Group { label: label.to_owned(), commands }, gesture);
    }

    /// Adds a key with the value that the track has there, or an event.
    fn add_mark(&mut self, editor: &mut Editor, shown: &Shown, track: Option<usize>, time: f64) {
        let mut clip = shown.clip.clone();
        let mark = match track {
            Some(track) => clip.set_key(
                track,
                time,
                sample(&shown.clip.tracks()[track], time).unwrap_or_default(),
            ),
            None => clip.add(
                None,
                Value::record().with("time", seconds(time)).with("name", "event".to_owned()),
            ),
        };
        self.selected = vec![mark];
        self.write(editor, shown.node, if track.is_some() { "Add Key" } else { "Add Event" }, clip);
    }

    fn remove(&mut self, editor: &mut Editor, shown: &Shown, marks: &[Mark], label: &str) {
        let mut clip = shown.clip.clone();
        clip.remove(marks);
        self.selected.clear();
        self.write(editor, shown.node, label, clip);
    }

    fn copy(&mut self, clip: &Clip) {
        self.copied = self
            .selected
            .iter()
            .filter_map(|&it| Some((it.track, clip.get(it)?.clone())))
            .collect();
    }

    /// Puts what was copied at the playhead.
    fn paste(&mut self, editor: &mut Editor, shown: &Shown) {
        let first = self.copied.iter().map(|(_, item)| time_of(item)).fold(f64::MAX, f64::min);
        let mut clip = shown.clip.clone();
        let count = clip.tracks().len();
        for (track, item) in
            self.copied.iter().filter(|(track, _)| track.is_none_or(|it| it < count))
        {
            let mut item = item.clone();
            let time = seconds(self.time + time_of(&item) - first);
            put(&mut item, "time", time);
            clip.add(*track, item);
        }
        self.selected.clear();
        self.write(editor, shown.node, "Paste Keys", clip);
    }

    fn take_keys(&mut self, ui: &Ui, editor: &mut Editor, shown: &Shown) {
        let is_taken = ui.ctx().text_edit_focused()
            || egui::Popup::is_any_open(ui.ctx())
            || ui.memory(|it| it.top_modal_layer().is_some());
        if is_taken || editor.active_panel != PanelId::Timeline {
            return;
        }
        let pressed = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
        let (plain, command, clip) = (Modifiers::NONE, Modifiers::COMMAND, &shown.clip);
        let times = || clip.rows().flat_map(|row| clip.row(row)).map(time_of);
        if pressed(plain, Key::Delete) || pressed(plain, Key::Backspace) {
            self.remove(editor, shown, &self.selected.clone(), "Delete Keys");
        } else if pressed(plain, Key::Space) {
            self.play_or_pause(editor, clip);
        } else if pressed(plain, Key::ArrowLeft) {
            self.seek(times().filter(|&it| it < self.time - 1e-4).fold(0.0, f64::max));
        } else if pressed(plain, Key::ArrowRight) {
            self.seek(
                times()
                    .filter(|&it| it > self.time + 1e-4)
                    .fold(clip.duration().max(self.time), f64::min),
            );
        } else if pressed(command, Key::A) {
            let marks = |track| (0..clip.row(track).len()).map(move |index| Mark { track, index });
            self.selected = clip.rows().flat_map(marks).collect();
        } else if pressed(command, Key::C) {
            self.copy(clip);
        } else if pressed(command, Key::V) {
            self.paste(editor, shown);
        }
    }

    fn advance(&mut self, now: f64, clip: &Clip) {
        let Some(started) = self.started else { return };
        let (passed, duration) = (now - started, clip.duration());
        self.time = match text(&clip.0, "looping") {
            "loop" if duration > 0.0 => passed % duration,
            "ping_pong" if duration > 0.0 => {
                duration - (passed % (2.0 * duration) - duration).abs()
            }
            _ => {
                self.started.take_if(|_| passed >= duration);
                passed.min(duration)
            }
        };
    }

    /// Has the stage show the playhead's moment, or the file's values again.
    fn preview(&mut self, editor: &mut Editor, clip: Option<Clip>) {
        let revision = editor.document().map_or(0, |document| document.revision());
        // An edit that the pose would hide, or that is not about the clip, ends the pose.
        if !self.is_recording
            && self
                .previewed
                .as_ref()
                .is_some_and(|it| it.0 != revision && Some(&it.2) == clip.as_ref())
        {
            self.stop();
        }
        let posed = self.owner.zip(clip).zip(editor.tree()).filter(|_| self.is_posing);
        let Some((((document, node), clip), tree)) = posed else {
            editor.pose = None;
            self.previewed.take().into_iter().for_each(|_| editor.stage.end_previews());
            return;
        };
        let (time, is_recording) = (self.time, self.is_recording);
        editor.pose = Some(Pose { document, node, clip: self.name.clone(), time, is_recording });
        let wanted = (revision, time, self.draft.as_ref().map_or(clip, |(draft, _)| draft.clone()));
        if self.previewed.as_ref() != Some(&wanted) || editor.stage.previews().is_empty() {
            let preview = |track: &Value| {
                let (node, property) =
                    (target(&tree, node, track)?.index, text(track, "property").to_owned());
                Some(Preview { node, property, value: to_json(&sample(track, time)?) })
            };
            let previews: Vec<_> = wanted.2.tracks().iter().filter_map(preview).collect();
            if !previews.is_empty() {
                editor.stage.preview_all(previews);
            }
            self.previewed = Some(wanted);
        }
    }

    fn offer_timeline(ui: &mut Ui, editor: &mut Editor) {
        let selected =
            editor.tree().zip(editor.selection.last().copied()).filter(|_| editor.can_edit_nodes());
        let Some(node) = selected
            .and_then(|(tree, key)| tree.get(key).filter(|it| !it.is_inherited()).map(|it| it.key))
        else {
            return widgets::empty_state(
                ui,
                Icon::Timeline,
                "Select a node to animate it and the nodes under it.",
            );
        };
        widgets::empty_state(ui, Icon::Timeline, "This node has no timeline.");
        if ui.vertical_centered(|ui| widgets::primary_button(ui, "Add Timeline")).inner.clicked() {
            let clips = Value::record().with("main", Value::record());
            let component =
                Value::record().with("type", "timeline".to_owned()).with("clip", "main".to_owned());
            editor.apply(Command::AddComponent {
                nodes: vec![node],
                component: component.with("clips", clips),
            });
        }
    }
}

impl Panel for TimelinePanel {
    fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let (Some((_, node)), Some(tree)) = (self.owner, editor.tree()) else {
            return Self::offer_timeline(ui, editor);
        };
        let Some(values) = tree.get(node).map(|node| tree.values(node)) else { return };
        let is_inherited =
            values.components.iter().any(|it| it.type_name == "timeline" && it.is_inherited);
        let prefab =
            tree.get(node).and_then(|it| tree.ancestry(it).find_map(|above| above.prefab.clone()));
        let shown =
            editor.clips(node).get(&self.name).map(|clip| Shown { node, clip: Clip(clip.clone()) });
        self.toolbar(ui, editor, node, shown.as_ref(), prefab.filter(|_| is_inherited).as_deref());
        let Some(shown) = shown else {
            return widgets::empty_state(
                ui,
                Icon::Timeline,
                "This timeline has no clip yet. Add one with the + above.",
            );
        };
        self.selected.retain(|&mark| shown.clip.get(mark).is_some());
        let mut rest = ui.available_rect_before_wrap();
        if !is_inherited {
            self.take_keys(ui, editor, &shown);
            let side = rest.with_min_x(rest.right() - (rest.width() * 0.3).min(250.0));
            rest.max.x = side.left() - 6.0;
            let builder = UiBuilder::new().id_salt("details").max_rect(side);
            ui.scope_builder(builder, |ui| {
                egui::ScrollArea::vertical().show(ui, |ui| self.details(ui, editor, &shown))
            });
        }
        let builder = UiBuilder::new().id_salt("sheet").max_rect(rest);
        ui.scope_builder(builder, |ui| self.dope_sheet(ui, editor, &shown, !is_inherited));
    }

    fn update(&mut self, _: &Cx, ctx: &egui::Context, editor: &mut Editor) {
        let owner = editor.is_shown(PanelId::Timeline).then(|| self.find_owner(editor));
        let clips = owner.flatten().map(|(_, node)| editor.clips(node)).unwrap_or_default();
        let is_other =
            owner.is_some_and(|owner| std::mem::replace(&mut self.owner, owner) != owner);
        if let Some((_, node)) =
            owner.flatten().filter(|_| is_other || clips.get(&self.name).is_none())
        {
            let playing = editor.value(node, "timeline.clip");
            let names = || clips.entries().iter().map(|(name, _)| name);
            let name = names().find(|name| playing == name.as_str().into()).or(names().next());
            self.choose_clip(name.map_or("", String::as_str));
        }
        let clip = clips.get(&self.name).cloned().map(Clip);
        match &clip {
            Some(clip) => self.advance(editor.now, clip),
            None => self.stop(),
        }
        if !ctx.input(|input| input.pointer.any_down() || input.pointer.any_released()) {
            self.draft = None;
        }
        self.preview(editor, clip);
        if self.started.is_some() {
            ctx.request_repaint();
        }
    }

    fn badge(&self, _: &Editor) -> Option<(String, egui::Color32)> {
        self.is_recording.then(|| ("Recording".to_owned(), theme::ERROR))
    }
}
