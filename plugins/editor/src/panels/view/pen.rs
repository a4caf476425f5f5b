//! Draws lines and handles that show on any background.

use std::sync::Arc;

use copra::Rect;
use copra::glam::Vec2;
use egui::emath::GuiRounding;
use egui::{Color32, Galley, Painter, Pos2, Shape, Stroke, StrokeKind};

use super::geometry::Camera;
use crate::theme;

const SHADE: Color32 = Color32::from_black_alpha(110);

pub fn pos(point: Vec2) -> Pos2 {
    Pos2::new(point.x, point.y)
}

pub fn point(pos: Pos2) -> Vec2 {
    Vec2::new(pos.x, pos.y)
}

pub struct Pen<'a> {
    pub painter: &'a Painter,
    pub camera: Camera,
}

impl Pen<'_> {
    /// Where a point of the scene is.
    pub fn pos(&self, point: Vec2) -> Pos2 {
        pos(self.camera.on_screen(point))
    }

    /// Where a box of the scene is.
    pub fn rect(&self, rect: Rect) -> egui::Rect {
        egui::Rect::from_two_pos(self.pos(rect.origin), self.pos(rect.max()))
    }

    /// A line right across the view, at a place on an axis of the scene.
    pub fn across(&self, axis: usize, place: f32, color: Color32) {
        let at =
            self.pos(Vec2::splat(place)).round_to_pixel_center(self.painter.pixels_per_point());
        let (all, stroke) = (self.painter.clip_rect(), Stroke::new(1.0, color));
        match axis {
            0 => self.painter.vline(at.x, all.y_range(), stroke),
            _ => self.painter.hline(all.x_range(), at.y, stroke),
        };
    }

    /// A sharp, thin line between two points of the scene.
    pub fn hairline(&self, ends: [Vec2; 2], color: Color32) {
        let density = self.painter.pixels_per_point();
        let ends = ends.map(|end| self.pos(end).round_to_pixel_center(density));
        self.painter.line_segment(ends, Stroke::new(1.0, color));
    }

    /// A line through points of the scene.
    pub fn line(&self, points: impl IntoIterator<Item = Vec2>, width: f32, color: Color32) {
        self.screen_line(points.into_iter().map(|point| self.pos(point)).collect(), width, color);
    }

    pub fn screen_line(&self, mut points: Vec<Pos2>, width: f32, color: Color32) {
        let is_closed = points.len() > 3 && points[0].distance(points[points.len() - 1]) < 0.01;
        points.truncate(points.len() - usize::from(is_closed));
        points.dedup();
        if points.len() < 2 || !points.iter().all(|point| point.is_finite()) {
            return;
        }
        let shape = if is_closed { Shape::closed_line } else { Shape::line };
        let shade = SHADE.gamma_multiply(f32::from(color.a()) / 255.0);
        self.painter.add(shape(points.clone(), Stroke::new(width + 1.5, shade)));
        self.painter.add(shape(points, Stroke::new(width, color)));
    }

    pub fn square(&self, at: Pos2, side: f32, fill: Color32, edge: Color32) {
        let rect = egui::Rect::from_center_size(at, egui::Vec2::splat(side));
        self.painter.rect_filled(rect.expand(1.0), 2, SHADE);
        self.painter.rect(rect, 1, fill, Stroke::new(1.5, edge), StrokeKind::Inside);
    }

    pub fn dot(&self, at: Pos2, radius: f32, fill: Color32, edge: Color32) {
        self.painter.circle_stroke(at, radius, Stroke::new(2.5, SHADE));
        self.painter.circle(at, radius, fill, Stroke::new(1.5, edge));
    }

    pub fn cross(&self, at: Pos2, arm: f32, color: Color32) {
        for way in [egui::Vec2::X, egui::Vec2::Y] {
            self.screen_line(vec![at - way * arm, at + way * arm], 1.0, color);
        }
    }

    /// The outline of a box of the scene.
    pub fn outline(&self, corners: [Vec2; 4], width: f32, color: Color32) {
        self.line(corners.into_iter().chain([corners[0]]), width, color);
    }

    /// A text on a dark box.
    pub fn label(&self, corner: Pos2, text: String, color: Color32) {
        self.boxed(corner, self.painter.layout_no_wrap(text, theme::small(), color));
    }

    /// A label that ends at its upper right corner.
    pub fn label_before(&self, corner: Pos2, text: String, color: Color32) {
        let galley = self.painter.layout_no_wrap(text, theme::small(), color);
        self.boxed(corner - egui::vec2(galley.size().x, 0.0), galley);
    }

    /// A label beside the pointer, inside the view.
    pub fn tag(&self, pointer: Pos2, text: String) {
        let galley = self.painter.layout_no_wrap(text, theme::small(), theme::STRONG);
        let room = self.painter.clip_rect().shrink(8.0);
        self.boxed(
            (pointer + egui::vec2(20.0, 20.0)).min(room.max - galley.size()).max(room.min),
            galley,
        );
    }

    fn boxed(&self, corner: Pos2, galley: Arc<Galley>) {
        let rect = egui::Rect::from_min_size(corner, galley.size()).expand2(egui::vec2(5.0, 2.0));
        self.painter.rect_filled(rect, theme::RADIUS, theme::BACKGROUND.gamma_multiply(0.85));
        self.painter.galley(corner, galley, theme::STRONG);
    }
}
