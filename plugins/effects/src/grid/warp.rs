//! Effects that bend the picture without tearing it.
//!
//! The mesh stays regular and its texture coordinates move. So it never folds over, it always fills
//! its area, and it is as fine in a lens's middle as anywhere.

use std::f32::consts::TAU;

use copra::draw::Vertex;
use copra::glam::uvec2;
use copra::prelude::*;
use copra::standard::effects::GridEffect;

use super::Moment;
use crate::capture::Capture;
use crate::noise;

pub fn draw(canvas: &mut Canvas, capture: &Capture, moment: &Moment) {
    let Moment { area, cells, .. } = *moment;
    if moment.amplitude == 0.0 {
        canvas.quad(capture.quad(area, area));
        return;
    }
    let stride = cells.x + 1;
    let vertices = (0..stride * (cells.y + 1)).map(|index| {
        let fraction = uvec2(index % stride, index / stride).as_vec2() / cells.as_vec2();
        let position = area.origin + area.size * fraction;
        Vertex { position, uv: capture.uv(source(moment, position, index)), color: Color::WHITE }
    });
    let corners = (0..cells.y).flat_map(|row| row * stride..row * stride + cells.x);
    let square = [0, 1, stride + 1, 0, stride + 1, stride];
    canvas.mesh(vertices, corners.flat_map(|corner| square.map(|offset| corner + offset)));
}

/// The point of the picture that shows at `point`, which is the mesh's vertex `index`.
fn source(moment: &Moment, point: Vec2, index: u32) -> Vec2 {
    let Moment { area, amplitude, .. } = *moment;
    let wave = |crests: f32| ((crests - moment.phase.fract() as f32) * TAU).sin();
    // From an effect's middle to the point, and how near that is: 1 there, 0 at the radius.
    let about = |center: Vec2, radius: f32| {
        let offset = point - area.origin - center * area.size;
        (offset, if offset.length() < radius { 1.0 - offset.length() / radius } else { 0.0 })
    };
    match moment.effect {
        GridEffect::Waves { height, length, .. } => {
            point - amplitude * height * vec2(wave(point.y / length), wave(point.x / length))
        }
        GridEffect::Ripple { center, radius, height, length, .. } => {
            let (offset, near) = about(center, radius);
            // It builds up over the first half ring, or the middle would turn inside out.
            let strength = near * (2.0 * offset.length() / length).min(1.0) * amplitude * height;
            point - offset.normalize_or_zero() * strength * wave(offset.length() / length)
        }
        GridEffect::Lens { center, radius, zoom } => {
            let (offset, near) = about(center, radius);
            let zoom = (1.0 + (zoom - 1.0) * amplitude).max(0.01);
            point + offset * (zoom.recip() - 1.0) * near * (2.0 - near)
        }
        GridEffect::Twirl { center, radius, angle } => {
            let (offset, near) = about(center, radius);
            let turn = Vec2::from_angle((angle * amplitude * near * near).to_radians());
            point - offset + turn.rotate(offset)
        }
        GridEffect::Shaky { range, .. } => point - moment.jolt(index) * range,
        _ => point,
    }
}

impl Moment {
    /// Which way a vertex or a cell is thrown just now, from -`amplitude` to `amplitude`.
    pub fn jolt(&self, index: u32) -> Vec2 {
        self.amplitude * noise::scatter(self.seed.wrapping_add(self.phase as u64 as u32), index)
    }
}
