//! The scene view: the stage's picture, and the tools that act on it.

mod arranging;
mod backdrop;
mod changes;
mod dropping;
mod figures;
mod geometry;
mod gesture;
mod gizmos;
mod grips;
mod navigation;
mod overlay;
mod pen;
mod picking;
mod scene;
mod settings;
mod toolbar;
mod values;

use std::collections::HashMap;

use arranging::Arrangement;
use backdrop::Backdrop;
use copra::glam::{UVec2, Vec2};
use copra::{Context as _, Cx, Rect, Result};
use copra_editor_model::{DocumentId, Kind, Node, NodeKey};
use egui::emath::GuiRounding;
use egui::{Key, Response, Role, Sense, Ui, WidgetInfo};
use figures::Figures;
use gesture::{Context, Gesture, Pointer};
use grips::{Grabbed, Spot};
use navigation::Navigation;
use pen::{Pen, point, pos};
use scene::Scene;
use serde_json::{Value as Json, json};
use settings::{SCREENS, Settings, Tool};
use toolbar::Action;

use crate::commands::Commands;
use crate::editor::{DraggedAsset, Editor, PanelId};
use crate::icons::Icon;
use crate::panel::Panel;
use crate::stage::{Cameras, Status, View};
use crate::{theme, widgets};

/// The seconds within which a second press is a double click, and a second nudge joins the first.
const DOUBLE_CLICK: f64 = 0.35;
const NUDGE_PAUSE: f64 = 1.0;

#[derive(Default)]
pub struct ViewPanel {
    settings: Settings,
    /// As they are in the preferences, once those have been read.
    saved: Option<Settings>,
    document: Option<DocumentId>,
    navigation: Navigation,
    /// Those of the other tabs.
    navigations: HashMap<DocumentId, Navigation>,
    backdrop: Backdrop,
    figures: Figures,
    gesture: Option<Gesture>,
    /// Where the pointer is in the scene, while it is over the view.
    pointer: Option<Vec2>,
    /// When and where on the screen the main button was last pressed.
    last_press: Option<(f64, Vec2)>,
    /// When the last nudge was, its gesture, and what it moved.
    last_nudge: Option<(f64, u64, Vec<NodeKey>)>,
}

/// Whether a selected node, or one inside it, has particles to preview.
fn has_particles(editor: &Editor) -> bool {
    let Some(tree) = editor.tree() else { return false };
    let selected = editor.selection.iter().rev().filter_map(|key| tree.get(*key));
    let mut nodes = selected.flat_map(|node| tree.subtree(node)).take(64);
    nodes.any(|node| tree.component_types(node).iter().any(|name| name == "particles"))
}

