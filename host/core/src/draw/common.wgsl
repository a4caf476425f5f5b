// Quads and meshes are stored in their node's space, and fetch their node's transform and colour
// here, so moving a node uploads only the node. Names start with `copra_` to leave the rest to
// materials, which are compiled together with this. `Dialect` adds what differs between GPUs.

struct CopraView {
    // From the scene, or the unit square, to clip space.
    linear: vec4f,
    origin: vec2f,
    alpha_threshold: f32,
    time: f32,
    color: vec4f,
    // For a material: the corner and extent of the node's texture on its sheet.
    place: vec4f,
    // Half the size of the target, in pixels.
    half_pixels: vec2f,
}

struct CopraQuad {
    origin_across: vec4f,
    down: vec2f,
    color_node: vec2u,
    uv: vec4f,
}

// The texels of the sheet that filtering may reach.
struct CopraRegion {
    min: vec2f,
    max: vec2f,
    node: u32,
}

// In a quad's or a vertex's `node`: the rest is the index of a region.
const copra_in_region = 0x40000000u;
// Reaching less than this far into a texel is a rounding error.
const copra_texel_slack = 1.0 / 32.0;

struct CopraStamp {
    x: f32,
    y: f32,
    cos: f32,
    sin: f32,
    color: u32,
}

@group(0) @binding(0) var<uniform> copra_view: CopraView;
@group(1) @binding(0) var copra_sheet: texture_2d<f32>;
@group(1) @binding(1) var copra_sampler: sampler;

struct CopraCorner {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(linear) uv: vec2f,
    // Not premultiplied, so that colour and alpha are mixed separately.
    @location(1) @interpolate(linear) color: vec4f,
    @location(2) @interpolate(linear) local_scene: vec4f,
    // The region's corners.
    @location(3) @interpolate(flat) bounds: vec4f,
}

fn copra_clip(point: vec2f) -> vec4f {
    return vec4f(copra_view.linear.xy * point.x + copra_view.linear.zw * point.y + copra_view.origin, 0.0, 1.0);
}

fn copra_corner(local: vec2f, uv: vec2f, color: vec4f, region: CopraRegion) -> CopraCorner {
    let node = region.node & 0x7fffffffu;
    // The top bit means scene space, and node 0 has no transform.
    let placed = select(0u, node, node == region.node);
    let linear = copra_linear(placed);
    let scene = linear.xy * local.x + linear.zw * local.y + copra_origin(placed);
    let tinted = color * unpack4x8unorm(copra_color(node));
    return CopraCorner(copra_clip(scene), uv, tinted, vec4f(local, scene), vec4f(region.min, region.max));
}

fn copra_sheet_size() -> vec2f {
    return vec2f(textureDimensions(copra_sheet));
}

fn copra_region_of(quad: CopraQuad) -> CopraRegion {
    let node = quad.color_node.y;
    if (node & copra_in_region) != 0u {
        return copra_region(node ^ copra_in_region);
    }
    let texels = quad.uv * copra_sheet_size().xyxy;
    let low = floor(min(texels.xy, texels.zw) + copra_texel_slack);
    let high = ceil(max(texels.xy, texels.zw) - copra_texel_slack);
    return CopraRegion(low, max(high, low + 1.0), node);
}

// The texture coordinates of the middles of a rectangle's first and last texels.
fn copra_middles(bounds: vec4f, size: vec2f) -> vec4f {
    return (bounds + vec4f(0.5, 0.5, -0.5, -0.5)) / size.xyxy;
}

fn copra_within(uv: vec2f, middles: vec4f) -> vec2f {
    return min(max(uv, middles.xy), middles.zw);
}

// The position and the texture coordinates of one of a quad's four corners.
fn copra_point_of(quad: CopraQuad, index: u32) -> vec4f {
    let side = vec2((index & 1u) != 0u, (index & 2u) != 0u);
    let local = quad.origin_across.xy + f32(side.x) * quad.origin_across.zw + f32(side.y) * quad.down;
    return vec4f(local, select(quad.uv.xy, quad.uv.zw, side));
}

