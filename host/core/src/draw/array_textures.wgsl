
// The arrays as textures of words, 2,048 texels wide. A texel holds four words, two or one: the most
// that divides an item.

@group(0) @binding(1) var copra_linears: texture_2d<u32>;
@group(0) @binding(2) var copra_origins: texture_2d<u32>;
@group(0) @binding(3) var copra_colors: texture_2d<u32>;
@group(0) @binding(4) var copra_quads: texture_2d<u32>;
@group(0) @binding(5) var copra_orders: texture_2d<u32>;
@group(0) @binding(6) var copra_stamps: texture_2d<u32>;
@group(0) @binding(7) var copra_regions: texture_2d<u32>;

fn copra_texel(index: u32) -> vec2u {
    return vec2(index & 2047u, index >> 11u);
}

fn copra_linear(node: u32) -> vec4f {
    return bitcast<vec4f>(textureLoad(copra_linears, copra_texel(node), 0));
}

fn copra_origin(node: u32) -> vec2f {
    return bitcast<vec2f>(textureLoad(copra_origins, copra_texel(node), 0).xy);
}

fn copra_color(node: u32) -> u32 {
    return textureLoad(copra_colors, copra_texel(node), 0).x;
}

fn copra_quad(index: u32) -> CopraQuad {
    let first = textureLoad(copra_quads, copra_texel(3u * index), 0);
    let second = textureLoad(copra_quads, copra_texel(3u * index + 1u), 0);
    let third = textureLoad(copra_quads, copra_texel(3u * index + 2u), 0);
    return CopraQuad(bitcast<vec4f>(first), bitcast<vec2f>(second.xy), second.zw, bitcast<vec4f>(third));
}

fn copra_order(index: u32) -> u32 {
    return textureLoad(copra_orders, copra_texel(index), 0).x;
}

fn copra_stamp_word(index: u32) -> u32 {
    return textureLoad(copra_stamps, copra_texel(index), 0).x;
}

fn copra_stamp(index: u32) -> CopraStamp {
    let at = 5u * index;
    let words = vec4(copra_stamp_word(at), copra_stamp_word(at + 1u), copra_stamp_word(at + 2u), copra_stamp_word(at + 3u));
    let floats = bitcast<vec4f>(words);
    return CopraStamp(floats.x, floats.y, floats.z, floats.w, copra_stamp_word(at + 4u));
}

fn copra_region(index: u32) -> CopraRegion {
    let low = textureLoad(copra_regions, copra_texel(3u * index), 0).xy;
    let high = textureLoad(copra_regions, copra_texel(3u * index + 1u), 0).xy;
    let node = textureLoad(copra_regions, copra_texel(3u * index + 2u), 0).x;
    return CopraRegion(bitcast<vec2f>(low), bitcast<vec2f>(high), node);
}