impl ViewPanel {
    fn context(&self) -> Context<'_> {
        Context { figures: &self.figures, camera: self.navigation.camera, settings: self.settings }
    }

    fn act(&mut self, editor: &mut Editor, action: Action) {
        let scene = Scene::new(editor, &self.figures, self.navigation.camera);
        match (action, scene) {
            (Action::Zoom(zoom), _) => self.navigation.zoom_to(zoom),
            (Action::FrameSelection, Some(scene)) => self.navigation.frame_selection(scene),
            (Action::FrameScene, Some(scene)) => self.navigation.frame_scene(scene),
            (Action::Arrange(arrangement), _) => arrangement.apply(editor, self.context(), None),
            (_, None) => {}
        }
    }

    /// What can be grabbed, and the box around several nodes.
    fn spots(&self, scene: Scene<'_>) -> (Vec<Spot>, Option<Rect>) {
        if !scene.editor.can_edit_nodes() {
            return (Vec::new(), None);
        } else if self.settings.tool == Tool::Handles {
            return (grips::of_components(scene), None);
        }
        let nodes: Vec<&Node> = scene.movable();
        let Some(mut frame) = scene.frame(&nodes) else { return (Vec::new(), None) };
        frame.pivot = self.gesture.as_ref().and_then(Gesture::held_pivot).unwrap_or(frame.pivot);
        let main = if self.settings.tool == Tool::Anchor {
            scene.frame(&nodes[nodes.len() - 1..])
        } else {
            None
        };
        let spots =
            grips::of_tool(self.settings.tool, &frame, &main.unwrap_or(frame), scene.camera);
        (spots, (nodes.len() > 1).then_some(frame.bounds))
    }

    fn follow_pointer(
        &mut self,
        ui: &Ui,
        response: &Response,
        editor: &mut Editor,
        grabbed: Option<Grabbed>,
    ) {
        let camera = self.navigation.camera;
        let (place, is_pressed, is_down, modifiers) = ui.input(|it| {
            (
                it.pointer.latest_pos(),
                it.pointer.primary_pressed(),
                it.pointer.primary_down(),
                it.modifiers,
            )
        });
        let place = place.map(point).or(self.last_press.map(|it| it.1)).unwrap_or_default();
        let pointer = Pointer { at: camera.in_scene(place), modifiers, is_down };
        self.pointer = response.contains_pointer().then_some(pointer.at);
        if ui.input(|input| input.key_pressed(Key::Escape)) {
            self.gesture.take().into_iter().for_each(|gesture| gesture.cancel(editor));
        } else if is_pressed
            && response.is_pointer_button_down_on()
            && !navigation::is_space_held(ui)
        {
            let last = self.last_press.replace((editor.now, place));
            let is_double = last.is_some_and(|(time, at)| {
                editor.now - time < DOUBLE_CLICK && at.distance(place) < 5.0
            });
            self.gesture = Gesture::begin(editor, pointer, grabbed, is_double);
        } else if let Some(grabbed) = grabbed.filter(|_| response.secondary_clicked()) {
            gesture::remove_point(editor, self.context(), &grabbed);
        }
        if let Some(gesture) = self.gesture.take() {
            self.gesture = gesture.advance(editor, self.context(), pointer);
            if self.gesture.is_none() {
                ui.request_repaint();
            }
        }
    }

    fn nudge(&mut self, ui: &Ui, editor: &mut Editor) {
        let is_elsewhere = ui.ctx().text_edit_focused()
            || egui::Popup::is_any_open(ui.ctx())
            || ui.memory(|it| it.top_modal_layer().is_some());
        if editor.active_panel != PanelId::View
            || is_elsewhere
            || self.gesture.is_some()
            || !editor.can_edit_nodes()
        {
            return;
        }
        let ways = [
            (Key::ArrowLeft, Vec2::NEG_X),
            (Key::ArrowRight, Vec2::X),
            (Key::ArrowDown, Vec2::NEG_Y),
            (Key::ArrowUp, Vec2::Y),
        ];
        let (way, is_far) = ui.input(|it| {
            (
                ways.map(|(key, way)| way * it.num_presses(key) as f32).iter().sum::<Vec2>(),
                it.modifiers.shift,
            )
        });
        if way == Vec2::ZERO {
            return;
        }
        // Otherwise the key would also take the focus to another widget.
        ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
        let step = if self.settings.snaps_to_grid { self.settings.cell() } else { 1.0 };
        let last = self.last_nudge.take().filter(|(time, _, nodes)| {
            editor.now - time < NUDGE_PAUSE && *nodes == editor.selection
        });
        let gesture = last.map_or_else(|| editor.new_gesture(), |last| last.1);
        self.last_nudge = Some((editor.now, gesture, editor.selection.clone()));
        let by = way * step * if is_far { 10.0 } else { 1.0 };
        Arrangement::Nudge(by).apply(editor, self.context(), Some(gesture));
    }

    fn take_drop(&self, pen: &Pen<'_>, response: &Response, editor: &mut Editor) {
        let Some(at) = self.pointer.map(|at| dropping::landing(editor, self.context(), at)) else {
            return;
        };
        if let Some(asset) = response.dnd_release_payload::<DraggedAsset>() {
            dropping::drop_asset(editor, self.context(), &asset, at);
            editor.active_panel = PanelId::View;
        } else if response.dnd_hover_payload::<DraggedAsset>().is_some() {
            (0..2).for_each(|axis| pen.across(axis, at[axis], theme::ACCENT.gamma_multiply(0.6)));
            pen.dot(pen.pos(at), 4.0, theme::STRONG, theme::ACCENT);
        }
    }

    /// Draws the gizmos, and gives what the pointer is on.
    fn show_gizmos(
        &self,
        ui: &Ui,
        pen: &Pen<'_>,
        response: &Response,
        scene: Scene<'_>,
    ) -> Option<Grabbed> {
        if self.settings.shows_outlines {
            overlay::unselected(pen, scene);
        }
        if !self.settings.looks_through_cameras {
            overlay::cameras(pen, scene, self.settings.shows_outlines);
        }
        let play = &scene.editor.play;
        overlay::path(pen, scene, play.recorded_path().unwrap_or_default(), theme::WEAK);
        overlay::path(pen, scene, play.predicted_path().unwrap_or_default(), theme::WARNING);
        overlay::selected(pen, scene);
        let (spots, group) = self.spots(scene);
        group.into_iter().for_each(|bounds| overlay::group(pen, bounds));
        let hovered =
            response.hover_pos().and_then(|pointer| grips::spot_at(&spots, point(pointer)));
        let hovered =
            hovered.map(|at| &spots[at].grabbed).filter(|_| !navigation::is_space_held(ui));
        let lit = self.gesture.as_ref().map_or(hovered, |gesture| gesture.grabbed.as_ref());
        for (place, spot) in spots.iter().enumerate().rev() {
            overlay::spot(pen, spot, lit == Some(&spot.grabbed));
            if lit == Some(&spot.grabbed) {
                ui.set_cursor_icon(spot.cursor);
            }
            let rect = egui::Rect::from_center_size(pos(spot.at), egui::Vec2::splat(8.0));
            let named = ui.interact(rect, response.id.with(place), Sense::hover());
            named.widget_info(|| WidgetInfo::labeled(Role::Button, true, &spot.label));
        }
        hovered.cloned()
    }

    fn show_scene(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let density = ui.pixels_per_point();
        let rect = ui.available_rect_before_wrap().round_to_pixels(density);
        let response = ui.allocate_rect(rect, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Viewport"));
        self.navigation.camera.area = Rect::from_corners(point(rect.min), point(rect.max));
        self.navigation.steer(ui, &response, self.gesture.is_none());
        if let Some(scene) = Scene::new(editor, &self.figures, self.navigation.camera) {
            self.navigation.keep_framed(scene);
        }
        let (camera, painter) = (self.navigation.camera, ui.painter_at(rect));
        let pixels = (camera.area.size * density).round().as_uvec2().max(UVec2::ONE);
        let screen = SCREENS[self.settings.screen].1;
        let cameras = match self.settings.looks_through_cameras {
            true if self.gesture.is_some() => Cameras::Held,
            true => Cameras::On,
            false => Cameras::Off,
        };
        editor.stage.set_view(View {
            center: camera.center,
            zoom: camera.zoom * density,
            pixels,
            screen,
            cameras,
        });

        let pen = Pen { painter: &painter, camera };
        self.backdrop.paint(&pen, editor);
        let scene = Scene::new(editor, &self.figures, camera);
        if self.settings.shows_grid || self.settings.snaps_to_grid {
            backdrop::grid(&pen, self.settings, scene.map(|it| it.cameras()).unwrap_or_default());
        }
        match editor.document().is_some_and(|it| it.kind() == Kind::Prefab) {
            true => backdrop::axes(&pen),
            false => backdrop::frames(&pen, editor, self.settings),
        }
        let grabbed = scene.and_then(|scene| self.show_gizmos(ui, &pen, &response, scene));
        self.follow_pointer(ui, &response, editor, grabbed);
        if let Some(gesture) = &self.gesture {
            overlay::gesture(&pen, gesture, ui.input(|input| input.pointer.latest_pos()));
        }
        self.nudge(ui, editor);
        self.take_drop(&pen, &response, editor);
    }

    /// `view`: moves the camera if asked to, and says where it is.
    fn answer(&mut self, request: &Json) -> Result<Json> {
        if let Some(center) = request.get("center") {
            let center = serde_json::from_value(center.clone()).ok().map(Vec2::from_array);
            self.navigation.camera.center =
                center.filter(|it| it.is_finite()).context("\"center\" must be [x, y]")?;
            self.navigation.is_steered = true;
        }
        if let Some(zoom) = request.get("zoom") {
            self.navigation.zoom_to(zoom.as_f64().context("\"zoom\" must be a number")? as f32);
        }
        let camera = self.navigation.camera;
        Ok(
            json!({ "center": camera.center.to_array(), "zoom": camera.zoom, "rect": camera.area.to_array() }),
        )
    }
}

