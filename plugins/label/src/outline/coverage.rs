//! Growing, hollowing and blurring a picture of how much of each texel a glyph covers.

use std::f32::consts::SQRT_2;

use copra::glam::UVec2;

/// Three box blurs come close to a Gaussian one.
pub const BLUR_PASSES: usize = 3;

/// Joins a glyph to the stroke that follows its edge. A thin stroke shares texels with the glyph
/// without covering them, so half of it, the outer, is added.
pub fn add(stroke: &mut [u8], glyph: &[u8]) {
    for (stroke, &glyph) in stroke.iter_mut().zip(glyph) {
        *stroke = glyph.saturating_add(*stroke / 2).max(*stroke);
    }
}

/// A stroke leaves gaps round any part narrower than itself, such as the dot of an `i`. This fills
/// all that is surely within `reach` of the glyph, and leaves the smooth edge to the stroke.
pub fn fill_gaps(stroke: &mut [u8], glyph: &[u8], width: usize, reach: f32) {
    const EDGE: f32 = 1.5;
    if reach <= EDGE {
        return;
    }
    let mut distances: Vec<_> =
        glyph.iter().map(|&level| if level > 0 { 0.0 } else { f32::INFINITY }).collect();
    // Paths of straight and diagonal steps, from above and then from below. They are never too
    // short, and any that wraps round into the next row crosses a margin wider than `reach`.
    for _ in 0..2 {
        for at in width + 1..distances.len() {
            let straight = distances[at - 1].min(distances[at - width]) + 1.0;
            let diagonal = distances[at - width - 1].min(distances[at - width + 1]) + SQRT_2;
            distances[at] = distances[at].min(straight).min(diagonal);
        }
        distances.reverse();
    }
    for (level, &distance) in stroke.iter_mut().zip(&distances) {
        if distance <= reach - EDGE {
            *level = 255;
        }
    }
}

/// Grows a shape that has no path to stroke, such as an emoji's. It needs a margin of `reach`.
pub fn dilate(shape: &[u8], width: usize, reach: f32) -> Vec<u8> {
    // The way from each texel to the nearest solid one, handed on from above and then from below.
    const FAR: [i32; 2] = [1 << 14; 2];
    let squared = |[x, y]: [i32; 2]| x * x + y * y;
    let solid = shape.iter().max().map_or(1, |most| most.div_ceil(2).max(1));
    let mut ways: Vec<_> =
        shape.iter().map(|&level| if level >= solid { [0; 2] } else { FAR }).collect();
    for sign in [1, -1] {
        let mut offer = |at: usize, [x, y]: [i32; 2]| {
            let [to_x, to_y] =
                ways[at.wrapping_add_signed(x as isize + y as isize * width as isize)];
            let way = [to_x + sign * x, to_y + sign * y];
            if squared(way) < squared(ways[at]) {
                ways[at] = way;
            }
        };
        for row in (width..shape.len()).step_by(width) {
            for at in row + 1..row + width - 1 {
                [[-1, 0], [-1, -1], [0, -1], [1, -1]].into_iter().for_each(|step| offer(at, step));
            }
            (row + 1..row + width - 1).rev().for_each(|at| offer(at, [1, 0]));
        }
        ways.reverse();
    }
    let grown = |way| ((reach + 1.0 - (squared(way) as f32).sqrt()).min(1.0) * 255.0) as u8;
    ways.into_iter().zip(shape).map(|(way, &level)| level.max(grown(way))).collect()
}

/// Marks what lies well inside a glyph.
pub fn interior(glyph: &[u8], width: usize) -> Vec<u8> {
    let mut inside = vec![0; glyph.len()];
    for at in width + 1..glyph.len().saturating_sub(width + 1) {
        let solid = |row: usize| glyph[row - 1..=row + 1] == [255; 3];
        if glyph[at] == 255 && solid(at - width) && solid(at) && solid(at + width) {
            inside[at] = 255;
        }
    }
    inside
}

/// RGBA pixels with a clear margin.
pub fn padded(pixels: &[u8], size: UVec2, margin: u32) -> Vec<u8> {
    let (outer, margin) = ((size + 2 * margin).as_usizevec2(), margin as usize);
    let mut padded = vec![0; outer.element_product() * 4];
    let rows = padded.chunks_exact_mut(outer.x * 4).skip(margin);
    for (row, drawn) in rows.zip(pixels.chunks_exact(size.x as usize * 4).take(size.y as usize)) {
        row[margin * 4..][..drawn.len()].copy_from_slice(drawn);
    }
    padded
}

pub fn blur(image: &mut Vec<u8>, width: usize, radius: usize) {
    let (height, mut spare) = (image.len() / width, vec![0; image.len()]);
    // Each sweep blurs rows and writes them as columns, so two of them blur both ways.
    for (width, height) in [(width, height), (height, width)].repeat(BLUR_PASSES) {
        let window = 2 * radius + 1;
        for (y, row) in image.chunks_exact(width).enumerate() {
            let level = |x: usize| row.get(x).map_or(0, |&level| usize::from(level));
            let mut sum: usize = (0..radius).map(level).sum();
            for x in 0..width {
                sum += level(x + radius);
                spare[x * height + y] = ((sum + radius) / window) as u8;
                sum -= level(x.wrapping_sub(radius));
            }
        }
        std::mem::swap(image, &mut spare);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dot_grows_into_a_disc() {
        let mut dot = vec![0; 15 * 15];
        dot[7 * 15 + 7] = 255;
        let disc = dilate(&dot, 15, 5.0);
        let at = |x: usize, y: usize| disc[(7 + y) * 15 + 7 - x];
        assert_eq!([at(5, 0), at(0, 5), at(3, 4), at(6, 0), at(5, 4)], [255, 255, 255, 0, 0]);
    }

    #[test]
    fn a_blur_spreads_evenly_and_no_further_than_its_reach() {
        let (width, height) = (13, 11);
        let mut image = vec![0; width * height];
        (4..7).for_each(|y| image[y * width + 5..][..3].fill(255));
        blur(&mut image, width, 1);
        assert!(image.iter().eq(image.iter().rev()));
        assert!(image[..width].iter().all(|&level| level == 0) && image[width + 6] > 0);
        let total: i32 = image.iter().map(|&level| i32::from(level)).sum();
        assert!((total - 9 * 255).abs() < 40, "{total}");
    }
}
