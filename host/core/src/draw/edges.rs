//! What the vertex shader needs to smooth an edge, in the eight bytes of a vertex's `uv`.

/// The longest move outwards. As in the shader.
const LONGEST_MITRE: f32 = 64.0;

/// Packs the move outwards as two 16-bit fractions, and the shape's half thickness and half length
/// as the upper halves of two floats. The sign of the thickness marks an outer vertex.
#[inline]
pub fn pack_edge(outward: [f32; 2], half_size: [f32; 2], is_outer: bool) -> [f32; 2] {
    let [x, y] = outward.map(|it| u32::from((it * (32768.0 / LONGEST_MITRE)) as i16 as u16));
    // Rounded up, so that a shape which is just one pixel thick is not faded.
    let [thickness, length] = half_size.map(|it| (it.abs().min(1e30).to_bits() + 0xffff) >> 16);
    [x | y << 16, thickness | u32::from(is_outer) << 15 | length << 16].map(f32::from_bits)
}
