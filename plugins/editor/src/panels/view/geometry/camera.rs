//! What part of the scene the view shows.

use copra::Rect;
use copra::glam::{Vec2, vec2};

const LEAST_ZOOM: f32 = 0.005;
const MOST_ZOOM: f32 = 256.0;
/// The points that are left free around what is framed.
const MARGIN: f32 = 28.0;

/// The scene has y up. The screen is in egui's points, and has y down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The point of the scene that is in the middle.
    pub center: Vec2,
    /// Points for each unit of the scene.
    pub zoom: f32,
    /// Where the view is on the screen.
    pub area: Rect,
}

impl Default for Camera {
    fn default() -> Self {
        Self { center: Vec2::ZERO, zoom: 1.0, area: Rect::default() }
    }
}

impl Camera {
    pub fn on_screen(&self, point: Vec2) -> Vec2 {
        self.area.center() + (point - self.center) * vec2(self.zoom, -self.zoom)
    }

    pub fn in_scene(&self, point: Vec2) -> Vec2 {
        self.center + (point - self.area.center()) / vec2(self.zoom, -self.zoom)
    }

    /// The part of the scene that shows.
    pub fn visible(&self) -> Rect {
        Rect::from_center(self.center, self.area.size / self.zoom)
    }

    /// Moves the scene by some points of the screen.
    pub fn pan(&mut self, by: Vec2) {
        self.center -= by / vec2(self.zoom, -self.zoom);
    }

    /// Keeps what is under a point of the screen in its place.
    pub fn zoom_about(&mut self, point: Vec2, zoom: f32) {
        let held = self.in_scene(point);
        self.zoom = zoom.clamp(LEAST_ZOOM, MOST_ZOOM);
        self.center += held - self.in_scene(point);
    }

    /// Shows all of a part of the scene, enlarged by at most `most`. A mere point keeps the zoom.
    pub fn frame(&mut self, part: Rect, most: f32) {
        self.center = part.center();
        if part.size.max_element() > 0.0 {
            let room = (self.area.size - 2.0 * MARGIN).max(Vec2::ONE);
            self.zoom = (room / part.size).min_element().clamp(LEAST_ZOOM, most);
        }
    }

    /// The gap between the grid's lines: `cell`, times as many fours as keep them apart.
    pub fn grid_step(&self, cell: f32) -> f32 {
        let mut steps = std::iter::successors(Some(cell), |step| Some(step * 4.0)).take(16);
        steps.find(|step| step * self.zoom >= 10.0).unwrap_or(f32::MAX)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn camera() -> Camera {
        Camera { center: vec2(100.0, 50.0), zoom: 2.0, area: Rect::new(10.0, 20.0, 456.0, 256.0) }
    }

    #[test]
    fn up_in_the_scene_is_up_on_the_screen() {
        let (camera, point) = (camera(), vec2(110.0, 60.0));
        assert_eq!(camera.on_screen(point), vec2(258.0, 128.0));
        assert_eq!(camera.in_scene(vec2(258.0, 128.0)), point);
    }

    #[test]
    fn zooming_keeps_the_point_under_the_pointer_even_at_its_limit() {
        let (mut camera, pointer) = (camera(), vec2(30.0, 200.0));
        let held = camera.in_scene(pointer);
        for zoom in [5.0, 1e9] {
            camera.zoom_about(pointer, zoom);
            assert!(camera.in_scene(pointer).abs_diff_eq(held, 1e-3));
        }
        assert_eq!(camera.zoom, MOST_ZOOM);
    }

    #[test]
    fn framing_fits_the_tighter_axis_and_a_point_keeps_the_zoom() {
        let mut camera = camera();
        camera.frame(Rect::new(0.0, 0.0, 100.0, 400.0), 8.0);
        assert_eq!((camera.center, camera.zoom), (vec2(50.0, 200.0), 0.5));
        camera.frame(Rect::new(7.0, 7.0, 0.0, 0.0), 8.0);
        assert_eq!((camera.center, camera.zoom), (vec2(7.0, 7.0), 0.5));
    }

    #[test]
    fn the_grid_thins_out_from_afar() {
        let step = |zoom| Camera { zoom, ..camera() }.grid_step(16.0);
        assert_eq!([4.0, 0.5, 0.01].map(step), [16.0, 64.0, 1024.0]);
    }
}