fn copra_quad_corner(index: u32) -> CopraCorner {
    let quad = copra_quad(copra_order(index >> 2u));
    let point = copra_point_of(quad, index);
    return copra_corner(point.xy, point.zw, unpack4x8unorm(quad.color_node.x), copra_region_of(quad));
}

fn copra_premultiplied(color: vec4f) -> vec4f {
    return vec4f(color.rgb * color.a, color.a);
}

// A blend that keeps the lesser colour needs white where nothing is drawn.
override copra_over_white = false;

fn copra_output(color: vec4f) -> vec4f {
    return select(color, vec4f(color.rgb + 1.0 - color.a, color.a), copra_over_white);
}

// The common case passes on as little as it can.
struct CopraPlain {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(linear) uv: vec2f,
    @location(1) @interpolate(flat) color: vec4f,
    @location(2) @interpolate(flat) middles: vec4f,
}

@vertex
fn copra_plain_vertex(@builtin(vertex_index) index: u32) -> CopraPlain {
    let corner = copra_quad_corner(index);
    let middles = copra_middles(corner.bounds, copra_sheet_size());
    return CopraPlain(corner.clip, corner.uv, copra_premultiplied(corner.color), middles);
}

@fragment
fn copra_plain(in: CopraPlain) -> @location(0) vec4f {
    return copra_output(textureSample(copra_sheet, copra_sampler, copra_within(in.uv, in.middles)) * in.color);
}

@vertex
fn copra_quad_vertex(@builtin(vertex_index) index: u32) -> CopraCorner {
    return copra_quad_corner(index);
}

// The one instance's number says which quad is stamped.
@vertex
fn copra_stamp_vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) of_quad: u32) -> CopraCorner {
    let quad = copra_quad(of_quad);
    let stamp = copra_stamp(index >> 2u);
    let point = copra_point_of(quad, index);
    let local = vec2f(stamp.x, stamp.y) + stamp.cos * point.xy + stamp.sin * vec2f(-point.y, point.x);
    let color = unpack4x8unorm(quad.color_node.x) * unpack4x8unorm(stamp.color);
    return copra_corner(local, point.zw, color, copra_region_of(quad));
}

@vertex
fn copra_mesh_vertex(
    @location(0) local: vec2f,
    @location(1) uv: vec2f,
    @location(2) color: vec4f,
    @location(3) node: u32,
) -> CopraCorner {
    return copra_corner(local, uv, color, copra_region(node ^ copra_in_region));
}

// In a stencil, in pixel art and under multisampling, the edges of a smooth mesh are left as they are.
override copra_smooths = true;

// A mesh whose edges fade over one pixel. `edge` is what `pack_edge` makes.
@vertex
fn copra_smooth_vertex(
    @location(0) local: vec2f,
    @location(1) edge: vec2u,
    @location(2) color: vec4f,
    @location(3) node: u32,
) -> CopraCorner {
    let region = copra_region(node ^ copra_in_region);
    let uv = region.min / copra_sheet_size();
    if !copra_smooths {
        return copra_corner(local, uv, color, region);
    }
    let linear = copra_linear(select(0u, region.node, region.node < 0x80000000u));
    let view = copra_view.linear * copra_view.half_pixels.xyxy;
    let to_pixels = mat2x2(view.xy, view.zw) * mat2x2(linear.xy, linear.zw);
    // How many units an upright edge, and a level one, must move to cross one pixel.
    let unit = vec2(length(to_pixels[1]), length(to_pixels[0])) / max(abs(determinant(to_pixels)), 1e-25);
    let half_size = bitcast<vec2f>(vec2((edge.y & 0x7fffu) << 16u, edge.y & 0xffff0000u));
    let half_size_pixels = half_size / max(vec2(min(unit.x, unit.y), max(unit.x, unit.y)), vec2(1e-25));
    // A shape thinner than a pixel is drawn one pixel thick, and fainter.
    let inset = min(min(half_size_pixels.x, half_size_pixels.y), 0.5);
    let outward = vec2f(vec2i(vec2(edge.x << 16u, edge.x)) >> vec2(16u)) / 512.0;
    if (edge.y & 0x8000u) == 0u {
        return copra_corner(local - outward * unit * inset, uv, vec4f(color.rgb, color.a * 2.0 * inset), region);
    }
    // A full mitre would reach far beyond a sharp tip.
    let shortened = outward * min(1.0, 3.0 / max(length(outward), 1.0));
    return copra_corner(local + shortened * unit * (1.0 - inset), uv, vec4f(color.rgb, 0.0), region);
}

