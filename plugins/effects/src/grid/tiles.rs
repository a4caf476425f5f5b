//! Effects that move, shrink or drop whole cells.

use copra::glam::uvec2;
use copra::prelude::*;
use copra::standard::effects::GridEffect;

use super::Moment;
use crate::capture::Capture;
use crate::noise;

/// The part of `progress` in which one cell shrinks away.
const SHRINKING: f32 = 0.3;

pub fn draw(canvas: &mut Canvas, capture: &Capture, moment: &Moment) {
    let Moment { area, cells, progress, .. } = *moment;
    canvas.quads((0..cells.x * cells.y).filter_map(|index| {
        let corner = uvec2(index % cells.x, index / cells.x);
        let [min, max] = [corner, corner + 1].map(|corner| corner.as_vec2() / cells.as_vec2());
        let cell = Rect::from_corners(area.origin + min * area.size, area.origin + max * area.size);
        let place = match moment.effect {
            GridEffect::Shaky { range, .. } => {
                Rect { origin: cell.origin + moment.jolt(index) * range, ..cell }
            }
            GridEffect::FadeTiles { direction } => {
                let along = (min.midpoint(max) - 0.5).dot(direction);
                let start = (0.5 + along / direction.abs().element_sum()) * (1.0 - SHRINKING);
                let left = 1.0 - (progress - start) / SHRINKING;
                if left <= 0.0 {
                    return None;
                }
                if left < 1.0 { Rect::from_center(cell.center(), cell.size * left) } else { cell }
            }
            _ => (noise::scatter(moment.seed, index).x / 2.0 + 0.5 >= progress).then_some(cell)?,
        };
        Some(capture.quad(cell, place))
    }));
}
