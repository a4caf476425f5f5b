//! Growing, hollowing and blurring a picture of how much of each texel a glyph covers.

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
    // The lengths of a straight and a diagonal step. Paths of those are never too short.
    const STRAIGHT: i16 = 12;
    const DIAGONAL: i16 = 17;
    const FAR: i16 = i16::MAX - DIAGONAL;
    let mut distances: Vec<_> =
        glyph.iter().map(|&level| if level > 0 { 0 } else { FAR }).collect();
    let mut before = vec![FAR; width];
    // From above, and then from below. A glyph's border is clear.
    for _ in 0..2 {
        for start in (width..distances.len()).step_by(width) {
            let (above, row) = distances[start - width..start + width].split_at_mut(width);
            let neighbours = above.iter().zip(&above[1..]).zip(&above[2..]);
            for (distance, ((&left, &middle), &right)) in row[1..].iter_mut().zip(neighbours) {
                *distance = (*distance).min(middle + STRAIGHT).min(left.min(right) + DIAGONAL);
            }
            // From the left, in strides that double, since a loop of single steps is not vectorised.
            for stride in
                (0..12).map(|power| 1 << power).take_while(|&it| it < width && it as f32 <= reach)
            {
                before.copy_from_slice(row);
                for (distance, &left) in row[stride..].iter_mut().zip(&before) {
                    *distance = left.saturating_add(stride as i16 * STRAIGHT).min(*distance);
                }
            }
        }
        distances.reverse();
    }
    let furthest = ((reach - EDGE) * f32::from(STRAIGHT)) as i16;
    for (level, &distance) in stroke.iter_mut().zip(&distances) {
        *level |= if distance <= furthest { 255 } else { 0 };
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

pub fn blur(image: &mut [u8], width: usize, radius: usize) {
    let window = 2 * radius + 1;
    // A multiplication is far quicker than a division, and exact for a window of up to 256.
    let reciprocal = (1_u32 << 24).div_ceil(window as u32);
    let mean = |sum: u32| (((sum + radius as u32) * reciprocal) >> 24) as u8;
    // The picture after a pass along its rows, with clear rows above and below it.
    let mut across = vec![0; image.len() + window * width];
    // The sum of a row up to each texel, with clear texels on both sides.
    let (mut totals, mut sums) = (vec![0_u32; width + window], vec![0_u32; width]);
    for _ in 0..BLUR_PASSES {
        let blurred_rows = across.chunks_exact_mut(width).skip(radius + 1);
        for (row, blurred) in image.chunks_exact(width).zip(blurred_rows) {
            let mut total = 0;
            for (sum, &level) in totals[radius + 1..].iter_mut().zip(row) {
                total += u32::from(level);
                *sum = total;
            }
            totals[radius + 1 + width..].fill(total);
            for ((level, &before), &after) in blurred.iter_mut().zip(&totals).zip(&totals[window..])
            {
                *level = mean(after - before);
            }
        }
        let rows = || across.chunks_exact(width);
        sums.fill(0);
        for row in rows().take(window) {
            sums.iter_mut().zip(row).for_each(|(sum, &level)| *sum += u32::from(level));
        }
        for ((row, old), new) in image.chunks_exact_mut(width).zip(rows()).zip(rows().skip(window))
        {
            for (((level, sum), &old), &new) in row.iter_mut().zip(&mut sums).zip(old).zip(new) {
                *sum = *sum + u32::from(new) - u32::from(old);
                *level = mean(*sum);
            }
        }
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
    fn gaps_are_filled_no_further_than_the_stroke_reaches() {
        let (mut dot, mut stroke) = (vec![0; 17 * 17], vec![0; 17 * 17]);
        dot[8 * 17 + 8] = 1;
        fill_gaps(&mut stroke, &dot, 17, 6.5);
        let at = |x: usize, y: usize| stroke[(8 + y) * 17 + 8 - x];
        assert_eq!([at(5, 0), at(0, 5), at(3, 3), at(6, 0), at(4, 4)], [255, 255, 255, 0, 0]);
        assert!(stroke.iter().eq(stroke.iter().rev()));
    }

    #[test]
    fn a_blur_leaves_the_inside_of_any_even_area_as_it_is() {
        for (radius, level) in [(1, 255), (7, 1), (20, 254)] {
            let side = 6 * radius + 1;
            let mut image = vec![level; side * side];
            blur(&mut image, side, radius);
            assert_eq!(image[side * side / 2], level);
        }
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