fn copra_sample(in: CopraCorner) -> vec4f {
    let uv = copra_within(in.uv, copra_middles(in.bounds, copra_sheet_size()));
    return textureSampleLevel(copra_sheet, copra_sampler, uv, 0.0);
}

@fragment
fn copra_shaded(in: CopraCorner) -> @location(0) vec4f {
    return copra_output(copra_sample(in) * copra_premultiplied(in.color));
}

// Samples those texels of a mipmap that were made from the region alone.
fn copra_sample_level(in: CopraCorner, level: f32) -> vec4f {
    let whole = copra_sheet_size();
    let side = f32(1u << u32(level));
    let size = max(floor(whole / side), vec2f(1.0));
    let end = select(floor(in.bounds.zw / side), round(in.bounds.zw / whole * size), in.bounds.zw >= whole);
    let middles = copra_middles(vec4f(ceil(in.bounds.xy / side), end), size);
    return textureSampleLevel(copra_sheet, copra_sampler, copra_within(in.uv, middles), level);
}

// The logarithm of a size, rounded down. WebGL2 has no `firstLeadingBit` or `textureNumLevels`.
fn copra_log2(size: vec2f) -> vec2u {
    return (bitcast<vec2u>(max(size, vec2f(1.0))) >> vec2(23u)) - 127u;
}

// The smallest mipmap that has such a texel.
fn copra_last_level(bounds: vec4f) -> f32 {
    let fitting = copra_log2(bounds.zw - bounds.xy);
    let side = vec2f(vec2u(1u) << fitting);
    let aligned = vec2f(fitting) - vec2f(ceil(bounds.xy / side) >= floor(bounds.zw / side));
    let is_whole = (bounds.xy <= vec2f()) & (bounds.zw >= copra_sheet_size());
    let halvings = copra_log2(copra_sheet_size());
    let last = vec2f(max(halvings, halvings.yx));
    let levels = select(min(aligned, last), last, is_whole);
    return min(levels.x, levels.y);
}

@fragment
fn copra_mipmapped(in: CopraCorner) -> @location(0) vec4f {
    let texel = in.uv * copra_sheet_size();
    let reach = max(length(dpdx(texel)), length(dpdy(texel)));
    let level = min(log2(max(reach, 1.0)), copra_last_level(in.bounds));
    let color = mix(copra_sample_level(in, floor(level)), copra_sample_level(in, ceil(level)), fract(level));
    return copra_output(color * copra_premultiplied(in.color));
}

@fragment
fn copra_stencil(in: CopraCorner) -> @location(0) vec4f {
    if copra_sample(in).a * in.color.a <= copra_view.alpha_threshold {
        discard;
    }
    return vec4f();
}

override copra_samples = 1u;

// Under multisampling, a stencil's alpha is tested at as many points of the pixel as it has samples.
// This has a bit for each that passes.
fn copra_covered_samples(in: CopraCorner) -> u32 {
    let across = vec3f(dpdx(in.uv), dpdx(in.color.a));
    let down = vec3f(dpdy(in.uv), dpdy(in.color.a));
    var samples = 0u;
    for (var index = 0u; index < copra_samples; index++) {
        // No two share a row or a column. Four lie where a GPU has them.
        let cell = vec2(2u * (index + 1u) % (copra_samples + 1u) - 1u, index);
        let offset = (vec2f(cell) + 0.5) / f32(copra_samples) - 0.5;
        let change = across * offset.x + down * offset.y;
        var point = in;
        point.uv += change.xy;
        if copra_sample(point).a * (in.color.a + change.z) > copra_view.alpha_threshold {
            samples |= 1u << index;
        }
    }
    return samples;
}

@vertex
fn copra_square_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return copra_clip(vec2f(f32(index & 1u), f32((index >> 1u) & 1u)));
}

@fragment
fn copra_square() -> @location(0) vec4f {
    return copra_view.color;
}
