//! The texels that filtering may reach.
//!
//! Most quads are held to their own source rectangle, which the vertex shader works out. A region
//! is stored only for the others: quads that are parts of one picture, as the slices of a
//! nine-slice are; quads that reach outside their texture; and meshes.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use copra_abi::draw::{Piece, PieceFlags, Quad, TextureFlags};
use glam::{Vec2, Vec4, Vec4Swizzles};

use super::textures::Texture;

/// Reaching less than this far into a texel is a rounding error. As in the shader.
const TEXEL_SLACK: f32 = 1.0 / 32.0;
/// The bound, in texels, along an axis on which a texture repeats.
const UNBOUNDED: f32 = 1e9;

/// `CopraRegion`: a rectangle of a sheet in whole texels, and the node of what is held to it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct GpuRegion {
    min: [f32; 2],
    max: [f32; 2],
    node: u32,
    padding: u32,
}

/// The regions of one piece's quads or mesh. Its memory is used again for the next.
#[derive(Default)]
pub struct Regions {
    pub all: Vec<GpuRegion>,
    /// The quads or vertices that each is for.
    pub users: Vec<Range<usize>>,
}

impl Regions {
    #[inline]
    pub fn find(&mut self, piece: &Piece<'_>, mesh: bool, texture: &Texture, node: u32) {
        self.all.clear();
        self.users.clear();
        let apart = piece.flags.contains(PieceFlags::CLAMP);
        if mesh {
            let points = piece.vertices.iter().map(|vertex| Vec2::from(vertex.uv));
            self.all.push(match piece.flags.contains(PieceFlags::SMOOTH) {
                true => region([Vec2::ZERO].into_iter(), texture, apart, node),
                false => region(points, texture, apart, node),
            });
            self.users.push(0..piece.vertices.len());
            return;
        }
        let mut start = 0;
        while let rest @ [first, ..] = &piece.quads[start..] {
            let count = if apart { 1 } else { parts_of_one_picture(rest) };
            if count > 1 || needs_region(first, texture) {
                let corners = |quad: &Quad| [Vec4::from(quad.uv).xy(), Vec4::from(quad.uv).zw()];
                self.all.push(region(rest[..count].iter().flat_map(corners), texture, apart, node));
                self.users.push(start..start + count);
            }
            start += count;
        }
    }
}

/// Whether a quad needs one even when it stands alone.
#[inline]
pub fn needs_region(quad: &Quad, texture: &Texture) -> bool {
    let uv = Vec4::from(quad.uv);
    texture.flags.contains(TextureFlags::REPEAT)
        || !(uv.cmpge(Vec4::ZERO) & uv.cmple(Vec4::ONE)).all()
}

/// The texels that the hull of some texture coordinates touches, within the texture.
fn region(uvs: impl Iterator<Item = Vec2>, texture: &Texture, apart: bool, node: u32) -> GpuRegion {
    let widen = |(min, max): (Vec2, Vec2), uv| (min.min(uv), max.max(uv));
    let (low, high) = uvs.fold((Vec2::INFINITY, Vec2::NEG_INFINITY), widen);
    let size = texture.size.as_vec2();
    let (mut min, mut max) =
        ((low * size + TEXEL_SLACK).floor(), (high * size - TEXEL_SLACK).ceil());
    if !texture.flags.contains(TextureFlags::REPEAT) {
        (min, max) = (min.max(Vec2::ZERO).min(size - 1.0), max.min(size));
    } else if !apart {
        let wraps = min.cmplt(Vec2::ZERO) | max.cmpgt(size) | (max - min).cmpge(size);
        min = Vec2::select(wraps, Vec2::splat(-UNBOUNDED), min);
        max = Vec2::select(wraps, Vec2::splat(UNBOUNDED), max);
    }
    let [min, max] = [min, max.max(min + 1.0)].map(|at| (at + texture.corner.as_vec2()).into());
    GpuRegion { min, max, node, padding: 0 }
}

