// Quads and meshes are stored in their node's space, and fetch their node's transform and colour
// here, so moving a node uploads only the node. Names start with `copra_` to leave the rest to
// materials, which are compiled together with this.

struct CopraLens {
    // From the scene, or the unit square, to clip space.
    linear: vec4f,
    origin: vec2f,
    alpha_threshold: f32,
    time: f32,
    color: vec4f,
    // For a material: the corner and extent of the node's texture on its sheet.
    place: vec4f,
}

struct CopraQuad {
    origin_across: vec4f,
    down: vec2f,
    color_node: vec2u,
    uv: vec4f,
}

struct CopraStamp {
    x: f32,
    y: f32,
    cos: f32,
    sin: f32,
    color: u32,
}

@group(0) @binding(0) var<uniform> copra_lens: CopraLens;
@group(0) @binding(1) var<storage> copra_linear: array<vec4f>;
@group(0) @binding(2) var<storage> copra_origin: array<vec2f>;
@group(0) @binding(3) var<storage> copra_color: array<u32>;
@group(0) @binding(4) var<storage> copra_quads: array<CopraQuad>;
@group(0) @binding(5) var<storage> copra_order: array<u32>;
@group(0) @binding(6) var<storage> copra_stamps: array<CopraStamp>;
@group(1) @binding(0) var copra_sheet: texture_2d<f32>;
@group(1) @binding(1) var copra_sampler: sampler;

struct CopraCorner {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(linear) uv: vec2f,
    // Not premultiplied, so that colour and alpha are mixed separately.
    @location(1) @interpolate(linear) color: vec4f,
    @location(2) @interpolate(linear) local_scene: vec4f,
    @location(3) @interpolate(flat) bounds: vec4f,
}

fn copra_clip(point: vec2f) -> vec4f {
    return vec4f(copra_lens.linear.xy * point.x + copra_lens.linear.zw * point.y + copra_lens.origin, 0.0, 1.0);
}

fn copra_corner(local: vec2f, uv: vec2f, color: vec4f, tagged_node: u32, bounds: vec4f) -> CopraCorner {
    let node = tagged_node & 0x7fffffffu;
    // The top bit means scene space, and node 0 has no transform.
    let placed = select(0u, node, node == tagged_node);
    let linear = copra_linear[placed];
    let scene = linear.xy * local.x + linear.zw * local.y + copra_origin[placed];
    let tinted = color * unpack4x8unorm(copra_color[node]);
    return CopraCorner(copra_clip(scene), uv, tinted, vec4f(local, scene), bounds);
}

// The position and the texture coordinates of one of a quad's four corners.
fn copra_point_of(quad: CopraQuad, index: u32) -> vec4f {
    let side = vec2((index & 1u) != 0u, (index & 2u) != 0u);
    let local = quad.origin_across.xy + f32(side.x) * quad.origin_across.zw + f32(side.y) * quad.down;
    return vec4f(local, select(quad.uv.xy, quad.uv.zw, side));
}

fn copra_quad_corner(index: u32) -> CopraCorner {
    let quad = copra_quads[copra_order[index >> 2u]];
    let point = copra_point_of(quad, index);
    return copra_corner(point.xy, point.zw, unpack4x8unorm(quad.color_node.x), quad.color_node.y, quad.uv);
}

fn copra_premultiplied(color: vec4f) -> vec4f {
    return vec4f(color.rgb * color.a, color.a);
}

// The common case passes on as little as it can.
struct CopraPlain {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(linear) uv: vec2f,
    @location(1) @interpolate(flat) color: vec4f,
}

@vertex
fn copra_plain_vertex(@builtin(vertex_index) index: u32) -> CopraPlain {
    let corner = copra_quad_corner(index);
    return CopraPlain(corner.clip, corner.uv, copra_premultiplied(corner.color));
}

@fragment
fn copra_plain(in: CopraPlain) -> @location(0) vec4f {
    return textureSample(copra_sheet, copra_sampler, in.uv) * in.color;
}

@vertex
fn copra_quad_vertex(@builtin(vertex_index) index: u32) -> CopraCorner {
    return copra_quad_corner(index);
}

// The one instance's number says which quad is stamped.
@vertex
fn copra_stamp_vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) of_quad: u32) -> CopraCorner {
    let quad = copra_quads[of_quad];
    let stamp = copra_stamps[index >> 2u];
    let point = copra_point_of(quad, index);
    let local = vec2f(stamp.x, stamp.y) + stamp.cos * point.xy + stamp.sin * vec2f(-point.y, point.x);
    let color = unpack4x8unorm(quad.color_node.x) * unpack4x8unorm(stamp.color);
    return copra_corner(local, point.zw, color, quad.color_node.y, quad.uv);
}

@vertex
fn copra_mesh_vertex(
    @location(0) local: vec2f,
    @location(1) uv: vec2f,
    @location(2) color: vec4f,
    @location(3) node: u32,
) -> CopraCorner {
    return copra_corner(local, uv, color, node, vec4f());
}

@fragment
fn copra_shaded(in: CopraCorner) -> @location(0) vec4f {
    return textureSample(copra_sheet, copra_sampler, in.uv) * copra_premultiplied(in.color);
}

@fragment
fn copra_clamped(in: CopraCorner) -> @location(0) vec4f {
    let middle = (in.bounds.xy + in.bounds.zw) / 2.0;
    let half_texel = 0.5 / vec2f(textureDimensions(copra_sheet));
    let reach = max(abs(in.bounds.zw - middle) - half_texel, vec2f());
    let uv = clamp(in.uv, middle - reach, middle + reach);
    return textureSample(copra_sheet, copra_sampler, uv) * copra_premultiplied(in.color);
}

@fragment
fn copra_stencil(in: CopraCorner) -> @location(0) vec4f {
    if textureSample(copra_sheet, copra_sampler, in.uv).a * in.color.a <= copra_lens.alpha_threshold {
        discard;
    }
    return vec4f();
}

@vertex
fn copra_square_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return copra_clip(vec2f(f32(index & 1u), f32((index >> 1u) & 1u)));
}

@fragment
fn copra_square() -> @location(0) vec4f {
    return copra_lens.color;
}
