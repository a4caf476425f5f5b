//! The page turn: the picture rolls round a cylinder that travels across it.

use std::f32::consts::PI;

use copra::draw::{Convex, Vertex};
use copra::prelude::*;

use crate::capture::Capture;

/// How many strips make up the curl.
const STRIPS: u32 = 32;
/// How bright the page is where it stands on edge, and on its back.
const EDGE_LIGHT: f32 = 0.5;
const BACK_LIGHT: f32 = 0.8;

/// `direction` is of length 1, and `progress` from 0 to 1.
pub fn draw(canvas: &mut Canvas, capture: &Capture, direction: Vec2, radius: f32, progress: f32) {
    let area = capture.area;
    if progress >= 1.0 {
        return;
    }
    let page = Convex::new(area.corners().map(|corner| (corner, capture.uv(corner))));
    // The fold starts at the farthest corner and ends where the curl has cleared the opposite one.
    let across = area.size.dot(direction.abs());
    let fold = area.center() + direction * ((across + radius) * progress - across / 2.0);
    let curl = PI * radius;
    let bend = |corner: Vertex| {
        let lifted = (fold - corner.position).dot(direction).max(0.0);
        let angle = lifted.min(curl) / radius;
        let reach = radius * angle.sin() - (lifted - curl).max(0.0);
        let facing = if angle < PI / 2.0 { 1.0 } else { BACK_LIGHT };
        let light = EDGE_LIGHT + (facing - EDGE_LIGHT) * angle.cos().abs();
        let color = Color::BLACK.lerp(Color::WHITE, light);
        Vertex { position: corner.position + direction * (lifted - reach), color, ..corner }
    };

    // From the flat part up round the curl, which is also from back to front.
    let line = |strip: u32| fold - direction * (curl * strip as f32 / STRIPS as f32);
    page.cut(fold, direction).draw(canvas, bend);
    for strip in 0..STRIPS {
        page.cut(line(strip), -direction).cut(line(strip + 1), direction).draw(canvas, bend);
    }
    page.cut(line(STRIPS), -direction).draw(canvas, bend);
}
