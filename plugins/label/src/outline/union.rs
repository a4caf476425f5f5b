//! Joining the silhouettes of neighbouring glyphs into one picture.

use copra::glam::IVec2;

use super::coverage::{BLUR_PASSES, blur};
use super::raster::Silhouette;

/// Offsets are counted in this many parts of a texel.
pub const SUBTEXELS: i32 = 8;

/// The RGBA pixels, from `min` to `max`, of what the parts cover together. Each part comes with
/// the offset of its top left corner, y down.
pub fn unite<'a>(
    parts: impl Iterator<Item = (&'a Silhouette, IVec2)> + Clone,
    min: IVec2,
    max: IVec2,
) -> Vec<u8> {
    // A blur needs what lies within its reach too.
    let radius = parts.clone().map(|(part, _)| part.blur_radius).max().unwrap_or(0);
    let reach = (radius * BLUR_PASSES) as i32;
    let (low, high) = parts.clone().fold((min, max), |(low, high), (part, offset)| {
        let corner = offset.div_euclid(IVec2::splat(SUBTEXELS));
        (low.min(corner), high.max(corner + part.size.as_ivec2()))
    });
    let (low, high) = (low.max(min - reach), high.min(max + reach));
    let size = high - low;
    let mut levels = vec![0; size.element_product() as usize];
    let mut interior = Vec::new();
    for (part, offset) in parts {
        let (offset, part_size) = (offset - low * SUBTEXELS, part.size.as_ivec2());
        lighten(&mut levels, size, &part.levels, part_size, offset);
        if !part.interior.is_empty() {
            interior.resize(levels.len(), 0);
            lighten(&mut interior, size, &part.interior, part_size, offset);
        }
    }
    // Inside a glyph, an outline would show through fading text.
    levels.iter_mut().zip(interior).for_each(|(level, inside)| *level = (255 - inside).min(*level));
    if radius > 0 {
        blur(&mut levels, size.x as usize, radius);
    }
    let (from, to) = ((min - low).as_usizevec2(), (max - low).as_usizevec2());
    let mut pixels = Vec::with_capacity((to - from).element_product());
    for row in levels.chunks_exact(size.x as usize).take(to.y).skip(from.y) {
        pixels.extend(row[from.x..to.x].iter().map(|&level| [level; 4]));
    }
    pixels.into_flattened()
}

/// Raises each level to that of a picture which is laid over it, between texels if need be.
fn lighten(levels: &mut [u8], size: IVec2, over: &[u8], over_size: IVec2, offset: IVec2) {
    let steps = IVec2::splat(SUBTEXELS);
    let (corner, fraction) = (offset.div_euclid(steps), offset.rem_euclid(steps));
    let (from, to) = (corner.max(IVec2::ZERO), (corner + over_size).min(size));
    let (whole, [right, down]) = (SUBTEXELS as u16, fraction.as_u16vec2().to_array());
    let mix = |here: u16, before: u16, part: u16| here * (whole - part) + before * part;
    // A silhouette's border is clear, so it serves for whatever lies beyond, and its first column
    // adds nothing.
    let row_at = |y: i32| &over[(y.max(0) * over_size.x) as usize..][..over_size.x as usize];
    let left = from.x.max(corner.x + 1);
    for y in (from.y..to.y).filter(|_| left < to.x) {
        let levels = &mut levels[(y * size.x + left) as usize..(y * size.x + to.x) as usize];
        let across = |y: i32| {
            let row = &row_at(y)[(left - corner.x - 1) as usize..];
            row[1..].iter().zip(row).map(|(&here, &before)| mix(here.into(), before.into(), right))
        };
        for (level, (row, above)) in
            levels.iter_mut().zip(across(y - corner.y).zip(across(y - corner.y - 1)))
        {
            *level = (*level).max((mix(row, above, down) / (whole * whole)) as u8);
        }
    }
}

#[cfg(test)]
mod tests {
    use copra::glam::{Vec2, ivec2, uvec2};

    use super::*;

    /// A bar of 2 by 1 texels with a margin of 4.
    fn bar(blur_radius: usize) -> Silhouette {
        let mut levels = vec![0; 10 * 9];
        levels[44..46].fill(200);
        let (size, corner) = (uvec2(10, 9), Vec2::ZERO);
        Silhouette { levels, interior: Vec::new(), size, corner, em: 1.0, blur_radius }
    }

    fn middle_row(bar: &Silhouette, offset: i32, from: i32, to: i32) -> Vec<u8> {
        let parts = [(bar, IVec2::ZERO), (bar, ivec2(offset, 0))];
        unite(parts.into_iter(), ivec2(from, 4), ivec2(to, 5)).into_iter().step_by(4).collect()
    }

    #[test]
    fn an_overlap_is_no_stronger_than_either_part() {
        assert_eq!(middle_row(&bar(0), 12, 3, 9), [0, 200, 200, 200, 100, 0]);
    }

    #[test]
    fn a_slice_is_blurred_as_the_whole_would_be() {
        assert_eq!(middle_row(&bar(1), 16, 6, 8), middle_row(&bar(1), 16, 0, 12)[6..8]);
    }
}