impl Panel for ViewPanel {
    fn update(&mut self, cx: &Cx, ctx: &egui::Context, editor: &mut Editor) {
        match self.saved {
            None => self.settings = editor.preferences.get(Settings::KEY).unwrap_or_default(),
            Some(saved) if saved != self.settings => {
                editor.preferences.set(Settings::KEY, self.settings)
            }
            Some(_) => {}
        }
        self.saved = Some(self.settings);
        if self.document != editor.document_id() {
            self.navigations.extend(self.document.map(|id| (id, self.navigation)));
            self.navigations.retain(|id, _| editor.project.document(*id).is_some());
            self.document = editor.document_id();
            self.navigation =
                self.document.and_then(|id| self.navigations.remove(&id)).unwrap_or_default();
        }
        let is_shown = editor.is_shown(PanelId::View);
        if !is_shown {
            self.pointer = None;
            self.gesture.take().into_iter().for_each(|gesture| gesture.cancel(editor));
        }
        editor.stage.set_animating(is_shown && (self.settings.animates || has_particles(editor)));
        let uploaded = self.backdrop.upload(cx, editor);
        editor.report(uploaded);
        if !self.figures.refresh(editor) {
            ctx.request_repaint();
        }
    }

    fn commands(&mut self, commands: &mut Commands, editor: &mut Editor) {
        if let Some(action) =
            toolbar::commands(commands, editor, &mut self.settings, self.navigation.camera.zoom)
        {
            self.act(editor, action);
        }
    }

    fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        if editor.tree().is_none() {
            return widgets::empty_state(ui, Icon::Scene, "Open a scene or a prefab from Assets.");
        }
        if let Status::Failed(why) = editor.stage.status() {
            widgets::empty_state(ui, Icon::Warning, &format!("The scene cannot be shown: {why}"));
            if ui.vertical_centered(|ui| ui.button("Try Again")).inner.clicked() {
                editor.stage.restart();
            }
            return;
        }
        let zoom = self.navigation.camera.zoom;
        ui.spacing_mut().item_spacing.y = 0.0;
        if let Some(action) = toolbar::show(ui, editor, &mut self.settings, zoom) {
            self.act(editor, action);
        }
        self.show_scene(ui, editor);
        if self.navigation.camera.zoom != zoom {
            ui.request_repaint();
        }
    }

    fn status(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let Some(pointer) = self.pointer else { return };
        let cameras = self.context().scene(editor).map(|it| it.cameras()).unwrap_or_default();
        let Vec2 { x, y } = cameras.inverse().transform_point2(pointer);
        let digits = usize::from(self.navigation.camera.zoom > 12.0);
        ui.weak(format!("{x:.digits$}, {y:.digits$}"));
        let has_handles =
            editor.selection.last().is_some_and(|key| !self.figures.of(*key).is_empty());
        ui.weak(match self.settings.tool {
            _ if editor.selection.is_empty() => {
                "Drag to select. The wheel zooms, and the right button pans."
            }
            Tool::Handles if has_handles => {
                "Drag a hollow dot to add a point, and right-click a point to remove it."
            }
            Tool::Handles => "This node's components have no handles.",
            Tool::Move if has_handles => {
                "Shift keeps to an axis, and Ctrl does not snap. Q shows the components' handles."
            }
            Tool::Move => {
                "Shift keeps to an axis, and Ctrl does not snap. Alt-click picks what lies beneath."
            }
            Tool::Rotate | Tool::Scale => "Shift goes in steps.",
            Tool::Size => "Shift keeps the proportions, and Alt keeps the middle.",
            Tool::Anchor => "Shift keeps to the corners, the edges and the middle.",
        });
    }

    fn request(&mut self, _: &mut Editor, name: &str, request: &Json) -> Option<Result<Json>> {
        (name == "view").then(|| self.answer(request))
    }
}
