//! Panning, zooming and framing, for each open document.

use copra::Rect;
use copra::glam::Vec2;
use egui::{CursorIcon, Event, Key, MouseWheelUnit, PointerButton, Response, Ui};

use super::geometry::{Camera, bounds_of, union};
use super::pen::point;
use super::scene::Scene;

/// How far framing enlarges a small thing.
const MOST_ENLARGED: f32 = 4.0;

#[derive(Clone, Copy, Default)]
pub struct Navigation {
    pub camera: Camera,
    /// Until the user has moved the camera, it keeps the scene framed as the panel changes size.
    pub is_steered: bool,
    /// The size of the view and the part of the scene for which it was last framed.
    framed: Option<(Vec2, Option<Rect>)>,
}

/// Whether the main button pans, and does not select.
pub fn is_space_held(ui: &Ui) -> bool {
    ui.input(|input| input.key_down(Key::Space)) && !ui.ctx().text_edit_focused()
}

/// What the screen shows of a scene, along with its design size.
fn screen_area(scene: Scene<'_>) -> Option<Rect> {
    union([scene.design()?, scene.editor.stage.screen()?.visible])
}

impl Navigation {
    pub fn frame_scene(&mut self, scene: Scene<'_>) {
        let screen = screen_area(scene);
        match screen {
            Some(area) => self.camera.frame(area, 16.0),
            None => {
                let parts = scene
                    .nodes()
                    .iter()
                    .map(|node| scene.own_bounds(node).unwrap_or(scene.bounds(node)));
                let all = union(parts).unwrap_or_default();
                self.camera.frame(all.grow(all.size.max_element() / 4.0), MOST_ENLARGED);
            }
        }
        (self.is_steered, self.framed) = (false, Some((self.camera.area.size, screen)));
    }

    pub fn keep_framed(&mut self, scene: Scene<'_>) {
        let wanted = (self.camera.area.size, screen_area(scene));
        if !self.is_steered && self.framed != Some(wanted) && scene.editor.stage.is_current() {
            self.frame_scene(scene);
        }
    }

    pub fn frame_selection(&mut self, scene: Scene<'_>) {
        // For a camera, that is what it sees.
        let bounds = |node| {
            scene.camera_frame(node).and_then(bounds_of).unwrap_or_else(|| scene.bounds(node))
        };
        let Some(bounds) = union(scene.selected().map(bounds)) else {
            return self.frame_scene(scene);
        };
        self.camera.frame(
            bounds.grow(bounds.size.max_element() / 4.0),
            MOST_ENLARGED.max(self.camera.zoom),
        );
        self.is_steered = true;
    }

    pub fn zoom_to(&mut self, zoom: f32) {
        self.camera.zoom_about(self.camera.area.center(), zoom);
        self.is_steered = true;
    }

    /// Follows the wheel, and drags with the middle or right button or with Space.
    pub fn steer(&mut self, ui: &Ui, response: &Response, may_pan: bool) {
        let before = self.camera;
        let with_space = may_pan && is_space_held(ui);
        if [PointerButton::Middle, PointerButton::Secondary]
            .iter()
            .any(|it| response.dragged_by(*it))
            || with_space && response.dragged()
        {
            self.camera.pan(point(response.drag_delta().to_pos2()));
            ui.set_cursor_icon(CursorIcon::Grabbing);
        } else if with_space && response.hovered() {
            ui.set_cursor_icon(CursorIcon::Grab);
        }
        if let Some(pointer) = response.hover_pos() {
            ui.input(|input| {
                input.events.iter().for_each(|event| self.turn_wheel(event, point(pointer)))
            });
        }
        self.is_steered |= self.camera != before;
    }

    fn turn_wheel(&mut self, event: &Event, pointer: Vec2) {
        let Event::MouseWheel { unit, delta, modifiers, .. } = event else { return };
        let lines = if *unit == MouseWheelUnit::Point { *delta / 40.0 } else { *delta };
        // A touchpad scrolls both ways at once.
        if modifiers.shift || lines.x.abs() > lines.y.abs() {
            self.camera.pan(40.0 * point(lines.to_pos2()));
        } else {
            self.camera.zoom_about(pointer, self.camera.zoom * (lines.y / 4.0).exp2());
        }
    }
}
