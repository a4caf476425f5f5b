//! Drawing a frame whole, in parts, or as nine slices.

use glam::{Vec2, vec2};

use super::image::Frame;
use crate::draw::{Canvas, Convex, Vertex};
use crate::{Color, Rect};

impl Frame {
    /// The triangles of its polygon, if it has one, in the unit square of [`Self::trimmed`].
    pub fn triangles(&self) -> impl Iterator<Item = Convex> {
        let texture = self.texture.size().as_vec2();
        self.polygon.iter().flat_map(move |polygon| {
            let corner = move |&index: &u32| {
                let position = polygon.positions.get(index as usize)? / self.source_size;
                Some((position, polygon.texels.get(index as usize)? / texture))
            };
            polygon.indices.chunks(3).map(move |three| Convex::new(three.iter().filter_map(corner)))
        })
    }

    /// Stretches the whole picture over `area`. An area of negative size mirrors it.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, color: Color) {
        let Some(polygon) = &self.polygon else {
            return self.draw_parts(canvas, [(Rect::from_size(Vec2::ONE), area)], color);
        };
        let corners = polygon.positions.iter().zip(&polygon.texels).map(|(at, texel)| Vertex {
            position: area.origin + at / self.source_size * area.size,
            uv: texel / self.texture.size().as_vec2(),
            color,
        });
        canvas.texture(&self.texture).mesh(corners, polygon.indices.iter().copied());
    }

    /// Stretches parts of the picture over areas, each pair as [`Self::quad`] takes it. Of a
    /// polygon frame it draws only the polygon, since others may be packed within its rectangle.
    pub fn draw_parts(
        &self,
        canvas: &mut Canvas,
        parts: impl IntoIterator<Item = (Rect, Rect)>,
        color: Color,
    ) {
        let (canvas, parts) = (canvas.texture(&self.texture), parts.into_iter());
        if self.polygon.is_none() {
            canvas
                .quads(parts.filter_map(|(part, area)| Some(self.quad(part, area)?.color(color))));
            return;
        }
        for (part, area) in parts.filter(|(part, _)| part.size.min_element() > 0.0) {
            let place = |corner: Vertex| Vertex {
                position: area.origin + (corner.position - part.origin) / part.size * area.size,
                color,
                ..corner
            };
            for triangle in self.triangles() {
                triangle.within(part.origin, part.max()).draw(canvas, place);
            }
        }
    }

    /// Fills `area` as a nine-slice picture. `insets` is `[left, top, right, bottom]` in design
    /// units: the corners keep that size, or shrink in proportion if they must.
    pub fn draw_sliced(&self, canvas: &mut Canvas, area: Rect, insets: [f32; 4], color: Color) {
        let [left, top, right, bottom] = insets;
        let (picture, shown, pixel) = (self.size(), area.size.abs(), self.scale.recip());
        let across = slices(picture.x, shown.x, [left, right], pixel);
        let up = slices(picture.y, shown.y, [bottom, top], pixel);
        let cell = |x: Slice, y: Slice| {
            let [min, max] = [0, 1].map(|end| vec2(x.picture[end], y.picture[end]) / picture);
            let [from, to] = [0, 1]
                .map(|end| area.origin + vec2(x.shown[end], y.shown[end]) * area.size.signum());
            (Rect { origin: min, size: max - min }, Rect { origin: from, size: to - from })
        };
        let cells = up.flat_map(|y| across.clone().map(move |x| cell(x, y)));
        if has_middle(picture.x, [left, right], pixel)
            && has_middle(picture.y, [bottom, top], pixel)
        {
            return self.draw_parts(canvas, cells, color);
        }
        // Filtering would smear the pixels beyond those at the seam across the middle.
        self.draw_parts(canvas.clamp(true), cells, color);
        canvas.clamp(false);
    }
}

/// A stretch of one axis of a picture, and the stretch of the area that shows it.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Slice {
    picture: [f32; 2],
    shown: [f32; 2],
}

fn has_middle(picture: f32, [low, high]: [f32; 2], pixel: f32) -> bool {
    picture - high - low > 0.01 * pixel
}

fn slices(
    picture: f32,
    shown: f32,
    [low, high]: [f32; 2],
    pixel: f32,
) -> impl Iterator<Item = Slice> + Clone {
    let squeeze = if low + high > shown { shown / (low + high) } else { 1.0 };
    let from = low * squeeze;
    let to = from.max(shown - high * squeeze);
    let slice = |picture, shown| Slice { picture, shown };
    let middle = if has_middle(picture, [low, high], pixel) {
        [slice([low, picture - high], [from, to]), slice([0.0; 2], [0.0; 2])]
    } else {
        // The insets meet, so the pixels on the two sides of the seam share the middle.
        let [before, after] = [low.min(pixel), high.min(pixel)];
        let seam = from + (to - from) * before / (before + after);
        [slice([low - before, low], [from, seam]), slice([low, low + after], [seam, to])]
    };
    let last = slice([picture - high, picture], [to, shown]);
    let all = [slice([0.0, low], [0.0, from]), middle[0], middle[1], last];
    // A middle that is squeezed to nothing stays, so that the ends are filtered as one picture.
    all.into_iter().filter(|slice| slice.picture[1] > slice.picture[0])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cut(picture: f32, shown: f32, insets: [f32; 2]) -> Vec<[[f32; 2]; 2]> {
        slices(picture, shown, insets, 1.0).map(|slice| [slice.picture, slice.shown]).collect()
    }

    #[test]
    fn insets_shrink_in_proportion_in_a_small_area() {
        let wanted =
            [[[0.0, 10.0], [0.0, 5.0]], [[10.0, 20.0], [5.0, 5.0]], [[20.0, 40.0], [5.0, 15.0]]];
        assert_eq!(cut(40.0, 15.0, [10.0, 20.0]), wanted);
    }

    #[test]
    fn with_no_middle_the_pixels_at_the_seam_are_stretched() {
        let halves = [[[3.0, 4.0], [4.0, 14.0]], [[4.0, 5.0], [14.0, 24.0]]];
        assert_eq!(cut(10.0, 30.0, [4.0, 6.0])[1..3], halves);
        let at_the_edge = [[[0.0, 10.0], [0.0, 10.0]], [[9.0, 10.0], [10.0, 30.0]]];
        assert_eq!(cut(10.0, 30.0, [10.0, 0.0]), at_the_edge);
    }
}