/// How many quads from the first make up a grid: each goes on from the last, or starts a new row
/// beside the last row.
#[inline]
fn parts_of_one_picture(quads: &[Quad]) -> usize {
    let mut row = &quads[0];
    for (index, [last, next]) in quads.array_windows().enumerate() {
        if !meet(last, next) {
            if index == 0 || !meet(row, next) {
                return index + 1;
            }
            row = next;
        }
    }
    quads.len()
}

/// Whether two quads share a whole edge, both in the texture and where they are drawn.
fn meet(a: &Quad, b: &Quad) -> bool {
    let same_uv = |a: f32, b: f32| (a - b).abs() < 1e-5;
    let same_point = |a: Vec2, b: Vec2| a.abs_diff_eq(b, 1e-3 + 1e-6 * a.abs().max_element());
    let leads_to = |from: &Quad, to: &Quad, axis: usize| {
        let sides = |quad: &Quad| [quad.across, quad.down].map(Vec2::from);
        let other = 1 - axis;
        let [[start, end], [next, next_end]] = [from, to].map(|it| [it.uv[axis], it.uv[axis + 2]]);
        // A nine-slice with no middle shows the pixels at its seam a second time.
        let overlaps = (start..end).contains(&next) && (next > start || next_end > end);
        (same_uv(end, next) || overlaps)
            && same_uv(from.uv[other], to.uv[other])
            && same_uv(from.uv[other + 2], to.uv[other + 2])
            && same_point(Vec2::from(from.origin) + sides(from)[axis], to.origin.into())
            && same_point(sides(from)[other], sides(to)[other])
    };
    (0..2).any(|axis| leads_to(a, b, axis) || leads_to(b, a, axis))
}

#[cfg(test)]
mod tests {
    use glam::uvec2;

    use super::*;
    use crate::draw::{Pieces, Textures};

    /// Shows one of 4 by 4 cells of the texture, in a place of a grid with y down.
    fn cell([u, v]: [i8; 2], [x, y]: [i8; 2]) -> Quad {
        Quad {
            origin: [10.0 * f32::from(x), -10.0 * f32::from(y)],
            across: [10.0, 0.0],
            down: [0.0, -10.0],
            uv: [u, v, u + 1, v + 1].map(|line| f32::from(line) / 4.0),
            color: [255; 4],
        }
    }

    /// The regions on a texture of 16 by 16 with a sheet to itself.
    fn regions(quads: &[Quad], of: TextureFlags, flags: PieceFlags) -> Vec<(usize, [f32; 4])> {
        let (mut textures, mut found) = (Textures::default(), Regions::default());
        let texture = textures.create(uvec2(16, 16), of, &[]).unwrap();
        found.find(&Piece { flags, ..Pieces::plain(quads) }, false, &textures[texture.index], 0);
        let bounds = found.all.iter().map(|it| [it.min[0], it.min[1], it.max[0], it.max[1]]);
        found.users.iter().map(Range::len).zip(bounds).collect()
    }

    #[test]
    fn only_quads_that_meet_in_the_texture_and_on_the_screen_share_a_region() {
        let find = |quads: &[Quad]| regions(quads, TextureFlags(0), PieceFlags(0));
        let rows_upwards = [[1, 2], [2, 2], [1, 1], [2, 1]].map(|at| cell(at, at));
        assert_eq!(find(&rows_upwards), [(4, [4.0, 4.0, 12.0, 12.0])]);
        assert_eq!(regions(&rows_upwards, TextureFlags(0), PieceFlags::CLAMP), []);
        assert_eq!(find(&[cell([0, 0], [0, 0]), cell([1, 0], [2, 0])]), []);
        assert_eq!(find(&[cell([0, 0], [0, 0]), cell([2, 0], [1, 0])]), []);
    }

    #[test]
    fn a_region_ends_with_its_texture_unless_that_repeats() {
        let outside = [cell([5, 1], [0, 0])];
        let find = |flags| regions(&outside, flags, PieceFlags(0));
        assert_eq!(find(TextureFlags(0)), [(1, [15.0, 4.0, 16.0, 8.0])]);
        assert_eq!(find(TextureFlags::REPEAT), [(1, [-UNBOUNDED, 4.0, UNBOUNDED, 8.0])]);
    }
}
