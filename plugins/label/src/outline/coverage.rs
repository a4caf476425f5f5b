//! Growing, hollowing and blurring a picture of how much of each texel a glyph covers.

use std::f32::consts::SQRT_2;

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
pub fn fill_gaps(
    stroke: &mut [u8],
    glyph: &[u8],
    distances: &mut Vec<f32>,
    width: usize,
    reach: f32,
) {
    const EDGE: f32 = 1.5;
    if reach <= EDGE {
        return;
    }
    distances.clear();
    distances.extend(glyph.iter().map(|&level| if level > 0 { 0.0 } else { f32::INFINITY }));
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
    for (level, &distance) in stroke.iter_mut().zip(&*distances) {
        if distance <= reach - EDGE {
            *level = 255;
        }
    }
}

/// Clears what lies well inside the glyph, where an outline would show through fading text.
pub fn hollow(grown: &mut [u8], glyph: &[u8], width: usize) {
    for at in width + 1..glyph.len() - width - 1 {
        let solid = |row: usize| glyph[row - 1..=row + 1] == [255; 3];
        if glyph[at] == 255 && solid(at - width) && solid(at) && solid(at + width) {
            grown[at] = 0;
        }
    }
}

pub fn blur(image: &mut Vec<u8>, spare: &mut Vec<u8>, width: usize, radius: usize) {
    let height = image.len() / width;
    spare.resize(image.len(), 0);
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
        std::mem::swap(image, spare);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_blur_spreads_evenly_and_no_further_than_its_reach() {
        let (width, height) = (13, 11);
        let mut image = vec![0; width * height];
        (4..7).for_each(|y| image[y * width + 5..][..3].fill(255));
        blur(&mut image, &mut Vec::new(), width, 1);
        assert!(image.iter().eq(image.iter().rev()));
        assert!(image[..width].iter().all(|&level| level == 0) && image[width + 6] > 0);
        let total: i32 = image.iter().map(|&level| i32::from(level)).sum();
        assert!((total - 9 * 255).abs() < 40, "{total}");
    }
}
