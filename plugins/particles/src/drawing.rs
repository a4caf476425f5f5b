//! Putting particles on the canvas, in the cheapest form that shows them rightly.

use copra::draw::{Stamp, Vertex};
use copra::prelude::*;
use copra::standard::particles::ParticleMode;

use crate::swarm::{Look, Placed, Swarm};

pub fn draw(canvas: &mut Canvas, frame: &Frame, swarm: &Swarm, mode: ParticleMode, look: &Look) {
    canvas.texture(&frame.texture);
    if let Some(polygon) = &frame.polygon {
        // Other frames may be packed within this one's rectangle, so only its triangles will do.
        let texture = frame.texture.size().as_vec2();
        let mut mesh = |&Placed { transform, color }: &Placed| {
            let corners = polygon.positions.iter().zip(&polygon.texels).map(|(at, texel)| Vertex {
                position: transform.transform_point2(at / frame.source_size - 0.5),
                uv: texel / texture,
                color,
            });
            canvas.mesh(corners, polygon.indices.iter().copied());
        };
        return swarm.each_placed(mode, look, |batch| batch.iter().for_each(&mut mesh));
    }
    let unit = Rect::from_center(Vec2::ZERO, Vec2::ONE);
    let Some(quad) = frame.quad(Rect::from_size(Vec2::ONE), unit) else { return };
    if swarm.is_aligned(look) {
        swarm.each_batch(mode, look, |batch| {
            canvas.stamps(quad, batch.iter());
        });
    } else if swarm.is_undistorted(look) {
        let stamp = |&Placed { transform, color }: &Placed| Stamp {
            position: transform.translation,
            turn: transform.matrix2.x_axis,
            color,
        };
        swarm.each_placed(mode, look, |batch| {
            canvas.stamps(quad, batch.iter().map(stamp));
        });
    } else {
        let place = |&Placed { transform, color }: &Placed| Quad {
            origin: transform.transform_point2(quad.origin),
            across: transform.transform_vector2(quad.across),
            down: transform.transform_vector2(quad.down),
            ..quad.color(color)
        };
        swarm.each_placed(mode, look, |batch| {
            canvas.quads(batch.iter().map(place));
        });
    }
}
