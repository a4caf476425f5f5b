//! The row above the dope sheet: the clips, playing, recording, and new tracks.

use copra::Value;
use copra_editor_model::{Command, NodeKey};
use egui::Ui;

use super::{Shown, TimelinePanel};
use crate::editor::Editor;
use crate::editor::animation::{CLIPS, can_animate, target};
use crate::editor::clip::text;
use crate::icons::Icon;
use crate::widgets::field::values::default_of;
use crate::widgets::{self, Choice};
use crate::{ready_nodes, theme};

const NODE_PROPERTIES: [&str; 13] = [
    "position",
    "position.x",
    "position.y",
    "rotation",
    "scale",
    "opacity",
    "color",
    "visible",
    "active",
    "size",
    "skew",
    "anchor",
    "z",
];

impl TimelinePanel {
    /// Replaces all clips. `playing` is the new name of the clip that plays at the start, if that changes.
    fn write_clips(
        &mut self,
        editor: &mut Editor,
        node: NodeKey,
        label: &str,
        clips: Vec<(String, Value)>,
        playing: Option<&str>,
    ) {
        let mut commands = vec![Command::set(node, CLIPS, Value::Record(clips))];
        commands.extend(playing.map(|name| match name {
            "" => Command::Reset { nodes: vec![node], property: "timeline.clip".to_owned() },
            name => Command::set(node, "timeline.clip", name.into()),
        }));
        editor.apply(Command::Group { label: label.to_owned(), commands });
    }

    pub(super) fn is_first_clip(&self, editor: &Editor, node: NodeKey) -> bool {
        editor.value(node, "timeline.clip") == self.name.as_str().into()
    }

    pub(super) fn rename_clip(&mut self, editor: &mut Editor, node: NodeKey, name: &str) {
        let mut clips = editor.clips(node).entries().to_vec();
        if name.is_empty() || clips.iter().any(|(known, _)| known == name) {
            return editor.error("Each clip needs a name of its own.");
        }
        clips
            .iter_mut()
            .filter(|(known, _)| *known == self.name)
            .for_each(|clip| clip.0 = name.to_owned());
        self.write_clips(
            editor,
            node,
            "Rename Clip",
            clips,
            self.is_first_clip(editor, node).then_some(name),
        );
        self.name = name.to_owned();
    }

    fn clip_buttons(&mut self, ui: &mut Ui, editor: &mut Editor, node: NodeKey) {
        let mut clips = editor.clips(node).entries().to_vec();
        if widgets::icon_button(ui, Icon::Plus, "New Clip").clicked() {
            let mut names = (1..).map(|number| format!("clip_{number}"));
            let name =
                names.find(|name| clips.iter().all(|(known, _)| known != name)).unwrap_or_default();
            clips.push((name.clone(), Value::record()));
            self.write_clips(editor, node, "New Clip", clips, None);
            self.choose_clip(&name);
        } else if !clips.is_empty()
            && widgets::icon_button(ui, Icon::Trash, "Delete Clip").clicked()
        {
            clips.retain(|(name, _)| *name != self.name);
            self.write_clips(
                editor,
                node,
                "Delete Clip",
                clips,
                self.is_first_clip(editor, node).then_some(""),
            );
        }
    }

    fn add_track(&mut self, ui: &mut Ui, editor: &mut Editor, shown: &Shown) {
        let Some(tree) = editor.tree() else { return };
        let selected = editor.selection.last().and_then(|&key| tree.get(key));
        let (Some(timeline), Some(node)) =
            (tree.get(shown.node), selected.or(tree.get(shown.node)))
        else {
            return;
        };
        let button = ui.button((Icon::Plus.atom(), "Add Track")).accessible_name("Add Track");
        let button = button.on_hover_text("Animate a property of the selected node");
        let chosen = widgets::chooser_popup(&button, "Search properties", || {
            let own =
                NODE_PROPERTIES.map(|property| Choice::new(property, property).icon(Icon::Node));
            let (types, catalog) = (tree.component_types(node), editor.project.catalog());
            let components = catalog.components.iter().filter(|it| types.contains(&it.name));
            let fields = components.flat_map(|it| {
                it.fields.iter().filter(|field| !field.hidden).map(move |field| (&it.name, field))
            });
            let fields = fields.map(|(name, field)| {
                let path = format!("{name}.{}", field.name);
                Choice::new(&path, &path).icon(ready_nodes::icon_of(name))
            });
            let has_track = |property: &str| {
                let is_it = |track: &Value| {
                    text(track, "property") == property
                        && target(&tree, shown.node, track).is_some_and(|it| it.key == node.key)
                };
                shown.clip.tracks().iter().any(is_it)
            };
            own.into_iter()
                .chain(fields)
                .filter(|it| can_animate(&it.value) && !has_track(&it.value))
                .collect()
        });
        let Some(property) = chosen else { return };
        let Some(path) = tree.path_between(timeline, node) else {
            return editor.error("A track finds its node by name. Give this node, and those above it, names of their own.");
        };
        let mut value = editor.value(node.key, &property);
        if value == Value::Nil {
            let field = super::details::field_of(editor, &property);
            value = Some(default_of(&field))
                .filter(|it| *it != Value::Nil)
                .unwrap_or_else(|| widgets::field::values::blank(&field.schema, &[]));
        }
        let mut clip = shown.clip.clone();
        let track = clip.add_track(&path, &property);
        self.selected = vec![clip.set_key(track, self.time, value)];
        self.write(editor, shown.node, "Add Track", clip);
    }

    /// `prefab` is the one that has the timeline, which can then only be played here.
    pub(super) fn toolbar(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        node: NodeKey,
        shown: Option<&Shown>,
        prefab: Option<&str>,
    ) {
        widgets::toolbar(ui, |ui| {
            let clips = editor.clips(node);
            let names: Vec<_> = clips.entries().iter().map(|(name, _)| name.as_str()).collect();
            let chosen = ui.allocate_ui(egui::vec2(130.0, theme::ROW), |ui| {
                widgets::field::word(
                    ui,
                    "Clip",
                    &self.name,
                    names.is_empty().then_some("No clip"),
                    &names,
                )
            });
            chosen.inner.into_iter().for_each(|name| self.choose_clip(&name));
            if prefab.is_none() {
                self.clip_buttons(ui, editor, node);
            }
            let Some(shown) = shown else { return };
            ui.add_space(12.0);
            let (icon, label) = if self.started.is_some() {
                (Icon::Pause, "Pause Clip")
            } else {
                (Icon::Play, "Play Clip")
            };
            if widgets::icon_button(ui, icon, label).clicked() {
                self.play_or_pause(editor, &shown.clip);
            }
            if ui
                .add_enabled_ui(self.is_posing, |ui| {
                    widgets::icon_button(ui, Icon::Stop, "Stop Clip")
                })
                .inner
                .clicked()
            {
                self.stop();
                self.time = 0.0;
            }
            if prefab.is_none() {
                let (id, rect) = ui.allocate_space(egui::vec2(theme::ROW + 2.0, theme::ROW));
                if self.is_recording {
                    ui.painter().rect_filled(rect, theme::RADIUS, theme::ERROR.gamma_multiply(0.3));
                }
                let button =
                    widgets::icon_at(ui, rect, id, Icon::Record, "Record Keys", theme::ERROR);
                if button.on_hover_text("Record: each change in the scene or the inspector sets a key at the playhead").clicked() {
                    self.seek(self.time);
                    self.is_recording = !self.is_recording;
                }
            }
            ui.add_space(6.0);
            ui.label(
                egui::RichText::new(format!("{:.2} / {:.2} s", self.time, shown.clip.duration()))
                    .monospace()
                    .color(theme::WEAK),
            );
            ui.add_space(12.0);
            match prefab {
                Some(prefab) if ui.button("Edit in Prefab").clicked() => drop(editor.open(prefab)),
                Some(_) => {}
                None => self.add_track(ui, editor, shown),
            }
        });
    }
}
